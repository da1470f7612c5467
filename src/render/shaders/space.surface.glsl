// What a pixel of a mesh is like, before any light falls on it.
uniform vec4 wu_material[2];
uniform mediump sampler2D wu_texture;

#if !CASTS
in vec3 wu_facing;
flat in vec4 wu_traits;
#endif
#if !CASTS || CUT
in vec4 wu_paint;
#endif
#if TEXTURED || FORWARD
in vec2 wu_texel;
flat in vec4 wu_cover;
#endif

#if THINS
uniform bool wu_is_subject;

// How much of this pixel is to be seen through. Places are scaled so that the subject is a ball of
// radius 1. The ground at its feet stays whole.
float wu_thinness() {
    if (wu_is_subject) return wu_subject_size.w;
    float ahead = PARALLEL == 1 ? wu_metres_ahead(gl_FragCoord.z) : 1.0 / gl_FragCoord.w;
    vec3 place = wu_place_on(wu_ray(gl_FragCoord.xy), ahead) / wu_subject_size.xyz;
    vec3 middle = wu_subject.xyz / wu_subject_size.xyz;
    vec3 way = normalize(PARALLEL == 1 ? wu_forward.xyz / wu_subject_size.xyz : place);
    float before = dot(way, middle - place), aside = length(middle - place - way * before);
    return 0.75 * clamp((1.0 - aside) * 4.0, 0.0, 1.0) *
           clamp((before - 1.0) * 2.0, 0.0, 1.0) *
           clamp((place.y - middle.y + 0.5) * 8.0, 0.0, 1.0);
}

// Bayer's pattern of 4 by 4, between 0 and 1.
float wu_threshold() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    int mixed = at.x ^ at.y;
    return (float((mixed & 1) * 8 + (at.y & 1) * 4 + (mixed & 2) + (at.y & 2) / 2) + 0.5) / 16.0;
}
#endif

#if !CASTS || CUT
// In sRGB. What is under the cutoff goes no further.
vec4 wu_surface_color() {
    vec4 color = wu_paint;
#if TEXTURED
    color *= texture(wu_texture, wu_texel);
#endif
#if TEXTURED || FORWARD
    color.rgb = mix(color.rgb, wu_cover.rgb, wu_cover.a);
#endif
#if THINS
    if (wu_thinness() > wu_threshold()) discard;
#endif
#if CUT && !OWN
    if (color.a < wu_material[1].z) discard;
#endif
    return color;
}
#endif

#if !CASTS
vec3 wu_surface_normal() {
    return gl_FrontFacing ? wu_facing : -wu_facing;
}
#endif
