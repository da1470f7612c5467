#include "blocks/land/drawing/coats.h"

#include <math.h>

enum { USUAL_SIDE = 8 };

static wu_color texel_of(const wu_image *sheet, wu_rect frame, int index) {
    return sheet
        ->pixels[(frame.y + index / frame.width) * sheet->width + frame.x + index % frame.width];
}

// The mean is of squares, as the shader's filter is.
wu_swatch wu_swatch_of(const wu_image *sheet, wu_rect frame) {
    double red = 0, green = 0, blue = 0, alpha = 0;
    int count = frame.width * frame.height;
    for (int i = 0; i < count; i++) {
        wu_color texel = texel_of(sheet, frame, i);
        red += (double)texel.r * texel.r * texel.a;
        green += (double)texel.g * texel.g * texel.a;
        blue += (double)texel.b * texel.b * texel.a;
        alpha += texel.a;
    }
    double all = fmax(alpha, 1);
    return (wu_swatch){(uint32_t)frame.x | (uint32_t)frame.y << 16,
                       {(uint8_t)sqrt(red / all), (uint8_t)sqrt(green / all),
                        (uint8_t)sqrt(blue / all), (uint8_t)(alpha / count)}};
}

static bool is_translucent(const wu_image *sheet, wu_rect frame) {
    for (int i = 0; i < frame.width * frame.height; i++) {
        uint8_t alpha = texel_of(sheet, frame, i).a;
        if (alpha && alpha < UINT8_MAX) return true;
    }
    return false;
}

static wu_coat coat_of(wu_arena *arena, const wu_cube_kind *kind, const wu_sheet *sheet) {
    static const wu_swatch plain = {WU_UNTEXTURED, {255, 255, 255, 255}};
    const wu_name names[WU_CUBE_FACES] = {kind->top, kind->side, kind->bottom};
    wu_coat coat = {kind, .shades = kind->opaque || kind->shape == WU_LEAFY_CUBE};
    bool is_clear = kind->liquid || kind->color.a < UINT8_MAX;
    for (int face = 0; face < WU_CUBE_FACES; face++) {
        wu_name name = names[face] ? names[face] : kind->texture;
        const wu_clip *clip = sheet && name ? wu_clip_named(sheet, name) : NULL;
        wu_swatch *swatches = clip ? WU_NEW(arena, wu_swatch, clip->step_count) : NULL;
        coat.variants[face].items = clip ? swatches : &plain;
        coat.variants[face].count = clip ? clip->step_count : 1;
        for (int i = 0; clip && i < clip->step_count; i++) {
            wu_rect frame = sheet->frames[clip->steps[i].frame].source;
            swatches[i] = wu_swatch_of(&sheet->image, frame);
            is_clear |= is_translucent(&sheet->image, frame);
        }
    }
    coat.layer = kind->opaque ? WU_WHOLE_FACES : is_clear ? WU_CLEAR_FACES : WU_HOLED_FACES;
    return coat;
}

wu_coats wu_coats_of(wu_arena *arena, const wu_cubes *cubes) {
    const wu_sheet *sheet = cubes->sheet ? cubes->sheet->data : NULL;
    wu_coat *items = WU_NEW(arena, wu_coat, cubes->count);
    wu_coats coats = {items, sheet ? &sheet->image : NULL,
                      cubes->tile_side ? cubes->tile_side : USUAL_SIDE};
    for (int i = 0; i < cubes->count; i++) {
        items[i] = coat_of(arena, &cubes->kinds[i], sheet);
        coats.longest_light = fmaxf(coats.longest_light, cubes->kinds[i].light_range);
    }
    return coats;
}
