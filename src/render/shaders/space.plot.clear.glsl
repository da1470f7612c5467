// Land that is seen through: water, glass, and the marks on a cube.
in vec3 wu_place;
in vec2 wu_ground;

out vec4 wu_color_out;

// From -1 to 1. Whole numbers of each wave fit into WU_PLOT_PERIOD, and into an hour.
float ripple(vec2 place, float seconds) {
    const float TURN = 6.2831853;
    place *= TURN / 64.0;
    seconds *= TURN / 60.0;
    float sway = sin(dot(place, vec2(9.0, -17.0)) + 7.0 * seconds);
    float swell = sin(dot(place, vec2(37.0, 52.0)) + 2.2 * sway - 16.0 * seconds);
    float chop = sin(dot(place, vec2(-44.0, 13.0)) + 1.1 * swell + 11.0 * seconds);
    return 0.55 * swell + 0.3 * chop + 0.15 * sway;
}

void main() {
    vec4 texel = wu_filtered();
    vec4 color = vec4(sqrt(texel.rgb / max(texel.a, 1e-3)), texel.a) * wu_paint;
    float liquid = wu_manner.z, level = liquid * step(0.5, wu_facing.y), depth = wu_within.z;
    float wave = ripple(wu_ground + (wu_snapped - wu_within.xy) / wu_origin.z, wu_screen.w);
    float crest = clamp((wave - 0.74) * 7.0, 0.0, 1.0) * 0.22 * level;
    float foam = max(wu_rim(wu_origin.z / 8.0 * (1.2 + 0.9 * wave)) * 0.55 * level, crest);
    // Deep water is darker, and hides more of its bed.
    color.rgb *= mix(depth, 1.12 - 0.34 * depth + 0.035 * wave, liquid);
    color.a = mix(color.a, 1.0, liquid * 0.7 * depth);
    color = mix(color, vec4(mix(color.rgb / max(wu_peak(color.rgb), 0.01), vec3(1.0), 0.75), 1.0), foam);
    float emission = wu_facing.w * wu_facing.w * WU_MOST_EMISSION;
    vec4 lit = wu_seen(wu_surface(wu_place, wu_facing.xyz, wu_to_linear(color.rgb), emission, 0.0, 0.0, 1.0));
    wu_color_out = vec4(lit.rgb, 1.0) * color.a;
}
