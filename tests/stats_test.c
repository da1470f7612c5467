#include "support/edit.h"
#include "support/items.h"

#include "world/state.h"

#define HERO                                                                                       \
    "{'name': 'player', 'components': {'health': 1, 'top_down': {'speed': 60}, 'stats': {"         \
    "'power': 0.1, 'speed': {'drives': 'top_down.speed', 'least': 6},"                             \
    "'life': {'base': 100, 'most': 400, 'drives': 'health.max'}}}}"
#define HERO_DOES(line) "(function(hero) " line " end)(world.find('player'))"
#define ASK(line) HERO_DOES("return " line)
#define SLOW(more) HERO_DOES("hero:modify('speed', {name = 'slow', seconds = 1, " more "})")

static void sums_come_first_then_percentages_then_factors_then_bounds(void **state) {
    open_scene("{'entities': [" HERO "]}");
    assert_says(ASK("hero.health.current"), "100");
    must_run(HERO_DOES("hero:modify('life', {times = 2}) hero:modify('life', {percent = 30})"
                       "hero:modify('life', {add = 10}) hero:modify('life', {percent = 20})"));
    assert_says(ASK("hero:stat('life')"), "330");
    assert_says(ASK("hero.health.max"), "330");
    assert_says(ASK("hero.blackboard.life"), "330");
    must_run(HERO_DOES("hero:set_base('life', {by = 100})"));
    assert_says(ASK("hero:stat('life')"), "400");
    must_run(HERO_DOES("hero:unmodify()"));
    assert_says(ASK("hero:stat('life')"), "200");
    must_run(SLOW("percent = -250"));
    assert_says(ASK("hero.top_down.speed"), "6");
    assert_complains(ASK("hero:stat('sped')"), "did you mean \"speed\"");
    assert_says(ASK("hero:stat('sped', 7)"), "7");
}

static void taking_modifiers_off_gives_back_the_very_same_value(void **state) {
    open_scene("{'entities': [" HERO "]}");
    assert_says(
        HERO_DOES("for i = 1, 200 do local before = hero:stat('power')"
                  " hero:modify('power', {name = 'a', add = math.random() * 1e9})"
                  " hero:modify('power', {name = 'b', times = math.random(), percent = i / 7})"
                  " if hero:stat('power') == before then return 'unchanged' end"
                  " hero:unmodify('a') hero:unmodify('b')"
                  " if hero:stat('power') ~= before then return i end"
                  " hero:modify('power', {percent = math.random()}) end return true"),
        "true");
}

static void stacks_end_one_by_one_and_the_oldest_gives_way(void **state) {
    open_scene("{'entities': [" HERO "]}");
    must_run(SLOW("add = -1, most = 2"));
    must_run(SLOW("add = -2, most = 2"));
    play("20");
    must_run(SLOW("add = -4, most = 2"));
    play("39");
    assert_says(ASK("hero:stat('speed')"), "54");
    play("1");
    assert_says(ASK("hero:stat('speed')"), "56");
    assert_int_equal(events_seen("modifier_ended"), 0);
    play("20");
    assert_says(ASK("hero.top_down.speed"), "60");
    assert_int_equal(events_seen("modifier_ended"), 1);
    assert_int_equal(events_seen("stat_changed"), 1);
}

static void a_refresh_keeps_the_amount_and_a_replacement_does_not(void **state) {
    open_scene("{'entities': [" HERO "]}");
    must_run(SLOW("add = -1, stacking = 'refresh'"));
    play("50");
    must_run(SLOW("add = -2, stacking = 'refresh'"));
    play("59");
    assert_says(ASK("hero:stat('speed')"), "59");
    assert_int_equal(events_seen("stat_changed"), 0);
    must_run(SLOW("add = -2, stacking = 'refresh', most = 2"));
    play("30");
    assert_says(ASK("select(2, hero:stacks_of('slow'))"), "0.5");
    assert_says(ASK("hero:modified('slow', {at_least = 2})"), "true");
    must_run(HERO_DOES("world.modify_all({hero, {entity = scene}, {}},"
                       " {stat = 'speed', name = 'slow', add = -8, stacking = 'replace'})"));
    play("99");
    assert_says(ASK("hero:stat('speed')"), "52");
}

static void a_pause_stops_their_time_and_a_widget_follows_them(void **state) {
    open_scene("{'entities': [" HERO ", {'name': 'bar', 'components': {'bar': {}, 'bind': "
               "{'bar.value': {'name': 'speed', 'of': 'player'}}}}]}");
    must_run(SLOW("percent = -50"));
    must_run("world.find('bar'):add('modal', {pauses = true})");
    play("90");
    assert_says("world.find('bar').bar.value", "30");
    must_run("world.find('bar'):remove('modal')");
    play("63");
    assert_says("world.find('bar').bar.value", "60");
}

static void they_are_hashed_rewound_and_saved_with_the_time_that_is_left(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json', 'components': {'stats': {'luck': 1}}}");
    open_scene("{}");
    uint64_t plain = hash_of("stats");
    must_run("game:modify('luck', {name = 'charm', add = 2, seconds = 1})");
    play("45");
    uint64_t charmed = hash_of("stats");
    assert_true(charmed != plain);
    wu_snapshot snapshot = {0};
    wu_take_snapshot(world, &snapshot);
    play("15");
    assert_true(hash_of("stats") == plain);
    wu_restore_snapshot(world, &snapshot);
    free(snapshot.bytes);
    assert_true(restore("stats", saved("stats")));
    assert_true(hash_of("stats") == charmed);
    play("14");
    assert_says("game:stat('luck')", "3");
    play("1");
    assert_string_equal(shown("{luck}"), "1");
}

static void the_persistent_dead_stay_dead_whichever_component_starts_first(void **state) {
    open_scene(
        "{'entities': [{'name': 'player', 'id': 'player', 'components': {'stats': {'life': "
        "{'base': 9, 'drives': 'health.max'}}, 'health': {}, 'persistent': ['health', 'stats']}}]}");
    must_run(HERO_DOES("hero:modify('life', {add = 1}) hero:damage(10) game:go_to_scene()"));
    play("3");
    assert_says(ASK("hero.health.max"), "10");
    assert_says(ASK("hero.health.dead"), "true");
}

static void an_edit_changes_a_base_and_keeps_the_modifiers(void **state) {
    open_run("{'entities': [" HERO "]}");
    must_run(SLOW("percent = -50"));
    edit("main.scene.json", "'speed': 60", "'speed': 80");
    assert_says(ASK("hero.top_down.speed"), "40");
    hold("", 60);
    assert_says(ASK("hero.top_down.speed"), "80");
}

static void a_placement_changes_and_removes_stats_of_its_prefab(void **state) {
    put_json("a.prefab.json", "{'components': {'stats': {'x': {'base': 1, 'most': 5}, 'y': 2}}}");
    open_scene("{'entities': [{'prefab': 'a.prefab.json', 'name': 'player', "
               "'components': {'stats': {'x': 9, 'y': null}}}]}");
    assert_says(ASK("hero:stat('x')"), "5");
    assert_says(ASK("#world.rows('stats', hero)"), "1");
}

static void mistakes_are_named(void **state) {
    assert_false(try_scene("{'components': {'stats': {'a': {'drives': 'body.size'}, "
                           "'b': {'least': 2, 'most': 1}}}, "
                           "'build': [{'do': 'modify', 'stat': 'a', 'stacking': 'refresh'}]}"));
    assert_problem("wrong-type", "a stat cannot drive \"body.size\"");
    assert_problem("conflict", "\"least\" of 2 is over");
    assert_problem("missing-key", "add \"name\"");
    put_json("main.scene.json", "{'components': {'stats': {'speed': 1}}, "
                                "'build': [{'do': 'modify', 'stat': 'sped'}]}");
    check_game();
    assert_problem("unknown-name", "did you mean \"speed\"");
}

static void check_warns_of_a_stat_that_drives_a_missing_component(void **state) {
    put_json("base.prefab.json", "{'components': {'stats': {'life': {'base': 5, 'drives': "
                                 "['health.max', 'transform.position.x']}}}}");
    put_json("whole.prefab.json", "{'extends': 'base.prefab.json', 'components': {'health': {}}}");
    open_scene("{'entities': [{'prefab': 'base.prefab.json', 'components': {'health': {}}}]}");
    check_game();
    assert_no_problems();
    put_json("bare.prefab.json", "{'extends': 'base.prefab.json'}");
    put_json("parent.prefab.json", "{'components': {'children': [{'components': "
                                   "{'stats': {'kid': {'drives': 'health.max'}}}}]}}");
    put_json("main.scene.json", "{'components': {'stats': {'own': {'drives': 'health.max'}}}, "
                                "'entities': [{'prefab': 'whole.prefab.json', "
                                "'components': {'health': null}}]}");
    check_game();
    assert_problem("drives-nothing", "bare.prefab.json:0:0: the stat \"life\"");
    assert_problem("drives-nothing", "parent.prefab.json:0:0: the stat \"kid\"");
    assert_problem("drives-nothing", "main.scene.json:0:0: the stat \"own\"");
    assert_problem("drives-nothing",
                   "whole.prefab.json drives \"health.max\", but its entity has no \"health\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(sums_come_first_then_percentages_then_factors_then_bounds),
        GAME_TEST(taking_modifiers_off_gives_back_the_very_same_value),
        GAME_TEST(stacks_end_one_by_one_and_the_oldest_gives_way),
        GAME_TEST(a_refresh_keeps_the_amount_and_a_replacement_does_not),
        GAME_TEST(a_pause_stops_their_time_and_a_widget_follows_them),
        GAME_TEST(they_are_hashed_rewound_and_saved_with_the_time_that_is_left),
        GAME_TEST(the_persistent_dead_stay_dead_whichever_component_starts_first),
        RUN_TEST(an_edit_changes_a_base_and_keeps_the_modifiers),
        GAME_TEST(a_placement_changes_and_removes_stats_of_its_prefab),
        GAME_TEST(mistakes_are_named),
        GAME_TEST(check_warns_of_a_stat_that_drives_a_missing_component),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
