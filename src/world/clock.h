// The world's clock. Every tick hears input and counts, but in a pause, a hit-stop or slow motion
// the world sits some out. A step is always a whole one, so slow motion changes no jump's height.
#ifndef WU_WORLD_CLOCK_H
#define WU_WORLD_CLOCK_H

#include "windup/world.h"

// On the scene entity, which gets one when it is first needed.
typedef struct {
    bool paused;
    wu_fixed speed;
    int32_t stop_left, slow_left;
    wu_fixed slow_speed, unshown;
} wu_clock;

extern const wu_component wu_clock_component, wu_unpaused_component;

// By the clock, or by a screen or a fade. A hit-stop or slow motion is no pause.
bool wu_is_paused(const wu_world *world);

// On the game entity while a cutscene is being skipped. The ticks are the same as ever, but a
// window runs them as fast as it can, and they make no noise.
extern const wu_component wu_hurried_component;
bool wu_is_hurried(const wu_world *world);

// How many of the finished ticks the world has run in. It is for drawing, and is not hashed.
int64_t wu_ticks_run(const wu_world *world);

#endif
