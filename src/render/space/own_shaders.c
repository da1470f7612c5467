// The programs of materials that bring their own shader. Each is a variant of a stock one with the
// game's text at the end of both stages, kept under a hash of that text, so an edit makes a new
// one.
#include "render/space/inside.h"

#include "assets/sheet.h"
#include "base/text.h"
#include "render/noise.h"
#include "render/shader_log.h"

#include <stdlib.h>

// A broken one is soon forgotten, so that an edit which brings its fault back is warned of again.
enum { IDLE_FRAMES = 36000, IDLE_FRAMES_IF_BROKEN = 20 };

static wu_space_program build(wu_stage *stage, wu_permutation variant, const wu_shader *shader,
                              const char *version, wu_gl_log *log) {
    if (shader->shape) return wu_build_volume(stage, variant.features, shader, version, log);
    wu_buffer vertex = {0}, fragment = {0};
    if (shader->has_vertex) wu_add_noise(&vertex, shader->source);
    if (shader->has_surface) wu_add_noise(&fragment, shader->source);
    wu_buffer_format(&vertex, "#define IN_VERTEX_STAGE 1\n%s#line 1\n%s\n",
                     wu_gl_source("space.own.glsl"),
                     shader->has_vertex ? shader->source : "void vertex() {}");
    wu_buffer_format(&fragment, "#line 1\n%s\n",
                     shader->has_surface ? shader->source : "void surface() {}");
    wu_buffer given = {0};
    wu_buffer_format(&given, "#define IN_VERTEX_STAGE 0\n%s", wu_gl_source("space.own.glsl"));
    variant.features |= WU_WITH_OWN;
    wu_space_program program = wu_build_variant(
        stage, variant, &(wu_own_text){version, vertex.bytes, given.bytes, fragment.bytes}, log);
    free(vertex.bytes);
    free(fragment.bytes);
    free(given.bytes);
    return program;
}

const wu_own_program *wu_own_program_for(wu_stage *stage, wu_permutation variant,
                                         const wu_shader *shader) {
    for (int i = 0; i < stage->own_programs.count; i++) {
        wu_own_program *own = &stage->own_programs.items[i];
        const wu_permutation *its = &own->program.variant;
        if (own->key == shader->key &&
            (!own->program.name || (its->recipe == variant.recipe && its->lamps == variant.lamps &&
                                    its->features == (variant.features | WU_WITH_OWN)))) {
            own->idle_frames = 0;
            return own;
        }
    }
    wu_gl_log log;
    wu_own_program *own = WU_PUSH(&stage->own_programs);
    *own = (wu_own_program){build(stage, variant, shader, WU_GLSL_HEADER, &log), shader->key};
    GLuint name = own->program.name;
    if (!name) {
        wu_shader_log how = {shader->file, .as_warnings = true,
                             .advice = "until it is mended, it is left out"};
        wu_report_shader_log(&how, log.text, stage->problems);
        return own;
    }
    own->eye_place = stage->gl->GetUniformLocation(name, "wu_eye_place");
    for (int i = 0; i < shader->parameter_count; i++)
        own->parameters[i] = stage->gl->GetUniformLocation(name, shader->parameters[i].name);
    return own;
}

static bool bind_image(wu_stage *stage, int unit, const wu_asset *sheet) {
    stage->gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    bool bound = wu_bind_space_image(stage, sheet ? &((const wu_sheet *)sheet->data)->image : NULL,
                                     false, false);
    stage->gl->ActiveTexture(GL_TEXTURE0);
    return bound;
}

static bool send_parameters(wu_stage *stage, const wu_own_program *own, const wu_shader *shader,
                            const wu_shading *values) {
    const wu_gl *gl = stage->gl;
    wu_point eye = wu_shader_eye(stage->space);
    gl->Uniform3f(own->eye_place, eye.x, eye.y, eye.z);
    for (int i = 0, unit = WU_SPACE_UNITS; i < shader->parameter_count; i++) {
        wu_uniform_sort sort = shader->parameters[i].sort;
        wu_send_uniform(gl, own->parameters[i], sort, &values->values[i]);
        if (sort != WU_UNIFORM_IMAGE) continue;
        if (!bind_image(stage, unit, values->values[i].sheet)) return false;
        gl->Uniform1i(own->parameters[i], unit++);
    }
    return true;
}

const wu_space_program *wu_use_for_material(wu_stage *stage, wu_permutation variant,
                                            const wu_material *material) {
    variant.features |= wu_eye_features(stage);
    const wu_shader *shader = (const wu_shader *)material->shader.type;
    const wu_shading *values = material->shader.data;
    const wu_own_program *own =
        shader && values->enabled ? wu_own_program_for(stage, variant, shader) : NULL;
    if (!own || !own->program.name) return wu_use_variant(stage, variant);
    wu_use_program(stage, &own->program);
    return send_parameters(stage, own, shader, values) ? &own->program : NULL;
}

void wu_age_own_programs(wu_stage *stage, bool all) {
    int kept = 0;
    for (int i = 0; i < stage->own_programs.count; i++) {
        wu_own_program *own = &stage->own_programs.items[i];
        if (all || ++own->idle_frames > (own->program.name ? IDLE_FRAMES : IDLE_FRAMES_IF_BROKEN))
            stage->gl->DeleteProgram(own->program.name);
        else stage->own_programs.items[kept++] = *own;
    }
    stage->own_programs.count = kept;
}

static bool builds(wu_stage *stage, const wu_shader *shader, const char *version, wu_gl_log *log) {
    wu_permutation variant = {&wu_transparent_recipe, WU_WITH_FORWARD};
    GLuint name = build(stage, variant, shader, version, log).name;
    stage->gl->DeleteProgram(name);
    stage->program_in_use = 0;
    return name != 0;
}

void wu_stage_check(wu_stage *stage, const wu_shader *shader, wu_problems *problems) {
    static const char es_version[] = "#version 300 es\n";
    wu_gl_log log;
    if (!builds(stage, shader, WU_GLSL_HEADER, &log)) {
        wu_report_shader_log(&(wu_shader_log){shader->file, .advice = "mend the shader"}, log.text,
                             problems);
    } else if (builds(stage, &(wu_shader){.source = "", .shape = shader->shape}, es_version,
                      &log) &&
               !builds(stage, shader, es_version, &log)) {
        wu_shader_log how = {shader->file, .as_warnings = true,
                             .advice =
                                 "it works here, but keep to GLSL ES 3.00 for other machines"};
        wu_report_shader_log(&how, log.text, problems);
    }
}
