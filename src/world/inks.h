// The pictures that text is made of. Each is made once and kept with the draw list.
#ifndef WU_WORLD_INKS_H
#define WU_WORLD_INKS_H

#include "assets/typeface.h"
#include "world/ink_cache.h"

// `shift` is in 64ths of a dot.
wu_kept_ink *wu_letter_ink(wu_draw_list *list, const wu_typeface *type, wu_letter letter,
                           int shift);
// A box with round corners, from 0, 0.
wu_kept_ink *wu_cap_ink(wu_draw_list *list, int width, int height, int radius);
// Another ink, grown by that many pixels all round.
wu_kept_ink *wu_grown_ink(wu_draw_list *list, const wu_kept_ink *inner, int by);

#endif
