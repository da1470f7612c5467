// Adds the part of a map that is on screen to a draw list.
#ifndef WU_WORLD_DRAW_MAP_H
#define WU_WORLD_DRAW_MAP_H

#include "assets/map.h"
#include "world/draw_list.h"

typedef struct {
    int64_t left, top;   // the world's pixel at the list's top left
    double milliseconds; // the time that animated tiles show
    bool tiles_only;     // leaves out objects and image layers
    bool parallax;
    bool objects; // also outlines shapes, and shows objects that are hidden or taken
    // NULL, or a flag for each object of the map, in the order of layers: it has become an entity,
    // which draws itself.
    const bool *taken;
    int to_middle[2]; // from the corner, for parallax; 0 is half of the list
} wu_map_view;

void wu_draw_map(wu_draw_list *list, const wu_map *map, const wu_map_view *view);

// The pixels that a picture of the whole map shows: its cells, wherever a layer's offset puts them.
wu_rect wu_map_picture(const wu_map *map, bool tiles_only);

#endif
