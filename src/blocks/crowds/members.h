// All who keep apart, during one tick. Each decides from where the others were as it began, so
// their order does not matter.
#ifndef WU_BLOCKS_CROWDS_MEMBERS_H
#define WU_BLOCKS_CROWDS_MEMBERS_H

#include "blocks/crowds/crowd.h"

#include <math.h>

// A way on the ground, in fixed point's units: x, and then y in 2D or z in 3D.
typedef struct {
    double x, y;
} wu_flat;

static inline wu_flat wu_flat_of(wu_vec way, int across) {
    return (wu_flat){(double)way.x, (double)way.axis[across]};
}

static inline wu_vec wu_vec_of_flat(wu_flat way, int across) {
    return across == WU_Y ? wu_vec_of((wu_fixed)way.x, (wu_fixed)way.y, 0)
                          : wu_vec_of((wu_fixed)way.x, 0, (wu_fixed)way.y);
}

static inline wu_flat wu_flat_times(wu_flat way, double times) {
    return (wu_flat){way.x * times, way.y * times};
}

static inline wu_flat wu_flat_plus(wu_flat a, wu_flat b, double times) {
    return (wu_flat){a.x + b.x * times, a.y + b.y * times};
}

static inline double wu_flat_dot(wu_flat a, wu_flat b) {
    return a.x * b.x + a.y * b.y;
}

static inline wu_flat wu_flat_within(wu_flat way, double most) {
    double square = wu_flat_dot(way, way);
    return square > most * most ? wu_flat_times(way, most / sqrt(square)) : way;
}

// What the others need to know of one.
typedef struct {
    wu_vec middle;
    wu_fixed radius, low, high; // the last two along y
    float mass;                 // 0 if nothing moves it
    uint32_t generation;
    bool steers, falls;
} wu_fellow;

typedef struct {
    wu_world *world;
    wu_movers movers;
    int across;
    const wu_arena_bounds *bounds; // or NULL
    const wu_fellow *members;
    // Most have the same goal as the one before.
    wu_entity goal;
    wu_vec goal_middle;
} wu_throng;

typedef struct {
    const int32_t *indices; // among the throng's members; its own may be one
    int count;
    bool are_too_many; // to look at them all
} wu_neighbours;

typedef struct {
    wu_flat velocity, to_goal;
    wu_entity goal;
} wu_wish;

// How its manner would have it go, were it alone.
wu_wish wu_wish_of(wu_throng *throng, wu_entity entity, wu_crowd *crowd, const wu_fellow *own);
// How far the bounds and the others can matter to it in this tick, beyond its radius.
wu_fixed wu_margin_of(const wu_crowd *crowd);
// Makes its move of this tick.
void wu_stride(wu_throng *throng, wu_entity entity, const wu_fellow *own, wu_neighbours near);
// The way out from among those whom it overlaps.
wu_flat wu_push_on(const wu_throng *throng, const wu_fellow *own, wu_neighbours near);
// Moves a body as far as walls and ledges allow.
void wu_give_way(const wu_throng *throng, wu_entity entity, wu_vec way, wu_fixed length);

#endif
