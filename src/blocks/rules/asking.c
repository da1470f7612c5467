// Conditions on what the players do, and on chance.
#include "blocks/stock.h"
#include "logic/actions.h"

typedef struct {
    int32_t action, player;
} button;

static const wu_field button_fields[] = {
    WU_FIELD_OF(button, action, &wu_input_action_type, .required = true, .help = "Which action."),
    WU_FIELD(button, player, .initial = "1", .range = {1, WU_PLAYERS}, .help = "Whose."),
};

static bool is_held(wu_world *world, const wu_cast *cast, const void *data) {
    const button *button = data;
    return wu_held(world, button->player - 1, button->action);
}

static bool is_pressed(wu_world *world, const wu_cast *cast, const void *data) {
    const button *button = data;
    return wu_pressed_for(world, cast->self, button->player - 1, button->action);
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
        {{WU_STRUCT("chance", chance, chance_fields), .help = "Drawn from the game's seed."},
         is_lucky},
    };
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
}
