// The broad phase: a balanced tree of boxes over pieces that lie anywhere. It has no cell size to
// tune, so it serves pixels and metres alike. Its owner gives it its memory.
#ifndef WU_COLLIDE_TREE_H
#define WU_COLLIDE_TREE_H

#include "collide/piece.h"

// A zeroed tree is empty.
typedef struct {
    const wu_piece *pieces;
    int count;
    int first_leaf;    // a power of two; node 1 is the root, and node n has 2n and 2n + 1 under it
    wu_box *nodes;     // a leaf holds its piece both where it is and where it has just come from
    int32_t *piece_at; // by leaf
    int32_t *leaf_of;  // by piece
    const struct wu_columns *columns; // optional: a quicker way to the same pieces
} wu_tree;

typedef void wu_visitor(void *context, const wu_piece *piece);

// The bytes that a tree of so many pieces needs.
size_t wu_tree_size(int count);
// The pieces are not copied.
void wu_build_tree(wu_tree *tree, const wu_piece *pieces, int count, void *memory);
// Call it after changing a piece. A tree whose pieces have strayed far is slower, but still right.
void wu_update_tree(wu_tree *tree, int piece);

// Visits each piece whose leaf overlaps the region, in no stated order.
void wu_visit_tree(const wu_tree *tree, const wu_box *region, wu_visitor *visit, void *context);
bool wu_tree_touches(const wu_tree *tree, const wu_box *region);

#endif
