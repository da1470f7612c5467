// The programs of volumes. A shader's uniforms become plain variables, which each copy fills from
// its row of a table, so that copies with different values share a call.
#include "render/space/inside.h"

#include "render/noise.h"

#include <stdlib.h>

static const wu_recipe recipe = {"space.volume.vertex.glsl", {"space.volume.glsl"}};

// Returns how many numbers there are.
static int write_taking(wu_buffer *text, const wu_shader *shader) {
    static const char *const types[] = {
        [WU_UNIFORM_FLOAT] = "float", [WU_UNIFORM_INT] = "int",  [WU_UNIFORM_BOOL] = "bool",
        [WU_UNIFORM_PAIR] = "vec2",   [WU_UNIFORM_RGB] = "vec3", [WU_UNIFORM_RGBA] = "vec4"};
    int taken = 0;
    wu_buffer_format(text, "void wu_take_numbers() {");
    for (int i = 0; i < shader->parameter_count; i++) {
        wu_uniform_sort sort = shader->parameters[i].sort;
        wu_buffer_format(text, " %s = %s(", shader->parameters[i].name, types[sort]);
        for (int part = 0; part < wu_numbers_in(sort); part++, taken++)
            wu_buffer_format(text, "%swu_numbers[%d][%d]", part ? ", " : "", taken / 4, taken % 4);
        wu_buffer_format(text, ");");
    }
    wu_buffer_format(text, "}\n");
    return taken;
}

wu_space_program wu_build_volume(wu_stage *stage, int features, const wu_shader *shader,
                                 const char *version, wu_gl_log *log) {
    wu_buffer start = {0}, ending = {0};
    wu_add_noise(&ending, shader->source);
    wu_buffer_format(&ending, "#define uniform\n#line 1\n%s\n",
                     shader->source[0] ? shader->source : "vec4 volume() { return vec4(0.0); }");
    int numbers = write_taking(&ending, shader);
    wu_buffer_format(&start, "%s#define WU_NUMBER_ROWS %d\n", version,
                     (int)wu_max((numbers + 3) / 4, 1));
    wu_space_program program =
        wu_build_variant(stage, (wu_permutation){&recipe, features | WU_WITH_OWN},
                         &(wu_own_text){start.bytes, "", "", ending.bytes}, log);
    free(start.bytes);
    free(ending.bytes);
    return program;
}

bool wu_use_for_volume(wu_stage *stage, const wu_shader *shader) {
    const wu_own_program *own =
        wu_own_program_for(stage, (wu_permutation){&recipe, wu_eye_features(stage)}, shader);
    if (own->program.name) wu_use_program(stage, &own->program);
    return own->program.name != 0;
}
