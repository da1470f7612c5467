// Shakes the view, and nothing else. It goes by the player's time, so it goes on through a
// hit-stop.
#include "base/hash.h"
#include "blocks/stock.h"
#include "logic/actions.h"
#include "world/frame.h"

typedef struct {
    wu_fixed strength, seconds;
    int64_t ends; // in which tick, once it has begun
} shake;

static const wu_field shake_fields[] = {
    WU_FIELD(shake, strength, .initial = "4", .range = {0, 1000}, .unit = "screen px",
             .help = "How far the view moves at first. In 3D, as on a screen 240 pixels high."),
    WU_FIELD(shake, seconds, .initial = "0.3", .range = {0, 600}, .unit = "s",
             .help = "How long it takes to fade."),
};

static const wu_component shaking_component = {
    {"shaking", .kind = &wu_struct_kind, .size = sizeof(shake)},
    .derived = true,
};

static wu_fixed strength_now(const wu_world *world, const shake *shake) {
    int64_t ticks = wu_max(wu_ticks(shake->seconds), 1);
    return shake->strength * wu_clamp(shake->ends - wu_tick(world), 0, ticks) / ticks;
}

static void run_shake(wu_world *world, wu_cast *cast, const void *data) {
    const shake *wanted = data;
    shake *shaking = wu_add(world, wu_scene_entity(world), &shaking_component, NULL);
    if (!shaking || strength_now(world, shaking) > wanted->strength) return;
    *shaking = *wanted;
    shaking->ends = wu_tick(world) + 1 + wu_ticks(wanted->seconds);
}

// An eye with perspective only turns, so that a shake never takes it into a wall.
static void shake_eye(wu_eye *eye, int axis, double pixels) {
    if (eye->span > 0) {
        wu_point way = wu_point_times(axis ? eye->up : eye->right, (float)pixels / 240 * eye->span);
        eye->position = wu_vec_add(eye->position, wu_from_point(way));
        return;
    }
    float radians = (float)pixels / 240 * eye->field_of_view * 0.01745f;
    wu_point aside = wu_point_times(axis ? eye->up : eye->right, radians);
    wu_aim_eye(eye, eye->position, wu_point_add(eye->forward, aside), eye->field_of_view);
}

// It changes sides in every tick along x, and in every other along y, so that chance never leaves
// it still.
static void shake_view(const wu_world *world, wu_frame *frame) {
    const shake *shaking = wu_get(world, wu_scene_entity(world), &shaking_component);
    if (!shaking || frame->steady) return;
    int64_t tick = wu_tick(world);
    for (int axis = 0; axis < 2; axis++) {
        wu_fixed share = WU_ONE - (wu_fixed)(wu_hash_mix(axis, tick) % (WU_ONE / 2));
        wu_fixed way = wu_multiply(strength_now(world, shaking), share);
        if (frame->outlook.eye.on && way)
            shake_eye(&frame->outlook.eye, axis, wu_to_double(tick >> axis & 1 ? way : -way));
        int64_t pixels = wu_round(way);
        frame->middle.axis[axis] += wu_whole(tick >> axis & 1 ? pixels : -pixels);
    }
}

void wu_add_shake(wu_registry *registry) {
    static const wu_system system = {"shake", WU_PHASE_CAMERA, .aim = shake_view};
    static const wu_action action = {
        {WU_STRUCT("shake", shake, shake_fields),
         .help = "Shakes the view, unless it is shaking harder already. It is only for show."},
        run_shake};
    wu_add_component(registry, &shaking_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
}
