// The vertex shader of every mesh: one vertex of one instance.
layout(location = 0) in vec3 wu_position;
layout(location = 1) in vec3 wu_normal;
layout(location = 2) in vec2 wu_uv;
layout(location = 3) in vec4 wu_color;
layout(location = 4) in vec4 wu_joints;
layout(location = 5) in vec4 wu_weights;
layout(location = 6) in vec4 wu_row_x;
layout(location = 7) in vec4 wu_row_y;
layout(location = 8) in vec4 wu_row_z;
layout(location = 9) in vec4 wu_tint;
layout(location = 10) in vec4 wu_flash;
layout(location = 11) in float wu_emission;
layout(location = 12) in float wu_cel;
layout(location = 13) in int wu_first_joint;

uniform vec4 wu_material[2];         // its colour; emission, reflection, cutoff, cel
uniform highp sampler2D wu_skeleton; // 256 joints a row, of three texels each

#if !CASTS
out vec3 wu_facing;
flat out vec4 wu_traits; // emission, reflection, cutoff, cel
#endif
#if !CASTS || CUT
out vec4 wu_paint;
#endif
#if TEXTURED || FORWARD
out vec2 wu_texel;
flat out vec4 wu_cover;
#endif
#if FORWARD
out vec3 wu_place;
#endif

mat3x4 wu_joint(float joint) {
    int at = wu_first_joint + int(joint);
    ivec2 texel = ivec2((at & 255) * 3, at >> 8);
    return mat3x4(texelFetch(wu_skeleton, texel, 0), texelFetch(wu_skeleton, texel + ivec2(1, 0), 0),
                  texelFetch(wu_skeleton, texel + ivec2(2, 0), 0));
}

// By the cofactors, which are right under any scale.
vec3 wu_turned_normal(mat3x4 rows, vec3 normal) {
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    return dot(x, cross(y, z)) < 0.0 ? -turned : turned;
}

#if OWN
vec3 wu_own_shift(vec3 place, vec3 facing); // in space.own.glsl
#endif

void main() {
    vec3 place = wu_position, normal = wu_normal;
#if SKINNED
    mat3x4 skin = wu_joint(wu_joints.x) * wu_weights.x + wu_joint(wu_joints.y) * wu_weights.y +
                  wu_joint(wu_joints.z) * wu_weights.z + wu_joint(wu_joints.w) * wu_weights.w;
    place = vec4(place, 1.0) * skin;
    normal = wu_turned_normal(skin, normal);
#endif
    mat3x4 rows = mat3x4(wu_row_x, wu_row_y, wu_row_z);
    place = vec4(place, 1.0) * rows;
#if OWN
    place += wu_own_shift(place, wu_turned_normal(rows, normal));
#endif
#if !CASTS || CUT
    wu_paint = wu_color * wu_material[0] * wu_tint;
#endif
#if TEXTURED || FORWARD
    wu_texel = wu_uv;
    wu_cover = wu_flash;
#elif !CASTS
    wu_paint.rgb = mix(wu_paint.rgb, wu_flash.rgb, wu_flash.a);
#endif
#if FORWARD
    wu_place = place;
#endif
#if CASTS
    gl_Position = wu_to_sun * vec4(place, 1.0);
#else
    // Lines and points may have no normal, and are lit as the ground is.
    normal = wu_turned_normal(rows, normal);
    wu_facing = dot(normal, normal) > 0.0 ? normalize(normal) : vec3(0.0, 1.0, 0.0);
    wu_traits = wu_material[1] + vec4(wu_emission + wu_flash.a, 0.0, 0.0, wu_cel);
    gl_Position = wu_to_screen * vec4(place, 1.0);
#endif
#if POINTS
    gl_PointSize = max(wu_screen.y / 120.0, 1.0);
#endif
}
