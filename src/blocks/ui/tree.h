// All visible widgets at their places, in whole pixels of the screen. It is a pure function of the
// world, so drawing, the focus and tests agree, and none of it is in the hash.
#ifndef WU_BLOCKS_UI_TREE_H
#define WU_BLOCKS_UI_TREE_H

#include "blocks/ui/widget.h"
#include "world/frame.h"

// Its pointers into the world are good until the next spawn or wu_add.
struct wu_laid {
    wu_entity entity;
    const wu_widget *widget;
    const wu_layout *layout;    // or NULL
    const wu_widget_kind *kind; // or NULL
    const void *data;           // of the kind's component
    int parent, end;            // -1 for none; and the first after all that lie within it
    wu_style style;
    wu_mood mood;
    float opacity;
    bool in_world; // of a topmost one

    // By axis. The first two include its margin.
    int wanted[2], least[2], padding[2];
    int at[2], size[2];
    int content, scroll; // along the axis that it scrolls on
    int snap;            // how much further it has gone, so as to start with a whole row
    bool by_rows;        // it shows no child in part
    wu_rect clip;        // what those around it let be seen
};

// In drawing order: each is followed by all that lie within it.
struct wu_widget_tree {
    const wu_world *world;
    const wu_theme *theme;
    int scale;
    wu_laid *items;
    int count, capacity;
};

// Without a frame, those that hang in the world are left out.
wu_widget_tree wu_arrange(const wu_world *world, const wu_frame *frame);
void wu_tree_free(wu_widget_tree *tree);

// For wu_arrange: sizes and places a topmost widget, and all within it, in this room.
void wu_lay_out(wu_widget_tree *tree, int top, wu_rect room);

// For wu_arrange, once all is laid out: moves notices clear of the screens.
void wu_place_notices(wu_widget_tree *tree);

// -1 if it is not shown.
int wu_index_in(const wu_widget_tree *tree, wu_entity entity);

#define WU_EACH_CHILD(child, tree, index)                                                          \
    for (int child = (index) + 1; child < (tree)->items[index].end;                                \
         child = (tree)->items[child].end)

static inline bool wu_is_control(const wu_laid *laid) {
    return laid->kind && (laid->kind->activate || laid->kind->adjust);
}

static inline bool wu_takes_clicks(const wu_laid *laid) {
    return wu_is_control(laid) && laid->mood != WU_DISABLED;
}

static inline bool wu_takes_focus(const wu_laid *laid) {
    return wu_takes_clicks(laid) && laid->widget->focusable;
}

static inline bool wu_scrolls(const wu_laid *laid) {
    return laid->layout && (laid->layout->scrolls || laid->layout->roll > 0);
}

static inline int wu_scroll_axis(const wu_laid *laid) {
    return !laid->layout || laid->layout->direction != WU_ROW;
}

// What it has for its content, on the axis that it scrolls on.
static inline int wu_room_along(const wu_laid *laid) {
    int axis = wu_scroll_axis(laid);
    return laid->size[axis] - 2 * laid->padding[axis];
}

static inline bool wu_can_scroll(const wu_laid *laid) {
    return laid->layout && laid->layout->scrolls && laid->content > wu_room_along(laid);
}

static inline wu_rect wu_outside(const wu_laid *laid) {
    return (wu_rect){laid->at[0], laid->at[1], laid->size[0], laid->size[1]};
}

static inline wu_rect wu_inside(const wu_laid *laid) {
    return (wu_rect){laid->at[0] + laid->padding[0], laid->at[1] + laid->padding[1],
                     (int)wu_max(laid->size[0] - 2 * laid->padding[0], 0),
                     (int)wu_max(laid->size[1] - 2 * laid->padding[1], 0)};
}

// What of `a` is in `b`. Where nothing is, it is an empty one at the nearest edge of `b`.
static inline wu_rect wu_cut_to(wu_rect a, wu_rect b) {
    int left = (int)wu_clamp(a.x, b.x, b.x + b.width),
        top = (int)wu_clamp(a.y, b.y, b.y + b.height);
    return (wu_rect){left, top, (int)wu_clamp(a.x + a.width, left, b.x + b.width) - left,
                     (int)wu_clamp(a.y + a.height, top, b.y + b.height) - top};
}

#endif
