// Small helpers for the views that draw their own canvases.
#ifndef WU_EDITOR_GRAPHS_INK_H
#define WU_EDITOR_GRAPHS_INK_H

#include "editor/toolkit.h"

// `share` of the way from one to the other.
wu_color ink_mix(wu_color from, wu_color to, float share);
wu_color ink_faint(wu_color color, float share);
// As much of it as fits in that width at the usual size, ending in "…" if that is not all.
const char *ink_fit(wu_arena *arena, const char *text, float width);

static inline gui_box ink_grown(gui_box box, float by) {
    return (gui_box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static inline wu_pair ink_between(wu_pair a, wu_pair b, float share) {
    return (wu_pair){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

gui_box ink_box_between(wu_pair a, wu_pair b);
bool ink_touches(gui_box a, gui_box b);

#endif
