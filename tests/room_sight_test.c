#include "support/items.h"
#include "support/rooms.h"
#include "support/screen.h"

#include "blocks/rooms/stand_ins.h"
#include "world/orientation.h"
#include "world/state.h"

#include <math.h>

#define EYE(at, look_at)                                                                           \
    "{'name': 'eye', 'at': " at ", 'components': {'viewpoint': {'look_at': " look_at "}}}"
#define ALONG_THE_ROW EYE("[1.5, 1.2, 3]", "[99, 1.2, 3]")
#define SHOWS(color)                                                                               \
    "'model': {'model': 'stock/3d/cube.model.json', 'tint': '" color "', 'emission': 1}"

static wu_draw_list list;

static const wu_draw_space *drawn(void) {
    wu_world_draw(world, WU_ONE, &list);
    return &list.space;
}

static const char *rooms_where(unsigned matters) {
    drawn();
    char *digits = WU_NEW(&test_arena, char, 11), *next = digits;
    for (int i = 0; i < wu_min(wu_plan_of(world)->room_count, 10); i++)
        if (wu_plan_of(world)->cache->sight.glimpses[i].matters & matters)
            *next++ = (char)('0' + i);
    return digits;
}

static void put_dead_end(const char *name, const char *keys) {
    put_json(wu_arena_format(&test_arena, "%s.room.json", name),
             "{" LINED ", 'shape': [[6, 3, 6]], 'accesses': [{'at': [1, 0, 3], 'side': 'west'}]%s}",
             keys);
}

// What is in the middle of the screen: r, g or b if it is plainly that, and else a dot.
static char middle_hue(void) {
    wu_image image = screen();
    wu_color color = image.pixels[image.height / 2 * image.width + image.width / 2];
    int sum = color.r + color.g + color.b;
    return (char)(2 * color.r > sum   ? 'r'
                  : 2 * color.g > sum ? 'g'
                  : 2 * color.b > sum ? 'b'
                                      : '.');
}

// The sky is green, so that a void would show as that.
static void open_view(const char *eye) {
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [192, 108]}");
    open_scene("{'extends': 'stock/3d/scene.prefab.json', 'components': {"
               " 'rooms': {'plan': 'row.plan.json', 'linger': 0.1},"
               " 'atmosphere': {'sky': '#0f0', 'horizon': '#0f0', 'ground': '#0f0'}},"
               " 'entities': [" WALKER("") ", %s]}",
               eye);
}

static int void_pixels(void) {
    wu_image image = screen();
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += image.pixels[i].g > image.pixels[i].r + image.pixels[i].b + 40;
    return count;
}

static void five_rooms_in_a_line_show_to_the_last_with_its_props(void **state) {
    put_room("a", "");
    put_dead_end("z", ", 'entities': [{'at': [4, 0.7, 3], 'components': {" SHOWS("#f00") "}}]");
    put_row("aaaaz", 5);
    open_view(ALONG_THE_ROW);
    assert_string_equal(active_rooms(), "01");
    assert_string_equal(rooms_where(WU_INSIDE_SHOWS), "01234");
    assert_int_equal(middle_hue(), 'r');
    assert_int_equal(void_pixels(), 0);
    put_row("a", 4);
    open_view(ALONG_THE_ROW);
    assert_int_equal(middle_hue(), 'g');
}

static void sight_starts_at_the_eye_and_ends_at_walls(void **state) {
    put_room("a", ", 'entities': [{'at': [3, 0, 1], 'components': {" SHOWS("#f00") "}}]");
    put_row("a", 8);
    open_view(EYE("[31, 1.2, 1]", "[37, 1.2, 4]"));
    assert_string_equal(rooms_where(WU_INSIDE_SHOWS), "567");
    assert_int_equal(void_pixels(), 0);
    assert_string_equal(rooms_where(WU_PIECES_SHADE), "567");
    // From the very plane of a doorway, looking along it.
    open_view(EYE("[12, 1.2, 3]", "[12, 1.2, 9]"));
    assert_int_equal(void_pixels(), 0);
    open_view(EYE("[24, 30, 40]", "[24, 0, 3]"));
    assert_string_equal(rooms_where(WU_OUTSIDE_SHOWS), "01234567");
    assert_int_not_equal(middle_hue(), 'g');
}

static void look_from(wu_vec place, int turn, int tilt) {
    wu_teleport(world, named("eye"), place);
    wu_remove(world, named("eye"), &wu_orientation_component);
    wu_add(world, named("eye"), &wu_orientation_component,
           &(wu_orientation){wu_whole(turn), wu_whole(tilt)});
}

#define FREE_EYE "{'name': 'eye', 'components': {'viewpoint': {'field_of_view': 100}}}"

// A seam may let a stray pixel through.
static void assert_closed_all_round(uint64_t *dice, int looks) {
    while (looks) {
        wu_vec at = any_point(dice, 12);
        at = wu_vec_of(at.x - at.x % wu_whole(2) + WU_ONE, at.y - at.y % wu_whole(3) + WU_ONE,
                       at.z - at.z % wu_whole(2) + WU_ONE);
        if (!wu_room_at(wu_plan_of(world), at)) continue;
        look_from(at, (int)roll(dice, 0, 359), (int)roll(dice, -60, 30));
        assert_in_range(void_pixels(), 0, 2);
        looks--;
    }
}

static void no_sky_shows_in_a_lined_room_of_any_shape(void **state) {
    uint64_t dice = 3;
    put_row("a", 1);
    for (int shape = 0; shape < 6; shape++) {
        put_random_shape(&dice);
        open_view(FREE_EYE);
        assert_closed_all_round(&dice, 8);
    }
}

static void no_sky_shows_round_a_hole_or_a_bare_access(void **state) {
    put_json("a.room.json",
             "{" LINED ", 'shape': [[6, 3, 6]], 'accesses': [{'at': [3, 0, 3], 'side': 'up'},"
             " {'at': [5, 0, 1], 'to': [5, 0, 3], 'side': 'east'}]}");
    put_json("b.room.json", "{" LINED ", 'shape': [{'from': [2, 0, 2], 'to': [6, 3, 6]}],"
                            " 'accesses': [{'at': [3, 0, 3], 'side': 'down'}]}");
    put_json(
        "c.room.json",
        "{" LINED
        ", 'shape': [[4, 6, 6]], 'accesses': [{'at': [1, 0, 1], 'to': [1, 0, 3], 'side': 'west'}]}");
    put_json(
        "row.plan.json",
        "{'rooms': [{'id': 'a', 'file': 'a.room.json'},"
        " {'id': 'b', 'file': 'b.room.json', 'at': [0, 3, 0]}, {'id': 'c', 'file': 'c.room.json', 'at': [6, 0, 0]}]}");
    open_view(FREE_EYE);
    uint64_t dice = 5;
    assert_closed_all_round(&dice, 30);
}

static void a_terrace_shows_the_outside_of_a_room_that_it_does_not_join(void **state) {
    put_json("a.room.json", "{" LINED ", 'shape': [[6, 3, 6]], 'open': ['up', 'east']}");
    put_json("b.room.json", "{" LINED ", 'shape': [[6, 3, 6]]}");
    put_json("row.plan.json", "{'rooms': [{'id': 'a', 'file': 'a.room.json'},"
                              " {'id': 'b', 'file': 'b.room.json', 'at': [24, 0, 0]}]}");
    open_view(ALONG_THE_ROW);
    assert_string_equal(rooms_where(WU_INSIDE_SHOWS), "0");
    assert_int_equal(middle_hue(), '.');
}

#define RED_EXTERIOR                                                                               \
    "'exterior': [{'model': 'stock/3d/cube.model.json', 'scale': 8, 'offset': [27, 1, 3],"         \
    " 'tint': '#f00', 'emission': 1}]"

static void an_exterior_stands_for_closed_rooms_and_only_shows_outdoors(void **state) {
    put_json("a.room.json", "{" LINED ", 'shape': [[6, 3, 6]], 'open': ['up', 'east']}");
    put_json("b.room.json", "{" LINED ", 'shape': [[6, 3, 6]]}");
    put_json("row.plan.json", "{" RED_EXTERIOR ", 'rooms': [{'id': 'a', 'file': 'a.room.json'},"
                              " {'id': 'b', 'file': 'b.room.json', 'at': [24, 0, 0]}]}");
    open_view(ALONG_THE_ROW ", {'at': [27, 1, 3], 'components': {'lamp': {}}},"
                            " {'at': [16, 1, 3], 'components': {'lamp': {}}}");
    assert_string_equal(rooms_where(WU_OUTSIDE_SHOWS | WU_PIECES_SHADE), "0");
    assert_int_equal(drawn()->lights.count, 1);
    assert_int_equal(middle_hue(), 'r');

    look_from(wu_vec_of(wu_whole(27), WU_ONE, wu_whole(3)), 0, 0);
    const wu_draw_space *space = drawn();
    for (int i = 0; i < space->opaque.count; i++)
        assert_int_not_equal(space->instances.items[space->opaque.items[i].first].finish.tint.g, 0);
}

// How many of the things that are seen have this much red and no green.
static int count_tinted(int red, wu_point *place) {
    const wu_draw_space *space = drawn();
    int count = 0;
    for (const wu_flock *flock = space->opaque.items;
         flock < space->opaque.items + space->opaque.count; flock++)
        for (int i = flock->first; i < flock->first + flock->count; i++) {
            const wu_instance *instance = &space->instances.items[i];
            if (instance->finish.tint.r != red || instance->finish.tint.g) continue;
            count++;
            if (place) *place = wu_translation_of(&instance->place);
        }
    return count;
}

static void the_living_are_not_drawn_behind_walls_but_their_lamps_shine(void **state) {
    put_room("a", "");
    put_json(
        "b.room.json",
        "{'extends': 'a.room.json', 'lining': {'patterns': [{'piece': 'torch', 'sides': ['north']}]},"
        " 'entities': [{'at': [5, 0, 3], 'components': {" SHOWS(
            "#f00") ", 'lamp': {'range': 12}}}]}");
    put_row("ab", 2);
    open_view(EYE("[1, 1.2, 1]", "[9, 1.2, -7]"));
    assert_string_equal(rooms_where(WU_INSIDE_SHOWS), "0");
    assert_int_equal(count_tinted(255, NULL), 0);
    assert_int_equal(drawn()->lights.count, 2);
    // The same, once that room is inactive.
    put_row("aba", 9);
    open_view(EYE("[1, 1.2, 1]", "[9, 1.2, -7]"));
    go_to_room(7);
    assert_int_equal(drawn()->lights.count, 2);
}

static void of_the_next_room_only_what_is_behind_the_doorway_is_drawn(void **state) {
    put_room("a", "");
    put_dead_end("z", ", 'entities': [{'at': [4, 0.7, 3], 'components': {" SHOWS(
                          "#f00") "}},"
                                  " {'at': [2, 0.7, 0.6], 'components': {" SHOWS("#800") "}}]");
    put_row("az", 2);
    open_view(ALONG_THE_ROW);
    assert_int_equal(count_tinted(0xff, NULL), 1);
    assert_int_equal(count_tinted(0x88, NULL), 0);
    open_view(EYE("[5.5, 1.2, 3.5]", "[8, 1.2, 0.6]"));
    assert_int_equal(count_tinted(0x88, NULL), 1);
}

static void the_room_of_a_subject_shows_through_the_wall_that_hides_it(void **state) {
    put_room("a", "");
    put_row("aa", 2);
    open_view(EYE("[4, 1.2, 1]", "[9, 1.2, -4]"));
    assert_string_equal(rooms_where(WU_INSIDE_SHOWS), "0");
    const wu_plan *plan = wu_plan_of(world);
    list.space.vistas.count = 0;
    list.space.subject = (wu_silhouette){{{3, 0, -0.5f}}, {{0.5f, 0.9f, 0.5f}}};
    wu_look_through_rooms(&plan->cache->sight, plan, &list.space);
    assert_true(plan->cache->sight.glimpses[1].matters & WU_INSIDE_SHOWS);
}

static void what_an_exterior_hides_casts_no_shadow(void **state) {
    put_json("a.room.json", "{" LINED ", 'shape': [[6, 3, 6]], 'open': ['up', 'east']}");
    put_json("b.room.json", "{" LINED ", 'shape': [[6, 3, 6]]}");
    put_json("row.plan.json", "{" RED_EXTERIOR ", 'rooms': [{'id': 'a', 'file': 'a.room.json'},"
                              " {'id': 'b', 'file': 'b.room.json', 'at': [24, 0, 0]}]}");
    open_view(ALONG_THE_ROW ", {'at': [27, 1, 3], 'components': {" SHOWS(
        "#800") "}},"
                " {'at': [16, 1, 3], 'components': {" SHOWS("#400") "}}");
    const wu_draw_space *space = drawn();
    int copies[256] = {0};
    for (int i = 0; i < space->instances.count; i++)
        copies[space->instances.items[i].finish.tint.r]++;
    assert_int_equal(copies[0x44], 2);
    assert_int_equal(copies[0x88], 0);
}

static void a_far_door_shows_as_its_build_and_its_switch_would_have_it(void **state) {
#define DOOR(color, z, door, keys)                                                                 \
    "{'id': '" color "', 'at': [3, 0, " z                                                          \
    "], 'components': {" SHOWS(color) ","                                                          \
                                      " 'solid': {'size': [0.2, 1, 0.2]}, 'door': " door "}" keys  \
                                      "}"
    put_room("a", ", 'entities': [{'id': 'lever', 'components': {'switch': {}}}]");
    put_dead_end(
        "z",
        ", 'entities': [" DOOR(
            "#f00", "3", "{}",
            ", 'build': [{'do': 'if', 'test': {'is': 'flag', 'name': 'won'},"
            " 'then': [{'do': 'set', 'field': 'door.open', 'to': true}]}]") "," DOOR("#800", "3.3",
                                                                                     "['r0/lever']",
                                                                                     "") "]");
    put_row("aaaaz", 5);
    open_view(ALONG_THE_ROW);
    wu_point shut[2] = {0}, open[2] = {0}, living = {0};
    assert_int_equal(count_tinted(0xff, &shut[0]) + count_tinted(0x88, &shut[1]), 2);
    must_run("game.blackboard.won = true; world.find('r0/lever').switch.on = true");
    play("16");
    uint64_t hash = wu_game_hash(game);
    assert_int_equal(count_tinted(0xff, &open[0]) + count_tinted(0x88, &open[1]), 2);
    assert_int_equal(wu_game_hash(game), hash);
    assert_float_equal(open[0].y - shut[0].y, 1, 1e-4);
    assert_float_equal(open[1].y - shut[1].y, 1, 1e-4);
    wu_teleport(world, named("player"), metres(21, 0, 3));
    play("1");
    assert_int_equal(count_tinted(0xff, &living), 1);
    assert_memory_equal(&living, &open[0], sizeof living);
}

static void a_chest_that_was_opened_before_a_save_shows_open_from_afar(void **state) {
    put_json("chest.machine.json",
             "{'states': {'shut': {'transitions': [{'on': 'poke', 'to': 'open'}]},"
             " 'open': {'enter': [{'do': 'set', 'field': 'model.tint', 'to': '#00f'}]}}}");
    put_room("a", "");
    put_dead_end(
        "z",
        ", 'entities': [{'id': 'chest', 'at': [4, 0.7, 3], 'components': {" SHOWS(
            "#f00") ","
                    " 'machines': {'lid': 'chest.machine.json'}, 'persistent': ['machines']}}]");
    put_row("aaaaz", 5);
    open_view(ALONG_THE_ROW);
    assert_int_equal(middle_hue(), 'r');
    go_to_room(4);
    must_run("world.find('chest'):send('poke')");
    play("2");
    wu_teleport(world, named("player"), metres(3, 0, 1));
    must_run("game:checkpoint()");
    play("1");
    must_run("game:return_to_checkpoint()");
    play("1");
    assert_string_equal(active_rooms(), "01");
    assert_int_equal(middle_hue(), 'b');
}

static void what_stand_ins_do_as_they_are_built_never_reaches_the_game(void **state) {
    put_file("types/paint.lua", "define.action { name = 'paint', run = function(self)\n"
                                "  game.blackboard.painted = true; self.model.tint = '#00f' end }");
    put_room("a", "");
    put_dead_end(
        "z",
        ", 'entities': [{'at': [4, 0.7, 3], 'components': {" SHOWS(
            "#f00") "},"
                    " 'build': [{'do': 'paint'}, {'do': 'checkpoint'}, {'do': 'save'}, {'do': 'quit'},"
                    " {'do': 'go_to_scene'}, {'do': 'wait', 'seconds': 1}]}]");
    put_row("aaaaz", 5);
    open_view(ALONG_THE_ROW);
    uint64_t hash = wu_game_hash(game);
    assert_int_equal(middle_hue(), 'b');
    assert_int_equal(wu_game_hash(game), hash);
    assert_says("game.blackboard.painted", "nil");
}

// The highest origin of a mesh near this x. No piece has one there.
static float highest_part_about(float x) {
    const wu_draw_space *space = drawn();
    float highest = -1, eye_x = (float)wu_to_double(space->eye.position.x);
    for (int i = 0; i < space->instances.count; i++) {
        const wu_affine *place = &space->instances.items[i].place;
        if (fabsf(place->rows[0][3] + eye_x - x) < 0.9f && fabsf(place->rows[2][3]) < 1.5f)
            highest = fmaxf(highest, place->rows[1][3] + 1.2f);
    }
    return highest;
}

static void the_dead_lie_still_from_afar_and_as_their_room_wakes(void **state) {
    put_room("a", "");
    for (int health = 0; health < 2; health++) {
        put_dead_end(
            "z",
            wu_arena_format(
                &test_arena,
                ", 'entities': [{'at': [4, 0, 3], 'components': {'character': {}, 'health': 1}, 'build': [{'do': 'set', 'field': 'health.current', 'to': %d}]}]",
                health));
        put_row("aaaaz", 5);
        open_view(ALONG_THE_ROW);
        float afar = highest_part_about(28);
        assert_true(health ? afar > 0.9f : afar > 0 && afar < 0.6f);
        go_to_room(3);
        assert_float_equal(highest_part_about(28), afar, 0.1);
    }
}

typedef struct {
    int entities, looks, instances, lights;
    size_t snapshot;
} work;

static work work_among(int rooms) {
    put_room("a", ", 'lining': {'patterns': ['torch']}, 'entities': [{'id': 'x', 'at': [3, 0, 1],"
                  " 'components': {" SHOWS("#f00") ", 'lamp': {}, 'switch': {}}}]");
    put_row("a", rooms);
    open_view(EYE("[301, 1.2, 1]", "[307, 1.2, 4]"));
    for (int i = 45; i <= 50; i++) go_to_room(i);
    const wu_draw_space *space = drawn();
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    free(snapshot.bytes);
    return (work){wu_pool_of(world, &wu_transform_component)->count,
                  wu_plan_of(world)->cache->sight.looks, space->instances.count,
                  space->lights.count, snapshot.size};
}

static void a_thousand_rooms_take_the_same_work_as_a_hundred(void **state) {
    work few = work_among(100), many = work_among(1000);
    assert_true(few.instances > 50 && few.lights > 2);
    assert_int_equal(many.entities, few.entities);
    assert_int_equal(many.looks, few.looks);
    assert_int_equal(many.instances, few.instances);
    assert_int_equal(many.lights, few.lights);
    assert_int_equal(many.snapshot, few.snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(five_rooms_in_a_line_show_to_the_last_with_its_props),
        GAME_TEST(sight_starts_at_the_eye_and_ends_at_walls),
        GAME_TEST(no_sky_shows_in_a_lined_room_of_any_shape),
        GAME_TEST(no_sky_shows_round_a_hole_or_a_bare_access),
        GAME_TEST(a_terrace_shows_the_outside_of_a_room_that_it_does_not_join),
        GAME_TEST(an_exterior_stands_for_closed_rooms_and_only_shows_outdoors),
        GAME_TEST(the_living_are_not_drawn_behind_walls_but_their_lamps_shine),
        GAME_TEST(of_the_next_room_only_what_is_behind_the_doorway_is_drawn),
        GAME_TEST(the_room_of_a_subject_shows_through_the_wall_that_hides_it),
        GAME_TEST(what_an_exterior_hides_casts_no_shadow),
        GAME_TEST(a_far_door_shows_as_its_build_and_its_switch_would_have_it),
        GAME_TEST(a_chest_that_was_opened_before_a_save_shows_open_from_afar),
        GAME_TEST(what_stand_ins_do_as_they_are_built_never_reaches_the_game),
        GAME_TEST(the_dead_lie_still_from_afar_and_as_their_room_wakes),
        GAME_TEST(a_thousand_rooms_take_the_same_work_as_a_hundred),
    };
    int failed = cmocka_run_group_tests(tests, open_renderer, close_renderer);
    wu_draw_list_free(&list);
    return failed;
}
