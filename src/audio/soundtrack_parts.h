// What the files of the soundtrack share.
#ifndef WU_AUDIO_SOUNDTRACK_PARTS_H
#define WU_AUDIO_SOUNDTRACK_PARTS_H

#include "audio/desk.h"
#include "audio/soundtrack.h"
#include "base/hash.h"

// What a voice stands for. These are also their ranks in the mixer.
typedef enum { WU_SINGLE_CUE, WU_UI_CUE, WU_SOURCE_CUE, WU_MUSIC_CUE } wu_cue_role;

typedef struct {
    wu_voice voice; // none once it has ended
    wu_cue_role role;
    bool stopped, pausable;
    uint64_t version; // of its sound
    int fader;
    float volume, pitch, detuning;
    wu_entity entity;
    wu_fixed reach;
    wu_bearing bearing;
    double fade; // of a source
} wu_sound_cue;

struct wu_soundtrack {
    wu_mixer *mixer;
    wu_desk desk;
    wu_sound_cue cues[WU_VOICE_SLOTS]; // by their voices' slots
    wu_random random;

    int64_t tick;
    wu_entity scene;
    bool paused, has_ears;
    wu_ears ears;
    uint32_t clock;
    int64_t lead; // of the ticks over the mixer, in frames

    struct {
        wu_voice voice;
        uint64_t version; // 0 for silence
        int32_t take;
        bool loops;
    } music;
    uint64_t last_picks[256]; // the version of the sound, by the hash of its list
};

// Starts a voice for a cue. NULL if the mixer has no room for it.
wu_sound_cue *wu_start_cue(wu_soundtrack *track, wu_sound *sound, wu_sound_cue cue, bool loops,
                           double fade_in);
void wu_stop_cue(wu_soundtrack *track, wu_sound_cue *cue, double seconds);
// A random factor for a pitch.
float wu_detuning(wu_soundtrack *track, double semitones);
// Worked out once a tick, and only if anything has a place.
const wu_ears *wu_ears_now(wu_soundtrack *track, const wu_world *world);

void wu_follow_sources(wu_soundtrack *track, const wu_world *world);

#endif
