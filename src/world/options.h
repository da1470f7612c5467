// What the player chooses, apart from any saved game. Whatever makes sound, shows the window or
// reads devices looks here after each tick, so setting a field is all that an options screen does.
#ifndef WU_WORLD_OPTIONS_H
#define WU_WORLD_OPTIONS_H

#include "windup/world.h"

typedef struct {
    double volume, music_volume, effects_volume;
    bool full_screen;
    wu_name language;
    double text_speed;
    double rumble, dead_zone;
    double look_speed;
    bool invert_x, invert_y;
} wu_options;

// On the game entity.
extern const wu_component wu_options_component;

// Never NULL.
const wu_options *wu_options_of(const wu_world *world);

#endif
