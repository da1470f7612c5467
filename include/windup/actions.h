// Actions and conditions are described types that nest in JSON: {"do": "if", "test": {"is": ...}}.
// A game's own work in rules, state machines and `build` lists just as the stock ones do.
//
//     typedef struct { wu_name target; } opening;
//     static const wu_field opening_fields[] = {WU_TARGET_FIELD(opening, "self")};
//     static void run_open(wu_world *world, wu_cast *cast, const void *data) {
//         const opening *opening = data;
//         door *door = wu_get(world, wu_target(world, cast, opening->target), &door_component);
//         if (door) door->open = true;
//     }
//     static const wu_action open_action = {
//         {WU_STRUCT("open", opening, opening_fields), .help = "Opens a door."}, run_open};
#ifndef WINDUP_ACTIONS_H
#define WINDUP_ACTIONS_H

#include "windup/world.h"

// For whom a list of actions runs, and why. Start one as (wu_cast){self, self}.
typedef struct {
    wu_entity self;        // whose actions these are
    wu_entity sender;      // to whom the event happened
    wu_entity other;       // the event's other party
    wu_name event, detail; // what set them off, if an event did
    wu_fixed amount;
    int32_t ticks_to_wait; // an action sets this to hold back those after it
    wu_entity awaited;     // and this too, if those ticks are to begin only once it is gone

    // The rest is the engine's.
    int32_t spawn_depth; // how many `build` lists led to this one
    wu_list inserted;    // by wu_run_next
    wu_name machine;     // the slot of the machine whose state these actions belong to, if any
    uint32_t visit;      // which stay in a state that is
    wu_entity scope;     // the cutscene that they are a part of, if any
} wu_cast;

// `data` itself may not outlast the call; the lists and texts in it do.
typedef struct {
    wu_type type;
    void (*run)(wu_world *world, wu_cast *cast, const void *data);
} wu_action;

typedef struct {
    wu_type type;
    bool (*holds)(wu_world *world, const wu_cast *cast, const void *data);
    const wu_component *reads; // optional: a widget that is bound to it hears when this changes
} wu_condition;

// The descriptions are not copied, so make them static.
void wu_add_action(wu_registry *registry, const wu_action *action);
void wu_add_condition(wu_registry *registry, const wu_condition *condition);

// For fields that hold a `wu_list` of actions, one condition as a `wu_variant`, and a list of them.
extern const wu_type wu_actions_type, wu_condition_type, wu_conditions_type;

// Runs the actions. If one waits, the rest are kept in the world and go on by themselves.
void wu_run(wu_world *world, wu_cast *cast, wu_list actions);
// For an action, once: has these run before the action that follows it.
static inline void wu_run_next(wu_cast *cast, wu_list actions) {
    cast->inserted = actions;
}
// No condition at all holds.
bool wu_holds(wu_world *world, const wu_cast *cast, wu_variant condition);

// For a `wu_name`: "self", "other", "sender", "scene", "game", an entity's name or id, or "$name"
// for the entity that the blackboard keeps under that name.
extern const wu_type wu_target_type;
// Nobody if there is none, and actions aimed at nobody do nothing.
wu_entity wu_target(const wu_world *world, const wu_cast *cast, wu_name target);

#define WU_TARGET_FIELD(owner, its_initial)                                                        \
    WU_FIELD_OF(owner, target, &wu_target_type, .initial = "\"" its_initial "\"",                  \
                .help = "Whom it is aimed at.")

#endif
