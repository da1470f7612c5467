#include "support/edit.h"

#include "blocks/story/cutscene.h"
#include "blocks/view/sprite.h"
#include "windup/combat.h"
#include "windup/physics.h"
#include "world/tiles.h"

#define FLOOR "{'at': [0, 120], 'components': {'solid': {'size': [4000, 16]}}}"
#define PLAYER                                                                                     \
    "{'name': 'player', 'at': [24, 104], 'components': {'body': {'size': [10, 14]}, 'platformer': {}}}"

static wu_body *body_of(const char *name) {
    return component_of(name, &wu_body_component);
}

static void an_edit_that_changes_nothing_leaves_the_future_as_it_was(void **state) {
    wu_vec places[2];
    for (int edited = 0; edited < 2; edited++) {
        open_run("{'entities': [" FLOOR ", " PLAYER "]}");
        hold("right", 20);
        hold("jump", 5);
        if (edited) edit("main.scene.json", "{", "{'note': 'hello', ");
        hold("jump", 60); // still held, so there is no second jump
        hold("left", 9);
        places[edited] = position_of("player");
        assert_int_equal(wu_tick(world), 94);
    }
    assert_memory_equal(&places[0], &places[1], sizeof(wu_vec));
}

static void a_machine_keeps_its_state_and_time_while_its_file_changes(void **state) {
    put_json(
        "m.machine.json",
        "{'states': {'x': {'transitions': [{'after': 0.1, 'to': 'y'}]},"
        " 'y': {'enter': [{'do': 'count', 'name': 'entered'}], 'transitions': [{'after': 9, 'to': 'z'}]},"
        " 'z': {'enter': [{'do': 'count', 'name': 'done'}]}}}");
    open_run("{'entities': [{'name': 'a', 'components': {'machines': {'m': 'm.machine.json'}}}]}");
    hold("right", 40);
    edit("m.machine.json", "'after': 9", "'after': 1");
    hold("right", 26);
    assert_true(counter("done") == 0);
    hold("right", 1);
    assert_true(counter("entered") == 1 && counter("done") == 1);
}

static void an_edit_deals_no_second_blow_and_makes_no_second_child(void **state) {
    open_run(
        "{'entities': [{'name': 'dummy', 'components': {'health': 5, 'hurtbox': {'size': [8, 8]}}},"
        " {'components': {'children': [{'name': 'thorn', 'components': {'hitbox': {'size': [8, 8]}}}]}}]}");
    hold("right", 5);
    edit("main.scene.json", "{", "{'note': 'hello', ");
    hold("right", 5);
    assert_int_equal(((wu_health *)component_of("dummy", &wu_health_component))->current,
                     wu_whole(4));
    assert_int_equal(count_named("thorn"), 1);
}

static void the_player_keeps_their_place_and_speed_while_the_edit_takes_effect(void **state) {
    open_run("{'entities': [" FLOOR ", " PLAYER ", {'name': 'sign', 'at': [5, 5]}]}");
    hold("right", 40);
    wu_vec place = position_of("player"), velocity = body_of("player")->velocity;
    save_edit("main.scene.json", "[10, 14]", "[6, 8]");
    save_edit("main.scene.json", "[5, 5]", "[50, 5]");
    edit("main.scene.json", "[24, 104]", "[0, 50]");
    assert_int_equal(body_of("player")->size.x, wu_whole(6));
    assert_int_equal(body_of("player")->velocity.x, velocity.x);
    assert_int_equal(position_of("player").x, place.x);
    assert_int_equal(position_of("sign").x, wu_whole(50));
    assert_int_equal(count_named("player") + count_named("sign"), 2);
}

static void what_was_collected_stays_so_and_entities_come_and_go_with_the_edit(void **state) {
    put_json(
        "game.json",
        "{'scene': 'main.scene.json', 'components': {'blackboard': {'coins': 0, 'lives': 3}}}");
    put_json("coin.prefab.json",
             "{'name': 'coin', 'components': {'trigger': {}}, 'rules': [{'on': 'entered',"
             " 'run': [{'do': 'count', 'name': 'coins'}, {'do': 'despawn'}]}]}");
    open_run("{'entities': [" FLOOR ", " PLAYER ", {'prefab': 'coin.prefab.json', 'at': [50, 104]},"
             " {'prefab': 'coin.prefab.json', 'at': [900, 104]}, {'name': 'old'}]}");
    hold("right", 40);
    assert_true(counter("coins") == 1);
    save_edit("game.json", "'lives': 3", "'lives': 5");
    edit("main.scene.json", "{'name': 'old'}", "{'name': 'new'}");
    assert_true(counter("coins") == 1 && counter("lives") == 5);
    assert_int_equal(count_named("coin"), 1);
    assert_int_equal(position_of("coin").x, wu_whole(900));
    assert_true(count_named("old") == 0 && count_named("new") == 1);
}

static void changed_tiles_stay_changed(void **state) {
    open_run("{'tileset': 'test.tileset.json', 'layers': [['###']], 'entities': [{'name': 'old'}],"
             " 'rules': [{'when': {'is': 'held', 'action': 'jump'},"
             " 'run': [{'do': 'set_tile', 'offset': [20, 4]}]}]}");
    hold("jump", 2);
    hold("", 2);
    edit("main.scene.json", "{'name': 'old'}", "{'name': 'new'}");
    assert_int_equal(wu_tile_in(world, (wu_cell){0, 1, 0}), 0);
    assert_int_equal(wu_tile_in(world, (wu_cell){0, 2, 0}), 1);
}

static void spawned_entities_come_back_from_their_edited_prefabs(void **state) {
    put_json("egg.prefab.json", "{'name': 'egg'}");
    put_json(
        "hen.prefab.json",
        "{'name': 'hen', 'components': {'drift': {'velocity': [60, 0]}},"
        " 'build': [{'do': 'count', 'name': 'hens'}, {'do': 'spawn', 'prefab': 'egg.prefab.json'}]}");
    open_run(
        "{'rules': [{'on': 'scene_started', 'run': [{'do': 'spawn', 'prefab': 'hen.prefab.json'}]},"
        " {'when': {'is': 'held', 'action': 'jump'}, 'run': [{'do': 'spawn', 'prefab': 'hen.prefab.json'}]}]}");
    hold("", 11);
    hold("jump", 10);
    edit("hen.prefab.json", "[60, 0]", "[0, 60]");
    hold("jump", 7);
    assert_true(count_named("hen") == 2 && count_named("egg") == 2 && counter("hens") == 2);
    assert_true(position_of("hen").x == wu_whole(20) && position_of("hen").y == wu_whole(7));
}

static void an_edit_to_build_actions_takes_effect_but_play_keeps_other_fields(void **state) {
    open_run(
        "{'entities': [{'name': 'a', 'components': {'body': {'gravity_scale': 0}},"
        " 'build': [{'do': 'set', 'field': 'body.max_fall', 'to': 40}],"
        " 'rules': [{'when': {'is': 'held', 'action': 'jump'}, 'run': [{'do': 'set', 'field': 'body.size', 'to': [3, 3]}]}]}]}");
    hold("jump", 2);
    edit("main.scene.json", "'to': 40", "'to': 50");
    assert_int_equal(body_of("a")->max_fall, wu_whole(50));
    assert_int_equal(body_of("a")->size.x, wu_whole(3));
}

static void references_follow_their_entities_and_triggers_do_not_fire_again(void **state) {
    open_run(
        "{'entities': [{'name': 'floor', 'at': [0, 120], 'components': {'solid': {'size': [400, 16]}}}, " PLAYER
        ", {'at': [90, 104], 'components': {'trigger': {'size': [80, 80]}},"
        " 'rules': [{'on': 'entered', 'run': [{'do': 'count', 'name': 'visits'}]}]}]}");
    hold("right", 30);
    assert_true(counter("visits") == 1);
    wu_remember(world, wu_game_entity(world), wu_intern(wu_world_registry(world), "friend"),
                (wu_value){WU_ENTITY, .entity = named("player")});
    edit("main.scene.json", "'entities': [", "'entities': [{'name': 'first'}, ");
    assert_true(wu_same(body_of("player")->ground, named("floor")));
    assert_true(wu_same(value_of(wu_game_entity(world), "friend").entity, named("player")));
    hold("", 3);
    assert_true(counter("visits") == 1);
}

static void play_stays_in_the_scene_that_it_had_reached(void **state) {
    put_json("cave.scene.json", "{'entities': [{'name': 'bat', 'at': [1, 0]}]}");
    open_run(
        "{'rules': [{'when': {'is': 'held', 'action': 'jump'}, 'run': [{'do': 'go_to_scene', 'scene': 'cave.scene.json'}]}]}");
    hold("jump", 3);
    edit("cave.scene.json", "[1, 0]", "[2, 0]");
    assert_int_equal(position_of("bat").x, wu_whole(2));
}

static void a_broken_edit_is_shown_while_the_last_good_version_runs_on(void **state) {
    open_run("{'entities': [" FLOOR ",\n" PLAYER "]}");
    hold("right", 5);
    save_edit("main.scene.json", "'name'", "'prefab': 'hero.prefab.json', 'name'");
    hold("right", 30);
    assert_contains(debugger.broken_edit.text.bytes, "main.scene.json:2:12: there is no file");
    assert_int_equal(wu_tick(world), 35);
    assert_int_equal(run.header.reloaded_at, 0);
    put_json("hero.prefab.json", "{'components': {'body': {'max_fall': 7}}}");
    let_pass(0.5);
    assert_null(debugger.broken_edit.title);
    assert_int_equal(body_of("player")->max_fall, wu_whole(7));
}

static void a_file_that_is_still_being_written_is_left_alone(void **state) {
    open_run("{}");
    for (int i = 0; i < 20; i++) {
        put_json("main.scene.json", "{%*s", i + 2, "");
        let_pass(0.03);
    }
    assert_null(debugger.broken_edit.title);
    let_pass(0.5);
    assert_non_null(debugger.broken_edit.title);
}

static void a_reloaded_run_says_that_it_is_no_replay_until_it_is_played_again(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json', 'actions': {'fire': ['key:x']}}");
    open_run(
        "{'rules': [{'when': {'is': 'held', 'action': 'fire'}, 'run': [{'do': 'count', 'name': 'n', 'by': 1}]}]}");
    hold("fire", 70);
    save_edit("game.json", "'fire'", "'duck': ['key:c'], 'fire'");
    edit("main.scene.json", "'by': 1", "'by': 10");
    hold("", 5);
    hold("fire", 5);
    assert_true(counter("n") == 11);
    wu_play_seek(&run, 0);
    assert_int_equal(wu_tick(world), 70);
    wu_play_seek(&run, 80);
    tap(WU_KEY_KEEP);
    assert_logged("cannot be a test");
    assert_true(wu_play_write(&run, "a.replay", &test_problems));
    hash_of_replay("a.replay");
    assert_problem("reloaded-replay", "reloaded at tick 70");

    tap(WU_KEY_AGAIN);
    assert_true(counter("n") == 20 && wu_tick(world) == 80);
    tap(WU_KEY_KEEP);
    assert_int_equal(hash_of_replay("tests/moment-1.replay"), hash_now());
    wu_play_seek(&run, 1);
    assert_true(counter("n") == 10);
}

static void a_fix_to_a_failed_tick_goes_on_from_the_tick_before(void **state) {
    open_run(
        "{'rules': [{'when': {'is': 'held', 'action': 'up'}, 'run': [{'do': 'despawn', 'target': 'game'}]}]}");
    hold("", 9);
    hold("up", 3);
    tap(WU_KEY_AGAIN);
    assert_contains(debugger.broken_edit.text.bytes, "in tick 10");
    edit("main.scene.json", "'despawn', 'target': 'game'", "'count', 'name': 'n'");
    assert_int_equal(wu_tick(world), 9);
    tap(WU_KEY_PAUSE);
    hold("up", 3);
    assert_true(counter("n") == 1 && !run.failed);
}

static void art_and_maps_are_reloaded_with_the_files_that_they_name(void **state) {
    put_json(
        "set.tsj",
        "{'type': 'tileset', 'name': 's', 'tilewidth': 16, 'tileheight': 16, 'tiles': [{'id': 0,"
        " 'properties': [{'name': 'solid', 'type': 'bool', 'value': true}]}]}");
    put_json(
        "map.tmj",
        "{'type': 'map', 'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': 16, 'tileheight': 16,"
        " 'tilesets': [{'firstgid': 1, 'source': 'set.tsj'}],"
        " 'layers': [{'type': 'tilelayer', 'name': 'a', 'width': 1, 'height': 1, 'data': [1]}]}");
    put_json("dot.pixels.json", "{'palette': {'#': '#f00'}, 'frames': {'a': ['#']}}");
    open_run(
        "{'map': 'map.tmj', 'entities': [{'name': 'a', 'at': [8, 0], 'components': {'body': {}, 'sprite': {'sheet': 'dot.pixels.json'}}}]}");
    hold("", 5);
    edit("dot.pixels.json", "#f00", "#0f0");
    const wu_sprite *sprite = component_of("a", &wu_sprite_component);
    assert_int_equal(((const wu_sheet *)sprite->sheet->data)->image.pixels[0].g, 255);
    assert_true(body_of("a")->grounded);
    edit("set.tsj", "true", "false");
    hold("", 5);
    assert_false(body_of("a")->grounded);
}

static void a_machine_keeps_its_state_and_its_wait_under_new_parameters(void **state) {
    put_json(
        "a.machine.json",
        "{'parameters': {'step': 0}, 'start': 'idle', 'states': {"
        " 'idle': {'transitions': [{'when': {'is': 'held', 'action': 'jump'}, 'to': 'busy'}]},"
        " 'busy': {'enter': [{'do': 'wait', 'seconds': 0.5}, {'do': 'count', 'name': 'woken'}],"
        "  'tick': [{'do': 'count', 'name': 'ticks', 'by': '@step'}]}}}");
    open_run(
        "{'entities': [{'name': 'a', 'components': {'machines': {'brain': {'machine': 'a.machine.json', 'parameters': {'step': 1}}}}}]}");
    hold("jump", 10);
    edit("main.scene.json", "'step': 1", "'step': 100");
    hold("", 10);
    assert_true(counter("ticks") > 1000 && counter("ticks") < 1011 && counter("woken") == 0);
    hold("", 15);
    assert_true(counter("woken") == 1);
}

static void a_tween_and_an_edited_tile_outlast_a_reload(void **state) {
    open_run(
        "{'tileset': 'test.tileset.json', 'layers': [{'name': 'ground', 'rows': ['..']}],"
        " 'entities': [{'name': 'a', 'at': [8, 8], 'rules': [{'when': {'is': 'held', 'action': 'jump'}, 'run': ["
        " {'do': 'set_tile', 'tile': '#'}, {'do': 'tween', 'field': 'transform.position.x', 'to': 100, 'seconds': 0.5}]}]}]}");
    hold("jump", 10);
    edit("main.scene.json", "{", "{'note': 'hello', ");
    hold("", 30);
    assert_int_equal(position_of("a").x, wu_whole(100));
    wu_box spot = {wu_vec_of(wu_whole(4), wu_whole(4), 0),
                   wu_vec_of(wu_whole(8), wu_whole(8), WU_ONE)};
    assert_false(wu_box_is_free(world, spot, WU_LAYER_WORLD));
}

static void a_tiled_map_takes_new_cells_and_objects_while_the_rest_plays_on(void **state) {
    put_json("coin.prefab.json",
             "{'name': 'coin', 'components': {'drift': {'velocity': [60, 0]}}}");
    put_json(
        "map.tmx",
        "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='s' tilewidth='16' tileheight='16'><tile id='0'/></tileset>"
        "<layer name='a' width='2' height='1'><data encoding='csv'>1,0</data></layer>"
        "<objectgroup name='o'><object id='1' type='coin' x='0' y='0'><point/></object></objectgroup></map>");
    open_run("{'map': 'map.tmx'}");
    hold("", 10);
    save_edit("map.tmx", "1,0", "0,1");
    edit("map.tmx", "</objectgroup>",
         "<object id='2' type='coin' x='90' y='0'><point/></object></objectgroup>");
    assert_int_equal(wu_tile_in(world, (wu_cell){0, 0, 0}), 0);
    assert_int_not_equal(wu_tile_in(world, (wu_cell){0, 1, 0}), 0);
    assert_int_equal(count_named("coin"), 2);
    assert_int_equal(position_of("coin").x, wu_whole(10));
}

static void a_machine_whose_state_is_renamed_starts_afresh(void **state) {
    put_json(
        "m.machine.json",
        "{'states': {'x': {'enter': [{'do': 'count', 'name': 'begun'}], 'transitions': [{'after': 0.1, 'to': 'y'}]}, 'y': {}}}");
    open_run("{'entities': [{'name': 'a', 'components': {'machines': {'m': 'm.machine.json'}}}]}");
    hold("", 20);
    edit("m.machine.json", "'y'}]}, 'y'", "'z'}]}, 'z'");
    hold("", 1);
    assert_true(counter("begun") == 2);
}

enum { RELOAD_EVERY = 29 };

static const char *const templates[] = {"platformer", "topdown"};

static void open_walkthrough(const char *template) {
    const char *folder = wu_path_join(&test_arena, SOURCE_FOLDER "/templates", template);
    wu_play_desc desc = {{folder, .add_blocks = wu_add_importers},
                         .unchecked = true,
                         .ticks = -1,
                         .replay = wu_path_join(&test_arena, folder, "tests/walkthrough.replay")};
    assert_true(wu_play_open(&run, &desc, &test_problems));
}

static bool is_in_a_cutscene(void) {
    world = run.game->world;
    return wu_in_cutscene(world);
}

// A reload must not leave the player without controls.
static void a_templates_cutscene_goes_on_after_a_reload(void **state) {
    for (int i = 0; i < WU_COUNT(templates); i++) {
        open_walkthrough(templates[i]);
        while (!is_in_a_cutscene()) assert_true(wu_play_step(&run, &(wu_input){0}));
        for (int tick = 0; tick < 30; tick++) assert_true(wu_play_step(&run, &(wu_input){0}));
        wu_play_reload(&run, &test_problems);
        assert_true(is_in_a_cutscene());
        while (is_in_a_cutscene()) assert_true(wu_play_step(&run, &(wu_input){0}));
        assert_no_problems();
        wu_play_close(&run);
        run = (wu_play){0};
    }
}

// However often it is reloaded on the way, a template's walkthrough ends in the same scene, with
// the same blackboard. A cutscene is spared, since it may fall back to an earlier wait each time.
static void reloading_does_not_derail_a_template(void **state) {
    for (int i = 0; i < WU_COUNT(templates); i++) {
        const char *ends[2];
        for (int reloads = 0; reloads < 2; reloads++) {
            open_walkthrough(templates[i]);
            while (wu_play_step(&run, &(wu_input){0}))
                if (reloads && wu_tick(run.game->world) % RELOAD_EVERY == 0 && !is_in_a_cutscene())
                    wu_play_reload(&run, &test_problems);
            assert_no_problems();
            world = run.game->world;
            json_t *board = wu_entity_json(world, wu_game_entity(world));
            char *text = json_dumps(board, JSON_SORT_KEYS);
            ends[reloads] =
                wu_arena_format(&test_arena, "%s %s", wu_scene_asset(world)->path, text);
            free(text);
            json_decref(board);
            wu_play_close(&run);
            run = (wu_play){0};
        }
        assert_string_equal(ends[0], ends[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(an_edit_that_changes_nothing_leaves_the_future_as_it_was),
        RUN_TEST(a_machine_keeps_its_state_and_time_while_its_file_changes),
        RUN_TEST(an_edit_deals_no_second_blow_and_makes_no_second_child),
        RUN_TEST(the_player_keeps_their_place_and_speed_while_the_edit_takes_effect),
        RUN_TEST(what_was_collected_stays_so_and_entities_come_and_go_with_the_edit),
        RUN_TEST(changed_tiles_stay_changed),
        RUN_TEST(spawned_entities_come_back_from_their_edited_prefabs),
        RUN_TEST(an_edit_to_build_actions_takes_effect_but_play_keeps_other_fields),
        RUN_TEST(references_follow_their_entities_and_triggers_do_not_fire_again),
        RUN_TEST(play_stays_in_the_scene_that_it_had_reached),
        RUN_TEST(a_broken_edit_is_shown_while_the_last_good_version_runs_on),
        RUN_TEST(a_file_that_is_still_being_written_is_left_alone),
        RUN_TEST(a_reloaded_run_says_that_it_is_no_replay_until_it_is_played_again),
        RUN_TEST(a_fix_to_a_failed_tick_goes_on_from_the_tick_before),
        RUN_TEST(a_machine_keeps_its_state_and_its_wait_under_new_parameters),
        RUN_TEST(a_tween_and_an_edited_tile_outlast_a_reload),
        RUN_TEST(art_and_maps_are_reloaded_with_the_files_that_they_name),
        RUN_TEST(a_templates_cutscene_goes_on_after_a_reload),
        RUN_TEST(a_tiled_map_takes_new_cells_and_objects_while_the_rest_plays_on),
        RUN_TEST(a_machine_whose_state_is_renamed_starts_afresh),
        RUN_TEST(reloading_does_not_derail_a_template),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
