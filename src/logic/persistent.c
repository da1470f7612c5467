#include "logic/persistent.h"

#include "assets/substitutes.h"
#include "data/renaming.h"
#include "logic/blackboard.h"
#include "logic/ledger.h"
#include "logic/records.h"
#include "logic/tenants.h"

#include <stdlib.h>

#define DESPAWNED "despawned"
// Keys that no sensible id takes.
#define SCENE_KEY "(scene)"
#define SPAWNED_KEY "(spawned)"

// "despawned", "solid", "health.current" or "blackboard.open".
typedef struct {
    wu_name text;
    const wu_component *component; // NULL for "despawned"
    wu_name member;
} kept_thing;

static bool read_thing(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *text = json_string_value(node->json);
    if (!text) return wu_wrong_type(reader, node, type);
    kept_thing *thing = value;
    *thing = (kept_thing){wu_intern(reader->registry, text)};
    if (wu_equal(text, DESPAWNED)) return true;
    char name[100];
    size_t length = strcspn(text, ".");
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    wu_place place = wu_node_place(node);
    const wu_type *owner = wu_expect_type(reader, place, "component", name);
    if (!owner) return false;
    thing->component = (const wu_component *)owner;
    const char *member = text[length]                                  ? text + length + 1
                         : thing->component == &wu_transform_component ? "position"
                                                                       : NULL;
    thing->member = wu_intern(reader->registry, member);
    if (thing->component == &wu_blackboard_component)
        thing->member = wu_present_flag(reader->registry, thing->member);
    return !member || owner->kind->keep || wu_expect_field(reader, place, owner, member);
}

static const wu_kind thing_kind = {
    read_thing,
    wu_write_name,
    wu_hash_name,
    "\"despawned\", a component, or a part of one, such as \"health.current\"",
    .fixed_schema = "{\"title\": \"text\", \"type\": \"string\"}",
    .rename = wu_rename_part};
static const wu_type thing_type = {.kind = &thing_kind, .size = sizeof(kept_thing)};
static const wu_type things_type = {WU_LIST(&thing_type)};

typedef struct {
    wu_list keep;
    wu_name as, formerly;
} persistent;

// Where a persistent entity's record goes. With no key, it is listed among the spawned.
typedef struct {
    wu_name home, key;
    wu_prefab prefab; // only its parts and file
    bool restored;
    wu_name held; // as JSON, the part of its record that broken data leaves no place for
} filing;

static const wu_component filing_component = {{.name = "filing", .size = sizeof(filing)},
                                              .derived = true};

// It is gone again before the tick ends, so no snapshot holds its JSON.
typedef struct {
    wu_name home, room;
    json_t *spawns; // how many so far, by prefab
    json_t *coming; // the record of the entity that is being brought back
} setup;

static const wu_component setup_component = {{.name = "setup", .size = sizeof(setup)},
                                             .derived = true};
// On a scene that is to leave nothing.
static const wu_component forgotten_component = {{.name = "forgotten",
                                                  .kind = &wu_struct_kind,
                                                  .size = 1,
                                                  .help = "The scene will start afresh next time."},
                                                 .engine_only = true};

static const wu_component persistent_component;

static setup *setup_of(const wu_world *world) {
    return wu_get(world, wu_game_entity(world), &setup_component);
}

static wu_name present_home(const wu_world *world) {
    const setup *now = setup_of(world);
    return now ? now->home : wu_scene_asset(world) ? wu_scene_asset(world)->path : WU_GAME_HOME;
}

static bool is_forgotten(const wu_world *world, wu_name home) {
    return wu_get(world, wu_scene_entity(world), &forgotten_component) &&
           home == wu_scene_asset(world)->path;
}

// A room's keys lie among those of its scene.
static wu_name key_in(const wu_world *world, wu_name room, const char *key) {
    char whole[600];
    snprintf(whole, sizeof whole, "%s%s%s", room ? room : "", room ? "/" : "", key);
    return wu_intern(wu_world_registry(world), whole);
}

static wu_name next_spawn_key(wu_world *world, setup *now, wu_name file) {
    file = wu_lasting_key(wu_world_registry(world), file);
    if (!now->spawns) now->spawns = json_object();
    json_int_t number = json_integer_value(json_object_get(now->spawns, file)) + 1;
    json_object_set_new(now->spawns, file, json_integer(number));
    char key[300];
    snprintf(key, sizeof key, "%s#%d", file, (int)number);
    return key_in(world, now->room, key);
}

static filing file_for(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_name id,
                       const persistent *asked) {
    filing filed = {present_home(world), id, {.parts = prefab->parts, .file = prefab->file}};
    setup *now = setup_of(world);
    if (asked && asked->as) filed.home = WU_GAME_HOME, filed.key = asked->as;
    else if (wu_same(entity, wu_scene_entity(world))) filed.key = SCENE_KEY;
    else if (!id && now && !now->coming && prefab->file)
        filed.key = next_spawn_key(world, now, prefab->file);
    return filed;
}

static json_t *take_record(wu_world *world, const filing *filed, const persistent *asked) {
    setup *now = setup_of(world);
    if (now && now->coming) {
        json_t *record = now->coming;
        now->coming = NULL;
        return record;
    }
    json_t *record = filed->key ? wu_ledger_entry(world, filed->home, filed->key) : NULL;
    if (record || !filed->key || !asked || !asked->formerly) return record;
    record = wu_ledger_entry(world, filed->home, asked->formerly);
    wu_set_ledger_entry(world, filed->home, asked->formerly, NULL);
    wu_set_ledger_entry(world, filed->home, filed->key, json_incref(record));
    return record;
}

static wu_name part_to_hold(const wu_world *world, const wu_prefab *prefab, json_t *record) {
    wu_registry *registry = wu_world_registry(world);
    if (!json_is_object(record) || !registry->catalogue || !wu_excused(registry->catalogue)->count)
        return NULL;
    const wu_asset *file = wu_known_asset(registry->catalogue, prefab->file);
    json_t *held =
        file && wu_is_substitute(file) ? json_incref(record) : wu_unknown_parts(world, record);
    wu_buffer text = {0};
    if (held) wu_json_write(&text, held, 0);
    wu_name name = wu_intern(registry, text.bytes);
    free(text.bytes);
    json_decref(held);
    return name;
}

wu_list wu_restored_parts(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_name id,
                          wu_arena *scratch) {
    const persistent *asked = wu_part_of(prefab, &persistent_component);
    const setup *now = asked ? NULL : setup_of(world);
    bool is_placed = id || wu_same(entity, wu_scene_entity(world));
    bool is_marked = is_placed && wu_world_registry(world)->has_persistent_fields;
    // The ledger may also know one that was made persistent in play.
    bool is_known =
        now && (now->coming || (is_placed && wu_pool_of(world, &wu_ledger_component)->count));
    if (!(asked || is_marked || is_known) || !wu_alive(world, entity) ||
        wu_same(entity, wu_game_entity(world)))
        return prefab->parts;
    filing filed = file_for(world, entity, prefab, id, asked);
    json_t *record = take_record(world, &filed, asked);
    wu_list parts = prefab->parts;
    filed.restored = record != NULL;
    filed.held = part_to_hold(world, prefab, record);
    if (wu_equal(json_string_value(record), DESPAWNED) && !wu_same(entity, wu_scene_entity(world)))
        wu_despawn(world, entity);
    else if (record)
        parts =
            wu_parts_with_record(world, entity, prefab, record,
                                 wu_arena_format(scratch, "\"%s\" in %s",
                                                 filed.key ? filed.key : prefab->file, filed.home),
                                 scratch);
    // A record that nothing asks for any more stays in the ledger as it is.
    if (asked || is_marked || record) wu_attach(world, entity, &filing_component, &filed);
    json_decref(record);
    return parts;
}

// For one that is given the component in play.
static void start_persistent(wu_world *world, wu_entity entity) {
    if (wu_get(world, entity, &filing_component) || wu_same(entity, wu_game_entity(world))) return;
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    const wu_name *origin = wu_get(world, entity, &wu_origin_component);
    filing filed =
        file_for(world, entity, &(wu_prefab){.file = origin ? *origin : NULL},
                 identity ? identity->id : NULL, wu_get(world, entity, &persistent_component));
    wu_attach(world, entity, &filing_component, &filed);
}

static void stop_persistent(wu_world *world, wu_entity entity) {
    const filing *filed = wu_get(world, entity, &filing_component);
    if (!filed || !filed->key || setup_of(world) || is_forgotten(world, filed->home)) return;
    const persistent *asked = wu_get(world, entity, &persistent_component);
    bool stays_gone = false;
    for (int i = 0; i < asked->keep.count && wu_is_leaving(world, entity); i++)
        stays_gone |= !((const kept_thing *)asked->keep.items)[i].component;
    wu_set_ledger_entry(world, filed->home, filed->key, stays_gone ? json_string(DESPAWNED) : NULL);
}

static const wu_field persistent_fields[] = {
    WU_FIELD_OF(
        persistent, keep, &things_type,
        .help =
            "Any of \"despawned\", components, and parts such as \"health.current\", \"blackboard.open\" or \"machines.brain\"."),
    WU_FIELD(persistent, as,
             .help =
                 "A name under which its values follow it from scene to scene, as a hero's do."),
    WU_FIELD(persistent, formerly, .help = "The id or name that older saves know it by."),
};
static const wu_component persistent_component = {
    {WU_STRUCT("persistent", persistent, persistent_fields), .short_for = "keep",
     .help = "Keeps values when its scene ends, and in saves. A spawned one also comes back."},
    .start = start_persistent,
    .stop = stop_persistent,
};

static void record_marked(const wu_world *world, wu_entity entity, const wu_prefab *prefab,
                          json_t *record) {
    const wu_registry *registry = wu_world_registry(world);
    const wu_registered *entry;
    for (int i = 0;
         registry->has_persistent_fields && (entry = wu_next(registry, "component", &i));) {
        const wu_component *component = entry->item;
        if (!wu_get(world, entity, component)) continue;
        for (int j = 0; j < component->type.field_count; j++)
            if (component->type.fields[j].persistent)
                wu_record_part(world, entity, prefab, component, component->type.fields[j].name,
                               record);
    }
}

static json_t *record_of(const wu_world *world, wu_entity entity, const filing *filed) {
    const persistent *asked = wu_get(world, entity, &persistent_component);
    json_t *record = filed->held ? json_loads(filed->held, 0, NULL) : json_object();
    if (!filed->key) {
        wu_record_part(world, entity, &filed->prefab, &wu_transform_component, "position", record);
        wu_record_part(world, entity, &filed->prefab, &wu_lasting_component, NULL, record);
    }
    for (int i = 0; asked && i < asked->keep.count; i++) {
        const kept_thing *thing = (const kept_thing *)asked->keep.items + i;
        if (thing->component)
            wu_record_part(world, entity, &filed->prefab, thing->component, thing->member, record);
    }
    record_marked(world, entity, &filed->prefab, record);
    if (asked) wu_record_part(world, entity, &filed->prefab, &persistent_component, NULL, record);
    return record;
}

static void list_spawned(const wu_world *world, wu_entity entity, const filing *filed,
                         json_t *list) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    if (filed->prefab.file && (filed->held || wu_get(world, entity, &persistent_component)))
        json_array_append_new(list, json_pack("{ssss*so}", "prefab", filed->prefab.file, "name",
                                              identity ? identity->name : NULL, "components",
                                              record_of(world, entity, filed)));
}

// Returns whether the record holds its place.
static bool note_keyed(wu_world *keeper, const wu_world *world, wu_entity entity) {
    const filing *filed = wu_get(world, entity, &filing_component);
    if (!filed || !filed->key || is_forgotten(world, filed->home)) return false;
    json_t *record = record_of(world, entity, filed);
    bool has_place = json_object_get(record, wu_transform_component.type.name) != NULL;
    if (json_object_size(record) || wu_get(world, entity, &persistent_component))
        wu_set_ledger_entry(keeper, filed->home, filed->key, json_incref(record));
    json_decref(record);
    return has_place;
}

bool wu_note_placed(wu_world *world, wu_entity entity) {
    return note_keyed(world, world, entity);
}

void wu_note_placed_for(wu_world *keeper, const wu_world *world, wu_entity entity) {
    note_keyed(keeper, world, entity);
}

// Those of a room; or with none, of the scene or else of the game.
static json_t *list_of_spawned(const wu_world *world, wu_name room, bool lasting) {
    json_t *list = json_array();
    WU_EACH (it, world, &filing_component) {
        const filing *filed = it.data;
        bool lasts = wu_get(world, it.entity, &wu_lasting_component);
        if (!filed->key && lasts == lasting && (lasts || wu_home_room_of(world, it.entity) == room))
            list_spawned(world, it.entity, filed, list);
    }
    return list;
}

void wu_note_spawned(wu_world *world, wu_name room) {
    wu_name home = wu_scene_asset(world)->path;
    wu_set_ledger_entry(world, home, key_in(world, room, SPAWNED_KEY),
                        is_forgotten(world, home) ? NULL : list_of_spawned(world, room, false));
}

void wu_note_persistent(wu_world *world) {
    if (!wu_scene_asset(world) || setup_of(world)) return;
    WU_EACH (it, world, &filing_component) note_keyed(world, world, it.entity);
    WU_EACH (it, world, &wu_tenant_component) {
        const wu_tenant *tenant = it.data;
        if (tenant->is_room) wu_note_spawned(world, tenant->room);
    }
    wu_note_spawned(world, NULL);
    wu_set_ledger_entry(world, WU_GAME_HOME, SPAWNED_KEY, list_of_spawned(world, NULL, true));
}

void wu_begin_setup(wu_world *world, wu_name home) {
    wu_attach(world, wu_game_entity(world), &setup_component, &(setup){home});
}

void wu_begin_room_setup(wu_world *world, wu_name room) {
    wu_attach(world, wu_game_entity(world), &setup_component,
              &(setup){wu_scene_asset(world)->path, room});
}

void wu_end_setup(wu_world *world) {
    if (setup_of(world)) json_decref(setup_of(world)->spawns);
    wu_remove(world, wu_game_entity(world), &setup_component);
}

static void respawn(wu_world *world, json_t *listed, wu_problems *misfits) {
    wu_registry *registry = wu_world_registry(world);
    const char *path = json_string_value(json_object_get(listed, "prefab"));
    // Only a game that is known to be broken keeps one whose file is gone, as a substitute.
    wu_place from = {wu_excused(registry->catalogue)->count ? setup_of(world)->home : NULL};
    const wu_asset *asset = wu_load(registry->catalogue, path ? path : "", "prefab", from, misfits);
    json_t *record = json_object_get(listed, "components");
    if (!asset || !record || !wu_load_whole(registry->catalogue, asset, misfits)) return;
    wu_prefab prefab = *(const wu_prefab *)asset->data;
    prefab.name = wu_intern(registry, json_string_value(json_object_get(listed, "name")));
    wu_entity entity = wu_spawn(world, (wu_vec){0});
    if (!entity.generation) return;
    setup_of(world)->coming = json_incref(record);
    wu_name room = setup_of(world)->room;
    if (room) wu_attach(world, entity, &wu_tenant_component, &(wu_tenant){room});
    wu_apply_prefab(world, entity, &prefab, NULL);
    wu_build(world, entity, &prefab, NULL);
}

void wu_respawn_persistent(wu_world *world) {
    if (!setup_of(world)) return;
    wu_name home = setup_of(world)->home;
    json_t *list = wu_ledger_entry(world, home, key_in(world, setup_of(world)->room, SPAWNED_KEY));
    wu_problems misfits = {0};
    for (size_t i = 0; i < json_array_size(list) && !wu_world_failure(world); i++)
        respawn(world, json_array_get(list, i), &misfits);
    wu_report_misfits(world, home, &misfits);
    json_decref(list);
}

bool wu_needs_steady_id(const wu_prefab *prefab) {
    const persistent *asked = wu_part_of(prefab, &persistent_component);
    if (asked && asked->as) return false;
    for (int i = 0; asked && i < asked->keep.count; i++)
        if (((const kept_thing *)asked->keep.items)[i].component) return true;
    for (int i = 0; i < prefab->parts.count; i++) {
        const wu_type *type = &((const wu_part *)prefab->parts.items)[i].component->type;
        for (int j = 0; j < type->field_count; j++)
            if (type->fields[j].persistent) return true;
    }
    return false;
}

void wu_forget_scene(wu_world *world, wu_name path) {
    wu_clear_ledger_home(world, path);
    if (wu_scene_asset(world) && wu_scene_asset(world)->path == path)
        wu_add(world, wu_scene_entity(world), &forgotten_component, NULL);
}

json_t *wu_left_by(const wu_world *world, const wu_placement *placed) {
    return wu_ledger_entry(world, wu_scene_asset(world)->path, placed->id);
}

bool wu_was_restored(const wu_world *world, wu_entity entity) {
    const filing *filed = wu_get(world, entity, &filing_component);
    return filed && filed->restored;
}

void wu_add_persistence(wu_registry *registry) {
    wu_add_component(registry, &persistent_component);
    wu_add_component(registry, &wu_ledger_component);
    wu_add_component(registry, &forgotten_component);
    wu_add_component(registry, &filing_component);
    wu_add_component(registry, &setup_component);
}
