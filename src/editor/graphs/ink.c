#include "editor/graphs/ink.h"

#include <math.h>

enum { LONGEST_TEXT = 200 };

static uint8_t between(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + (float)(to - from) * share);
}

wu_color ink_mix(wu_color from, wu_color to, float share) {
    return (wu_color){between(from.r, to.r, share), between(from.g, to.g, share),
                      between(from.b, to.b, share), between(from.a, to.a, share)};
}

wu_color ink_faint(wu_color color, float share) {
    color.a = between(0, color.a, share);
    return color;
}

const char *ink_fit(wu_arena *arena, const char *text, float width) {
    float whole = gui_text_size(text).x;
    if (whole <= width) return text;
    for (int length = (int)wu_min(LONGEST_TEXT, (int64_t)((float)strlen(text) * width / whole));
         length > 0; length--) {
        if (((unsigned char)text[length] & 0xC0) == 0x80) continue;
        const char *cut = wu_arena_format(arena, "%.*s…", length, text);
        if (gui_text_size(cut).x <= width) return cut;
    }
    return "";
}

gui_box ink_box_between(wu_pair a, wu_pair b) {
    return (gui_box){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

bool ink_touches(gui_box a, gui_box b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}
