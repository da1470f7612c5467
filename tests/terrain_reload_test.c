// A terrain is painted while the game runs.
#include "support/edit.h"

static void a_body_rises_with_the_ground_that_is_painted_under_it(void **state) {
    put_json("a.pixels.json", "{'palette': {'x': '#000'}, 'frames': {'a': ['xx', 'xx']}}");
    put_json("a.terrain.json", "{'heights': 'a.pixels.json', 'height': 100}");
    open_run("{'extends': 'stock/3d/scene.prefab.json', 'pieces': [{'terrain': 'a.terrain.json'}],"
             " 'entities': [{'name': 'box', 'at': [0.5, 0, 0.5], 'components': {'body': {}}}]}");
    hold("", 2);
    assert_int_equal(position_of("box").y, 0);
    edit("a.pixels.json", "#000", "#fff");
    hold("", 2);
    assert_int_equal(position_of("box").y, wu_whole(100));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(a_body_rises_with_the_ground_that_is_painted_under_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
