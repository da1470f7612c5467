// Projects from the LDtk editor, as kinds of asset. docs/ldtk.md says what they mean to a game.
#include "import/importers.h"
#include "import/ldtk/import.h"

#include <stdlib.h>

typedef struct {
    wu_name name;
    int tiles, int_cells, entities;
} layer_facts;

typedef struct {
    wu_name name;
    int width, height, layer_count;
    layer_facts *layers;
} level_facts;

typedef struct {
    wu_map map; // first, for this is what the asset is to all others
    level_facts *levels;
    int level_count;
} project;

static int length_of(const wu_node *node, const char *key) {
    return (int)json_array_size(json_object_get(node->json, key));
}

static level_facts facts_of(wu_ldtk_import *import, const wu_ldtk_level *level) {
    wu_node layers = wu_ldtk_layers_of(import, level);
    level_facts facts = {wu_ldtk_intern(import, wu_ldtk_text(import, &level->node, "identifier")),
                         level->box.width, level->box.height, wu_length(&layers),
                         WU_NEW(import->arena, layer_facts, wu_length(&layers))};
    for (int i = 0; i < facts.layer_count; i++) {
        wu_node layer = wu_item(&layers, i);
        json_t *values = json_object_get(layer.json, "intGridCsv"), *value;
        int filled = values ? 0 : length_of(&layer, "intGrid");
        size_t j;
        json_array_foreach (values, j, value) filled += json_integer_value(value) != 0;
        facts.layers[i] =
            (layer_facts){wu_ldtk_intern(import, wu_ldtk_text(import, &layer, "__identifier")),
                          length_of(&layer, "gridTiles") + length_of(&layer, "autoLayerTiles"),
                          filled, length_of(&layer, "entityInstances")};
    }
    return facts;
}

// That of the hindmost IntGrid, which is usually the ground; else of the hindmost layer.
static int grid_of(wu_ldtk_import *import) {
    wu_node layers = wu_ldtk_list(import, &import->definitions, "layers", WU_LDTK_MOST_ITEMS);
    int grid = 16;
    bool from_values = false;
    for (int i = 0; i < wu_length(&layers); i++) {
        wu_node layer = wu_item(&layers, i);
        bool has_values = wu_equal(wu_ldtk_text(import, &layer, "__type"), "IntGrid");
        if (from_values && !has_values) continue;
        grid = (int)wu_ldtk_number(import, &layer, "gridSize", 16, 1, WU_LDTK_LARGEST_GRID);
        from_values = has_values;
    }
    return grid;
}

static void read_project(wu_ldtk_import *import, const wu_node *part, project *read) {
    wu_map *map = import->map = &read->map;
    import->definitions = wu_member(&import->root, "defs");
    if (!json_is_object(import->definitions.json))
        wu_ldtk_damaged(import, &import->definitions, "defs", "an object");
    wu_node tilesets = wu_ldtk_list(import, &import->definitions, "tilesets", WU_LDTK_MOST_ITEMS);
    import->tilesets = WU_NEW(import->scratch, wu_ldtk_tileset, wu_length(&tilesets));
    map->tile_width = map->tile_height = grid_of(import);
    wu_ldtk_read_levels(import);
    if (wu_ldtk_is_well(import)) wu_ldtk_choose_levels(import, part);
    if (!wu_ldtk_is_well(import)) return;
    map->parallax_origin_x = wu_whole((int64_t)map->width * map->tile_width / 2);
    map->parallax_origin_y = wu_whole((int64_t)map->height * map->tile_height / 2);
    wu_ldtk_read_layers(import);
    read->levels = WU_NEW(import->arena, level_facts, import->levels.count);
    for (int i = 0; i < import->levels.count; i++)
        if (!part->json || import->levels.items[i].chosen)
            read->levels[read->level_count++] = facts_of(import, &import->levels.items[i]);
}

// A .ldtk.json file names a project, and a level or a world of it.
static bool follow_choice(wu_ldtk_import *import, wu_node *part) {
    wu_node named = wu_member(&import->root, "project");
    *part = wu_member(&import->root, "level");
    if (!part->json) *part = wu_member(&import->root, "world");
    if (!json_is_string(named.json) || !json_is_string(part->json))
        return wu_error(
            import->problems, wu_node_place(&import->root), "missing-key",
            "this names no level; write {\"project\": \"FILE.ldtk\", \"level\": \"NAME\"}");
    const char *key = wu_path_join(import->scratch, import->folder, json_string_value(named.json));
    import->folder = wu_path_folder(import->scratch, key);
    return wu_ldtk_open(import, key, wu_node_place(&named), &import->root);
}

static const void *load(wu_loader *loader) {
    wu_arena *arena = loader->reader.arena;
    wu_problems *problems = loader->reader.problems;
    wu_ldtk_import import = {loader,
                             arena,
                             loader->scratch,
                             problems,
                             problems->errors,
                             wu_path_folder(loader->scratch, loader->path),
                             .known_tiles = json_object()};
    project *read = WU_NEW(arena, project, 1);
    wu_node part = {0};
    *WU_PUSH(&import.tiles) = (wu_tile){0};
    bool opened = wu_ldtk_open(&import, loader->path, (wu_place){loader->file}, &import.root) &&
                  (!wu_ends_with(loader->path, ".json") || follow_choice(&import, &part));
    if (opened) read_project(&import, &part, read);
    read->map.tile_count = import.tiles.count;
    read->map.tiles = WU_KEEP(arena, &import.tiles);
    read->map.layer_count = import.layers.count;
    read->map.layers = WU_KEEP(arena, &import.layers);
    free(import.levels.items);
    json_decref(import.known_tiles);
    return opened && wu_ldtk_is_well(&import) ? read : NULL;
}

static void describe(const void *data, json_t *facts) {
    const project *read = data;
    json_t *levels = json_array();
    for (int i = 0; i < read->level_count; i++) {
        const level_facts *level = &read->levels[i];
        json_t *layers = json_array();
        for (int j = 0; j < level->layer_count; j++) {
            const layer_facts *layer = &level->layers[j];
            json_array_append_new(layers, json_pack("{ss? si si si}", "name", layer->name, "tiles",
                                                    layer->tiles, "int_cells", layer->int_cells,
                                                    "entities", layer->entities));
        }
        json_array_append_new(levels, json_pack("{ss? si si so}", "name", level->name, "px_width",
                                                level->width, "px_height", level->height, "layers",
                                                layers));
    }
    json_object_update_new(facts, json_pack("{si si si so}", "width", read->map.width, "height",
                                            read->map.height, "grid", read->map.tile_width,
                                            "levels", levels));
}

void wu_add_ldtk_kind(wu_registry *registry) {
    static const wu_asset_kind kind = {
        "ldtk project", "map", {".ldtk", ".ldtk.json"}, .load = load, .describe = describe};
    wu_add_asset_kind(registry, &kind);
}
