// Gathers the marked cells into boxes, and does away with those that would only snag.
#include "blocks/kits/fit/fit.h"

#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

// Tidying compares each box with every other.
enum { MOST_TO_TIDY = 4000 };

// Cells from `min` up to and including `max`.
typedef struct {
    int min[3], max[3];
} span;

static bool next_in(const span *cells, int at[3]) {
    static const int order[] = {WU_X, WU_Z, WU_Y};
    for (int i = 0; i < 3; i++) {
        if (at[order[i]]++ < cells->max[order[i]]) return true;
        at[order[i]] = cells->min[order[i]];
    }
    return false;
}

static bool is_solid(const wu_fit_cell *cell) {
    return cell->sort == WU_SURFACE_CELL || cell->sort == WU_INNER_CELL;
}

static wu_extent extent_in(const wu_lattice *lattice, const int at[3]) {
    const wu_fit_cell *cell = wu_fit_cell_at(lattice, at);
    bool whole = cell->sort == WU_INNER_CELL;
    wu_extent extent;
    for (int axis = 0; axis < 3; axis++) {
        const float *cuts = lattice->cuts[axis] + at[axis];
        float unit = (cuts[1] - cuts[0]) / UINT16_MAX;
        extent.min.axis[axis] = whole ? cuts[0] : cuts[0] + unit * (float)cell->min[axis];
        extent.max.axis[axis] = whole ? cuts[1] : cuts[0] + unit * (float)cell->max[axis];
    }
    return extent;
}

// Fills the cells up to the next solid one along an axis, if that is near enough.
static void bridge(const wu_lattice *lattice, const int from[3], int axis, float widest) {
    const float *cuts = lattice->cuts[axis];
    float edge = extent_in(lattice, from).max.axis[axis];
    int at[3] = {from[0], from[1], from[2]};
    do {
        if (++at[axis] == lattice->counts[axis] || cuts[at[axis]] - edge > widest) return;
    } while (!is_solid(wu_fit_cell_at(lattice, at)));
    const wu_fit_cell *near = wu_fit_cell_at(lattice, from), *far = wu_fit_cell_at(lattice, at);
    if (near->sort == WU_INNER_CELL || far->sort == WU_INNER_CELL ||
        extent_in(lattice, at).min.axis[axis] - edge > widest)
        return;
    wu_fit_cell filling = {.sort = WU_SURFACE_CELL};
    for (int i = 0; i < 3; i++) {
        filling.min[i] = (uint16_t)(i == axis ? 0 : wu_max(near->min[i], far->min[i]));
        filling.max[i] = (uint16_t)(i == axis ? UINT16_MAX : wu_min(near->max[i], far->max[i]));
        if (filling.min[i] > filling.max[i]) return;
    }
    while (--at[axis] > from[axis]) *wu_fit_cell_at(lattice, at) = filling;
}

// No body fits between the bars of a gate, so it may as well be one box.
static void close_cracks(const wu_lattice *lattice, float widest) {
    const int *counts = lattice->counts;
    span all = {.max = {counts[0] - 1, counts[1] - 1, counts[2] - 1}};
    for (int axis = WU_X; axis <= WU_Z; axis += 2) {
        int at[3] = {0};
        do {
            if (is_solid(wu_fit_cell_at(lattice, at))) bridge(lattice, at, axis, widest);
        } while (next_in(&all, at));
    }
}

// How high a cell is filled.
static float level_of(const wu_lattice *lattice, int x, int y, int z) {
    bool covered =
        y + 1 < lattice->counts[WU_Y] && is_solid(wu_fit_cell_at(lattice, (int[]){x, y + 1, z}));
    return covered ? lattice->cuts[WU_Y][y + 1] : extent_in(lattice, (int[]){x, y, z}).max.y;
}

// Tops at different heights stay apart, or one would walk on air over the lower.
static bool can_grow(const wu_lattice *lattice, const span *box, int axis, float unevenness) {
    span face = *box;
    face.min[axis] = ++face.max[axis];
    if (face.max[axis] >= lattice->counts[axis]) return false;
    int at[3] = {face.min[0], face.min[1], face.min[2]};
    do {
        const wu_fit_cell *cell = wu_fit_cell_at(lattice, at);
        if (!is_solid(cell) || cell->taken ||
            fabsf(level_of(lattice, at[0], at[1], at[2]) -
                  level_of(lattice, box->min[0], at[1], box->min[2])) > unevenness)
            return false;
    } while (next_in(&face, at));
    return true;
}

static span largest_from(const wu_lattice *lattice, const int corner[3], float unevenness) {
    static const int orders[][3] = {{0, 2, 1}, {2, 0, 1}, {0, 1, 2},
                                    {2, 1, 0}, {1, 0, 2}, {1, 2, 0}};
    span best = {0};
    float most = -1;
    for (int i = 0; i < WU_COUNT(orders); i++) {
        span box = {{corner[0], corner[1], corner[2]}, {corner[0], corner[1], corner[2]}};
        float volume = 1;
        for (int j = 0; j < 3; j++) {
            int axis = orders[i][j];
            while (can_grow(lattice, &box, axis, unevenness)) box.max[axis]++;
            volume *= lattice->cuts[axis][box.max[axis] + 1] - lattice->cuts[axis][box.min[axis]];
        }
        if (volume <= most * 1.001f) continue;
        most = volume;
        best = box;
    }
    return best;
}

static void gather(const wu_lattice *lattice, float unevenness, wu_boxes *boxes) {
    const int *counts = lattice->counts;
    span all = {.max = {counts[0] - 1, counts[1] - 1, counts[2] - 1}};
    int corner[3] = {0};
    do {
        const wu_fit_cell *first = wu_fit_cell_at(lattice, corner);
        if (!is_solid(first) || first->taken) continue;
        span box = largest_from(lattice, corner, unevenness);
        wu_extent whole = WU_NO_EXTENT;
        int at[3] = {corner[0], corner[1], corner[2]};
        do {
            wu_extent extent = extent_in(lattice, at);
            wu_join_extents(&whole, &extent);
            wu_fit_cell_at(lattice, at)->taken = true;
        } while (next_in(&box, at));
        *WU_PUSH(boxes) = wu_piece_around(&whole);
    } while (next_in(&all, corner));
}

static double bulk_of(const wu_box *box) {
    double bulk = 1;
    for (int axis = 0; axis < WU_AXES; axis++) bulk *= wu_to_double(wu_box_side(box, axis)) + 0.05;
    return bulk;
}

static int bulkiest_first(const void *one, const void *other) {
    double a = bulk_of(&((const wu_piece *)one)->box), b = bulk_of(&((const wu_piece *)other)->box);
    return (a < b) - (a > b);
}

// A box takes in one that hardly sticks out of it, and joins one that nearly continues it.
static bool absorb(wu_box *large, const wu_box *small, wu_vec slack) {
    int within = 0, level = 0, touching = 0;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed most = slack.axis[axis];
        wu_fixed below = large->min.axis[axis] - small->min.axis[axis];
        wu_fixed above = small->max.axis[axis] - large->max.axis[axis];
        within += below <= most && above <= most;
        level += wu_abs(below) <= most && wu_abs(above) <= most;
        touching += small->min.axis[axis] <= large->max.axis[axis] + most &&
                    large->min.axis[axis] <= small->max.axis[axis] + most;
    }
    if (within == WU_AXES) return true;
    if (level < 2 || touching < WU_AXES) return false;
    *large = wu_box_around(large, small);
    return true;
}

static void tidy(wu_boxes *boxes, wu_vec slack) {
    for (int before = 0; boxes->count != before && boxes->count <= MOST_TO_TIDY;) {
        before = boxes->count;
        wu_sort(boxes->items, before, sizeof(wu_piece), bulkiest_first, NULL);
        boxes->count = 0;
        for (int i = 0; i < before; i++) {
            int large = 0;
            while (large < boxes->count &&
                   !absorb(&boxes->items[large].box, &boxes->items[i].box, slack))
                large++;
            if (large == boxes->count) boxes->items[boxes->count++] = boxes->items[i];
        }
    }
}

static void add_facets(wu_facets *facets, const wu_figure_part *part) {
    const wu_mesh *mesh = part->mesh;
    bool mirrored = wu_determinant(&part->place) < 0;
    for (int i = 0; mesh->primitive == WU_TRIANGLES && i + 2 < mesh->index_count; i += 3) {
        wu_facet facet;
        for (int j = 0; j < 3; j++)
            facet.corners[mirrored ? 2 - j : j] =
                wu_moved_by(&part->place, mesh->vertices[mesh->indices[i + j]].position);
        wu_point across = wu_cross(wu_point_subtract(facet.corners[1], facet.corners[0]),
                                   wu_point_subtract(facet.corners[2], facet.corners[0]));
        facet.area = wu_point_length(across) / 2;
        facet.normal = wu_unit(across);
        if (facet.area > 0 && facet.area < 1e14f) *WU_PUSH(facets) = facet;
    }
}

static bool is_within_reach(const wu_extent *extent) {
    for (int axis = 0; axis < 3; axis++)
        if (!(extent->min.axis[axis] > -1e7f && extent->max.axis[axis] < 1e7f)) return false;
    return true;
}

void wu_add_fitted_boxes(wu_boxes *boxes, const wu_figure *figure, float detail) {
    wu_facets facets = {0};
    for (int i = 0; is_within_reach(&figure->extent) && i < figure->count; i++)
        add_facets(&facets, &figure->parts[i]);
    if (!facets.count) return;
    wu_arena scratch = {0};
    wu_boxes ramps = {0}, fitted = {0};
    wu_add_ramps(&ramps, &facets);
    wu_lattice lattice = wu_cut_lattice(&scratch, &facets, &figure->extent, detail);
    wu_mark_lattice(&lattice, &facets, &ramps);
    close_cracks(&lattice, 1.5f * detail);
    gather(&lattice, detail / 4, &fitted);
    tidy(&fitted, wu_from_point(wu_point_of(0.55f * detail, detail / 4, 0.55f * detail)));
    wu_merge_boxes(&ramps);
    for (int i = 0; i < fitted.count; i++) *WU_PUSH(boxes) = fitted.items[i];
    for (int i = 0; i < ramps.count; i++) *WU_PUSH(boxes) = ramps.items[i];
    free(ramps.items);
    free(fitted.items);
    free(facets.items);
    wu_arena_free(&scratch);
}
