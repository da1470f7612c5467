#include "render/programs.h"

#include "base/text.h"
#include "render/noise.h"
#include "render/shader_log.h"

#include <stdlib.h>

// A broken one is soon forgotten, so that an edit which brings its fault back is warned of again.
enum { IDLE_FRAMES = 36000, IDLE_FRAMES_IF_BROKEN = 20 };

static const char plain_effect[] = "vec4 effect() { return picture(here); }\n";

// The parts are joined, since drivers differ in how they count the lines of several.
static GLuint build(const wu_gl *gl, const char *header, const char *file, const char *ending,
                    wu_gl_log *log, int *lines_before) {
    wu_buffer text = {0};
    wu_buffer_format(&text, "%s%s", wu_gl_source("effects.common.glsl"), wu_gl_source(file));
    wu_add_noise(&text, ending);
    *lines_before = 1; // the header
    for (size_t i = 0; i < text.length; i++) *lines_before += text.bytes[i] == '\n';
    wu_buffer_format(&text, "%s\n", ending);
    GLuint name = wu_gl_build(gl, header, wu_gl_source("quad.vertex.glsl"), text.bytes, log);
    free(text.bytes);
    return name;
}

static wu_program prepared(const wu_gl *gl, GLuint name) {
    static const char *const samplers[WU_UNITS] = {
        "wu_image",        "quads",        "wu_image_marks", "wu_behind",
        "wu_behind_marks", "wu_light_map", "wu_palettes"};
    gl->UseProgram(name);
    for (int i = 0; i < WU_UNITS; i++) gl->Uniform1i(gl->GetUniformLocation(name, samplers[i]), i);
    return (wu_program){
        .name = name,
        .reads_behind = gl->GetUniformLocation(name, "wu_behind") >= 0,
        .view = gl->GetUniformLocation(name, "view"),
        .frame = gl->GetUniformLocation(name, "wu_frame"),
        .amounts = gl->GetUniformLocation(name, "wu_amounts"),
        .dark_color = gl->GetUniformLocation(name, "wu_dark_color"),
        .density = gl->GetUniformLocation(name, "wu_density"),
        .look = gl->GetUniformLocation(name, "wu_look"),
        .mode = gl->GetUniformLocation(name, "wu_mode"),
    };
}

const wu_program *wu_program_of(wu_programs *programs, const wu_gl *gl, wu_stock_program which,
                                wu_problems *problems) {
    static const char *const files[WU_STOCK_PROGRAMS] = {
        "surface.fragment.glsl", "light.fragment.glsl", "rework.fragment.glsl"};
    wu_program *program = &programs->stock[which];
    if (program->name) return program;
    wu_gl_log log;
    int lines;
    GLuint name = build(gl, WU_GLSL_HEADER, files[which],
                        which == WU_SURFACE_PROGRAM ? plain_effect : "", &log, &lines);
    if (!name) {
        wu_gl_refused(files[which], &log, problems);
        return NULL;
    }
    *program = prepared(gl, name);
    return program;
}

static GLuint build_games(const wu_gl *gl, const char *header, const wu_shader *shader,
                          wu_shader_log how, wu_problems *problems) {
    wu_gl_log log;
    how.file = shader->file;
    GLuint name =
        build(gl, header, "surface.fragment.glsl", shader->source, &log, &how.lines_before);
    if (!name) wu_report_shader_log(&how, log.text, problems);
    return name;
}

const wu_program *wu_program_of_game(wu_programs *programs, const wu_gl *gl,
                                     const wu_shader *shader, wu_problems *problems) {
    wu_program *program = NULL;
    for (int i = 0; i < programs->of_games.count; i++)
        if (programs->of_games.items[i].key == shader->key) program = &programs->of_games.items[i];
    if (!program) {
        wu_shader_log how = {.as_warnings = true, .advice = "until it is mended, it is left out"};
        GLuint name = build_games(gl, WU_GLSL_HEADER, shader, how, problems);
        program = WU_PUSH(&programs->of_games);
        *program = name ? prepared(gl, name) : (wu_program){0};
        program->key = shader->key;
        for (int i = 0; name && i < shader->parameter_count; i++)
            program->parameters[i] = gl->GetUniformLocation(name, shader->parameters[i].name);
    }
    program->idle_frames = 0;
    return program->name ? program : NULL;
}

void wu_programs_age(wu_programs *programs, const wu_gl *gl) {
    int kept = 0;
    for (int i = 0; i < programs->of_games.count; i++) {
        wu_program *program = &programs->of_games.items[i];
        if (++program->idle_frames > (program->name ? IDLE_FRAMES : IDLE_FRAMES_IF_BROKEN))
            gl->DeleteProgram(program->name);
        else programs->of_games.items[kept++] = *program;
    }
    programs->of_games.count = kept;
}

void wu_programs_free(wu_programs *programs, const wu_gl *gl) {
    for (int i = 0; i < WU_STOCK_PROGRAMS; i++) gl->DeleteProgram(programs->stock[i].name);
    for (int i = 0; i < programs->of_games.count; i++)
        gl->DeleteProgram(programs->of_games.items[i].name);
    free(programs->of_games.items);
    *programs = (wu_programs){0};
}

void wu_check_shader(const wu_gl *gl, const wu_shader *shader, wu_problems *problems) {
    static const char es_header[] = "#version 300 es\n";
    GLuint name = build_games(gl, WU_GLSL_HEADER, shader,
                              (wu_shader_log){.advice = "mend the shader"}, problems);
    if (!name) return;
    gl->DeleteProgram(name);
    wu_gl_log log;
    int lines;
    name = build(gl, es_header, "surface.fragment.glsl", plain_effect, &log, &lines);
    if (!name) return;
    gl->DeleteProgram(name);
    wu_shader_log how = {.as_warnings = true,
                         .advice = "it works here, but keep to GLSL ES 3.00 for other machines"};
    gl->DeleteProgram(build_games(gl, es_header, shader, how, problems));
}
