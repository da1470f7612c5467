// The "saves" of game.json.
#include "blocks/saves/saves.h"

#include "logic/blackboard.h"
#include "logic/listings.h"

bool wu_is_slot_name(const char *name, size_t length) {
    return length && length <= WU_LONGEST_SLOT &&
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") >= length;
}

static void expect_name(wu_reader *reader, const wu_node *node, wu_name name) {
    if (!name || !wu_is_slot_name(name, strlen(name)))
        wu_error(reader->problems, wu_node_place(node), "bad-name",
                 "\"%s\" cannot name a file; use up to %d small letters, digits, - and _",
                 name ? name : "", WU_LONGEST_SLOT);
}

static void check_summary(wu_reader *reader, const wu_node *plan) {
    static const char *const taken[] = {"slot",      "empty", "loadable", "latest",
                                        "play_time", "time",  "problem"};
    wu_node summary = wu_member(plan, "summary");
    for (int i = 0; i < wu_length(&summary); i++) {
        wu_node name = wu_item(&summary, i);
        for (int j = 0; j < WU_COUNT(taken); j++)
            if (wu_equal(json_string_value(name.json), taken[j]))
                wu_error(reader->problems, wu_node_place(&name), "conflict",
                         "a slot's row already has a \"%s\"; give your value another name",
                         taken[j]);
    }
}

static void check_plan(wu_reader *reader, const wu_node *node, void *value) {
    const wu_save_plan *plan = value;
    wu_node id = wu_member(node, "id"), slots = wu_member(node, "slots");
    if (id.json) expect_name(reader, &id, plan->id);
    for (int i = 0; i < wu_length(&slots); i++) {
        wu_node slot = wu_item(&slots, i);
        const wu_name *names = plan->slots.items;
        expect_name(reader, &slot, names[i]);
        for (int j = 0; names[i] && j < i; j++)
            if (names[j] == names[i])
                wu_error(reader->problems, wu_node_place(&slot), "conflict",
                         "\"%s\" is listed twice; keep one", names[i]);
    }
    check_summary(reader, node);
    for (int i = 0; i < plan->summary.count; i++)
        wu_declare(reader->registry, WU_ROW_VALUE_NAMES, ((const wu_name *)plan->summary.items)[i]);
    for (int i = 0; i < plan->profile.count; i++)
        for (int j = 0; j < plan->settings.count; j++) {
            wu_name name = ((const wu_name *)plan->profile.items)[i];
            if (name && name == ((const wu_name *)plan->settings.items)[j])
                wu_error(reader->problems, wu_node_place(node), "conflict",
                         "\"%s\" is in both the profile and the settings; keep one", name);
        }
}

static const wu_type script_type = {WU_ASSET("script")};
static const wu_type values_type = {WU_LIST(&wu_key_mention_type)};

static const wu_field plan_fields[] = {
    WU_FIELD(wu_save_plan, id, .help = "Names its folder of saves; else made of the title."),
    WU_FIELD(wu_save_plan, version, .initial = "1", .range = {1, 100000},
             .help = "Raise it when old saves need a migration. Newer saves are refused."),
    WU_FIELD_OF(wu_save_plan, migrations, &script_type,
                .help = "A module whose function N brings a save from version N - 1 to N."),
    WU_FIELD_OF(wu_save_plan, slots, &wu_name_list_type, .initial = "[\"1\", \"2\", \"3\"]",
                .help = "Those that are listed even while they are empty."),
    WU_FIELD_OF(wu_save_plan, summary, &values_type, .initial = "[\"place\"]",
                .help = "Values of the scene, or else of the game, that a slot's row shows."),
    WU_FIELD(wu_save_plan, player, .initial = "\"player\"",
             .help = "The name of the entity whose place is saved."),
    WU_FIELD_OF(wu_save_plan, profile, &values_type,
                .help = "Values of the game that belong to no slot, and outlast a new game."),
    WU_FIELD_OF(wu_save_plan, settings, &values_type,
                .help = "The same for the player's choices, which are stored with the options."),
};
const wu_type wu_save_plan_type = {WU_STRUCT("saving", wu_save_plan, plan_fields),
                                   .check = check_plan, .help = "What a game stores, and where."};
