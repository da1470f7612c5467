// MagicaVoxel files, written here byte by byte, as meshes and as levels.
#include "support/kits.h"

#include "play/game.h"
#include "tools/cook/cook.h"

static wu_buffer file;
static size_t chunk_start;

static void put_int(uint32_t number) {
    for (int i = 0; i < 4; i++) wu_buffer_add(&file, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

static void set_size(size_t at, size_t size) {
    for (int i = 0; i < 4; i++) file.bytes[at + i] = (char)(size >> 8 * i);
}

// Each i is a number, and each d a dictionary, given as "key=value,key=value".
static void chunk(const char *id, const char *shape, ...) {
    wu_buffer_add(&file, id, 4);
    chunk_start = file.length;
    put_int(0), put_int(0);
    va_list arguments;
    va_start(arguments, shape);
    for (; *shape; shape++) {
        if (*shape == 'i') {
            put_int(va_arg(arguments, uint32_t));
            continue;
        }
        const char *text = va_arg(arguments, const char *);
        uint32_t count = 0;
        for (const char *at = text; *at; at++) count += *at == '=';
        put_int(count);
        for (size_t length; *text; text += length + (text[length] != 0)) {
            put_int((uint32_t)(length = strcspn(text, "=,")));
            wu_buffer_add(&file, text, length);
        }
    }
    va_end(arguments);
    set_size(chunk_start, file.length - chunk_start - 8);
    set_size(16, file.length - 20);
}

#define VOXEL(x, y, z, color) ((x) | (y) << 8 | (z) << 16 | (uint32_t)(color) << 24)

static void begin(void) {
    file.length = 0;
    wu_buffer_add(&file, "VOX \x96\0\0\0MAIN\0\0\0\0\0\0\0\0", 20);
}

static void write_out(size_t size) {
    FILE *stream = fopen("a.vox", "wb");
    fwrite(file.bytes, 1, size < file.length ? size : file.length, stream);
    fclose(stream);
}

static const wu_model *load(void) {
    write_out(SIZE_MAX);
    open_scene("{}");
    const wu_asset *asset =
        wu_load(game->project.catalogue, "a.vox", "model", (wu_place){0}, &test_problems);
    return asset ? asset->data : NULL;
}

static int triangles_of(const wu_model *model) {
    json_t *facts = json_object();
    wu_describe_model(model, facts);
    int count = (int)json_integer_value(json_object_get(facts, "triangles"));
    json_decref(facts);
    return count;
}

static void faces_are_joined_and_hidden_but_by_glass(void **state) {
    begin();
    chunk("SIZE", "iii", 3, 1, 1);
    chunk("XYZI", "iiii", 3, VOXEL(0, 0, 0, 1), VOXEL(1, 0, 0, 1), VOXEL(2, 0, 0, 216));
    const wu_model *model = load();
    assert_int_equal(triangles_of(model), 20);
    assert_memory_equal(&model->voxels->palette[216], (&(wu_color){0xEE, 0, 0, 255}), 4);
    const wu_mesh *mesh = model->nodes[0].meshes;
    for (const wu_vertex *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at += 4)
        assert_true(wu_dot(at->normal, wu_cross(wu_point_subtract(at[1].position, at->position),
                                                wu_point_subtract(at[2].position, at->position))) >
                    0);
    chunk("MATL", "id", 216, "_type=_glass,_trans=0.5");
    model = load();
    assert_int_equal(triangles_of(model), 22);
    assert_true(model->nodes[0].meshes[1].material->transparent);
}

static void make_graph(int turn) {
    begin();
    chunk("SIZE", "iii", 3, 4, 5);
    chunk("XYZI", "ii", 1, VOXEL(0, 0, 4, 7));
    chunk("nTRN", "idiiiid", 0, "", 1, -1, -1, 1,
          wu_arena_format(&test_arena, "_t=10 20 30,_r=%d", turn));
    chunk("nGRP", "idiiii", 1, "", 3, 2, 4, 5);
    chunk("nTRN", "idiiiid", 2, "_name=shown", 3, -1, 0, 1, "_t=1 0 0");
    chunk("nSHP", "idiid", 3, "", 1, 0, "");
    chunk("nTRN", "idiiiid", 4, "_hidden=1", 3, -1, 0, 1, "");
    chunk("nTRN", "idiiiid", 5, "", 3, -1, 1, 1, "");
    chunk("LAYR", "idi", 1, "_hidden=1", -1);
}

static void mesh_and_cells_agree_in_all_48_turns(void **state) {
    int turns = 0;
    for (int turn = 0; turn < 128; turn++) {
        if ((turn & 3) == 3 || (turn >> 2 & 3) == 3 || (turn & 3) == (turn >> 2 & 3)) continue;
        make_graph(turn);
        const wu_model *model = load();
        assert_int_equal(wu_node_named(model, wu_intern(&game->project.registry, "shown")), 1);
        assert_int_equal(triangles_of(model), 12);
        assert_int_equal(model->voxels->count, 1);
        const int32_t *at = model->voxels->cells->at;
        for (int axis = 0; axis < 3; axis++)
            assert_float_equal(model->extent.min.axis[axis] * 10, (float)at[axis], 0.001);
        if (turn == 4) assert_memory_equal(at, ((int32_t[]){10, 32, -19}), 12);
        turns++;
    }
    assert_int_equal(turns, 48);
}

static void make_level(void) {
    begin();
    chunk("SIZE", "iii", 4, 2, 2);
    chunk("XYZI", "iiiiii", 5, VOXEL(0, 0, 0, 1), VOXEL(1, 0, 0, 1), VOXEL(2, 0, 0, 1),
          VOXEL(2, 0, 1, 216), VOXEL(3, 1, 1, 226));
    write_out(SIZE_MAX);
    put_kit("");
}

static void each_colour_of_a_level_is_a_piece_or_a_marker(void **state) {
    make_level();
    open_scene(
        SCENE_OF("{'voxels': 'a.vox', 'at': [10, 0, 0], 'legend': {'#fff': 'floor',"
                 " '216': {'piece': 'wall', 'turn': 180}, '#00ee00': {'name': 'bat'}}}",
                 ", 'entities': [{'at': [9, 30, 20], 'components': {'viewpoint': [9, 0, 0]}}]"));
    assert_true(ground_at(6.1, 0.1) == 0 && ground_at(11.9, 1) == 0 && ground_at(12.1, 1) < 0);
    assert_true(ground_at(11, 1.9) == 6);
    assert_place(position_of("bat"), 13, 3, -1);
    static wu_draw_list list;
    wu_world_draw(world, WU_ONE, &list);
    assert_int_equal(list.space.opaque.count, 2);
    assert_int_equal(list.space.opaque.items[0].count + list.space.opaque.items[1].count, 4);

    assert_true(wu_cook("", "game.windup", wu_add_importers, &test_problems));
    assert_true(try_desc((wu_game_desc){"game.windup"}));
    assert_true(ground_at(11, 1.9) == 6);
    assert_place(position_of("bat"), 13, 3, -1);
}

static void mistakes_in_a_legend_are_named(void **state) {
    make_level();
    put_json("main.scene.json",
             SCENE_OF("{'voxels': 'a.vox', 'legend': {'1': 'flor', '216': 'wall'}}", ""));
    put_json("b.scene.json", SCENE_OF("{'voxels': 'a.vox', 'legend': {'red': 'wall'}},"
                                      " {'voxels': 'wall.model.json'}",
                                      ""));
    put_json("b.kit.json",
             "{'pieces': {'a': {'pieces': [{'voxels': 'a.vox', 'legend': {'1': 'a'}}]}}}");
    put_json("game.json", "{'scene': 'main.scene.json'}");
    check_game();
    assert_problem("unknown-piece", "did you mean \"floor\"");
    assert_problem("unknown-color", "has 1 of the colour \"#00ee00\" (index 226)");
    assert_problem("unknown-key", "\"red\" is no colour");
    assert_problem("wrong-kind", "wall.model.json has no voxels");
    assert_problem("conflict", "b.kit.json");
}

static bool loads_again(wu_catalogue *catalogue, size_t size, int number) {
    const char *name = wu_arena_format(&test_arena, "%d.vox", number);
    write_out(size);
    rename("a.vox", name);
    wu_problems_free(&test_problems);
    bool loads = wu_load(catalogue, name, "model", (wu_place){0}, &test_problems);
    assert_int_equal(test_problems.count, !loads);
    return loads;
}

static void damage_gets_a_message(void **state) {
    make_graph(4);
    load();
    for (size_t at = 0; at < file.length; at++) {
        assert_false(loads_again(game->project.catalogue, at, (int)at * 2));
        file.bytes[at] = (char)(file.bytes[at] ^ 1 << at % 7);
        loads_again(game->project.catalogue, SIZE_MAX, (int)at * 2 + 1);
        file.bytes[at] = (char)(file.bytes[at] ^ 1 << at % 7);
    }
    chunk("nGRP", "idii", 1, "", 1, 0);
    assert_false(loads_again(game->project.catalogue, SIZE_MAX, -1));
    assert_problem("bad-model", "holds itself");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(faces_are_joined_and_hidden_but_by_glass),
        GAME_TEST(mesh_and_cells_agree_in_all_48_turns),
        GAME_TEST(each_colour_of_a_level_is_a_piece_or_a_marker),
        GAME_TEST(mistakes_in_a_legend_are_named),
        GAME_TEST(damage_gets_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
