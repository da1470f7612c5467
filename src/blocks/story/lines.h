// Each "say" or "ask" is an errand with a line, and the oldest that is not done is the one that is
// shown. The values for its placeholders are on its blackboard. dialogue.h shows it.
#ifndef WU_BLOCKS_STORY_LINES_H
#define WU_BLOCKS_STORY_LINES_H

#include "windup/actions.h"

typedef struct {
    wu_name name, mood;
    const wu_asset *portrait, *box;
    wu_list voice;
    double pitch;
} wu_speaker;

typedef struct {
    wu_name key, text;
    wu_variant test;
    wu_list run;
} wu_choice;

typedef struct {
    wu_entity speaker;
    wu_name text, mood;
    const wu_asset *box;
    wu_list choices;
    int32_t offered; // a bit for each choice whose test held
} wu_line;

extern const wu_component wu_speaker_component, wu_line_component;
extern const wu_action wu_ask_action;

// Nobody if all are done.
wu_entity wu_first_line(const wu_world *world);
// NULL unless it is one of those that are offered.
const wu_choice *wu_choice_of(const wu_line *line, wu_name key);
// `choice` is NULL for a line that asks nothing.
void wu_finish_line(wu_world *world, wu_entity entity, const wu_choice *choice);

#endif
