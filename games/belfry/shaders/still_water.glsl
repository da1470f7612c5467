// Water that glows and ripples. It is opaque, which costs far less than transparency without a graphics card, and it
// mirrors its walls and a grid of columns by following the reflected ray to each.
uniform vec3 deep;     // {"default": "#05303f"}
uniform vec3 shine;    // {"default": "#2fd0c4"}
uniform vec2 first;    // {"default": [0, 0], "unit": "m", "help": "The x and z of the north-west column."}
uniform vec2 spacing;  // {"default": [6, 6], "unit": "m", "help": "From one column to the next."}
uniform vec2 size;     // {"default": [40, 40], "unit": "m", "help": "Of the pool, whose walls it mirrors."}
uniform int across;    // {"default": 0, "range": [0, 6], "help": "How many columns there are along x."}
uniform int along;     // {"default": 0, "range": [0, 6], "help": "And along z."}

void surface() {
    vec2 place = world_place.xz;
    vec2 swell = sin(place.yx * vec2(1.3, 1.1) + time * vec2(0.7, 0.9));
    vec2 ripple = sin(place * 2.3 + swell * 1.4 + time * vec2(1.1, -0.8));
    float grazing = 1.0 - abs(toward_eye.y);
    float web = 1.0 - min(abs(ripple.x + ripple.y + swell.x * 0.6) * 2.2, 1.0);
    vec3 water = mix(deep, shine, 0.07 + 0.2 * grazing * grazing + 0.03 * swell.x * swell.y + 0.2 * web * web * (1.15 - grazing));

    float level = max(length(toward_eye.xz), 0.001);
    vec2 ray = -toward_eye.xz / level;
    vec2 from = place + ripple * 0.1 + sin(place.yx * 7.0 + time * 2.0) * 0.035;
    float rise = abs(toward_eye.y) / level;

    vec2 inside = from - pivot.xz;
    vec2 reach = (size * 0.5 - inside * sign(ray)) / max(abs(ray), 0.001);
    float to_wall = min(reach.x, reach.y);
    vec2 on_wall = from + ray * to_wall;
    float run = reach.x < reach.y ? on_wall.y : on_wall.x;
    float up = to_wall * rise;
    float lantern = (1.0 - smoothstep(0.0, 0.45, abs(mod(run, 6.0) - 3.0))) * (1.0 - smoothstep(0.3, 2.2, abs(up - 3.0)));
    water += shine * 0.3 * (1.0 - smoothstep(0.0, 2.4, up));
    water = mix(water, vec3(1.0, 0.78, 0.4), lantern * (0.4 + 0.2 * ripple.y));

    float nearest = 99.0, side = 0.0, gap = 99.0;
    for (int row = 0; row < along; row++) {
        for (int column = 0; column < across; column++) {
            vec2 to = first + spacing * vec2(float(column), float(row)) - from;
            float ahead = dot(to, ray);
            float aside = to.x * ray.y - to.y * ray.x;
            bool hit = abs(aside) < 0.5 && ahead > 0.0 && ahead < nearest;
            nearest = hit ? ahead : nearest;
            side = hit ? aside : side;
            gap = min(gap, dot(to, to));
        }
    }
    float height = nearest * rise;
    float mirrored = step(nearest, 98.0) * (1.0 - smoothstep(1.5, 5.5, height)) * (1.0 - smoothstep(0.36, 0.5, abs(side)));
    water = mix(water, mix(vec3(0.5, 0.86, 0.8), vec3(0.86, 0.76, 0.52), smoothstep(1.0, 3.0, height)), mirrored * 0.5);
    gap = sqrt(gap);
    water += shine * (1.0 - smoothstep(0.7, 2.2, gap)) * (0.22 + 0.1 * sin(gap * 9.0 - time * 2.0));

    color = water;
    emission = 0.5;
    normal += vec3(ripple.x, 0.0, ripple.y) * 0.035;
}
