// The chords and the bass. A style is one bar of sixteenths for each metre, calm and then busy.
#include "audio/composer/score.h"

#include <stdlib.h>

enum { VOICES = 3, LOWEST_ROOT = 38 };
typedef const char *const style_bars[2][WU_METRES];

// x is the chord, d and u strum it down and up, and a digit is one of its notes from the bottom.
static style_bars chord_styles[] = {
    {{"x---------------", "x-----------", "x-----------"},
     {"x---------------", "x-----------", "x-----------"}},
    {{"x-----x-----....", "x-------x-..", "x---..x---.."},
     {"x--.x.x--.x.x-x.", "x--.x.x.x-x.", "x-..x.x-..x."}},
    {{"....x-......x-..", "....x-..x-..", "....x-....x-"},
     {"..x-..x-..x-..x-", "....x-x.x-..", "..x.x...x.x."}},
    {{"d-------d-----u-", "d-------d---", "d-----d---u-"},
     {"d---d-u---u-d-u-", "d---d-u-d-u-", "d---u-d-u-u-"}},
    {{"0-1-2-3---2-1---", "0-1-2-3-----", "0-1-2-3-----"},
     {"0-1-2-3-4-3-2-1-", "0-1-2-3-2-1-", "0-2-3-4-3-2-"}},
    {{"0---2---1---2---", "0---2---1---", "0---2-1---2-"},
     {"0-2-1-2-0-2-1-2-", "0-2-1-2-1-2-", "0-1-2-0-2-1-"}},
    {{"0-1-2-1-3-2-1-2-", "0-1-2-3-2-1-", "0-1-2-3-2-1-"},
     {"0123012301233210", "012301233210", "012321012321"}},
};

// r, t, f and o are the root, third, fifth and octave; l leads to the next chord.
static style_bars bass_styles[] = {
    {{"r---------------", "r-----------", "r-----------"},
     {"r-----------l---", "r-------l---", "r---------l-"}},
    {{"r-----..f---l---", "r-------l---", "r---..f---l-"},
     {"r--.f--.r--.f-l-", "r-----..f-l-", "r---r-f---l-"}},
    {{"r-------f---l---", "r-------l---", "r-----f---l-"},
     {"r---t---f---l---", "r---f---l---", "r---t-f---l-"}},
    {{"r-----r-....l---", "r-----r-l---", "r---..f---l-"},
     {"r--.r.f-..o-f-l-", "r--.o.f-..l-", "r-..o-f-..l-"}},
    {{"r---r---r---r-l-", "r---r---r-l-", "r---r-r---l-"},
     {"r-r-o-r-r-r-o-l-", "r-r-o-r-r-l-", "r-r-o-r-r-l-"}},
};

static float force_of(const wu_section *section) {
    return (float)(0.75 + 0.35 * section->energy);
}

// Moves the voices as little as possible to a close chord, whose top lies near `top`.
static void lead_voices(int *voices, int root, int top) {
    int least = INT32_MAX, best[VOICES] = {0};
    for (int high = top - 3; high <= top + 1; high++) {
        if (!wu_in_chord(root, high)) continue;
        int chord[VOICES], cost = abs(high - top + 1);
        for (int voice = VOICES - 1, degree = high; voice >= 0; voice--, degree--) {
            while (!wu_in_chord(root, degree)) degree--;
            chord[voice] = degree;
            cost += 2 * abs(degree - voices[voice]);
        }
        if (cost >= least) continue;
        least = cost;
        memcpy(best, chord, sizeof best);
    }
    memcpy(voices, best, sizeof best);
}

static void strike(wu_score *score, wu_score_note note, char stroke, const int *voices) {
    if (stroke >= '0' && stroke <= '9') {
        int voice = stroke - '0';
        note.pitch = wu_pitch_at(score, note.step, voices[voice % VOICES] + voice / VOICES * 7);
        wu_add_note(score, note);
        return;
    }
    if (stroke == 'u') note.force *= 0.7F;
    for (int voice = 0; voice < VOICES; voice++) {
        note.pitch = wu_pitch_at(score, note.step, voices[voice]);
        note.late = stroke == 'd' ? voice * 16 : stroke == 'u' ? (VOICES - 1 - voice) * 10 : 0;
        wu_add_note(score, note);
    }
}

// At a section's end the calm pattern takes over, as a breath before the next.
static const char *pattern_of(const wu_score *score, style_bars style, const wu_section *section,
                              int bar) {
    bool is_busy = section->energy >= 0.5 && (bar + 1 < section->bars || section->energy > 0.8);
    return style[is_busy][score->mood.metre];
}

void wu_write_chords(wu_score *score, int part, int style) {
    bool climbs = strchr(chord_styles[style][1][0], '3') != NULL;
    int top = wu_degree_from(score, (int)wu_clamp(score->middle - 6, 62, 68) - (climbs ? 4 : 0));
    int voices[VOICES] = {top - 5, top - 3, top - 1};
    for (int i = 0; i < score->section_count; i++) {
        const wu_section *section = &score->sections[i];
        if (part == WU_PAD && !section->is_full && section->letter != 'C') continue;
        for (int bar = 0; bar < section->bars; bar++) {
            const char *pattern = pattern_of(score, chord_styles[style], section, bar);
            int start = (section->first_bar + bar) * score->metre.steps;
            for (int at = 0; pattern[at];) {
                int step = start + at, from = at;
                while (pattern[from] == '-') from--; // held into a new chord, it is struck again
                int steps =
                    (int)wu_min(wu_pattern_length(pattern + at), wu_chord_ends(score, step) - step);
                lead_voices(voices, wu_root_at(score, step), top + (section->letter == 'B'));
                if (pattern[from] != '.')
                    strike(score, (wu_score_note){part, 0, step, steps, force_of(section)},
                           pattern[from], voices);
                at += steps;
            }
        }
    }
}

static int bass_root(const wu_score *score, int step) {
    int lowest = wu_degree_from(score, LOWEST_ROOT);
    return lowest + wu_degree_class(wu_root_at(score, step) - lowest);
}

// A step from the next root, on the side that the bass comes from. A note of this chord is better
// than one that rubs against it; with none, a long note stays in the chord.
static int leading_degree(const wu_score *score, int step, int steps) {
    int root = bass_root(score, step), next = bass_root(score, step + steps);
    int side = next > root ? -1 : 1, fifth = root + (next > root + 1 ? 4 : -3);
    if (next == root) return root + 4;
    if (wu_in_chord(root, next + side)) return next + side;
    if (wu_in_chord(root, next - side)) return next - side;
    return steps <= 2 || abs(next - root) == 2 ? next + side : fifth;
}

static int bass_degree(const wu_score *score, char stroke, int step, int steps) {
    int root = bass_root(score, step);
    if (step % score->metre.steps == 0 || wu_root_at(score, step - 1) != wu_root_at(score, step))
        return root;
    bool is_high = wu_pitch_at(score, step, root) > LOWEST_ROOT + 6;
    switch (stroke) {
    case 't': return root + 2;
    case 'f': return root + (is_high ? -3 : 4);
    case 'o': return root + (is_high ? 0 : 7);
    case 'l': return leading_degree(score, step, steps);
    default: return root;
    }
}

void wu_write_bass(wu_score *score, int style) {
    for (int i = 0; i < score->section_count; i++) {
        const wu_section *section = &score->sections[i];
        for (int bar = 0; bar < section->bars; bar++) {
            bool waits = section->letter == 'C' && bar < section->bars / 2;
            const char *pattern = pattern_of(score, bass_styles[waits ? 0 : style], section, bar);
            int start = (section->first_bar + bar) * score->metre.steps;
            for (int at = 0; pattern[at];) {
                int step = start + at;
                int steps =
                    (int)wu_min(wu_pattern_length(pattern + at), wu_chord_ends(score, step) - step);
                bool is_new = at && wu_root_at(score, step - 1) != wu_root_at(score, step);
                if (pattern[at] == '.' && is_new) steps = 2;
                int pitch = wu_pitch_at(score, step, bass_degree(score, pattern[at], step, steps));
                if (pattern[at] != '.' || is_new)
                    wu_add_note(score,
                                (wu_score_note){WU_BASS, pitch, step, steps, force_of(section)});
                at += steps;
            }
        }
    }
}
