// Screens and controls, worked by inputs.
#include "support/ui.h"

#define THREE "'layout': {}, 'children': [" BUTTON("a") "," BUTTON("b") "," BUTTON("c") "]"

// Points at a share of a widget's width, in a line of a replay.
static const char *at(const char *name, double share) {
    wu_rect box = box_of(name);
    return wu_arena_format(&test_arena, "@%d,%d", box.x + (int)(share * (box.width - 1)),
                           box.y + box.height / 2);
}

static void directions_wrap_and_pass_over_the_disabled_and_hidden(void **state) {
    open_menu(THREE);
    assert_focus("a");
    play("1 up");
    assert_focus("c");
    assert_int_equal(events_seen("focused"), 2);
    lua("world.find('a').widget.enabled = false");
    play("1 down");
    assert_focus("b");
    lua("world.find('b').widget.visible = false");
    play("1; 1 confirm");
    assert_int_equal(counter("c"), 1);
    assert_int_equal(events_seen("activated"), 1);
    assert_int_equal(events_seen("chosen"), 1);
}

static void a_held_direction_repeats_and_a_wavering_stick_does_not_stray(void **state) {
    open_menu("'layout': {'direction': 'grid', 'columns': 2}, 'children': [" BUTTON("a") "," BUTTON(
        "b") "," BUTTON("c") "," BUTTON("d") "," BUTTON("e") "]");
    play("5 down=40; 10 down=80; 10 down=80 right=55");
    assert_focus("c");
    play("1 down");
    assert_focus("e");
    play("1; 1 up; 1 right; 1; 1 right");
    assert_focus("c");
}

static void the_pointer_hovers_and_clicks_where_it_is_let_go(void **state) {
    open_menu(THREE);
    play("1 %s", at("c", 0.5)); // where it rested as the window opened
    assert_focus("a");
    play("1 %s", at("b", 0.5));
    assert_focus("b");
    play("1 %s; 1 down; 5", at("b", 0.5));
    play("2 click %s; 1 click %s; 1 %s", at("a", 0.5), at("c", 0.5), at("c", 0.5));
    assert_int_equal(events_seen("activated"), 0);
    play("2 click %s; 1", at("c", 0.5));
    assert_int_equal(counter("c"), 1);
}

static void a_finger_drags_a_list_and_neither_steers_nor_presses(void **state) {
    open_menu("'widget': {'height': 28}, 'layout': {'scrolls': true}, 'children': [" BUTTON(
        "a") "," BUTTON("b") "," BUTTON("c") "," BUTTON("d") "]");
    play("1 using:touch click @5,22; 1 click up @5,12; 1");
    assert_int_equal(box_of("a").y, -15);
    assert_focus("b");
    assert_int_equal(events_seen("activated"), 0);
}

static void buttons_outside_screens_take_clicks(void **state) {
    open_scene("{'entities': [" BUTTON("a") "]}");
    play("1 confirm; 1 click %s", at("a", 0.5));
    assert_int_equal(counter("a"), 1);
}

static void screens_stack_and_keep_their_focus(void **state) {
    put_json("sure.prefab.json", "{'name': 'sure', 'components': {'screen': {'covers': true},"
                                 " 'children': [" PART("yes", "'button': 'Sell {what}?'") "]}}");
    open_menu("'layout': {}, 'children': [" BUTTON("a") "," PART(
        "b", "'button': {'text': 'b', 'run': [{'do': 'open_screen', 'screen': 'sure.prefab.json',"
             " 'blackboard': {'what': 'it'}, 'wait': true}, " COUNT("after") "]}") "]");
    play("1 down; 9 confirm");
    assert_shown("Sell it?;");
    assert_int_equal(events_seen("activated"), 1);
    assert_int_equal(counter("after"), 0);
    play("9 cancel");
    assert_int_equal(events_seen("cancelled"), 1);
    assert_int_equal(counter("after"), 1);
    assert_focus("b");
    play("1; 1 cancel; 1");
    assert_false(exists("a"));
    assert_true(wu_world_runs(world));
}

static void a_lasting_screen_keeps_its_children(void **state) {
    open_scene("{}");
    put_json("menu.prefab.json",
             "{'components': {'lasting': {}, 'children': [" PART("m", THREE) "]}}");
    lua("game:open_screen('menu.prefab.json') game:go_to_scene({})");
    play("3");
    assert_shown("a;b;c;");
}

static void a_slider_steps_drags_and_writes_back(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json', 'components': {'options': {}}}");
    open_menu("'children': [" PART("s", "'slider': 'Loud', 'bind': {'slider.value':"
                                        " {'field': 'options.volume'}}") "]");
    play("1 left; 1");
    assert_lua("game.options.volume == 0.7", "true");
    play("60 right");
    assert_int_equal(events_seen("adjusted"), 3);
    play("1 click %s; 1 click @300,100; 1 click %s; 1", at("s", 0.9), at("s", 0.42));
    assert_lua("game.options.volume < 0.3", "true");
    lua("game.options.volume = 0.5");
    play("1");
    assert_lua("world.find('s').slider.value", "0.5");
}

static void toggles_and_choosers_write_to_the_nearest_blackboard(void **state) {
    open_menu("'layout': {}, 'blackboard': {'pace': 2}, 'children': [" PART(
        "t",
        "'toggle': 'Hard', 'bind': {'toggle.value': '$hard'}") "," PART("c",
                                                                        "'chooser': {'options': [{'value': 1, 'text': 'Slow'}, 2, '[x]']},"
                                                                        " 'bind': {'chooser.value': '$pace'}") "]");
    assert_shown("Hard;2;");
    play("1 confirm; 1 down; 1 right");
    assert_int_equal(counter("hard"), 1);
    assert_shown("Hard;[x];");
    play("1; 1 right");
    assert_shown("Hard;Slow;");
    assert_lua("world.find('menu').blackboard.pace == 1 and game.blackboard.pace == nil", "true");
}

static void open_field(void) {
    open_menu("'layout': {}, 'children': [" PART(
        "f", "'text_field': {'limit': 9},"
             " 'bind': {'text_field.value': '$who'}") "," PART("t", "'text': '<{who}>'") "]");
}

static void typed_text_is_limited_and_never_markup(void **state) {
    open_field();
    play("1 \"no\"; 1 confirm; 1 \"[wave]\"; 1 cancel \"x\"; 1; 1 \"\\b{я}long\"; 1 \"\\b\\bяa\"");
    play("1 confirm");
    assert_int_equal(events_seen("activated"), 1);
    assert_shown("[wave]{яa;<[wave]{яa>;");
}

static void a_controller_spells_and_cancel_puts_back(void **state) {
    open_field();
    play("1 confirm; 1 right; 1 down; 1 right; 1 up; 1 right; 1 left; 1 confirm; 1");
    assert_lua("game.blackboard.who", "\"B-\"");
    play("1 confirm; 1 left; 1 cancel; 1");
    assert_lua("game.blackboard.who", "\"B-\"");
    assert_true(exists("menu"));
}

static void a_layout_rolls_through(void **state) {
    open_menu(
        "'widget': {'height': 40}, 'layout': {'roll': 60}, 'children': [" BOX("a", 9, 20) "]");
    assert_box("a", "0 40 9 20");
    play("59");
    assert_int_equal(events_seen("rolled_out"), 0);
    play("1");
    assert_int_equal(events_seen("rolled_out"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(directions_wrap_and_pass_over_the_disabled_and_hidden),
        GAME_TEST(a_held_direction_repeats_and_a_wavering_stick_does_not_stray),
        GAME_TEST(the_pointer_hovers_and_clicks_where_it_is_let_go),
        GAME_TEST(a_finger_drags_a_list_and_neither_steers_nor_presses),
        GAME_TEST(buttons_outside_screens_take_clicks),
        GAME_TEST(screens_stack_and_keep_their_focus),
        GAME_TEST(a_lasting_screen_keeps_its_children),
        GAME_TEST(a_slider_steps_drags_and_writes_back),
        GAME_TEST(toggles_and_choosers_write_to_the_nearest_blackboard),
        GAME_TEST(typed_text_is_limited_and_never_markup),
        GAME_TEST(a_controller_spells_and_cancel_puts_back),
        GAME_TEST(a_layout_rolls_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
