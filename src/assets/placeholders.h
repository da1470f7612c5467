// The {placeholders} in a text, as they are written; logic/texts.h fills them.
#ifndef WU_ASSETS_PLACEHOLDERS_H
#define WU_ASSETS_PLACEHOLDERS_H

#include "base/text.h"

enum { WU_LONGEST_PLACEHOLDER = 96 };

typedef struct {
    char prefix[WU_LONGEST_PLACEHOLDER]; // "" for a plain value
    char word[WU_LONGEST_PLACEHOLDER];
} wu_blank;

// If a placeholder starts at `at`, reads it and returns how long it is; else 0.
size_t wu_blank_at(const char *at, wu_blank *blank);
// Finds the next one and moves past it; false if there is none.
bool wu_next_blank(const char **text, wu_blank *blank);

#endif
