// Lines and handles over a viewport's picture.
#include "editor/solid/viewport.h"

#include "base/hash.h"
#include "collide/box.h"

enum { ARROW_LENGTH = 70, GRIP = 9, RING_POINTS = 48 };

wu_color solid_axis_color(int axis) {
    static const wu_color colors[] = {
        {240, 95, 95, 255}, {130, 215, 100, 255}, {95, 155, 255, 255}, {255, 210, 90, 255}};
    return colors[axis & 3];
}

static float depth_of(const solid_viewport *view, wu_vec place) {
    return wu_dot(wu_to_point(wu_vec_subtract(place, view->eye.position)), view->eye.forward);
}

// Moves the first end along the line until it is before the eye. False if none of the line is.
static bool bring_forward(const solid_viewport *view, wu_vec *end, wu_vec other) {
    float depth = depth_of(view, *end), other_depth = depth_of(view, other);
    float least = view->eye.nearest * 1.5f;
    if (depth >= least) return true;
    if (other_depth < least) return false;
    wu_point way = wu_to_point(wu_vec_subtract(other, *end));
    *end = wu_vec_add(*end,
                      wu_from_point(wu_point_times(way, (least - depth) / (other_depth - depth))));
    return true;
}

void solid_line(const solid_viewport *view, wu_vec from, wu_vec to, wu_color color, float width) {
    wu_pair start, end;
    if (bring_forward(view, &from, to) && bring_forward(view, &to, from) &&
        solid_to_screen(view, from, &start) && solid_to_screen(view, to, &end))
        gui_draw_line(start, end, color, width);
}

static wu_vec corner_of(const wu_box *box, int corner) {
    return wu_vec_of((corner & 1 ? box->max : box->min).x, (corner & 2 ? box->max : box->min).y,
                     (corner & 4 ? box->max : box->min).z);
}

void solid_box(const solid_viewport *view, wu_box box, wu_color color, float width) {
    int flat = 0;
    for (int axis = 0; axis < WU_AXES; axis++) flat |= !wu_box_side(&box, axis) << axis;
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit) && !((corner | bit) & flat))
                solid_line(view, corner_of(&box, corner), corner_of(&box, corner | bit), color,
                           width);
}

void solid_fill_face(const solid_viewport *view, wu_box face, wu_color color) {
    int flat = !wu_box_side(&face, WU_Y) ? WU_Y : !wu_box_side(&face, WU_X) ? WU_X : WU_Z;
    int one = 1 << (flat + 1) % 3, other = 1 << (flat + 2) % 3, count = 0;
    const int corners[] = {0, one, one | other, other};
    wu_pair points[8];
    for (int i = 0; i < 4; i++) {
        wu_vec from = corner_of(&face, corners[i]), to = corner_of(&face, corners[(i + 1) % 4]);
        bool leaves = depth_of(view, to) < view->eye.nearest * 1.5f;
        if (!bring_forward(view, &from, to)) continue;
        count += solid_to_screen(view, from, &points[count]);
        if (leaves && bring_forward(view, &to, from))
            count += solid_to_screen(view, to, &points[count]);
    }
    if (count > 2) gui_fill_convex(points, count, color);
}

void solid_ring(const solid_viewport *view, wu_vec middle, float radius, int axis, wu_color color) {
    wu_vec last = middle;
    for (int i = 0; i <= RING_POINTS; i++) {
        float angle = 6.2831853f * (float)i / RING_POINTS;
        wu_vec next = middle;
        next.axis[(axis + 1) % 3] += wu_from_double(radius * cosf(angle));
        next.axis[(axis + 2) % 3] += wu_from_double(radius * sinf(angle));
        if (i) solid_line(view, last, next, color, 1);
        last = next;
    }
}

void solid_label(const solid_viewport *view, wu_vec place, wu_color color, const char *text) {
    wu_pair at, size = gui_text_size(text);
    if (!solid_to_screen(view, place, &at)) return;
    at = (wu_pair){roundf(at.x - size.x / 2), roundf(at.y - size.y - 14)};
    gui_fill_box((gui_box){at.x - 4, at.y - 1, size.x + 8, size.y + 2}, (wu_color){15, 17, 22, 200},
                 3);
    gui_draw_text(at, color, 1, text);
}

// Where the mouse points on the line or the level plane through a place.
static bool pointed_at(const solid_viewport *view, wu_vec through, int axis, wu_vec *place) {
    const wu_line_of_sight *ray = &view->ray;
    *place = through;
    if (axis == SOLID_LEVEL) {
        float distance = wu_sight_to_plane(ray, WU_Y, through.y);
        if (distance > view->eye.farthest) return false;
        *place = wu_along_sight(ray, distance);
        place->y = through.y;
        return true;
    }
    wu_point start = wu_to_point(wu_vec_subtract(ray->from, through));
    float slant = ray->way.axis[axis], squareness = 1 - slant * slant;
    if (squareness < 1e-3f) return false;
    place->axis[axis] +=
        wu_from_double((start.axis[axis] - slant * wu_dot(start, ray->way)) / squareness);
    return true;
}

static float distance_to_line(wu_pair at, wu_pair from, wu_pair to) {
    wu_pair way = {to.x - from.x, to.y - from.y}, start = {at.x - from.x, at.y - from.y};
    float share = (start.x * way.x + start.y * way.y) / fmaxf(way.x * way.x + way.y * way.y, 1);
    share = fmaxf(0, fminf(share, 1));
    return hypotf(start.x - share * way.x, start.y - share * way.y);
}

// Both ends are one for a dot.
static bool find_ends(const solid_viewport *view, const solid_handle *handle, wu_pair ends[2]) {
    float metres_a_point = depth_of(view, handle->at) * 0.93f / view->canvas.box.height;
    for (int i = 0; i < 2; i++) {
        wu_vec place = handle->at;
        if (handle->is_arrow)
            place.axis[handle->axis % 3] +=
                wu_from_double(metres_a_point * (i ? ARROW_LENGTH : 16));
        if (!solid_to_screen(view, place, &ends[i])) return false;
    }
    return true;
}

static void draw_handle(const solid_handle *handle, const wu_pair ends[2], bool is_lit) {
    wu_color color = handle->color.a ? handle->color : solid_axis_color(handle->axis);
    if (is_lit) color = WU_WHITE;
    if (handle->is_arrow) {
        gui_draw_arrow(ends[0], ends[1], color, 3);
    } else {
        gui_fill_circle(ends[0], 7, (wu_color){15, 17, 22, 220});
        gui_fill_circle(ends[0], 5.5f, color);
    }
    gui_name_place((gui_box){ends[1].x - 3, ends[1].y - 3, 6, 6}, "%s", handle->name);
}

bool solid_drag_handle(solid_viewport *view, const solid_handle *handle, wu_vec *to) {
    const gui_mouse *mouse = &view->canvas.mouse;
    uint64_t name = wu_hash_text(handle->name) | 1;
    wu_pair ends[2];
    bool shows = find_ends(view, handle, ends);
    bool is_over = shows && view->canvas.hovered && !view->mouse_taken && !view->held.name &&
                   (mouse->pressed[GUI_LEFT] || !mouse->down[GUI_LEFT]) &&
                   distance_to_line(mouse->at, ends[0], ends[1]) < GRIP;
    if (is_over && mouse->pressed[GUI_LEFT] &&
        pointed_at(view, handle->at, handle->axis, &view->held.grabbed)) {
        view->held.name = name;
        view->held.at = handle->at;
    }
    bool is_held = view->held.name == name;
    if (shows) draw_handle(handle, ends, is_over || is_held);
    if (is_over && handle->tip) solid_label(view, handle->at, WU_WHITE, handle->tip);
    if (is_over || is_held) gui_set_cursor(GUI_MOVE);
    view->mouse_taken |= is_over || is_held;
    wu_vec pointed;
    if (!is_held || !mouse->dragging[GUI_LEFT] ||
        !pointed_at(view, view->held.at, handle->axis, &pointed))
        return false;
    *to = wu_vec_add(view->held.at, wu_vec_subtract(pointed, view->held.grabbed));
    return true;
}

bool solid_drag_box(solid_viewport *view, const char *name, wu_box *box, wu_vec step) {
    bool changed = false;
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, direction = side % 2 ? 1 : -1;
        char own_name[160];
        snprintf(own_name, sizeof own_name, "%s %c%c", name, "-+"[side % 2], "xyz"[axis]);
        wu_vec at = wu_vec_of(wu_box_middle(box, WU_X), wu_box_middle(box, WU_Y),
                              wu_box_middle(box, WU_Z)),
               to;
        wu_fixed *face = &(side % 2 ? &box->max : &box->min)->axis[axis];
        at.axis[axis] = *face;
        if (!solid_drag_handle(view, &(solid_handle){own_name, at, axis}, &to)) continue;
        wu_fixed wanted = wu_snapped(to.axis[axis], step.axis[axis]);
        if (wanted == *face || direction * (wanted - wu_box_face(box, axis, -direction)) <= 0)
            continue;
        *face = wanted;
        changed = true;
    }
    return changed;
}
