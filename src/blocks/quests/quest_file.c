// Reads a .quest.json, and checks what other files say of its stages.
#include "blocks/quests/quests.h"
#include "blocks/stock.h"
#include "logic/texts.h"

const wu_type wu_quest_name_type = {WU_SHORT_NAME("quest")};

static void check_transition(wu_reader *reader, const wu_node *node, void *value) {
    wu_quest_transition *way = value;
    wu_node to = wu_member(node, "to");
    way->place = wu_node_place(&to);
    if (!way->name) way->name = way->to;
    if (!way->cue.on && !way->when.type)
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "nothing sets this transition off; add \"on\" or \"when\"");
    else if (!way->cue.on && (way->count > 1 || way->by_amount))
        wu_error(reader->problems, wu_node_place(node), "bad-rule",
                 "\"count\" and \"by_amount\" count events; use them with \"on\"");
    else wu_check_cue(reader, node, &way->cue);
}

static const wu_field transition_fields[] = {
    WU_FIELD(wu_quest_transition, to, .required = true, .help = "The stage that it leads to."),
    WU_CUE_FIELDS,
    WU_FIELD_OF(wu_quest_transition, when, &wu_condition_type,
                .help = "Only while this holds. Without \"on\", it is asked in each tick."),
    WU_FIELD(wu_quest_transition, count, .initial = "1", .range = {1, 1e9},
             .help = "How many such events it takes."),
    WU_FIELD(wu_quest_transition, by_amount, .help = "Each event counts as its whole amount."),
    WU_FIELD(wu_quest_transition, name, .help = "What its count is saved as; else as \"to\"."),
    WU_FIELD_OF(wu_quest_transition, run, &wu_actions_type,
                .help = "Actions before those of the new stage."),
};
static const wu_type transition_type = {
    WU_STRUCT("quest transition", wu_quest_transition, transition_fields),
    .check = check_transition, .help = "A way out of a quest's stage."};
static const wu_type transitions_type = {WU_LIST(&transition_type)};

static void check_stage(wu_reader *reader, const wu_node *node, void *value) {
    wu_stage *stage = value;
    stage->place = wu_key_place(node);
    if (stage->ends && stage->transitions.count)
        wu_error(
            reader->problems, stage->place, "bad-stage",
            "this stage ends the quest, so nothing leads on from it; remove \"ends\" or \"transitions\"");
}

static const wu_type ending_type = {WU_ENUM("no", "done", "failed")};
static const wu_field stage_fields[] = {
    WU_FIELD_OF(wu_stage, text, &wu_text_type, .help = "What the quest log says meanwhile."),
    WU_FIELD_OF(wu_stage, enter, &wu_actions_type, .help = "Run for the game when it is entered."),
    WU_FIELD_OF(wu_stage, transitions, &transitions_type,
                .help = "Its ways out; the first that is open is taken."),
    WU_FIELD_OF(wu_stage, ends, &ending_type, .help = "Whether it ends the quest, and how."),
};
static const wu_type stage_type = {WU_STRUCT("stage", wu_stage, stage_fields), .check = check_stage,
                                   .help = "One stage of a quest."};
static const wu_type layout_type = {WU_TABLE(&wu_pair_type)};
static const wu_type stages_type = {WU_TABLE(&stage_type)};

static const wu_field quest_fields[] = {
    WU_FIELD_OF(wu_quest, title, &wu_text_type,
                .help = "What the player reads; else the file's name."),
    WU_FIELD_OF(wu_quest, description, &wu_text_type, .help = "More about it."),
    WU_FIELD(wu_quest, main, .help = "It is a main quest, and not a side quest."),
    WU_FIELD(wu_quest, hidden, .help = "It is not listed."),
    {"stages", offsetof(wu_quest, table), &stages_type, .required = true,
     .help = "By name. It starts in the first."},
    WU_FIELD_OF(wu_quest, from_any, &transitions_type,
                .help = "Transitions from every other stage, until the quest ends."),
    WU_FIELD_OF(wu_quest, layout, &layout_type,
                .help = "Where the editor draws each stage. The game does not use it."),
};
static const wu_type quest_type = {WU_STRUCT("quest", wu_quest, quest_fields),
                                   .help = "A quest, as quests/NAME.quest.json."};

int wu_stage_named(const wu_quest *quest, const char *name) {
    for (int i = 0; i < quest->stage_count; i++)
        if (wu_equal(quest->stages[i].name, name)) return i;
    return -1;
}

int wu_expect_stage(wu_problems *problems, wu_place place, const wu_quest *quest,
                    const char *name) {
    int stage = wu_stage_named(quest, name);
    if (stage >= 0) return stage;
    wu_guess guess = {.word = name ? name : ""};
    for (int i = 0; i < quest->stage_count; i++) wu_guess_offer(&guess, quest->stages[i].name);
    wu_error(problems, place, "unknown-stage", "the quest \"%s\" has no stage \"%s\"; %s",
             quest->id, guess.word, wu_guess_advice(&guess, ""));
    return -1;
}

// Quests may name each other's stages, so what a file says of one that is not loaded yet is kept
// under that one's path until it is. What is in no file comes from a script, and cannot wait.
void wu_mention_stage(wu_reader *reader, const wu_node *node, const char *key,
                      const wu_asset *quest) {
    wu_node member = wu_member(node, key);
    const char *name = json_string_value(member.json);
    wu_place place = wu_node_place(&member);
    if (!name) return;
    if (!place.path) wu_load(reader->catalogue, quest->path, "quest", place, reader->problems);
    if (quest->data) wu_expect_stage(reader->problems, place, quest->data, name);
    else wu_note_mention(reader->registry, quest->path, wu_intern(reader->registry, name), place);
}

static void check_mentions(wu_reader *reader, const wu_quest *quest) {
    for (int i = 0; i < reader->registry->mentioned.count; i++) {
        const wu_mention *mention = &reader->registry->mentioned.items[i];
        if (mention->family != quest->path) continue;
        wu_expect_stage(reader->problems, mention->place, quest, mention->name);
        wu_declare(reader->registry, quest->path, mention->name);
    }
}

const wu_quest_transition *wu_way_out(const wu_quest *quest, int stage, int number) {
    if (quest->stages[stage].ends) return NULL;
    wu_list any = quest->from_any, own = quest->stages[stage].transitions;
    if (number < any.count) return (const wu_quest_transition *)any.items + number;
    number -= any.count;
    return number < own.count ? (const wu_quest_transition *)own.items + number : NULL;
}

static void link_up(wu_reader *reader, const wu_quest *quest, wu_list transitions) {
    wu_quest_transition *ways = (wu_quest_transition *)transitions.items; // still being loaded
    for (int i = 0; i < transitions.count; i++)
        ways[i].stage = wu_expect_stage(reader->problems, ways[i].place, quest, ways[i].to);
}

static void check_tallies(wu_reader *reader, const wu_quest *quest, int stage) {
    const wu_quest_transition *way;
    for (int i = 0, counting = 0; (way = wu_way_out(quest, stage, i)); i++) {
        if (way->count == 1) continue;
        if (++counting == WU_MOST_TALLIES + 1)
            wu_error(reader->problems, way->place, "too-large",
                     "this is over one stage's limit of %d transitions with a \"count\"; use fewer",
                     WU_MOST_TALLIES);
        for (int j = 0; j < i; j++) {
            const wu_quest_transition *earlier = wu_way_out(quest, stage, j);
            if (earlier->count > 1 && earlier->name == way->name)
                wu_error(
                    reader->problems, way->place, "bad-name",
                    "another transition keeps its count as \"%s\" too; give this one a \"name\"",
                    way->name);
        }
    }
}

static uint64_t reach(const wu_quest *quest, int stage, uint64_t reached) {
    if (reached >> stage & 1) return reached;
    reached |= (uint64_t)1 << stage;
    const wu_quest_transition *way;
    for (int i = 0; (way = wu_way_out(quest, stage, i)); i++)
        reached = reach(quest, way->stage, reached);
    return reached;
}

static wu_name ways_in_family(wu_registry *registry, const char *path) {
    wu_arena scratch = {0};
    wu_name family = wu_intern(registry, wu_arena_format(&scratch, "way into %s", path));
    wu_arena_free(&scratch);
    return family;
}

void wu_note_way_in(wu_registry *registry, const wu_asset *quest, wu_name stage) {
    wu_declare(registry, ways_in_family(registry, quest->path), stage);
}

// `check` declares each mentioned name that a script holds. Registering these as well leaves it to
// the review to say which of them nothing reaches.
static void ask_for_ways_in(wu_registry *registry, const wu_quest *quest) {
    uint64_t reached = reach(quest, 0, 0);
    wu_name family = ways_in_family(registry, quest->path);
    for (int i = 0; i < quest->stage_count; i++) {
        const wu_stage *stage = &quest->stages[i];
        if (reached >> i & 1 || wu_word_index(registry, family, stage->name) >= 0) continue;
        wu_register(registry, family, stage->name, NULL);
        wu_note_mention(registry, family, stage->name, stage->place);
    }
}

static void review_quest(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_quest *quest = data;
    uint64_t reached = reach(quest, 0, 0);
    wu_name family = ways_in_family(registry, quest->path);
    for (int i = 0; i < quest->stage_count; i++)
        if (wu_is_declared(registry, family, quest->stages[i].name))
            reached = reach(quest, i, reached);
    for (int i = 0; i < quest->stage_count; i++)
        if (!(reached >> i & 1))
            wu_warn(problems, quest->stages[i].place, "unreached-stage",
                    "nothing reaches the stage \"%s\"; add a transition to it, or remove it",
                    quest->stages[i].name);
}

static bool lay_out_stages(wu_reader *reader, const wu_node *root, wu_quest *quest) {
    int count = quest->stage_count = quest->table.count;
    wu_node node = wu_member(root, "stages");
    if (!count || count > WU_MOST_STAGES)
        return wu_error(reader->problems, wu_node_place(&node), count ? "too-large" : "missing-key",
                        "this quest has %d \"stages\"; give it from 1 to %d", count,
                        WU_MOST_STAGES);
    wu_stage *stages = WU_NEW(reader->arena, wu_stage, count);
    for (int i = 0; i < count; i++) {
        const wu_entry *entry = (const wu_entry *)quest->table.items + i;
        stages[i] = *(const wu_stage *)entry->value;
        stages[i].name = entry->key;
    }
    quest->stages = stages;
    return true;
}

static const void *load_quest(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    int errors = reader->problems->errors;
    wu_node root;
    wu_quest *quest = wu_load_described(loader, &quest_type, &root);
    wu_name id = wu_expect_short_name(loader, "quest");
    if (!quest || !id || !lay_out_stages(reader, &root, quest)) return NULL;
    quest->id = id;
    quest->oldest_id = wu_oldest_short_name(loader->reader.registry, "quest", id);
    wu_declare(reader->registry, "quest", id);
    quest->path = loader->path;
    if (!quest->title) quest->title = id;
    link_up(reader, quest, quest->from_any);
    for (int i = 0; i < quest->stage_count; i++) {
        link_up(reader, quest, quest->stages[i].transitions);
        check_tallies(reader, quest, i);
    }
    check_mentions(reader, quest);
    if (reader->problems->errors != errors) return NULL;
    ask_for_ways_in(reader->registry, quest);
    return quest;
}

static void describe_quest(const void *data, json_t *facts) {
    const wu_quest *quest = data;
    json_t *names = json_array();
    for (int i = 0; i < quest->stage_count; i++)
        json_array_append_new(names, json_string(quest->stages[i].name));
    json_object_update_new(
        facts, json_pack("{sssbso}", "quest", quest->id, "main", quest->main, "stages", names));
}

void wu_add_quest_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"quest",
                                       "quest",
                                       {".quest.json"},
                                       .load = load_quest,
                                       .has_short_names = true,
                                       .describe = describe_quest,
                                       .type = &quest_type,
                                       .review = review_quest};
    wu_add_asset_kind(registry, &kind);
}
