// How light falls on a surface, passes through the air, and shows on the screen. The deferred pass
// and the forward one share it.
uniform highp sampler2DShadow wu_shadow_map, wu_next_shadow_map;
uniform mediump samplerCube wu_cubemap, wu_next_cubemap;
#if LAMPS && !RELAYS
uniform uvec4 wu_lamps[LAMPS]; // see packed_lamp in lighting.c
#endif
#if MORE_LAMPS
uniform highp sampler2D wu_more_lamps; // place and 1 / range^2, and then colour; 256 lamps a row
uniform ivec2 wu_more_range;
#endif

struct wu_surface {
    vec3 place, normal, color; // the colour is linear
    float emission, reflection, cel, openness;
};

// How much of a colour is left after so many metres of fog.
float wu_clearness(float metres) {
    return exp2(-1.442695 * wu_fog_reach.y * max(metres - wu_fog_reach.x, 0.0));
}

vec3 wu_sky(vec3 way) {
    float low = 1.0 - abs(way.y), toward = max(dot(way, wu_toward_sun.xyz), 0.0);
    low *= low;
    vec3 sky = mix(way.y > 0.0 ? wu_zenith.rgb : wu_nadir.rgb, wu_horizon.rgb, low * low);
    float halo = 0.0012 / (1.004 - toward) * toward;
    return sky + wu_sun.rgb * (halo + 4.0 * clamp((toward - 0.9994) * 6000.0, 0.0, 1.0));
}

#if SHADOWED
// `at` is in the map's clip space.
float wu_lit_in(highp sampler2DShadow map, vec3 at) {
    at = at * 0.5 + vec3(0.5, 0.5, 0.49996);
#if SOFT_SHADOWS
    vec3 aside = vec3(0.5, -0.5, 0.0) * wu_shadows.y;
    float lit = 0.25 * (texture(map, at + aside.xxz) + texture(map, at + aside.xyz) +
                        texture(map, at + aside.yxz) + texture(map, at + aside.yyz));
#else
    float lit = texture(map, at);
#endif
    return lit * lit * (3.0 - 2.0 * lit);
}
#endif

float wu_sunlit(vec3 place, vec3 normal, float facing) {
#if SHADOWED
    // Looking from just above the surface keeps it out of its own shadow, and unlike a bias in
    // depth does not part a shadow from its caster's foot.
    float lift = (SOFT_SHADOWS == 1 ? 1.8 : 1.3) * sqrt(max(1.0 - facing * facing, 0.0)) + 0.15;
    vec4 lifted = vec4(place + normal * lift * wu_shadows.x, 1.0);
    vec3 at = (wu_to_sun * lifted).xyz;
    float out_of_map = max(max(abs(at.x), abs(at.y)), at.z) * 10.0 - 9.0;
    float faded = clamp(max(length(place) / wu_shadows.w * 5.0 - 4.0, out_of_map), 0.0, 1.0);
    float lit = wu_lit_in(wu_shadow_map, at);
#if DRIFTS
    lit = mix(lit, wu_lit_in(wu_next_shadow_map, (wu_to_next_sun * lifted).xyz), wu_drift.x);
#endif
    return mix(lit, 1.0, faded);
#else
    return 1.0;
#endif
}

vec3 wu_lamplight, wu_glints, wu_mirrored;

float wu_glint(float alike) {
    alike = max(alike, 0.0);
    alike *= alike;
    alike *= alike;
    alike *= alike;
    alike *= alike;
    return alike * alike;
}

// `response` shapes the cosine by two lines. Smooth surfaces get more than their due of grazing
// light, so that a torch lights the wall that it hangs on; cel-shaded ones get all or nothing. What
// faces away gets a little, as if from the walls around.
void wu_add_lamp(wu_surface surface, vec4 response, vec4 lamp, vec3 color) {
    vec3 way = lamp.xyz - surface.place;
    float squared = dot(way, way) + 1e-6, nearness = inversesqrt(squared);
    float facing = dot(way, surface.normal) * nearness;
    facing = max(min(facing * response.x + response.y, facing * response.z + response.w), 0.05);
    float level = max(1.0 - squared * lamp.w, 0.0);
    level *= level;
    float core = level * level;
    level *= (0.55 + 1.25 * core * core) * facing;
    wu_lamplight += color * level;
#if REFLECTS
    wu_glints += color * (level * wu_glint(dot(way, wu_mirrored) * nearness));
#endif
}

void wu_add_packed_lamp(wu_surface surface, vec4 response, uvec4 lamp) {
    vec3 color = vec3(ivec3(lamp.xyz & 255u)) * uintBitsToFloat(lamp.w << 16);
    wu_add_lamp(surface, response, uintBitsToFloat(lamp), color);
}

void wu_add_lamps(wu_surface surface) {
    vec4 response = mix(vec4(3.0, 0.05, 0.8, 0.2), vec4(30.0, -4.0, 0.0, 0.85), surface.cel);
    wu_lamplight = wu_glints = vec3(0.0);
#if LAMPS
    // Written out, since a software renderer reads at a varying index pixel by pixel.
#define WU_LAMP(i) wu_add_packed_lamp(surface, response, wu_lamps[i]);
#define WU_FOUR_LAMPS(i) WU_LAMP(i) WU_LAMP(i + 1) WU_LAMP(i + 2) WU_LAMP(i + 3)
    WU_FOUR_LAMPS(0)
#endif
#if LAMPS > 4
    WU_FOUR_LAMPS(4)
#endif
#if LAMPS > 8
    WU_FOUR_LAMPS(8)
#endif
#if LAMPS > 12
    WU_FOUR_LAMPS(12)
#endif
#if MORE_LAMPS
    for (int i = wu_more_range.x; i < wu_more_range.y; i++) {
        ivec2 texel = ivec2((i & 255) * 2, i >> 8);
        wu_add_lamp(surface, response, texelFetch(wu_more_lamps, texel, 0),
                    texelFetch(wu_more_lamps, texel + ivec2(1, 0), 0).rgb);
    }
#endif
}

float wu_edge(float at, float value) {
    return clamp((value - at) * 30.0 + 0.5, 0.0, 1.0);
}

// Keeps the hue, and rounds the brightness to a few steps.
vec3 wu_posterized(vec3 light) {
    float peak = wu_peak(light) + 1e-5, steps = sqrt(peak) * 4.0;
    float level = (floor(steps) + wu_edge(0.5, fract(steps))) / 4.0;
    return light * (level * level / peak);
}

vec3 wu_surroundings(vec3 way) {
    vec3 first = CUBEMAP == 1 ? wu_to_linear(textureLod(wu_cubemap, way, 0.0).rgb) : wu_sky(way);
    if (BLENDS_CUBEMAPS == 0) return first;
    vec3 next = NEXT_CUBEMAP == 1 ? wu_to_linear(textureLod(wu_next_cubemap, way, 0.0).rgb) : wu_sky(way);
    return mix(first, next, wu_amounts.w);
}

// The linear light that leaves a surface toward the eye, which looks along `way`.
vec3 wu_shade(wu_surface surface, vec3 way) {
    vec3 normal = surface.normal;
    float facing = dot(normal, wu_toward_sun.xyz), aslant = 1.0 - abs(dot(normal, way));
    float sunlit = wu_sunlit(surface.place, normal, facing);
    wu_mirrored = reflect(way, normal);
    wu_add_lamps(surface);

    // Ambient light leans a little to one side, so that two walls in shade never merge.
    float skyward = normal.y * 0.5 + 0.5, sideways = dot(normal.xz, vec2(0.12, 0.05));
    vec3 ambient = mix(wu_below.rgb, wu_above.rgb, skyward) * (1.0 + sideways) * surface.openness;
    vec3 light = ambient + wu_sun.rgb * (max(facing, 0.0) * sunlit * (0.75 + 0.25 * surface.openness)) +
                 wu_lamplight * (0.35 + 0.65 * surface.openness);
#if CEL
    float tone = (0.5 * wu_edge(0.1, facing) + 0.3 * wu_edge(0.55, facing)) * wu_edge(0.5, sunlit);
    vec3 banded = mix(wu_below.rgb, wu_above.rgb, 0.45 + 0.55 * wu_edge(-0.25, normal.y)) * 1.15 +
                  wu_sun.rgb * tone + 0.03 + wu_posterized(wu_lamplight);
    float rim = wu_edge(0.62, aslant) * wu_edge(-0.2, normal.y);
    light = mix(light, banded + rim * (0.4 * banded + 0.1), surface.cel);
#endif
    vec3 color = surface.color * light;
#if REFLECTS
    // As a metal does, it colours what it mirrors, but for at a glancing angle.
    float glancing = aslant * aslant * aslant * aslant;
    vec3 hue = mix((surface.color + 0.02) / (wu_peak(surface.color) + 0.02), vec3(1.0), glancing);
    wu_glints += wu_sun.rgb * (wu_glint(dot(wu_mirrored, wu_toward_sun.xyz)) * sunlit * step(0.0, facing));
    color = mix(color, hue * (wu_surroundings(wu_mirrored) * surface.openness + 2.0 * wu_glints),
                surface.reflection * mix(0.85, 1.0, glancing));
#endif
    return color + surface.color * surface.emission;
}

vec3 wu_shoulder(vec3 light) {
    return min(light, 1.0 - 0.16 / (max(light, 0.6) - 0.2));
}

// Tone maps linear light, for the screen. Up to 0.6 a colour is as it was given. Beyond, it mostly
// keeps its hue, and pales only slowly. The alpha is how much of it spills over as glow.
vec4 wu_displayed(vec3 light, float emission) {
    light = max(light * wu_amounts.x, 0.0);
    float peak = wu_peak(light) + 1e-6;
    vec3 each = wu_shoulder(light);
    vec3 color = mix(light * (wu_peak(each) / peak), each, 0.45);
    color = mix(color, vec3(1.0), 1.0 - 1.0 / (1.0 + 0.04 * max(peak - 1.0, 0.0)));
    float glow = emission * min(emission, 1.0) + 0.1 * max(peak - 1.0, 0.0);
    return vec4(wu_to_srgb(color) + wu_grain(gl_FragCoord.xy) / 255.0, glow / (1.0 + glow));
}

// All of it at once: shaded, fogged and tone mapped.
vec4 wu_seen(wu_surface surface) {
    float metres = length(surface.place), clearness = wu_clearness(metres);
    vec3 light = mix(wu_fog.rgb, wu_shade(surface, wu_way_to(surface.place)), clearness);
    return wu_displayed(light, surface.emission * clearness);
}
