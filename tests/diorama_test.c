#include "support/test.h"

#include "base/hash.h"
#include "tools/diorama/arranging.h"

static wu_workspace *workspace;
static wu_project project;
static wu_diorama *diorama;

#define AT(x, y, z) wu_from_point(wu_point_of(x, y, z))
#define SOME(...)                                                                                  \
    (&(wu_exhibit_numbers){(wu_exhibit_number[]){__VA_ARGS__},                                     \
                           WU_COUNT(((wu_exhibit_number[]){__VA_ARGS__}))})

static void open_file(const char *path, wu_diorama_sort sort, const char *piece) {
    put_json("game.json", "{'scene': 'a.scene.json', 'units': 'metres'}");
    if (!wu_is_file("a.scene.json"))
        put_json("a.scene.json", "{'extends': 'stock/3d/scene.prefab.json'}");
    workspace = wu_workspace_open(".");
    assert_true(wu_project_open(&project, ".", NULL, &test_problems));
    assert_true(wu_project_load_settings(&project, &test_problems));
    diorama = wu_diorama_open(workspace, wu_draft_of(workspace, path), sort, piece);
    wu_diorama_use(diorama, &project, (wu_paths){0});
}

static void open_scene(const char *members) {
    put_json("a.scene.json", "{'extends': 'stock/3d/scene.prefab.json', %s}", members);
    open_file("a.scene.json", WU_OF_SCENE, NULL);
}

static void close_all(void) {
    wu_diorama_close(diorama);
    wu_project_close(&project);
    wu_workspace_close(workspace);
}

// What has been edited must load with neither errors nor warnings.
static void close_clean(void) {
    wu_project fresh;
    assert_true(
        wu_project_open_over(&fresh, ".", wu_unsaved_texts(workspace), NULL, &test_problems));
    wu_project_load_settings(&fresh, &test_problems);
    wu_load(fresh.catalogue, diorama->draft->path, NULL, (wu_place){0}, &test_problems);
    assert_no_problems();
    wu_project_close(&fresh);
    close_all();
}

static json_t *parsed(const char *text) {
    char *copy = wu_arena_format(&test_arena, "%s", text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return json_loads(copy, JSON_DECODE_ANY, NULL);
}

static void assert_in(const char *path, const char *pointer, const char *text) {
    json_t *wanted = parsed(text),
           *found = wu_value_at(wu_draft_of(workspace, path)->root, pointer);
    if (!json_equal(wanted, found))
        fail_msg("%s is %s", pointer, json_dumps(found, JSON_ENCODE_ANY));
    json_decref(wanted);
}

static void assert_at(const char *pointer, const char *text) {
    assert_in(diorama->draft->path, pointer, text);
}

static void lay(const char *text) {
    json_t *placement = parsed(text);
    free(wu_lay_placement(diorama, placement).items);
    json_decref(placement);
}

static wu_diorama_hit pick(wu_vec from, wu_point way, wu_cutaway cutaway) {
    return wu_pick_in_diorama(diorama, &cutaway, &(wu_line_of_sight){from, way});
}

static void picking_goes_through_a_doorway_and_heeds_layers(void **state) {
    open_scene("'pieces': [{'piece': 'doorway', 'at': [1, 0, 5], 'layer': 'near'},"
               "{'piece': 'wall', 'at': [1, 0, 1]}]");
    wu_point north = {{0, 0, -1}};
    assert_int_equal(pick(AT(1, 1, 9), north, (wu_cutaway){0}).exhibit.index, 1);
    assert_int_equal(pick(AT(1, 2.9f, 9), north, (wu_cutaway){0}).exhibit.index, 0);
    diorama->layers.items[WU_NAMED_LAYERS].locked = true;
    assert_int_equal(pick(AT(1, 2.9f, 9), north, (wu_cutaway){0}).exhibit.index, -1);
    diorama->layers.items[WU_NAMED_LAYERS].hidden = true;
    assert_int_equal(pick(AT(1, 2.9f, 9), north, (wu_cutaway){0}).exhibit.index, 1);
    close_clean();
}

static void grid_floors_and_volumes_show_and_a_floor_is_picked(void **state) {
    open_scene("'entities': [{'at': [0, 0, -20], 'components': {'glow_dome': {}, 'lifetime': 3}},"
               "{'at': [0, -1, -20], 'components': {'grid_floor': {'columns': 4, 'rows': 2}}}]");
    wu_draw_list list = {0};
    wu_outlook outlook = wu_plain_outlook();
    wu_aim_eye(&outlook.eye, (wu_vec){0}, wu_point_of(0, 0, -1), 60);
    wu_begin_space(&list.space, &outlook, 1, 0);
    wu_draw_diorama(diorama, &(wu_cutaway){0}, &(wu_frame){&list, WU_ONE});
    const wu_draw_space *space = &list.space;
    assert_true(space->volumes.count == 1 && space->volumes.items[0].age == 1);
    assert_true(wu_along_volume(space->volumes.items, 0).z == -20);
    assert_true(space->pavings.count == 1 && space->paving_colors.count == 8);
    assert_true(space->pavings.items[0].corner.z == -21);
    wu_draw_list_free(&list);
    wu_point down = {{0, -1, 0}};
    assert_int_equal(pick(AT(1.9f, 5, -20), down, (wu_cutaway){0}).exhibit.index, 1);
    assert_int_equal(pick(AT(2.1f, 5, -20), down, (wu_cutaway){0}).exhibit.index, -1);
    close_clean();
}

static void a_room_is_picked_through_its_ceiling_once_that_is_cut_away(void **state) {
    put_json("a.room.json",
             "{'shape': [[4, 3, 4]], 'lining': {'ceiling': 'ceiling'}, 'entities':"
             "[{'at': [1, 0, 1], 'components': {'model': 'stock/3d/cube.model.json'}}]}");
    open_file("a.room.json", WU_OF_ROOM, NULL);
    wu_point down = {{0, -1, 0}};
    assert_int_equal(pick(AT(1, 9, 1), down, (wu_cutaway){0}).exhibit.index, -1);
    wu_diorama_hit hit = pick(AT(1, 9, 1), down, (wu_cutaway){.ceilings = true});
    assert_true(hit.exhibit.list == WU_ENTITY_LIST && hit.exhibit.index == 0);
    wu_edit_set(workspace, diorama->draft, "/shape", json_string("broken"));
    wu_diorama_follow(diorama);
    assert_true(diorama->trouble[0] && diorama->room->bounds.max.x == 4 * WU_ONE);
    close_all();
}

static void it_follows_any_edits_and_reads_only_what_changed(void **state) {
    open_scene("'pieces': [{'piece': 'crate', 'at': [1, 0, 0]}, 7, {'piece': 'nonesuch'}]");
    assert_true(diorama->exhibits[0].items[1]->is_broken &&
                diorama->exhibits[0].items[2]->is_broken);
    wu_random random = {1};
    for (int i = 0; i < 400; i++) {
        int count = (int)json_array_size(wu_value_at(diorama->draft->root, "/pieces"));
        int index = (int)wu_random_below(&random, count), what = (int)wu_random_below(&random, 5);
        const char *pointer = wu_pointer_to_item(&test_arena, "/pieces", index);
        json_t *value = what < 2 ? json_pack("{sss[iii]}", "piece", "crate", "at", i, 0, 0) : NULL;
        if (what == 0) wu_edit_insert(workspace, diorama->draft, "/pieces", index, value);
        if (what == 1) wu_edit_set(workspace, diorama->draft, pointer, value);
        if (what == 2 && count > 2) wu_edit_remove(workspace, diorama->draft, pointer);
        if (what == 3) wu_edit_move(workspace, diorama->draft, "/pieces", index, 0);
        if (what == 4) wu_undo(workspace, &test_problems);
        wu_end_step(workspace, NULL);
        if (i % 3) continue;
        int64_t before = diorama->readings;
        wu_diorama_follow(diorama);
        assert_in_range(diorama->readings - before, 0, 3);
        const json_t *list = wu_value_at(diorama->draft->root, "/pieces");
        assert_int_equal(diorama->exhibits[0].count, json_array_size(list));
        for (int j = 0; j < diorama->exhibits[0].count; j++)
            assert_int_equal(diorama->exhibits[0].items[j]->at.x,
                             wu_vec_in_json(json_object_get(json_array_get(list, j), "at")).x);
    }
    close_all();
}

static void a_piece_is_free_only_while_it_is_off_the_grid(void **state) {
    open_scene("'pieces': [{'piece': 'floor', 'at': [1, 0, 1], 'to': [3, 0, 1]}, 'crate']");
    wu_move_exhibits(diorama, SOME({0, 0}, {0, 1}), AT(0.5f, 0, 0));
    assert_at("/pieces", "[{'piece': 'floor', 'at': [1.5, 0, 1], 'to': [3.5, 0, 1], 'free': true},"
                         "{'piece': 'crate', 'at': [0.5, 0, 0]}]");
    wu_move_exhibits(diorama, SOME({0, 0}), AT(1.5f, 0, 0));
    assert_at("/pieces/0", "{'piece': 'floor', 'at': [3, 0, 1], 'to': [5, 0, 1]}");
    close_clean();
}

static void turning_keeps_cells_on_the_grid(void **state) {
    open_scene("'pieces': [{'piece': 'wall', 'at': [1, 0, 1], 'to': [3, 0, 1]},"
               "{'piece': 'arch', 'at': [3, 0, 7]}]");
    assert_false(wu_turn_exhibits(diorama, SOME({0, 1}), 15));
    assert_true(wu_turn_exhibits(diorama, SOME({0, 1}), -90));
    assert_at("/pieces/1", "{'piece': 'arch', 'at': [3, 0, 7], 'turn': 270}");
    assert_true(wu_turn_exhibits(diorama, SOME({0, 0}), 90));
    assert_at("/pieces/0", "{'piece': 'wall', 'at': [1, 0, 3], 'to': [1, 0, 1], 'turn': 90}");
    close_clean();
}

static void a_doorway_splits_the_fill_of_walls_that_it_is_put_in(void **state) {
    open_scene("'pieces': [{'piece': 'wall', 'at': [1, 0, 1], 'to': [7, 0, 1]},"
               "{'piece': 'floor', 'at': [3, 0, 1]}]");
    lay("{'piece': 'doorway', 'at': [3, 0, 1]}");
    assert_at("/pieces",
              "[{'piece': 'wall', 'at': [1, 0, 1]},"
              "{'piece': 'wall', 'at': [5, 0, 1], 'to': [7, 0, 1]},"
              "{'piece': 'floor', 'at': [3, 0, 1]}, {'piece': 'doorway', 'at': [3, 0, 1]}]");
    close_clean();
}

static void an_assembly_goes_into_a_kit_of_the_games_own_and_can_be_placed_again(void **state) {
    open_scene("'pieces': [{'piece': 'floor', 'at': [5, 0, 1], 'to': [7, 0, 1]}],"
               "'entities': [{'id': 'glow', 'at': [5, 1, 1], 'components': {'lamp': {}}}]");
    assert_non_null(wu_make_assembly(diorama, SOME({0, 0}, {1, 0}), "wall"));
    assert_null(wu_make_assembly(diorama, SOME({0, 0}, {1, 0}), "porch"));
    assert_at("/pieces", "[{'piece': 'porch', 'at': [6, 0, 1]}]");
    assert_in("kits/game.kit.json", "/pieces/porch/pieces/1/at", "[-1, 1, 0]");
    assert_true(wu_save_all(workspace, &test_problems));
    close_clean();
    open_file("a.scene.json", WU_OF_SCENE, NULL);
    lay("{'piece': 'porch', 'at': [6, 0, 3]}");
    lay("{'piece': 'porch', 'at': [6, 0, 5]}");
    assert_at("/pieces/2/id", "'porch_2'");
    close_clean();
}

static void boxes_stay_on_the_model_when_its_pivot_moves(void **state) {
    put_json("a.kit.json", "{'extends': 'stock/3d/starter.kit.json'}");
    open_file("a.kit.json", WU_OF_PIECE, "pillar");
    wu_move_pivot(diorama, AT(0.25f, 0, 0));
    assert_at("/pieces/pillar", "{'pivot': [0.25, 0, 0],"
                                "'boxes': [{'from': [-0.6, 0, -0.35], 'to': [0.1, 3, 0.35]}]}");
    close_clean();
}

static wu_mounting mounting_of(const char *piece) {
    json_t *placement = json_pack("{ss}", "piece", piece);
    wu_exhibit *exhibit = wu_read_exhibit(diorama, WU_PIECE_LIST, placement);
    wu_mounting mounting = wu_mounting_of(exhibit);
    wu_free_exhibit(exhibit);
    json_decref(placement);
    return mounting;
}

static void a_prop_with_its_back_at_its_pivot_goes_against_a_wall(void **state) {
    put_json("a.model.json", "{'shapes': [{'from': [-1, 0, 0], 'to': [1, 1, 0.5]}]}");
    put_json("a.kit.json", "{'extends': 'stock/3d/starter.kit.json', 'pieces': {"
                           "'shelf': {'model': 'a.model.json', 'free': true},"
                           "'clock': {'model': 'a.model.json', 'free': true, 'boxes': 'none'}}}");
    open_scene("'kit': 'a.kit.json'");
    assert_int_equal(mounting_of("shelf"), WU_LEANS);
    assert_int_equal(mounting_of("clock"), WU_HANGS);
    assert_int_equal(mounting_of("barrel"), WU_STANDS);
    assert_int_equal(mounting_of("torch"), WU_STANDS); // it has its place in a cell
    wu_vec place = AT(7.76f, 2.6f, 3.1f);
    int degrees = 0;
    assert_false(wu_place_on_wall(wu_point_of(0, 1, 0), 0, &place, &degrees));
    assert_true(wu_place_on_wall(wu_point_of(-1, 0, 0), 0, &place, &degrees));
    assert_string_equal(wu_text_of_vec(place).text, "[7.76, 2.5, 3]");
    assert_int_equal(degrees, 270);
    close_clean();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(picking_goes_through_a_doorway_and_heeds_layers),
        TEST(grid_floors_and_volumes_show_and_a_floor_is_picked),
        TEST(a_room_is_picked_through_its_ceiling_once_that_is_cut_away),
        TEST(it_follows_any_edits_and_reads_only_what_changed),
        TEST(a_piece_is_free_only_while_it_is_off_the_grid),
        TEST(turning_keeps_cells_on_the_grid),
        TEST(a_doorway_splits_the_fill_of_walls_that_it_is_put_in),
        TEST(an_assembly_goes_into_a_kit_of_the_games_own_and_can_be_placed_again),
        TEST(a_prop_with_its_back_at_its_pivot_goes_against_a_wall),
        TEST(boxes_stay_on_the_model_when_its_pivot_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
