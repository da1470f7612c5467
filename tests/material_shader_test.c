// Materials that bring their own shader.
#include "support/script.h"
#include "support/space.h"

#define SHADED THING("'model': {" CUBE ", 'material': 'own.material.json'}")

static void open_shaded(const char *source, const char *material) {
    put_file("shaders/own.glsl", source);
    put_json("own.material.json", "{'color': '#a00', %s}", material);
    open_space("", SHADED);
}

static void it_changes_the_colour_by_parameters_place_and_time(void **state) {
    open_shaded("uniform vec3 paint; // {\"default\": \"#00a\"}\n"
                "void surface() { if (world_place.x > time) color = paint; }",
                "'shader': {'name': 'own', 'paint': '#0a0'}");
    assert_color(pixel(-4, 0), 170, 0, 0);
    assert_color(pixel(4, 0), 0, 170, 0);
    play("60");
    assert_color(pixel(4, 0), 170, 0, 0);
}

static void it_moves_vertices(void **state) {
    open_shaded("void vertex() { shift.x = 1.0; }\n"
                "void surface() { if (dFdx(uv.x) > 9.0) discard; }",
                "'shader': 'own'");
    assert_black(pixel(0, 0));
    assert_color(pixel(16, 0), 170, 0, 0);
}

static void it_changes_alpha_emission_and_the_normal(void **state) {
    open_shaded("void surface() { alpha = 0.5; }", "'shader': 'own', 'transparent': true");
    assert_color(pixel(0, 0), 85, 0, 0);
    open_shaded("void surface() { alpha = step(0.0, local_place.x); }",
                "'shader': 'own', 'cutoff': 0.5");
    assert_black(pixel(-4, 0));
    assert_color(pixel(4, 0), 170, 0, 0);
    open_shaded("void surface() { emission = step(0.0, local_place.x); }", "'shader': 'own'");
    lua("scene.atmosphere.ambient_strength = 0");
    assert_black(pixel(-4, 0));
    assert_color(pixel(4, 0), 170, 0, 0);
    open_shaded("void surface() { normal = vec3(0.0, local_place.x, 0.0); }", "'shader': 'own'");
    lua("scene.atmosphere.ambient_below = '#000'");
    assert_black(pixel(-4, 0));
    assert_color(pixel(4, 0), 170, 0, 0);
}

static void it_reads_an_image(void **state) {
    put_json("green.pixels.json", "{'palette': {'g': '#0a0'}, 'frames': {'a': ['g']}}");
    open_shaded("uniform sampler2D art;\nvoid surface() { color = image_at(art, vec2(0.5)).rgb; }",
                "'shader': {'name': 'own', 'art': 'green.pixels.json'}");
    assert_color(pixel(0, 0), 0, 170, 0);
}

static void as_a_component_it_shades_one_model_and_its_parameters_change(void **state) {
    put_file("shaders/own.glsl", "uniform float depth;\nvoid surface() { color.g = depth; }");
    open_space(
        "",
        THING(
            "'model': {" CUBE
            ", 'tint': '#000'}, 'own': {'depth': 0.4}") ","
                                                        "{'at': [1.5, 0, 0], 'components': {'model': {" CUBE
                                                        ", 'tint': '#a00'}}}");
    assert_color(pixel(0, 0), 0, 102, 0);
    assert_color(pixel(26, 0), 170, 0, 0);
    lua("world.find('thing').own.depth = 0.6");
    assert_color(pixel(0, 0), 0, 153, 0);
}

static void as_a_component_it_shades_a_character_too(void **state) {
    put_file("shaders/own.glsl", "void surface() { color = vec3(0.0, 0.5, 0.0); }");
    open_space("", "{'at': [0, -0.9, 1], 'components': {'character': {'cel': false}, 'own': {}}}");
    assert_color(pixel(0, 0), 0, 128, 0);
}

static void a_broken_one_is_left_out_and_its_line_is_named(void **state) {
    open_shaded("// Broken.\nvoid surface() {\n    color = nothing;\n}", "'shader': 'own'");
    assert_color(pixel(0, 0), 170, 0, 0);
    assert_problem("bad-shader", "shaders/own.glsl:3:");
    assert_int_equal(test_problems.errors, 0);
    wu_problems_free(&test_problems);
    wu_renderer_check(renderer, wu_lookup(wu_world_registry(world), WU_SHADER_FAMILY, "own"),
                      &test_problems);
    assert_problem("bad-shader", "shaders/own.glsl:3:");
    assert_int_equal(test_problems.errors, 1);
}

static void what_only_desktop_glsl_allows_is_warned_of(void **state) {
    open_shaded("void vertex() {\n    shift.x = time * 2;\n}", "'shader': 'own'");
    wu_renderer_check(renderer, wu_lookup(wu_world_registry(world), WU_SHADER_FAMILY, "own"),
                      &test_problems);
    assert_problem("bad-shader", "shaders/own.glsl:2:");
    assert_int_equal(test_problems.errors, 0);
}

static void slips_in_naming_one_are_reported(void **state) {
    put_file("shaders/own.glsl", "uniform float sway;\nvoid surface() {}");
    put_json("a.material.json", "{'shader': 'onw'}");
    put_json("b.material.json", "{'shader': {'name': 'own', 'swy': 1}}");
    put_space("", THING(""));
    check_game();
    assert_problem("unknown-block", "a.material.json:1:12: \"onw\" is not a material shader");
    assert_problem("unknown-key", "did you mean \"sway\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_changes_the_colour_by_parameters_place_and_time),
        GAME_TEST(it_moves_vertices),
        GAME_TEST(it_changes_alpha_emission_and_the_normal),
        GAME_TEST(it_reads_an_image),
        GAME_TEST(as_a_component_it_shades_one_model_and_its_parameters_change),
        GAME_TEST(as_a_component_it_shades_a_character_too),
        GAME_TEST(a_broken_one_is_left_out_and_its_line_is_named),
        GAME_TEST(what_only_desktop_glsl_allows_is_warned_of),
        GAME_TEST(slips_in_naming_one_are_reported),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
