// The three kinds of file that the composer reads.
#include "audio/composer/piece.h"

static const wu_field partial_fields[] = {
    WU_FIELD(wu_partial, ratio, .initial = "1", .range = {0.5, 32},
             .help = "Its frequency, as a multiple of the note's."),
    WU_FIELD(wu_partial, level, .initial = "1", .range = {0, 1}, .help = "How loud it is."),
    WU_FIELD(wu_partial, decay, .range = {0, 20}, .unit = "s",
             .help = "How soon it dies away; with 0 it lasts as the note does."),
};
static const wu_type partial_type = {WU_STRUCT("partial", wu_partial, partial_fields),
                                     .help = "One sine wave of an instrument."};
static const wu_type partials_type = {WU_LIST(&partial_type)};
static const wu_type wave_type = {WU_ENUM("pulse", "saw", "triangle", "partials", "fm", "string")};

static const wu_field instrument_fields[] = {
    WU_FIELD_OF(wu_instrument, wave, &wave_type, .help = "What makes the sound."),
    WU_FIELD(wu_instrument, attack, .initial = "0.004", .range = {0.001, 4}, .unit = "s",
             .help = "How long a note takes to swell."),
    WU_FIELD(wu_instrument, decay, .initial = "1", .range = {0.02, 20}, .unit = "s",
             .help = "How long it then takes to sink to `sustain`."),
    WU_FIELD(wu_instrument, sustain, .range = {0, 1}, .help = "How loud a held note stays."),
    WU_FIELD(wu_instrument, release, .initial = "0.1", .range = {0.01, 3}, .unit = "s",
             .help = "How long it rings after its end."),
    WU_FIELD(wu_instrument, brightness, .initial = "6", .range = {0, 64},
             .help = "About how many overtones are heard. Partials ignore it."),
    WU_FIELD(wu_instrument, bite, .range = {0, 64}, .help = "How many more a note starts with."),
    WU_FIELD(wu_instrument, bite_time, .initial = "0.3", .range = {0.01, 10}, .unit = "s",
             .help = "How soon those are gone."),
    WU_FIELD(wu_instrument, duty, .initial = "0.5", .range = {0.05, 0.95},
             .help = "The width of a pulse, or where a string is plucked."),
    WU_FIELD(wu_instrument, ratio, .initial = "1", .range = {0.5, 16},
             .help = "Of fm: the modulator's frequency, as a multiple of the note's."),
    WU_FIELD(wu_instrument, detune, .range = {0, 0.5}, .unit = "semitones",
             .help = "Doubles a pulse, saw or triangle with another, this far from it."),
    WU_FIELD(wu_instrument, vibrato, .range = {0, 1}, .unit = "semitones",
             .help = "How far long notes waver. A string does not."),
    WU_FIELD_OF(wu_instrument, partials, &partials_type, .help = "Of partials: up to six."),
};

static void check_instrument(wu_reader *reader, const wu_node *node, void *value) {
    const wu_instrument *instrument = value;
    wu_node partials = wu_member(node, "partials");
    int count = instrument->partials.count;
    if (instrument->wave == WU_PARTIALS ? count < 1 || count > WU_MOST_PARTIALS : count > 0)
        wu_error(reader->problems, wu_node_place(&partials), "out-of-range",
                 "write \"wave\": \"partials\" together with 1 to %d \"partials\", or neither",
                 WU_MOST_PARTIALS);
}

static const wu_type instrument_type = {WU_STRUCT("instrument", wu_instrument, instrument_fields),
                                        .check = check_instrument,
                                        .help = "An instrument for the composer."};

static const wu_type chord_style_type = {
    WU_ENUM("hold", "pulse", "offbeat", "strum", "arpeggio", "broken", "ripple")};
static const wu_type bass_style_type = {WU_ENUM("hold", "steady", "walk", "bounce", "drive")};
static const wu_type drum_style_type = {WU_ENUM("pop", "drive", "march", "lilt", "sparse")};
static const wu_type kit_type = {WU_ENUM("studio", "chip", "hand", "deep")};

// clang-format off
#define MIX_FIELDS \
    WU_FIELD(wu_band_part, volume, .initial = "1", .range = {0, 2}, \
             .help = "How loud it is among the parts; 1 is a good balance."), \
    WU_FIELD(wu_band_part, pan, .range = {-1, 1}, .help = "From left to right."), \
    WU_FIELD(wu_band_part, mute, .help = "Leaves it out.")
#define PITCHED_FIELDS \
    WU_FIELD_OF(wu_band_part, instrument, &wu_instrument_field_type, \
                .help = "A stock instrument's name, or a path. Without one the part is silent."), \
    WU_FIELD(wu_band_part, octave, .range = {-2, 2}, .help = "Moves it by so many octaves."), \
    MIX_FIELDS

static const wu_field line_fields[] = {PITCHED_FIELDS};
static const wu_field chord_fields[] = {
    PITCHED_FIELDS,
    WU_FIELD_OF(wu_band_part, style, &chord_style_type, .help = "How each chord is played."),
};
static const wu_field bass_fields[] = {
    PITCHED_FIELDS,
    WU_FIELD_OF(wu_band_part, style, &bass_style_type, .help = "How it moves."),
};
static const wu_field drum_fields[] = {
    WU_FIELD_OF(wu_band_part, kit, &kit_type, .help = "Which drums they are."),
    WU_FIELD_OF(wu_band_part, style, &drum_style_type, .help = "Their beat."),
    MIX_FIELDS,
};

static const wu_type line_type = {WU_STRUCT("melody_part", wu_band_part, line_fields),
    .short_for = "instrument", .help = "A part that plays a tune."};
static const wu_type chord_type = {WU_STRUCT("chord_part", wu_band_part, chord_fields),
    .short_for = "instrument", .help = "A part that plays the chords."};
static const wu_type bass_type = {WU_STRUCT("bass_part", wu_band_part, bass_fields),
    .short_for = "instrument", .help = "The lowest part."};
static const wu_type drum_type = {WU_STRUCT("drum_part", wu_band_part, drum_fields),
    .short_for = "kit", .help = "The drums."};

// A piece starts with its band, so these serve both.
#define PART(its_name, index, its_type, its_help) \
    {(its_name), offsetof(wu_band, parts[index]), &(its_type), .help = (its_help)}
#define BAND_FIELDS \
    WU_FIELD_OF(wu_band, preset, &wu_preset_field_type, \
                .help = "A stock preset's name, or a path. The fields below change it."), \
    PART("melody", WU_MELODY, line_type, "The tune."), \
    PART("countermelody", WU_COUNTERMELODY, line_type, "A second tune, which answers the first."), \
    PART("chords", WU_CHORDS, chord_type, "The accompaniment."), \
    PART("pad", WU_PAD, chord_type, "More of it, which joins in the fuller sections."), \
    PART("bass", WU_BASS, bass_type, "The bass line."), \
    PART("drums", WU_DRUMS, drum_type, "The drums."), \
    WU_FIELD(wu_band, echo, .range = {0, 1}, .help = "How much the tunes echo, in time."), \
    WU_FIELD(wu_band, reverb, .initial = "0.25", .range = {0, 1}, \
             .help = "How much of the room is heard."), \
    WU_FIELD(wu_band, room, .initial = "1.5", .range = {0.2, 8}, .unit = "s", \
             .help = "How long the room rings."), \
    WU_FIELD(wu_band, looseness, .initial = "0.5", .range = {0, 1}, \
             .help = "How far notes stray in time and force; 0 is a machine.")
#define MOOD(member, its_type, ...) {#member, offsetof(wu_commission, mood.member), &(its_type), __VA_ARGS__}
// clang-format on

static const wu_field band_fields[] = {BAND_FIELDS};
static const wu_type band_type = {WU_STRUCT("preset", wu_band, band_fields),
                                  .help = "Who plays a piece, and how."};

const wu_type wu_scale_type = {
    WU_ENUM("major", "minor", "harmonic_minor", "dorian", "phrygian", "lydian", "mixolydian")};
const wu_type wu_metre_type = {WU_ENUM("4/4", "3/4", "6/8")};

static const wu_field piece_fields[] = {
    WU_FIELD(wu_commission, seed,
             .help = "Each number is another tune, which it keeps in any mood."),
    {"mood", offsetof(wu_commission, mood.name), &wu_mood_type,
     .help = "Sets the next six fields, which may then change it."},
    MOOD(key, wu_key_type, .help = "The home note."),
    MOOD(scale, wu_scale_type, .help = "The notes that it uses."),
    MOOD(tempo, wu_number_type, .initial = "112", .range = {40, 240}, .unit = "beats a minute",
         .help = "How fast it is. A bar of 6/8 has two beats."),
    MOOD(metre, wu_metre_type, .help = "Four beats to a bar, a waltz, or a jig."),
    MOOD(swing, wu_number_type, .range = {0, 1},
         .help = "How late the second half of a beat is; 1 is a full shuffle. Not in 6/8."),
    MOOD(energy, wu_number_type, .initial = "0.55", .range = {0, 1},
         .help = "How busy the accompaniment and the drums are."),
    WU_FIELD(wu_commission, length, .initial = "120", .range = {5, 600}, .unit = "s",
             .help = "About how long it is before it repeats. This chooses the form."),
    WU_FIELD(wu_commission, form,
             .help = "Its sections, as \"IAABA\": I intro, A theme, B contrast, C quiet."),
    WU_FIELD(wu_commission, motif,
             .help = "The theme's first bar or two, a word for each eighth: \"1 2 3 - 5 - _7 .\"."),
    WU_FIELD(wu_commission, progression,
             .help = "The theme's chords, one for each bar: \"1 6 4 5\"."),
    WU_FIELD(wu_commission, theme,
             .help = "The whole tune of A, up to eight bars, written as a motif is."),
    WU_FIELD(wu_commission, contrast, .help = "The whole tune of B, likewise."),
    WU_FIELD(wu_commission, contrast_progression, .help = "The chords of B, one for each bar."),
    WU_FIELD(wu_commission, volume, .initial = "1", .range = {0, 1.5},
             .help = "How loud it is. At 1 all pieces are about as loud."),
    BAND_FIELDS,
};
const wu_type wu_commission_type = {WU_STRUCT("piece", wu_commission, piece_fields),
                                    .check = wu_check_notation,
                                    .help = "A piece of music for the composer to write."};

static const void *load_preset(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &band_type, &root);
}

static const void *load_instrument(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &instrument_type, &root);
}

const wu_asset_kind wu_preset_kind = {
    "preset", "preset", {".preset.json"}, .load = load_preset, .type = &band_type};
const wu_asset_kind wu_instrument_kind = {"instrument",
                                          "instrument",
                                          {".instrument.json"},
                                          .load = load_instrument,
                                          .type = &instrument_type};
