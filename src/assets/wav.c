// Reads WAV files. A sound keeps the file's bytes, and each stream decodes them as it plays.
#include "assets/wav.h"

#include <stdlib.h>

enum { EXTENSIBLE = 0xFFFE };

typedef struct {
    wu_sound sound;
    wu_wav_format format;
    char places[WU_MOST_CHANNELS + 1];
    const uint8_t *data;
    int64_t size;
} wav;

typedef struct {
    const wav *wav;
    int64_t at, block; // the next frame, and which block has been decoded
    int block_frames;
    float samples[];
} playing;

static int read_wav(void *state, float *frames, int count) {
    playing *self = state;
    const wav *wav = self->wav;
    const wu_wav_format *format = &wav->format;
    count = (int)wu_min(count, wav->sound.frames - self->at);
    for (int i = 0; i < count; i++, self->at++) {
        int64_t block = self->at / self->block_frames, start = block * format->block_size;
        if (block != self->block)
            wu_wav_decode(format, wav->data + start,
                          (int)wu_min(format->block_size, wav->size - start), self->samples);
        self->block = block;
        wu_fold_to_stereo(self->samples + self->at % self->block_frames * format->channels,
                          wav->places, frames + i * 2);
    }
    return count;
}

static void seek_wav(void *state, int64_t frame) {
    ((playing *)state)->at = frame;
}

static wu_stream open_wav(wu_sound *sound, bool loops) {
    const wav *self = (const wav *)sound;
    int frames = wu_wav_frames_in(&self->format, self->format.block_size);
    playing *state = wu_alloc(sizeof *state + sizeof(float) * (size_t)(frames * sound->channels));
    *state = (playing){self, 0, -1, frames};
    wu_stream once = {state, read_wav, free, seek_wav};
    return loops ? wu_looping(sound, once) : once;
}

typedef struct {
    const uint8_t *bytes; // NULL if the file has no such chunk
    int64_t size, promised;
    bool big_endian;
} chunk;

// 0 beyond the chunk's end.
static int64_t number_in(chunk chunk, int64_t at, int size) {
    int64_t number = 0;
    for (int i = 0; i < size && at + size <= chunk.size; i++)
        number = number << 8 | chunk.bytes[at + (chunk.big_endian ? i : size - 1 - i)];
    return number;
}

static bool starts_chunk(chunk file, int64_t at) {
    for (int64_t i = at; i < at + 4; i++)
        if (at + 8 > file.size || file.bytes[i] < ' ' || file.bytes[i] > '~') return false;
    return true;
}

// The size in the file's own header is so often wrong that it is not looked at.
static chunk find_chunk(chunk file, const char *name) {
    for (int64_t at = 12; at + 8 <= file.size;) {
        int64_t size = number_in(file, at + 4, 4), left = file.size - at - 8;
        if (memcmp(file.bytes + at, name, 4) == 0)
            return (chunk){file.bytes + at + 8, wu_min(size, left), size, file.big_endian};
        at += 8 + size;
        // A chunk of odd size should be padded, which not every program does.
        if (size % 2 && !(starts_chunk(file, at) && file.bytes[at] != ' ')) at++;
    }
    return (chunk){0};
}

static void place_channels(wav *self, int64_t speakers) {
    static const char by_bit[] = "lrc-LRlrcLRclcrLcR";
    static const char *const usual[] = {"c",     "lr",     "lrc",     "lrLR",
                                        "lrcLR", "lrc-LR", "lrc-cLR", "lrc-LRLR"};
    int channels = self->format.channels;
    memcpy(self->places, usual[channels - 1], (size_t)channels);
    for (int bit = 0, channel = 0; channels > 2 && by_bit[bit] && channel < channels; bit++)
        if (speakers >> bit & 1) self->places[channel++] = by_bit[bit];
}

static bool blocks_make_sense(const wu_wav_format *format, int bits) {
    int each = format->block_size / format->channels;
    switch (format->coding) {
    case WU_WAV_PCM: return bits > 0 && each <= 8;
    case WU_WAV_FLOAT: return each == 4 || each == 8;
    case WU_WAV_A_LAW:
    case WU_WAV_MU_LAW: return each == 1;
    default: return bits == 4 && wu_wav_frames_in(format, format->block_size) > 0;
    }
}

static bool read_format(wu_loader *loader, chunk header, wav *self) {
    wu_place place = {.path = loader->file};
    if (header.size < 14)
        return wu_error(loader->reader.problems, place, "bad-sound",
                        "is damaged or cut off before it gives its format; export it again");
    int tag = (int)number_in(header, 0, 2), bits = (int)number_in(header, 14, 2);
    int coding = tag == EXTENSIBLE ? (int)number_in(header, 24, 2) : tag;
    int channels = (int)number_in(header, 2, 2), block_size = (int)number_in(header, 12, 2);
    int64_t rate = number_in(header, 4, 4);
    bool packed = coding == WU_WAV_MS_ADPCM || coding == WU_WAV_IMA_ADPCM;
    if (!packed && coding != WU_WAV_PCM && coding != WU_WAV_FLOAT && coding != WU_WAV_A_LAW &&
        coding != WU_WAV_MU_LAW)
        return wu_error(loader->reader.problems, place, "bad-sound",
                        "is compressed in a way that Windup does not read (format 0x%04X); "
                        "export it as PCM, or as Ogg Vorbis",
                        (unsigned)coding);
    if (!wu_check_sound_format(loader, rate, channels)) return false;
    if (!packed) block_size = channels * (int)wu_max(block_size / channels, (bits + 7) / 8);
    self->format = (wu_wav_format){coding, channels, block_size, header.big_endian};
    self->sound.rate = (int)rate;
    self->sound.channels = channels;
    place_channels(self, tag == EXTENSIBLE ? number_in(header, 20, 4) : 0);
    return blocks_make_sense(&self->format, bits) ||
           wu_error(
               loader->reader.problems, place, "bad-sound",
               "has samples of %d bits in blocks of %d bytes, which cannot be; export it again",
               bits, block_size);
}

// A program that writes to a pipe, or is stopped, cannot go back to fill in the size.
static void measure_data(wu_loader *loader, chunk file, chunk *data) {
    int64_t start = data->bytes - file.bytes;
    if (!data->promised && !starts_chunk(file, start)) data->size = file.size - start;
    if (data->promised > data->size && data->promised < 0x7FFF0000 && data->size > 0)
        wu_warn(loader->reader.problems, (wu_place){.path = loader->file}, "cut-off",
                "is cut off after %d%% of its sound, which is all that will play; export it again",
                (int)(data->size * 100 / data->promised));
}

static const void *load_wav(wu_loader *loader) {
    wav *self = wu_new_sound(loader, sizeof *self);
    wu_sound *sound = &self->sound;
    wu_bytes bytes;
    if (!wu_load_bytes(loader, &sound->arena, &bytes)) return NULL;
    chunk file = {(const uint8_t *)bytes.bytes, (int64_t)bytes.size,
                  .big_endian = strncmp(bytes.bytes, "RIFX", 4) == 0};
    if (!file.big_endian && strncmp(bytes.bytes, "RIFF", 4) != 0 &&
        strncmp(bytes.bytes, "RF64", 4) != 0) {
        wu_wrong_sound_format(loader, bytes, "WAV");
        return NULL;
    }
    if (!read_format(loader, find_chunk(file, "fmt "), self)) return NULL;

    chunk data = find_chunk(file, "data");
    if (data.bytes) measure_data(loader, file, &data);
    int block_size = self->format.block_size, each = wu_wav_frames_in(&self->format, block_size);
    sound->frames = data.size / block_size * each +
                    wu_wav_frames_in(&self->format, (int)(data.size % block_size));
    // The last block of ADPCM is filled up, and this says where the sound really ends.
    int64_t stated = number_in(find_chunk(file, "fact"), 0, 4);
    if (stated && stated < sound->frames && stated > sound->frames - each) sound->frames = stated;
    if (!sound->frames) {
        wu_error(loader->reader.problems, (wu_place){.path = loader->file}, "bad-sound",
                 "holds no sound, or is cut off before it; export it again");
        return NULL;
    }
    chunk sampler = find_chunk(file, "smpl");
    if (number_in(sampler, 28, 4))
        wu_set_loop(loader, sound, number_in(sampler, 44, 4), number_in(sampler, 48, 4) + 1);
    self->data = data.bytes;
    self->size = data.size;
    sound->open = open_wav;
    return self;
}

const wu_asset_kind wu_wav_kind = {
    "wav", "sound", {".wav"}, .load = load_wav, .describe = wu_describe_sound};
