// Ground that is given by its heights on a square grid. Each cell is two triangles, which meet on
// the diagonal from its least corner, so the height at a place takes three samples to find.
//
// It collides as one piece, whose top it is. A box rests on it with the middle of its base, and not
// with its highest corner as on a ramp: feet then touch the ground, and follow it without a jolt.
#ifndef WU_COLLIDE_HEIGHT_MAP_H
#define WU_COLLIDE_HEIGHT_MAP_H

#include "collide/piece.h"

// Limits in metres that keep every product in range.
enum { WU_HIGHEST_GROUND = 4096, WU_WIDEST_GROUND_CELL = 256 };

typedef struct wu_height_map {
    const int32_t *samples; // fixed point, from 0 up; x runs fastest
    int columns, rows;      // of cells; there is one more of samples each way
    wu_fixed cell_size;
    wu_fixed highest;  // of the samples
    wu_fixed steepest; // the most that walkable ground rises in a metre
    int64_t *tally;    // optional: counts the triangles that are looked up
} wu_height_map;

// The piece whose height of 0 has its least corner here. All that is beneath it is solid.
wu_piece wu_piece_of_heights(const wu_height_map *map, wu_vec corner);

// These take such a piece, and places in the world. Beyond its edge they give what is at the edge.
wu_fixed wu_ground_height(const wu_piece *ground, wu_vec place);
// How much it rises in a metre along x and along z.
wu_vec wu_ground_slope(const wu_piece *ground, wu_vec place);
wu_vec wu_ground_normal(const wu_piece *ground, wu_vec place);
// The very foot of a cliff is not, so that whoever is stopped there can stand and walk along it.
bool wu_ground_is_steep(const wu_piece *ground, wu_vec place);
// How far it is along x or z until the ground may bend: at least 1, and at most `limit`.
wu_fixed wu_ground_run(const wu_piece *ground, wu_vec place, int axis, int direction,
                       wu_fixed limit);

static inline wu_vec wu_sole_of(const wu_box *box) {
    return wu_vec_of(wu_box_middle(box, WU_X), box->min.y, wu_box_middle(box, WU_Z));
}

// Its box, down to the height of 0.
static inline wu_box wu_bounds_of_ground(const wu_piece *ground) {
    wu_box box = ground->box;
    box.min.y = box.max.y - ground->heights->highest;
    return box;
}

static inline bool wu_ground_covers(const wu_piece *ground, wu_vec place) {
    return place.x >= ground->box.min.x && place.x <= ground->box.max.x &&
           place.z >= ground->box.min.z && place.z <= ground->box.max.z;
}

// For piece.c: wu_piece_gap along x or z, and the part of a cast that is within the piece's box.
// The sole starts that part above the ground.
wu_fixed wu_gap_to_ground(const wu_piece *ground, const wu_box *box, int axis, int direction,
                          wu_fixed limit);
bool wu_cast_at_ground(const wu_piece *ground, wu_vec sole, wu_vec by, double enters, double leaves,
                       wu_impact *impact);

#endif
