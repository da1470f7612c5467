#include "platform/speaker.h"

#include <SDL.h>
#include <stdlib.h>

enum { BUFFER_FRAMES = 512 }; // 12 ms

struct wu_speaker {
    wu_mixer *mixer;
    SDL_Thread *thread;
    SDL_sem *closing;
};

static void SDLCALL fill(void *mixer, Uint8 *bytes, int size) {
    wu_mixer_render(mixer, (float *)(void *)bytes, size / (int)(2 * sizeof(float)));
}

typedef void alsa_handler(const char *file, int line, const char *function, int error,
                          const char *format, ...);

static void say_nothing(const char *file, int line, const char *function, int error,
                        const char *format, ...) {
}

// ALSA prints a screenful about each card that it does not find.
static void *quieten_alsa(void) {
    void *library = SDL_LoadObject("libasound.so.2");
    void *found = library ? SDL_LoadFunction(library, "snd_lib_error_set_handler") : NULL;
    int (*set_handler)(alsa_handler *);
    memcpy(&set_handler, &found, sizeof found);
    if (found) set_handler(say_nothing);
    return library;
}

// Some systems want a device closed by the thread that opened it.
static int SDLCALL keep_device(void *data) {
    wu_speaker *speaker = data;
    SDL_AudioSpec wanted = {.freq = WU_MIXER_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = speaker->mixer};
    void *alsa = quieten_alsa();
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    SDL_AudioDeviceID device =
        started ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, SDL_AUDIO_ALLOW_SAMPLES_CHANGE) : 0;
    if (device) SDL_PauseAudioDevice(device, 0);
    SDL_SemWait(speaker->closing);
    if (device) SDL_CloseAudioDevice(device);
    if (started) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_UnloadObject(alsa);
    return 0;
}

wu_speaker *wu_speaker_open(wu_mixer *mixer) {
    wu_speaker *speaker = wu_alloc(sizeof *speaker);
    speaker->mixer = mixer;
    speaker->closing = SDL_CreateSemaphore(0);
    if (speaker->closing) speaker->thread = SDL_CreateThread(keep_device, "speaker", speaker);
    return speaker;
}

void wu_speaker_close(wu_speaker *speaker) {
    if (!speaker) return;
    if (speaker->thread) SDL_SemPost(speaker->closing);
    SDL_WaitThread(speaker->thread, NULL);
    SDL_DestroySemaphore(speaker->closing);
    free(speaker);
}
