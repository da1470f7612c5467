#include "assets/sound.h"

#include "base/hash.h"

#include <stdlib.h>

void wu_hold_sound(wu_sound *sound) {
    atomic_fetch_add(&sound->holders, 1);
}

void wu_release_sound(wu_sound *sound) {
    if (atomic_fetch_sub(&sound->holders, 1) > 1) return;
    wu_arena_free(&sound->arena);
    free(sound);
}

static void release(void *sound) {
    wu_release_sound(sound);
}

void *wu_new_sound(wu_loader *loader, size_t size) {
    wu_sound *sound = wu_alloc(size);
    atomic_init(&sound->holders, 1);
    sound->version = wu_hash_mix(wu_hash_text(loader->path),
                                 wu_game_file_stamp(loader->reader.catalogue, loader->path));
    loader->other_arena = &sound->arena;
    wu_arena_defer(loader->reader.arena, release, sound);
    return sound;
}

void wu_describe_sound(const void *data, json_t *facts) {
    const wu_sound *sound = data;
    int64_t milliseconds = (sound->frames * 1000 + sound->rate / 2) / sound->rate;
    json_object_update_new(facts,
                           json_pack("{sisisIso}", "rate", sound->rate, "channels", sound->channels,
                                     "frames", (json_int_t)sound->frames, "seconds",
                                     wu_json_number((double)milliseconds / 1000)));
    if (sound->loop_to)
        json_object_set_new(
            facts, "loop",
            json_pack("[II]", (json_int_t)sound->loop_from, (json_int_t)sound->loop_to));
}

typedef struct {
    wu_stream once;
    int64_t at, from, to;
} loop;

static int read_loop(void *state, float *frames, int count) {
    loop *self = state;
    int done = 0;
    while (done < count) {
        int wanted = (int)wu_min(count - done, self->to - self->at);
        int got = self->once.read(self->once.state, frames + done * 2, wanted);
        done += got;
        self->at += got;
        if (got == wanted && self->at < self->to) continue;
        if (self->at <= self->from) break; // there is nothing to repeat
        self->at = self->from;
        self->once.seek(self->once.state, self->at);
    }
    return done;
}

static void close_loop(void *state) {
    loop *self = state;
    self->once.close(self->once.state);
    free(self);
}

wu_stream wu_looping(const wu_sound *sound, wu_stream once) {
    loop *self = wu_alloc(sizeof *self);
    *self = (loop){once, 0, sound->loop_from, sound->loop_to ? sound->loop_to : sound->frames};
    return (wu_stream){self, read_loop, close_loop};
}

typedef struct {
    const float *samples;
    int channels;
    int64_t at, end;
} cursor;

static int read_samples(void *state, float *frames, int count) {
    cursor *self = state;
    count = (int)wu_min(count, self->end - self->at);
    const float *from = self->samples + self->at * self->channels;
    for (int i = 0; i < count; i++, from += self->channels) {
        frames[i * 2] = from[0];
        frames[i * 2 + 1] = from[self->channels - 1];
    }
    self->at += count;
    return count;
}

static void seek_samples(void *state, int64_t frame) {
    ((cursor *)state)->at = frame;
}

wu_stream wu_stream_samples(const wu_sound *sound, const float *samples, int channels, bool loops) {
    cursor *self = wu_alloc(sizeof *self);
    *self = (cursor){samples, channels, 0, sound->frames};
    wu_stream once = {self, read_samples, free, seek_samples};
    return loops ? wu_looping(sound, once) : once;
}

void wu_fold_to_stereo(const float *samples, const char *places, float *frame) {
    const float half_power = 0.7071068F;
    frame[0] = frame[1] = 0;
    for (int i = 0; places[i]; i++) {
        float sample = samples[i];
        switch (places[i]) {
        case 'l': frame[0] += sample; break;
        case 'r': frame[1] += sample; break;
        case 'L': frame[0] += sample * half_power; break;
        case 'R': frame[1] += sample * half_power; break;
        case 'c':
            if (places[1]) sample *= half_power;
            frame[0] += sample;
            frame[1] += sample;
            break;
        default: break;
        }
    }
}

void wu_set_loop(wu_loader *loader, wu_sound *sound, int64_t from, int64_t to) {
    to = wu_min(to, sound->frames);
    if (from >= 0 && from < to) {
        sound->loop_from = from;
        sound->loop_to = to;
        return;
    }
    wu_warn(loader->reader.problems, (wu_place){.path = loader->file}, "bad-loop",
            "its loop lies outside its %lld frames, so all of it repeats; mark the loop again",
            (long long)sound->frames);
}

bool wu_check_sound_format(wu_loader *loader, int64_t rate, int channels) {
    wu_place place = {.path = loader->file};
    if (rate < WU_LOWEST_RATE || rate > WU_HIGHEST_RATE)
        return wu_error(loader->reader.problems, place, "bad-sound",
                        "has %lld frames a second; export it with %d to %d", (long long)rate,
                        WU_LOWEST_RATE, WU_HIGHEST_RATE);
    if (channels < 1 || channels > WU_MOST_CHANNELS)
        return wu_error(loader->reader.problems, place, "bad-sound",
                        "has %d channels; export it with 1 to %d", channels, WU_MOST_CHANNELS);
    return true;
}

bool wu_wrong_sound_format(wu_loader *loader, wu_bytes file, const char *expected) {
    static const struct {
        const char *start, *verdict;
    } others[] = {
        {"OggS", "is an Ogg file; end its name in .ogg"},
        {"RIFF", "is a WAV file; end its name in .wav"},
        {"ID3", "is an MP3 file; convert it to WAV or Ogg Vorbis"},
        {"\xFF\xFB", "is an MP3 file; convert it to WAV or Ogg Vorbis"},
        {"fLaC", "is a FLAC file; convert it to WAV or Ogg Vorbis"},
        {"FORM", "is an AIFF file; convert it to WAV or Ogg Vorbis"},
        {"version https://git-lfs", "only points to a file in Git LFS; run `git lfs pull`"},
    };
    wu_place place = {.path = loader->file};
    for (int i = 0; i < WU_COUNT(others); i++)
        if (strncmp(file.bytes, others[i].start, strlen(others[i].start)) == 0)
            return wu_error(loader->reader.problems, place, "bad-sound", "%s", others[i].verdict);
    return wu_error(loader->reader.problems, place, "bad-sound", "is %s; export it again as %s",
                    file.size ? "not a sound, or its start is damaged" : "empty", expected);
}
