#include "collide/space.h"

typedef struct {
    const wu_probe *probe;
    wu_visitor *visit;
    void *context;
} sieve;

static void sift(void *context, const wu_piece *piece) {
    const sieve *through = context;
    if (wu_counts(through->probe, piece)) through->visit(through->context, piece);
}

static void visit_trees(const wu_space *space, const wu_box *region, wu_visitor *visit,
                        void *context) {
    wu_visit_tree(&space->fixed, region, visit, context);
    for (int i = 0; i < space->fixture_count; i++)
        wu_visit_tree(space->fixtures[i], region, visit, context);
    wu_visit_tree(&space->loose, region, visit, context);
}

void wu_visit(const wu_probe *probe, const wu_box *region, wu_visitor *visit, void *context) {
    sieve through = {probe, visit, context};
    for (int i = 0; i < probe->space->grid_count; i++)
        wu_visit_grid(&probe->space->grids[i], region, sift, &through);
    const wu_expanse *expanse = &probe->space->expanse;
    if (expanse->source) expanse->visit(expanse->source, region, sift, &through);
    visit_trees(probe->space, region, sift, &through);
}

typedef struct {
    const wu_box *box;
    int down;
    bool found;
    wu_piece first;
} overlapping;

static void try_overlap(void *context, const wu_piece *piece) {
    overlapping *search = context;
    if (search->found && piece->order >= search->first.order) return;
    if (!wu_piece_overlaps(piece, search->box, search->down)) return;
    search->found = true;
    search->first = *piece;
}

bool wu_overlaps(const wu_probe *probe, const wu_box *box, wu_piece *first) {
    overlapping search = {box, probe->space->down};
    wu_visit(probe, box, try_overlap, &search);
    if (first && search.found) *first = search.first;
    return search.found;
}

typedef struct {
    const wu_probe *probe;
    const wu_box *box;
    int axis, direction;
    wu_fixed length, gap;
    wu_piece stopper; // once the gap is less than the length
} sweeping;

static bool in_line(const sweeping *sweep, const wu_piece *piece) {
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed middle = wu_box_middle(sweep->box, axis);
        if (axis == sweep->axis) continue;
        if (middle < piece->box.min.axis[axis] || middle >= piece->box.max.axis[axis]) return false;
    }
    return true;
}

static bool wins_tie(const sweeping *sweep, const wu_piece *piece) {
    int better = in_line(sweep, piece) - in_line(sweep, &sweep->stopper);
    return better ? better > 0 : piece->order < sweep->stopper.order;
}

// Pieces move before boxes do, so a sinking one-way piece gets under a box that is falling away
// beneath its top. That box has not come from above.
static bool has_overtaken(const wu_probe *probe, const wu_piece *piece) {
    int down = probe->space->down;
    if (down * piece->moved.y <= 0 || !probe->before || (piece->sorts & WU_SOLID)) return false;
    wu_box box = wu_box_moved(*probe->before, piece->moved);
    return wu_height_above(piece, &box, down) < 0;
}

static void try_sweep(void *context, const wu_piece *piece) {
    sweeping *sweep = context;
    if (!wu_counts(sweep->probe, piece) || has_overtaken(sweep->probe, piece)) return;
    wu_fixed gap = wu_piece_gap(piece, sweep->box, sweep->axis, sweep->direction, sweep->length,
                                sweep->probe->space->down);
    if (gap == sweep->length || gap > sweep->gap) return;
    if (gap == sweep->gap && !wins_tie(sweep, piece)) return;
    sweep->gap = gap;
    sweep->stopper = *piece;
}

// What the leading face covers between two distances. It begins just behind `from`, since a ramp
// may be met by a box that is already within its bounds.
static wu_box stretch(const sweeping *sweep, wu_fixed from, wu_fixed to) {
    wu_box region = *sweep->box;
    wu_fixed face = wu_box_face(&region, sweep->axis, sweep->direction);
    region.min.axis[sweep->axis] = sweep->direction > 0 ? face + from - 1 : face - to;
    region.max.axis[sweep->axis] = sweep->direction > 0 ? face + to : face - from + 1;
    return region;
}

// Ever longer stretches, so that the cost follows how far the box gets, not how far it would go.
static void sweep_grid(sweeping *sweep, const wu_grid *grid) {
    wu_fixed from = 0, to = 2 * grid->cell_size.axis[sweep->axis];
    for (; from < sweep->length && from <= sweep->gap; from = to, to *= 2) {
        wu_box region = stretch(sweep, from, wu_min(to, sweep->length));
        wu_visit_grid(grid, &region, try_sweep, sweep);
    }
}

static void sweep_expanse(sweeping *sweep, const wu_expanse *expanse) {
    wu_fixed from = 0, to = 2 * WU_ONE;
    for (; from < sweep->length && from <= sweep->gap; from = to, to *= 2) {
        wu_box region = stretch(sweep, from, wu_min(to, sweep->length));
        expanse->visit(expanse->source, &region, try_sweep, sweep);
    }
}

// A fence stops a box as a slab would that is too large to step onto or to slip round. A real piece
// in the same place wins.
static void sweep_fence(sweeping *sweep, const wu_fence *fence) {
    wu_fixed gap = wu_abs(wu_fenced(fence, sweep->box, sweep->axis, sweep->direction * sweep->gap));
    if (gap == sweep->gap) return;
    wu_vec far = wu_vec_of(WU_FARTHEST, WU_FARTHEST, WU_FARTHEST);
    wu_box slab = {wu_vec_subtract(sweep->box->min, far), wu_vec_add(sweep->box->max, far)};
    (sweep->direction > 0 ? &slab.min : &slab.max)->axis[sweep->axis] =
        wu_box_face(sweep->box, sweep->axis, sweep->direction) + sweep->direction * gap;
    sweep->gap = gap;
    sweep->stopper = (wu_piece){slab, .material = fence->material, .sorts = WU_SOLID};
}

bool wu_sweep(const wu_probe *probe, wu_box *box, int axis, wu_fixed distance, wu_piece *stopper) {
    if (!distance) return false;
    sweeping sweep = {probe, box, axis, wu_sign(distance), wu_abs(distance), wu_abs(distance)};
    for (int i = 0; i < probe->space->grid_count; i++) sweep_grid(&sweep, &probe->space->grids[i]);
    if (probe->space->expanse.source) sweep_expanse(&sweep, &probe->space->expanse);
    wu_box region = stretch(&sweep, 0, sweep.gap + 1);
    visit_trees(probe->space, &region, try_sweep, &sweep);
    if (probe->fence) sweep_fence(&sweep, probe->fence);
    wu_shift_box(box, axis, sweep.direction * sweep.gap);
    if (sweep.gap == sweep.length) return false;
    if (stopper) *stopper = sweep.stopper;
    return true;
}

typedef struct {
    const wu_probe *probe;
    const wu_box *box;
    wu_vec by;
    wu_impact impact; // its share is above 1 until something is met
    wu_piece piece;
} casting;

static void try_cast(void *context, const wu_piece *piece) {
    casting *cast = context;
    wu_impact impact;
    if (!wu_counts(cast->probe, piece)) return;
    if (!wu_cast_at_piece(piece, cast->box, cast->by, cast->probe->space->down, &impact)) return;
    if (impact.share > cast->impact.share) return;
    if (impact.share == cast->impact.share && piece->order >= cast->piece.order) return;
    cast->impact = impact;
    cast->piece = *piece;
}

// What the box covers on a part of its line. Returns whether that part is only a few cells long.
static bool cover(const casting *cast, double from, double to, wu_vec cell_size, wu_box *region) {
    *region = *cast->box;
    bool is_short = true;
    for (int axis = 0; axis < WU_AXES; axis++) {
        double whole = (double)cast->by.axis[axis];
        wu_fixed start = (wu_fixed)(whole * from), end = (wu_fixed)(whole * to);
        region->min.axis[axis] += wu_min(start, end) - 1;
        region->max.axis[axis] += wu_max(start, end) + 1;
        is_short &= wu_abs(end - start) <= 2 * cell_size.axis[axis];
    }
    return is_short;
}

static void cast_through_expanse(casting *cast, const wu_expanse *expanse, double from, double to) {
    if (from > cast->impact.share) return;
    wu_box region;
    if (cover(cast, from, to, wu_vec_of(WU_ONE, WU_ONE, WU_ONE), &region)) {
        expanse->visit(expanse->source, &region, try_cast, cast);
    } else if (expanse->visit(expanse->source, &region, NULL, NULL)) {
        cast_through_expanse(cast, expanse, from, (from + to) / 2);
        cast_through_expanse(cast, expanse, (from + to) / 2, to);
    }
}

// Halves the line until its parts are a few cells long, so that only cells near it are looked at.
static void cast_through_grid(casting *cast, const wu_grid *grid, double from, double to) {
    if (from > cast->impact.share) return;
    wu_box region;
    if (cover(cast, from, to, grid->cell_size, &region)) {
        wu_visit_grid(grid, &region, try_cast, cast);
    } else if (wu_boxes_overlap(&region, &grid->bounds)) {
        cast_through_grid(cast, grid, from, (from + to) / 2);
        cast_through_grid(cast, grid, (from + to) / 2, to);
    }
}

bool wu_cast_through(const wu_probe *probe, const wu_box *box, wu_vec by, wu_impact *impact,
                     wu_piece *piece) {
    casting cast = {probe, box, by, {.share = 2}};
    for (int i = 0; i < probe->space->grid_count; i++)
        cast_through_grid(&cast, &probe->space->grids[i], 0, 1);
    if (probe->space->expanse.source) cast_through_expanse(&cast, &probe->space->expanse, 0, 1);
    wu_box region = wu_box_swept(*box, by);
    visit_trees(probe->space, &region, try_cast, &cast);
    if (cast.impact.share > 1) return false;
    *impact = cast.impact;
    *piece = cast.piece;
    return true;
}
