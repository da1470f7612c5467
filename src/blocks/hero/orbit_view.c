// Where an orbit camera's eye is. Each tick eases a pose toward what there is room for, now and a
// moment ahead. Each frame blends two poses and casts the eye once more, so that no frame between
// two ticks is in a wall either.
#include "blocks/hero/orbit_camera.h"

#include "base/maths.h"
#include "blocks/view/camera_zone.h"

#include <math.h>

static const double seconds_ahead = 0.3;
static const double most_widening = 0.3; // of the field of view, where the boom is cramped or risen

// From the eye to a corner of a plane that is 1 m ahead.
static double corner_of(const wu_world *world, double field_of_view) {
    wu_rect screen = wu_screen(world);
    double up = wu_sine(field_of_view / 2) / wu_cosine(field_of_view / 2);
    double across = up * screen.width / screen.height;
    return sqrt(1 + up * up + across * across);
}

// The margin is for solids that are drawn up to a tick's move from where they collide.
static wu_boom boom_of(const wu_world *world, const wu_physics *physics,
                       const wu_orbit_camera *camera, wu_entity target, double field_of_view) {
    double corner = wu_plain_outlook().eye.nearest * corner_of(world, field_of_view);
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

// A free place inside the subject, whose feet are at `feet`.
static wu_vec heart_of(const wu_boom *boom, const wu_body *body, wu_vec feet, wu_vec pivot) {
    wu_vec inside = body ? wu_vec_add(feet, body->offset) : pivot;
    if (body) inside.y += body->size.y * 2 / 3;
    return wu_free_eye(boom, inside);
}

// The nearest to `pivot` that an eye gets from there: up and then back, as over a ledge, or back
// and then up, as under a lintel.
static wu_vec reach_pivot(const wu_boom *boom, wu_vec heart, wu_vec pivot) {
    wu_vec above = wu_slide_eye(boom, heart, wu_vec_of(heart.x, pivot.y, heart.z));
    wu_vec over = wu_slide_eye(boom, above, wu_vec_of(pivot.x, above.y, pivot.z));
    wu_fixed missed = wu_vec_length(wu_vec_subtract(over, pivot));
    if (!missed) return over;
    wu_vec behind = wu_slide_eye(boom, heart, wu_vec_of(pivot.x, heart.y, pivot.z));
    wu_vec under = wu_slide_eye(boom, behind, wu_vec_of(behind.x, pivot.y, behind.z));
    return wu_vec_length(wu_vec_subtract(under, pivot)) < missed ? under : over;
}

static void follow_pivot(const wu_orbit_camera *camera, wu_orbit_pose *pose, wu_vec wanted) {
    double lag = wu_to_double(camera->smoothing);
    wu_fixed level = mix_places(pose->pivot, wanted, pace_of(2 * lag)).y;
    pose->pivot = mix_places(pose->pivot, wanted, pace_of(lag));
    // However fast it falls, it stays on the screen.
    pose->pivot.y = wu_clamp(level, wanted.y - WU_ONE, wanted.y + WU_ONE);
}

static wu_point lean_of(const wu_world *world, wu_entity target, wu_vec pivot,
                        const wu_framing *framing) {
    wu_entity locked = wu_locked_target(world, target);
    if (!locked.generation)
        return wu_to_point(wu_scaled(wu_vec_subtract(framing->place, pivot), framing->pull));
    wu_point way = wu_to_point(wu_vec_subtract(wu_lock_place(world, locked), pivot));
    return wu_point_times(way, fminf(0.45f, 3 / (wu_point_length(way) + 1)));
}

static void make_room(const wu_boom *boom, const wu_body *body, wu_vec feet, bool cut,
                      wu_orbit_camera *camera) {
    wu_orbit_pose *pose = &camera->now;
    wu_vec heart = heart_of(boom, body, feet, pose->pivot);
    wu_vec ahead = body ? wu_within(wu_level(body->velocity), wu_whole(8)) : (wu_vec){0};
    wu_vec soon = wu_slide_eye(boom, heart, wu_vec_add(heart, wu_scaled(ahead, seconds_ahead)));
    wu_vec pivot_soon = wu_vec_add(pose->pivot, wu_vec_subtract(soon, heart));
    wu_boom_wish wish = {
        boom,
        {reach_pivot(boom, heart, pose->pivot), reach_pivot(boom, soon, pivot_soon)},
        pose->turn,
        pose->pitch,
        pose->full_length};
    if (cut) {
        pose->dodge = (wu_dodge){0};
        pose->length = 0;
    }
    double out = cut ? 1 : pace_of(wu_to_double(camera->return_time)), in = cut ? 1 : 0.15;
    wu_dodge_walls(&wish, in, out, &pose->dodge, &pose->length);
    double cramped = wu_cramped_length(pose->full_length);
    double need =
        fmax(pose->length < cramped ? 1 - pose->length / cramped : 0, -pose->dodge.duck / 45);
    pose->widening = mix(pose->widening, most_widening * fmin(need, 1), in);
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
    pose->full_length =
        wu_to_double(camera->distance) * (1 - framing.distance_share) + framing.distance;
    make_room(&boom, body, feet, cut, camera);
    if (cut) camera->before = *pose;
}

static wu_orbit_pose blend(const wu_orbit_pose *from, const wu_orbit_pose *to, double share) {
    double turn = wu_to_double(wu_wrapped_degrees(wu_from_double(to->turn - from->turn)));
    return (wu_orbit_pose){.pivot = mix_places(from->pivot, to->pivot, share),
                           .lean = wu_point_mix(from->lean, to->lean, (float)share),
                           .turn = from->turn + turn * share,
                           .pitch = mix(from->pitch, to->pitch, share),
                           .length = mix(from->length, to->length, share),
                           .field_of_view = mix(from->field_of_view, to->field_of_view, share),
                           .widening = mix(from->widening, to->widening, share),
                           .dodge = {mix(from->dodge.duck, to->dodge.duck, share),
                                     mix(from->dodge.swing, to->dodge.swing, share)}};
}

// The gaze follows only part of a swing, so that "up" still leads about up the screen.
static void aim_eye(const wu_world *world, const wu_orbit_pose *pose, const wu_bent_boom *bent,
                    wu_vec place, wu_eye *eye) {
    double width = fmin(pose->field_of_view * (1 + pose->widening), 120);
    wu_point gaze = wu_gaze_along(pose->turn + pose->dodge.swing / 2, bent->pitch);
    wu_point forward = wu_point_add(wu_point_times(gaze, (float)fmax(pose->length, 2)), pose->lean);
    wu_aim_eye(eye, place, forward, (float)width);
    // A wider near plane must still fit in the boom's box.
    eye->nearest *= (float)(corner_of(world, pose->field_of_view) / corner_of(world, width));
}

static void name_subject(const wu_orbit_camera *camera, const wu_body *body, wu_vec feet,
                         wu_frame *frame) {
    frame->subject = camera->target;
    wu_vec pivot = wu_vec_add(feet, wu_vec_of(0, camera->height, 0));
    wu_fixed away = wu_vec_length(wu_vec_subtract(frame->outlook.eye.position, pivot));
    if (camera->hide_within)
        frame->subject_fade =
            (float)wu_to_double(wu_clamp(camera->hide_within + WU_ONE - away, 0, WU_ONE));
    if (!body || !camera->see_through) return;
    wu_vec half = wu_vec_of(body->size.x / 2, 0, body->size.z / 2);
    wu_vec base = wu_vec_add(feet, body->offset);
    frame->subject_box = (wu_box){wu_vec_subtract(base, half), wu_vec_add(base, half)};
    frame->subject_box.max.y += body->size.y;
}

void wu_aim_orbit(const wu_world *world, const wu_orbit_camera *camera, wu_frame *frame) {
    wu_orbit_pose pose = blend(&camera->before, &camera->now, wu_to_double(frame->between));
    const wu_physics *physics = wu_get(world, wu_scene_entity(world), &wu_physics_component);
    const wu_transform *seen = wu_get(world, camera->target, &wu_transform_component);
    wu_boom boom = boom_of(world, physics, camera, camera->target, pose.field_of_view);
    wu_vec feet = seen ? wu_drawn_position(frame, seen) : camera->last_seen;
    const wu_body *body = wu_get(world, camera->target, &wu_body_component);
    wu_vec pivot = reach_pivot(&boom, heart_of(&boom, body, feet, pose.pivot), pose.pivot);
    wu_bent_boom bent = wu_bend_boom(&boom, pivot, pose.turn, pose.pitch, pose.dodge);
    wu_point back = wu_point_times(wu_gaze_along(bent.turn, bent.pitch), (float)-pose.length);
    wu_vec place = wu_slide_eye(&boom, bent.pivot, wu_vec_add(bent.pivot, wu_from_point(back)));
    aim_eye(world, &pose, &bent, place, &frame->outlook.eye);
    frame->outlook.eye.farthest = (float)wu_to_double(camera->farthest);
    name_subject(camera, body, feet, frame);
}
