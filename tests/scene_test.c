#include "support/play.h"

#include "windup/physics.h"
#include "world/world.h"

#define MAP_START                                                                                  \
    "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'>\n"

static wu_body *body_of(const char *name) {
    return component_of(name, &wu_body_component);
}

static void overrides_lie_over_what_is_inherited(void **state) {
    put_json("base.prefab.json",
             "{'components': {'body': {'size': [4, 5], 'max_fall': 9}, 'solid': {}}}");
    put_json(
        "big.prefab.json",
        "{'extends': 'base.prefab.json', 'components': {'body': {'size': [8, 9]}, 'solid': null}}");
    open_scene(
        "{'entities': [{'name': 'a', 'prefab': 'big.prefab.json', 'components': {'body': {'max_fall': 1}}},"
        " {'name': 'b', 'prefab': 'big.prefab.json'}, {'name': 'c', 'prefab': 'base.prefab.json', 'at': [99, 0]}]}");
    assert_true(body_of("a")->size.x == wu_whole(8) && body_of("a")->max_fall == wu_whole(1));
    assert_true(body_of("b")->size.x == wu_whole(8) && body_of("b")->max_fall == wu_whole(9));
    assert_int_equal(body_of("c")->size.x, wu_whole(4));
    assert_null(wu_get(world, named("b"), &wu_solid_component));
    assert_non_null(wu_get(world, named("c"), &wu_solid_component));
}

static void a_component_brings_what_it_needs(void **state) {
    open_scene("{'entities': [{'name': 'a', 'components': {'walker': {}}}]}");
    assert_non_null(body_of("a"));
    assert_false(try_scene("{'entities': [{'components': {'walker': {}, 'body': null}}]}"));
    assert_problem("needed", ":1:45: \"walker\" needs \"body\"");
}

static void a_cycle_of_prefabs_is_spelt_out(void **state) {
    put_json("a.prefab.json", "{'extends': 'b.prefab.json'}");
    put_json("b.prefab.json", "{\n'extends': 'a.prefab.json'}");
    assert_false(try_scene("{'entities': ['a.prefab.json']}"));
    assert_problem(
        "cycle",
        "b.prefab.json:2:12: this makes a cycle: a.prefab.json -> b.prefab.json -> a.prefab.json");
    assert_int_equal(test_problems.count, 1);
}

static void wrong_paths_get_the_right_one_suggested(void **state) {
    put_json("Prefabs/é crab.prefab.json", "{}");
    assert_false(
        try_scene("{'entities': [\n'prefabs/é crab.prefab.json',\n'Prefabs/é carb.prefab.json',\n"
                  "'é crab.prefab.json',\n'../x.prefab.json',\n'game.json',\n'nothing/like/it']}"));
    assert_problem(
        "wrong-case",
        ":2:1: \"prefabs/é crab.prefab.json\" is in the wrong letter case; did you mean \"Prefabs/é crab.prefab.json\"?");
    assert_problem(
        "missing-file",
        ":3:1: there is no file \"Prefabs/é carb.prefab.json\"; did you mean \"Prefabs/é crab");
    assert_problem("missing-file",
                   ":4:1: there is no file \"é crab.prefab.json\"; did you mean \"Prefabs/");
    assert_problem("outside-game", ":5:1: ");
    assert_problem("wrong-kind", ":6:1: \"game.json\" is no prefab");
    assert_problem("missing-file", ":7:1: ");
    wu_problems_free(&test_problems);
    open_scene("{'entities': ['./Prefabs\\\\é crab.prefab.json']}");
}

static void a_newer_format_is_refused_before_its_keys(void **state) {
    assert_false(try_scene("{'format': 2, 'novelty': 1}"));
    assert_problem("newer-format", ":1:12: ");
    assert_int_equal(test_problems.count, 1);
}

static void ids_do_not_depend_on_what_else_is_placed(void **state) {
    put_json("coin.prefab.json", "{}");
    const char *coin = "{'prefab': 'coin.prefab.json', 'at': [8, 16]}";
    open_scene("{'entities': [{'at': [1, 1]}, %s, %s, {'id': 'own', 'at': [5, 0]}]}", coin, coin);
    assert_false(wu_same(named("coin@8,16"), named("coin@8,16#2")));
    assert_int_equal(position_of("own").x, wu_whole(5));
    assert_false(try_scene("{'entities': [{'id': 'a'},\n{'id': 'a'}]}"));
    assert_problem("duplicate-id", ":2:8: ");
}

static void characters_place_tiles_and_entities(void **state) {
    put_json(
        "own.tileset.json",
        "{'size': [8, 10], 'tiles': {'█': {'solid': true}, 'P': {'entity': {'name': 'p', 'at': [0, -1], 'components': {'body': {'size': [2, 2]}}}}}}");
    open_scene("{'tileset': 'own.tileset.json', 'layers': [['.P', '', '██']]}");
    assert_true(position_of("p").x == wu_whole(12) && position_of("p").y == wu_whole(9));
    play("60");
    assert_int_equal(position_of("p").y, wu_whole(20));
    assert_false(try_scene("{'tileset': 'own.tileset.json', 'layers': [{'rows': [\n'██x█']}]}"));
    assert_problem("unknown-symbol", ":2:4: \"x\" is not in the tileset");
}

static void a_maps_objects_become_entities_with_their_properties(void **state) {
    put_json("things/lift.prefab.json", "{'components': {'solid': {}, 'waypoints': {}}}");
    put_json(
        "m.tmx", MAP_START
        "<objectgroup offsetx='1'>"
        "<object id='5' name='a' class='lift' x='10' y='20' width='30' height='4'><properties>"
        "<property name='one_way' type='bool' value='true'/><property name='solid.offset' value='[0, 2]'/>"
        "<property name='solid.material' value='7'/></properties></object>"
        "<object id='6' name='b' class='lift' x='0' y='0'><polyline points='0,0 0,40'/></object>"
        "</objectgroup></map>");
    open_scene("{'map': 'm.tmx'}");
    const wu_solid *solid = component_of("a", &wu_solid_component);
    assert_true(position_of("a").x == wu_whole(26) && position_of("a").y == wu_whole(24));
    assert_true(solid->one_way && solid->size.x == wu_whole(30) && solid->offset.y == wu_whole(2));
    assert_string_equal(solid->material, "7");
    play("31");
    assert_in_range(wu_round(position_of("b").y), 19, 21);
}

static void a_scenes_own_pictures_lie_behind_its_map(void **state) {
    put_json("sky.pixels.json", "{'palette': {}, 'frames': {'a': ['.']}}");
    put_json("m.tmx", MAP_START "<objectgroup/><objectgroup/></map>");
    open_scene(
        "{'map': 'm.tmx', 'layers': [{'image': 'sky.pixels.json'}, {'image': 'sky.pixels.json', 'depth': 5}]}");
    const wu_map *map = wu_scene_map(world);
    assert_true(map->width == 4 && map->layer_count == 4);
    assert_true(map->layers[2].depth < map->layers[0].depth && map->layers[3].depth == 5);
}

static void mistakes_in_a_maps_objects_point_into_the_map(void **state) {
    put_json("prefabs/lift.prefab.json", "{'components': {'solid': {}, 'trigger': {}}}");
    put_json(
        "m.tmx", MAP_START
        "<objectgroup>\n<object id='1' class='lfit'/>\n<object id='2' class='lift'><properties>\n"
        "<property name='solid.one_way' value='yes'/>\n<property name='size' value='[1, 1]'/>\n"
        "<property name='materal' value='ice'/></properties></object></objectgroup></map>");
    assert_false(try_scene("{'map': 'm.tmx'}"));
    assert_problem(
        "unknown-class",
        "m.tmx:3:1: the class \"lfit\" names no prefab, so no entity is placed; did you mean \"lift\"?");
    assert_problem("wrong-type", "m.tmx:5:1: ");
    assert_problem("conflict", "m.tmx:6:1: 2 components");
    assert_problem("unknown-key", "did you mean \"material\"?");
}

static void an_object_in_a_solid_layer_is_solid_unless_it_became_an_entity(void **state) {
    put_json("prefabs/ghost.prefab.json", "{}");
    put_json(
        "m.tmx", MAP_START
        "<objectgroup name='solid'><object id='1' class='wall' x='0' y='40' width='16' height='8'/>"
        "<object id='2' class='ghost' x='32' y='40' width='16' height='8'/></objectgroup></map>");
    assert_true(try_scene(
        "{'map': 'm.tmx', 'entities': [{'name': 'a', 'at': [8, 0], 'components': {'body': {}}},"
        " {'name': 'b', 'at': [40, 0], 'components': {'body': {}}}]}"));
    play("60");
    assert_int_equal(position_of("a").y, wu_whole(40));
    assert_true(position_of("b").y > wu_whole(100));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(overrides_lie_over_what_is_inherited),
        GAME_TEST(a_component_brings_what_it_needs),
        GAME_TEST(a_cycle_of_prefabs_is_spelt_out),
        GAME_TEST(wrong_paths_get_the_right_one_suggested),
        GAME_TEST(a_newer_format_is_refused_before_its_keys),
        GAME_TEST(ids_do_not_depend_on_what_else_is_placed),
        GAME_TEST(characters_place_tiles_and_entities),
        GAME_TEST(a_maps_objects_become_entities_with_their_properties),
        GAME_TEST(a_scenes_own_pictures_lie_behind_its_map),
        GAME_TEST(mistakes_in_a_maps_objects_point_into_the_map),
        GAME_TEST(an_object_in_a_solid_layer_is_solid_unless_it_became_an_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
