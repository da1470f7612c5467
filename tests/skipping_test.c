// A cutscene ends alike however it is watched, skipped, replayed, rewound or reloaded.
#include "support/edit.h"
#include "support/story.h"

#include "blocks/sound/sound.h"
#include "blocks/story/dialogue.h"
#include "script/script.h"
#include "world/clock.h"
#include "world/requests.h"

// The keeper's second walk cuts its first short, and a coin is dropped where it then is. So the
// outcome shows any tick that is gained or lost around the line between them.
static const char data_story[] =
    "{'format': 1, 'bars': true, 'cast': {'hero': 'player', 'guard': 'keeper'}, 'tracks': ["
    "{'camera': [{'time': 0.7, 'on': 'guard'}], 'fade': [{'time': 1.5, 'way': 'out'}], "
    " 'sound': [{'time': 1, 'sound': 'stock/sounds/door.synth.json'}]},"
    "{'who': 'guard', 'movement': [{'time': 0.6, 'to': 'gate'}, {'time': 1.2, 'to': 'hero'}],"
    " 'dialogue': [{'time': 0.8, 'text': 'Halt!'}, {'time': 0.8, 'text': 'Who goes?'}],"
    " 'actions': [{'time': 0.7, 'run': [{'do': 'wait', 'seconds': 0.3}, {'do': 'spawn', 'prefab': "
    "  'coin.prefab.json', 'name': 'coin'}]}, {'time': 1.4, 'run': [{'do': 'ask', 'text': 'Pay?', "
    "  'choices': [{'key': 'pay', 'run': [{'do': 'give', 'item': 'pass'}, "
    "  {'do': 'set_flag', 'name': 'paid'}, {'do': 'say', 'text': 'Go on.'}]}, 'refuse']}]}]},"
    "{'who': 'hero', 'movement': [{'time': 1.3, 'to': 'gate', 'offset': [8, 0], 'speed': 120}]}]}";

static const char lua_story[] =
    "local story = {}\n"
    "function story:start()\n"
    "  local keeper, hero = self.entity, world.find('player')\n"
    "  cutscene(function()\n"
    "    wait(0.6)\n"
    "    parallel(function() keeper:walk_to('gate', {speed = 120}) end,\n"
    "      function() keeper:say('Halt!') keeper:say('Who goes?') end,\n"
    "      function() keeper:focus_camera(keeper, {seconds = 0.2}) end)\n"
    "    keeper:spawn('coin.prefab.json', {name = 'coin'})\n"
    "    keeper:play_sound('stock/sounds/door.synth.json')\n"
    "    if keeper:ask('Pay?', {'pay', 'refuse'}) == 'pay' then\n"
    "      game:give('pass')\n"
    "      game:set_flag('paid')\n"
    "      keeper:say('Go on.')\n"
    "    end\n"
    "    hero:walk_to(keeper, {speed = 120})\n"
    "    game:fade('out', {seconds = 0.1})\n"
    "  end, {bars = true})\n"
    "end\n"
    "return story\n";

enum { IN_DATA, IN_LUA, NEVER = 100000 };

static void write_story(int sort) {
    put_json("coin.prefab.json", "{'format': 1}");
    put_json("items/pass.item.json", "{'format': 1, 'name': 'Pass'}");
    put_json("gate.cutscene.json", "%s", data_story);
    put_file("story.lua", lua_story);
    open_run(
        "{'entities': [{'name': 'player', 'at': [20, 40], 'components': {'body': {'size': [8, "
        "8]}, 'top_down': {}}}, {'name': 'gate', 'at': [120, 60]}, {'name': 'keeper', 'at': [60, "
        "40], 'components': {'speaker': {'voice': 'stock/sounds/talk.synth.json'}%s}%s}]}",
        sort == IN_LUA ? ", 'script': 'story.lua'" : "",
        sort == IN_LUA ? ""
                       : ", 'build': [{'do': 'play_cutscene', 'cutscene': 'gate.cutscene.json'}]");
}

static const char *outcome(void) {
    wu_buffer answer = {0};
    assert_true(wu_script_evaluate(
        world,
        "world.find('player').position, world.find('keeper').position, "
        "world.find('coin').position, game.blackboard.paid and 'paid', game.inventory",
        &answer));
    return wu_arena_adopt(&test_arena, answer.bytes, answer.length + 1);
}

// Presses confirm once in every `pace` ticks, and from a tick on holds cancel and only answers.
// Returns how many ticks were hurried.
static int sit_through(int pace, int skip_from) {
    int hurried = 0;
    for (int tick = 0; tick < 2 || has_modal(); tick++) {
        assert_true(tick < 2000);
        const wu_dialogue *dialogue = wu_get(world, wu_game_entity(world), &wu_dialogue_component);
        bool was_hurried = wu_is_hurried(world), skips = tick >= skip_from;
        wu_input input = {0};
        input.amounts[0][WU_CANCEL] = skips ? WU_FULL : 0;
        if (dialogue && tick % pace == 0 && (!skips || dialogue->asking))
            input.amounts[0][WU_CONFIRM] = WU_FULL;
        assert_true(wu_play_step(&run, &input));
        int requests;
        wu_requests(world, &requests);
        if (!was_hurried || !wu_is_hurried(world)) continue;
        hurried++;
        assert_int_equal(requests, 0);
        assert_null(wu_get(world, wu_game_entity(world), &wu_dialogue_component));
    }
    assert_int_equal(wu_script_errors(world), 0);
    return hurried;
}

static void a_skip_at_any_tick_leaves_what_watching_does(void **state) {
    for (int sort = IN_DATA; sort <= IN_LUA; sort++) {
        write_story(sort);
        assert_int_equal(sit_through(25, NEVER), 0);
        const char *watched = outcome();
        assert_contains(watched, "paid");
        assert_contains(watched, "pass");
        int length = (int)wu_tick(world), skips = 0;
        for (int tick = 0; tick < length; tick++) {
            wu_play_seek(&run, 0);
            skips += sit_through(25, tick) > 0;
            assert_string_equal(outcome(), watched);
        }
        assert_true(skips > length / 2);
        for (int pace = 2; pace < 100; pace += 13) {
            wu_play_seek(&run, 0);
            sit_through(pace, NEVER);
            assert_string_equal(outcome(), watched);
        }
    }
}

static void a_line_holds_the_timeline(void **state) {
    write_story(IN_DATA);
    hold("", 60);
    wu_fixed at_the_line = position_of("keeper").x;
    assert_true(at_the_line > wu_whole(60));
    hold("", 300);
    assert_int_equal(position_of("keeper").x, at_the_line);
    assert_int_equal(count_named("coin"), 0);
    assert_int_equal(veil().a, 0);
}

static void a_skipped_cutscene_replays_and_rewinds(void **state) {
    for (int sort = IN_DATA; sort <= IN_LUA; sort++) {
        write_story(sort);
        run.desc.paranoid = true;
        assert_true(sit_through(25, 30) > 0);
        uint64_t hash = hash_now();
        int64_t end = wu_tick(world);
        assert_true(wu_play_write(&run, "run.replay", &test_problems));
        assert_int_equal(hash_of_replay("run.replay"), hash);
        wu_play_seek(&run, 75);
        wu_play_seek(&run, end);
        assert_int_equal(hash_now(), hash);
    }
}

static void a_reload_at_any_point_lets_the_story_end(void **state) {
    for (int sort = IN_DATA; sort <= IN_LUA; sort++) {
        for (int presses = 0; presses < 14; presses++) {
            write_story(sort);
            for (int i = 0; i < presses; i++) {
                hold("", 24);
                hold("confirm", 1);
            }
            assert_true(wu_play_reload(&run, &test_problems));
            world = run.game->world;
            sit_through(25, NEVER);
            assert_contains(outcome(), "paid");
            hold("", 30);
            assert_int_equal(veil().a, 0);
        }
    }
}

static void a_reload_that_drops_a_coroutine_gives_the_controls_back(void **state) {
    open_run("{}");
    wu_buffer reply = {0};
    assert_true(wu_play_command(
        &run, "cutscene(function() game:fade('out') game:ask('Well?', {'a'}) end)", &reply));
    free(reply.bytes);
    hold("", 80);
    assert_true(has_modal());
    assert_true(wu_play_reload(&run, &test_problems));
    world = run.game->world;
    hold("", 30);
    assert_false(has_modal());
    assert_int_equal(veil().a, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(a_skip_at_any_tick_leaves_what_watching_does),
        RUN_TEST(a_line_holds_the_timeline),
        RUN_TEST(a_skipped_cutscene_replays_and_rewinds),
        RUN_TEST(a_reload_at_any_point_lets_the_story_end),
        RUN_TEST(a_reload_that_drops_a_coroutine_gives_the_controls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
