#include "audio/composer/line.h"

#include <stdlib.h>

enum { WRONG = 400, NEVER = 1 << 28 };

static int note_cost(const wu_line_note *slot, int degree) {
    int cost = abs(degree - slot->aim) * slot->aim_cost;
    if (wu_in_chord(slot->root, degree)) return cost;
    return cost + (slot->is_firm ? WRONG * 2 : slot->steps > 2 ? 5 : 0);
}

// Of going to `slot` from the one before it.
static int move_cost(const wu_line_note *slot, int scale, int from, int to) {
    static const int by_size[] = {15, 0, 8, 15, 20, 36, WRONG, 50};
    const wu_line_note *before = slot - 1;
    int move = to - from, size = abs(move);
    int cost = size < WU_COUNT(by_size) ? by_size[size] : WRONG * 2;
    if (!move && before->steps > 4) cost += 18; // a long note wants to move on
    // A note outside the chord is reached and left by step.
    if (size != 1 && !(wu_in_chord(before->root, from) && wu_in_chord(slot->root, to)))
        cost += WRONG;
    int semitones =
        abs(wu_semitones(scale, slot->root, to) - wu_semitones(scale, before->root, from));
    if (semitones == 6 || (size == 1 && semitones == 3)) cost += 90;
    // After a breath the line may start afresh.
    if (before->step + before->steps < slot->step && size <= 4) cost = cost * 2 / 3;
    cost += slot->move_cost * (abs(move - slot->move) + (wu_sign(move) != wu_sign(slot->move)));
    if (slot->whim) cost += (int)(wu_hash_mix(slot->whim, (uint64_t)move) % 26);
    return cost;
}

// Of one interval after another.
static int turn_cost(int first, int second) {
    if (!first && !second) return 40;
    if (abs(first) >= 3) return first * second >= 0 ? 70 : abs(second) > 2 ? 30 : 0;
    if (abs(second) >= 3 && first * second > 0) return 14;
    return first == -second ? 11 : 0; // to and fro goes nowhere
}

static int width_of(const wu_line_note *slot) {
    return slot->most - slot->least + 1;
}

// By a note's choice, and then by that of the note before it.
typedef struct {
    int of[WU_WIDEST_CHOICE][WU_WIDEST_CHOICE];
} costs;
typedef uint8_t trail[WU_WIDEST_CHOICE][WU_WIDEST_CHOICE];

static costs extend(const wu_melody_line *line, int at, int scale, const costs *so_far,
                    trail back) {
    const wu_line_note *slot = &line->slots[at];
    costs next = {0};
    for (int own = 0; own < width_of(slot); own++)
        for (int last = 0; last < width_of(slot - 1); last++) {
            int to = slot->least + own, from = slot[-1].least + last, least = NEVER;
            for (int older = 0; older < (at > 1 ? width_of(slot - 2) : 1); older++) {
                int cost = so_far->of[last][older];
                if (at > 1) cost += turn_cost(from - slot[-2].least - older, to - from);
                if (cost >= least) continue;
                least = cost;
                back[own][last] = (uint8_t)older;
            }
            next.of[own][last] = least + move_cost(slot, scale, from, to) + note_cost(slot, to);
        }
    return next;
}

void wu_solve_line(wu_melody_line *line, int scale) {
    wu_line_note *slots = line->slots;
    trail trails[WU_LONGEST_LINE] = {0};
    costs total = {0};
    for (int own = 0; own < width_of(slots); own++)
        total.of[own][0] = note_cost(slots, slots->least + own);
    for (int at = 1; at < line->count; at++) total = extend(line, at, scale, &total, trails[at]);

    int end = line->count - 1, own = 0, last = 0;
    for (int i = 0; i < width_of(&slots[end]); i++)
        for (int j = 0; j < (end ? width_of(&slots[end - 1]) : 1); j++) {
            if (total.of[i][j] >= total.of[own][last]) continue;
            own = i;
            last = j;
        }
    for (int at = end; at >= 0; at--) {
        slots[at].degree = slots[at].least + own;
        int older = trails[at][own][last];
        own = last;
        last = older;
    }
}
