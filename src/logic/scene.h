// A scene is a level: tile layers, of its own or from a map, and the entities placed on them. It is
// also a prefab, for the entity that holds the scene's own components and rules.
#ifndef WU_LOGIC_SCENE_H
#define WU_LOGIC_SCENE_H

#include "logic/assembly_source.h"

typedef struct {
    wu_prefab prefab;
    const wu_map *map;       // or NULL
    const bool *taken;       // by the map's objects, in the order of layers: it became an entity
    wu_list placements;      // wu_placement
    const wu_asset *tileset; // of its own rows, or NULL
    const char *file;        // for messages
    const wu_assembly *assembly; // of its "pieces", or NULL
    wu_list directory;           // of what its rooms place; see tenants.h
} wu_scene;

extern const wu_type wu_scene_reference_type;

// Registers scenes and all that they are made of: prefabs, rules, blackboards and tilesets.
void wu_add_logic(wu_registry *registry);

// For `check`: looks at a whole scene, which reading one entity cannot do. It is not copied.
typedef struct {
    const char *name;
    void (*review)(const wu_scene *scene, wu_registry *registry, wu_problems *problems);
} wu_scene_review;

void wu_add_scene_review(wu_registry *registry, const wu_scene_review *review);

// Is told that a scene is about to be left, while all of its entities are there. It is not copied.
typedef struct {
    const char *name;
    void (*end)(wu_world *world);
} wu_scene_ending;

void wu_add_scene_ending(wu_registry *registry, const wu_scene_ending *ending);

// Gives an id to each placement that lacks one. The last of them are those of the list `entities`.
void wu_give_ids(wu_loader *loader, const wu_node *entities, bool with_z, wu_placement *placements,
                 int count);

// Where an entity that stands for a map's object is placed: the middle of the object's base.
wu_vec wu_object_base(const wu_map_layer *layer, const wu_map_object *object);

// Asks for a change of scene, after which the entity named `who` is put at `place`, if that is
// given.
void wu_travel(wu_world *world, const wu_asset *scene, wu_name place, wu_name who);

// Loads a scene and all that it needs, if that is not done yet. Errors fail the world.
bool wu_load_scene(wu_world *world, const wu_asset *scene, wu_problems *problems);
// Ends the world's scene and starts this one. Call wu_load_scene first, to hear of its problems.
void wu_enter_scene(wu_world *world, const wu_asset *asset);

#endif
