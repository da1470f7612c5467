// An orthographic camera that follows an entity from above, and can be turned.
#include "blocks/iso/iso.h"

#include "base/maths.h"
#include "blocks/effects/easing.h"
#include "blocks/hero/hero.h"
#include "blocks/stock.h"
#include "blocks/view/camera.h"
#include "blocks/view/camera_zone.h"
#include "data/kind.h"

#include <math.h>

static const char turned_event[] = "camera_turned";

typedef struct {
    wu_vec middle, offset;
    wu_fixed turn;
    double pitch, span;
} pose;

typedef struct {
    wu_name follow;
    wu_vec offset, bounds_from, bounds_to, middle, last_seen;
    wu_fixed turn, pitch, spin, span, zoom, smoothing, farthest, turn_from, turn_by;
    int32_t turn_ticks, turned_ticks, turn_ease;
    bool snap, see_through;
    wu_entity target;
    pose before, now; // of the last two ticks; without a span, there has been none
} iso_camera;

#define FIELD(...) WU_FIELD(iso_camera, __VA_ARGS__)
#define DEGREES .range = {-1e6, 1e6}, .unit = "degrees"
static const wu_field camera_fields[] = {
    WU_FIELD_OF(iso_camera, follow, &wu_target_type, .initial = "\"self\"",
                .help = "Whom it follows."),
    FIELD(offset, .range = {-1e4, 1e4}, .unit = "m",
          .help = "From their feet to what is in the middle of the screen."),
    FIELD(turn, .initial = "225", DEGREES,
          .help = "Its yaw. At 0 it looks along +z, and at 90 along +x."),
    FIELD(spin, .range = {-1e4, 1e4}, .unit = "degrees/s", .help = "Keeps it turning."),
    FIELD(
        pitch, .initial = "30", .range = {1, 90}, .unit = "degrees",
        .help =
            "How far down it looks. At 30 a tile is twice as wide as high; 35.264 is true isometry."),
    FIELD(span, .initial = "12", .range = {0.1, 1e4}, .unit = "m",
          .help = "How much it shows, from the screen's bottom to its top."),
    FIELD(zoom, .initial = "1", .range = {WU_LEAST_ZOOM, WU_MOST_ZOOM}, .help = "Divides that."),
    FIELD(smoothing, .initial = "0.12", .range = {0, 10}, .unit = "s",
          .help = "Roughly how far it lags. At 0 whom it follows is exactly in the middle."),
    FIELD(bounds_from, .unit = "m", .help = "The least corner of a box that its middle stays in."),
    FIELD(bounds_to, .unit = "m",
          .help = "The greatest. It is free along an axis on which this is no greater."),
    FIELD(snap, .help = "It moves by whole pixels of the game's screen, and sprites keep to them."),
    FIELD(see_through, .help = "What hides whom it follows is seen through, where it does."),
    FIELD(farthest, .initial = "200", .range = {1, 1e4}, .unit = "m",
          .help = "Nothing is drawn that is farther beyond its middle, or before it."),
    FIELD(middle, .state = true, .unit = "m", .help = "Where it has come to, without the offset."),
    FIELD(target, .state = true, .help = "Whom it followed last. With nobody, it cuts."),
    FIELD(last_seen, .state = true, .unit = "m", .help = "Where they were."),
    FIELD(turn_from, .state = true, DEGREES, .help = "Where \"turn_camera\" began."),
    FIELD(turn_by, .state = true, DEGREES, .help = "How far that goes."),
    FIELD(turn_ticks, .state = true, .range = {0, 1e6},
          .help = "How long it takes; 0 if it is over."),
    FIELD(turned_ticks, .state = true, .range = {0, 1e6}, .help = "How long it has taken."),
    WU_FIELD_OF(iso_camera, turn_ease, &wu_easing_type, .state = true, .help = "Its curve."),
};
static const wu_component camera_component = {
    {WU_STRUCT("iso_camera", iso_camera, camera_fields), .short_for = "follow",
     .help = "Shows a 3D scene from above with no perspective, and follows an entity."},
};

static wu_each oldest_camera(const wu_world *world) {
    wu_each first = {wu_pool_of(world, &camera_component)};
    return wu_each_next(&first) && wu_is_3d(world) ? first : (wu_each){0};
}

static wu_entity subject_of(const wu_world *world, wu_entity entity, const iso_camera *camera) {
    return wu_target(world, &(wu_cast){entity, entity}, camera->follow);
}

wu_entity wu_iso_subject(const wu_world *world) {
    wu_each first = oldest_camera(world);
    return first.data ? subject_of(world, first.entity, first.data) : WU_NOBODY;
}

static wu_fixed within_circle(wu_fixed degrees) {
    return wu_wrapped_degrees(degrees - wu_whole(180)) + wu_whole(180);
}

static void turn(wu_world *world, wu_entity entity, iso_camera *camera) {
    if (camera->turn_ticks) {
        double time = fmin((double)++camera->turned_ticks / camera->turn_ticks, 1);
        camera->turn = camera->turn_from +
                       (wu_fixed)((double)camera->turn_by * wu_ease(camera->turn_ease, time));
        if (time >= 1) {
            camera->turn_from = camera->turn_by = camera->turn_ticks = camera->turned_ticks = 0;
            wu_emit(world, turned_event, entity, WU_NOBODY);
        }
    } else {
        camera->turn += wu_per_tick(camera->spin);
    }
    camera->turn = within_circle(camera->turn);
}

static wu_vec between(wu_vec from, wu_vec to, wu_fixed share) {
    for (int axis = 0; axis < WU_AXES; axis++)
        from.axis[axis] += wu_multiply(to.axis[axis] - from.axis[axis], share);
    return from;
}

static bool must_cut(const wu_world *world, const iso_camera *camera, wu_entity target) {
    const wu_transform *seen = wu_get(world, target, &wu_transform_component);
    return seen && (!camera->target.generation ||
                    (wu_same(target, camera->target) &&
                     !wu_vec_is_zero(wu_vec_subtract(seen->previous, camera->last_seen))));
}

// Once its subject is gone, it stays where it is.
static void follow(const wu_world *world, iso_camera *camera, wu_entity target, bool cut) {
    const wu_transform *seen = wu_get(world, target, &wu_transform_component);
    wu_framing framing = wu_framing_for(world, target, wu_to_double(camera->zoom), cut);
    if (seen) {
        wu_vec wanted = between(wu_vec_add(seen->position, framing.offset), framing.place,
                                wu_from_double(framing.pull));
        for (int axis = 0; axis < WU_AXES; axis++) {
            wu_fixed least = camera->bounds_from.axis[axis], most = camera->bounds_to.axis[axis];
            if (least < most) wanted.axis[axis] = wu_clamp(wanted.axis[axis], least, most);
        }
        wu_fixed pace = cut ? WU_ONE : wu_divide(WU_ONE, camera->smoothing * WU_TICK_RATE + WU_ONE);
        camera->middle = between(wanted, camera->middle, WU_ONE - pace);
        camera->last_seen = seen->position;
        camera->target = target;
    }
    pose next = {camera->middle, camera->offset, camera->turn,
                 fmin(fmax(wu_to_double(camera->pitch) + framing.pitch, 1), 90),
                 wu_to_double(camera->span) / framing.zoom};
    camera->before = cut || camera->now.span == 0 ? next : camera->now;
    camera->now = next;
}

static void make_turns(wu_world *world) {
    WU_EACH (it, world, &camera_component) turn(world, it.entity, it.data);
}

static void move_cameras(wu_world *world) {
    WU_EACH (it, world, &camera_component) {
        iso_camera *camera = it.data;
        wu_entity target = subject_of(world, it.entity, camera);
        bool cut = must_cut(world, camera, target);
        if (wu_same(it.entity, oldest_camera(world).entity)) wu_ease_zones(world, target, cut);
        follow(world, camera, target, cut);
    }
}

// A pose is not described, so a reload loses it.
static void pose_again(wu_world *world) {
    WU_EACH (it, world, &camera_component)
        if (((const iso_camera *)it.data)->target.generation)
            follow(world, it.data, WU_NOBODY, false);
}

// To the nearest place that is a whole number of pixels across and up from the origin.
static wu_vec snapped(const wu_eye *eye, wu_vec place) {
    for (int i = 0; i < 2 && eye->pixel > 0; i++) {
        wu_point axis = i ? eye->up : eye->right;
        double along = 0;
        for (int j = 0; j < WU_AXES; j++) along += wu_to_double(place.axis[j]) * axis.axis[j];
        float shift = (float)(floor(along / eye->pixel + 0.5) * eye->pixel - along);
        place = wu_vec_add(place, wu_from_point(wu_point_times(axis, shift)));
    }
    return place;
}

static void aim_eye(const wu_world *world, const iso_camera *camera, wu_fixed share, wu_eye *eye) {
    const pose *from = &camera->before, *to = &camera->now;
    double yaw =
        wu_to_double(from->turn + wu_multiply(wu_wrapped_degrees(to->turn - from->turn), share));
    double pitch = from->pitch + (to->pitch - from->pitch) * wu_to_double(share);
    double span = from->span + (to->span - from->span) * wu_to_double(share);
    double x = wu_sine(yaw), z = wu_cosine(yaw), level = wu_cosine(pitch), down = wu_sine(pitch);
    wu_point forward = wu_point_of((float)(x * level), (float)-down, (float)(z * level));
    wu_aim_parallel_eye(eye, (wu_vec){0}, forward, (float)span,
                        (float)wu_to_double(camera->farthest));
    // From straight above, only the turn says which way is up.
    eye->right = wu_point_of((float)-z, 0, (float)x);
    eye->up = wu_point_of((float)(x * down), (float)level, (float)(z * down));
    eye->pixel = camera->snap ? eye->span / (float)wu_screen(world).height : 0;
    // Each is snapped alone, so that whom it follows stays on one pixel.
    eye->position = wu_vec_add(snapped(eye, between(from->middle, to->middle, share)),
                               snapped(eye, between(from->offset, to->offset, share)));
}

static void aim(const wu_world *world, wu_frame *frame) {
    wu_each first = oldest_camera(world);
    if (!first.data) return;
    iso_camera camera = *(const iso_camera *)first.data;
    if (camera.now.span == 0)
        follow(world, &camera, subject_of(world, first.entity, &camera), true);
    aim_eye(world, &camera, frame->between, &frame->outlook.eye);
    const wu_transform *seen = wu_get(world, camera.target, &wu_transform_component);
    if (!seen) return;
    frame->subject = camera.target;
    wu_box box;
    if (camera.see_through && wu_box_of(world, camera.target, &box))
        frame->subject_box =
            wu_box_moved(box, wu_vec_subtract(wu_drawn_position(frame, seen), seen->position));
}

typedef struct {
    wu_fixed by, to, seconds;
    int32_t ease;
    bool is_to;
} turning;

static void check_turning(wu_reader *reader, const wu_node *node, void *value) {
    turning *order = value;
    order->is_to = wu_member(node, "to").json != NULL;
    if (order->is_to == (wu_member(node, "by").json != NULL))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "\"turn_camera\" takes either \"by\" or \"to\"; give exactly one");
}

static const wu_field turning_fields[] = {
    WU_FIELD(turning, by, .range = {-1e4, 1e4}, .unit = "degrees",
             .help = "Is added to where it was going, so that steps which overlap still end true."),
    WU_FIELD(turning, to, DEGREES, .help = "In place of that: the turn to reach, the shorter way."),
    WU_FIELD(turning, seconds, .initial = "0.4", .range = {0, 3600}, .unit = "s",
             .help = "How long it takes."),
    WU_FIELD_OF(turning, ease, &wu_easing_type, .initial = "\"sine_in_out\"", .help = "Its curve."),
};

static void run_turn(wu_world *world, wu_cast *cast, const void *data) {
    const turning *order = data;
    iso_camera *camera = oldest_camera(world).data;
    if (!camera) {
        wu_fail(world, "there is no camera to turn; give an entity an \"iso_camera\"");
        return;
    }
    double done = camera->turn_ticks ? wu_ease(camera->turn_ease,
                                               (double)camera->turned_ticks / camera->turn_ticks)
                                     : 0;
    wu_fixed left = camera->turn_by - (wu_fixed)((double)camera->turn_by * done);
    camera->turn_by = order->by ? wu_clamp(left + order->by, -wu_whole(1000000), wu_whole(1000000))
                      : order->is_to ? wu_wrapped_degrees(order->to - camera->turn)
                                     : left;
    camera->turn_from = camera->turn;
    camera->turn_ticks = (int32_t)wu_max(wu_ticks(order->seconds), 1);
    camera->turned_ticks = 0;
    camera->turn_ease = order->ease;
}

static bool is_turning(wu_world *world, const wu_cast *cast, const void *data) {
    const iso_camera *camera = oldest_camera(world).data;
    return camera && (camera->turn_ticks || camera->spin);
}

void wu_add_iso_camera(wu_registry *registry) {
    static const wu_system turns = {"iso_camera_turns", WU_PHASE_ANIMATE, make_turns};
    static const wu_system system = {"iso_cameras", WU_PHASE_CAMERA, move_cameras, aim,
                                     .resume = pose_again};
    static const wu_action action = {{WU_STRUCT("turn_camera", turning, turning_fields),
                                      .check = check_turning,
                                      .help = "Turns the isometric camera about whom it follows."},
                                     run_turn};
    static const wu_condition condition = {
        {"camera_turning", "The isometric camera is turning.", .kind = &wu_struct_kind},
        is_turning};
    wu_add_component(registry, &camera_component);
    wu_add_system(registry, &turns);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, turned_event, "Its \"iso_camera\" has ended a \"turn_camera\".");
}
