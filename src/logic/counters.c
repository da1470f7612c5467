#include "logic/counters.h"

#include "base/hash.h"
#include "data/kind.h"

typedef struct {
    wu_name name;
    wu_fixed value;
} counter;

// While `capacity` is 0 the items are a prefab's, and are copied into the world before any change.
typedef WU_ARRAY(counter) counters;

const wu_type wu_counter_declaration_type = {WU_DECLARATION("counter")};
const wu_type wu_counter_mention_type = {WU_MENTION("counter")};

static int index_of(const counters *all, wu_name name) {
    int index = 0;
    while (index < all->count && all->items[index].name != name) index++;
    return index;
}

static bool read_counters(wu_reader *reader, const wu_node *node, const wu_type *type,
                          void *value) {
    static const wu_type table_type = {WU_TABLE(&wu_fixed_type)};
    wu_list table = {0};
    if (!wu_read(reader, node, &table_type, &table)) return false;
    counters *all = value, inherited = *all;
    all->items = WU_NEW(reader->arena, counter, inherited.count + table.count);
    for (int i = 0; i < inherited.count; i++) all->items[i] = inherited.items[i];
    for (int i = 0; i < table.count; i++) {
        const wu_entry *entry = (const wu_entry *)table.items + i;
        int index = index_of(all, entry->key);
        all->count += index == all->count;
        all->items[index] = (counter){entry->key, *(const wu_fixed *)entry->value};
        wu_declare(reader->registry, "counter", entry->key);
    }
    return true;
}

static json_t *write_counters(wu_registry *registry, const wu_type *type, const void *value) {
    const counters *all = value;
    json_t *object = json_object();
    for (int i = 0; i < all->count; i++)
        json_object_set_new(object, all->items[i].name,
                            wu_write(registry, &wu_fixed_type, &all->items[i].value));
    return object;
}

static uint64_t hash_counters(wu_registry *registry, const wu_type *type, const void *value) {
    const counters *all = value;
    uint64_t sum = 0;
    for (int i = 0; i < all->count; i++)
        if (all->items[i].value)
            sum += wu_hash_mix(wu_hash_text(all->items[i].name), (uint64_t)all->items[i].value);
    return sum;
}

static void free_counters(wu_world *world, wu_entity entity);

static const wu_kind counters_kind = {read_counters, write_counters, hash_counters,
                                      "an object of numbers, such as {\"coins\": 0}"};
static const wu_component counters_component = {
    {.name = "counters",
     .kind = &counters_kind,
     .size = sizeof(counters),
     .help = "Numbers by name, with the values that they start at: {\"lives\": 3}."},
    .stop = free_counters,
};

static void free_counters(wu_world *world, wu_entity entity) {
    const counters *all = wu_get(world, entity, &counters_component);
    if (all->capacity) wu_world_resize(world, all->items, 0);
}

wu_fixed wu_counter(const wu_world *world, wu_entity entity, wu_name name) {
    const counters *all = wu_get(world, entity, &counters_component);
    int index = all ? index_of(all, name) : 0;
    return all && index < all->count ? all->items[index].value : 0;
}

void wu_set_counter(wu_world *world, wu_entity entity, wu_name name, wu_fixed value) {
    counters *all = name ? wu_add(world, entity, &counters_component, NULL) : NULL;
    if (!all) return;
    int index = index_of(all, name);
    counters own = all->capacity ? *all : (counters){.count = all->count};
    own.count += index == own.count;
    if (!WU_WORLD_RESERVE(world, &own, own.count) || !own.items) return;
    if (!all->capacity && all->count) memcpy(own.items, all->items, sizeof(counter) * all->count);
    own.items[index] = (counter){name, wu_clamp(value, -WU_FARTHEST, WU_FARTHEST)};
    *all = own;
}

void wu_add_counters(wu_registry *registry) {
    wu_add_component(registry, &counters_component);
}
