#include "audio/composer/phrase.h"

#include <stdlib.h>

// One bar in eighths, with as many notes in each metre.
typedef const char *const rhythm[WU_METRES];

static rhythm lively[] = {
    {"x-xxx-x-", "x-xxxx", "x-xxxx"}, {"x--xx-x-", "x--xxx", "x-xx-x"},
    {"x-x-xxx-", "xxxxx-", "xxxx-x"}, {"xxx-x-x-", "xxx-xx", "xxxx-x"},
    {"x-xx-xx-", "x-xxxx", "x-xxxx"}, {".xxxx-x-", ".xxxxx", ".xxxxx"},
    {"x---xxxx", "x-xxxx", "x-xxxx"}, {"xx-xx-x-", "xxx-xx", "xxxx-x"},
    {"x--xxxx-", "xxxxx-", "x-xxxx"}, {"x-x--xxx", "x-xxxx", "x-xxxx"},
    {"x---x-xx", "x-x-xx", "x--xxx"}, {"x--x-xx-", "x-xxx-", "x-xx-x"},
    {"xxx--xx-", "xxx-xx", "xxxx-x"}, {"x-xxx---", "xxx-x-", "xxxx--"},
};
static rhythm broad[] = {
    {"x---x-x-", "x-x-x-", "x--x-x"}, {"x--x--x-", "x--xx-", "x--x-x"},
    {"x-----xx", "x---xx", "x---xx"}, {"..x-x-x-", "..xxx-", "..xx-x"},
    {"x-x---x-", "x-x-x-", "x-xx--"}, {"x----xxx", "x--xxx", "x--xxx"},
};
static rhythm tails[] = {
    {"x-x-x--.", "xxx--.", "x-xx-."}, {"x--xx--.", "x-xx-.", "x-xx-."},
    {"x---x--.", "x-x--.", "x--x-."}, {"xxx----.", "xxx--.", "xxx--."},
    {"x-xxx--.", "xxxx-.", "xxxx-."}, {"x----.xx", "x--.xx", "x--.xx"},
    {"xx-x---.", "xxx--.", "x-xx-."},
};
static rhythm runs[] = {
    {"x-xxx-x-", "x-xxxx", "x-xxxx"},
    {"x--xx-x-", "x-xxx-", "x-xx-x"},
    {"x-xxx-xx", "xxxxxx", "xxxxxx"},
    {"x--xxxx-", "x-xxxx", "x-xxxx"},
};
static rhythm pauses[] = {{"x-----..", "x---..", "x---.."}, {"x-x---..", "x-x-..", "x-x-.."}};
static rhythm silence = {"........", "......", "......"};

// What each bar does:
//   M N  the motif and its tail      m n  those moved to fit another chord
//   i    the motif upside down       r    a run to the cadence
//   h    a pause on the way          e    the last note
typedef struct {
    const char *bars;
    int heights[WU_SECTION_BARS]; // above the centre
    int climax, peak;             // the bar with the one highest note, and about how high that is
} plan;

static const plan periods[] = {
    {"MNmhMNre", {0, 0, 1, 0, 0, 0, 2, 0}, 6, 4},
    {"MNihMNre", {0, 0, 1, 0, 0, 0, 2, 0}, 6, 4},
    {"MNmhMNie", {0, 0, 1, 0, 0, 0, 2, 0}, 6, 4},
};
static const plan sentences[] = {
    {"MNmnmmre", {0, 0, 1, 0, 2, 3, 1, 0}, 5, 5},
    {"MNmnmire", {0, 0, -1, 0, 2, 3, 1, 0}, 5, 5},
};
static const plan contrast = {"MNmnmmrh", {2, 2, 3, 2, 4, 5, 3, 1}, 5, 7};
static const plan lull = {"ih-hihmh", {1, 0, 0, 0, 2, 1, 1, 0}, 4, 4};

typedef struct {
    const wu_score *score;
    char letter;
    int take, centre;
    const plan *plan;
    wu_bar chords[WU_SECTION_BARS];
    wu_degrees own;                 // the user's motif, if this section has it
    int first[WU_SECTION_BARS + 1]; // each bar's first slot
    wu_melody_line idea;            // the motif and its tail
    int tail;                       // the slot of `idea` at which the tail starts
} phrase;

#define ONE_OF(items, which) (items)[wu_choose(score, #items, which, WU_COUNT(items))]

// The user's bar, or NULL if the role is not one that they wrote.
static const int *own_bar(const phrase *self, char role, int *count) {
    int eighths = self->score->metre.steps / 2;
    int from = strchr("Mmi", role) ? 0 : strchr("Nn", role) ? eighths : WU_MOTIF_EIGHTHS;
    *count = (int)wu_min(self->own.count - from, eighths);
    return *count > 0 ? self->own.items + from : NULL;
}

static const char *rhythm_of(const phrase *self, char role, int metre) {
    const wu_score *score = self->score;
    bool contrasts = self->letter == 'B';
    switch (role) {
    case 'M':
    case 'm':
    case 'i': return contrasts ? ONE_OF(broad, 0)[metre] : ONE_OF(lively, 0)[metre];
    case 'N':
    case 'n': return ONE_OF(tails, contrasts)[metre];
    case 'r': return ONE_OF(runs, contrasts)[metre];
    case 'h': return ONE_OF(pauses, self->letter)[metre];
    case 'e': return pauses[0][metre];
    default: return silence[metre];
    }
}

static void add_eighth(wu_melody_line *line, int step, int item) {
    wu_line_note *last = line->count ? &line->slots[line->count - 1] : NULL;
    if (item < WU_HOLD) line->slots[line->count++] = (wu_line_note){step, 2, .degree = item};
    else if (item == WU_HOLD && last && last->step + last->steps == step) last->steps += 2;
}

static void add_bar(const phrase *self, wu_melody_line *line, char role, int bar, int metre) {
    int start = bar * wu_metres[metre].steps, count;
    const int *own = own_bar(self, role, &count);
    const char *pattern = rhythm_of(self, role, metre);
    for (int at = 0; at < wu_metres[metre].steps / 2; at++) {
        int item = pattern[at] == 'x' ? 0 : pattern[at] == '-' ? WU_HOLD : WU_REST;
        if (own) item = at < count ? own[at] : WU_HOLD;
        add_eighth(line, start + at * 2, item);
    }
}

static void lay_out(phrase *self, wu_melody_line *line, const char *roles, int metre,
                    const wu_bar *chords) {
    const wu_metre *time = &wu_metres[metre];
    line->count = 0;
    for (int bar = 0; roles[bar]; bar++) {
        add_bar(self, line, roles[bar], bar, metre);
        self->first[bar + 1] = line->count;
    }
    for (int i = 0; i < line->count; i++) {
        wu_line_note *slot = &line->slots[i];
        int bar = slot->step / time->steps, from = slot->step % time->steps,
            to = from + slot->steps;
        bool has_middle = metre != WU_THREE_FOUR || chords[bar].roots[0] != chords[bar].roots[1];
        bool breathes = i + 1 == line->count || slot[1].step > slot->step + slot->steps;
        slot->root = chords[bar].roots[from >= time->turn];
        slot->is_firm = !from || slot->steps > 4 || breathes ||
                        (has_middle && from <= time->turn && to > time->turn);
        slot->aim = self->centre + self->plan->heights[bar];
        slot->aim_cost = 3;
    }
}

static void pin(wu_line_note *slot, int degree) {
    slot->least = slot->most = degree;
}

static int plain_metre(const phrase *self) {
    return self->own.count ? self->score->mood.metre : WU_FOUR_FOUR;
}

// A motif is remembered by its shape, so it is drawn to one: rising, falling, an arch or a dip.
static void invent_idea(phrase *self) {
    static const int shapes[][4] = {{-2, 0, 2, 1},  {2, 1, -1, -2}, {-2, 1, 2, -1}, {2, -1, -2, 1},
                                    {-3, 1, 0, -1}, {0, 2, 1, -2},  {-1, -2, 1, 2}};
    const wu_score *score = self->score;
    const int *shape = ONE_OF(shapes, self->letter == 'B');
    int metre = plain_metre(self), steps = wu_metres[metre].steps, count;
    lay_out(self, &self->idea, "MN", metre, self->chords);
    self->tail = self->first[1];
    for (int i = 0; i < self->idea.count; i++) {
        wu_line_note *slot = &self->idea.slots[i];
        slot->least = slot->aim - 4;
        slot->most = slot->aim + 3;
        slot->aim += shape[slot->step * 2 / steps];
        slot->aim_cost = 5;
        slot->whim = 1 + (uint64_t)wu_choose(score, "whim", i * 2 + (self->letter == 'B'), 1 << 30);
        if (own_bar(self, i < self->tail ? 'M' : 'N', &count)) pin(slot, slot->degree);
    }
    wu_solve_line(&self->idea, WU_MAJOR);
}

static int chord_tone_from(int root, int degree) {
    while (!wu_in_chord(root, degree)) degree++;
    return degree;
}

// Has a bar quote the idea, or follow its intervals. Later takes answer the motif the other way up.
static void develop_bar(const phrase *self, wu_melody_line *line, int bar) {
    char role = self->plan->bars[bar];
    bool is_tail = role == 'N' || role == 'n', varies = self->take % 3 == 2 && bar == 2;
    const wu_line_note *model = self->idea.slots + (is_tail ? self->tail : 0);
    for (int i = 0; i < self->first[bar + 1] - self->first[bar]; i++) {
        wu_line_note *slot = &line->slots[self->first[bar] + i];
        if ((role == 'M' || role == 'N') && (slot->root == model[i].root || self->own.count)) {
            pin(slot, model[i].degree);
        } else if (i && strchr("MNmni", role)) {
            slot->move =
                (model[i].degree - model[i - 1].degree) * ((role == 'i') != varies ? -1 : 1);
            slot->move_cost = 14;
        } else {
            slot->whim = 1 + (uint64_t)wu_choose(self->score, "link", bar * 8 + i, 1 << 30);
        }
    }
}

// Returns the slot of the climax: the note of its bar that the motif's own shape puts highest.
static int find_climax(const phrase *self, const wu_melody_line *line) {
    int bar = self->plan->climax, top = self->first[bar], height = 0, best = 0;
    for (int i = top + 1; i < self->first[bar + 1] && self->plan->bars[bar + 1] != 'e'; i++) {
        height += line->slots[i].move;
        if (height <= best) continue;
        best = height;
        top = i;
    }
    return top;
}

static int develop(phrase *self, wu_melody_line *line) {
    lay_out(self, line, self->plan->bars, plain_metre(self), self->chords);
    int highest = self->centre + self->plan->peak - 2;
    for (int i = 0; i < self->idea.count; i++)
        highest = (int)wu_max(highest, self->idea.slots[i].degree);
    for (int i = 0; i < line->count; i++) line->slots[i].most = WU_HOLD;
    for (int bar = 0; bar < WU_SECTION_BARS; bar++) develop_bar(self, line, bar);
    int climax = find_climax(self, line);
    int peak = chord_tone_from(line->slots[climax].root, highest + 1);
    for (int i = 0; i < line->count; i++) {
        wu_line_note *slot = &line->slots[i];
        if (slot->most != WU_HOLD) continue;
        slot->most = peak - 1;
        slot->least = (int)wu_max(self->centre - 4, peak - WU_WIDEST_CHOICE);
    }
    pin(&line->slots[climax], peak);
    wu_line_note *last = &line->slots[line->count - 1];
    if (self->letter == 'A' && wu_in_chord(last->root, 0)) {
        pin(last, (int)wu_divide_down(wu_min(self->centre + 3, peak - 1), 7) * 7);
        last->move = -1; // home is best reached by a step down
        last->move_cost = 12;
    }
    wu_solve_line(line, WU_MAJOR);
    return climax;
}

int wu_theme_centre(const wu_score *score, const wu_commission *piece) {
    wu_degrees motif = wu_motif_of(piece);
    int sum = 0, count = 0;
    for (int i = 0; i < motif.count; i++) {
        if (motif.items[i] >= WU_HOLD) continue;
        sum += motif.items[i];
        count++;
    }
    return count ? (int)wu_divide_down(sum, count) : wu_choose(score, "centre", 0, 4) - 1;
}

// A short last bar holds its note, and the bars after it are left to the accompaniment.
static void copy_tune(const wu_score *score, const wu_section *section, const char *text,
                      wu_melody_line *line) {
    wu_degrees tune = wu_parse_degrees(text);
    int steps = score->metre.steps;
    line->count = 0;
    for (int at = 0; at < tune.count || at * 2 % steps; at++)
        add_eighth(line, at * 2, at < tune.count ? tune.items[at] : WU_HOLD);
    for (int i = 0; i < line->count; i++)
        line->slots[i].root = wu_root_at(score, section->first_bar * steps + line->slots[i].step);
}

void wu_write_phrase(const wu_score *score, const wu_commission *piece, const wu_section *section,
                     wu_melody_line *line) {
    const char *written = wu_written_tune(piece, section->letter);
    if (written) {
        copy_tune(score, section, written, line);
        return;
    }
    phrase self = {score, section->letter, section->take, wu_theme_centre(score, piece)};
    self.plan = wu_theme_is_period(score) ? &ONE_OF(periods, 0) : &ONE_OF(sentences, 0);
    if (self.letter == 'B') self.plan = &contrast;
    else self.own = wu_motif_of(piece);
    wu_plain_chords(score, piece, self.letter == 'B' ? 'B' : 'A', self.chords);
    invent_idea(&self);
    if (self.letter == 'C') self.plan = &lull;
    wu_plain_chords(score, piece, self.letter, self.chords);
    wu_melody_line plain;
    int climax = develop(&self, &plain), steps = score->metre.steps, count;

    lay_out(&self, line, self.plan->bars, score->mood.metre, score->bars + section->first_bar);
    for (int i = 0; i < line->count; i++) {
        wu_line_note *slot = &line->slots[i];
        char role = self.plan->bars[slot->step / steps];
        slot->aim = plain.slots[i].degree;
        slot->aim_cost = 60;
        slot->least = slot->aim - 2 * (i != climax);
        slot->most =
            (int)wu_min(slot->aim + 2, plain.slots[climax].degree + (i == climax ? 2 : -1));
        slot->move = i ? slot->aim - slot[-1].aim : 0;
        slot->move_cost = 6;
        bool is_quoted = (role == 'M' || role == 'N') && own_bar(&self, role, &count);
        if (is_quoted || role == 'e') pin(slot, slot->aim);
    }
    wu_solve_line(line, score->mood.scale);
}
