// Reads a .waves.json, and works out what is due when.
#include "blocks/stock.h"
#include "blocks/waves/waves.h"
#include "data/renames.h"
#include "logic/texts.h"

#include <math.h>
#include <stdlib.h>

static const wu_type prefab_type = {WU_REFERENCE("prefab")};
static const wu_type values_type = {WU_TABLE(&wu_source_type), .family = WU_FLAG_FAMILY};

static void check_group(wu_reader *reader, const wu_node *node, void *value) {
    wu_wave_group *group = value;
    wu_node table = wu_member(node, "table");
    if (group->table) group->table_place = wu_node_place(&table);
    if (!group->prefab == !group->table)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this group must say what it spawns; give either \"prefab\" or \"table\"");
    if (group->every && group->over)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this group has both \"every\" and \"over\"; keep one");
    for (int i = 0; i < group->blackboard.count; i++)
        wu_declare(reader->registry, wu_key_declaration_type.family,
                   ((const wu_entry *)group->blackboard.items)[i].key);
}

#define SECONDS .range = {0, 36000}, .unit = "s"
#define EACH_FIELD(owner)                                                                          \
    WU_FIELD_OF(owner, each, &wu_actions_type,                                                     \
                .help = "Run for each that is spawned, with the spawner as the other party.")

static const wu_field group_fields[] = {
    WU_FIELD_OF(wu_wave_group, prefab, &prefab_type, .help = "What it spawns."),
    WU_FIELD_OF(wu_wave_group, table, &wu_table_reference_type,
                .help = "Or a table of prefabs, which is drawn from for each."),
    WU_FIELD(wu_wave_group, count, .initial = "1", .range = {0, WU_MOST_IN_A_GROUP},
             .help = "How many."),
    WU_FIELD(wu_wave_group, batch, .initial = "1", .range = {1, WU_MOST_IN_A_GROUP},
             .help = "How many come at a time."),
    WU_FIELD(wu_wave_group, after, SECONDS, .help = "From the wave's start to the first batch."),
    WU_FIELD(wu_wave_group, every, SECONDS, .help = "From one batch to the next."),
    WU_FIELD(wu_wave_group, over, SECONDS, .help = "Or the time that they are spread over."),
    WU_FIELD_OF(wu_wave_group, place, &wu_spawn_place_type, .help = "In place of the file's."),
    WU_FIELD_OF(wu_wave_group, blackboard, &values_type,
                .help = "Values for each, which are there before it is built."),
    EACH_FIELD(wu_wave_group),
};
static const wu_type group_type = {WU_STRUCT("wave group", wu_wave_group, group_fields),
                                   .short_for = "prefab", .check = check_group,
                                   .help = "Spawns of one sort within a wave."};
static const wu_type groups_type = {WU_LIST(&group_type)};
static const wu_type ending_type = {WU_ENUM("cleared", "timed", "either")};

static void check_wave(wu_reader *reader, const wu_node *node, void *value) {
    wu_wave *wave = value;
    if (!wu_member(node, "pause").json) wave->pause = -1;
    if (!wu_member(node, "ends").json && wave->seconds) wave->ends = WU_ENDS_TIMED;
    if ((wave->ends == WU_ENDS_CLEARED) != !wave->seconds)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 wave->seconds ? "this wave ends when cleared; leave out \"seconds\", or have it "
                                 "end by \"either\""
                               : "this wave ends by time, but has none; add \"seconds\"");
}

static const wu_field wave_fields[] = {
    WU_FIELD_OF(wu_wave, name, &wu_text_type, .help = "For the player, and its events' detail."),
    WU_FIELD_OF(wu_wave, groups, &groups_type, .help = "They run side by side."),
    WU_FIELD_OF(wu_wave, ends, &ending_type,
                .help = "When all have come and are dead, or after its time; timed if it has one."),
    WU_FIELD(wu_wave, seconds, SECONDS, .help = "Its time."),
    WU_FIELD(wu_wave, pause, SECONDS, .help = "Before it; else the file's."),
    WU_FIELD_OF(wu_wave, run, &wu_actions_type, .help = "Run for the spawner as it starts."),
    EACH_FIELD(wu_wave),
};
static const wu_type wave_type = {WU_STRUCT("wave", wu_wave, wave_fields), .check = check_wave,
                                  .help = "One wave."};
static const wu_type wave_list_type = {WU_LIST(&wave_type)};
static const wu_type percents_type = {WU_TABLE(&wu_number_type)};

static void check_repeat(wu_reader *reader, const wu_node *node, void *value) {
    wu_wave_repeat *repeat = value;
    wu_node stats = wu_member(node, "stats");
    if (!repeat->from) repeat->from = 1;
    for (int i = 0; i < repeat->stats.count; i++) {
        wu_name name = ((const wu_entry *)repeat->stats.items)[i].key;
        wu_node own = wu_member(&stats, name);
        wu_note_mention(reader->registry, wu_stat_name_type.family, name, wu_key_place(&own));
    }
}

static const wu_field repeat_fields[] = {
    WU_FIELD(wu_wave_repeat, from, .range = {0, 1e4}, .help = "The wave to go back to; else 1."),
    WU_FIELD(wu_wave_repeat, rounds, .range = {0, 1e4}, .help = "How often; 0 is for ever."),
    WU_FIELD(wu_wave_repeat, count, .range = {0, 1e4},
             .help = "The percentage that each round adds to the groups' counts."),
    WU_FIELD_OF(wu_wave_repeat, stats, &percents_type, .range = {-100, 1e4},
                .help = "The same for stats of what is spawned: {\"max_health\": 20}."),
};
static const wu_type repeat_type = {WU_STRUCT("wave repeat", wu_wave_repeat, repeat_fields),
                                    .check = check_repeat, .help = "How waves come round again."};

static void check_file(wu_reader *reader, const wu_node *node, void *value) {
    const wu_waves_file *file = value;
    wu_node waves = wu_member(node, "waves"), repeat = wu_member(node, "repeat");
    if (!file->waves.count)
        wu_error(reader->problems, wu_node_place(&waves), "missing-key",
                 "this list has no wave; add one");
    else if (file->repeat.from > file->waves.count)
        wu_error(reader->problems, wu_node_place(&repeat), "out-of-range",
                 "there is no wave %d to go back to; use 1 to %d", (int)file->repeat.from,
                 file->waves.count);
}

static const wu_field file_fields[] = {
    WU_FIELD_OF(wu_waves_file, waves, &wave_list_type, .required = true, .help = "In order."),
    WU_FIELD_OF(wu_waves_file, place, &wu_spawn_place_type,
                .help = "Where they appear; else at the spawner."),
    WU_FIELD(wu_waves_file, warning, SECONDS, .help = "From the warning of a spawn to the spawn."),
    WU_FIELD_OF(wu_waves_file, marker, &prefab_type, .help = "Stands at its place meanwhile."),
    WU_FIELD(wu_waves_file, most_alive, .range = {0, 1e6},
             .help = "With so many alive or on their way, the rest wait; 0 is no limit."),
    WU_FIELD(wu_waves_file, pause, SECONDS, .help = "Before each wave."),
    WU_FIELD(wu_waves_file, holds, .help = "The end of each wave sets the spawner's \"held\"."),
    WU_FIELD_OF(wu_waves_file, repeat, &repeat_type, .help = "After the last wave."),
    WU_FIELD(wu_waves_file, stream, .help = "Whose random numbers place them; else its own."),
    EACH_FIELD(wu_waves_file),
};
static const wu_type file_type = {WU_STRUCT("waves", wu_waves_file, file_fields),
                                  .check = check_file, .help = "What a spawner sends, and when."};

int wu_count_waves(const wu_waves_file *file) {
    if (!file->repeat.from) return file->waves.count;
    int64_t again = (int64_t)file->repeat.rounds * (file->waves.count - file->repeat.from + 1);
    return again ? (int)wu_min(file->waves.count + again, INT32_MAX) : 0;
}

wu_wave_turn wu_wave_numbered(const wu_waves_file *file, int number) {
    const wu_wave *waves = file->waves.items;
    int total = wu_count_waves(file), beyond = number - 1 - file->waves.count;
    if (number < 1 || (total && number > total)) return (wu_wave_turn){0};
    if (beyond < 0) return (wu_wave_turn){&waves[number - 1]};
    int loop = file->waves.count - file->repeat.from + 1;
    return (wu_wave_turn){&waves[file->repeat.from - 1 + beyond % loop], 1 + beyond / loop};
}

int wu_group_count(const wu_waves_file *file, const wu_wave_group *group, int round, double scale) {
    double count = group->count * (100 + file->repeat.count * round) / 100 * scale;
    // However they are scaled down, a boss still comes.
    return (int)fmin(fmax(floor(count + 0.5), count > 0), WU_MOST_IN_A_GROUP);
}

int wu_count_due(const wu_wave_group *group, int count, int64_t tick) {
    int64_t since = tick - wu_ticks(group->after), over = wu_ticks(group->over);
    int64_t batches = (count + group->batch - 1) / group->batch;
    if (since < 0) return 0;
    if (over) batches = since * batches / over + 1;
    // In halves of a tick, so that a time such as 0.1 s, which is stored a little long, is not
    // late.
    else if (group->every)
        batches = (2 * since + 1) * WU_ONE / (2 * WU_TICK_RATE * group->every) + 1;
    return (int)wu_min(wu_min(batches, count) * group->batch, count);
}

static const void *load_waves(wu_loader *loader) {
    wu_node root;
    wu_waves_file *file = wu_load_described(loader, &file_type, &root);
    if (file && !file->stream) file->stream = wu_own_stream(loader);
    return file;
}

static void describe_waves(const void *data, json_t *facts) {
    const wu_waves_file *file = data;
    json_t *counts = json_array();
    for (int i = 0; i < file->waves.count; i++) {
        wu_list groups = ((const wu_wave *)file->waves.items)[i].groups;
        json_int_t count = 0;
        for (int j = 0; j < groups.count; j++)
            count += ((const wu_wave_group *)groups.items)[j].count;
        json_array_append_new(counts, json_integer(count));
    }
    int total = wu_count_waves(file);
    json_object_update_new(facts, json_pack("{soso}", "waves",
                                            total ? json_integer(total) : json_string("endless"),
                                            "spawns", counts));
}

static bool can_spawn(const wu_asset *table) {
    wu_outcomes outcomes = wu_outcomes_of(table, &(wu_drawing){0}, NULL);
    bool found = !outcomes.count; // luck may yet give it some
    for (int i = 0; i < outcomes.count; i++) {
        const wu_table_entry *entry = wu_entry_of(&outcomes.items[i].roll.pick);
        found |= entry->prefab || entry->run.count;
    }
    free(outcomes.items);
    return found;
}

static void review_waves(const void *data, wu_registry *registry, wu_problems *problems) {
    wu_list waves = ((const wu_waves_file *)data)->waves;
    for (const wu_wave *wave = waves.items; waves.count--; wave++) {
        wu_list groups = wave->groups;
        for (const wu_wave_group *group = groups.items; groups.count--; group++)
            if (group->table && group->table->data && !can_spawn(group->table))
                wu_warn(problems, group->table_place, "missing-key",
                        "%s would spawn nothing; give its entries a \"prefab\"",
                        group->table->path);
    }
}

void wu_add_waves_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"waves",
                                       "waves",
                                       {".waves.json"},
                                       .load = load_waves,
                                       .describe = describe_waves,
                                       .type = &file_type,
                                       .review = review_waves};
    wu_add_asset_kind(registry, &kind);
}
