// A character by itself, at one moment of one motion, with no world around it.
#ifndef WU_TOOLS_SPRITES_PORTRAIT_H
#define WU_TOOLS_SPRITES_PORTRAIT_H

#include "blocks/characters/playback.h"
#include "world/frame.h"

// A state of a graph, or a motion, as it would play.
typedef struct {
    wu_name name;
    double seconds; // of one round, after the rates
    bool loops;
    wu_list events; // wu_motion_event, in those seconds
    wu_act act;
    double rate;
} wu_performance;

// False if the character has no single motion of that name.
bool wu_find_performance(const wu_character *character, wu_name name, wu_arena *arena,
                         wu_performance *performance);
// The wu_name of each that it has: its skeleton's motions that no state plays, and then the states.
wu_list wu_list_performances(const wu_character *character, wu_arena *arena);

// It stands at the origin, and at a turn of 0 faces +z. With no performance it is at rest.
void wu_draw_portrait(wu_draw_list *list, const wu_character *character,
                      const wu_performance *performance, double seconds, double turn);

#endif
