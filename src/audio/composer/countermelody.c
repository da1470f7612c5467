// A line under the melody. It holds a note of the chord while the melody moves, and moves while the
// melody holds or rests.
#include "audio/composer/score.h"

#include <stdlib.h>

enum { CLASH = 1000, LONGEST_BAR = 16 };

typedef struct {
    wu_score *score;
    int tune[LONGEST_BAR];      // the melody's pitch at each step of this bar, or 0
    bool starts[LONGEST_BAR];   // whether a note of it starts there
    int degree, move, interval; // of the last note, the last in semitones below the melody
} follower;

static void listen(follower *self, int start) {
    const wu_score *score = self->score;
    memset(self->tune, 0, sizeof self->tune);
    memset(self->starts, 0, sizeof self->starts);
    for (int i = 0; i < score->notes.count && score->notes.items[i].step < start + LONGEST_BAR;
         i++) {
        const wu_score_note *note = &score->notes.items[i];
        int from = note->step - start, to = (int)wu_min(from + note->steps, score->metre.steps);
        if (note->part != WU_MELODY) continue;
        for (int at = (int)wu_max(from, 0); at < to; at++) self->tune[at] = note->pitch;
        if (from >= 0) self->starts[from] = true;
    }
}

// How ill a pitch sits under the melody at a step of the bar. Thirds and sixths are best.
static int friction(const follower *self, int at, int pitch) {
    static const int by_interval[] = {14, CLASH, 30, 0, 0, 8, CLASH, 6, 0, 0, 20, CLASH};
    int below = self->tune[at] - pitch;
    return !self->tune[at] ? 0 : below < 3 ? CLASH : by_interval[below % 12];
}

// Plays the best note of the chord from `step`, for as much of `steps` as it does not clash.
static void answer(follower *self, int step, int steps) {
    wu_score *score = self->score;
    int at = step % score->metre.steps,
        low = wu_degree_from(score, (int)wu_max(score->middle - 16, 52));
    int least = CLASH, best = 0, best_steps = 0;
    for (int degree = low; degree < low + 10; degree++) {
        if (!wu_in_chord(wu_root_at(score, step), degree)) continue;
        int pitch = wu_pitch_at(score, step, degree), move = degree - self->degree, held = 0;
        while (held < steps && friction(self, at + held, pitch) < CLASH) held++;
        int cost = friction(self, at, pitch) + (steps - held) * 3 + abs(degree - low - 5) * 2;
        cost += move ? abs(move) * 5 + (move == -self->move) * 6 : steps > 4 ? 22 : 40;
        int interval = (self->tune[at] - pitch + 120) % 12;
        if (self->tune[at] && interval == self->interval && interval % 7 == 0)
            cost += 40; // parallels
        if (cost >= least) continue;
        least = cost;
        best = degree;
        best_steps = held;
    }
    if (!best_steps) return;
    wu_score_note *last = &score->notes.items[score->notes.count - 1];
    int pitch = wu_pitch_at(score, step, best);
    bool fills_third = abs(best - self->degree) == 2 && last->part == WU_COUNTERMELODY && at >= 2 &&
                       last->steps >= 4 && last->step + last->steps == step &&
                       !self->starts[at - 2];
    int passing = fills_third ? wu_pitch_at(score, step - 2, (best + self->degree) / 2) : 0;
    if (passing && friction(self, at - 2, passing) < CLASH) {
        last->steps -= 2;
        wu_add_note(score, (wu_score_note){WU_COUNTERMELODY, passing, step - 2, 2, 0.85F});
    }
    wu_add_note(score,
                (wu_score_note){WU_COUNTERMELODY, pitch, step, best_steps, at ? 0.95F : 0.8F});
    self->move = best - self->degree;
    self->degree = best;
    self->interval = (self->tune[at] - pitch + 120) % 12;
}

static bool is_gap(const follower *self, int at) {
    return at % self->score->metre.beat == 0 && !self->starts[at] && !self->starts[at + 2];
}

void wu_write_countermelody(wu_score *score) {
    follower self = {score, .degree = wu_degree_from(score, score->middle - 7), .interval = -1};
    for (int i = 0; i < score->section_count; i++) {
        const wu_section *section = &score->sections[i];
        // The theme is first heard alone.
        if (!section->is_full && (section->letter != 'A' || section->take % 2 == 0)) continue;
        for (int bar = 0; bar < section->bars; bar++) {
            int start = (section->first_bar + bar) * score->metre.steps;
            listen(&self, start);
            for (int at = 0, to; at < score->metre.steps; at = to) {
                int end = wu_chord_ends(score, start + at) - start;
                for (to = at + 2; to < end && !is_gap(&self, to);) to += 2;
                answer(&self, start + at, to - at);
            }
        }
    }
}
