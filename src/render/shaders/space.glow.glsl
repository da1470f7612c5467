// One step down the pyramid that blurs the glow, or with RISES one step back up. Its pictures hold
// the roots of light, so that eight bits are enough for the faint edge of a halo.
uniform mediump sampler2D wu_source, wu_finer;
// wu_step: a pixel of this picture, in shares of it; how far aside to look.

out vec4 glow;

vec3 light_at(vec2 place) {
    vec4 color = textureLod(wu_source, place, 0.0);
    return color.rgb * color.rgb * color.a;
}

void main() {
    vec2 place = gl_FragCoord.xy * wu_step.xy, aside = wu_step.zw, across = vec2(aside.x, -aside.y);
    vec3 light = 0.25 * (light_at(place + aside) + light_at(place - aside) +
                         light_at(place + across) + light_at(place - across));
#if RISES
    vec3 finer = texelFetch(wu_finer, ivec2(gl_FragCoord.xy), 0).rgb;
    light = mix(finer * finer, light, 0.62);
#endif
    glow = vec4(sqrt(light), 1.0);
}
