// A font at the size that it is used at. Every measure is worked out in integers, so that text
// takes the same room on every machine.
//
// Measures are in dots. A crisp font's dot is `zoom` pixels wide; a smooth one is drawn larger
// instead, and its dot is a pixel. Letters from the other faces are drawn as the first one's are.
#ifndef WU_ASSETS_TYPEFACE_H
#define WU_ASSETS_TYPEFACE_H

#include "assets/font.h"

enum { WU_DOT = 64 }; // advances are in 64ths of a dot

// What the game's languages add to every font.
typedef struct {
    wu_font font;
    bool is_own; // the first face is the player's language's, and lines make room for it
} wu_extra_faces;

typedef struct {
    wu_font_face faces[WU_MOST_FACES * 2 + 1]; // the last is the pixel font
    int face_count;
    bool crisp;
    int size, zoom;
    int line_height, baseline, cap_height;
    int stroke; // the width of an outline, and the step of a shadow or wave
} wu_typeface;

typedef struct {
    int face, glyph;
    int advance;
} wu_letter;

// `extra` may be NULL, and `size` 0.
void wu_set_typeface(wu_typeface *type, const wu_font *font, const wu_extra_faces *extra, int size,
                     int scale);

// Characters that only steer line breaks and joining, and take no room.
bool wu_is_invisible(uint32_t character);
bool wu_has_letter(const wu_typeface *type, uint32_t character);
// A character that no face has gives the replacement mark.
wu_letter wu_letter_for(const wu_typeface *type, uint32_t character);
// What to add to the first one's advance.
int wu_kerning(const wu_typeface *type, wu_letter first, wu_letter second);

// `shift` is in 64ths of a dot. Letters of one key have the same ink.
wu_ink wu_ink_of(const wu_typeface *type, wu_letter letter, int shift, wu_arena *arena);
uint64_t wu_ink_key(const wu_typeface *type, wu_letter letter, int shift);

#endif
