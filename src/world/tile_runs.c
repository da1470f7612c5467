// Changed cells as text that outlives edits of the game. Each layer, by name, has a list of runs
// along its rows: {"paint": [[3, 4, "sss", "╶─┐"], [5, 5, "s", "╵"]]}. A run is a column, a row,
// characters of the tileset and, if there are any, links. Tiles that have no character are a list
// of numbers, and a layer that has no name of its own is "#" and its index.
#include "world/tile_edits.h"

#include "assets/rows.h"
#include "assets/tiling.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEY_SIZE = 16, FARTHEST_CELL = 1 << 30 };

typedef struct tile_run {
    const char *layer;
    int32_t column, row;
    const char *tiles, *links; // either may be NULL
    const uint32_t *numbers;
    int count;
} run;

static const char *key_of(const wu_map *map, int index, char room[KEY_SIZE]) {
    wu_name name = map->layers[index].name;
    for (int i = 0; i < index; i++)
        if (map->layers[i].sort == WU_LAYER_TILES && wu_equal(map->layers[i].name, name))
            name = NULL;
    snprintf(room, KEY_SIZE, "#%d", index);
    return name && *name ? name : room;
}

// False if the map has no such tile, and the character is not a dot or a space.
static bool tile_called(const wu_map *map, const char *name, size_t length, uint32_t *tile) {
    for (int i = 1; i < map->tile_count; i++) {
        wu_name own = map->tiles[i].name;
        *tile = (uint32_t)i | map->tiles[i].flips;
        if (own && !strncmp(own, name, length) && !own[length]) return true;
    }
    *tile = 0;
    return *name == '.' || *name == ' ';
}

// NULL if a tileset has given both of these a meaning.
static const char *blank_of(const wu_map *map) {
    uint32_t dot, space;
    tile_called(map, ".", 1, &dot);
    tile_called(map, " ", 1, &space);
    return !dot ? "." : !space ? " " : NULL;
}

static const char *name_of(const wu_map *map, const char *blank, uint32_t cell) {
    const wu_tile *tile = &map->tiles[cell & WU_TILE_BITS];
    return !cell ? blank : (cell & WU_FLIP_BITS) == tile->flips ? tile->name : NULL;
}

// Writes the run that starts at `*x`, and moves past it.
static json_t *write_run(const wu_map *map, const char *blank, const wu_map_layer *layer, int *x,
                         int y) {
    json_t *written = json_pack("[ii]", layer->area.x + *x, layer->area.y + y);
    json_t *numbers = json_array();
    wu_buffer names = {0}, links = {0};
    bool named = name_of(map, blank, wu_layer_cell(layer, *x, y)), linked = false;
    for (; *x < layer->area.width; ++*x) {
        uint32_t cell = wu_layer_cell(layer, *x, y);
        const char *name = name_of(map, blank, cell), *lines = wu_links_character(cell);
        if (cell == wu_own_cell(layer, *x, y) || named != (name != NULL)) break;
        if (name) wu_buffer_add(&names, name, strlen(name));
        else json_array_append_new(numbers, json_integer(cell & ~WU_LINK_BITS));
        wu_buffer_add(&links, lines, strlen(lines));
        linked |= (cell & WU_LINK_BITS) != 0;
    }
    json_array_append_new(written, named ? json_string(names.bytes) : json_incref(numbers));
    if (linked) json_array_append_new(written, json_string(links.bytes));
    json_decref(numbers);
    free(names.bytes);
    free(links.bytes);
    return written;
}

static void add_run(json_t *layers, const char *key, json_t *written) {
    if (!json_object_get(layers, key)) json_object_set_new_nocheck(layers, key, json_array());
    json_array_append_new(json_object_get(layers, key), written);
}

static json_t *write_unmade(const run *run) {
    json_t *tiles = run->tiles ? json_string(run->tiles) : json_array();
    for (int i = 0; run->numbers && i < run->count; i++)
        json_array_append_new(tiles, json_integer(run->numbers[i]));
    return json_pack("[iios*]", run->column, run->row, tiles, run->links);
}

json_t *wu_write_tile_runs(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_tile_edits *edits = value;
    json_t *layers = json_object();
    const run *unmade = edits->runs.items;
    for (int i = 0; i < edits->runs.count; i++)
        add_run(layers, unmade[i].layer, write_unmade(&unmade[i]));
    const wu_map *map = edits->copy;
    const char *blank = map ? blank_of(map) : NULL;
    for (int i = 0; map && i < map->layer_count; i++) {
        const wu_map_layer *layer = &map->layers[i];
        char room[KEY_SIZE];
        const char *key = key_of(map, i, room);
        for (int y = 0; layer->chunks && y < layer->area.height; y++)
            for (int x = 0; (x = wu_next_edit(layer, x, y)) < layer->area.width;)
                add_run(layers, key, write_run(map, blank, layer, &x, y));
    }
    return layers;
}

static bool is_within(const json_t *json, json_int_t least, json_int_t most) {
    double number = json_number_value(json);
    return json_is_number(json) && number >= (double)least && number <= (double)most &&
           number == (double)(json_int_t)number;
}

static const char *kept_text(wu_arena *arena, const json_t *json) {
    return json_is_string(json) ? wu_arena_format(arena, "%s", json_string_value(json)) : NULL;
}

static bool read_run(wu_arena *arena, const json_t *json, run *run) {
    const json_t *column = json_array_get(json, 0), *row = json_array_get(json, 1);
    const json_t *tiles = json_array_get(json, 2), *links = json_array_get(json, 3);
    if (json_array_size(json) > 4 || !is_within(column, -FARTHEST_CELL, FARTHEST_CELL) ||
        !is_within(row, -FARTHEST_CELL, FARTHEST_CELL))
        return false;
    run->column = (int32_t)json_number_value(column);
    run->row = (int32_t)json_number_value(row);
    run->tiles = kept_text(arena, tiles);
    run->links = kept_text(arena, links);
    run->count = run->tiles ? wu_count_characters(run->tiles) : (int)json_array_size(tiles);
    uint32_t *numbers = run->tiles ? NULL : WU_NEW(arena, uint32_t, run->count), bits;
    for (int i = 0; numbers && i < run->count; i++) {
        const json_t *number = json_array_get(tiles, (size_t)i);
        if (!is_within(number, 0, UINT32_MAX)) return false;
        numbers[i] = (uint32_t)json_number_value(number);
    }
    run->numbers = numbers;
    for (const char *text = run->links; text && *text;)
        if (!wu_next_links(&text, &bits)) return false;
    return run->count && (!links || wu_count_characters(run->links) == run->count);
}

bool wu_read_tile_runs(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    WU_ARRAY(run) runs = {0};
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        wu_node list = wu_member(node, key);
        if (!json_is_array(json)) read = wu_wrong_type(reader, &list, type);
        const char *layer = wu_arena_format(reader->arena, "%s", key);
        for (int i = 0; i < wu_length(&list); i++) {
            wu_node item = wu_item(&list, i);
            run one = {layer};
            if (read_run(reader->arena, item.json, &one)) *WU_PUSH(&runs) = one;
            else read = wu_wrong_type(reader, &item, type);
        }
    }
    *(wu_tile_edits *)value = (wu_tile_edits){.runs = {WU_KEEP(reader->arena, &runs), runs.count}};
    return read;
}

static int layer_called(const wu_map *map, const char *key) {
    char room[KEY_SIZE];
    for (int i = 0; map && i < map->layer_count; i++)
        if (map->layers[i].sort == WU_LAYER_TILES &&
            (wu_equal(key_of(map, i, room), key) || wu_equal(room, key)))
            return i;
    return -1;
}

// A cell whose layer, place or tile the game no longer has stays as the scene has it.
void wu_make_tile_runs(wu_world *world, wu_list runs) {
    for (int i = 0; i < runs.count; i++) {
        run run = ((const struct tile_run *)runs.items)[i];
        int layer = layer_called(wu_scene_map(world), run.layer);
        for (int x = 0; layer >= 0 && x < run.count; x++) {
            const wu_map *map = wu_scene_map(world);
            uint32_t tile = run.tiles ? 0 : run.numbers[x], links = 0;
            bool known = (tile & ~WU_FLIP_BITS) < (uint32_t)map->tile_count;
            if (run.tiles) {
                const char *name = run.tiles;
                wu_next_character(&run.tiles);
                known = tile_called(map, name, (size_t)(run.tiles - name), &tile);
            }
            if (run.links) wu_next_links(&run.links, &links);
            if (known)
                wu_write_cell(world, (wu_cell){layer, run.column + x, run.row},
                              tile & WU_TILE_BITS ? tile | links : 0);
        }
    }
}
