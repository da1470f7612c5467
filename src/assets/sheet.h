// A sheet is a picture cut into frames, with clips that play them. Image files (one frame),
// .sheet.json (a grid or an atlas) and .pixels.json (art as text) all load to one.
#ifndef WU_ASSETS_SHEET_H
#define WU_ASSETS_SHEET_H

#include "assets/catalogue.h"
#include "assets/image.h"

typedef struct {
    wu_name name; // or NULL
    wu_rect source;
    int pivot_x, pivot_y; // the point that lies on the entity, from the frame's top left
} wu_sheet_frame;

typedef struct {
    int frame;
    wu_fixed ends; // in seconds from the clip's start
    wu_name event; // sent as the step begins, or NULL
} wu_clip_step;

typedef struct {
    wu_name name;
    const wu_clip_step *steps; // at least one
    int step_count;
    bool loops;
} wu_clip;

typedef struct {
    wu_image image;
    const wu_sheet_frame *frames; // at least one
    const wu_clip *clips;         // each named frame is also a clip of one step
    int frame_count, clip_count;
    bool has_every_clip; // it is a substitute, whose first clip goes by any name
} wu_sheet;

extern const wu_type wu_sheet_asset_type;

void wu_add_sheet_kinds(wu_registry *registry);

// NULL if the sheet has none of that name.
const wu_clip *wu_clip_named(const wu_sheet *sheet, wu_name name);
// The same, with an error at the node if it has none.
const wu_clip *wu_expect_clip(wu_reader *reader, const wu_node *node, const wu_asset *sheet,
                              wu_name name);
// What to tell someone who asked for a clip that the sheet lacks.
const char *wu_clip_advice(wu_guess *guess, const wu_sheet *sheet);

#endif
