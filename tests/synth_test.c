// Recipes: what each field does to the sound, and the stock presets.
#include "support/sound_files.h"

static wu_sound *try_recipe(const char *fields) {
    static int count;
    const char *path = wu_arena_format(&test_arena, "%d.synth.json", count++);
    put_json(path, "{%s}", fields);
    return try_sound(path);
}

static recording whole(wu_sound *sound) {
    assert_no_problems();
    recording heard = read_sound(sound, false, (int)sound->frames + 10);
    assert_int_equal(heard.count, sound->frames);
    return heard;
}

static recording made_by(const char *fields) {
    return whole(try_recipe(fields));
}

static bool are_same(recording a, recording b) {
    return a.count == b.count &&
           memcmp((const char *)a.frames, (const char *)b.frames, sizeof(float) * 2 * a.count) == 0;
}

static void a_recipe_gives_its_note_length_and_volume(void **state) {
    recording heard =
        made_by("'wave':'sine','pitch':'C#5','attack':0.1,'hold':0.2,'decay':0.2,'volume':0.7");
    assert_int_equal(heard.count, WU_MIXER_RATE / 2);
    assert_about(height_of(part_of(heard, 0.1, 0.2), 554.365), 0.7);
    assert_within(peak_of(part_of(heard, 0.045, 0.005)), 0.32, 0.36);
    assert_within(peak_of(part_of(heard, 0.4, 0.005)), 0.16, 0.18);
    assert_true(are_same(made_by("'pitch':'Bb3'"), made_by("'pitch':'a#3'")));
}

static void steps_slides_and_layers_set_the_pitch(void **state) {
    recording heard = made_by("'wave':'sine','hold':0.4,'steps':[0,12],'step_time':0.1");
    assert_about(height_of(part_of(heard, 0.01, 0.08), 440), 0.5);
    assert_about(height_of(part_of(heard, 0.21, 0.08), 880), 0.5);
    heard = made_by("'wave':'sine','hold':0.4,'steps':[0,12],'step_time':0.1,'steps_repeat':true");
    assert_about(height_of(part_of(heard, 0.21, 0.08), 440), 0.5);
    heard = made_by("'wave':'sine','hold':1.1,'slide':-12,'transpose':24");
    assert_about(height_of(part_of(heard, 0.99, 0.02), 880), 0.5);
    heard = made_by(
        "'wave':'sine','layers':[{'wave':'sine','pitch':1000,'delay':0.3,'hold':0.1,'level':0.5}]");
    assert_about(height_of(part_of(heard, 0.31, 0.08), 1000), 0.25);
}

static void each_echo_is_a_share_of_the_one_before(void **state) {
    recording heard = made_by("'wave':'sine','hold':0.1,'decay':0.02,'echo':0.5,'echo_time':0.2");
    assert_about(height_of(part_of(heard, 0.22, 0.05), 440), 0.25);
    assert_about(height_of(part_of(heard, 0.42, 0.05), 440), 0.125);
}

static void filters_dull_and_thin(void **state) {
    recording plain = made_by("'wave':'saw','pitch':200,'hold':0.3");
    recording dull = made_by("'wave':'saw','pitch':200,'hold':0.3,'low_pass':1000");
    recording thin = made_by("'wave':'saw','pitch':200,'hold':0.3,'high_pass':1000");
    assert_about(height_of(plain, 4000) / height_of(plain, 200), 1.0 / 20);
    assert_within(height_of(dull, 4000) / height_of(dull, 200), 0.9 / 20 / 16, 1.1 / 20 / 16);
    assert_within(height_of(thin, 4000) / height_of(thin, 200), 0.9 / 20 * 25, 1.1 / 20 * 25);
}

static void a_high_square_wave_does_not_fold_back(void **state) {
    recording heard = part_of(made_by("'pitch':3001,'hold':0.3"), 0.05, 0.2);
    double own = height_of(heard, 3001);
    for (int overtone = 9; overtone < 60; overtone += 2) {
        double folded = fabs(remainder(3001.0 * overtone, WU_MIXER_RATE));
        if (folded < 16000) assert_within(height_of(heard, folded) / own, 0, 0.002);
    }
}

static void every_preset_is_clean(void **state) {
    int count = 0;
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        if (!wu_ends_with(file->path, ".synth.json")) continue;
        recording heard = whole(try_sound(file->path));
        double sum = 0;
        for (int i = 0; i < heard.count; i++) sum += heard.frames[i * 2];
        assert_within(peak_of(heard), 0.1, 0.81);
        assert_within(sum / heard.count, -0.002, 0.002);
        assert_within(heard.frames[0], -0.01, 0.01);
        assert_within(heard.frames[heard.count * 2 - 1], -0.01, 0.01);
        count++;
    }
    assert_true(count >= 20);
}

static void a_preset_can_be_changed_and_varied_by_seed(void **state) {
    recording stock = whole(try_sound("stock/sounds/hit.synth.json"));
    assert_true(are_same(made_by("'preset':'hit'"), stock));
    assert_about(peak_of(made_by("'volume':0.1,'preset':'hit'")), 0.1);
    assert_about(made_by("'preset':'hit','stretch':2").count, stock.count * 2);
    recording take = made_by("'preset':'hit','seed':1");
    assert_true(are_same(take, made_by("'preset':'hit','seed':1")));
    assert_int_not_equal(take.count, made_by("'preset':'hit','seed':2").count);
    put_json("stock/sounds/coin.synth.json", "{'preset':'coin','volume':0.9}");
    assert_about(peak_of(whole(try_sound("stock/sounds/coin.synth.json"))), 0.9);
}

static void wild_values_give_a_sound_all_the_same(void **state) {
    assert_about(
        peak_of(made_by("'pitch':20000,'slide':2000,'vibrato':48,'low_pass':20000,'resonance':1,"
                        "'filter_slide':-2000,'duty_slide':100,'attack':0,'punch':4,'echo':0.8,"
                        "'echo_time':0.001,'transpose':60")),
        0.5);
    assert_silent(peak_of(made_by("'level':0")));
}

static void mistakes_are_named(void **state) {
    assert_null(try_recipe("'preset':'coyn'"));
    assert_problem("unknown-word", "did you mean \"coin\"?");
    assert_null(try_recipe("'pitch':'H4'"));
    assert_problem("wrong-type", "a note such as");
    assert_null(try_recipe("'attack':0,'hold':0,'decay':0"));
    assert_problem("out-of-range", "lasts no time");
    assert_null(try_recipe("'hold':10,'stretch':10"));
    assert_problem("too-large", "over the limit of 20");
    assert_null(try_recipe("'layers':[{},{},{},{},{},{},{},{},{}]"));
    assert_problem("too-large", "8 layers");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOUND_TEST(a_recipe_gives_its_note_length_and_volume),
        SOUND_TEST(steps_slides_and_layers_set_the_pitch),
        SOUND_TEST(each_echo_is_a_share_of_the_one_before),
        SOUND_TEST(filters_dull_and_thin),
        SOUND_TEST(a_high_square_wave_does_not_fold_back),
        SOUND_TEST(every_preset_is_clean),
        SOUND_TEST(a_preset_can_be_changed_and_varied_by_seed),
        SOUND_TEST(wild_values_give_a_sound_all_the_same),
        SOUND_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
