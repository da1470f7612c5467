// An explosion on the ground in 3D: a dome that swells, burns and clears. With no end it burns on.
#pragma shape dome
uniform vec4 color;   // {"default": "#ff5a14", "help": "Of its flames. The alpha fades all of it."}
uniform vec3 core;    // {"default": "#fff0a8", "help": "The colour of its hottest parts."}
uniform vec4 smoke;   // {"default": "#2a1c24c0", "help": "What it cools to."}
uniform float flames; // {"default": 1, "range": [0, 2], "help": "How much it billows."}
uniform float speed;  // {"default": 1, "range": [0, 20], "help": "How fast it churns."}

const int SLICES = 5;

vec4 volume() {
    float spent = duration > 0.0 ? progress : 0.3, to_swell = 1.0 - spent;
    float size = duration > 0.0 ? 1.0 - 0.75 * to_swell * to_swell * to_swell * to_swell : 1.0;
    vec2 inside = through_slice(through_ball(size), 0.0, size);
    vec3 drift = vec3(seed * 64.0, -1.8 * speed * age, 0.0);

    // Each slice adds as much as the ray's path through it is long. Near slices hide far ones.
    float matter = 0.0, shown = 1e-5, warmth = 0.0;
    for (int i = 0; i < SLICES; i++) {
        vec2 part = through_slice(inside, size * float(i) / float(SLICES), size * float(i + 1) / float(SLICES));
        float middle = 0.5 * (part.x + part.y);
        vec3 point = ray_at(middle) / size;
        float billow = (value_noise(point * 4.2 + drift) - 0.5) * flames, outward = length(point);
        float density = smoothstep(0.0, 0.22, 0.9 - outward + 0.5 * billow - 0.55 * spent * spent);
        density *= (part.y - part.x) / size;
        float weight = density * exp2(-5.0 * (middle - inside.x) / size);
        matter += density;
        shown += weight;
        warmth += weight * (1.25 - 0.75 * outward + 0.9 * billow);
    }
    float heat = warmth / shown + 0.55 - 1.35 * spent, cover = 1.0 - exp2(-7.0 * matter);
    vec4 fire = mix(vec4(smoke.rgb, 1.0) * smoke.a, vec4(color.rgb, 0.92), smoothstep(0.1, 0.6, heat));
    fire.rgb = mix(fire.rgb * (1.0 + 1.4 * smoothstep(0.55, 1.0, heat)), core, smoothstep(0.8, 1.3, heat));

    // The blast's front is a thin shell, which leaves a bright ring where it meets the ground.
    vec2 ground;
    float edge = length(ray_origin) / size, shell = smoothstep(0.7, 1.0, edge);
    shell *= shell * smoothstep(0.0, 0.25 * size, inside.y - inside.x);
    float ring = on_level(0.02 / radius, ground), reached = length(ground) / size;
    ring *= (0.25 + 0.75 * smoothstep(0.82, 0.96, reached)) * (1.0 - smoothstep(0.96, 1.0, reached));
    vec4 front = vec4(mix(color.rgb, core, 0.3), 0.3) * (0.6 * shell + ring) * to_swell * to_swell * 1.3;
    return (fire * cover + front * (1.0 - cover)) * color.a * smoothstep(0.0, 0.3, to_swell);
}
