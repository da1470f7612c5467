// The space that a band plays in: an echo that bounces from side to side, and a reverberation.
#ifndef WU_AUDIO_COMPOSER_ROOM_H
#define WU_AUDIO_COMPOSER_ROOM_H

#include "audio/composer/score.h"

enum { WU_ROOM_LINES = 8, WU_ROOM_DIFFUSERS = 3 };

typedef struct {
    float *samples;
    int length, at;
    float kept, smooth;
} wu_delay;

typedef struct {
    wu_delay echoes[2], diffusers[WU_ROOM_DIFFUSERS], lines[WU_ROOM_LINES];
    float echo, reverb, rumble;
} wu_room;

void wu_build_room(wu_room *room, wu_arena *arena, const wu_band *band, const wu_music_mood *mood);
// Adds what comes back of a block of mono sound to a block of frames.
void wu_add_echo(wu_room *room, const float *sent, float *frames);
void wu_add_reverb(wu_room *room, const float *sent, float *frames);

#endif
