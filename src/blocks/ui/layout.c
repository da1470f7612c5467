// Sizes and places widgets. Widths come first, since words that wrap are taller the narrower they
// are. On each axis, what each wants goes up the tree, and what each gets comes down.
#include "blocks/effects/parent.h"
#include "blocks/ui/tree.h"
#include "world/draw_shapes.h"

// Sums of lengths stop here, and so cannot overflow.
enum { FARTHEST = 1 << 24, NARROWEST_WORDS = 12, SHORTEST_SCROLLER = 24 };

static int bounded(int64_t length) {
    return (int)wu_clamp(length, -FARTHEST, FARTHEST);
}

static int direction_of(const wu_laid *laid) {
    return laid->layout ? laid->layout->direction : WU_STACK;
}

static bool lines_up_along(const wu_laid *laid, int axis) {
    return direction_of(laid) == (axis ? WU_COLUMN : WU_ROW);
}

static int gap_of(const wu_widget_tree *tree, const wu_laid *laid) {
    int gap = !laid->layout ? 0 : laid->layout->gap;
    return (gap < 0 ? wu_theme_gap(tree->theme) : gap) * tree->scale;
}

static int margins_of(const wu_widget_tree *tree, const wu_laid *laid) {
    return 2 * laid->widget->margin * tree->scale;
}

static int room_in(const wu_laid *laid, int axis) {
    return (int)wu_max(laid->size[axis] - 2 * laid->padding[axis], 0);
}

static bool grows(const wu_laid *laid, int axis) {
    return laid->widget->grow >> axis & 1;
}

// What the children ask for on one axis.
typedef struct {
    int count, growers, largest, largest_least;
    int64_t sum, least_sum;
} demands;

static demands demands_of(const wu_widget_tree *tree, int index, int axis) {
    demands all = {0};
    WU_EACH_CHILD (i, tree, index) {
        const wu_laid *child = &tree->items[i];
        all.count++;
        all.growers += grows(child, axis);
        all.sum += child->wanted[axis];
        all.least_sum += child->least[axis];
        all.largest = (int)wu_max(all.largest, child->wanted[axis]);
        all.largest_least = (int)wu_max(all.largest_least, child->least[axis]);
    }
    return all;
}

// Once the grid has its width.
static int columns_of(const wu_widget_tree *tree, int index) {
    const wu_laid *grid = &tree->items[index];
    if (grid->layout->columns) return grid->layout->columns;
    int gap = gap_of(tree, grid), step = demands_of(tree, index, 0).largest + gap;
    return (int)wu_max((room_in(grid, 0) + gap) / wu_max(step, 1), 1);
}

static void measure_children(const wu_widget_tree *tree, int index, int axis, int *wanted,
                             int *least) {
    const wu_laid *laid = &tree->items[index];
    demands all = demands_of(tree, index, axis);
    int64_t gap = gap_of(tree, laid), gaps = gap * wu_max(all.count - 1, 0);
    bool in_line = lines_up_along(laid, axis);
    *wanted = in_line ? bounded(all.sum + gaps) : all.largest;
    *least = in_line ? bounded(all.least_sum + gaps) : all.largest_least;
    if (direction_of(laid) != WU_GRID || !all.count) return;
    int cells = laid->layout->columns ? laid->layout->columns : all.count;
    if (axis) cells = (all.count - 1) / columns_of(tree, index) + 1;
    *wanted = bounded((all.largest + gap) * cells - gap);
    if (axis) *least = *wanted;
    else if (laid->layout->columns) *least = bounded((all.largest_least + gap) * cells - gap);
}

static void measure(wu_widget_tree *tree, int index, int axis) {
    wu_laid *laid = &tree->items[index];
    int wanted, least;
    measure_children(tree, index, axis, &wanted, &least);
    if (laid->kind && laid->kind->measure) {
        wu_size own = laid->kind->measure(tree, laid, axis ? (int)wu_max(room_in(laid, 0), 1) : 0);
        int length = bounded(axis ? own.height : own.width);
        wanted = (int)wu_max(wanted, length);
        if (!axis && laid->kind->wraps) length = (int)wu_min(length, NARROWEST_WORDS * tree->scale);
        least = (int)wu_max(least, length);
    }
    bool scrolls = wu_scrolls(laid) && axis == wu_scroll_axis(laid);
    if (scrolls)
        laid->content = wanted, least = (int)wu_min(wanted, SHORTEST_SCROLLER * tree->scale);
    bool gives_way = scrolls || least < wanted || (axis && laid->end > index + 1);
    int fixed = laid->widget->size[axis] * tree->scale, margins = margins_of(tree, laid);
    wanted = fixed ? fixed : wanted + 2 * laid->padding[axis];
    laid->wanted[axis] = wanted + margins;
    laid->least[axis] =
        margins + (gives_way ? (int)wu_min(wanted, least + 2 * laid->padding[axis]) : wanted);
}

static int shift_of(const wu_widget_tree *tree, const wu_laid *laid, int axis) {
    float offset = axis ? laid->widget->offset.y : laid->widget->offset.x;
    int64_t shift = wu_nearest_pixel((double)offset * tree->scale);
    if (laid->in_world) return bounded(shift);
    const wu_parent *link = wu_get(tree->world, laid->entity, &wu_parent_component);
    const wu_transform *own = wu_get(tree->world, laid->entity, &wu_transform_component);
    return bounded(shift + wu_round((laid->parent >= 0 ? link->offset : own->position).axis[axis]));
}

// Gives it this length, margins and all, at this place.
static void put(wu_widget_tree *tree, wu_laid *laid, int axis, int at, int length) {
    int margins = margins_of(tree, laid);
    laid->at[axis] = bounded((int64_t)at + margins / 2 + shift_of(tree, laid, axis));
    laid->size[axis] = (int)wu_max(length - margins, 0);
}

// Where something starts that leaves `spare` pixels free, in whole units from either end.
static int start_for(const wu_widget_tree *tree, int align, int spare) {
    return align == WU_END ? spare : align == WU_MIDDLE ? spare / 2 / tree->scale * tree->scale : 0;
}

// It has this room to itself. WU_AUTO stretches it, unless it has a size or an anchor.
static void put_in_room(wu_widget_tree *tree, wu_laid *laid, int axis, int at, int room,
                        int align) {
    int anchor = laid->widget->anchor - 1;
    if (anchor >= 0) align = WU_START + (axis ? anchor / 3 : anchor % 3);
    bool fills = grows(laid, axis) || (align == WU_AUTO && !laid->widget->size[axis]);
    int length = fills ? room : (int)wu_min(laid->wanted[axis], room);
    if (axis) length = (int)wu_max(length, laid->least[axis]);
    put(tree, laid, axis, at + start_for(tree, align, room - length), length);
}

static int64_t length_under(const wu_laid *laid, int axis, int level) {
    return wu_clamp(level, laid->least[axis], laid->wanted[axis]);
}

static int64_t sum_under(const wu_widget_tree *tree, int index, int axis, int level) {
    int64_t sum = 0;
    WU_EACH_CHILD (i, tree, index) sum += length_under(&tree->items[i], axis, level);
    return sum;
}

// When children want too much, the longest give way first: all are cut down to one level.
static int level_that_fits(const wu_widget_tree *tree, int index, int axis, int64_t room,
                           int largest) {
    int low = 0, high = largest;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (sum_under(tree, index, axis, middle) <= room) low = middle;
        else high = middle - 1;
    }
    return low;
}

static void line_up(wu_widget_tree *tree, int index, int axis, int at, int room) {
    const wu_laid *laid = &tree->items[index];
    demands all = demands_of(tree, index, axis);
    int gap = gap_of(tree, laid);
    int64_t for_children = room - (int64_t)gap * (all.count - 1);
    int level = level_that_fits(tree, index, axis, for_children, all.largest);
    int spare = bounded(wu_max(for_children - sum_under(tree, index, axis, level), 0));
    if (!all.growers) at += start_for(tree, laid->layout->justify, spare);
    WU_EACH_CHILD (i, tree, index) {
        wu_laid *child = &tree->items[i];
        int share = all.growers && grows(child, axis) ? spare / all.growers-- : 0;
        int length = (int)length_under(child, axis, level) + share;
        spare -= share;
        put(tree, child, axis, at, length);
        at = bounded((int64_t)at + length + gap);
    }
}

static void fill_grid(wu_widget_tree *tree, int index, int axis, int at, int room) {
    const wu_laid *grid = &tree->items[index];
    int columns = columns_of(tree, index), gap = gap_of(tree, grid), number = 0;
    int cell = demands_of(tree, index, axis).largest;
    if (!axis) {
        int share = (int)wu_max((room + gap) / columns - gap, 0) / tree->scale * tree->scale;
        cell = grid->layout->columns ? share : (int)wu_min(cell, share);
        at += start_for(tree, grid->layout->justify, room + gap - (cell + gap) * columns);
    }
    WU_EACH_CHILD (i, tree, index) {
        int64_t step = axis ? number / columns : number % columns;
        put_in_room(tree, &tree->items[i], axis, bounded(at + step * (cell + gap)), cell,
                    grid->layout->align);
        number++;
    }
}

// Controls do, if each row fits. A long text moves by pixels.
static bool scrolls_by_rows(const wu_widget_tree *tree, int index) {
    const wu_laid *laid = &tree->items[index];
    if (!wu_can_scroll(laid) || laid->layout->roll > 0 || direction_of(laid) == WU_STACK ||
        demands_of(tree, index, 1).largest > room_in(laid, 1))
        return false;
    for (int i = index + 1; i < laid->end; i++)
        if (wu_is_control(&tree->items[i])) return true;
    return false;
}

static void snap_to_row(wu_widget_tree *tree, int index) {
    wu_laid *laid = &tree->items[index];
    int top = wu_inside(laid).y, least = FARTHEST;
    laid->by_rows = true;
    WU_EACH_CHILD (i, tree, index) {
        int below = tree->items[i].at[1] - margins_of(tree, &tree->items[i]) / 2 - top;
        if (below >= 0 && below < least) least = below;
    }
    laid->snap = laid->scroll && least < FARTHEST ? least : 0;
    WU_EACH_CHILD (i, tree, index) tree->items[i].at[1] -= laid->snap;
}

static void place_children(wu_widget_tree *tree, int index, int axis) {
    wu_laid *laid = &tree->items[index];
    int at = laid->at[axis] + laid->padding[axis], room = room_in(laid, axis);
    if (wu_scrolls(laid) && axis == wu_scroll_axis(laid)) {
        laid->scroll =
            laid->layout->roll > 0
                ? bounded(wu_nearest_pixel((double)laid->layout->rolled * tree->scale)) - room
                : (int)wu_clamp(laid->layout->scroll, 0, laid->content - room);
        at -= laid->scroll;
        room = (int)wu_max(room, laid->content);
    }
    int direction = direction_of(laid), align = laid->layout ? laid->layout->align : WU_AUTO;
    if (!align && direction != WU_COLUMN) align = direction == WU_ROW ? WU_MIDDLE : WU_START;
    if (lines_up_along(laid, axis)) line_up(tree, index, axis, at, room);
    else if (direction == WU_GRID) fill_grid(tree, index, axis, at, room);
    else
        WU_EACH_CHILD (i, tree, index) put_in_room(tree, &tree->items[i], axis, at, room, align);
    if (axis && wu_scroll_axis(laid) && scrolls_by_rows(tree, index)) snap_to_row(tree, index);
}

void wu_lay_out(wu_widget_tree *tree, int top, wu_rect room) {
    wu_laid *all = tree->items;
    for (int axis = 0; axis < 2; axis++) {
        for (int i = all[top].end - 1; i >= top; i--) measure(tree, i, axis);
        put_in_room(tree, &all[top], axis, axis ? room.y : room.x, axis ? room.height : room.width,
                    !all[top].in_world ? WU_START
                    : axis             ? WU_END
                                       : WU_MIDDLE);
        for (int i = top; i < all[top].end; i++) place_children(tree, i, axis);
    }
    all[top].clip = (wu_rect){-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST};
    for (int i = top + 1; i < all[top].end; i++) {
        const wu_laid *outer = &all[all[i].parent];
        all[i].clip = wu_scrolls(outer) ? wu_cut_to(wu_inside(outer), outer->clip) : outer->clip;
        if (outer->by_rows &&
            wu_cut_to(wu_outside(&all[i]), wu_inside(outer)).height < all[i].size[1])
            all[i].clip.height = 0;
    }
}
