// What a kit's file may say, and a placement in any file.
#include "blocks/kits/kit.h"

#include "assets/sheet.h"
#include "blocks/kits/bitmap.h"
#include "blocks/kits/legend.h"
#include "blocks/physics/physics.h"
#include "blocks/space/billboard.h"
#include "blocks/space/lamp.h"
#include "blocks/space/model.h"
#include "blocks/terrain/terrain_file.h"
#include "data/schema.h"
#include "logic/prefab_checks.h"

#define METRES .range = {-1e7, 1e7}, .unit = "m"
#define DEGREES .range = {-3600, 3600}, .unit = "degrees"
#define SCALE .initial = "1", .range = {0.0001, 1000}

// Reports the first of these keys that the node has.
static bool refuse_keys(wu_reader *reader, const wu_node *node, const char *const *keys,
                        const char *reason) {
    for (; *keys; keys++) {
        wu_node member = wu_member(node, *keys);
        if (member.json)
            return wu_error(reader->problems, wu_key_place(&member), "conflict", "\"%s\" %s", *keys,
                            reason);
    }
    return true;
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define MARKER_KEYS "prefab", "name", "components", "build", "rules"

// Returns whether it places a terrain or a bitmap.
static bool check_landscape(wu_reader *reader, const wu_node *node, wu_kit_placement *placed) {
    if (placed->terrain) {
        refuse_keys(reader, node,
                    KEYS("piece", MARKER_KEYS, "id", "turn", "to", "repeat", "step", "layer",
                         "free", "solid", "scale", "tilt", "roll", "tint", "colors", "on_terrain",
                         "voxels", "bitmap", "legend"),
                    "does not go with \"terrain\", which takes only an \"at\"; remove it");
    } else if (placed->bitmap) {
        refuse_keys(reader, node,
                    KEYS("piece", MARKER_KEYS, "to", "repeat", "tilt", "roll", "scale", "voxels"),
                    "does not go with \"bitmap\"; say it in the \"legend\"");
        placed->on_terrain |= !wu_member(node, "on_terrain").json;
        wu_check_bitmap(reader, node, placed);
    }
    return placed->terrain || placed->bitmap;
}

static void check_placement(wu_reader *reader, const wu_node *node, void *value) {
    wu_kit_placement *placed = value;
    const wu_prefab *prefab = &placed->entity.prefab;
    placed->fills = wu_member(node, "to").json;
    placed->steps = wu_member(node, "step").json;
    placed->is_cube = wu_member(node, "cube").json;
    if (check_landscape(reader, node, placed)) return;
    if (placed->is_cube) {
        refuse_keys(
            reader, node,
            KEYS("piece", MARKER_KEYS, "id", "to", "repeat", "step", "scale", "turn", "tilt",
                 "roll", "colors"),
            "does not go with \"cube\", which fills its cell up to its \"height\"; remove it");
        return;
    }
    if (placed->voxels) {
        refuse_keys(reader, node,
                    KEYS("piece", "prefab", "name", "components", "build", "rules", "to", "repeat",
                         "tilt", "roll", "on_terrain"),
                    "does not go with \"voxels\"; say it in the \"legend\"");
        wu_check_legend(reader, node, placed);
        return;
    }
    refuse_keys(reader, node, KEYS("legend"), "does nothing alone; add \"voxels\" or a \"bitmap\"");
    if (placed->fills)
        refuse_keys(reader, node, KEYS("repeat"),
                    "and \"to\" both say how many there are; keep one");
    else if (placed->repeat > 1 && wu_vec_is_zero(placed->step))
        refuse_keys(reader, node, KEYS("repeat"),
                    "would put them all in one place; add a \"step\", such as [2, 0, 0]");
    else if (!wu_member(node, "repeat").json)
        refuse_keys(reader, node, KEYS("step"), "does nothing alone; add \"repeat\" or \"to\"");
    if (placed->piece) {
        refuse_keys(reader, node, KEYS("prefab", "name", "components", "build", "rules"),
                    "is for a marker, and this places a piece; make two placements of it");
    } else if (!prefab->base && !prefab->name && !prefab->parts.count && !placed->entity.id &&
               !prefab->build.count && !prefab->rules.count && placed->repeat) {
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this places nothing; add a \"piece\", or for a marker a \"prefab\"");
    } else {
        refuse_keys(reader, node, KEYS("scale", "tilt", "roll", "tint", "colors", "solid"),
                    "is for a piece, and this is a marker; say it under \"components\"");
        wu_check_placed(reader, node, value);
    }
}

#define ENTITY_FIELD(member, its_type, ...)                                                        \
    { #member, offsetof(wu_kit_placement, entity.member), its_type, __VA_ARGS__ }

static const wu_type legend_type;

static const wu_field cube_fields[] = {
    WU_FIELD(wu_bitmap_cube, color, .initial = "\"#fff\"", .help = "Its colour."),
    WU_FIELD(wu_bitmap_cube, material, .help = "What a body that stands on it reports."),
};
static const wu_type cube_type = {WU_STRUCT("bitmap cube", wu_bitmap_cube, cube_fields),
                                  .short_for = "color",
                                  .help = "A plain solid block that fills a pixel's cell."};

// The first of these are only for an entry of a legend, and the last only for a placement.
enum { ENTRY_FIELDS = 3, OUTER_FIELDS = 5 };
static const wu_field placement_fields[] = {
    WU_FIELD_OF(wu_kit_placement, cube, &cube_type, .help = "For a bitmap, in place of a piece."),
    WU_FIELD(wu_kit_placement, height, .range = {0, 1000}, .unit = "m",
             .help = "For a bitmap: it is made so tall. At 0 it is as it comes, and a cube 1 m."),
    WU_FIELD(wu_kit_placement, scatter, .range = {0, 1},
             .help = "For a bitmap: over how much of its cell it may stray from the middle."),
    WU_FIELD(wu_kit_placement, piece, .help = "Its name in the kit. A marker has none."),
    ENTITY_FIELD(at, &wu_vec_type, .range = {-1e10, 1e10}, .unit = "m",
                 .help = "Where its pivot is."),
    ENTITY_FIELD(turn, &wu_fixed_type, DEGREES,
                 .help = "About y. What is solid turns by quarter turns only."),
    WU_FIELD(wu_kit_placement, to, .range = {-1e10, 1e10}, .unit = "m",
             .help = "Fills all from \"at\" to here, on every axis."),
    WU_FIELD(wu_kit_placement, repeat, .initial = "1", .range = {0, WU_MOST_PLACED},
             .help = "So many in a row."),
    WU_FIELD(wu_kit_placement, step, METRES,
             .help = "From one to the next. A fill's is otherwise the size of the piece's cells."),
    WU_FIELD(wu_kit_placement, layer, .help = "For \"piece_layers\"."),
    WU_FIELD(wu_kit_placement, free, .help = "It may lie off the grid."),
    WU_FIELD(wu_kit_placement, solid, .initial = "true", .help = "Whether its boxes count."),
    WU_FIELD(wu_kit_placement, scale, SCALE, .uniform = true,
             .help = "About its pivot, boxes and all."),
    WU_FIELD(wu_kit_placement, tilt, DEGREES, .help = "About its own x, if it is not solid."),
    WU_FIELD(wu_kit_placement, roll, DEGREES, .help = "About its own z, if it is not solid."),
    WU_FIELD(wu_kit_placement, tint, .initial = "\"#fff\"", .help = "Multiplies its colours."),
    WU_FIELD_OF(wu_kit_placement, colors, &wu_colors_type,
                .help = "New colours for its materials, by their names."),
    WU_PREFAB_FIELDS("prefab"),
    ENTITY_FIELD(id, &wu_entity_name_type,
                 .help = "A marker's. An assembly's goes before those of its markers, with a _."),
    WU_FIELD_OF(wu_kit_placement, voxels, &wu_model_type,
                .help =
                    "A .vox, each voxel of which is a cell of the grid, or one \"step\" large."),
    WU_FIELD_OF(wu_kit_placement, bitmap, &wu_sheet_asset_type,
                .help = "A picture, each pixel of which is a cell. Its top left one is at \"at\"."),
    WU_FIELD_OF(wu_kit_placement, terrain, &wu_terrain_type,
                .help = "A *.terrain.json, with its top left pixel at \"at\"."),
    WU_FIELD(wu_kit_placement, on_terrain,
             .help =
                 "Its y counts from the terrain beneath each copy. A bitmap's does unless told."),
    WU_FIELD_OF(wu_kit_placement, legend, &legend_type,
                .help =
                    "What each colour stands for, by \"#rrggbb\"; or for voxels, by its index."),
};
static const wu_type legend_entry_type = {
    "voxel",
    "The piece or marker in a voxel's or a pixel's cell. Its \"at\" counts from the middle of the cell's base.",
    .kind = &wu_struct_kind,
    .size = sizeof(wu_kit_placement),
    .fields = placement_fields,
    .field_count = WU_COUNT(placement_fields) - OUTER_FIELDS,
    .short_for = "piece",
    .check = check_placement};
static const wu_type legend_type = {WU_TABLE(&legend_entry_type)};
static const wu_type placement_type = {
    .name = "placement",
    .kind = &wu_struct_kind,
    .size = sizeof(wu_kit_placement),
    .fields = placement_fields + ENTRY_FIELDS,
    .field_count = WU_COUNT(placement_fields) - ENTRY_FIELDS,
    .short_for = "piece",
    .check = check_placement,
    .help = "A piece of a kit at a place, or a marker that spawns an entity."};
const wu_type wu_kit_placement_list_type = {WU_LIST(&placement_type)};

static void check_box(wu_reader *reader, const wu_node *node, void *value) {
    const wu_stated_box *box = value;
    for (int axis = 0; axis < WU_AXES; axis++)
        if (box->from.axis[axis] == box->to.axis[axis]) {
            wu_error(reader->problems, wu_node_place(node), "out-of-range",
                     "this box has no size along %c; make \"from\" and \"to\" differ there",
                     "xyz"[axis]);
            return;
        }
}

static const wu_field box_fields[] = {
    WU_FIELD(wu_stated_box, from, METRES, .required = true, .help = "A corner, from the pivot."),
    WU_FIELD(wu_stated_box, to, METRES, .required = true, .help = "The opposite corner."),
    WU_FIELD_OF(wu_stated_box, ramp, &wu_ramp_type,
                .help = "Makes its top a slope from one edge of its base to the far top edge."),
    WU_FIELD(wu_stated_box, one_way, .help = "Whether it is solid from above only."),
    WU_FIELD(wu_stated_box, material, .help = "In place of the piece's."),
    WU_FIELD_OF(wu_stated_box, layers, &wu_layers_type, .initial = "[\"world\"]",
                .help = "It stops the bodies whose mask has one of these."),
};
static const wu_type box_type = {WU_STRUCT("piece box", wu_stated_box, box_fields),
                                 .check = check_box, .help = "Something to collide with."};
static const wu_type box_list_type = {WU_LIST(&box_type)};
static const wu_type box_word_type = {WU_ENUM("nodes", "fit", "bounds", "none")};

static bool read_boxes(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_box_choice *choice = value;
    *choice = (wu_box_choice){WU_STATED_BOXES};
    if (json_is_string(node->json)) return wu_read(reader, node, &box_word_type, &choice->how);
    return json_is_array(node->json) ? wu_read(reader, node, &box_list_type, &choice->stated)
                                     : wu_wrong_type(reader, node, type);
}

static json_t *write_boxes(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_box_choice *choice = value;
    return choice->how == WU_STATED_BOXES ? wu_write(registry, &box_list_type, &choice->stated)
                                          : wu_write(registry, &box_word_type, &choice->how);
}

static json_t *boxes_schema(wu_schema *schema, const wu_type *type) {
    return json_pack("{sss[oo]}", "title", "nodes, fit, bounds, none, or list of piece box",
                     "anyOf", wu_schema_of(schema, &box_word_type),
                     wu_schema_of(schema, &box_list_type));
}

static const wu_kind boxes_kind = {read_boxes, write_boxes, .schema = boxes_schema,
                                   .looks = "a list of boxes, or \"fit\", \"bounds\" or \"none\""};
static const wu_type boxes_type = {.kind = &boxes_kind, .size = sizeof(wu_box_choice)};

static const wu_field variant_fields[] = {
    WU_FIELD(wu_piece_variant, piece, .help = "Without one, nothing is placed."),
    WU_FIELD(wu_piece_variant, weight, .initial = "1", .range = {1, 1e6},
             .help = "How often it is chosen, against the others."),
    WU_FIELD(wu_piece_variant, turn, DEGREES, .help = "Is added to the placement's."),
};
static const wu_type variant_type = {WU_STRUCT("variant", wu_piece_variant, variant_fields),
                                     .short_for = "piece", .help = "One choice for a piece."};
static const wu_type variants_type = {WU_LIST(&variant_type)};
static const wu_type billboards_type = {WU_LIST(&wu_billboard_component.type)};
static const wu_type lamps_type = {WU_LIST(&wu_lamp_type)};

static void check_piece(wu_reader *reader, const wu_node *node, void *value) {
    const wu_piece_source *piece = value;
    wu_node cells = wu_member(node, "cells");
    if (cells.json && piece->cells.count != 3)
        wu_error(reader->problems, wu_node_place(&cells), "wrong-type",
                 "\"cells\" counts them along x, y and z; write three whole numbers");
    if (!piece->model)
        refuse_keys(reader, node, KEYS("node", "without", "pivot", "scale", "turn"),
                    "is about a model, and this piece has none; add its \"model\"");
}

static const wu_field piece_fields[] = {
    WU_FIELD_OF(wu_piece_source, model, &wu_model_type, .help = "What it looks like."),
    WU_FIELD(wu_piece_source, node,
             .help = "Takes only this node and those under it, about the node's own origin."),
    WU_FIELD_OF(wu_piece_source, without, &wu_name_list_type,
                .help = "Nodes to leave out, with those under them."),
    WU_FIELD(wu_piece_source, pivot, .range = {-1e7, 1e7},
             .help = "The place in the model, in its own units, that becomes the piece's pivot."),
    WU_FIELD(wu_piece_source, scale, SCALE, .uniform = true,
             .help = "Of the model, about the pivot."),
    WU_FIELD(wu_piece_source, turn, DEGREES, .help = "Of the model, about the pivot."),
    WU_FIELD_OF(wu_piece_source, cells, &wu_int_list_type, .range = {1, 1000},
                .help = "How many it takes along x, y and z; else one, or as many as its pieces."),
    WU_FIELD(wu_piece_source, free, .help = "It is a prop, which keeps to no grid or cells."),
    WU_FIELD(wu_piece_source, overhang, .range = {0, 1e7}, .unit = "m",
             .help = "How far it is meant to stick out of its cells."),
    WU_FIELD_OF(wu_piece_source, boxes, &boxes_type,
                .help =
                    "What collides. At first, the model's collision nodes, or else it is fitted."),
    WU_FIELD(wu_piece_source, detail, .initial = "0.25", .range = {0.01, 100}, .unit = "m",
             .help = "How closely fitted boxes follow the mesh."),
    WU_FIELD(wu_piece_source, material, .help = "What a body that stands on it reports."),
    WU_FIELD(wu_piece_source, tint, .initial = "\"#fff\"", .help = "Multiplies its colours."),
    WU_FIELD_OF(wu_piece_source, colors, &wu_colors_type,
                .help = "New colours for its materials, by their names."),
    WU_FIELD(wu_piece_source, shadow, .initial = "true",
             .help = "Whether its model shades the sun."),
    WU_FIELD_OF(wu_piece_source, lamps, &lamps_type, .help = "Their offsets are from its pivot."),
    WU_FIELD_OF(wu_piece_source, billboards, &billboards_type, .help = "The same, as for flames."),
    WU_FIELD_OF(wu_piece_source, pieces, &wu_kit_placement_list_type,
                .help = "Makes it an assembly: other pieces and markers, about its pivot."),
    WU_FIELD(wu_piece_source, merge, .help = "Joins the meshes of all that is in it."),
    WU_FIELD_OF(wu_piece_source, variants, &variants_type,
                .help = "One of these is chosen at each place, and always the same."),
};
static const wu_type piece_type = {WU_STRUCT("piece", wu_piece_source, piece_fields),
                                   .short_for = "model", .check = check_piece,
                                   .help = "What a kit has to place."};
static const wu_type pieces_type = {WU_TABLE(&piece_type)};

// `base` is the first member, so `value` is the whole source.
static bool read_base(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_asset *base = NULL;
    if (!wu_read(reader, node, &wu_kit_type, &base)) return false;
    wu_kit_source *source = value;
    if (base) *source = ((const wu_kit *)base->data)->source;
    source->base = base;
    return true;
}

static json_t *write_base(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &wu_kit_type, value);
}

static const wu_kind base_kind = {read_base, write_base, .looks = "a file's path in quotes",
                                  .schema = wu_path_schema};
static const wu_type base_type = {.kind = &base_kind, .size = sizeof(wu_asset *), .family = "kit"};

static void check_kit(wu_reader *reader, const wu_node *node, void *value) {
    wu_node grid = wu_member(node, "grid");
    if (!((const wu_kit_source *)value)->grid.z)
        wu_error(reader->problems, wu_node_place(&grid), "wrong-type",
                 "\"grid\" is a cell's width, height and depth; write three numbers");
}

static const wu_field kit_fields[] = {
    {"extends", offsetof(wu_kit_source, base), &base_type,
     .help = "The kit that it starts from. Its assemblies take this one's pieces."},
    WU_FIELD(wu_kit_source, grid, .initial = "[2, 3, 2]", .range = {0.01, 1000}, .unit = "m",
             .help = "The size of a cell."),
    WU_FIELD(wu_kit_source, scale, SCALE, .help = "Of all of its models."),
    WU_FIELD_OF(wu_kit_source, colors, &wu_colors_type,
                .help = "New colours for the materials of all its pieces, by their names."),
    WU_FIELD_OF(wu_kit_source, pieces, &pieces_type,
                .help = "By name. Fields left out of an inherited one stay as they were."),
};
const wu_type wu_kit_source_type = {WU_STRUCT("kit", wu_kit_source, kit_fields), .check = check_kit,
                                    .help = "Pieces to build a 3D scene or a room from."};
