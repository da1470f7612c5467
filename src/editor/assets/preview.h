// Any asset as a picture, for its thumbnail and for its view. The asset's project must outlive it.
#ifndef WU_EDITOR_ASSETS_PREVIEW_H
#define WU_EDITOR_ASSETS_PREVIEW_H

#include "assets/font.h"
#include "assets/sheet.h"
#include "assets/sound.h"
#include "editor/editor.h"
#include "tools/exhibit/exhibit.h"

typedef struct {
    // One of these is set, or none if it has no picture.
    const wu_sheet *sheet;
    const wu_image *image;
    const wu_map *map;
    const wu_font *font;
    const wu_model *model;
    wu_sound *sound;
    wu_world *world;

    bool orbits, from_inside;
    wu_orbit orbit;
    wu_rect whole; // of what is flat, in its own pixels
    int clip;      // or animation; -1 for the whole sheet, or at rest
    double seconds;
    wu_arena arena;
} preview;

// Whether assets of this family have a picture that is quick enough for a thumbnail.
bool preview_is_quick(const char *family);
bool preview_open(preview *shown, wu_project *project, const wu_asset *asset);
void preview_close(preview *shown);
// What is in 3D takes this size, and the rest its own. Not for a sound.
void preview_draw(preview *shown, wu_rect size, wu_draw_list *list);

// The largest box of the picture's shape in the middle of another; in whole steps if it is
// enlarged.
gui_box preview_fit(gui_box room, int width, int height);

#endif
