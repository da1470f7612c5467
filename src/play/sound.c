#include "play/sound.h"

static void serve(void *context, wu_play *play) {
    wu_run_sound *sound = context;
    wu_soundtrack_follow(sound->track, play->game->world, sound->hushed);
    if (!sound->records) return;
    float frames[WU_FRAMES_IN_A_TICK * 2];
    wu_mixer_render(sound->mixer, frames, WU_FRAMES_IN_A_TICK);
    wu_wav_add(&sound->wav, frames, WU_FRAMES_IN_A_TICK);
}

void wu_sound_run(wu_run_sound *sound, wu_play *play, wu_mixer *mixer) {
    *sound = (wu_run_sound){mixer, wu_soundtrack_open(mixer), .wav = {WU_MIXER_RATE}};
    wu_play_add_service(play, (wu_service){sound, serve});
}

void wu_hush_run(wu_run_sound *sound, bool hushed) {
    sound->hushed = hushed;
    wu_mixer_hush(sound->mixer, hushed);
}

void wu_end_run_sound(wu_run_sound *sound) {
    wu_soundtrack_close(sound->track);
    sound->track = NULL;
}

void wu_record_run_sound(wu_run_sound *sound, wu_play *play) {
    wu_sound_run(sound, play, wu_mixer_open());
    sound->records = true;
}

bool wu_write_run_sound(wu_run_sound *sound, const char *path, wu_problems *problems) {
    wu_end_run_sound(sound);
    wu_mixer_close(sound->mixer);
    return wu_wav_finish(&sound->wav, path, problems);
}
