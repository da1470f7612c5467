// The camera follows an entity, and the oldest camera is the one that is looked through.
//
// Whenever it moves, it lies a whole number of pixels from its target. Both are then rounded alike
// between ticks, so the target holds still on the screen while the world scrolls behind it.
#include "blocks/view/camera.h"

#include "blocks/hero/hero.h"
#include "blocks/iso/iso.h"
#include "blocks/stock.h"
#include "blocks/view/camera_zone.h"
#include "blocks/view/projection.h"
#include "logic/actions.h"
#include "windup/physics.h"
#include "world/frame.h"
#include "world/orientation.h"

typedef struct camera {
    wu_name follow;
    wu_vec offset, dead_zone;
    wu_fixed smoothing;
    bool bounded;
    wu_vec bounds_from, bounds_to;
    double zoom, frozen_zoom;
    bool frozen;
    wu_vec frozen_at;
    wu_transform eye; // the middle of the screen
    double zoom_now, zoom_before;
    wu_vec last_seen; // if the target starts a tick anywhere else, it was teleported
    wu_entity target;
} camera;

static const wu_field camera_fields[] = {
    WU_FIELD_OF(camera, follow, &wu_target_type, .initial = "\"self\"", .help = "Whom it follows."),
    WU_FIELD(camera, offset, .range = {-1e6, 1e6}, .unit = "px",
             .help = "From the target to the point that it looks at."),
    WU_FIELD(camera, dead_zone, .initial = "[24, 40]", .range = {0, 1e6}, .unit = "px",
             .help = "The size of the box, mid-screen, in which that point moves freely."),
    WU_FIELD(camera, smoothing, .initial = "0.1", .range = {0, 10}, .unit = "s",
             .help = "Roughly how far it lags; 0 is rigid."),
    WU_FIELD(camera, bounded, .initial = "true", .help = "Shows nothing beyond its bounds."),
    WU_FIELD(camera, bounds_from, .unit = "px", .help = "Their top left."),
    WU_FIELD(camera, bounds_to, .unit = "px",
             .help = "Their bottom right. If both are the same, the scene's map gives the bounds."),
    WU_FIELD(
        camera, zoom, .initial = "1", .range = {WU_LEAST_ZOOM, WU_MOST_ZOOM},
        .help =
            "How many times larger the world is drawn. Widgets and what is on_screen stay as they are."),
    WU_FIELD(camera, frozen, .help = "The view stays as it is, whatever the target does."),
    WU_FIELD(camera, frozen_at, .state = true, .unit = "px",
             .help = "The middle of the frozen view."),
    WU_FIELD(camera, frozen_zoom, .state = true, .range = {0, WU_MOST_ZOOM},
             .help = "Its zoom; 0 while it is not frozen."),
};
static const wu_component camera_component = {
    {WU_STRUCT("camera", camera, camera_fields),
     .help = "Moves the view. It only looks, so where it is does not count in the hash."},
};

static wu_fixed whole_pixels(wu_fixed length) {
    return length / WU_ONE * WU_ONE;
}

double wu_blend_zooms(double from, double to, double share) {
    if (from == to || share == 1) return to;
    return share == 0 ? from : 1 / (1 / from + (1 / to - 1 / from) * share);
}

static const camera *oldest_camera(const wu_world *world) {
    static const camera none = {.bounded = true, .zoom = 1};
    wu_each first = {wu_pool_of(world, &camera_component)};
    return wu_each_next(&first) ? first.data : &none;
}

// Unless it is `exact`, the view may reach over its bounds by part of a pixel.
static wu_fixed keep_in_bounds(const wu_world *world, const camera *camera, int axis, wu_fixed at,
                               double zoom, bool exact) {
    wu_fixed from = camera->bounds_from.axis[axis], to = camera->bounds_to.axis[axis];
    if (!camera->bounded || (from == to && !wu_scene_map(world))) return at;
    if (from == to) {
        wu_rect map = wu_scene_bounds(world);
        from = wu_whole(axis ? map.y : map.x);
        to = from + wu_whole(axis ? map.height : map.width);
    }
    int screen = axis ? wu_screen(world).height : wu_screen(world).width, half = screen / 2;
    wu_fixed before = wu_from_double(half / zoom), after = wu_from_double((screen - half) / zoom);
    wu_fixed least = from + (exact ? before : whole_pixels(before));
    wu_fixed most = to - (exact ? after : whole_pixels(after));
    return least > most ? least + (most - least) / 2 : wu_clamp(at, least, most);
}

wu_fixed wu_within_view_bounds(const wu_world *world, int axis, wu_fixed middle, double zoom) {
    const camera *camera = oldest_camera(world);
    if (zoom == 0) zoom = camera->target.generation ? camera->zoom_now : camera->zoom;
    return keep_in_bounds(world, camera, axis, middle, zoom, false);
}

void wu_fit_frame_to_bounds(const wu_world *world, wu_frame *frame) {
    for (int axis = 0; frame->zoom != 1 && axis < 2; axis++)
        frame->middle.axis[axis] = keep_in_bounds(world, oldest_camera(world), axis,
                                                  frame->middle.axis[axis], frame->zoom, true);
}

wu_entity wu_camera_subject(const wu_world *world) {
    wu_each first = {wu_pool_of(world, &camera_component)};
    if (!wu_each_next(&first)) {
        wu_entity subject = wu_iso_subject(world);
        return subject.generation ? subject : wu_orbit_subject(world);
    }
    return wu_target(world, &(wu_cast){first.entity, first.entity},
                     ((const camera *)first.data)->follow);
}

// The dead zone closes as a zone pulls the view to a place.
static wu_fixed follow_along(const camera *camera, int axis, wu_fixed point, double pull) {
    wu_fixed at = camera->eye.position.axis[axis];
    wu_fixed slack =
        whole_pixels((wu_fixed)((double)camera->dead_zone.axis[axis] * (1 - pull)) / 2);
    wu_fixed wanted = wu_clamp(at, point - slack, point + slack);
    wu_fixed lag = camera->smoothing * WU_TICK_RATE;
    return wanted - whole_pixels(wu_multiply(wanted - at, wu_divide(lag, lag + WU_ONE)));
}

static wu_fixed point_for(const camera *camera, const wu_framing *framing, int axis,
                          wu_vec target) {
    wu_fixed point =
        target.axis[axis] + whole_pixels(camera->offset.axis[axis] + framing->offset.axis[axis]);
    return point + (wu_fixed)((double)(framing->place.axis[axis] - point) * framing->pull);
}

static void look_at(const wu_world *world, camera *camera, wu_entity target, bool cut) {
    const wu_transform *seen = wu_get(world, target, &wu_transform_component);
    wu_framing framing = wu_framing_for(world, target, camera->zoom, cut);
    double zoom = camera->zoom_now = framing.zoom;
    if (cut) camera->zoom_before = zoom;
    for (int axis = 0; axis < 2; axis++) {
        wu_fixed *at = &camera->eye.position.axis[axis];
        if (cut)
            camera->eye.previous.axis[axis] = *at =
                keep_in_bounds(world, camera, axis,
                               point_for(camera, &framing, axis, seen->previous), zoom, false);
        wu_fixed point = point_for(camera, &framing, axis, seen->position);
        *at = keep_in_bounds(world, camera, axis, follow_along(camera, axis, point, framing.pull),
                             zoom, false);
    }
}

// A frozen view is kept in fields, so that it outlasts a hot reload.
static void hold_still(camera *camera) {
    if (camera->frozen_zoom < WU_LEAST_ZOOM) {
        camera->frozen_at = camera->eye.position;
        camera->frozen_zoom = camera->zoom_now;
    }
    camera->eye.previous = camera->eye.position = camera->frozen_at;
    camera->zoom_before = camera->zoom_now = camera->frozen_zoom;
}

// Returns whether the view has cut to another place.
static bool follow(const wu_world *world, wu_entity entity, camera *camera) {
    wu_entity target = wu_target(world, &(wu_cast){entity, entity}, camera->follow);
    const wu_transform *seen = wu_get(world, target, &wu_transform_component);
    camera->eye.previous = camera->eye.position;
    camera->zoom_before = camera->zoom_now;
    if (!camera->frozen) {
        camera->frozen_at = (wu_vec){0};
        camera->frozen_zoom = 0;
    }
    if (!seen) return false;
    bool is_new = !camera->target.generation;
    bool cut = is_new || (wu_same(target, camera->target) &&
                          wu_vec_length(wu_vec_subtract(seen->previous, camera->last_seen)) > 0);
    if (is_new || !camera->frozen) look_at(world, camera, target, cut);
    if (camera->frozen) hold_still(camera);
    camera->last_seen = seen->position;
    camera->target = target;
    return cut && !camera->frozen;
}

static void move_cameras(wu_world *world) {
    const camera *oldest = oldest_camera(world);
    WU_EACH (it, world, &camera_component) {
        bool eases = it.data == oldest && !oldest->frozen;
        if (eases) wu_ease_zones(world, wu_camera_subject(world), false);
        if (follow(world, it.entity, it.data) && eases) wu_ease_zones(world, oldest->target, true);
    }
}

static void aim(const wu_world *world, wu_frame *frame) {
    wu_each first = {wu_pool_of(world, &camera_component)};
    if (!wu_each_next(&first)) return;
    camera camera = *(const struct camera *)first.data;
    if (!camera.target.generation) follow(world, first.entity, &camera); // before its first tick
    if (!camera.target.generation) return;
    for (int axis = 0; axis < 2; axis++)
        frame->middle.axis[axis] = wu_whole(wu_pixel_of(frame, &camera.eye, axis));
    frame->zoom = wu_blend_zooms(camera.zoom_before, camera.zoom_now, wu_to_double(frame->between));
    wu_fit_frame_to_bounds(world, frame);
}

typedef struct {
    wu_fixed margin;
    wu_name target;
} sighting;

static const wu_field sighting_fields[] = {
    WU_FIELD(sighting, margin, .range = {-1e6, 1e6}, .unit = "px",
             .help = "Widens the view on every side; below 0 narrows it. In 3D it widens the box."),
    WU_TARGET_FIELD(sighting, "self"),
};

static bool is_in_view(wu_world *world, const wu_cast *cast, const void *data) {
    const sighting *asked = data;
    wu_entity target = wu_target(world, cast, asked->target);
    const wu_transform *transform = wu_get(world, target, &wu_transform_component);
    if (!transform) return false;
    wu_box box;
    if (!wu_box_of(world, target, &box))
        box = (wu_box){transform->position, wu_vec_add(transform->position, wu_vec_of(1, 1, 1))};
    if (wu_is_3d(world)) {
        wu_vec margin = wu_vec_of(asked->margin, asked->margin, asked->margin);
        wu_eye eye = wu_steady_eye(world);
        box = (wu_box){wu_vec_subtract(box.min, margin), wu_vec_add(box.max, margin)};
        return wu_is_before_eye(world, &eye, &box);
    }
    wu_box view = wu_view_of(world);
    for (int axis = 0; axis < 2; axis++)
        if (box.max.axis[axis] <= view.min.axis[axis] - asked->margin ||
            box.min.axis[axis] >= view.max.axis[axis] + asked->margin)
            return false;
    return true;
}

void wu_add_camera(wu_registry *registry) {
    static const wu_system system = {"cameras", WU_PHASE_CAMERA, move_cameras, aim};
    static const wu_condition in_view = {
        {WU_STRUCT("in_view", sighting, sighting_fields),
         .help = "Some of the target's box, or else its place, is in the camera's view."},
        is_in_view};
    wu_add_component(registry, &camera_component);
    wu_add_system(registry, &system);
    wu_add_condition(registry, &in_view);
}
