#include "render/passes.h"

#include "assets/sheet.h"

// So that a float holds a place in the world to a fraction of a pixel.
enum { WORLD_REPEATS_AT = 1 << 16 };

static const wu_color clear_pixel = {0};
static const wu_image clear_image = {1, 1, &clear_pixel, 1};

typedef struct {
    wu_passes *passes;
    wu_quads *quads;
    const wu_gl *gl;
    const wu_draw_list *list;
    wu_rect view;
    wu_backdrop backdrop;
    wu_problems *problems;
    int key_count;
    int target;                  // the one in hand
    bool drawn[WU_MOST_TARGETS]; // which are finished
} drawing;

static bool bind_image(const drawing *job, int unit, const wu_image *image) {
    job->gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    bool bound = wu_textures_bind(&job->quads->textures, job->gl, image, job->problems);
    job->gl->ActiveTexture(GL_TEXTURE0);
    return bound;
}

// One that is not finished reads as clear. WU_ON_SCREEN stands for the copy of the one in hand.
static void bind_target(const drawing *job, int unit, int target, bool marks) {
    if (target < 0 || (target != WU_ON_SCREEN && !job->drawn[target])) {
        bind_image(job, unit, &clear_image);
        return;
    }
    const wu_canvas *canvas = target ? &job->passes->targets[target] : &job->passes->behind;
    job->gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    job->gl->BindTexture(GL_TEXTURE_2D, marks ? canvas->marks : canvas->colors);
    job->gl->ActiveTexture(GL_TEXTURE0);
}

// In the layout that effects.common.glsl describes.
static void bind_palettes(drawing *job) {
    enum { WIDTH = WU_MOST_PALETTES * WU_MOST_SHADES };
    const wu_draw_effects *effects = &job->list->effects;
    wu_color rows[3 * WIDTH] = {0};
    for (int i = 0; i < effects->palette_count; i++) {
        wu_list colors = effects->palettes[i].colors, keys = effects->palettes[i].keys;
        for (int j = 0; j < colors.count; j++) {
            rows[i * WU_MOST_SHADES + j] = ((const wu_color *)colors.items)[j];
            rows[i * WU_MOST_SHADES + j].a = (uint8_t)colors.count;
        }
        for (int j = 0; j < keys.count && j < WU_MOST_SHADES; j++, job->key_count++) {
            rows[WIDTH + job->key_count] = ((const wu_color *)keys.items)[j];
            rows[2 * WIDTH + job->key_count] =
                (wu_color){(uint8_t)i, (uint8_t)(255 * j / wu_max(keys.count - 1, 1))};
        }
    }
    wu_image image = wu_image_of(WIDTH, 3, rows);
    bind_image(job, WU_UNIT_PALETTES, &image);
}

static int target_named(const wu_draw_effects *effects, wu_name name) {
    for (int i = WU_FIRST_TARGET; name && i < effects->target_count; i++)
        if (effects->targets[i] == name) return i;
    return -1;
}

static bool set_parameters(const drawing *job, const wu_program *program, const wu_effect *effect) {
    const wu_gl *gl = job->gl;
    const wu_draw_effects *effects = &job->list->effects;
    int unit = WU_UNITS;
    bool bound = true;
    for (int i = 0; i < effect->shader->parameter_count; i++) {
        const wu_uniform *value = &effect->values->values[i];
        GLint at = program->parameters[i];
        switch (effect->shader->parameters[i].sort) {
        case WU_UNIFORM_PALETTE:
            gl->Uniform1i(at, (GLint)wu_max(wu_palette_number(effects, value->name), 0));
            break;
        case WU_UNIFORM_TARGET:
            bind_target(job, unit, target_named(effects, value->name), false);
            gl->Uniform1i(at, unit++);
            break;
        case WU_UNIFORM_IMAGE:
            bound &= bind_image(job, unit,
                                value->sheet ? &((const wu_sheet *)value->sheet->data)->image
                                             : &clear_image);
            gl->Uniform1i(at, unit++);
            break;
        default: wu_send_uniform(gl, at, effect->shader->parameters[i].sort, value);
        }
    }
    return bound;
}

static void set_uniforms(const drawing *job, const wu_program *program, const wu_draw_style *style,
                         bool from_target) {
    const wu_gl *gl = job->gl;
    const wu_draw_effects *effects = &job->list->effects;
    wu_draw_look look = style->look;
    gl->Uniform4f(program->view, (float)job->view.x, (float)job->view.y, (float)job->view.width,
                  (float)job->view.height);
    gl->Uniform4f(program->frame, (float)(effects->left % WORLD_REPEATS_AT) + job->list->inset.x,
                  (float)(effects->top % WORLD_REPEATS_AT) + job->list->inset.y,
                  (float)job->list->width, (float)job->list->height);
    gl->Uniform4f(program->amounts, (float)effects->seconds, effects->dither, effects->darkness,
                  job->list->zoom);
    gl->Uniform2f(program->density, (float)job->backdrop.width / (float)job->view.width,
                  (float)job->backdrop.height / (float)job->view.height);
    wu_send_uniform(gl, program->dark_color, WU_UNIFORM_RGBA,
                    &(wu_uniform){.color = effects->dark_color});
    gl->Uniform4i(program->look, look.palette - 1, look.blend, look.shade, look.glows);
    gl->Uniform4i(program->mode, effects->palette_count, job->key_count, style->additive,
                  from_target);
}

// One function serves colours and marks, since each brings its own alpha.
static void set_blending(const wu_gl *gl, int blend, bool has_palettes) {
    bool recolors = blend == WU_BLEND_RECOLOR || blend == WU_BLEND_GLAZE;
    gl->BlendEquation(blend == WU_BLEND_SHADOW ? GL_MAX : GL_FUNC_ADD);
    gl->ColorMask(GL_TRUE, GL_TRUE, !(recolors && has_palettes), GL_TRUE); // paint stays in shadow
    if (blend >= WU_BLEND_DARKNESS) gl->BlendFuncSeparate(GL_ONE, GL_ZERO, GL_ONE, GL_ZERO);
    else if (recolors && !has_palettes)
        gl->BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    else gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static wu_stock_program stock_program_for(int blend) {
    if (blend >= WU_BLEND_DARKNESS) return WU_REWORK_PROGRAM;
    return blend == WU_BLEND_LIGHT ? WU_LIGHT_PROGRAM : WU_SURFACE_PROGRAM;
}

static bool draw_batch(const drawing *job, const wu_batch *batch) {
    const wu_gl *gl = job->gl;
    const wu_draw_style *style = &batch->style;
    const wu_draw_effects *effects = &job->list->effects;
    wu_passes *passes = job->passes;
    wu_effect effect =
        style->effect ? effects->of_batches.items[style->effect - 1] : (wu_effect){0};
    const wu_program *own =
        effect.shader ? wu_program_of_game(&passes->programs, gl, effect.shader, job->problems)
                      : NULL;
    const wu_program *program =
        own ? own
            : wu_program_of(&passes->programs, gl, stock_program_for(style->look.blend),
                            job->problems);
    if (!program) return false;
    gl->UseProgram(program->name);
    if (style->look.blend >= WU_BLEND_DARKNESS || (own && own->reads_behind) ||
        (effect.from_target && effect.source == WU_ON_SCREEN))
        wu_canvas_copy(&passes->behind, gl, &passes->targets[job->target], WU_UNIT_BEHIND);
    bind_target(job, WU_UNIT_IMAGE_MARKS, effect.from_target ? effect.source : -1, true);
    if (effect.from_target) bind_target(job, WU_UNIT_IMAGE, effect.source, false);
    else if (!bind_image(job, WU_UNIT_IMAGE, style->image)) return false;
    if (own && !set_parameters(job, own, &effect)) return false;
    set_uniforms(job, program, style, effect.from_target);
    set_blending(gl, style->look.blend, effects->palette_count > 0);
    wu_quads_draw_batch(job->quads, gl, job->list, batch, job->view);
    return true;
}

static bool draw_pass(drawing *job, int target) {
    const wu_draw_list *list = job->list;
    job->target = target;
    wu_canvas_begin(&job->passes->targets[target], job->gl, job->backdrop.width,
                    job->backdrop.height, target == WU_ON_SCREEN ? list->background : clear_pixel);
    if (target == WU_ON_SCREEN && job->backdrop.framebuffer)
        wu_canvas_lay(&job->passes->targets[target], job->gl, job->backdrop.framebuffer);
    bind_target(job, WU_UNIT_LIGHT_MAP, WU_LIGHT_MAP, false);
    bool drawn = true;
    for (int i = 0; drawn && i < list->batches.count; i++)
        if (list->batches.items[i].style.target == target)
            drawn = draw_batch(job, &list->batches.items[i]);
    set_blending(job->gl, WU_BLEND_NORMAL, false);
    job->drawn[target] = true;
    return drawn;
}

// Layers on their way to a shader come first, since a named target may be where they go next.
bool wu_passes_draw(wu_passes *passes, wu_quads *quads, const wu_gl *gl, const wu_draw_list *list,
                    wu_rect view, wu_backdrop backdrop, wu_problems *problems) {
    const wu_draw_effects *effects = &list->effects;
    drawing job = {passes, quads, gl, list, view, backdrop, problems};
    if (effects->lacks_targets && !passes->lacked_targets)
        wu_warn(
            problems, (wu_place){0}, "too-large",
            "this frame is over the limit of %d off-screen targets and shaded layers, and is drawn without the rest; use fewer",
            WU_MOST_TARGETS - WU_FIRST_TARGET);
    passes->lacked_targets = effects->lacks_targets;
    wu_quads_begin(quads, gl);
    bind_palettes(&job);
    for (int named = 0; named < 2; named++)
        for (int i = effects->target_count - 1; i >= WU_FIRST_TARGET; i--)
            if ((effects->targets[i] != NULL) == named && !draw_pass(&job, i)) return false;
    return (effects->darkness <= 0 || draw_pass(&job, WU_LIGHT_MAP)) &&
           draw_pass(&job, WU_ON_SCREEN);
}

void wu_passes_free(wu_passes *passes, const wu_gl *gl) {
    wu_programs_free(&passes->programs, gl);
    for (int i = 0; i < WU_MOST_TARGETS; i++) wu_canvas_free(&passes->targets[i], gl);
    wu_canvas_free(&passes->behind, gl);
}
