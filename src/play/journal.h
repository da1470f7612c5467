// All that came into a run from outside, by tick, with the hashes that it led to. Winding back
// reads it again, and going on from there cuts it. A replay is a journal written out.
#ifndef WU_PLAY_JOURNAL_H
#define WU_PLAY_JOURNAL_H

#include "play/replay.h"

typedef struct {
    int64_t tick;
    wu_input input; // from that tick until the next change
} wu_input_change;

// What happened between two ticks: a line of a replay, such as a comment, or else a hash.
typedef struct {
    int64_t tick; // how many were finished
    uint64_t hash;
    char *line;
} wu_aside;

// Zeroed, it is empty.
typedef struct {
    WU_ARRAY(wu_input_change) changes;
    WU_ARRAY(wu_aside) asides;
    int64_t length; // in ticks
} wu_journal;

// These add at the end. A tick keeps only its first hash.
void wu_journal_input(wu_journal *journal, const wu_input *input);
void wu_journal_hash(wu_journal *journal, uint64_t hash);
void wu_journal_line(wu_journal *journal, const char *prefix,
                     const char *text); // to its line's end

// Whether the first so many asides, of which none is later than this tick, have its hash.
bool wu_journal_has_hash(const wu_journal *journal, int64_t tick, int asides);

// The input of a tick before `length`.
const wu_input *wu_journal_at(const wu_journal *journal, int64_t tick);

// Keeps only so many ticks and asides.
void wu_journal_cut(wu_journal *journal, int64_t length, int asides);
void wu_journal_free(wu_journal *journal);

// The same input for a game that may list its actions in another order, or lack some.
wu_input wu_translate_input(const wu_input *input, const wu_registry *from, const wu_registry *to);

// Records so many of its ticks and asides.
void wu_record_journal(wu_recorder *recorder, const wu_journal *journal, int64_t length,
                       int asides);

#endif
