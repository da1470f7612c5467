// A character goes on with its motion and keeps its outfit through a hot reload.
#include "support/edit.h"

#include "blocks/characters/playback.h"

static void a_motion_and_an_outfit_are_carried_over(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("slow.graph.json", "{'extends': 'stock/3d/character/person.graph.json',"
                                " 'states': {'cheer': {'seconds': 20}}}");
    put_json(
        "main.scene.json",
        "{'extends': 'stock/3d/scene.prefab.json', 'entities': [{'name': 'a', 'components':"
        " {'character': {'graph': 'slow.graph.json'}, 'children': [{'components': {'bone': {}}}]},"
        " 'build': [{'do': 'wait', 'seconds': 0.2}, {'do': 'play_motion', 'motion': 'cheer'},"
        " {'do': 'set_part', 'slot': 'hand', 'part': 'stock/3d/character/sword.model.json'}]}]}");
    open_run_of((wu_play_desc){.paranoid = true});
    hold("", 60);
    edit("slow.graph.json", "20", "30");
    const wu_playback *playback = component_of("a", &wu_playback_component);
    const wu_motion_take *take = wu_present_take(&playback->now.layers[0]);
    assert_string_equal(take->name, "cheer");
    assert_in_range(wu_floor(take->time), 45, 50);
    const wu_character *character = component_of("a", &wu_character_component);
    assert_int_equal(character->parts.count, 1);
    assert_int_equal(wu_own_outfit(character).count, 4);
    assert_no_problems();
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN_TEST(a_motion_and_an_outfit_are_carried_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
