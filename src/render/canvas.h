// What a frame with effects is drawn into: colours and their marks (see effects.common.glsl).
#ifndef WU_RENDER_CANVAS_H
#define WU_RENDER_CANVAS_H

#include "render/gl.h"

// Zeroed, it is ready.
typedef struct {
    GLuint framebuffer, colors, marks;
    int width, height;
} wu_canvas;

// Binds it for drawing, at this size, and clears it: the colours to a premultiplied one.
void wu_canvas_begin(wu_canvas *canvas, const wu_gl *gl, int width, int height, wu_color color);
// After that: takes its colours from a framebuffer of its size.
void wu_canvas_lay(wu_canvas *canvas, const wu_gl *gl, GLuint framebuffer);
// Copies the canvas that is bound, and leaves the copy's textures in a unit and the next.
void wu_canvas_copy(wu_canvas *to, const wu_gl *gl, const wu_canvas *from, int unit);
void wu_canvas_free(wu_canvas *canvas, const wu_gl *gl);

#endif
