// Actions and conditions are described types that nest in JSON: {"do": "if", "test": {"is": ...}}.
//
// A list of actions runs on a `wu_cast`, which knows the parties and how far it has come. It is
// plain data, so an action that waits simply leaves it in the world until the time is up.
#ifndef WU_LOGIC_ACTIONS_H
#define WU_LOGIC_ACTIONS_H

#include "data/document.h"
#include "world/world.h"

typedef struct {
    const wu_variant *next, *end;
} wu_actions_left;

typedef struct {
    wu_entity self;        // whose actions these are
    wu_entity sender;      // to whom the event happened
    wu_entity other;       // the event's other party
    wu_name event, detail; // what set them off, if an event did
    wu_fixed amount;
    int32_t ticks_to_wait;
    int spawn_depth; // how many `build` lists led to this one
    int depth;
    wu_actions_left stack[WU_DEEPEST_JSON / 2]; // a nested list takes two levels of JSON
} wu_cast;

static inline wu_cast wu_cast_for(wu_entity self, const wu_event *event) {
    return (wu_cast){self, event->entity, event->other, event->name, event->detail, event->amount};
}

typedef struct {
    wu_type type;
    void (*run)(wu_world *world, wu_cast *cast, const void *data);
} wu_action;

typedef struct {
    wu_type type;
    bool (*holds)(wu_world *world, const wu_cast *cast, const void *data);
} wu_condition;

void wu_add_action(wu_registry *registry, const wu_action *action);
void wu_add_condition(wu_registry *registry, const wu_condition *condition);

// Registers the targets' words, and the system that ends waits.
void wu_add_action_runner(wu_registry *registry);

extern const wu_type wu_actions_type, wu_condition_type, wu_conditions_type;

// Runs until the list ends or waits.
void wu_run(wu_world *world, wu_cast *cast, wu_list actions);
// For an action: has these run before the action that follows it.
void wu_run_next(wu_cast *cast, wu_list actions);
// No condition at all holds.
bool wu_holds(wu_world *world, const wu_cast *cast, wu_variant condition);

// "self", "other", "sender", "scene", "game", or an entity's name or id.
extern const wu_type wu_target_type;
// Nobody if there is none, and actions aimed at nobody do nothing.
wu_entity wu_target(const wu_world *world, const wu_cast *cast, wu_name target);

#define WU_TARGET_FIELD(owner, its_initial)                                                        \
    WU_FIELD_OF(owner, target, &wu_target_type, .initial = "\"" its_initial "\"",                  \
                .help = "Whom it is aimed at.")

#endif
