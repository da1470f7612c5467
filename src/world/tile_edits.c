#include "world/tile_edits.h"

#include "world/inside.h"

enum { LEAST_NEWS = 1024, CELLS_FOR_EACH_NEWS = 64 };

const char wu_tiles_changed_event[] = "tiles_changed";

static int chunks_in(int cells) {
    return (cells + WU_CHUNK_SIDE - 1) / WU_CHUNK_SIDE;
}

static wu_map_layer *own_layer(wu_world *world, wu_tile_edits *edits, int index) {
    const wu_map *map = world->map;
    if (!edits->copy) {
        size_t count = (size_t)map->layer_count, size = sizeof(wu_map_layer) * count;
        wu_map *copy = wu_world_resize(world, NULL, sizeof *copy + size + sizeof(bool) * count);
        if (!copy) return NULL;
        *copy = *map;
        copy->layers = memcpy(copy + 1, map->layers, size);
        edits->unannounced = (bool *)(copy->layers + count);
        edits->original = map;
        world->map = edits->copy = copy;
    }
    return (wu_map_layer *)&edits->copy->layers[index];
}

// Where the chunk of a cell is kept, once there is one. NULL if the world is full.
static wu_chunk **own_chunk(wu_world *world, wu_map_layer *layer, int x, int y) {
    size_t rows = (size_t)chunks_in(layer->area.height),
           columns = (size_t)chunks_in(layer->area.width);
    if (!layer->chunks) layer->chunks = wu_world_resize(world, NULL, sizeof(void *) * rows);
    if (!layer->chunks) return NULL;
    wu_chunk ***row = &layer->chunks[y / WU_CHUNK_SIDE];
    if (!*row) *row = wu_world_resize(world, NULL, sizeof(void *) * columns);
    if (!*row) return NULL;
    wu_chunk **chunk = &(*row)[x / WU_CHUNK_SIDE];
    if (*chunk) return chunk;
    *chunk = wu_world_resize(world, NULL, sizeof **chunk);
    if (!*chunk) return NULL;
    int left = x - x % WU_CHUNK_SIDE, top = y - y % WU_CHUNK_SIDE;
    for (int j = top; j < wu_min(top + WU_CHUNK_SIDE, layer->area.height); j++)
        for (int i = left; i < wu_min(left + WU_CHUNK_SIDE, layer->area.width); i++)
            (*chunk)->cells[wu_index_in_chunk(i, j)] = wu_own_cell(layer, i, j);
    return chunk;
}

static uint64_t hash_cell(wu_cell cell, uint32_t value) {
    uint64_t place = (uint64_t)(uint32_t)cell.column << 32 | (uint32_t)cell.row;
    return wu_hash_mix(wu_hash_mix(wu_hash_mix(0, (uint64_t)cell.layer), place), value);
}

static bool is_felt(wu_surface surface) {
    return surface.solid || surface.one_way || surface.ladder;
}

static bool collides(const wu_map *map, const wu_map_layer *layer, uint32_t value) {
    const wu_tile *tile = &map->tiles[value & WU_TILE_BITS];
    return value & WU_TILE_BITS &&
           (tile->shape_count || is_felt(tile->surface) || is_felt(layer->surface));
}

static void add_news(wu_world *world, wu_cell cell) {
    wu_tile_news *news = &world->tile_news;
    int64_t most =
        LEAST_NEWS + (int64_t)world->map->width * world->map->height / CELLS_FOR_EACH_NEWS;
    news->complete = news->complete && news->cells.count < most &&
                     WU_WORLD_RESERVE(world, &news->cells, news->cells.count + 1);
    if (news->complete) news->cells.items[news->cells.count++] = cell;
}

wu_tile_news *wu_tile_news_of(wu_world *world) {
    return &world->tile_news;
}

void wu_write_cell(wu_world *world, wu_cell cell, uint32_t value) {
    if (!wu_cell_exists(world, cell)) return;
    const wu_map_layer *seen = &world->map->layers[cell.layer];
    int x = cell.column - seen->area.x, y = cell.row - seen->area.y;
    uint32_t before = wu_layer_cell(seen, x, y), own = wu_own_cell(seen, x, y);
    if (before == value) return;
    wu_tile_edits *edits = wu_add(world, world->scene_entity, &wu_tile_edits_component, NULL);
    wu_map_layer *layer = edits ? own_layer(world, edits, cell.layer) : NULL;
    wu_chunk **chunk = layer ? own_chunk(world, layer, x, y) : NULL;
    if (!chunk) return; // the world is full, and has failed
    (*chunk)->cells[wu_index_in_chunk(x, y)] = value;
    (*chunk)->changed += (value != own) - (before != own);
    if (!(*chunk)->changed) *chunk = wu_world_resize(world, *chunk, 0);
    edits->digest += hash_cell(cell, value) - hash_cell(cell, before);
    edits->unannounced[cell.layer] = true;
    if ((before ^ value) & ~WU_LINK_BITS &&
        (collides(world->map, layer, before) || collides(world->map, layer, value)))
        add_news(world, cell);
}

int wu_next_edit(const wu_map_layer *layer, int x, int y) {
    while (layer->chunks && layer->chunks[y / WU_CHUNK_SIDE] && x < layer->area.width) {
        if (!wu_chunk_at(layer, x, y)) x += WU_CHUNK_SIDE - x % WU_CHUNK_SIDE;
        else if (wu_layer_cell(layer, x, y) == wu_own_cell(layer, x, y)) x++;
        else return x;
    }
    return layer->area.width;
}

void wu_announce_tiles(wu_world *world) {
    if (!world->map) return;
    wu_tile_edits *edits = wu_get(world, world->scene_entity, &wu_tile_edits_component);
    for (int i = 0; edits && edits->copy && i < edits->copy->layer_count; i++) {
        if (!edits->unannounced[i]) continue;
        edits->unannounced[i] = false;
        wu_emit_event(world, (wu_event){wu_tiles_changed_event, world->scene_entity,
                                        .detail = edits->copy->layers[i].name});
    }
}

static uint64_t hash_edits(wu_registry *registry, const wu_type *type, const void *value) {
    return ((const wu_tile_edits *)value)->digest;
}

// What comes back from a saved game or a reload is no news to the game's rules.
static void make_edits(wu_world *world, wu_entity entity) {
    wu_tile_edits *edits = wu_get(world, entity, &wu_tile_edits_component);
    wu_list runs = edits->runs;
    edits->runs = (wu_list){0};
    wu_make_tile_runs(world, runs);
    if (edits->copy) memset(edits->unannounced, 0, sizeof(bool) * (size_t)edits->copy->layer_count);
}

static void free_chunks(wu_world *world, const wu_map_layer *layer) {
    for (int y = 0; layer->chunks && y < chunks_in(layer->area.height); y++) {
        for (int x = 0; layer->chunks[y] && x < chunks_in(layer->area.width); x++)
            wu_world_resize(world, layer->chunks[y][x], 0);
        wu_world_resize(world, layer->chunks[y], 0);
    }
    wu_world_resize(world, layer->chunks, 0);
}

static void undo_edits(wu_world *world, wu_entity entity) {
    wu_tile_edits *edits = wu_get(world, entity, &wu_tile_edits_component);
    if (!edits->copy) return;
    for (int i = 0; i < edits->copy->layer_count; i++) free_chunks(world, &edits->copy->layers[i]);
    wu_world_resize(world, edits->copy, 0);
    world->map = edits->original;
    world->tile_news.complete = false;
}

static const wu_kind edits_kind = {
    wu_read_tile_runs, wu_write_tile_runs, hash_edits,
    "an object with a list for each layer, of runs such as [column, row, \"tiles\", \"links\"]"};
const wu_component wu_tile_edits_component = {
    {.name = "tile_edits",
     .kind = &edits_kind,
     .size = sizeof(wu_tile_edits),
     .help = "The scene's cells that differ from its map."},
    .engine_only = true,
    .start = make_edits,
    .stop = undo_edits,
};
