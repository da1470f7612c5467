// The camera, the picture and the grid.
#include "editor/solid/viewport.h"

#include "collide/box.h"

#include <stdlib.h>

enum { LATTICE_REACH = 16 }; // in cells

static const float field_of_view = 50, nearest_orbit = 1.5f, radians = 0.017453293f;

// Lines of one cell each, which fade toward the rim.
static wu_mesh make_lattice(void) {
    static const wu_material material = {.color = {255, 255, 255, 255}, .transparent = true};
    WU_ARRAY(wu_vertex) vertices = {0};
    for (int line = -LATTICE_REACH; line <= LATTICE_REACH; line++)
        for (int i = 0; i < 8 * LATTICE_REACH; i++) {
            int cell = i / 4 - LATTICE_REACH + i % 2;
            float along = (float)cell, across = (float)line;
            float fade = fmaxf(0, 1 - hypotf(along, across) / LATTICE_REACH);
            *WU_PUSH(&vertices) = (wu_vertex){
                i % 4 < 2 ? wu_point_of(along, 0, across) : wu_point_of(across, 0, along),
                wu_point_of(0, 1, 0), .color = {190, 215, 255, (uint8_t)(fade * 110)}};
        }
    uint32_t *indices = wu_alloc(sizeof *indices * vertices.count);
    for (int i = 0; i < vertices.count; i++) indices[i] = i;
    wu_mesh mesh = {vertices.items, indices,  vertices.count,
                    vertices.count, WU_LINES, .material = &material};
    wu_finish_mesh(&mesh);
    return mesh;
}

bool solid_open_view(solid_viewport *view, const json_t *memory) {
    *view = (solid_viewport){.turn = 25,
                             .tilt = 40,
                             .distance = 20,
                             .grid = {{2 * WU_ONE, 3 * WU_ONE, 2 * WU_ONE}},
                             .lattice = make_lattice()};
    double at[3], turn, tilt, distance, ground;
    if (json_unpack(json_object_get(memory, "camera"), "[FFFFFFF]", &at[0], &at[1], &at[2], &turn,
                    &tilt, &distance, &ground))
        return false;
    view->target = wu_vec_of(wu_from_double(at[0]), wu_from_double(at[1]), wu_from_double(at[2]));
    view->turn = (float)fmod(turn, 360);
    view->tilt = (float)fmax(-89, fmin(tilt, 89));
    view->distance = (float)fmax(nearest_orbit, fmin(distance, 5000));
    view->ground = wu_from_double(ground);
    return true;
}

void solid_remember_view(const solid_viewport *view, json_t *memory) {
    json_object_set_new(memory, "camera",
                        json_pack("[fffffff]", wu_to_double(view->target.x),
                                  wu_to_double(view->target.y), wu_to_double(view->target.z),
                                  (double)view->turn, (double)view->tilt, (double)view->distance,
                                  wu_to_double(view->ground)));
}

void solid_close_view(wu_editor *editor, solid_viewport *view) {
    free((void *)view->lattice.vertices);
    free((void *)view->lattice.indices);
    wu_draw_list_free(&view->list);
    editor_free_picture(editor, &view->picture);
}

static wu_point forward_of(const solid_viewport *view) {
    float turn = view->turn * radians, tilt = view->tilt * radians;
    return wu_point_of(-sinf(turn) * cosf(tilt), -sinf(tilt), -cosf(turn) * cosf(tilt));
}

static void aim(solid_viewport *view) {
    wu_point forward = forward_of(view);
    wu_aim_eye(
        &view->eye,
        wu_vec_subtract(view->target, wu_from_point(wu_point_times(forward, view->distance))),
        forward, field_of_view);
    view->eye.nearest = fmaxf(0.1f, view->distance / 100);
    view->eye.farthest = fmaxf(150, view->distance * 4);
}

static void shift(solid_viewport *view, wu_point way, float metres) {
    view->target = wu_vec_add(view->target, wu_from_point(wu_point_times(way, metres)));
}

static float slope(void) {
    return tanf(field_of_view * radians / 2);
}

static void swivel(solid_viewport *view, wu_pair moved, bool about_eye) {
    if (about_eye) shift(view, forward_of(view), -view->distance);
    view->turn = fmodf(view->turn - moved.x * (about_eye ? 0.2f : 0.35f), 360);
    view->tilt = fmaxf(-89, fminf(view->tilt + moved.y * (about_eye ? 0.2f : 0.35f), 89));
    if (about_eye) shift(view, forward_of(view), view->distance);
}

// Toward the mouse. Once it is close, the eye goes on and takes its target along, as through a
// door.
static void zoom(solid_viewport *view, float notches) {
    float before = view->distance, wanted = before * powf(0.85f, notches);
    view->distance = fmaxf(nearest_orbit, fminf(wanted, 5000));
    wu_point way = solid_ray_at(view, view->canvas.mouse.at).way;
    shift(view, way,
          wanted < nearest_orbit ? notches * 0.5f
                                 : (before - view->distance) / wu_dot(way, view->eye.forward));
    shift(view, view->eye.forward, view->distance - before);
}

static void fly(solid_viewport *view) {
    const gui_mouse *mouse = &view->canvas.mouse;
    if (!(view->canvas.hovered || view->canvas.active) || mouse->control || gui_is_typing()) return;
    const char *keys[3][2] = {{"W", "S"}, {"D", "A"}, {"E", "Q"}};
    wu_point ways[3] = {view->eye.forward, view->eye.right, {{0, 1, 0}}};
    if (!mouse->down[GUI_RIGHT]) ways[0] = wu_cross(ways[2], ways[1]); // over the ground
    float metres = gui_frame_seconds() * fmaxf(5, view->distance * 0.7f) * (mouse->shift ? 3.f : 1);
    for (int i = 0; i < 3; i++) {
        int sign = gui_held(keys[i][0]) - gui_held(keys[i][1]);
        if (!sign) continue;
        shift(view, ways[i], metres * (float)sign);
        gui_wake_in(0);
    }
}

static void steer(solid_viewport *view) {
    const gui_mouse *mouse = &view->canvas.mouse;
    bool by_alt =
        mouse->alt && !view->held.name && (mouse->down[GUI_LEFT] || mouse->released[GUI_LEFT]);
    bool orbits = mouse->dragging[GUI_MIDDLE] || (by_alt && mouse->dragging[GUI_LEFT]);
    if (orbits && mouse->shift) {
        float metres = 2 * view->distance * slope() / view->canvas.box.height;
        shift(view, view->eye.right, -mouse->moved.x * metres);
        shift(view, view->eye.up, mouse->moved.y * metres);
    } else if (orbits || mouse->dragging[GUI_RIGHT]) {
        swivel(view, mouse->moved, !orbits);
    }
    if (mouse->wheel.y != 0) zoom(view, mouse->wheel.y);
    fly(view);
    view->mouse_taken = by_alt || orbits || mouse->dragging[GUI_RIGHT];
}

void solid_begin_view(solid_viewport *view, const char *name) {
    view->canvas = gui_begin_canvas(name, 0, 0);
    view->canvas.box.width = fmaxf(view->canvas.box.width, 1);
    view->canvas.box.height = fmaxf(view->canvas.box.height, 1);
    aim(view);
    steer(view);
    aim(view);
    view->ray = solid_ray_at(view, view->canvas.mouse.at);
}

wu_outlook solid_working_outlook(void) {
    wu_outlook outlook = wu_plain_outlook();
    wu_air *air = &outlook.air;
    air->sun = wu_point_of(0.75f, 0.72f, 0.66f);
    air->above = wu_point_of(0.72f, 0.74f, 0.8f);
    air->below = wu_point_of(0.42f, 0.41f, 0.42f);
    air->zenith = wu_point_of(0.035f, 0.045f, 0.065f);
    air->horizon = wu_point_of(0.05f, 0.058f, 0.075f);
    air->nadir = wu_point_of(0.022f, 0.025f, 0.032f);
    air->shadow_distance = 0;
    outlook.quality = (wu_quality){WU_MEDIUM_QUALITY, 1, .antialiasing = true, .reflections = true};
    return outlook;
}

void solid_begin_picture(solid_viewport *view, const wu_air *air) {
    wu_outlook outlook = air ? wu_plain_outlook() : solid_working_outlook();
    if (air) {
        outlook.air = *air;
        outlook.air.fog_start += view->distance;
        if (air->shadow_distance > 0) outlook.air.shadow_distance += view->distance;
    }
    outlook.eye = view->eye;
    gui_box box = view->canvas.box;
    wu_draw_begin(&view->list, (int)box.width, (int)box.height, gui_color(GUI_CANVAS));
    wu_begin_space(&view->list.space, &outlook, box.width / box.height, 0);
    view->frame = (wu_frame){&view->list, WU_ONE, .zoom = 1, .outlook = outlook};
}

static void draw_grid(solid_viewport *view) {
    wu_vec step = view->grid, middle = view->target;
    if (step.x <= 0 || step.z <= 0) return;
    while ((float)wu_to_double(step.x) * LATTICE_REACH < view->distance * 0.6f)
        step = wu_vec_add(step, step);
    float ahead = wu_sight_to_plane(&(wu_line_of_sight){view->eye.position, view->eye.forward},
                                    WU_Y, view->ground);
    if (ahead < view->distance * 2)
        middle = wu_along_sight(&(wu_line_of_sight){view->eye.position, view->eye.forward}, ahead);
    middle = wu_vec_subtract(middle, view->grid_origin);
    middle = wu_vec_add(view->grid_origin,
                        wu_vec_of(wu_snapped(middle.x, step.x), view->ground + WU_ONE / 50,
                                  wu_snapped(middle.z, step.z)));
    wu_point size = wu_to_point(wu_vec_of(step.x, WU_ONE, step.z));
    wu_instance instance = {
        wu_affine_of(&(wu_pose){wu_from_eye(&view->list.space, middle), WU_UNTURNED, size}),
        {WU_WHITE, .emission = 0.3f},
        -1};
    wu_draw_mesh(&view->list.space, &view->lattice, NULL, &instance, WU_SEEN);
}

void solid_show_picture(wu_editor *editor, solid_viewport *view) {
    if (!view->hides_grid) draw_grid(view);
    wu_draw_finish(&view->list);
    editor_show_list(editor, &view->picture, &view->list, view->canvas.box);
}

static void draw_compass(const solid_viewport *view) {
    gui_box box = view->canvas.box;
    wu_pair middle = {box.x + box.width - 40, box.y + box.height - 40};
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_pair way = {view->eye.right.axis[axis], -view->eye.up.axis[axis]};
        gui_draw_line(middle, (wu_pair){middle.x + way.x * 20, middle.y + way.y * 20},
                      solid_axis_color(axis), 2);
        gui_draw_text((wu_pair){middle.x + way.x * 29 - 4, middle.y + way.y * 29 - 8},
                      solid_axis_color(axis), 1, (char[]){"xyz"[axis], 0});
    }
}

void solid_end_view(solid_viewport *view) {
    if (!view->canvas.mouse.down[GUI_LEFT]) view->held.name = 0;
    draw_compass(view);
    gui_end_canvas();
}

void solid_look_down(solid_viewport *view) {
    bool is_down = view->tilt > 88;
    view->turn = is_down ? 25 : 0;
    view->tilt = is_down ? 40 : 89;
}

void solid_frame_box(solid_viewport *view, wu_box box) {
    gui_box canvas = view->canvas.box;
    float narrowness = canvas.width > 1 ? fminf(1, canvas.width / canvas.height) : 1;
    float radius = wu_point_length(wu_to_point(wu_vec_subtract(box.max, box.min))) / 2;
    view->target =
        wu_vec_of(wu_box_middle(&box, WU_X), wu_box_middle(&box, WU_Y), wu_box_middle(&box, WU_Z));
    view->distance = fminf(fmaxf(radius, 1.2f) * 1.05f / (slope() * narrowness), 5000);
    aim(view);
}

bool solid_to_screen(const solid_viewport *view, wu_vec place, wu_pair *at) {
    gui_box box = view->canvas.box;
    if (!wu_project_place(&view->eye, box.width / box.height,
                          wu_to_point(wu_vec_subtract(place, view->eye.position)), at))
        return false;
    *at = (wu_pair){box.x + at->x * box.width, box.y + at->y * box.height};
    return true;
}

wu_line_of_sight solid_ray_at(const solid_viewport *view, wu_pair at) {
    gui_box box = view->canvas.box;
    float scale = 2 * slope() / box.height;
    // A mouse that is in no window lies very far away.
    float right = fmaxf(-100, fminf((at.x - box.x - box.width / 2) * scale, 100));
    float up = fmaxf(-100, fminf((box.y + box.height / 2 - at.y) * scale, 100));
    wu_point aside =
        wu_point_add(wu_point_times(view->eye.right, right), wu_point_times(view->eye.up, up));
    return (wu_line_of_sight){view->eye.position, wu_unit(wu_point_add(view->eye.forward, aside))};
}

bool solid_on_ground(const solid_viewport *view, wu_vec *place) {
    float distance = wu_sight_to_plane(&view->ray, WU_Y, view->ground);
    if (distance > view->eye.farthest) return false;
    *place = wu_along_sight(&view->ray, distance);
    place->y = view->ground;
    return true;
}
