// Where an entity that has outlived its scene comes from.
#ifndef WU_LOGIC_HOMES_H
#define WU_LOGIC_HOMES_H

#include "logic/prefab.h"

typedef struct {
    const wu_asset *scene;  // that placed it; NULL if it was spawned
    const wu_asset *prefab; // or NULL. This keeps it loaded, so that hot reload can tell an edit.
} wu_home;

extern const wu_component wu_home_component;

// Gives a home to each entity that is left over from `scene`, which may be NULL.
void wu_note_homes(wu_world *world, const wu_asset *scene);
// Whether the entity that a scene would place is here already, having lasted since an earlier one.
bool wu_is_here_already(const wu_world *world, const wu_asset *scene, const wu_placement *placed);
// The placement with this id, or NULL.
const wu_placement *wu_placement_in(const wu_asset *scene, const char *id);

#endif
