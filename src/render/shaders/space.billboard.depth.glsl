// The depth of a sprite, for volumes to end at. Soft discs and added light hide nothing.
uniform mediump sampler2D wu_texture;

in vec2 wu_within;
flat in vec4 wu_frame, wu_paint, wu_sort, wu_foot; // see space.billboard.glsl

void main() {
    vec2 texel = wu_frame.xy + min(wu_within * wu_frame.zw, wu_frame.zw - 0.5);
    if (wu_frame.z == 0.0 || wu_sort.x * wu_paint.a * texelFetch(wu_texture, ivec2(texel), 0).a < 0.5) discard;
#if PARALLEL
    // It stands upright on its foot, as it does among blocks.
    float rise = dot(wu_ray(gl_FragCoord.xy) - wu_foot.xyz, wu_up.xyz), slope = -wu_forward.y / max(wu_up.y, 0.05);
    float ahead = dot(wu_foot.xyz, wu_forward.xyz) - max(rise * slope, -rise / max(slope, 0.25));
    gl_FragDepth = wu_foot.w == 0.0 ? gl_FragCoord.z : (ahead - wu_depths.y) / wu_depths.x;
#endif
}
