// The events that systems raise, and that rules answer.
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

int wu_count_late_events(const wu_world *world) {
    return world->events.count - world->events_at_tick_end;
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
