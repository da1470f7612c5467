// The placements that make a landscape: a "terrain", and a "bitmap" whose colours each stand for a
// cube, a piece or a marker. docs/terrain-maps.md is the manual.
#ifndef WU_BLOCKS_KITS_BITMAP_H
#define WU_BLOCKS_KITS_BITMAP_H

#include "blocks/kits/layout.h"

// What one colour of a bitmap stands for.
typedef struct {
    wu_color color;
    wu_kit_placement placed;   // at its height
    const wu_kit_piece *piece; // NULL for a marker
} wu_bitmap_sign;

typedef struct {
    wu_image picture;
    wu_vec step;
    const wu_bitmap_sign *signs;
    int sign_count;
} wu_bitmap;

// For the check of a placement that has a bitmap.
void wu_check_bitmap(wu_reader *reader, const wu_node *node, const wu_kit_placement *placed);
// False after reporting what is wrong with its legend.
bool wu_read_bitmap(wu_layout *layout, const wu_kit_placement *placed, const wu_node *node,
                    wu_bitmap *bitmap);
// NULL if the pixel stands for nothing.
const wu_bitmap_sign *wu_sign_at(const wu_bitmap *bitmap, int x, int y);

// Gives the layout the terrain that is among these, and reports those that cannot be placed.
bool wu_find_terrain(wu_layout *layout, wu_list placements);
// The height of the layout's terrain, or 0 if it has none.
wu_fixed wu_terrain_under(const wu_layout *layout, wu_vec place);
// How much lower than there it may be, within a cell of this size about the place.
wu_fixed wu_terrain_dip(const wu_layout *layout, wu_vec place, wu_vec size);

#endif
