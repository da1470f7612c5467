// The tool that selects and moves: by a click, a box, a drag, or the arrows on the selection.
#include "editor/solid/inside.h"

#include <stdlib.h>

static const char *pointer_to(wu_editor *editor, const solid_tab *tab, wu_exhibit_number number) {
    return wu_pointer_to_exhibit(&editor->frame, tab->scene.diorama, number);
}

void solid_select(wu_editor *editor, solid_tab *tab, wu_exhibit_numbers numbers) {
    editor_update_selection(editor);
    editor_select(editor, tab->scene.draft, NULL);
    for (int i = 0; i < numbers.count; i++)
        editor_select_too(editor, tab->scene.draft, pointer_to(editor, tab, numbers.items[i]));
    free(numbers.items);
    solid_catch_up(editor, tab);
}

void solid_keep_selection(wu_editor *editor, solid_tab *tab) {
    editor_update_selection(editor);
    if (editor->selection.pointers.count || !tab->selected.count) return;
    wu_exhibit_numbers numbers = {0};
    for (int i = 0; i < tab->selected.count; i++) *WU_PUSH(&numbers) = tab->selected.items[i];
    solid_select(editor, tab, numbers);
}

bool solid_can_select(const solid_tab *tab, const wu_exhibit *exhibit) {
    const solid_scene *scene = &tab->scene;
    return wu_is_on_show(scene->diorama, &scene->cutaway, exhibit) &&
           !scene->diorama->layers.items[exhibit->layer].locked;
}

static void move_to(wu_editor *editor, solid_tab *tab, wu_vec way) {
    wu_diorama *diorama = tab->scene.diorama;
    wu_vec step = wu_step_of_exhibits(diorama, &tab->selected, tab->step);
    for (int axis = 0; axis < WU_AXES; axis++)
        way.axis[axis] = wu_snapped(way.axis[axis], step.axis[axis]);
    wu_move_exhibits(diorama, &tab->selected, wu_vec_subtract(way, tab->moved));
    tab->moved = way;
    solid_keep_selection(editor, tab);
    if (!wu_vec_is_zero(way)) wu_label_step(editor->workspace, "Move");
    editor_status(editor, "Moved by %s", wu_text_of_vec(way).text);
}

static void use_arrows(wu_editor *editor, solid_tab *tab) {
    static const char *const names[] = {"Move x", "Move y", "Move z"};
    solid_viewport *view = &tab->scene.view;
    if (!tab->selected.count || tab->is_boxing || tab->scene.draft->read_only) return;
    wu_box box = wu_bounds_of_exhibits(tab->scene.diorama, &tab->selected);
    wu_vec at = wu_vec_of(wu_box_middle(&box, WU_X), box.min.y, wu_box_middle(&box, WU_Z)), to;
    for (int axis = 0; axis < WU_AXES; axis++)
        if (solid_drag_handle(view, &(solid_handle){names[axis], at, axis, true}, &to))
            move_to(editor, tab, wu_vec_subtract(to, view->held.at));
}

static bool lies_in(const solid_viewport *view, const wu_box *bounds, gui_box area) {
    for (int corner = 0; corner < 8; corner++) {
        wu_vec place;
        wu_pair at;
        // Its middle half counts, so that a box need not take in every corner of a floor.
        for (int axis = 0; axis < WU_AXES; axis++)
            place.axis[axis] = wu_box_middle(bounds, axis) +
                               (corner >> axis & 1 ? 1 : -1) * wu_box_side(bounds, axis) / 4;
        if (!solid_to_screen(view, place, &at) || !gui_is_in(area, at)) return false;
    }
    return true;
}

static void drag_box(wu_editor *editor, solid_tab *tab) {
    const gui_mouse *mouse = &tab->scene.view.canvas.mouse;
    const wu_diorama *diorama = tab->scene.diorama;
    wu_pair from = mouse->pressed_at[GUI_LEFT], to = mouse->at;
    gui_box area = {fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x),
                    fabsf(to.y - from.y)};
    gui_fill_box(area, (wu_color){120, 180, 255, 35}, 0);
    gui_draw_box(area, gui_color(GUI_ACCENT), 0, 1);
    if (!mouse->released[GUI_LEFT]) return;
    wu_exhibit_numbers numbers = {0};
    for (int list = 0; list < WU_BACKDROP_LIST; list++)
        for (int i = 0; i < diorama->exhibits[list].count; i++) {
            const wu_exhibit *exhibit = diorama->exhibits[list].items[i];
            if ((exhibit->is_marked && (mouse->shift || mouse->control)) ||
                (solid_can_select(tab, exhibit) &&
                 lies_in(&tab->scene.view, &exhibit->bounds, area)))
                *WU_PUSH(&numbers) = (wu_exhibit_number){list, i};
        }
    solid_select(editor, tab, numbers);
}

static void click(wu_editor *editor, solid_tab *tab, bool adds) {
    const wu_exhibit *exhibit = wu_numbered_exhibit(tab->scene.diorama, tab->hit.exhibit);
    const char *pointer = exhibit ? pointer_to(editor, tab, tab->hit.exhibit) : NULL;
    if (!adds) editor_select(editor, tab->scene.draft, pointer);
    else if (exhibit && exhibit->is_marked) editor_deselect(editor, pointer);
    else if (exhibit) editor_select_too(editor, tab->scene.draft, pointer);
    tab->reveals_row = true;
}

// A drag that starts on what is selected carries it. Any other draws a box, since in a room there
// is hardly a place to start one that is not on some piece.
static void press(solid_tab *tab) {
    const solid_viewport *view = &tab->scene.view;
    const wu_exhibit *exhibit = wu_numbered_exhibit(tab->scene.diorama, tab->hit.exhibit);
    tab->is_dragging = true;
    tab->is_carrying = exhibit && exhibit->is_marked && !view->canvas.mouse.shift;
    if (!tab->is_carrying) return;
    float distance = wu_sight_to_box(&view->ray, &exhibit->bounds);
    if (isinf(distance))
        distance = wu_point_length(wu_to_point(wu_vec_subtract(exhibit->at, view->ray.from)));
    tab->grabbed =
        wu_along_sight(&view->ray, distance > 0 ? distance : fminf(tab->hit.distance, 20));
}

static void drag(wu_editor *editor, solid_tab *tab) {
    const solid_viewport *view = &tab->scene.view;
    tab->is_boxing = !tab->is_carrying;
    if (tab->is_boxing) {
        drag_box(editor, tab);
        return;
    }
    float distance = wu_sight_to_plane(&view->ray, WU_Y, tab->grabbed.y);
    if (distance > view->eye.farthest) return;
    wu_vec way = wu_vec_subtract(wu_along_sight(&view->ray, distance), tab->grabbed);
    move_to(editor, tab, wu_vec_of(way.x, 0, way.z));
}

static void show_hover(wu_editor *editor, const solid_tab *tab) {
    const wu_diorama *diorama = tab->scene.diorama;
    const wu_exhibit *exhibit = wu_numbered_exhibit(diorama, tab->hit.exhibit);
    if (!exhibit) {
        editor_status(editor, "Right drag looks, middle or Alt drag orbits, with Shift it pans; "
                              "W A S D Q E fly; F frames");
        return;
    }
    if (!exhibit->is_marked)
        solid_box(&tab->scene.view, exhibit->bounds, (wu_color){255, 255, 255, 110}, 1);
    editor_status(editor, "%s at %s: %s",
                  solid_name_of(&editor->frame, wu_json_of_exhibit(diorama, tab->hit.exhibit)),
                  wu_text_of_vec(exhibit->at).text,
                  exhibit->is_marked ? "drag to move it, R turns it"
                                     : "click to select, Shift adds");
}

void solid_use_selector(wu_editor *editor, solid_tab *tab) {
    const solid_viewport *view = &tab->scene.view;
    const gui_mouse *mouse = &view->canvas.mouse;
    if (mouse->pressed[GUI_LEFT]) tab->moved = (wu_vec){0};
    use_arrows(editor, tab);
    bool is_free = view->canvas.hovered && !view->mouse_taken;
    if (is_free && mouse->pressed[GUI_LEFT]) press(tab);
    if (tab->is_dragging && mouse->dragging[GUI_LEFT]) drag(editor, tab);
    else if (tab->is_dragging && mouse->released[GUI_LEFT])
        click(editor, tab, mouse->shift || mouse->control);
    else if (is_free) show_hover(editor, tab);
    if (!mouse->down[GUI_LEFT]) tab->is_dragging = tab->is_boxing = false;
}

void solid_context_menu(wu_editor *editor, solid_tab *tab) {
    static const char *const items[] = {"Turn left",       "Turn right",     "Place more of this",
                                        "Duplicate",       "Copy",           "Paste",
                                        "Delete",          "Move to layer",  "Make assembly",
                                        "Open definition", "Frame selection"};
    const gui_mouse *mouse = &tab->scene.view.canvas.mouse;
    if (mouse->released[GUI_RIGHT] && !mouse->dragging[GUI_RIGHT] && !tab->scene.tool) {
        const wu_exhibit *exhibit = wu_numbered_exhibit(tab->scene.diorama, tab->hit.exhibit);
        if (!tab->brush.placement && exhibit && !exhibit->is_marked) click(editor, tab, false);
        if (!tab->brush.placement) gui_open_popup("Actions");
        solid_take_brush(tab, NULL);
    }
    if (!gui_begin_popup("Actions")) return;
    for (int i = 0; i < WU_COUNT(items); i++) editor_menu_item(editor, items[i]);
    gui_end_popup();
}
