// A *.kit.json: pieces by name. docs/kits.md states the convention that they are held to.
#ifndef WU_BLOCKS_KITS_KIT_H
#define WU_BLOCKS_KITS_KIT_H

#include "blocks/kits/boxes.h"
#include "logic/assembly_source.h"

#define WU_STARTER_KIT "stock/3d/starter.kit.json"

enum { WU_MOST_PLACED = 1 << 21, WU_DEEPEST_ASSEMBLY = 32 };

typedef struct {
    wu_color color;
    wu_name material;
} wu_bitmap_cube;

// A piece at a place, or at many; or without a piece, a marker; or voxels or a bitmap, whose cells
// each stand for one; or a terrain.
typedef struct {
    wu_placement entity; // its place, turn and id are also those of a piece
    wu_name piece, layer;
    wu_vec to, step, scale;
    int32_t repeat;
    wu_fixed tilt, roll;
    wu_color tint;
    wu_list colors;
    const wu_asset *voxels, *bitmap, *terrain;
    wu_list legend;      // a table of wu_kit_placement
    wu_bitmap_cube cube; // these three are for a bitmap's legend
    wu_fixed height, scatter;
    bool free, solid, on_terrain;
    bool fills, steps, is_cube; // whether `to`, `step` and `cube` were given
} wu_kit_placement;

extern const wu_type wu_kit_placement_list_type;

typedef struct {
    wu_name piece; // or NULL, for nothing
    int32_t weight;
    wu_fixed turn;
} wu_piece_variant;

enum { WU_USUAL_BOXES, WU_FITTED_BOXES, WU_ONE_BOX, WU_NO_BOXES, WU_STATED_BOXES };

typedef struct {
    int32_t how;    // WU_USUAL_BOXES, ...
    wu_list stated; // wu_stated_box
} wu_box_choice;

typedef struct {
    wu_vec from, to;
    int32_t ramp; // WU_NO_RAMP, ...
    wu_name material;
    uint32_t layers;
    bool one_way;
} wu_stated_box;

// What the file says of a piece.
typedef struct {
    const wu_asset *model;
    wu_name node, material;
    wu_vec pivot, scale;
    wu_fixed turn, overhang;
    wu_list cells, without;
    wu_box_choice boxes;
    float detail;
    wu_color tint;
    wu_list colors, lamps, billboards, pieces, variants;
    bool free, shadow, merge;
} wu_piece_source;

typedef struct {
    const wu_asset *base;
    wu_vec grid;
    wu_fixed scale;
    wu_list colors, pieces; // tables
} wu_kit_source;

extern const wu_type wu_kit_source_type;

typedef struct {
    wu_name name;
    const wu_piece_source *source;
    wu_affine correction; // from the model to the piece
    wu_figure figure;     // its own
    wu_figure merged;     // with that of all in it, if `source->merge`
    wu_list boxes;        // wu_piece
    wu_vec size;          // of its cells, in metres
} wu_kit_piece;

typedef struct {
    wu_kit_source source;
    wu_kit_piece *pieces; // in the file's order
    int count;
    const int32_t *by_name; // their numbers
} wu_kit;

// NULL if there is none.
const wu_kit_piece *wu_kit_piece_named(const wu_kit *kit, wu_name name);
// The same, with an error at the node if there is none.
const wu_kit_piece *wu_expect_piece(wu_problems *problems, const wu_kit *kit, wu_name name,
                                    const wu_node *node);
// Warns of each key in a node's "colors" that names no material of this piece, or with none of any.
void wu_expect_materials(wu_problems *problems, const wu_kit *kit, const wu_kit_piece *piece,
                         const wu_node *node);

// Warns where a piece departs from the convention.
void wu_check_convention(wu_problems *problems, const wu_kit *kit, const wu_kit_piece *piece,
                         const wu_node *node);

void wu_describe_kit(const void *data, json_t *facts);

// For messages: "[1, 0, 2.5]".
typedef struct {
    char text[96];
} wu_vec_text;

wu_vec_text wu_text_of_vec(wu_vec vec);

#endif
