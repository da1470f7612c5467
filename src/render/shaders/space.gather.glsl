// Fills the G-buffer, or with CASTS the shadow map.
#if CASTS
void main() {
#if CUT
    wu_surface_color();
#endif
}
#else
layout(location = 0) out vec4 wu_color_out;  // sRGB; the root of the emission
layout(location = 1) out vec4 wu_normal_out; // its alpha has 7 bits of reflection, under 1 for cel

void main() {
    wu_color_out = vec4(wu_surface_color().rgb, sqrt(max(wu_traits.x, 0.0) / WU_MOST_EMISSION));
    float traits = clamp(wu_traits.y, 0.0, 1.0) * 127.0 + min(wu_traits.w, 1.0) * 128.0;
    wu_normal_out = vec4(wu_surface_normal() * 127.0 + 127.0, traits) / 255.0;
}
#endif
