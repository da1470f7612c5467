// For other things that a player can use.
#ifndef WU_BLOCKS_STORY_INTERACTABLE_H
#define WU_BLOCKS_STORY_INTERACTABLE_H

#include "windup/world.h"

extern const char wu_interacted_event[];

typedef struct {
    int32_t action;
    wu_name text;
    wu_pair offset;
    int32_t depth;
} wu_use_prompt;

// Shows an action's button and a text just above an entity, at the screen's own scale.
void wu_draw_use_prompt(const wu_world *world, wu_frame *frame, wu_entity entity,
                        wu_use_prompt prompt);

#endif
