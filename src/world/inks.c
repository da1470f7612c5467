#include "world/inks.h"

#include "base/hash.h"

#include <math.h>

enum { CAP = 1, GROWN };

static wu_kept_ink *keep(wu_draw_list *list, uint64_t key, wu_ink ink, wu_arena *scratch) {
    wu_kept_ink *kept = wu_keep_ink(list, key, ink);
    wu_arena_free(scratch);
    return kept;
}

wu_kept_ink *wu_letter_ink(wu_draw_list *list, const wu_typeface *type, wu_letter letter,
                           int shift) {
    uint64_t key = wu_ink_key(type, letter, shift);
    wu_kept_ink *kept = wu_find_ink(list, key);
    wu_arena scratch = {0};
    return kept ? kept : keep(list, key, wu_ink_of(type, letter, shift, &scratch), &scratch);
}

// How much of a pixel a disc covers, whose middle is that far from the pixel's.
static double within(double radius, double x, double y) {
    return fmin(fmax(radius + 0.5 - sqrt(x * x + y * y), 0), 1);
}

wu_kept_ink *wu_cap_ink(wu_draw_list *list, int width, int height, int radius) {
    uint64_t key = wu_hash_mix(wu_hash_mix(wu_hash_mix(CAP, width), height), radius);
    wu_kept_ink *kept = wu_find_ink(list, key);
    if (kept) return kept;
    wu_arena scratch = {0};
    wu_ink ink = {0, 0, width, height, WU_NEW(&scratch, uint8_t, width * height)};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double across = fmax(radius - 0.5 - (double)wu_min(x, width - 1 - x), 0);
            double down = fmax(radius - 0.5 - (double)wu_min(y, height - 1 - y), 0);
            ink.coverage[y * width + x] = (uint8_t)(255 * within(radius, across, down));
        }
    return keep(list, key, ink, &scratch);
}

// Lays `inner` over `ink` at x, y, keeping the greater of each pixel.
static void lay_over(wu_ink *ink, const wu_ink *inner, int x, int y, unsigned strength) {
    for (int row = 0; row < inner->height; row++) {
        uint8_t *to = ink->coverage + (y + row) * ink->width + x;
        const uint8_t *from = inner->coverage + row * inner->width;
        for (int i = 0; i < inner->width; i++) {
            uint8_t laid = (uint8_t)(from[i] * strength >> 8);
            to[i] = laid > to[i] ? laid : to[i];
        }
    }
}

static wu_ink grow(const wu_ink *inner, int by, wu_arena *arena) {
    wu_ink ink = {inner->left - by, inner->top - by, inner->width + by * 2, inner->height + by * 2};
    ink.coverage = WU_NEW(arena, uint8_t, ink.width * ink.height);
    for (int y = -by; y <= by; y++)
        for (int x = -by; x <= by; x++)
            lay_over(&ink, inner, x + by, y + by, (unsigned)(256 * within(by + 0.5, x, y)));
    return ink;
}

wu_kept_ink *wu_grown_ink(wu_draw_list *list, const wu_kept_ink *inner, int by) {
    enum { LONGEST_STEP = 5 }; // a step costs its square
    uint64_t key = wu_hash_mix(wu_hash_mix(GROWN, inner->key), by);
    wu_kept_ink *kept = wu_find_ink(list, key);
    if (kept) return kept;
    wu_arena scratch = {0};
    wu_ink ink = inner->ink;
    for (; by > 0 && ink.width; by -= LONGEST_STEP)
        ink = grow(&ink, (int)wu_min(by, LONGEST_STEP), &scratch);
    return keep(list, key, ink, &scratch);
}
