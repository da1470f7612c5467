// Voices: resampling, fades, limits, and what they hold.
#include "support/sound_files.h"

#include "audio/limiter.h"
#include "audio/mixer.h"

static wu_mixer *mixer;

static int enter(void **state) {
    mixer = wu_mixer_open();
    return enter_scratch(state);
}

static int leave(void **state) {
    wu_mixer_close(mixer);
    return leave_sounds(state);
}

static wu_sound *tone(double hertz, double seconds, int rate) {
    const char *path = wu_arena_format(&test_arena, "%g-%g-%d.wav", hertz, seconds, rate);
    put_tone(path, hertz, seconds, rate);
    return load_sound(path);
}

static wu_voice start(wu_sound *sound, float gain, bool loops) {
    return wu_mixer_start(mixer, &(wu_voice_desc){sound, {gain, 0, 1}, loops});
}

static void render_part(recording whole, double from, double seconds) {
    recording part = part_of(whole, from, seconds);
    wu_mixer_render(mixer, part.frames, part.count);
}

static recording render(double seconds) {
    recording heard = new_recording((int)(seconds * WU_MIXER_RATE));
    wu_mixer_render(mixer, heard.frames, heard.count);
    return heard;
}

static void any_rate_plays_at_its_true_pitch_and_length(void **state) {
    static const int rates[] = {8000, 11025, 22050, 44100, 48000, 96000, 192000};
    for (int i = 0; i < WU_COUNT(rates); i++) {
        wu_voice voice = start(tone(1000, 0.2, rates[i]), 1, false);
        recording heard = render(0.25);
        assert_about(height_of(part_of(heard, 0.01, 0.18), 1000), 0.5);
        assert_about(peak_of(part_of(heard, 0.193, 0.003)), 0.5);
        assert_silent(peak_of(part_of(heard, 0.203, 0.04)));
        assert_false(wu_mixer_is_playing(mixer, voice));
    }
}

static void resampling_adds_no_tones_of_its_own(void **state) {
    start(tone(3000, 0.2, 11025), 1, false);
    assert_within(height_of(part_of(render(0.25), 0.01, 0.18), 11025 - 3000), 0, 0.0005);
    // An octave up, this is above what the mixer can hold, and would fold back.
    wu_mixer_start(mixer, &(wu_voice_desc){tone(15000, 0.4, 44100), {1, 0, 2}});
    assert_within(peak_of(part_of(render(0.25), 0.01, 0.18)), 0, 0.0005);
}

static void the_extremes_of_pitch_and_rate_stay_in_bounds(void **state) {
    wu_mixer_start(mixer, &(wu_voice_desc){tone(100, 0.01, WU_HIGHEST_RATE), {1, 0, 32}, true});
    wu_mixer_start(mixer,
                   &(wu_voice_desc){tone(100, 0.001, WU_LOWEST_RATE), {0.1F, 0, 0.03F}, true});
    assert_within(peak_of(render(0.1)), 0.4, 0.6);
}

static void nothing_that_a_voice_is_told_clicks(void **state) {
    recording heard = new_recording(WU_MIXER_RATE * 7 / 10);
    wu_voice voice = start(tone(50, 1, 44100), 1, true);
    render_part(heard, 0, 0.1);
    wu_mixer_adjust(mixer, voice, (wu_voice_mix){0.2F, 1, 2});
    render_part(heard, 0.1, 0.1);
    wu_mixer_adjust(mixer, voice, (wu_voice_mix){1, 0, 1, .paused = true});
    render_part(heard, 0.2, 0.1);
    wu_mixer_adjust(mixer, voice, (wu_voice_mix){1, 0, 1});
    render_part(heard, 0.3, 0.1);
    wu_mixer_stop(mixer, voice, 0);
    render_part(heard, 0.4, 0.1);
    start(tone(50, 0.1, 44100), 1, false);
    render_part(heard, 0.5, 0.19);
    assert_silent(peak_of(part_of(heard, 0.23, 0.06)));
    assert_about(peak_of(part_of(heard, 0.36, 0.04)), 0.5);
    assert_silent(peak_of(part_of(heard, 0.42, 0.07)));
    assert_within(jump_in(heard), 0.003, 0.02);
}

static void a_loop_has_no_seam(void **state) {
    start(tone(100, 0.05, 48000), 1, true);
    recording heard = part_of(render(0.5), 0.01, 0.48);
    assert_about(height_of(heard, 100), 0.5);
    assert_about(jump_in(heard), 0.5 * TURN * 100 / WU_MIXER_RATE);
}

static void the_limiter_holds_a_sudden_din_down_without_clipping(void **state) {
    recording heard = new_recording(WU_MIXER_RATE / 2);
    start(tone(100, 2, 44100), 1, false);
    render_part(heard, 0, 0.1);
    start(tone(500, 0.2, 44100), 20, false);
    render_part(heard, 0.1, 0.4);
    assert_within(peak_of(heard), 0.9, WU_CEILING + 1e-4);
    assert_within(height_of(part_of(heard, 0.15, 0.1), 1500), 0, 0.01);
    assert_about(peak_of(part_of(render(1), 0.9, 0.1)), 0.5);
}

static void over_the_limit_the_quietest_goes_and_never_a_higher_rank(void **state) {
    wu_sound *sound = tone(100, 0.1, 44100);
    wu_voice music = wu_mixer_start(mixer, &(wu_voice_desc){sound, {0.001F, 0, 1}, true, 3});
    wu_voice quiet = start(sound, 0.01F, true), first = start(sound, 0.02F, true);
    for (int i = 3; i < WU_MOST_VOICES; i++) start(sound, 0.02F, true);
    assert_false(start(sound, 0.005F, true).serial);
    wu_voice loud = start(sound, 0.5F, true);
    render(0.02);
    assert_false(wu_mixer_is_playing(mixer, quiet));
    assert_true(wu_mixer_is_playing(mixer, loud) && wu_mixer_is_playing(mixer, first));
    assert_true(wu_mixer_is_playing(mixer, music));
}

static void one_sound_takes_few_voices_and_the_oldest_goes(void **state) {
    wu_sound *sound = tone(100, 2, 44100);
    wu_voice voices[WU_MOST_OF_ONE_SOUND + 2];
    for (int i = 0; i < WU_COUNT(voices); i++) {
        voices[i] = start(sound, 0.1F, false);
        render(0.02);
    }
    for (int i = 0; i < WU_COUNT(voices); i++)
        assert_int_equal(wu_mixer_is_playing(mixer, voices[i]), i >= 2);
}

static void long_fades_never_use_up_the_slots(void **state) {
    wu_sound *sound = tone(100, 0.1, 44100);
    for (int i = 0; i < WU_VOICE_SLOTS * 2; i++) {
        wu_voice voice = start(sound, 0.01F, true);
        assert_true(voice.serial);
        wu_mixer_stop(mixer, voice, 600);
        render(0.01);
    }
}

static void a_voice_keeps_its_sound_after_the_game_has_closed(void **state) {
    wu_sound *sound = tone(440, 0.2, 44100);
    start(sound, 1, false);
    wu_project_close(&sounds);
    assert_int_equal(sound->holders, 1);
    assert_about(height_of(render(0.2), 440), 0.5);
}

#define MIXER_TEST(function) cmocka_unit_test_setup_teardown(function, enter, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        MIXER_TEST(any_rate_plays_at_its_true_pitch_and_length),
        MIXER_TEST(resampling_adds_no_tones_of_its_own),
        MIXER_TEST(the_extremes_of_pitch_and_rate_stay_in_bounds),
        MIXER_TEST(nothing_that_a_voice_is_told_clicks),
        MIXER_TEST(a_loop_has_no_seam),
        MIXER_TEST(the_limiter_holds_a_sudden_din_down_without_clipping),
        MIXER_TEST(over_the_limit_the_quietest_goes_and_never_a_higher_rank),
        MIXER_TEST(one_sound_takes_few_voices_and_the_oldest_goes),
        MIXER_TEST(long_fades_never_use_up_the_slots),
        MIXER_TEST(a_voice_keeps_its_sound_after_the_game_has_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
