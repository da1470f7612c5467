// Ambient occlusion, at half the size: how open each place is, with its distance for the blur.
uniform highp sampler2D wu_depth;
uniform mediump sampler2D wu_normals;

out vec4 openness;

const float REACH = 0.9; // metres

float ahead_at(ivec2 pixel) {
    return wu_metres_ahead(texelFetch(wu_depth, clamp(pixel, ivec2(0), ivec2(wu_screen.xy) - 1), 0).r);
}

// What lies off the screen hides nothing.
vec3 way_to(vec3 ray, float ahead, ivec2 pixel, ivec2 aside) {
    ivec2 other = pixel + aside;
    bool shows = all(lessThan(uvec2(other), uvec2(wu_screen.xy)));
    vec3 its_ray = ray + float(aside.x) * wu_ray_across.xyz + float(aside.y) * wu_ray_down.xyz;
    return shows ? wu_place_on(its_ray, ahead_at(other)) - wu_place_on(ray, ahead) : vec3(0.0);
}

// What stands out by less than 4 cm, as the stones of a floor do, is too fine for this.
float hidden_by(vec3 way, vec3 normal) {
    float squared = dot(way, way) + 1e-5;
    return max((dot(way, normal) - 0.04) * inversesqrt(squared) - 0.08, 0.0) *
           clamp(1.5 - squared * (0.75 / (REACH * REACH)), 0.0, 1.0);
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy), pixel = cell * 2;
    vec2 off = vec2(pixel) + 0.5 - gl_FragCoord.xy / ceil(wu_screen.xy * 0.5) * wu_screen.xy;
    vec3 ray = wu_own_ray + off.x * wu_ray_across.xyz + off.y * wu_ray_down.xyz;
    vec3 normal = texelFetch(wu_normals, pixel, 0).xyz * (255.0 / 127.0) - 1.0;
    float ahead = ahead_at(pixel);
    float radius = min(REACH * wu_screen.z / (PARALLEL == 1 ? 1.0 : ahead), 0.14 * wu_screen.y);

    // Each of 4 x 4 neighbours looks another way and another distance, and the blur joins them.
    int mixed = cell.x ^ cell.y;
    float rank = float((mixed & 1) * 8 + (cell.y & 1) * 4 + (mixed & 2) + ((cell.y >> 1) & 1)) / 16.0;
    vec2 way = normalize(vec2(1.0 - rank, rank));
    float along = fract(rank * 5.0), hidden = 0.0;
    for (int i = 0; i < 3; i++) {
        float share = (float(i) + along + 0.35) / 3.35;
        ivec2 aside = ivec2(way * (radius * share * (0.4 + 0.6 * share) + 1.5));
        hidden += hidden_by(way_to(ray, ahead, pixel, aside), normal);
        hidden += hidden_by(way_to(ray, ahead, pixel, -aside), normal);
        way = vec2(-0.5 * way.x - 0.866 * way.y, 0.866 * way.x - 0.5 * way.y);
        if ((cell.x & 2) != 0 && i == 0) way = vec2(-way.y, way.x);
    }
#if PARALLEL
    float level = mod(ahead * wu_screen.z / 12.0 + 128.0, 255.0);
#else
    float level = log2(clamp(ahead, 0.25, 1000.0) * 4.0) * (255.0 / 12.0);
#endif
    openness = vec4(clamp(1.0 - hidden * 0.65 * wu_amounts.z, 0.0, 1.0), floor(level) / 255.0, fract(level), 1.0);
}
