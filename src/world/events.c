// What a tick hears: the player's input, and the events that systems raise.
#include "world/inside.h"

void wu_emit(wu_world *world, wu_name name, wu_entity entity, wu_entity other) {
    wu_emit_event(world, (wu_event){name, entity, other});
}

uint64_t wu_hash_event(const wu_event *event) {
    uint64_t hash = wu_hash_mix(wu_hash_text(event->name), wu_hash_text(event->detail));
    hash = wu_hash_mix(hash, (uint64_t)event->entity.generation << 32 | event->other.generation);
    return wu_hash_mix(hash, (uint64_t)event->amount);
}

void wu_emit_event(wu_world *world, wu_event event) {
    if (world->events.count == WU_MOST_EVENTS)
        wu_fail(
            world,
            "there are over %d events in one tick, the last of them \"%s\"; look for rules that set each other off",
            WU_MOST_EVENTS, event.name);
    else if (WU_WORLD_RESERVE(world, &world->events, world->events.count + 1))
        world->events.items[world->events.count++] = event;
}

const wu_event *wu_events(const wu_world *world, int *count) {
    *count = world->events.count - world->events_of_earlier_ticks;
    return *count ? world->events.items + world->events_of_earlier_ticks : NULL;
}

bool wu_take_event(wu_world *world, wu_event *event) {
    if (world->events_taken == world->events.count || world->failure[0]) return false;
    *event = world->events.items[world->events_taken++];
    return true;
}

void wu_drop_taken_events(wu_world *world) {
    int taken = world->events_taken;
    world->events.count -= taken;
    if (world->events.count)
        memmove(world->events.items, world->events.items + taken,
                (size_t)world->events.count * sizeof(wu_event));
    world->events_of_earlier_ticks = (int)wu_max(world->events_at_tick_end - taken, 0);
    world->events_taken = 0;
}

const wu_input *wu_input_now(const wu_world *world) {
    return &world->input;
}

static bool exists(int player, int action) {
    return player >= 0 && player < WU_PLAYERS && action >= 0 && action < WU_MOST_ACTIONS;
}

static int amount(const wu_input *input, int player, int action) {
    return exists(player, action) ? (int)wu_min(input->amounts[player][action], WU_FULL) : 0;
}

bool wu_held(const wu_world *world, int player, int action) {
    return amount(&world->input, player, action) >= WU_HELD_FROM;
}

static bool was_held(const wu_world *world, int player, int action) {
    return amount(&world->input_before, player, action) >= WU_HELD_FROM;
}

static bool has_turned(const wu_world *world, int player, int action, bool to_held) {
    return wu_held(world, player, action) == to_held && was_held(world, player, action) != to_held;
}

void wu_keep_presses(wu_world *world) {
    for (int player = 0; player < WU_PLAYERS; player++) {
        for (int action = 0; action < WU_MOST_ACTIONS; action++) {
            if (has_turned(world, player, action, true))
                world->kept.presses[player] |= 1U << action;
            if (has_turned(world, player, action, false))
                world->kept.releases[player] |= 1U << action;
        }
    }
}

static bool is_kept(const uint32_t *bits, int player, int action) {
    return exists(player, action) && bits[player] >> action & 1;
}

bool wu_pressed(const wu_world *world, int player, int action) {
    return has_turned(world, player, action, true) ||
           (wu_world_runs(world) && is_kept(world->kept.presses, player, action));
}

bool wu_released(const wu_world *world, int player, int action) {
    return has_turned(world, player, action, false) ||
           (wu_world_runs(world) && is_kept(world->kept.releases, player, action));
}

bool wu_pressed_for(const wu_world *world, wu_entity entity, int player, int action) {
    return has_turned(world, player, action, true) ||
           (wu_pressed(world, player, action) && !wu_is_unpaused(world, entity));
}

bool wu_released_for(const wu_world *world, wu_entity entity, int player, int action) {
    return has_turned(world, player, action, false) ||
           (wu_released(world, player, action) && !wu_is_unpaused(world, entity));
}

wu_fixed wu_axis(const wu_world *world, int player, int negative, int positive) {
    const wu_input *input = &world->input;
    return wu_whole(amount(input, player, positive) - amount(input, player, negative)) / WU_FULL;
}
