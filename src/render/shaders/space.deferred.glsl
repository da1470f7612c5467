// Lights one tile of the G-buffer, and puts the sky where it has nothing.
uniform highp sampler2D wu_depth;
uniform mediump sampler2D wu_colors, wu_normals, wu_openness;

out vec4 seen;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(wu_depth, pixel, 0).r;
    vec4 color = texelFetch(wu_colors, pixel, 0), normal = texelFetch(wu_normals, pixel, 0);
    vec3 ray = wu_own_ray;
    float ahead = wu_metres_ahead(depth), stretch = length(ray);
    vec3 way = PARALLEL == 1 ? wu_forward.xyz : ray / stretch;

    wu_surface surface;
    surface.place = wu_place_on(ray, ahead);
    surface.normal = normalize(normal.xyz * 255.0 - 126.999);
    surface.color = wu_to_linear(color.rgb);
    surface.emission = color.a * color.a * WU_MOST_EMISSION;
    surface.cel = step(0.5, normal.a);
    surface.reflection = (normal.a * 255.0 - surface.cel * 128.0) / 127.0;
    surface.openness = 1.0;
#if OCCLUDES
    surface.openness = textureLod(wu_openness, gl_FragCoord.xy * 0.5 / vec2(textureSize(wu_openness, 0)), 0.0).r;
#endif
    bool is_sky = depth >= 1.0;
#if PARALLEL
    // Every ray meets the same point of the sky, so all of it is hung behind the world instead.
    float height = 1.0 - 2.0 * gl_FragCoord.y / wu_screen.y;
    vec3 sky = mix(wu_horizon.rgb, height > 0.0 ? wu_zenith.rgb : wu_nadir.rgb,
                   smoothstep(0.0, 1.0, abs(height)));
    float clearness = wu_clearness(is_sky ? stretch : length(surface.place));
    vec3 light = is_sky ? sky : wu_shade(surface, way);
#else
    // The fog lies low, so that it hides the horizon and leaves the sky above.
    float clearness = wu_clearness(is_sky ? wu_fog_reach.x + 6.0 / max(way.y, 0.01) : ahead * stretch);
    vec3 light = is_sky ? wu_sky(way) : wu_shade(surface, way);
#endif
    seen = wu_displayed(mix(wu_fog.rgb, light, clearness), is_sky ? 0.0 : surface.emission * clearness);
}
