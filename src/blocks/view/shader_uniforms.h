// Reads a shader's uniforms, with their comments, into the fields of its component.
#ifndef WU_BLOCKS_VIEW_SHADER_UNIFORMS_H
#define WU_BLOCKS_VIEW_SHADER_UNIFORMS_H

#include "data/kind.h"
#include "world/shader.h"

#define WU_GLSL_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct {
    wu_reader *reader;
    wu_shader *shader;
    wu_field *fields;
    int samplers, numbers;
} wu_shader_reading;

// In each of these, `at` points into the shader's source.
wu_place wu_place_in_shader(const wu_shader_reading *job, const char *at);
// Moves past the next word on the line, and returns it interned; NULL if there is none.
const char *wu_take_glsl_word(wu_shader_reading *job, const char **at);
// From just after the word "uniform".
void wu_read_uniform(wu_shader_reading *job, const char *at);

#endif
