// An errand is an entity that carries out an action over time, such as a walk or a line of
// dialogue. The list of actions or the coroutine that began it waits until it is done, takes its
// result, and despawns it. If that waiter is cancelled, the errand is too.
//
// An errand may also be the scope of lists of actions, as a cutscene is. Those end with it, stand
// still while it is on hold, and take the entities on its blackboard for targets of the same names.
#ifndef WU_LOGIC_ERRANDS_H
#define WU_LOGIC_ERRANDS_H

#include "logic/blackboard.h"
#include "windup/actions.h"

typedef struct {
    wu_entity owner, scope; // those of the cast that began it
    bool asks;              // only the player can tell its result
    bool goes_on;           // it is not cancelled with its waiter
    bool on_hold;
    bool awaited, done;
    wu_value result; // what a Lua method returns
    wu_list next;    // actions that its waiter runs before its own
} wu_errand;

extern const wu_component wu_errand_component;
// On an errand that belongs to a coroutine. A hot reload carries neither over.
extern const wu_component wu_scripted_component;

void wu_add_errands(wu_registry *registry);

// Spawns one with a copy of `value` as its `component`. Nobody if the world is full.
wu_entity wu_begin_errand(wu_world *world, wu_cast *cast, bool waits, const wu_component *component,
                          const void *value);
// NULL if it is gone, or is done and only waits for its waiter.
wu_errand *wu_running_errand(const wu_world *world, wu_entity entity);
// It may be despawned at once.
void wu_finish_errand(wu_world *world, wu_entity entity, wu_value result, wu_list next);
bool wu_is_on_hold(const wu_world *world, wu_entity scope);

// For waiters. What they await may be any entity, such as a tween, or nobody.

void wu_await(wu_world *world, wu_entity awaited);
// The same for a coroutine, whose errands last as long as its owner does.
void wu_await_in_script(wu_world *world, wu_entity awaited);
bool wu_is_pending(const wu_world *world, wu_entity awaited);
// Ends the wait, and the errand if it is one. Gives what the errand has left, or all zero.
wu_errand wu_collect(wu_world *world, wu_entity awaited);
void wu_abandon(wu_world *world, wu_entity awaited);

#endif
