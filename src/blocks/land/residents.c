#include "blocks/land/residents.h"

#include "assets/usage.h"
#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "data/renames.h"
#include "logic/turning.h"

enum { MOST_IN_A_CELL = 256 };

const char wu_came_back_event[] = "came_back";

static const wu_type keep_type = {WU_ENUM("stored", "forgotten", "awake"), .name = "keeping",
                                  .help = "What becomes of an entity when its chunk is put away."};

static const wu_field resident_fields[] = {
    WU_FIELD_OF(
        wu_resident, keep, &keep_type,
        .help =
            "It is stored with its chunk; or despawned, and placed anew if a generator placed it; or left in the world."),
    WU_FIELD(wu_resident, structure, .help = "The kind of structure that it was placed with."),
    WU_FIELD(wu_resident, structure_at, .unit = "m", .help = "Where that stands."),
    WU_FIELD(wu_resident, came_back, .state = true, .help = "It was made from a stored chunk."),
    WU_FIELD(wu_resident, away, .state = true, .unit = "s",
             .help = "For how long it was stored then, by the land's age."),
};
const wu_component wu_resident_component = {
    {WU_STRUCT("resident", wu_resident, resident_fields), .short_for = "keep",
     .help = "How an entity belongs to the chunk of land that it is in."},
};

typedef struct {
    wu_vec at;
    int32_t number, digest;
} native;

static const wu_component native_component;

static int keeping_of(const wu_world *world, wu_entity entity) {
    const wu_resident *resident = wu_get(world, entity, &wu_resident_component);
    return resident ? resident->keep : WU_KEPT_STORED;
}

static void note_departure(wu_world *world, wu_entity entity) {
    const native *own = wu_get(world, entity, &native_component);
    wu_loaded_chunk *home = wu_loaded_chunk_at(wu_loaded_land_of(world), wu_chunk_under(own->at));
    if (home && own->number >= 0 && keeping_of(world, entity) != WU_KEPT_FORGOTTEN)
        wu_note_gone(world, home, own->number);
}

static const wu_field native_fields[] = {
    WU_FIELD(native, at, .state = true, .unit = "m", .help = "Where it was placed."),
    WU_FIELD(native, number, .state = true, .help = "Tells it from the others of its chunk."),
    WU_FIELD(native, digest, .state = true, .help = "Of its components, as they were made."),
};
static const wu_component native_component = {
    {WU_STRUCT("native", native, native_fields),
     .help = "A generator placed it, and will again unless it is changed."},
    .engine_only = true,
    .stop = note_departure,
};

static bool has_any(const wu_world *world, wu_entity entity, const char *const *names) {
    for (; *names; names++) {
        const wu_component *component = wu_lookup(wu_world_registry(world), "component", *names);
        if (component && wu_get(world, entity, component)) return true;
    }
    return false;
}

// What is neither seen nor felt, such as a script that runs the game, is at no place that matters.
bool wu_is_resident(const wu_world *world, wu_entity entity) {
    static const char *const unbound[] = {"persistent",   "widget",    "iso_camera",
                                          "orbit_camera", "viewpoint", NULL};
    static const char *const present[] = {"resident",  "body", "solid",     "trigger", "model",
                                          "billboard", "lamp", "character", "crowd",   NULL};
    return keeping_of(world, entity) != WU_KEPT_AWAKE &&
           wu_get(world, entity, &wu_origin_component) && !wu_parent_of(world, entity).generation &&
           !wu_lasts(world, entity) && has_any(world, entity, present) &&
           !has_any(world, entity, unbound) &&
           !wu_same(entity, wu_root_of(world, wu_followed_by_land(world)));
}

bool wu_is_stored_resident(const wu_world *world, wu_entity entity) {
    return !wu_get(world, entity, &native_component) &&
           keeping_of(world, entity) == WU_KEPT_STORED && wu_is_resident(world, entity);
}

static wu_vec position_of(const wu_world *world, wu_entity entity) {
    return ((const wu_transform *)wu_get(world, entity, &wu_transform_component))->position;
}

static bool is_as_made(const wu_world *world, wu_entity entity, const native *own) {
    if (!wu_is_resident(world, entity)) return false;
    if (keeping_of(world, entity) == WU_KEPT_FORGOTTEN) return true;
    wu_vec at = position_of(world, entity);
    return !memcmp(at.axis, own->at.axis, sizeof at.axis) &&
           (int32_t)wu_resident_digest(world, entity) == own->digest;
}

void wu_review_natives(wu_world *world, const wu_chunk_key *only) {
    WU_EACH (it, world, &native_component) {
        const native *own = it.data;
        if (only && !wu_same_chunk(*only, wu_chunk_under(own->at)) &&
            !wu_same_chunk(*only, wu_chunk_under(position_of(world, it.entity))))
            continue;
        if (!is_as_made(world, it.entity, own)) wu_remove(world, it.entity, &native_component);
    }
}

static void dismiss_natives(wu_world *world, wu_chunk_key key) {
    WU_EACH (it, world, &native_component) {
        native *own = it.data;
        if (!wu_same_chunk(key, wu_chunk_under(own->at))) continue;
        own->number = -1; // it is not gone for good
        wu_despawn(world, it.entity);
    }
}

void wu_dismiss_residents(wu_world *world, wu_chunk_key key) {
    dismiss_natives(world, key);
    // What is spawned as these go was not stored with them, and is put away later as a stray.
    int count = wu_pool_of(world, &wu_origin_component)->count;
    for (wu_each it = {wu_pool_of(world, &wu_origin_component)};
         wu_each_next(&it) && it.next <= count;)
        if (wu_same_chunk(key, wu_chunk_under(position_of(world, it.entity))) &&
            wu_is_resident(world, it.entity))
            wu_despawn(world, it.entity);
}

void wu_keep_present_awake(wu_world *world) {
    WU_EACH (it, world, &wu_origin_component) {
        wu_resident *resident = wu_is_resident(world, it.entity)
                                    ? wu_add(world, it.entity, &wu_resident_component, NULL)
                                    : NULL;
        if (resident) resident->keep = WU_KEPT_AWAKE;
    }
}

// It goes by the cell, so it outlasts most edits of the generator.
static int32_t number_of(const wu_made_prefab *all, int index) {
    wu_cube_place place = wu_cube_place_of(all[index].at);
    int32_t number = wu_cube_index(place.x, place.y, place.z) * MOST_IN_A_CELL;
    for (int i = 0; i < index; i++)
        number += !memcmp(all[i].at.axis, all[index].at.axis, sizeof all->at.axis);
    return number;
}

// Whether more than its children have been spawned since it was.
static bool has_spawned_others(const wu_world *world, wu_entity entity, int first_row) {
    for (wu_each it = {wu_pool_of(world, &wu_origin_component), first_row}; wu_each_next(&it);)
        if (!wu_same(wu_root_of(world, it.entity), entity)) return true;
    return false;
}

static void place(wu_world *world, wu_made_prefab made, int32_t number) {
    wu_registry *registry = wu_world_registry(world);
    wu_prefab prefab = *(const wu_prefab *)made.prefab->data;
    if (made.quarters)
        wu_turn_prefab(&(wu_reader){registry, wu_present_jotter(registry->catalogue)->arena},
                       &prefab, wu_whole(90) * made.quarters);
    int first_row = wu_pool_of(world, &wu_origin_component)->count;
    wu_entity entity = wu_spawn(world, made.at);
    wu_apply_prefab(world, entity, &prefab, NULL);
    wu_resident *resident = wu_add(world, entity, &wu_resident_component, NULL);
    if (!resident) return;
    if (made.structure) {
        resident->structure = made.structure;
        resident->structure_at = made.structure_at;
    }
    wu_build(world, entity, &prefab, NULL);
    if (!wu_alive(world, entity)) return;
    native own = {made.at, number, (int32_t)wu_resident_digest(world, entity)};
    wu_attach(world, entity, &native_component, &own);
    // To build it again would make those a second time.
    if (keeping_of(world, entity) == WU_KEPT_STORED && has_spawned_others(world, entity, first_row))
        wu_remove(world, entity, &native_component);
}

static uint32_t hash_placed(wu_registry *registry, const wu_made_chunk *made) {
    uint64_t hash = 0;
    for (const wu_made_prefab *one = made->prefabs.items;
         made->prefabs.count && one < made->prefabs.items + made->prefabs.count; one++) {
        hash = wu_hash_mix(hash, wu_hash_text(wu_lasting_key(registry, one->prefab->path)));
        for (int axis = 0; axis < 3; axis++) hash = wu_hash_mix(hash, (uint64_t)one->at.axis[axis]);
    }
    return (uint32_t)hash;
}

// A `build` may do anything, so the chunk is looked up anew for each.
void wu_place_natives(wu_world *world, wu_chunk_key key) {
    for (int i = 0; !wu_world_failure(world); i++) {
        const wu_loaded_land *land = wu_loaded_land_of(world);
        wu_loaded_chunk *chunk = wu_loaded_chunk_at(land, key);
        if (!chunk) return;
        const wu_made_chunk *made = &wu_cached(land, chunk)->made;
        if (!i) chunk->placed = hash_placed(wu_world_registry(world), made);
        if (i == made->prefabs.count) return;
        int32_t number = number_of(made->prefabs.items, i);
        if (!wu_is_gone(chunk, number)) place(world, made->prefabs.items[i], number);
    }
}

void wu_renew_natives(wu_world *world, wu_chunk_key key) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    const wu_loaded_chunk *chunk = wu_loaded_chunk_at(land, key);
    if (chunk->placed == hash_placed(wu_world_registry(world), &wu_cached(land, chunk)->made))
        return;
    wu_review_natives(world, &key);
    dismiss_natives(world, key);
    wu_place_natives(world, key);
}

void wu_add_residents(wu_registry *registry) {
    wu_add_component(registry, &wu_resident_component);
    wu_add_component(registry, &native_component);
    wu_add_event(
        registry, wu_came_back_event,
        "An entity is back from a stored chunk; the amount is the seconds for which it was away.");
}
