#include "store/chunks/pieces.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdlib.h>
#include <zstd.h>

enum { RECORD = 'R', BRANCH = 'B', RECORD_FLAG = WU_TWIGS, PACKING_LEVEL = 1 };

void wu_resize_buffer(wu_buffer *buffer, size_t length) {
    if (length >= buffer->capacity) {
        buffer->capacity = length + length / 2 + 1;
        buffer->bytes = wu_realloc(buffer->bytes, buffer->capacity);
    }
    buffer->length = length;
    buffer->bytes[length] = 0;
}

static uint64_t id_of(char sort, wu_bytes content) {
    uint64_t id = wu_hash_mix(wu_hash_bytes(content.bytes, content.size), (uint64_t)sort);
    return id ? id : 1;
}

uint64_t wu_record_id(wu_bytes record) {
    return id_of(RECORD, record);
}

void wu_free_record_packer(wu_record_packer *packer) {
    ZSTD_freeCCtx(packer->packer);
    ZSTD_freeDCtx(packer->unpacker);
    *packer = (wu_record_packer){0};
}

// With room for the worst case, zstd fails only for want of memory.
void wu_pack_record(wu_record_packer *packer, wu_bytes record, wu_buffer *piece) {
    if (!packer->packer) packer->packer = ZSTD_createCCtx();
    if (!packer->packer) abort();
    wu_resize_buffer(piece, 1 + ZSTD_compressBound(record.size));
    piece->bytes[0] = RECORD;
    size_t size = ZSTD_compressCCtx(packer->packer, piece->bytes + 1, piece->length - 1,
                                    record.bytes, record.size, PACKING_LEVEL);
    if (ZSTD_isError(size)) abort();
    wu_resize_buffer(piece, 1 + size);
}

bool wu_unpack_record(wu_record_packer *packer, uint64_t id, wu_bytes piece, wu_buffer *record) {
    if (!piece.size || piece.bytes[0] != RECORD) return false;
    unsigned long long size = ZSTD_getFrameContentSize(piece.bytes + 1, piece.size - 1);
    if (size > WU_LARGEST_RECORD) return false; // as are its codes for errors
    if (!packer->unpacker) packer->unpacker = ZSTD_createDCtx();
    if (!packer->unpacker) abort();
    wu_resize_buffer(record, (size_t)size);
    return ZSTD_decompressDCtx(packer->unpacker, record->bytes, record->length, piece.bytes + 1,
                               piece.size - 1) == size &&
           wu_record_id(wu_bytes_in(record)) == id;
}

// Every target has its low byte first.
uint64_t wu_pack_branch(const wu_branch *branch, wu_buffer *piece) {
    piece->length = 0;
    wu_buffer_add(piece, &(char){BRANCH}, 1);
    for (int digit = 0; digit < WU_TWIGS; digit++) {
        const wu_twig *twig = &branch->twigs[digit];
        if (!twig->piece.id) continue;
        wu_buffer_add(piece, &(char){(char)(digit + (twig->is_record ? RECORD_FLAG : 0))}, 1);
        wu_buffer_add(piece, &twig->piece.id, sizeof twig->piece.id);
        if (twig->is_record) wu_buffer_add(piece, &twig->key, sizeof twig->key);
    }
    return id_of(BRANCH, wu_bytes_in(piece));
}

static bool take(wu_bytes *rest, void *bytes, size_t size) {
    if (rest->size < size) return false;
    memcpy(bytes, rest->bytes, size);
    *rest = (wu_bytes){rest->bytes + size, rest->size - size};
    return true;
}

bool wu_unpack_branch(uint64_t id, wu_bytes piece, wu_branch *branch) {
    *branch = (wu_branch){0};
    uint8_t mark;
    if (id_of(BRANCH, piece) != id || !take(&piece, &mark, 1) || mark != BRANCH) return false;
    while (take(&piece, &mark, 1)) {
        wu_twig *twig = &branch->twigs[mark % WU_TWIGS];
        twig->is_record = mark >= RECORD_FLAG;
        if (!take(&piece, &twig->piece.id, sizeof twig->piece.id) ||
            (twig->is_record && !take(&piece, &twig->key, sizeof twig->key)))
            return false;
    }
    return true;
}

void wu_name_piece(uint64_t id, char name[WU_PIECE_NAME_SIZE]) {
    snprintf(name, WU_PIECE_NAME_SIZE, "%016" PRIx64, id);
}

uint64_t wu_piece_named(const char *name) {
    size_t digits = name ? strspn(name, "0123456789abcdef") : 0;
    return digits == WU_PIECE_NAME_SIZE - 1 && !name[digits] ? strtoull(name, NULL, 16) : 0;
}
