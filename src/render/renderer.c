#include "render/renderer.h"

#include "render/passes.h"
#include "render/space/stage.h"

#include <stdlib.h>
#include <string.h>

// The side of the pieces that a picture is drawn in.
enum { LARGEST_PIECE = 2048 };

struct wu_renderer {
    wu_gl gl;
    wu_quads quads;
    wu_passes passes;
    wu_stage *stage; // or NULL, until a frame is in 3D
    wu_render_counts counts;
    GLuint framebuffer, target;
    int width, height;            // of the target
    GLuint program, vertex_array; // for showing it
    GLuint overlay;               // the program that shows it over 3D
};

wu_renderer *wu_renderer_open(wu_gl_loader *loader, wu_problems *problems) {
    wu_gl gl = {0};
    if (!wu_gl_load(&gl, loader, problems)) return NULL;
    wu_renderer *renderer = wu_alloc(sizeof *renderer);
    renderer->gl = gl;
    gl.GenFramebuffers(1, &renderer->framebuffer);
    gl.GenVertexArrays(1, &renderer->vertex_array);
    renderer->target = wu_gl_texture(&gl);
    return renderer;
}

void wu_renderer_close(wu_renderer *renderer) {
    if (!renderer) return;
    wu_stage_close(renderer->stage);
    wu_passes_free(&renderer->passes, &renderer->gl);
    wu_quads_free(&renderer->quads, &renderer->gl);
    renderer->gl.DeleteFramebuffers(1, &renderer->framebuffer);
    renderer->gl.DeleteTextures(1, &renderer->target);
    renderer->gl.DeleteVertexArrays(1, &renderer->vertex_array);
    renderer->gl.DeleteProgram(renderer->program);
    renderer->gl.DeleteProgram(renderer->overlay);
    free(renderer);
}

static bool bind_target(wu_renderer *renderer, int width, int height, wu_problems *problems) {
    const wu_gl *gl = &renderer->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->framebuffer);
    if (renderer->width && width == renderer->width && height == renderer->height) return true;
    renderer->width = 0;
    gl->BindTexture(GL_TEXTURE_2D, renderer->target);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, renderer->target,
                             0);
    if (wu_max(width, height) > gl->largest_texture ||
        gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return wu_error(
            problems, (wu_place){0}, "too-large",
            "this graphics card cannot draw a screen of %dx%d pixels; use 1 to %d a side", width,
            height, gl->largest_texture);
    renderer->width = width;
    renderer->height = height;
    return true;
}

// Leaves part of the list's screen in the bound framebuffer, with its top in row 0.
static bool draw(wu_renderer *renderer, const wu_draw_list *list, wu_rect part,
                 wu_problems *problems) {
    const wu_gl *gl = &renderer->gl;
    renderer->counts = (wu_render_counts){0};
    if (!bind_target(renderer, part.width, part.height, problems)) return false;
    if (list->effects.on)
        return wu_passes_draw(&renderer->passes, &renderer->quads, gl, list, part,
                              (wu_backdrop){part.width, part.height}, problems);
    wu_color color = list->background;
    float alpha = (float)color.a / 255, scale = alpha / 255;
    gl->Viewport(0, 0, part.width, part.height);
    gl->ClearColor((float)color.r * scale, (float)color.g * scale, (float)color.b * scale, alpha);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    return wu_quads_draw(&renderer->quads, gl, list, part, problems);
}

static void cover_with(const wu_renderer *renderer, GLuint program, GLuint texture, GLint filter) {
    const wu_gl *gl = &renderer->gl;
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->UseProgram(program);
    gl->BindVertexArray(renderer->vertex_array);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

// Quads that are drawn straight at a scale that is not whole have pixels of two widths, which
// spoils text. So they are drawn at the screen's size, and that is stretched over the window.
static bool overlay_quads(wu_renderer *renderer, const wu_draw_list *list, wu_rect area,
                          wu_problems *problems) {
    const wu_gl *gl = &renderer->gl;
    if (!list->quads.count) return true;
    if (!renderer->overlay)
        renderer->overlay =
            wu_gl_program(gl, "screen.vertex.glsl", "overlay.fragment.glsl", problems);
    if (!renderer->overlay || !bind_target(renderer, list->width, list->height, problems))
        return false;
    gl->Viewport(0, 0, list->width, list->height);
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    if (!wu_quads_draw(&renderer->quads, gl, list, (wu_rect){0, 0, list->width, list->height},
                       problems))
        return false;
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->Viewport(area.x, area.y, area.width, area.height);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    cover_with(renderer, renderer->overlay, renderer->target, GL_LINEAR);
    return true;
}

// With effects, the outlet must be the target, and the picture is left as `draw` leaves it.
static bool draw_in_3d(wu_renderer *renderer, const wu_draw_list *list, wu_outlet outlet,
                       wu_problems *problems) {
    const wu_gl *gl = &renderer->gl;
    if (!renderer->stage) renderer->stage = wu_stage_open(gl, wu_renderer_is_software(renderer));
    if (!wu_stage_draw(renderer->stage, &list->space, outlet, problems)) return false;
    renderer->counts = wu_stage_counts(renderer->stage);
    if (!outlet.framebuffer &&
        (outlet.area.width % list->width || outlet.area.height % list->height))
        return overlay_quads(renderer, list, outlet.area, problems);
    wu_rect view = {0, 0, list->width, list->height};
    if (outlet.upside_down) view = (wu_rect){0, list->height, list->width, -list->height};
    wu_backdrop backdrop = {outlet.area.width, outlet.area.height, outlet.framebuffer};
    renderer->quads.viewport = outlet.area;
    bool drawn = list->effects.on ? wu_passes_draw(&renderer->passes, &renderer->quads, gl, list,
                                                   view, backdrop, problems)
                                  : wu_quads_draw(&renderer->quads, gl, list, view, problems);
    renderer->quads.viewport = (wu_rect){0};
    return drawn;
}

static bool draw_target_in_3d(wu_renderer *renderer, const wu_draw_list *list, int width,
                              int height, wu_problems *problems) {
    return bind_target(renderer, width, height, problems) &&
           draw_in_3d(renderer, list, (wu_outlet){renderer->framebuffer, {0, 0, width, height}},
                      problems);
}

// Returns the screen's area in the window's own rows.
static wu_rect clear_window(const wu_gl *gl, const wu_letterbox *letterbox) {
    wu_rect to = letterbox->screen;
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->ClearColor(0, 0, 0, 1);
    if (to.width < letterbox->width || to.height < letterbox->height)
        gl->Clear(GL_COLOR_BUFFER_BIT);
    return (wu_rect){to.x, letterbox->height - to.y - to.height, to.width, to.height};
}

// glBlitFramebuffer would do, but Mesa's software driver compiles shaders for it at every start,
// whereas it keeps ours in its cache.
static bool present(wu_renderer *renderer, const wu_draw_effects *effects,
                    const wu_letterbox *letterbox, wu_problems *problems) {
    const wu_gl *gl = &renderer->gl;
    if (!renderer->program)
        renderer->program =
            wu_gl_program(gl, "screen.vertex.glsl", "screen.fragment.glsl", problems);
    if (!renderer->program) return false;
    wu_rect to = clear_window(gl, letterbox);
    gl->Viewport(to.x, to.y, to.width, to.height);
    // Shrinking blends, so that thin lines do not vanish; but that would leave a palette.
    GLint filter = to.width < renderer->width && !effects->palette_count ? GL_LINEAR : GL_NEAREST;
    gl->Disable(GL_BLEND);
    cover_with(renderer, renderer->program,
               effects->on ? renderer->passes.targets[WU_ON_SCREEN].colors : renderer->target,
               filter);
    return true;
}

static void age(wu_renderer *renderer) {
    wu_textures_age(&renderer->quads.textures, &renderer->gl);
    wu_programs_age(&renderer->passes.programs, &renderer->gl);
    if (renderer->stage) wu_stage_age(renderer->stage);
}

bool wu_renderer_will_rehearse(const wu_renderer *renderer, const wu_draw_list *list) {
    return wu_stage_will_rehearse(renderer->stage, &list->space);
}

bool wu_renderer_show(wu_renderer *renderer, const wu_draw_list *list,
                      const wu_letterbox *letterbox, wu_problems *problems) {
    const wu_gl *gl = &renderer->gl;
    wu_rect to = letterbox->screen;
    bool in_3d = list->space.eye.on, straight = in_3d && !list->effects.on, drawn;
    if (straight)
        drawn =
            draw_in_3d(renderer, list, (wu_outlet){0, clear_window(gl, letterbox), true}, problems);
    else if (in_3d) drawn = draw_target_in_3d(renderer, list, to.width, to.height, problems);
    else drawn = draw(renderer, list, (wu_rect){0, 0, list->width, list->height}, problems);
    if (!drawn) return false;
    age(renderer);
    return straight || present(renderer, &list->effects, letterbox, problems);
}

static void bind_kept(const wu_gl *gl, unsigned *texture) {
    gl->ActiveTexture(GL_TEXTURE0);
    if (!*texture) *texture = wu_gl_texture(gl);
    gl->BindTexture(GL_TEXTURE_2D, *texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

bool wu_renderer_to_texture(wu_renderer *renderer, const wu_draw_list *list, int width, int height,
                            unsigned *texture, bool is_resized, wu_problems *problems) {
    const wu_gl *gl = &renderer->gl;
    if (!(list->space.eye.on ? draw_target_in_3d(renderer, list, width, height, problems)
                             : draw(renderer, list, (wu_rect){0, 0, width, height}, problems)))
        return false;
    bind_kept(gl, texture);
    if (is_resized)
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       NULL);
    gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    return true;
}

bool wu_renderer_upload(wu_renderer *renderer, const wu_image *image, unsigned *texture) {
    const wu_gl *gl = &renderer->gl;
    if (wu_max(image->width, image->height) > gl->largest_texture) return false;
    bind_kept(gl, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, image->pixels);
    return true;
}

void wu_renderer_free_texture(wu_renderer *renderer, unsigned texture) {
    renderer->gl.DeleteTextures(1, &texture);
}

void wu_renderer_clear(wu_renderer *renderer, wu_color color) {
    const wu_gl *gl = &renderer->gl;
    age(renderer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

wu_render_counts wu_renderer_counts(const wu_renderer *renderer) {
    return renderer->counts;
}

bool wu_renderer_show_over(wu_renderer *renderer, const wu_draw_list *list, wu_problems *problems) {
    renderer->gl.Viewport(0, 0, list->width, list->height);
    wu_rect upside_down = {0, list->height, list->width, -list->height}; // a window's row 0 is last
    return wu_quads_draw(&renderer->quads, &renderer->gl, list, upside_down, problems);
}

void wu_renderer_check(wu_renderer *renderer, const wu_shader *shader, wu_problems *problems) {
    if (!wu_is_for_materials(shader) && !shader->shape) {
        wu_check_shader(&renderer->gl, shader, problems);
        return;
    }
    if (!renderer->stage)
        renderer->stage = wu_stage_open(&renderer->gl, wu_renderer_is_software(renderer));
    wu_stage_check(renderer->stage, shader, problems);
}

bool wu_renderer_is_software(const wu_renderer *renderer) {
    static const char *const known[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    const char *name = (const char *)renderer->gl.GetString(GL_RENDERER);
    for (int i = 0; name && i < WU_COUNT(known); i++)
        if (strstr(name, known[i])) return true;
    return false;
}

// Added light has no alpha of its own, so it gets the least that can carry its colour.
static wu_color straighten(wu_color color) {
    int alpha = (int)wu_max(wu_max(color.a, color.r), wu_max(color.g, color.b));
    if (alpha == 0 || color.a == 255) return color;
    return (wu_color){(uint8_t)((color.r * 255 + alpha / 2) / alpha),
                      (uint8_t)((color.g * 255 + alpha / 2) / alpha),
                      (uint8_t)((color.b * 255 + alpha / 2) / alpha), (uint8_t)alpha};
}

// Each pixel that was drawn becomes a square of `scale` in a picture of that `width`.
static void read_piece(const wu_gl *gl, wu_rect piece, int scale, wu_color *pixels, int width) {
    wu_color *drawn = wu_alloc(sizeof *drawn * piece.width * piece.height);
    gl->ReadPixels(0, 0, piece.width, piece.height, GL_RGBA, GL_UNSIGNED_BYTE, drawn);
    for (int y = 0; y < piece.height * scale; y++)
        for (int x = 0; x < piece.width * scale; x++)
            pixels[(piece.y * scale + y) * width + piece.x * scale + x] =
                straighten(drawn[y / scale * piece.width + x / scale]);
    free(drawn);
}

static bool draw_pieces(wu_renderer *renderer, const wu_draw_list *list, int scale,
                        wu_color *pixels, wu_problems *problems) {
    int width = list->width, height = list->height;
    int side = (int)wu_clamp(renderer->gl.largest_texture, 1, LARGEST_PIECE);
    for (int y = 0; y < height; y += side)
        for (int x = 0; x < width; x += side) {
            wu_rect piece = {x, y, (int)wu_min(side, width - x), (int)wu_min(side, height - y)};
            if (!draw(renderer, list, piece, problems)) return false;
            read_piece(&renderer->gl, piece, scale, pixels, width * scale);
        }
    return true;
}

bool wu_renderer_enlargement(wu_renderer *renderer, const wu_draw_list *list, int scale,
                             wu_arena *arena, wu_image *picture, wu_problems *problems) {
    int width = list->width * scale, height = list->height * scale;
    if (width < 1 || height < 1 || (int64_t)width * height > WU_MOST_PIXELS)
        return wu_error(problems, (wu_place){0}, "too-large",
                        "a picture cannot be %dx%d pixels; it can have from 1 to %d in all", width,
                        height, WU_MOST_PIXELS);
    wu_color *pixels = WU_NEW(arena, wu_color, width * height);
    if (list->space.eye.on) {
        if (!draw_target_in_3d(renderer, list, width, height, problems)) return false;
        read_piece(&renderer->gl, (wu_rect){0, 0, width, height}, 1, pixels, width);
    } else if (!draw_pieces(renderer, list, scale, pixels, problems)) return false;
    *picture = wu_image_of(width, height, pixels);
    return true;
}

bool wu_renderer_picture(wu_renderer *renderer, const wu_draw_list *list, wu_arena *arena,
                         wu_image *picture, wu_problems *problems) {
    return wu_renderer_enlargement(renderer, list, 1, arena, picture, problems);
}
