// The shapes, colours, nodes and animations of a *.model.json.
#include "support/models.h"

#include <math.h>

static const wu_model *model_with(const char *shapes) {
    return model_of(wu_arena_format(&test_arena, "{'shapes': [%s]}", shapes));
}

static const wu_mesh *mesh_with(const char *shapes) {
    const wu_model *model = model_with(shapes);
    assert_int_equal(model->nodes[0].mesh_count, 1);
    return model->nodes[0].meshes;
}

static wu_point corner_of(const wu_mesh *mesh, int index, int after) {
    return mesh->vertices[mesh->indices[index - index % 3 + (index + after) % 3]].position;
}

static bool same_place(wu_point a, wu_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Each edge is walked as often one way as the other.
static bool is_closed(const wu_mesh *mesh) {
    for (int i = 0; i < mesh->index_count; i++) {
        wu_point from = corner_of(mesh, i, 0), to = corner_of(mesh, i, 1);
        int balance = 0;
        for (int k = 0; k < mesh->index_count; k++) {
            wu_point a = corner_of(mesh, k, 0), b = corner_of(mesh, k, 1);
            balance += same_place(a, from) && same_place(b, to);
            balance -= same_place(b, from) && same_place(a, to);
        }
        if (balance) return false;
    }
    return true;
}

static void assert_solid(const char *shape, double volume, double tolerance) {
    const wu_mesh *mesh = mesh_with(shape);
    double sum = 0;
    for (int i = 0; i < mesh->index_count; i++) {
        wu_point a = corner_of(mesh, i, 0), b = corner_of(mesh, i, 1), c = corner_of(mesh, i, 2);
        wu_point facing = wu_unit(wu_cross(wu_point_subtract(b, a), wu_point_subtract(c, a)));
        if (wu_dot(facing, mesh->vertices[mesh->indices[i]].normal) < 0.5f)
            fail_msg("%s has a normal that disagrees with its face", shape);
        sum += wu_dot(a, wu_cross(b, c)) / 18;
    }
    if (!is_closed(mesh)) fail_msg("%s is not closed", shape);
    if (fabs(sum - volume) > tolerance) fail_msg("%s holds %g, not %g", shape, sum, volume);
}

static void shapes_are_closed_and_face_outward_however_they_are_placed(void **state) {
    static const struct {
        const char *keys;
        double volume, tolerance;
    } shapes[] = {
        {"'box': [1, 2, 3]", 6},
        {"'from': [1, 2, 3], 'to': [0, 0, 0]", 6},
        {"'box': 2, 'bevel': 0.5", 8 - 12 * 0.125 - 8 * 0.125 * 5 / 6},
        {"'box': [2, 3, 2], 'taper': 0", 4},
        {"'box': 2, 'taper': [0, 1]", 4},
        {"'wedge': [1, 2, 3]", 3},
        {"'cylinder': [1, 3], 'sides': 4", 6},
        {"'cylinder': [1, 3], 'sides': 12, 'axis': 'x', 'smooth': true", 9},
        {"'cylinder': [1, 2], 'sides': 4, 'bevel': 1", 4.0 / 3},
        {"'cylinder': [1, 2], 'sides': 3, 'arc': 270", 3},
        {"'cone': [1, 3], 'sides': 12, 'axis': 'z'", 3},
        {"'sphere': [1, 2, 0.5], 'sides': 16, 'smooth': true", 3.9266},
        {"'sphere': 1, 'rough': 0.1", 3.2, 0.4},
        {"'lathe': [[1, 2], [1, 0]], 'sides': 12", 6},
        {"'lathe': [[1, 0], [2, 0], [2, 1], [1, 1]], 'ring': true, 'sides': 6, 'arc': 180", 4.5},
        {"'extrude': [[0, 0], [0, 2], [1, 2], [1, 1], [2, 1], [2, 0], [1, 0]], 'depth': 2", 6},
        {"'extrude': [[0, 0], [2, 0], [2, 2], [0, 2]], 'depth': 1, 'bevel': 0.5, 'axis': 'y'",
         7.0 / 3},
        {"'extrude': [[0, 0], [5, 0], [5, 5], [0, 5]], 'depth': 1, 'axis': 'x', 'holes': ["
         "[[1, 1], [2, 1], [2, 2], [1, 2]], [[3, 1], [3, 2], [4, 2], [4, 1]],"
         "[[1, 3], [4, 3], [4, 4], [1, 4]]]",
         20},
    };
    static const struct {
        const char *keys;
        double times;
    } places[] = {{"'seed': 0", 1},
                  {"'scale': [-1, 2, 1], 'rotate': [10, 20, 30]", 2},
                  {"'at': [9, 0, 0], 'mirror': 'x'", 2}};
    for (int i = 0; i < WU_COUNT(shapes); i++)
        for (int k = 0; k < WU_COUNT(places); k++)
            assert_solid(wu_arena_format(&test_arena, "{%s, %s}", shapes[i].keys, places[k].keys),
                         shapes[i].volume * places[k].times,
                         (shapes[i].tolerance + 0.001) * places[k].times);
}

static void shapes_lie_as_the_manual_says(void **state) {
    const wu_mesh *arch = mesh_with("{'cylinder': [2, 1], 'axis': 'z', 'arc': 90}");
    assert_near(arch->extent.min, 0, 0, -0.5f);
    assert_near(arch->extent.max, 2, 2, 0.5f);
    assert_near(
        mesh_with("{'extrude': [[0, 0], [3, 0], [0, 2]], 'depth': 1, 'axis': 'x'}")->extent.max,
        0.5f, 2, 3);
    const wu_mesh *ramp = mesh_with("{'wedge': 2}");
    for (int i = 0; i < ramp->vertex_count; i++)
        assert_true(ramp->vertices[i].position.y < 0 || ramp->vertices[i].position.z < 0);
    const wu_mesh *face = mesh_with("{'face': [[0, 0, 0], [0, 1, 0], [1, 0, 0]]}");
    assert_near(face->vertices[0].normal, 0, 0, -1);
    assert_near(mesh_with("{'box': 1, 'repeat': 3, 'step': [2, 1, 0]}")->extent.max, 4.5f, 2.5f,
                0.5f);
    assert_near(mesh_with("{'box': 1, 'at': [3, 0, 0], 'repeat': 2, 'around': 'z', 'angle': 90}")
                    ->extent.max,
                3.5f, 3.5f, 0.5f);
}

static void a_hidden_side_has_neither_face_nor_bevel(void **state) {
    assert_int_equal(
        mesh_with("{'hide': ['top'], 'shapes': [{'box': 1, 'hide': ['back']}]}")->index_count,
        8 * 3);
    const wu_mesh *brick = mesh_with("{'box': 1, 'bevel': 0.1, 'hide': ['left']}");
    assert_int_equal(brick->index_count, 30 * 3);
    for (int i = 0; i < brick->vertex_count; i++) assert_true(brick->vertices[i].normal.x > -0.01f);
}

static void smooth_shading_keeps_sharp_edges(void **state) {
    const wu_mesh *mesh = mesh_with("{'cylinder': [1, 2], 'smooth': true}");
    assert_int_equal(mesh->vertex_count, 4 * 8 + 2);
    for (const wu_vertex *it = mesh->vertices; it < mesh->vertices + mesh->vertex_count; it++)
        if (fabsf(it->normal.y) < 0.999f)
            assert_near(it->normal, it->position.x, 0, it->position.z);
}

static void chance_is_seeded_and_bounded(void **state) {
    const char *row = "{'box': 1, 'repeat': 20, 'vary': 0.2, 'jitter': [0, 0.1, 0]}";
    const wu_mesh *mesh = mesh_with(row);
    int darkest = 255, lightest = 0;
    for (int i = 0; i < mesh->vertex_count; i++) {
        darkest = (int)wu_min(darkest, mesh->vertices[i].color.r);
        lightest = (int)wu_max(lightest, mesh->vertices[i].color.r);
    }
    assert_in_range(darkest, 204, 215);
    assert_in_range(lightest, 244, 255);
    assert_true(mesh->extent.max.y > 0.55f && mesh->extent.max.y <= 0.6f);
    assert_true(mesh_with(row)->key == mesh->key);
    assert_true(mesh_with("{'box': 1, 'vary': 1, 'seed': 1}")->key !=
                mesh_with("{'box': 1, 'vary': 1, 'seed': 2}")->key);
}

static void shapes_merge_by_material_and_groups_hand_down_paint(void **state) {
    const wu_model *model = model_of(
        "{'materials': {'wood': '#840'}, 'shapes': [{'box': 1, 'color': '#f00'},"
        "{'material': 'wood', 'gradient': ['#000', '#fff'], 'shapes': [{'box': 1}, {'box': 2}]},"
        "{'box': 1, 'color': '#00f'}]}");
    const wu_mesh *plain = model->nodes[0].meshes, *wood = plain + 1;
    assert_int_equal(model->nodes[0].mesh_count, 2);
    assert_int_equal(plain->vertices[0].color.b, 0);
    assert_int_equal(plain->vertices[plain->indices[71]].color.b, 255);
    assert_string_equal(wood->material->name, "wood");
    for (int i = 0; i < wood->vertex_count; i++)
        assert_int_equal(wood->vertices[i].color.g,
                         lroundf((wood->vertices[i].position.y + 1) * 127.5f));
}

static void models_include_and_extend_others(void **state) {
    put_json("base.model.json", "{'materials': {'a': '#100', 'b': '#200', 'c': '#300'}, 'nodes': {"
                                "'arm': {'at': [5, 0, 0], 'shapes': [{'box': 1, 'material': 'a'},"
                                "{'box': 1, 'material': 'b'}, {'box': 1, 'material': 'c'}]}}}");
    const wu_model *model =
        model_of("{'materials': {'a': '#900'}, 'shapes': [{'include': 'base.model.json',"
                 "'colors': {'c': '#f00'}, 'at': [0, 1, 0]}]}");
    assert_near(model->extent.max, 5.5f, 1.5f, 0.5f);
    for (int i = 0; i < 3; i++)
        assert_int_equal(model->nodes[0].meshes[i].material->color.r,
                         ((int[]){0x99, 0x22, 0xff})[i]);
    model = model_of("{'extends': 'base.model.json', 'materials': {'b': '#f00'},"
                     "'nodes': {'arm': {'shapes': [{'box': 2, 'material': 'b'}]}}}");
    assert_near(model->extent.max, 6, 1, 1);
    assert_int_equal(model->nodes[0].meshes[1].index_count, 72);
    assert_int_equal(model->nodes[0].meshes[1].material->color.r, 255);
}

static void each_copy_that_collides_is_a_node_of_its_own(void **state) {
    const wu_model *model = model_with("{'box': 1}, {'box': 4, 'mirror': 'x', 'collides': true}");
    assert_int_equal(model->node_count, 3);
    assert_true(!model->nodes[0].collides && model->nodes[2].collides);
    assert_near(model->extent.max, 0.5f, 0.5f, 0.5f);
}

static wu_point hand_at(const wu_model *model, int motion, float seconds) {
    wu_pose poses[3];
    wu_affine places[3];
    wu_rest_poses(model, poses);
    wu_sample_motion(&model->motions[motion], seconds, poses);
    wu_place_nodes(model, poses, places);
    return wu_translation_of(&places[2]);
}

static void keys_count_from_the_rest_pose(void **state) {
    const wu_model *model =
        model_of("{'nodes': {'body': {'at': [0, 0, 7]},"
                 "'arm': {'parent': 'body', 'pivot': [0, 2, 0], 'shapes': [{'box': 1}]},"
                 "'hand': {'parent': 'arm', 'pivot': [1, 2, 0]}}, 'animations': {"
                 "'spin': {'nodes': {'arm': {'rotate': [[0, 0, 0, 0], [8, 0, 0, 720]]}},"
                 "         'events': {'b': [3, 1], 'a': [2]}},"
                 "'bob': {'loops': true, 'seconds': 2, 'ease': 'smooth',"
                 "        'nodes': {'hand': {'move': [[0, 0, 0, 0], [1, 0, 1, 0]]}}},"
                 "'grow': {'nodes': {'arm': {'ease': 'step', 'scale': [[0, 1], [1, 3]]}}}}}");
    assert_near(model->extent.max, 0.5f, 0.5f, 7.5f);
    assert_near(hand_at(model, 0, 3), 0, 1, 7);
    assert_near(hand_at(model, 0, 5), 0, 3, 7);
    assert_string_equal(model->motions[0].events[1].name, "a");
    assert_true(model->motions[0].seconds == 8);
    assert_near(hand_at(model, 1, 0.2f), 1, 2.104f, 7);
    assert_near(hand_at(model, 1, 2), 1, 2, 7);
    assert_near(hand_at(model, 2, 0.9f), 1, 2, 7);
    assert_near(hand_at(model, 2, 1), 3, 2, 7);
}

static void mistakes_are_named(void **state) {
    static const char *const cases[][3] = {
        {"{'shapes': [{'at': [0, 0, 0]}]}", "missing-key", "does not say what it is"},
        {"{'shapes': [{'box': 1, 'cone': [1, 1]}]}", "conflict", "both \"box\" and \"cone\""},
        {"{'shapes': [{'box': 1, 'sides': 5}]}", "conflict", ":1:24: \"sides\" does nothing"},
        {"{'shapes': [{'from': [0, 0, 0]}]}", "missing-key", "no \"to\""},
        {"{'shapes': [{'box': [1, 2]}]}", "wrong-type", "[x, y, z]"},
        {"{'shapes': [{'lathe': [[-1, 0], [1, 1]]}]}", "out-of-range", "radius"},
        {"{'shapes': [{'extrude': [[0, 0], [2, 2], [1, 0], [0, 1]], 'depth': 1}]}", "bad-outline",
         "crosses itself"},
        {"{'shapes': [{'extrude': [[0, 0], [1, 0], [0, 1]], 'depth': 1,"
         "'holes': [[[5, 5], [6, 5], [5, 6]]]}]}",
         "bad-outline", "this hole"},
        {"{'materials': {'wood': '#fff'}, 'shapes': [{'shapes': [{'box': 1, 'material': 'wod'}]}]}",
         "unknown-name", "did you mean \"wood\""},
        {"{'shapes': [{'include': 'stock/3d/cube.model.json', 'colors': {'a': '#fff'}}]}",
         "unknown-name", "has no material \"a\""},
        {"{'nodes': {'a': {'parent': 'b'}, 'b': {}}}", "unknown-name", "a node above this one"},
        {"{'animations': {'a': {'nodes': {'b': {}}}}}", "unknown-name", "\"nodes\""},
        {"{'nodes': {'b': {}}, 'animations': {'a': {'nodes': {'b': {'scale': [[1, 1], [0, 1]]}}}}}",
         "out-of-range", "let the times rise"},
        {"{'nodes': {'b': {}}, 'animations': {'a': {'nodes': {'b': {'move': [[1, 1]]}}}}}",
         "wrong-type", "[seconds, x, y, z]"},
        {"{'animations': {'a': {'seconds': 1, 'events': {'b': [2]}}}}", "out-of-range", "after"},
        {"{'shapes': [{'repeat': 4096, 'shapes': [{'repeat': 4096, 'shapes': []}]}]}", "too-large",
         "65536 shapes"},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        assert_null(try_model(cases[i][0]));
        assert_problem(cases[i][1], cases[i][2]);
        wu_problems_free(&test_problems);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(shapes_are_closed_and_face_outward_however_they_are_placed),
        MODEL_TEST(shapes_lie_as_the_manual_says),
        MODEL_TEST(a_hidden_side_has_neither_face_nor_bevel),
        MODEL_TEST(smooth_shading_keeps_sharp_edges),
        MODEL_TEST(chance_is_seeded_and_bounded),
        MODEL_TEST(shapes_merge_by_material_and_groups_hand_down_paint),
        MODEL_TEST(models_include_and_extend_others),
        MODEL_TEST(each_copy_that_collides_is_a_node_of_its_own),
        MODEL_TEST(keys_count_from_the_rest_pose),
        MODEL_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
