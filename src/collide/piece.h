// A piece is one thing to collide with: a box, whose top may be a ramp or a height map. A tile is
// no pieces, one or several; a solid entity is one.
//
// The vertical axis is always y. `down` says which way along it things fall, as 1 or -1.
#ifndef WU_COLLIDE_PIECE_H
#define WU_COLLIDE_PIECE_H

#include "collide/box.h"

// What a piece is; it can be several of these.
enum {
    WU_SOLID = 1 << 0,
    WU_ONE_WAY = 1 << 1,    // holds what comes from above, and lets all else pass
    WU_LADDER = 1 << 2,     // holds nothing
    WU_LADDER_TOP = 1 << 3, // like a one-way piece
    WU_SENSOR = 1 << 4,     // holds nothing
    WU_FLOORS = WU_SOLID | WU_ONE_WAY | WU_LADDER_TOP,
};

typedef struct {
    wu_box box;
    wu_fixed sunk[2]; // how far the top lies below the box's, at the min and max of `ramp_axis`
    wu_vec moved;     // how far it has just come
    wu_name material;
    wu_entity entity;
    uint32_t layers, sorts;
    int32_t ramp_axis; // WU_X or WU_Z
    int32_t order;     // the lower wins a tie, so that no result depends on how pieces are found
    const struct wu_height_map *heights; // optional, in 3D: its top, in place of `sunk`
} wu_piece;

static inline bool wu_is_ramp(const wu_piece *piece) {
    return piece->sunk[0] != piece->sunk[1] || piece->heights;
}

// How much the top rises for each unit along it.
double wu_steepness(const wu_piece *piece);

// How far the base of a box lies above the highest part of the piece's top that is under it.
wu_fixed wu_height_above(const wu_piece *piece, const wu_box *box, int down);

bool wu_piece_overlaps(const wu_piece *piece, const wu_box *box, int down);
bool wu_piece_overlaps_sphere(const wu_piece *piece, wu_vec centre, wu_fixed radius, int down);

// Whether a level move takes the box onto the ramp's slope, and not against one of its sides.
bool wu_faces_slope(const wu_piece *piece, const wu_box *box, int axis, int direction, int down);

// How far a box can move along an axis until the piece stops it, or `limit` if that is less. A
// piece that the box already overlaps does not stop it.
wu_fixed wu_piece_gap(const wu_piece *piece, const wu_box *box, int axis, int direction,
                      wu_fixed limit, int down);

// Where a move in any direction first meets a piece.
typedef struct {
    double share;  // of the move, from 0 to 1
    wu_vec moved;  // the same as a distance
    wu_vec normal; // of length 1; or zero, if the box started inside
} wu_impact;

bool wu_cast_at_piece(const wu_piece *piece, const wu_box *box, wu_vec by, int down,
                      wu_impact *impact);

#endif
