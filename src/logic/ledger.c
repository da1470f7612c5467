// Entries are kept as text, which a snapshot copies and which outlasts any change to the game.
#include "logic/ledger.h"

#include "base/hash.h"
#include "data/renaming.h"

#include <stdlib.h>

typedef struct ledger_entry {
    wu_name home, key;
    char *text;
    uint64_t hash;
} entry;

typedef struct {
    WU_ARRAY(entry) entries; // by home, then by key
    uint64_t digest;         // a sum over them
    const char *unread;      // as read, for `start`
} ledger;

void wu_set_world_text(wu_world *world, char **place, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    char *copy = text ? wu_world_resize(world, NULL, size) : NULL;
    if (copy) memcpy(copy, text, size);
    if (*place) wu_world_resize(world, *place, 0);
    *place = copy;
}

void wu_set_world_json(wu_world *world, char **place, const json_t *json) {
    wu_buffer text = {0};
    if (json) wu_json_write(&text, json, 0);
    wu_set_world_text(world, place, text.bytes);
    free(text.bytes);
}

static ledger *ledger_of(const wu_world *world) {
    return wu_get(world, wu_game_entity(world), &wu_ledger_component);
}

static int compare(const entry *entry, const char *home, const char *key) {
    int order = strcmp(entry->home, home);
    return order ? order : strcmp(entry->key, key);
}

// Where the entry is, or would go.
static int place_of(const ledger *book, const char *home, const char *key, bool *found) {
    int low = 0, count = book ? book->entries.count : 0, high = count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare(&book->entries.items[middle], home, key) < 0) low = middle + 1;
        else high = middle;
    }
    *found = low < count && compare(&book->entries.items[low], home, key) == 0;
    return low;
}

static json_t *parse(const char *text) {
    return text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
}

json_t *wu_ledger_entry(const wu_world *world, const char *home, const char *key) {
    const ledger *book = ledger_of(world);
    bool found;
    int at = place_of(book, home, key, &found);
    return found ? parse(book->entries.items[at].text) : NULL;
}

bool wu_has_ledger_entry(const wu_world *world, const char *home, const char *key) {
    bool found;
    place_of(ledger_of(world), home, key, &found);
    return found;
}

// An entry is a word, a record, or a list of the spawned with their records.
static json_t *rename_entry(const wu_renaming *how, const wu_type *type, json_t *json) {
    if (!json_is_array(json)) return wu_renamed_components(how, json);
    json_t *list = wu_renamed(how, NULL, json);
    for (size_t i = 0; i < json_array_size(json); i++) {
        json_t *record = json_object_get(json_array_get(json, i), "components");
        if (record)
            json_object_set_new(json_array_get(list, i), "components",
                                wu_renamed_components(how, record));
    }
    return list;
}

static const wu_kind entry_kind = {.rename = rename_entry};
static const wu_type entry_type = {.kind = &entry_kind};

// Keys are made of oldest names, and stay as they are.
static const char *same_key(const wu_renaming *how, const char *key) {
    return key;
}

static json_t *rename_home(const wu_renaming *how, const wu_type *type, json_t *json) {
    return wu_renamed_table(how, same_key, &entry_type, json);
}

static json_t *rename_ledger(const wu_renaming *how, const wu_type *type, json_t *json) {
    static const wu_kind home_kind = {.rename = rename_home};
    static const wu_type home_type = {.kind = &home_kind}, homes_type = {WU_TABLE(&home_type)};
    return wu_renamed(how, &homes_type, json);
}

static uint64_t hash_entry(wu_registry *registry, const entry *entry, const json_t *json) {
    const char *home = wu_oldest_text(registry, WU_PLAIN_TEXT, entry->home);
    return wu_hash_mix(wu_hash_mix(wu_hash_text(home), wu_hash_text(entry->key)),
                       registry->has_former_names
                           ? wu_hash_as_oldest(registry, &entry_type, json_incref((json_t *)json))
                           : wu_hash_text(entry->text));
}

static void take_out(wu_world *world, ledger *book, int at) {
    entry *items = book->entries.items;
    book->digest -= items[at].hash;
    wu_set_world_text(world, &items[at].text, NULL);
    memmove(items + at, items + at + 1, sizeof *items * (size_t)(--book->entries.count - at));
}

static void put_in(wu_world *world, int at, entry added, const json_t *json) {
    ledger *book = wu_add(world, wu_game_entity(world), &wu_ledger_component, NULL);
    if (!book || !WU_WORLD_RESERVE(world, &book->entries, book->entries.count + 1)) return;
    wu_set_world_json(world, &added.text, json);
    added.hash = hash_entry(wu_world_registry(world), &added, json);
    entry *items = book->entries.items;
    memmove(items + at + 1, items + at, sizeof *items * (size_t)(book->entries.count++ - at));
    items[at] = added;
    book->digest += added.hash;
}

void wu_set_ledger_entry(wu_world *world, const char *home, const char *key, json_t *entry) {
    wu_registry *registry = wu_world_registry(world);
    bool found;
    int at = place_of(ledger_of(world), home, key, &found);
    if (found) take_out(world, ledger_of(world), at);
    if (home[0] && key[0] &&
        (json_is_string(entry) || json_object_size(entry) || json_array_size(entry)))
        put_in(world, at,
               (struct ledger_entry){wu_intern(registry, home), wu_intern(registry, key)}, entry);
    json_decref(entry);
}

void wu_clear_ledger_home(wu_world *world, const char *home) {
    ledger *book = ledger_of(world);
    for (int i = book ? book->entries.count - 1 : -1; i >= 0; i--)
        if (wu_equal(book->entries.items[i].home, home)) take_out(world, book, i);
}

static json_t *write_ledger(wu_registry *registry, const wu_type *type, const void *value) {
    const ledger *book = value;
    json_t *homes = json_object();
    for (int i = 0; book && i < book->entries.count; i++) {
        const entry *entry = &book->entries.items[i];
        if (!json_object_get(homes, entry->home))
            json_object_set_new(homes, entry->home, json_object());
        json_object_set_new(json_object_get(homes, entry->home), entry->key, parse(entry->text));
    }
    return homes;
}

json_t *wu_ledger_json(const wu_world *world) {
    return write_ledger(NULL, NULL, ledger_of(world));
}

void wu_fill_ledger(wu_world *world, json_t *homes) {
    const char *home, *key;
    json_t *entries, *json;
    json_object_foreach (homes, home, entries)
        json_object_foreach (entries, key, json)
            wu_set_ledger_entry(world, home, key, json_incref(json));
}

void wu_copy_ledger(wu_world *world, const wu_world *from) {
    const ledger *old = ledger_of(from);
    ledger *book = old ? wu_add(world, wu_game_entity(world), &wu_ledger_component, NULL) : NULL;
    if (!book || !WU_WORLD_RESERVE(world, &book->entries, old->entries.count)) return;
    for (int i = 0; i < old->entries.count; i++) {
        entry *copy = &book->entries.items[book->entries.count++];
        *copy = old->entries.items[i];
        copy->text = NULL;
        wu_set_world_text(world, &copy->text, old->entries.items[i].text);
    }
    book->digest = old->digest;
}

static bool read_ledger(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    wu_buffer text = {0};
    wu_json_write(&text, node->json, 0);
    ((ledger *)value)->unread = wu_arena_adopt(reader->arena, text.bytes, text.length + 1);
    return true;
}

static uint64_t hash_ledger(wu_registry *registry, const wu_type *type, const void *value) {
    return ((const ledger *)value)->digest;
}

static void start_ledger(wu_world *world, wu_entity entity) {
    ledger *book = wu_get(world, entity, &wu_ledger_component);
    json_t *homes = parse(book->unread);
    book->unread = NULL;
    wu_fill_ledger(world, homes);
    json_decref(homes);
}

static void stop_ledger(wu_world *world, wu_entity entity) {
    ledger *book = wu_get(world, entity, &wu_ledger_component);
    while (book->entries.count) take_out(world, book, book->entries.count - 1);
    if (book->entries.items) wu_world_resize(world, book->entries.items, 0);
    *book = (ledger){0};
}

static const wu_kind ledger_kind = {read_ledger, write_ledger, hash_ledger, "an object, in { }",
                                    .rename = rename_ledger};
const wu_component wu_ledger_component = {
    {.name = "persisted",
     .kind = &ledger_kind,
     .size = sizeof(ledger),
     .help = "What persistent entities have left with the game, by scene and id."},
    .engine_only = true,
    .unsaved = true, // a save has it under "scenes"
    .start = start_ledger,
    .stop = stop_ledger,
};
