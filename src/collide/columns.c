#include "collide/columns.h"

enum { MOST_ACROSS = 2048, MOST_LISTED = 1 << 24, MOST_SQUARES_VISITED = 64 };

// The squares that a box covers, both ends included.
typedef struct {
    int left, right, back, front;
} patch;

static int square_at(const wu_columns *index, int axis, wu_fixed place) {
    wu_fixed from = index->area.min.axis[axis];
    return (int)((wu_clamp(place, from, index->area.max.axis[axis] - 1) - from) / index->side);
}

static patch patch_of(const wu_columns *index, const wu_box *box) {
    if (!wu_overlap_on(box, &index->area, WU_X) || !wu_overlap_on(box, &index->area, WU_Z))
        return (patch){0, -1, 0, -1};
    return (patch){square_at(index, WU_X, box->min.x),
                   square_at(index, WU_X, wu_max(box->max.x - 1, box->min.x)),
                   square_at(index, WU_Z, box->min.z),
                   square_at(index, WU_Z, wu_max(box->max.z - 1, box->min.z))};
}

static int64_t squares_in(patch covered) {
    return (int64_t)(covered.right - covered.left + 1) * (covered.front - covered.back + 1);
}

static int64_t count_listed(const wu_columns *index, const wu_tree *tree) {
    int64_t count = 0;
    for (int i = 0; i < tree->count; i++)
        count += squares_in(patch_of(index, &tree->pieces[i].box));
    return count;
}

void wu_add_columns(wu_arena *arena, wu_tree *tree, wu_box area, wu_fixed side) {
    wu_columns *index = WU_NEW(arena, wu_columns, 1);
    wu_fixed longest = wu_max(wu_box_side(&area, WU_X), wu_box_side(&area, WU_Z));
    *index = (wu_columns){area, wu_max(side, longest / MOST_ACROSS + 1)};
    while (count_listed(index, tree) > MOST_LISTED && index->side < longest) index->side *= 2;
    index->across = square_at(index, WU_X, area.max.x) + 1;
    index->along = square_at(index, WU_Z, area.max.z) + 1;
    int squares = index->across * index->along;
    int32_t *starts = WU_NEW(arena, int32_t, squares + 1);
    int32_t *listed = WU_NEW(arena, int32_t, count_listed(index, tree));
    // The first pass finds where each run ends, and the second fills them backward from there.
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < tree->count; i++) {
            patch covered = patch_of(index, &tree->pieces[i].box);
            for (int z = covered.back; z <= covered.front; z++)
                for (int x = covered.left; x <= covered.right; x++) {
                    if (pass) listed[--starts[z * index->across + x]] = i;
                    else starts[z * index->across + x]++;
                }
        }
        for (int i = 1; !pass && i <= squares; i++) starts[i] += starts[i - 1];
    }
    index->starts = starts;
    index->listed = listed;
    tree->columns = index;
}

bool wu_visit_columns(const wu_tree *tree, const wu_box *region, wu_visitor *visit, void *context) {
    const wu_columns *index = tree->columns;
    const wu_box *area = &index->area;
    if (region->min.x <= area->min.x || region->max.x >= area->max.x ||
        region->min.z <= area->min.z || region->max.z >= area->max.z)
        return false;
    patch covered = patch_of(index, region);
    if (squares_in(covered) > MOST_SQUARES_VISITED) return false;
    for (int z = covered.back; z <= covered.front; z++)
        for (int x = covered.left; x <= covered.right; x++) {
            const int32_t *run = &index->starts[z * index->across + x];
            if (index->tally) *index->tally += 1 + run[1] - run[0];
            for (int i = run[0]; i < run[1]; i++) {
                const wu_piece *piece = &tree->pieces[index->listed[i]];
                // One that is in several of these squares is visited in the first.
                if (wu_boxes_overlap(&piece->box, region) &&
                    (x == covered.left || piece->box.min.x >= area->min.x + x * index->side) &&
                    (z == covered.back || piece->box.min.z >= area->min.z + z * index->side))
                    visit(context, piece);
            }
        }
    return true;
}
