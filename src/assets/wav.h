// WAV files: how their samples are coded, and writing one.
#ifndef WU_ASSETS_WAV_H
#define WU_ASSETS_WAV_H

#include "assets/sound.h"

// The numbers that files give them.
enum {
    WU_WAV_PCM = 1,
    WU_WAV_MS_ADPCM = 2,
    WU_WAV_FLOAT = 3,
    WU_WAV_A_LAW = 6,
    WU_WAV_MU_LAW = 7,
    WU_WAV_IMA_ADPCM = 0x11
};

// Samples come in blocks that can each be decoded alone. Except in ADPCM, a block is one frame.
typedef struct {
    int coding, channels, block_size;
    bool big_endian;
} wu_wav_format;

// How many frames a block of this many bytes holds. Only the last may be short.
int wu_wav_frames_in(const wu_wav_format *format, int size);
// Gives them, with a sample for each channel.
void wu_wav_decode(const wu_wav_format *format, const uint8_t *block, int size, float *samples);

// Stereo in 16 bits. Start one as (wu_wav_writer){rate}, and finish it even if it goes unused.
typedef struct {
    int rate;
    wu_buffer file;
    bool overflowed;
} wu_wav_writer;

void wu_wav_add(wu_wav_writer *writer, const float *frames, int count);
// Writes the file, unless `path` is NULL, and frees the writer's memory.
bool wu_wav_finish(wu_wav_writer *writer, const char *path, wu_problems *problems);

#endif
