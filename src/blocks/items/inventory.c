// An inventory is a count for each item, and which of them are equipped. Its order follows from the
// items alone, so the same contents always give the same list, hash and save.
#include "base/hash.h"
#include "blocks/items/items.h"
#include "blocks/stock.h"
#include "data/renaming.h"
#include "data/schema.h"

static bool comes_before(const wu_item_file *a, const wu_item_file *b) {
    if (a->order != b->order) return a->order < b->order;
    int order = strcmp(a->oldest_id, b->oldest_id);
    return (order ? order : strcmp(a->id, b->id)) < 0;
}

const wu_stack *wu_stack_of(const wu_inventory *inventory, const wu_item_file *item) {
    for (int i = 0; i < inventory->stacks.count; i++)
        if (inventory->stacks.items[i].item == item) return &inventory->stacks.items[i];
    return NULL;
}

int32_t wu_count_of(const wu_inventory *inventory, const wu_item_file *item) {
    const wu_stack *stack = wu_stack_of(inventory, item);
    return stack ? stack->count : 0;
}

const wu_item_file *wu_item_in_slot(const wu_inventory *inventory, wu_name slot) {
    for (int i = 0; i < inventory->stacks.count; i++) {
        const wu_stack *stack = &inventory->stacks.items[i];
        if (stack->equipped && stack->item->slot == slot) return stack->item;
    }
    return NULL;
}

bool wu_has_slot(const wu_inventory *inventory, wu_name slot) {
    for (int i = 0; slot && i < inventory->slots.count; i++)
        if (((const wu_name *)inventory->slots.items)[i] == slot) return true;
    return slot && !inventory->slots.count;
}

static bool takes_a_place(const wu_item_file *item) {
    return !item->hidden && !item->key_item;
}

int32_t wu_room_for(const wu_inventory *inventory, const wu_item_file *item) {
    int32_t held = wu_count_of(inventory, item), taken = 0;
    if (held || !inventory->places || !takes_a_place(item))
        return (int32_t)wu_max(item->most - held, 0);
    for (int i = 0; i < inventory->stacks.count; i++)
        taken += takes_a_place(inventory->stacks.items[i].item);
    return taken < inventory->places ? item->most : 0;
}

// There must be room for one more.
static void put(wu_inventory *inventory, wu_stack stack) {
    wu_stack *stacks = inventory->stacks.items;
    int at = 0, count = inventory->stacks.count;
    while (at < count && comes_before(stacks[at].item, stack.item)) at++;
    int had = at < count && stacks[at].item == stack.item, has = stack.count > 0;
    memmove(stacks + at + has, stacks + at + had, sizeof *stacks * (size_t)(count - at - had));
    if (has) stacks[at] = stack;
    inventory->stacks.count += has - had;
}

// As files and saves have it.
typedef struct {
    wu_list items, equipped, slots;
    int32_t places;
} written;

static const wu_type counts_type = {WU_TABLE(&wu_int_type)};
static const wu_type slot_type = {WU_MENTION("equipment slot")};
static const wu_type slots_type = {WU_LIST(&slot_type)};

static const wu_field written_fields[] = {
    WU_FIELD_OF(written, items, &counts_type, .range = {0, WU_MOST_OF_AN_ITEM},
                .help = "How many of each it holds: {\"coin\": 5}."),
    WU_FIELD_OF(written, equipped, &wu_name_list_type, .help = "Which of those are equipped."),
    WU_FIELD_OF(written, slots, &slots_type,
                .help = "Its equipment slots, in order; without these, it has every slot."),
    WU_FIELD(written, places, .range = {0, 1e6},
             .help = "How many different items it can hold; 0 is any number."),
};
static const wu_type written_type = {WU_STRUCT("inventory contents", written, written_fields),
                                     .help = "What an inventory holds, and can hold."};

static void read_stacks(wu_reader *reader, const wu_node *node, wu_list items,
                        wu_inventory *inventory) {
    for (int i = 0; i < items.count; i++) {
        const wu_entry *entry = (const wu_entry *)items.items + i;
        wu_node member = wu_member(node, entry->key);
        const wu_asset *asset = wu_load_by_name(reader, "item", entry->key, wu_key_place(&member));
        if (!asset) continue;
        const wu_stack *inherited = wu_stack_of(inventory, asset->data);
        wu_stack stack = {asset->data, *(const int32_t *)entry->value,
                          inherited && inherited->equipped};
        if (stack.count > stack.item->most)
            wu_warn(reader->problems, wu_node_place(&member), "too-large",
                    "%d of \"%s\" are over its \"most\" of %d; lower this, or raise that",
                    (int)stack.count, entry->key, (int)stack.item->most);
        put(inventory, stack);
    }
}

static void read_equipped(wu_reader *reader, const wu_node *node, wu_inventory *inventory) {
    const char *name = json_string_value(node->json);
    const wu_asset *asset = wu_load_by_name(reader, "item", name ? name : "", wu_node_place(node));
    if (!asset) return;
    const wu_item_file *item = asset->data;
    const char *obstacle =
        !wu_stack_of(inventory, item)            ? "it is not held; add it to \"items\""
        : !item->slot                            ? "its file has no \"slot\"; add one"
        : !wu_has_slot(inventory, item->slot)    ? "its slot is not among \"slots\"; add it"
        : wu_item_in_slot(inventory, item->slot) ? "its slot is taken; equip only one"
                                                 : NULL;
    if (obstacle)
        wu_error(reader->problems, wu_node_place(node), "bad-equipment",
                 "\"%s\" cannot be equipped, as %s", name, obstacle);
    else put(inventory, (wu_stack){item, wu_count_of(inventory, item), true});
}

static bool read_inventory(wu_reader *reader, const wu_node *node, const wu_type *type,
                           void *value) {
    wu_inventory *inventory = value, old = *inventory;
    written given = {.slots = old.slots, .places = old.places};
    if (!wu_read(reader, node, &written_type, &given)) return false;
    for (int i = 0; i < given.slots.count; i++)
        wu_declare(reader->registry, WU_LISTED_SLOTS, ((const wu_name *)given.slots.items)[i]);
    wu_node items = wu_member(node, "items"), equipped = wu_member(node, "equipped");
    wu_stack *stacks = WU_NEW(reader->arena, wu_stack, old.stacks.count + given.items.count + 1);
    *inventory = (wu_inventory){{stacks, old.stacks.count}, given.places, given.slots};
    for (int i = 0; i < old.stacks.count; i++) {
        stacks[i] = old.stacks.items[i];
        if (equipped.json || !wu_has_slot(inventory, stacks[i].item->slot))
            stacks[i].equipped = false;
    }
    wu_problems misfits = {0};
    wu_reader careful = *reader;
    careful.problems = &misfits;
    read_stacks(&careful, &items, given.items, inventory);
    for (int i = 0; i < given.equipped.count; i++) {
        wu_node name = wu_item(&equipped, i);
        read_equipped(&careful, &name, inventory);
    }
    return wu_settle_misfits(reader, &misfits);
}

static json_t *write_inventory(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_inventory *inventory = value;
    json_t *items = json_object(), *equipped = json_array();
    for (int i = 0; i < inventory->stacks.count; i++) {
        const wu_stack *stack = &inventory->stacks.items[i];
        json_object_set_new(items, stack->item->id, json_integer(stack->count));
        if (stack->equipped) json_array_append_new(equipped, json_string(stack->item->id));
    }
    json_t *json = json_pack("{soso}", "items", items, "equipped", equipped);
    json_object_update_new(
        json, wu_write(registry, &written_type,
                       &(written){.slots = inventory->slots, .places = inventory->places}));
    return json;
}

static uint64_t hash_inventory(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_inventory *inventory = value;
    uint64_t sum = wu_hash(registry, &written_type,
                           &(written){.slots = inventory->slots, .places = inventory->places});
    for (int i = 0; i < inventory->stacks.count; i++) {
        const wu_stack *stack = &inventory->stacks.items[i];
        sum += wu_hash_mix(wu_hash_text(stack->item->oldest_id),
                           (uint64_t)stack->count * 2 + stack->equipped);
    }
    return sum;
}

static const char *rename_item(const wu_renaming *how, const char *name) {
    return wu_renamed_short_name(how, "item", name);
}

static json_t *rename_inventory(const wu_renaming *how, const wu_type *type, json_t *json) {
    static const wu_type names_type = {WU_LIST(&wu_item_name_type)};
    json_t *made = json_copy(json);
    json_t *items = json_object_get(json, "items"), *equipped = json_object_get(json, "equipped");
    if (items) json_object_set_new(made, "items", wu_renamed_table(how, rename_item, NULL, items));
    if (equipped) json_object_set_new(made, "equipped", wu_renamed(how, &names_type, equipped));
    return made;
}

static json_t *inventory_schema(wu_schema *schema, const wu_type *type) {
    return wu_schema_of(schema, &written_type);
}

// Makes the stacks the world's, with room for one more.
static bool own_stacks(wu_world *world, wu_inventory *inventory) {
    wu_inventory own = *inventory;
    if (!own.stacks.capacity) own.stacks.items = NULL;
    if (!WU_WORLD_RESERVE(world, &own.stacks, own.stacks.count + 1) || !own.stacks.items)
        return false;
    for (int i = 0; !inventory->stacks.capacity && i < own.stacks.count; i++)
        own.stacks.items[i] = inventory->stacks.items[i];
    *inventory = own;
    return true;
}

static void show_count(wu_world *world, wu_entity holder, const wu_item_file *item, int32_t count) {
    wu_remember(world, holder, item->counter, (wu_value){WU_NUMBER, .number = count});
}

static void start_inventory(wu_world *world, wu_entity entity) {
    wu_inventory *inventory = wu_get(world, entity, &wu_inventory_component);
    if (!own_stacks(world, inventory)) return;
    const wu_stack *stacks = inventory->stacks.items;
    for (int i = 0, count = inventory->stacks.count; i < count; i++)
        show_count(world, entity, stacks[i].item, stacks[i].count);
}

static void stop_inventory(wu_world *world, wu_entity entity) {
    wu_inventory *inventory = wu_get(world, entity, &wu_inventory_component), old = *inventory;
    *inventory = (wu_inventory){0};
    for (int i = 0; i < old.stacks.count && !wu_is_leaving(world, entity); i++)
        if (wu_recall(world, entity, old.stacks.items[i].item->counter).sort)
            show_count(world, entity, old.stacks.items[i].item, 0);
    if (old.stacks.capacity) wu_world_resize(world, old.stacks.items, 0);
}

static const wu_kind inventory_kind = {read_inventory,
                                       write_inventory,
                                       hash_inventory,
                                       "an object, in { }",
                                       .schema = inventory_schema,
                                       .rename = rename_inventory};
const wu_component wu_inventory_component = {
    {.name = "inventory",
     .kind = &inventory_kind,
     .size = sizeof(wu_inventory),
     .help = "The items that it holds. An entity without one uses the game's."},
    .start = start_inventory,
    .stop = stop_inventory,
};

wu_entity wu_holder_for(const wu_world *world, wu_entity entity) {
    if (!wu_alive(world, entity)) return WU_NOBODY;
    return wu_get(world, entity, &wu_inventory_component) ? entity : wu_game_entity(world);
}

const wu_inventory *wu_inventory_for(const wu_world *world, wu_entity entity) {
    static const wu_inventory empty = {0};
    const wu_inventory *own = wu_get(world, wu_holder_for(world, entity), &wu_inventory_component);
    return own ? own : &empty;
}

void wu_put_stack(wu_world *world, wu_entity entity, wu_stack stack) {
    wu_entity holder = wu_holder_for(world, entity);
    wu_inventory *inventory = wu_add(world, holder, &wu_inventory_component, NULL);
    if (!inventory || !own_stacks(world, inventory)) return;
    put(inventory, stack);
    show_count(world, holder, stack.item, stack.count);
}

void wu_add_inventory(wu_registry *registry) {
    wu_add_component(registry, &wu_inventory_component);
}
