// Streaks that run down a fall.
uniform vec3 foam; // {"default": "#e0fffa"}

void surface() {
    float strand = floor(local_place.x * 9.0);
    float streak = sin(world_place.y * 1.3 + time * (7.0 + sin(strand * 5.1) * 2.0) + strand * strand * 2.4);
    color = mix(color, foam, smoothstep(0.1, 0.9, streak) * 0.8);
    emission = 0.55;
}
