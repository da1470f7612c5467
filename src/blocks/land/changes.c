// How a chunk differs from what its generator makes, as JSON, for its record and for a hot reload:
//
//     {"cubes": {"stone": [first cell, how many, ...], ...}, "gone": [number, ...]}
#include "blocks/land/loaded.h"

#include "base/sort.h"
#include "world/requests.h"

#include <stdlib.h>

enum { CELLS = WU_LAND_LAYER * WU_TALLEST_LAND };

void wu_write_changes(const wu_cubes *cubes, const wu_loaded_chunk *chunk, json_t *record) {
    json_t *by_kind = json_object(), *gone = json_array();
    const wu_cube_edit *edits = chunk->edits.items;
    for (int i = 0, length; i < chunk->edits.count; i += length) {
        for (length = 1; i + length < chunk->edits.count; length++)
            if (edits[i + length].cube != edits[i].cube ||
                edits[i + length].index != edits[i].index + length)
                break;
        wu_name name = cubes->kinds[edits[i].cube].name;
        if (!json_object_get(by_kind, name)) json_object_set_new(by_kind, name, json_array());
        json_t *runs = json_object_get(by_kind, name);
        json_array_append_new(runs, json_integer(edits[i].index));
        json_array_append_new(runs, json_integer(length));
    }
    for (int i = 0; i < chunk->gone.count; i++)
        json_array_append_new(gone, json_integer(chunk->gone.items[i]));
    if (chunk->edits.count) json_object_set(record, "cubes", by_kind);
    if (chunk->gone.count) json_object_set(record, "gone", gone);
    json_decref(by_kind);
    json_decref(gone);
}

static bool read_runs(wu_world *world, const json_t *runs, wu_cube cube, wu_loaded_chunk *chunk) {
    for (size_t i = 0; i < json_array_size(runs); i += 2) {
        json_int_t first = json_integer_value(json_array_get(runs, i));
        json_int_t length = json_integer_value(json_array_get(runs, i + 1));
        if (first < 0 || length < 1 || length > CELLS - first ||
            length > CELLS - chunk->edits.count)
            return false;
        if (!WU_WORLD_RESERVE(world, &chunk->edits, chunk->edits.count + (int)length)) return false;
        for (json_int_t index = first; index < first + length; index++)
            chunk->edits.items[chunk->edits.count++] = (wu_cube_edit){(uint16_t)index, cube};
    }
    return json_is_array(runs);
}

static int compare_edits(const void *a, const void *b) {
    return ((const wu_cube_edit *)a)->index - ((const wu_cube_edit *)b)->index;
}

bool wu_read_changes(wu_world *world, const wu_cubes *cubes, json_t *record,
                     wu_loaded_chunk *chunk) {
    const char *name;
    json_t *runs, *gone = json_object_get(record, "gone");
    json_object_foreach (json_object_get(record, "cubes"), name, runs) {
        int cube = wu_cube_named(cubes, name);
        if (cube < 0)
            wu_warn_in_play(
                world, "save-misfit",
                "the land has cubes of \"%s\", which is no longer a kind, and they are left out; give that name as a kind's \"formerly\"",
                name);
        else if (!read_runs(world, runs, (wu_cube)cube, chunk)) return false;
    }
    wu_cube_edit *edits = chunk->edits.items;
    wu_sort(edits, chunk->edits.count, sizeof *edits, compare_edits, NULL);
    for (int i = 0; i < chunk->edits.count; i++) {
        if (i && edits[i].index == edits[i - 1].index) return false;
        chunk->digest += wu_hash_edit(cubes, edits[i]);
    }
    for (size_t i = 0; i < json_array_size(gone); i++)
        wu_note_gone(world, chunk, (int32_t)json_integer_value(json_array_get(gone, i)));
    return true;
}

static json_t *write_loaded(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_loaded_land *land = value;
    json_t *list = json_array();
    for (int i = 0; i < land->chunks.count; i++) {
        const wu_loaded_chunk *chunk = &land->chunks.items[i];
        json_t *record =
            json_pack("{sIsIsIsb}", "x", (json_int_t)chunk->key.x, "z", (json_int_t)chunk->key.z,
                      "placed", (json_int_t)chunk->placed, "stored", chunk->was_stored);
        wu_write_changes(wu_kinds_of(land), chunk, record);
        json_array_append_new(list, record);
    }
    return list;
}

// The kinds are not known until it is in a world.
static bool read_loaded(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_array(node->json)) return wu_wrong_type(reader, node, type);
    wu_buffer text = {0};
    wu_json_write(&text, node->json, 0);
    *(wu_loaded_land *)value =
        (wu_loaded_land){.carried = wu_arena_text(reader->arena, text.bytes, strlen(text.bytes))};
    free(text.bytes);
    return true;
}

static uint64_t hash_loaded(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_loaded_land *land = value;
    uint64_t hash = 0;
    for (int i = 0; i < land->chunks.count; i++) {
        const wu_loaded_chunk *chunk = &land->chunks.items[i];
        hash = wu_hash_mix(wu_hash_mix(hash, (uint64_t)chunk->key.x), (uint64_t)chunk->key.z);
        hash = wu_hash_mix(hash, chunk->digest);
        for (int j = 0; j < chunk->gone.count; j++)
            hash = wu_hash_mix(hash, (uint64_t)chunk->gone.items[j]);
    }
    return hash;
}

static void take_over(wu_world *world, wu_loaded_land *land, json_t *record) {
    wu_chunk_key key = {json_integer_value(json_object_get(record, "x")),
                        json_integer_value(json_object_get(record, "z"))};
    wu_loaded_chunk *chunk =
        wu_chunk_in_place_of(land, key) ? NULL : wu_add_chunk(world, land, key);
    if (!chunk) return;
    chunk->placed = (uint32_t)json_integer_value(json_object_get(record, "placed"));
    chunk->was_stored = json_is_true(json_object_get(record, "stored"));
    wu_read_changes(world, wu_kinds_of(land), record, chunk);
}

static void start_loaded(wu_world *world, wu_entity entity) {
    wu_loaded_land *land = wu_get(world, entity, &wu_loaded_land_component);
    const wu_land *asked = wu_get(world, entity, &wu_land_component);
    if (!asked || !asked->cubes) return;
    json_t *list = land->carried ? json_loads(land->carried, 0, NULL) : NULL;
    *land = (wu_loaded_land){.ring = wu_world_resize(world, NULL, sizeof *land->ring * WU_RING),
                             asked->generator,
                             asked->cubes,
                             asked->seed,
                             asked->height,
                             wu_land_cache_in(wu_world_registry(world))};
    for (size_t i = 0; land->ring && i < json_array_size(list); i++)
        take_over(world, land, json_array_get(list, i));
    json_decref(list);
}

static void stop_loaded(wu_world *world, wu_entity entity) {
    wu_loaded_land *land = wu_get(world, entity, &wu_loaded_land_component);
    while (land->chunks.count) wu_drop_chunk(world, land, land->chunks.items);
    wu_world_resize(world, land->chunks.items, 0);
    wu_world_resize(world, land->ring, 0);
    *land = (wu_loaded_land){0};
}

static const wu_kind loaded_kind = {read_loaded, write_loaded, hash_loaded, "a list of chunks"};
const wu_component wu_loaded_land_component = {
    {.name = "loaded_land",
     .kind = &loaded_kind,
     .size = sizeof(wu_loaded_land),
     .help = "The chunks that are loaded, and how each differs from what its generator makes."},
    .needs = {&wu_land_component},
    .engine_only = true,
    .start = start_loaded,
    .stop = stop_loaded,
};
