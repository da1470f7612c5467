// What a generator's data makes.
#include "support/generators.h"

#include "blocks/land/making/noise.h"

#include <math.h>

#define COUNTRY "stock/land/country.generator.json"
#define HILLS "'fields': {'ground': {'noise': 24, 'times': 5, 'plus': 10}}, 'strata': ['stone']"

static const int64_t far = 1000000000;

static double field_at(const char *name, int64_t x, int64_t z) {
    double value = NAN;
    assert_true(wu_field_at(generator, land_seed, name, x, z, &value));
    return value;
}

static void noise_is_as_smooth_and_varied_far_away_as_near(void **state) {
    wu_noise noise = {wu_whole(16), 3, WU_ONE / 2};
    for (int64_t from = -far; from <= far; from += far) {
        double squares = 0;
        for (int64_t i = 0; i < 4000; i++) {
            wu_fixed x = wu_whole(from + i * 3), z = wu_whole(from - i);
            double value = wu_noise_at(&noise, 1, x, z);
            double change = fabs(wu_noise_at(&noise, 1, x + WU_ONE / 16, z) - value);
            assert_true(change < 0.03 && (change > 0 || fabs(value) == 1));
            squares += value * value;
        }
        assert_float_equal(sqrt(squares / 4000), 0.37, 0.05);
    }
}

static void a_field_goes_through_its_steps_in_order(void **state) {
    open_generator("'strata': ['stone'], 'fields': {'far': {'distance': true},"
                   " 'bent': {'from': 'far', 'curve': [[10, 0], [20, 5], [30, 1]]},"
                   " 'mixed': {'from': 'bent', 'times': [2, 'bent'], 'plus': ['far', 1]},"
                   " 'steps': {'from': 'far', 'terraces': 8, 'steepness': 0.75},"
                   " 'ground': {'from': 'far', 'at_least': 3, 'at_most': 'mixed'}}");
    assert_float_equal(field_at("far", 3, -4), 5, 0);
    assert_float_equal(field_at("bent", 2, 0), 0, 0);
    assert_float_equal(field_at("bent", 15, 0), 2.5, 0);
    assert_float_equal(field_at("bent", 99, 0), 1, 0);
    assert_float_equal(field_at("mixed", 15, 0), 28.5, 0);
    assert_float_equal(field_at("steps", 14, 0), 8, 0);
    assert_float_equal(field_at("steps", 15, 0), 12, 0);
    assert_int_equal(wu_ground_at(generator, 0, 1, 0), 2);
    assert_int_equal(wu_ground_at(generator, 0, 2, 0), 3);
    assert_int_equal(wu_ground_at(generator, 0, far, 0), 32);
}

static void biomes_choose_the_strata_and_the_sea_covers_low_ground(void **state) {
    open_generator(
        "'sea': {'cube': 'water', 'level': 6}, 'fields': {'far': {'distance': true},"
        " 'ground': {'from': 'far', 'curve': [[0, 3], [10, 3], [11, 10]]}}, 'biomes': {"
        " 'pond': {'where': {'ground': {'below': 6}}, 'strata': ['sand'], 'sea_surface': 'ice'},"
        " 'moor': {'strata': [{'cube': 'grass', 'where': {'slope': {'below': 2}}},"
        "  {'cube': 'dirt', 'depth': 2}]}}, 'strata': [{'cube': 'stone', 'down_to': 2}, 'ore']");
    static const struct {
        int x;
        const char *biome, *initials;
    } columns[] = {
        {0, "pond", "ooswwiaaaaa"}, {11, "moor", "oossssssdda"}, {-20, "moor", "oosssssddga"}};
    for (int i = 0; i < WU_COUNT(columns); i++) {
        char initials[12] = {0};
        for (int y = 0; y < 11; y++) initials[y] = cube_at(columns[i].x, y, 0)[0];
        assert_string_equal(initials, columns[i].initials);
        assert_string_equal(wu_biome_at(generator, 0, columns[i].x, 0), columns[i].biome);
    }
}

static void veins_keep_to_their_rock_and_depth_and_cross_borders(void **state) {
    open_generator(
        "'fields': {'ground': 20}, 'strata': [{'cube': 'dirt', 'depth': 10}, 'stone'],"
        " 'veins': {'a': {'cube': 'ore', 'in': 'stone', 'per_chunk': 4, 'size': 30, 'from': 6}}");
    int count = 0, crossings = 0;
    for (int64_t z = 0; z < 400; z++) {
        bool at_border[20];
        for (int y = 0; y < 20; y++) at_border[y] = is_cube(-1, y, z, "ore");
        for (int y = 0; y < 20; y++) {
            assert_true(!at_border[y] || (y >= 6 && y < 10));
            count += at_border[y];
            crossings += at_border[y] && is_cube(0, y, z, "ore");
        }
    }
    assert_in_range(count, 5, 80);
    assert_true(crossings * 4 >= count);
}

enum { WOOD = 96 };

static void scattered_shapes_are_whole_and_keep_their_spacing_and_density(void **state) {
    open_generator(FLAT ", 'legend': {'I': 'log', 'o': {'cube': 'leaves', 'soft': true}},"
                        " 'shapes': {'tree': {'layers': [['I'], ['ooo', 'oIo', 'ooo']]}},"
                        " 'scatter': {'trees': {'shape': 'tree', 'density': 0.015, 'spacing': 4}}");
    static char crowns[WOOD][WOOD];
    for (int i = 0; i < WOOD * WOOD; i++) { // chunk by chunk
        int x = i / 256 % 6 * 16 + i % 16, z = i / 256 / 6 * 16 + i / 16 % 16;
        crowns[z][x] = cube_at(far - 48 + x, 5, z - 48)[1];
    }
    int trees = 0;
    for (int i = 0; i < 90 * 90; i++) {
        int x = 3 + i % 90, z = 3 + i / 90;
        if (crowns[z][x] != 'o') continue;
        trees++;
        for (int j = 0; j < 49; j++) {
            int u = j % 7 - 3, v = j / 7 - 3, squared = u * u + v * v;
            if (squared && squared <= 2) assert_int_equal(crowns[z + v][x + u], 'e');
            if (squared && squared < 16) assert_int_not_equal(crowns[z + v][x + u], 'o');
        }
    }
    assert_in_range(trees, 100, 145); // 1.5% of 8,100 is 122
}

static void scattered_prefabs_stand_on_dry_free_ground_of_their_kind(void **state) {
    open_generator(
        "'sea': {'cube': 'water', 'level': 9}, 'strata': [{'cube': 'grass', 'down_to': 11}, 'stone'],"
        " 'fields': {'ground': {'noise': 12, 'times': 8, 'plus': 10}}, 'scatter': {"
        " 'weed': {'cube': 'leaves', 'density': 0.5, 'under_water': true},"
        " 'stumps': {'cube': 'log', 'density': 0.5},"
        " 'folk': {'prefab': 'folk.prefab.json', 'density': 0.5, 'on': 'stone'}}");
    int folk = 0, weeds = 0;
    for (int64_t chunk = 0; chunk < 8; chunk++) {
        make_chunk(chunk, -1);
        for (int i = 0; i < made.prefabs.count; i++, folk++) {
            wu_cube_place at = wu_cube_place_of(made.prefabs.items[i].at);
            assert_int_equal(wu_chunk_key_of(at.x, at.z).x, chunk);
            assert_string_equal(cube_at(at.x, at.y, at.z), "air");
            assert_string_equal(cube_at(at.x, at.y - 1, at.z), "stone");
        }
        for (int i = 0; i < WU_LAND_LAYER * 32; i++) {
            wu_name name = name_of_cube(made_cells[i]);
            weeds += wu_equal(name, "leaves");
            assert_false(wu_equal(name, i < 9 * WU_LAND_LAYER ? "log" : "leaves"));
        }
    }
    assert_true(folk > 50 && weeds > 50);
}

#define CAMP                                                                                       \
    HILLS                                                                                          \
    ", 'legend': {'#': 'log', '=': 'sand', '@': {'prefab': 'folk.prefab.json'}}, 'shapes': {"      \
    " 'tent': {'sink': 1, 'layers': [['===', '===', '==='], ['...', '.@#', '...']]},"              \
    " 'camp': {'parts': [{'shape': 'tent', 'at': [9, 0, 9]},"                                      \
    "  {'shape': 'tent', 'at': [-9, 0, -9], 'turn': 90}]}},"                                       \
    " 'scatter': {'weeds': {'cube': 'leaves', 'density': 1}}"

static void a_structure_stands_whole_on_level_ground_across_chunks(void **state) {
    open_generator(CAMP
                   ", 'structures': {'camp': {'shape': 'camp', 'every': 100, 'turns': false}}");
    wu_vec middle;
    assert_true(wu_nearest_structure(generator, 0, "camp", -far, far, 1000, &middle));
    wu_cube_place at = wu_cube_place_of(middle);
    for (int i = 0; i < 21 * 21; i++) {
        int u = i % 21 - 10, v = i / 21 - 10;
        bool is_floor = (u >= 8 && v >= 8) || (u <= -8 && v <= -8);
        bool is_post = (u == 10 && v == 9) || (u == -9 && v == -10); // 90 degrees takes +x to -z
        assert_string_equal(cube_at(at.x + u, at.y - 1, at.z + v), is_floor ? "sand" : "stone");
        assert_string_equal(cube_at(at.x + u, at.y, at.z + v), is_post ? "log" : "air");
    }
    assert_int_equal(wu_ground_at(generator, 0, at.x + 10, at.z - 10), at.y);
    cube_at(at.x - 9, 0, at.z - 9);
    assert_int_equal(made.prefabs.count, 1);
    assert_int_equal(made.prefabs.items[0].quarters, 1);
    assert_string_equal(made.prefabs.items[0].structure, "camp");
    assert_int_equal(made.prefabs.items[0].structure_at.x, middle.x);
    assert_int_equal(made.prefabs.items[0].at.z, middle.z - wu_whole(9));
}

static double distance_to(const char *kind, wu_vec from, int64_t within, wu_vec *at) {
    if (!wu_nearest_structure(generator, 0, kind, wu_floor(from.x), wu_floor(from.z), within, at))
        return INFINITY;
    return hypot((double)(wu_floor(at->x) - wu_floor(from.x)),
                 (double)(wu_floor(at->z) - wu_floor(from.z)));
}

static void the_nearest_structure_is_nearest_and_kinds_keep_apart(void **state) {
    open_generator(CAMP ", 'structures': {'camp': {'shape': 'camp', 'every': 50, 'chance': 0.5},"
                        " 'tent': {'shape': 'tent', 'every': 20}}");
    wu_vec places[40], found[40], other;
    double distances[40];
    for (int64_t i = 0; i < 40; i++) {
        places[i] = wu_vec_of(wu_whole(i % 8 * 23 - 90), 0, wu_whole(i / 8 * 31 - 70));
        distances[i] = distance_to("camp", places[i], 1000, &found[i]);
        assert_true(isinf(distance_to("camp", places[i], (int64_t)ceil(distances[i]) - 1, &other)));
        assert_true(distance_to("tent", found[i], 1000, &other) > 22);
    }
    for (int i = 0; i < 40 * 40; i++) {
        wu_vec way = wu_vec_subtract(found[i / 40], places[i % 40]);
        assert_true(hypot((double)wu_floor(way.x), (double)wu_floor(way.z)) >= distances[i % 40]);
    }
}

static void voxels_are_a_shape_by_their_colours(void **state) {
    static const char vox[] = "VOX \x96\0\0\0MAIN\0\0\0\0\x30\0\0\0"
                              "SIZE\x0c\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\2\0\0\0"
                              "XYZI\x0c\0\0\0\0\0\0\0\2\0\0\0\0\0\0\1\2\0\1\2";
    FILE *file = fopen("a.vox", "wb");
    assert_int_equal(fwrite(vox, 1, sizeof vox - 1, file), sizeof vox - 1);
    assert_int_equal(fclose(file), 0);
    open_generator(
        FLAT ", 'shapes': {'a': {'voxels': 'a.vox', 'legend': {'#ffffff': 'log', '2': 'ice'}}},"
             " 'structures': {'a': {'shape': 'a', 'turns': false}}");
    wu_vec middle;
    assert_true(wu_nearest_structure(generator, 0, "a", 0, 0, 1000, &middle));
    assert_string_equal(cube_at(wu_floor(middle.x) - 1, 4, wu_floor(middle.z)), "log");
    assert_string_equal(cube_at(wu_floor(middle.x) + 1, 5, wu_floor(middle.z)), "ice");
    assert_false(
        try_generator(FLAT ", 'shapes': {'a': {'voxels': 'a.vox', 'legend': {'2': 'ice'}}}"));
    assert_problem("unknown-symbol", "\"#ffffff\", of index 1, is not in the legend");
}

static void a_start_is_dry_and_open_and_in_its_biomes(void **state) {
    assert_true(try_generator_file(COUNTRY));
    for (land_seed = 1; land_seed <= 12; land_seed++) {
        wu_vec feet;
        assert_true(wu_find_start(generator, land_seed, 0, 0, &feet));
        wu_cube_place at = wu_cube_place_of(feet);
        is_made = false;
        assert_true(is_cube(at.x, at.y - 1, at.z, "grass") ||
                    is_cube(at.x, at.y - 1, at.z, "gravel"));
        for (int64_t y = at.y; y < 64; y++) assert_string_equal(cube_at(at.x, y, at.z), "air");
    }
    open_generator(FLAT ", 'sea': {'cube': 'water', 'level': 5}");
    assert_false(wu_find_start(generator, 0, 0, 0, &(wu_vec){0}));
}

// The 36 chunks round the village that is nearest to a place, in an order that `stride` gives.
static uint64_t hash_of_village(int64_t near, int stride) {
    wu_vec middle;
    assert_true(wu_nearest_structure(generator, land_seed, "village", near, -near, 4000, &middle));
    wu_chunk_key key = wu_chunk_key_of(wu_floor(middle.x), wu_floor(middle.z));
    uint64_t sum = 0;
    for (int i = 0; i < 36; i++) {
        int which = i * stride % 36;
        sum += wu_hash_mix(which, hash_of_chunk(key.x - 3 + which % 6, key.z - 3 + which / 6));
    }
    return sum;
}

static void a_chunk_is_the_same_in_any_order_and_differs_with_the_seed(void **state) {
    assert_true(try_generator_file(COUNTRY));
    uint64_t first = hash_of_village(0, 1);
    assert_int_equal(hash_of_village(0, 35), first);
    assert_true(try_generator_file(COUNTRY));
    assert_int_equal(hash_of_village(0, 13), first);
    land_seed = 1;
    assert_int_not_equal(hash_of_village(0, 1), first);
}

// Only changed chunks are stored, so players' worlds get seams if these ever change.
static void the_stock_country_is_golden(void **state) {
    assert_true(try_generator_file(COUNTRY));
    land_seed = 1;
    uint64_t strewn = 0;
    for (int64_t i = 0; i < 100; i++)
        strewn = wu_hash_mix(strewn, hash_of_chunk(i * 37 - 1800, i * i - 5000));
    assert_int_equal(strewn, 0x302450713ffeafc6U);
    assert_int_equal(hash_of_village(0, 1), 0x7dbff88d7c5d6a36U);
    assert_int_equal(hash_of_village(far, 1), 0x33cfed3aae33c1deU);
}

static void mistakes_are_told_with_their_places(void **state) {
    static const struct {
        const char *keys, *id, *part;
    } cases[] = {
        {"'fields': {'ground': 4}, 'strata': ['stoen']", "unknown-cube",
         "json:2:37: \"stoen\" is no"},
        {"'fields': {'ground': 'hill', 'hill': 1}", "unknown-name",
         "\"hill\" is not above this one"},
        {"'fields': {'hill': 1, 'ground': 'hil'}", "unknown-name", "did you mean \"hill\"?"},
        {"'fields': {'ground': {'noise': 9, 'from': 1}}", "conflict", "starts from one thing"},
        {"'fields': {'ground': {'from': 1, 'curve': [[1, 0], [1, 2]]}}", "out-of-range",
         "order them"},
        {"'fields': {'hill': 1}", "missing-key", "add a field called \"ground\""},
        {"'fields': {'ground': 1}", "missing-key", "add \"strata\""},
        {FLAT ", 'sea': {'cube': 'water', 'level': 40}", "out-of-range", "height of 32"},
        {FLAT ", 'biomes': {'a': {}, 'b': {}}", "conflict", "leaves nothing for those below"},
        {FLAT ", 'start': {'where': {'slop': {'from': 1}}}", "unknown-name", "is not a field"},
        {FLAT ", 'shapes': {'a': {'layers': [['.x']]}}", "unknown-symbol",
         "\"x\" is not in the legend"},
        {FLAT ", 'shapes': {'a': {'layers': [['..', '.']]}}", "wrong-size", "fill with dots"},
        {FLAT ", 'shapes': {'a': {'parts': ['a']}}", "unknown-name", "not above this one"},
        {FLAT ", 'scatter': {'a': {'density': 1}}", "conflict", "must scatter one thing"},
        {CAMP ", 'structures': {'a': {'shape': 'camp', 'every': 20}}", "out-of-range",
         "at least 33"},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        assert_false(try_generator(cases[i].keys));
        assert_problem(cases[i].id, cases[i].part);
        wu_problems_free(&test_problems);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GENERATOR_TEST(noise_is_as_smooth_and_varied_far_away_as_near),
        GENERATOR_TEST(a_field_goes_through_its_steps_in_order),
        GENERATOR_TEST(biomes_choose_the_strata_and_the_sea_covers_low_ground),
        GENERATOR_TEST(veins_keep_to_their_rock_and_depth_and_cross_borders),
        GENERATOR_TEST(scattered_shapes_are_whole_and_keep_their_spacing_and_density),
        GENERATOR_TEST(scattered_prefabs_stand_on_dry_free_ground_of_their_kind),
        GENERATOR_TEST(a_structure_stands_whole_on_level_ground_across_chunks),
        GENERATOR_TEST(the_nearest_structure_is_nearest_and_kinds_keep_apart),
        GENERATOR_TEST(voxels_are_a_shape_by_their_colours),
        GENERATOR_TEST(a_start_is_dry_and_open_and_in_its_biomes),
        GENERATOR_TEST(a_chunk_is_the_same_in_any_order_and_differs_with_the_seed),
        GENERATOR_TEST(the_stock_country_is_golden),
        GENERATOR_TEST(mistakes_are_told_with_their_places),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(made.prefabs.items);
    return failed;
}
