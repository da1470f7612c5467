#include "world/looks.h"

static const wu_type palette_name_type = {WU_MENTION(WU_PALETTE_NAMES)};
static const wu_type target_name_type = {WU_DECLARATION(WU_TARGET_NAMES)};
static const wu_type blend_type = {WU_ENUM(WU_BLEND_WORDS)};

static const wu_field look_fields[] = {
    WU_FIELD_OF(wu_look, palette, &palette_name_type,
                .help = "The slot whose colours its greys become; else the first."),
    WU_FIELD(wu_look, shade, .range = {1 - WU_MOST_SHADES, WU_MOST_SHADES - 1},
             .help =
                 "How many shades lighter it is, or below 0 darker. Full colour counts as four."),
    WU_FIELD_OF(
        wu_look, blend, &blend_type,
        .help =
            "With recolor, what is under it keeps its pattern and takes the palette and shade. With glaze, its own greys shift the shade too."),
    WU_FIELD(wu_look, glows, .help = "Darkness does not touch it."),
    WU_FIELD_OF(wu_look, target, &target_name_type,
                .help = "Draws it into the off-screen target of this name, and not on the screen."),
};
const wu_component wu_look_component = {
    {WU_STRUCT("look", wu_look, look_fields), .short_for = "palette",
     .help = "How a sprite, shape, text, widget, particle, layer or tile is drawn."},
};

void wu_apply_look(wu_draw_list *list, const wu_look *look, wu_draw_style *style) {
    wu_draw_effects *effects = &list->effects;
    effects->on |= look->blend != WU_BLEND_NORMAL || look->shade;
    if (look->target) style->target = wu_target_number(effects, look->target);
    if (!effects->on) return;
    if (look->palette)
        style->look.palette = (uint8_t)(wu_palette_number(effects, look->palette) + 1);
    if (look->blend) style->look.blend = (uint8_t)look->blend;
    if (look->shade) style->look.shade = (int8_t)look->shade;
    style->look.glows |= look->glows;
}

void wu_dress(const wu_world *world, wu_entity entity, wu_draw_list *list, wu_draw_style *style) {
    if (!list->effects.on) return;
    const wu_look *look = wu_get(world, entity, &wu_look_component);
    if (look) wu_apply_look(list, look, style);
    for (int i = 0; i < list->effects.shaders.count; i++) {
        const wu_shader *shader = list->effects.shaders.items[i];
        const wu_shading *values = wu_get(world, entity, &shader->component);
        if (wu_is_for_materials(shader)) continue;
        if (!values || !values->enabled || values->screen || values->layer) continue;
        style->effect = wu_effect_number(&list->effects, (wu_effect){shader, values});
        return;
    }
}

wu_draw_style wu_begin_layer(wu_draw_list *list, wu_name name, int32_t depth, const wu_look *look,
                             bool is_sorted) {
    wu_draw_effects *effects = &list->effects;
    wu_draw_style style = {.depth = depth};
    wu_apply_look(list, look, &style);
    for (int i = 0; i < effects->of_layers.count; i++) {
        wu_effect effect = effects->of_layers.items[i];
        if (effect.values->layer != name) continue;
        if (is_sorted) {
            style.effect = wu_effect_number(effects, effect);
            break;
        }
        effect.from_target = true;
        effect.source = wu_target_number(effects, NULL);
        if (effect.source == WU_ON_SCREEN) break;
        wu_draw_style shown = {.depth = depth,
                               .target = style.target,
                               .effect = wu_effect_number(effects, effect),
                               .look.blend = style.look.blend};
        wu_cover_screen(list, &shown, WU_WHITE);
        style.target = effect.source;
        style.look.blend = WU_BLEND_NORMAL;
    }
    return style;
}
