// What the engine itself needs of actions and targets, beyond the public windup/actions.h.
#ifndef WU_LOGIC_ACTIONS_H
#define WU_LOGIC_ACTIONS_H

#include "data/document.h"
#include "windup/actions.h"
#include "world/world.h"

// Registers the system that ends waits.
void wu_add_action_runner(wu_registry *registry);
// The same for which way it is turned in 3D; false if it has no orientation.
bool wu_find_turn(const wu_world *world, const wu_cast *cast, wu_name target, wu_fixed *turn);

void wu_add_targets(wu_registry *registry);

static inline wu_cast wu_cast_for(wu_entity self, const wu_event *event) {
    return (wu_cast){self, event->entity, event->other, event->name, event->detail, event->amount};
}

enum { WU_DEEPEST_LISTS = WU_DEEPEST_JSON / 2 }; // a nested list takes two levels of JSON

// What is left of each list that a run is in, from the outermost. None of them is empty.
typedef struct {
    int depth;
    wu_list left[WU_DEEPEST_LISTS];
} wu_progress;

// Runs actions until none is left, or one has left a wait in the cast. There must be one to run.
void wu_run_until_wait(wu_world *world, wu_cast *cast, wu_progress *progress);
// Puts actions before those that are left.
void wu_run_first(wu_world *world, wu_progress *progress, wu_list actions);
// Whether a list that has this scope (see errands.h) is in the middle of a wait.
bool wu_has_waiting_actions(const wu_world *world, wu_entity scope);

// wu_run for actions that another action sets off, such as an item's. An endless chain of those
// fails the tick.
void wu_run_within(wu_world *world, const wu_cast *cause, wu_cast *cast, wu_list actions);

// The target as it is; or for "$name", the text that the blackboard keeps there, else NULL.
wu_name wu_target_name(const wu_world *world, const wu_cast *cast, wu_name target);
// Where a target is; or, if no entity has that name, the map's object that has. The scene and the
// game are at the origin.
bool wu_find_place(const wu_world *world, const wu_cast *cast, wu_name target, wu_vec *place);

#endif
