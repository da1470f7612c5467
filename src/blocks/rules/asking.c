// Conditions on what the players do, on chance, and on the kind of run.
#include "blocks/stock.h"
#include "logic/actions.h"

typedef struct {
    int32_t action, player;
} button;

static const wu_field button_fields[] = {
    WU_FIELD_OF(button, action, &wu_input_action_type, .required = true, .help = "Which action."),
    WU_FIELD(button, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",
             .help = "Whose."),
};

static bool is_held(wu_world *world, const wu_cast *cast, const void *data) {
    const button *button = data;
    return wu_held_for(world, cast->self, button->player - 1, button->action);
}

static bool is_pressed(wu_world *world, const wu_cast *cast, const void *data) {
    const button *button = data;
    return wu_pressed_for(world, cast->self, button->player - 1, button->action);
}

static bool is_released(wu_world *world, const wu_cast *cast, const void *data) {
    const button *button = data;
    return wu_released_for(world, cast->self, button->player - 1, button->action);
}

typedef struct {
    int32_t negative, positive, player;
    wu_fixed above, below;
} axis;

static const wu_field axis_fields[] = {
    WU_FIELD_OF(axis, negative, &wu_input_action_type, .initial = "\"left\"",
                .help = "The action that counts down to -1."),
    WU_FIELD_OF(axis, positive, &wu_input_action_type, .initial = "\"right\"",
                .help = "The action that counts up to 1."),
    WU_FIELD(axis, above, .initial = "-2", .range = {-2, 2}, .help = "It is greater than this."),
    WU_FIELD(axis, below, .initial = "2", .range = {-2, 2}, .help = "It is less than this."),
    WU_FIELD(axis, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",
             .help = "Whose."),
};

static bool is_tilted(wu_world *world, const wu_cast *cast, const void *data) {
    const axis *axis = data;
    wu_fixed tilt =
        wu_axis_for(world, cast->self, axis->player - 1, axis->negative, axis->positive);
    return tilt > axis->above && tilt < axis->below;
}

static bool is_debug(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_is_debug(world);
}

typedef struct {
    wu_fixed of;
} chance;

static const wu_field chance_fields[] = {
    WU_FIELD(chance, of, .initial = "0.5", .range = {0, 1}, .help = "From 0, never, to 1, always."),
};

static bool is_lucky(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_chance(world, (uint32_t)WU_ONE) < ((const chance *)data)->of;
}

void wu_add_asking(wu_registry *registry) {
    static const wu_condition conditions[] = {
        {{WU_STRUCT("held", button, button_fields), .help = "A player holds an action."}, is_held},
        {{WU_STRUCT("pressed", button, button_fields),
          .help = "A player began to hold it in this tick."},
         is_pressed},
        {{WU_STRUCT("released", button, button_fields),
          .help = "A player let go of it in this tick."},
         is_released},
        {{WU_STRUCT("axis", axis, axis_fields),
          .help = "A stick, or a pair of keys, is within bounds."},
         is_tilted},
        {{.name = "debug",
          .kind = &wu_struct_kind,
          .size = 1,
          .help = "The run, or the one that is being replayed, was started with --debug."},
         is_debug},
        {{WU_STRUCT("chance", chance, chance_fields), .help = "Drawn from the game's seed."},
         is_lucky},
    };
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
}
