// For `check`: looks at each action beside the entity that is to run it, which reading cannot do.
#ifndef WU_LOGIC_ACTION_REVIEW_H
#define WU_LOGIC_ACTION_REVIEW_H

#include "logic/prefab.h"

typedef struct {
    const wu_action *action;
    // `self` has the action in its build, rules, machines or components.
    void (*review)(const wu_prefab *self, const void *data, wu_problems *problems);
} wu_action_review;

// It is not copied.
void wu_add_action_review(wu_registry *registry, const wu_action_review *review);

void wu_review_actions(const wu_prefab *prefab, const wu_registry *registry, wu_problems *problems);

#endif
