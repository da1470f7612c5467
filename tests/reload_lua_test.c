#include "support/edit.h"

#include "blocks/view/sprite.h"
#include "script/script.h"
#include "world/restraints.h"

#define ON_JUMP(actions)                                                                           \
    "'rules': [{'when': {'is': 'held', 'action': 'jump'}, 'run': [" actions "]}]"

static const char *lua(const char *text) {
    wu_buffer answer = {0};
    world = run.game->world;
    bool well = wu_script_evaluate(world, text, &answer);
    const char *kept = wu_arena_adopt(&test_arena, answer.bytes, answer.length + 1);
    if (!well) fail_msg("%s: %s", text, kept);
    return kept;
}

static void play_on(int ticks) {
    hold("", ticks);
    if (debugger.stop.title) fail_msg("%s", debugger.stop.text.bytes);
}

static void open_script(const char *source) {
    put_json("egg.prefab.json", "{'name': 'egg'}");
    put_file("a.lua", source);
    open_run("{'entities': [{'name': 'a', 'components': {'script': 'a.lua'}}]}");
}

static void edit_nothing(void) {
    edit("main.scene.json", "{", "{ ");
}

static void put_mana(const char *field) {
    put_json("types/m.lua", "define.component{name='mana', fields={{%s}}}", field);
}

static void a_tween_and_a_wait_end_when_their_field_changes_its_type(void **state) {
    static const char *const changes[][2] = {
        {"name='amount', type='text'", "e.mana.amount == nil or e.mana.amount == ''"},
        {"name='amount', type='vector'", "e.mana.amount.x == 0"},
        {"name='amount', type='number', list=true", "#e.mana.amount == 0"},
        {"name='other', type='number'", "e.mana.other == 0"},
    };
    for (int i = 0; i < WU_COUNT(changes); i++) {
        put_mana("name='amount', type='number'");
        put_json("later.lua", "return function(e) e:tween('mana.amount', {to=900, seconds=5}) end");
        open_run("{'entities': [{'name': 'e', 'components': {'mana': {}}, " ON_JUMP(
            "{'do': 'lua', 'module': 'later.lua'}, {'do': 'wait', 'seconds': 0.5},"
            " {'do': 'set', 'field': 'mana.amount', 'to': 7}") "}]}");
        hold("jump", 10);
        assert_string_equal(lua("world.find('e').mana.amount > 0"), "true");
        put_mana(changes[i][0]);
        edit("main.scene.json", "'set', 'field': 'mana.amount', 'to': 7", "'count', 'name': 'n'");
        play_on(40);
        const char *ask = wu_arena_format(
            &test_arena, "(function(e) return %s end)(world.find('e'))", changes[i][1]);
        assert_string_equal(lua(ask), "true");
    }
}

static void a_list_of_numbers_does_not_become_one_of_entities(void **state) {
    put_mana("name='all', type='number', list=true");
    open_run("{'entities': [{'name': 'e', 'components': {'mana': {}}}]}");
    lua("world.find('e').mana.all = {1}");
    edit("types/m.lua", "number", "entity");
    assert_string_equal(lua("#world.find('e').mana.all"), "0");
}

static void a_tween_that_a_script_began_in_play_keeps_its_course(void **state) {
    open_script("return {update = function(self) if input.pressed('jump') then\n"
                "self.entity:tween('transform.position.x', {to = 60, seconds = 1}) end end}");
    hold("jump", 20);
    edit("a.lua", "60", "600");
    play_on(10);
    assert_int_equal(wu_round(position_of("a").x), 30);
    play_on(40);
    assert_int_equal(position_of("a").x, wu_whole(60));
}

static void what_start_spawns_and_counts_is_there_once_and_follows_the_edit(void **state) {
    open_script(
        "return {start = function(self)\n"
        "self.egg = world.spawn('egg.prefab.json', {10, 0}) game:count('starts') end,\n"
        "update = function(self) if input.pressed('jump') then self.egg:despawn() end end}");
    play_on(5);
    edit_nothing();
    play_on(5);
    edit("a.lua", "10", "20");
    play_on(5);
    assert_true(count_named("egg") == 1 && counter("starts") == 1);
    assert_int_equal(position_of("egg").x, wu_whole(20));
    hold("jump", 1);
    edit_nothing();
    play_on(5);
    assert_int_equal(count_named("egg"), 0);
}

static void a_spawned_script_starts_again_with_the_values_that_it_was_given(void **state) {
    put_json("hen.prefab.json", "{'name': 'hen', 'components': {'script': 'hen.lua'}}");
    put_file("hen.lua",
             "return {start = function(self)\n"
             "for _ = 1, self.entity.blackboard.eggs do world.spawn('egg.prefab.json') end end}");
    open_script("return {update = function() if input.pressed('jump') then\n"
                "world.spawn('hen.prefab.json', {0, 0}, {eggs = 2}) end end}");
    hold("jump", 5);
    edit_nothing();
    play_on(5);
    assert_true(count_named("hen") == 1 && count_named("egg") == 2);
}

static void what_starts_with_the_scene_goes_on_from_the_wait_that_it_had_reached(void **state) {
    static const char *const scripts[] = {
        "return {start = function() for _ = 1, 3 do wait(0.2) lay() end end}",
        "return {start = function(self) for i = 1, 3 do self.entity:after(0.2 * i, lay) end end}",
        "return {start = function() scene:start(function() for _ = 1, 3 do wait(0.2) lay() end end) end}",
        ("return {initial = 'x', states = {x = {enter = function() lay() wait(0.4) return 'y' end},\n"
         "y = {enter = function() lay() wait(0.2) lay() end}}}"),
    };
    for (int i = 0; i < WU_COUNT(scripts); i++) {
        open_script(wu_arena_format(
            &test_arena,
            "local function lay() world.spawn('egg.prefab.json') game:count('laid') end\n%s",
            scripts[i]));
        static const int eggs[] = {1, 2, 3, 3, 3};
        play_on(6);
        for (int j = 0; j < WU_COUNT(eggs); j++) {
            play_on(12);
            if (count_named("egg") != eggs[j] || counter("laid") != eggs[j])
                fail_msg("script %d has laid %d after %d reloads", i, count_named("egg"), j);
            edit_nothing();
            assert_int_equal(run.dropped.length, 0);
        }
    }
}

static void a_test_that_was_long_waited_for_counts_as_one_wait(void **state) {
    open_script(
        "return {start = function() wait_for(function() return input.held('jump') end)\n"
        "game:count('begun') wait(0.5) game:count('half') wait(0.5) game:count('ended') end}");
    play_on(100);
    hold("jump", 5);
    edit_nothing();
    play_on(30);
    assert_true(counter("begun") == 1 && counter("half") == 1 && counter("ended") == 0);
    play_on(30);
    assert_true(counter("ended") == 1);
}

static void a_loop_that_an_error_ended_runs_once_it_is_mended(void **state) {
    open_script(
        "return {start = function() while true do wait(0.1) game:count('n') error() end end}");
    hold("", 10);
    edit("a.lua", "error()", "");
    tap(WU_KEY_PAUSE);
    double before = counter("n");
    play_on(12);
    assert_true(counter("n") == before + 2);
}

static void open_cutscene(const char *body) {
    put_json("cut.lua", "return function() %s end", body);
    open_run(
        "{'components': {'systems': {'scenery': false}}, 'entities': [{'name': 'a', 'components': {'sprite': {'sheet': 'dot.png'}}}], " ON_JUMP(
            "{'do': 'lua', 'module': 'cut.lua'}") "}");
}

static void put_dot(uint8_t green) {
    wu_image image = wu_image_of(1, 1, &(wu_color){0, green, 0, 255});
    assert_true(wu_write_png("dot.png", &image, &test_problems));
}

static void a_dropped_coroutine_is_named_and_lets_go_of_the_world(void **state) {
    static const char *const bodies[] = {
        "scene:pause() wait(6) scene:resume()",
        "scene:pause() scene:after(6, function() scene:resume() end)",
        "scene:slow_motion{seconds = 999} scene:switch_system{system = 'drift', on = false} wait(6)",
    };
    put_dot(0);
    for (int i = 0; i < WU_COUNT(bodies); i++) {
        open_cutscene(bodies[i]);
        uint64_t switches = wu_restraints_of(world).switches;
        hold("jump", 5);
        wu_restraints held = wu_restraints_of(world);
        assert_true(held.paused || (held.slowed && held.switches != switches));
        edit_nothing();
        held = wu_restraints_of(world);
        assert_true(!held.paused && !held.slowed && switches && held.switches == switches);
        assert_contains(debugger.notice.bytes, "cut.lua:1; F8");
    }
}

static void a_pause_that_no_dropped_coroutine_holds_stays(void **state) {
    put_dot(0);
    open_cutscene("wait(6)");
    hold("jump", 5);
    lua("scene:pause()");
    edit_nothing();
    assert_true(wu_restraints_of(world).paused);
}

static void an_edit_to_a_picture_restarts_nothing(void **state) {
    put_dot(0);
    open_cutscene("scene:pause() wait(0.5) scene:resume() game:count('ended')");
    hold("jump", 5);
    put_dot(255);
    let_pass(0.5);
    const wu_sprite *sprite = component_of("a", &wu_sprite_component);
    assert_int_equal(((const wu_sheet *)sprite->sheet->data)->image.pixels[0].g, 255);
    assert_true(wu_restraints_of(world).paused && !run.header.reloaded_at);
    play_on(30);
    assert_true(counter("ended") == 1);

    clock_step = 1; // too slow to play again
    put_dot(7);
    let_pass(0.5);
    assert_int_equal(run.header.reloaded_at, 35);
}

static void a_script_whose_state_is_renamed_starts_afresh(void **state) {
    open_script(
        "return {initial = 'a', states = {a = {enter = function() wait(0.3) return \"b\" end}, b = {}}}");
    play_on(30);
    edit("a.lua", "'b' end}, b", "'c' end}, c");
    play_on(1);
    assert_string_equal(wu_script_state(world, named("a")), "a");
    play_on(30);
    assert_string_equal(wu_script_state(world, named("a")), "c");
}

static void new_files_are_picked_up(void **state) {
    put_json("types/m.lua", "define.asset{name='spell', fields={{name='cost', type='number'}}}");
    open_script("return {update = function() if input.held('jump') then require('late') end end}");
    play_on(1);
    put_file("notes.txt", "");
    put_file("tests/a.lua", "");
    let_pass(0.5);
    assert_int_equal(run.header.reloaded_at, 0);
    put_json("spells/fire.spell.json", "{'cost': 2}");
    let_pass(0.5);
    assert_string_equal(lua("assets.list('spell')[1] == 'spells/fire.spell.json'"), "true");
    put_json("types/n.lua", "define.component{name='extra'}");
    let_pass(0.5);
    lua("world.find('a'):add('extra')");

    hold("jump", 1);
    assert_non_null(debugger.stop.title);
    put_file("late.lua", "game:count('loaded')");
    let_pass(0.5);
    tap(WU_KEY_PAUSE);
    hold("jump", 2);
    assert_true(counter("loaded") == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(a_tween_and_a_wait_end_when_their_field_changes_its_type),
        RUN_TEST(a_list_of_numbers_does_not_become_one_of_entities),
        RUN_TEST(a_tween_that_a_script_began_in_play_keeps_its_course),
        RUN_TEST(what_start_spawns_and_counts_is_there_once_and_follows_the_edit),
        RUN_TEST(a_spawned_script_starts_again_with_the_values_that_it_was_given),
        RUN_TEST(what_starts_with_the_scene_goes_on_from_the_wait_that_it_had_reached),
        RUN_TEST(a_test_that_was_long_waited_for_counts_as_one_wait),
        RUN_TEST(a_loop_that_an_error_ended_runs_once_it_is_mended),
        RUN_TEST(a_dropped_coroutine_is_named_and_lets_go_of_the_world),
        RUN_TEST(a_pause_that_no_dropped_coroutine_holds_stays),
        RUN_TEST(an_edit_to_a_picture_restarts_nothing),
        RUN_TEST(a_script_whose_state_is_renamed_starts_afresh),
        RUN_TEST(new_files_are_picked_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
