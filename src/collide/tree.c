#include "collide/tree.h"

#include "collide/columns.h"

static int leaves_for(int count) {
    int leaves = 1;
    while (leaves < count) leaves *= 2;
    return leaves;
}

size_t wu_tree_size(int count) {
    return 2 * (size_t)leaves_for(count) * sizeof(wu_box) + 2 * (size_t)count * sizeof(int32_t);
}

static wu_fixed middle_of(const wu_tree *tree, int leaf, int axis) {
    return wu_box_middle(&tree->pieces[tree->piece_at[leaf]].box, axis);
}

static int widest_axis(const wu_tree *tree, int first, int last) {
    int widest = 0;
    wu_fixed most = 0;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed low = middle_of(tree, first, axis), high = low;
        for (int leaf = first; leaf <= last; leaf++) {
            low = wu_min(low, middle_of(tree, leaf, axis));
            high = wu_max(high, middle_of(tree, leaf, axis));
        }
        if (high - low <= most) continue;
        most = high - low;
        widest = axis;
    }
    return widest;
}

// Hoare's selection: afterwards no leaf before `split` lies beyond one after it.
static void split_at(wu_tree *tree, int first, int last, int split, int axis) {
    while (first < last) {
        wu_fixed pivot = middle_of(tree, first + (last - first) / 2, axis);
        int low = first, high = last;
        while (low <= high) {
            while (middle_of(tree, low, axis) < pivot) low++;
            while (middle_of(tree, high, axis) > pivot) high--;
            if (low > high) break;
            int32_t piece = tree->piece_at[low];
            tree->piece_at[low++] = tree->piece_at[high];
            tree->piece_at[high--] = piece;
        }
        if (high < split) first = low;
        if (split < low) last = high;
    }
}

static wu_box leaf_box(const wu_tree *tree, int leaf) {
    const wu_fixed far = 4 * WU_FARTHEST;
    if (leaf >= tree->count) return (wu_box){wu_vec_of(far, far, far), wu_vec_of(-far, -far, -far)};
    const wu_piece *piece = &tree->pieces[tree->piece_at[leaf]];
    // A sweep looks only ahead of a box, which may be past a height map's edge before its middle
    // is.
    if (piece->heights)
        return (wu_box){wu_vec_of(-far, piece->box.min.y, -far),
                        wu_vec_of(far, piece->box.max.y, far)};
    return wu_box_swept(piece->box, wu_vec_negate(piece->moved));
}

static void fit_node(wu_tree *tree, int node) {
    tree->nodes[node] = node >= tree->first_leaf
                            ? leaf_box(tree, node - tree->first_leaf)
                            : wu_box_around(&tree->nodes[2 * node], &tree->nodes[2 * node + 1]);
}

void wu_build_tree(wu_tree *tree, const wu_piece *pieces, int count, void *memory) {
    *tree = (wu_tree){pieces, count, .first_leaf = leaves_for(count), .nodes = memory};
    if (!count) return;
    tree->piece_at = (int32_t *)(tree->nodes + 2 * tree->first_leaf);
    tree->leaf_of = tree->piece_at + count;
    for (int leaf = 0; leaf < count; leaf++) tree->piece_at[leaf] = leaf;
    for (int span = tree->first_leaf; span > 2; span /= 2) {
        for (int first = 0; first + span / 2 < count; first += span) {
            int last = (int)wu_min(first + span, count) - 1;
            split_at(tree, first, last, first + span / 2, widest_axis(tree, first, last));
        }
    }
    for (int leaf = 0; leaf < count; leaf++) tree->leaf_of[tree->piece_at[leaf]] = leaf;
    for (int node = 2 * tree->first_leaf - 1; node > 0; node--) fit_node(tree, node);
}

void wu_update_tree(wu_tree *tree, int piece) {
    for (int node = tree->first_leaf + tree->leaf_of[piece]; node; node /= 2) fit_node(tree, node);
}

// The node that follows all those under this one, or 0 after the last.
static int node_after(int node) {
    while (node & 1) node /= 2;
    return node ? node + 1 : 0;
}

// The first leaf node from `node` on that overlaps the region, or 0.
static int next_leaf(const wu_tree *tree, const wu_box *region, int node) {
    while (node) {
        if (!wu_boxes_overlap(&tree->nodes[node], region)) node = node_after(node);
        else if (node < tree->first_leaf) node *= 2;
        else break;
    }
    return node;
}

void wu_visit_tree(const wu_tree *tree, const wu_box *region, wu_visitor *visit, void *context) {
    if (tree->columns && wu_visit_columns(tree, region, visit, context)) return;
    for (int node = tree->count > 0; (node = next_leaf(tree, region, node));
         node = node_after(node))
        visit(context, &tree->pieces[tree->piece_at[node - tree->first_leaf]]);
}

bool wu_tree_touches(const wu_tree *tree, const wu_box *region) {
    return next_leaf(tree, region, tree->count > 0);
}
