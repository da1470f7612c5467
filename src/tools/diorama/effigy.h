// What an entity looks like as it is placed. It is spawned and built in a world of its own, and
// what that draws is kept, so its children and its first state show, and nothing that it does can
// spread.
#ifndef WU_TOOLS_DIORAMA_EFFIGY_H
#define WU_TOOLS_DIORAMA_EFFIGY_H

#include "logic/prefab.h"
#include "tools/diorama/rays.h"
#include "world/frame.h"

typedef struct {
    const wu_mesh *mesh;
    const wu_material *material;
    wu_instance instance;
} wu_effigy_part;

typedef struct {
    wu_box box;
    bool is_trigger;
} wu_effigy_box;

// All places are from the entity's.
typedef struct {
    wu_list parts, joints, lights, billboards, boxes, volumes, pavings, paving_colors;
    wu_box bounds; // of its meshes and floors
    float reach;   // of its lamps and volumes
} wu_effigy;

// Entities that are alike share one. Zero it, but for the first two.
typedef struct {
    wu_registry *registry;
    wu_arena *arena;
    json_t *numbers; // in `made`, by a hash
    WU_ARRAY(const wu_effigy *) made;
    const wu_asset *stage;
} wu_effigies;

const wu_effigy *wu_effigy_of(wu_effigies *effigies, const wu_prefab *prefab);
void wu_free_effigies(wu_effigies *effigies);

// Sets `air` to that of a scene with this prefab, once a room with these `enter` actions is
// entered.
void wu_find_air(wu_effigies *effigies, const wu_prefab *scene, wu_list enter, wu_air *air);

void wu_draw_effigy(wu_draw_space *space, const wu_effigy *effigy, wu_vec at, wu_finish finish);
// As wu_sight_to_mesh.
bool wu_sight_to_effigy(const wu_line_of_sight *ray, const wu_effigy *effigy, wu_vec at,
                        float *distance, wu_point *normal);

// wu_load_made_up and wu_load_whole, at a path that is new and ends in `ending`. NULL on errors.
const wu_asset *wu_make_up_asset(wu_registry *registry, const char *ending, json_t *json,
                                 wu_problems *problems);

#endif
