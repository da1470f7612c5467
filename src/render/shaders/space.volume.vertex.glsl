// One corner of the part of the screen that a volume may cover. src/render/space/volumes.c fills
// the table.
uniform highp sampler2D wu_volumes;

out vec3 wu_start, wu_stride; // in its own space: the ray at 0 m ahead, and its way for each metre
flat out vec4 wu_timing, wu_sizes, wu_pivot, wu_numbers[WU_NUMBER_ROWS];

vec4 item(int part) {
    int index = gl_VertexID / 6;
    return texelFetch(wu_volumes, ivec2((index & 255) * 15 + part, index >> 8), 0);
}

void main() {
    int corner = gl_VertexID % 6;
    vec4 corner_and_across = item(0);
    wu_sizes = item(1);
    vec2 shares = corner_and_across.xy + corner_and_across.zw * float((0x32 >> corner) & 1) +
                  wu_sizes.xy * float((0x2c >> corner) & 1);
    vec3 ray = wu_ray(shares * wu_screen.xy), start = wu_place_on(ray, 0.0);
    mat3x4 to_own = mat3x4(item(2), item(3), item(4));
    wu_start = vec4(start, 1.0) * to_own;
    wu_stride = vec4(wu_place_on(ray, 1.0) - start, 0.0) * to_own;
    wu_timing = item(5);
    wu_pivot = item(6);
    for (int i = 0; i < WU_NUMBER_ROWS; i++) wu_numbers[i] = item(7 + i);
    gl_Position = vec4(shares * 2.0 - 1.0, 0.0, 1.0);
}
