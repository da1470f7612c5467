#include "world/clock.h"

#include "world/hearing.h"
#include "world/inside.h"

static const wu_field clock_fields[] = {
    WU_FIELD(wu_clock, paused, .help = "The world stands still, and does not hear presses."),
    WU_FIELD(wu_clock, speed, .initial = "1", .range = {0, 1},
             .help = "The share of the ticks in which the world runs."),
    WU_FIELD(wu_clock, stop_left, .state = true, .range = {0, 1e9}, .unit = "ticks",
             .help = "How much longer a hit-stop lasts."),
    WU_FIELD(wu_clock, slow_left, .state = true, .range = {0, 1e9}, .unit = "ticks",
             .help = "How much longer a spell of slow motion lasts."),
    WU_FIELD(wu_clock, slow_speed, .state = true, .range = {0, 1},
             .help = "What that spell multiplies the speed by."),
    WU_FIELD(wu_clock, unshown, .state = true, .range = {0, 1},
             .help = "The share of the world's last step that is still to be shown."),
};
const wu_component wu_clock_component = {
    {WU_STRUCT("clock", wu_clock, clock_fields),
     .help = "Pauses or slows the world. It belongs in the scene's own \"components\"."},
    .scene_only = true,
};

const wu_component wu_unpaused_component = {
    {.name = "unpaused",
     .kind = &wu_struct_kind,
     .size = 1,
     .help = "Its rules, machines, scripts, tweens and clips run on, whatever the clock says."},
};

const wu_component wu_hurried_component = {
    {.name = "hurried",
     .kind = &wu_struct_kind,
     .size = 1,
     .help = "The game has it while a cutscene is being skipped."},
    .engine_only = true,
};

bool wu_is_hurried(const wu_world *world) {
    return wu_get(world, world->game_entity, &wu_hurried_component) != NULL;
}

bool wu_is_paused(const wu_world *world) {
    const wu_clock *clock = wu_get(world, world->scene_entity, &wu_clock_component);
    for (wu_each it = {wu_pool_of(world, &wu_modal_component)}; wu_each_next(&it);)
        if (((const wu_modal *)it.data)->pauses) return true;
    return clock && clock->paused;
}

bool wu_world_runs(const wu_world *world) {
    return !world->pace.sits_out;
}

bool wu_is_unpaused(const wu_world *world, wu_entity entity) {
    return wu_same(entity, world->scene_entity) || wu_same(entity, world->game_entity) ||
           wu_get(world, entity, &wu_unpaused_component) ||
           wu_get(world, entity, &wu_modal_component);
}

bool wu_is_running(const wu_world *world, wu_entity entity) {
    return !world->pace.sits_out || wu_is_unpaused(world, entity);
}

int64_t wu_ticks_run(const wu_world *world) {
    return world->tick - world->pace.ticks_sat_out;
}

static wu_fixed take_speed(wu_clock *clock) {
    if (clock->paused) return 0;
    if (clock->stop_left) {
        clock->stop_left--;
        return 0;
    }
    if (!clock->slow_left) return clock->speed;
    wu_fixed speed = wu_multiply(clock->speed, clock->slow_speed);
    if (!--clock->slow_left) clock->slow_speed = 0;
    return speed;
}

void wu_begin_clock_tick(wu_world *world) {
    wu_world_pace *pace = &world->pace;
    wu_clock *clock = wu_get(world, world->scene_entity, &wu_clock_component);
    wu_fixed speed = world->hearing.pauses ? 0 : clock ? take_speed(clock) : WU_ONE;
    wu_fixed unshown = clock ? clock->unshown : 0;
    // The world steps when what it has to show would not last through this tick.
    pace->sits_out = speed < WU_ONE && speed <= unshown;
    if (!pace->sits_out) unshown += WU_ONE;
    pace->unshown_before = wu_min(unshown, WU_ONE);
    pace->unshown_after = speed == WU_ONE ? 0 : unshown - speed;
    if (clock) clock->unshown = pace->unshown_after;
    pace->slowed = speed < WU_ONE;
    // A press in a pause is meant for a menu, so that one is not kept.
    if (pace->sits_out && clock && !clock->paused && !world->hearing.pauses) wu_keep_presses(world);
}

void wu_end_clock_tick(wu_world *world) {
    wu_world_pace *pace = &world->pace;
    pace->ticks_sat_out += pace->sits_out;
    if (!pace->sits_out) world->kept = (wu_kept_input){0};
    if (!pace->slowed) return;
    // A frame shows a moment of the world's stretched step, which means nothing to these.
    WU_EACH (it, world, &wu_unpaused_component) {
        wu_transform *transform = wu_get(world, it.entity, &wu_transform_component);
        transform->previous = transform->position;
    }
}

wu_fixed wu_stretched(const wu_world *world, wu_fixed between) {
    const wu_world_pace *pace = &world->pace;
    if (!pace->slowed) return between;
    return WU_ONE - pace->unshown_before +
           wu_multiply(pace->unshown_before - pace->unshown_after, between);
}
