// Between layout.c, which works out where each piece goes, and setting.c, which puts it there.
#ifndef WU_BLOCKS_KITS_SETTING_H
#define WU_BLOCKS_KITS_SETTING_H

#include "blocks/kits/layout.h"

typedef struct wu_recoloring {
    wu_list colors;
    const struct wu_recoloring *outer;
} wu_recoloring;

// All that a piece has from the placements that lead to it.
typedef struct {
    wu_vec at;
    wu_affine turned;
    wu_fixed turn;
    uint64_t key; // chooses variants
    wu_color tint;
    const wu_recoloring *colors;
    const char *prefix; // of the ids of markers, or NULL
    wu_piece_layer is;
    bool tilted, free;
    bool merged; // its meshes are part of those of an assembly around it
} wu_setting;

wu_vec wu_place_within(const wu_setting *where, wu_vec offset);
// Whether boxes can be turned so.
bool wu_is_square(const wu_setting *where);

// Each adds to the layout what its layers allow.
void wu_lay_boxes(wu_layout *layout, const wu_kit_piece *piece, const wu_setting *where);
void wu_lay_prop(wu_layout *layout, const wu_kit_piece *piece, const wu_figure *figure,
                 const wu_setting *where);
void wu_lay_ornaments(wu_layout *layout, const wu_piece_source *source, const wu_setting *where);
void wu_lay_marker(wu_layout *layout, const wu_placement *entity, const wu_setting *where);
// Notes the cells that a piece takes, and warns if they are not those of the grid.
void wu_keep_to_grid(wu_layout *layout, const wu_kit_piece *piece, const wu_setting *where);
// Either may be NULL.
const char *wu_prefixed_id(wu_layout *layout, const char *prefix, const char *id);

#endif
