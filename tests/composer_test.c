// The composer: the craft of its scores, and what is heard of them.
#include "support/sound_files.h"

#include "audio/composer/music.h"

static const char *const presets[] = {"chip",      "music_box", "folk",    "harp",
                                      "pads",      "organ",     "marimba", "lounge",
                                      "orchestra", "battle",    "cave"};
enum { MOODS = 12, SEEDS = 96, MOST_NOTES = 1024 };

WU_PRINTF(1) static wu_sound *try_piece(const char *format, ...) {
    static int count;
    va_list arguments;
    va_start(arguments, format);
    const char *path = wu_arena_format(&test_arena, "%d.music.json", count++);
    put_json(path, "{%s}", wu_arena_vformat(&test_arena, format, arguments));
    va_end(arguments);
    return try_sound(path);
}

static const wu_score *score_of(const wu_sound *sound) {
    assert_no_problems();
    return &wu_composition_of(sound)->score;
}

static const wu_score *any_score(int seed, const char *form) {
    return score_of(try_piece("'seed':%d,'mood':'%s','preset':'%s','form':'%s'", seed,
                              wu_mood_type.choices[seed % MOODS], presets[seed % WU_COUNT(presets)],
                              form));
}

typedef struct {
    wu_score_note notes[MOST_NOTES];
    int count;
} tune;

static const tune *tune_of(const wu_score *score, int part, int first_bar, int bars) {
    tune *found = WU_NEW(&test_arena, tune, 1);
    for (int i = 0; i < score->notes.count; i++) {
        wu_score_note note = score->notes.items[i];
        note.step -= first_bar * score->metre.steps;
        if (note.part == part && note.step >= 0 && note.step < bars * score->metre.steps)
            found->notes[found->count++] = note;
    }
    return found;
}

static bool fits_chord(const wu_score *score, const wu_score_note *note) {
    for (int above = 0; above <= 4; above += 2)
        if ((wu_pitch_at(score, note->step, wu_root_at(score, note->step) + above) - note->pitch) %
                12 ==
            0)
            return true;
    return false;
}

// The share of its intervals that go the same way.
static double likeness(const tune *a, const tune *b) {
    int same = 0;
    for (int i = 1; i < a->count && i < b->count; i++)
        same += wu_sign(a->notes[i].pitch - a->notes[i - 1].pitch) ==
                wu_sign(b->notes[i].pitch - b->notes[i - 1].pitch);
    return same / (double)(wu_max(a->count, b->count) - 1);
}

static void a_theme_sings_over_its_chords_and_comes_home(void **state) {
    int moves = 0, steps = 0, leaps = 0, turned = 0, foreign = 0, resolved = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const wu_score *score = any_score(seed, "A");
        const tune *theme = tune_of(score, WU_MELODY, 0, 8);
        int peak = 0, peaks = 0, breaths = 0;
        for (int i = 0; i < theme->count; i++) peak = (int)wu_max(peak, theme->notes[i].pitch);
        for (const wu_score_note *note = theme->notes; note < theme->notes + theme->count - 1;
             note++) {
            int move = note[1].pitch - note->pitch,
                last = note > theme->notes ? note->pitch - note[-1].pitch : 0;
            if (note->step % score->metre.steps == 0) assert_true(fits_chord(score, note));
            assert_within(abs(move), 0, 12);
            peaks += note->pitch == peak;
            breaths += note->step + note->steps < note[1].step;
            moves++;
            steps += abs(move) == 1 || abs(move) == 2;
            leaps += abs(last) >= 5;
            turned += abs(last) >= 5 && last * move < 0;
            foreign += !fits_chord(score, note);
            resolved += !fits_chord(score, note) && move && abs(move) <= 3;
        }
        assert_int_equal(peaks, 1);
        assert_true(breaths > 0);
        assert_int_equal(theme->notes[theme->count - 1].pitch % 12, score->mood.key);
        assert_int_equal(score->bars[7].roots[0], 0);
    }
    assert_within(steps / (double)moves, 0.55, 0.85);
    assert_within(turned / (double)leaps, 0.85, 1);
    assert_within(resolved / (double)foreign, 0.97, 1);
}

static void the_motif_recurs_and_the_theme_returns(void **state) {
    int varied = 0;
    for (int seed = 0; seed < SEEDS; seed += 2) {
        const wu_score *score = any_score(seed, "AABA");
        const tune *motif = tune_of(score, WU_MELODY, 0, 1);
        int heard = 0;
        for (int bar = 1; bar < score->bar_count; bar++)
            heard += likeness(motif, tune_of(score, WU_MELODY, bar, 1)) == 1;
        assert_within(heard, 2, 20);
        varied += likeness(tune_of(score, WU_MELODY, 0, 8), tune_of(score, WU_MELODY, 8, 8)) < 1;
        assert_within(likeness(tune_of(score, WU_MELODY, 0, 8), tune_of(score, WU_MELODY, 16, 8)),
                      0, 0.8);
    }
    assert_within(varied, SEEDS * 0.4, SEEDS);
}

static void a_seed_keeps_its_tune_in_any_mood_and_has_it_alone(void **state) {
    double kept = 0, shared = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const tune *plain = tune_of(
            score_of(try_piece("'seed':%d,'preset':'chip','form':'A'", seed)), WU_MELODY, 0, 8);
        const tune *moved = tune_of(any_score(seed, "A"), WU_MELODY, 0, 8);
        assert_int_equal(plain->count, moved->count);
        kept += likeness(plain, moved) / SEEDS;
        shared += likeness(plain, tune_of(any_score(seed + 1, "A"), WU_MELODY, 0, 8)) / SEEDS;
    }
    assert_within(kept, 0.9, 1);
    assert_within(shared, 0, 0.5);
}

static void the_other_parts_support_the_tune(void **state) {
    for (int seed = 0; seed < SEEDS; seed += 3) {
        const wu_score *score = any_score(seed + seed / 12, "AAB");
        const tune *melody = tune_of(score, WU_MELODY, 0, 24),
                   *counter = tune_of(score, WU_COUNTERMELODY, 0, 24);
        const tune *bass = tune_of(score, WU_BASS, 0, 24),
                   *chords = tune_of(score, WU_CHORDS, 0, 24);
        assert_true(counter->count > 16 && counter->notes[0].step >= 8 * score->metre.steps);
        for (const wu_score_note *low = counter->notes; low < counter->notes + counter->count;
             low++)
            for (const wu_score_note *high = melody->notes; high < melody->notes + melody->count;
                 high++) {
                if (high->step >= low->step + low->steps || low->step >= high->step + high->steps)
                    continue;
                int apart = high->pitch - low->pitch;
                assert_true(apart >= 3 && apart % 12 != 1 && apart % 12 != 6 && apart % 12 != 11);
            }
        for (int i = 0; i < chords->count; i++) assert_true(fits_chord(score, &chords->notes[i]));
        for (const wu_score_note *note = bass->notes; note < bass->notes + bass->count; note++)
            if (note->step % score->metre.steps == 0)
                assert_int_equal(
                    (note->pitch - wu_pitch_at(score, note->step, wu_root_at(score, note->step))) %
                        12,
                    0);
    }
}

static void a_users_motif_and_chords_are_played_as_written(void **state) {
    static const int wanted[][3] = {{0, 2, 0}, {2, 2, 2},   {4, 4, 4},
                                    {8, 4, 7}, {12, 2, -1}, {16, 16, 12}};
    for (int seed = 0; seed < 12; seed++) {
        const wu_score *score = score_of(try_piece(
            "'seed':%d,'preset':'chip','form':'ABCA','motif':'1 2 3 - 5 - _7 . | 8','progression':'1, 6, 4 -'",
            seed));
        const tune *motif = tune_of(score, WU_MELODY, 0, 2);
        assert_int_equal(motif->count, WU_COUNT(wanted));
        for (int i = 0; i < motif->count; i++) {
            assert_int_equal(motif->notes[i].step, wanted[i][0]);
            assert_int_equal(motif->notes[i].steps, wanted[i][1]);
            assert_int_equal(motif->notes[i].pitch - score->home, wanted[i][2]);
        }
        for (int bar = 0; bar < 8; bar++)
            assert_int_equal(score->bars[bar].roots[0], ((int[]){0, 5, 3, 3})[bar % 4]);
    }
}

static void whole_tunes_are_played_as_written(void **state) {
    static const int theme[][3] = {{0, 12, 12}, {12, 12, 7}, {24, 12, 9}, {36, 12, 4},
                                   {48, 6, 5},  {60, 12, 4}, {72, 12, 0}, {84, 12, 2}};
    for (int seed = 0; seed < 12; seed++) {
        const wu_score *score =
            score_of(try_piece("'seed':%d,'preset':'chip','metre':'3/4','form':'IABC',"
                               "'theme':'8 - - - - - 5 - - - - - 6 - - - - - 3 - - - - - "
                               "4 - - . . . 3 - - - - - 1 - - - - - 2',"
                               "'contrast':'4 - 6 - _7 -','contrast_progression':'4 2'",
                               seed));
        int first = score->sections[1].first_bar;
        const tune *heard = tune_of(score, WU_MELODY, first, 8);
        assert_int_equal(heard->count, WU_COUNT(theme));
        for (int i = 0; i < heard->count; i++) {
            assert_int_equal(heard->notes[i].step, theme[i][0]);
            assert_int_equal(heard->notes[i].steps, theme[i][1]);
            assert_int_equal(heard->notes[i].pitch - score->home, theme[i][2]);
            assert_true(
                wu_in_chord(score->bars[first + i].roots[0], ((int[]){7, 4, 5, 2, 3, 2, 0, 1})[i]));
            assert_int_equal(score->bars[first + 8 + i].roots[0], i % 2 ? 1 : 3);
        }
        heard = tune_of(score, WU_MELODY, first + 8, 8);
        assert_int_equal(heard->count, 3);
        assert_int_equal(heard->notes[2].pitch - score->home, -1);
    }
}

static void any_motif_makes_a_piece_within_reach(void **state) {
    static const char *const words[] = {"-", "-", ".", "_1", "_5", "1", "2", "4", "7", "10"};
    wu_random random = {1};
    for (int seed = 0; seed < SEEDS; seed++) {
        const char *motif = words[3 + seed % 7];
        for (int i = 0; i < seed % 12; i++)
            motif = wu_arena_format(&test_arena, "%s %s", motif,
                                    words[wu_random_below(&random, WU_COUNT(words))]);
        const wu_score *score = score_of(try_piece(
            "'seed':%d,'mood':'%s','preset':'folk','form':'AABCA','motif':'%s'%s", seed,
            wu_mood_type.choices[seed / 8], motif, seed % 5 ? "" : ",'progression':'7 2 5'"));
        for (int i = 0; i < score->notes.count; i++)
            if (score->notes.items[i].part != WU_DRUMS)
                assert_within(score->notes.items[i].pitch, 28, 108);
    }
}

static double loudness_of(recording heard) {
    double sum = 0;
    for (int i = 0; i < heard.count * 2; i++) sum += heard.frames[i] * heard.frames[i];
    return sqrt(sum / heard.count / 2);
}

// The share of the energy at the notes of three octaves that lies in a major scale.
static double share_in_key(recording heard, int key) {
    enum { WINDOW = 8192 };
    static float windowed[WINDOW];
    double inside = 0, all = 0;
    for (int from = 0; from + WINDOW < heard.count; from += WINDOW * 3) {
        for (int i = 0; i < WINDOW; i++)
            windowed[i] = heard.frames[(from + i) * 2] * (float)(1 - cos(TURN * i / WINDOW));
        for (int pitch = 55; pitch < 91; pitch++) {
            double factor = 2 * cos(TURN * 440 * pow(2, (pitch - 69) / 12.0) / WU_MIXER_RATE),
                   a = 0, b = 0;
            for (int i = 0; i < WINDOW; i++) {
                double next = windowed[i] + factor * a - b;
                b = a;
                a = next;
            }
            double energy = a * a + b * b - factor * a * b;
            all += energy;
            inside += "x.x.xx.x.x.x"[(pitch - key) % 12] == 'x' ? energy : 0;
        }
    }
    return inside / all;
}

static void every_preset_is_in_key_evenly_loud_and_loops_without_a_click(void **state) {
    static const char *const scales[] = {"major",  "dorian",     "phrygian",
                                         "lydian", "mixolydian", "minor"};
    static const char *const keys[] = {"Eb", "F", "G", "Ab", "Bb", "C"};
    for (int i = 0; i < WU_COUNT(presets); i++) {
        wu_sound *sound =
            try_piece("'seed':%d,'preset':'%s','key':'%s','scale':'%s','tempo':150,'form':'A'", i,
                      presets[i], keys[i % 6], scales[i % 6]);
        assert_no_problems();
        int seam = (int)sound->loop_to;
        recording heard = read_sound(sound, true, seam + WU_MIXER_RATE);
        assert_int_equal(heard.count, seam + WU_MIXER_RATE);
        assert_within(peak_of(heard), 0.25, 0.95);
        assert_within(loudness_of(heard), 0.08, 0.125);
        assert_within(share_in_key(heard, 3), 0.95, 1);
        assert_within(share_in_key(heard, 9), 0, 0.6);
        double before = jump_in((recording){heard.frames + (seam - 2000) * 2, 1999});
        assert_within(jump_in((recording){heard.frames + (seam - 1) * 2, 2}), 0,
                      before * 1.5 + 0.002);
    }
}

static void what_rings_at_the_end_carries_over_the_loop(void **state) {
    wu_sound *sound = try_piece("'preset':'cave','form':'I','tempo':200");
    int seam = (int)sound->loop_to, tail = WU_MIXER_RATE;
    recording once = read_sound(sound, false, (int)sound->frames + 9),
              looped = read_sound(sound, true, seam + tail);
    assert_int_equal(once.count, sound->frames);
    assert_silent(peak_of((recording){once.frames + (once.count - 100) * 2, 100}));
    assert_within(loudness_of((recording){once.frames + seam * 2, tail}), 0.003, 1);
    for (int i = 0; i < tail * 2; i++)
        assert_within(looped.frames[seam * 2 + i] - once.frames[seam * 2 + i] - once.frames[i],
                      -1e-4, 1e-4);
}

static void the_loudest_piece_does_not_clip(void **state) {
    wu_sound *sound =
        try_piece("'preset':'marimba','mood':'fierce','tempo':240,'form':'B','volume':1.5,"
                  "'drums':{'volume':2,'pan':1},'melody':{'volume':2,'pan':1,'octave':2}");
    assert_within(peak_of(read_sound(sound, false, (int)sound->frames)), 0.7, 0.99);
}

static double correlation(recording a, recording b) {
    double sum = 0;
    for (int i = 0; i < a.count * 2; i++) sum += a.frames[i] * b.frames[i];
    return sum / a.count / 2 / loudness_of(a) / loudness_of(b);
}

static void seeds_and_presets_sound_different(void **state) {
    recording heard[WU_COUNT(presets) + 4];
    for (int i = 0; i < WU_COUNT(heard); i++) {
        heard[i] = read_sound(try_piece("'form':'B','seed':%d,'preset':'%s'",
                                        i < WU_COUNT(presets) ? 0 : i,
                                        presets[i < WU_COUNT(presets) ? i : 0]),
                              false, WU_MIXER_RATE * 3);
        for (int other = 0; other < i; other++)
            assert_within(correlation(heard[i], heard[other]), -0.8, 0.8);
    }
}

static void the_samples_are_the_same_however_they_are_read(void **state) {
    wu_sound *sound = try_piece("'preset':'orchestra','seed':3");
    recording whole = read_sound(sound, true, 50000), pieces = new_recording(50000);
    wu_stream stream = sound->open(sound, true);
    for (int at = 0; at < pieces.count;)
        at += stream.read(stream.state, pieces.frames + at * 2,
                          (int)wu_min(1 + at % 97, pieces.count - at));
    stream.close(stream.state);
    assert_memory_equal(whole.frames, pieces.frames, sizeof(float) * 2 * 50000);
}

// Seeds are only of use if they give the same piece with every compiler and in every version.
static void a_seed_gives_the_samples_that_it_always_has(void **state) {
    uint64_t hash = 0;
    for (int i = 0; i < WU_COUNT(presets); i++) {
        wu_sound *sound = try_piece("'seed':%d,'preset':'%s','form':'BA'", i, presets[i]);
        recording heard = read_sound(sound, false, WU_MIXER_RATE / 2);
        hash = wu_hash_mix(hash, wu_hash_bytes(heard.frames, sizeof(float) * WU_MIXER_RATE));
        const wu_score *score = any_score(i, "IAABCA");
        for (int n = 0; n < score->notes.count; n++)
            hash =
                wu_hash_mix(hash, score->notes.items[n].block * 128 + score->notes.items[n].pitch);
    }
    assert_int_equal(hash, 0x30EABBFA7AD13668U);
}

static void a_games_own_preset_and_instruments_play_in_tune(void **state) {
    static const char *const instruments[] = {
        "'wave':'pulse'",    "'wave':'saw'",
        "'wave':'triangle'", "'wave':'fm','brightness':1",
        "'wave':'string'",   "'wave':'partials','partials':[{}]"};
    put_json(
        "solo.preset.json",
        "{'preset':'chip','echo':0,'chords':null,'bass':{'mute':true},'drums':{'mute':true},'countermelody':null}");
    for (int i = 0; i < WU_COUNT(instruments); i++) {
        put_json(wu_arena_format(&test_arena, "%d.instrument.json", i), "{%s,'sustain':1}",
                 instruments[i]);
        wu_sound *sound = try_piece(
            "'preset':'solo.preset.json','melody':'%d.instrument.json','key':'A','form':'A','motif':'1'",
            i);
        assert_no_problems();
        recording heard = read_sound(sound, false, WU_MIXER_RATE);
        assert_within(height_of(heard, 440), 0.03, 0.5);
        assert_within(height_of(heard, 438) + height_of(heard, 442) + height_of(heard, 110), 0,
                      height_of(heard, 440) / 4);
    }
}

static void mistakes_are_explained(void **state) {
    static const char *const cases[][2] = {
        {"'seed':1", "add a \"preset\""},
        {"'preset':'chipp'", "did you mean \"chip\""},
        {"'preset':'chip','melody':'floot'", "flute"},
        {"'preset':'chip','mood':'hapy'", "happy"},
        {"'preset':'chip','key':'Am'", "is not a key"},
        {"'preset':'chip','motif':'1 2 C4'", "\"C4\" is not a note"},
        {"'preset':'chip','motif':'- 1'", "needs a note"},
        {"'preset':'chip','metre':'3/4','motif':'1 1 1 1 1 1 1 1 1 1 1 1 1'",
         "two bars of 3/4 have 12"},
        {"'preset':'chip','progression':'I V'", "from 1 to 7"},
        {"'preset':'chip','contrast':'. .'", "needs a note"},
        {"'preset':'chip','contrast_progression':'9'", "from 1 to 7"},
        {"'preset':'chip','metre':'3/4','theme':'1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 "
         "1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1'",
         "eight bars of 3/4 have 48"},
        {"'preset':'chip','form':'AXA'", "I, A, B and C"},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        assert_null(try_piece("%s", cases[i][0]));
        if (!strstr(test_problems.items[0].message, cases[i][1]))
            fail_msg("%s", test_problems.items[0].message);
        wu_problems_free(&test_problems);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOUND_TEST(a_theme_sings_over_its_chords_and_comes_home),
        SOUND_TEST(the_motif_recurs_and_the_theme_returns),
        SOUND_TEST(a_seed_keeps_its_tune_in_any_mood_and_has_it_alone),
        SOUND_TEST(the_other_parts_support_the_tune),
        SOUND_TEST(a_users_motif_and_chords_are_played_as_written),
        SOUND_TEST(whole_tunes_are_played_as_written),
        SOUND_TEST(any_motif_makes_a_piece_within_reach),
        SOUND_TEST(every_preset_is_in_key_evenly_loud_and_loops_without_a_click),
        SOUND_TEST(what_rings_at_the_end_carries_over_the_loop),
        SOUND_TEST(the_loudest_piece_does_not_clip),
        SOUND_TEST(seeds_and_presets_sound_different),
        SOUND_TEST(the_samples_are_the_same_however_they_are_read),
        SOUND_TEST(a_seed_gives_the_samples_that_it_always_has),
        SOUND_TEST(a_games_own_preset_and_instruments_play_in_tune),
        SOUND_TEST(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
