// An old print: its blacks have lifted, and its corners fall off.
uniform float corners; // {"default": 0.2, "range": [0, 1], "help": "How much the corners darken."}
uniform float age;     // {"default": 0.05, "range": [0, 1], "help": "How far it has gone to the colour of paper."}

vec4 effect() {
    vec3 color = mix(picture(here).rgb, vec3(0.98, 0.9, 0.76), age);
    float outward = length(screen_place / screen_size * 2.0 - 1.0);
    return vec4(color * mix(vec3(1.0), vec3(0.45, 0.3, 0.45), corners * smoothstep(0.75, 1.45, outward)), 1.0);
}
