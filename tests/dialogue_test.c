// Lines, questions, the box that shows them, and what the player uses to start them.
#include "support/script.h"
#include "support/story.h"

#include "blocks/sound/sound.h"
#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"
#include "world/requests.h"

static const char *shown(void) {
    wu_buffer lines = {0};
    wu_read_widgets(world, WU_NOBODY, &lines);
    for (char *at = lines.bytes; (at = strchr(at, '\n'));) *at = at[1] ? '|' : 0;
    return wu_arena_adopt(&test_arena, lines.bytes, lines.length + 1);
}

// The player stands just left of the keeper, and faces it.
static void open_gate(const char *actions) {
    put_json("face.pixels.json",
             "{'format': 1, 'palette': {'a': '#fff'}, 'frames': {'calm': ['a'], "
             "'angry': ['a'], 'angry_talking': ['a']}}");
    open_scene(
        "{'tileset': 'test.tileset.json', 'layers': [{'rows': ['........', '########']}], "
        "'entities': [{'name': 'player', 'at': [24, 16], 'components': {'body': {'size': [8, "
        "8]}, 'platformer': {}}}, {'name': 'keeper', 'at': [36, 16], 'components': {'body': "
        "{'size': [8, 8]}, 'interactable': {}, 'blackboard': {'toll': 3}, 'speaker': {'name': "
        "'Ada', 'portrait': 'face.pixels.json', 'mood': 'calm', 'voice': "
        "'stock/sounds/talk.synth.json'}}, 'rules': [{'on': 'interacted', 'run': [%s]}]}]}",
        actions);
    play("2");
}

static void tell(const char *body) {
    lua(wu_arena_format(
        &test_arena, "keeper = world.find('keeper') task = keeper:start(function() %s end)", body));
}

static void letters_come_at_the_chosen_speed_and_confirm_completes_then_advances(void **state) {
    open_gate("");
    lua("if not game.options then game:add('options') end game.options.text_speed = 30");
    tell(
        "keeper:say('That will be {toll} coins, {who}.', {values = {who = '[wave]'}}) print('read')");
    play("11");
    assert_string_equal(shown(), "Ada|That will be 3 coins, [wave].");
    assert_lua("game.dialogue.box.typewriter.shown", "5");
    play("1 confirm; 30");
    assert_lua("game.dialogue.box.typewriter.complete", "true");
    assert_logged("");
    play("1 confirm; 3");
    assert_logged("read");
    assert_false(has_modal());
}

static void a_long_line_is_paged(void **state) {
    open_gate("");
    tell("keeper:say(('many words '):rep(30)) print('read')");
    play("1; 1 confirm; 1; 1 confirm; 1");
    assert_lua("game.dialogue.box.typewriter.page", "1");
    assert_logged("");
}

static void lines_queue_and_the_box_stays_between_them(void **state) {
    open_gate("");
    tell("keeper:say('one') keeper:say('three')");
    lua("game:start(function() game:say('two') end)");
    play("1");
    wu_entity box = wu_top_screen(world);
    const char *const expected[] = {"Ada|one", "two", "Ada|three"};
    for (int i = 0; i < WU_COUNT(expected); i++) {
        assert_true(wu_alive(world, box));
        assert_string_equal(shown(), expected[i]);
        play("20; 1 click");
    }
}

static void a_question_gives_lua_its_answer(void **state) {
    open_gate("");
    tell(
        "print(keeper:ask('Well?', {'pay', 'refuse'})) print(keeper:ask('Sure?', {{key = 'y', text "
        "= 'Yes, {n}'}}, {values = {n = 2}}))");
    play("1; 1 confirm; 1; 1 confirm; 1; 1 confirm; 1 cancel; 20");
    assert_string_equal(shown(), "pay|refuse|Ada|Well?");
    play("1 down; 1; 1 confirm; 40");
    assert_logged("refuse");
    assert_string_equal(shown(), "Yes, 2|Ada|Sure?");
}

static void a_question_in_data_runs_the_branch_that_is_clicked(void **state) {
    open_gate("{'do': 'ask', 'text': 'Well?', 'choices': [{'key': 'bribe', 'test': {'is': 'flag', "
              "'name': 'paid'}}, 'leave', {'key': 'pay', 'run': [{'do': 'say', 'text': 'Thanks.'}, "
              "{'do': 'set_flag', 'name': 'paid'}]}]}, {'do': 'count', 'name': 'talks'}");
    play("1 confirm; 40");
    assert_string_equal(shown(), "leave|pay|Ada|Well?");
    wu_widget_tree tree = wu_arrange(world, NULL);
    wu_rect pay = wu_outside(&tree.items[wu_index_in(&tree, wu_focus(world)) + 1]);
    wu_tree_free(&tree);
    play("2 click @%d,%d; 1 @%d,%d; 30", pay.x + 2, pay.y + 2, pay.x + 2, pay.y + 2);
    assert_string_equal(shown(), "Ada|Thanks.");
    assert_lua("game.blackboard.talks", "nil");
    play("1 confirm; 5");
    assert_lua("game.blackboard.paid, game.blackboard.talks", "true, 1");
}

static void a_mood_is_the_lines_or_else_the_speakers(void **state) {
    open_gate("");
    tell("keeper:say('Grrrrrrr', {mood = 'angry'}) keeper:say('Hm') keeper.speaker.mood = 'angry' "
         "keeper:say('Oh')");
    const char *const moods[] = {"angry_talking", "angry", "calm", "angry"};
    const char *const inputs[] = {"3", "20", "1 confirm; 20", "1 confirm; 20"};
    for (int i = 0; i < WU_COUNT(moods); i++) {
        play("%s", inputs[i]);
        assert_non_null(strstr(lua("game.dialogue.box.blackboard.mood .. '.'"),
                               wu_arena_format(&test_arena, "%s.", moods[i])));
    }
}

static void a_voice_blips_only_while_letters_come(void **state) {
    open_gate("");
    tell("keeper:say('Hello there')");
    int blips[2] = {0};
    for (int tick = 0, count; tick < 60; tick++, blips[tick > 30] += count) {
        play("1");
        wu_requests(world, &count);
    }
    assert_in_range(blips[0], 3, 5);
    assert_int_equal(blips[1], 0);
}

static void the_box_makes_way_for_the_player(void **state) {
    open_gate("");
    tell("keeper:say('a') world.find('player').transform.position = {200, 150} keeper:say('b')");
    play("10");
    assert_lua("game.dialogue.at_top", "false");
    play("1 confirm");
    assert_lua("game.dialogue.at_top", "true");
}

static void the_choices_make_way_for_the_player(void **state) {
    const struct {
        const char *place, *choice, *side, *at_top;
    } cases[] = {
        {"{30, 124}", "yes", "\"right\"", "false"},
        {"{290, 124}", "yes", "\"left\"", "false"},
        {"{160, 124}", "a choice that is so long that it reaches from side to side", "\"right\"",
         "true"},
    };
    open_scene("{'entities': [{'name': 'player'}, {'name': 'keeper'}]}");
    for (int i = 0; i < WU_COUNT(cases); i++) {
        tell(wu_arena_format(
            &test_arena,
            "world.find('player').transform.position = %s keeper:ask('?', {'%s', 'no'})",
            cases[i].place, cases[i].choice));
        play("30");
        assert_lua("game.dialogue.box.blackboard.side", cases[i].side);
        assert_lua("game.dialogue.at_top", cases[i].at_top);
        play("1 confirm; 5");
    }
}

static void a_line_goes_with_its_coroutine(void **state) {
    open_gate("");
    tell("keeper:ask('Well?', {'a'})");
    play("40");
    lua("task:cancel()");
    play("4");
    assert_false(has_modal());
}

static void a_cutscene_that_begins_under_an_open_box_leaves_it_the_input(void **state) {
    open_gate("");
    tell("keeper:say('a') cutscene(function() keeper:say('b') end) print('over')");
    play("9; 1 confirm; 9; 1 confirm; 5");
    assert_logged("over");
    assert_false(has_modal());
}

static void one_key_talks_and_closes_and_never_jumps_or_reopens(void **state) {
    open_gate("{'do': 'count', 'name': 'talks'}, {'do': 'say', 'text': 'Hi'}");
    play("9 confirm jump; 20; 30 confirm jump; 10");
    assert_int_equal(events_seen("jumped"), 0);
    assert_lua("game.blackboard.talks", "1");
    assert_false(has_modal());
    play("1 confirm jump");
    assert_lua("game.blackboard.talks", "2");
}

static void only_the_nearest_that_is_faced_is_used(void **state) {
    open_scene(
        "{'rules': [{'on': 'interacted', 'run': [{'do': 'despawn', 'target': 'sender'}]}], "
        "'entities': [{'name': 'player', 'components': {'body': {'size': [8, 8]}, 'top_down': "
        "{}}}, {'name': 'far', 'at': [15, -4], 'components': {'interactable': {}}}, {'name': "
        "'second', 'at': [12, -4], 'components': {'interactable': {}}}, {'name': 'first', "
        "'at': [8, -4], 'components': {'interactable': {}}}, {'name': 'behind', 'at': [-6, "
        "-4], 'components': {'interactable': {}}}]}");
    play("1");
    assert_lua(
        "world.find('first').interactable.offered, world.find('second').interactable.offered",
        "true, false");
    play("1 confirm");
    assert_false(wu_find(world, "first").generation);
    named("second");
    play("1; 1 confirm; 1; 1 confirm");
    assert_false(wu_find(world, "second").generation);
    named("far");
    named("behind");
}

static void a_games_own_box_may_pause_the_world(void **state) {
    put_json("stock/dialogue.prefab.json",
             "{'format': 1, 'components': {'modal': {'pauses': true}, 'text': '> {text:line}'}}");
    open_gate("");
    tell("keeper:say('a') keeper:say('b') print('over')");
    play("5");
    wu_entity box = wu_top_screen(world);
    assert_false(wu_world_runs(world));
    assert_string_equal(shown(), "> a");
    play("1 confirm; 5");
    assert_true(wu_alive(world, box));
    assert_string_equal(shown(), "> b");
    play("1 confirm; 5");
    assert_logged("over");
}

static void the_games_own_story_goes_on_through_a_change_of_scene(void **state) {
    open_gate("");
    lua("game:start(cutscene, function() game:go_to_scene({fade = 0.1}) game:say('a', {who = "
        "'nobody'}) print(world.find('keeper'):ask('b', {'c'})) end)");
    wu_entity first_scene = wu_scene_entity(world);
    play("30");
    assert_false(wu_alive(world, first_scene));
    assert_string_equal(shown(), "a");
    play("1 confirm; 30; 1 confirm; 15");
    assert_logged("c");
    assert_false(has_modal());
}

static void a_menu_over_the_box_keeps_its_presses(void **state) {
    put_json("menu.prefab.json", "{'format': 1, 'components': {'button': 'OK'}}");
    open_gate("");
    tell("keeper:say('a') print('over')");
    play("9");
    lua("game:open_screen('menu.prefab.json')");
    play("1; 1 confirm; 1; 1 cancel; 5");
    assert_logged("");
    play("1 confirm; 5");
    assert_logged("over");
}

static void stories_that_run_away_are_stopped(void **state) {
    put_json("a.cutscene.json",
             "{'format': 1, 'tracks': [{'actions': [{'run': [{'do': 'play_cutscene', "
             "'cutscene': 'a.cutscene.json'}]}]}]}");
    open_gate("");
    lua("game:play_cutscene('a.cutscene.json')");
    assert_false(wu_game_step(game, &(wu_input){0}, &test_problems));
    assert_problem("game-failed", "one that starts itself");
    wu_problems_free(&test_problems);
    open_gate("");
    lua("for i = 1, 256 do game:start(game.say, game, 'a') end game:after(0, function() game:say('a') end)");
    assert_false(wu_game_step(game, &(wu_input){0}, &test_problems));
    assert_problem("game-failed", "lines wait to be read");
}

static void mistakes_in_a_question_are_named(void **state) {
    assert_false(try_scene("{'build': [{'do': 'ask', 'text': 'a', 'choices': []}, {'do': 'ask', "
                           "'text': 'a', 'choices': ['x', 'x']}]}"));
    assert_problem("out-of-range", "has 0 choices");
    assert_problem("duplicate-id", "two choices have the key");
}

static void a_mood_that_is_not_there_gives_the_usual_face(void **state) {
    open_gate("");
    tell("keeper:say('Oh', {mood = 'sad'})");
    play("20");
    assert_string_equal(shown(), "Ada|Oh");
    assert_non_null(strstr(lua("game.dialogue.box.blackboard.mood"), "calm"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(letters_come_at_the_chosen_speed_and_confirm_completes_then_advances),
        GAME_TEST(a_long_line_is_paged),
        GAME_TEST(lines_queue_and_the_box_stays_between_them),
        GAME_TEST(a_question_gives_lua_its_answer),
        GAME_TEST(a_question_in_data_runs_the_branch_that_is_clicked),
        GAME_TEST(a_mood_is_the_lines_or_else_the_speakers),
        GAME_TEST(a_voice_blips_only_while_letters_come),
        GAME_TEST(the_box_makes_way_for_the_player),
        GAME_TEST(the_choices_make_way_for_the_player),
        GAME_TEST(a_line_goes_with_its_coroutine),
        GAME_TEST(a_cutscene_that_begins_under_an_open_box_leaves_it_the_input),
        GAME_TEST(one_key_talks_and_closes_and_never_jumps_or_reopens),
        GAME_TEST(only_the_nearest_that_is_faced_is_used),
        GAME_TEST(a_games_own_box_may_pause_the_world),
        GAME_TEST(the_games_own_story_goes_on_through_a_change_of_scene),
        GAME_TEST(a_menu_over_the_box_keeps_its_presses),
        GAME_TEST(stories_that_run_away_are_stopped),
        GAME_TEST(mistakes_in_a_question_are_named),
        GAME_TEST(a_mood_that_is_not_there_gives_the_usual_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
