// Fonts: the built-in ones, TrueType and OpenType files, and .font.json, which gives one of those
// a size and others to fall back on.
#ifndef WU_ASSETS_FONT_H
#define WU_ASSETS_FONT_H

#include "assets/catalogue.h"
#include "assets/truetype.h"

enum { WU_MOST_FACES = 8 };

// One set of letters.
typedef struct {
    const wu_truetype *outlines; // NULL is the built-in pixel font
    int size;                    // in pixels to the em
    bool crisp;                  // each pixel is inked or not, and `size` is the only one
    bool mono;                   // of the pixel font
} wu_font_face;

typedef struct {
    wu_font_face faces[WU_MOST_FACES]; // a letter comes from the first that has it
    int face_count;
    int line_height;   // at the first face's size; 0 is its own
    wu_list languages; // a table of wu_font_type, by a language's code
} wu_font;

// A `const wu_asset *` whose data is a wu_font: a path, or "pixel", "mono" or "sans".
extern const wu_type wu_font_type;
// The family under which the path of each font that a file names is declared.
extern const char wu_named_font_family[];

// These need no game. All letters of the second are WU_GLYPH_WIDTH by WU_GLYPH_HEIGHT pixels.
extern const wu_font wu_pixel_font, wu_mono_font;

// Adds the faces that `font` lacks. False if there is no room for them all.
bool wu_add_faces(wu_font *font, const wu_font *more);

void wu_add_font_kinds(wu_registry *registry);

#endif
