// Reads a .table.json.
#include "blocks/stock.h"
#include "blocks/tables/tables.h"
#include "logic/listings.h"
#include "logic/texts.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_OUTCOMES = 65536 };

const wu_type wu_table_reference_type = {WU_REFERENCE("table")};
static const wu_type nested_type = {WU_ASSET("table")};
static const wu_type prefab_type = {WU_REFERENCE("prefab")};
static const wu_type values_type = {WU_TABLE(&wu_amount_type)};

static void check_modifier(wu_reader *reader, const wu_node *node, void *value) {
    wu_table_modifier *modifier = value;
    int given = 0;
    for (int way = 0; way < WU_WAYS_TO_MODIFY; way++)
        if (modifier->amounts[way].count) modifier->way = way, given++;
    if (given != 1)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this modifier has %d amounts; give one of \"add\", \"percent\" and \"times\"",
                 given);
}

#define AMOUNT(key, way, its_help)                                                                 \
    { key, offsetof(wu_table_modifier, amounts[way]), &wu_number_amount_type, .help = (its_help) }

static const wu_field modifier_fields[] = {
    WU_FIELD_OF(wu_table_modifier, stat, &wu_stat_name_type, .required = true, .help = "Which."),
    AMOUNT("add", WU_ADDS, "Added to the base. At a rarity that it omits, there is no modifier."),
    AMOUNT("percent", WU_ADDS_PERCENT, "Or a percentage."),
    AMOUNT("times", WU_MULTIPLIES, "Or a factor."),
    WU_FIELD_OF(wu_table_modifier, seconds, &wu_number_amount_type, .unit = "s",
                .help = "How long it lasts; else for good."),
    WU_FIELD(wu_table_modifier, drawback, .help = "It is described as a drawback."),
    WU_FIELD_OF(wu_table_modifier, text, &wu_text_type,
                .help = "Its line, with {sign}, {number}, {text:stat} and {seconds}."),
    WU_FIELD_OF(wu_table_modifier, name, &wu_modifier_name_type,
                .help = "By which it stacks and is taken off; else the entry's key."),
    {"stacking", offsetof(wu_table_modifier, stacking.way), &wu_stacking_type,
     .help = "As for \"modify\"."},
    WU_TARGET_FIELD(wu_table_modifier, "self"),
};
static const wu_type modifier_type = {
    WU_STRUCT("rolled modifier", wu_table_modifier, modifier_fields), .check = check_modifier,
    .help = "A modifier whose amount is rolled."};
static const wu_type modifiers_type = {WU_LIST(&modifier_type)};

static void check_values(wu_reader *reader, const wu_node *node, void *value) {
    wu_list values = ((const wu_rarity *)value)->values;
    if (values.count > WU_MOST_ROLLED_VALUES)
        wu_error(reader->problems, wu_node_place(node), "too-large",
                 "this is over the limit of %d values; leave some out", WU_MOST_ROLLED_VALUES);
    for (int i = 0; i < values.count; i++) {
        wu_name name = ((const wu_entry *)values.items)[i].key;
        const char *kept = wu_arena_format(reader->arena, "rolled.%s", name);
        wu_declare(reader->registry, WU_ROW_VALUE_NAMES, name);
        wu_declare(reader->registry, wu_key_declaration_type.family, name);
        wu_declare(reader->registry, wu_key_declaration_type.family,
                   wu_intern(reader->registry, kept));
    }
}

#define SHARED_FIELDS                                                                              \
    WU_FIELD_OF(wu_rarity, weight, &wu_number_source_type, .initial = "1", .range = {0, 1e9},      \
                .help = "Its chance is its share of the weights of all that can come."),           \
        WU_FIELD(wu_rarity, per_luck, .range = {-1e9, 1e9},                                        \
                 .help = "Added to the weight for each point of luck."),                           \
        WU_FIELD_OF(wu_rarity, name, &wu_text_type,                                                \
                    .help = "What the player reads; else its key."),                               \
        WU_FIELD_OF(wu_rarity, values, &values_type,                                               \
                    .help = "The game's own values, fixed or rolled."),                            \
        WU_FIELD_OF(wu_rarity, drawback, &nested_type,                                             \
                    .help = "A table, of which one entry comes with it.")

static const wu_field rarity_fields[] = {SHARED_FIELDS};
static const wu_type rarity_type = {WU_STRUCT("rarity", wu_rarity, rarity_fields),
                                    .short_for = "weight", .check = check_values,
                                    .help = "How good a roll is. It is drawn before the entry."};
static const wu_type rarities_type = {WU_TABLE(&rarity_type)};

static void check_entry(wu_reader *reader, const wu_node *node, void *value) {
    static const char *const own[] = {"name", "values", "drawback", "text",
                                      "most", "prefab", "run",      "modifiers"};
    check_values(reader, node, value);
    for (int i = 0; ((const wu_table_entry *)value)->table && i < WU_COUNT(own); i++) {
        wu_node member = wu_member(node, own[i]);
        if (member.json)
            wu_error(reader->problems, wu_key_place(&member), "conflict",
                     "this entry only leads to a table; give \"%s\" to that table's entries",
                     own[i]);
    }
}

static const wu_field entry_fields[] = {
    SHARED_FIELDS,
    {"if", offsetof(wu_table_entry, condition), &wu_condition_type,
     .help = "It comes only while this holds for whom it is drawn for."},
    WU_FIELD_OF(wu_table_entry, rarities, &wu_name_list_type,
                .help = "It comes only at these; else at all for which it has amounts."),
    WU_FIELD(wu_table_entry, most, .range = {0, 1e6},
             .help = "It comes no more for one who has taken it so often; 0 is no limit."),
    WU_FIELD_OF(wu_table_entry, table, &nested_type, .help = "The draw goes on in this table."),
    WU_FIELD_OF(wu_table_entry, text, &wu_text_type,
                .help = "The first line of its description, which may show its values."),
    WU_FIELD_OF(wu_table_entry, modifiers, &modifiers_type, .help = "For whoever takes it."),
    WU_FIELD_OF(wu_table_entry, prefab, &prefab_type,
                .help = "Spawned at the taker, with the values, and given the modifiers."),
    WU_FIELD_OF(wu_table_entry, run, &wu_actions_type,
                .help = "Run for the taker, with each value as \"$rolled.NAME\"."),
};
static const wu_type entry_type = {WU_STRUCT("table entry", wu_table_entry, entry_fields),
                                   .short_for = "weight", .check = check_entry,
                                   .help = "One thing that can come of a table."};
static const wu_type entries_type = {WU_TABLE(&entry_type)};

const void *wu_entry_named(wu_list table, wu_name key) {
    const wu_entry *entries = table.items;
    for (int i = 0; i < table.count; i++)
        if (entries[i].key == key) return entries[i].value;
    return NULL;
}

static void expect_rarity(wu_reader *reader, const wu_table_file *table, const char *name,
                          wu_place place) {
    if (wu_entry_named(table->rarities, wu_interned(reader->registry, name))) return;
    wu_guess guess = {.word = name};
    for (int i = 0; i < table->rarities.count; i++)
        wu_guess_offer(&guess, ((const wu_entry *)table->rarities.items)[i].key);
    wu_error(reader->problems, place, "unknown-name", "this table has no rarity \"%s\"; %s", name,
             wu_guess_advice(&guess, "give it \"rarities\" or \"rarities_from\""));
}

// In an object whose members are amounts, or are no objects.
static void check_amounts(wu_reader *reader, const wu_table_file *table, const wu_node *holder) {
    const char *key, *rarity;
    json_t *json, *span;
    json_object_foreach (holder->json, key, json) {
        wu_node amount = wu_member(holder, key);
        json_object_foreach (json, rarity, span) {
            wu_node member = wu_member(&amount, rarity);
            if (!wu_equal(key, "note") && !wu_equal(rarity, "note"))
                expect_rarity(reader, table, rarity, wu_key_place(&member));
        }
    }
}

static void check_key(wu_reader *reader, const wu_node *node) {
    if (strchr(node->key, '|'))
        wu_error(reader->problems, wu_key_place(node), "bad-name",
                 "\"%s\" has a \"|\", which parts a ticket; rename it", node->key);
}

static void finish_entry(wu_reader *reader, const wu_node *node, const wu_table_file *table,
                         wu_table_entry *entry) {
    wu_registry *registry = reader->registry;
    wu_name key = wu_intern(registry, node->key);
    wu_node values = wu_member(node, "values"), modifiers = wu_member(node, "modifiers");
    wu_node rarities = wu_member(node, "rarities");
    check_key(reader, node);
    check_amounts(reader, table, &values);
    for (int i = 0; i < entry->rarities.count; i++) {
        wu_node item = wu_item(&rarities, i);
        const char *name = ((const wu_name *)entry->rarities.items)[i];
        expect_rarity(reader, table, name ? name : "", wu_node_place(&item));
    }
    for (int i = 0; i < entry->modifiers.count; i++) {
        wu_node item = wu_item(&modifiers, i);
        wu_table_modifier *modifier = (wu_table_modifier *)entry->modifiers.items + i;
        check_amounts(reader, table, &item);
        if (!modifier->name) modifier->name = key;
        wu_declare(registry, wu_modifier_name_type.family, modifier->name);
    }
    if (!entry->most) return;
    entry->taken = wu_intern(registry, wu_arena_format(reader->arena, "taken.%s", key));
    wu_declare(registry, wu_key_declaration_type.family, entry->taken);
}

static void check_table(wu_reader *reader, const wu_node *node, void *value) {
    static const char *const shown[] = {"sign", "number", "stat", "seconds", "ticket"};
    wu_table_file *table = value;
    wu_node rarities = wu_member(node, "rarities"), entries = wu_member(node, "entries");
    for (int i = 0; i < table->rarities.count; i++) {
        wu_node own = wu_member(&rarities, ((const wu_entry *)table->rarities.items)[i].key);
        check_key(reader, &own);
    }
    if (table->rarities_from && table->rarities.count)
        wu_error(reader->problems, wu_key_place(&rarities), "conflict",
                 "this table has \"rarities_from\" too; keep one of them");
    if (table->rarities_from)
        table->rarities = ((const wu_table_file *)table->rarities_from->data)->rarities;
    for (int i = 0; i < table->entries.count; i++) {
        const wu_entry *pair = (const wu_entry *)table->entries.items + i;
        wu_table_entry *entry = (wu_table_entry *)pair->value;
        wu_node own = wu_member(&entries, pair->key);
        finish_entry(reader, &own, table, entry);
        table->outcomes +=
            entry->table ? ((const wu_table_file *)entry->table->data)->outcomes + 1 : 1;
    }
    table->outcomes *= wu_max(table->rarities.count, 1);
    if (table->outcomes > MOST_OUTCOMES)
        wu_error(reader->problems, wu_node_place(node), "too-large",
                 "this table, with its rarities and nested tables, is over the limit of %d "
                 "outcomes; split it",
                 MOST_OUTCOMES);
    for (int i = 0; i < WU_COUNT(shown); i++)
        wu_declare(reader->registry, wu_key_declaration_type.family,
                   wu_intern(reader->registry, shown[i]));
}

static const wu_field table_fields[] = {
    WU_FIELD(wu_table_file, stream, .help = "Whose random numbers it takes; else its own."),
    WU_FIELD_OF(wu_table_file, rarities, &rarities_type, .help = "By key."),
    WU_FIELD_OF(wu_table_file, rarities_from, &nested_type, .help = "Or those of this table."),
    WU_FIELD_OF(wu_table_file, entries, &entries_type, .help = "By key."),
};
static const wu_type table_type = {WU_STRUCT("table", wu_table_file, table_fields),
                                   .check = check_table,
                                   .help = "Things to draw by chance: loot, upgrades, enemies."};

static const void *load_table(wu_loader *loader) {
    wu_node root;
    wu_table_file *table = wu_load_described(loader, &table_type, &root);
    if (table && !table->stream) table->stream = wu_own_stream(loader);
    return table;
}

static void add_percent(json_t *object, const char *key, double chance) {
    double before = json_number_value(json_object_get(object, key));
    json_object_set_new(object, key, json_real(before + chance * 100));
}

static json_t *rounded(json_t *object) {
    const char *key;
    json_t *number;
    json_object_foreach (object, key, number)
        json_object_set_new(object, key,
                            wu_json_number(round(json_number_value(number) * 1e4) / 1e4));
    return object;
}

static void list_varying(wu_list table, json_t *keys, bool of_entries) {
    for (int i = 0; i < table.count; i++) {
        const wu_entry *pair = (const wu_entry *)table.items + i;
        const wu_table_entry *entry = of_entries ? pair->value : NULL;
        if (((const wu_rarity *)pair->value)->weight.sort != WU_FROM_CONSTANT ||
            (entry && (entry->condition.type || entry->most)))
            json_array_append_new(keys, json_string(pair->key));
        if (entry && entry->table)
            list_varying(((const wu_table_file *)entry->table->data)->entries, keys, true);
    }
}

static void describe_table(const void *data, json_t *facts) {
    const wu_table_file *table = data;
    wu_outcomes all = wu_outcomes_of(&(wu_asset){.data = data}, &(wu_drawing){0}, NULL);
    json_t *entries = json_object(), *rarities = json_object(), *varying = json_array();
    for (int i = 0; i < table->entries.count; i++) {
        const wu_entry *pair = (const wu_entry *)table->entries.items + i;
        if (!((const wu_table_entry *)pair->value)->table) add_percent(entries, pair->key, 0);
    }
    for (int i = 0; i < all.count; i++) {
        const wu_pick *pick = &all.items[i].roll.pick;
        add_percent(entries, pick->entry, all.items[i].chance);
        if (pick->rarity) add_percent(rarities, pick->rarity, all.items[i].chance);
    }
    free(all.items);
    list_varying(table->rarities, varying, false);
    list_varying(table->entries, varying, true);
    json_object_update_new(facts,
                           json_pack("{sssososo}", "stream", table->stream, "percent_by_entry",
                                     rounded(entries), "percent_by_rarity", rounded(rarities),
                                     "varying", varying));
}

void wu_add_table_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"table",
                                       "table",
                                       {".table.json"},
                                       .load = load_table,
                                       .describe = describe_table,
                                       .type = &table_type};
    wu_add_asset_kind(registry, &kind);
}
