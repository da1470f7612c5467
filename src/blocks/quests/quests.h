// A quest is a file of named stages and the ways between them. The game entity's `quests` says how
// far each has come. docs/items.md is the manual.
#ifndef WU_BLOCKS_QUESTS_H
#define WU_BLOCKS_QUESTS_H

#include "assets/short_names.h"
#include "logic/cue.h"

enum { WU_MOST_STAGES = 64, WU_MOST_TALLIES = 8 };

typedef enum { WU_QUEST_ACTIVE, WU_QUEST_DONE, WU_QUEST_FAILED, WU_QUEST_UNSTARTED } wu_quest_state;
extern const char *const wu_quest_state_names[];

typedef struct {
    wu_cue cue;
    wu_name to, name; // its tally is kept under the second
    wu_variant when;
    int32_t count;
    bool by_amount;
    wu_list run;
    int stage; // the one that `to` names
    wu_place place;
} wu_quest_transition;

typedef struct {
    wu_name name, text;
    wu_list enter, transitions;
    int32_t ends; // a wu_quest_state
    wu_place place;
} wu_stage;

typedef struct {
    wu_name id, oldest_id; // its short name, and the first that it had
    wu_name path, title, description;
    bool main, hidden;
    wu_list table, from_any, layout;
    const wu_stage *stages; // those of the table; it starts in the first
    int stage_count;
} wu_quest;

typedef struct {
    wu_name name;
    int32_t count;
} wu_tally;

// Stages are numbers only here: files, saves and the hash have their names.
typedef struct {
    const wu_quest *quest;
    int stage;
    uint64_t reached; // a bit for each stage that it has been in
    wu_tally tallies[WU_MOST_TALLIES];
    int32_t held, wanted;            // of the item that the stage waits for, if any
    const wu_quest_transition *open; // only while quests are being moved on
} wu_quest_run;

// By the quests' names. While `capacity` is 0 the items are a file's.
typedef WU_ARRAY(wu_quest_run) wu_quest_log;

extern const wu_type wu_quest_name_type;
extern const wu_component wu_quests_component;

// quest_file.c
// -1 if there is none. The second reports that.
int wu_stage_named(const wu_quest *quest, const char *name);
int wu_expect_stage(wu_problems *problems, wu_place place, const wu_quest *quest, const char *name);
// For the `check` of a block whose `key` names a stage of a quest that may not be loaded yet.
void wu_mention_stage(wu_reader *reader, const wu_node *node, const char *key,
                      const wu_asset *quest);
// Tells `check` that something outside the quest leads to the stage.
void wu_note_way_in(wu_registry *registry, const wu_asset *quest, wu_name stage);
// The ways out of a stage in the order in which they are tried, and then NULL.
const wu_quest_transition *wu_way_out(const wu_quest *quest, int stage, int number);

// quest_log.c
// NULL if it has not been started.
wu_quest_run *wu_run_of(const wu_world *world, const wu_quest *quest);
// Its run, which is in no stage yet if it is new. NULL if the world is full.
wu_quest_run *wu_log_quest(wu_world *world, const wu_quest *quest);
wu_quest_state wu_state_of(const wu_quest_run *run);
int32_t wu_tally_of(const wu_quest_run *run, wu_name name);
void wu_set_tally(wu_quest_run *run, wu_name name, int32_t count);
// Of the stage's first transition that counts; both are 0 if none does.
void wu_progress_of(const wu_quest_run *run, int32_t *progress, int32_t *goal);

// questing.c
void wu_quests_hear(wu_world *world, const wu_event *event);

#endif
