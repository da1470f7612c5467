// Adds one light to the light map. src/blocks/view/light.c fills its quad.
void main() {
    vec2 place = within / vec2(source.zw + 1) * 2.0 - 1.0;
    float strength = float(source.x) / 1000.0, spread = float(source.y) / 100.0;
    float softness = max(tint.a, 0.0001);
    float level = clamp((1.0 - length(place)) / softness, 0.0, 1.0);
    if (spread < 360.0) {
        float aside = degrees(acos(clamp(place.x / max(length(place), 0.0001), -1.0, 1.0)));
        level *= clamp((spread / 2.0 - aside) / (max(min(spread, 90.0), 0.01) / 4.0 * softness), 0.0, 1.0);
    }
    if (!wu_has_palettes()) level = smoothstep(0.0, 1.0, level);
    wu_color = vec4(tint.rgb * level * strength, 0.0);
    wu_marks = vec4(0.0);
}
