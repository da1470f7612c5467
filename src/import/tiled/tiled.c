// Maps from the Tiled editor, as kinds of asset. docs/tiled.md says what they mean to a game.
#include "import/importers.h"
#include "import/tiled/import.h"

#include <stdlib.h>

static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                           NULL};

static int read_size(const wu_tiled_element *root, const char *key, int least, int most) {
    return wu_tiled_require(root, key) ? wu_tiled_whole(root, key, 1, least, most) : 1;
}

static wu_fixed read_origin(const wu_tiled_element *root, const char *key) {
    return wu_from_double(wu_tiled_number(root, key, 0, -WU_TILED_FARTHEST, WU_TILED_FARTHEST));
}

static void read_grid(const wu_tiled_element *root, wu_map *map) {
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const parities[] = {"odd", "even", NULL};
    map->orientation = wu_tiled_choice(root, "orientation", orientations);
    map->infinite = wu_tiled_flag(root, "infinite", false);
    map->tile_width = read_size(root, "tilewidth", 1, WU_LARGEST_IMAGE_SIDE);
    map->tile_height = read_size(root, "tileheight", 1, WU_LARGEST_IMAGE_SIDE);
    int most = WU_TILED_FARTHEST / 2, least = map->infinite ? 0 : 1;
    map->width = read_size(root, "width", least, most / map->tile_width);
    map->height = read_size(root, "height", least, most / map->tile_height);
    int order = wu_tiled_choice(root, "renderorder", orders);
    map->draws_leftward = order & 1;
    map->draws_upward = order & 2;
    map->stagger_x = wu_tiled_choice(root, "staggeraxis", axes);
    map->stagger_even = wu_tiled_choice(root, "staggerindex", parities);
    if (map->orientation == WU_HEXAGONAL)
        map->hex_side = wu_tiled_whole(root, "hexsidelength", 0, 0,
                                       map->stagger_x ? map->tile_width : map->tile_height);
    map->parallax_origin_x = read_origin(root, "parallaxoriginx");
    map->parallax_origin_y = read_origin(root, "parallaxoriginy");
    map->background = wu_tiled_color(root, "backgroundcolor", (wu_color){0});
}

static const void *load(wu_loader *loader) {
    wu_arena *arena = loader->reader.arena;
    wu_tiled_import import = {loader, arena, loader->scratch, loader->reader.problems,
                              WU_NEW(arena, wu_map, 1)};
    int errors = import.problems->errors;
    import.root = wu_tiled_read_root(&import, loader->path, "map");
    if (import.root) read_grid(import.root, import.map);
    // Layers are measured against the grid, so a wrong grid would make them all look wrong.
    if (!import.root || import.problems->errors != errors) return NULL;

    *WU_PUSH(&import.tiles) = (wu_tile){0};
    import.palette = wu_tiled_read_palette(&import, import.root);
    wu_tiled_read_layers(&import);
    import.map->tile_count = import.tiles.count;
    import.map->tiles = WU_KEEP(arena, &import.tiles);
    free(import.layers.items);
    free(import.externals.items);
    free(import.keyed_images.items);
    return import.problems->errors == errors ? import.map : NULL;
}

static json_t *describe_tiles(const wu_map_layer *layer) {
    int cells = 0, flipped = 0;
    for (int i = 0; i < layer->area.width * layer->area.height; i++) {
        cells += layer->cells[i] != 0;
        flipped += layer->cells[i] > WU_TILED_ID_BITS;
    }
    return json_pack("{ss si si sb sb}", "name", layer->name ? layer->name : "", "cells", cells,
                     "flipped", flipped, "solid", layer->surface.solid, "one_way",
                     layer->surface.one_way);
}

static void describe(const void *data, json_t *facts) {
    const wu_map *map = data;
    json_t *tile_layers = json_array();
    int objects = 0, images = 0;
    for (const wu_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (layer->sort == WU_LAYER_TILES)
            json_array_append_new(tile_layers, describe_tiles(layer));
        objects += layer->object_count;
        images += layer->sort == WU_LAYER_IMAGE;
    }
    json_object_update_new(
        facts, json_pack("{si si si si ss sb si so si si}", "width", map->width, "height",
                         map->height, "tile_width", map->tile_width, "tile_height",
                         map->tile_height, "orientation", orientations[map->orientation],
                         "infinite", map->infinite, "tiles", map->tile_count - 1, "tile_layers",
                         tile_layers, "image_layers", images, "objects", objects));
}

// By its keys and not by parsing it, so that a damaged map is told what is wrong with it.
static bool recognise(const char *text) {
    return strstr(text, "\"layers\"") &&
           (strstr(text, "\"tilewidth\"") || strstr(text, "\"tiledversion\""));
}

void wu_add_tiled_kinds(wu_registry *registry) {
    static const wu_asset_kind own_suffix = {
        "tiled map", "map", {".tmx", ".tmj"}, .load = load, .describe = describe};
    static const wu_asset_kind plain_json = {"tiled json map", "map", {".json"},
                                             recognise,        load,  describe};
    wu_add_asset_kind(registry, &own_suffix);
    wu_add_asset_kind(registry, &plain_json);
}
