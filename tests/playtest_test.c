#include "support/test.h"

#include "blocks/rooms/rooms.h"
#include "tools/playtest/sources.h"
#include "windup/combat.h"

static wu_workspace *workspace;
static wu_playtest test;

static double slow_clock(void) {
    static double seconds;
    return seconds += 0.0001;
}

static void make_game(const char *script) {
    put_json("game.json", "{'scene': 'a.scene.json'}");
    put_json("frog.prefab.json",
             "{'name': 'frog', 'components': {'health': 2, 'script': 'frog.lua'}}");
    put_json("a.scene.json",
             "{'entities': [{'name': 'player', 'at': [4, 8], 'components': {'team': 'a'}}, "
             "'frog.prefab.json']}");
    put_file("frog.lua", script ? script : "return {}");
}

static bool try_start(wu_outset outset) {
    workspace = wu_workspace_open(".");
    return wu_playtest_open(&test, workspace, (wu_play_desc){{"."}, .clock = slow_clock}, outset,
                            &test_problems);
}

static void start(wu_outset outset) {
    try_start(outset);
    assert_no_problems();
}

static void stop(void) {
    wu_playtest_close(&test);
    wu_workspace_close(workspace);
}

static wu_entity named(const char *name) {
    return wu_find(wu_playtest_world(&test), name);
}

static void run(int ticks) {
    for (int i = 0; i < ticks && !test.paused; i++) wu_playtest_step(&test, &(wu_input){0});
}

static json_t *json(const char *text) {
    return json_loads(text, JSON_DECODE_ANY, NULL);
}

static bool tweak(const char *name, const char *component, const char *text) {
    json_t *change = json(text);
    bool well = wu_playtest_tweak(&test, named(name), component, change);
    json_decref(change);
    return well;
}

static bool keep(const char *name, bool in_prefab, const char *component, const char *text) {
    wu_sources sources =
        wu_sources_of(workspace, wu_playtest_world(&test), named(name), &test_arena);
    json_t *change = json(text);
    bool kept = wu_keep_tweak(workspace, &test.play.game->project, &sources, in_prefab, component,
                              change, &test_problems);
    json_decref(change);
    return kept;
}

static void assert_draft(const char *path, const char *pointer, const char *text) {
    json_t *wanted = json(text);
    const json_t *found = wu_value_at(wu_draft_of(workspace, path)->root, pointer);
    if (!json_equal(wanted, found)) fail_msg("%s", wu_draft_text(wu_draft_of(workspace, path)));
    json_decref(wanted);
}

static wu_vec place_of(const char *name) {
    return ((const wu_transform *)wu_get(wu_playtest_world(&test), named(name),
                                         &wu_transform_component))
        ->position;
}

static const wu_mark *mark_with(const char *part) {
    for (int i = 0; i < test.chronicle.marks.count; i++)
        if (strstr(test.chronicle.marks.items[i].text, part)) return &test.chronicle.marks.items[i];
    return NULL;
}

static bool settle(void) {
    bool renewed = false;
    for (int i = 0; i < 8; i++) renewed |= wu_playtest_follow_edits(&test, 0.1);
    return renewed;
}

static void a_tweaked_run_from_a_place_replays(void **state) {
    make_game(NULL);
    start((wu_outset){"a.scene.json", true, wu_vec_of(wu_whole(50), wu_whole(60), 0)});
    run(10);
    uint64_t before = wu_game_hash(test.play.game);
    assert_false(tweak("frog", "health", "{\"max\": \"many\"}"));
    assert_int_equal(wu_game_hash(test.play.game), before);
    assert_true(tweak("frog", "health", "{\"max\": 9}"));
    assert_int_not_equal(wu_game_hash(test.play.game), before);
    const wu_health *health = wu_get(wu_playtest_world(&test), named("frog"), &wu_health_component);
    assert_int_equal(health->max, wu_whole(9));
    assert_true(tweak("frog", "health", "{\"current\": 1}"));
    assert_true(tweak("frog", "health", "{\"blinks\": false}"));
    assert_int_equal(health->current, wu_whole(1));
    run(70);
    uint64_t end = wu_game_hash(test.play.game);
    wu_playtest_seek(&test, 0);
    assert_int_equal(place_of("player").x, wu_whole(50));
    wu_playtest_seek(&test, 1000);
    assert_int_equal(wu_game_hash(test.play.game), end);

    wu_play play;
    const char *path = wu_playtest_keep(&test, NULL, &test_problems);
    assert_true(
        wu_play_open(&play, &(wu_play_desc){{"."}, .replay = path, .ticks = -1}, &test_problems));
    while (wu_play_step(&play, &(wu_input){0})) continue;
    assert_no_problems();
    assert_int_equal(wu_game_hash(play.game), end);
    wu_play_close(&play);
    stop();
}

static void playing_on_forgets_what_came_after(void **state) {
    make_game(NULL);
    start((wu_outset){0});
    run(20);
    wu_playtest_command(&test, "print('late')");
    assert_int_equal(mark_with("late")->tick, 20);
    wu_playtest_seek(&test, 5);
    assert_non_null(mark_with("late"));
    wu_playtest_step(&test, &(wu_input){0});
    assert_null(mark_with("late"));
    assert_int_equal(test.play.journal.length, 6);
    stop();
}

static void an_endless_loop_halts_at_its_line_until_it_is_mended(void **state) {
    make_game("local n = 0\nreturn {update = function()\n n = n + 1\n while n == 5 do end\nend}");
    start((wu_outset){0});
    run(20);
    assert_true(test.paused && test.play.failed);
    assert_true(wu_ends_with(test.halt.place.path, "frog.lua"));
    assert_int_equal(test.halt.place.line, 4);
    assert_null(wu_playtest_keep(&test, NULL, &test_problems));
    assert_problem("failing-test", "frog.lua:4");

    wu_edit_text(workspace, wu_draft_of(workspace, "frog.lua"), "return {");
    assert_false(settle());
    assert_true(test.refusal.errors > 0);
    wu_edit_text(workspace, wu_draft_of(workspace, "frog.lua"), "return {}");
    assert_true(settle());
    test.paused = false;
    run(20);
    assert_false(test.paused);
    assert_false(wu_playtest_is_true(&test));
    assert_true(wu_playtest_again(&test) && wu_playtest_is_true(&test));
    assert_non_null(wu_playtest_keep(&test, NULL, &test_problems));
    stop();
}

static void an_edit_is_taken_on_and_saving_it_changes_nothing(void **state) {
    make_game(NULL);
    start((wu_outset){0});
    run(5);
    assert_false(settle());
    wu_edit_set(workspace, wu_draft_of(workspace, "a.scene.json"), "/entities/1",
                json("{\"prefab\": \"frog.prefab.json\", \"at\": [30, 0]}"));
    assert_true(settle());
    assert_int_equal(place_of("frog").x, wu_whole(30));
    assert_true(wu_save_all(workspace, &test_problems));
    assert_false(settle());
    put_file("frog.lua", "return {start = function() end}");
    assert_true(settle());
    stop();
}

static void a_tweak_is_kept_where_its_entity_came_from(void **state) {
    make_game(NULL);
    start((wu_outset){0});
    assert_true(keep("frog", true, "health", "{\"max\": 5}"));
    assert_draft("frog.prefab.json", "/components/health", "5");
    assert_true(keep("frog", true, "health", "{\"invulnerable_time\": 2}"));
    assert_draft("frog.prefab.json", "/components/health",
                 "{\"max\": 5, \"invulnerable_time\": 2}");
    assert_true(keep("frog", false, "transform", "{\"position\": [7, 9]}"));
    assert_draft("a.scene.json", "/entities/1",
                 "{\"prefab\": \"frog.prefab.json\", \"at\": [7, 9]}");
    assert_false(keep("frog", true, "transform", "{\"position\": [7, 9]}"));
    stop();
}

static void a_room_is_played_and_tweaked_in_its_own_coordinates(void **state) {
    put_json("game.json", "{'units': 'metres', 'scene': 'a.scene.json'}");
    put_json("a.scene.json",
             "{'extends': 'stock/3d/scene.prefab.json', 'components': {'rooms': {'plan': "
             "'a.plan.json'}}, 'entities': [{'name': 'player', 'at': [1, 0, 1]}]}");
    put_json(
        "a.plan.json",
        "{'grid': [2, 3, 2], 'rooms': [{'id': 'far', 'file': 'a.room.json', 'at': [40, 0, 0], 'turn': 90}]}");
    put_json("a.room.json", "{'kit': 'stock/3d/starter.kit.json', 'shape': [{'to': [8, 3, 4]}], "
                            "'entities': [{'id': 'box', 'name': 'box', 'at': [1, 0, 1]}]}");
    start((wu_outset){"a.room.json", true, wu_vec_of(wu_whole(6), 0, wu_whole(1))});
    run(2);
    assert_string_equal(wu_current_room(wu_playtest_world(&test))->id, "far");
    assert_int_equal(place_of("player").x, wu_whole(41));
    assert_int_equal(place_of("player").z, wu_whole(-6));
    assert_true(keep("box", false, "transform", "{\"position\": [43, 0, -5.5]}"));
    assert_draft("a.room.json", "/entities/0/at", "[5.5, 0, 3]");
    stop();

    put_json("b.room.json", "{'extends': 'a.room.json'}");
    assert_false(try_start((wu_outset){"b.room.json"}));
    assert_problem("not-placed", "b.room.json");
    stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_tweaked_run_from_a_place_replays),
        TEST(playing_on_forgets_what_came_after),
        TEST(an_endless_loop_halts_at_its_line_until_it_is_mended),
        TEST(an_edit_is_taken_on_and_saving_it_changes_nothing),
        TEST(a_tweak_is_kept_where_its_entity_came_from),
        TEST(a_room_is_played_and_tweaked_in_its_own_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
