// An assembly points into its kit, so it is stored with the names of pieces in place of pointers.
#ifndef WU_BLOCKS_KITS_STORED_ASSEMBLY_H
#define WU_BLOCKS_KITS_STORED_ASSEMBLY_H

#include "assets/archive/mould.h"
#include "blocks/kits/scenery.h"

// A part of a figure that has another colour than in the kit.
typedef struct {
    int part;
    wu_color color;
    bool transparent;
} wu_stored_paint;

typedef struct {
    wu_name piece;
    bool merged;
    const wu_stored_paint *paints;
    int paint_count;
} wu_stored_figure;

typedef struct {
    wu_vec at;
    wu_affine turned;
    wu_color tint;
    int figure;
} wu_stored_prop;

typedef struct {
    wu_name piece;
    bool is_lamp;
    int index;
    wu_vec at;
    wu_affine turned;
    wu_box reach;
} wu_stored_ornament;

typedef struct {
    wu_name kit;
    wu_list boxes;
    wu_box bounds, lit;
    const wu_stored_figure *figures;
    const wu_stored_prop *props;
    const wu_stored_ornament *ornaments;
    int figure_count;
    wu_scenery_groups prop_groups, ornament_groups;
} wu_stored_assembly;

extern const wu_mould wu_assembly_mould;

#endif
