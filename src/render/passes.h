// Draws a list that has effects: one pass for each off-screen target, one for the lights, and one
// for the screen. Darkness, fades and the mapping to palettes are quads of that last pass.
#ifndef WU_RENDER_PASSES_H
#define WU_RENDER_PASSES_H

#include "render/canvas.h"
#include "render/programs.h"
#include "render/quads.h"

// Zeroed, it is ready, and has cost nothing.
typedef struct {
    wu_programs programs;
    wu_canvas targets[WU_MOST_TARGETS];
    wu_canvas behind;    // a copy of the one in hand, for what reads it
    bool lacked_targets; // in the last frame, so it has been said
} wu_passes;

// The size that the view is drawn at, and what lies beneath it.
typedef struct {
    int width, height;
    GLuint framebuffer; // 0 for the list's background
} wu_backdrop;

// Leaves `view` of the list's screen in targets[WU_ON_SCREEN], which is bound.
bool wu_passes_draw(wu_passes *passes, wu_quads *quads, const wu_gl *gl, const wu_draw_list *list,
                    wu_rect view, wu_backdrop backdrop, wu_problems *problems);
void wu_passes_free(wu_passes *passes, const wu_gl *gl);

#endif
