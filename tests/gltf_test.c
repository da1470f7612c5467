// Small glTF files, written here, whose right answers can be worked out by hand.
#include "support/test.h"

#include "assets/model.h"
#include "import/importers.h"
#include "play/project.h"

static wu_project project;

static int leave_project(void **state) {
    wu_project_close(&project);
    return leave_scratch(state);
}

#define MODEL_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_project)

// A unit square at 0; three times at 48; rows of four at 60 and 108; and bytes at 156.
static const struct {
    float corners[12], times[3], quarter_turns[12], weights[12];
    uint8_t bytes[16];
} data = {
    {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},
    {0, 2, 4},
    {0, 0, 0, 1, 0, 0.70710678f, 0, 0.70710678f, 0, 1, 0, 0},
    {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
    {0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 255, 128, 0, 9},
};

#define CORNERS(count) "{'bufferView':0,'componentType':5126,'type':'VEC3','count':" #count "}"
#define FLOATS(at, type, count)                                                                    \
    "{'bufferView':0,'byteOffset':" #at ",'componentType':5126,'type':'" type "','count':" #count  \
    "}"
#define BYTES(at, type, count, more)                                                               \
    "{'bufferView':0,'byteOffset':" #at ",'componentType':5121,'type':'" type                      \
    "','count':" #count more "}"
#define MESH(more) "'meshes':[{'primitives':[{'attributes':{'POSITION':0}" more "}]}]"
#define ONE_NODE "'nodes':[{'mesh':0}]"
#define TRIANGLE "'accessors':[" CORNERS(3) "]," MESH("") "," ONE_NODE

static const wu_model *load_file(const char *path) {
    wu_project_close(&project);
    assert_true(wu_project_open(&project, ".", wu_add_importers, &test_problems));
    const wu_asset *asset =
        wu_load(project.catalogue, path, "model", (wu_place){0}, &test_problems);
    return asset ? asset->data : NULL;
}

static void put_model(const char *members) {
    assert_true(wu_write_file("my data.bin", &data, sizeof data, &test_problems));
    put_json("a.gltf",
             "{'asset':{'version':'2.0'},'buffers':[{'uri':'my%%20data.bin','byteLength':172}],"
             "'bufferViews':[{'buffer':0,'byteLength':172},"
             "{'buffer':0,'byteLength':172,'byteStride':24}],%s}",
             members);
}

static const wu_model *load(const char *members) {
    put_model(members);
    const wu_model *model = load_file("a.gltf");
    assert_no_problems();
    return model;
}

static void assert_refused(const char *members, const char *id, const char *part) {
    put_model(members);
    assert_null(load_file("a.gltf"));
    assert_problem(id, part);
    assert_problem(id, "a.gltf");
    wu_problems_free(&test_problems);
}

static void assert_point(wu_point point, double x, double y, double z) {
    assert_float_equal(point.x, (float)x, 1e-4f);
    assert_float_equal(point.y, (float)y, 1e-4f);
    assert_float_equal(point.z, (float)z, 1e-4f);
}

static void every_mode_becomes_a_list(void **state) {
    static const char *const lists[] = {"0123", "0123",   "01122330", "011223",
                                        "012",  "012132", "120230"};
    for (int mode = 0; mode < 7; mode++) {
        const wu_mesh *mesh =
            load(wu_arena_format(&test_arena,
                                 "'accessors':[" CORNERS(4) "]," MESH(",'mode':%d") "," ONE_NODE,
                                 mode))
                ->nodes[0]
                .meshes;
        char corners[16] = {0};
        for (int i = 0; i < mesh->index_count; i++) {
            wu_point at = mesh->vertices[mesh->indices[i]].position;
            corners[i] = (char)('0' + (int)at.x + 2 * (int)at.y);
        }
        assert_string_equal(corners, lists[mode]);
        assert_int_equal(mesh->primitive, mode == 0  ? WU_POINTS
                                          : mode < 4 ? WU_LINES
                                                     : WU_TRIANGLES);
    }
}

static void triangles_without_normals_are_flat(void **state) {
    assert_point(load(TRIANGLE)->nodes[0].meshes->vertices[1].normal, 0, 0, 1);
}

static void sparse_values_lie_over_interleaved_ones(void **state) {
    const wu_mesh *mesh =
        load("'accessors':[{'bufferView':1,'componentType':5126,'type':'VEC3','count':4,'sparse':{"
             "'count':2,'indices':{'bufferView':0,'byteOffset':158,'componentType':5121},"
             "'values':{'bufferView':0,'byteOffset':36}}}]," MESH(",'mode':0") "," ONE_NODE)
            ->nodes[0]
            .meshes;
    assert_point(mesh->vertices[1].position, 0, 1, 0);
    assert_point(mesh->vertices[2].position, 1, 1, 0);
    assert_point(mesh->vertices[3].position, 0, 2, 4);
}

static void colours_become_srgb(void **state) {
    const wu_mesh *mesh =
        load(
            "'accessors':[" CORNERS(1) "," BYTES(
                168, "VEC3", 1,
                ",'normalized':true") "],"
                                      "'materials':[{'name':'caf\\u00e9','alphaMode':'BLEND','pbrMetallicRoughness':"
                                      "{'baseColorFactor':[0.2159,0,1,0.5],'roughnessFactor':0.25}}],'meshes':[{'primitives':"
                                      "[{'mode':0,'material':0,'attributes':{'POSITION':0,'COLOR_0':1}}]}]," ONE_NODE)
            ->nodes[0]
            .meshes;
    assert_memory_equal(&mesh->vertices[0].color, (&(wu_color){255, 188, 0, 255}), 4);
    assert_memory_equal(&mesh->material->color, (&(wu_color){128, 0, 255, 128}), 4);
    assert_string_equal(mesh->material->name, "café");
    assert_true(mesh->material->transparent);
    assert_float_equal(mesh->material->reflection, 0.75f, 1e-6f);
}

static void a_mirroring_matrix_survives(void **state) {
    const wu_model *model = load("'accessors':[" CORNERS(3) "]," MESH(
        "") ",'nodes':[{'mesh':0,'translation':[1,0,0]},"
            "{'children':[0],'matrix':[0,0,2,0, 0,3,0,0, 4,0,0,0, 5,6,7,1]}]");
    assert_int_equal(model->nodes[1].parent, 0);
    assert_point(wu_moved_by(&model->rest[1], wu_point_of(0, 1, 1)), 9, 9, 9);
    assert_float_equal(wu_determinant(&model->rest[1]), -24, 1e-3f);
}

static void only_the_default_scene_is_drawn(void **state) {
    const wu_model *model = load("'accessors':[" CORNERS(3) "]," MESH(
        "") ",'scene':1,"
            "'scenes':[{'nodes':[0]},{'nodes':[1,2]}],'nodes':[{'mesh':0},"
            "{'mesh':0,'translation':[5,0,0]},{'mesh':0,'name':'COL_box'}]");
    assert_point(model->extent.min, 5, 0, 0);
    assert_true(model->nodes[2].collides);
}

// Where the triangle's corner at (1, 0, 0) is. Its node's own place must not count if it has a
// skin.
static wu_point corner_at(const char *path, const char *interpolation, const char *keys,
                          float seconds) {
    const wu_model *model = load(wu_arena_format(
        &test_arena,
        "'accessors':[" CORNERS(3) "," FLOATS(
            108, "VEC4",
            3) ",{'componentType':5121,'type':'VEC4',"
               "'count':3},%s],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,"
               "'JOINTS_0':2}}]}],'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},{}],"
               "'skins':[{'joints':[1]}],'animations':[{'samplers':[{'input':3,'output':4,"
               "'interpolation':'%s'}],'channels':[{'sampler':0,'target':{'node':1,'path':'%s'}}]}]",
        keys, interpolation, path));
    wu_pose poses[2];
    wu_affine places[2];
    wu_rest_poses(model, poses);
    wu_sample_motion(model->motions, seconds, poses);
    wu_place_nodes(model, poses, places);
    return wu_posed_vertex(model, 0, model->nodes[0].meshes, 1, places);
}

static void skins_follow_every_interpolation(void **state) {
    const char *turns = FLOATS(48, "SCALAR", 3) "," FLOATS(60, "VEC4", 3);
    assert_point(corner_at("rotation", "STEP", turns, 3.9f), 0, 0, -1);
    assert_point(corner_at("rotation", "LINEAR", turns, 2.0f / 3), 0.8660254, 0, -0.5);
    assert_point(corner_at("rotation", "LINEAR", turns, 99), -1, 0, 0);
    // From (1,0,0), leaving along (0,1,0), to (0,2,4), arriving along (1,1,0), in 2 s.
    const char *spline = FLOATS(48, "SCALAR", 2) "," CORNERS(6);
    assert_point(corner_at("translation", "CUBICSPLINE", spline, 1), 1.25, 1, 2);
}

static void what_is_wrong_is_named(void **state) {
    assert_refused("'extensionsRequired':['KHR_draco_mesh_compression']," TRIANGLE,
                   "unknown-extension", "KHR_draco_mesh_compression");
    assert_refused("'accessors':[" CORNERS(15) "]," MESH("") "," ONE_NODE, "bad-model",
                   "accessor 0 reaches past");
    assert_refused("'accessors':[{'componentType':5126,'type':'VEC3','count':2000000000}]," MESH(
                       "") "," ONE_NODE,
                   "too-large", "vertices");
    assert_refused("'accessors':[" CORNERS(3) "," BYTES(157, "SCALAR", 3,
                                                        "") "]," MESH(",'indices':1") "," ONE_NODE,
                   "bad-model", "uses vertex 3, but has only 3");
    assert_refused("'nodes':[{'children':[1]},{'children':[0]}]", "bad-model", "own ancestors");
    assert_refused("'nodes':[{'mesh':7}]", "bad-model", "refers to something that is not there");
    assert_refused("'nodes':[{'name'", "bad-model", "a.gltf:1:");
}

static void missing_and_damaged_files_are_named(void **state) {
    const char *textured = "'images':[{'uri':'skin.png'}],'textures':[{'source':0}],'materials':"
                           "[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
                           "'accessors':[" CORNERS(3) "]," MESH(",'material':0") "," ONE_NODE;
    assert_refused(textured, "missing-file", "skin.png");
    put_file("skin.png", "no picture");
    assert_refused(textured, "bad-image", "skin.png");
    put_file("my data.bin", "short");
    put_json("b.gltf",
             "{'asset':{'version':'2.0'},'buffers':[{'uri':'my data.bin','byteLength':36}],"
             "'bufferViews':[{'buffer':0,'byteLength':36}]," TRIANGLE "}");
    assert_null(load_file("b.gltf"));
    assert_problem("bad-model", "\"my data.bin\" is cut off: it has 5 of its 36 bytes");
    assert_int_equal(remove("my data.bin"), 0);
    assert_null(load_file("b.gltf"));
    assert_problem("missing-file", "my data.bin");
}

static wu_buffer glb(void) {
    put_json("inner.json", "%-400s",
             "{'asset':{'version':'2.0'},'buffers':[{'byteLength':36}],"
             "'bufferViews':[{'buffer':0,'byteLength':36}]," TRIANGLE "}");
    wu_bytes json;
    assert_true(wu_read_file(&test_arena, "inner.json", &json, &test_problems));
    wu_buffer file = {0};
    wu_buffer_add(&file, (uint32_t[]){0x46546C67, 2, 464, 400, 0x4E4F534A}, 20);
    wu_buffer_add(&file, json.bytes, 400);
    wu_buffer_add(&file, (uint32_t[]){36, 0x004E4942}, 8);
    wu_buffer_add(&file, data.corners, 36);
    return file;
}

static void a_glb_cut_off_anywhere_is_refused(void **state) {
    wu_buffer file = glb();
    for (size_t size = 0; size <= file.length; size += 8) {
        assert_true(wu_write_file("a.glb", file.bytes, size, &test_problems));
        assert_int_equal(load_file("a.glb") != NULL, size == file.length);
        if (size < file.length) assert_problem("bad-model", size ? "cut off" : "a.glb");
        wu_problems_free(&test_problems);
    }
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(every_mode_becomes_a_list),
        MODEL_TEST(triangles_without_normals_are_flat),
        MODEL_TEST(sparse_values_lie_over_interleaved_ones),
        MODEL_TEST(colours_become_srgb),
        MODEL_TEST(a_mirroring_matrix_survives),
        MODEL_TEST(only_the_default_scene_is_drawn),
        MODEL_TEST(skins_follow_every_interpolation),
        MODEL_TEST(what_is_wrong_is_named),
        MODEL_TEST(missing_and_damaged_files_are_named),
        MODEL_TEST(a_glb_cut_off_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
