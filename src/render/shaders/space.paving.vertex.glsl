// One corner of a grid floor's top or of its four sides.
uniform vec4 wu_material[2]; // its least corner, and a cell's side; columns, rows, thickness, emission

out vec2 wu_cell;
out float wu_sunk; // from 0 at the top to 1
flat out vec3 wu_facing;

void main() {
    int face = gl_VertexID / 6, corner = gl_VertexID % 6;
    vec2 within = vec2((0x32 >> corner) & 1, (0x2c >> corner) & 1);
    float side = float(face & 1);
    wu_cell = wu_material[1].xy * (face == 0 ? within : face < 3 ? vec2(side, within.x) : vec2(within.x, side));
    wu_sunk = face == 0 ? 0.0 : within.y;
    wu_facing = face == 0 ? vec3(0.0, 1.0, 0.0) : (face < 3 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0)) * (side * 2.0 - 1.0);
    vec2 level = wu_cell * wu_material[0].w;
    gl_Position = wu_to_screen * vec4(wu_material[0].xyz + vec3(level.x, -wu_sunk * wu_material[1].z, level.y), 1.0);
}
