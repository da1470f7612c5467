// The two sources of a scene's tiles and of some of its entities.
#ifndef WU_LOGIC_SCENE_PARTS_H
#define WU_LOGIC_SCENE_PARTS_H

#include "logic/scene.h"
#include "logic/tileset.h"

typedef WU_ARRAY(wu_placement) wu_placements;

extern const wu_type wu_row_layers_type;

// Makes a map of a scene's "layers", and adds the entities that their characters place.
const wu_map *wu_map_from_rows(wu_reader *reader, const wu_node *node, wu_list layers,
                               const wu_tileset *tileset, wu_placements *placements);

// A tile layer that has no size of its own takes the map's.
void wu_size_empty_layer(wu_map_layer *layer, const wu_map *map);

// Adds an entity for each object of the scene's map whose class names a prefab, and notes which.
void wu_place_objects(wu_loader *loader, wu_scene *scene, wu_placements *placements);

#endif
