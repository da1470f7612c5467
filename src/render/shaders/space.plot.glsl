// A pixel of a face of land. It has the colour of its texel, unless a seam runs through it: then it
// has of each side as much as it covers. So texels are crisp, but slide smoothly as the eye turns.
// Texels are fetched one by one, so no other tile of the sheet can bleed in.
uniform mediump sampler2D wu_texture;

#if !CASTS || CUT
in vec3 wu_within;
flat in vec4 wu_origin;
#endif

#if !CASTS
flat in vec4 wu_aside, wu_beyond, wu_paint, wu_mean, wu_rims, wu_facing;
flat in vec3 wu_manner;

vec2 wu_width;   // of this pixel, in texels
vec2 wu_snapped; // wu_within, held at the middle of each texel and changing only at the seams

// Linear, near enough, and multiplied by its alpha.
vec4 wu_texel_at(vec2 texel) {
    float last = wu_origin.z - 1.0;
    vec2 at = texel + (texel.y < 0.0 ? wu_beyond.xy : texel.y > last ? wu_beyond.zw : wu_origin.xy);
    vec2 aside = vec2(texel.x, clamp(texel.y, 0.0, last)) + (texel.x < 0.0 ? wu_aside.xy : wu_aside.zw);
    vec4 color = texelFetch(wu_texture, ivec2(texel.x < 0.0 || texel.x > last ? aside : at), 0);
    return vec4(color.rgb * color.rgb * color.a, color.a);
}

// The same. Where a pixel covers several texels, they give way to the mean of the tile.
vec4 wu_filtered() {
    vec2 across = dFdx(wu_within.xy), down = dFdy(wu_within.xy);
    wu_width = max(sqrt(across * across + down * down) * wu_manner.x, 1e-4);
    vec2 at = clamp(wu_within.xy, 1e-3, wu_origin.z - 1e-3), seam = floor(at + 0.5);
    vec2 share = clamp((at - seam) / min(wu_width, 1.0) + 0.5, 0.0, 1.0);
    wu_snapped = seam - 0.5 + share;
    vec4 color = mix(mix(wu_texel_at(seam - 1.0), wu_texel_at(seam - vec2(0.0, 1.0)), share.x),
                     mix(wu_texel_at(seam - vec2(1.0, 0.0)), wu_texel_at(seam), share.x), share.y);
    float far = clamp(max(wu_width.x, wu_width.y) * 0.5 - 0.6, wu_origin.w, 1.0);
    return mix(color, vec4(wu_mean.rgb * wu_mean.rgb * wu_mean.a, wu_mean.a), far);
}

// How much of this pixel lies within so many texels of an edge that has a rim.
float wu_rim(float texels) {
    vec4 inside = vec4(wu_within.xy, wu_origin.z - wu_within.xy).xzyw;
    vec4 share = clamp((texels - inside) / wu_width.xxyy + 0.5, 0.0, 1.0) * wu_rims;
    return max(max(share.x, share.y), max(share.z, share.w));
}
#endif
