#include "assets/wav.h"

#include <math.h>
#include <stdlib.h>

enum { HEADER = 44, FRAME = 4, LONGEST_MINUTES = 60 };

static void put(char *at, uint32_t number, int size) {
    for (int i = 0; i < size; i++) at[i] = (char)(number >> 8 * i);
}

void wu_wav_add(wu_wav_writer *writer, const float *frames, int count) {
    // PCM, two channels, four bytes a frame, 16 bits; each _ is filled in at the end.
    static const char header[] = "RIFF____WAVEfmt \20\0\0\0\1\0\2\0________\4\0\20\0data____";
    if (!writer->file.length) wu_buffer_add(&writer->file, header, HEADER);
    writer->overflowed |=
        writer->file.length > (size_t)LONGEST_MINUTES * 60 * WU_MIXER_RATE * FRAME;
    for (int i = 0; i < count * 2 && !writer->overflowed; i++) {
        char bytes[2];
        put(bytes, (uint32_t)wu_clamp(lrintf(frames[i] * 32768), INT16_MIN, INT16_MAX), 2);
        wu_buffer_add(&writer->file, bytes, sizeof bytes);
    }
}

bool wu_wav_finish(wu_wav_writer *writer, const char *path, wu_problems *problems) {
    wu_wav_add(writer, NULL, 0);
    char *bytes = writer->file.bytes;
    uint32_t size = (uint32_t)writer->file.length;
    put(bytes + 4, size - 8, 4);
    put(bytes + 24, (uint32_t)writer->rate, 4);
    put(bytes + 28, (uint32_t)writer->rate * FRAME, 4);
    put(bytes + 40, size - HEADER, 4);
    if (path && writer->overflowed)
        wu_warn(problems, (wu_place){.path = path}, "too-large",
                "ends at the limit of %d minutes; write a shorter part", LONGEST_MINUTES);
    bool written = !path || wu_write_file(path, bytes, size, problems);
    free(bytes);
    *writer = (wu_wav_writer){0};
    return written;
}
