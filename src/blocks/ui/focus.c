#include "blocks/ui/focus.h"

#include <stdlib.h>

// A box as seen by one who goes a certain way: `near` and `far` rise along that way.
typedef struct {
    int64_t near, far, low, high;
} span;

static span span_of(wu_rect box, int way) {
    bool upright = way == WU_UP || way == WU_DOWN;
    int64_t at = upright ? box.y : box.x, length = upright ? box.height : box.width;
    if (way == WU_UP || way == WU_LEFT) at = -at - length;
    return upright ? (span){at, at + length, box.x, box.x + box.width}
                   : (span){at, at + length, box.y, box.y + box.height};
}

// Seen from outside the widget that scrolls it, one that is scrolled away lies at that one's edge.
static wu_rect box_within(const wu_widget_tree *tree, int index, int scope) {
    wu_rect box = wu_outside(&tree->items[index]);
    for (int i = tree->items[index].parent; i > scope; i = tree->items[i].parent)
        if (wu_scrolls(&tree->items[i])) box = wu_cut_to(box, wu_inside(&tree->items[i]));
    return box;
}

typedef enum { IN_LINE, ANYWHERE_AHEAD, ROUND_THE_EDGE, ROUND_TO_ANY } reach;

static int search(const wu_widget_tree *tree, int from, int way, int scope, reach reach) {
    span own = span_of(box_within(tree, from, scope), way);
    int best = -1;
    int64_t best_cost = INT64_MAX, best_depth = 0;
    for (int i = scope; i < tree->items[scope].end; i++) {
        if (i == from || !wu_takes_focus(&tree->items[i])) continue;
        span other = span_of(box_within(tree, i, scope), way);
        int64_t aside = wu_max(other.low - own.high, own.low - other.high) + 1;
        bool wraps = reach >= ROUND_THE_EDGE;
        // Half a box's overlap is let pass, since a tween may have moved one.
        bool ahead = other.near >= (own.near + own.far) / 2 && other.far >= own.far;
        bool behind = other.far <= (own.near + own.far) / 2;
        if (!(wraps ? behind : ahead) || (aside > 0 && reach % 2 == 0)) continue;
        int64_t cost = (other.near + 2 * wu_max(aside, 0)) * 65536 +
                       wu_min(wu_abs(other.low + other.high - own.low - own.high), 65535);
        int64_t depth = span_of(wu_outside(&tree->items[i]), way).near;
        if (cost > best_cost || (cost == best_cost && depth >= best_depth)) continue;
        best = i;
        best_cost = cost;
        best_depth = depth;
    }
    return best;
}

int wu_scroller_of(const wu_widget_tree *tree, int index) {
    do index = tree->items[index].parent;
    while (index >= 0 && !wu_scrolls(&tree->items[index]));
    return index;
}

int wu_neighbour(const wu_widget_tree *tree, int from, int way) {
    int top = from, found = -1, scroller = wu_scroller_of(tree, from);
    while (tree->items[top].parent >= 0) top = tree->items[top].parent;
    bool upright = way == WU_UP || way == WU_DOWN;
    for (int i = scroller; found < 0 && i >= 0; i = wu_scroller_of(tree, i)) {
        found = search(tree, from, way, i, IN_LINE);
        if (found < 0 && upright) found = search(tree, from, way, i, ANYWHERE_AHEAD);
    }
    for (int reach = IN_LINE; found < 0 && reach <= (upright ? ROUND_TO_ANY : ROUND_THE_EDGE);
         reach++)
        found = search(tree, from, way, top, reach);
    return found;
}

int wu_way_to(const wu_widget_tree *tree, int from, int to) {
    static const int ways[] = {WU_DOWN, WU_UP, WU_RIGHT, WU_LEFT};
    int *queue = wu_alloc(2 * sizeof(int) * (size_t)tree->count), *first_way = queue + tree->count;
    int count = 0;
    queue[count++] = from;
    for (int next = 0; next < count && !first_way[to]; next++) {
        int at = queue[next];
        for (int i = 0; i < (tree->items[at].kind->adjust ? 2 : 4); i++) {
            int other = wu_neighbour(tree, at, ways[i]);
            if (other < 0 || other == from || first_way[other]) continue;
            first_way[other] = at == from ? ways[i] + 1 : first_way[at];
            queue[count++] = other;
        }
    }
    int way = first_way[to] - 1;
    free(queue);
    return way;
}

static int scroll_within_bounds(const wu_laid *laid, int scroll) {
    return (int)wu_clamp(scroll, 0, laid->content - wu_room_along(laid));
}

void wu_scroll_by(wu_world *world, const wu_laid *laid, int pixels) {
    wu_layout *layout = wu_get(world, laid->entity, &wu_layout_component);
    if (layout) layout->scroll = scroll_within_bounds(laid, laid->scroll + pixels);
}

static bool any_takes_focus(const wu_widget_tree *tree, int from, int end) {
    for (int i = from; i < end; i++)
        if (wu_takes_focus(&tree->items[i])) return true;
    return false;
}

int wu_long_text_in(const wu_widget_tree *tree, int top) {
    for (int i = tree->items[top].end - 1; i >= top; i--)
        if (wu_can_scroll(&tree->items[i]) && !any_takes_focus(tree, i, tree->items[i].end))
            return i;
    return -1;
}

// With the first or last control come the headings and notes beyond it, as far as they fit.
void wu_reveal(wu_world *world, const wu_widget_tree *tree, int index) {
    const wu_laid *own = &tree->items[index];
    int moved[2] = {0};
    for (int i = wu_scroller_of(tree, index); i >= 0; i = wu_scroller_of(tree, i)) {
        const wu_laid *outer = &tree->items[i];
        int axis = wu_scroll_axis(outer), room = wu_room_along(outer);
        int start = own->at[axis] - moved[axis] - outer->at[axis] - outer->padding[axis] +
                    outer->scroll + outer->snap;
        int scroll = !any_takes_focus(tree, i + 1, index)           ? 0
                     : !any_takes_focus(tree, own->end, outer->end) ? outer->content
                                                                    : outer->scroll;
        scroll = scroll_within_bounds(
            outer, (int)wu_min(wu_max(scroll, start + own->size[axis] - room), start));
        moved[axis] += scroll - outer->scroll;
        wu_scroll_by(world, outer, scroll - outer->scroll);
    }
}
