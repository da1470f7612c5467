precision highp float;
precision highp int;

uniform highp sampler2D image;

in vec2 within;
flat in ivec4 source;
flat in vec4 tint;

out vec4 color;

void main() {
    // Keeping to the source stops a neighbour in the atlas from showing at a turned or scaled edge.
    ivec2 texel = source.xy + clamp(ivec2(within), ivec2(0), source.zw);
    // Plain white is one texel, whatever source its quad names.
    vec4 straight = texelFetch(image, min(texel, textureSize(image, 0) - 1), 0) * tint;
    color = vec4(straight.rgb * straight.a, straight.a);
}
