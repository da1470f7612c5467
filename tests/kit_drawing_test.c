// What a scene's pieces add to a frame.
#include "support/kits.h"

#define EYE(at, toward)                                                                            \
    ", 'entities': [{'at': " at ", 'components': {'viewpoint': {'look_at': " toward                \
    ", 'farthest': 5000}}}]"

static wu_draw_list list;

static const wu_draw_space *drawn(void) {
    wu_world_draw(world, WU_ONE, &list);
    return &list.space;
}

static int copies_in(const wu_flocks *flocks) {
    int count = 0;
    for (int i = 0; i < flocks->count; i++) count += flocks->items[i].count;
    return count;
}

static void open_field(const char *eye) {
    const char *more = "", *pieces = "";
    for (int i = 0; i < 10; i++) {
        put_json(wu_arena_format(&test_arena, "%d.model.json", i),
                 "{'shapes': [{'box': [1, 0.%d5, 1]}]}", i);
        more = wu_arena_format(&test_arena, "%s, 'p%d': '%d.model.json'", more, i, i);
        pieces = wu_arena_format(
            &test_arena,
            "%s%s{'piece': 'p%d', 'at': [%d, 0, 1], 'to': [%d, 0, 499], 'step': [20, 0, 2]}",
            pieces, i ? "," : "", i, 1 + 2 * i, 781 + 2 * i);
    }
    put_kit(more);
    open_scene(SCENE_OF("%s", "%s"), pieces, eye);
}

static void a_hundred_thousand_copies_of_ten_pieces_are_ten_flocks(void **state) {
    open_field(EYE("[400, 900, 250]", "[400, 0, 250]"));
    const wu_draw_space *space = drawn();
    assert_int_equal(copies_in(&space->opaque), 100000);
    assert_int_equal(space->opaque.count, 10);
    assert_in_range(space->casters.count, 0, 10);
}

static void groups_leave_out_what_is_unseen_and_nothing_else(void **state) {
    put_kit("");
    open_scene(SCENE_OF("{'piece': 'floor', 'at': [1, 0, 1], 'to': [199, 0, 199]}",
                        EYE("[60, 9, 70]", "[66, 0, 74]")));
    const wu_draw_space *space = drawn();
    int seen = 0;
    for (int z = 0; z < 200; z += 2)
        for (int x = 0; x < 200; x += 2)
            seen += wu_views_of(space,
                                &(wu_extent){wu_from_eye(space, place(x, -0.25, z)),
                                             wu_from_eye(space, place(x + 2, 0, z + 2))},
                                WU_SEEN);
    assert_in_range(seen, 20, 1000);
    assert_int_equal(copies_in(&space->opaque), seen);
}

static void an_assembly_is_drawn_at_its_site(void **state) {
    put_kit(", 'torch': {'lamps': [{'offset': [0, 2, 1]}], 'billboards': [{'offset': [0, 2, 1]}]}");
    open_scene(SCENE_OF(
        "{'piece': 'wall', 'at': [3, 0, 1]}, {'piece': 'torch', 'at': [3, 0, 1], 'turn': 90}",
        EYE("[0, 0, 50]", "[0, 0, 0]")));
    wu_frame frame = wu_world_aim(world, WU_ONE, &list);
    wu_draw_begin(&list, 16, 9, WU_WHITE);
    wu_begin_space(&list.space, &frame.outlook, 1, 0);
    wu_draw_assembly(&frame, wu_scene_assembly(world), (wu_site){place(10, 0, 0), 1}, WU_SEEN);
    wu_draw_finish(&list);
    assert_int_equal(list.space.instances.count, 1);
    assert_place(
        wu_from_point(wu_moved_by(&list.space.instances.items[0].place, wu_point_of(0, 0, -1))), 10,
        0, -53);
    assert_int_equal(list.space.lights.count, 1);
    assert_place(wu_from_point(list.space.lights.items[0].at), 11, 2, -54);
    assert_int_equal(list.space.billboards.count, 1);
}

static void a_lamp_out_of_view_still_lights_what_is_in_it(void **state) {
    put_kit(", 'torch': {'lamps': [{'range': 9}]}");
    open_scene(SCENE_OF("{'piece': 'torch', 'at': [0, 0, 4]}, {'piece': 'torch', 'at': [0, 0, 40]}",
                        EYE("[0, 0, 0]", "[0, 0, -1]")));
    assert_int_equal(drawn()->lights.count, 1);
}

static void copies_with_the_same_colours_share_a_flock(void **state) {
    put_kit("");
    open_scene(SCENE_OF(
        "{'piece': 'pebble', 'colors': {'rock': '#f00'}}, {'piece': 'pebble', 'at': [1, 0, 0], 'colors': {'rock': '#f00'}},"
        "{'piece': 'pebble', 'at': [0, 0, -2], 'tint': '#0f0', 'scale': 3}, {'piece': 'pebble', 'at': [2, 0, 0], 'layer': 'off'}",
        ", 'piece_layers': {'off': {'visible': false}}" EYE("[0, 0, 9]", "[0, 0, 0]")));
    const wu_draw_space *space = drawn();
    assert_int_equal(space->opaque.count, 2);
    const wu_flock *red = &space->opaque.items[0], *green = &space->opaque.items[1];
    assert_true(red->count == 2 && red->material->color.r == 255 && !red->material->color.g);
    const wu_instance *large = &space->instances.items[green->first];
    assert_true(green->count == 1 && !large->finish.tint.r && large->place.rows[1][1] == 3);
}

static void a_merged_assembly_is_one_mesh_in_its_own_colours(void **state) {
    put_kit(
        ", 'nook': {'merge': true, 'pieces': ['floor', 'wall', {'piece': 'pebble', 'at': [0, 1, 0], 'tint': '#f00'}]}");
    open_scene(SCENE_OF("{'piece': 'nook', 'at': [1, 0, 1], 'to': [5, 0, 1]}",
                        EYE("[0, 5, 30]", "[0, 0, 0]")));
    const wu_draw_space *space = drawn();
    assert_int_equal(space->opaque.count, 1);
    assert_int_equal(space->opaque.items[0].count, 3);
    const wu_mesh *mesh = space->opaque.items[0].mesh;
    assert_int_equal(mesh->index_count, 3 * 36);
    const wu_vertex *last = &mesh->vertices[mesh->vertex_count - 1];
    assert_true(last->color.r == 0x88 && !last->color.g && last->position.y > 0.8f);
    assert_int_equal(box_count(), 2);
}

static void a_merged_scene_keeps_every_triangle_in_a_few_meshes(void **state) {
    put_kit("");
    open_scene(SCENE_OF("{'piece': 'floor', 'at': [1, 0, 1], 'to': [39, 0, 29]}",
                        ", 'merge': true" EYE("[20, 90, 15]", "[20, 0, 15]")));
    const wu_draw_space *space = drawn();
    int indices = 0;
    for (int i = 0; i < space->opaque.count; i++)
        indices += space->opaque.items[i].mesh->index_count;
    assert_int_equal(copies_in(&space->opaque), 3);
    assert_int_equal(indices, 300 * 36);
}

static int free_list(void **state) {
    wu_draw_list_free(&list);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_hundred_thousand_copies_of_ten_pieces_are_ten_flocks),
        GAME_TEST(groups_leave_out_what_is_unseen_and_nothing_else),
        GAME_TEST(an_assembly_is_drawn_at_its_site),
        GAME_TEST(a_lamp_out_of_view_still_lights_what_is_in_it),
        GAME_TEST(copies_with_the_same_colours_share_a_flock),
        GAME_TEST(a_merged_assembly_is_one_mesh_in_its_own_colours),
        GAME_TEST(a_merged_scene_keeps_every_triangle_in_a_few_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, free_list);
}
