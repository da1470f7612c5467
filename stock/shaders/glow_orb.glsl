// A glowing sphere in 3D: a fireball, or with no flames a smooth orb. Its halo ends at its radius.
uniform vec4 color;   // {"default": "#ff6a1e", "help": "Of its edge and halo. The alpha fades all of it."}
uniform vec3 core;    // {"default": "#fff2b8", "help": "The colour of its middle."}
uniform float flames; // {"default": 1, "range": [0, 2], "help": "How ragged it is."}
uniform float speed;  // {"default": 1, "range": [0, 20], "help": "How fast it churns."}
uniform float fade;   // {"default": 0.15, "range": [0, 1], "help": "In this last share of its time it shrinks away."}

vec4 volume() {
    float left = clamp((1.0 - progress) / max(fade, 1e-4), 0.01, 1.0);
    float aside = length(ray_origin) / left, depth = sqrt(max(1.0 - aside * aside, 0.0));
    vec3 front = ray_at(-0.7 * depth);
    float churn = 0.5 - fbm(front * 3.4 + vec3(seed * 64.0, -3.5 * speed * age, speed * age), 2);
    float edge = aside + churn * flames * (0.25 + 0.5 * aside);
    float body = 1.0 - smoothstep(0.54, 0.64, edge), heat = 1.0 - smoothstep(0.12, 0.58, edge);
    float halo = depth * depth;
    halo *= halo * halo * 1.5;
    vec3 light = mix(color.rgb * halo, mix(color.rgb * (1.0 + heat), core, heat * heat), body);
    vec2 seen = through_ball(1.0);
    return vec4(light, mix(0.3 * halo, 0.95, body)) * color.a * smoothstep(0.0, 0.8 * depth + 1e-3, seen.y - seen.x);
}
