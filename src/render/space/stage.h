// Draws a frame's wu_draw_space. docs/rendering.md tells of the passes, which are, in order:
//
//   the sun's shadow map, and the G-buffer   stage.c, with meshes.c
//   ambient occlusion                        finish.c
//   light, fog, sky and tone mapping         lighting.c, with survey.c
//   what is transparent                      forward.c, with billboards.c
//   glow and anti-aliasing                   finish.c
//
// rehearsal.c builds their programs ahead of need.
//
// Light is summed and tone mapped in one shader, so every picture has eight bits a channel. That is
// what a software renderer is fastest at, and it asks for no float targets, which WebGL 2 may lack.
#ifndef WU_RENDER_SPACE_STAGE_H
#define WU_RENDER_SPACE_STAGE_H

#include "render/gl.h"

typedef struct wu_stage wu_stage;

// Where a picture goes.
typedef struct {
    GLuint framebuffer;
    wu_rect area;
    bool upside_down; // a window's row 0 is its bottom
} wu_outlet;

// `software` says that there is no graphics card.
wu_stage *wu_stage_open(const wu_gl *gl, bool software);
void wu_stage_close(wu_stage *stage);

// Leaves the outlet bound, with its area as the viewport, and all else as quads expect it.
bool wu_stage_draw(wu_stage *stage, const wu_draw_space *space, wu_outlet outlet,
                   wu_problems *problems);
// Whether drawing this begins with building programs. A stage that is not open yet is NULL.
bool wu_stage_will_rehearse(const wu_stage *stage, const wu_draw_space *space);
// Call once a frame. Drops the meshes and textures that have long been unused.
void wu_stage_age(wu_stage *stage);
// Reports what the driver finds wrong with a material's own shader, or a volume's.
void wu_stage_check(wu_stage *stage, const wu_shader *shader, wu_problems *problems);
// Of the last frame drawn.
wu_render_counts wu_stage_counts(const wu_stage *stage);

#endif
