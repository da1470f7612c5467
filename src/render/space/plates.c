// The pictures that passes draw into and read.
#include "render/space/inside.h"

enum { ITEMS_PER_ROW = 256 };

void wu_bind_unit(const wu_stage *stage, int unit, GLuint texture) {
    stage->gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    stage->gl->BindTexture(GL_TEXTURE_2D, texture);
    stage->gl->ActiveTexture(GL_TEXTURE0);
}

// One of 16 bits of depth is a shadow map.
static void make_plate(const wu_gl *gl, wu_plate *plate, GLenum format) {
    plate->texture = wu_gl_texture(gl);
    if (format != GL_DEPTH_COMPONENT32F) {
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    }
    if (format == GL_DEPTH_COMPONENT16)
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl->GenFramebuffers(1, &plate->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, plate->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER,
                             format == GL_RGBA8 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                             GL_TEXTURE_2D, plate->texture, 0);
    if (format == GL_RGBA8) return;
    gl->DrawBuffers(1, (const GLenum[]){GL_NONE});
    gl->ReadBuffer(GL_NONE);
}

void wu_draw_into(wu_stage *stage, wu_plate *plate, GLenum format, int width, int height) {
    const wu_gl *gl = stage->gl;
    if (!plate->texture) make_plate(gl, plate, format);
    if (plate->width != width || plate->height != height) {
        GLenum of_depth = format == GL_DEPTH_COMPONENT16 ? GL_UNSIGNED_SHORT : GL_FLOAT;
        gl->BindTexture(GL_TEXTURE_2D, plate->texture);
        gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                       format == GL_RGBA8 ? GL_RGBA : GL_DEPTH_COMPONENT,
                       format == GL_RGBA8 ? GL_UNSIGNED_BYTE : of_depth, NULL);
        gl->BindTexture(GL_TEXTURE_2D, 0);
        plate->width = width;
        plate->height = height;
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, plate->framebuffer);
    gl->Viewport(0, 0, width, height);
}

void wu_free_plate(const wu_stage *stage, wu_plate *plate) {
    stage->gl->DeleteFramebuffers(1, &plate->framebuffer);
    stage->gl->DeleteTextures(1, &plate->texture);
    *plate = (wu_plate){0};
}

void wu_cover_viewport(wu_stage *stage) {
    stage->gl->BindVertexArray(stage->no_vertices);
    stage->gl->DrawArrays(GL_TRIANGLES, 0, 3);
    stage->counts.calls++;
}

void wu_send_table(wu_stage *stage, int unit, GLuint *texture, const void *items, int count,
                   int texels_each) {
    const wu_gl *gl = stage->gl;
    int rows = count / ITEMS_PER_ROW, rest = count % ITEMS_PER_ROW;
    int width = ITEMS_PER_ROW * texels_each;
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (*texture) gl->BindTexture(GL_TEXTURE_2D, *texture);
    else *texture = wu_gl_texture(gl);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, rows + 1, 0, GL_RGBA, GL_FLOAT, NULL);
    if (rows) gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, GL_RGBA, GL_FLOAT, items);
    if (rest)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest * texels_each, 1, GL_RGBA, GL_FLOAT,
                          (const float *)items + (ptrdiff_t)rows * width * 4);
    gl->ActiveTexture(GL_TEXTURE0);
}
