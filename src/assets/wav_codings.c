// The ways in which a WAV file codes its samples.
#include "assets/wav.h"

enum { IMA_HEADER = 4, MS_HEADER = 7 }; // bytes for each channel, at the start of a block

// The bytes of a sample as the top of 64 bits, which is where WAV puts one of any depth.
static uint64_t aligned_bits(const uint8_t *bytes, int size, bool big_endian) {
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits |= (uint64_t)bytes[big_endian ? i : size - 1 - i] << (56 - 8 * i);
    return bits;
}

static float from_float(uint64_t bits, int size) {
    uint32_t top = (uint32_t)(bits >> 32);
    float narrow;
    double wide;
    memcpy(&narrow, &top, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    if (size == sizeof narrow) wide = narrow;
    // Some editors leave peaks above 1. What is far beyond that, or no number, is damage.
    return wide >= -16 && wide <= 16 ? (float)wide : 0;
}

// These two are ITU-T G.711.
static int from_a_law(int code) {
    code ^= 0x55;
    int exponent = code >> 4 & 7, size = (code & 15) * 16 + 8;
    if (exponent) size = (size + 256) << (exponent - 1);
    return code & 0x80 ? size : -size;
}

static int from_mu_law(int code) {
    code ^= 0xFF;
    int size = (((code & 15) * 8 + 132) << (code >> 4 & 7)) - 132;
    return code & 0x80 ? -size : size;
}

static float plain_sample(const wu_wav_format *format, const uint8_t *bytes, int size) {
    if (format->coding == WU_WAV_A_LAW) return (float)from_a_law(*bytes) / 32768;
    if (format->coding == WU_WAV_MU_LAW) return (float)from_mu_law(*bytes) / 32768;
    if (size == 1) return (float)(*bytes - 128) / 128;
    uint64_t bits = aligned_bits(bytes, size, format->big_endian);
    if (format->coding == WU_WAV_FLOAT) return from_float(bits, size);
    return (float)(int32_t)(bits >> 32) / 2147483648.0F;
}

static int signed_16(const uint8_t *bytes) {
    return (int16_t)(bytes[0] | bytes[1] << 8);
}

// After the header, the channels take turns with four bytes each, low nibbles first.
static void decode_ima(const uint8_t *block, int channels, int channel, int frames, float *out) {
    static const int16_t steps[] = {
        7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
        25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
        88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
        307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
        1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
        3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
        12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
    static const int moves[] = {-1, -1, -1, -1, 2, 4, 6, 8};
    const uint8_t *own = block + channel * IMA_HEADER;
    int64_t sample = signed_16(own), index = wu_min(own[2], WU_COUNT(steps) - 1);
    out[0] = (float)sample / 32768;
    for (int i = 0; i < frames - 1; i++) {
        int code = own[(i / 8 + 1) * channels * 4 + i % 8 / 2] >> (i % 2 * 4) & 15;
        int change = ((code & 7) * 2 + 1) * steps[index] / 8;
        sample = wu_clamp(sample + (code & 8 ? -change : change), INT16_MIN, INT16_MAX);
        index = wu_clamp(index + moves[code & 7], 0, WU_COUNT(steps) - 1);
        out[(i + 1) * channels] = (float)sample / 32768;
    }
}

// After the header, the channels take turns with a nibble each, high ones first.
static void decode_ms(const uint8_t *block, int channels, int channel, int frames, float *out) {
    static const int weights[][2] = {{256, 0}, {512, -256}, {0, 0},     {192, 64},
                                     {240, 0}, {460, -208}, {392, -232}};
    static const int growth[] = {230, 230, 230, 230, 307, 409, 512, 614, 768};
    const int *weight = weights[wu_min(block[channel], WU_COUNT(weights) - 1)];
    const uint8_t *own = block + channels + channel * 2, *nibbles = block + channels * MS_HEADER;
    int64_t step = signed_16(own), last = signed_16(own + channels * 2),
            before = signed_16(own + channels * 4);
    out[0] = (float)before / 32768;
    out[channels] = (float)last / 32768;
    for (int i = 2; i < frames; i++) {
        int at = (i - 2) * channels + channel, code = nibbles[at / 2] >> (at % 2 ? 0 : 4) & 15;
        if (code > 7) code -= 16;
        int64_t guess = wu_divide_down(last * weight[0] + before * weight[1], 256);
        before = last;
        last = wu_clamp(guess + code * step, INT16_MIN, INT16_MAX);
        step = wu_clamp(step * growth[wu_abs(code)] / 256, 16, INT32_MAX);
        out[i * channels] = (float)last / 32768;
    }
}

int wu_wav_frames_in(const wu_wav_format *format, int size) {
    int channels = format->channels;
    if (format->coding == WU_WAV_IMA_ADPCM)
        return size < IMA_HEADER * channels ? 0 : (size / (4 * channels) - 1) * 8 + 1;
    if (format->coding == WU_WAV_MS_ADPCM)
        return size < MS_HEADER * channels ? 0 : (size - MS_HEADER * channels) * 2 / channels + 2;
    return size == format->block_size;
}

void wu_wav_decode(const wu_wav_format *format, const uint8_t *block, int size, float *samples) {
    int channels = format->channels, frames = wu_wav_frames_in(format, size);
    int each = size / channels;
    for (int i = 0; i < channels && frames; i++) {
        if (format->coding == WU_WAV_IMA_ADPCM) decode_ima(block, channels, i, frames, samples + i);
        else if (format->coding == WU_WAV_MS_ADPCM)
            decode_ms(block, channels, i, frames, samples + i);
        else samples[i] = plain_sample(format, block + i * each, each);
    }
}
