// What a world sounds like. Nothing here makes a sound: single sounds are requests, and what goes
// on (music, sources, the buses' levels) is state. audio/soundtrack.h follows both.
#ifndef WU_BLOCKS_SOUND_SOUND_H
#define WU_BLOCKS_SOUND_SOUND_H

#include "windup/requests.h"

// For a `wu_list` of `const wu_asset *` that a file may also give as one path.
extern const wu_type wu_sounds_type;
// For a `wu_name`.
extern const wu_type wu_bus_name_type;

// How a sound is played. Start one as (wu_voicing){.volume = 1, .pitch = 1}.
typedef struct {
    double volume, pitch, pitch_variation;
    wu_fixed reach;
    wu_name bus; // NULL is "effects"
} wu_voicing;

// The fields of the `wu_voicing voicing` in a struct.
// clang-format off
#define WU_VOICING_FIELDS(owner, its_variation) \
    {"volume", offsetof(owner, voicing.volume), &wu_number_type, .initial = "1", .range = {0, 4}, \
     .help = "What its loudness is multiplied by."}, \
    {"pitch", offsetof(owner, voicing.pitch), &wu_number_type, .initial = "1", \
     .range = {0.125, 8}, .help = "How fast it plays: 2 is an octave higher."}, \
    {"pitch_variation", offsetof(owner, voicing.pitch_variation), &wu_number_type, \
     .initial = (its_variation), .range = {0, 24}, .unit = "semitones", \
     .help = "How far the pitch strays either way, each time that it starts."}, \
    {"bus", offsetof(owner, voicing.bus), &wu_bus_name_type, .initial = "\"effects\"", \
     .help = "Which of the mixer's buses it goes through."}, \
    {"reach", offsetof(owner, voicing.reach), &wu_fixed_type, .range = {0, 1e6}, .unit = "px", \
     .help = "From how far it can be heard; 0 is a little over the screen's width."}
// clang-format on

// Plays one of a list of sounds, where an entity is; or for nobody, from no place.
void wu_play_one_of(wu_world *world, wu_list sounds, const wu_voicing *voicing, wu_entity at);

// Where the player's ears are.
typedef struct {
    wu_vec position;
    double right[3]; // of length 1
    int width;       // of the screen in a flat scene; 0 in 3D
} wu_ears;

typedef struct {
    float gain, pan; // from 0 to 1, and from -1 on the left to 1 on the right
} wu_bearing;

wu_ears wu_ears_of(const wu_world *world);
// False, leaving `bearing` alone, if the entity is gone. The game and the scene are everywhere.
bool wu_bearing_of(const wu_world *world, const wu_ears *ears, wu_entity entity, wu_fixed reach,
                   wu_bearing *bearing);

// The requests.
extern const char wu_play_sound_request[], wu_stop_sounds_request[];

typedef struct {
    const wu_asset *sound;
    const wu_asset *otherwise; // another of its list, so that none need come twice running
    const wu_asset *first;     // of its list
    wu_voicing voicing;
    wu_entity at;
    wu_bearing bearing;
    int64_t tick;
} wu_sound_request;

// Of those in one tick, only the loudest is played.
static inline bool wu_is_same_sound(const wu_sound_request *a, const wu_sound_request *b) {
    return a->first == b->first && a->voicing.pitch == b->voicing.pitch;
}

typedef struct {
    wu_name bus; // NULL for all
    double seconds;
} wu_sound_stop;

// The state.
typedef struct {
    const wu_asset *sound;
    bool playing, placed;
    double fade;
    wu_voicing voicing;
} wu_sound_source;

typedef struct {
    const wu_asset *piece;
    double volume, crossfade, fade_in;
    bool loops;
    int32_t take;
} wu_music;

extern const wu_component wu_sound_source_component, wu_music_component;

// What should be playing; its `piece` is NULL for nothing.
wu_music wu_music_of(const wu_world *world);

enum { WU_MOST_BUSES = 16 };
enum { WU_EFFECTS_SLIDER, WU_MUSIC_SLIDER };

typedef struct {
    double volume;
    int32_t slider;
    bool pauses;
    wu_list ducks; // a table of double
} wu_bus;

typedef struct {
    wu_name bus; // NULL in an unused one
    double volume, seconds;
} wu_bus_fade;

typedef struct {
    wu_list buses; // a table of wu_bus, which starts with "effects"
    wu_bus_fade fades[WU_MOST_BUSES];
} wu_mixing;

// Never NULL.
const wu_mixing *wu_mixing_of(const wu_world *world);

// In this tick, an animation says whether a foot comes down, and the stride does not.
void wu_cue_footsteps(wu_world *world, wu_entity entity, bool is_due);

#endif
