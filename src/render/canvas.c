#include "render/canvas.h"

static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};

static void size_textures(wu_canvas *canvas, const wu_gl *gl, int width, int height) {
    if (canvas->width == width && canvas->height == height) return;
    GLuint *textures[] = {&canvas->colors, &canvas->marks};
    for (int i = 0; i < WU_COUNT(textures); i++) {
        if (*textures[i]) gl->BindTexture(GL_TEXTURE_2D, *textures[i]);
        else *textures[i] = wu_gl_texture(gl);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       NULL);
    }
    canvas->width = width;
    canvas->height = height;
}

void wu_canvas_begin(wu_canvas *canvas, const wu_gl *gl, int width, int height, wu_color color) {
    bool is_new = !canvas->framebuffer;
    size_textures(canvas, gl, width, height);
    if (is_new) gl->GenFramebuffers(1, &canvas->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    if (is_new) {
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachments[0], GL_TEXTURE_2D, canvas->colors, 0);
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachments[1], GL_TEXTURE_2D, canvas->marks, 0);
        gl->DrawBuffers(WU_COUNT(attachments), attachments);
    }
    float alpha = (float)color.a / 255, scale = alpha / 255;
    gl->Viewport(0, 0, width, height);
    gl->ClearBufferfv(GL_COLOR, 0,
                      (const GLfloat[]){(float)color.r * scale, (float)color.g * scale,
                                        (float)color.b * scale, alpha});
    gl->ClearBufferfv(GL_COLOR, 1, (const GLfloat[]){0, 0, 0, alpha});
}

void wu_canvas_lay(wu_canvas *canvas, const wu_gl *gl, GLuint framebuffer) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->BindTexture(GL_TEXTURE_2D, canvas->colors);
    gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, canvas->width, canvas->height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
}

// The colours come last, so that they are what is read from the framebuffer afterwards.
void wu_canvas_copy(wu_canvas *to, const wu_gl *gl, const wu_canvas *from, int unit) {
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    size_textures(to, gl, from->width, from->height);
    for (int i = 1; i >= 0; i--) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)(unit + i));
        gl->BindTexture(GL_TEXTURE_2D, i ? to->marks : to->colors);
        gl->ReadBuffer(attachments[i]);
        gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, from->width, from->height);
    }
    gl->ActiveTexture(GL_TEXTURE0);
}

void wu_canvas_free(wu_canvas *canvas, const wu_gl *gl) {
    gl->DeleteFramebuffers(1, &canvas->framebuffer);
    gl->DeleteTextures(1, &canvas->colors);
    gl->DeleteTextures(1, &canvas->marks);
    *canvas = (wu_canvas){0};
}
