// Actions that change tiles and their links, and conditions that look at them.
#include "assets/clips.h"
#include "blocks/stock.h"
#include "blocks/tiles/tile_names.h"
#include "logic/scene.h"
#include "logic/tileset.h"

static const wu_tileset *tileset_of(const wu_world *world) {
    static const wu_tileset none = {0};
    const wu_scene *scene = wu_scene_asset(world) ? wu_scene_asset(world)->data : NULL;
    return scene && scene->tileset ? scene->tileset->data : &none;
}

bool wu_tile_named(const wu_world *world, const char *character, uint32_t *tile) {
    const wu_tileset *tileset = tileset_of(world);
    *tile = 0;
    for (int i = 0; i < tileset->symbols.count; i++) {
        if (!wu_equal(((const wu_entry *)tileset->symbols.items)[i].key, character)) continue;
        *tile = tileset->cells[i];
        return true;
    }
    return !character || wu_equal(character, ".") || wu_equal(character, " ");
}

wu_name wu_name_of_tile(const wu_world *world, uint32_t tile) {
    const wu_tileset *tileset = tileset_of(world);
    int symbol = (int)(tile & WU_TILE_BITS) - 1;
    if (symbol < 0 || symbol >= tileset->symbols.count) return NULL;
    return ((const wu_entry *)tileset->symbols.items)[symbol].key;
}

typedef struct {
    wu_name tile, layer, near;
    int32_t number;
    wu_vec offset;
    wu_list cells;
    int32_t side;
} spot;

static const wu_type side_type = {WU_ENUM("n", "e", "s", "w"), .name = "side",
                                  .help = "One side of a cell; n is up."};

static const wu_type layer_name_type = {WU_MENTION(WU_LAYER_NAMES)};
static const wu_type character_type = {WU_MENTION(WU_TILE_NAMES)};

#define TILE_FIELDS(without)                                                                       \
    WU_FIELD_OF(spot, tile, &character_type,                                                       \
                .help = "A character of the scene's tileset; without one, " without "."),          \
        WU_FIELD(spot, number, .range = {0, WU_TILE_BITS},                                         \
                 .help = "In place of a character, the tile's number in a Tiled map.")
#define PLACE_FIELDS                                                                               \
    WU_FIELD_OF(spot, layer, &layer_name_type,                                                     \
                .help = "The name of a tile layer; else the first."),                              \
        WU_FIELD_OF(spot, near, &wu_target_type, .initial = "\"self\"",                            \
                    .help = "At whose place; the scene's is the origin."),                         \
        WU_FIELD(spot, offset, .unit = "px", .help = "From there to any point of the cell.")
#define CELLS_FIELD                                                                                \
    WU_FIELD_OF(spot, cells, &wu_int_list_type, .range = {0, UINT16_MAX},                          \
                .help = "How many columns and rows, from that cell on; else the whole layer.")
#define SIDE_FIELD                                                                                 \
    WU_FIELD_OF(spot, side, &side_type, .required = true, .help = "Where the other cell is.")

static const wu_field spot_fields[] = {TILE_FIELDS("empty"), PLACE_FIELDS};
static const wu_field fill_fields[] = {TILE_FIELDS("empty"), PLACE_FIELDS, CELLS_FIELD};
static const wu_field reset_fields[] = {PLACE_FIELDS, CELLS_FIELD};
static const wu_field link_fields[] = {SIDE_FIELD, TILE_FIELDS("both keep theirs"), PLACE_FIELDS};
static const wu_field side_fields[] = {SIDE_FIELD, PLACE_FIELDS};

static void check_cells(wu_reader *reader, const wu_node *node, void *value) {
    if (json_is_object(node->json)) wu_expect_numbers(reader, node, "cells", 2, "[columns, rows]");
}

static bool find_cell(wu_world *world, const wu_cast *cast, const spot *spot, wu_cell *cell,
                      uint32_t *tile) {
    const wu_transform *near =
        wu_get(world, wu_target(world, cast, spot->near), &wu_transform_component);
    int layer = wu_tile_layer(world, spot->layer);
    if (layer < 0)
        wu_fail(world, "this scene has no tile layer \"%s\"; name one of its layers",
                spot->layer ? spot->layer : "");
    else if (!wu_tile_named(world, spot->tile, tile))
        wu_fail(world, "this scene's tileset has no \"%s\"; use one of its characters", spot->tile);
    else if (spot->number >= wu_scene_map(world)->tile_count)
        wu_fail(world, "this scene has no tile %d; use 0 to %d", spot->number,
                wu_scene_map(world)->tile_count - 1);
    if (!near || layer < 0 || wu_world_failure(world)) return false;
    if (spot->number) *tile = (uint32_t)spot->number;
    *cell = wu_cell_at(world, layer, wu_vec_add(near->position, spot->offset));
    return true;
}

static void run_set_tile(wu_world *world, wu_cast *cast, const void *data) {
    wu_cell cell;
    uint32_t tile = 0;
    if (find_cell(world, cast, data, &cell, &tile)) wu_set_tile(world, cell, tile);
}

static bool tile_is_there(wu_world *world, const wu_cast *cast, const void *data) {
    wu_cell cell;
    uint32_t tile = 0;
    return find_cell(world, cast, data, &cell, &tile) &&
           (wu_tile_in(world, cell) & WU_TILE_BITS) == (tile & WU_TILE_BITS);
}

static wu_rect area_of(const wu_world *world, const spot *spot, wu_cell cell) {
    const int32_t *size = spot->cells.items;
    return spot->cells.count == 2 ? (wu_rect){cell.column, cell.row, size[0], size[1]}
                                  : wu_scene_map(world)->layers[cell.layer].area;
}

static void run_fill(wu_world *world, wu_cast *cast, const void *data) {
    wu_cell cell;
    uint32_t tile = 0;
    if (find_cell(world, cast, data, &cell, &tile))
        wu_fill_tiles(world, cell.layer, area_of(world, data, cell), tile);
}

static void run_reset(wu_world *world, wu_cast *cast, const void *data) {
    wu_cell cell;
    uint32_t tile = 0;
    if (find_cell(world, cast, data, &cell, &tile))
        wu_reset_tiles(world, cell.layer, area_of(world, data, cell));
}

static void run_link(wu_world *world, wu_cast *cast, const void *data) {
    wu_cell cell;
    uint32_t tile = 0;
    if (find_cell(world, cast, data, &cell, &tile))
        wu_link_tiles(world, cell, wu_cell_beside(cell, ((const spot *)data)->side), tile);
}

static void run_unlink(wu_world *world, wu_cast *cast, const void *data) {
    wu_cell cell;
    uint32_t tile = 0;
    if (find_cell(world, cast, data, &cell, &tile))
        wu_unlink_tiles(world, cell, wu_cell_beside(cell, ((const spot *)data)->side));
}

static bool link_is_there(wu_world *world, const wu_cast *cast, const void *data) {
    wu_cell cell;
    uint32_t tile = 0;
    return find_cell(world, cast, data, &cell, &tile) &&
           wu_is_linked(world, cell, ((const spot *)data)->side);
}

void wu_add_tiles(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("set_tile", spot, spot_fields), .short_for = "tile",
          .help = "Changes one cell; outside its layer it does nothing."},
         run_set_tile},
        {{WU_STRUCT("fill_tiles", spot, fill_fields), .short_for = "tile", .check = check_cells,
          .help = "Fills or clears a rectangle of cells, or a layer."},
         run_fill},
        {{WU_STRUCT("reset_tiles", spot, reset_fields), .short_for = "layer", .check = check_cells,
          .help = "Puts back the scene's own tiles in a rectangle of cells, or a layer."},
         run_reset},
        {{WU_STRUCT("link_tiles", spot, link_fields), .short_for = "side",
          .help = "Links a cell and its neighbour, after putting a tile in both."},
         run_link},
        {{WU_STRUCT("unlink_tiles", spot, side_fields), .short_for = "side",
          .help = "Cuts the link between a cell and its neighbour."},
         run_unlink},
    };
    static const wu_condition conditions[] = {
        {{WU_STRUCT("tile", spot, spot_fields), .short_for = "tile",
          .help = "A cell holds this tile, flipped or not."},
         tile_is_there},
        {{WU_STRUCT("linked", spot, side_fields), .short_for = "side",
          .help = "A cell is linked to its neighbour."},
         link_is_there},
    };
    static const wu_system system = {"announce_tiles", WU_PHASE_ANIMATE, wu_announce_tiles,
                                     .unpaused = true};
    wu_add_component(registry, &wu_tile_edits_component);
    wu_add_system(registry, &system);
    wu_add_event(
        registry, wu_tiles_changed_event,
        "To the scene, once a tick at most for each layer whose cells or links were changed; the detail is its name.");
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
}
