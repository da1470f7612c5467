// Stretches a picture by a scale that is not whole. Its pixels stay flat and of one width: only a
// pixel of the window that two of them share is mixed.
precision highp float;

uniform sampler2D screen;

in vec2 place;

out vec4 color;

void main() {
    vec2 size = vec2(textureSize(screen, 0)), at = place * size, seam = floor(at + 0.5);
    vec2 across = clamp((at - seam) / min(fwidth(at), 1.0), -0.5, 0.5);
    color = textureLod(screen, (seam + across) / size, 0.0);
}
