// A grid floor, into the G-buffer.
uniform vec4 wu_material[2]; // see space.paving.vertex.glsl
uniform vec4 wu_step[2];     // the lines' colour; their width in cells, and the smoothing
uniform mediump sampler2D wu_texture, wu_source; // the cells, and the light of ripples

in vec2 wu_cell;
in float wu_sunk;
flat in vec3 wu_facing;

layout(location = 0) out vec4 wu_color_out;
layout(location = 1) out vec4 wu_normal_out;

// How much of this pixel a line covers. One thinner than a pixel grows fainter instead, and far
// away they all melt into their average.
float lines_at(vec2 from_edge, float width) {
    vec2 across = dFdx(wu_cell), down = dFdy(wu_cell);
    vec2 pixel = sqrt(across * across + down * down) + 1e-5, drawn = max(vec2(width), pixel);
    vec2 cover = clamp((0.5 * drawn - from_edge) / pixel + 0.5, 0.0, 1.0) * width / drawn;
    cover = mix(cover, vec2(width), clamp(pixel * 3.0 - 0.5, 0.0, 1.0)) * (1.0 - abs(wu_facing.xz));
    return max(cover.x, cover.y);
}

void main() {
    vec2 size = wu_material[1].xy, middle = min(floor(wu_cell), size - 1.0) + 0.5;
    vec2 from_edge = 0.5 - abs(wu_cell - middle);
    vec3 cell = textureLod(wu_texture, mix(middle, wu_cell, wu_step[1].y) / size, 0.0).rgb;
    vec3 ripple = textureLod(wu_source, wu_cell / size, 0.0).rgb;
    float line = lines_at(from_edge, wu_step[1].x), brightness = wu_peak(cell);

    // A cell is like a pane that is lit from its rim. Lines catch the light of cells and ripples.
    vec2 inward = min(from_edge * 3.0, 1.0);
    inward *= 2.0 - inward;
    float rim = (1.0 - inward.x * inward.y) * min(wu_step[1].x * 50.0, 1.0);
    vec3 color = cell * (1.0 + 0.16 * rim);
    color = mix(color, wu_step[0].rgb + cell * (0.9 * wu_peak(wu_step[0].rgb) + 0.1), line * wu_step[0].a);
    ripple *= 0.6 + 0.3 * rim + 1.2 * line;
    color = (color + ripple * (1.0 - 0.6 * color)) * (1.0 - 0.75 * wu_sunk);
    float emission = wu_material[1].w * brightness * brightness * (1.0 + line) + 0.85 * wu_peak(ripple);
    wu_color_out = vec4(color, sqrt(emission / WU_MOST_EMISSION));
    wu_normal_out = vec4(wu_facing * 127.0 + 127.0, 0.0) / 255.0;
}
