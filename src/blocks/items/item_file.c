// Reads an .item.json, and shows what an inventory holds in lists and texts.
#include "assets/sheet.h"
#include "blocks/characters/character.h"
#include "blocks/items/items.h"
#include "blocks/space/model.h"
#include "blocks/stock.h"
#include "data/renames.h"
#include "logic/listings.h"
#include "logic/texts.h"

const wu_type wu_item_name_type = {WU_SHORT_NAME("item")};

// An item's own values join these in its row.
static const char row_values[] =
    "item name description icon frame count most slot equippable equipped usable key_item";

static void check_item(wu_reader *reader, const wu_node *node, void *value) {
    const wu_item_file *item = value;
    wu_node frame = wu_member(node, "frame"), values = wu_member(node, "values");
    if (item->frame && item->icon) wu_expect_clip(reader, &frame, item->icon, item->frame);
    else if (item->frame)
        wu_error(reader->problems, wu_node_place(&frame), "missing-key",
                 "this frame is of no sheet; add \"icon\" and its path");
    if (!item->slot && (item->equip.count || item->unequip.count))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this item has actions for equipping, but cannot be equipped; add \"slot\"");
    if (!item->slot && (item->part || item->colors.count))
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this item would show on a character, but cannot be equipped; add \"slot\"");
    if (item->slot) wu_declare(reader->registry, WU_PART_SLOTS, item->slot);
    for (int i = 0; i < item->values.count; i++) {
        wu_name name = ((const wu_entry *)item->values.items)[i].key;
        wu_node own = wu_member(&values, name);
        wu_declare(reader->registry, WU_ROW_VALUE_NAMES, name);
        if (wu_is_row_value(row_values, name))
            wu_error(reader->problems, wu_key_place(&own), "bad-name",
                     "every item has a \"%s\" in lists already; give this value another name",
                     name);
    }
}

static const wu_type slot_type = {WU_DECLARATION("equipment slot")};
static const wu_type values_type = {WU_TABLE(&wu_value_type), .family = WU_FLAG_FAMILY};

static const wu_field item_fields[] = {
    WU_FIELD_OF(wu_item_file, name, &wu_text_type,
                .help = "What the player reads; else the file's name."),
    WU_FIELD_OF(wu_item_file, description, &wu_text_type, .help = "More about it."),
    WU_FIELD_OF(wu_item_file, icon, &wu_sheet_asset_type, .help = "The sheet with its picture."),
    WU_FIELD(wu_item_file, frame, .help = "A clip or frame of that sheet; else its first frame."),
    WU_FIELD(wu_item_file, most, .initial = "999", .range = {1, WU_MOST_OF_AN_ITEM},
             .help = "How many one inventory can hold."),
    WU_FIELD(wu_item_file, order, .help = "Lower comes first in lists; equals go by file name."),
    WU_FIELD(wu_item_file, hidden, .help = "It is not listed and takes no place, as with money."),
    WU_FIELD(wu_item_file, key_item, .help = "It takes no place and is never used up."),
    WU_FIELD_OF(wu_item_file, counter, &wu_key_declaration_type,
                .help = "A value on the holder's blackboard that shows how many are held."),
    WU_FIELD_OF(wu_item_file, use, &wu_actions_type, .help = "Run for whoever uses it."),
    WU_FIELD_OF(wu_item_file, use_if, &wu_condition_type,
                .help = "It can be used only while this holds for the user."),
    WU_FIELD(wu_item_file, reusable, .help = "Using it does not use one up."),
    WU_FIELD_OF(wu_item_file, slot, &slot_type,
                .help = "Where it is equipped: any name. A slot holds one item."),
    WU_FIELD_OF(wu_item_file, part, &wu_model_type,
                .help = "What a character who has it equipped wears in that slot."),
    WU_FIELD_OF(wu_item_file, colors, &wu_colors_type,
                .help = "Colours for what is worn there, by the names of its materials."),
    WU_FIELD_OF(wu_item_file, equip, &wu_actions_type, .help = "Run for whoever equips it."),
    WU_FIELD_OF(wu_item_file, unequip, &wu_actions_type,
                .help = "Run for whoever unequips it, or loses it while it is equipped."),
    WU_FIELD_OF(wu_item_file, values, &values_type,
                .help = "The game's own numbers, flags and texts, such as a price."),
};
static const wu_type item_type = {WU_STRUCT("item", wu_item_file, item_fields), .check = check_item,
                                  .help = "Something to hold, as items/NAME.item.json."};

static const void *load_item(wu_loader *loader) {
    wu_node root;
    wu_item_file *item = wu_load_described(loader, &item_type, &root);
    wu_name id = wu_expect_short_name(loader, "item");
    if (!item || !id) return NULL;
    item->id = id;
    item->oldest_id = wu_oldest_short_name(loader->reader.registry, "item", id);
    wu_declare(loader->reader.registry, "item", id);
    wu_declare(loader->reader.registry, WU_ITEMS_TO_EQUIP, id);
    wu_declare(loader->reader.registry, WU_ITEMS_TO_USE, id);
    wu_node slot = wu_member(&root, "slot");
    if (slot.json) item->slot_place = wu_node_place(&slot);
    item->slot_place.path = loader->file;
    if (!item->name) item->name = id;
    return item;
}

// Where no inventory lists its slots, any name will do.
static void review_slot(const wu_item_file *item, const wu_registry *registry,
                        wu_problems *problems) {
    if (!item->slot || wu_is_declared(registry, WU_LISTED_SLOTS, item->slot)) return;
    wu_guess guess = {.word = item->slot};
    bool any = false;
    for (int i = 0; i < registry->declared.count; i++) {
        if (!wu_equal(registry->declared.items[i].family, WU_LISTED_SLOTS)) continue;
        wu_guess_offer(&guess, registry->declared.items[i].name);
        any = true;
    }
    if (any)
        wu_warn(problems, item->slot_place, "unknown-name",
                "no inventory lists the slot \"%s\"; %s", item->slot,
                wu_guess_advice(&guess, "add it to its \"slots\""));
}

static void review_item(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_item_file *item = data;
    review_slot(item, registry, problems);
    for (int i = 0; i < registry->mentioned.count; i++) {
        const wu_mention *mention = &registry->mentioned.items[i];
        if (mention->name != item->id) continue;
        if (!item->slot && wu_equal(mention->family, WU_ITEMS_TO_EQUIP))
            wu_warn(problems, mention->place, "bad-equipment",
                    "\"%s\" cannot be equipped; give its file a \"slot\"", item->id);
        if (!item->use.count && wu_equal(mention->family, WU_ITEMS_TO_USE))
            wu_warn(problems, mention->place, "missing-key",
                    "\"%s\" cannot be used; give its file a \"use\"", item->id);
    }
}

static void describe_item(const void *data, json_t *facts) {
    const wu_item_file *item = data;
    json_object_update_new(facts, json_pack("{sssiss?}", "item", item->id, "most", (int)item->most,
                                            "slot", item->slot));
}

static void list_stack(wu_listed *rows, const wu_inventory *inventory, const wu_stack *stack,
                       wu_name slot) {
    const wu_item_file *item = stack->item;
    wu_list_text(rows, "item", item->id);
    wu_list_text(rows, "name", item->name);
    wu_list_text(rows, "description", item->description);
    wu_list_text(rows, "icon", item->icon ? item->icon->path : NULL);
    wu_list_text(rows, "frame", item->frame);
    wu_list_number(rows, "count", stack->count);
    wu_list_number(rows, "most", item->most);
    wu_list_text(rows, "slot", slot);
    wu_list_flag(rows, "equippable", wu_has_slot(inventory, item->slot));
    wu_list_flag(rows, "equipped", stack->equipped);
    wu_list_flag(rows, "usable", item->use.count > 0);
    wu_list_flag(rows, "key_item", item->key_item);
    for (int i = 0; i < item->values.count; i++) {
        const wu_entry *own = (const wu_entry *)item->values.items + i;
        *WU_PUSH(&rows->values) = (wu_memo){own->key, *(const wu_value *)own->value};
    }
}

static void list_inventory(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const wu_inventory *inventory = wu_inventory_for(world, owner);
    for (int i = 0; i < inventory->stacks.count; i++) {
        const wu_stack *stack = &inventory->stacks.items[i];
        if (stack->item->hidden) continue;
        wu_list_row(rows, stack->item->id);
        list_stack(rows, inventory, stack, stack->item->slot);
    }
}

static void list_slot(wu_listed *rows, const wu_inventory *inventory, wu_name slot) {
    static const wu_item_file nothing = {0};
    const wu_item_file *item = wu_item_in_slot(inventory, slot);
    wu_list_row(rows, slot);
    list_stack(rows, inventory, item ? wu_stack_of(inventory, item) : &(wu_stack){&nothing}, slot);
}

static void list_equipment(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const wu_inventory *inventory = wu_inventory_for(world, owner);
    for (int i = 0; i < inventory->slots.count; i++)
        list_slot(rows, inventory, ((const wu_name *)inventory->slots.items)[i]);
    for (int i = 0; !inventory->slots.count && i < inventory->stacks.count; i++)
        if (inventory->stacks.items[i].equipped)
            list_slot(rows, inventory, inventory->stacks.items[i].item->slot);
}

static void expand_count(const wu_world *world, wu_entity entity, const char *word,
                         wu_buffer *markup) {
    const wu_inventory *inventory = wu_inventory_for(world, wu_game_entity(world));
    int count = 0;
    for (int i = 0; i < inventory->stacks.count; i++)
        if (wu_equal(inventory->stacks.items[i].item->id, word))
            count = (int)inventory->stacks.items[i].count;
    wu_buffer_format(markup, "%d", count);
}

void wu_add_item_file(wu_registry *registry) {
    static const wu_placeholder placeholder = {"count", "How many of that item the game holds.",
                                               "item", expand_count};
    static const wu_asset_kind kind = {"item",
                                       "item",
                                       {".item.json"},
                                       .load = load_item,
                                       .describe = describe_item,
                                       .type = &item_type,
                                       .review = review_item,
                                       .has_short_names = true};
    static const wu_listing listings[] = {
        {"inventory",
         "The items held but not hidden: item, name, description, icon, frame, count, most, slot, equippable, equipped, usable, key_item, and the item's own values.",
         &wu_inventory_component, list_inventory, row_values},
        {"equipment",
         "A row for each slot, with the values of \"inventory\" for the item in it, if any.",
         &wu_inventory_component, list_equipment, row_values},
    };
    wu_add_asset_kind(registry, &kind);
    wu_add_placeholder(registry, &placeholder);
    for (int i = 0; i < WU_COUNT(listings); i++) wu_add_listing(registry, &listings[i]);
}
