// Blurs the occlusion along one axis, but not from one surface onto another behind it.
uniform mediump sampler2D wu_source;
// wu_step: the axis.

out vec4 openness;

vec4 at(int steps) {
    ivec2 cell = ivec2(gl_FragCoord.xy) + ivec2(wu_step.xy) * steps;
    return texelFetch(wu_source, clamp(cell, ivec2(0), textureSize(wu_source, 0) - 1), 0);
}

vec2 weighed(vec4 other, vec4 own, float weight) {
    float apart = abs((other.g - own.g) * 255.0 + other.b - own.b);
    return vec2(other.r, 1.0) * weight * clamp(2.0 - apart, 0.0, 1.0);
}

void main() {
    vec4 own = at(0);
    vec2 sum = vec2(own.r, 1.0) + weighed(at(-1), own, 1.0) + weighed(at(1), own, 1.0) +
               weighed(at(-2), own, 0.5) + weighed(at(2), own, 0.5);
    openness = vec4(sum.x / sum.y, own.gba);
}
