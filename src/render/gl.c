#include "render/gl.h"

#include "base/embedded.h"

extern const wu_embedded wu_shader_files[];

// The shaders are in the part of GLSL that 3.30 and ES 3.00 share; only this line differs.
static const char shader_header[] = "#version 330 core\n";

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

static bool refused(const char *file, const char *log, wu_problems *problems) {
    return wu_error(problems, (wu_place){0}, "no-opengl",
                    "the graphics driver refuses the shader %s (%s); update the driver", file, log);
}

static bool attach(const wu_gl *gl, GLuint program, GLenum stage, const char *file,
                   wu_problems *problems) {
    const char *sources[] = {shader_header, wu_embedded_file(wu_shader_files, file)->bytes};
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, WU_COUNT(sources), sources, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char log[512] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) gl->AttachShader(program, shader);
    else gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->DeleteShader(shader); // it lasts while it is attached
    return compiled || refused(file, log, problems);
}

GLuint wu_gl_program(const wu_gl *gl, const char *vertex_file, const char *fragment_file,
                     wu_problems *problems) {
    GLuint program = gl->CreateProgram();
    if (attach(gl, program, GL_VERTEX_SHADER, vertex_file, problems) &&
        attach(gl, program, GL_FRAGMENT_SHADER, fragment_file, problems)) {
        GLint linked = 0;
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked) return program;
        char log[512] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        refused(vertex_file, log, problems);
    }
    gl->DeleteProgram(program);
    return 0;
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
