// Draws a sprite, a tile, a shape or a target. A game's shader follows this and defines `effect`;
// the names here that do not start with wu_ are there for it.
vec2 here, size, screen_place, screen_size, world_place;
float time, shades, view_zoom;
int palette;

wu_marking wu_carried;

vec4 wu_target_texel(highp sampler2D target, vec2 place) {
    ivec2 last = textureSize(target, 0) - 1;
    return texelFetch(target, clamp(ivec2(floor((place - view.xy) * wu_density)), ivec2(0), last), 0);
}

// Added light has no alpha of its own, so it gets the least that can carry its colour.
vec4 target_at(highp sampler2D target, vec2 place) {
    vec4 color = wu_target_texel(target, place);
    float alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4(color.rgb / max(alpha, 0.001), alpha);
}

vec4 image_at(highp sampler2D image, vec2 place) {
    return texelFetch(image, ivec2(mod(floor(place) + 0.5, vec2(textureSize(image, 0)))), 0);
}

vec4 wu_read_marked(highp sampler2D colors, highp sampler2D marks, vec2 place) {
    vec4 color = target_at(colors, place);
    if (color.a <= 0.0) return color;
    wu_carried = wu_unpack(wu_target_texel(marks, place));
    palette = wu_carried.palette;
    return color;
}

vec4 behind(vec2 place) {
    return wu_read_marked(wu_behind, wu_behind_marks, place);
}

vec4 picture(vec2 place) {
    vec4 color;
    int own = max(wu_look.x, 0);
    if (wu_mode.w != 0) {
        color = wu_read_marked(wu_image, wu_image_marks, place);
        if (wu_look.x < 0) own = palette;
    } else {
        if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, size))) return vec4(0.0);
        // Plain white is one texel, whatever source its quad names.
        color = texelFetch(wu_image, min(source.xy + ivec2(place), textureSize(wu_image, 0) - 1), 0);
        if (color.a > 0.0) wu_carried = wu_marking(0, 0, 0.0, 0.0);
    }
    if (!wu_has_palettes()) return color * tint;
    float grey = wu_grey(tint.rgb, own);
    grey *= wu_grey(color.rgb, own);
    if (color.a > 0.0) palette = own;
    return vec4(vec3(grey), color.a * tint.a);
}

vec4 effect();

void wu_set_inputs() {
    screen_place = gl_FragCoord.xy / wu_density + view.xy;
    screen_size = wu_frame.zw;
    view_zoom = wu_amounts.w;
    world_place = screen_place / view_zoom + wu_frame.xy;
    size = wu_mode.w != 0 ? screen_size : vec2(source.zw + 1);
    here = wu_mode.w != 0 ? screen_place : clamp(within, vec2(0.0), size - 0.01);
    time = wu_amounts.x;
    palette = max(wu_look.x, 0);
    shades = wu_has_palettes() ? float(wu_shades_of(palette)) : 256.0;
    wu_carried = wu_marking(0, 0, 0.0, 0.0);
}

void main() {
    const int RECOLOR = 1, GLAZE = 2, SHADOW = 3;
    wu_set_inputs();
    vec4 color = clamp(effect(), 0.0, 1.0);
    bool additive = wu_mode.z != 0, recolors = wu_look.y == RECOLOR || wu_look.y == GLAZE;
    float covers = step(0.5, color.a);
    wu_marking marking = wu_marking(palette, wu_carried.shift + wu_look.z,
                                    max(wu_carried.glow, float(wu_look.w)), wu_carried.shadow);
    wu_color = vec4(0.0);
    // In full colour, a shade is a third of the way to white or black.
    if (!wu_has_palettes() && wu_look.y == 0 && wu_look.z != 0)
        color.rgb = mix(color.rgb, vec3(wu_look.z > 0), min(abs(float(wu_look.z)) / 3.0, 1.0));
    if (wu_look.y == SHADOW) {
        wu_marks = vec4(0.0, 0.0, covers * float(wu_look.z) / (wu_has_palettes() ? 255.0 : 100.0), 0.0);
    } else if (wu_has_palettes()) {
        float grey = wu_grey(color.rgb, marking.palette);
        marking.palette = clamp(marking.palette, 0, wu_mode.x - 1);
        if (wu_look.y == GLAZE)
            marking.shift += wu_nearest_shade(grey, marking.palette) - wu_shades_of(marking.palette) / 2;
        if (!recolors) wu_color = vec4(vec3(grey * color.a), additive ? 0.0 : color.a);
        // Marks cannot be mixed, so a pixel has those of whatever makes up most of it.
        if (additive && !recolors)
            covers = wu_look.x >= 0 || wu_look.w != 0 || marking.palette > 0 ? step(0.5, grey * color.a) : 0.0;
        wu_marks = wu_pack(marking) * covers;
    } else if (recolors) {
        wu_color = vec4(mix(vec3(1.0), color.rgb, color.a), 1.0);
        wu_marks = vec4(1.0);
    } else if (additive) {
        wu_color = vec4(color.rgb * color.a, 0.0);
        wu_marks = vec4(0.0, marking.glow * max(wu_color.r, max(wu_color.g, wu_color.b)), 0.0, 0.0);
    } else {
        wu_color = vec4(color.rgb * color.a, color.a);
        wu_marks = wu_pack(marking) * color.a;
    }
}
