// One corner of a face of land: a wu_plot_vertex. It passes on all that pixels need, since a
// software renderer would fetch a uniform anew for each.
layout(location = 0) in uvec4 wu_at;   // its place; its facing, under its style
layout(location = 1) in vec4 wu_bytes; // across, down, shade, emission
layout(location = 2) in vec4 wu_color;
layout(location = 3) in vec4 wu_mean_color;
layout(location = 4) in uint wu_tile;
layout(location = 5) in uvec4 wu_beside;

uniform vec4 wu_plot[4]; // the rows of its place; its phase, a tile's side, and 1 if it is filtered

#if !CASTS || CUT
out vec3 wu_within;      // its tile, in texels; its shade
flat out vec4 wu_origin; // of its tile; a tile's side; 1 if it has none
#endif
#if !CASTS
// What to add to a texel that lies just beyond the tile: left and right, and above and below.
flat out vec4 wu_aside, wu_beyond;
flat out vec4 wu_paint, wu_mean, wu_rims;
flat out vec4 wu_facing; // and its emission
flat out vec3 wu_manner; // 1 if it is filtered, a cap, a liquid
#endif
#if FORWARD
out vec3 wu_place;
out vec2 wu_ground; // where ripples are, in metres
#endif

vec2 origin_of(uint tile) {
    return vec2(tile & 0xffffu, tile >> 16);
}

#if !CASTS
// A tile that meets another goes on in that. At a brink it repeats its last texel.
vec2 beyond(uint tile, vec2 inward) {
    return tile == 0xffffffffu ? wu_origin.xy + inward : origin_of(tile) + inward * wu_origin.z;
}
#endif

void main() {
    vec3 own = vec3(wu_at.xyz) / 256.0;
    mat3x4 rows = mat3x4(wu_plot[0], wu_plot[1], wu_plot[2]);
    vec3 place = vec4(own, 1.0) * rows;
#if !CASTS || CUT
    bool is_plain = wu_tile == 0xffffffffu;
    wu_origin = vec4(is_plain ? vec2(0.0) : origin_of(wu_tile), wu_plot[3].z, is_plain);
    wu_within = vec3(wu_bytes.xy * (255.0 / 128.0) * wu_plot[3].z, wu_bytes.z);
#endif
#if CASTS
    gl_Position = wu_to_sun * vec4(place, 1.0);
#else
    uint facing = wu_at.w & 255u, style = wu_at.w >> 8;
    uint axis = facing == 6u ? 1u : facing >> 1;
    vec3 normal = vec3(equal(uvec3(axis), uvec3(0, 1, 2))) * (1.0 - 2.0 * float(facing & 1u));
    wu_facing = vec4(normalize(vec4(normal, 0.0) * rows), wu_bytes.w);
    wu_aside = vec4(beyond(wu_beside.x, vec2(1.0, 0.0)), beyond(wu_beside.y, vec2(-1.0, 0.0)));
    wu_beyond = vec4(beyond(wu_beside.z, vec2(0.0, 1.0)), beyond(wu_beside.w, vec2(0.0, -1.0)));
    wu_paint = wu_color;
    wu_mean = wu_mean_color;
    wu_rims = vec4(uvec4(style) >> uvec4(4, 5, 6, 7) & 1u);
    wu_manner = vec3(wu_plot[3].w, style & 1u, style >> 1 & 1u);
    gl_Position = wu_to_screen * vec4(place, 1.0);
#endif
#if FORWARD
    wu_place = place;
    wu_ground = own.xz + wu_plot[3].xy;
#endif
}
