// The programs of 3D frames. Each is built when it is first needed.
#include "render/space/inside.h"

#include "base/text.h"

#include <stdlib.h>

static void write_header(wu_buffer *text, const char *version, wu_permutation variant) {
    static const char *const names[] = {
#define WU_FEATURE_NAME(name) #name,
        WU_FEATURES(WU_FEATURE_NAME)
#undef WU_FEATURE_NAME
    };
    wu_buffer_format(text, "%s#define LAMPS %d\n", version, variant.lamps);
    for (int i = 0; i < WU_COUNT(names); i++)
        wu_buffer_format(text, "#define %s %d\n", names[i], variant.features >> i & 1);
    wu_buffer_format(text, "%s", wu_gl_source("space.common.glsl"));
}

static void prepare(wu_stage *stage, wu_space_program *program) {
    static const char *const samplers[WU_SPACE_UNITS] = {
        "wu_texture",      "wu_skeleton",   "wu_shadow_map", "wu_cubemap",
        "wu_next_cubemap", "wu_more_lamps", "wu_depth",      "wu_colors",
        "wu_normals",      "wu_openness",   "wu_source",     "wu_finer",
        "wu_glow",         "wu_volumes",    "wu_behind",     "wu_next_shadow_map"};
    const wu_gl *gl = stage->gl;
    wu_use_program(stage, program);
    for (int i = 0; i < WU_SPACE_UNITS; i++)
        gl->Uniform1i(gl->GetUniformLocation(program->name, samplers[i]), i);
    program->material = gl->GetUniformLocation(program->name, "wu_material");
    program->plot = gl->GetUniformLocation(program->name, "wu_plot");
    program->lamps = gl->GetUniformLocation(program->name, "wu_lamps");
    program->more_range = gl->GetUniformLocation(program->name, "wu_more_range");
    program->step = gl->GetUniformLocation(program->name, "wu_step");
    program->is_subject = gl->GetUniformLocation(program->name, "wu_is_subject");
}

wu_space_program wu_build_variant(wu_stage *stage, wu_permutation variant, const wu_own_text *own,
                                  wu_gl_log *log) {
    const wu_recipe *recipe = variant.recipe;
    wu_own_text more = own ? *own : (wu_own_text){WU_GLSL_HEADER, "", "", ""};
    wu_buffer header = {0}, vertex = {0}, fragment = {0};
    write_header(&header, more.version, variant);
    wu_buffer_format(&vertex, "%s%s", wu_gl_source(recipe->vertex), more.vertex_ending);
    for (int i = 0; i < WU_COUNT(recipe->fragment) && recipe->fragment[i]; i++) {
        bool is_last = i + 1 == WU_COUNT(recipe->fragment) || !recipe->fragment[i + 1];
        wu_buffer_format(&fragment, "%s%s", is_last ? more.given : "",
                         wu_gl_source(recipe->fragment[i]));
    }
    wu_buffer_format(&fragment, "%s", more.fragment_ending);
    wu_space_program program = {
        variant, wu_gl_build(stage->gl, header.bytes, vertex.bytes, fragment.bytes, log)};
    free(header.bytes);
    free(vertex.bytes);
    free(fragment.bytes);
    if (program.name) prepare(stage, &program);
    return program;
}

void wu_use_program(wu_stage *stage, const wu_space_program *program) {
    if (stage->program_in_use != program->name) stage->gl->UseProgram(program->name);
    stage->program_in_use = program->name;
}

static const wu_space_program *built(const wu_stage *stage, wu_permutation variant) {
    for (int i = 0; i < stage->programs.count; i++) {
        const wu_permutation *its = &stage->programs.items[i].variant;
        if (its->recipe == variant.recipe && its->lamps == variant.lamps &&
            its->features == variant.features)
            return &stage->programs.items[i];
    }
    return NULL;
}

bool wu_has_variant(const wu_stage *stage, wu_permutation variant) {
    variant.features |= wu_eye_features(stage);
    return built(stage, variant) != NULL;
}

const wu_space_program *wu_use_variant(wu_stage *stage, wu_permutation variant) {
    variant.features |= wu_eye_features(stage);
    const wu_space_program *known = built(stage, variant);
    if (known) {
        wu_use_program(stage, known);
        return known;
    }
    wu_gl_log log;
    wu_space_program program = wu_build_variant(stage, variant, NULL, &log);
    if (!program.name) {
        wu_gl_refused(variant.recipe->fragment[0], &log, stage->problems);
        return NULL;
    }
    *WU_PUSH(&stage->programs) = program;
    return &stage->programs.items[stage->programs.count - 1];
}
