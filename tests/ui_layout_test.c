// Where widgets lie, and what they draw.
#include "support/ui.h"

#define ROOT(components) "{'entities': [" PART("root", components) "]}"
#define GROWER(name) PART(name, "'widget': {'grow': 'width', 'height': 5}")

static void anchors_and_margins_place_a_widget(void **state) {
    open_scene(
        ROOT("'widget': {'anchor': 'bottom_right', 'width': 40, 'height': 10, 'margin': 4}"));
    assert_box("root", "276 166 40 10");
    lua("world.find('root').widget.anchor = 'center'");
    assert_box("root", "140 85 40 10");
    lua("world.find('root').widget.width = 9000");
    assert_box("root", "4 85 312 10");
}

static void a_column_fits_its_visible_children(void **state) {
    open_scene(ROOT("'layout': {'gap': 3, 'padding': [2, 1]}, 'children': [" BOX(
        "a", 30, 10) "," BOX("b", 50, 5) "," BOX("c", 0, 7) "]"));
    assert_box("root", "0 0 54 30");
    assert_box("c", "2 22 50 7");
    lua("world.find('b').widget.visible = false");
    assert_box("c", "2 14 30 7");
    lua("world.find('c').widget.order = -1");
    assert_box("a", "2 11 30 10");
}

static void a_set_height_gives_way_to_the_screen(void **state) {
    open_scene(ROOT("'widget': {'height': 500}, 'layout': {'justify': 'end'}, 'children': [" BOX(
        "a", 9, 9) "]"));
    assert_box("a", "0 171 9 9");
}

static void growers_share_a_row_to_the_pixel(void **state) {
    open_scene(ROOT("'widget': {'width': 101}, 'layout': {'direction': 'row', 'gap': 0},"
                    "'children': [" GROWER("a") "," BOX("b", 10, 15) "," GROWER("c") "]"));
    assert_box("a", "0 5 45 5");
    assert_box("c", "55 5 46 5");
}

static void a_grid_takes_as_many_columns_as_fit(void **state) {
    open_scene(ROOT("'widget': {'width': 40}, 'layout': 'grid', 'children': [" BOX(
        "a", 16, 16) "," BOX("b", 16, 16) "," BOX("c", 16, 16) "]"));
    assert_box("b", "18 0 16 16");
    assert_box("c", "0 18 16 16");
    assert_box("root", "0 0 40 34");
}

static void long_words_wrap_before_short_ones(void **state) {
    open_scene(ROOT("'widget': {'width': 90}, 'layout': 'row', 'children': [" PART(
        "short", "'text': 'a b'") "," PART("long", "'text': 'one two three four five six'") "]"));
    assert_true(box_of("long").height >= 2 * box_of("short").height);
    assert_true(box_of("long").x + box_of("long").width <= 90);
}

static void a_taller_screen_enlarges_by_whole_steps(void **state) {
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [1280, 720]}");
    open_scene(ROOT("'widget': {'width': 40, 'height': 10, 'margin': 4}"));
    assert_box("root", "12 12 120 30");
}

static void tweens_move_widgets_in_a_pause(void **state) {
    open_menu("'layout': {'gap': 0}, 'children': [" BOX("a", 10, 10) "," BOX("b", 10, 10) "]");
    lua("world.find('a'):tween('widget.offset', {to = {20, 0}, seconds = 0.5})");
    lua("world.find('b'):tween('transform.position.x', {by = 8, seconds = 0.5})");
    play("15");
    assert_false(wu_world_runs(world));
    assert_box("a", "10 0 10 10");
    assert_box("b", "4 10 10 10");
    play("20");
    lua("world.find('menu'):tween('transform.position.y', {to = 30, seconds = 0.1})");
    play("10");
    assert_box("b", "8 40 10 10");
}

static void a_widget_hangs_on_an_entity_and_goes_with_it(void **state) {
    open_scene(
        "{'entities': [{'name': 'ogre', 'at': [100, 80], 'components': {'health': 8,"
        " 'children': [{'name': 'bar', 'at': [0, -20], 'components': {'bar': {'max': 8},"
        " 'widget': {'width': 20}, 'bind': {'bar.value': {'field': 'health.current'}}}}]}}]}");
    assert_box("bar", "90 56 20 4");
    lua("world.find('ogre'):damage(3)");
    play("2");
    assert_lua("world.find('bar').bar.value == 5", "true");
    lua("world.find('ogre'):despawn()");
    play("1");
    assert_false(exists("bar"));
}

// How many pixels the frame's quads cover, and the lowest.
static int covered(float *bottom) {
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    float sum = 0;
    *bottom = 0;
    for (int i = 0; i < list.quads.count; i++) {
        wu_quad quad = list.quads.items[i];
        sum += quad.across_x * quad.down_y;
        if (quad.down_y > 0 && quad.y + quad.down_y > *bottom) *bottom = quad.y + quad.down_y;
    }
    wu_draw_list_free(&list);
    return (int)sum;
}

static void nine_slices_and_borders_cover_their_box_once(void **state) {
    float bottom;
    open_scene(ROOT("'widget': {'width': 47, 'height': 31},"
                    "'panel': {'sheet': 'stock/hero.pixels.json', 'slice': 2}"));
    assert_int_equal(covered(&bottom), 47 * 31);
    open_scene(ROOT("'widget': {'width': 47, 'height': 31},"
                    "'panel': {'fill': '#123', 'border': 'ink', 'corner': 2}"));
    assert_int_equal(covered(&bottom), 47 * 31 - 4 * 3);
}

static void what_scrolls_is_cut_off_and_follows_the_focus(void **state) {
    open_menu("'widget': {'height': 36}, 'layout': {'scrolls': true}, 'children': [" BUTTON(
        "a") "," BUTTON("b") "," BUTTON("c") "," BUTTON("d") "," BUTTON("e") "]");
    float bottom;
    covered(&bottom);
    assert_int_equal(bottom, 36);
    assert_null(strstr(shown(), "e;"));
    play("1 up");
    assert_int_equal(box_of("d").y, 0);
    assert_shown("d;e;");
    assert_null(strstr(shown(), "a;"));
    play("1 down");
    assert_int_equal(box_of("a").y, 0);
    play("1 scroll_down; 1; 1 scroll_down; 1 scroll_up; 5");
    assert_int_equal(box_of("b").y, 0);
}

static void a_page_is_turned_in_the_text_and_not_in_the_list(void **state) {
    open_menu(
        "'layout': {}, 'children': ["
        "{'components': {'widget': {'height': 60}, 'layout': {'scrolls': true}, 'children': [" BOX(
            "text", 9,
            500) "]}},"
                 "{'components': {'widget': {'height': 20}, 'layout': {'scrolls': true}, 'children': [" BUTTON(
                     "a") "," BUTTON("b") "]}}]");
    int first = box_of("a").y;
    play("1 @3,70; 1 using:controller scroll_down; 1");
    assert_int_equal(box_of("text").y, -36);
    assert_int_equal(box_of("a").y, first);
}

static void a_widget_fades_with_those_around_it(void **state) {
    open_scene(ROOT("'widget': {'opacity': 0.5}, 'children': [" PART(
        "a",
        "'widget': {'opacity': 0.4, 'width': 9, 'height': 9}, 'panel': {'fill': '#fff'}") "]"));
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    assert_int_equal(list.quads.count, 1);
    assert_int_equal(list.quads.items[0].color.a, 51);
    wu_draw_list_free(&list);
}

static void the_grey_theme_draws_four_solid_greys(void **state) {
    static const char *const screens[] = {"options", "controls", "save", "inventory", "title"};
    put_json("game.json",
             "{'scene': 'main.scene.json', 'components': {'theme': 'stock/grey.theme.json'}}");
    for (int i = 0; i < WU_COUNT(screens); i++) {
        open_scene("{'build': [{'do': 'open_screen', 'screen': 'stock/screens/%s.prefab.json'}]}",
                   screens[i]);
        wu_draw_list list = {0};
        wu_world_draw(world, WU_ONE, &list);
        assert_true(list.quads.count > 20);
        for (int j = 0; j < list.quads.count; j++) {
            wu_color color = list.quads.items[j].color;
            assert_true(color.a == 255 && color.r == color.g && color.g == color.b);
            assert_int_equal(color.r % 85, 0);
        }
        wu_draw_list_free(&list);
    }
}

static void the_hash_ignores_where_widgets_lie(void **state) {
    uint64_t hashes[2];
    put_json("game.json", "{'scene': 'main.scene.json', 'components': {'theme': 'a.theme.json'}}");
    for (int i = 0; i < 2; i++) {
        put_json("a.theme.json", "{'extends': 'stock/default.theme.json', 'gap': %d}", 9 * i);
        open_menu("'widget': {'height': 20}, 'layout': {'scrolls': true}, 'children': [" BUTTON(
            "a") "," BUTTON("b") "," BUTTON("c") "]");
        play("1 up; 3");
        assert_int_equal(box_of("c").y - box_of("b").y - box_of("b").height, 9 * i);
        hashes[i] = wu_game_hash(game);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void check_finds_unknown_styles_colours_and_listings(void **state) {
    open_scene(ROOT("'panel': {'style': 'wel', 'fill': 'acent'}"));
    check_game();
    assert_problem("unknown-name", "did you mean \"well\"");
    assert_problem("unknown-name", "did you mean \"accent\"");
    assert_false(try_scene(ROOT("'list': 'nothing', 'bind': {'widget.width': 3}")));
    assert_problem("unknown-block", "\"nothing\" is not a listing");
    assert_problem("wrong-type", "bound to nothing that can change");
}

static void controls_scroll_by_whole_rows(void **state) {
    open_menu(
        "'widget': {'height': 31}, 'layout': {'scrolls': true, 'gap': 0}, 'children': [" BUTTON(
            "a") "," BUTTON("b") "," BUTTON("c") "," BUTTON("d") "]");
    assert_shown("a;b;");
    play("1 down; 1; 1 down; 1");
    assert_shown("b;c;");
    assert_int_equal(box_of("b").y, 0);
    play("1 down; 1");
    assert_shown("c;d;");
    play("1 up; 1; 1 up; 1");
    assert_shown("b;c;");
}

static void notify_over(const char *widget) {
    put_json("game.json", "{'scene': 'main.scene.json', 'screen': [160, 144]}");
    put_json("note.prefab.json", "{'extends': 'stock/widgets/notice.prefab.json', 'name': 'note'}");
    open_menu(wu_arena_format(&test_arena, "'widget': {%s}, 'button': 'a'", widget));
    lua("game:notify({text = 'Old', prefab = 'note.prefab.json'}) game:notify({text = 'New'})");
    play("30");
}

static void notices_make_way_for_a_screen(void **state) {
    notify_over("'anchor': 'bottom', 'grow': 'width'");
    assert_true(box_of("note").y < 10);
    notify_over("'anchor': 'top', 'grow': 'width'");
    assert_true(box_of("note").y > box_of("menu").height);
    assert_shown("a;Old;New;");
    notify_over("'anchor': 'center', 'grow': 'width', 'height': 110");
    assert_shown("a;New;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(anchors_and_margins_place_a_widget),
        GAME_TEST(a_column_fits_its_visible_children),
        GAME_TEST(a_set_height_gives_way_to_the_screen),
        GAME_TEST(growers_share_a_row_to_the_pixel),
        GAME_TEST(a_grid_takes_as_many_columns_as_fit),
        GAME_TEST(long_words_wrap_before_short_ones),
        GAME_TEST(a_taller_screen_enlarges_by_whole_steps),
        GAME_TEST(tweens_move_widgets_in_a_pause),
        GAME_TEST(a_widget_hangs_on_an_entity_and_goes_with_it),
        GAME_TEST(nine_slices_and_borders_cover_their_box_once),
        GAME_TEST(what_scrolls_is_cut_off_and_follows_the_focus),
        GAME_TEST(a_page_is_turned_in_the_text_and_not_in_the_list),
        GAME_TEST(a_widget_fades_with_those_around_it),
        GAME_TEST(the_grey_theme_draws_four_solid_greys),
        GAME_TEST(the_hash_ignores_where_widgets_lie),
        GAME_TEST(check_finds_unknown_styles_colours_and_listings),
        GAME_TEST(controls_scroll_by_whole_rows),
        GAME_TEST(notices_make_way_for_a_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
