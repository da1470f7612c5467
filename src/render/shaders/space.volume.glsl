// What a volume's shader is given. Its text follows this. docs/volumes.md tells of these names.
uniform highp sampler2D wu_behind;

in vec3 wu_start, wu_stride;
flat in vec4 wu_timing; // age, duration, seed, the game's time
flat in vec4 wu_sizes;  // z is its radius, and w its length in radii
flat in vec4 wu_pivot;  // w is how much of it the fog leaves
flat in vec4 wu_numbers[WU_NUMBER_ROWS];

out vec4 wu_color_out;

vec3 ray_origin, ray_direction, pivot;
float ray_start, ray_end, age, duration, progress, seed, time, radius, span;

vec3 ray_at(float along) {
    return ray_origin + ray_direction * along;
}

vec2 through_ball(float size) {
    float half_chord = sqrt(max(size * size - dot(ray_origin, ray_origin), 0.0));
    return clamp(vec2(-half_chord, half_chord), ray_start, ray_end);
}

float wu_along_to(float height) {
    return (height - ray_origin.y) / (abs(ray_direction.y) > 1e-5 ? ray_direction.y : 1e-5);
}

vec2 through_slice(vec2 stretch, float bottom, float top) {
    float one = wu_along_to(bottom), other = wu_along_to(top);
    return clamp(vec2(min(one, other), max(one, other)), stretch.x, stretch.y);
}

float on_level(float height, out vec2 place) {
    float along = wu_along_to(height);
    place = ray_at(along).xz;
    return step(ray_start, along) * step(along, ray_end);
}

float beside_axis(out float along, out float aside) {
    vec2 way = ray_direction.xy;
    float squared = max(dot(way, way), 1e-6), nearest = -dot(ray_origin.xy, way) / squared;
    along = ray_at(nearest).z;
    aside = (ray_origin.x * way.y - ray_origin.y * way.x) * inversesqrt(squared);
    float depth = clamp(along, 0.0, span) * ray_direction.z;
    return step(ray_start, depth) * smoothstep(-0.5, 0.1, ray_end - depth);
}

vec4 volume();
void wu_take_numbers();

void main() {
    float stride = length(wu_stride);
    ray_direction = wu_stride / stride;
    float passed = dot(wu_start, ray_direction);
    ray_origin = wu_start - ray_direction * passed;
    ray_start = passed + stride * wu_metres_ahead(0.0);
    ray_end = passed + stride * wu_metres_ahead(texelFetch(wu_behind, ivec2(gl_FragCoord.xy), 0).r);
    age = wu_timing.x;
    duration = wu_timing.y;
    progress = duration > 0.0 ? age / duration : 0.0;
    seed = wu_timing.z;
    time = wu_timing.w;
    radius = wu_sizes.z;
    span = wu_sizes.w;
    pivot = wu_pivot.xyz;
    wu_take_numbers();
    wu_color_out = clamp(volume(), 0.0, 1.0) * wu_pivot.w;
}
