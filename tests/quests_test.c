#include "support/edit.h"
#include "support/items.h"

#define TRACE(digit) "[{'do': 'count', 'name': 'trace', 'times': 10, 'by': " #digit "}]"
#define MONSTER(name)                                                                              \
    "{'name': '" name                                                                              \
    "', 'components': {'health': 1}, 'rules': [{'on': 'died', 'run': [{'do': 'despawn'}]}]}"
#define BLOBS MONSTER("blob") ", " MONSTER("blob") ", " MONSTER("blob") ", " MONSTER("bat")
#define HUNT                                                                                       \
    "{'entities': [" BLOBS                                                                         \
    "], 'build': [{'do': 'start_quest', 'quest': 'toll'}], 'rules': [{'when': {'is': 'held', 'action': 'up'}, 'run': [{'do': 'damage', 'target': 'blob', 'amount': 1}]}]}"
#define SLAY(name) "world.find('" name "'):damage(1)"

static void put_toll(void) {
    put_json("items/coin.item.json", "{}");
    put_json(
        "quests/toll.quest.json",
        "{'title': 'The toll', 'stages': {"
        " 'hunt': {'text': 'Slay {progress:toll}', 'enter': " TRACE(
            1) ", 'transitions': ["
               "   {'on': 'died', 'from': 'blob', 'count': 3, 'to': 'gather'}]},"
               " 'gather': {'enter': " TRACE(
                   2) ", 'transitions': [{'on': 'died', 'to': 'lost'},"
                      "   {'when': {'is': 'has_item', 'item': 'coin', 'count': 3}, 'to': 'paid', 'run': " TRACE(
                          3) "}]},"
                             " 'paid': {'ends': 'done', 'enter': " TRACE(
                                 4) "}, 'lost': {'ends': 'failed'}},"
                                    " 'from_any': [{'on': 'healed', 'by_amount': true, 'count': 5, 'name': 'heals', 'to': 'lost'}]}");
}

static void it_counts_events_of_those_who_despawn_and_then_waits_for_items(void **state) {
    put_toll();
    open_scene(HUNT);
    must_run(SLAY("bat"));
    play("1; 1 up; 1; 1 up");
    assert_string_equal(shown("{progress:toll}"), "2/3");
    assert_string_equal(column("quests", "text"), "Slay {progress:toll} ");
    play("1; 1 up");
    assert_int_equal(events_seen("quest_advanced"), 1);
    assert_says("quests.toll.stage", "\"gather\""); // the third death did not count there as well
    must_run("game:give('coin', 2)");
    play("1");
    assert_string_equal(column("quests", "progress"), "2 ");
    must_run("game:give('coin')");
    play("1");
    assert_int_equal(events_seen("quest_done"), 1);
    assert_string_equal(column("quests", "state"), "done ");
    assert_true(counter("trace") == 1234);
}

static void what_from_any_counts_outlasts_a_stage(void **state) {
    put_toll();
    open_scene("{'entities': [{'name': 'a', 'components': {'health': 20}}]}");
    must_run("quests.toll:start() world.find('a'):damage(10) world.find('a'):heal(3)");
    play("1");
    must_run("quests.toll:advance('gather') world.find('a'):heal(2)");
    play("1");
    assert_int_equal(events_seen("quest_failed"), 1);
    assert_says("quests.toll.failed", "true");
}

static void a_script_cannot_earn_a_reward_twice(void **state) {
    put_toll();
    open_scene("{}");
    assert_says("quests.toll.state", "\"unstarted\"");
    assert_says("game:quest('toll')", "false");
    must_run("local q = quests.toll q:start() q:start() q:advance('hunt')");
    assert_says("quests.toll:reached('hunt') and not quests.toll:passed('hunt')", "true");
    must_run(
        "local q = quests.toll q:advance('paid') q:advance('paid') q:advance('lost') q:start()");
    assert_true(counter("trace") == 14);
    assert_says("game:quest('toll', {state = 'done', stage = 'paid', passed = 'hunt'})", "true");
    assert_says("quests.toll:reached('gather')", "false");
    must_run("quests.toll:start(true)");
    assert_says("quests.toll.active and not quests.toll:reached('paid')", "true");
    assert_complains("quests.tol.stage", "did you mean \"toll\"?");
    assert_complains("quests.toll.stag", "did you mean \"stage\"?");
    assert_complains("quests.toll:advance('payd')", "did you mean \"paid\"?");
    assert_complains("quests.toll.stage = 'paid'", "use start and advance");
}

static void the_log_has_active_and_main_quests_first(void **state) {
    put_json("quests/a.quest.json", "{'main': true, 'stages': {'x': {'ends': 'done'}}}");
    put_json("quests/b.quest.json", "{'stages': {'x': {}}}");
    put_json("quests/c.quest.json", "{'main': true, 'stages': {'x': {}}}");
    put_json("quests/d.quest.json", "{'hidden': true, 'stages': {'x': {}}}");
    open_scene("{}");
    must_run("quests.d:start() quests.b:start() quests.a:start() quests.c:start()");
    assert_string_equal(column("quests", "title"), "c b a ");
}

static void a_save_goes_on_counting_and_names_a_stage_that_is_gone(void **state) {
    put_toll();
    open_scene(HUNT);
    play("1 up; 1; 1 up");
    const char *save = saved("quests");
    uint64_t hash = hash_of("quests");
    assert_string_equal(save, "{\"toll\": {\"stage\": \"hunt\", \"counts\": {\"gather\": 2}}}");
    open_scene("{'entities': [" BLOBS "]}");
    assert_true(restore("quests", save));
    assert_int_equal(hash_of("quests"), hash);
    must_run(SLAY("blob"));
    play("1");
    assert_true(counter("trace") == 2);
    assert_true(restore("quests", saved("quests")));
    assert_says("quests.toll:passed('hunt')", "true");
    assert_false(restore("quests", "{\"toll\": {\"stage\": \"gathr\"}}"));
    assert_problem("unknown-stage", "save.json:1:10: the quest \"toll\" has no stage \"gathr\"");
}

static void it_rewinds_and_keeps_its_count_when_stages_are_added(void **state) {
    put_toll();
    open_run(HUNT);
    hold("up", 1);
    hold("", 2);
    hold("up", 1);
    uint64_t hash = hash_now();
    wu_play_seek(&run, 2);
    assert_string_equal(shown("{progress:toll}"), "1/3");
    wu_play_seek(&run, 4);
    assert_int_equal(hash_now(), hash);
    edit("quests/toll.quest.json", "'gather': {", "'rest': {}, 'gather': {");
    hold("", 1);
    assert_string_equal(shown("{progress:toll}"), "2/3");
    hold("up", 1);
    assert_string_equal(column("quests", "stage"), "gather ");
    assert_true(counter("trace") == 12);
}

static void an_edit_that_removes_its_stage_sends_only_that_quest_back(void **state) {
    put_json("quests/a.quest.json", "{'stages': {'x': {}, 'y': {}}}");
    put_json("quests/b.quest.json", "{'stages': {'x': {}, 'y': {}}}");
    open_run("{}");
    must_run("quests.a:advance('y') quests.b:advance('y')");
    hold("", 1);
    edit("quests/a.quest.json", "'y'", "'z'");
    assert_string_equal(column("quests", "stage"), "x y ");
}

static void check_finds_unknown_stages_whichever_file_is_read_first(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("main.scene.json", "{}");
    put_json(
        "quests/a.quest.json",
        "{'stages': {'open': {'enter': [{'do': 'advance_quest', 'quest': 'b', 'to': 'shutt'}]}}}");
    put_json("quests/b.quest.json",
             "{'stages': {'shut': {'transitions': [{'on': 'died', 'to': 'shot'}]}}}");
    put_json(
        "quests/c.quest.json",
        "{'stages': {'x': {'transitions': [{'when': {'is': 'quest', 'quest': 'a', 'passed': 'opn'}, 'to': 'x'}]}}}");
    check_game();
    assert_problem("unknown-stage", "a.quest.json:1:76: the quest \"b\" has no stage \"shutt\"");
    assert_problem("unknown-stage", "no stage \"shot\"; did you mean \"shut\"?");
    assert_problem("unknown-stage", "no stage \"opn\"; did you mean \"open\"?");
}

static void check_warns_only_of_stages_that_nothing_reaches(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json("main.scene.json",
             "{'build': [{'do': 'advance_quest', 'quest': 'a', 'to': 'by_data'}]}");
    put_file("story.lua", "return function() quests.a:advance('by_lua') end");
    put_json(
        "quests/a.quest.json",
        "{'stages': {'first': {}, 'by_data': {}, 'by_lua': {'transitions': [{'on': 'died', 'to': 'next'}]},"
        " 'next': {}, 'island': {'transitions': [{'on': 'died', 'to': 'island'}]}}}");
    check_game();
    assert_problem("unreached-stage", "\"island\"");
    assert_int_equal(test_problems.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_counts_events_of_those_who_despawn_and_then_waits_for_items),
        GAME_TEST(what_from_any_counts_outlasts_a_stage),
        GAME_TEST(a_script_cannot_earn_a_reward_twice),
        GAME_TEST(the_log_has_active_and_main_quests_first),
        GAME_TEST(a_save_goes_on_counting_and_names_a_stage_that_is_gone),
        RUN_TEST(it_rewinds_and_keeps_its_count_when_stages_are_added),
        RUN_TEST(an_edit_that_removes_its_stage_sends_only_that_quest_back),
        GAME_TEST(check_finds_unknown_stages_whichever_file_is_read_first),
        GAME_TEST(check_warns_only_of_stages_that_nothing_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
