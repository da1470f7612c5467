#include "logic/tenants.h"

enum { LONGEST_KEY = 400 };

static const wu_field tenant_fields[] = {
    WU_FIELD(wu_tenant, room, .state = true, .help = "The room's id."),
    WU_FIELD(wu_tenant, id, .state = true, .help = "Its own id in the room's file."),
    WU_FIELD(wu_tenant, is_room, .state = true, .help = "It is the room's own entity."),
};
const wu_component wu_tenant_component = {
    {WU_STRUCT("tenant", wu_tenant, tenant_fields),
     .help = "It belongs to a room, which placed it or whoever spawned it."},
    .engine_only = true,
};

wu_name wu_home_room_of(const wu_world *world, wu_entity entity) {
    const wu_tenant *tenant = wu_get(world, entity, &wu_tenant_component);
    return tenant ? tenant->room : NULL;
}

void wu_inherit_room(wu_world *world, wu_entity entity, wu_entity from) {
    wu_name room = wu_home_room_of(world, from);
    if (room) wu_attach(world, entity, &wu_tenant_component, &(wu_tenant){room});
}

static bool answers(const wu_identity *identity, const wu_tenant *tenant, wu_name name) {
    if (!name || !identity) return false;
    if (identity->name == name) return true;
    // A room may share its id with something in it.
    return tenant ? !tenant->is_room && (tenant->id == name || identity->id == name)
                  : identity->id == name;
}

bool wu_answers_to(const wu_world *world, wu_entity entity, wu_name name) {
    return answers(wu_get(world, entity, &wu_identity_component),
                   wu_get(world, entity, &wu_tenant_component), name);
}

// Rules ask for "player" many times a tick, so this is kept tight.
static wu_entity find_in_room(const wu_world *world, wu_name room, wu_name name) {
    const wu_pool *identities = wu_pool_of(world, &wu_identity_component);
    const wu_pool *pool = wu_pool_to_visit(world, &wu_tenant_component);
    const wu_tenant *tenants = (const wu_tenant *)pool->items;
    for (int row = 0; row < pool->count; row++)
        if (tenants[row].room == room && pool->entities[row].generation &&
            answers(wu_pool_get(identities, pool->entities[row]), &tenants[row], name))
            return pool->entities[row];
    return WU_NOBODY;
}

const void *wu_look_up_sorted(wu_list entries, const char *key) {
    const wu_entry *items = entries.items;
    int low = 0, high = key ? entries.count : 0;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(items[middle].key, key) < 0) low = middle + 1;
        else high = middle;
    }
    return low < entries.count && wu_equal(items[low].key, key) ? items[low].value : NULL;
}

static wu_list directory_in(const wu_world *world) {
    const wu_asset *scene = wu_scene_asset(world);
    return scene && scene->data ? ((const wu_scene *)scene->data)->directory : (wu_list){0};
}

static const wu_placement *placed_by(const wu_world *world, wu_name room, wu_name name) {
    if (!room) return NULL;
    char key[LONGEST_KEY];
    snprintf(key, sizeof key, "%s/%s", room, name);
    return wu_look_up_sorted(directory_in(world), key);
}

wu_entity wu_find_from(const wu_world *world, wu_entity asker, wu_name name) {
    if (!name || !directory_in(world).count) return wu_find_name(world, name);
    wu_name room = wu_home_room_of(world, asker);
    wu_entity found = room ? find_in_room(world, room, name) : WU_NOBODY;
    if (found.generation) return found;
    found = wu_find_name(world, name);
    if (found.generation && !wu_home_room_of(world, found)) return found;
    // One that is gone from this room is not replaced by its like in the next.
    if (placed_by(world, room, name)) return WU_NOBODY;
    if (found.generation) return found;
    const wu_placement *placed = wu_look_up_sorted(directory_in(world), name);
    return placed ? wu_find_name(world, placed->id) : WU_NOBODY;
}

const wu_placement *wu_find_absentee(const wu_world *world, wu_entity asker, wu_name name) {
    if (!name || !directory_in(world).count) return NULL;
    const wu_placement *placed = placed_by(world, wu_home_room_of(world, asker), name);
    if (!placed) placed = wu_look_up_sorted(directory_in(world), name);
    if (!placed) return NULL;
    char room[LONGEST_KEY];
    snprintf(room, sizeof room, "%.*s", (int)strcspn(placed->id, "/"), placed->id);
    WU_EACH (it, world, &wu_tenant_component) {
        const wu_tenant *tenant = it.data;
        if (tenant->is_room && wu_equal(tenant->room, room)) return NULL;
    }
    return placed;
}

static const char directory_family[] = "directory";

void wu_add_directory(wu_registry *registry, const wu_directory *directory) {
    wu_register(registry, directory_family, directory->name, directory);
}

wu_list wu_directory_of(const wu_registry *registry, const wu_prefab *scene) {
    const wu_registered *entry;
    wu_list found = {0};
    for (int i = 0; !found.count && (entry = wu_next(registry, directory_family, &i));)
        found = ((const wu_directory *)entry->item)->of(scene);
    return found;
}

typedef struct {
    wu_name who;
    wu_vec place;
} start;

// It is gone again before the tick's hash is taken.
static const wu_component start_component = {{.name = "expected_start", .size = sizeof(start)},
                                             .derived = true};

void wu_expect_start(wu_world *world, wu_name who, wu_vec place) {
    wu_forget_expected_start(world);
    wu_attach(world, wu_game_entity(world), &start_component, &(start){who, place});
}

bool wu_expected_start(const wu_world *world, wu_entity entity, wu_vec *place) {
    const start *expected = wu_get(world, wu_game_entity(world), &start_component);
    if (!expected || !wu_answers_to(world, entity, expected->who)) return false;
    *place = expected->place;
    return true;
}

void wu_forget_expected_start(wu_world *world) {
    wu_remove(world, wu_game_entity(world), &start_component);
}

void wu_add_tenants(wu_registry *registry) {
    wu_add_component(registry, &wu_tenant_component);
    wu_add_component(registry, &start_component);
}
