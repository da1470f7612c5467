// Beats and fills. A beat has a row of sixteenths for the kick, the snare and the hat: x is a
// stroke, + one that only busy sections have, and o an open hat, in those too.
#include "audio/composer/score.h"

static const char *const beats[][WU_METRES][3] = {
    {{"x.....+.x.+.....", "....x.......x...", "x.+.x.+.x.+.x.o."},
     {"x.....+.....", "........x...", "x.+.x.+.x.o."},
     {"x.........+.", "......x.....", "x.+.x.x.+.x."}},
    {{"x...+...x.+.+...", "....x.......x..+", "x.x+x.o.x.x+x.o."},
     {"x...+.+.....", "........x..+", "x.x+x.x+x.o."},
     {"x...+.....+.", "......x....+", "x.x+x.x.x+o."}},
    {{"x.......x.......", "....x.++..+.x.++", "+...+...+...+..."},
     {"x...........", "....x.++x.+.", "+...+...+..."},
     {"x.....x.....", "....x.+.++x.", "+.....+....."}},
    {{"x.......+.......", "......x.....x...", "x.+.x.+.x.+.x.++"},
     {"x...........", "....+...x...", "x.+.x.+.x.+."},
     {"x.....+.....", "....+.x...+.", "x.+.x.x.+.x."}},
    {{"x.........+.....", "............+...", "....+...x......."},
     {"x...........", "........+...", "....x......."},
     {"x...........", "......+.....", "......x...+."}},
};

// These end with the bar: s is the snare, h and l the toms, and k the kick.
static const char *const calm_fills[] = {"h.l.", "s.s.", "h.h.l.", "l.l."};
static const char *const busy_fills[] = {"s.sshhll", "ssh.hhl.", "s.hks.ll", "ssssssss",
                                         "hh.ll.ss"};

static void hit(wu_score *score, int drum, int step, float force) {
    wu_add_note(score, (wu_score_note){WU_DRUMS, drum, step, 1, force});
}

static const char *fill_of(const wu_score *score, const wu_section *section, int bar,
                           bool is_busy) {
    bool ends = bar + 1 == section->bars;
    if (!ends && !(bar == 3 && is_busy)) return "";
    int which = section->first_bar + bar;
    return ends && is_busy ? busy_fills[wu_choose(score, "fill", which, WU_COUNT(busy_fills))]
                           : calm_fills[wu_choose(score, "fill", which, WU_COUNT(calm_fills))];
}

static void write_bar(wu_score *score, const char *const *rows, const wu_section *section,
                      int bar) {
    bool is_busy = section->energy >= 0.5,
         is_quiet = section->letter == 'I' || section->letter == 'C';
    if (is_quiet && !is_busy && bar < section->bars / 2) return;
    const char *fill = fill_of(score, section, bar, is_busy);
    int start = (section->first_bar + bar) * score->metre.steps;
    int length = (int)strlen(fill), until = score->metre.steps - length;
    float force = (float)(0.65 + 0.4 * section->energy);
    if (!bar && section->is_full && is_busy) hit(score, WU_CRASH, start, force);
    for (int at = 0; at < until; at++)
        for (int drum = WU_KICK; drum <= WU_HAT; drum++) {
            char stroke = rows[drum][at];
            if (stroke == '.' || (stroke != 'x' && !is_busy) || (is_quiet && drum == WU_SNARE))
                continue;
            bool opens = stroke == 'o' && bar % 2 == 1;
            hit(score, opens ? WU_OPEN_HAT : drum, start + at,
                stroke == 'x' ? force : force * 0.65F);
        }
    for (int i = 0; i < length; i++) {
        int drum = fill[i] == 's'   ? WU_SNARE
                   : fill[i] == 'h' ? WU_HIGH_TOM
                   : fill[i] == 'l' ? WU_LOW_TOM
                                    : WU_KICK;
        if (fill[i] != '.')
            hit(score, drum, start + until + i, force * (0.6F + 0.4F * (float)i / (float)length));
    }
}

void wu_write_drums(wu_score *score, int style) {
    for (int i = 0; i < score->section_count; i++) {
        const wu_section *section = &score->sections[i];
        for (int bar = 0; bar < section->bars && section->energy > 0.2; bar++)
            write_bar(score, beats[style][score->mood.metre], section, bar);
    }
}
