// What a running game asks of its land's generator.
#include "support/script.h"

// An island of "moor" in a "bog", with the player at its middle.
static void open_island(const char *keys) {
    put_json("a.cubes.json", "{'cubes': {'stone': {}, 'log': {}}}");
    put_json("a.generator.json",
             "{'cubes': 'a.cubes.json', 'height': 16, 'strata': ['stone'],"
             " 'fields': {'far': {'distance': true}, 'ground': 4},"
             " 'biomes': {'moor': {'where': {'far': {'below': 50}}}, 'bog': {}},"
             " 'shapes': {'post': {'legend': {'#': 'log'}, 'layers': [['..#']]}},"
             " 'structures': {'post': {'shape': 'post', 'every': 64, 'biomes': 'bog'}}}");
    open_scene(
        "{'extends': 'stock/3d/scene.prefab.json', 'components': {'land':"
        " {'generator': 'a.generator.json', 'reach': 1}}, 'entities': [{'name': 'player'%s}]}",
        keys);
    play("1");
}

static void scripts_ask_about_places_that_are_not_loaded(void **state) {
    open_island("");
    assert_lua("generator.biome(vec(0, 0, 49.9)) .. generator.biome(vec(0, 0, 50))", "\"moorbog\"");
    assert_lua("generator.field(vec(1e9, 0, 0), 'far') == 1e9", "true");
    assert_lua("generator.ground(vec(-1e9, 0, 0))", "4");
    assert_lua("generator.biome(generator.nearest(vec(0, 0, 0), 'post'))", "\"bog\"");
    assert_lua("generator.nearest(vec(0, 0, 0), 'post', 40)", "nil");
    assert_lua("generator.start(vec(1e9 + 5, 0, 5)) == vec(1e9 + 5.5, 4, 5.5)", "true");
    assert_lua("generator.shape(vec(5, 4, 5), 'post', 90)[1].at == vec(5.5, 4, 4.5)", "true");
    assert_lua("generator.shape(vec(5, 4, 5), 'post')[1].cube", "\"log\"");
    assert_refused("generator.nearest(vec(0, 0, 0), 'pots')", "did you mean \"post\"?");
}

static void conditions_ask_about_where_an_entity_is(void **state) {
    open_island("");
    const char *ask = "local p = world.find('player'); return p:in_biome('bog'),"
                      " p:land_field{field = 'far', from = 50}, p:near_structure('post')";
    assert_lua(ask, "false, false, false");
    lua("world.find('player').position = generator.nearest(vec(0, 0, 0), 'post')");
    assert_lua(ask, "true, true, true");
}

static void check_warns_of_a_biome_that_no_generator_has(void **state) {
    open_island(", 'rules': [{'when': {'is': 'in_biome', 'biome': 'bog'}, 'run': []}]");
    check_game();
    assert_no_problems();
    put_json("b.prefab.json",
             "{'rules': [{'when': {'is': 'in_biome', 'biome': 'mooor'}, 'run': []}]}");
    check_game();
    assert_problem("unknown-name", "did you mean \"moor\"?");
}

static void noise_needs_no_land(void **state) {
    open_scene("{}");
    assert_lua("math.noise(64)(3, 4) == math.noise()(3, 4)", "true");
    assert_lua("math.noise{seed = 1}(3, 4) == math.noise()(3, 4)", "false");
    assert_refused("generator.biome(vec(0, 0, 0))", "this scene has no \"land\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(scripts_ask_about_places_that_are_not_loaded),
        GAME_TEST(conditions_ask_about_where_an_entity_is),
        GAME_TEST(check_warns_of_a_biome_that_no_generator_has),
        GAME_TEST(noise_needs_no_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
