// Land into the G-buffer, as space.gather.glsl has it; or with CASTS, into the shadow map.
#if CASTS
void main() {
#if CUT
    vec2 texel = wu_origin.xy + clamp(wu_within.xy, 0.5, wu_origin.z - 0.5);
    if (texelFetch(wu_texture, ivec2(texel), 0).a + wu_origin.w < 0.5) discard;
#endif
}
#else
layout(location = 0) out vec4 wu_color_out;
layout(location = 1) out vec4 wu_normal_out;

void main() {
    vec4 texel = wu_filtered();
    vec3 mean = wu_mean.rgb * wu_mean.rgb;
#if CUT
    if (texel.a < 0.5) discard;
    vec3 color = texel.rgb / texel.a;
#else
    vec3 color = texel.rgb + mean * (0.3 * (1.0 - texel.a)); // a hole that is not seen through
#endif
    // A cap is flat and hatched, as a section is in a drawing.
    float eighth = wu_origin.z / 8.0;
    float stripe = abs(fract((wu_within.x + wu_within.y) / (4.0 * eighth)) - 0.5);
    float hatch = clamp((stripe - 0.25) * 3.0 * eighth / max(wu_width.x, wu_width.y) + 0.5, 0.0, 1.0);
    color = mix(color, mix(color, mean, 0.75) * (0.4 + 0.16 * hatch), wu_manner.y);
    color = sqrt(color) * wu_paint.rgb * wu_within.z;
    color *= 1.0 + wu_rim(eighth) * (0.2 + 0.65 * wu_manner.y);
    wu_color_out = vec4(color, wu_facing.w);
    wu_normal_out = vec4(wu_facing.xyz * 127.0 + 127.0, 0.0) / 255.0;
}
#endif
