// Scales and time, and the performance that turns written notes into played ones.
#include "audio/composer/score.h"

#include "assets/sound.h"
#include "base/sort.h"

const wu_metre wu_metres[WU_METRES] = {{16, 4, 8}, {12, 4, 8}, {12, 6, 6}};

int wu_semitones(int scale, int root, int degree) {
    static const int scales[][7] = {
        [WU_MAJOR] = {0, 2, 4, 5, 7, 9, 11},      [WU_MINOR] = {0, 2, 3, 5, 7, 8, 10},
        [WU_HARMONIC] = {0, 2, 3, 5, 7, 8, 10},   [WU_DORIAN] = {0, 2, 3, 5, 7, 9, 10},
        [WU_PHRYGIAN] = {0, 1, 3, 5, 7, 8, 10},   [WU_LYDIAN] = {0, 2, 4, 6, 7, 9, 11},
        [WU_MIXOLYDIAN] = {0, 2, 4, 5, 7, 9, 10},
    };
    int place = wu_degree_class(degree);
    bool leads_home = scale == WU_HARMONIC && root == 4 && place == 6;
    return (degree - place) / 7 * 12 + scales[scale][place] + leads_home;
}

int wu_root_at(const wu_score *score, int step) {
    const wu_bar *bar = &score->bars[step / score->metre.steps % score->bar_count];
    return bar->roots[step % score->metre.steps >= score->metre.turn];
}

int wu_pitch_at(const wu_score *score, int step, int degree) {
    return score->home + wu_semitones(score->mood.scale, wu_root_at(score, step), degree);
}

int wu_degree_from(const wu_score *score, int pitch) {
    int degree = (int)wu_divide_down(pitch - score->home, 12) * 7;
    while (score->home + wu_semitones(score->mood.scale, 0, degree) < pitch) degree++;
    return degree;
}

int wu_chord_ends(const wu_score *score, int step) {
    int bar = step - step % score->metre.steps, turn = bar + score->metre.turn;
    return wu_root_at(score, step) != wu_root_at(score, turn) ? turn : bar + score->metre.steps;
}

double wu_step_seconds(const wu_music_mood *mood) {
    return 60 / mood->tempo / wu_metres[mood->metre].beat;
}

static int block_of(const wu_score *score, int step) {
    static const double delays[] = {0, 1 / 3.0, 2 / 3.0, 1 / 3.0};
    double swung = step + (score->metre.beat == 4 ? delays[step % 4] * score->mood.swing : 0);
    return (int)(swung * wu_step_seconds(&score->mood) * WU_MIXER_RATE / WU_SCORE_BLOCK + 0.5);
}

static void perform(const wu_score *score, wu_score_note *note, float looseness) {
    int in_bar = note->step % score->metre.steps;
    int which = (note->step * 128 + note->pitch) * WU_PARTS + note->part;
    float accent = !in_bar ? 1 : in_bar % score->metre.beat == 0 ? 0.92F : 0.82F;
    float stray = (float)(wu_choose(score, "force", which, 201) - 100) / 100;
    note->force *= accent * (1 + 0.12F * looseness * stray);
    // The bass and the drums keep time, and the others lean on them.
    float drag = (float)wu_choose(score, "drag", which, note->part >= WU_BASS ? 6 : 18);
    int start = block_of(score, note->step) + note->late + (int)(drag * looseness);
    int end = block_of(score, note->step + note->steps);
    note->block = (int)wu_min(start, score->blocks - 1);
    note->blocks = (int)wu_max(end - start - wu_min((end - start) / 8, 40), 8);
}

static int by_start(const void *a, const void *b) {
    return ((const wu_score_note *)a)->block - ((const wu_score_note *)b)->block;
}

void wu_compose(wu_score *score, const wu_commission *piece) {
    const wu_band_part *parts = piece->band.parts;
    *score = (wu_score){piece->mood, wu_metres[piece->mood.metre], (uint64_t)piece->seed};
    wu_plan_form(score, piece);
    wu_write_melody(score, piece);
    if (parts[WU_COUNTERMELODY].instrument) wu_write_countermelody(score);
    for (int part = WU_CHORDS; part <= WU_PAD; part++)
        if (parts[part].instrument) wu_write_chords(score, part, parts[part].style);
    if (parts[WU_BASS].instrument) wu_write_bass(score, parts[WU_BASS].style);
    wu_write_drums(score, parts[WU_DRUMS].style);
    score->blocks = block_of(score, score->bar_count * score->metre.steps);
    for (int i = 0; i < score->notes.count; i++)
        perform(score, &score->notes.items[i], piece->band.looseness);
    wu_sort(score->notes.items, score->notes.count, sizeof(wu_score_note), by_start, NULL);
}
