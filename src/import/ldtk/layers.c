// Each layer of the project, gathered from all the chosen levels, and their backgrounds.
#include "import/ldtk/import.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    wu_ldtk_pile values, pictures;
    wu_ldtk_objects objects;
    wu_map_layer like;
} gathered;

static const wu_map_layer plain_layer = {
    .visible = true, .tint = {255, 255, 255, 255}, .parallax_x = 1, .parallax_y = 1};

static bool is_named_solid(const char *name) {
    static const char *const names[] = {"solid", "collision", "collisions", "walls"};
    for (int i = 0; i < WU_COUNT(names); i++)
        if (wu_equal_any_case(name, names[i])) return true;
    return false;
}

static wu_surface value_surface(wu_ldtk_import *import, const char *name, bool in_solid_layer) {
    name = wu_ldtk_plain_name(import->scratch, name);
    wu_surface surface = {.material = wu_ldtk_intern(import, name)};
    surface.ladder = wu_equal(name, "ladder") || wu_equal(name, "ladders");
    surface.one_way = wu_equal(name, "one_way") || wu_equal(name, "oneway") ||
                      wu_equal(name, "platform") || wu_equal(name, "platforms");
    surface.solid = (in_solid_layer || is_named_solid(name) || wu_equal(name, "wall")) &&
                    !surface.ladder && !surface.one_way;
    return surface;
}

static wu_surface tile_surface(wu_ldtk_import *import, const wu_ldtk_tileset *tileset,
                               const wu_node *tile, bool in_solid_layer) {
    char id[32];
    snprintf(id, sizeof id, "%lld",
             (long long)json_integer_value(json_object_get(tile->json, "t")));
    const json_t *set = json_object_get(tileset->surfaces, id);
    const json_t *solid = json_object_get(set, "solid");
    const char *material = json_string_value(json_object_get(set, "material"));
    wu_surface surface = {.one_way = json_is_true(json_object_get(set, "one_way")),
                          .ladder = json_is_true(json_object_get(set, "ladder"))};
    if (material && wu_ldtk_work(import, (int64_t)strlen(material)))
        surface.material = wu_ldtk_intern(import, material);
    surface.solid =
        (solid ? json_is_true(solid) : in_solid_layer && !surface.ladder) && !surface.one_way;
    return surface;
}

static void read_tiles(wu_ldtk_import *import, const wu_ldtk_layer *layer, const char *key,
                       bool solid, wu_ldtk_pile *pile) {
    wu_node tiles = wu_ldtk_list(import, &layer->node, key, WU_MOST_CELLS);
    if (!wu_length(&tiles)) return;
    wu_node uid = wu_member(&layer->node, "__tilesetDefUid");
    if (!uid.json) uid = wu_member(&layer->definition, "tilesetDefUid");
    if (!json_is_integer(uid.json)) uid = wu_member(&layer->definition, "autoTilesetDefUid");
    const wu_ldtk_tileset *tileset = wu_ldtk_tileset_of(import, uid.json);
    if (!tileset) {
        wu_ldtk_damaged(import, &tiles, key, "from one of the project's tilesets");
        return;
    }
    int size = tileset->size, spare = layer->grid - size;
    int x = (int)(spare * wu_ldtk_number(import, &layer->definition, "tilePivotX", 0, 0, 1));
    int y = (int)(spare * wu_ldtk_number(import, &layer->definition, "tilePivotY", 0, 0, 1));
    for (int i = 0; i < wu_length(&tiles) && wu_ldtk_is_well(import); i++) {
        wu_node tile = wu_item(&tiles, i);
        double at[2], part[4] = {0, 0, size, size};
        wu_ldtk_numbers(import, &tile, "px", 2, at);
        wu_ldtk_numbers(import, &tile, "src", 2, part);
        int flips = (int)wu_ldtk_number(import, &tile, "f", 0, 0, 3);
        wu_ldtk_stamp stamp = {
            .x = layer->x + x + (int)at[0],
            .y = layer->y + y + (int)at[1],
            .size = size,
            .alpha = (uint8_t)(wu_ldtk_number(import, &tile, "a", 1, 0, 1) * 255 + 0.5),
            .flips = (flips & 1 ? WU_FLIP_X : 0) | (flips & 2 ? WU_FLIP_Y : 0),
            .surface = tile_surface(import, tileset, &tile, solid)};
        if (wu_ldtk_crop(tileset->frame, part, &stamp.source)) stamp.image = tileset->image;
        else stamp.source = (wu_rect){0};
        wu_ldtk_stamp_on(import, pile, stamp);
    }
}

// By value; one that is not defined has no size.
static wu_ldtk_stamp *value_stamps(wu_ldtk_import *import, const wu_ldtk_layer *layer, bool solid,
                                   bool drawn) {
    wu_ldtk_stamp *stamps = wu_alloc(sizeof *stamps * (WU_LDTK_MOST_ITEMS + 1));
    wu_node values = wu_ldtk_list(import, &layer->definition, "intGridValues", WU_LDTK_MOST_ITEMS);
    for (int i = 0; i < wu_length(&values) && wu_ldtk_work(import, 64); i++) {
        wu_node value = wu_item(&values, i);
        int number = (int)wu_ldtk_number(import, &value, "value", i + 1, 0, WU_LDTK_MOST_ITEMS);
        stamps[number] = (wu_ldtk_stamp){
            drawn ? wu_ldtk_swatch(import, wu_ldtk_color(import, &value, "color")) : NULL,
            {0, 0, 1, 1},
            .size = layer->grid,
            .alpha = 255,
            .surface = value_surface(import, wu_ldtk_text(import, &value, "identifier"), solid)};
    }
    return stamps;
}

// Before LDtk 0.8 only the filled cells were listed, and their values counted from 0.
static void read_values(wu_ldtk_import *import, const wu_ldtk_layer *layer, bool solid,
                        wu_ldtk_pile *pile) {
    bool listed = !json_object_get(layer->node.json, "intGridCsv");
    wu_node cells =
        wu_ldtk_list(import, &layer->node, listed ? "intGrid" : "intGridCsv", WU_MOST_CELLS);
    int most = WU_LDTK_FARTHEST / layer->grid;
    int64_t width = (int)wu_ldtk_number(import, &layer->node, "__cWid", 0, 1, most);
    int64_t count = width * (int)wu_ldtk_number(import, &layer->node, "__cHei", 0, 1, most);
    if (!listed && wu_length(&cells) != count)
        wu_ldtk_damaged(import, &cells, "intGridCsv", "a number for each of the layer's cells");
    // As in LDtk, a layer with no tiles shows the colours of its values.
    const json_t *uid = json_object_get(layer->node.json, "__tilesetDefUid");
    const wu_ldtk_tileset *tileset = wu_ldtk_tileset_of(import, uid);
    bool has_tiles = json_array_size(json_object_get(layer->node.json, "autoLayerTiles"));
    wu_ldtk_stamp *stamps =
        value_stamps(import, layer, solid, tileset ? !tileset->image : !has_tiles);
    for (int i = 0; i < wu_length(&cells) && wu_ldtk_is_well(import); i++) {
        wu_node cell = wu_item(&cells, i);
        int64_t at = i, value = json_is_integer(cell.json) ? json_integer_value(cell.json) : -1;
        if (listed) {
            at = (int64_t)wu_ldtk_number(import, &cell, "coordId", -1, 0, (double)count - 1);
            value = 1 + (int)wu_ldtk_number(import, &cell, "v", 0, -1, WU_LDTK_MOST_ITEMS);
        }
        if (!value) continue;
        if (value < 0 || value > WU_LDTK_MOST_ITEMS) {
            wu_ldtk_damaged(import, &cell, NULL, "a whole number from 0 to 4096");
            break;
        }
        wu_ldtk_stamp stamp = stamps[value];
        if (!stamp.size) stamp = (wu_ldtk_stamp){.size = layer->grid, .surface.solid = solid};
        stamp.x = layer->x + (int)(at % width) * layer->grid;
        stamp.y = layer->y + (int)(at / width) * layer->grid;
        wu_ldtk_stamp_on(import, pile, stamp);
    }
    free(stamps);
}

static void read_instance(wu_ldtk_import *import, wu_ldtk_layer *layer, gathered *all) {
    const wu_node *node = &layer->node;
    layer->grid = (int)wu_ldtk_number(import, node, "__gridSize", 0, 1, WU_LDTK_LARGEST_GRID);
    layer->x = layer->level->box.x + wu_ldtk_pixels(import, node, "__pxTotalOffsetX");
    layer->y = layer->level->box.y + wu_ldtk_pixels(import, node, "__pxTotalOffsetY");
    all->like.tint.a = (uint8_t)(wu_ldtk_number(import, node, "__opacity", 1, 0, 1) * 255 + 0.5);
    all->like.visible |= !json_is_false(json_object_get(node->json, "visible"));
    bool solid = is_named_solid(all->like.name);
    bool has_values = wu_equal(wu_ldtk_text(import, node, "__type"), "IntGrid");
    if (has_values) read_values(import, layer, solid, &all->values);
    // Over an IntGrid the tiles are dressing, and may hang into the open.
    read_tiles(import, layer, "autoLayerTiles", solid && !has_values, &all->pictures);
    read_tiles(import, layer, "gridTiles", solid && !has_values, &all->pictures);
    wu_ldtk_read_entities(import, layer, &all->objects);
}

static void add_objects(wu_ldtk_import *import, wu_ldtk_objects *objects, wu_map_layer layer) {
    layer.sort = WU_LAYER_OBJECTS;
    layer.object_count = objects->count;
    layer.objects = WU_KEEP(import->arena, objects);
    *WU_PUSH(&import->layers) = layer;
}

static void read_layer(wu_ldtk_import *import, const wu_node *definition) {
    gathered all = {.like = plain_layer};
    const char *name = wu_ldtk_text(import, definition, "identifier");
    const char *type = wu_ldtk_text(import, definition, "__type");
    all.like.name = wu_ldtk_intern(import, name);
    all.like.visible = false;
    all.like.parallax_x -= wu_ldtk_number(import, definition, "parallaxFactorX", 0, -100, 100);
    all.like.parallax_y -= wu_ldtk_number(import, definition, "parallaxFactorY", 0, -100, 100);
    for (int i = 0; i < import->levels.count; i++) {
        const wu_ldtk_level *level = &import->levels.items[i];
        wu_node instances = wu_ldtk_layers_of(import, level);
        for (int j = 0; level->chosen && j < wu_length(&instances); j++) {
            wu_ldtk_layer layer = {wu_item(&instances, j), *definition, level};
            if (wu_equal(wu_ldtk_text(import, &layer.node, "__identifier"), name))
                read_instance(import, &layer, &all);
        }
    }
    bool has_values = wu_equal(type, "IntGrid") || all.values.count;
    bool has_objects = wu_equal(type, "Entities") || all.objects.count;
    if (has_objects) add_objects(import, &all.objects, all.like);
    if (has_values) {
        wu_ldtk_spread(import, &all.values, all.like);
        all.like.name = wu_ldtk_intern(import, wu_arena_format(import->scratch, "%s tiles", name));
    }
    if (all.pictures.count || !(has_values || has_objects))
        wu_ldtk_spread(import, &all.pictures, all.like);
}

static void add_backdrop(wu_ldtk_objects *objects, uint32_t tile, const double *box) {
    *WU_PUSH(objects) = (wu_map_object){.sort = WU_OBJECT_TILE,
                                        .visible = true,
                                        .cell = tile,
                                        .x = wu_from_double(box[0]),
                                        .y = wu_from_double(box[1]),
                                        .width = wu_from_double(box[2]),
                                        .height = wu_from_double(box[3])};
}

static void read_background(wu_ldtk_import *import, const wu_ldtk_level *level,
                            wu_ldtk_objects *objects) {
    wu_color color = wu_ldtk_color(import, &level->node, "__bgColor");
    wu_rect box = level->box, frame, source;
    if (!import->map->background.a) import->map->background = color;
    else if (color.a && memcmp(&color, &import->map->background, sizeof color) != 0)
        add_backdrop(objects,
                     wu_ldtk_picture(import, wu_ldtk_swatch(import, color), (wu_rect){0, 0, 1, 1}),
                     (double[]){box.x, box.y, box.width, box.height});
    wu_node position = wu_member(&level->node, "__bgPos");
    const wu_image *image = wu_ldtk_image(import, &level->node, "bgRelPath", &frame);
    if (!image || !json_is_object(position.json)) return;
    double at[2], scale[2], part[4];
    wu_ldtk_numbers(import, &position, "topLeftPx", 2, at);
    wu_ldtk_numbers(import, &position, "scale", 2, scale);
    wu_ldtk_numbers(import, &position, "cropRect", 4, part);
    double width = part[2] * scale[0], height = part[3] * scale[1];
    if (width < 0 || height < 0 || width > WU_LDTK_FARTHEST || height > WU_LDTK_FARTHEST)
        wu_ldtk_damaged(import, &position, "__bgPos", "of a size that fits a level");
    else if (wu_ldtk_crop(frame, part, &source))
        add_backdrop(objects, wu_ldtk_picture(import, image, source),
                     (double[]){box.x + at[0], box.y + at[1], width, height});
}

void wu_ldtk_read_layers(wu_ldtk_import *import) {
    wu_ldtk_objects backdrops = {0};
    for (int i = 0; i < import->levels.count; i++)
        if (import->levels.items[i].chosen)
            read_background(import, &import->levels.items[i], &backdrops);
    wu_map_layer behind = plain_layer;
    behind.name = wu_ldtk_intern(import, "level backgrounds");
    if (backdrops.count) add_objects(import, &backdrops, behind);

    int first = import->layers.count;
    wu_node definitions = wu_ldtk_list(import, &import->definitions, "layers", WU_LDTK_MOST_ITEMS);
    for (int i = wu_length(&definitions) - 1; i >= 0 && wu_ldtk_is_well(import); i--) {
        wu_node definition = wu_item(&definitions, i);
        read_layer(import, &definition);
    }
    // Sprites are at depth 0, which is given to the hindmost layer of entities.
    int sprites = first, count = import->layers.count;
    while (sprites < count && import->layers.items[sprites].sort != WU_LAYER_OBJECTS) sprites++;
    for (int i = 0; i < count; i++) {
        import->layers.items[i].depth = i - sprites;
        wu_declare(import->loader->reader.registry, WU_LAYER_NAMES, import->layers.items[i].name);
    }
}
