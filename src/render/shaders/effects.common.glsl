// The start of every fragment shader in a frame with effects, a game's own included.
//
// Such a frame is drawn into two pictures at once. One holds premultiplied colours, which are greys
// if there are palettes. The other holds marks, which say what is still to be done to a pixel:
//
//        with palettes, in 255ths            in full colour
//   red  its palette, plus 8 if it glows
//   green  its shift of shade, modulo 32     how much it glows
//   blue   the shades of shadow on it        how much shadow
precision highp float;
precision highp int;

uniform highp sampler2D wu_image, wu_image_marks, wu_behind, wu_behind_marks, wu_light_map;
// Row 0 has 16 texels for each palette, with the count of its shades as alpha. Row 1 has the key
// colours, and row 2 the palette and the grey that each stands for.
uniform highp sampler2D wu_palettes;
uniform vec4 view;
uniform vec4 wu_frame;   // the world's pixel at the screen's top left; the screen's size
uniform vec4 wu_amounts; // seconds, dither, darkness, zoom
uniform vec4 wu_dark_color;
uniform vec2 wu_density; // pixels of these pictures to one of the screen, which is 1 but over 3D
uniform ivec4 wu_look; // palette (-1 if not given), blend, shade, glows
uniform ivec4 wu_mode; // how many palettes, how many keys, additive, the image is a target

in vec2 within;
flat in ivec4 source;
flat in vec4 tint;

layout(location = 0) out vec4 wu_color;
layout(location = 1) out vec4 wu_marks;

struct wu_marking {
    int palette, shift;
    float glow, shadow;
};

bool wu_has_palettes() {
    return wu_mode.x > 0;
}

int wu_byte(float share) {
    return int(share * 255.0 + 0.5);
}

int wu_shades_of(int palette) {
    return wu_byte(texelFetch(wu_palettes, ivec2(palette * 16, 0), 0).a);
}

int wu_nearest_shade(float grey, int palette) {
    return int(clamp(grey, 0.0, 1.0) * float(wu_shades_of(palette) - 1) + 0.5);
}

float wu_brightness(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}

// A key colour also sets the palette.
float wu_grey(vec3 color, inout int palette) {
    if (color.r == color.g && color.g == color.b) return color.r;
    for (int i = 0; i < wu_mode.y; i++) {
        if (distance(texelFetch(wu_palettes, ivec2(i, 1), 0).rgb, color) > 0.002) continue;
        vec4 meaning = texelFetch(wu_palettes, ivec2(i, 2), 0);
        palette = wu_byte(meaning.r);
        return meaning.g;
    }
    return wu_brightness(color);
}

wu_marking wu_unpack(vec4 marks) {
    if (!wu_has_palettes()) return wu_marking(0, 0, marks.g / max(marks.a, 0.001), marks.b);
    int first = wu_byte(marks.r), shift = wu_byte(marks.g);
    return wu_marking(first & 7, shift < 16 ? shift : shift - 32, float(first >> 3), marks.b);
}

vec4 wu_pack(wu_marking marking) {
    if (!wu_has_palettes()) return vec4(0.0, marking.glow, marking.shadow, 1.0);
    int first = clamp(marking.palette, 0, wu_mode.x - 1) + (marking.glow > 0.5 ? 8 : 0);
    return vec4(vec2(first, clamp(marking.shift, -15, 15) & 31) / 255.0, marking.shadow, 1.0);
}
