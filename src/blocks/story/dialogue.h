// Shows the first line that waits in a box, which is a screen of widgets, and follows the player
// through its letters, pages and choices. The box stays open from one line to the next.
#ifndef WU_BLOCKS_STORY_DIALOGUE_H
#define WU_BLOCKS_STORY_DIALOGUE_H

#include "windup/world.h"

// On the game entity while a box is open.
typedef struct {
    wu_entity box, line, speaker;
    const wu_asset *prefab;
    wu_name text, choice;
    bool asking, at_top;
} wu_dialogue;

// On the box. It is apart, because it changes in every tick and lists watch the other.
typedef struct {
    int32_t page, idle;
    wu_fixed shown;
    int32_t blip_in;
    bool complete;
} wu_typewriter;

extern const wu_component wu_dialogue_component, wu_typewriter_component;

// How much there is of the line, as the box's "speech" widget lays it out.
typedef struct {
    int pages, letters; // the letters are those of the typewriter's page
    bool is_voiced;     // the letter that has come last is no space or pause
} wu_speech_extent;

wu_speech_extent wu_measure_speech(const wu_world *world, wu_entity box);

// Puts a line in the box, which is opened or replaced if need be.
void wu_show_line(wu_world *world, wu_entity entity);
// Gives the box the speaker's mood, or the clip for talking in it.
void wu_show_mood(wu_world *world, bool talking);
// Once the choices are there: moves them, or the box, off the player.
void wu_place_choices(wu_world *world);
void wu_show_asking(wu_world *world, bool asking);
void wu_close_dialogue(wu_world *world);

#endif
