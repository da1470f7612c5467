// Draws the view away from the camera to an entity or a place, and gives it back. The camera
// follows its own target all the while, so the way back ends wherever that has gone. It is only for
// show. In 3D the eye stays and turns, unless it is sent to a viewpoint.
#include "base/maths.h"
#include "blocks/effects/easing.h"
#include "blocks/space/viewpoint.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "blocks/story/dialogue.h"
#include "blocks/view/camera.h"
#include "collide/box.h"
#include "logic/actions.h"
#include "world/clock.h"
#include "world/frame.h"
#include "world/hearing.h"

#include <math.h>

enum { TICKS_TO_RESTORE = 30 };

// What is looked at, and how far the view lies from the camera's toward that.
typedef struct {
    wu_vec point;
    double share;
    double zoom, zoom_share; // the same for the zoom, which is 0 if none was asked for
    wu_vec eye;              // and for a viewpoint
    double field_of_view, eye_share;
} gaze;

typedef struct {
    gaze from, to, before, now;
    wu_entity target;
    wu_vec offset;
    int32_t age, ticks, ease;
    bool in_cutscene;
} focus;

// On the scene entity.
static const wu_component focus_component = {
    {"camera focus", .kind = &wu_struct_kind, .size = sizeof(focus)}, .derived = true};

wu_entity wu_camera_focus(const wu_world *world) {
    const focus *focus = wu_get(world, wu_scene_entity(world), &focus_component);
    return focus ? focus->target : WU_NOBODY;
}

static wu_fixed between(wu_fixed from, wu_fixed to, double share) {
    return from + (wu_fixed)((double)(to - from) * share);
}

static gaze blend(gaze from, gaze to, double share) {
    double eye_way = from.eye_share == 0 ? 1 : to.eye_share == 0 ? 0 : share;
    for (int axis = 0; axis < WU_AXES; axis++) {
        from.point.axis[axis] = between(from.point.axis[axis], to.point.axis[axis], share);
        from.eye.axis[axis] = between(from.eye.axis[axis], to.eye.axis[axis], eye_way);
    }
    from.field_of_view += (to.field_of_view - from.field_of_view) * eye_way;
    from.eye_share += (to.eye_share - from.eye_share) * share;
    from.share += (to.share - from.share) * share;
    from.zoom = from.zoom_share == 0 ? to.zoom
                : to.zoom_share == 0 ? from.zoom
                                     : wu_blend_zooms(from.zoom, to.zoom, fmin(fmax(share, 0), 1));
    from.zoom_share += (to.zoom_share - from.zoom_share) * share;
    return from;
}

static wu_vec in_bounds(const wu_world *world, wu_vec point, double zoom) {
    if (wu_is_3d(world)) return point;
    return wu_vec_of(wu_within_view_bounds(world, WU_X, point.x, zoom),
                     wu_within_view_bounds(world, WU_Y, point.y, zoom), 0);
}

static void look_at_entity(const wu_world *world, wu_entity target, wu_vec offset, gaze *to) {
    const wu_transform *seen = wu_get(world, target, &wu_transform_component);
    if (!seen) return;
    wu_vec place = wu_is_3d(world) ? wu_middle_of(world, target) : seen->position;
    to->point = in_bounds(world, wu_vec_add(place, offset), to->zoom);
    wu_eye eye;
    if (!wu_look_through(world, &(wu_frame){.between = WU_ONE}, target, &eye)) return;
    to->eye = wu_vec_add(eye.position, offset);
    to->point = wu_vec_add(to->eye, wu_from_point(wu_point_times(eye.forward, 8)));
    to->field_of_view = eye.field_of_view;
    to->eye_share = 1;
}

static void turn_to(wu_world *world, focus *focus, gaze to, int64_t ticks) {
    if (focus->now.share == 0) focus->before.point = focus->now.point = to.point;
    focus->from = focus->now;
    focus->to = to;
    focus->age = 0;
    focus->ticks = (int32_t)ticks;
    focus->target = WU_NOBODY;
    focus->in_cutscene = to.share != 0 && wu_in_cutscene(world);
    if (!ticks) focus->before = focus->now = to;
}

// A box of dialogue may pause the world too, but it is part of the cutscene.
static bool is_under_menu(const wu_world *world) {
    wu_entity holder = wu_input_holder(world);
    const wu_modal *modal = wu_get(world, holder, &wu_modal_component);
    return modal && modal->pauses && !wu_get(world, holder, &wu_typewriter_component);
}

static void move_focus(wu_world *world) {
    focus *focus = wu_get(world, wu_scene_entity(world), &focus_component);
    if (!focus) return;
    if (focus->in_cutscene && !wu_in_cutscene(world))
        turn_to(world, focus, (gaze){focus->now.point},
                wu_is_hurried(world) ? 0 : TICKS_TO_RESTORE);
    look_at_entity(world, focus->target, focus->offset, &focus->to);
    focus->before = focus->now;
    if (focus->in_cutscene && is_under_menu(world)) return;
    focus->age += focus->age < focus->ticks;
    focus->now = focus->age == focus->ticks
                     ? focus->to
                     : blend(focus->from, focus->to,
                             wu_ease(focus->ease, (double)focus->age / focus->ticks));
}

static gaze gaze_shown(const wu_world *world, const focus *focus, const wu_frame *frame) {
    return blend(focus->before, focus->now,
                 wu_world_runs(world) ? wu_to_double(frame->between) : 1);
}

// By turn and height, so that it goes round and not over the top.
static wu_point swung(wu_point from, wu_point to, double share) {
    wu_fixed turn = wu_turn_toward(wu_from_point(from));
    turn =
        between(turn, turn + wu_wrapped_degrees(wu_turn_toward(wu_from_point(to)) - turn), share);
    double up = wu_point_mix(from, to, (float)share).y, level = sqrt(fmax(1 - up * up, 0));
    return wu_point_of((float)(wu_sine(wu_to_double(turn)) * level), (float)up,
                       (float)(wu_cosine(wu_to_double(turn)) * level));
}

// An orthographic eye keeps its angle.
static void slide_parallel_eye(wu_eye *eye, const gaze *gaze) {
    for (int axis = 0; axis < WU_AXES; axis++)
        eye->position.axis[axis] =
            between(eye->position.axis[axis], gaze->point.axis[axis], gaze->share);
    if (gaze->zoom_share > 0)
        eye->span /= (float)wu_blend_zooms(1, gaze->zoom, fmin(gaze->zoom_share, 1));
}

// To where an eye with perspective sees about as much.
static void stand_back(wu_eye *eye) {
    wu_vec back = wu_from_point(wu_point_times(eye->forward, -eye->span));
    wu_aim_eye(eye, wu_vec_add(eye->position, back), eye->forward, eye->field_of_view);
}

static void aim_in_3d(const wu_world *world, wu_frame *frame) {
    const focus *focus = wu_get(world, wu_scene_entity(world), &focus_component);
    wu_eye *eye = &frame->outlook.eye;
    if (!focus || !eye->on) return;
    gaze gaze = gaze_shown(world, focus, frame);
    if (gaze.share == 0) return;
    if (eye->span > 0 && gaze.eye_share <= 0) {
        slide_parallel_eye(eye, &gaze);
        return;
    }
    if (eye->span > 0) stand_back(eye);
    wu_vec place = eye->position;
    for (int axis = 0; axis < WU_AXES; axis++)
        place.axis[axis] = between(place.axis[axis], gaze.eye.axis[axis], gaze.eye_share);
    double width = eye->field_of_view + (gaze.field_of_view - eye->field_of_view) * gaze.eye_share;
    if (gaze.zoom_share > 0) width /= wu_blend_zooms(1, gaze.zoom, fmin(gaze.zoom_share, 1));
    wu_vec from = gaze.eye_share > 0 ? gaze.eye : place;
    wu_point way = wu_unit(wu_to_point(wu_vec_subtract(gaze.point, from)));
    wu_aim_eye(eye, place, swung(eye->forward, way, gaze.share), (float)fmin(fmax(width, 1), 170));
    if (gaze.eye_share > 0.5) frame->subject = WU_NOBODY;
    frame->subject_fade *= (float)fmax(1 - 10 * gaze.eye_share, 0);
}

static void aim(const wu_world *world, wu_frame *frame) {
    const focus *focus = wu_get(world, wu_scene_entity(world), &focus_component);
    if (!focus || wu_is_3d(world)) return;
    gaze gaze = gaze_shown(world, focus, frame);
    for (int axis = 0; axis < 2 && gaze.share != 0; axis++)
        frame->middle.axis[axis] = wu_whole(
            wu_round(between(frame->middle.axis[axis], gaze.point.axis[axis], gaze.share)));
    if (gaze.zoom_share > 0)
        frame->zoom = wu_blend_zooms(frame->zoom, gaze.zoom, fmin(gaze.zoom_share, 1));
    if (gaze.share != 0) wu_fit_frame_to_bounds(world, frame);
}

typedef struct {
    wu_name on;
    wu_vec offset;
    wu_fixed seconds;
    int32_t ease;
    bool wait;
    double zoom;
} order;

static const wu_field order_fields[] = {
    WU_FIELD_OF(
        order, on, &wu_target_type,
        .help =
            "An entity, which is followed, or a map object; in 3D, one with a \"viewpoint\" is looked through. Without it, it goes back."),
    WU_FIELD(order, offset, .range = {-1e9, 1e9}, .unit = "px",
             .help = "From there; the scene is at the origin."),
    WU_FIELD(order, seconds, .initial = "0.8", .range = {0, 600}, .unit = "s",
             .help = "How long the way takes; 0 is a cut."),
    WU_FIELD_OF(order, ease, &wu_easing_type, .initial = "\"sine_in_out\"", .help = "Its curve."),
    WU_FIELD(order, wait, .initial = "true", .help = "Holds back the actions after it."),
    WU_FIELD(order, zoom, .range = {0, WU_MOST_ZOOM},
             .help = "While it looks there; 0 is the camera's."),
};

static void run_focus(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    wu_vec place;
    if (order->on && !wu_find_place(world, cast, order->on, &place)) return;
    focus *focus = wu_add(world, wu_scene_entity(world), &focus_component, NULL);
    if (!focus) return;
    gaze to = {focus->now.point};
    double zoom = order->zoom > 0 ? fmax(order->zoom, WU_LEAST_ZOOM) : 0;
    if (order->on)
        to = (gaze){in_bounds(world, wu_vec_add(place, order->offset), zoom), 1, zoom, zoom > 0};
    if (wu_is_3d(world))
        look_at_entity(world, wu_target(world, cast, order->on), order->offset, &to);
    turn_to(world, focus, to, wu_ticks(order->seconds));
    focus->target = wu_target(world, cast, order->on);
    focus->offset = order->offset;
    focus->ease = order->ease;
    if (order->wait) cast->ticks_to_wait = focus->ticks;
}

void wu_add_focus_camera(wu_registry *registry) {
    static const wu_system system = {"camera_focus", WU_PHASE_CAMERA, move_focus, aim,
                                     .unpaused = true};
    static const wu_action action = {
        {WU_STRUCT("focus_camera", order, order_fields),
         .help = "Moves the view to an entity or a place, or back to the camera."},
        run_focus};
    wu_add_component(registry, &focus_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
}

// It comes after the cameras that it takes the view from.
void wu_add_focus_in_3d(wu_registry *registry) {
    static const wu_system system = {"camera_focus_in_3d", WU_PHASE_CAMERA, .aim = aim_in_3d};
    wu_add_system(registry, &system);
}
