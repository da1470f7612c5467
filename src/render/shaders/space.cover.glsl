// One triangle that covers the viewport. See space.relay.glsl for what it passes on.
uniform vec4 wu_step;
#if LAMPS
uniform uvec4 wu_lamps[LAMPS];
#endif

out vec3 wu_own_ray;
#if RELAYS
flat out vec4 wu_0, wu_1, wu_2, wu_3, wu_4, wu_5, wu_6, wu_7, wu_8, wu_9, wu_10, wu_11, wu_12, wu_13, wu_14, wu_15;
#if LAMPS
flat out uvec4 wu_near[LAMPS];
#endif
#endif

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    wu_own_ray = wu_ray(corner * wu_screen.xy);
#if RELAYS
    mat4 rows = transpose(wu_to_sun);
    wu_0 = vec4(wu_sun.rgb, wu_fog_reach.x);
    wu_1 = vec4(wu_toward_sun.xyz, wu_fog_reach.y);
    wu_2 = vec4(wu_above.rgb, wu_depths.x);
    wu_3 = vec4(wu_below.rgb, wu_depths.y);
    wu_4 = vec4(wu_zenith.rgb, wu_amounts.x);
    wu_5 = vec4(wu_horizon.rgb, wu_amounts.y);
    wu_6 = vec4(wu_nadir.rgb, wu_amounts.z);
    wu_7 = vec4(wu_fog.rgb, wu_amounts.w);
    wu_8 = rows[0];
    wu_9 = rows[1];
    wu_10 = rows[2];
    wu_11 = wu_shadows;
    wu_12 = wu_screen;
    wu_13 = wu_step;
    wu_14 = wu_ray_across;
    wu_15 = wu_ray_down;
#if LAMPS
    wu_near = wu_lamps;
#endif
#endif
}
