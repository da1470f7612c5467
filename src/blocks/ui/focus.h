// Where the focus goes, and scrolling to show it. Widgets are given by their indices in a tree.
#ifndef WU_BLOCKS_UI_FOCUS_H
#define WU_BLOCKS_UI_FOCUS_H

#include "blocks/ui/tree.h"

// The control that a direction, such as WU_DOWN, leads to; round the edge if need be. Or -1.
int wu_neighbour(const wu_widget_tree *tree, int from, int way);
// The first direction on a shortest way from one control to another, or -1 if there is none.
int wu_way_to(const wu_widget_tree *tree, int from, int to);

// Scrolls all that lie around a widget until it shows.
void wu_reveal(wu_world *world, const wu_widget_tree *tree, int index);
// Scrolls one widget by so many pixels, as far as it can go.
void wu_scroll_by(wu_world *world, const wu_laid *laid, int pixels);
// The nearest around a widget that scrolls, or -1.
int wu_scroller_of(const wu_widget_tree *tree, int index);
// The frontmost within `top` that can scroll and has no control for the focus to lead it by; or -1.
int wu_long_text_in(const wu_widget_tree *tree, int top);

#endif
