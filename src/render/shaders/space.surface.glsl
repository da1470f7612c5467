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
