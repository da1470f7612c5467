// Whole moves, made of sweeps: along x, then z, then y. Taking one axis at a time slides along
// walls, cannot tunnel, and cannot catch on the seam between two pieces.
#ifndef WU_COLLIDE_MOVE_H
#define WU_COLLIDE_MOVE_H

#include "collide/space.h"

enum { WU_STEEPEST = 2 }; // a ramp that rises more than this for each unit along is a wall

// What stopped a move along one axis.
typedef struct {
    int direction; // in which the box was going, or 0 if nothing stopped it
    bool ramp;
    wu_entity entity;
    wu_name material;
} wu_stop;

typedef struct {
    wu_box box;
    wu_vec by;
    bool climbs;   // goes up the ramps that it meets
    bool clings;   // it was standing and is not rising, so it follows ramps down
    bool on_ramp;  // what it was standing on
    wu_fixed step; // the highest lip that it goes up, and down too if it clings
    wu_stop stops[WU_AXES];
} wu_move;

// Moves the box, and fills in the stops.
void wu_make_move(const wu_probe *probe, wu_move *move);

// A sweep along x or z that goes up the ramps that it meets.
bool wu_climb(const wu_probe *probe, wu_box *box, int axis, wu_fixed distance, wu_piece *stopper);

// If a sweep would be stopped by a corner that a shift of at most `most` along the axis `side`
// avoids, returns the shortest such shift; otherwise 0.
wu_fixed wu_way_round(const wu_probe *probe, const wu_box *box, int axis, wu_fixed distance,
                      int side, wu_fixed most);

// Moves a box as the loose pieces that have just moved make it: the one that is `ridden` carries
// it, and any may push it. None has moved farther along an axis than `fastest`. Returns true, and
// gives the pusher, if the box was left no room.
bool wu_push(const wu_probe *probe, wu_box *box, wu_entity ridden, wu_vec fastest,
             wu_entity *pusher);

#endif
