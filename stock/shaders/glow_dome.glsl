// An explosion on the ground in 3D: a dome that swells, burns and clears. With no end it burns on.
#pragma shape dome
uniform vec4 color;   // {"default": "#ff5a14", "help": "Of its flames. The alpha fades all of it."}
uniform vec3 core;    // {"default": "#fff0a8", "help": "The colour of its hottest parts."}
uniform vec4 smoke;   // {"default": "#3a2a30d0", "help": "What it cools to."}
uniform float flames; // {"default": 1, "range": [0, 2], "help": "How much it billows."}
uniform float speed;  // {"default": 1, "range": [0, 20], "help": "How fast it churns."}

const int SLICES = 5;

vec4 volume() {
    float spent = duration > 0.0 ? progress : 0.3, to_swell = 1.0 - spent;
    float size = duration > 0.0 ? 1.0 - 0.75 * to_swell * to_swell * to_swell * to_swell : 1.0;
    vec2 inside = through_slice(through_ball(size), 0.0, size);
    vec3 drift = vec3(seed * 64.0, -1.8 * speed * age, 0.0);
    vec3 skin = ray_at(0.8 * inside.x) / size;
    float grain = fbm(skin * 5.5 + 1.5 * drift, 2) - 0.5;

    // Each slice adds as much as the ray's path through it is long. Near slices hide far ones.
    float matter = 0.0, shown = 1e-5, warmth = 0.0;
    for (int i = 0; i < SLICES; i++) {
        vec2 part = through_slice(inside, size * float(i) / float(SLICES), size * float(i + 1) / float(SLICES));
        float middle = 0.5 * (part.x + part.y);
        vec3 point = ray_at(middle) / size;
        float billow = (0.7 * value_noise(point * 3.2 + drift) - 0.35 + 0.75 * grain) * flames;
        float outward = length(point), holes = 0.5 - 0.95 * spent * spent + billow;
        float density = smoothstep(0.0, 0.2, min(0.99 - outward + 0.35 * billow, holes));
        density *= (part.y - part.x) / size;
        float weight = density * exp2(-5.0 * (middle - inside.x) / size);
        matter += density;
        shown += weight;
        warmth += weight * (1.45 - 1.0 * outward - 0.2 * point.y + 1.15 * billow);
    }
    float heat = warmth / shown + 0.58 - 1.3 * spent, cover = 1.0 - exp2(-7.0 * matter);
    vec4 fire = mix(vec4(smoke.rgb * (1.0 + grain + skin.y), 1.0) * smoke.a, vec4(color.rgb, 0.92), smoothstep(0.15, 0.65, heat));
    fire.rgb = mix(fire.rgb * (1.0 + 1.2 * smoothstep(0.6, 1.05, heat)), core, smoothstep(0.85, 1.35, heat));

    // The blast's front is a thin shell, which leaves a bright ring where it meets the ground.
    vec2 ground;
    float edge = length(ray_origin) / size, shell = smoothstep(0.7, 1.0, edge);
    shell *= shell * smoothstep(0.0, 0.25 * size, inside.y - inside.x);
    float ring = on_level(0.02 / radius, ground), reached = length(ground) / size;
    ring *= (0.25 + 0.75 * smoothstep(0.82, 0.96, reached)) * (1.0 - smoothstep(0.96, 1.0, reached));
    vec4 front = vec4(mix(color.rgb, core, 0.3), 0.3) * (0.6 * shell + ring) * to_swell * to_swell * 1.3;
    return (fire * cover + front * (1.0 - cover)) * color.a * smoothstep(0.0, 0.3, to_swell);
}
