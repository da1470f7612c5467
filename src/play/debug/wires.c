#include "play/debug/wires.h"

#include "blocks/view/projection.h"
#include "world/draw_shapes.h"

#include <math.h>

// Across, down and ahead, where what is on the screen has the first two within the third.
static wu_point in_view(const wu_wire_pen *pen, wu_vec place) {
    const wu_eye *eye = &pen->frame->outlook.eye;
    wu_point at = wu_to_point(wu_vec_subtract(place, eye->position));
    float slope = wu_half_height_at(eye, 1);
    float aspect = (float)pen->screen.width / (float)pen->screen.height;
    return wu_point_of(wu_dot(at, eye->right) / (slope * aspect), -wu_dot(at, eye->up) / slope,
                       eye->span > 0 ? 1 : wu_dot(at, eye->forward));
}

static wu_pair on_screen(const wu_wire_pen *pen, wu_point at) {
    wu_rect screen = pen->screen;
    return (wu_pair){(float)screen.x + (float)(screen.width - 1) * (1 + at.x / at.z) / 2,
                     (float)screen.y + (float)(screen.height - 1) * (1 + at.y / at.z) / 2};
}

bool wu_wire_place(const wu_wire_pen *pen, wu_vec place, wu_pair *at) {
    wu_point seen = in_view(pen, place);
    if (seen.z < pen->frame->outlook.eye.nearest) return false;
    *at = on_screen(pen, seen);
    return true;
}

// How far a point is within one of the view's five sides.
static float within(const wu_wire_pen *pen, wu_point at, int side) {
    if (side == 4) return at.z - pen->frame->outlook.eye.nearest;
    return at.z + (side % 2 ? -at.axis[side / 2] : at.axis[side / 2]);
}

static void draw_edge(const wu_wire_pen *pen, wu_point from, wu_point to, wu_color color) {
    for (int side = 0; side < 5; side++) {
        float a = within(pen, from, side), b = within(pen, to, side);
        if (a < 0 && b < 0) return;
        if (a < 0) from = wu_point_mix(from, to, a / (a - b));
        else if (b < 0) to = wu_point_mix(from, to, a / (a - b));
    }
    color.a = (uint8_t)((float)color.a * fminf(fmaxf(12 / (from.z + to.z), 0.4f), 1));
    wu_pair a = on_screen(pen, from), b = on_screen(pen, to);
    wu_draw_line(pen->frame->list, &(wu_draw_style){0}, a.x, a.y, b.x, b.y, pen->thickness, color);
}

void wu_draw_wires(const wu_wire_pen *pen, const wu_piece *piece, wu_color color) {
    if (!pen->frame->outlook.eye.on) return;
    wu_point corners[8];
    for (int corner = 0; corner < 8; corner++) {
        wu_vec at = wu_corner_of(&piece->box, corner);
        if (corner & 2) at.y -= piece->sunk[corner >> piece->ramp_axis & 1];
        corners[corner] = in_view(pen, at);
    }
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit)) draw_edge(pen, corners[corner], corners[corner | bit], color);
}
