// Grid floors. Each is one call, which reads its cells and its ripples from two small pictures.
#include "render/space/inside.h"

static const wu_recipe recipe = {"space.paving.vertex.glsl", {"space.paving.glsl"}};

static void send_picture(const wu_gl *gl, int unit, GLuint *texture, const wu_color *pixels,
                         int width, int height) {
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (*texture) gl->BindTexture(GL_TEXTURE_2D, *texture);
    else *texture = wu_gl_texture(gl);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    gl->ActiveTexture(GL_TEXTURE0);
}

static void send_paving(wu_stage *stage, const wu_space_program *program, const wu_paving *paving) {
    const wu_gl *gl = stage->gl;
    const wu_color *cells = stage->space->paving_colors.items + paving->first_color;
    int columns = paving->columns, rows = paving->rows, fineness = paving->fineness;
    send_picture(gl, WU_SPACE_TEXTURE, &stage->paving[0], cells, columns, rows);
    send_picture(gl, WU_SPACE_SOURCE, &stage->paving[1],
                 fineness ? cells + (ptrdiff_t)columns * rows : &(wu_color){0},
                 fineness ? columns * fineness : 1, fineness ? rows * fineness : 1);
    wu_point corner = paving->corner;
    wu_color line = paving->line_color;
    gl->Uniform4fv(program->material, 2,
                   (const float[]){corner.x, corner.y, corner.z, paving->cell_size, (float)columns,
                                   (float)rows, paving->thickness, paving->emission});
    gl->Uniform4fv(program->step, 2,
                   (const float[8]){(float)line.r / 255, (float)line.g / 255, (float)line.b / 255,
                                    (float)line.a / 255, paving->line_width, paving->smoothing});
}

bool wu_draw_pavings(wu_stage *stage) {
    for (int i = 0; i < stage->space->pavings.count; i++) {
        const wu_paving *paving = &stage->space->pavings.items[i];
        const wu_space_program *program = wu_use_variant(stage, (wu_permutation){&recipe});
        if (!program) return false;
        send_paving(stage, program, paving);
        stage->gl->Disable(GL_CULL_FACE);
        stage->gl->BindVertexArray(stage->no_vertices);
        stage->gl->DrawArrays(GL_TRIANGLES, 0, paving->thickness > 0 ? 30 : 6);
        stage->counts.calls++;
    }
    return true;
}
