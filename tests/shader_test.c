#include "support/screen.h"

#include "render/shader_log.h"

#define RAMP "'sprite': {'sheet': 'ramp.pixels.json'}"

static void put_slide(void) {
    put_file("shaders/slide.glsl", "uniform float by; // {\"default\": 1, \"range\": [0, 3]}\n"
                                   "vec4 effect() { return picture(here + vec2(by, 0.0)); }\n");
}

static void a_shader_works_on_a_sprite_a_layer_or_the_screen(void **state) {
    put_game("");
    put_slide();
    open_scene("{'components': {'environment': {'background': '#555'}}, 'entities': ["
               " {'components': {" RAMP ", 'slide': {}, 'look': 'paint'}},"
               " {'at': [4, 0], 'components': {" RAMP ", 'slide': {'by': 2}}},"
               " {'at': [8, 0], 'components': {" RAMP ", 'slide': {'enabled': false}}}]}");
    assert_row(0, "bcd123110123");
    open_scene("{'components': {'slide': {'layer': 'floor'}}, 'layers': [" FLOOR "],"
               " 'entities': [{'at': [0, 1], 'components': {" RAMP ", 'look': 'paint'}}]}");
    assert_row(0, "12301230");
    assert_row(1, "abcd1230");
    open_scene("{'components': {'slide': {'screen': true}}, 'layers': [" FLOOR "],"
               " 'entities': [{'at': [0, 1], 'components': {" RAMP ", 'look': 'paint'}}]}");
    assert_row(1, "bcd01230");
    assert_no_problems();
}

static void set_tween_and_lua_change_a_parameter(void **state) {
    put_game("");
    put_slide();
    put_file("late.lua", "return { start = function() wait(0.5) scene.slide.by = 0 end }");
    open_scene(
        "{'components': {'slide': {'layer': 'floor'}}, 'layers': [" FLOOR "],"
        " 'entities': [{'components': {'script': 'late.lua'}}],"
        " 'build': [{'do': 'set', 'field': 'slide.by', 'to': 2}, {'do': 'wait', 'seconds': 0.1},"
        " {'do': 'tween', 'field': 'slide.by', 'to': 3, 'seconds': 0.1}]}");
    assert_row(0, "2301");
    play("20");
    assert_row(0, "3012");
    play("20");
    assert_row(0, "0123");
}

static void every_type_of_parameter_and_input_arrives(void **state) {
    put_game(NULL);
    put_file(
        "shaders/all.glsl",
        "/* uniform mat4 unused; */\n"
        "uniform int count; // {\"default\": 3}\n"
        "uniform bool yes; // {\"default\": true}\n"
        "uniform highp vec2 way; // Which way.\n"
        "uniform vec3 ink; // {\"default\": \"#102030\"}\n"
        "uniform vec4 wash;\n"
        "uniform sampler2D grain; // {\"type\": \"image\"}\n"
        "vec4 effect() {\n"
        "    int x = int(here.x);\n"
        "    if (x == 0) return vec4(vec3(count, way) / 255.0, yes ? 1.0 : 0.0);\n"
        "    if (x == 1) return vec4(ink, 1.0);\n"
        "    if (x == 2) return wash;\n"
        "    if (x == 3) return image_at(grain, vec2(-2.0, 7.0));\n"
        "    return vec4(vec3(time * 60.0, floor(world_place.x), screen_size.x) / 255.0, 1.0);\n"
        "}\n");
    open_scene(
        "{'components': {'all': {'screen': true, 'way': [4, 5], 'wash': '#abcdef',"
        " 'grain': 'ramp.pixels.json'}}, 'entities': [{'at': [32, 8], 'components': {'camera': {}}}]}");
    play("10");
    assert_string_equal(color_at(0, 0), "#030405");
    assert_string_equal(color_at(1, 0), "#102030");
    assert_string_equal(color_at(2, 0), "#abcdef");
    assert_string_equal(color_at(3, 0), "#aaaaaa");
    assert_string_equal(color_at(4, 0), "#0a1420");
}

static void a_shader_can_choose_a_palette_but_not_leave_it(void **state) {
    put_game("");
    put_file("shaders/wild.glsl",
             "uniform int slot; // {\"type\": \"palette\", \"default\": \"paint\"}\n"
             "vec4 effect() {\n"
             "    vec4 under = behind(screen_place);\n"
             "    palette = here.y < 1.0 ? slot : int(here.x) - 5;\n"
             "    if (here.y < 1.0) return vec4(1.0 - under.rgb, 1.0);\n"
             "    return vec4(sin(here) * 3.0, here.x / 32.0, here.y / 12.0);\n"
             "}\n");
    open_scene("{'components': {'wild': {'screen': true, 'depth': 2000}}, 'layers': [" FLOOR "]}");
    assert_row(0, "dcbadcba");
    assert_null(strchr(spelt_screen(), '?'));
}

static void a_target_is_seen_only_where_it_is_shown_or_sampled(void **state) {
    static const char scene[] =
        "{'entities': [{'components': {" RAMP ", 'look': {'palette': 'paint', 'target': 'aside'}}},"
        " {'at': [0, 4], 'components': {" RAMP
        ", 'reflection': {'target': 'aside', 'offset': [0, -1]}}},"
        " {'components': {%s}}]}";
    put_game("");
    put_slide();
    put_file("shaders/peek.glsl", "uniform sampler2D seen;\n"
                                  "vec4 effect() { return target_at(seen, screen_place); }\n");
    open_scene(scene, "");
    assert_row(0, "0000");
    assert_row(2, "0000");
    assert_row(4, "0123");
    open_scene(scene, "'shown_target': 'aside'");
    assert_row(0, "abcd0");
    assert_row(2, "01230");
    open_scene(scene, "'shown_target': 'aside', 'slide': {}");
    assert_row(0, "bcd0");
    open_scene(scene, "'peek': {'screen': true, 'seen': 'aside'}");
    assert_row(0, "01230");
}

static void a_broken_shader_is_left_out_and_warned_of_once(void **state) {
    put_game("");
    put_file("shaders/bad.glsl", "// Broken.\nvec4 effect() {\n    return pitcure(here);\n}\n");
    open_scene("{'components': {'bad': {'layer': 'floor'}}, 'layers': [" FLOOR "]}");
    assert_row(0, "0123");
    assert_problem("bad-shader", "shaders/bad.glsl:3:");
    assert_int_equal(test_problems.errors, 0);
    wu_problems_free(&test_problems);
    assert_row(0, "0123");
    assert_no_problems();
}

static void bad_uniforms_and_values_are_reported_where_they_stand(void **state) {
    put_game("");
    put_slide();
    assert_false(try_scene("{'components': {'slide': {'by': 4, 'bye': 1}}}"));
    assert_problem("out-of-range", "main.scene.json:1:33: ");
    assert_problem("unknown-key", "did you mean \"by\"?");
    put_file("shaders/sprite.glsl", "");
    put_file("shaders/odd.glsl", "uniform mat4 turn;\n"
                                 "uniform float a, b;\n"
                                 "uniform float c; // {\"default\": 9, \"range\": [0, 1]}\n"
                                 "uniform float d; // {\"halp\": \"\"}\n"
                                 "uniform float depth;\n"
                                 "uniform float e; // {\"default\" 1}\n"
                                 "uniform");
    assert_false(try_scene("{}"));
    assert_problem("bad-name", "shaders/sprite.glsl");
    assert_problem("wrong-type", "odd.glsl:1:14: ");
    assert_problem("bad-shader", "odd.glsl:2:16: ");
    assert_problem("out-of-range", "odd.glsl:3:33: ");
    assert_problem("unknown-key", "odd.glsl:4:22: ");
    assert_problem("conflict", "odd.glsl:5:15: ");
    assert_problem("json-syntax", "odd.glsl:6:");
    assert_problem("bad-shader", "odd.glsl:7:8: ");
}

static void each_makers_log_gives_the_games_own_line(void **state) {
    wu_shader_log log = {"a.glsl", 100, .advice = "mend it"};
    wu_report_shader_log(
        &log,
        "0:101(3): warning: `x' used uninitialized\n"
        "0:102(12): error: `y' undeclared\n"
        "0:102(5): error: type mismatch\n"
        "0:103(1): preprocessor error: Unterminated #if\n"
        "0(104) : warning C7050: \"error\" might be used before being initialized\r\n"
        "0(105) : error C1008: undefined variable \"z\"\r\n"
        "ERROR: 0:106: 'w' : undeclared identifier\n"
        "ERROR: 1 compilation errors.  No code generated.\n",
        &test_problems);
    assert_int_equal(test_problems.count, 4);
    assert_problem("bad-shader", "a.glsl:2:12: `y' undeclared; mend it");
    assert_problem("bad-shader", "a.glsl:3:1: Unterminated #if");
    assert_problem("bad-shader", "a.glsl:5:1: undefined variable \"z\"; mend it");
    assert_problem("bad-shader", "a.glsl:6:1: 'w' : undeclared identifier");
    wu_report_shader_log(&log, "0:107(2): error: no call to `wu_fbm(vec3)'\n", &test_problems);
    assert_problem("bad-shader", "a.glsl:7:2: no call to `fbm(vec3)'; mend it");
    wu_report_shader_log(&log, "Fragment info\n-----\nerror: unresolved `effect'\n",
                         &test_problems);
    assert_problem("bad-shader", "error: unresolved `effect'");
}

static void a_shaded_layer_is_still_sorted_among_sprites(void **state) {
    put_game("");
    put_file("shaders/turn.glsl",
             "vec4 effect() { vec4 c = picture(here); return vec4(1.0 - c.rgb, c.a); }");
    put_json("wall.pixels.json", "{'palette': {'0': '#000'}, 'frames': {'a': ['0000', '0000']}}");
    put_json("t.tileset.json",
             "{'sheet': 'wall.pixels.json', 'size': [4, 2], 'tiles': {'w': 'a'}}");
    open_scene(
        "{'components': {'turn': {'layer': 'wall'}, 'environment': {'sort_by_y': true}},"
        " 'tileset': 't.tileset.json', 'layers': [{'name': 'wall', 'rows': ['ww'], 'depth': 0,"
        " 'sort_by_y': true, 'look': 'paint'}], 'entities': [{'at': [0, 1], 'components': {" RAMP
        "}},"
        " {'at': [4, 3], 'components': {'sprite': {'sheet': 'ramp.pixels.json', 'offset': [0, -2]}}}]}");
    assert_row(1, "dddd01230");
}

static void too_many_targets_are_warned_of_once(void **state) {
    put_game("");
    wu_buffer entities = {0};
    for (int i = 0; i < 17; i++)
        wu_buffer_format(&entities, "%s{'components': {'shown_target': 't%d'}}", i ? "," : "", i);
    open_scene("{'entities': [%s]}",
               (char *)wu_arena_adopt(&test_arena, entities.bytes, entities.length + 1));
    screen();
    screen();
    assert_int_equal(test_problems.count, 1);
    assert_problem("too-large", "limit of 16 off-screen targets");
}

static void a_shader_from_elsewhere_is_told_what_to_change(void **state) {
    put_game("");
    put_file("shaders/pasted.glsl", "#version 330\n"
                                    "uniform float time;\n"
                                    "uniform float speed = 2.0;\n"
                                    "uniform float zoom; // {\"range\": [1, 4]}\n"
                                    "void main() {} // a nice effect\n");
    assert_false(try_scene("{}"));
    assert_problem("bad-shader", "pasted.glsl:1:1: Windup gives the version");
    assert_problem("conflict", "pasted.glsl:2:15: every shader has a \"time\"");
    assert_problem("bad-shader", "pasted.glsl:3:21: a uniform's default goes in its comment");
    assert_problem("out-of-range", "\"zoom\" would start at 0");
    assert_problem("bad-shader", "this shader has no \"effect\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_shader_works_on_a_sprite_a_layer_or_the_screen),
        GAME_TEST(set_tween_and_lua_change_a_parameter),
        GAME_TEST(every_type_of_parameter_and_input_arrives),
        GAME_TEST(a_shader_can_choose_a_palette_but_not_leave_it),
        GAME_TEST(a_target_is_seen_only_where_it_is_shown_or_sampled),
        GAME_TEST(a_broken_shader_is_left_out_and_warned_of_once),
        GAME_TEST(bad_uniforms_and_values_are_reported_where_they_stand),
        GAME_TEST(each_makers_log_gives_the_games_own_line),
        GAME_TEST(a_shaded_layer_is_still_sorted_among_sprites),
        GAME_TEST(too_many_targets_are_warned_of_once),
        GAME_TEST(a_shader_from_elsewhere_is_told_what_to_change),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
