// An LDtk level in a running game: its entities, its collision, and an edit to its own file.
#include "support/edit.h"

#include "windup/physics.h"

static wu_fixed feet_of(const char *name) {
    return ((const wu_transform *)component_of(name, &wu_transform_component))->position.y;
}

static void an_entity_lands_on_a_finer_grid_and_falls_when_that_is_erased(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("main.scene.json",
             "{'map': 'maps/a.ldtk.json', 'components': {'environment': {'gravity': [0, 900]}}}");
    put_json("prefabs/big_crate.prefab.json", "{'components': {'body': {'size': [4, 4]}}}");
    put_json("maps/a.ldtk.json", "{'project': 'w.ldtk', 'level': 'A'}");
    put_json(
        "maps/w.ldtk",
        "{'defs': {'layers': [{'identifier': 'Things'}, {'identifier': 'Walls', 'gridSize': 8},"
        " {'identifier': 'Ground', '__type': 'IntGrid', 'gridSize': 16}]},"
        " 'levels': [{'pxWid': 16, 'pxHei': 32, 'externalRelPath': 'w/A.ldtkl'}]}");
    put_json("maps/w/A.ldtkl",
             "{'identifier': 'A', 'layerInstances': [{'__identifier': 'Things', '__gridSize': 8,"
             " 'entityInstances': [{'__identifier': 'BigCrate', 'px': [8, 0], 'fieldInstances': ["
             "{'__identifier': 'Name', '__value': 'crate'},"
             " {'__identifier': 'Body_size', '__value': [2, 3]}]}]},"
             " {'__identifier': 'Walls', '__type': 'IntGrid', '__gridSize': 8, '__cWid': 2,"
             " '__cHei': 4, 'intGridCsv': [0,0, 0,0, 1,0, 0,1]}]}");
    open_run_of((wu_play_desc){0});
    hold("", 60);
    assert_int_equal(feet_of("crate"), wu_whole(24));
    const wu_body *body = component_of("crate", &wu_body_component);
    assert_int_equal(body->size.y, wu_whole(3));
    edit("maps/w/A.ldtkl", "0,1]", "0,0]");
    hold("", 30);
    assert_true(feet_of("crate") > wu_whole(32));
    assert_no_problems();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(an_entity_lands_on_a_finer_grid_and_falls_when_that_is_erased)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
