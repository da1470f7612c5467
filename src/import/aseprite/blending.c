// Aseprite's blend modes, most of which are those of the W3C's "Compositing and Blending".
#include "import/aseprite/sprite.h"

#include <math.h>

enum {
    NORMAL,
    MULTIPLY,
    SCREEN,
    OVERLAY,
    DARKEN,
    LIGHTEN,
    DODGE,
    BURN,
    HARD_LIGHT,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    HUE,
    SATURATION,
    COLOR,
    LUMINOSITY,
    ADDITION,
    SUBTRACT,
    DIVIDE
};

typedef struct {
    double of[3];
} rgb;

static double hard_light(double under, double over) {
    return over < 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
}

static double soft_light(double under, double over) {
    if (over <= 0.5) return under - (1 - 2 * over) * under * (1 - under);
    double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    return under + (2 * over - 1) * (lifted - under);
}

static double quotient(double part, double whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

static double mix_channel(int mode, double under, double over) {
    switch (mode) {
    case MULTIPLY: return under * over;
    case SCREEN: return under + over - under * over;
    case OVERLAY: return hard_light(over, under);
    case DARKEN: return fmin(under, over);
    case LIGHTEN: return fmax(under, over);
    case DODGE: return quotient(under, 1 - over);
    case BURN: return 1 - quotient(1 - under, over);
    case HARD_LIGHT: return hard_light(under, over);
    case SOFT_LIGHT: return soft_light(under, over);
    case DIFFERENCE: return fabs(under - over);
    case EXCLUSION: return under + over - 2 * under * over;
    case ADDITION: return fmin(under + over, 1);
    case SUBTRACT: return fmax(under - over, 0);
    case DIVIDE: return quotient(under, over);
    default: return over;
    }
}

static double least(rgb color) {
    return fmin(color.of[0], fmin(color.of[1], color.of[2]));
}

static double most(rgb color) {
    return fmax(color.of[0], fmax(color.of[1], color.of[2]));
}

static double luminosity(rgb color) {
    return 0.3 * color.of[0] + 0.59 * color.of[1] + 0.11 * color.of[2];
}

// What would leave the range is drawn toward the grey of that luminosity.
static rgb as_bright_as(rgb color, rgb other) {
    double wanted = luminosity(other), shift = wanted - luminosity(color);
    double low = least(color) + shift, high = most(color) + shift;
    double kept = low < 0    ? quotient(wanted, wanted - low)
                  : high > 1 ? quotient(1 - wanted, high - wanted)
                             : 1;
    for (int i = 0; i < 3; i++) color.of[i] = wanted + (color.of[i] + shift - wanted) * kept;
    return color;
}

// Where red and green, or green and blue, are both the least, Aseprite leaves the first as it is.
static rgb as_vivid_as(rgb color, rgb other) {
    double low = least(color), span = most(color) - low;
    int kept = color.of[1] > low ? -1 : color.of[0] == low ? 0 : color.of[2] == low ? 1 : -1;
    for (int i = 0; i < 3; i++)
        if (i != kept)
            color.of[i] = quotient(color.of[i] - low, span) * (most(other) - least(other));
    return color;
}

static rgb mix(int mode, rgb under, rgb over) {
    if (mode == HUE) return as_bright_as(as_vivid_as(over, under), under);
    if (mode == SATURATION) return as_bright_as(as_vivid_as(under, over), under);
    if (mode == COLOR) return as_bright_as(over, under);
    if (mode == LUMINOSITY) return as_bright_as(under, over);
    for (int i = 0; i < 3; i++) over.of[i] = mix_channel(mode, under.of[i], over.of[i]);
    return over;
}

static rgb rgb_of(wu_color color) {
    return (rgb){{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
}

static uint8_t byte_of(double share) {
    return (uint8_t)(fmin(fmax(share, 0), 1) * 255 + 0.5);
}

wu_color wu_ase_blend(int mode, wu_color under, wu_color over, double opacity) {
    double cover = over.a / 255.0 * opacity, ground = under.a / 255.0;
    if (cover == 0) return under;
    if (!under.a || (mode == NORMAL && cover == 1))
        return (wu_color){over.r, over.g, over.b, byte_of(cover)};
    rgb below = rgb_of(under), above = rgb_of(over), mixed = mix(mode, below, above);
    // Over what is half clear, Aseprite lets the mode count for more than the W3C does.
    double strength = ground + (1 - ground) * ground * cover;
    double alpha = ground + cover - ground * cover;
    uint8_t result[3];
    for (int i = 0; i < 3; i++) {
        double paint = above.of[i] + (mixed.of[i] - above.of[i]) * strength;
        result[i] = byte_of(below.of[i] + (paint - below.of[i]) * cover / alpha);
    }
    return (wu_color){result[0], result[1], result[2], byte_of(alpha)};
}
