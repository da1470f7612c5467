#include "render/gl.h"

#include "base/embedded.h"

#include <stdlib.h>

extern const wu_embedded wu_shader_files[];

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
#define WU_GL_ENTRY(upper, name) {"gl" #name, offsetof(wu_gl, name)},
    WU_GL_FUNCTIONS(WU_GL_ENTRY)
#undef WU_GL_ENTRY
};

bool wu_gl_load(wu_gl *gl, wu_gl_loader *loader, wu_problems *problems) {
    for (int i = 0; i < WU_COUNT(functions); i++) {
        void *function = loader(functions[i].name);
        if (!function)
            return wu_error(
                problems, (wu_place){0}, "no-opengl",
                "OpenGL 3.3 is not available (%s is missing); install or update the graphics driver",
                functions[i].name);
        memcpy((char *)gl + functions[i].offset, &function, sizeof function);
    }
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->largest_texture);
    return true;
}

const char *wu_gl_source(const char *file) {
    return wu_embedded_file(wu_shader_files, file)->bytes;
}

static bool attach(const wu_gl *gl, GLuint program, GLenum stage, const char *header,
                   const char *source, wu_gl_log *log) {
    wu_buffer text = {0};
    wu_buffer_format(&text, "%s%s", header, source);
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, (const char *const[]){text.bytes}, NULL);
    free(text.bytes);
    gl->CompileShader(shader);
    GLint compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) gl->AttachShader(program, shader);
    else gl->GetShaderInfoLog(shader, sizeof log->text, NULL, log->text);
    gl->DeleteShader(shader); // it lasts while it is attached
    return compiled;
}

GLuint wu_gl_build(const wu_gl *gl, const char *header, const char *vertex, const char *fragment,
                   wu_gl_log *log) {
    log->text[0] = 0;
    GLuint program = gl->CreateProgram();
    if (attach(gl, program, GL_VERTEX_SHADER, header, vertex, log) &&
        attach(gl, program, GL_FRAGMENT_SHADER, header, fragment, log)) {
        GLint linked = 0;
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked) return program;
        gl->GetProgramInfoLog(program, sizeof log->text, NULL, log->text);
    }
    gl->DeleteProgram(program);
    return 0;
}

void wu_gl_refused(const char *file, const wu_gl_log *log, wu_problems *problems) {
    wu_error(problems, (wu_place){0}, "no-opengl",
             "the graphics driver refuses the shader %s (%.500s); update the driver", file,
             log->text);
}

GLuint wu_gl_program(const wu_gl *gl, const char *vertex_file, const char *fragment_file,
                     wu_problems *problems) {
    wu_gl_log log;
    GLuint program = wu_gl_build(gl, WU_GLSL_HEADER, wu_gl_source(vertex_file),
                                 wu_gl_source(fragment_file), &log);
    if (!program) wu_gl_refused(fragment_file, &log, problems);
    return program;
}

GLuint wu_gl_texture(const wu_gl *gl) {
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void wu_send_uniform(const wu_gl *gl, GLint location, wu_uniform_sort sort,
                     const wu_uniform *value) {
    wu_color color = value->color;
    float r = (float)color.r / 255, g = (float)color.g / 255, b = (float)color.b / 255;
    switch (sort) {
    case WU_UNIFORM_FLOAT: gl->Uniform1f(location, value->number); break;
    case WU_UNIFORM_INT: gl->Uniform1i(location, value->whole); break;
    case WU_UNIFORM_BOOL: gl->Uniform1i(location, value->truth); break;
    case WU_UNIFORM_PAIR: gl->Uniform2f(location, value->pair.x, value->pair.y); break;
    case WU_UNIFORM_RGB: gl->Uniform3f(location, r, g, b); break;
    case WU_UNIFORM_RGBA: gl->Uniform4f(location, r, g, b, (float)color.a / 255); break;
    default: break;
    }
}
