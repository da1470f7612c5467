precision highp float;

uniform sampler2D screen;

in vec2 place;

out vec4 color;

void main() {
    color = vec4(texture(screen, place).rgb, 1.0);
}
