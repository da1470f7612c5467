// Who hears the input, what outlives a scene, requests and their answers, and the stock files.
#include "support/logic.h"

#include "play/play.h"
#include "world/requests.h"

#define ON_PRESS(action, actions)                                                                  \
    "{'when':{'is':'pressed','action':'" action "'},'run':[" actions "]}"
#define SPAWN(name) "{'do':'spawn','prefab':'" name ".prefab.json'}"

static void open_menu_game(bool pauses) {
    put_json("menu.prefab.json",
             "{'name':'menu','components':{'modal':{'pauses':%s}},'rules':[" ON_PRESS(
                 "confirm", COUNT("menu") ",{'do':'despawn'}") "]}",
             pauses ? "true" : "false");
    open_scene("{'entities':[{'name':'runner','components':{'drift':{'velocity':[60,0]}}}],"
               "'rules':[" ON_PRESS("confirm", COUNT("scene") "," SPAWN("menu")) "]}");
}

static void one_press_is_heard_by_a_menu_or_by_the_world_but_never_by_both(void **state) {
    open_menu_game(false);
    play("5 confirm");
    assert_true(counter("scene") == 1 && counter("menu") == 0);
    play("1; 5 confirm jump right");
    assert_true(counter("scene") == 1 && counter("menu") == 1 && !exists("menu"));
    assert_true(wu_held(world, 0, WU_RIGHT) && !wu_held(world, 0, WU_JUMP));
    play("1; 1 confirm");
    assert_int_equal(counter("scene"), 2);
    assert_int_equal(position_of("runner").x, wu_whole(13));
}

static void a_menu_that_pauses_does_so_for_as_long_as_it_lasts(void **state) {
    open_menu_game(true);
    play("1 confirm; 20; 1 confirm; 3");
    assert_int_equal(position_of("runner").x, wu_whole(4));
}

static void a_lasting_entity_outlives_its_scene(void **state) {
    put_json("next.scene.json", "{}");
    open_scene("{'entities':[{'name':'kept','components':{'lasting':{}}},{'name':'lost'}],"
               "'rules':[" ON_PRESS("up", "{'do':'go_to_scene','scene':'next.scene.json'}") "]}");
    play("1 up; 1");
    assert_true(exists("kept") && !exists("lost"));
}

static void a_stock_file_is_there_until_the_game_has_its_own(void **state) {
    static const char scene[] =
        "{'entities':[{'components':{'sprite':{'sheet':'stock/hero.pixels.json'}}}]}";
    open_scene("%s", scene);
    put_file("stock/hero.pixels.json", "{");
    assert_false(try_scene("%s", scene));
    assert_false(try_scene("{'extends':'stock/heor.pixels.json'}"));
    assert_problem("missing-file", "did you mean \"stock/hero.pixels.json\"");
}

typedef struct {
    int32_t number;
} echo;

static const char question[] = "question";
static const wu_field echo_fields[] = {WU_FIELD(echo, number, .help = "What was asked, plus 1.")};

static void ask_on_jump(wu_world *asker) {
    if (wu_pressed(asker, 0, WU_JUMP)) wu_ask_for(asker, question, &(echo){41}, sizeof(echo));
}

static void hear_echo(wu_world *asker, const void *data) {
    wu_remember(asker, wu_game_entity(asker), wu_intern(wu_world_registry(asker), "echo"),
                (wu_value){WU_NUMBER, .number = ((const echo *)data)->number});
}

static void add_echo(wu_registry *registry) {
    static const wu_system system = {"asking", WU_PHASE_CONTROL, ask_on_jump};
    static const wu_answer answer = {{WU_STRUCT("echo", echo, echo_fields)}, hear_echo};
    wu_add_system(registry, &system);
    wu_add_answer(registry, &answer);
}

static void serve_echo(void *served, wu_play *asker) {
    int count;
    const wu_request *requests = wu_requests(asker->game->world, &count);
    if (!count || requests[0].kind != question) return;
    ++*(int *)served;
    wu_play_answer(asker, "echo",
                   json_pack("{si}", "number", ((const echo *)requests[0].data)->number + 1));
}

static double standing_clock(void) {
    return 0;
}

static void an_answer_is_replayed_and_rewound_without_asking_again(void **state) {
    put_json("main.scene.json", "{}");
    put_json("game.json", "{'scene':'main.scene.json'}");
    wu_play_desc desc = {{".", .add_blocks = add_echo}, .ticks = -1, .clock = standing_clock};
    wu_play live, again;
    int served = 0;
    assert_true(wu_play_open(&live, &desc, &test_problems));
    wu_play_add_service(&live, (wu_service){&served, serve_echo});
    for (int i = 0; i < 9; i++)
        wu_play_step(&live, &(wu_input){.amounts[0][WU_JUMP] = i == 4 ? WU_FULL : 0});
    world = live.game->world;
    wu_play_seek(&live, 3);
    assert_int_equal(counter("echo"), 0);
    wu_play_seek(&live, 9);
    assert_true(counter("echo") == 42 && served == 1);
    assert_true(wu_play_write(&live, "a.replay", &test_problems));

    desc.replay = "a.replay";
    assert_true(wu_play_open(&again, &desc, &test_problems));
    while (wu_play_step(&again, &(wu_input){0})) continue;
    assert_no_problems();
    assert_int_equal(wu_game_hash(again.game), wu_game_hash(live.game));
    wu_play_close(&live);
    wu_play_close(&again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(one_press_is_heard_by_a_menu_or_by_the_world_but_never_by_both),
        GAME_TEST(a_menu_that_pauses_does_so_for_as_long_as_it_lasts),
        GAME_TEST(a_lasting_entity_outlives_its_scene),
        GAME_TEST(a_stock_file_is_there_until_the_game_has_its_own),
        TEST(an_answer_is_replayed_and_rewound_without_asking_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
