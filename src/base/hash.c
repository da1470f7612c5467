#include "base/hash.h"

#include <string.h>

uint64_t wu_hash_bytes(const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    uint64_t hash = wu_hash_mix(0, size);
    for (size_t start = 0; start < size; start += 8) {
        uint64_t word = 0;
        if (size - start >= 8) memcpy(&word, at + start, 8); // every target has its low byte first
        else
            for (size_t i = 0; start + i < size; i++) word |= (uint64_t)at[start + i] << 8 * i;
        hash = wu_hash_mix(hash, word);
    }
    return hash;
}

uint64_t wu_hash_text(const char *text) {
    return text ? wu_hash_bytes(text, strlen(text)) : 0;
}
