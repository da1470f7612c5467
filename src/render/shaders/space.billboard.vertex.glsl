// One corner of a billboard. src/render/space/billboards.c fills the table.
uniform highp sampler2D wu_source;

out vec2 wu_within;
out float wu_dryness; // metres above the water that it stands in
flat out vec3 wu_middle;
flat out vec4 wu_frame, wu_paint, wu_light, wu_sort, wu_foot, wu_flash;

vec4 item(int part) {
    int index = gl_VertexID / 6;
    return texelFetch(wu_source, ivec2((index & 255) * 9 + part, index >> 8), 0);
}

void main() {
    int corner = gl_VertexID % 6;
    wu_within = vec2((0x32 >> corner) & 1, (0x2c >> corner) & 1);
    vec4 middle = item(0), across = item(1), down = item(2);
    vec3 place = middle.xyz + across.xyz * (wu_within.x - 0.5) + down.xyz * (wu_within.y - 0.5);
    wu_middle = middle.xyz;
    wu_paint = item(3);
    wu_light = item(4);
    wu_frame = item(5);
    wu_foot = item(6);
    wu_flash = item(7);
    wu_sort = vec4(across.w, down.w, 0.0, 0.0);
    float sunk = item(8).x;
    wu_dryness = sunk > 0.0 ? dot(place - wu_foot.xyz, wu_up.xyz) - sunk * wu_up.y : 1.0;
    // Nearer the eye along its ray, it covers the same pixels but does not cut into a wall.
    place = PARALLEL == 1 ? place - wu_forward.xyz * middle.w : place * middle.w;
    gl_Position = wu_to_screen * vec4(place, 1.0);
}
