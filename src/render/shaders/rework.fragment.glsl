// Goes over all that has been drawn so far: carries out its marks, and then darkens it, fades it or
// gives it its palette's colours.
const int DARKNESS = 5, VEIL = 6, LAST = 7;

// Where between two steps this pixel goes over to the next. The pattern lies on the world.
float threshold() {
    ivec2 place = ivec2(floor((gl_FragCoord.xy / wu_density + view.xy) / wu_amounts.w + wu_frame.xy)) & 3;
    int mixed = place.x ^ place.y;
    int rank = (mixed & 1) * 8 + (place.y & 1) * 4 + (mixed & 2) + (place.y >> 1);
    return 0.5 + ((float(rank) + 0.5) / 16.0 - 0.5) * wu_amounts.y;
}

void in_full_color(vec4 color, wu_marking marking, vec3 light) {
    vec3 ambient = mix(vec3(1.0), wu_dark_color.rgb, wu_look.y == DARKNESS ? wu_amounts.z : 0.0);
    vec3 share = mix(mix(ambient, vec3(1.0), light), vec3(1.0), min(marking.glow, 1.0));
    wu_color = vec4(color.rgb * share * (1.0 - marking.shadow), color.a);
    wu_marks = vec4(0.0, 0.0, 0.0, 1.0);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(wu_behind, texel, 0);
    wu_marking marking = wu_unpack(texelFetch(wu_behind_marks, texel, 0));
    vec3 light = texelFetch(wu_light_map, min(texel, textureSize(wu_light_map, 0) - 1), 0).rgb;
    if (!wu_has_palettes()) {
        in_full_color(color, marking, light);
        return;
    }
    int palette = marking.palette, last = wu_shades_of(palette) - 1;
    int shade = clamp(wu_nearest_shade(color.r, palette) + marking.shift, 0, last);
    shade -= wu_byte(marking.shadow);
    if (wu_look.y == DARKNESS && marking.glow < 0.5) {
        float unlit = floor(wu_amounts.z * float(last) + 0.5);
        shade -= int(unlit * (1.0 - min(wu_brightness(light), 1.0)) + threshold());
    }
    shade = max(shade, 0);
    if (wu_look.y == VEIL) {
        // It takes one step more than the shades need, in which all palettes become the veil's.
        int own = 0, steps = int(tint.a * float(last + 1) + threshold());
        float grey = wu_grey(tint.rgb, own);
        if (steps > last) palette = own;
        int goal = wu_nearest_shade(grey, palette);
        shade = steps > last ? goal : shade + clamp(goal - shade, -steps, steps);
        last = wu_shades_of(palette) - 1;
    }
    wu_color = vec4(vec3(float(shade) / float(last)), 1.0);
    if (wu_look.y == LAST)
        wu_color.rgb = texelFetch(wu_palettes, ivec2(palette * 16 + shade, 0), 0).rgb;
    wu_marks = wu_pack(wu_marking(palette, 0, 0.0, 0.0));
}
