#include "support/screen.h"
#include "support/script.h"

#define RAMP "'sprite': {'sheet': 'ramp.pixels.json'}"
#define WHITE "'environment': {'background': '#fff'}"

static void each_thing_takes_its_own_palette_and_shade(void **state) {
    put_game("");
    put_json("t.tileset.json",
             "{'sheet': 'ramp.pixels.json', 'size': [4, 1], 'tiles': {'r': 'ramp',"
             " 's': {'clip': 'ramp', 'look': 'stone'},"
             " 'l': {'clip': 'ramp', 'look': {'shade': 1}}}}");
    put_file("draw.lua",
             "return { update = function()\n"
             "  draw.rectangle(vec(0, 4), vec(2, 1), { color = '#aaa', look = 'paint' })\n"
             "end }");
    open_scene("{'tileset': 't.tileset.json', 'layers': [{'rows': ['rsl'], 'look': 'paint'}],"
               " 'entities': [{'at': [0, 1], 'components': {" RAMP "}},"
               " {'at': [4, 1], 'components': {" RAMP
               ", 'look': {'palette': 'paint', 'shade': -1}}},"
               " {'at': [1, 3], 'components': {'shape': {'size': [2, 1]}, 'look': 'paint'}},"
               " {'components': {'script': 'draw.lua'}}]}");
    play("2");
    assert_row(0, "abcd0123bcdd0");
    assert_row(1, "0123aabc0");
    assert_row(2, "dd0");
    assert_row(4, "cc0");
}

static void text_widgets_and_particles_take_a_palette(void **state) {
    static const char *const things[] = {
        "'components': {'text': {'text': 'Hi'}, 'look': 'paint'}",
        "'components': {'widget': {}, 'look': 'paint', 'children': [{'components': {'widget': {}, 'text': {'text': 'Hi'}}}]}",
        "'components': {'emitter': {'look': 'paint', 'rate': 600, 'speed': 0}}",
    };
    put_game("");
    for (int i = 0; i < WU_COUNT(things); i++) {
        open_scene("{'entities': [{'at': [4, 4], %s}]}", things[i]);
        play("3");
        assert_non_null(strchr(spelt_screen(), 'd'));
        assert_null(strpbrk(spelt_screen(), "123?"));
    }
}

static void key_colours_put_two_palettes_in_one_picture(void **state) {
    put_game(", 'keys': {'paint': ['#400', '#800', '#c00', '#f00']}");
    put_json("two.pixels.json", "{'palette': {'g': '#aaa', 'a': '#400', 'c': '#c00', 'x': '#0f0'},"
                                " 'pivot': [0, 0], 'frames': {'two': ['gacx']}}");
    open_scene("{'components': {'environment': {'background': '#800'}}, 'entities': ["
               " {'components': {'sprite': {'sheet': 'two.pixels.json'}}},"
               " {'at': [1, 2], 'components': {'shape': {'size': [2, 1], 'color': '#f00'}}}]}");
    assert_row(0, "2ac2b");
    assert_row(1, "ddb");
}

static void palettes_may_differ_in_how_many_shades_they_have(void **state) {
    put_game("");
    open_scene("{'components': {'palettes': {'slots': {'paint': ['#200000', '#200003']}}},"
               " 'layers': [" FLOOR "], 'entities': [{'components': {" RAMP
               ", 'look': 'paint'}}]}");
    assert_row(0, "aadd0123");
}

static void paint_recolours_the_floor_and_a_later_layer_replaces_an_earlier(void **state) {
    put_game("");
    put_json("p.pixels.json", "{'palette': {'x': '#aaa', 'o': '#555'},"
                              " 'frames': {'full': ['xxxx'], 'dots': ['x.xo']}}");
    put_json("t.tileset.json",
             "{'sheet': 'p.pixels.json', 'size': [4, 1], 'tiles': {'f': 'full', 'd': 'dots'}}");
    open_scene("{'tileset': 't.tileset.json', 'layers': [" FLOOR ","
               " {'rows': ['ff'], 'look': {'palette': 'paint', 'blend': 'recolor', 'shade': -1}},"
               " {'rows': ['.ff'], 'look': {'palette': 'paint', 'blend': 'recolor', 'shade': 1}},"
               " {'rows': ['', 'd'], 'look': {'palette': 'paint', 'blend': 'glaze'}}],"
               " 'entities': [{'at': [1, 2], 'components': {" RAMP
               ", 'look': {'palette': 'paint', 'blend': 'recolor'}}},"
               " {'at': [0, 3], 'components': {" RAMP
               ", 'look': {'palette': 'paint', 'blend': 'recolor'}}},"
               " {'at': [2, 3], 'components': {" RAMP "}}]}");
    assert_row(0, "aabcbcddbcdd0123");
    assert_row(1, "a1cc0");
    assert_row(2, "0bcda1");
    assert_row(3, "ab0123");
}

static void tiled_gives_looks_by_properties(void **state) {
    put_game("");
    wu_image ramp = wu_image_of(2, 1, (const wu_color[]){{85, 85, 85, 255}, {170, 170, 170, 255}});
    assert_true(wu_write_png("t.png", &ramp, &test_problems));
    put_file(
        "m.tmx",
        "<map orientation='orthogonal' width='2' height='1' tilewidth='1' tileheight='1'>"
        "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1' tilecount='2' columns='2'>"
        "<image source='t.png' width='2' height='1'/><tile id='1'><properties>"
        "<property name='palette' value='paint'/></properties></tile></tileset>"
        "<layer name='a' width='2' height='1'><properties>"
        "<property name='shade' type='int' value='1'/></properties>"
        "<data encoding='csv'>1,2</data></layer><objectgroup name='o'>"
        "<object id='1' gid='1' x='0' y='2' width='1' height='1'><properties>"
        "<property name='palette' value='paint'/></properties></object>"
        "<object id='2' gid='2' x='1' y='2' width='1' height='1'><properties>"
        "<property name='shade' type='int' value='1'/></properties></object></objectgroup></map>");
    open_scene("{'map': 'm.tmx'}");
    assert_row(0, "2d0");
    assert_row(1, "bd0");
    open_scene("{'map': 'm.tmx', 'layers': [{'name': 'coat', 'depth': 1, 'look': 'paint'}]}");
    assert_lua("select(3, world.layer_area('coat')) == 2", "true");
    assert_row(0, "2d0");
    lua("world.set_tile(0, 0, 1, 'coat')");
    assert_row(0, "bd0");
}

static void a_swap_lasts_for_its_scene_and_the_players_scheme_wins(void **state) {
    put_game(", 'schemes': {'plain': " STONE "}");
    put_json("next.scene.json",
             "{'layers': [" FLOOR "], 'build': [{'do': 'wait', 'seconds': 0.1},"
             " {'do': 'set_palette', 'slot': 'stone', 'to': " PAINT "},"
             " {'do': 'wait', 'seconds': 0.1},"
             " {'do': 'remember', 'name': 'scheme', 'value': 'plain', 'target': 'game'}]}");
    open_scene("{'layers': [" FLOOR "], 'build': [{'do': 'set_palette', 'slot': 'stone',"
               " 'to': 'stock/palettes/handheld.palette.json'}, {'do': 'wait', 'seconds': 0.1},"
               " {'do': 'go_to_scene', 'scene': 'next.scene.json'}]}");
    play("3");
    assert_string_equal(color_at(0, 0), "#0f380f");
    play("6");
    assert_row(0, "0123");
    play("6");
    assert_row(0, "abcd");
    play("6");
    assert_row(0, "0123");
}

static void a_swap_on_the_game_keeps_its_file_after_the_scene_has_gone(void **state) {
    put_game("");
    put_json("red.palette.json", "{'colors': ['#400', '#f00']}");
    put_json("next.scene.json", "{}");
    open_scene("{'build': [{'do': 'set_palette', 'slot': 'stone', 'to': 'red.palette.json',"
               " 'target': 'game'}, {'do': 'go_to_scene', 'scene': 'next.scene.json'}]}");
    play("5");
    assert_string_equal(color_at(0, 0), "#440000");
}

static void a_chooser_offers_the_schemes(void **state) {
    put_game(", 'schemes': {'own': {}, 'warm': " PAINT "}");
    open_scene("{'entities': [{'components': {'screen': {}, 'children': [{'components':"
               " {'chooser': {'from': 'schemes'}, 'bind': {'chooser.value': '$scheme'}}}]}}]}");
    play("5");
    assert_null(strpbrk(spelt_screen(), "abcd?"));
    play("1 right; 5");
    assert_null(strpbrk(spelt_screen(), "0123?"));
}

static void light_lifts_darkness_in_steps_and_spares_what_glows(void **state) {
    put_game("");
    open_scene(
        "{'components': {" WHITE ", 'lighting': 1}, 'entities': ["
        " {'at': [0, 0.0], 'components': {'light': {'radius': 12, 'softness': 1, 'offset': [0, 0.5]}}},"
        " {'at': [0, 15], 'components': {" RAMP ", 'look': {'glows': true}}},"
        " {'at': [4, 15], 'components': {" RAMP "}},"
        " {'at': [8, 15], 'components': {'sprite': {'sheet': 'ramp.pixels.json', 'depth': 100}}},"
        " {'at': [13, 16], 'components': {'shape': {'size': [2, 1], 'on_screen': true}}}]}");
    assert_row(0, "33222211110000");
    assert_row(15, "012300000123330");
}

static void a_cone_lights_only_the_way_that_it_points(void **state) {
    put_game("");
    open_scene("{'components': {" WHITE
               ", 'lighting': 1}, 'entities': [{'at': [8, 8], 'components':"
               " {'light': {'radius': 40, 'softness': 0, 'spread': 60, 'degrees': 90}}}]}");
    assert_row(3, "0000000000000000");
    assert_row(13, "0000033333300000");
}

static void the_dither_lies_on_the_world(void **state) {
    const char *rows[2];
    put_game(", 'dither': 1");
    for (int i = 0; i < 2; i++) {
        open_scene("{'components': {" WHITE ", 'lighting': 1}, 'entities': ["
                   " {'at': [%d, 8], 'components': {'camera': {'bounded': false}}},"
                   " {'components': {'light': {'radius': 32, 'softness': 1}}}]}",
                   16 - i);
        rows[i] = wu_arena_text(&test_arena, spelt_screen() + i, 30);
    }
    assert_string_equal(rows[0], rows[1]);
    assert_non_null(strstr(rows[0], "1212"));
}

static void overlapping_shadows_darken_once_and_fall_on_paint(void **state) {
    put_game("");
    open_scene("{'components': {" WHITE "}, 'entities': ["
               " {'at': [4, 1], 'components': {'shadow': {'size': [8, 2]}}},"
               " {'at': [6, 1], 'components': {'shadow': {'size': [8, 2]}}},"
               " {'at': [6, 2], 'components': {'shape': {'size': [2, 2], 'depth': -1},"
               "  'look': {'palette': 'paint', 'blend': 'recolor'}}},"
               " {'at': [0, 8], 'components': {" RAMP ","
               "  'shadow': {'form': 'silhouette', 'offset': [2, 0], 'shades': 2}}}]}");
    assert_row(0, "32222cc2233");
    assert_row(8, "0123113");
}

static void every_pixel_is_of_a_palette_through_a_fade_in_a_lit_room(void **state) {
    put_game(", 'dither': 0.5");
    open_scene(
        "{'components': {'lighting': 0.6}, 'layers': [" FLOOR "],"
        " 'build': [{'do': 'fade', 'way': 'out', 'seconds': 0.5}], 'entities': ["
        " {'at': [8, 8], 'components': {'light': {'radius': 14, 'flicker': 0.3, 'color': '#fc8'},"
        "  'shadow': {}, 'emitter': {'additive': true, 'color': '#f80', 'rate': 200}}},"
        " {'at': [20, 12], 'components': {'shape': {'color': '#37c8'}, 'look': 'paint'}},"
        " {'at': [28, 16], 'components': {'shape': {'size': [4, 4]}, 'look': {'palette': 'paint', 'glows': true}}},"
        " {'components': {'text': {'text': 'Smooth', 'font': 'stock/fonts/sans.font.json'}}}]}");
    char corner[40] = "";
    for (int i = 0; i < 32; i++) {
        const char *letters = spelt_screen();
        assert_null(strchr(letters, '?'));
        char shade = letters[15 * 32 + 28];
        if (!strchr(corner, shade)) corner[strlen(corner)] = shade;
        play("1");
    }
    assert_string_equal(corner, "dcba0");
    assert_int_equal(strspn(spelt_screen(), "0"), 32 * 16);
}

static void lights_and_shadows_work_in_full_colour(void **state) {
    put_game(NULL);
    open_scene(
        "{'components': {" WHITE ", 'lighting': {'darkness': 1, 'color': '#204060'}}, 'entities': ["
        " {'components': {'light': {'radius': 6, 'softness': 0, 'color': '#f00'}}},"
        " {'at': [30, 2], 'components': {'shape': {'size': [2, 2], 'color': '#0f0'}, 'look': {'glows': true}}},"
        " {'at': [16, 8], 'components': {'shadow': {'opacity': 0.5}}},"
        " {'at': [17, 8], 'components': {'shadow': {'opacity': 0.5}}}]}");
    assert_string_equal(color_at(1, 1), "#ff4060");
    assert_string_equal(color_at(10, 1), "#204060");
    assert_string_equal(color_at(30, 1), "#00ff00");
    assert_string_equal(color_at(16, 8), "#102030");
}

static void a_game_that_uses_none_of_it_has_no_effects(void **state) {
    put_game(NULL);
    open_scene("{'layers': [" FLOOR "], 'build': [{'do': 'fade', 'way': 'in'}],"
               " 'entities': [{'components': {" RAMP ", 'light': {}}}]}");
    wu_draw_list list = {0};
    wu_world_draw(world, WU_ONE, &list);
    assert_false(list.effects.on);
    wu_draw_list_free(&list);
}

static void bad_palettes_are_reported(void **state) {
    put_game("");
    try_scene("{'entities': [{'components': {'palettes': " STONE "}}]}");
    assert_problem("scene-only", "\"palettes\" works only on a scene or the game");
    put_game(", 'keys': {'paint': ['#400', '#888']}");
    assert_false(try_scene("{}"));
    assert_problem("conflict", "a grey belongs to every palette");
    put_game(", 'keys': {'paint': ['#400', '#800'], 'stone': ['#040', '#800']}");
    assert_false(try_scene("{}"));
    assert_problem("conflict", "stands for another shade already");
    put_game(", 'schemes': {'one': ['#000'], 'faint': {'paint': ['#000', '#fff8']}, 'odd': 3}");
    assert_false(try_scene("{}"));
    assert_problem("out-of-range", "has 1 colour; give it 2 to 16");
    assert_problem("out-of-range", "cannot be translucent");
    assert_problem("wrong-type", "the path of a .palette.json");
}

static void every_piece_of_a_tiling_takes_its_tiles_palette(void **state) {
    put_game("");
    put_json("p.pixels.json", "{'palette': {'1': '#555', '2': '#aaa', '3': '#fff'}, 'frames':"
                              " {'one': ['11', '11'], 'two': ['22', '22'], 'all': ['33', '33']}}");
    put_json("t.tileset.json",
             "{'sheet': 'p.pixels.json', 'size': [2, 2], 'tiles': {'w': {'look': 'paint', 'tiling':"
             " {'joins_edge': false, 'pieces': {'none': 'one', 'e w': {'variants': {'two': 1}},"
             " 'all': 'all'}}}}}");
    open_scene("{'tileset': 't.tileset.json', 'layers': [['www.w']]}");
    assert_row(0, "bccccb00bb0");
}

// The sprite and its hat lie side by side in row 0, and its feet are at the top of row 1.
static void open_wearer(const char *own, const char *hats) {
    put_json("man.pixels.json", "{'palette': {'1': '#555', '2': '#aaa'}, 'pivot': [0, 1],"
                                " 'frames': {'a': ['12..']}}");
    put_json("hat.pixels.json", "{'palette': {'1': '#555', '2': '#aaa'}, 'pivot': [0, 1],"
                                " 'frames': {'a': ['..12']}}");
    put_json("hat.prefab.json", "{'components': {'sprite': {'sheet': 'hat.pixels.json'}%s}}", hats);
    open_scene("{'components': {" WHITE
               "}, 'entities': [{'components': {'shown_target': 'reflections'}},"
               " {'at': [0, 1], 'components': {'sprite': {'sheet': 'man.pixels.json'},"
               " 'overlays': [{'slot': 'hat', 'prefab': 'hat.prefab.json'}], %s}}]}",
               own);
}

static void an_overlay_has_its_wearers_look_under_its_own(void **state) {
    put_game("");
    open_wearer("'look': 'paint'", "");
    assert_row(0, "bcbc3");
    open_wearer("'look': {'shade': -1}", ", 'look': 'paint'");
    assert_row(0, "01ab3");
}

static void shadows_and_reflections_show_overlays(void **state) {
    put_game("");
    open_wearer("'shadow': {'form': 'silhouette', 'height': -1}",
                ", 'look': {'palette': 'paint', 'shade': 3}");
    assert_row(1, "22223");
    open_wearer("'reflection': {}", ", 'look': 'paint'");
    assert_row(0, "12bc3");
    assert_row(1, "12bc3");
}

static void a_save_holds_the_games_palettes_and_a_persistent_scenes(void **state) {
    static const char scene[] = "{'layers': [" FLOOR "], 'components': {%s}}";
    static const struct {
        const char *components, *target, *after;
    } cases[] = {{"", "game", "abcd"},
                 {"", "scene", "0123"},
                 {"'persistent': ['palettes']", "scene", "abcd"}};
    put_game("");
    put_json("paint.palette.json", "{'colors': " PAINT "}");
    for (int i = 0; i < WU_COUNT(cases); i++) {
        open_scene(scene, cases[i].components);
        lua(wu_arena_format(
            &test_arena,
            "game:set_palette{slot = 'stone', to = 'paint.palette.json', target = %s} game:save()",
            cases[i].target));
        play("2");
        lua("game:new_game()");
        play("2");
        assert_row(0, "0123");
        lua("game:load()");
        play("2");
        assert_row(0, cases[i].after);
    }
}

static void only_the_scene_and_the_game_take_a_swap(void **state) {
    put_game("");
    assert_false(try_scene("{'entities': [{'build': [{'do': 'set_palette', 'slot': 'stone',"
                           " 'to': " PAINT ", 'target': 'self'}]}]}"));
    assert_non_null(strstr(test_problems.items[0].message, "only the scene and the game"));
}

static void a_shade_works_in_full_colour(void **state) {
    put_game(NULL);
    open_scene("{'layers': [{'image': 'ramp.pixels.json', 'look': {'shade': -1}}]}");
    assert_string_equal(color_at(3, 0), "#aaaaaa");
    open_scene("{'entities': [{'components': {" RAMP ", 'look': {'shade': 3}}}]}");
    assert_string_equal(color_at(0, 0), "#ffffff");
    assert_string_equal(color_at(4, 0), "#000000");
}

static void a_hidden_sprite_or_shape_casts_no_shadow(void **state) {
    put_game("");
    open_scene(
        "{'components': {" WHITE "}, 'entities': ["
        " {'at': [2, 1], 'components': {'shadow': {'size': [4, 2]}, 'sprite':"
        "  {'sheet': 'stock/hero.pixels.json', 'visible': false}}},"
        " {'at': [6, 1], 'components': {'shadow': {'size': [4, 2]}, 'shape': {'visible': false}}},"
        " {'at': [10, 1], 'components': {'shadow': {'size': [4, 2]}}}]}");
    assert_row(0, "3333333322223");
}

static void a_toggle_that_is_off_shows_its_track_in_four_shades(void **state) {
    put_game("");
    open_scene(
        "{'entities': [{'components': {'widget': {'width': 32, 'height': 16}, 'panel':"
        " {'fill': 'paper'}, 'layout': {'padding': 0}, 'children': [{'components': {'toggle': {}}}]}}]}");
    assert_non_null(strstr(spelt_screen(), "33311111"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_thing_takes_its_own_palette_and_shade),
        GAME_TEST(text_widgets_and_particles_take_a_palette),
        GAME_TEST(key_colours_put_two_palettes_in_one_picture),
        GAME_TEST(palettes_may_differ_in_how_many_shades_they_have),
        GAME_TEST(paint_recolours_the_floor_and_a_later_layer_replaces_an_earlier),
        GAME_TEST(tiled_gives_looks_by_properties),
        GAME_TEST(a_swap_lasts_for_its_scene_and_the_players_scheme_wins),
        GAME_TEST(a_swap_on_the_game_keeps_its_file_after_the_scene_has_gone),
        GAME_TEST(a_chooser_offers_the_schemes),
        GAME_TEST(light_lifts_darkness_in_steps_and_spares_what_glows),
        GAME_TEST(a_cone_lights_only_the_way_that_it_points),
        GAME_TEST(the_dither_lies_on_the_world),
        GAME_TEST(overlapping_shadows_darken_once_and_fall_on_paint),
        GAME_TEST(every_pixel_is_of_a_palette_through_a_fade_in_a_lit_room),
        GAME_TEST(lights_and_shadows_work_in_full_colour),
        GAME_TEST(a_game_that_uses_none_of_it_has_no_effects),
        GAME_TEST(bad_palettes_are_reported),
        GAME_TEST(every_piece_of_a_tiling_takes_its_tiles_palette),
        GAME_TEST(an_overlay_has_its_wearers_look_under_its_own),
        GAME_TEST(shadows_and_reflections_show_overlays),
        GAME_TEST(a_save_holds_the_games_palettes_and_a_persistent_scenes),
        GAME_TEST(only_the_scene_and_the_game_take_a_swap),
        GAME_TEST(a_shade_works_in_full_colour),
        GAME_TEST(a_hidden_sprite_or_shape_casts_no_shadow),
        GAME_TEST(a_toggle_that_is_off_shows_its_track_in_four_shades),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
