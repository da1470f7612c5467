#include "blocks/hero/rope.h"

#include <math.h>

// A square bar from z = 0 to 1, whose corners lie on x and y.
// clang-format off
#define CORNER(x, y, z) {{{x, y, z}}, {{x, y, 0}}, {0, 0}, {255, 255, 255, 255}}
static const wu_vertex vertices[] = {
    CORNER(1, 0, 0), CORNER(0, 1, 0), CORNER(-1, 0, 0), CORNER(0, -1, 0),
    CORNER(1, 0, 1), CORNER(0, 1, 1), CORNER(-1, 0, 1), CORNER(0, -1, 1),
};
static const uint32_t indices[] = {
    0, 1, 5, 0, 5, 4,  1, 2, 6, 1, 6, 5,  2, 3, 7, 2, 7, 6,  3, 0, 4, 3, 4, 7,
    0, 3, 2, 0, 2, 1,  4, 5, 6, 4, 6, 7,
};
// clang-format on

// It shines a little, to be seen in the dark.
static const wu_material hemp = {.color = {255, 255, 255, 255}, .emission = 0.25f};
static const wu_mesh bar = {vertices,
                            indices,
                            WU_COUNT(vertices),
                            WU_COUNT(indices),
                            .material = &hemp,
                            .extent = {{{-1, -1, 0}}, {{1, 1, 1}}},
                            .key = 0x726f70652d626172};

static void draw_bar(wu_draw_space *space, wu_point from, wu_point way, float radius,
                     wu_color color) {
    wu_point along = wu_unit(way);
    wu_point helper = fabsf(along.y) < 0.9f ? wu_point_of(0, 1, 0) : wu_point_of(1, 0, 0);
    wu_point aside = wu_point_times(wu_unit(wu_cross(helper, along)), radius);
    const wu_point columns[4] = {aside, wu_cross(along, aside), way, from};
    wu_instance instance = {.finish = {color}, .first_joint = -1};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            instance.place.rows[row][column] = columns[column].axis[row];
    wu_draw_mesh(space, &bar, NULL, &instance, WU_ALL_VIEWS);
}

void wu_draw_rope(wu_draw_space *space, wu_point from, wu_point way, wu_color color) {
    if (!space->eye.on || wu_point_length(way) < 0.01f) return;
    wu_point knob = wu_point_times(wu_unit(way), 0.2f);
    draw_bar(space, from, way, 0.03f, color);
    draw_bar(space, wu_point_subtract(wu_point_add(from, way), knob), knob, 0.1f, color);
}
