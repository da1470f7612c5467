// Keeps an eye out of walls. The eye is a box that holds the near plane however it is turned. It
// starts inside its subject, where there is room, and only ever moves by casts.
#ifndef WU_BLOCKS_HERO_BOOM_H
#define WU_BLOCKS_HERO_BOOM_H

#include "blocks/hero/hero.h"

typedef struct {
    wu_probe walls; // with no space, nothing is in the way
    wu_fixed radius;
    wu_fixed thin; // it passes a post that stands free and is no wider than this
} wu_boom;

// Where an eye comes to that sets out from a free place.
wu_vec wu_slide_eye(const wu_boom *boom, wu_vec from, wu_vec to);
// The nearest free place, or this one if there is none near.
wu_vec wu_free_eye(const wu_boom *boom, wu_vec place);

// Of length 1. A pitch above 0 looks down.
wu_point wu_gaze_along(double turn, double pitch);
// How far back from a free place the eye gets, against a gaze.
double wu_reach_back(const wu_boom *boom, wu_vec from, wu_point gaze, double most);

#endif
