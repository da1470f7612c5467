// What lock-on and grappling share: finding things ahead, and marking one.
#include "blocks/hero/hero.h"

#include "base/maths.h"
#include "world/draw_shapes.h"
#include "world/lens.h"

#include <math.h>

// A place may lie this deep in a wall, as a ring that is fixed to one does.
static const wu_fixed sunk_at_most = WU_ONE * 2 / 5;

wu_fixed wu_bearing_in_view(const wu_world *world, wu_entity entity, int player, wu_vec place) {
    wu_fixed turn = wu_view_turn(world, player);
    wu_vec from = wu_vec_subtract(wu_middle_of(world, entity), wu_along_turn(turn, wu_whole(3)));
    return wu_wrapped_degrees(wu_turn_toward(wu_vec_subtract(place, from)) - turn);
}

bool wu_has_clear_line(wu_world *world, wu_entity entity, wu_entity target, wu_vec place) {
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    wu_vec head = wu_middle_of(world, entity);
    if (body) head.y += body->size.y / 3;
    wu_vec way = wu_vec_subtract(place, head);
    wu_fixed length = wu_vec_length(way) - sunk_at_most;
    wu_probe solids = {&wu_physics_now(world)->space, body ? body->mask : WU_LAYER_WORLD, WU_SOLID,
                       target};
    wu_box ray = {head, wu_vec_add(head, wu_vec_of(1, 1, 1))};
    wu_impact impact;
    wu_piece piece;
    return length <= 0 ||
           !wu_cast_through(&solids, &ray, wu_with_length(way, length), &impact, &piece);
}

// It points at `at` from one of the four sides.
static void draw_arrowhead(wu_draw_list *list, const wu_draw_style *style, wu_pair at, int side,
                           float from, float length, wu_color color) {
    float sign = side & 1 ? -1 : 1;
    for (int row = 0; row < (int)length; row++) {
        float out = sign * (from + (float)row), half = floorf((float)row * 0.75f);
        if (side & 2)
            wu_draw_rectangle(list, style, at.x + out, at.y - half, 1, 2 * half + 1, 0, color);
        else wu_draw_rectangle(list, style, at.x - half, at.y + out, 2 * half + 1, 1, 0, color);
    }
}

static void draw_ring(wu_draw_list *list, const wu_draw_style *style, wu_pair at, float radius,
                      float thickness, wu_color color) {
    wu_draw_ellipse(list, style, at.x - radius, at.y - radius, 2 * radius, 2 * radius, thickness,
                    color);
}

void wu_draw_marker(const wu_world *world, wu_frame *frame, wu_entity entity, wu_vec place,
                    wu_color color, bool ring) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_draw_list *list = frame->list;
    const wu_draw_space *space = &list->space;
    if (!transform || !space->eye.on || !color.a || wu_input_holder(world).generation) return;
    place = wu_vec_add(wu_drawn_position(frame, transform),
                       wu_vec_subtract(place, transform->position));
    wu_pair at;
    if (!wu_project_place(&space->eye, space->aspect, wu_from_eye(space, place), &at)) return;
    wu_rect screen = wu_screen(world);
    at = (wu_pair){roundf(at.x * (float)screen.width), roundf(at.y * (float)screen.height)};
    float unit = (float)screen.height / 180;
    float radius = roundf(unit * (8 + (float)wu_sine(frame->milliseconds * 0.45)));
    wu_draw_style style = {.depth = WU_UNLIT_DEPTH};
    wu_color dark = {0, 0, 0, (uint8_t)(color.a * 3 / 4)};
    wu_draw_in_world(list, false);
    if (ring) {
        draw_ring(list, &style, at, radius + 1, ceilf(unit) + 2, dark);
        draw_ring(list, &style, at, radius, ceilf(unit), color);
    }
    for (int side = 0; !ring && side < 4; side++) {
        draw_arrowhead(list, &style, at, side, radius - 2, 4 * unit + 3, dark);
        draw_arrowhead(list, &style, at, side, radius, 4 * unit, color);
    }
}
