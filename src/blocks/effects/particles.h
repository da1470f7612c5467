// Particles have no state of their own. The world keeps only when and where each puff of them was
// let go, with a seed, and drawing works out from that where every one is by now. So a tick does
// not move them, a snapshot hardly grows, and they look the same after a rewind.
#ifndef WU_BLOCKS_EFFECTS_PARTICLES_H
#define WU_BLOCKS_EFFECTS_PARTICLES_H

#include "assets/sheet.h"
#include "world/frame.h"

typedef struct {
    const wu_asset *sheet;
    wu_name clip;
    wu_point offset, area, gravity;
    float life, speed, degrees, spread, variety, slowing, size, scale, end_scale, emission;
    wu_color color, end_color;
    int32_t depth;
    bool additive, level;
    wu_look look;
} wu_particle_look;

typedef struct {
    int64_t x, y, z; // in pixels of the world; in 3D, fixed point
    int64_t born;    // in the world's ticks, or for an unpaused one the player's
    uint32_t seed;
    int32_t count, look;
    int16_t turn; // in 3D
    bool mirrored, unpaused;
} wu_puff;

void wu_draw_puff(wu_frame *frame, const wu_puff *puff, const wu_particle_look *look, float seconds,
                  bool sort_by_y);
void wu_draw_puff_in_space(wu_frame *frame, const wu_puff *puff, const wu_particle_look *look,
                           float seconds);

#endif
