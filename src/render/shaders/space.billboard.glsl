// A billboard, with premultiplied alpha; or with GLOWS, only how much it glows.
uniform mediump sampler2D wu_texture;

in vec2 wu_within;
flat in vec3 wu_middle;
flat in vec4 wu_frame; // its part of the texture, in texels
flat in vec4 wu_paint; // sRGB
flat in vec4 wu_light; // all but the sun's; and its emission
flat in vec4 wu_sort;  // 1 if it hides what is behind it; its share of the sun

out vec4 seen;

void main() {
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
    light = mix(wu_fog.rgb, wu_to_linear(color.rgb) * light, max(clearness, 1.0 - wu_sort.x));
    vec4 lit = wu_displayed(light, wu_light.a * clearness);
    float share = color.a * max(clearness, wu_sort.x);
    seen = GLOWS == 1 ? vec4(lit.a * share) : vec4(lit.rgb, wu_sort.x) * share;
}
