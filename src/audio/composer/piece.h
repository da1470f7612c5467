// What a user asks of the composer: a piece, its preset and their instruments, as read from files.
// docs/music.md says what the fields do.
#ifndef WU_AUDIO_COMPOSER_PIECE_H
#define WU_AUDIO_COMPOSER_PIECE_H

#include "assets/catalogue.h"

enum { WU_MELODY, WU_COUNTERMELODY, WU_CHORDS, WU_PAD, WU_BASS, WU_DRUMS, WU_PARTS };
enum { WU_MAJOR, WU_MINOR, WU_HARMONIC, WU_DORIAN, WU_PHRYGIAN, WU_LYDIAN, WU_MIXOLYDIAN };
enum { WU_FOUR_FOUR, WU_THREE_FOUR, WU_SIX_EIGHT, WU_METRES };
enum { WU_PULSE_WAVE, WU_SAW_WAVE, WU_TRIANGLE_WAVE, WU_PARTIALS, WU_FM, WU_STRING };
enum { WU_MOST_PARTIALS = 6, WU_MOST_SECTIONS = 16, WU_SECTION_BARS = 8, WU_MOTIF_EIGHTHS = 16 };

typedef struct {
    float ratio, level, decay;
} wu_partial;

typedef struct {
    int32_t wave;
    float attack, decay, sustain, release;
    float brightness, bite, bite_time;
    float duty, ratio, detune, vibrato;
    wu_list partials; // wu_partial
} wu_instrument;

typedef struct {
    const wu_asset *instrument; // the drums have a kit instead
    int32_t kit, style, octave;
    float volume, pan;
    bool mute;
} wu_band_part;

typedef struct {
    const wu_asset *preset;
    wu_band_part parts[WU_PARTS];
    float echo, reverb, room, looseness;
} wu_band;

typedef struct {
    int32_t name, key, scale, metre;
    double tempo, swing, energy;
} wu_music_mood;

typedef struct {
    wu_band band;
    wu_music_mood mood;
    int32_t seed;
    double length;
    float volume;
    wu_name form, motif, progression;
    wu_name theme, contrast, contrast_progression;
} wu_commission;

extern const wu_type wu_commission_type, wu_scale_type, wu_metre_type, wu_mood_type, wu_key_type;
extern const wu_asset_kind wu_preset_kind, wu_instrument_kind;

// Fields that take the name of a stock file of their `family`, or else a path.
extern const wu_type wu_preset_field_type, wu_instrument_field_type;

static inline bool wu_part_plays(const wu_band *band, int part) {
    return !band->parts[part].mute && (part == WU_DRUMS || band->parts[part].instrument);
}

// Degrees count from 0 here, and from 1 in a file.
enum { WU_HOLD = 100, WU_REST };
typedef struct {
    int items[WU_SECTION_BARS * 8], count;
    const char *fault; // the first word that is no degree, or NULL
} wu_degrees;

// `count` goes on beyond what `items` holds.
wu_degrees wu_parse_degrees(const char *text);
// The user's motif, or else the first two bars of their theme; empty if they wrote neither.
wu_degrees wu_motif_of(const wu_commission *piece);
// What the user wrote out for the sections of a letter, or NULL.
const char *wu_written_tune(const wu_commission *piece, char letter);
const char *wu_written_chords(const wu_commission *piece, char letter);
// Reports what is wrong with a piece's tunes, progressions and form.
void wu_check_notation(wu_reader *reader, const wu_node *node, void *piece);

// Of the note so far above the key: "Bb" or "A#", as that key spells it.
const char *wu_note_name(const wu_music_mood *mood, int semitones);

#endif
