// How a component shows in 3D, with no entity needed. The same function draws the living, and the
// stand-ins for them in a room that is in view but not active.
#ifndef WU_BLOCKS_SPACE_LIKENESS_H
#define WU_BLOCKS_SPACE_LIKENESS_H

#include "data/registry.h"
#include "world/frame.h"

#define WU_LIKENESS_FAMILY "likeness" // in the registry, under the component's name

typedef struct {
    wu_affine place;       // from the eye
    int views;             // those of world/draw_space.h
    uint64_t seed;         // for what flickers; it follows from the id, so a stand-in has the same
    wu_variant shader;     // a material's shader that the entity has as a component, if any
    const wu_world *world; // of the living, or of the stand-ins
    wu_entity entity;
} wu_stance;

typedef struct {
    const wu_component *component;
    void (*draw)(wu_frame *frame, const void *value, const wu_stance *stance);
    bool blinks; // it is hidden while its entity blinks
    // Optional. Stand-ins have no ticks, so this does for a new one what its first would.
    void (*stand_in)(wu_world *world, wu_entity entity);
} wu_likeness;

// It is not copied.
static inline void wu_add_likeness(wu_registry *registry, const wu_likeness *likeness) {
    wu_register(registry, WU_LIKENESS_FAMILY, likeness->component->type.name, likeness);
}

// The seed of an entity with this id.
uint64_t wu_seed_of_id(wu_name id);
wu_stance wu_stance_of(const wu_world *world, const wu_frame *frame, wu_entity entity);
// Draws every living entity that has the component.
void wu_draw_likenesses(const wu_world *world, wu_frame *frame, const wu_likeness *likeness);

#endif
