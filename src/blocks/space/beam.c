#include "blocks/space/beam.h"

#include <math.h>

// clang-format off
#define CORNER(x, y, z) {{{(x) / 2, (y) / 2, z}}, {{x, y, 0}}, .color = {255, 255, 255, 255}}
#define RING(z) CORNER(1.f, 0.f, z), CORNER(.5f, .866f, z), CORNER(-.5f, .866f, z), \
    CORNER(-1.f, 0.f, z), CORNER(-.5f, -.866f, z), CORNER(.5f, -.866f, z)
#define SIDE(a, b) a, b, (b) + 6, a, (b) + 6, (a) + 6
static const wu_vertex corners[] = {RING(0), RING(1)};
static const uint32_t indices[] = {
    SIDE(0, 1), SIDE(1, 2), SIDE(2, 3), SIDE(3, 4), SIDE(4, 5), SIDE(5, 0),
    0, 2, 1, 0, 3, 2, 0, 4, 3, 0, 5, 4, 6, 7, 8, 6, 8, 9, 6, 9, 10, 6, 10, 11};
// clang-format on

static const wu_material white = {.color = {255, 255, 255, 255}};

// Six sides, 1 thick, from the origin to 1 along z.
static const wu_mesh rod = {corners,
                            indices,
                            WU_COUNT(corners),
                            WU_COUNT(indices),
                            .material = &white,
                            .extent = {{{-.5f, -.5f, 0}}, {{.5f, .5f, 1}}},
                            .key = 0x6265616d20726f64};

void wu_draw_beam(wu_draw_space *space, wu_point from, wu_point to, float thickness,
                  wu_finish finish) {
    wu_point way = wu_point_subtract(to, from);
    if (wu_point_length(way) <= 0 || thickness <= 0) return;
    bool steep = fabsf(way.y) > fabsf(way.x) + fabsf(way.z);
    wu_point across = wu_unit(wu_cross(steep ? wu_point_of(0, 0, 1) : wu_point_of(0, 1, 0), way));
    wu_point up = wu_unit(wu_cross(way, across));
    wu_instance instance = {.finish = finish, .first_joint = -1};
    for (int axis = 0; axis < 3; axis++) {
        float *row = instance.place.rows[axis];
        row[0] = across.axis[axis] * thickness;
        row[1] = up.axis[axis] * thickness;
        row[2] = way.axis[axis];
        row[3] = from.axis[axis];
    }
    wu_draw_mesh(space, &rod, NULL, &instance, finish.emission > 0 ? WU_SEEN : WU_ALL_VIEWS);
}
