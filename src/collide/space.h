// All that there is to collide with, and the questions that can be asked of it. Nothing here
// allocates, or changes the space.
#ifndef WU_COLLIDE_SPACE_H
#define WU_COLLIDE_SPACE_H

#include "collide/grid.h"

enum { WU_MOST_FIXTURES = 4 };

// Whole cubes of one unit, which are looked up as they are asked for. It may have no bounds, and
// only a part of it is known at a time. A zeroed one is none.
typedef struct {
    const void *source;
    // Returns whether the region touches what is known, which is all that it does with no visitor.
    bool (*visit)(const void *source, const wu_box *region, wu_visitor *visit, void *context);
    bool (*is_known)(const void *source, const wu_box *region); // all of it
} wu_expanse;

typedef struct {
    int down; // along y: 1 or -1
    const wu_grid *grids;
    int grid_count;
    wu_tree fixed; // pieces of the level that fit no grid
    wu_tree loose; // pieces that come, go and move
    // Trees that belong to assets, such as what a kit builds. They never change.
    const wu_tree *fixtures[WU_MOST_FIXTURES];
    int fixture_count;
    wu_expanse expanse;
} wu_space;

static inline bool wu_is_known(const wu_space *space, const wu_box *region) {
    return !space->expanse.source || space->expanse.is_known(space->expanse.source, region);
}

// Walls for one box alone: it cannot go out through a face of `room`, though it can come in.
typedef struct {
    wu_box room;
    wu_name material;
} wu_fence;

// How much of a move along an axis a fence, which may be NULL, allows. A box that is already past a
// face gets no farther.
static inline wu_fixed wu_fenced(const wu_fence *fence, const wu_box *box, int axis,
                                 wu_fixed distance) {
    if (!fence) return distance;
    return wu_clamp(distance, wu_min(fence->room.min.axis[axis] - box->min.axis[axis], 0),
                    wu_max(fence->room.max.axis[axis] - box->max.axis[axis], 0));
}

// A space, and which of its pieces count.
typedef struct {
    const wu_space *space;
    uint32_t mask, sorts; // a piece must have one of these layers, and be one of these sorts
    wu_entity ignored;
    bool still_only;       // pieces that have just moved do not count
    const wu_box *before;  // optional: where the swept box was before the pieces moved
    const wu_fence *fence; // optional: it stops sweeps as a solid does, and nothing overlaps it
} wu_probe;

static inline bool wu_counts(const wu_probe *probe, const wu_piece *piece) {
    return (piece->layers & probe->mask) && (piece->sorts & probe->sorts) &&
           !(piece->entity.generation && wu_same(piece->entity, probe->ignored)) &&
           !(probe->still_only && !wu_vec_is_zero(piece->moved));
}

// The same probe for only some of its sorts.
static inline wu_probe wu_only(wu_probe probe, uint32_t sorts) {
    probe.sorts &= sorts;
    return probe;
}

// Visits the pieces that count and may overlap the region.
void wu_visit(const wu_probe *probe, const wu_box *region, wu_visitor *visit, void *context);

// Whether any piece overlaps the box. `first`, which may be NULL, gets that of the lowest order.
bool wu_overlaps(const wu_probe *probe, const wu_box *box, wu_piece *first);

// Moves a box along one axis, up to the first piece in the volume that the move would cover, and
// returns whether one stopped it. That piece goes to `stopper`, which may be NULL; of several, it
// is the one in line with the box's middle. Pieces that the box starts in do not stop it.
bool wu_sweep(const wu_probe *probe, wu_box *box, int axis, wu_fixed distance, wu_piece *stopper);

// The first piece that a box meets on a straight line. A ray is a box with sides of 1 / WU_ONE.
bool wu_cast_through(const wu_probe *probe, const wu_box *box, wu_vec by, wu_impact *impact,
                     wu_piece *piece);

// Moves a box out of all solids by the shortest way that is within `reach` on each axis. If there
// is none it returns false, and the box stays. A box buried many pieces deep leaves along one axis.
bool wu_put_out(const wu_probe *probe, wu_box *box, wu_vec reach);

#endif
