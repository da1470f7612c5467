// Draws a list's quads into the bound framebuffer, whose colours are premultiplied.
//
// The quads go to the card as they lie in memory, in a texture of raw words, and the vertex shader
// fetches its own. That is one copy and no work per quad here. Instancing would be too, but
// software renderers run each instance as a draw call of its own.
#ifndef WU_RENDER_QUADS_H
#define WU_RENDER_QUADS_H

#include "render/textures.h"

// Zeroed, it is ready: it sets itself up when there is first something to draw.
typedef struct {
    GLuint program, vertex_array, indices, words;
    GLint view_uniform;
    int rows;               // of quads that `indices` and `words` have room for
    int sent_from, sent_to; // the quads of the list in hand that `words` holds
    wu_textures textures;
    wu_rect viewport; // that the view is stretched over, for masks; empty if it is at 1:1
} wu_quads;

// `view` is the part of the list's screen that the viewport shows, with its top in row 0.
bool wu_quads_draw(wu_quads *quads, const wu_gl *gl, const wu_draw_list *list, wu_rect view,
                   wu_problems *problems);

// For drawing with other programs: begin once for a list, and then draw its batches in any order.
void wu_quads_begin(wu_quads *quads, const wu_gl *gl);
void wu_quads_draw_batch(wu_quads *quads, const wu_gl *gl, const wu_draw_list *list,
                         const wu_batch *batch, wu_rect view);

void wu_quads_free(wu_quads *quads, const wu_gl *gl);

#endif
