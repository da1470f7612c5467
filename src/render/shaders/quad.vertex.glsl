// Vertex N is corner N % 4 of quad N / 4. Each row of `quads` holds 256 wu_quads of nine words.
precision highp float;
precision highp int;

uniform highp usampler2D quads;
uniform vec4 view; // left, top, width and height, in pixels of the screen

out vec2 within;       // in texels from the source's corner, which stays exact in a large atlas
flat out ivec4 source; // its first texel, and how much further its last one is
flat out vec4 tint;

void main() {
    int quad = gl_VertexID >> 2;
    int word = (quad & 255) * 9;
    ivec2 texel = ivec2(word >> 2, quad >> 8);
    uvec4 a = texelFetch(quads, texel, 0);
    uvec4 b = texelFetch(quads, texel + ivec2(1, 0), 0);
    uvec4 c = texelFetch(quads, texel + ivec2(2, 0), 0);
    // The quad starts up to three words into the first texel.
    if ((word & 1) != 0) {
        a = uvec4(a.yzw, b.x);
        b = uvec4(b.yzw, c.x);
        c = c.yzww;
    }
    if ((word & 2) != 0) {
        a = uvec4(a.zw, b.xy);
        b = uvec4(b.zw, c.xy);
        c = c.zwww;
    }

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 place = uintBitsToFloat(a.xy) - view.xy + corner.x * uintBitsToFloat(a.zw) +
                 corner.y * uintBitsToFloat(b.xy);
    gl_Position = vec4(place / view.zw * 2.0 - 1.0, 0.0, 1.0);

    ivec2 size = ivec2(b.w & 65535u, b.w >> 16);
    source = ivec4(b.z & 65535u, b.z >> 16, max(size - 1, 0));
    // A pixel whose centre is just on the line between two texels always takes the later one.
    within = corner * vec2(size) + 1.0 / 256.0;
    tint = vec4((uvec4(c.x) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}
