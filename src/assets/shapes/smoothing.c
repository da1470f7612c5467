// Smooth shading: faces that meet at a blunt edge share their normals there.
#include "assets/shapes/source.h"

#include "base/sort.h"

#include <stdlib.h>

#define BLUNTEST_SHARP_EDGE 0.4f // the cosine between its faces: six sides look round
enum { MOST_AT_ONE_PLACE = 256 };

typedef struct {
    wu_corner corner;
    int index;
} numbered_corner;

static int compare_points(wu_point a, wu_point b) {
    for (int axis = 0; axis < 3; axis++)
        if (a.axis[axis] != b.axis[axis]) return a.axis[axis] < b.axis[axis] ? -1 : 1;
    return 0;
}

static int by_position(const void *a, const void *b) {
    return compare_points(((const wu_corner *)a)->position, ((const wu_corner *)b)->position);
}

static void blend(wu_surface *surface, const numbered_corner *met, int count, uint32_t *renamed) {
    int first = surface->corners.count;
    for (int i = 0; i < count; i++) {
        wu_corner corner = met[i].corner;
        wu_point sum = {0};
        for (int k = 0; k < count; k++)
            if (wu_dot(corner.normal, met[k].corner.normal) > BLUNTEST_SHARP_EDGE)
                sum = wu_point_add(sum, met[k].corner.normal);
        corner.normal = wu_unit(sum);
        int same = first;
        while (same < surface->corners.count &&
               compare_points(surface->corners.items[same].normal, corner.normal))
            same++;
        if (same == surface->corners.count) *WU_PUSH(&surface->corners) = corner;
        renamed[met[i].index] = (uint32_t)same;
    }
}

void wu_smooth_surface(wu_surface *surface) {
    int count = surface->corners.count;
    if (!count) return;
    numbered_corner *sorted = wu_alloc(sizeof *sorted * count);
    uint32_t *renamed = wu_alloc(sizeof *renamed * count);
    for (int i = 0; i < count; i++) sorted[i] = (numbered_corner){surface->corners.items[i], i};
    wu_sort(sorted, count, sizeof *sorted, by_position, NULL);
    surface->corners.count = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && end - first < MOST_AT_ONE_PLACE &&
               !by_position(&sorted[first], &sorted[end]))
            end++;
        blend(surface, sorted + first, end - first, renamed);
    }
    for (int i = 0; i < surface->indices.count; i++)
        surface->indices.items[i] = renamed[surface->indices.items[i]];
    free(sorted);
    free(renamed);
}
