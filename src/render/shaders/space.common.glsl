// The start of every shader in 3D. Places are in metres from the eye, along the world's axes, and
// row 0 of every picture is its top.
precision highp float;
precision highp int;

// src/render/space/outlook.c fills this.
layout(std140) uniform wu_outlook {
    mat4 wu_to_screen, wu_to_sun, wu_to_next_sun; // each to clip space
    vec4 wu_right, wu_up, wu_forward;
    vec4 wu_ray_corner, wu_ray_across, wu_ray_down;
    vec4 wu_screen; // width, height, pixels to a metre (at 1 m, unless PARALLEL), seconds
    vec4 wu_depths; // x * depth + y is 1 / metres ahead, or with PARALLEL the metres
    vec4 wu_sun, wu_toward_sun;
    vec4 wu_shadows; // a texel in metres, and in the map; a metre in its depth; their distance
    vec4 wu_above, wu_below, wu_zenith, wu_horizon, wu_nadir;
    vec4 wu_fog, wu_fog_reach; // its colour; its start and density
    vec4 wu_amounts;           // exposure, bloom, occlusion, the second cubemap's share
    vec4 wu_subject, wu_subject_size; // its middle; half its size, and how far it has faded
    vec4 wu_drift;                    // the next sun's share of the shadows
};

const float WU_MOST_EMISSION = 16.0;

// These two are within 2% of sRGB's curve, at a tenth of the price of pow.
vec3 wu_to_linear(vec3 color) {
    vec3 root = color * (0.86 + 0.14 * color);
    return root * root;
}

vec3 wu_to_srgb(vec3 light) {
    vec3 root = sqrt(light);
    return root * (1.14 - 0.14 * root);
}

float wu_peak(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// From the eye through a pixel to 1 m ahead. With PARALLEL, the eye is orthographic, and this is
// the pixel's place on its plane. It sees what is behind that plane too.
vec3 wu_ray(vec2 pixel) {
    return wu_ray_corner.xyz + pixel.x * wu_ray_across.xyz + pixel.y * wu_ray_down.xyz;
}

// These are macros, so that they follow space.relay.glsl.
#if PARALLEL
#define wu_metres_ahead(depth) (wu_depths.x * (depth) + wu_depths.y)
#define wu_place_on(ray, ahead) ((ray) + wu_forward.xyz * (ahead))
#define wu_way_to(place) wu_forward.xyz
#else
#define wu_metres_ahead(depth) (1.0 / (wu_depths.x * (depth) + wu_depths.y))
#define wu_place_on(ray, ahead) ((ray) * (ahead))
#define wu_way_to(place) normalize(place)
#endif

// The line of sight through a pixel, for either sort of eye. `way` is of length 1. With PARALLEL,
// what is seen may lie before the origin as well as beyond it.
void wu_line_of_sight(vec2 pixel, out vec3 origin, out vec3 way) {
    origin = PARALLEL == 1 ? wu_ray(pixel) : vec3(0.0);
    way = wu_way_to(wu_ray(pixel));
}

// From -0.5 to 0.5, and evenly spread over any few pixels.
float wu_grain(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
}
