// The order of a piece's sections, and their chords.
#include "audio/composer/score.h"

#include <math.h>

// Degrees of a major key, from 1; two together share a bar. A period stops on the dominant half way
// and begins again. The other sections end on the dominant, which leads back to the theme.
static const char *const periods[] = {
    "1 6 4 5 1 6 45 1", "1 4 2 5 1 4 25 1", "1 3 4 5 1 3 45 1", "1 4 1 5 1 4 25 1",
    "1 6 2 5 1 6 25 1", "1 5 6 5 1 5 45 1", "1 4 6 5 1 4 25 1", "1 5 4 5 1 5 45 1",
};
static const char *const sentences[] = {
    "1 5 6 3 4 1 25 1", "1 4 5 1 6 4 25 1", "1 6 2 5 3 6 45 1",
    "1 2 5 1 4 6 45 1", "1 5 2 6 4 1 45 1", "1 3 6 3 4 1 45 1",
};
static const char *const contrasts[] = {
    "4 5 3 6 4 6 2 5", "6 3 4 1 6 4 2 5", "4 1 2 6 4 1 2 5",
    "6 4 1 5 6 4 2 5", "2 5 3 6 4 1 4 5", "4 5 6 3 4 1 2 5",
};
static const char *const lulls[] = {"6 6 4 4 6 3 2 5", "4 4 1 1 4 6 2 5", "6 3 6 3 4 1 4 5"};

// What stands in for each of those in a scale. It shares two notes with the chord that it replaces,
// so the tune still fits; it is never diminished; and it brings out the note that marks the mode.
static const int stand_ins[][7] = {
    [WU_MAJOR] = {0, 1, 2, 3, 4, 5, 4},      [WU_MINOR] = {0, 3, 2, 3, 6, 5, 6},
    [WU_HARMONIC] = {0, 3, 2, 3, 4, 5, 6},   [WU_DORIAN] = {0, 1, 2, 3, 6, 3, 6},
    [WU_PHRYGIAN] = {0, 1, 2, 1, 6, 5, 6},   [WU_LYDIAN] = {0, 1, 2, 1, 4, 5, 6},
    [WU_MIXOLYDIAN] = {0, 1, 4, 3, 6, 5, 6},
};

bool wu_theme_is_period(const wu_score *score) {
    return wu_choose(score, "period", 0, 5) < 3;
}

// The chord that holds most of a bar of the user's motif, if it holds more than `root` does.
static int chord_under(const wu_degrees *motif, int from, int to, int root) {
    const int roots[] = {root, 0, 3, 4, 5, 1, 2};
    int best = 0;
    for (int i = 0; i < WU_COUNT(roots); i++) {
        int fit = 0, degree = WU_REST;
        for (int at = from; at < to && at < motif->count; at++) {
            if (motif->items[at] != WU_HOLD) degree = motif->items[at];
            if (degree != WU_REST && wu_in_chord(roots[i], degree))
                fit += at == from ? 4 : 2 - at % 2;
        }
        if (fit <= best) continue;
        best = fit;
        root = roots[i];
    }
    return root;
}

static void follow_user(const wu_score *score, const wu_commission *piece, char letter,
                        wu_bar *bars) {
    const char *tune = wu_written_tune(piece, letter);
    wu_degrees motif = wu_parse_degrees(tune || letter == 'B' ? tune : piece->motif);
    wu_degrees own = wu_parse_degrees(wu_written_chords(piece, letter));
    int eighths = score->metre.steps / 2;
    for (int bar = 0; bar * eighths < motif.count; bar++) {
        int root = chord_under(&motif, bar * eighths, (bar + 1) * eighths, bars[bar].roots[0]);
        bars[bar] = (wu_bar){{root, root}};
        if (!tune && wu_theme_is_period(score)) bars[bar + 4] = bars[bar];
    }
    for (int bar = 0; own.count && bar < WU_SECTION_BARS; bar++) {
        int root = own.items[bar % own.count];
        bars[bar] = root == WU_HOLD ? bars[bar - 1] : (wu_bar){{root, root}};
    }
}

#define ONE_OF(texts) (texts)[wu_choose(score, #texts, 0, WU_COUNT(texts))]

void wu_plain_chords(const wu_score *score, const wu_commission *piece, char letter, wu_bar *bars) {
    const char *text = letter == 'B'               ? ONE_OF(contrasts)
                       : letter == 'C'             ? ONE_OF(lulls)
                       : wu_theme_is_period(score) ? ONE_OF(periods)
                                                   : ONE_OF(sentences);
    for (int bar = 0; bar < WU_SECTION_BARS; bar++) {
        size_t length = strcspn(text, " ");
        bars[bar] = (wu_bar){{text[0] - '1', text[length - 1] - '1'}};
        text += length + 1;
    }
    if (letter != 'C') follow_user(score, piece, letter == 'B' ? 'B' : 'A', bars);
}

static int bars_of(const wu_score *score, char letter) {
    if (letter != 'I') return WU_SECTION_BARS;
    return wu_step_seconds(&score->mood) * score->metre.steps > 2.2 ? 2 : 4;
}

static const char *form_lasting(const wu_score *score, double seconds) {
    static const char *const forms[] = {
        "A",
        "AB",
        "ABA",
        "AABA",
        "IAABA",
        "IAABCA",
        "IAABACA",
        "IAABACBA",
        "IAABACABBA",
        "IAABACAABACBA",
        "IAABACABACAABCBA",
    };
    const char *best = forms[0];
    double least = INFINITY;
    for (int i = 0; i < WU_COUNT(forms); i++) {
        int bars = 0;
        for (const char *letter = forms[i]; *letter; letter++) bars += bars_of(score, *letter);
        double miss = fabs(bars * score->metre.steps * wu_step_seconds(&score->mood) - seconds);
        if (miss >= least) continue;
        least = miss;
        best = forms[i];
    }
    return best;
}

static void harmonise(wu_score *score, const wu_commission *piece, const wu_section *section) {
    wu_bar plain[WU_SECTION_BARS];
    wu_plain_chords(score, piece, section->letter, plain);
    bool is_own = wu_written_chords(piece, section->letter) != NULL;
    if (section->letter == 'I' && !is_own) plain[section->bars - 1] = (wu_bar){{3, 4}};
    for (int bar = 0; bar < section->bars; bar++)
        for (int half = 0; half < 2; half++) {
            int root = plain[bar].roots[half];
            score->bars[section->first_bar + bar].roots[half] =
                is_own ? root : stand_ins[score->mood.scale][root];
        }
}

// The piece starts thinly, grows, sinks in each C, and is fullest in its last section.
void wu_plan_form(wu_score *score, const wu_commission *piece) {
    const char *form = piece->form ? piece->form : form_lasting(score, piece->length);
    for (int i = 0; form[i]; i++) {
        wu_section *section = &score->sections[score->section_count++];
        *section = (wu_section){form[i], 0, score->bar_count, bars_of(score, form[i])};
        for (int before = 0; before < i; before++) section->take += form[before] == form[i];
        bool is_quiet = form[i] == 'I' || form[i] == 'C';
        bool builds = form[i + 1] && (i == 0 || form[i - 1] == 'I' || form[i - 1] == 'C');
        section->is_full = !is_quiet && !builds && (form[i] == 'B' || !form[i + 1]);
        section->energy = score->mood.energy + (is_quiet           ? -0.3
                                                : builds           ? -0.12
                                                : section->is_full ? 0.17
                                                                   : 0);
        score->bar_count += section->bars;
        harmonise(score, piece, section);
    }
}
