#include "blocks/land/streaming.h"

#include "blocks/land/residents.h"
#include "blocks/land/stored.h"

#include <stdlib.h>

enum { RECORD_FORMAT = 1 };

static const char entities_key[] = "entities";

static void refuse(wu_world *world, wu_chunk_key key, const char *why) {
    wu_fail(world, "the stored chunk (%lld, %lld) %s", (long long)key.x, (long long)key.z, why);
}

json_t *wu_fetch_record(wu_world *world, const char *land, wu_chunk_key key) {
    wu_buffer text = {0};
    bool found = wu_fetch_stored_chunk(world, land, key.x, key.z, &text);
    json_t *record = found ? json_loadb(text.bytes, text.length, 0, NULL) : NULL;
    free(text.bytes);
    json_int_t format = json_integer_value(json_object_get(record, "format"));
    if (!found || format == RECORD_FORMAT) return record;
    refuse(world, key,
           format > RECORD_FORMAT ? "is from a newer Windup; play it with that"
                                  : "is damaged; go on from another save");
    json_decref(record);
    return NULL;
}

void wu_store_record(wu_world *world, const char *land, wu_chunk_key key, json_t *record) {
    wu_buffer text = {0};
    if (json_object_size(record)) {
        json_object_set_new(record, "format", json_integer(RECORD_FORMAT));
        wu_json_write(&text, record, 0);
    }
    wu_put_chunk_away(world, land, key.x, key.z, (wu_bytes){text.bytes, text.length});
    free(text.bytes);
    json_decref(record);
}

static wu_chunk_key chunk_of(const wu_world *world, wu_entity entity) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    return wu_chunk_under(transform->position);
}

static void list_resident(const wu_world *world, wu_entity entity, json_t *record) {
    if (!json_object_get(record, entities_key))
        json_object_set_new(record, entities_key, json_array());
    json_array_append_new(json_object_get(record, entities_key), wu_resident_record(world, entity));
}

static void list_residents(wu_world *world, wu_chunk_key key, json_t *record) {
    wu_review_natives(world, &key);
    WU_EACH (it, world, &wu_origin_component)
        if (wu_same_chunk(key, chunk_of(world, it.entity)) &&
            wu_is_stored_resident(world, it.entity))
            list_resident(world, it.entity, record);
}

// `record` has its residents.
static void store(wu_world *world, const wu_loaded_land *land, wu_loaded_chunk *chunk,
                  json_t *record) {
    wu_write_changes(wu_kinds_of(land), chunk, record);
    bool is_changed = json_object_size(record);
    if (is_changed || chunk->was_stored)
        wu_store_record(world, wu_land_name(world), chunk->key, record);
    else json_decref(record);
    chunk->was_stored = is_changed;
}

static void put_away(wu_world *world, wu_chunk_key key) {
    json_t *record = json_object();
    list_residents(world, key, record);
    wu_loaded_land *land = wu_loaded_land_of(world);
    wu_loaded_chunk *chunk = wu_loaded_chunk_at(land, key);
    store(world, land, chunk, record);
    wu_drop_chunk(world, land, chunk);
    wu_dismiss_residents(world, key);
}

static bool find_stray(const wu_world *world, wu_chunk_key *key) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    WU_EACH (it, world, &wu_origin_component) {
        *key = chunk_of(world, it.entity);
        if (!wu_loaded_chunk_at(land, *key) && wu_is_resident(world, it.entity)) return true;
    }
    return false;
}

// They join what is stored of their chunk, which need not be made for that.
void wu_put_strays_away(wu_world *world, int most) {
    wu_chunk_key key;
    for (; most && !wu_world_failure(world) && find_stray(world, &key); most--) {
        json_t *record = wu_fetch_record(world, wu_land_name(world), key);
        if (!record) record = json_object();
        list_residents(world, key, record);
        if (json_object_size(record)) wu_store_record(world, wu_land_name(world), key, record);
        else json_decref(record);
        wu_dismiss_residents(world, key);
    }
}

void wu_store_loaded_chunks(wu_world *world) {
    wu_put_strays_away(world, wu_pool_of(world, &wu_origin_component)->count);
    wu_review_natives(world, NULL);
    const wu_loaded_land *land = wu_loaded_land_of(world);
    if (!land) return;
    json_t *records = json_array();
    for (int i = 0; i < land->chunks.count; i++) json_array_append_new(records, json_object());
    WU_EACH (it, world, &wu_origin_component) {
        const wu_loaded_chunk *chunk = wu_loaded_chunk_at(land, chunk_of(world, it.entity));
        if (chunk && wu_is_stored_resident(world, it.entity))
            list_resident(world, it.entity, json_array_get(records, chunk - land->chunks.items));
    }
    for (int i = 0; i < land->chunks.count; i++)
        store(world, land, &land->chunks.items[i], json_incref(json_array_get(records, i)));
    json_decref(records);
}

static void load(wu_world *world, wu_chunk_key key) {
    const wu_loaded_chunk *in_the_way = wu_chunk_in_place_of(wu_loaded_land_of(world), key);
    if (in_the_way && wu_same_chunk(in_the_way->key, key)) return;
    if (in_the_way) put_away(world, in_the_way->key);
    wu_loaded_land *land = wu_loaded_land_of(world);
    wu_loaded_chunk *chunk = land ? wu_add_chunk(world, land, key) : NULL;
    if (!chunk) return;
    json_t *record = wu_fetch_record(world, wu_land_name(world), key);
    chunk->was_stored = record != NULL;
    if (!wu_read_changes(world, wu_kinds_of(land), record, chunk))
        refuse(world, key, "is damaged; go on from another save");
    const char *failure = wu_cached(land, chunk)->failure;
    if (failure)
        wu_fail(world, "%s cannot make the chunk (%lld, %lld): %s", land->generator->path,
                (long long)key.x, (long long)key.z, failure);
    wu_place_natives(world, key);
    const json_t *entities = json_object_get(record, entities_key);
    for (size_t i = 0; i < json_array_size(entities) && !wu_world_failure(world); i++)
        wu_bring_back(world, json_array_get(entities, i));
    json_decref(record);
}

// Loads up to so many of those that are missing, from the centre outward.
static void load_nearest(wu_world *world, wu_chunk_key centre, int reach, int most) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    for (int ring = 0; ring <= reach; ring++) {
        for (int z = -ring; z <= ring; z++) {
            for (int x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring) {
                wu_chunk_key key = {centre.x + x, centre.z + z};
                if (wu_loaded_chunk_at(land, key)) continue;
                load(world, key);
                land = wu_loaded_land_of(world);
                if (!--most || !land || wu_world_failure(world)) return;
            }
        }
    }
}

void wu_load_around(wu_world *world, wu_chunk_key centre, int reach) {
    load_nearest(world, centre, reach, WU_RING);
}

// Of those that are more than `kept` away.
static bool find_farthest(const wu_loaded_land *land, wu_chunk_key centre, int kept,
                          wu_chunk_key *key) {
    int64_t farthest = kept;
    for (int i = 0; land && i < land->chunks.count; i++) {
        wu_chunk_key own = land->chunks.items[i].key;
        int64_t distance = wu_max(wu_abs(own.x - centre.x), wu_abs(own.z - centre.z));
        if (distance <= farthest) continue;
        farthest = distance;
        *key = own;
    }
    return farthest > kept;
}

// A chunk stays until it is one beyond the reach, so to dither on a border changes nothing. More
// than one goes in a tick only if as many are loaded as that square holds.
void wu_stream_around(wu_world *world, wu_chunk_key centre, int reach) {
    wu_load_around(world, centre, 1);
    load_nearest(world, centre, reach, 1);
    int kept = reach + 1, most = (2 * kept + 1) * (2 * kept + 1);
    wu_chunk_key key;
    while (!wu_world_failure(world) &&
           find_farthest(wu_loaded_land_of(world), centre, kept, &key)) {
        put_away(world, key);
        const wu_loaded_land *land = wu_loaded_land_of(world);
        if (!land || land->chunks.count <= most) break;
    }
}
