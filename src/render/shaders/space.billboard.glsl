// A billboard, with premultiplied alpha; or with GLOWS, only how much it glows.
uniform mediump sampler2D wu_texture;

in vec2 wu_within;
in float wu_dryness;
flat in vec3 wu_middle;
flat in vec4 wu_frame; // its part of the texture, in texels
flat in vec4 wu_paint; // sRGB
flat in vec4 wu_light; // all but the sun's; and its emission
flat in vec4 wu_sort;  // 1 if it hides what is behind it; its share of the sun
flat in vec4 wu_foot;  // where it stands; its width, or 0 if it lies on a surface
flat in vec4 wu_flash;

out vec4 seen;

#if PARALLEL
uniform highp sampler2D wu_depth;
uniform mediump sampler2D wu_normals;

// It is as far away as a card that stands upright on its foot, and whose part below that lies level.
// Such a card is wider than the body that it shows, and so reaches into a wall that the body only
// touches. So a surface just before the card hides it only if it is before the card's axis too.
bool is_hidden() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float ahead = wu_metres_ahead(texelFetch(wu_depth, pixel, 0).r);
    vec3 normal = texelFetch(wu_normals, pixel, 0).xyz * (255.0 / 127.0) - 1.0;
    if (wu_foot.w == 0.0) return ahead < wu_metres_ahead(gl_FragCoord.z);
    vec3 way = wu_place_on(wu_ray(gl_FragCoord.xy), ahead) - wu_foot.xyz;
    float cosine = max(wu_up.y, 0.05), slope = -wu_forward.y / cosine;
    float rise = dot(way, wu_up.xyz), aside = abs(dot(way, wu_right.xyz));
    float before = -dot(way, wu_forward.xyz) - max(rise * slope, -rise / max(slope, 0.25));
    // The top of a low wall says nothing of the side that it is on, so there the card's edges win.
    if (before < 0.03 + step(0.9, normal.y) * max(aside - 0.25 * wu_foot.w, 0.0) / cosine) return false;
    way.y -= max(rise, 0.0) / cosine;
    return before * cosine > 3.0 * max(aside, -rise) + 0.05 || dot(way, normal) > 0.02;
}
#endif

void main() {
#if PARALLEL
    if (is_hidden()) discard;
#endif
#if TEXTURED
    vec2 texel = wu_frame.xy + min(wu_within * wu_frame.zw, wu_frame.zw - 0.5);
    vec4 color = wu_paint * texelFetch(wu_texture, ivec2(texel), 0);
#else
    vec2 aside = wu_within * 2.0 - 1.0;
    float left = max(1.0 - dot(aside, aside), 0.0);
    // Light dies away gradually, and smoke or shade has more of a body.
    vec4 color = wu_paint * vec4(1.0, 1.0, 1.0, left * left * mix(left, 3.0 - 2.0 * left, wu_sort.x));
#endif
    float clearness = wu_clearness(length(wu_middle));
    vec3 light = wu_light.rgb + wu_sun.rgb * (wu_sort.y * wu_sunlit(wu_middle, wu_toward_sun.xyz, 0.0));
    // Fog tints what hides things, and only dims what adds to them.
    light = mix(wu_to_linear(color.rgb) * light, wu_to_linear(wu_flash.rgb), wu_flash.a);
    light = mix(wu_fog.rgb, light, max(clearness, 1.0 - wu_sort.x));
    vec4 lit = wu_displayed(light, wu_light.a * clearness);
    float share = color.a * max(clearness, wu_sort.x);
#if PARALLEL
    if (wu_dryness < 0.0) share *= 0.3; // the water was drawn first, and so shows through
#endif
    seen = GLOWS == 1 ? vec4(lit.a * share) : vec4(lit.rgb, wu_sort.x) * share;
}
