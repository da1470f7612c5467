#include "blocks/rooms/tenancy.h"

#include "blocks/effects/parent.h"
#include "blocks/rooms/plan_parts.h"
#include "logic/ledger.h"
#include "logic/persistent.h"
#include "logic/tenants.h"

#include <stdlib.h>

typedef WU_ARRAY(wu_entity) entities;

wu_entity wu_entity_of_room(const wu_world *world, const wu_room *room) {
    WU_EACH (it, world, &wu_active_room_component)
        if (room && ((const wu_active_room *)it.data)->id == room->id) return it.entity;
    return WU_NOBODY;
}

bool wu_is_room_active(const wu_world *world, const wu_room *room) {
    return wu_entity_of_room(world, room).generation != 0;
}

// The ledger lists, for each room, the entities of other rooms that keep their places and were left
// in it, so that they are there when it is next active.
typedef struct {
    char text[128];
} guest_key;

static guest_key guest_key_of(const wu_room *room) {
    guest_key key;
    snprintf(key.text, sizeof key.text, "%s/(guests)", room->id);
    return key;
}

static void list_guest(wu_world *world, const wu_room *host, wu_name id) {
    wu_name home = wu_scene_asset(world)->path;
    guest_key key = guest_key_of(host);
    json_t *guests = wu_ledger_entry(world, home, key.text);
    if (!json_is_object(guests)) {
        json_decref(guests);
        guests = json_object();
    }
    json_object_set_new(guests, id, json_true());
    wu_set_ledger_entry(world, home, key.text, guests);
}

static wu_entity place(wu_world *world, const wu_room *room, int index) {
    const wu_placement *placed = (const wu_placement *)room->placements.items + index;
    wu_entity entity = wu_spawn(world, placed->at);
    wu_attach(world, entity, &wu_tenant_component,
              &(wu_tenant){room->id, wu_id_within_room(room, index), !index});
    if (!index) wu_attach(world, entity, &wu_active_room_component, &(wu_active_room){room->id});
    wu_apply_prefab(world, entity, &placed->prefab, placed->id);
    return entity;
}

static void bring_guest(wu_world *world, const wu_plan *plan, const char *id,
                        const wu_world *living) {
    const wu_placement *placed = wu_look_up_sorted(plan->directory, id);
    char home[128];
    snprintf(home, sizeof home, "%.*s", (int)strcspn(id, "/"), id);
    const wu_room *room = wu_room_named(plan, home);
    if (!placed || !room || !wu_equal(placed->id, id) || placed->id == room->id ||
        wu_is_room_active(living, room) || wu_find_name(living, placed->id).generation ||
        wu_find_name(world, placed->id).generation)
        return;
    int index = (int)(placed - (const wu_placement *)room->placements.items);
    wu_build(world, place(world, room, index), &placed->prefab, NULL);
}

static void bring_guests(wu_world *world, const wu_room *room, const wu_world *living) {
    json_t *guests = wu_ledger_entry(world, wu_scene_asset(world)->path, guest_key_of(room).text);
    const char *id;
    json_t *unused;
    json_object_foreach (guests, id, unused) bring_guest(world, wu_plan_of(world), id, living);
    json_decref(guests);
}

// The ids of the room's entities that are about, as the keys of an object.
static void find_strays(const wu_world *world, const wu_room *room, json_t *ids) {
    size_t length = strlen(room->id);
    WU_EACH (it, world, &wu_identity_component) {
        wu_name id = ((const wu_identity *)it.data)->id;
        if (id && strncmp(id, room->id, length) == 0 && id[length] == '/')
            json_object_set_new(ids, id, json_true());
    }
}

void wu_settle_newcomers(wu_world *world, uint32_t first) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "component", &i));) {
        const wu_component *component = entry->item;
        int count = component->settle ? wu_pool_of(world, component)->count : 0;
        for (wu_each it = {wu_pool_of(world, component)}; wu_each_next(&it) && it.next <= count;)
            if (it.entity.generation >= first) component->settle(world, it.entity);
    }
}

// As in a scene, all are placed before any is built, and the room's own entity is built last.
void wu_activate_room(wu_world *world, const wu_room *room, const wu_world *living) {
    const wu_placement *placements = room->placements.items;
    int count = room->placements.count;
    json_t *strays = json_object();
    find_strays(living, room, strays);
    if (living != world) find_strays(world, room, strays);
    wu_entity *placed = wu_alloc(sizeof *placed * (size_t)count);
    wu_begin_room_setup(world, room->id);
    for (int i = 0; i < count && !wu_world_failure(world); i++)
        if (!json_object_get(strays, placements[i].id)) placed[i] = place(world, room, i);
    for (int i = 1; i < count; i++) wu_build(world, placed[i], &placements[i].prefab, NULL);
    bring_guests(world, room, living);
    wu_respawn_persistent(world);
    wu_build(world, placed[0], &placements[0].prefab, NULL);
    if (placed[0].generation) wu_settle_newcomers(world, placed[0].generation);
    wu_end_setup(world);
    free(placed);
    json_decref(strays);
}

static bool stays_active(const wu_world *world, const wu_room *room, const wu_room *leaving) {
    return room != leaving && wu_is_room_active(world, room);
}

// A notice or a menu outlasts the room that opened it.
static bool is_on_screen(const wu_world *world, wu_entity entity) {
    return wu_get(world, entity, wu_lookup(wu_world_registry(world), "component", "widget"));
}

// A child goes or stays with its topmost parent. What was spawned moves house if it stays.
static bool goes(wu_world *world, wu_entity entity, const wu_room *leaving) {
    const wu_plan *plan = wu_plan_of(world);
    wu_entity root = wu_root_of(world, entity);
    wu_tenant *tenant = wu_get(world, entity, &wu_tenant_component);
    const wu_room *home = wu_room_named(plan, wu_home_room_of(world, root));
    const wu_room *host = wu_room_of(world, root);
    if (tenant->is_room) return tenant->room == leaving->id;
    bool is_bound =
        wu_home_room_of(world, root) && !wu_lasts(world, root) && !is_on_screen(world, root);
    bool is_hosted = stays_active(world, host, leaving);
    bool stays = !is_bound || is_hosted || stays_active(world, home, leaving);
    if (stays && !tenant->id && is_hosted && tenant->room == leaving->id) tenant->room = host->id;
    bool is_guest = tenant->id && host && host->id != tenant->room;
    if ((!stays || is_guest) && wu_note_placed(world, entity) && is_guest)
        list_guest(world, host, ((wu_identity *)wu_get(world, entity, &wu_identity_component))->id);
    return !stays;
}

void wu_put_room_away(wu_world *world, const wu_room *room) {
    wu_set_ledger_entry(world, wu_scene_asset(world)->path, guest_key_of(room).text, NULL);
    entities going = {0};
    WU_EACH (it, world, &wu_tenant_component)
        if (goes(world, it.entity, room)) *WU_PUSH(&going) = it.entity;
    wu_note_spawned(world, room->id);
    wu_begin_room_setup(world, room->id);
    for (int i = going.count - 1; i >= 0; i--) wu_despawn(world, going.items[i]);
    wu_end_setup(world);
    free(going.items);
}
