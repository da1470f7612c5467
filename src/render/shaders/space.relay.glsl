// The start of a fragment shader that goes with space.cover.glsl.
//
// llvmpipe fetches a uniform anew for each pixel and each number, which took half of the time of
// lighting and most of the time of compiling. What the vertex shader passes on costs next to
// nothing. So where the driver has room, the uniforms' names stand for copies that come that way.
in vec3 wu_own_ray; // wu_ray of this pixel

#if RELAYS
flat in vec4 wu_0, wu_1, wu_2, wu_3, wu_4, wu_5, wu_6, wu_7, wu_8, wu_9, wu_10, wu_11, wu_12, wu_13, wu_14, wu_15;
#define wu_sun wu_0
#define wu_toward_sun wu_1
#define wu_fog_reach vec2(wu_0.w, wu_1.w)
#define wu_above wu_2
#define wu_below wu_3
#define wu_depths vec2(wu_2.w, wu_3.w)
#define wu_zenith wu_4
#define wu_horizon wu_5
#define wu_nadir wu_6
#define wu_fog wu_7
#define wu_amounts vec4(wu_4.w, wu_5.w, wu_6.w, wu_7.w)
#define wu_to_sun transpose(mat4(wu_8, wu_9, wu_10, vec4(0.0)))
#define wu_shadows wu_11
#define wu_screen wu_12
#define wu_step wu_13
#define wu_ray_across wu_14
#define wu_ray_down wu_15
#define wu_forward normalize(cross(wu_14.xyz, wu_15.xyz))
#if LAMPS
flat in uvec4 wu_near[LAMPS];
#define wu_lamps wu_near
#endif
#else
uniform vec4 wu_step; // each pass says what it holds
#endif
