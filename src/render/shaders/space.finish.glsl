// Puts the lit picture where it is wanted, with its edges smoothed and its glow added.
uniform mediump sampler2D wu_source, wu_glow;
// wu_step: from a pixel to its place in the source: a scale and a shift.

out vec4 shown;

vec3 color_at(vec2 place) {
    return textureLod(wu_source, place, 0.0).rgb;
}

#if SMOOTHS
float luma(vec3 color) {
    return dot(color, vec3(0.3, 0.55, 0.15));
}

float luma_beside(ivec2 pixel, int x, int y) {
    pixel = clamp(pixel + ivec2(x, y), ivec2(0), ivec2(wu_screen.xy) - 1);
    return luma(texelFetch(wu_source, pixel, 0).rgb);
}

#if SPARES_FACES
uniform highp sampler2D wu_depth;

float depth_beside(ivec2 pixel, int x, int y) {
    return texelFetch(wu_depth, clamp(pixel + ivec2(x, y), ivec2(0), ivec2(wu_screen.xy) - 1), 0).r;
}

// Land filters its own texels, so only outlines and creases are left to smooth. Across a plane,
// depth changes evenly from pixel to pixel.
bool is_within_a_face(ivec2 pixel) {
    vec2 bend = vec2(depth_beside(pixel, -1, 0) + depth_beside(pixel, 1, 0),
                     depth_beside(pixel, 0, -1) + depth_beside(pixel, 0, 1)) - 2.0 * depth_beside(pixel, 0, 0);
    return (abs(bend.x) + abs(bend.y)) * wu_depths.x * wu_screen.z < 0.1;
}
#endif

// In the manner of FXAA: follows an edge both ways to where it steps to the next row of pixels, and
// from that knows how much of this pixel lies beyond it.
vec3 smoothed(vec2 place) {
    ivec2 pixel = ivec2(place * wu_screen.xy);
    float own = luma_beside(pixel, 0, 0);
    vec2 before = vec2(luma_beside(pixel, -1, 0), luma_beside(pixel, 0, -1)) - own;
    vec2 after = vec2(luma_beside(pixel, 1, 0), luma_beside(pixel, 0, 1)) - own;
    vec2 steepest = max(abs(before), abs(after)), bend = abs(before + after);
    vec2 across = bend.x > bend.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float first = dot(before, across), second = dot(after, across);
    float rise = abs(first) > abs(second) ? first : second;
    vec2 along = across.yx / wu_screen.xy;
    across *= (abs(first) > abs(second) ? -1.0 : 1.0) / wu_screen.xy;

    bool is_edge = max(steepest.x, steepest.y) > max(0.025, 0.09 * own);
#if SPARES_FACES
    is_edge = is_edge && !is_within_a_face(pixel);
#endif
    vec2 edge = place + 0.5 * across, reach = vec2(0.0), change = vec2(0.0), goes = vec2(is_edge);
    for (float stride = 1.0; goes.x + goes.y > 0.0 && stride < 6.0; stride *= 1.4) {
        reach += goes * stride;
        change = vec2(luma(color_at(edge - along * reach.x)), luma(color_at(edge + along * reach.y)));
        change -= own + 0.5 * rise;
        goes *= step(abs(change), vec2(0.25 * abs(rise)));
    }
    float nearer = reach.x < reach.y ? change.x : change.y;
    float share = 0.5 - (min(reach.x, reach.y) - 0.5) / max(reach.x + reach.y - 1.0, 1.0);
    share = nearer * rise > 0.0 ? share : 0.0;
    float corner = 0.25 * min(steepest.x, steepest.y) / max(abs(rise), 0.001);
    return color_at(is_edge ? place + across * max(share, min(corner, 0.25)) : place);
}
#endif

void main() {
    vec2 place = gl_FragCoord.xy * wu_step.xy + wu_step.zw;
#if SMOOTHS
    vec3 color = smoothed(place);
#elif STRETCHES
    vec3 color = color_at(place);
#else
    vec3 color = texelFetch(wu_source, ivec2(place * wu_screen.xy), 0).rgb;
#endif
#if GLOWS
    vec3 glow = textureLod(wu_glow, place, 0.0).rgb;
    color *= color;
    glow *= glow;
    // A faint glow is raised more than a strong one: a candle has a halo, and lava does not blind.
    glow = min(glow * (14.0 * wu_amounts.y / (1.0 + 40.0 * wu_peak(glow))), 1.0);
    color = sqrt(color + (1.0 - color) * glow) + wu_grain(gl_FragCoord.yx) / 255.0;
#endif
    // For an orthographic eye, edges are smoothed on the way to the lit picture, which keeps its glow.
    shown = vec4(color, SMOOTHS + PARALLEL == 2 ? textureLod(wu_source, place, 0.0).a : 1.0);
}
