// The profile and the settings: the parts of the game entity that belong to no slot. Anything may
// write to them, so they are looked at twice a second, and are stored once they have come to rest.
#include "blocks/saves/inside.h"

#include "base/hash.h"
#include "logic/blackboard.h"
#include "logic/records.h"

enum { PROFILE, SETTINGS };
enum { MOST_RESTLESS_LOOKS = 20 }; // what never rests is stored every ten seconds

static const char *const file_names[WU_PREFERENCE_FILES] = {WU_PROFILE_FILE, WU_PREFERENCES_FILE};

static wu_list names_in(const wu_save_plan *plan, int which) {
    return which == PROFILE ? plan->profile : plan->settings;
}

bool wu_is_preference(const wu_save_plan *plan, const char *value_name) {
    for (int which = 0; which < WU_PREFERENCE_FILES; which++)
        for (int i = 0; i < names_in(plan, which).count; i++)
            if (wu_equal(((const wu_name *)names_in(plan, which).items)[i], value_name))
                return true;
    return false;
}

static json_t *values_now(const wu_world *world, wu_list names) {
    json_t *values = json_object();
    for (int i = 0; i < names.count; i++) {
        wu_name name = ((const wu_name *)names.items)[i];
        wu_value value = wu_recall(world, wu_game_entity(world), name);
        if (name && value.sort != WU_ENTITY)
            json_object_set_new(values, name,
                                wu_write(wu_world_registry(world), &wu_value_type, &value));
    }
    return values;
}

static json_t *components_now(const wu_world *world) {
    json_t *record = json_object();
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "setting", &i));) {
        // Even with nothing in it, it takes the place of what was stored.
        wu_record_part(world, wu_game_entity(world), wu_vault_of(world)->desc.game, entry->item,
                       NULL, record);
        if (!json_object_get(record, entry->name))
            json_object_set_new(record, entry->name, json_null());
    }
    return record;
}

static uint64_t hash_now(const wu_world *world, int which) {
    wu_registry *registry = wu_world_registry(world);
    wu_list names = names_in(wu_vault_of(world)->desc.plan, which);
    uint64_t hash = 0;
    for (int i = 0; i < names.count; i++) {
        wu_value value = wu_recall(world, wu_game_entity(world), ((const wu_name *)names.items)[i]);
        hash = wu_hash_mix(hash, wu_hash(registry, &wu_value_type, &value));
    }
    const wu_registered *entry;
    for (int i = 0; which == SETTINGS && (entry = wu_next(registry, "setting", &i));) {
        const wu_component *component = entry->item;
        const void *value = wu_get(world, wu_game_entity(world), component);
        hash = wu_hash_mix(hash, value ? wu_hash(registry, &component->type, value) : 0);
    }
    return hash;
}

// Null takes a member out. Those that this version of the game does not know of stay.
static void update(json_t *content, const char *key, json_t *changes) {
    json_t *old = json_object_get(content, key), *value;
    json_t *merged = json_is_object(old) ? json_copy(old) : json_object();
    const char *name;
    json_object_foreach (changes, name, value) {
        if (json_is_null(value)) json_object_del(merged, name);
        else json_object_set(merged, name, value);
    }
    json_object_set_new(content, key, wu_sort_members(merged));
    json_decref(changes);
}

json_t *wu_unstored_preferences(const wu_world *world, const char *name) {
    const wu_vault *vault = wu_vault_of(world);
    int which = wu_equal(name, WU_PROFILE_FILE) ? PROFILE : SETTINGS;
    if (!vault || hash_now(world, which) == vault->preferences[which].stored) return NULL;
    json_t *content = wu_stored_content(wu_find_stored(world, name));
    if (!content) content = json_object();
    if (which == SETTINGS) update(content, "components", components_now(world));
    update(content, "values", values_now(world, names_in(vault->desc.plan, which)));
    return wu_stamp_stored(world, content);
}

void wu_store_preferences(wu_world *world, bool at_once) {
    wu_vault *vault = wu_vault_of(world);
    for (int which = 0; which < WU_PREFERENCE_FILES; which++) {
        uint64_t hash = hash_now(world, which);
        bool rests = hash == vault->preferences[which].seen;
        vault->preferences[which].seen = hash;
        if (hash == vault->preferences[which].stored ||
            !(at_once || rests ||
              ++vault->preferences[which].restless_looks >= MOST_RESTLESS_LOOKS))
            continue;
        json_t *content = wu_unstored_preferences(world, file_names[which]);
        wu_store_file(world, file_names[which], content);
        json_decref(content);
        vault->preferences[which].stored = hash;
        vault->preferences[which].restless_looks = 0;
    }
}

void wu_settle_preferences(wu_world *world) {
    for (int which = 0; which < WU_PREFERENCE_FILES; which++)
        wu_vault_of(world)->preferences[which].stored = hash_now(world, which);
}

static void restore_values(wu_world *world, wu_list names, json_t *values, const char *whose) {
    wu_problems misfits = {0};
    wu_reader reader = {wu_world_registry(world), NULL, &misfits};
    for (int i = 0; i < names.count; i++) {
        wu_name name = ((const wu_name *)names.items)[i];
        wu_document document = {.root = json_object_get(values, name)};
        wu_node node = wu_root(&document);
        wu_value value;
        if (node.json && wu_read(&reader, &node, &wu_value_type, &value))
            wu_remember(world, wu_game_entity(world), name, value);
    }
    wu_report_misfits(world, whose, &misfits);
}

void wu_restore_preferences(wu_world *world) {
    const wu_saves_desc *desc = &wu_vault_of(world)->desc;
    for (int which = 0; which < WU_PREFERENCE_FILES; which++) {
        json_t *content = wu_stored_content(wu_find_stored(world, file_names[which]));
        restore_values(world, names_in(desc->plan, which), json_object_get(content, "values"),
                       file_names[which]);
        if (which == SETTINGS)
            wu_restore_record(world, wu_game_entity(world), desc->game,
                              json_object_get(content, "components"), file_names[which]);
        json_decref(content);
    }
}
