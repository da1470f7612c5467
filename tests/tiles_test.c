// Tiles that change while the game runs: their cost, their collision, their links and their text.
#include "support/edit.h"
#include "support/level.h"

#include "base/hash.h"
#include "blocks/physics/physics.h"
#include "script/script.h"
#include "world/state.h"

static const char *lua(const char *text) {
    wu_buffer answer = {0};
    bool well = wu_script_evaluate(world, text, &answer);
    const char *kept = wu_arena_adopt(&test_arena, answer.bytes, answer.length + 1);
    if (!well) fail_msg("%s: %s", text, kept);
    return kept;
}

#define assert_lua(text, expected) assert_string_equal(lua(text), expected)

static void open_layers(const char *layers) {
    put_json("own.tileset.json",
             "{'tiles': {'#': {'solid': true}, 'a': {}, 'é': {'flip_x': true}}}");
    open_scene("{'tileset': 'own.tileset.json', 'layers': [%s]}", layers);
}

static size_t world_size(void) {
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    free(snapshot.bytes);
    return snapshot.size;
}

static const char *written(void) {
    const wu_component *edits = &wu_tile_edits_component;
    json_t *json = wu_write(wu_world_registry(world), &edits->type,
                            wu_get(world, wu_scene_entity(world), edits));
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    for (char *at = text; (at = strchr(at, '"'));) *at = '\'';
    return wu_arena_adopt(&test_arena, text, strlen(text) + 1);
}

static bool restore(const char *text) {
    char *json = wu_arena_format(&test_arena, "%s", text);
    for (char *at = json; (at = strchr(at, '\''));) *at = '"';
    wu_document document;
    assert_true(wu_document_parse(&document, "save", json, &test_problems));
    wu_node root = wu_root(&document);
    wu_reader reader = {wu_world_registry(world), &test_arena, &test_problems};
    void *value = wu_fresh(&reader, &wu_tile_edits_component.type);
    bool read = wu_read(&reader, &root, &wu_tile_edits_component.type, value);
    wu_document_free(&document);
    if (!read) return false;
    wu_remove(world, wu_scene_entity(world), &wu_tile_edits_component);
    return wu_add(world, wu_scene_entity(world), &wu_tile_edits_component, value);
}

// The work that a change of this cell causes in the scene's collision.
static int64_t work_for(wu_cell cell, uint32_t tile) {
    int64_t left = 0;
    wu_set_tile(world, cell, tile);
    wu_charge_to(world, &left);
    wu_physics_now(world);
    wu_charge_to(world, NULL);
    return -left;
}

static void an_edit_of_a_large_map_costs_a_chunk(void **state) {
    open_layers("{'rows': ['#'], 'size': [1024, 1024]}, {'name': 'paint'}");
    wu_physics_now(world);
    size_t before = world_size();
    int64_t idle = work_for((wu_cell){0}, 1);
    assert_int_equal(work_for((wu_cell){1, 1023, 1023}, 2), idle);
    assert_in_range(work_for((wu_cell){0, 500, 500}, 1), idle + 1, idle + 16);
    assert_false(wu_box_is_free(world, (wu_box){point(8001, 8001), point(8002, 8002)}, 1));
    assert_in_range(world_size() - before, 1, 16384);
    for (int i = 0; i < 1000; i++) {
        work_for((wu_cell){0, i, 500}, 1);
        work_for((wu_cell){0, i, 500}, 0);
    }
    assert_in_range(world_size() - before, 1, 16384);
}

static void note_piece(void *context, const wu_piece *piece) {
    uint64_t hash = wu_hash_mix(wu_hash_text(piece->material), piece->sorts);
    const wu_fixed numbers[] = {piece->box.min.x, piece->box.min.y, piece->box.max.x,
                                piece->box.max.y, piece->sunk[0],   piece->sunk[1]};
    for (int i = 0; i < WU_COUNT(numbers); i++) hash = wu_hash_mix(hash, (uint64_t)numbers[i]);
    *(uint64_t *)context += hash;
}

static uint64_t all_pieces(void) {
    uint64_t sum = 0;
    wu_probe probe = {&wu_physics_now(world)->space, UINT32_MAX, UINT32_MAX};
    wu_visit(&probe, &(wu_box){point(-99, -99), point(999, 999)}, note_piece, &sum);
    return sum;
}

static void mended_collision_is_that_of_a_new_build(void **state) {
    open_scene("{'tileset': 'test.tileset.json', 'layers': [['#H', '-H/'], {'size': [4, 4]},"
               " {'size': [3, 3], 'offset': [5, 0]}, {}]}");
    wu_random random = {1};
    for (int round = 0; round < 300; round++) {
        uint64_t mended = 0;
        for (int i = 0; i < 6; i++) {
            uint64_t roll = wu_random_next(&random);
            wu_cell cell = {(int)(roll & 3), (int)(roll >> 2 & 3), (int)(roll >> 4 & 3)};
            wu_set_tile(world, cell, roll & 64 ? 0 : (uint32_t)((roll >> 8) % 7));
            if (i % 2) mended = all_pieces();
        }
        wu_tile_news_of(world)->complete = false;
        assert_int_equal(mended, all_pieces());
    }
}

static void a_body_is_put_out_of_a_tile_that_becomes_solid(void **state) {
    LEVEL("'....', '....', '####'", THING("a", 24, 32, "'body': {}"));
    play("2");
    lua("world.set_tile(1, 1, '#')");
    assert_false(is_free("a"));
    play("1");
    assert_true(is_free("a"));
}

static void rectangles_are_filled_cleared_and_reset(void **state) {
    open_layers("{'name': 'floor', 'rows': ['a#a', '...']}");
    lua("world.fill_tiles('é', 'floor', 1, -5, 99, 99)");
    assert_string_equal(written(), "{'floor':[[1,0,'éé'],[1,1,'éé']]}");
    lua("world.reset_tiles('floor', 1, 0, 1, 1) world.clear_tiles('floor', 0, 1, 2, 1)");
    assert_string_equal(written(), "{'floor':[[2,0,'é'],[2,1,'é']]}");
    lua("game:fill_tiles{}");
    assert_string_equal(written(), "{'floor':[[0,0,'...']]}");
    lua("game:fill_tiles{tile = '#', offset = {17, 17}, cells = {1, 1}} game:reset_tiles{cells = {3, 1}}");
    assert_string_equal(written(), "{'floor':[[1,1,'#']]}");
    assert_lua("world.layer_area()", "0, 0, 3, 2");
}

static void a_stroke_joins_only_the_cells_that_follow_each_other(void **state) {
    open_layers("{'name': 'paint', 'size': [3, 3]}");
    lua("world.link_tiles(0, 0, 2, 0, 'a') world.link_tiles(2, 0, 2, 1, 'a') world.link_tiles(2, 1, 0, 1, 'a')");
    assert_string_equal(written(), "{'paint':[[0,0,'aaa','╶─┐'],[0,1,'aaa','╶─┘']]}");
    lua("world.link_tiles(1, 0, 1, 2, 'a')");
    assert_lua("world.links(1, 1), world.links(1, 0), world.links(0, 2)",
               "\"nesw\", \"esw\", \"\"");
    lua("world.set_tile(1, 1, 'é') game:unlink_tiles('e')");
    assert_string_equal(written(), "{'paint':[[0,0,'aaa','.╶┐'],[0,1,'aéa','..╵'],[1,2,'a']]}");
    lua("game:link_tiles('s') world.reset_tiles('paint', 2, 0, 1, 1) world.link_tiles(0, 1, 0, 2)");
    assert_string_equal(written(), "{'paint':[[0,0,'aa','╷.'],[0,1,'aéa','╵..'],[1,2,'a']]}");
    assert_lua("game:linked('s'), game:linked('e'), world.link_tiles(0, 0, 3, 0, 'a')",
               "true, false, false");
}

static void edits_come_back_from_their_text_and_from_a_snapshot(void **state) {
    open_layers("['a#'], {'name': 'paint', 'size': [40, 40]}");
    lua("world.link_tiles(1, 1, 39, 20, 'é', 'paint') world.set_tile(0, 0, nil) world.set_tile(1, 0, 3)");
    uint64_t hash = wu_world_hash(world);
    const char *text = written();
    assert_contains(text, "{'#0':[[0,0,'.'],[1,0,[3]]],'paint':[[1,1,");
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    lua("world.clear_tiles('paint')");
    assert_int_not_equal(wu_world_hash(world), hash);
    assert_true(restore(text));
    assert_int_equal(wu_world_hash(world), hash);
    lua("world.fill_tiles('#', 'paint')");
    wu_restore_snapshot(world, &snapshot);
    free(snapshot.bytes);
    assert_string_equal(written(), text);
}

static void what_the_game_no_longer_has_is_left_out_and_nonsense_is_refused(void **state) {
    open_layers("{'name': 'floor', 'rows': ['aaa']}");
    assert_true(restore("{'gone': [[0, 0, '#']], 'floor': [[-1, 0, '##?##'], [1, 0, [99]]]}"));
    assert_string_equal(written(), "{'floor':[[0,0,'#'],[2,0,'#']]}");
    assert_false(restore("{'floor': [[0, 0, 'aa', '─']]}"));
    assert_problem("wrong-type", "save:1:12");
    assert_false(restore("{'floor': [[0, 0.5, 'a']]}") || restore("{'floor': 1}") || restore("[]"));
}

static void edits_outlive_new_layers_and_tiles(void **state) {
    put_json("own.tileset.json", "{'tiles': {'a': {}}}");
    open_run("{'tileset': 'own.tileset.json', 'layers': [{'name': 'paint', 'size': [3, 1]}],"
             " 'build': [{'do': 'set_tile', 'tile': 'a', 'layer': 'paint', 'offset': [40, 0]}],"
             " 'rules': [{'when': {'is': 'held', 'action': 'jump'},"
             " 'run': [{'do': 'link_tiles', 'side': 'e', 'tile': 'a', 'layer': 'paint'}]}]}");
    hold("jump", 2);
    hold("", 2);
    save_edit("own.tileset.json", "'a'", "'b': {}, 'a'");
    edit("main.scene.json", "'layers': [", "'layers': [['bbb'], ");
    assert_string_equal(written(), "{'paint':[[0,0,'aaa','╶╴.']]}");
}

static void a_changed_layer_is_announced_once(void **state) {
    open_layers("['aa'], {'name': 'paint'}");
    lua("world.fill_tiles('a', 'paint') world.fill_tiles('a')");
    play("3");
    assert_int_equal(events_seen("tiles_changed"), 1);
}

static void overlays_are_there_once_after_a_reload(void **state) {
    put_json("a.pixels.json", "{'palette': {'x': '#fff'}, 'frames': {'a': ['x']}}");
    put_json("hat.prefab.json",
             "{'name': 'hat', 'components': {'sprite': {'sheet': 'a.pixels.json'}}}");
    open_run(
        "{'entities': [{'name': 'a', 'at': [1, 1], 'components': {'overlays':"
        " [{'slot': 'head', 'prefab': 'hat.prefab.json'}]}, 'rules': [{'when': {'is': 'pressed',"
        " 'action': 'jump'}, 'run': [{'do': 'set_overlay', 'slot': 'hand', 'prefab': 'hat.prefab.json'}]}]}]}");
    hold("jump", 2);
    edit("main.scene.json", "[1, 1]", "[2, 2]");
    hold("", 2);
    assert_int_equal(count_named("hat"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_edit_of_a_large_map_costs_a_chunk),
        GAME_TEST(mended_collision_is_that_of_a_new_build),
        GAME_TEST(a_body_is_put_out_of_a_tile_that_becomes_solid),
        GAME_TEST(rectangles_are_filled_cleared_and_reset),
        GAME_TEST(a_stroke_joins_only_the_cells_that_follow_each_other),
        GAME_TEST(edits_come_back_from_their_text_and_from_a_snapshot),
        GAME_TEST(what_the_game_no_longer_has_is_left_out_and_nonsense_is_refused),
        RUN_TEST(edits_outlive_new_layers_and_tiles),
        GAME_TEST(a_changed_layer_is_announced_once),
        RUN_TEST(overlays_are_there_once_after_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
