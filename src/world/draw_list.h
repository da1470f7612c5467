// What one frame shows, as textured quads. Blocks add to it in any order; wu_draw_finish sorts it
// and leaves all in pixels of the game's screen; the renderer knows nothing else about the game.
#ifndef WU_WORLD_DRAW_LIST_H
#define WU_WORLD_DRAW_LIST_H

#include "assets/image.h"
#include "world/draw_effects.h"
#include "world/draw_space.h"

#include <string.h>

// A parallelogram: the source's top left corner, and the edges that lead right and down from it.
typedef struct {
    float x, y;
    float across_x, across_y, down_x, down_y;
    uint16_t left, top, width, height; // the source, in the image's pixels
    wu_color color;                    // multiplies the image
} wu_quad;

// A wu_look in the numbers of one frame.
typedef struct {
    uint8_t palette; // counted from 1; 0 is the default
    uint8_t blend;
    int8_t shade;
    bool glows;
} wu_draw_look;

// Quads are drawn by rising depth, then by rising `order`, then as they were added.
typedef struct {
    const wu_image *image; // NULL is plain white
    int32_t depth;
    float order; // the y on screen of whatever is sorted by y, else 0
    bool additive;
    // These count only in a frame with effects. world/looks.h fills them.
    uint8_t target;
    uint16_t effect; // in the frame's `of_batches`, counted from 1
    wu_draw_look look;
} wu_draw_style;

// How quads get onto the screen. world/lens.h sets it.
typedef struct {
    bool zoomed;   // they are in pixels of the world, from the view's corner
    uint16_t mask; // in the list's `masks`, counted from 1
} wu_lens;

typedef struct {
    wu_rect area; // on the screen
    bool outside; // shows all but that
} wu_mask;

typedef struct {
    wu_draw_style style;
    int first, count;
    wu_lens lens;
} wu_batch;

// Zeroed, it is ready for wu_draw_begin. It keeps its memory from frame to frame.
typedef struct {
    int width, height; // of what can be seen through the lens; of the screen, once it is finished
    int screen_width, screen_height;
    wu_lens lens; // for the quads that are added next
    float zoom;
    wu_pair inset; // from the view's corner, which is a whole pixel of the world, to the screen's
    WU_ARRAY(wu_mask) masks;
    wu_color background;
    WU_ARRAY(wu_quad) quads, spare_quads;
    WU_ARRAY(wu_batch) batches, spare_batches;
    struct wu_ink_cache *inks; // the letters of its text, or NULL
    wu_draw_effects effects;
    wu_draw_space space;
} wu_draw_list;

void wu_draw_begin(wu_draw_list *list, int width, int height, wu_color background);
// Puts the quads in drawing order, and joins neighbouring batches of one image and manner.
void wu_draw_finish(wu_draw_list *list);
void wu_draw_list_free(wu_draw_list *list);

// Starts a batch and makes room; for wu_draw_quad.
void wu_draw_prepare(wu_draw_list *list, const wu_draw_style *style);

// One quad over the whole screen.
void wu_cover_screen(wu_draw_list *list, const wu_draw_style *style, wu_color color);

// All from `additive` on is compared at once, as one word.
static inline bool wu_same_manner(const wu_draw_style *a, const wu_draw_style *b) {
    enum { AT = offsetof(wu_draw_style, additive), SIZE = 8 };
    _Static_assert(offsetof(wu_draw_style, look) + sizeof(wu_draw_look) == AT + SIZE, "no gaps");
    return memcmp((const char *)a + AT, (const char *)b + AT, SIZE) == 0;
}

static inline bool wu_same_style(const wu_draw_style *a, const wu_draw_style *b) {
    return a->image == b->image && a->depth == b->depth && a->order == b->order &&
           wu_same_manner(a, b);
}

// One more quad, for the caller to fill.
static inline wu_quad *wu_draw_quad(wu_draw_list *list, const wu_draw_style *style) {
    if (!list->batches.count || list->quads.count == list->quads.capacity ||
        !wu_same_style(&list->batches.items[list->batches.count - 1].style, style))
        wu_draw_prepare(list, style);
    list->batches.items[list->batches.count - 1].count++;
    return &list->quads.items[list->quads.count++];
}

#endif
