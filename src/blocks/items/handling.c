// What can be done with items: giving, taking, using and equipping, and asking about them.
#include "blocks/items/items.h"
#include "blocks/stock.h"
#include "data/renaming.h"
#include "data/schema.h"

static const char gained_event[] = "item_gained", lost_event[] = "item_lost",
                  used_event[] = "item_used", unusable_event[] = "item_unusable",
                  equipped_event[] = "item_equipped", unequipped_event[] = "item_unequipped";
const char wu_item_refused_event[] = "item_refused";

static wu_event event_for(const wu_cast *cause, wu_name name, wu_entity entity,
                          const wu_item_file *item, int32_t count) {
    wu_entity other = wu_same(entity, cause->self) ? cause->other : cause->self;
    return (wu_event){name, entity, other, item->id, wu_whole(count)};
}

// An item's own actions answer the event, as a rule of its holder would.
static void announce(wu_world *world, const wu_cast *cause, wu_event event, wu_list actions) {
    wu_emit_event(world, event);
    wu_cast cast = wu_cast_for(event.entity, &event);
    wu_run_within(world, cause, &cast, actions);
}

static void unequip(wu_world *world, const wu_cast *cause, wu_entity entity,
                    const wu_item_file *item) {
    const wu_stack *stack = wu_stack_of(wu_inventory_for(world, entity), item);
    if (!stack || !stack->equipped) return;
    wu_put_stack(world, entity, (wu_stack){item, stack->count});
    announce(world, cause, event_for(cause, unequipped_event, entity, item, 1), item->unequip);
}

static void equip(wu_world *world, const wu_cast *cause, wu_entity entity,
                  const wu_item_file *item) {
    const wu_inventory *inventory = wu_inventory_for(world, entity);
    const wu_item_file *worn = wu_item_in_slot(inventory, item->slot);
    if (worn == item || !wu_count_of(inventory, item) || !wu_has_slot(inventory, item->slot))
        return;
    if (worn) unequip(world, cause, entity, worn);
    inventory = wu_inventory_for(world, entity); // those actions may have done anything
    int32_t count = wu_count_of(inventory, item);
    if (!count || wu_item_in_slot(inventory, item->slot)) return;
    wu_put_stack(world, entity, (wu_stack){item, count, true});
    announce(world, cause, event_for(cause, equipped_event, entity, item, 1), item->equip);
}

int32_t wu_give(wu_world *world, const wu_cast *cause, wu_entity entity, const wu_item_file *item,
                int32_t count) {
    const wu_inventory *inventory = wu_inventory_for(world, entity);
    count = (int32_t)wu_min(count, wu_room_for(inventory, item));
    if (count <= 0 || !wu_alive(world, entity)) return 0;
    const wu_stack *old = wu_stack_of(inventory, item);
    wu_put_stack(world, entity,
                 (wu_stack){item, count + (old ? old->count : 0), old && old->equipped});
    wu_emit_event(world, event_for(cause, gained_event, entity, item, count));
    return count;
}

int32_t wu_take(wu_world *world, const wu_cast *cause, wu_entity entity, const wu_item_file *item,
                int32_t count) {
    const wu_stack *held = wu_stack_of(wu_inventory_for(world, entity), item);
    if (!held || count <= 0) return 0;
    wu_stack old = *held;
    count = (int32_t)wu_min(count, old.count);
    wu_put_stack(world, entity, (wu_stack){item, old.count - count, old.equipped});
    if (old.equipped && count == old.count)
        announce(world, cause, event_for(cause, unequipped_event, entity, item, 1), item->unequip);
    wu_emit_event(world, event_for(cause, lost_event, entity, item, count));
    return count;
}

// An item by its name, or a source of a name, as when a screen acts on the chosen row.
typedef struct {
    const wu_asset *asset;
    wu_source source;
} item_choice;

static bool read_choice(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    item_choice *choice = value;
    const char *text = json_string_value(node->json);
    *choice = (item_choice){0};
    if (json_is_object(node->json) || (text && text[0] == '$' && text[1]))
        return wu_read(reader, node, &wu_source_type, &choice->source);
    return wu_read(reader, node, &wu_item_name_type, (void *)&choice->asset);
}

static json_t *write_choice(wu_registry *registry, const wu_type *type, const void *value) {
    const item_choice *choice = value;
    return choice->source.sort
               ? wu_write(registry, &wu_source_type, &choice->source)
               : wu_write(registry, &wu_item_name_type, (const void *)&choice->asset);
}

static json_t *choice_schema(wu_schema *schema, const wu_type *type) {
    return json_pack("{sss[oo]}", "title", "item or source", "anyOf",
                     wu_schema_of(schema, &wu_item_name_type),
                     wu_schema_of(schema, wu_source_type.item));
}

static json_t *rename_choice(const wu_renaming *how, const wu_type *type, json_t *json) {
    return wu_renamed(how, json_is_object(json) ? &wu_source_type : &wu_item_name_type, json);
}

static const wu_kind choice_kind = {read_choice, write_choice, .looks = "an item's name in quotes",
                                    .schema = choice_schema, .rename = rename_choice};
static const wu_type choice_type = {.kind = &choice_kind, .size = sizeof(item_choice)};

// NULL if a source gives no text. One that names no item fails the tick.
static const wu_item_file *chosen(wu_world *world, const wu_cast *cast, const item_choice *choice) {
    if (choice->asset) return choice->asset->data;
    wu_value name = wu_evaluate(world, cast, &choice->source);
    if (name.sort != WU_TEXT || !name.text) return NULL;
    wu_registry *registry = wu_world_registry(world);
    wu_problems problems = {0};
    wu_reader reader = {registry, &registry->arena, &problems, registry->catalogue};
    const wu_asset *asset = wu_load_by_name(&reader, "item", name.text, (wu_place){0});
    bool loaded = asset && wu_load_referred(registry->catalogue, &problems);
    if (!loaded)
        wu_fail(world, "%s",
                problems.count ? problems.items[0].message
                               : "an item's file has errors; run `windup check`");
    wu_problems_free(&problems);
    return loaded ? asset->data : NULL;
}

typedef struct {
    item_choice item;
    wu_source count;
    wu_name target, from, slot;
} handling;

// The same, as it is for one run.
typedef struct {
    const wu_item_file *item;
    wu_entity target;
    int32_t count;
} request;

static request resolve(wu_world *world, const wu_cast *cast, const handling *given) {
    request asked = {chosen(world, cast, &given->item), wu_target(world, cast, given->target)};
    wu_fixed count = wu_from_double(wu_evaluate_number(world, cast, &given->count));
    asked.count = (int32_t)wu_clamp(wu_floor(count), 0, WU_MOST_OF_AN_ITEM);
    if (!wu_alive(world, asked.target)) asked.item = NULL;
    return asked;
}

static const wu_type slot_type = {WU_MENTION("equipment slot")};

#define ITEM_FIELD(...)                                                                            \
    WU_FIELD_OF(handling, item, &choice_type, .help = "Which item.", __VA_ARGS__)
#define COUNT_FIELD                                                                                \
    WU_FIELD_OF(handling, count, &wu_number_source_type, .initial = "1",                           \
                .range = {0, WU_MOST_OF_AN_ITEM}, .help = "How many, rounded down.")

static const wu_field one_fields[] = {ITEM_FIELD(.required = true),
                                      WU_TARGET_FIELD(handling, "self")};
static const wu_field counted_fields[] = {ITEM_FIELD(.required = true), COUNT_FIELD,
                                          WU_TARGET_FIELD(handling, "self")};
static const wu_field give_fields[] = {
    ITEM_FIELD(.required = true),
    COUNT_FIELD,
    WU_TARGET_FIELD(handling, "self"),
    WU_FIELD_OF(handling, from, &wu_target_type,
                .help = "Whose they were; that one keeps what does not fit. Else they are new."),
};
static const wu_field give_all_fields[] = {
    WU_TARGET_FIELD(handling, "other"),
    WU_FIELD_OF(handling, from, &wu_target_type, .initial = "\"self\"", .help = "Whose they were."),
};
static const wu_field worn_fields[] = {
    ITEM_FIELD(.required = false),
    WU_FIELD_OF(handling, slot, &slot_type, .help = "In place of an item: whatever is there."),
    WU_TARGET_FIELD(handling, "self"),
};
static const wu_field target_fields[] = {WU_TARGET_FIELD(handling, "self")};

static void mention_item(wu_reader *reader, const wu_node *node, const handling *given,
                         const char *family) {
    wu_node item = wu_member(node, "item");
    if (given->item.asset && json_is_string(item.json))
        wu_note_mention(reader->registry, family,
                        wu_intern(reader->registry, json_string_value(item.json)),
                        wu_node_place(&item));
}

static void check_equip(wu_reader *reader, const wu_node *node, void *value) {
    mention_item(reader, node, value, WU_ITEMS_TO_EQUIP);
}

static void check_use(wu_reader *reader, const wu_node *node, void *value) {
    mention_item(reader, node, value, WU_ITEMS_TO_USE);
}

static void check_worn(wu_reader *reader, const wu_node *node, void *value) {
    const handling *given = value;
    if ((given->item.asset || given->item.source.sort) == (given->slot != NULL))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this is about either an \"item\" or a \"slot\"; give exactly one");
}

static int32_t offer(wu_world *world, const wu_cast *cause, request asked) {
    int32_t given = wu_give(world, cause, asked.target, asked.item, asked.count);
    if (given < asked.count)
        wu_emit_event(world, event_for(cause, wu_item_refused_event, asked.target, asked.item,
                                       asked.count - given));
    return given;
}

static void hand_over(wu_world *world, const wu_cast *cause, wu_entity from, request asked) {
    if (wu_same(wu_holder_for(world, from), wu_holder_for(world, asked.target))) return;
    asked.count =
        (int32_t)wu_min(asked.count, wu_count_of(wu_inventory_for(world, from), asked.item));
    wu_take(world, cause, from, asked.item, offer(world, cause, asked));
}

static void run_give(wu_world *world, wu_cast *cast, const void *data) {
    const handling *given = data;
    request asked = resolve(world, cast, given);
    if (!asked.item) return;
    if (given->from) hand_over(world, cast, wu_target(world, cast, given->from), asked);
    else offer(world, cast, asked);
}

static void run_give_all(wu_world *world, wu_cast *cast, const void *data) {
    const handling *given = data;
    wu_entity from = wu_target(world, cast, given->from),
              to = wu_target(world, cast, given->target);
    for (int left = wu_inventory_for(world, from)->stacks.count, at = 0; left > 0; left--) {
        const wu_inventory *inventory = wu_inventory_for(world, from);
        if (at >= inventory->stacks.count || !wu_alive(world, to)) return;
        wu_stack stack = inventory->stacks.items[at];
        hand_over(world, cast, from, (request){stack.item, to, stack.count});
        at += wu_count_of(wu_inventory_for(world, from), stack.item) > 0;
    }
}

static void run_take(wu_world *world, wu_cast *cast, const void *data) {
    request asked = resolve(world, cast, data);
    if (asked.item) wu_take(world, cast, asked.target, asked.item, asked.count);
}

static bool is_usable(wu_world *world, const wu_cast *cause, request asked) {
    if (!asked.item || !asked.item->use.count ||
        !wu_count_of(wu_inventory_for(world, asked.target), asked.item))
        return false;
    wu_event event = event_for(cause, used_event, asked.target, asked.item, 1);
    wu_cast user = wu_cast_for(asked.target, &event);
    return wu_holds(world, &user, asked.item->use_if);
}

static void run_use(wu_world *world, wu_cast *cast, const void *data) {
    request asked = resolve(world, cast, data);
    const wu_item_file *item = asked.item;
    if (!item) return;
    if (!is_usable(world, cast, asked)) {
        wu_emit_event(world, event_for(cast, unusable_event, asked.target, item, 1));
        return;
    }
    if (!item->reusable && !item->key_item) wu_take(world, cast, asked.target, item, 1);
    announce(world, cast, event_for(cast, used_event, asked.target, item, 1), item->use);
}

static void run_equip(wu_world *world, wu_cast *cast, const void *data) {
    request asked = resolve(world, cast, data);
    if (asked.item) equip(world, cast, asked.target, asked.item);
}

// The equipped item that an `item` or a `slot` means, or NULL.
static const wu_item_file *worn(wu_world *world, const wu_cast *cast, const handling *given) {
    request asked = resolve(world, cast, given);
    const wu_inventory *inventory = wu_inventory_for(world, asked.target);
    if (given->slot) return wu_item_in_slot(inventory, given->slot);
    const wu_stack *stack = wu_stack_of(inventory, asked.item);
    return stack && stack->equipped ? asked.item : NULL;
}

static void run_unequip(wu_world *world, wu_cast *cast, const void *data) {
    const handling *given = data;
    unequip(world, cast, wu_target(world, cast, given->target), worn(world, cast, given));
}

static void run_wear(wu_world *world, wu_cast *cast, const void *data) {
    wu_entity wearer = wu_target(world, cast, ((const handling *)data)->target);
    for (int i = 0; i < wu_inventory_for(world, wearer)->stacks.count; i++) {
        wu_stack stack = wu_inventory_for(world, wearer)->stacks.items[i];
        wu_event event = event_for(cast, equipped_event, wearer, stack.item, 1);
        wu_cast own = wu_cast_for(wearer, &event);
        if (stack.equipped) wu_run_within(world, cast, &own, stack.item->equip);
    }
}

static bool has_item(wu_world *world, const wu_cast *cast, const void *data) {
    request asked = resolve(world, cast, data);
    return asked.item &&
           wu_count_of(wu_inventory_for(world, asked.target), asked.item) >= asked.count;
}

static bool has_room(wu_world *world, const wu_cast *cast, const void *data) {
    request asked = resolve(world, cast, data);
    return asked.item &&
           wu_room_for(wu_inventory_for(world, asked.target), asked.item) >= asked.count;
}

static bool can_use(wu_world *world, const wu_cast *cast, const void *data) {
    return is_usable(world, cast, resolve(world, cast, data));
}

static bool is_equipped(wu_world *world, const wu_cast *cast, const void *data) {
    return worn(world, cast, data) != NULL;
}

bool wu_item_goal(wu_world *world, const wu_cast *cast, wu_variant condition, int32_t *held,
                  int32_t *wanted) {
    if (!condition.type || ((const wu_condition *)condition.type)->holds != has_item) return false;
    request asked = resolve(world, cast, condition.data);
    *held = wu_count_of(wu_inventory_for(world, asked.target), asked.item);
    *wanted = asked.count;
    return true;
}

static const wu_action actions[] = {
    {{WU_STRUCT("give", handling, give_fields), .help = "Gives the target as many as fit."},
     run_give},
    {{WU_STRUCT("give_all", handling, give_all_fields),
      .help = "Moves all that fits from one inventory to another, as from a chest."},
     run_give_all},
    {{WU_STRUCT("take", handling, counted_fields),
      .help = "Takes items from the target; if it has fewer, all that it has."},
     run_take},
    {{WU_STRUCT("use", handling, one_fields), .check = check_use,
      .help = "Has the target use an item that it holds."},
     run_use},
    {{WU_STRUCT("equip", handling, one_fields), .check = check_equip,
      .help = "Puts a held item in its slot, in place of what is there."},
     run_equip},
    {{WU_STRUCT("unequip", handling, worn_fields), .check = check_worn,
      .help = "Takes an item out of its slot. It is still held."},
     run_unequip},
    {{WU_STRUCT("wear_equipment", handling, target_fields),
      .help = "Runs the \"equip\" actions of all that is equipped, for a hero who is newly built."},
     run_wear},
};

static const wu_condition conditions[] = {
    {{WU_STRUCT("has_item", handling, counted_fields),
      .help = "The target holds at least that many."},
     has_item},
    {{WU_STRUCT("has_room", handling, counted_fields), .help = "That many more would fit."},
     has_room},
    {{WU_STRUCT("can_use", handling, one_fields),
      .help = "The target holds the item, which has a \"use\" whose \"use_if\" holds now."},
     can_use},
    {{WU_STRUCT("equipped", handling, worn_fields), .check = check_worn,
      .help = "The item is equipped, or the slot is filled."},
     is_equipped},
};

void wu_add_handling(wu_registry *registry) {
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
    wu_add_event(registry, gained_event, "It got an amount of the item that the detail names.");
    wu_add_event(registry, lost_event, "It lost an amount of the item that the detail names.");
    wu_add_event(registry, wu_item_refused_event,
                 "It had no room for an amount of the item that the detail names.");
    wu_add_event(registry, used_event, "It used the item that the detail names.");
    wu_add_event(registry, unusable_event, "It could not use the item that the detail names.");
    wu_add_event(registry, equipped_event, "It equipped the item that the detail names.");
    wu_add_event(registry, unequipped_event, "It unequipped the item that the detail names.");
}
