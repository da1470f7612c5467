#include "world/tiles.h"

#include "data/kind.h"
#include "world/inside.h"

enum { NUMBERS_IN_EDIT = 4 }; // layer, column, row and tile

typedef struct {
    const wu_map *original;
    wu_map *copy;    // followed by its layers, which share the original's cells until they change
    uint64_t digest; // a sum over the cells that differ, so that undoing an edit undoes its hash
    wu_list to_make; // as read, for `start`
} tile_edits;

static bool is_tile_layer(const wu_map *map, int layer) {
    return map && layer >= 0 && layer < map->layer_count &&
           map->layers[layer].sort == WU_LAYER_TILES;
}

int wu_tile_layer(const wu_world *world, const char *name) {
    for (int i = 0; world->map && i < world->map->layer_count; i++)
        if (is_tile_layer(world->map, i) && (!name || wu_equal(world->map->layers[i].name, name)))
            return i;
    return -1;
}

wu_vec wu_cell_middle(const wu_world *world, wu_cell cell) {
    const wu_map *map = world->map;
    wu_vec middle = {0};
    wu_map_cell_corner(map, cell.column, cell.row, &middle.x, &middle.y);
    middle.x += map->layers[cell.layer].offset_x + wu_whole(map->tile_width) / 2;
    middle.y += map->layers[cell.layer].offset_y + wu_whole(map->tile_height) / 2;
    return middle;
}

// Diamonds and hexagons: the cell whose middle is nearest, measured in cells.
static wu_cell nearest_cell(const wu_world *world, int layer, wu_vec place, int64_t x, int64_t y) {
    const int far = INT32_MAX / 4;
    wu_rect near =
        wu_map_cells_near(world->map, (wu_rect){-far, -far, 2 * far, 2 * far}, x, y, x + 1, y + 1);
    wu_cell best = {layer, near.x, near.y};
    double least = 1e300;
    for (int i = 0; i < near.width * near.height; i++) {
        wu_cell cell = {layer, near.x + i % near.width, near.y + i / near.width};
        wu_vec away = wu_vec_subtract(wu_cell_middle(world, cell), place);
        double across = wu_to_double(away.x) / world->map->tile_width;
        double down = wu_to_double(away.y) / world->map->tile_height;
        if (across * across + down * down >= least) continue;
        least = across * across + down * down;
        best = cell;
    }
    return best;
}

wu_cell wu_cell_at(const wu_world *world, int layer, wu_vec place) {
    const wu_map *map = world->map;
    const int64_t far = INT32_MAX / 4;
    int64_t x = wu_clamp(wu_floor(place.x - map->layers[layer].offset_x), -far, far);
    int64_t y = wu_clamp(wu_floor(place.y - map->layers[layer].offset_y), -far, far);
    if (map->orientation != WU_ORTHOGONAL) return nearest_cell(world, layer, place, x, y);
    return (wu_cell){layer, (int32_t)wu_divide_down(x, map->tile_width),
                     (int32_t)wu_divide_down(y, map->tile_height)};
}

// -1 outside the layer.
static int64_t index_of(const wu_map *map, wu_cell cell) {
    if (!is_tile_layer(map, cell.layer) || !map->layers[cell.layer].cells) return -1;
    wu_rect area = map->layers[cell.layer].area;
    int64_t x = (int64_t)cell.column - area.x, y = (int64_t)cell.row - area.y;
    return x >= 0 && y >= 0 && x < area.width && y < area.height ? y * area.width + x : -1;
}

uint32_t wu_tile_in(const wu_world *world, wu_cell cell) {
    int64_t index = index_of(world->map, cell);
    return index < 0 ? 0 : world->map->layers[cell.layer].cells[index];
}

static uint32_t *own_cells(wu_world *world, tile_edits *edits, int index) {
    const wu_map *map = world->map;
    if (!edits->copy) {
        size_t size = sizeof(wu_map_layer) * map->layer_count;
        wu_map *copy = wu_world_resize(world, NULL, sizeof *copy + size);
        if (!copy) return NULL;
        *copy = *map;
        copy->layers = memcpy(copy + 1, map->layers, size);
        edits->original = map;
        world->map = edits->copy = copy;
    }
    wu_map_layer *layer = (wu_map_layer *)&edits->copy->layers[index];
    if (layer->cells != edits->original->layers[index].cells) return (uint32_t *)layer->cells;
    size_t size = sizeof(uint32_t) * layer->area.width * layer->area.height;
    uint32_t *cells = wu_world_resize(world, NULL, size);
    if (cells) layer->cells = memcpy(cells, layer->cells, size);
    return cells;
}

static uint64_t hash_cell(wu_cell cell, uint32_t tile) {
    uint64_t place = (uint64_t)(uint32_t)cell.column << 32 | (uint32_t)cell.row;
    return wu_hash_mix(wu_hash_mix(wu_hash_mix(0, (uint64_t)cell.layer), place), tile);
}

bool wu_set_tile(wu_world *world, wu_cell cell, uint32_t tile) {
    int64_t index = index_of(world->map, cell);
    if (index < 0 || (tile & WU_TILE_BITS) >= (uint32_t)world->map->tile_count) return false;
    if (wu_tile_in(world, cell) == tile) return true;
    tile_edits *edits = wu_add(world, world->scene_entity, &wu_tile_edits_component, NULL);
    uint32_t *cells = edits ? own_cells(world, edits, cell.layer) : NULL;
    if (!cells) return true; // the world is full, and has failed
    edits->digest += hash_cell(cell, tile) - hash_cell(cell, cells[index]);
    cells[index] = tile;
    world->tile_changes++;
    return true;
}

int64_t wu_tile_changes(const wu_world *world) {
    return world->tile_changes;
}

static bool read_edits(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return wu_read(reader, node, &wu_int_list_type, &((tile_edits *)value)->to_make);
}

static json_t *write_edits(wu_registry *registry, const wu_type *type, const void *value) {
    const tile_edits *edits = value;
    json_t *list = json_array();
    for (int i = 0; edits->copy && i < edits->copy->layer_count; i++) {
        const uint32_t *now = edits->copy->layers[i].cells, *was = edits->original->layers[i].cells;
        wu_rect area = edits->copy->layers[i].area;
        for (int at = 0; now != was && at < area.width * area.height; at++) {
            if (now[at] == was[at]) continue;
            int32_t edit[] = {i, area.x + at % area.width, area.y + at / area.width,
                              (int32_t)now[at]};
            for (int j = 0; j < NUMBERS_IN_EDIT; j++)
                json_array_append_new(list, json_integer(edit[j]));
        }
    }
    return list;
}

static uint64_t hash_edits(wu_registry *registry, const wu_type *type, const void *value) {
    return ((const tile_edits *)value)->digest;
}

static void make_edits(wu_world *world, wu_entity entity) {
    tile_edits *edits = wu_get(world, entity, &wu_tile_edits_component);
    wu_list numbers = edits->to_make;
    edits->to_make = (wu_list){0};
    for (int i = 0; i + NUMBERS_IN_EDIT <= numbers.count; i += NUMBERS_IN_EDIT) {
        const int32_t *edit = (const int32_t *)numbers.items + i;
        wu_set_tile(world, (wu_cell){edit[0], edit[1], edit[2]}, (uint32_t)edit[3]);
    }
}

static void undo_edits(wu_world *world, wu_entity entity) {
    tile_edits *edits = wu_get(world, entity, &wu_tile_edits_component);
    if (!edits->copy) return;
    for (int i = 0; i < edits->copy->layer_count; i++)
        if (edits->copy->layers[i].cells != edits->original->layers[i].cells)
            wu_world_resize(world, (void *)edits->copy->layers[i].cells, 0);
    wu_world_resize(world, edits->copy, 0);
    world->map = edits->original;
    world->tile_changes++;
}

static const wu_kind edits_kind = {read_edits, write_edits, hash_edits,
                                   "a list of numbers: layer, column, row and tile of each edit"};
const wu_component wu_tile_edits_component = {
    {.name = "tile_edits",
     .kind = &edits_kind,
     .size = sizeof(tile_edits),
     .help = "The scene's cells that differ from its map."},
    .engine_only = true,
    .start = make_edits,
    .stop = undo_edits,
};
