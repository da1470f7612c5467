// Reads little-endian binary files. Past the end it gives zeroes and nothing, and notes that, so a
// reader need look only once, after a whole record.
#ifndef WU_BASE_CURSOR_H
#define WU_BASE_CURSOR_H

#include "base/files.h"

typedef struct {
    const char *at;
    size_t left;
    bool overran;
} wu_cursor;

static inline wu_cursor wu_cursor_over(wu_bytes bytes) {
    return (wu_cursor){bytes.bytes, bytes.size};
}

static inline wu_bytes wu_take_bytes(wu_cursor *in, size_t size) {
    if (size > in->left) {
        in->overran = true;
        in->left = size = 0;
    }
    in->at += size;
    in->left -= size;
    return (wu_bytes){in->at - size, size};
}

static inline uint32_t wu_take_little(wu_cursor *in, size_t size) {
    wu_bytes taken = wu_take_bytes(in, size);
    uint32_t number = 0;
    while (taken.size--) number = number << 8 | (uint8_t)taken.bytes[taken.size];
    return number;
}

static inline uint8_t wu_take_u8(wu_cursor *in) {
    return (uint8_t)wu_take_little(in, 1);
}

static inline uint16_t wu_take_u16(wu_cursor *in) {
    return (uint16_t)wu_take_little(in, 2);
}

static inline uint32_t wu_take_u32(wu_cursor *in) {
    return wu_take_little(in, 4);
}

#endif
