// The composer: a .music.json file becomes a score when it is loaded, and the score becomes sound
// as it is heard. A loop is the band playing on from the first note, so all that rings carries
// over.
#ifndef WU_AUDIO_COMPOSER_MUSIC_H
#define WU_AUDIO_COMPOSER_MUSIC_H

#include "assets/sound.h"
#include "audio/composer/sounding.h"

typedef struct {
    wu_sound sound;
    wu_score score;
    wu_band band; // its assets may be gone: they only tell which parts have an instrument
    wu_instrument instruments[WU_PARTS];
    float gains[WU_PARTS];
    wu_sines sines;
} wu_composition;

void wu_add_composer(wu_registry *registry);
// NULL for a sound of another kind.
const wu_composition *wu_composition_of(const wu_sound *sound);

// Sets the gains, so that the parts are in balance and all pieces are about as loud.
void wu_balance_music(wu_composition *music, float volume);
wu_stream wu_open_music(wu_sound *sound, bool loops);
void wu_start_part(const wu_composition *music, wu_sounding *sounding, wu_score_note note);

#endif
