// Laying out placements: fills, repeats, variants and assemblies come apart into flat lists.
#ifndef WU_BLOCKS_KITS_LAYOUT_H
#define WU_BLOCKS_KITS_LAYOUT_H

#include "blocks/kits/assembly.h"
#include "blocks/kits/kit.h"
#include "blocks/space/likeness.h"

// A lamp or a billboard at a place.
typedef struct {
    const wu_likeness *likeness;
    const void *value;
    wu_vec at;
    wu_affine turned; // has no translation
    wu_box reach;
} wu_ornament;

// Where a prop is from, for messages.
typedef struct {
    const wu_kit_piece *piece;
    int placement;
} wu_provenance;

typedef struct {
    wu_loader *loader;
    const wu_kit *kit;
    wu_list layers;             // a table of wu_piece_layer
    bool *used;                 // by layer
    wu_arena *arena;            // for figures and markers
    wu_node list;               // of the outermost placements
    int placement;              // the one of those at hand
    bool said_angle, said_grid; // of that one, so that a fill is reported once
    int64_t placed;
    json_t *recolorings; // the number of each figure in `figures`
    WU_ARRAY(const wu_figure *) figures;

    WU_ARRAY(wu_prop) props;
    WU_ARRAY(wu_provenance) provenances; // by prop
    WU_ARRAY(wu_ornament) ornaments;
    WU_ARRAY(wu_placement) markers;
    wu_boxes boxes;
    wu_box cells; // around those of all pieces that keep to the grid; empty while min.x > max.x
    const struct wu_terrain_file *terrain; // these three are as an assembly's
    wu_piece ground;
    wu_painted painted;
} wu_layout;

// `node` is the object whose "pieces" will be laid out.
wu_layout wu_begin_layout(wu_loader *loader, const wu_kit *kit, const wu_node *node);
void wu_end_layout(wu_layout *layout);

// A scene's or a room's.
void wu_lay_out_pieces(wu_layout *layout, const wu_assembly_source *source);
// One piece about the origin, off the grid, and with none of the meshes in it merged.
void wu_lay_out_piece(wu_layout *layout, const wu_kit_piece *piece);

// Warns of props that lie in one place.
void wu_report_duplicates(const wu_layout *layout);
// False, after an error at the node, if merging them would make too much.
bool wu_can_merge(const wu_layout *layout, const wu_node *node);

// Reports what is wrong within a piece, gives it its size, and merges it if it asks for that. Those
// that it holds must have been tried.
bool wu_try_assembly(wu_loader *loader, const wu_kit *kit, wu_kit_piece *piece,
                     const wu_node *node);

// Quarter turns are exact.
wu_affine wu_turned_and_scaled(wu_fixed degrees, wu_point scale);

// Its props and ornaments in groups, in the loader's arena. `bounds` grows to hold all meshes.
const struct wu_scenery_parts *wu_group_scenery(const wu_layout *layout, bool merge,
                                                wu_box *bounds);

// The wu_prop and the wu_ornament of an assembly, for tools.
wu_list wu_props_of(const wu_assembly *assembly);
wu_list wu_ornaments_of(const wu_assembly *assembly);

#define WU_NO_BOUNDS                                                                               \
    ((wu_box){wu_vec_of(WU_FARTHEST, WU_FARTHEST, WU_FARTHEST),                                    \
              wu_vec_of(-WU_FARTHEST, -WU_FARTHEST, -WU_FARTHEST)})

#endif
