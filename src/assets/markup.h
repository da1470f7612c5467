// The tags that a text may hold. "[[" is a plain "[", and a tag that is wrong shows as it is.
//
//     [color=#f80]..[/color]  [wave]..[/wave]  [shake]..[/shake]  [key]E[/key]  [pad]A[/pad]
//     [icon=coin]  [pause]  [pause=30]  [page]
#ifndef WU_ASSETS_MARKUP_H
#define WU_ASSETS_MARKUP_H

#include "base/text.h"

enum { WU_LONGEST_TAG = 80 };

typedef enum {
    WU_MARK_LETTER,
    WU_MARK_BAD, // a "[" that starts no tag
    WU_MARK_COLOR,
    WU_MARK_WAVE,
    WU_MARK_SHAKE,
    WU_MARK_KEY,
    WU_MARK_PAD,
    WU_MARK_ICON, // this one and the rest are not closed
    WU_MARK_PAUSE,
    WU_MARK_PAGE,
} wu_mark_sort;

typedef struct {
    wu_mark_sort sort;
    bool closes;
    uint32_t character;
    wu_color color;
    int steps;                 // of a pause
    char icon[WU_LONGEST_TAG]; // its name
} wu_mark;

// Reads one letter or tag, and moves past it. The text must not be at its end.
void wu_next_mark(const char **markup, wu_mark *mark);

// Adds text that will show just as it is.
void wu_add_as_markup(wu_buffer *markup, const char *plain);
// Adds the letters without the tags. `plain->bytes` is not NULL afterwards.
void wu_strip_markup(wu_buffer *plain, const char *markup);

// False if the markup is right; otherwise adds the first mistake and what to do.
bool wu_find_markup_mistake(const char *markup, wu_buffer *why);

#endif
