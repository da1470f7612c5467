// A transparent mesh, lit as the deferred pass would light it; or with GLOWS, only its glow.
in vec3 wu_place;

out vec4 wu_color_out;

void main() {
    vec4 color = wu_surface_color();
    vec4 lit = wu_seen(wu_surface(wu_place, normalize(wu_surface_normal()), wu_to_linear(color.rgb),
                                  wu_traits.x, wu_traits.y, min(wu_traits.w, 1.0), 1.0));
    wu_color_out = (GLOWS == 1 ? vec4(lit.a) : vec4(lit.rgb, 1.0)) * color.a;
}
