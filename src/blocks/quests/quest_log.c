// How far each quest has come: the `quests` component, and its rows for the screen.
#include "base/hash.h"
#include "blocks/quests/quests.h"
#include "blocks/stock.h"
#include "data/renaming.h"
#include "data/schema.h"
#include "logic/listings.h"
#include "logic/rules.h"
#include "logic/texts.h"

const char *const wu_quest_state_names[] = {"active", "done", "failed", "unstarted"};

wu_quest_state wu_state_of(const wu_quest_run *run) {
    return run ? (wu_quest_state)run->quest->stages[run->stage].ends : WU_QUEST_UNSTARTED;
}

int32_t wu_tally_of(const wu_quest_run *run, wu_name name) {
    for (int i = 0; i < WU_MOST_TALLIES; i++)
        if (run->tallies[i].name == name) return run->tallies[i].count;
    return 0;
}

void wu_set_tally(wu_quest_run *run, wu_name name, int32_t count) {
    wu_tally *free_one = NULL;
    for (wu_tally *tally = run->tallies; tally < run->tallies + WU_MOST_TALLIES; tally++) {
        if (tally->name == name) *tally = (wu_tally){0};
        if (!tally->name && !free_one) free_one = tally;
    }
    if (free_one && count) *free_one = (wu_tally){name, count};
}

void wu_progress_of(const wu_quest_run *run, int32_t *progress, int32_t *goal) {
    *progress = (int32_t)wu_min(run->held, run->wanted);
    *goal = run->wanted;
    wu_list own = run->quest->stages[run->stage].transitions;
    for (int i = own.count - 1; i >= 0; i--) {
        const wu_quest_transition *way = (const wu_quest_transition *)own.items + i;
        if (way->count == 1) continue;
        *progress = (int32_t)wu_min(wu_tally_of(run, way->name), way->count);
        *goal = way->count;
    }
}

static bool comes_before(const wu_quest *a, const wu_quest *b) {
    int order = strcmp(a->oldest_id, b->oldest_id);
    return (order ? order : strcmp(a->id, b->id)) < 0;
}

// There must be room for one more.
static wu_quest_run *entry_for(wu_quest_log *log, const wu_quest *quest) {
    int at = 0;
    while (at < log->count && comes_before(log->items[at].quest, quest)) at++;
    wu_quest_run *run = log->items + at;
    if (at < log->count && run->quest == quest) return run;
    memmove(run + 1, run, sizeof *run * (size_t)(log->count++ - at));
    *run = (wu_quest_run){quest};
    return run;
}

// As files and saves have it.
typedef struct {
    wu_name stage;
    wu_list reached, counts;
    int32_t held, wanted;
} written;

static const wu_type counts_type = {WU_TABLE(&wu_int_type)};
static const wu_field written_fields[] = {
    WU_FIELD(written, stage, .required = true, .help = "The stage that it is in."),
    WU_FIELD_OF(written, reached, &wu_name_list_type, .state = true,
                .help = "The others that it has been in."),
    WU_FIELD_OF(written, counts, &counts_type, .state = true, .range = {0, 1e9},
                .help = "The events counted so far, by the transitions' names."),
    WU_FIELD(written, held, .state = true, .range = {0, 1e9},
             .help = "How many there are of an item that the stage waits for."),
    WU_FIELD(written, wanted, .state = true, .range = {0, 1e9}, .help = "How many it waits for."),
};
static const wu_type written_type = {WU_STRUCT("quest progress", written, written_fields),
                                     .short_for = "stage", .help = "How far one quest has come."};
static const wu_type table_type = {WU_TABLE(&written_type)};

static bool is_counted(const wu_quest_run *run, wu_name name) {
    const wu_quest_transition *way;
    for (int i = 0; (way = wu_way_out(run->quest, run->stage, i)); i++)
        if (way->name == name && way->count > 1) return true;
    return false;
}

// Without its stage, a quest is at its start. History that no longer fits is only warned of.
static void read_run(wu_reader *reader, const wu_node *node, const written *given,
                     wu_quest_run *run) {
    const wu_quest *quest = run->quest;
    wu_place place = wu_node_place(node);
    int stage = (int)wu_max(wu_expect_stage(reader->problems, place, quest, given->stage), 0);
    *run = (wu_quest_run){quest, stage, (uint64_t)1 << stage, .held = given->held,
                          .wanted = given->wanted};
    for (int i = 0; i < given->reached.count; i++) {
        wu_name name = ((const wu_name *)given->reached.items)[i];
        int reached = wu_stage_named(quest, name);
        if (reached >= 0) run->reached |= (uint64_t)1 << reached;
        else
            wu_warn(reader->problems, place, "unknown-stage",
                    "the quest \"%s\" has no stage \"%s\"; it is forgotten that it was reached",
                    quest->id, name ? name : "");
    }
    for (int i = 0; i < given->counts.count; i++) {
        const wu_entry *count = (const wu_entry *)given->counts.items + i;
        if (is_counted(run, count->key))
            wu_set_tally(run, count->key, *(const int32_t *)count->value);
        else
            wu_warn(reader->problems, place, "unknown-name",
                    "the quest \"%s\" counts no \"%s\" in this stage; the count is forgotten",
                    quest->id, count->key);
    }
}

static bool read_log(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_list table = {0};
    if (!wu_read(reader, node, &table_type, &table)) return false;
    wu_quest_log *log = value, old = *log;
    *log = (wu_quest_log){WU_NEW(reader->arena, wu_quest_run, old.count + table.count), old.count};
    for (int i = 0; i < old.count; i++) log->items[i] = old.items[i];
    wu_problems misfits = {0};
    wu_reader careful = *reader;
    careful.problems = &misfits;
    for (int i = 0; i < table.count; i++) {
        const wu_entry *entry = (const wu_entry *)table.items + i;
        wu_node member = wu_member(node, entry->key);
        const wu_asset *asset =
            wu_load_by_name(&careful, "quest", entry->key, wu_key_place(&member));
        if (asset) read_run(&careful, &member, entry->value, entry_for(log, asset->data));
    }
    return wu_settle_misfits(reader, &misfits);
}

static json_t *write_run(wu_registry *registry, const wu_quest_run *run) {
    const wu_quest *quest = run->quest;
    wu_name reached[WU_MOST_STAGES];
    wu_entry counts[WU_MOST_TALLIES];
    int32_t numbers[WU_MOST_TALLIES];
    written out = {quest->stages[run->stage].name, {reached}, {counts}, run->held, run->wanted};
    for (int i = 0; i < quest->stage_count; i++)
        if (run->reached >> i & 1 && i != run->stage)
            reached[out.reached.count++] = quest->stages[i].name;
    const wu_quest_transition *way;
    for (int i = 0; (way = wu_way_out(quest, run->stage, i)); i++) {
        if (way->count == 1 || !wu_tally_of(run, way->name)) continue;
        int at = out.counts.count++;
        numbers[at] = wu_tally_of(run, way->name);
        counts[at] = (wu_entry){way->name, &numbers[at]};
    }
    return wu_write(registry, &written_type, &out);
}

static json_t *write_log(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_quest_log *log = value;
    json_t *object = json_object();
    for (int i = 0; i < log->count; i++)
        json_object_set_new(object, log->items[i].quest->id, write_run(registry, &log->items[i]));
    return object;
}

static const char *rename_quest(const wu_renaming *how, const char *name) {
    return wu_renamed_short_name(how, "quest", name);
}

static json_t *rename_log(const wu_renaming *how, const wu_type *type, json_t *json) {
    return wu_renamed_table(how, rename_quest, NULL, json);
}

static uint64_t hash_run(const wu_quest_run *run) {
    const wu_quest *quest = run->quest;
    uint64_t sum = (uint64_t)run->held << 32 | (uint32_t)run->wanted;
    for (int i = 0; i < quest->stage_count; i++)
        if (run->reached >> i & 1)
            sum += wu_hash_mix(wu_hash_text(quest->stages[i].name), i == run->stage);
    for (int i = 0; i < WU_MOST_TALLIES; i++)
        if (run->tallies[i].name)
            sum += wu_hash_mix(wu_hash_text(run->tallies[i].name),
                               (uint64_t)run->tallies[i].count + 1);
    return wu_hash_mix(wu_hash_text(quest->oldest_id), sum);
}

static uint64_t hash_log(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_quest_log *log = value;
    uint64_t sum = 0;
    for (int i = 0; i < log->count; i++) sum += hash_run(&log->items[i]);
    return sum;
}

// Makes the runs the world's, with room for one more.
static bool own_runs(wu_world *world, wu_quest_log *log) {
    wu_quest_log own = log->capacity ? *log : (wu_quest_log){.count = log->count};
    if (!WU_WORLD_RESERVE(world, &own, own.count + 1) || !own.items) return false;
    for (int i = 0; !log->capacity && i < own.count; i++) own.items[i] = log->items[i];
    *log = own;
    return true;
}

static void start_log(wu_world *world, wu_entity entity) {
    wu_quest_log *log = wu_get(world, entity, &wu_quests_component);
    if (!own_runs(world, log)) *log = (wu_quest_log){0};
    if (wu_same(entity, wu_game_entity(world))) wu_listen_first(world, wu_quests_hear);
    else wu_fail(world, "only the game has \"quests\"; move this component to game.json");
}

static void stop_log(wu_world *world, wu_entity entity) {
    wu_quest_log *log = wu_get(world, entity, &wu_quests_component);
    if (log->capacity) wu_world_resize(world, log->items, 0);
    *log = (wu_quest_log){0};
}

static const wu_kind log_kind = {read_log,
                                 write_log,
                                 hash_log,
                                 "an object, in { }",
                                 .schema = wu_table_schema,
                                 .rename = rename_log};
const wu_component wu_quests_component = {
    {.name = "quests",
     .kind = &log_kind,
     .size = sizeof(wu_quest_log),
     .item = &written_type,
     .help = "The game's quests that have started, by name; \"start_quest\" adds it."},
    .start = start_log,
    .stop = stop_log,
};

wu_quest_run *wu_run_of(const wu_world *world, const wu_quest *quest) {
    const wu_quest_log *log = wu_get(world, wu_game_entity(world), &wu_quests_component);
    for (int i = 0; log && i < log->count; i++)
        if (log->items[i].quest == quest) return &log->items[i];
    return NULL;
}

wu_quest_run *wu_log_quest(wu_world *world, const wu_quest *quest) {
    wu_quest_log *log = wu_add(world, wu_game_entity(world), &wu_quests_component, NULL);
    return log && own_runs(world, log) ? entry_for(log, quest) : NULL;
}

static void list_run(wu_listed *rows, const wu_quest_run *run) {
    const wu_quest *quest = run->quest;
    wu_quest_state state = wu_state_of(run);
    int32_t progress, goal;
    wu_progress_of(run, &progress, &goal);
    wu_list_row(rows, quest->id);
    wu_list_text(rows, "title", quest->title);
    wu_list_text(rows, "description", quest->description);
    wu_list_flag(rows, "main", quest->main);
    wu_list_text(rows, "stage", quest->stages[run->stage].name);
    wu_list_text(rows, "text", quest->stages[run->stage].text);
    wu_list_number(rows, "progress", progress);
    wu_list_number(rows, "goal", goal);
    wu_list_text(rows, "state", wu_quest_state_names[state]);
    for (int i = WU_QUEST_ACTIVE; i <= WU_QUEST_FAILED; i++)
        wu_list_flag(rows, wu_quest_state_names[i], (int)state == i);
}

static int rank_of(const wu_quest_run *run) {
    return (wu_state_of(run) == WU_QUEST_ACTIVE ? 0 : 2) + !run->quest->main;
}

static void list_quests(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const wu_quest_log *log = wu_get(world, wu_game_entity(world), &wu_quests_component);
    for (int rank = 0; log && rank < 4; rank++)
        for (int i = 0; i < log->count; i++)
            if (rank_of(&log->items[i]) == rank && !log->items[i].quest->hidden)
                list_run(rows, &log->items[i]);
}

static void expand_progress(const wu_world *world, wu_entity entity, const char *word,
                            wu_buffer *markup) {
    const wu_quest_log *log = wu_get(world, wu_game_entity(world), &wu_quests_component);
    int32_t progress = 0, goal = 0;
    for (int i = 0; log && i < log->count; i++)
        if (wu_equal(log->items[i].quest->id, word))
            wu_progress_of(&log->items[i], &progress, &goal);
    if (goal) wu_buffer_format(markup, "%d/%d", (int)progress, (int)goal);
}

void wu_add_quest_log(wu_registry *registry) {
    static const wu_placeholder placeholder = {
        "progress", "How far that quest's stage has come, as 2/3, if it counts anything.", "quest",
        expand_progress};
    static const wu_listing listing = {
        "quests",
        "Those that have started, active and main ones first: title, description, main, stage, text, progress, goal, state, active, done, failed.",
        &wu_quests_component, list_quests,
        "title description main stage text progress goal state active done failed"};
    wu_add_component(registry, &wu_quests_component);
    wu_add_listing(registry, &listing);
    wu_add_placeholder(registry, &placeholder);
}
