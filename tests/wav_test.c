// WAV files that are odd or damaged. sound_cli_test.sh holds the usual ones against another reader.
#include "support/sound_files.h"

#define MONO_16 "fmt \20\0\0\0\1\0\1\0\x44\xAC\0\0\x88\x58\1\0\2\0\20\0"
#define FOUR_SAMPLES "\0\x10\0\x20\0\x30\0\x40"
#define DATA "data\10\0\0\0" FOUR_SAMPLES
#define WAV(chunks) try_bytes("RIFF\0\0\0\0WAVE" chunks, sizeof(chunks) + 11)

static wu_sound *try_bytes(const char *bytes, size_t size) {
    wu_project_close(&sounds);
    wu_problems_free(&test_problems);
    FILE *file = fopen("a.wav", "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
    return try_sound("a.wav");
}

// Each digit is a sample, in eighths.
static void assert_samples(wu_sound *sound, bool loops, const char *digits) {
    assert_non_null(sound);
    recording heard = read_sound(sound, loops, loops ? (int)strlen(digits) : 100);
    assert_int_equal(heard.count, strlen(digits));
    for (int i = 0; i < heard.count; i++) assert_true(heard.frames[i * 2] * 8 == digits[i] - '0');
}

static void chunks_may_be_odd_unpadded_or_in_any_order(void **state) {
    assert_samples(WAV("JUNK\3\0\0\0abc\0" MONO_16 DATA "LIST\2\0\0\0ab"), false, "1234");
    assert_samples(WAV(MONO_16 "note\3\0\0\0abc" DATA), false, "1234");
    assert_samples(WAV(DATA MONO_16), false, "1234");
    assert_no_problems();
}

static void a_size_that_was_never_filled_in_means_the_rest(void **state) {
    assert_samples(WAV(MONO_16 "data\0\0\0\0" FOUR_SAMPLES), false, "1234");
    assert_samples(WAV(MONO_16 "data\xFF\xFF\xFF\xFF" FOUR_SAMPLES), false, "1234");
    assert_no_problems();
}

static void twelve_bits_lie_at_the_top_of_sixteen(void **state) {
    assert_samples(WAV("fmt \20\0\0\0\1\0\1\0\x44\xAC\0\0\x88\x58\1\0\2\0\14\0" DATA), false,
                   "1234");
}

static void what_is_no_number_is_silence(void **state) {
    assert_samples(WAV("fmt \20\0\0\0\3\0\1\0\x44\xAC\0\0\0\0\0\0\4\0\40\0"
                       "data\14\0\0\0\0\0\xC0\x7F\0\0\0\x3F\0\0\x80\x7F"),
                   false, "040");
}

#define EIGHT_ZEROS "\0\0\0\0\0\0\0\0"
#define LOOP(first, last)                                                                          \
    "smpl\74\0\0\0" EIGHT_ZEROS EIGHT_ZEROS EIGHT_ZEROS                                            \
    "\0\0\0\0\1\0\0\0\0\0\0\0" EIGHT_ZEROS first "\0\0\0" last "\0\0\0" EIGHT_ZEROS

static void a_marked_loop_repeats_after_its_intro(void **state) {
    assert_samples(WAV(MONO_16 DATA), true, "123412341");
    assert_samples(WAV(MONO_16 DATA LOOP("\1", "\2")), true, "12323232");
    assert_samples(WAV(MONO_16 DATA LOOP("\1", "\2")), false, "1234");
    assert_samples(WAV(MONO_16 DATA LOOP("\7", "\11")), true, "123412341");
    assert_problem("bad-loop", "a.wav:");
}

static void a_cut_off_file_plays_what_it_has_and_says_so(void **state) {
    assert_samples(WAV(MONO_16 "data\24\0\0\0" FOUR_SAMPLES "\1"), false, "1234");
    assert_problem("cut-off", "after 45% of its sound");
}

static void what_cannot_be_played_is_named(void **state) {
    assert_null(WAV(MONO_16));
    assert_problem("bad-sound", "holds no sound");
    assert_null(WAV("fmt \20\0\0\0\x55\0\1\0\x44\xAC\0\0\0\0\0\0\1\0\0\0" DATA));
    assert_problem("bad-sound", "format 0x0055");
    assert_null(WAV("fmt \20\0\0\0\1\0\0\0\x44\xAC\0\0\0\0\0\0\2\0\20\0" DATA));
    assert_problem("bad-sound", "has 0 channels");
    assert_null(try_bytes("ID3\4", 4));
    assert_problem("bad-sound", "is an MP3 file");
    assert_null(try_bytes("", 0));
    assert_problem("bad-sound", "is empty");
}

static void assert_plays_or_is_refused(wu_sound *sound) {
    if (sound) assert_within(peak_of(read_sound(sound, true, 100)), 0, 128);
    else assert_problem("bad-sound", "a.wav:");
}

static void no_damage_gets_past_the_reader(void **state) {
    static const char whole[] = "RIFF\0\0\0\0WAVE"
                                "fmt \20\0\0\0\1\0\1\0\x44\xAC\0\0\0\0\0\0\12\0\4\0"
                                "data\30\0\0\0" FOUR_SAMPLES FOUR_SAMPLES FOUR_SAMPLES;
    static const char codings[] = {WU_WAV_PCM, WU_WAV_MS_ADPCM, WU_WAV_IMA_ADPCM};
    for (int i = 0; i < WU_COUNT(codings); i++)
        for (size_t at = 0; at < sizeof whole - 1; at++) {
            char *bytes = wu_arena_copy(&test_arena, whole, sizeof whole);
            bytes[20] = codings[i];
            assert_plays_or_is_refused(try_bytes(bytes, at));
            bytes[at] = (char)(at == 22 ? 2 : ~bytes[at]);
            assert_plays_or_is_refused(try_bytes(bytes, sizeof whole - 1));
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOUND_TEST(chunks_may_be_odd_unpadded_or_in_any_order),
        SOUND_TEST(a_size_that_was_never_filled_in_means_the_rest),
        SOUND_TEST(twelve_bits_lie_at_the_top_of_sixteen),
        SOUND_TEST(what_is_no_number_is_silence),
        SOUND_TEST(a_marked_loop_repeats_after_its_intro),
        SOUND_TEST(a_cut_off_file_plays_what_it_has_and_says_so),
        SOUND_TEST(what_cannot_be_played_is_named),
        SOUND_TEST(no_damage_gets_past_the_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
