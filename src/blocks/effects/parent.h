// A child keeps its place beside its parent, and goes when the parent does.
#ifndef WU_BLOCKS_EFFECTS_PARENT_H
#define WU_BLOCKS_EFFECTS_PARENT_H

#include "logic/blackboard.h"
#include "logic/prefab.h"

typedef struct {
    wu_entity entity;
    wu_vec offset;
    wu_fixed turn;
    bool mirrors, outlives;
} wu_parent;

extern const wu_component wu_parent_component;
extern const wu_component wu_children_component; // a wu_list of wu_placement

// Nobody if it has none, or that one is gone.
wu_entity wu_parent_of(const wu_world *world, wu_entity entity);
// Makes a child of a prefab, for the caller to build.
wu_entity wu_spawn_child(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_vec at);
// The values are on its blackboard before its own children are built.
wu_entity wu_spawn_child_with(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_vec at,
                              const wu_blackboard *values);
// A child that is spawned so gets this component, with its defaults, if its parent has it.
void wu_make_hereditary(wu_registry *registry, const wu_component *component);
// After a child was moved: takes its offset from where it is now.
void wu_keep_place(wu_world *world, wu_entity child);

// The topmost ancestor, or the entity itself.
wu_entity wu_root_of(const wu_world *world, wu_entity entity);
// The entity, or else its nearest ancestor, that has a component; or nobody.
wu_entity wu_nearest_with(const wu_world *world, wu_entity entity, const wu_component *component);

#endif
