// The window: menus and tools on top, panes round the tabs, and the status line below.
#include "editor/shell/shell.h"

#include <math.h>

enum { MOST_PANES = 24, SPLITTER = 4 };

typedef struct {
    const editor_pane *items[MOST_PANES];
    int count;
} pane_list;

void editor_add_panes(wu_editor *editor, const editor_pane *panes) {
    *WU_PUSH(&editor->shell->pane_lists) = panes;
}

// The place stays, since the lists may be in use.
void editor_remove_panes(wu_editor *editor, const editor_pane *panes) {
    for (int i = 0; i < editor->shell->pane_lists.count; i++)
        if (editor->shell->pane_lists.items[i] == panes) editor->shell->pane_lists.items[i] = NULL;
}

static void gather(wu_editor *editor, const editor_pane *panes, editor_area area, pane_list *list) {
    for (const editor_pane *pane = panes; pane && pane->name && list->count < MOST_PANES; pane++)
        if (pane->area == area && (!pane->shown || pane->shown(editor, pane)))
            list->items[list->count++] = pane;
}

static pane_list panes_of(wu_editor *editor, editor_area area) {
    pane_list list = {0};
    if (editor->tab) gather(editor, editor->tab->view->panes, area, &list);
    for (int i = 0; i < editor->shell->pane_lists.count; i++)
        gather(editor, editor->shell->pane_lists.items[i], area, &list);
    return list;
}

static const char *const hiders[EDITOR_AREAS] = {"hides left", "hides left", "hides right",
                                                 "hides right", "hides bottom"};

// It may be one that is shown only from the next frame on, so each area looks for it then.
void editor_show_pane(wu_editor *editor, const char *name) {
    snprintf(editor->shell->wanted_pane, sizeof editor->shell->wanted_pane, "%s", name);
    editor->shell->wanted_pane_frames = 3;
    gui_unsettle();
}

static bool is_wanted(const wu_editor *editor, const editor_pane *pane) {
    return editor->shell->wanted_pane_frames > 0 &&
           wu_equal(editor->shell->wanted_pane, pane->name);
}

static bool is_in_sight(wu_editor *editor, editor_area area) {
    json_t *layout = editor_memory(editor, "layout");
    pane_list panes = panes_of(editor, area);
    for (int i = 0; i < panes.count; i++)
        if (is_wanted(editor, panes.items[i])) json_object_del(layout, hiders[area]);
    return panes.count && !json_is_true(json_object_get(layout, hiders[area]));
}

static void draw_area(wu_editor *editor, editor_area area, gui_box box) {
    static const char *const names[] = {"left", "lower left", "right", "lower right", "bottom"};
    pane_list panes = panes_of(editor, area);
    const editor_pane *in_front = NULL;
    gui_move_to((wu_pair){box.x, box.y + 2});
    if (!gui_begin_region(names[area], fmaxf(box.width, 1), fmaxf(box.height - 2, 1),
                          GUI_NO_SCROLL))
        return;
    // A view's own panes come to the front with it.
    if (gui_begin_tabs(editor->tab && editor->tab->view->panes ? editor->tab->view->name
                                                               : "panes")) {
        for (int i = 0; i < panes.count; i++) {
            bool is_shown =
                gui_begin_tab(panes.items[i]->name, is_wanted(editor, panes.items[i]), false, NULL);
            gui_tip(panes.items[i]->help);
            if (is_shown) in_front = panes.items[i], gui_end_tab();
        }
        gui_end_tabs();
    }
    if (in_front && gui_begin_region(in_front->name, 0, 0, GUI_PADDED)) {
        in_front->draw(editor, in_front);
        if (gui_has_left_field()) wu_end_step(editor->workspace, NULL);
        gui_end_region();
    }
    gui_end_region();
}

// The user's choice is kept as it was while a small window does not allow it.
static float size_of(wu_editor *editor, const char *name, float usual, float most) {
    const json_t *kept = json_object_get(editor_memory(editor, "layout"), name);
    return floorf(
        fminf(fmaxf(json_is_number(kept) ? (float)json_number_value(kept) : usual, 60), most));
}

static void split(wu_editor *editor, const char *name, gui_box bar, float size, float sign) {
    float moved = gui_splitter(wu_arena_format(&editor->frame, "%s splitter", name), bar);
    if (moved == 0) return;
    json_object_set_new(editor_memory(editor, "layout"), name,
                        json_integer(lroundf(size + sign * moved)));
    gui_wake_in(0.01);
}

// Takes a column from one side of the room.
static void draw_side(wu_editor *editor, editor_area upper, gui_box *room, float most) {
    bool is_left = upper == EDITOR_LEFT;
    editor_area lower = is_left ? EDITOR_LOWER_LEFT : EDITOR_LOWER_RIGHT;
    bool has_upper = is_in_sight(editor, upper), has_lower = is_in_sight(editor, lower);
    if (!has_upper && !has_lower) return;
    const char *name = is_left ? "left" : "right",
               *lower_name = is_left ? "lower left" : "lower right";
    float width = size_of(editor, name, is_left ? 250 : 330, most);
    gui_box column = {is_left ? room->x : room->x + room->width - width, room->y, width,
                      room->height};
    gui_box bar = {is_left ? column.x + width : column.x - SPLITTER, room->y, SPLITTER,
                   room->height};
    room->width -= width + SPLITTER;
    if (is_left) room->x += width + SPLITTER;
    split(editor, name, bar, width, is_left ? 1 : -1);
    if (!has_upper || !has_lower) {
        draw_area(editor, has_upper ? upper : lower, column);
        return;
    }
    float height =
        size_of(editor, lower_name, column.height * (is_left ? 0.5F : 0.4F), column.height - 60);
    float top = column.y + column.height - height;
    draw_area(editor, upper, (gui_box){column.x, column.y, width, top - SPLITTER - column.y});
    split(editor, lower_name, (gui_box){column.x, top - SPLITTER, width, SPLITTER}, height, -1);
    draw_area(editor, lower, (gui_box){column.x, top, width, height});
}

static void draw_bottom(wu_editor *editor, gui_box *room) {
    if (!is_in_sight(editor, EDITOR_BOTTOM)) return;
    float height = size_of(editor, "bottom", 140, room->height - 100);
    room->height -= height + SPLITTER;
    float top = room->y + room->height;
    split(editor, "bottom", (gui_box){room->x, top, room->width, SPLITTER}, height, -1);
    draw_area(editor, EDITOR_BOTTOM, (gui_box){room->x, top + SPLITTER, room->width, height});
}

static void draw_status(wu_editor *editor, gui_box line) {
    const wu_draft *draft = editor->tab ? editor->tab->draft : NULL;
    int unsaved = shell_count_unsaved(editor);
    gui_fill_box(line, gui_color(GUI_CANVAS), 0);
    gui_move_to((wu_pair){line.x + 4, line.y + 1});
    shell_draw_problem_counts(editor);
    const char *right = wu_arena_format(
        &editor->frame, "%s%s", draft && draft->read_only ? "Read-only     " : "",
        unsaved ? wu_arena_format(&editor->frame, "● %d unsaved", unsaved) : "All saved");
    float left = gui_last_box().x + gui_last_box().width + 14,
          end = line.width - gui_text_size(right).x - 10;
    gui_draw_text((wu_pair){end, line.y + 4}, gui_color(unsaved ? GUI_WARNING : GUI_DIM), 1, right);
    gui_push_clip((gui_box){left, line.y, fmaxf(end - left - 12, 0), line.height});
    gui_draw_text((wu_pair){left, line.y + 4}, gui_color(GUI_DIM), 1, editor->shell->status);
    gui_pop_clip();
    gui_publish("status", "%s", editor->shell->status);
    const char *game = editor->project->settings ? editor->project->settings->title : NULL;
    gui_set_title(wu_arena_format(&editor->frame, "%s%s%s%s - Windup", unsaved ? "* " : "",
                                  draft ? draft->path : "", draft ? " - " : "",
                                  game ? game : wu_path_name(editor->folder)));
}

void shell_draw_window(wu_editor *editor) {
    shell_draw_menus(editor);
    gui_box room = gui_room();
    gui_move_to((wu_pair){room.x + 6, room.y + 4});
    gui_push_id("toolbar");
    gui_begin_group();
    shell_draw_toolbar(editor);
    gui_end_group();
    gui_pop_id();
    float tools = gui_last_box().height + 8, status = gui_row_height() + 2,
          most = room.width * 0.42F;
    gui_fill_box((gui_box){room.x, room.y + tools, room.width, 2}, gui_color(GUI_CANVAS), 0);
    gui_box line = {room.x, room.y + room.height - status, room.width, status};
    room.y += tools + 2;
    room.height -= tools + 2 + status;
    // The properties come first, so that a field hands in its text before a click selects
    // elsewhere.
    draw_side(editor, EDITOR_RIGHT, &room, most);
    draw_side(editor, EDITOR_LEFT, &room, most);
    draw_bottom(editor, &room);
    gui_move_to((wu_pair){room.x, room.y + 2});
    if (gui_begin_region("middle", fmaxf(room.width, 1), fmaxf(room.height - 2, 1),
                         GUI_NO_SCROLL)) {
        shell_draw_tabs(editor);
        gui_end_region();
    }
    draw_status(editor, line);
    shell_draw_notices(editor, (wu_pair){room.x + room.width - 12, room.y + room.height - 12});
    if (editor->shell->wanted_pane_frames > 0) editor->shell->wanted_pane_frames--;
}
