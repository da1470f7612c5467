#include "support/test.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/sort.h"

#include <math.h>

static void products_round_toward_zero_on_both_sides(void **state) {
    assert_int_equal(wu_multiply(wu_whole(3), WU_ONE / 2), WU_ONE * 3 / 2);
    assert_int_equal(wu_multiply(3, WU_ONE / 2), 1);
    assert_int_equal(wu_multiply(-3, WU_ONE / 2), -1);
    assert_int_equal(wu_divide(-WU_ONE, wu_whole(3)), -21845);
    assert_int_equal(wu_multiply(wu_whole(1LL << 35), WU_ONE * 2), wu_whole(1LL << 36));
    assert_int_equal(wu_floor(-1), -1);
    assert_int_equal(wu_round(-WU_ONE / 2), 0);
    assert_int_equal(wu_from_double(1e300), WU_FARTHEST);
    assert_int_equal(wu_from_double(NAN), 0);
}

static void sines_are_close_and_quarter_turns_exact(void **state) {
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        double degrees = tenths / 10.0, radians = degrees * acos(-1) / 180;
        assert_true(fabs(wu_sine(degrees) - sin(radians)) < 1e-14);
        assert_true(fabs(wu_cosine(degrees) - cos(radians)) < 1e-14);
    }
    assert_true(wu_sine(180) == 0 && wu_cosine(-90) == 0 && wu_sine(-90) == -1);
}

static int compare_tens(const void *a, const void *b) {
    return *(const int *)a / 1000 - *(const int *)b / 1000;
}

static void sorting_keeps_the_order_of_equals(void **state) {
    wu_random random = {.seed = 1};
    int numbers[500];
    for (int i = 0; i < 500; i++) numbers[i] = (int)wu_random_below(&random, 9) * 1000 + i;
    wu_sort(numbers, 500, sizeof(int), compare_tens, NULL);
    for (int i = 1; i < 500; i++) assert_true(numbers[i - 1] < numbers[i]);
}

static void paths_are_joined_and_tidied(void **state) {
    const char *cases[][3] = {
        {"maps", "..\\art\\a b.png", "art/a b.png"},
        {"", "./a//b/", "a/b"},
        {"a", "../../b", "../b"},
        {"a", "/b/../c", "/c"},
        {"../..", "x/..", "../.."},
        {".", ".", ""},
    };
    for (int i = 0; i < WU_COUNT(cases); i++)
        assert_string_equal(wu_path_join(&test_arena, cases[i][0], cases[i][1]), cases[i][2]);
}

static void text_reads_the_same_in_every_encoding(void **state) {
    const wu_bytes files[] = {
        {"\xEF\xBB\xBF{\r\n\xC3\xA9\xF0\x9F\x98\x80", 12},
        {"\xFF\xFE{\0\r\0\n\0\xE9\0\x3D\xD8\0\xDE", 14},
        {"\0{\0\r\0\xE9\xD8\x3D\xDE\0", 10},
    };
    for (int i = 0; i < WU_COUNT(files); i++) {
        wu_bytes text;
        assert_true(wu_write_file("t", files[i].bytes, files[i].size, &test_problems));
        assert_true(wu_read_text(&test_arena, "t", &text, &test_problems));
        assert_string_equal(text.bytes, "{\n\xC3\xA9\xF0\x9F\x98\x80");
    }
}

static void another_encoding_is_refused_in_place(void **state) {
    wu_bytes text;
    put_file("t", "one\n\xC3\xA9t\xE9");
    assert_false(wu_read_text(&test_arena, "t", &text, &test_problems));
    assert_problem("bad-encoding", "t:2:3: byte 0xE9");
}

static void a_guess_finds_a_near_word_or_lists_them(void **state) {
    wu_guess near = {.word = "helath"}, far = {.word = "zebra"};
    const char *words[] = {"body", "health"};
    for (int i = 0; i < 2; i++) wu_guess_offer(&near, words[i]), wu_guess_offer(&far, words[i]);
    assert_string_equal(wu_guess_advice(&near, ""), "did you mean \"health\"?");
    assert_string_equal(wu_guess_advice(&far, ""), "use one of body, health");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(products_round_toward_zero_on_both_sides),
        TEST(sines_are_close_and_quarter_turns_exact),
        TEST(sorting_keeps_the_order_of_equals),
        TEST(paths_are_joined_and_tidied),
        TEST(text_reads_the_same_in_every_encoding),
        TEST(another_encoding_is_refused_in_place),
        TEST(a_guess_finds_a_near_word_or_lists_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
