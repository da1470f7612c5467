// Where a mesh's space is cut into cells: along its largest faces, and evenly between those.
#include "blocks/kits/fit/fit.h"

#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CELLS = 1 << 21, MOST_ALONG = 1 << 10, LEVELS_WORTH_KEEPING = 128 };

// A cell beyond each end takes the faces of open meshes, such as a floor with no underside.
static const float margin = 0.05f;
static const float least_area = 0.02f;

typedef struct {
    float place, area;
} plane;

typedef WU_ARRAY(plane) plane_list;
typedef WU_ARRAY(float) cut_list;

static int compare_floats(float a, float b) {
    return (a > b) - (a < b);
}

static int by_place(const void *a, const void *b) {
    return compare_floats(((const plane *)a)->place, ((const plane *)b)->place);
}

static int largest_first(const void *a, const void *b) {
    return compare_floats(((const plane *)b)->area, ((const plane *)a)->area);
}

static plane_list planes_across(const wu_facets *facets, int axis) {
    plane_list planes = {0};
    for (const wu_facet *facet = facets->items; facet < facets->items + facets->count; facet++)
        if (fabsf(facet->normal.axis[axis]) > 0.9999f)
            *WU_PUSH(&planes) = (plane){facet->corners[0].axis[axis], facet->area};
    if (!planes.count) return planes;
    wu_sort(planes.items, planes.count, sizeof(plane), by_place, NULL);
    int kept = 1;
    for (int i = 1; i < planes.count; i++) {
        if (planes.items[i].place - planes.items[kept - 1].place < WU_FIT_TOLERANCE)
            planes.items[kept - 1].area += planes.items[i].area;
        else planes.items[kept++] = planes.items[i];
    }
    planes.count = kept;
    wu_sort(planes.items, planes.count, sizeof(plane), largest_first, NULL);
    return planes;
}

// Unless one is within `gap` already. The first and last cuts are there before.
static void insert_cut(cut_list *cuts, float place, float gap) {
    int after = 1;
    while (after < cuts->count - 1 && cuts->items[after] < place) after++;
    if (place - cuts->items[after - 1] < gap || cuts->items[after] - place < gap) return;
    WU_RESERVE(cuts, cuts->count + 1);
    memmove(cuts->items + after + 1, cuts->items + after, sizeof(float) * (cuts->count++ - after));
    cuts->items[after] = place;
}

static cut_list cuts_along(const plane_list *planes, float from, float to, float step, float gap) {
    cut_list main = {0}, cuts = {0};
    *WU_PUSH(&main) = from;
    if (to - from > WU_FIT_TOLERANCE) *WU_PUSH(&main) = to;
    for (int i = 0; main.count > 1 && main.count < MOST_ALONG && i < planes->count; i++)
        if (planes->items[i].area >= least_area) insert_cut(&main, planes->items[i].place, gap);
    *WU_PUSH(&cuts) = from - margin;
    for (int i = 0; i + 1 < main.count; i++) {
        float length = main.items[i + 1] - main.items[i];
        int parts = (int)fmaxf(ceilf(length / step - 0.2f), 1);
        for (int part = 0; part < parts; part++)
            *WU_PUSH(&cuts) = main.items[i] + length * (float)part / (float)parts;
    }
    *WU_PUSH(&cuts) = to;
    *WU_PUSH(&cuts) = to + margin;
    free(main.items);
    return cuts;
}

wu_lattice wu_cut_lattice(wu_arena *arena, const wu_facets *facets, const wu_extent *extent,
                          float detail) {
    plane_list planes[3];
    cut_list cuts[3] = {0};
    // Curves are cut finer than faces lie apart, or an arch would narrow by a whole `detail`.
    float steps[3], finest = detail / 2;
    for (int axis = 0; axis < 3; axis++) {
        planes[axis] = planes_across(facets, axis);
        steps[axis] = fmaxf(finest, (extent->max.axis[axis] - extent->min.axis[axis]) / MOST_ALONG);
    }
    int64_t cells = 0;
    do {
        // Height is given up last, since coarse levels make steps that cannot be climbed.
        for (int axis = 0; cells && axis < 3; axis++)
            if (axis != WU_Y || cuts[WU_Y].count > LEVELS_WORTH_KEEPING) steps[axis] *= 1.2f;
        cells = 1;
        for (int axis = 0; axis < 3; axis++) {
            free(cuts[axis].items);
            cuts[axis] =
                cuts_along(&planes[axis], extent->min.axis[axis], extent->max.axis[axis],
                           steps[axis], fmaxf(steps[axis], detail) * (axis == WU_Y ? 0.3f : 0.55f));
            cells *= cuts[axis].count - 1;
        }
    } while (cells > MOST_CELLS);
    wu_lattice lattice = {.cells = WU_NEW(arena, wu_fit_cell, cells)};
    for (int axis = 0; axis < 3; axis++) {
        lattice.counts[axis] = cuts[axis].count - 1;
        lattice.cuts[axis] = WU_KEEP(arena, &cuts[axis]);
        free(planes[axis].items);
    }
    return lattice;
}

int wu_fit_index(const wu_lattice *lattice, int axis, float place) {
    int low = 0, high = lattice->counts[axis] - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (lattice->cuts[axis][middle] <= place) low = middle;
        else high = middle - 1;
    }
    return low;
}
