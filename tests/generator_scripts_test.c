// A generator's Lua.
#include "support/generators.h"

static void open_with(const char *keys, const char *script) {
    put_file("a.lua", script);
    open_generator(wu_arena_format(&test_arena, "'script': 'a.lua', %s", keys));
}

static void a_script_fills_a_chunk_and_writes_nothing_beyond(void **state) {
    open_with("'prefabs': ['folk.prefab.json']",
              "return function(chunk)\n"
              "  chunk:fill(-1e30, -5, -1e30, 1e30, 2.9, 1e30, 'dirt')\n"
              "  chunk:set(-1, 3, 16, chunk:get(-1, 2, 16) == 'dirt' and 'log' or 'ice')\n"
              "  chunk:place(-2, 3, 17, 'folk.prefab.json', 270)\n"
              "end");
    assert_string_equal(cube_at(15, 2, 0), "dirt");
    assert_string_equal(cube_at(15, 3, 0), "air");
    assert_int_equal(made.prefabs.count, 0);
    assert_string_equal(cube_at(-1, 3, 16), "log");
    assert_int_equal(made.prefabs.count, 1);
    assert_int_equal(made.prefabs.items[0].quarters, 3);
    wu_vec feet;
    assert_true(wu_find_start(generator, 0, 40, 40, &feet));
    assert_int_equal(feet.y, wu_whole(3));
    assert_no_problems();
}

static void a_script_sees_the_data_of_any_column_and_builds_across_borders(void **state) {
    open_with(FLAT ", 'biomes': {'moor': {}}, 'legend': {'#': 'log'},"
                   " 'shapes': {'beam': {'layers': [['###']]}}",
              "return function(chunk)\n"
              "  assert(chunk:biome(99, 0) == 'moor' and chunk:field(0, 0, 'slope') == 0)\n"
              "  chunk:build(0, chunk:ground(0, 0), 0, 'beam', 90)\n"
              "end");
    for (int z = -2; z <= 2; z++) assert_string_equal(cube_at(0, 4, z), abs(z) < 2 ? "log" : "air");
    assert_no_problems();
}

#define CHANCY                                                                                     \
    "local made, tally = 0, require('tally')\n"                                                    \
    "return function(chunk)\n"                                                                     \
    "  made, tally.count, string.count = made + 1, tally.count + 1, (string.count or 0) + 1\n"     \
    "  local hills = chunk:noise{size = 9, octaves = 2, warp = 3}\n"                               \
    "  for x = chunk.x, chunk.x + 15 do\n"                                                         \
    "    local top = 12 + 6 * hills(x, chunk.z) + 4 * chunk:luck(x, chunk.z) + math.random(3)\n"   \
    "    chunk:fill(x, made + tally.count + string.count, chunk.z, x, top, chunk.z, 'ore')\n"      \
    "  end\n"                                                                                      \
    "end"

static void a_script_keeps_nothing_from_chunk_to_chunk(void **state) {
    put_file("tally.lua", "return {count = 0}");
    open_with(FLAT, CHANCY);
    uint64_t first = hash_of_chunk(-62500000, 7);
    assert_int_not_equal(hash_of_chunk(0, 7), first);
    assert_int_equal(hash_of_chunk(-62500000, 7), first);
    assert_int_equal(first, 0xa06b3f13de889144U); // golden, for the sake of stored worlds
    land_seed = 1;
    assert_int_not_equal(hash_of_chunk(-62500000, 7), first);
    assert_no_problems();
}

static void a_failing_script_is_told_and_leaves_what_the_data_made(void **state) {
    static const struct {
        const char *line, *id, *part;
    } cases[] = {
        {"chunk:set(0, 0, 0, 'stoen')", "script-error", "a.lua:3:1: \"stoen\" is no kind of cube"},
        {"world.find('player')", "script-error", "\"world\" is not declared"},
        {"chunk.set(0, 0, 0, 'ore')", "script-error", "with a colon"},
        {"chunk:place(0, 0, 0, 'folk.prefab.json')", "script-error", "list it there"},
        {"chunk:noise{octave = 2}", "script-error", "did you mean \"octaves\"?"},
        {"math.noise(0 / 0)", "script-error", "\"size\" must be a number from 1 to"},
        {"while true do end", "script-steps", "chunk at x 0, z 0"},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        open_with(FLAT,
                  wu_arena_format(&test_arena,
                                  "return function(chunk)\nchunk:set(0, 9, 0, 'ore')\n%s\nend",
                                  cases[i].line));
        assert_false(wu_make_chunk(generator, 0, 0, 0, &made, &test_problems));
        assert_problem(cases[i].id, cases[i].part);
        assert_string_equal(name_of_cube(made_cells[wu_cube_index(0, 9, 0)]), "air");
        assert_string_equal(name_of_cube(made_cells[0]), "stone");
        wu_problems_free(&test_problems);
    }
    open_with(FLAT, "return {}");
    make_chunk(0, 0);
    assert_problem("script-error", "this returns no function");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GENERATOR_TEST(a_script_fills_a_chunk_and_writes_nothing_beyond),
        GENERATOR_TEST(a_script_sees_the_data_of_any_column_and_builds_across_borders),
        GENERATOR_TEST(a_script_keeps_nothing_from_chunk_to_chunk),
        GENERATOR_TEST(a_failing_script_is_told_and_leaves_what_the_data_made),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(made.prefabs.items);
    return failed;
}
