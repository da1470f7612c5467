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
    vec3 way = ray / stretch;

    wu_surface surface;
    surface.place = ray * ahead;
    surface.normal = normalize(normal.xyz * 255.0 - 126.999);
    surface.color = wu_to_linear(color.rgb);
    surface.emission = color.a * color.a * WU_MOST_EMISSION;
    surface.cel = step(0.5, normal.a);
    surface.reflection = (normal.a * 255.0 - surface.cel * 128.0) / 127.0;
    surface.openness = 1.0;
#if OCCLUDES
    surface.openness = textureLod(wu_openness, gl_FragCoord.xy * 0.5 / vec2(textureSize(wu_openness, 0)), 0.0).r;
#endif
    // The fog lies low, so that it hides the horizon and leaves the sky above.
    bool is_sky = depth >= 1.0;
    float clearness = wu_clearness(is_sky ? wu_fog_reach.x + 6.0 / max(way.y, 0.01) : ahead * stretch);
    vec3 light = is_sky ? wu_sky(way) : wu_shade(surface, way);
    seen = wu_displayed(mix(wu_fog.rgb, light, clearness), is_sky ? 0.0 : surface.emission * clearness);
}
