// The camera follows an entity, and the oldest camera is the one that is looked through.
//
// Whenever it moves, it lies a whole number of pixels from its target. Both are then rounded alike
// between ticks, so the target holds still on the screen while the world scrolls behind it.
#include "blocks/view/camera.h"

#include "blocks/stock.h"
#include "logic/actions.h"
#include "world/frame.h"

typedef struct camera {
    wu_name follow;
    wu_vec offset, dead_zone;
    wu_fixed smoothing;
    bool bounded;
    wu_vec bounds_from, bounds_to;
    wu_transform eye; // the middle of the screen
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
};
static const wu_component camera_component = {
    {WU_STRUCT("camera", camera, camera_fields),
     .help = "Moves the view. It only looks, so where it is does not count in the hash."},
};

static wu_fixed whole_pixels(wu_fixed length) {
    return length / WU_ONE * WU_ONE;
}

static wu_fixed keep_in_bounds(const wu_world *world, const camera *camera, int axis, wu_fixed at) {
    wu_fixed from = camera->bounds_from.axis[axis], to = camera->bounds_to.axis[axis];
    if (!camera->bounded || (from == to && !wu_scene_map(world))) return at;
    if (from == to) {
        wu_rect map = wu_scene_bounds(world);
        from = wu_whole(axis ? map.y : map.x);
        to = from + wu_whole(axis ? map.height : map.width);
    }
    int screen = axis ? wu_screen(world).height : wu_screen(world).width;
    wu_fixed least = from + wu_whole(screen / 2), most = to - wu_whole(screen - screen / 2);
    return least > most ? least + (most - least) / 2 : wu_clamp(at, least, most);
}

wu_fixed wu_within_view_bounds(const wu_world *world, int axis, wu_fixed middle) {
    wu_each first = {wu_pool_of(world, &camera_component)};
    return keep_in_bounds(world, wu_each_next(&first) ? first.data : &(camera){.bounded = true},
                          axis, middle);
}

static wu_fixed follow_along(const camera *camera, int axis, wu_fixed point) {
    wu_fixed at = camera->eye.position.axis[axis];
    wu_fixed slack = whole_pixels(camera->dead_zone.axis[axis] / 2);
    wu_fixed wanted = wu_clamp(at, point - slack, point + slack);
    wu_fixed lag = camera->smoothing * WU_TICK_RATE;
    return wanted - whole_pixels(wu_multiply(wanted - at, wu_divide(lag, lag + WU_ONE)));
}

static void follow(const wu_world *world, wu_entity entity, camera *camera) {
    wu_entity target = wu_target(world, &(wu_cast){entity, entity}, camera->follow);
    const wu_transform *seen = wu_get(world, target, &wu_transform_component);
    camera->eye.previous = camera->eye.position;
    if (!seen) return;
    bool cut = !camera->target.generation ||
               (wu_same(target, camera->target) &&
                wu_vec_length(wu_vec_subtract(seen->previous, camera->last_seen)) > 0);
    for (int axis = 0; axis < 2; axis++) {
        wu_fixed offset = whole_pixels(camera->offset.axis[axis]),
                 *at = &camera->eye.position.axis[axis];
        if (cut)
            camera->eye.previous.axis[axis] = *at =
                keep_in_bounds(world, camera, axis, seen->previous.axis[axis] + offset);
        *at = keep_in_bounds(world, camera, axis,
                             follow_along(camera, axis, seen->position.axis[axis] + offset));
    }
    camera->last_seen = seen->position;
    camera->target = target;
}

static void move_cameras(wu_world *world) {
    WU_EACH (it, world, &camera_component) follow(world, it.entity, it.data);
}

static void aim(const wu_world *world, wu_frame *frame) {
    wu_each first = {wu_pool_of(world, &camera_component)};
    if (!wu_each_next(&first)) return;
    camera camera = *(const struct camera *)first.data;
    if (!camera.target.generation) follow(world, first.entity, &camera); // before its first tick
    if (!camera.target.generation) return;
    frame->left = wu_pixel_of(frame, &camera.eye, 0) - wu_screen(world).width / 2;
    frame->top = wu_pixel_of(frame, &camera.eye, 1) - wu_screen(world).height / 2;
}

void wu_add_camera(wu_registry *registry) {
    static const wu_system system = {"cameras", WU_PHASE_CAMERA, move_cameras, aim};
    wu_add_component(registry, &camera_component);
    wu_add_system(registry, &system);
}
