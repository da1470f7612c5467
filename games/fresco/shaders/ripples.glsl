// Shows in a layer of water whatever has a `reflection`, swaying a little.
uniform float sway;       // {"default": 1, "range": [0, 4], "unit": "px", "help": "How far a reflection sways."}
uniform sampler2D mirror; // {"default": "reflections"}

vec4 effect() {
    vec4 water = picture(here);
    // One ripple at a time runs down the pool, so that most of a reflection is still.
    float ripple = smoothstep(0.8, 1.0, sin(world_place.y * 0.15 - time * 2.0));
    vec4 mirrored = target_at(mirror, screen_place + vec2(floor(ripple * sway + 0.5), 0.0));
    return vec4(mix(water.rgb, mirrored.rgb, mirrored.a), water.a);
}
