#include "support/edit.h"
#include "support/items.h"
#include "support/rooms.h"

#include "blocks/puzzles/switch.h"
#include "windup/combat.h"
#include "windup/physics.h"
#include "world/orientation.h"

#define GUARD                                                                                      \
    "{'name': 'guard', 'id': 'g', 'at': [2, 0, 1], 'components': {'health': 5,"                    \
    " 'persistent': ['despawned', 'health.current'], 'children': [{'name': 'spear'}]},"            \
    " 'rules': [{'on': 'drop', 'run': [{'do': 'spawn', 'prefab': 'gem.prefab.json'}]}]}"
#define RAT "{'name': 'rat', 'id': 'rat', 'at': [4, 0, 1], 'components': {'health': 2}}"

static void open_row(const char *entities, int count) {
    put_json("gem.prefab.json", "{'name': 'gem', 'components': {'persistent': {}}}");
    put_room("a", wu_arena_format(&test_arena, ", 'title': 'Cell', 'entities': [%s]", entities));
    put_row("a", count);
    open_scene(ROW_SCENE(WALKER(""), ""));
}

static bool lives(const char *id) {
    return wu_find(world, id).generation != 0;
}

static wu_fixed *health(const char *id) {
    return &((wu_health *)component_of(id, &wu_health_component))->current;
}

static void the_current_room_and_its_neighbours_are_active(void **state) {
    open_row(GUARD, 6);
    assert_string_equal(active_rooms(), "01");
    assert_true(counter("entries") == 1);
    play("1");
    go_to_room(1);
    assert_int_equal(events_seen("room_entered"), 1);
    assert_int_equal(events_seen("room_left"), 1);
    assert_string_equal(active_rooms(), "012");
    go_to_room(3);
    assert_string_equal(active_rooms(), "234");
    assert_int_equal(count_named("guard"), 3);
    assert_int_equal(count_named("spear"), 3);
    assert_true(counter("entries") == 3);
    assert_says("rooms.current() .. tostring(rooms.visited('r1')) .. tostring(rooms.visited('r2'))",
                "\"r3truefalse\"");
    assert_string_equal(shown("{room:current}"), "Cell");
}

static void a_threshold_changes_nothing_however_long_one_dithers_on_it(void **state) {
    open_row(RAT, 4);
    go_to_room(1);
    for (int i = 0; i < 40; i++) {
        wu_teleport(world, named("player"), metres(i % 2 ? 11.8 : 12.2, 0, 3));
        play("9");
    }
    assert_true(counter("entries") == 2);
    // Even whole crossings spawn nothing anew, if they are quick.
    go_to_room(2);
    go_to_room(1);
    wu_entity rat = named("r0/rat");
    for (int i = 0; i < 10; i++) {
        wu_teleport(world, named("player"), metres(i % 2 ? 11 : 13, 0, 3));
        play("3");
    }
    assert_true(wu_alive(world, rat));
}

static void each_copy_of_a_room_keeps_what_is_persistent_and_no_more(void **state) {
    open_row(GUARD "," RAT, 6);
    *health("r0/g") = *health("r0/rat") = WU_ONE;
    must_run("world.find('r1/g'):send('drop')");
    play("1");
    wu_despawn(world, named("r1/g"));
    go_to_room(4);
    assert_false(lives("r0/g") || lives("gem"));
    go_to_room(1);
    assert_int_equal(*health("r0/g"), WU_ONE);
    assert_int_equal(*health("r0/rat"), wu_whole(2));
    assert_false(lives("r1/g"));
    assert_int_equal(*health("r2/g"), wu_whole(5));
    assert_int_equal(count_named("gem"), 1);
    assert_int_equal(position_of("gem").x, wu_whole(8));
}

static void a_save_starts_in_its_own_room_and_keeps_the_others(void **state) {
    open_row(GUARD, 8);
    *health("r0/g") = WU_ONE;
    go_to_room(5);
    must_run("world.find('r6/g'):send('drop')");
    *health("r5/g") = wu_whole(3);
    play("1");
    must_run("game:checkpoint()");
    play("1");
    go_to_room(2);
    must_run("game:return_to_checkpoint()");
    play("1");
    assert_string_equal(active_rooms(), "456");
    assert_true(counter("entries") == 3); // r0, r5, and r5 once more
    assert_int_equal(*health("r5/g"), wu_whole(3));
    assert_int_equal(count_named("gem"), 1);
    assert_true(wu_was_room_visited(world, room(0)) && !wu_was_room_visited(world, room(2)));
    go_to_room(0);
    assert_int_equal(*health("r0/g"), WU_ONE);

    must_run("game:forget_scene(); game:go_to_scene()");
    play("1");
    assert_int_equal(*health("r0/g"), wu_whole(5));
}

static void one_that_follows_the_hero_stays_and_is_not_made_twice(void **state) {
    open_row(RAT, 6);
    wu_entity rat = named("r0/rat");
    wu_teleport(world, rat, metres(21, 0, 3));
    go_to_room(3);
    assert_true(wu_alive(world, rat));
    wu_teleport(world, rat, metres(9, 0, 3));
    go_to_room(1);
    assert_int_equal(count_named("rat"), 3);
    assert_true(wu_alive(world, rat));
    go_to_room(5);
    assert_false(wu_alive(world, rat));
    go_to_room(0);
    assert_int_equal(position_of("r0/rat").x, wu_whole(4));
}

static void one_that_keeps_its_place_is_found_in_the_room_where_it_was_left(void **state) {
    open_row(
        "{'name': 'crate', 'id': 'crate', 'at': [2, 0, 2], 'components': {'persistent': ['transform']}}",
        8);
    wu_teleport(world, named("r0/crate"), metres(20, 0, 2));
    go_to_room(3);
    go_to_room(7);
    assert_false(lives("r0/crate"));
    go_to_room(4);
    assert_int_equal(position_of("r0/crate").x, wu_whole(20));
    go_to_room(1);
    assert_int_equal(count_named("crate"), 3);
}

static void a_teleport_to_an_inactive_room_finds_it_active_in_that_tick(void **state) {
    put_room("a", ", 'entities': [{'id': 'rat', 'at': [4, 0, 1], 'turn': 90}]");
    put_row("a", 8);
    open_scene(ROW_SCENE(WALKER(""),
                         ", 'rules': [{'when': {'is': 'pressed', 'action': 'jump'},"
                         " 'run': [{'do': 'teleport', 'target': 'player', 'to': 'r6/rat'}]}]"));
    play("1 jump");
    assert_ptr_equal(wu_current_room(world), room(6));
    assert_true(lives("r6/rat") && lives("r7/rat"));
    assert_int_equal(position_of("player").x, wu_whole(40));
    assert_int_equal(wu_turn_of(world, named("player")), wu_whole(90));
}

#define GATE(switch)                                                                               \
    "{'id': 'gate', 'at': [1, 0, 1], 'components': {'solid': {'size': [1, 1, 1]}, 'door': ['" switch "']}}"
#define LEVER "{'name': 'lever', 'id': 'l', 'components': {'switch': {}}}"

static void names_are_sought_in_the_same_room_first(void **state) {
    open_row(GATE("lever") "," LEVER, 3);
    must_run("world.find('r1/lever').switch.on = true");
    play("40");
    assert_int_equal(position_of("r0/gate").y, 0);
    assert_int_equal(position_of("r1/gate").y, WU_ONE);
    wu_despawn(world, named("r0/l"));
    play("40");
    assert_int_equal(position_of("r0/gate").y, 0);
}

static void a_door_heeds_a_switch_in_an_inactive_room(void **state) {
    put_room("a", ", 'entities': [" LEVER "]");
    put_room("b", ", 'entities': [" GATE("r0/lever") "]");
    put_row("ab", 6);
    open_scene(ROW_SCENE(WALKER(""), ""));
    must_run("world.find('lever').switch.on = true");
    go_to_room(4);
    assert_false(lives("lever"));
    assert_int_equal(position_of("r5/gate").y, WU_ONE);
    go_to_room(2);
    play("40");
    assert_int_equal(position_of("r3/gate").y, WU_ONE);
}

static void conditions_tell_who_is_in_which_room(void **state) {
    open_row("{'id': 'eye', 'at': [2, 0, 2], 'rules': ["
             "{'when': {'is': 'same_room'}, 'run': [{'do': 'count', 'name': 'same'}]},"
             "{'when': {'is': 'in_room', 'room': 'r1'}, 'run': [{'do': 'count', 'name': 'in'}]},"
             "{'when': {'is': 'visited'}, 'run': [{'do': 'count', 'name': 'seen'}]}]}",
             2);
    play("2");
    assert_true(counter("same") == 1 && counter("in") == 0 && counter("seen") == 1);
    go_to_room(1);
    assert_true(counter("same") == 2 && counter("in") == 2 && counter("seen") == 2);
}

static void open_march(bool paranoid) {
    put_json("gem.prefab.json", "{}");
    put_room("a", ", 'entities': [" GUARD "," RAT "]");
    put_row("a", 9);
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("main.scene.json", ROW_SCENE(WALKER(", 'velocity': [12, 0, 0]"), ""));
    open_run_of((wu_play_desc){.paranoid = paranoid});
}

static void crossings_pass_paranoid_and_rewind(void **state) {
    open_march(true);
    hold("", 60);
    uint64_t early = hash_now();
    hold("", 90);
    uint64_t late = hash_now();
    assert_false(run.failed);
    assert_string_equal(active_rooms(), "456");
    wu_play_seek(&run, 60);
    assert_int_equal(hash_now(), early);
    assert_string_equal(active_rooms(), "123");
    wu_play_seek(&run, 150);
    assert_int_equal(hash_now(), late);
}

static void a_hot_reload_far_from_the_start_keeps_the_rooms_as_they_were(void **state) {
    open_march(false);
    wu_entity rat = named("r0/rat");
    wu_teleport(world, rat, metres(9, 0, 1));
    *health("r0/g") = WU_ONE;
    for (int tick = 0; tick < 150; tick++) {
        wu_teleport(world, rat, wu_vec_add(position_of("player"), metres(0, 0, 1)));
        hold("", 1);
    }
    wu_despawn(world, named("r4/rat"));
    *health("r5/rat") = WU_ONE;
    double entries = counter("entries");
    edit("a.room.json", "'entities': [", "'entities': [{'name': 'vase'}, ");
    hold("", 2);
    assert_string_equal(active_rooms(), "456");
    assert_true(counter("entries") == entries);
    assert_int_equal(count_named("vase"), 3);
    assert_int_equal(count_named("spear"), 3);
    assert_true(lives("r0/rat") && !lives("r4/rat"));
    assert_int_equal(*health("r5/rat"), WU_ONE);
    wu_teleport(world, named("player"), metres(2, 0, 3));
    hold("", 12);
    assert_string_equal(active_rooms(), "01");
    assert_int_equal(*health("r0/g"), WU_ONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_current_room_and_its_neighbours_are_active),
        GAME_TEST(a_threshold_changes_nothing_however_long_one_dithers_on_it),
        GAME_TEST(each_copy_of_a_room_keeps_what_is_persistent_and_no_more),
        GAME_TEST(a_save_starts_in_its_own_room_and_keeps_the_others),
        GAME_TEST(one_that_follows_the_hero_stays_and_is_not_made_twice),
        GAME_TEST(one_that_keeps_its_place_is_found_in_the_room_where_it_was_left),
        GAME_TEST(a_teleport_to_an_inactive_room_finds_it_active_in_that_tick),
        GAME_TEST(names_are_sought_in_the_same_room_first),
        GAME_TEST(a_door_heeds_a_switch_in_an_inactive_room),
        GAME_TEST(conditions_tell_who_is_in_which_room),
        RUN_TEST(crossings_pass_paranoid_and_rewind),
        RUN_TEST(a_hot_reload_far_from_the_start_keeps_the_rooms_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
