// What a material's own shader is given, in either stage. Its text follows this. docs/shaders.md
// tells of these names.
uniform vec3 wu_eye_place;

vec3 world_place, local_place, pivot, normal, toward_eye, shift, color;
vec2 uv, screen_place;
float time, alpha, emission, reflection;

vec4 image_at(sampler2D image, vec2 place) {
    return texture(image, place);
}

void wu_give(vec3 place, vec3 local, vec3 origin, vec2 texel, vec3 facing) {
    world_place = wu_eye_place + place;
    local_place = local;
    pivot = wu_eye_place + origin;
    uv = texel;
    normal = dot(facing, facing) > 0.0 ? normalize(facing) : vec3(0.0, 1.0, 0.0);
    toward_eye = -wu_way_to(place);
    time = wu_screen.w;
}

#if IN_VERTEX_STAGE
out vec3 wu_own_place, wu_own_local;
flat out vec3 wu_own_pivot;
out vec2 wu_own_uv;

void vertex();

vec3 wu_own_shift(vec3 place, vec3 facing) {
    wu_own_pivot = vec3(wu_row_x.w, wu_row_y.w, wu_row_z.w);
    wu_give(place, wu_position, wu_own_pivot, wu_uv, facing);
    shift = vec3(0.0);
    vertex();
    wu_own_place = place + shift;
    wu_own_local = wu_position;
    wu_own_uv = wu_uv;
    return shift;
}

// The text's `surface` is compiled here too, though it is never called.
#define discard
#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
#else
in vec3 wu_own_place, wu_own_local;
flat in vec3 wu_own_pivot;
in vec2 wu_own_uv;

vec4 wu_own_traits;

void surface();

#if !CASTS || CUT
vec4 wu_own_color() {
    vec4 plain = wu_surface_color();
#if CASTS
    vec3 facing = wu_toward_sun.xyz;
    wu_own_traits = wu_material[1];
#else
    vec3 facing = wu_surface_normal();
    wu_own_traits = wu_traits;
#endif
    wu_give(wu_own_place, wu_own_local, wu_own_pivot, wu_own_uv, facing);
    screen_place = gl_FragCoord.xy / wu_screen.xy;
    color = plain.rgb;
    alpha = plain.a;
    emission = wu_own_traits.x;
    reflection = wu_own_traits.y;
    surface();
    wu_own_traits.xy = clamp(vec2(emission, reflection), vec2(0.0), vec2(WU_MOST_EMISSION, 1.0));
#if CUT
    if (alpha < wu_material[1].z) discard;
#endif
    return clamp(vec4(color, alpha), 0.0, 1.0);
}
#endif

// The passes ask for the colour first, and from here on get the shader's answers.
#define wu_surface_color wu_own_color
#define wu_surface_normal() normalize(normal)
#define wu_traits wu_own_traits
#endif
