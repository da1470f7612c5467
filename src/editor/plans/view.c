// The tab of a plan, and the list of its rooms.
#include "editor/parts.h"
#include "editor/plans/plan_view.h"

#include <stdlib.h>

bool plan_is_selected(wu_editor *editor, const wu_room *room) {
    return editor_is_selected(editor, editor->tab->draft,
                              wu_pointer_to_item(&editor->frame, "/rooms", room->index));
}

const wu_room *plan_selected(const wu_editor *editor, const plan_tab *tab, int number) {
    const editor_selection *selection = &editor->selection;
    if (!tab->plan || selection->draft != editor->tab->draft || number >= selection->pointers.count)
        return NULL;
    const char *pointer = selection->pointers.items[number];
    long index = strncmp(pointer, "/rooms/", strlen("/rooms/")) == 0
                     ? strtol(pointer + strlen("/rooms/"), NULL, 10)
                     : -1;
    return index >= 0 && index < tab->plan->room_count ? &tab->plan->rooms[index] : NULL;
}

wu_vec plan_cell(const wu_editor *editor, const plan_tab *tab) {
    const wu_room *room = plan_selected(editor, tab, 0);
    if (!room && tab->plan && tab->plan->room_count) room = tab->plan->rooms;
    return room ? room->file->grid : wu_vec_of(wu_whole(2), wu_whole(3), wu_whole(2));
}

static void follow_project(wu_editor *editor, plan_tab *tab) {
    if (!editor_derive(editor, &tab->derived, editor->tab->draft->path)) return;
    tab->plan = tab->derived.asset->data;
    plan_find_faults(tab);
}

wu_replanning plan_begin_change(wu_editor *editor, plan_tab *tab, const char *label) {
    editor_renew(editor);
    follow_project(editor, tab);
    if (!tab->plan || tab->derived.is_stale) {
        editor_notice(editor, GUI_WARNING,
                      "The plan or one of its rooms has errors; mend those first.");
        return (wu_replanning){0};
    }
    wu_label_step(editor->workspace, label);
    return (wu_replanning){editor->workspace, editor->tab->draft, tab->plan,
                           &tab->derived.project->registry, &editor->frame};
}

void plan_end_change(wu_editor *editor, const wu_replanning *work, bool done, bool select_last) {
    int count = (int)json_array_size(json_object_get(work->draft->root, "rooms"));
    if (!done)
        editor_notice(editor, GUI_WARNING, "%s",
                      work->refusal ? work->refusal : "That cannot be done.");
    editor_update_selection(editor);
    if (done && select_last)
        editor_select(editor, work->draft, wu_pointer_to_item(&editor->frame, "/rooms", count - 1));
}

static void draw_controls(wu_editor *editor, plan_tab *tab) {
    double height = wu_to_double(tab->view.ground), storeys = tab->storeys;
    wu_fixed storey = plan_cell(editor, tab).y;
    gui_next_width(80);
    if (gui_number("Ground", &height, (gui_range){-1e5, 1e5, .unit = "m"}))
        tab->view.ground = wu_snapped(wu_from_double(height), storey);
    gui_tip("The height that tools work at. Page Up and Page Down change it.");
    gui_same_line();
    gui_checkbox("All storeys", &tab->whole);
    gui_tip("Also shows the rooms that this storey does not pass through.");
    gui_same_line();
    gui_checkbox("Pieces", &tab->furnished);
    gui_tip("Shows what stands in the rooms.");
    gui_same_line();
    gui_next_width(40);
    if (gui_number("Storeys high", &storeys, (gui_range){1, 64, .whole = true}))
        tab->storeys = (int)storeys;
    gui_tip("How high the next room that you draw is.");
    int gaps = 0;
    for (int i = 0; i < tab->faults.count; i++) gaps += tab->faults.items[i].is_gap;
    gui_publish("plan", "%d rooms, %d overlaps, %d gaps", tab->plan ? tab->plan->room_count : 0,
                tab->faults.count - gaps, gaps);
    gui_same_line();
    if (tab->derived.is_stale || !tab->plan)
        gui_shaded_text(GUI_ERROR, "It has errors: see Problems.");
    else
        gui_shaded_text(tab->faults.count ? GUI_WARNING : GUI_DIM, "·  Overlaps: %d, gaps: %d",
                        tab->faults.count - gaps, gaps);
}

static void name_cells(const plan_tab *tab, wu_vec cell) {
    enum { REACH = 16 };
    for (int x = -REACH; gui_is_watched() && x < REACH; x++)
        for (int z = -REACH; z < REACH; z++) {
            wu_vec place =
                wu_vec_of(x * cell.x + cell.x / 2, tab->view.ground, z * cell.z + cell.z / 2);
            wu_pair at;
            if (solid_to_screen(&tab->view, place, &at) && gui_is_in(tab->view.canvas.box, at))
                gui_name_place((gui_box){at.x, at.y, 1, 1}, "cell %g %g", wu_to_double(place.x),
                               wu_to_double(place.z));
        }
}

static void draw_tab(wu_editor *editor, editor_tab *shown) {
    plan_tab *tab = shown->state;
    follow_project(editor, tab);
    draw_controls(editor, tab);
    tab->view.grid = plan_cell(editor, tab);
    solid_begin_view(&tab->view, "Plan");
    if (!tab->framed && tab->plan) plan_frame(tab, NULL);
    tab->framed |= tab->plan != NULL;
    solid_begin_picture(&tab->view, NULL);
    if (tab->plan && tab->furnished) plan_draw_meshes(tab);
    solid_show_picture(editor, &tab->view);
    if (tab->plan) {
        plan_draw_lines(editor, tab);
        name_cells(tab, tab->view.grid);
        plan_use_tool(editor, tab);
    }
    solid_end_view(&tab->view);
    solid_remember_view(&tab->view, shown->memory);
}

static void open_tab(wu_editor *editor, editor_tab *shown) {
    plan_tab *tab = shown->state;
    tab->framed = solid_open_view(&tab->view, shown->memory);
    if (!tab->framed) tab->view.tilt = 55;
    tab->storeys = 2;
}

static void close_tab(wu_editor *editor, editor_tab *shown) {
    plan_tab *tab = shown->state;
    solid_close_view(editor, &tab->view);
    editor_drop_derived(&tab->derived);
    free(tab->faults.items);
}

static bool has_id(const json_t *rooms, const char *id) {
    for (size_t i = 0; i < json_array_size(rooms); i++)
        if (wu_equal(json_string_value(json_object_get(json_array_get(rooms, i), "id")), id))
            return true;
    return false;
}

// A pasted room is the same file again, under an id of its own.
static void paste(wu_editor *editor, editor_tab *shown, const json_t *copied) {
    for (size_t i = 0; i < json_array_size(copied); i++) {
        const json_t *entry = json_array_get(copied, i);
        const char *stem = json_string_value(json_object_get(entry, "id")), *id = stem;
        if (!stem || !json_object_get(entry, "file")) continue;
        for (int number = 2; has_id(json_object_get(shown->draft->root, "rooms"), id); number++)
            id = wu_arena_format(&editor->frame, "%s_%d", stem, number);
        json_t *copy = json_deep_copy(entry);
        json_object_set_new(copy, "id", json_string(id));
        plan_end_change(editor, &(wu_replanning){.draft = shown->draft},
                        wu_edit_insert(editor->workspace, shown->draft, "/rooms", -1, copy), true);
    }
}

static void draw_list(wu_editor *editor, const editor_pane *pane) {
    const json_t *rooms = json_object_get(editor->tab->draft->root, "rooms");
    float top = gui_room().y + gui_scroll();
    int count = (int)json_array_size(rooms);
    gui_rows rows = gui_begin_rows(count, 0);
    for (int i = rows.first; i < rows.end; i++) {
        const char *id = json_string_value(json_object_get(json_array_get(rooms, (size_t)i), "id"));
        const char *pointer = wu_pointer_to_item(&editor->frame, "/rooms", i);
        gui_push_number(i);
        if (gui_selectable(id ? id : "(no id)",
                           editor_is_selected(editor, editor->tab->draft, pointer)))
            (gui_mouse_now().shift ? editor_select_too : editor_select)(editor, editor->tab->draft,
                                                                        pointer);
        if (gui_was_double_clicked()) editor_run(editor, "Frame selection");
        gui_pop_id();
    }
    gui_end_rows(rows);
    plan_tab *tab = editor->tab->state;
    const wu_room *room = plan_selected(editor, tab, 0);
    if (!room || room->index == tab->listed) return;
    tab->listed = room->index;
    if (room->index < rows.first || room->index >= rows.end)
        gui_set_scroll((gui_room().y + gui_scroll() - top) * (float)wu_max(room->index - 2, 0) /
                       (float)count);
}

static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    return wu_equal(family, "plan") && draft->root ? 10 : 0;
}

void editor_add_plans(wu_editor *editor) {
    static const editor_pane panes[] = {
        {"Rooms", EDITOR_LEFT, "The plan's rooms. A double click goes to one.", draw_list}, {0}};
    static const editor_view view = {"Plan",        suits,     sizeof(plan_tab),
                                     open_tab,      close_tab, draw_tab,
                                     plan_commands, panes,     .paste = paste};
    editor_add_view(editor, &view);
}
