// Setups that load but cannot work, of which `windup check` warns.
#include "support/logic.h"

static void check_scene(const char *settings, const char *scene) {
    put_json("game.json", "{'scene': 'main.scene.json'%s}", settings);
    put_json("main.scene.json", "%s", scene);
    check_game();
}

static void a_scenes_component_is_warned_of_elsewhere(void **state) {
    put_json("moon.prefab.json", "{'components': {'environment': {}}}");
    check_scene("", "{'extends': 'moon.prefab.json', 'components': {'clock': {}}}");
    assert_no_problems();
    check_scene("", "{'entities': ['moon.prefab.json',\n{'components': {'clock': {}}}]}");
    assert_problem("scene-only", "\"environment\" in moon.prefab.json works only on a scene");
    assert_problem("scene-only", "main.scene.json:2:17: ");
    assert_int_equal(test_problems.count, 2);
    check_scene(", 'components': {'environment': {}}", "{}");
    assert_problem("scene-only", "game.json:1:");
    check_scene("", "{'build': [{'do': 'spawn', 'prefab': 'moon.prefab.json'}]}");
    assert_problem("scene-only", "moon.prefab.json");
}

static void two_controllers_are_warned_of_where_they_meet(void **state) {
    put_json("hero.prefab.json", "{'components': {'platformer': {}}}");
    check_scene(
        "",
        "{'entities': [{'prefab': 'hero.prefab.json', 'components': {'top_down': {}, 'platformer': null}}]}");
    assert_no_problems();
    put_json("both.prefab.json", "{'extends': 'hero.prefab.json', 'components': {'top_down': {}}}");
    check_scene("", "{'entities': [{'prefab': 'both.prefab.json', 'components': {'body': {}}}]}");
    assert_problem("same-role", "both.prefab.json:1:48: ");
    assert_int_equal(test_problems.count, 1);
}

static void a_player_that_the_game_lacks_is_warned_of(void **state) {
    const char *scene =
        "{'entities': [{'components': {'platformer': {'player': 2}}}],\n"
        "'rules': [{'when': {'is': 'held', 'action': 'up', 'player': 3}, 'run': []}]}";
    check_scene(", 'players': 3", scene);
    assert_no_problems();
    check_scene("", scene);
    assert_problem("above-setting", "this is 2, but the game's \"players\" is 1");
    assert_problem("above-setting", "main.scene.json:2:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_scenes_component_is_warned_of_elsewhere),
        GAME_TEST(two_controllers_are_warned_of_where_they_meet),
        GAME_TEST(a_player_that_the_game_lacks_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
