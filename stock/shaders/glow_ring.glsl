// A ring or disc that lies flat in 3D: a field, a shock wave, or a warning of where a blow will fall.
#pragma shape disc
uniform vec4 color;   // {"default": "#58c8ff", "help": "The alpha fades all of it."}
uniform float width;  // {"default": 0.1, "range": [0, 100], "unit": "m", "help": "Of its rim."}
uniform float fill;   // {"default": 0.3, "range": [0, 1], "help": "How strong it is within the rim."}
uniform float swirl;  // {"default": 1, "range": [0, 1], "help": "How much that is broken into turning wisps."}
uniform float speed;  // {"default": 1, "range": [-20, 20], "help": "How fast they turn."}
uniform bool counts;  // A second disc grows from its middle, and meets the rim as its time ends.
uniform bool spreads; // The ring itself grows from its middle, and fades on the way.
uniform float fade;   // {"default": 0.15, "range": [0, 10], "unit": "s", "help": "How long it takes to come and to go."}

vec4 volume() {
    vec2 place;
    float seen = on_level(0.0, place), left = 1.0 - progress;
    float size = spreads ? max(1.0 - left * left, 0.01) : 1.0;
    float outward = length(place), pixel = min(fwidth(outward), 0.2) + 1e-5;
    float inward = size - outward - pixel, thickness = width / radius;
    float within = clamp(inward / pixel + 1.0, 0.0, 1.0);
    float rim = clamp((thickness - inward) / pixel, 0.0, 1.0) * step(1e-6, width);

    float turn = 2.6 * outward - 0.7 * speed * age, sine = sin(turn), cosine = cos(turn);
    float wisps = fbm(mat2(cosine, sine, -sine, cosine) * place * 3.2 + seed * 64.0, 2);
    wisps = 1.0 - min(abs(wisps - 0.5) * 5.0, 1.0);
    float share = outward / size, cubed = share * share * share;
    float inside = fill * (0.55 + 0.9 * cubed * cubed) * mix(1.0, 0.45 + 1.5 * wisps * wisps * wisps, swirl);
    float counted = counts ? clamp((progress - outward) / pixel, 0.0, 1.0) : 0.0;
    inside += counted * (0.28 + 0.4 * smoothstep(-0.15, 0.0, outward - progress));

    float strength = spreads ? min(2.0 * left, 1.0) : min(age / max(fade, 1e-4) + step(fade, 0.0), 1.0);
    if (duration > 0.0 && !counts) strength *= min((duration - age) / max(fade, 1e-4), 1.0);
    vec4 light = mix(vec4(color.rgb, 0.6) * min(inside, 1.0), vec4(color.rgb + 0.18, 0.9), rim);
    return light * (seen * within * strength * color.a);
}
