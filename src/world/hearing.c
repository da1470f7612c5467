// What the world hears of the players' input. While a menu or a cutscene has the input, all else
// hears nothing, and a button that is down when it ends stays unheard until it has been let go.
#include "world/hearing.h"

#include "world/inside.h"

static const uint32_t directions = 1U << WU_LEFT | 1U << WU_RIGHT | 1U << WU_UP | 1U << WU_DOWN;

static const wu_field modal_fields[] = {
    WU_FIELD(wu_modal, pauses, .help = "The world stands still for as long as this lasts."),
};
const wu_component wu_modal_component = {
    {WU_STRUCT("modal", wu_modal, modal_fields),
     .help = "From the next tick, the newest entity with this is the only one to hear input."},
    .unsaved = true,
};

const wu_input *wu_input_now(const wu_world *world) {
    return &world->input;
}

static bool exists(int player, int action) {
    return player >= 0 && player < WU_PLAYERS && action >= 0 && action < WU_MOST_ACTIONS;
}

static bool has_bit(const uint32_t *bits, int player, int action) {
    return exists(player, action) && bits[player] >> action & 1;
}

static int amount(const wu_input *input, int player, int action) {
    return exists(player, action) ? (int)wu_min(input->amounts[player][action], WU_FULL) : 0;
}

static bool is_down(const wu_input *input, int player, int action) {
    return amount(input, player, action) >= WU_HELD_FROM;
}

static int heard_amount(const wu_world *world, int player, int action) {
    return has_bit(world->hearing.muted, player, action) ? 0
                                                         : amount(&world->input, player, action);
}

void wu_find_listener(wu_world *world) {
    wu_hearing *hearing = &world->hearing;
    hearing->holder = WU_NOBODY;
    hearing->pauses = false;
    WU_EACH (it, world, &wu_modal_component) {
        hearing->holder = it.entity;
        hearing->pauses |= ((const wu_modal *)it.data)->pauses;
    }
    for (int player = 0; player < WU_PLAYERS; player++) {
        uint32_t *muted = &hearing->muted[player];
        hearing->muted_before[player] = *muted;
        if (hearing->holder.generation) {
            *muted = UINT32_MAX;
            continue;
        }
        *muted &= ~directions;
        for (int action = 0; *muted && action < WU_MOST_ACTIONS; action++)
            if (!is_down(&world->input, player, action) ||
                !is_down(&world->input_before, player, action))
                *muted &= ~(1U << action);
    }
}

wu_entity wu_input_holder(const wu_world *world) {
    return world->hearing.holder;
}

bool wu_held_anyway(const wu_world *world, int player, int action) {
    return is_down(&world->input, player, action);
}

bool wu_pressed_anyway(const wu_world *world, int player, int action) {
    return is_down(&world->input, player, action) && !is_down(&world->input_before, player, action);
}

bool wu_released_anyway(const wu_world *world, int player, int action) {
    return !is_down(&world->input, player, action) && is_down(&world->input_before, player, action);
}

void wu_use_up_presses(wu_world *world, int player) {
    for (int action = 0; action < WU_MOST_ACTIONS; action++)
        if (wu_pressed_anyway(world, player, action))
            world->hearing.muted[player] |= 1U << action & ~directions;
}

bool wu_held(const wu_world *world, int player, int action) {
    return heard_amount(world, player, action) >= WU_HELD_FROM;
}

static bool has_turned(const wu_world *world, int player, int action, bool to_held) {
    bool was_held = is_down(&world->input_before, player, action) &&
                    !has_bit(world->hearing.muted_before, player, action);
    return wu_held(world, player, action) == to_held && was_held != to_held;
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

bool wu_pressed(const wu_world *world, int player, int action) {
    return has_turned(world, player, action, true) ||
           (wu_world_runs(world) && has_bit(world->kept.presses, player, action));
}

bool wu_released(const wu_world *world, int player, int action) {
    return has_turned(world, player, action, false) ||
           (wu_world_runs(world) && has_bit(world->kept.releases, player, action));
}

static bool has_the_input(const wu_world *world, wu_entity entity) {
    return entity.generation && wu_same(entity, world->hearing.holder);
}

// One that has only just become modal does not hear the press that made it so.
static bool is_modal(const wu_world *world, wu_entity entity) {
    return wu_get(world, entity, &wu_modal_component);
}

bool wu_held_for(const wu_world *world, wu_entity entity, int player, int action) {
    return (has_the_input(world, entity) ? wu_held_anyway : wu_held)(world, player, action);
}

bool wu_pressed_for(const wu_world *world, wu_entity entity, int player, int action) {
    if (has_the_input(world, entity)) return wu_pressed_anyway(world, player, action);
    return (has_turned(world, player, action, true) && !is_modal(world, entity)) ||
           (wu_pressed(world, player, action) && !wu_is_unpaused(world, entity));
}

bool wu_released_for(const wu_world *world, wu_entity entity, int player, int action) {
    if (has_the_input(world, entity)) return wu_released_anyway(world, player, action);
    return (has_turned(world, player, action, false) && !is_modal(world, entity)) ||
           (wu_released(world, player, action) && !wu_is_unpaused(world, entity));
}

wu_fixed wu_axis(const wu_world *world, int player, int negative, int positive) {
    return wu_whole(heard_amount(world, player, positive) - heard_amount(world, player, negative)) /
           WU_FULL;
}

wu_fixed wu_axis_for(const wu_world *world, wu_entity entity, int player, int negative,
                     int positive) {
    if (!has_the_input(world, entity)) return wu_axis(world, player, negative, positive);
    const wu_input *input = &world->input;
    return wu_whole(amount(input, player, positive) - amount(input, player, negative)) / WU_FULL;
}
