#include "play/reload/carry.h"

#include "assets/usage.h"
#include "data/renaming.h"
#include "logic/blackboard.h"
#include "logic/errands.h"
#include "logic/homes.h"
#include "logic/tenants.h"
#include "play/journal.h"
#include "play/reload/merge.h"
#include "script/rehearsal.h"
#include "script/script.h"

#include <stdlib.h>

// A world that was started afresh, and those of its entities that no living one is paired with yet.
typedef struct {
    wu_game *game;
    wu_world *world;
    json_t *unpaired; // by key: a list of rows in the pool of transforms, youngest first
    int rows_listed;
} side;

typedef struct {
    wu_world *live;
    side base, fresh;
    WU_ARRAY(wu_pairing) pairings; // by rising number of the live entity
    wu_rehearsal *rehearsal;
    wu_problems *problems;
    wu_arena scratch;
} carrying;

static wu_identity identity_of(const wu_world *world, wu_entity entity) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    return identity ? *identity : (wu_identity){0};
}

static wu_name origin_of(const wu_world *world, wu_entity entity) {
    const wu_name *origin = wu_get(world, entity, &wu_origin_component);
    return origin ? *origin : NULL;
}

// The scene that placed an entity which has lasted since; else NULL.
static const wu_asset *home_of(const wu_world *world, wu_entity entity) {
    const wu_home *home = wu_get(world, entity, &wu_home_component);
    return home ? home->scene : NULL;
}

// An entity of the engine's own, such as a wait or a tween, has a component that says whom it
// serves.
static const wu_component *role_of(const wu_world *world, wu_entity entity, wu_entity *served) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "component", &i));) {
        const wu_component *component = entry->item;
        const char *data = component->engine_only ? wu_get(world, entity, component) : NULL;
        for (int j = 0; data && j < component->type.field_count; j++) {
            if (component->type.fields[j].type != &wu_entity_type) continue;
            *served = *(const wu_entity *)(data + component->type.fields[j].offset);
            return component;
        }
    }
    return NULL;
}

// What the old game and the new one both know a file by.
static const char *lasting_key(const wu_world *world, wu_name path) {
    return path ? wu_lasting_key(wu_world_registry(world), path) : "";
}

static const char *key_of_id(carrying *carry, wu_name id, const char *home) {
    return wu_arena_format(&carry->scratch, "id %s %s", id, home);
}

// Entities with the same key are alike, and are paired by age.
static const char *key_of(carrying *carry, const wu_world *world, wu_entity entity) {
    if (wu_same(entity, wu_game_entity(world))) return "game";
    if (wu_same(entity, wu_scene_entity(world))) return "scene";
    wu_identity identity = identity_of(world, entity);
    const wu_asset *home = home_of(world, entity);
    if (identity.id)
        return key_of_id(carry, identity.id, lasting_key(world, home ? home->path : NULL));
    wu_name sort = origin_of(world, entity);
    wu_entity served;
    const wu_component *role = sort || identity.name ? NULL : role_of(world, entity, &served);
    if (role && served.generation < entity.generation)
        return wu_arena_format(&carry->scratch, "%s for %s", role->type.name,
                               key_of(carry, world, served));
    return wu_arena_format(&carry->scratch, "a %s %s", lasting_key(world, sort),
                           identity.name ? identity.name : "");
}

// Rows keep their places until the world is resumed. That of a despawned entity holds nobody.
static wu_entity entity_in_row(const side *side, const json_t *row) {
    return wu_pool_of(side->world, &wu_transform_component)->entities[json_integer_value(row)];
}

static void list_newcomers(carrying *carry, side *side) {
    const wu_pool *all = wu_pool_of(side->world, &wu_transform_component);
    for (; side->rows_listed < all->count; side->rows_listed++) {
        wu_entity entity = all->entities[side->rows_listed];
        if (!entity.generation || wu_get(side->world, entity, &wu_scripted_component)) continue;
        const char *key = key_of(carry, side->world, entity);
        if (!json_object_get(side->unpaired, key))
            json_object_set_new_nocheck(side->unpaired, key, json_array());
        json_array_insert_new(json_object_get(side->unpaired, key), 0,
                              json_integer(side->rows_listed));
    }
}

// The oldest unpaired entity with this key, or nobody.
static wu_entity claim(carrying *carry, side *side, const char *key) {
    list_newcomers(carry, side);
    json_t *rows = json_object_get(side->unpaired, key);
    wu_entity entity = WU_NOBODY;
    for (size_t count = json_array_size(rows); count && !entity.generation; count--) {
        entity = entity_in_row(side, json_array_get(rows, count - 1));
        json_array_remove(rows, count - 1);
    }
    return entity;
}

// An id is made of a name and a place, so an entity that the edit moved is found by its name.
static wu_entity claim_moved(carrying *carry, wu_name name) {
    WU_EACH (it, carry->fresh.world, &wu_identity_component) {
        const wu_identity *identity = it.data;
        if (!identity->id || !wu_equal(identity->name, name) ||
            wu_find(carry->base.world, identity->id).generation)
            continue;
        wu_entity entity =
            claim(carry, &carry->fresh, key_of(carry, carry->fresh.world, it.entity));
        if (entity.generation) return entity;
    }
    return WU_NOBODY;
}

// NULL if its file is gone.
static const wu_asset *same_asset(carrying *carry, const side *side, wu_name path) {
    wu_catalogue *catalogue = side->game->project.catalogue;
    json_t *stamp = wu_renames_stamp(wu_world_registry(carry->live));
    wu_renaming how = wu_renaming_since(&side->game->project.registry, stamp);
    json_decref(stamp);
    path = wu_renamed_text(&how, WU_PLAIN_TEXT, path);
    wu_problems missing = {0};
    bool exists = wu_refer(catalogue, path, NULL, (wu_place){0}, &missing) != NULL;
    wu_problems_free(&missing);
    const wu_asset *asset =
        exists ? wu_load(catalogue, path, NULL, (wu_place){0}, carry->problems) : NULL;
    return asset && wu_load_referred(catalogue, carry->problems) ? asset : NULL;
}

// It is not listed as unpaired.
static wu_entity spawn_paired(carrying *carry, side *side, wu_vec place) {
    list_newcomers(carry, side);
    wu_entity entity = wu_spawn(side->world, place);
    side->rows_listed += entity.generation != 0;
    return entity;
}

// An edit that moves a placement changes its id, and leaves its name.
static const wu_placement *placement_for(const wu_asset *scene, wu_identity identity,
                                         bool by_name) {
    const wu_placement *placed = wu_placement_in(scene, identity.id);
    wu_list all = ((const wu_scene *)scene->data)->placements;
    for (int i = 0; !placed && by_name && identity.name && i < all.count; i++)
        if (wu_equal(((const wu_placement *)all.items)[i].prefab.name, identity.name))
            placed = (const wu_placement *)all.items + i;
    return placed;
}

// For an entity that has lasted since an earlier scene, or that its `build` would take away by now,
// although it has lived on since it was built.
static wu_entity place_again(carrying *carry, side *side, wu_entity live) {
    const wu_asset *home = home_of(carry->live, live);
    const wu_asset *scene =
        home ? same_asset(carry, side, home->path) : wu_scene_asset(side->world);
    const wu_placement *placed =
        scene ? placement_for(scene, identity_of(carry->live, live), home != NULL) : NULL;
    if (!placed) return WU_NOBODY;
    bool is_home = home && scene == wu_scene_asset(side->world);
    wu_entity entity = is_home ? claim(carry, side, key_of_id(carry, placed->id, "")) : WU_NOBODY;
    if (!entity.generation) {
        entity = spawn_paired(carry, side, placed->at);
        wu_apply_prefab(side->world, entity, &placed->prefab, placed->id);
    }
    if (home)
        wu_add(side->world, entity, &wu_home_component, &(wu_home){scene, placed->prefab.base});
    return entity;
}

static wu_entity spawn_again(carrying *carry, side *side, wu_entity live) {
    wu_identity identity = identity_of(carry->live, live);
    wu_name origin = origin_of(carry->live, live);
    const wu_asset *asset = origin ? same_asset(carry, side, origin) : NULL;
    if (origin && !asset) return WU_NOBODY;
    if (identity.id) return place_again(carry, side, live);
    const wu_transform *transform = wu_get(carry->live, live, &wu_transform_component);
    wu_entity entity = spawn_paired(carry, side, transform->position);
    wu_prefab prefab = asset ? *(const wu_prefab *)asset->data : (wu_prefab){0};
    prefab.name = wu_intern(wu_world_registry(side->world), identity.name);
    wu_apply_prefab(side->world, entity, &prefab, NULL);
    if (asset && wu_get(carry->live, live, &wu_home_component))
        wu_add(side->world, entity, &wu_home_component, &(wu_home){NULL, asset});
    wu_build(side->world, entity, &prefab, NULL);
    return entity;
}

static wu_pairing pair_up(carrying *carry, wu_entity live) {
    const char *key = key_of(carry, carry->live, live);
    wu_identity identity = identity_of(carry->live, live);
    wu_pairing pair = {live, claim(carry, &carry->base, key)};
    if (pair.base.generation || identity.id) pair.fresh = claim(carry, &carry->fresh, key);
    if (!pair.fresh.generation && identity.id && identity.name && !home_of(carry->live, live))
        pair.fresh = claim_moved(carry, identity.name);
    if (pair.base.generation || pair.fresh.generation) return pair;
    return (wu_pairing){live, spawn_again(carry, &carry->base, live),
                        spawn_again(carry, &carry->fresh, live)};
}

static void despawn_the_gone(carrying *carry) {
    list_newcomers(carry, &carry->base);
    const char *key;
    json_t *rows;
    json_object_foreach (carry->base.unpaired, key, rows)
        while (claim(carry, &carry->base, key).generation)
            wu_despawn(carry->fresh.world, claim(carry, &carry->fresh, key));
}

static const wu_pairing *pairing_for(const carrying *carry, uint32_t number) {
    int low = 0, high = carry->pairings.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        const wu_pairing *pair = &carry->pairings.items[middle];
        if (pair->live.generation == number) return pair;
        if (pair->live.generation < number) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

// The new worlds number their entities from where the live one stopped, so a number that is not a
// living entity's is either the fresh world's own or nobody's.
static wu_entity fresh_entity_for(void *context, uint32_t number) {
    const carrying *carry = context;
    const wu_pairing *pair = pairing_for(carry, number);
    if (pair) return pair->fresh;
    WU_EACH (it, carry->fresh.world, &wu_transform_component)
        if (it.entity.generation == number) return it.entity;
    return WU_NOBODY;
}

static wu_entity base_entity_for(void *context, uint32_t number) {
    const wu_pairing *pair = pairing_for(context, number);
    return pair ? pair->base : WU_NOBODY;
}

// `only` is a component, or NULL for all. The base world takes the live values as they are.
static void merge(carrying *carry, const side *into, wu_pairing pair, const wu_component *only) {
    bool is_base = into == &carry->base;
    wu_version base = {carry->base.world, is_base ? WU_NOBODY : pair.base},
               live = {carry->live, pair.live},
               merged = {into->world, is_base ? pair.base : pair.fresh};
    if (!wu_alive(merged.world, merged.entity)) return;
    wu_project *project = &into->game->project;
    wu_problems misfits = {0};
    wu_reader reader = {
        &project->registry, wu_present_jotter(project->catalogue)->arena, &misfits,
        project->catalogue,
        .entities = &(wu_entity_numbers){carry, is_base ? base_entity_for : fresh_entity_for}};
    if (only) wu_merge_part(&reader, only, base, live, merged);
    else wu_merge_entity(&reader, base, live, merged);
    wu_problems_free(&misfits);
}

static wu_pairing pairing_of(const carrying *carry, wu_entity (*one)(const wu_world *)) {
    return (wu_pairing){one(carry->live), one(carry->base.world), one(carry->fresh.world)};
}

// So that the rooms round the player are the ones that become active.
static void expect_player(const carrying *carry, const side *side) {
    const wu_transform *place =
        wu_get(carry->live, wu_find(carry->live, "player"), &wu_transform_component);
    if (place)
        wu_expect_start(side->world, wu_intern(wu_world_registry(side->world), "player"),
                        place->position);
}

// The game's own state comes first, since what a scene builds may depend on the player's progress.
// Rules then answer the scene's start in both worlds, so that it need not be announced again.
static bool enter_scenes(carrying *carry) {
    side *base = &carry->base, *fresh = &carry->fresh;
    merge(carry, fresh, pairing_of(carry, wu_game_entity), NULL);
    merge(carry, base, pairing_of(carry, wu_game_entity), NULL);

    int errors = carry->problems->errors;
    const wu_asset *scene = same_asset(carry, fresh, wu_scene_asset(carry->live)->path);
    if (carry->problems->errors > errors) return false;
    expect_player(carry, base);
    expect_player(carry, fresh);
    wu_enter_scene(base->world, wu_scene_asset(carry->live));
    wu_enter_scene(fresh->world, scene ? scene : wu_scene_asset(fresh->game->world));
    wu_follow_rules(base->world);
    wu_follow_rules(fresh->world);
    return true;
}

// It comes before younger entities are paired, so that those which a script made are found. The
// script sees its blackboard as play left it, and all else as it was placed.
static void rehearse(carrying *carry, wu_pairing pair) {
    const wu_component *const seen[] = {&wu_blackboard_component, &wu_script_component};
    if (wu_script_has_started(carry->live, pair.live) && wu_alive(carry->fresh.world, pair.fresh)) {
        for (int i = 0; i < WU_COUNT(seen); i++) {
            merge(carry, &carry->fresh, pair, seen[i]);
            merge(carry, &carry->base, pair, seen[i]);
        }
        wu_rehearse_script(carry->rehearsal, pair);
    }
    wu_rehearse_tasks(carry->rehearsal, pair);
    wu_rehearse_tasks(carry->rehearsal, pairing_of(carry, wu_scene_entity));
    wu_rehearse_tasks(carry->rehearsal, pairing_of(carry, wu_game_entity));
}

// A script that was hurried, or that saw another world than in play, may have despawned it.
static void revive(carrying *carry, wu_pairing *pair) {
    if (!pair->base.generation || wu_alive(carry->base.world, pair->base)) return;
    pair->base = spawn_again(carry, &carry->base, pair->live);
    if (pair->fresh.generation && !wu_alive(carry->fresh.world, pair->fresh))
        pair->fresh = spawn_again(carry, &carry->fresh, pair->live);
}

static void carry_entities(carrying *carry) {
    WU_EACH (it, carry->live, &wu_transform_component) {
        if (wu_get(carry->live, it.entity, &wu_scripted_component)) continue;
        wu_pairing pair = pair_up(carry, it.entity);
        *WU_PUSH(&carry->pairings) = pair;
        rehearse(carry, pair);
    }
    for (int i = 0; i < carry->pairings.count; i++)
        wu_rehearse_tasks(carry->rehearsal, carry->pairings.items[i]);
    for (int i = 0; i < carry->pairings.count; i++) revive(carry, &carry->pairings.items[i]);
    despawn_the_gone(carry);
    // The game's entity is the oldest, and goes last: what else is set up may count itself there.
    for (int i = carry->pairings.count - 1; i >= 0; i--)
        merge(carry, &carry->fresh, carry->pairings.items[i], NULL);
    // Even an edit that moves the player's start leaves the player in their place.
    wu_entity player = wu_find(carry->live, "player");
    const wu_transform *place = wu_get(carry->live, player, &wu_transform_component);
    if (place)
        wu_teleport(carry->fresh.world, fresh_entity_for(carry, player.generation),
                    place->position);
}

static bool fill(carrying *carry, wu_buffer *dropped) {
    carry->rehearsal = wu_begin_rehearsal(carry->live, carry->base.world, carry->fresh.world);
    bool entered = enter_scenes(carry);
    if (entered) carry_entities(carry);
    wu_end_rehearsal(carry->rehearsal, dropped);
    return entered;
}

bool wu_carry_over(wu_game *from, wu_game *to, uint64_t seed, wu_buffer *dropped,
                   wu_problems *problems) {
    carrying carry = {
        .live = from->world,
        .base = {from, wu_game_new_world(from, seed, from->world, problems), json_object()},
        .fresh = {to, wu_game_new_world(to, seed, from->world, problems), json_object()},
        .problems = problems,
    };
    int errors = problems->errors;
    bool carried = carry.base.world && carry.fresh.world && fill(&carry, dropped);
    if (carried) {
        wu_input held = wu_translate_input(wu_input_now(from->world), &from->project.registry,
                                           &to->project.registry);
        wu_world_resume(carry.fresh.world, from->world, &held);
        wu_load_referred(to->project.catalogue, problems);
        if (wu_script_errors(carry.fresh.world))
            wu_script_report(carry.fresh.world, problems, NULL);
    }
    wu_world_close(to->world);
    to->world = carry.fresh.world;
    wu_world_close(carry.base.world);
    json_decref(carry.base.unpaired);
    json_decref(carry.fresh.unpaired);
    free(carry.pairings.items);
    wu_arena_free(&carry.scratch);
    return carried && problems->errors == errors && wu_game_is_well(to, problems);
}
