// The programs of frames with effects. Each is built when it is first needed.
#ifndef WU_RENDER_PROGRAMS_H
#define WU_RENDER_PROGRAMS_H

#include "render/gl.h"

// Texture units. A game's own samplers follow.
enum {
    WU_UNIT_IMAGE,
    WU_UNIT_QUADS,
    WU_UNIT_IMAGE_MARKS,
    WU_UNIT_BEHIND,
    WU_UNIT_BEHIND_MARKS,
    WU_UNIT_LIGHT_MAP,
    WU_UNIT_PALETTES,
    WU_UNITS
};

typedef struct {
    GLuint name;  // 0 for a game's that is broken
    uint64_t key; // of a game's
    int idle_frames;
    bool reads_behind;
    GLint view, frame, amounts, dark_color, density, look, mode; // see effects.common.glsl
    GLint parameters[WU_MOST_PARAMETERS];
} wu_program;

typedef enum {
    WU_SURFACE_PROGRAM,
    WU_LIGHT_PROGRAM,
    WU_REWORK_PROGRAM,
    WU_STOCK_PROGRAMS
} wu_stock_program;

// Zeroed, it is ready.
typedef struct {
    wu_program stock[WU_STOCK_PROGRAMS];
    WU_ARRAY(wu_program) of_games;
} wu_programs;

// NULL after an error.
const wu_program *wu_program_of(wu_programs *programs, const wu_gl *gl, wu_stock_program which,
                                wu_problems *problems);
// NULL if the shader is broken, which is warned of once. The pointer is good until the next call.
const wu_program *wu_program_of_game(wu_programs *programs, const wu_gl *gl,
                                     const wu_shader *shader, wu_problems *problems);
// Call once a frame. Drops those of a game's that have long been unused, as after an edit.
void wu_programs_age(wu_programs *programs, const wu_gl *gl);
void wu_programs_free(wu_programs *programs, const wu_gl *gl);

// Reports the shader's errors. Where the driver knows GLSL ES, also warns of what that refuses.
void wu_check_shader(const wu_gl *gl, const wu_shader *shader, wu_problems *problems);

#endif
