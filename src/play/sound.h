// The services that make a run heard: through a mixer that a device renders, or into a WAV file.
#ifndef WU_PLAY_SOUND_H
#define WU_PLAY_SOUND_H

#include "assets/wav.h"
#include "audio/soundtrack.h"
#include "play/play.h"

// Once it serves a run it must stay where it is, and the run must not step after it has ended.
typedef struct {
    wu_mixer *mixer;
    wu_soundtrack *track;
    bool hushed;
    bool records;
    wu_wav_writer wav;
} wu_run_sound;

// For a device to render.
void wu_sound_run(wu_run_sound *sound, wu_play *play, wu_mixer *mixer);
// While a debugger holds the run still, all of its sound waits.
void wu_hush_run(wu_run_sound *sound, bool hushed);
void wu_end_run_sound(wu_run_sound *sound);

// Renders a tick's worth after each tick. It is the same every time that a replay is played.
void wu_record_run_sound(wu_run_sound *sound, wu_play *play);
// Ends it, and writes the file unless `path` is NULL.
bool wu_write_run_sound(wu_run_sound *sound, const char *path, wu_problems *problems);

#endif
