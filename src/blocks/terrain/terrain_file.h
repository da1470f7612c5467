// A *.terrain.json: ground whose heights come from a picture. It is worked out once as it loads,
// and a scene places it among its pieces. docs/terrain-maps.md is the manual.
#ifndef WU_BLOCKS_TERRAIN_TERRAIN_FILE_H
#define WU_BLOCKS_TERRAIN_TERRAIN_FILE_H

#include "assets/catalogue.h"
#include "collide/height_map.h"
#include "world/draw_space.h"

enum { WU_WIDEST_TERRAIN = 2049 }; // pixels

typedef struct {
    wu_color color;
    wu_fixed above, steeper;
} wu_terrain_band;

// What the file says.
typedef struct {
    const wu_asset *heights, *texture;
    wu_fixed cell_size, height, steepest, texture_size;
    int32_t smoothing;
    wu_name material;
    wu_list bands; // wu_terrain_band
    bool crisp, cel;
} wu_terrain_source;

typedef struct wu_terrain_file {
    wu_terrain_source source;
    wu_height_map map;
    const wu_mesh *patches; // row by row, each about its own least corner
    int across, along;
} wu_terrain_file;

extern const wu_type wu_terrain_type; // a field that names one

// Fills in the patches, from the rest.
void wu_mesh_terrain(wu_arena *arena, wu_terrain_file *terrain);
void wu_draw_terrain(wu_draw_space *space, const wu_terrain_file *terrain, wu_vec corner);

// A sheet's first frame, which may be a copy in the arena.
wu_image wu_first_frame_of(wu_arena *arena, const wu_asset *sheet);

#endif
