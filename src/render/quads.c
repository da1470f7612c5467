#include "render/quads.h"

#include "world/lens.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// quad.vertex.glsl knows this layout too.
enum { QUADS_PER_ROW = 256, TEXEL_SIZE = 16, TEXELS_PER_ROW = QUADS_PER_ROW * 36 / TEXEL_SIZE };
_Static_assert(sizeof(wu_quad) == 36 && offsetof(wu_quad, left) == 24, "a quad is nine words");

// A longer list is sent in parts.
enum { MOST_ROWS = 256, MOST_QUADS = MOST_ROWS * QUADS_PER_ROW, INDICES_PER_QUAD = 6 };

static bool set_up(wu_quads *quads, const wu_gl *gl, wu_problems *problems) {
    quads->program = wu_gl_program(gl, "quad.vertex.glsl", "quad.fragment.glsl", problems);
    if (!quads->program) return false;
    gl->UseProgram(quads->program);
    gl->Uniform1i(gl->GetUniformLocation(quads->program, "quads"), 1);
    quads->view_uniform = gl->GetUniformLocation(quads->program, "view");
    return true;
}

static void make_room(wu_quads *quads, const wu_gl *gl, int rows) {
    static const uint32_t corners[INDICES_PER_QUAD] = {0, 1, 2, 2, 1, 3};
    quads->rows = (int)wu_clamp((int64_t)quads->rows * 2, rows, MOST_ROWS);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, TEXELS_PER_ROW, quads->rows, 0, GL_RGBA_INTEGER,
                   GL_UNSIGNED_INT, NULL);
    uint32_t count = (uint32_t)quads->rows * QUADS_PER_ROW * INDICES_PER_QUAD;
    uint32_t *indices = wu_alloc(count * sizeof *indices);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = i / INDICES_PER_QUAD * 4 + corners[i % INDICES_PER_QUAD];
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, quads->indices);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                   GL_STATIC_DRAW);
    free(indices);
}

static void send(wu_quads *quads, const wu_gl *gl, const wu_quad *from, int count) {
    int full_rows = count / QUADS_PER_ROW, rest = count % QUADS_PER_ROW;
    gl->ActiveTexture(GL_TEXTURE1);
    gl->BindTexture(GL_TEXTURE_2D, quads->words);
    if (full_rows + (rest > 0) > quads->rows) make_room(quads, gl, full_rows + (rest > 0));
    if (full_rows)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TEXELS_PER_ROW, full_rows, GL_RGBA_INTEGER,
                          GL_UNSIGNED_INT, from);
    if (rest) {
        // The list need not end on a whole texel, and nothing may be read past its end.
        wu_quad row[QUADS_PER_ROW] = {0};
        memcpy(row, from + (count - rest), (size_t)rest * sizeof *row);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, full_rows, TEXELS_PER_ROW, 1, GL_RGBA_INTEGER,
                          GL_UNSIGNED_INT, row);
    }
    gl->ActiveTexture(GL_TEXTURE0);
}

static void draw_range(const wu_gl *gl, int first, int count) {
    uintptr_t offset = (uintptr_t)first * INDICES_PER_QUAD * sizeof(uint32_t);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in a buffer as a pointer
    gl->DrawElements(GL_TRIANGLES, count * INDICES_PER_QUAD, GL_UNSIGNED_INT, (const void *)offset);
}

void wu_quads_begin(wu_quads *quads, const wu_gl *gl) {
    if (!quads->vertex_array) {
        gl->GenVertexArrays(1, &quads->vertex_array);
        gl->GenBuffers(1, &quads->indices);
        quads->words = wu_gl_texture(gl);
    }
    quads->sent_from = quads->sent_to = 0;
    gl->BindVertexArray(quads->vertex_array);
    gl->Enable(GL_BLEND);
}

static void draw_whole(wu_quads *quads, const wu_gl *gl, const wu_draw_list *list,
                       const wu_batch *batch) {
    for (int next = batch->first, end = next + batch->count, count; next < end; next += count) {
        if (next < quads->sent_from || next >= quads->sent_to) {
            quads->sent_from = next - next % MOST_QUADS;
            quads->sent_to = (int)wu_min((int64_t)quads->sent_from + MOST_QUADS, list->quads.count);
            send(quads, gl, list->quads.items + quads->sent_from,
                 quads->sent_to - quads->sent_from);
        }
        count = (int)wu_min(end, quads->sent_to) - next;
        draw_range(gl, next - quads->sent_from, count);
    }
}

static int stretched(int pixels, int to, int from) {
    return (int)lround((double)pixels * to / from);
}

static void cut_to(const wu_gl *gl, wu_rect area, wu_rect view, wu_rect viewport) {
    int left = stretched(area.x - view.x, viewport.width, view.width);
    int right = stretched(area.x + area.width - view.x, viewport.width, view.width);
    int top = stretched(area.y - view.y, viewport.height, view.height);
    int bottom = stretched(area.y + area.height - view.y, viewport.height, view.height);
    gl->Scissor(viewport.x + left, viewport.y + (int)wu_min(top, bottom), right - left,
                abs(bottom - top));
}

void wu_quads_draw_batch(wu_quads *quads, const wu_gl *gl, const wu_draw_list *list,
                         const wu_batch *batch, wu_rect view) {
    if (!batch->lens.mask) {
        draw_whole(quads, gl, list, batch);
        return;
    }
    wu_rect areas[4], unmoved = {0, 0, view.width, abs(view.height)};
    int count = wu_open_areas(list, &list->masks.items[batch->lens.mask - 1], areas);
    gl->Enable(GL_SCISSOR_TEST);
    for (const wu_rect *area = areas; area < areas + count; area++) {
        if (area->width <= 0 || area->height <= 0) continue;
        cut_to(gl, *area, view, quads->viewport.width ? quads->viewport : unmoved);
        draw_whole(quads, gl, list, batch);
    }
    gl->Disable(GL_SCISSOR_TEST);
}

bool wu_quads_draw(wu_quads *quads, const wu_gl *gl, const wu_draw_list *list, wu_rect view,
                   wu_problems *problems) {
    if (!list->quads.count) return true;
    if (!quads->program && !set_up(quads, gl, problems)) return false;
    wu_quads_begin(quads, gl);
    gl->UseProgram(quads->program);
    gl->Uniform4f(quads->view_uniform, (float)view.x, (float)view.y, (float)view.width,
                  (float)view.height);
    for (int i = 0; i < list->batches.count; i++) {
        const wu_batch *batch = &list->batches.items[i];
        if (!wu_textures_bind(&quads->textures, gl, batch->style.image, problems)) return false;
        if (batch->style.additive) gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
        else gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        wu_quads_draw_batch(quads, gl, list, batch, view);
    }
    return true;
}

void wu_quads_free(wu_quads *quads, const wu_gl *gl) {
    wu_textures_free(&quads->textures, gl);
    gl->DeleteTextures(1, &quads->words);
    gl->DeleteBuffers(1, &quads->indices);
    gl->DeleteVertexArrays(1, &quads->vertex_array);
    gl->DeleteProgram(quads->program);
    *quads = (wu_quads){0};
}
