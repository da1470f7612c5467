// How each kind of cube looks, as worked out from its textures.
#ifndef WU_BLOCKS_LAND_DRAWING_COATS_H
#define WU_BLOCKS_LAND_DRAWING_COATS_H

#include "blocks/land/cubes.h"
#include "world/draw_land.h"

typedef struct {
    uint32_t tile;
    wu_color mean;
} wu_swatch;

typedef struct {
    const wu_cube_kind *kind;
    struct {
        const wu_swatch *items; // at least one
        int count;
    } variants[WU_CUBE_FACES];
    wu_plot_layer layer;
    bool shades; // it darkens the corners beside it
} wu_coat;

typedef struct {
    const wu_coat *items; // by wu_cube
    const wu_image *sheet;
    int tile_side;
    float longest_light;
} wu_coats;

wu_coats wu_coats_of(wu_arena *arena, const wu_cubes *cubes);
wu_swatch wu_swatch_of(const wu_image *sheet, wu_rect frame);

static inline int wu_face_of(wu_plot_facing facing) {
    return facing == WU_TOWARD_Y ? WU_CUBE_TOP
           : facing == WU_FROM_Y ? WU_CUBE_BOTTOM
                                 : WU_CUBE_SIDE;
}

#endif
