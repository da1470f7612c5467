// Renders a character from all sides into a picture and a sheet. docs/editor-characters.md is the
// manual.
#ifndef WU_TOOLS_SPRITES_SPRITES_H
#define WU_TOOLS_SPRITES_SPRITES_H

#include "blocks/characters/sprites_file.h"
#include "play/project.h"
#include "tools/sprites/portrait.h"

// Draws a finished list at 1:1, which this layer cannot.
typedef struct {
    void *context;
    bool (*shoot)(void *context, const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                  wu_problems *problems);
} wu_photographer;

// One clip for each direction, each on a row of its own.
typedef struct {
    wu_performance performance;
    int frames;
} wu_sprite_run;

typedef struct {
    const wu_sprites_file *file;
    const wu_sprite_run *runs; // by motion
    int width, height;         // of a frame
    int columns, rows;
    double scale;         // pixels for each metre
    int pivot_x, pivot_y; // where the feet are in every frame
    bool is_cropped;      // some pose does not fit
} wu_sprite_layout;

// Looks at every pose, to find the scale and the pivot.
wu_sprite_layout wu_lay_out_sprites(const wu_sprites_file *file, wu_arena *arena);
// "run" faces right; the others are as "run_down_left", or "run_30" by degrees from there to up.
const char *wu_sprite_clip_name(const wu_sprite_layout *layout, int row, wu_arena *arena);
// Fills one frame's pixels, whose rows are `stride` pixels apart.
bool wu_render_sprite(const wu_sprite_layout *layout, int row, int frame,
                      wu_photographer photographer, wu_color *pixels, int stride,
                      wu_problems *problems);

bool wu_render_sprites(const wu_sprite_layout *layout, wu_photographer photographer,
                       wu_arena *arena, wu_image *image, wu_problems *problems);

// False, with an error, if the sheet would be too large.
bool wu_sprites_fit(const wu_sprite_layout *layout, wu_problems *problems);
// The same, or if it would replace files that were not made in this way.
bool wu_may_write_sprites(const wu_sprite_layout *layout, const wu_catalogue *catalogue,
                          wu_problems *problems);
const char *wu_sprite_sheet_text(const wu_sprite_layout *layout, wu_arena *arena);
// Whether that text is in this file.
bool wu_is_rendered_sheet(const char *file);

#endif
