// Where an orbit camera's eye is. Each tick eases a pose toward what there is room for, now and a
// moment ahead. Each frame blends two poses and casts the eye once more, so that no frame between
// two ticks is in a wall either.
#include "blocks/hero/orbit_camera.h"

#include "base/maths.h"
#include "blocks/hero/boom.h"
#include "blocks/view/camera_zone.h"

#include <math.h>

enum { DUCK_STEP = 4, DUCK_STEPS = 5 };
static const double seconds_ahead = 0.3;

// The margin is for solids that are drawn up to a tick's move from where they collide.
static wu_boom boom_of(const wu_world *world, const wu_physics *physics,
                       const wu_orbit_camera *camera, wu_entity target, double field_of_view) {
    wu_rect screen = wu_screen(world);
    double up = wu_sine(field_of_view / 2) / wu_cosine(field_of_view / 2);
    double across = up * screen.width / screen.height;
    double corner = wu_plain_outlook().eye.nearest * sqrt(1 + up * up + across * across);
    return (wu_boom){{physics ? &physics->space : NULL, camera->mask, WU_SOLID, target},
                     wu_from_double(corner + 0.06),
                     camera->thin};
}

// The share of the way that one tick goes, for a lag of so many seconds.
static double pace_of(double seconds) {
    return 1 / (seconds * WU_TICK_RATE + 1);
}

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

static wu_vec mix_places(wu_vec from, wu_vec to, double share) {
    return wu_vec_add(from, wu_scaled(wu_vec_subtract(to, from), share));
}

// The nearest to `pivot` that an eye gets from inside the subject, whose feet are at `feet`.
static wu_vec reach_pivot(const wu_world *world, const wu_boom *boom, wu_entity target, wu_vec feet,
                          wu_vec pivot) {
    const wu_body *body = wu_get(world, target, &wu_body_component);
    wu_vec inside = body ? wu_vec_add(feet, body->offset) : pivot;
    if (body) inside.y += body->size.y * 2 / 3;
    inside = wu_free_eye(boom, inside);
    inside = wu_slide_eye(boom, inside, wu_vec_of(inside.x, pivot.y, inside.z));
    return wu_slide_eye(boom, inside, wu_vec_of(pivot.x, inside.y, pivot.z));
}

static void follow_pivot(const wu_orbit_camera *camera, wu_orbit_pose *pose, wu_vec wanted) {
    double lag = wu_to_double(camera->smoothing);
    wu_fixed level = mix_places(pose->pivot, wanted, pace_of(2 * lag)).y;
    pose->pivot = mix_places(pose->pivot, wanted, pace_of(lag));
    // However fast it falls, it stays on the screen.
    pose->pivot.y = wu_clamp(level, wanted.y - WU_ONE, wanted.y + WU_ONE);
}

typedef struct {
    double duck, length;
} clearance;

// The least ducking that gives about the longest boom, from both of two places.
static clearance find_room(const wu_boom *boom, const wu_vec places[2], double turn, double pitch,
                           double wanted) {
    clearance best = {0, -1};
    for (int step = 0; step <= DUCK_STEPS && best.length < wanted; step++) {
        double duck = fmin(step * DUCK_STEP, fmax(pitch, 0)), length = wanted;
        wu_point gaze = wu_gaze_along(turn, pitch - duck);
        for (int i = 0; i < 2; i++) length = wu_reach_back(boom, places[i], gaze, length);
        if (length > best.length + wanted / 25) best = (clearance){duck, length};
    }
    return best;
}

static wu_point lean_of(const wu_world *world, wu_entity target, wu_vec pivot,
                        const wu_framing *framing) {
    wu_entity locked = wu_locked_target(world, target);
    if (!locked.generation)
        return wu_to_point(wu_scaled(wu_vec_subtract(framing->place, pivot), framing->pull));
    wu_point way = wu_to_point(wu_vec_subtract(wu_lock_place(world, locked), pivot));
    return wu_point_times(way, fminf(0.45f, 3 / (wu_point_length(way) + 1)));
}

void wu_pose_orbit(const wu_world *world, const wu_physics *physics, wu_orbit_camera *camera,
                   wu_entity target, bool cut) {
    wu_orbit_pose *pose = &camera->now;
    wu_vec feet = ((const wu_transform *)wu_get(world, target, &wu_transform_component))->position;
    const wu_orientation *orientation = wu_get(world, target, &wu_orientation_component);
    const wu_body *body = wu_get(world, target, &wu_body_component);
    wu_framing framing = wu_framing_for(world, target, 1, cut);
    wu_vec wanted = wu_vec_add(feet, framing.offset);
    wanted.y += camera->height - (orientation ? orientation->sag : 0);
    if (cut) pose->pivot = wanted;
    follow_pivot(camera, pose, wanted);
    pose->turn = wu_to_double(camera->turn);
    pose->pitch = fmax(fmin(wu_to_double(camera->pitch) + framing.pitch, 85), -85);
    pose->field_of_view = fmin(wu_to_double(camera->field_of_view) / framing.zoom, 120);
    pose->lean =
        wu_point_mix(pose->lean, lean_of(world, target, wanted, &framing), cut ? 1 : 0.12f);

    wu_boom boom = boom_of(world, physics, camera, target, pose->field_of_view);
    wu_vec places[2] = {reach_pivot(world, &boom, target, feet, pose->pivot)};
    wu_vec ahead = body ? wu_within(wu_level(body->velocity), wu_whole(8)) : (wu_vec){0};
    places[1] =
        wu_slide_eye(&boom, places[0], wu_vec_add(places[0], wu_scaled(ahead, seconds_ahead)));
    double length =
        wu_to_double(camera->distance) * (1 - framing.distance_share) + framing.distance;
    clearance room = find_room(&boom, places, pose->turn, pose->pitch, length);
    double out = cut ? 1 : pace_of(wu_to_double(camera->return_time)), in = cut ? 1 : 0.15;
    pose->duck = mix(pose->duck, room.duck, room.duck > pose->duck ? in : out);
    pose->length = mix(pose->length, room.length, room.length < pose->length ? in : out);
    pose->length = wu_reach_back(&boom, places[0],
                                 wu_gaze_along(pose->turn, pose->pitch - pose->duck), pose->length);
    if (cut) camera->before = *pose;
}

static wu_orbit_pose blend(const wu_orbit_pose *from, const wu_orbit_pose *to, double share) {
    double turn = wu_to_double(wu_wrapped_degrees(wu_from_double(to->turn - from->turn)));
    return (wu_orbit_pose){mix_places(from->pivot, to->pivot, share),
                           wu_point_mix(from->lean, to->lean, (float)share),
                           from->turn + turn * share,
                           mix(from->pitch - from->duck, to->pitch - to->duck, share),
                           mix(from->length, to->length, share),
                           mix(from->field_of_view, to->field_of_view, share)};
}

void wu_aim_orbit(const wu_world *world, const wu_orbit_camera *camera, wu_frame *frame) {
    wu_orbit_pose pose = blend(&camera->before, &camera->now, wu_to_double(frame->between));
    const wu_physics *physics = wu_get(world, wu_scene_entity(world), &wu_physics_component);
    const wu_transform *seen = wu_get(world, camera->target, &wu_transform_component);
    wu_boom boom = boom_of(world, physics, camera, camera->target, pose.field_of_view);
    wu_vec feet = seen ? wu_drawn_position(frame, seen) : camera->last_seen;
    wu_vec pivot = reach_pivot(world, &boom, camera->target, feet, pose.pivot);
    wu_point gaze = wu_gaze_along(pose.turn, pose.pitch);
    wu_vec back = wu_from_point(wu_point_times(gaze, (float)-pose.length));
    wu_vec eye = wu_slide_eye(&boom, pivot, wu_vec_add(pivot, back));
    wu_point forward = wu_point_add(wu_point_times(gaze, (float)fmax(pose.length, 2)), pose.lean);
    wu_aim_eye(&frame->outlook.eye, eye, forward, (float)pose.field_of_view);
    frame->outlook.eye.farthest = (float)wu_to_double(camera->farthest);
    feet.y += camera->height;
    frame->subject = camera->target;
    frame->subject_at = feet;
    frame->hides_subject = wu_vec_length(wu_vec_subtract(eye, feet)) < camera->hide_within;
}
