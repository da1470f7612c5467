// For `check`: looks at each action beside the entity that is to run it, and at each component
// beside its scene, which reading cannot do.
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

typedef struct {
    const wu_component *component;
    // `self` has the component, and is placed in `scene`; or is the game, and `scene` is NULL.
    void (*review)(const wu_prefab *self, const wu_prefab *scene, wu_place place,
                   wu_registry *registry, wu_problems *problems);
    bool needs_no_scene; // so prefab files are reviewed too, with a NULL `scene`
} wu_part_review;

void wu_add_part_review(wu_registry *registry, const wu_part_review *review);
void wu_review_parts(const wu_prefab *self, const wu_prefab *scene, wu_place place,
                     wu_registry *registry, wu_problems *problems);
// Those of the reviews that need no scene.
void wu_review_parts_alone(const wu_prefab *self, wu_registry *registry, wu_problems *problems);

#endif
