#include "support/logic.h"

#include "play/play.h"
#include "windup/actions.h"
#include "windup/physics.h"

static void a_sequence_runs_in_place_and_may_wait(void **state) {
    open_scene("{'build': [" TRACE(1) ", {'do': 'sequence', 'run': [" TRACE(
        2) ", {'do': 'wait', 'seconds': 0}, " TRACE(3) "]}, " TRACE(4) "]}");
    assert_int_equal(counter("trace"), 12);
    play("1");
    assert_int_equal(counter("trace"), 1234);
}

static void a_choice_follows_its_weights(void **state) {
    open_scene(
        "{'build': [{'do': 'start_timer', 'name': 't', 'seconds': 0, 'repeat': true}],"
        " 'rules': [{'on': 'timer_ended', 'run': [{'do': 'choose', 'of': [{'weight': 0, 'run': [" COUNT(
            "never") "]},"
                     " {'weight': 3, 'run': [" COUNT("often") "]}, [" COUNT(
                         "seldom") "]]}, {'do': 'choose', 'of': []}]}]}");
    play("2000");
    assert_int_equal(counter("never"), 0);
    assert_int_equal(counter("often") + counter("seldom"), 2000);
    assert_in_range(counter("seldom"), 430, 570);
}

static void components_are_added_patched_and_removed(void **state) {
    open_scene(
        "{'entities': [{'name': 'a', 'build': [{'do': 'add', 'component': 'body', 'with': {'size': [3, 4]}},"
        " {'do': 'add', 'component': 'body', 'with': {'gravity_scale': 0}}],"
        " 'rules': [{'when': " HELD(
            "up") ", 'run': [{'do': 'remove', 'component': 'body'}]},"
                  " {'when': {'is': 'not', 'test': {'is': 'has', 'component': 'body'}}, 'run': [" COUNT(
                      "gone") "]}]}]}");
    play("5");
    const wu_body *body = component_of("a", &wu_body_component);
    assert_true(body->size.x == wu_whole(3) && body->gravity_scale == 0 && !counter("gone"));
    play("1 up");
    assert_int_equal(counter("gone"), 1);
}

static void values_pass_between_fields_events_and_blackboards(void **state) {
    open_scene(
        "{'entities': [{'name': 'b', 'at': [7, 0]}, {'name': 'a', 'components': {'blackboard': {'mood': 'calm'}}, 'build': ["
        " {'do': 'set_counter', 'name': 'shared', 'to': 5},"
        " {'do': 'remember', 'name': 'x', 'value': {'field': 'transform.position.x', 'of': 'b'}},"
        " {'do': 'set', 'field': 'transform.position.y', 'from': '$x'},"
        " {'do': 'set', 'field': 'transform.position.y', 'from': '$mood'},"
        " {'do': 'change', 'field': 'transform.position.y', 'times': '$shared'},"
        " {'do': 'remember', 'name': 'luck', 'value': {'between': [10, 20]}},"
        " {'do': 'send', 'event': 'e', 'detail': 'angry', 'amount': '$x'}], 'rules': ["
        " {'on': 'e', 'run': [{'do': 'wait', 'seconds': 0}, {'do': 'count', 'name': 'n', 'by': {'event': 'amount'}},"
        "  {'do': 'remember', 'name': 'mood', 'value': {'event': 'detail'}}, {'do': 'forget', 'name': 'x'}]},"
        " {'when': {'is': 'compare', 'value': '$mood', 'equals': 'angry'}, 'test': {'is': 'compare', 'value': '$n', 'above': '$shared'},"
        "  'run': [{'do': 'set_flag', 'name': 'seen'}]}]}]}");
    assert_int_equal(position_of("a").y, wu_whole(35));
    assert_in_range((int)value_of(named("a"), "luck").number, 10, 19);
    play("1");
    assert_int_equal(counter("seen"), 0);
    play("1");
    assert_int_equal(counter("n"), 7);
    assert_int_equal(value_of(wu_game_entity(world), "seen").sort, WU_BOOL);
    assert_int_equal(value_of(named("a"), "x").sort, WU_NOTHING);
}

static void any_value_can_be_shown(void **state) {
    open_scene("{'name': 'hall', 'components': {'blackboard': {'t': 'hi', 'b': true, 'n': 2.5}},"
               " 'build': [{'do': 'remember', 'name': 'e', 'value': {'entity': 'self'}}]}");
    static const char *const pairs[][2] = {
        {"t", "hi"}, {"b", "true"}, {"n", "2.50"}, {"e", "hall"}, {"none", "0"}};
    char scratch[32];
    for (int i = 0; i < WU_COUNT(pairs); i++)
        assert_string_equal(wu_show_value(world, value_of(named("hall"), pairs[i][0]), scratch),
                            pairs[i][1]);
}

static void a_remembered_entity_is_a_target_until_it_goes(void **state) {
    open_scene(
        "{'entities': [{'name': 'mouse', 'build': [{'do': 'send', 'event': 'squeak', 'target': 'cat'}]},"
        " {'name': 'cat', 'rules': [{'on': 'squeak', 'run': [{'do': 'remember', 'name': 'prey', 'value': {'entity': 'other'}}]},"
        " {'when': " HELD("up") ", 'test': {'is': 'compare', 'value': '$prey'},"
                                "  'run': [{'do': 'despawn', 'target': '$prey'}, " COUNT(
                                    "meals") "]}]}]}");
    play("1; 1 up; 1; 1 up");
    assert_false(exists("mouse"));
    assert_int_equal(counter("meals"), 1);
}

static void a_timer_ends_repeats_and_may_cancel_itself(void **state) {
    open_scene(
        "{'build': [{'do': 'start_timer', 'name': 'beat', 'seconds': 0.1, 'repeat': true},"
        " {'do': 'start_timer', 'name': 'once', 'seconds': 9}, {'do': 'start_timer', 'name': 'once', 'seconds': 0.5}], 'rules': ["
        " {'on': 'timer_ended', 'detail': 'beat', 'run': [" COUNT(
            "beats") ", {'do': 'if',"
                     "  'test': {'is': 'counter', 'name': 'beats', 'at_least': 3}, 'then': [{'do': 'cancel_timer', 'name': 'beat'}]}]},"
                     " {'when': {'is': 'not', 'test': {'is': 'timer', 'name': 'once'}}, 'run': [" COUNT(
                         "over") "]}]}");
    play("29");
    assert_true(counter("beats") == 3 && counter("over") == 0);
    play("1");
    assert_int_equal(counter("over"), 1);
    play("600");
    assert_int_equal(events_seen("timer_ended"), 0);
}

static void releases_and_sticks_can_be_tested(void **state) {
    open_scene("{'rules': [{'when': {'is': 'released', 'action': 'jump'}, 'run': [" COUNT(
        "released") "]},"
                    " {'when': {'is': 'axis', 'below': -0.25}, 'run': [" COUNT("tilted") "]}]}");
    play("3 jump left=20; 3 jump right");
    assert_true(!counter("released") && !counter("tilted"));
    play("1 left=30");
    assert_true(counter("released") && counter("tilted"));
}

static bool plays_as_debug(wu_play_desc desc) {
    wu_play run;
    desc.game.path = ".";
    desc.ticks = 1;
    assert_true(wu_play_open(&run, &desc, &test_problems));
    assert_true(wu_play_step(&run, &(wu_input){0}) && wu_play_save(&run));
    const wu_world *played = run.game->world;
    bool debug =
        wu_recall(played, wu_game_entity(played), wu_interned(wu_world_registry(played), "n")).sort;
    wu_play_close(&run);
    return debug;
}

static void debug_is_off_unless_the_run_or_its_replay_says_so(void **state) {
    open_scene("{'build': [{'do': 'if', 'test': {'is': 'debug'}, 'then': [" COUNT("n") "]}]}");
    assert_false(plays_as_debug((wu_play_desc){0}));
    assert_true(plays_as_debug((wu_play_desc){.game.debug = true, .record = "a.replay"}));
    assert_true(plays_as_debug((wu_play_desc){.replay = "a.replay"}));
}

static void put_chest(void) {
    put_json(
        "chest.prefab.json",
        "{'components': {'blackboard': {'gold': 1, 'door': ''}}, 'build': ["
        " {'do': 'count', 'name': 'total', 'by': '$gold'}, {'do': 'despawn', 'target': '$door'}]}");
}

static void build_sees_the_values_of_a_placement_or_a_spawn(void **state) {
    put_chest();
    open_scene(
        "{'entities': ['chest.prefab.json', {'prefab': 'chest.prefab.json', 'components': {'blackboard': {'gold': 20}}}],"
        " 'components': {'blackboard': {'rich': 300}}, 'build': [{'do': 'if', 'test': {'is': 'has', 'component': 'transform', 'target': 'player'}, 'then': [" COUNT(
            "early") "]},"
                     " {'do': 'spawn', 'prefab': 'chest.prefab.json', 'name': 'player', 'blackboard': {'gold': '$rich'}, 'remember_as': 'last'}]}");
    assert_int_equal(counter("total"), 321);
    assert_int_equal(counter("early"), 0);
    assert_true(wu_same(value_of(wu_scene_entity(world), "last").entity, named("player")));
}

static void a_map_gives_values_and_marks_places(void **state) {
    put_chest();
    put_json("egg.prefab.json", "{'name': 'egg'}");
    put_file(
        "map.tmx",
        "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'><objectgroup>"
        "<object id='1' name='nest' x='5' y='9'><point/></object><object id='2' name='gate' type='egg' x='0' y='0'/>"
        "<object id='3' name='box' type='chest' x='0' y='0'><properties><property name='gold' value='40'/>"
        "<property name='door' type='object' value='2'/><property name='blackboard.new' type='bool' value='true'/>"
        "</properties></object></objectgroup></map>");
    open_scene(
        "{'map': 'map.tmx', 'build': [{'do': 'spawn', 'prefab': 'egg.prefab.json', 'near': 'nest', 'offset': [1, 0]}]}");
    assert_int_equal(counter("total"), 40);
    assert_false(exists("gate"));
    assert_true(value_of(named("box"), "new").truth);
    assert_true(position_of("egg").x == wu_whole(6) && position_of("egg").y == wu_whole(9));
    check_game();
    assert_no_problems();
}

static void a_scene_switches_systems_until_it_ends(void **state) {
    put_json("game.json",
             "{'scene': 'main.scene.json', 'components': {'systems': {'drift': false}}}");
    open_scene(
        "{'entities': [{'name': 'a', 'components': {'drift': {'velocity': [60, 0]}}}], 'rules': ["
        " {'when': " HELD("up") ", 'run': [{'do': 'switch_system', 'system': 'drift'}]},"
                                " {'when': " HELD("down") ", 'run': [{'do': 'go_to_scene'}]}]}");
    play("5; 1 up; 3");
    assert_int_equal(position_of("a").x, wu_whole(3));
    play("1 down; 5");
    assert_int_equal(position_of("a").x, 0);
}

static void a_switch_is_part_of_the_hash(void **state) {
    open_scene("{'components': {'systems': {'drift': true}}}");
    uint64_t on = wu_game_hash(game);
    open_scene("{'components': {'systems': {'drift': false}}}");
    assert_int_not_equal(wu_game_hash(game), on);
}

static void the_environment_changes_only_in_what_is_given(void **state) {
    open_scene(
        "{'build': [{'do': 'set_environment', 'to': {'gravity': [0, 5]}}, {'do': 'set_environment', 'to': {'background': '#f00'}}]}");
    assert_int_equal(wu_environment_of(world)->gravity.y, wu_whole(5));
    assert_int_equal(wu_environment_of(world)->background.r, 255);
}

static void the_player_arrives_at_the_named_place(void **state) {
    put_json("hero.prefab.json", "{'name': 'player'}");
    put_json(
        "next.scene.json",
        "{'entities': [{'name': 'east', 'at': [90, 8]}], 'build': [{'do': 'spawn', 'prefab': 'hero.prefab.json'}],"
        " 'rules': [{'when': " HELD(
            "down") ", 'run': [{'do': 'go_to_scene'}]},"
                    " {'when': " HELD(
                        "left") ", 'run': [{'do': 'go_to_scene', 'arrive_at': 'west'}]}]}");
    open_scene(
        "{'components': {'blackboard': {'exit': 'east'}},"
        " 'rules': [{'on': 'scene_started', 'run': [{'do': 'go_to_scene', 'scene': 'next.scene.json', 'arrive_at': '$exit'}]}]}");
    play("1");
    assert_int_equal(position_of("player").x, wu_whole(90));
    play("1 down");
    assert_int_equal(position_of("player").x, 0);
    assert_false(wu_game_step(game, &(wu_input){.amounts[0][WU_LEFT] = WU_FULL}, &test_problems));
    assert_problem("game-failed", "no place \"west\"");
}

typedef struct {
    wu_name target;
} aimed;

static void run_lift(wu_world *in, wu_cast *cast, const void *data) {
    wu_teleport(in, wu_target(in, cast, ((const aimed *)data)->target), wu_vec_of(0, -WU_ONE, 0));
}

static bool is_late(wu_world *in, const wu_cast *cast, const void *data) {
    return wu_tick(in) >= 3;
}

static void add_own_blocks(wu_registry *registry) {
    static const wu_field fields[] = {WU_TARGET_FIELD(aimed, "self")};
    static const wu_action lift = {{WU_STRUCT("lift", aimed, fields)}, run_lift};
    static const wu_condition late = {{WU_STRUCT("late", aimed, fields)}, is_late};
    wu_add_action(registry, &lift);
    wu_add_condition(registry, &late);
}

static void a_game_adds_its_own_actions_and_conditions(void **state) {
    assert_false(try_scene(
        "{'entities': [{'name': 'a'}], 'rules': [{'when': {'is': 'late'}, 'run': [{'do': 'lift', 'target': 'a'}]}]}"));
    wu_problems_free(&test_problems);
    assert_true(try_desc((wu_game_desc){".", .add_blocks = add_own_blocks}));
    play("3");
    assert_int_equal(position_of("a").y, 0);
    play("1");
    assert_int_equal(position_of("a").y, -WU_ONE);
}

static void mistakes_are_found_at_load(void **state) {
    assert_false(try_scene("{'components': {'systems': {'rules': false}}, 'build': [\n"
                           "{'do': 'switch_system', 'system': 'drfit'},\n"
                           "{'do': 'add', 'component': 'body', 'with': {'sise': 1}},\n"
                           "{'do': 'remove', 'component': 'transform'},\n"
                           "{'do': 'wait', 'seconds': 'long'},\n"
                           "{'do': 'wait', 'seconds': -1},\n"
                           "{'do': 'remember', 'name': 'x', 'value': {'field': 'body.size'}},\n"
                           "{'do': 'remember', 'name': 'x', 'value': {'of': 'self'}}],\n"
                           "'rules': [{'on': 'changed', 'run': []}]}"));
    assert_problem("needed", ":1:29: ");
    assert_problem("unknown-block", ":2:35: \"drfit\" is not a system; did you mean \"drift\"?");
    assert_problem("unknown-key", ":3:45: ");
    assert_problem("unknown-block", ":4:31: only the engine");
    assert_problem("wrong-type", ":5:27: ");
    assert_problem("out-of-range", ":6:27: ");
    assert_problem("wrong-type", ":7:52: \"body.size\" is no number");
    assert_problem("conflict", ":8:42: ");
    assert_problem("missing-key", ":9:11: \"changed\" is raised only for what is observed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_sequence_runs_in_place_and_may_wait),
        GAME_TEST(a_choice_follows_its_weights),
        GAME_TEST(components_are_added_patched_and_removed),
        GAME_TEST(values_pass_between_fields_events_and_blackboards),
        GAME_TEST(any_value_can_be_shown),
        GAME_TEST(a_remembered_entity_is_a_target_until_it_goes),
        GAME_TEST(a_timer_ends_repeats_and_may_cancel_itself),
        GAME_TEST(releases_and_sticks_can_be_tested),
        GAME_TEST(debug_is_off_unless_the_run_or_its_replay_says_so),
        GAME_TEST(build_sees_the_values_of_a_placement_or_a_spawn),
        GAME_TEST(a_map_gives_values_and_marks_places),
        GAME_TEST(a_scene_switches_systems_until_it_ends),
        GAME_TEST(a_switch_is_part_of_the_hash),
        GAME_TEST(the_environment_changes_only_in_what_is_given),
        GAME_TEST(the_player_arrives_at_the_named_place),
        GAME_TEST(a_game_adds_its_own_actions_and_conditions),
        GAME_TEST(mistakes_are_found_at_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
