#include "blocks/rooms/stand_ins.h"

#include "assets/usage.h"
#include "base/hash.h"
#include "blocks/items/items.h"
#include "blocks/puzzles/switch.h"
#include "blocks/quests/quests.h"
#include "blocks/rooms/plan_parts.h"
#include "blocks/rooms/tenancy.h"
#include "blocks/space/likeness.h"
#include "logic/ledger.h"
#include "logic/persistent.h"
#include "logic/records.h"
#include "logic/tenants.h"

// Stand-ins follow a value that changes all the time only this often.
enum { TICKS_BETWEEN_RENEWALS = 15, STAND_IN_BYTES = 32 << 20 };

// What `build` lists ask of the game, the scene and the hero.
static const wu_component *const consulted[] = {
    &wu_blackboard_component, &wu_inventory_component,   &wu_quests_component,
    &wu_rooms_component,      &wu_environment_component,
};

static void dismiss(void *thing) {
    wu_stand_in_world *stand_ins = thing;
    wu_world_close(stand_ins->world);
    wu_arena_free(&stand_ins->values);
    *stand_ins = (wu_stand_in_world){0};
}

wu_plan_cache *wu_new_plan_cache(wu_arena *arena, int room_count) {
    wu_plan_cache *cache = WU_NEW(arena, wu_plan_cache, 1);
    cache->sight = wu_new_sight(arena, room_count);
    wu_arena_defer(arena, dismiss, &cache->stand_ins);
    return cache;
}

static uint64_t hash_part(const wu_world *world, wu_entity entity, const wu_component *component) {
    const void *value = wu_get(world, entity, component);
    return value ? wu_hash(wu_world_registry(world), &component->type, value) : 0;
}

static uint64_t hash_cast(const wu_world *world) {
    uint64_t hash = wu_hash_mix(wu_scene_entity(world).generation,
                                hash_part(world, wu_game_entity(world), &wu_ledger_component));
    hash = wu_hash_mix(hash, (uintptr_t)wu_scene_asset(world)->data);
    WU_EACH (it, world, &wu_active_room_component)
        hash = wu_hash_mix(hash, (uintptr_t)((const wu_active_room *)it.data)->id);
    return hash;
}

static uint64_t hash_state(const wu_world *world) {
    wu_entity keepers[] = {wu_game_entity(world), wu_scene_entity(world),
                           wu_followed_by_rooms(world)};
    uint64_t hash = 0;
    for (int i = 0; i < WU_COUNT(keepers); i++)
        for (int j = 0; j < WU_COUNT(consulted); j++)
            hash = wu_hash_mix(hash, hash_part(world, keepers[i], consulted[j]));
    WU_EACH (it, world, &wu_switch_component)
        hash = wu_hash_mix(hash, hash_part(world, it.entity, &wu_switch_component));
    return hash;
}

static void copy_parts(wu_world *stage, wu_entity copy, const wu_world *world, wu_entity entity) {
    static const wu_prefab plain = {0};
    json_t *record = json_object();
    for (int i = 0; i < WU_COUNT(consulted); i++) {
        const void *value = wu_get(world, entity, consulted[i]);
        // These structs hold nothing that lies in the world.
        if (value && consulted[i]->scene_only) wu_attach(stage, copy, consulted[i], value);
        else wu_record_part(world, entity, &plain, consulted[i], NULL, record);
    }
    wu_restore_record(stage, copy, &plain, record, "a stand-in");
    json_decref(record);
}

// The scene's own switches are copied; those of active rooms count as they stand now.
static void copy_switches(wu_world *stage, const wu_world *world) {
    WU_EACH (it, world, &wu_switch_component) {
        const wu_identity *identity = wu_get(world, it.entity, &wu_identity_component);
        if (wu_home_room_of(world, it.entity)) {
            wu_note_placed_for(stage, world, it.entity);
        } else if (identity) {
            wu_entity copy = wu_spawn(stage, (wu_vec){0});
            wu_attach(stage, copy, &wu_identity_component, identity);
            wu_attach(stage, copy, &wu_switch_component, it.data);
        }
    }
}

static wu_world *set_stage(const wu_world *world) {
    wu_world *stage = wu_world_open_within(wu_world_registry(world), 0, STAND_IN_BYTES);
    if (!stage) return NULL;
    wu_set_debug(stage, wu_is_debug(world));
    wu_set_screen(stage, wu_screen(world).width, wu_screen(world).height);
    wu_begin_scene(stage, wu_scene_asset(world), NULL);
    wu_copy_ledger(stage, world);
    copy_parts(stage, wu_game_entity(stage), world, wu_game_entity(world));
    copy_parts(stage, wu_scene_entity(stage), world, wu_scene_entity(world));
    wu_entity hero = wu_followed_by_rooms(world);
    const wu_identity *identity = wu_get(world, hero, &wu_identity_component);
    if (identity) {
        const wu_transform *transform = wu_get(world, hero, &wu_transform_component);
        wu_entity copy = wu_spawn(stage, transform->position);
        wu_attach(stage, copy, &wu_identity_component, identity);
        copy_parts(stage, copy, world, hero);
    }
    copy_switches(stage, world);
    return stage;
}

static bool needs_stand_ins(const wu_plan_cache *cache, const wu_world *world,
                            const wu_room *room) {
    unsigned matters = cache->sight.glimpses[room->index].matters;
    const wu_prefab *own = &room->file->prefab;
    return matters & (WU_INSIDE_SHOWS | WU_ENTITIES_SHINE | WU_ENTITIES_SHADE) &&
           (room->placements.count > 1 || own->parts.count || own->build.count ||
            wu_was_room_visited(world, room)) &&
           !wu_is_room_active(world, room);
}

static void pose_newcomers(wu_world *stage, uint32_t first) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(stage), WU_LIKENESS_FAMILY, &i));) {
        const wu_likeness *likeness = entry->item;
        if (!likeness->stand_in) continue;
        WU_EACH (it, stage, likeness->component)
            if (it.entity.generation >= first) likeness->stand_in(stage, it.entity);
    }
}

static void add_rooms(wu_plan_cache *cache, const wu_world *world) {
    const wu_plan *plan = wu_plan_of(world);
    wu_world *copy = cache->stand_ins.world;
    uint32_t first = 0;
    for (int i = 0; i < cache->sight.count && !wu_world_failure(copy) && wu_plan_of(copy); i++) {
        const wu_room *room = &plan->rooms[cache->sight.found[i]];
        if (!needs_stand_ins(cache, world, room) || wu_is_room_active(copy, room)) continue;
        wu_activate_room(copy, room, world);
        if (!first) first = wu_entity_of_room(copy, room).generation;
    }
    if (!first) return;
    wu_follow_rules(copy);
    wu_settle_newcomers(copy, first);
    pose_newcomers(copy, first);
}

const wu_world *wu_stand_ins_for(wu_plan_cache *cache, const wu_world *world) {
    const wu_plan *plan = wu_plan_of(world);
    wu_stand_in_world *now = &cache->stand_ins;
    bool are_needed = false, are_missing = false;
    for (int i = 0; i < cache->sight.count; i++) {
        const wu_room *room = &plan->rooms[cache->sight.found[i]];
        if (!needs_stand_ins(cache, world, room)) continue;
        are_needed = true;
        are_missing |= !now->world || !wu_is_room_active(now->world, room);
    }
    if (!are_needed) return NULL;
    uint64_t cast = hash_cast(world), state = hash_state(world);
    int64_t age = wu_tick(world) - now->tick;
    bool is_due = are_missing || age < 0 || age >= TICKS_BETWEEN_RENEWALS;
    bool renews = !now->world || cast != now->cast || (state != now->state && is_due);
    if (!renews && !are_missing) return now->world;

    // What they read is freed with them, and not kept for as long as the scene lasts.
    wu_jotter *jotter = wu_present_jotter(wu_world_registry(world)->catalogue), kept = *jotter;
    *jotter = (wu_jotter){&now->values};
    if (renews) {
        dismiss(now);
        now->world = set_stage(world);
        now->cast = cast;
        now->state = state;
        now->tick = wu_tick(world);
    }
    if (now->world) add_rooms(cache, world);
    *jotter = kept;
    return now->world;
}
