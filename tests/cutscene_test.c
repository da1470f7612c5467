// Walks, camera focus, fades, and the cutscenes that are made of them.
#include "support/script.h"
#include "support/story.h"

#include "blocks/view/sprite.h"
#include "windup/physics.h"
#include "world/clock.h"

// A wall stands between the player and "goal", and "cell" is walled in.
static void open_yard(const char *rules) {
    open_scene("{'tileset': 'test.tileset.json', 'layers': [{'rows': ['##########', '#...#..#.#', "
               "'#...#..###', '#........#', '##########']}], 'rules': [%s], 'entities': ["
               "{'name': 'player', 'at': [24, 28], 'components': {'body': {'size': [8, 8]}, "
               "'top_down': {}, 'camera': {'bounded': false}}},"
               "{'name': 'goal', 'at': [90.5, 27]}, {'name': 'cell', 'at': [136, 28]},"
               "{'name': 'far', 'at': [1000, 28]}, {'name': 'a', 'at': [24, 60]}]}",
               rules);
}

static void assert_at(const char *who, const char *place) {
    assert_int_equal(position_of(who).x, position_of(place).x);
    assert_int_equal(position_of(who).y, position_of(place).y);
}

static void a_walk_from_above_goes_round_walls_and_ends_exactly(void **state) {
    open_yard("");
    lua("game:start(function() print(world.find('player'):walk_to('goal')) end)");
    play("20 left");
    assert_int_equal(((wu_body *)component_of("player", &wu_body_component))->motion, WU_RUNNING);
    assert_logged("");
    play("200");
    assert_logged("true");
    assert_at("player", "goal");
    assert_int_equal(((wu_body *)component_of("player", &wu_body_component))->motion, WU_IDLE);
}

static void a_blocked_walk_gives_up_or_teleports(void **state) {
    open_yard("");
    lua("game:start(function() local p = world.find('player') print(p:walk_to('cell')) "
        "print(p.position.x < 130) p:walk_to('cell', {if_blocked = 'teleport'}) end)");
    play("400");
    assert_logged("false;true");
    assert_at("player", "cell");
}

static void a_walk_from_the_side_keeps_to_the_ground_and_stops_beside_a_body(void **state) {
    open_scene("{'tileset': 'test.tileset.json', 'layers': [{'rows': ['........', '########']}], "
               "'entities': [{'name': 'player', 'at': [8, 16], 'components': {'body': {'size': [8, "
               "8]}, 'platformer': {}}}, {'name': 'sign', 'at': [50.25, 0]}, {'name': 'keeper', "
               "'at': [110, 16], 'components': {'body': {'size': [8, 8]}}}]}");
    lua("game:start(function() local p = world.find('player') p:walk_to('sign') "
        "print(p.position.x, p.position.y) print(world.find('keeper'):walk_to(p)) end)");
    play("200");
    assert_logged("50.25 16;true");
    assert_in_range(wu_floor(position_of("keeper").x), 59, 62);
}

static void a_walker_with_no_body_plays_its_clip_and_a_cancelled_walk_stops(void **state) {
    open_scene("{'entities': [{'name': 'a', 'components': {'sprite': {'sheet': "
               "'stock/hero.pixels.json', 'clip': 'idle'}}}, {'name': 'b', 'at': [500, 0]}]}");
    lua("errand = game:start(function() world.find('a'):walk_to('b', {speed = 60}) end)");
    play("10");
    assert_string_equal(((wu_sprite *)component_of("a", &wu_sprite_component))->clip, "run");
    lua("errand:cancel()");
    play("10");
    assert_int_equal(position_of("a").x, wu_whole(10));
    assert_string_equal(((wu_sprite *)component_of("a", &wu_sprite_component))->clip, "idle");
}

static void a_rule_waits_for_a_walk_and_the_camera(void **state) {
    open_yard("{'on': 'scene_started', 'run': [{'do': 'walk_to', 'who': 'a', 'to': 'goal'}, {'do': "
              "'focus_camera', 'on': 'far', 'seconds': 1}, {'do': 'set_flag', 'name': 'seen'}]}");
    int64_t home = view_left();
    play("90");
    assert_int_equal(view_left(), home);
    play("35");
    assert_at("a", "goal");
    assert_true(view_left() > home && view_left() < home + 976);
    assert_lua("game.blackboard.seen", "nil");
    play("35");
    assert_int_equal(view_left(), home + 976);
    assert_lua("game.blackboard.seen", "true");
    lua("game:focus_camera()");
    play("50");
    assert_int_equal(view_left(), home);
}

static void a_cutscenes_camera_stands_still_under_a_menu(void **state) {
    open_yard("");
    int64_t home = view_left();
    lua("world.find('a'):start(function() cutscene(function() "
        "game:focus_camera('far', {seconds = 1}) wait(9) end) end)");
    play("20");
    lua("menu = world.spawn() menu:add('modal', {pauses = true})");
    play("1");
    int64_t paused_at = view_left();
    assert_in_range(paused_at - home, 1, 975);
    play("100");
    assert_int_equal(view_left(), paused_at);
    lua("menu:despawn()");
    play("45");
    assert_int_equal(view_left(), home + 976);
}

static void a_fade_outlives_its_scene(void **state) {
    open_yard("");
    lua("game:fade('out', {color = '#f00', seconds = 0.5}) game:go_to_scene()");
    play("15");
    assert_in_range(veil().a, 120, 135);
    play("100");
    assert_int_equal(veil().a, 255);
    assert_int_equal(veil().r, 255);
    lua("game:fade('in')");
    play("25");
    assert_int_equal(veil().a, 0);
}

static void a_change_of_scene_can_fade(void **state) {
    open_yard("");
    play("1");
    lua("game:go_to_scene({fade = 0.5, arrive_at = 'goal'})");
    play("29 right");
    assert_int_equal(position_of("player").x, wu_whole(24));
    play("1");
    assert_at("player", "goal");
    assert_int_equal(veil().a, 255);
    play("30");
    assert_int_equal(veil().a, 0);
    assert_false(has_modal());
}

static void a_cutscene_restores_all_however_it_ends(void **state) {
    const char *const endings[] = {"go = true", "go = true fails = true", "task:cancel()",
                                   "world.find('a'):despawn()"};
    for (int i = 0; i < WU_COUNT(endings); i++) {
        open_yard("");
        int64_t home = view_left();
        lua("go, fails = false, false task = world.find('a'):start(function() cutscene(function() "
            "game:focus_camera('far') game:fade('out') wait_for(function() return go end) "
            "assert(not fails) end, {bars = true}) end)");
        play("100 right");
        assert_int_equal(position_of("player").x, wu_whole(24));
        assert_int_equal(view_left(), home + 976);
        assert_int_equal(veil().a, 255);
        lua(endings[i]);
        play("40");
        assert_false(has_modal());
        assert_int_equal(view_left(), home);
        assert_int_equal(veil().a, 0);
        assert_int_equal(wu_script_errors(world), i == 1);
    }
}

static void a_file_plays_its_tracks_with_its_cast(void **state) {
    put_json("ghost.prefab.json", "{'format': 1}");
    put_json(
        "a.cutscene.json",
        "{'format': 1, 'cast': {'hero': 'player', 'ghost': {'prefab': 'ghost.prefab.json', "
        "'at': 'cell'}}, 'tracks': [{'who': 'hero', 'movement': [{'time': 0.5, 'to': 'goal'}]}, "
        "{'who': 'ghost', 'actions': [{'time': 1, 'run': [{'do': 'despawn', 'target': 'a'}, "
        "{'do': 'remember', 'target': 'hero', 'name': 'haunted', 'value': true}]}]}]}");
    open_yard("{'on': 'scene_started', 'run': [{'do': 'play_cutscene', 'cutscene': "
              "'a.cutscene.json'}, {'do': 'set_flag', 'name': 'over'}]}");
    play("30");
    assert_at("ghost", "cell");
    assert_int_equal(position_of("player").x, wu_whole(24));
    play("35");
    assert_lua("world.find('player').blackboard.haunted, game.blackboard.over", "true, nil");
    play("200");
    assert_at("player", "goal");
    assert_lua("world.find('ghost'), game.blackboard.over", "nil, true");
    assert_false(has_modal());
}

static void a_cutscene_outlives_what_started_it(void **state) {
    put_json("a.cutscene.json",
             "{'format': 1, 'tracks': [{'actions': [{'run': [{'do': 'despawn'}]}, "
             "{'time': 0.2, 'run': [{'do': 'set_flag', 'name': 'told'}]}]}]}");
    open_yard("");
    lua("local a = world.find('a') a:start(function() a:play_cutscene('a.cutscene.json') end)");
    play("20");
    assert_lua("world.find('a'), game.blackboard.told", "nil, true");
    assert_false(has_modal());
}

static void mistakes_in_a_file_are_named(void **state) {
    put_json("a.cutscene.json", "{'format': 1, 'cast': {'x': {}}, 'tracks': [{'camra': []}, "
                                "{'movement': [{'time': -1}]}]}");
    assert_false(try_scene("{'build': [{'do': 'play_cutscene', 'cutscene': 'a.cutscene.json'}]}"));
    assert_problem("missing-key", "either \"entity\" or \"prefab\"");
    assert_problem("unknown-key", "did you mean \"camera\"");
    assert_problem("missing-key", "this movement key has no \"to\"");
}

static void holding_cancel_skips_unless_that_is_forbidden(void **state) {
    for (int skippable = 0; skippable < 2; skippable++) {
        open_yard("");
        lua(skippable ? "game:start(cutscene, function() wait(3) end)"
                      : "game:start(cutscene, function() wait(3) end, {skippable = false})");
        play("20 cancel; 1; 30 cancel");
        assert_false(wu_is_hurried(world));
        play("10 cancel; 5");
        assert_int_equal(wu_is_hurried(world), skippable);
        assert_int_equal(veil().a, skippable ? 255 : 0);
        play("130");
        assert_false(wu_is_hurried(world));
        assert_int_equal(veil().a, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_walk_from_above_goes_round_walls_and_ends_exactly),
        GAME_TEST(a_blocked_walk_gives_up_or_teleports),
        GAME_TEST(a_walk_from_the_side_keeps_to_the_ground_and_stops_beside_a_body),
        GAME_TEST(a_walker_with_no_body_plays_its_clip_and_a_cancelled_walk_stops),
        GAME_TEST(a_rule_waits_for_a_walk_and_the_camera),
        GAME_TEST(a_cutscenes_camera_stands_still_under_a_menu),
        GAME_TEST(a_fade_outlives_its_scene),
        GAME_TEST(a_change_of_scene_can_fade),
        GAME_TEST(a_cutscene_restores_all_however_it_ends),
        GAME_TEST(a_file_plays_its_tracks_with_its_cast),
        GAME_TEST(a_cutscene_outlives_what_started_it),
        GAME_TEST(mistakes_in_a_file_are_named),
        GAME_TEST(holding_cancel_skips_unless_that_is_forbidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
