// The screen fades to a colour and back. The game entity keeps the fade, so it outlives a scene.
#ifndef WU_BLOCKS_STORY_FADE_H
#define WU_BLOCKS_STORY_FADE_H

#include "windup/world.h"

// A fade hides the world and what is drawn over it, but not the screens and boxes of dialogue that
// lie above this depth. The cover of a skipped cutscene hides all.
enum { WU_BARS_DEPTH = 899, WU_FADE_DEPTH = 900, WU_COVER_DEPTH = 1 << 30 };

// Every fade is drawn by this. `share` is from 0, clear, to 1, all `color`.
void wu_draw_veil(wu_frame *frame, int32_t depth, wu_color color, double share);

// wu_travel, once the screen has faded out; the new scene fades in.
void wu_travel_behind_fade(wu_world *world, const wu_asset *scene, wu_name place, wu_name who,
                           wu_fixed seconds);
// On the modal entity that keeps the world still meanwhile.
extern const wu_component wu_departure_component;

#endif
