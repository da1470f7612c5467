// What the mouse does in the overview of a plan.
#include "editor/plans/plan_view.h"

static const gui_mouse *mouse_of(const plan_tab *tab) {
    return &tab->view.canvas.mouse;
}

static bool was_clicked(const plan_tab *tab) {
    return !tab->view.mouse_taken && mouse_of(tab)->pressed[GUI_LEFT];
}

static bool points_at_ground(const plan_tab *tab, wu_vec *place) {
    bool found = tab->view.canvas.hovered && solid_on_ground(&tab->view, place);
    if (found) place->y = tab->view.ground;
    return found;
}

// By its floor, since the walls are glass; or else by where the storey cuts it.
static const wu_room *room_under_mouse(const plan_tab *tab) {
    const wu_room *found = NULL;
    float nearest = INFINITY;
    for (const wu_room *room = tab->plan->rooms; room < tab->plan->rooms + tab->plan->room_count;
         room++)
        for (int i = 0; i < room->shape.count; i++) {
            wu_box floor = ((const wu_room_box *)room->shape.items)[i].box;
            if (!plan_shows(tab, &floor)) continue;
            floor.max.y = floor.min.y + WU_ONE / 16;
            float distance = wu_sight_to_box(&tab->view.ray, &floor);
            if (distance >= nearest) continue;
            nearest = distance;
            found = room;
        }
    wu_vec place;
    return !found && points_at_ground(tab, &place) ? wu_room_at(tab->plan, place) : found;
}

static void drag_handles(plan_tab *tab, const wu_room *room, wu_arena *arena) {
    wu_vec middle = wu_vec_of(wu_box_middle(&room->bounds, WU_X), room->bounds.min.y,
                              wu_box_middle(&room->bounds, WU_Z)),
           to;
    static const char *const names[] = {"move x", "move y", "move z"};
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_vec at = tab->drag == PLAN_MOVING ? wu_vec_add(middle, tab->by) : middle;
        solid_handle arrow = {names[axis], at, axis, true,
                              .tip = "Moves the room, on the plan's grid."};
        if (!solid_drag_handle(&tab->view, &arrow, &to)) continue;
        tab->drag = PLAN_MOVING;
        tab->by = (wu_vec){0};
        tab->by.axis[axis] =
            wu_snapped(to.axis[axis] - middle.axis[axis], tab->plan->grid.axis[axis]);
    }
    for (int i = 0; tab->drag != PLAN_MOVING && i < room->shape.count; i++) {
        bool held = tab->drag == PLAN_RESIZING && tab->box_number == i;
        wu_box box = held ? tab->box : ((const wu_room_box *)room->shape.items)[i].box;
        if (!solid_drag_box(&tab->view, wu_arena_format(arena, "box %d", i + 1), &box,
                            room->file->grid))
            continue;
        tab->drag = PLAN_RESIZING;
        tab->box = box;
        tab->box_number = i;
    }
}

static void end_drag(wu_editor *editor, plan_tab *tab) {
    bool moving = tab->drag == PLAN_MOVING;
    tab->drag = PLAN_RESTING;
    if (moving && wu_vec_is_zero(tab->by)) return;
    wu_replanning work = plan_begin_change(editor, tab, moving ? "Move room" : "Resize room");
    const wu_room *room;
    if (!work.plan) return;
    for (int i = 0; moving && (room = plan_selected(editor, tab, i)); i++)
        wu_move_room(&work, room, tab->by, !plan_selected(editor, tab, 1));
    room = plan_selected(editor, tab, 0);
    if (!moving && room)
        plan_end_change(editor, &work, wu_resize_room(&work, room, tab->box_number, tab->box),
                        false);
}

static void use_selecting(wu_editor *editor, plan_tab *tab) {
    const wu_room *room = plan_selected(editor, tab, 0);
    if (room) drag_handles(tab, room, &editor->frame);
    if (tab->drag && !mouse_of(tab)->down[GUI_LEFT]) end_drag(editor, tab);
    editor_status(
        editor,
        "Click a room, with Shift for more; double-click opens it. Arrows move it, and dots resize it.");
    if (!was_clicked(tab)) return;
    room = room_under_mouse(tab);
    const char *pointer = room ? wu_pointer_to_item(&editor->frame, "/rooms", room->index) : NULL;
    if (room && mouse_of(tab)->shift) editor_select_too(editor, editor->tab->draft, pointer);
    else editor_select(editor, editor->tab->draft, pointer);
    if (room && mouse_of(tab)->double_clicked) editor_run(editor, "Open room");
}

static wu_box cells_between(const plan_tab *tab, wu_vec a, wu_vec b, wu_vec cell) {
    wu_box box;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed side = cell.axis[axis];
        box.min.axis[axis] = wu_divide_down(wu_min(a.axis[axis], b.axis[axis]), side) * side;
        box.max.axis[axis] = (wu_divide_down(wu_max(a.axis[axis], b.axis[axis]), side) + 1) * side;
    }
    box.max.y = box.min.y + tab->storeys * cell.y;
    return box;
}

static void use_drawing(wu_editor *editor, plan_tab *tab) {
    wu_vec place;
    editor_status(
        editor,
        "Drag over the ground for a room like the selected one. With Shift, the box is added to that room.");
    bool aimed = points_at_ground(tab, &place);
    if (aimed && was_clicked(tab)) {
        tab->drag = PLAN_DRAWING;
        tab->from = place;
    }
    if (aimed)
        tab->box = cells_between(tab, tab->drag ? tab->from : place, place, plan_cell(editor, tab));
    if (aimed || tab->drag) solid_box(&tab->view, tab->box, gui_color(GUI_ACCENT), 2);
    if (!tab->drag || mouse_of(tab)->down[GUI_LEFT]) return;
    tab->drag = PLAN_RESTING;
    wu_replanning work = plan_begin_change(editor, tab, "Add room");
    if (!work.plan) return;
    const wu_room *like = plan_selected(editor, tab, 0);
    if (like && mouse_of(tab)->shift)
        plan_end_change(editor, &work, wu_extend_room(&work, like, tab->box), false);
    else
        plan_end_change(
            editor, &work,
            wu_add_room(&work, tab->box, like || !work.plan->room_count ? like : work.plan->rooms),
            true);
}

static const wu_room *edge_under_mouse(const plan_tab *tab, wu_access *edge) {
    wu_vec place;
    const wu_room *room = points_at_ground(tab, &place) ? wu_room_at(tab->plan, place) : NULL;
    return room && wu_edge_near(tab->plan, room, place, mouse_of(tab)->shift, edge) ? room : NULL;
}

static void use_doorway(wu_editor *editor, plan_tab *tab) {
    wu_access edge;
    editor_status(editor,
                  "Click beside a wall to open or close it, on both sides. With Shift, the floor.");
    if (!edge_under_mouse(tab, &edge)) return;
    solid_box(&tab->view, edge.face, gui_color(edge.leads_to < 0 ? GUI_WARNING : GUI_GOOD), 3);
    if (!was_clicked(tab)) return;
    wu_replanning work = plan_begin_change(editor, tab, "Doorway");
    const wu_room *room = work.plan ? edge_under_mouse(tab, &edge) : NULL;
    if (room) plan_end_change(editor, &work, wu_toggle_access(&work, room, &edge), false);
}

static void use_splitting(wu_editor *editor, plan_tab *tab) {
    wu_vec place;
    editor_status(
        editor,
        "Click to cut a room across its length. With Shift, the other way; with Ctrl, at this storey.");
    const wu_room *room = points_at_ground(tab, &place) ? wu_room_at(tab->plan, place) : NULL;
    if (!room) return;
    bool across_x = (wu_box_side(&room->bounds, WU_X) >= wu_box_side(&room->bounds, WU_Z)) !=
                    mouse_of(tab)->shift;
    int axis = mouse_of(tab)->control ? WU_Y : across_x ? WU_X : WU_Z;
    wu_fixed origin = room->site.at.axis[axis];
    wu_box face = room->bounds;
    face.min.axis[axis] = face.max.axis[axis] =
        origin + wu_snapped(place.axis[axis] - origin, room->file->grid.axis[axis]);
    solid_box(&tab->view, face, gui_color(GUI_ACCENT), 3);
    if (!was_clicked(tab)) return;
    wu_replanning work = plan_begin_change(editor, tab, "Split room");
    room = work.plan ? wu_room_at(work.plan, place) : NULL;
    if (room)
        plan_end_change(editor, &work, wu_split_room(&work, room, axis, face.min.axis[axis]), true);
}

void plan_use_tool(wu_editor *editor, plan_tab *tab) {
    static void (*const tools[])(wu_editor *, plan_tab *) = {use_selecting, use_drawing,
                                                             use_doorway, use_splitting};
    tools[tab->tool](editor, tab);
}
