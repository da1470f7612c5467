// An action that changes a tile, and a condition that looks at one.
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
} spot;

static const wu_field spot_fields[] = {
    WU_FIELD(spot, tile, .help = "A character of the scene's tileset; without one, empty."),
    WU_FIELD(spot, number, .range = {0, WU_TILE_BITS},
             .help = "In place of a character, the tile's number in a Tiled map."),
    WU_FIELD(spot, layer, .help = "The name of a tile layer; else the first."),
    WU_FIELD_OF(spot, near, &wu_target_type, .initial = "\"self\"",
                .help = "At whose place; the scene's is the origin."),
    WU_FIELD(spot, offset, .unit = "px", .help = "From there to any point of the cell."),
};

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

void wu_add_tiles(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("set_tile", spot, spot_fields), .short_for = "tile",
         .help = "Changes one cell until the scene ends; outside its layer it does nothing."},
        run_set_tile};
    static const wu_condition condition = {{WU_STRUCT("tile", spot, spot_fields),
                                            .short_for = "tile",
                                            .help = "A cell holds this tile, flipped or not."},
                                           tile_is_there};
    wu_add_component(registry, &wu_tile_edits_component);
    wu_add_action(registry, &action);
    wu_add_condition(registry, &condition);
}
