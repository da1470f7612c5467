// Asks a game under test how its story stands.
#ifndef WU_TESTS_STORY_H
#define WU_TESTS_STORY_H

#include "support/play.h"

#include "world/frame.h"
#include "world/hearing.h"

static inline bool has_modal(void) {
    WU_EACH (it, world, &wu_modal_component) return true;
    return false;
}

// The colour of the topmost quad that fills the screen; clear if there is none.
static inline wu_color veil(void) {
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    wu_color color = {0};
    for (int i = 0; i < list.quads.count; i++)
        if (list.quads.items[i].across_x == (float)list.width &&
            list.quads.items[i].down_y == (float)list.height)
            color = list.quads.items[i].color;
    wu_draw_list_free(&list);
    return color;
}

static inline int64_t view_left(void) {
    return wu_world_aim(world, WU_ONE, NULL).left;
}

#endif
