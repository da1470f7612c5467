// An index over a tree's pieces that never move: for each square of a plan, those that stand on it.
// What is near a body is then found in constant time, however many pieces there are.
#ifndef WU_COLLIDE_COLUMNS_H
#define WU_COLLIDE_COLUMNS_H

#include "base/memory.h"
#include "collide/tree.h"

typedef struct wu_columns {
    wu_box area; // only x and z count
    wu_fixed side;
    int across, along;
    const int32_t *starts; // by square, and one more: where its run of `listed` begins
    const int32_t *listed; // numbers of pieces
    int64_t *tally;        // optional: counts the squares and the pieces that are looked at
} wu_columns;

// The squares are larger than `side` if they would take too much memory.
void wu_add_columns(wu_arena *arena, wu_tree *tree, wu_box area, wu_fixed side);

// As wu_visit_tree. False, with nothing visited, if the region is large or leaves the area.
bool wu_visit_columns(const wu_tree *tree, const wu_box *region, wu_visitor *visit, void *context);

#endif
