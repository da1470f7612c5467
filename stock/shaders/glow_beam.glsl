// A ray of light between two points in 3D, or with a jag, lightning. Its halo ends at its radius.
#pragma shape beam
uniform vec4 color;  // {"default": "#7a8cff", "help": "Of its halo. The alpha fades all of it."}
uniform vec3 core;   // {"default": "#fff", "help": "The colour of its middle."}
uniform float width; // {"default": 0.25, "range": [0, 1], "help": "Of its bright middle, as a share of the whole."}
uniform float jag;   // {"range": [0, 1], "help": "How far it zigzags. From about 0.5 it is lightning."}
uniform float speed; // {"default": 1, "range": [0, 20], "help": "How fast it flows and flickers."}
uniform float fade;  // {"default": 0.5, "range": [0, 1], "help": "In this last share of its time it thins away."}

// Straight between one bend and the next, from -1 to 1.
float zigzag(float along, float strike) {
    float bend = floor(along);
    return 2.0 * mix(value_noise(vec2(bend, strike)), value_noise(vec2(bend + 1.0, strike)), along - bend) - 1.0;
}

vec4 volume() {
    float along, aside, seen = beside_axis(along, aside);
    float beyond = along - clamp(along, 0.0, span), left = clamp((1.0 - progress) / max(fade, 1e-4), 0.0, 1.0);
    float strike = floor(age * speed * 18.0) + floor(seed * 512.0);
    float sway = 0.7 * jag * clamp(min(along, span - along), 0.0, 1.0);
    float coarse = zigzag(along * 0.8, strike), fine = zigzag(along * 2.1 + 31.5, strike);
    float flow = value_noise(vec2(along * 0.7 - age * speed * 22.0, aside * 2.5 + floor(seed * 64.0)));

    float from_bolt = length(vec2(aside - sway * (0.75 * coarse + 0.35 * fine), beyond));
    float from_twin = length(vec2(aside - sway * (0.6 * fine - 0.6 * coarse), beyond));
    float pixel = min(fwidth(aside), 0.3) + 1e-4, thick = width * left * (0.8 + 0.4 * flow) * (1.0 - 0.6 * jag);
    float bolt = 1.0 - smoothstep(0.6 * thick - 0.5 * pixel, thick + 0.5 * pixel, from_bolt);
    float twin = (1.0 - smoothstep(0.0, 0.4 * thick + pixel, from_twin)) * min(2.0 * jag, 0.7);
    float halo = max(1.0 - from_bolt / (1.0 - 0.4 * sway), 0.0);
    halo *= halo * (0.9 + 0.8 * flow) * min((1.0 - abs(aside)) * 6.0, 1.0);
    vec4 light = mix(vec4(color.rgb, 0.45) * (halo + twin), vec4(core, 1.0), bolt);
    return light * (seen * color.a * sqrt(left));
}
