// A kit, one piece at a time: the list of them, and handles for the pivot and boxes of the one
// shown.
#include "editor/solid/inside.h"

enum { PIVOT = -1 };

static wu_vec fine_step(const solid_tab *tab) {
    wu_fixed step = tab->step ? tab->step : wu_from_double(0.05);
    return wu_vec_of(step, step, step);
}

static wu_box box_in(const json_t *json) {
    wu_vec from = wu_vec_in_json(json_object_get(json, "from"));
    wu_vec to = wu_vec_in_json(json_object_get(json, "to"));
    return wu_box_around(&(wu_box){from, from}, &(wu_box){to, to});
}

// The model moves only once the handle is let go, and the eye with it, so that it seems to hold
// still.
static void drag_pivot(wu_editor *editor, solid_tab *tab) {
    static const char *const names[] = {"Pivot x", "Pivot y", "Pivot z"};
    solid_viewport *view = &tab->scene.view;
    wu_vec to;
    if (!tab->moves_pivot) tab->new_pivot = (wu_vec){0};
    for (int axis = 0; axis < WU_AXES; axis++) {
        if (!solid_drag_handle(view, &(solid_handle){names[axis], tab->new_pivot, axis, true}, &to))
            continue;
        tab->moves_pivot = true;
        tab->new_pivot.axis[axis] = wu_snapped(to.axis[axis], fine_step(tab).x);
        editor_status(editor, "The pivot moves by %s", wu_text_of_vec(tab->new_pivot).text);
    }
    if (!tab->moves_pivot || view->canvas.mouse.down[GUI_LEFT]) return;
    tab->moves_pivot = false;
    wu_label_step(editor->workspace, "Move pivot");
    wu_move_pivot(tab->scene.diorama, tab->new_pivot);
    view->target = wu_vec_subtract(view->target, tab->new_pivot);
}

void solid_use_piece_handles(wu_editor *editor, solid_tab *tab) {
    wu_diorama *diorama = tab->scene.diorama;
    solid_viewport *view = &tab->scene.view;
    const wu_kit_piece *piece = wu_shown_piece(diorama);
    if (!piece) return;
    wu_vec half = wu_vec_of(piece->size.x / 2, 0, piece->size.z / 2);
    if (!piece->source->free)
        solid_box(view, (wu_box){wu_vec_negate(half), wu_vec_of(half.x, piece->size.y, half.z)},
                  (wu_color){150, 190, 255, 90}, 1);
    solid_ring(view, (wu_vec){0}, 0.08f, WU_Y, solid_axis_color(SOLID_LEVEL));
    for (int i = 0; i < piece->boxes.count; i++)
        solid_draw_slope(view, (const wu_piece *)piece->boxes.items + i);
    bool has_handles = !tab->selected.count && !diorama->draft->read_only;
    json_t *boxes = wu_boxes_of_shown_piece(diorama);
    for (int i = 0; i < (int)json_array_size(boxes); i++)
        solid_box(view, box_in(json_array_get(boxes, i)),
                  (wu_color){90, 255, 130, i == tab->box ? 255 : 110}, i == tab->box ? 2.f : 1);
    json_t *chosen = tab->box == PIVOT ? NULL : json_array_get(boxes, tab->box);
    wu_box box = box_in(chosen);
    if (has_handles && json_is_object(chosen) &&
        solid_drag_box(view, "Box", &box, fine_step(tab))) {
        json_object_set_new(chosen, "from", wu_json_of_place(box.min));
        json_object_set_new(chosen, "to", wu_json_of_place(box.max));
        wu_label_step(editor->workspace, "Resize box");
        wu_set_boxes_of_shown_piece(diorama, json_incref(boxes));
    } else if (has_handles && !chosen && piece->source->model) {
        drag_pivot(editor, tab);
    }
    json_decref(boxes);
}

void solid_select_piece(wu_editor *editor, const solid_tab *tab) {
    const char *pointer = wu_pointer_to_key(&editor->frame, "/pieces", tab->scene.diorama->piece);
    editor_select(editor, tab->scene.draft,
                  wu_value_at(tab->scene.draft->root, pointer) ? pointer : NULL);
}

static void draw_box_buttons(wu_editor *editor, solid_tab *tab, json_t *boxes) {
    wu_diorama *diorama = tab->scene.diorama;
    int count = (int)json_array_size(boxes);
    gui_begin_disabled(diorama->draft->read_only);
    bool adds = gui_button("Add box");
    gui_tip("Adds one around the whole mesh, to be resized by its handles.");
    gui_same_line();
    gui_begin_disabled(tab->box == PIVOT || tab->box >= count);
    bool removes = gui_button("Remove box");
    gui_tip("Removes the one that has the handles.");
    gui_end_disabled();
    gui_end_disabled();
    if (!adds && !removes) return;
    wu_box around = wu_diorama_bounds(diorama);
    for (int axis = 0; axis < WU_AXES; axis++) {
        around.min.axis[axis] = wu_snapped(around.min.axis[axis], WU_ONE / 20);
        around.max.axis[axis] = wu_max(wu_snapped(around.max.axis[axis], WU_ONE / 20),
                                       around.min.axis[axis] + wu_from_double(0.05));
    }
    if (adds)
        json_array_append_new(boxes, json_pack("{soso}", "from", wu_json_of_place(around.min), "to",
                                               wu_json_of_place(around.max)));
    else json_array_remove(boxes, tab->box);
    tab->box = (int)json_array_size(boxes) - 1;
    wu_label_step(editor->workspace, adds ? "Add box" : "Remove box");
    wu_set_boxes_of_shown_piece(diorama, json_incref(boxes));
}

static void draw_handle_choice(wu_editor *editor, solid_tab *tab) {
    json_t *boxes = wu_boxes_of_shown_piece(tab->scene.diorama);
    int count = (int)json_array_size(boxes);
    gui_heading(tab->scene.diorama->piece);
    int first = wu_shown_piece(tab->scene.diorama)->source->model ? PIVOT : 0;
    for (int i = first; i < count; i++) {
        const char *label = i == PIVOT ? "Pivot" : wu_arena_format(&editor->frame, "Box %d", i + 1);
        if (i != first) gui_same_line_if_fits(60);
        if (gui_tool(label, label, i == (tab->box < count ? tab->box : PIVOT))) {
            tab->box = i;
            solid_take_brush(tab, NULL);
            solid_select_piece(editor, tab);
        }
        gui_tip("Puts the handles on this.");
    }
    draw_box_buttons(editor, tab, boxes);
    json_decref(boxes);
}

static void answer_new(wu_editor *editor, int button, const char *typed, void *context) {
    solid_scene *scene = solid_scene_in_front(editor);
    if (button || !scene || !*typed) return;
    const char *pointer = wu_pointer_to_key(&editor->frame, "/pieces", typed);
    if (!wu_value_at(scene->draft->root, pointer))
        wu_edit_set(editor->workspace, scene->draft, pointer, json_object());
    wu_end_step(editor->workspace, "New piece");
    solid_show_piece(editor, solid_front(editor), typed);
    solid_select_piece(editor, solid_front(editor));
}

void solid_draw_kit(wu_editor *editor, const editor_pane *pane) {
    solid_tab *tab = solid_catch_up(editor, solid_front(editor));
    if (wu_shown_piece(tab->scene.diorama)) draw_handle_choice(editor, tab);
    gui_next_width(-60);
    gui_text_field("##Search", tab->filter, sizeof tab->filter, "Search the kit", 0);
    gui_tip("Lists the pieces whose name has these words.");
    gui_same_line();
    if (gui_button("New"))
        editor_ask(editor,
                   &(editor_question){"New piece",
                                      "Its name. Then give it a model, or place others in it.",
                                      {"Add", "Cancel"},
                                      "",
                                      answer_new});
    gui_tip("Adds a piece to this kit.");
    if (!gui_begin_region("Pieces", 0, 0, 0)) return;
    const wu_diorama *diorama = tab->scene.diorama;
    const json_t *own = json_object_get(diorama->draft->root, "pieces");
    const char *chosen = NULL;
    for (int i = 0; i < 2 * diorama->kit->count; i++) { // its own first
        const char *name = diorama->kit->pieces[i % diorama->kit->count].name;
        bool is_own = json_object_get(own, name);
        if (is_own != (i < diorama->kit->count) || !editor_matches(name, tab->filter)) continue;
        gui_push_text_color(gui_color(is_own ? GUI_TEXT : GUI_DIM));
        if (gui_selectable(name, wu_equal(name, diorama->piece))) chosen = name;
        gui_pop_text_color();
        gui_tip(is_own ? NULL : "Inherited. An edit lays this kit's own values over it.");
    }
    gui_end_region();
    if (!chosen) return;
    solid_show_piece(editor, tab, chosen);
    solid_select_piece(editor, tab);
}
