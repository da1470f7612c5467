// A composed piece: its sections, its chords and every note.
//
// Time is counted in steps, which are sixteenth notes. A degree is a place in the scale: 0 is the
// key's note, 7 is its octave, and -1 is the note below it. Every choice is a hash of the seed and
// of what is being chosen, so that no choice disturbs another, and a seed keeps its tune in any
// mood.
#ifndef WU_AUDIO_COMPOSER_SCORE_H
#define WU_AUDIO_COMPOSER_SCORE_H

#include "audio/composer/piece.h"
#include "base/hash.h"

enum { WU_KICK, WU_SNARE, WU_HAT, WU_OPEN_HAT, WU_HIGH_TOM, WU_LOW_TOM, WU_CRASH, WU_DRUM_SOUNDS };
enum { WU_SCORE_BLOCK = 32 }; // frames; notes start and end on these

typedef struct {
    int steps, beat; // in a bar, and in a beat
    int turn;        // the step at which a bar may change its chord
} wu_metre;

extern const wu_metre wu_metres[WU_METRES];

typedef struct {
    int part, pitch; // as in MIDI, where 60 is middle C; or which drum
    int step, steps;
    float force;
    int late;          // in blocks: a strum's later strings
    int block, blocks; // as it is performed
} wu_score_note;

// The degrees of its chords' roots, before and from its turn.
typedef struct {
    int roots[2];
} wu_bar;

typedef struct {
    char letter;
    int take; // how often that letter has come before
    int first_bar, bars;
    double energy;
    bool is_full; // every part plays
} wu_section;

typedef struct {
    wu_music_mood mood;
    wu_metre metre;
    uint64_t seed;
    int home;   // the pitch of the melody's degree 0
    int middle; // the pitch that the theme moves around
    wu_section sections[WU_MOST_SECTIONS];
    wu_bar bars[WU_MOST_SECTIONS * WU_SECTION_BARS];
    int section_count, bar_count;
    int blocks;                    // once through
    WU_ARRAY(wu_score_note) notes; // in the order in which they start
} wu_score;

// Release it with free(score->notes.items).
void wu_compose(wu_score *score, const wu_commission *piece);

// Its stages, in their order.
void wu_plan_form(wu_score *score, const wu_commission *piece);
void wu_write_melody(wu_score *score, const wu_commission *piece);
void wu_write_countermelody(wu_score *score);
void wu_write_chords(wu_score *score, int part, int style);
void wu_write_bass(wu_score *score, int style);
void wu_write_drums(wu_score *score, int style);

// A section's chords as they would be in a major key. The tune is written to these.
void wu_plain_chords(const wu_score *score, const wu_commission *piece, char letter, wu_bar *bars);
// Whether the theme is a question and its answer, or else one sentence that builds to its end.
bool wu_theme_is_period(const wu_score *score);

// From 0 up to but not including `limit`.
static inline int wu_choose(const wu_score *score, const char *what, int which, int limit) {
    uint64_t hash = wu_hash_mix(wu_hash_mix(wu_hash_text(what), score->seed), (uint64_t)which);
    return (int)(hash % (uint64_t)limit);
}

static inline int wu_degree_class(int degree) {
    return (degree % 7 + 7) % 7;
}

static inline bool wu_in_chord(int root, int degree) {
    int above = wu_degree_class(degree - root);
    return above == 0 || above == 2 || above == 4;
}

// How far above degree 0 a degree is, while the chord on `root` sounds.
int wu_semitones(int scale, int root, int degree);
// A step beyond the end is one of the next time round.
int wu_root_at(const wu_score *score, int step);
int wu_pitch_at(const wu_score *score, int step, int degree);
// The lowest degree that sounds at `pitch` or above.
int wu_degree_from(const wu_score *score, int pitch);
// The next step at which a bar starts or the chord changes.
int wu_chord_ends(const wu_score *score, int step);
double wu_step_seconds(const wu_music_mood *mood);

// In a pattern, each character is a step or an eighth, and '-' holds the one before.
static inline int wu_pattern_length(const char *pattern) {
    return 1 + (int)strspn(pattern + 1, "-");
}

static inline void wu_add_note(wu_score *score, wu_score_note note) {
    *WU_PUSH(&score->notes) = note;
}

#endif
