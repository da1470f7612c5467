// The starter kit's models neither flicker nor let the void through, alone or put together.
#include "support/models.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

typedef struct {
    wu_point corners[3], normal;
    const wu_material *material;
    wu_color color;
} triangle;

typedef struct {
    triangle *items;
    int count;
} triangles;

#define PIECE(name, more) "{'include': 'stock/3d/kit/" name ".model.json'" more "}"

// `shapes` include the pieces, which leaves out their collision boxes.
static triangles triangles_of(const char *shapes) {
    const wu_model *model = model_of(wu_arena_format(&test_arena, "{'shapes': [%s]}", shapes));
    WU_ARRAY(triangle) all = {0};
    for (int m = 0; m < model->nodes[0].mesh_count; m++) {
        const wu_mesh *mesh = &model->nodes[0].meshes[m];
        for (int i = 0; i < mesh->index_count; i += 3) {
            const wu_vertex *first = &mesh->vertices[mesh->indices[i]];
            *WU_PUSH(&all) =
                (triangle){{first->position, mesh->vertices[mesh->indices[i + 1]].position,
                            mesh->vertices[mesh->indices[i + 2]].position},
                           first->normal,
                           mesh->material,
                           first->color};
        }
    }
    return (triangles){WU_KEEP(&test_arena, &all), all.count};
}

// Seen along its normal, and by more than `margin` metres.
static bool holds(const triangle *it, wu_point point, float margin) {
    for (int i = 0; i < 3; i++) {
        wu_point edge = wu_unit(wu_point_subtract(it->corners[(i + 1) % 3], it->corners[i]));
        if (wu_dot(wu_cross(edge, wu_point_subtract(point, it->corners[i])), it->normal) < margin)
            return false;
    }
    return true;
}

// To the nearest face that looks at the ray, or INFINITY.
static float distance_along(triangles all, wu_point from, wu_point way) {
    float least = INFINITY;
    for (const triangle *it = all.items; it < all.items + all.count; it++) {
        float facing = wu_dot(way, it->normal);
        if (facing > -0.0001f) continue;
        float far = wu_dot(wu_point_subtract(it->corners[0], from), it->normal) / facing;
        if (far > 0 && far < least &&
            holds(it, wu_point_add(from, wu_point_times(way, far)), -0.0001f))
            least = far;
    }
    return least;
}

static bool could_fight(const triangle *a, const triangle *b) {
    return wu_dot(a->normal, b->normal) > 0.9999f &&
           fabsf(wu_dot(wu_point_subtract(a->corners[0], b->corners[0]), a->normal)) < 0.002f &&
           (a->material != b->material || memcmp(&a->color, &b->color, sizeof a->color) != 0);
}

static bool is_in_sight(triangles all, wu_point point, wu_point normal) {
    wu_point eye = wu_point_add(point, wu_point_times(normal, 1.5f));
    return distance_along(all, eye, wu_point_times(normal, -1)) > 1.497f;
}

static int count_fights(const char *shapes) {
    triangles all = triangles_of(shapes);
    int fights = 0;
    for (const triangle *a = all.items; a < all.items + all.count; a++)
        for (const triangle *b = all.items; b < all.items + all.count; b++)
            for (int i = 0; i < 25 && could_fight(a, b); i++) {
                int row = i / 5;
                wu_point base =
                    wu_point_mix(a->corners[0], a->corners[1], (float)(i % 5) * 0.23f + 0.04f);
                wu_point at = wu_point_mix(base, a->corners[2], (float)row * 0.23f + 0.04f);
                if (!holds(b, at, 0.002f) || !is_in_sight(all, at, a->normal)) continue;
                print_message("%.60s: faces share [%g, %g, %g]\n", shapes, at.x, at.y, at.z);
                fights++;
                break;
            }
    return fights;
}

static void no_piece_has_two_faces_in_one_place(void **state) {
    assert_true(count_fights("{'box': [1, 1, 0]}, {'box': [2, 2, 0], 'color': '#f00'}") > 0);
    int pieces = 0, fights = 0;
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        if (!strstr(file->path, "3d/kit/")) continue;
        fights += count_fights(
            wu_arena_format(&test_arena, "{'include': 'stock/%s'}", strstr(file->path, "3d/kit/")));
        pieces++;
    }
    assert_true(pieces > 30);
    assert_int_equal(fights, 0);
}

// A closed room of one cell, under a floor.
static const char *cell_of(const char *floor, const char *wall, const char *ceiling) {
    return wu_arena_format(
        &test_arena,
        PIECE("%s", ", 'repeat': 2, 'step': [0, 3, 0]") "," PIECE("%s", "") "," PIECE(
            "%s",
            ", 'repeat': 2, 'around': 'y'") "," PIECE("wall",
                                                      ", 'rotate': [0, 90, 0], 'repeat': 2, 'around': 'y'"),
        floor, ceiling, wall);
}

static void nor_do_pieces_that_meet(void **state) {
    assert_int_equal(
        count_fights(cell_of("floor", "wall_window", "ceiling")) +
            count_fights(cell_of("floor_wood", "doorway", "ceiling_beamed")) +
            count_fights(PIECE("wall", "") "," PIECE("post", "") "," PIECE("grass", "")) +
            count_fights(PIECE("wall", "") "," PIECE("half_block", "")) +
            count_fights(PIECE("half_wall", ", 'repeat': 4, 'around': 'y'")) +
            count_fights(PIECE("railing", ", 'repeat': 4, 'around': 'y'")),
        0);
}

static void a_closed_room_has_no_cracks(void **state) {
    static const char *const rooms[][3] = {{"floor", "wall", "ceiling"},
                                           {"floor_cracked", "wall_cracked", "ceiling_beamed"},
                                           {"floor_inlaid", "wall_niche", "ceiling"}};
    wu_random random = {1};
    for (int i = 0; i < WU_COUNT(rooms); i++) {
        triangles all = triangles_of(cell_of(rooms[i][0], rooms[i][1], rooms[i][2]));
        for (int ray = 0; ray < 4000; ray++) {
            wu_point way;
            for (int axis = 0; axis < 3; axis++)
                way.axis[axis] = (float)wu_random_below(&random, 2000) - 999.5f;
            if (!(distance_along(all, wu_point_of(0.1f, 1.2f, 0.2f), wu_unit(way)) < 2.1f))
                fail_msg("%s leaks toward [%g, %g, %g]", rooms[i][1], way.x, way.y, way.z);
        }
    }
}

static void what_fills_a_level_is_cheap(void **state) {
    assert_in_range(triangles_of(PIECE("floor", "")).count, 30, 120);
    assert_in_range(triangles_of(PIECE("wall", "")).count, 30, 120);
    assert_in_range(triangles_of(PIECE("ceiling", "")).count, 2, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(no_piece_has_two_faces_in_one_place),
        MODEL_TEST(nor_do_pieces_that_meet),
        MODEL_TEST(a_closed_room_has_no_cracks),
        MODEL_TEST(what_fills_a_level_is_cheap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
