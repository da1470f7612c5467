// Reads Ogg Vorbis files. A long one stays compressed, and each stream decodes it as it plays. A
// short one is decoded when it is first played, since it will be played often.
#include "assets/ogg_pages.h"

#include <stdlib.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

enum { SHORT_SECONDS = 3, BATCH = 256 };

typedef struct {
    wu_sound sound;
    wu_bytes file;
    const float *decoded; // in stereo
} ogg;

typedef struct {
    const wu_sound *sound;
    stb_vorbis *decoder; // it takes all of its memory when it opens
    int64_t at;
} playing;

static stb_vorbis *open_decoder(const ogg *self) {
    return stb_vorbis_open_memory((const unsigned char *)self->file.bytes, (int)self->file.size,
                                  NULL, NULL);
}

static int read_ogg(void *state, float *frames, int count) {
    static const char *const places[] = {"c",     "lr",     "lcr",     "lrLR",
                                         "lcrLR", "lcrLR-", "lcrLRc-", "lcrLRLR-"};
    playing *self = state;
    int channels = self->sound->channels, done = 0;
    count = self->decoder ? (int)wu_min(count, self->sound->frames - self->at) : 0;
    while (done < count) {
        float samples[BATCH * WU_MOST_CHANNELS];
        int got = stb_vorbis_get_samples_float_interleaved(
            self->decoder, channels, samples, (int)wu_min(count - done, BATCH) * channels);
        if (!got) break;
        for (int i = 0; i < got; i++, done++)
            wu_fold_to_stereo(samples + i * channels, places[channels - 1], frames + done * 2);
    }
    self->at += done;
    return done;
}

static void seek_ogg(void *state, int64_t frame) {
    playing *self = state;
    self->at = stb_vorbis_seek(self->decoder, (unsigned)frame) ? frame : self->sound->frames;
}

static void close_ogg(void *state) {
    stb_vorbis_close(((playing *)state)->decoder);
    free(state);
}

static wu_stream open_ogg(wu_sound *sound, bool loops) {
    ogg *self = (ogg *)sound;
    if (self->decoded) return wu_stream_samples(sound, self->decoded, 2, loops);
    playing *state = wu_alloc(sizeof *state);
    *state = (playing){sound, open_decoder(self)};
    wu_stream once = {state, read_ogg, close_ogg, seek_ogg};
    if (sound->frames > (int64_t)SHORT_SECONDS * sound->rate)
        return loops ? wu_looping(sound, once) : once;
    float *decoded = WU_NEW(&sound->arena, float, sound->frames * 2);
    read_ogg(state, decoded, (int)sound->frames);
    close_ogg(state);
    self->decoded = decoded;
    return wu_stream_samples(sound, decoded, 2, loops);
}

// A tag's number of frames, or -1.
static int64_t tagged(wu_loader *loader, stb_vorbis_comment tags, const char *name) {
    for (int i = 0; i < tags.comment_list_length; i++) {
        const char *tag = tags.comment_list[i];
        size_t length = strcspn(tag, "=");
        if (!tag[length] || !wu_equal_any_case(wu_arena_text(loader->scratch, tag, length), name))
            continue;
        char *end;
        int64_t number = strtoll(tag + length + 1, &end, 10);
        if (!*end && number >= 0) return wu_min(number, INT32_MAX);
        wu_warn(loader->reader.problems, (wu_place){.path = loader->file}, "bad-loop",
                "its tag %s is passed over; make it a whole number of frames", name);
    }
    return -1;
}

static void find_loop(wu_loader *loader, wu_sound *sound, stb_vorbis_comment tags) {
    int64_t from = tagged(loader, tags, "LOOPSTART"), length = tagged(loader, tags, "LOOPLENGTH"),
            to = tagged(loader, tags, "LOOPEND");
    if (from < 0) return;
    wu_set_loop(loader, sound, from, length > 0 ? from + length : to > 0 ? to : sound->frames);
}

static const void *load_ogg(wu_loader *loader) {
    ogg *self = wu_new_sound(loader, sizeof *self);
    wu_sound *sound = &self->sound;
    if (!wu_load_bytes(loader, &sound->arena, &self->file)) return NULL;
    sound->frames = wu_check_ogg_pages(loader, &self->file);
    if (!sound->frames) return NULL;
    stb_vorbis *decoder = open_decoder(self);
    if (!decoder) {
        bool opus =
            strncmp(self->file.bytes + wu_min(28, (int64_t)self->file.size), "Opus", 4) == 0;
        wu_error(loader->reader.problems, (wu_place){.path = loader->file}, "bad-sound",
                 "holds %s; export it again as Ogg Vorbis",
                 opus ? "Opus" : "no Vorbis that Windup can read");
        return NULL;
    }
    stb_vorbis_info info = stb_vorbis_get_info(decoder);
    find_loop(loader, sound, stb_vorbis_get_comment(decoder));
    stb_vorbis_close(decoder);
    if (!wu_check_sound_format(loader, info.sample_rate, info.channels)) return NULL;
    sound->rate = (int)info.sample_rate;
    sound->channels = info.channels;
    sound->open = open_ogg;
    return self;
}

const wu_asset_kind wu_ogg_kind = {
    "ogg vorbis", "sound", {".ogg", ".oga"}, .load = load_ogg, .describe = wu_describe_sound};
