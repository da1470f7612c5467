// Actions and conditions about a character's motions.
#include "blocks/characters/playback.h"
#include "blocks/stock.h"
#include "logic/action_review.h"
#include "logic/machines.h"

#include <stdlib.h>

static void order_or_fail(wu_world *world, wu_entity entity, const wu_motion_order *order) {
    if (wu_order_motion(world, entity, order)) return;
    const wu_character *character = wu_get(world, entity, &wu_character_component);
    wu_buffer who = {0};
    wu_describe_entity(world, entity, &who);
    wu_guess guess = {.word = order->name ? order->name : ""};
    wu_fail(world, "%s: %s has no motion \"%s\"; %s", who.bytes, character->skeleton->path,
            guess.word, wu_motion_advice(&guess, wu_rig_of(character)));
    free(who.bytes);
}

void wu_play_motion(wu_world *world, wu_entity entity, wu_name name) {
    order_or_fail(world, entity, &(wu_motion_order){name, WU_ONE, -WU_ONE});
}

typedef struct {
    wu_name motion, target;
    wu_fixed rate, fade;
    int32_t ends;
    bool outlasts;
    wu_place place;
} direction;

static void note_place(wu_reader *reader, const wu_node *node, void *value) {
    wu_node motion = wu_member(node, "motion");
    direction *direction = value;
    direction->place = wu_kept_place(reader, &motion);
    if (direction->motion && !wu_equal(direction->target, "self"))
        wu_note_mention(reader->registry, WU_MOTION_NAMES, direction->motion, direction->place);
}

static const wu_type motion_mention_type = {WU_MENTION(WU_MOTION_NAMES)};

static const wu_field play_fields[] = {
    WU_FIELD(direction, motion, .required = true,
             .help = "A state of the target's graph, or a motion of its skeleton."),
    WU_FIELD(direction, rate, .initial = "1", .range = {0, 100}, .help = "Multiplies its speed."),
    WU_FIELD(direction, fade, .initial = "-1", .range = {-1, 60}, .unit = "s",
             .help = "How long it takes to come in; else as the graph says."),
    WU_FIELD_OF(direction, ends, &wu_ending_type, .help = "In place of what the state says."),
    WU_FIELD(direction, outlasts,
             .help = "It goes on when the target's machine leaves the state that played it."),
    WU_TARGET_FIELD(direction, "self"),
};

static wu_name state_of_machine(const wu_world *world, const wu_cast *cast) {
    const wu_machines *machines = wu_get(world, cast->self, &wu_machines_component);
    for (int i = 0; machines && i < machines->count; i++)
        if (machines->slots[i].name == cast->machine && machines->runs[i].state >= 0)
            return machines->slots[i].machine->states[machines->runs[i].state].name;
    return NULL;
}

static void run_play(wu_world *world, wu_cast *cast, const void *data) {
    const direction *direction = data;
    wu_entity target = wu_target(world, cast, direction->target);
    wu_motion_order order = {direction->motion, direction->rate, direction->fade, direction->ends};
    if (cast->machine && !direction->outlasts && wu_same(target, cast->self))
        order.machine_state = state_of_machine(world, cast);
    if (order.machine_state) order.machine = cast->machine;
    order_or_fail(world, target, &order);
}

static const wu_field stop_fields[] = {
    WU_FIELD(direction, motion, .help = "Only this one."),
    WU_TARGET_FIELD(direction, "self"),
};

static void run_stop(wu_world *world, wu_cast *cast, const void *data) {
    const direction *direction = data;
    wu_playback *playback =
        wu_get(world, wu_target(world, cast, direction->target), &wu_playback_component);
    for (int i = 0; playback && i < WU_MOTION_LAYERS; i++) {
        wu_motion_layer *layer = &playback->now.layers[i];
        const wu_motion_take *take = layer->asked ? wu_present_take(layer) : NULL;
        if (!take || (direction->motion && take->name != direction->motion)) continue;
        layer->asked = false;
        layer->windows = 0;
    }
}

static const wu_field in_motion_fields[] = {
    WU_FIELD_OF(direction, motion, &motion_mention_type, .required = true,
                .help = "A state, or a motion that was played."),
    WU_TARGET_FIELD(direction, "self"),
};

static bool is_in_motion(wu_world *world, const wu_cast *cast, const void *data) {
    const direction *direction = data;
    const wu_playback *playback =
        wu_get(world, wu_target(world, cast, direction->target), &wu_playback_component);
    for (int i = 0; playback && i < WU_MOTION_LAYERS; i++) {
        const wu_motion_take *take = wu_present_take(&playback->now.layers[i]);
        if (take && take->name == direction->motion) return true;
    }
    return false;
}

static void review_direction(const wu_prefab *self, const void *data, wu_problems *problems) {
    const direction *direction = data;
    if (wu_equal(direction->target, "self"))
        wu_review_motion(self, direction->motion, direction->place, problems);
}

void wu_add_motion_actions(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("play_motion", direction, play_fields), .check = note_place,
          .help = "Has a character play a motion from its start, over what its graph chooses."},
         run_play},
        {{WU_STRUCT("stop_motion", direction, stop_fields), .check = note_place,
          .help = "Ends what a character was told to play, and leaves the choice to its graph."},
         run_stop},
    };
    static const wu_action_review reviews[] = {{&actions[0], review_direction},
                                               {&actions[1], review_direction}};
    static const wu_condition condition = {{WU_STRUCT("in_motion", direction, in_motion_fields),
                                            .help = "A character plays this, on any layer."},
                                           is_in_motion};
    for (int i = 0; i < WU_COUNT(actions); i++) {
        wu_add_action(registry, &actions[i]);
        wu_add_action_review(registry, &reviews[i]);
    }
    wu_add_condition(registry, &condition);
}
