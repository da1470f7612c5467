// Moves quests on: by events, by conditions and by actions.
#include "blocks/items/items.h"
#include "blocks/quests/quests.h"
#include "blocks/stock.h"

static const char started_event[] = "quest_started", advanced_event[] = "quest_advanced",
                  done_event[] = "quest_done", failed_event[] = "quest_failed";

static void tell(wu_world *world, wu_name event, const wu_quest *quest) {
    wu_emit_event(world, (wu_event){event, wu_game_entity(world), .detail = quest->id});
}

// Only what "from_any" has counted outlasts a stage.
static void move(wu_quest_run *run, int stage, const wu_quest_transition *by) {
    wu_quest_run old = *run;
    *run = (wu_quest_run){old.quest, stage, old.reached | (uint64_t)1 << stage};
    for (int i = 0; i < old.quest->from_any.count; i++) {
        const wu_quest_transition *way = wu_way_out(old.quest, stage, i);
        if (way && way != by && way->count > 1)
            wu_set_tally(run, way->name, wu_tally_of(&old, way->name));
    }
}

// `by` is NULL unless a transition leads there.
static void enter(wu_world *world, const wu_cast *cause, const wu_quest *quest, int number,
                  const wu_quest_transition *by) {
    wu_quest_run *run = wu_log_quest(world, quest);
    if (!run) return;
    const wu_stage *stage = &quest->stages[number];
    if (!run->reached) tell(world, started_event, quest);
    else if (!stage->ends) tell(world, advanced_event, quest);
    if (stage->ends) tell(world, stage->ends == WU_QUEST_DONE ? done_event : failed_event, quest);
    move(run, number, by);
    wu_cast cast = {wu_game_entity(world), cause->sender, cause->other,
                    cause->event,          cause->detail, cause->amount};
    if (by) wu_run_within(world, cause, &cast, by->run);
    wu_run_within(world, cause, &cast, stage->enter);
}

// A condition may run Lua, and an action anything, so no run is kept across either.
static wu_quest_run *run_at(const wu_world *world, int index) {
    const wu_quest_log *log = wu_get(world, wu_game_entity(world), &wu_quests_component);
    return log && index < log->count ? &log->items[index] : NULL;
}

static bool fills_tally(wu_quest_run *run, const wu_quest_transition *way, const wu_cast *cast) {
    int64_t more = way->by_amount ? wu_max(wu_floor(cast->amount), 0) : 1;
    if (way->count == 1) return more > 0;
    int64_t tally = wu_min(wu_tally_of(run, way->name) + more, way->count);
    wu_set_tally(run, way->name, (int32_t)tally);
    return tally == way->count;
}

static void find_way(wu_world *world, const wu_cast *cast, const wu_quest *quest, int stage) {
    const wu_quest_transition *way;
    for (int i = 0; (way = wu_way_out(quest, stage, i)); i++) {
        bool leads_back = i < quest->from_any.count && way->stage == stage;
        if (leads_back || !wu_cue_fits(world, &way->cue, cast) || !wu_holds(world, cast, way->when))
            continue;
        wu_quest_run *run = wu_run_of(world, quest);
        if (!run || run->stage != stage) return;
        if (!fills_tally(run, way, cast)) continue;
        run->open = way;
        return;
    }
}

// All choose before any moves, so one event never counts in two stages of a quest.
static void move_on(wu_world *world, const wu_cast *cast) {
    wu_quest_run *run;
    for (int i = 0; (run = run_at(world, i)); i++) find_way(world, cast, run->quest, run->stage);
    for (int i = 0; (run = run_at(world, i)); i++) {
        const wu_quest_transition *way = run->open;
        run->open = NULL;
        if (way) enter(world, cast, run->quest, way->stage, way);
    }
}

void wu_quests_hear(wu_world *world, const wu_event *event) {
    wu_cast cast = wu_cast_for(wu_game_entity(world), event);
    move_on(world, &cast);
}

// The count is kept in the log, so that whatever shows the log hears when it changes.
static void note_items_held(wu_world *world, const wu_cast *cast, int index) {
    wu_quest_run *run = run_at(world, index);
    wu_list own = run->quest->stages[run->stage].transitions;
    run->held = run->wanted = 0;
    for (int i = 0; i < own.count; i++) {
        const wu_quest_transition *way = (const wu_quest_transition *)own.items + i;
        if (wu_item_goal(world, cast, way->when, &run->held, &run->wanted)) break;
    }
    run->held = (int32_t)wu_min(run->held, run->wanted);
}

static void ask_conditions(wu_world *world) {
    wu_cast cast = {wu_game_entity(world), wu_game_entity(world)};
    move_on(world, &cast);
    for (int i = 0; run_at(world, i); i++) note_items_held(world, &cast, i);
}

typedef struct {
    const wu_asset *quest;
    wu_name to, stage, reached, passed;
    int32_t state;
    bool again;
} mention;

#define QUEST_FIELD                                                                                \
    WU_FIELD_OF(mention, quest, &wu_quest_name_type, .required = true, .help = "Which quest.")

static const wu_field start_fields[] = {
    QUEST_FIELD,
    WU_FIELD(mention, again, .help = "If it has ended, it starts afresh."),
};

static void run_start(wu_world *world, wu_cast *cast, const void *data) {
    const mention *start = data;
    const wu_quest *quest = start->quest->data;
    wu_quest_run *run = wu_run_of(world, quest);
    if (run && (!start->again || wu_state_of(run) == WU_QUEST_ACTIVE)) return;
    if (run) *run = (wu_quest_run){quest};
    enter(world, cast, quest, 0, NULL);
}

static const wu_field advance_fields[] = {
    QUEST_FIELD,
    WU_FIELD(mention, to, .required = true, .help = "The stage."),
};

static void check_advance(wu_reader *reader, const wu_node *node, void *value) {
    const mention *advance = value;
    wu_mention_stage(reader, node, "to", advance->quest);
    wu_note_way_in(reader->registry, advance->quest, advance->to);
}

static void run_advance(wu_world *world, wu_cast *cast, const void *data) {
    const mention *advance = data;
    const wu_quest *quest = advance->quest->data;
    const wu_quest_run *run = wu_run_of(world, quest);
    int stage = wu_stage_named(quest, advance->to);
    if (stage < 0) wu_fail(world, "the quest \"%s\" has no such stage; name one", quest->id);
    else if (!run || (wu_state_of(run) == WU_QUEST_ACTIVE && run->stage != stage))
        enter(world, cast, quest, stage, NULL);
}

enum { STARTED = WU_QUEST_UNSTARTED + 1 };
static const wu_type state_type = {WU_ENUM("active", "done", "failed", "unstarted", "started")};

static const wu_field test_fields[] = {
    QUEST_FIELD,
    WU_FIELD_OF(mention, state, &state_type, .initial = "\"started\"",
                .help = "It is in this state; \"started\" is any but \"unstarted\"."),
    WU_FIELD(mention, stage, .help = "It is in this stage."),
    WU_FIELD(mention, reached, .help = "It is in this stage, or has been."),
    WU_FIELD(mention, passed, .help = "It has been in this stage, and is in another."),
};

static void check_test(wu_reader *reader, const wu_node *node, void *value) {
    static const char *const keys[] = {"stage", "reached", "passed"};
    for (int i = 0; i < WU_COUNT(keys); i++)
        wu_mention_stage(reader, node, keys[i], ((const mention *)value)->quest);
}

static bool has_reached(const wu_quest_run *run, wu_name name) {
    int stage = run ? wu_stage_named(run->quest, name) : -1;
    return stage >= 0 && run->reached >> stage & 1;
}

static bool quest_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const mention *test = data;
    const wu_quest_run *run = wu_run_of(world, test->quest->data);
    wu_name now = run ? run->quest->stages[run->stage].name : NULL;
    return (test->state == STARTED ? run != NULL : (int32_t)wu_state_of(run) == test->state) &&
           (!test->stage || test->stage == now) &&
           (!test->reached || has_reached(run, test->reached)) &&
           (!test->passed || (test->passed != now && has_reached(run, test->passed)));
}

void wu_add_questing(wu_registry *registry) {
    static const wu_system system = {"quests", WU_PHASE_REACT, ask_conditions, .unpaused = true};
    static const wu_action actions[] = {
        {{WU_STRUCT("start_quest", mention, start_fields),
          .help = "Starts a quest in its first stage, unless it has been started."},
         run_start},
        {{WU_STRUCT("advance_quest", mention, advance_fields), .check = check_advance,
          .help = "Sends a quest to a stage, unless it is there or has ended. This may start it."},
         run_advance},
    };
    static const wu_condition condition = {{WU_STRUCT("quest", mention, test_fields),
                                            .check = check_test,
                                            .help = "A quest passes each test that is given."},
                                           quest_holds};
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, started_event, "The game's quest that the detail names has started.");
    wu_add_event(registry, advanced_event,
                 "The game's quest that the detail names is in a new stage, and goes on.");
    wu_add_event(registry, done_event, "The game's quest that the detail names is done.");
    wu_add_event(registry, failed_event, "The game's quest that the detail names has failed.");
}
