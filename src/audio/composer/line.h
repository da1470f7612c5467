// Finds the best pitches for a rhythm. Each rule of melody is a cost, and the line that costs least
// is found exactly, by dynamic programming over each note and the one before it.
#ifndef WU_AUDIO_COMPOSER_LINE_H
#define WU_AUDIO_COMPOSER_LINE_H

#include "audio/composer/score.h"

enum { WU_LONGEST_LINE = WU_SECTION_BARS * 8, WU_WIDEST_CHOICE = 12 };

// One note of a line, and what is wished of it. Pitches are degrees.
typedef struct {
    int step, steps;
    int root;
    bool is_firm;        // stressed, long or last, so that it must belong to the chord
    int least, most;     // no more than WU_WIDEST_CHOICE degrees
    int aim, aim_cost;   // a degree, and the cost of each by which it is missed
    int move, move_cost; // the same for the interval from the note before
    uint64_t whim;       // unless 0, makes some intervals cheaper than others
    int degree;          // the answer
} wu_line_note;

typedef struct {
    wu_line_note slots[WU_LONGEST_LINE];
    int count;
} wu_melody_line;

void wu_solve_line(wu_melody_line *line, int scale);

#endif
