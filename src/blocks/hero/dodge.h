// How a boom bends to keep its length: under a lintel, aside from a wall that it would graze, and
// up over a subject whose back is to a wall. It is for show, and never turns the controls.
#ifndef WU_BLOCKS_HERO_DODGE_H
#define WU_BLOCKS_HERO_DODGE_H

#include "blocks/hero/boom.h"

// In degrees. Ducking beyond the level lowers the pivot instead, and ducking below 0 is rising.
typedef struct {
    double duck, swing;
} wu_dodge;

// A boom as the player has turned it.
typedef struct {
    const wu_boom *boom;
    wu_vec pivots[2]; // free places: where it is, and where it will be in a moment
    double turn, pitch, length;
} wu_boom_wish;

// A boom as it is bent.
typedef struct {
    wu_vec pivot;
    double turn, pitch;
} wu_bent_boom;

wu_bent_boom wu_bend_boom(const wu_boom *boom, wu_vec pivot, double turn, double pitch,
                          wu_dodge dodge);
// From nearer than this, a subject that is meant to be seen from `length` takes up too much room.
double wu_cramped_length(double length);

// One tick. `in` and `out` are the shares of the way that it goes toward a wall, and back.
void wu_dodge_walls(const wu_boom_wish *wish, double in, double out, wu_dodge *dodge,
                    double *length);

#endif
