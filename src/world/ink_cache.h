// The pictures of letters that have been drawn. They belong to a draw list, outside the world and
// the assets, and are found by a hash of what they show, so they outlast a rewind or a reload.
#ifndef WU_WORLD_INK_CACHE_H
#define WU_WORLD_INK_CACHE_H

#include "assets/truetype.h"
#include "world/draw_list.h"

typedef struct {
    uint64_t key;
    wu_ink ink;
    const wu_image *page; // once wu_put_on_page has been called
    int x, y;             // on it
} wu_kept_ink;

// NULL if there is none. Both pointers are good until the list is next begun.
wu_kept_ink *wu_find_ink(const wu_draw_list *list, uint64_t key);
// Keeps a copy.
wu_kept_ink *wu_keep_ink(wu_draw_list *list, uint64_t key, wu_ink ink);
// Makes it part of a white image, if it is not yet.
void wu_put_on_page(wu_draw_list *list, wu_kept_ink *kept);

// Between frames: forgets all if they are over the budget, as when a size is being tweened.
void wu_trim_inks(wu_draw_list *list);
void wu_forget_inks(wu_draw_list *list);

#endif
