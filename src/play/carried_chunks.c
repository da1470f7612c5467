#include "play/carried_chunks.h"

#include "logic/records.h"

#include <stdlib.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static json_t *encode(wu_bytes piece) {
    wu_buffer text = {0};
    uint32_t bits = 0;
    int count = 0;
    for (size_t i = 0; i < piece.size; i++) {
        bits = bits << 8 | (uint8_t)piece.bytes[i];
        for (count += 8; count >= 6;) wu_buffer_add(&text, &digits[bits >> (count -= 6) & 63], 1);
    }
    if (count) wu_buffer_add(&text, &digits[bits << (6 - count) & 63], 1);
    while (text.length % 4) wu_buffer_add(&text, "=", 1);
    json_t *json = json_stringn(text.bytes, text.length);
    free(text.bytes);
    return json;
}

// It ends at the first letter that is no digit.
static void decode(wu_bytes text, wu_buffer *piece) {
    uint32_t bits = 0;
    int count = 0;
    wu_resize_buffer(piece, 0);
    for (size_t i = 0; i < text.size; i++) {
        const char *digit = memchr(digits, text.bytes[i], sizeof digits - 1);
        if (!digit) return;
        bits = bits << 6 | (uint32_t)(digit - digits);
        if ((count += 6) >= 8) wu_buffer_add(piece, &(uint8_t){(uint8_t)(bits >> (count -= 8))}, 1);
    }
}

bool wu_is_carried_piece(const char *name, wu_bytes text) {
    uint64_t id = wu_piece_named(name);
    wu_buffer piece = {0}, record = {0};
    wu_record_packer packer = {0};
    decode(text, &piece);
    bool is_sound = wu_unpack_branch(id, wu_bytes_in(&piece), &(wu_branch){0}) ||
                    wu_unpack_record(&packer, id, wu_bytes_in(&piece), &record);
    wu_free_record_packer(&packer);
    free(piece.bytes);
    free(record.bytes);
    return is_sound;
}

static wu_shelf_outcome read_piece(void *context, uint64_t id, wu_buffer *piece,
                                   const char **culprit) {
    wu_carried_chunks *carried = context;
    char name[WU_PIECE_NAME_SIZE];
    wu_name_piece(id, name);
    const json_t *text = json_object_get(carried->pieces, name);
    *culprit = carried->replay;
    carried->lacked_one |= !text;
    if (text) decode((wu_bytes){json_string_value(text), json_string_length(text)}, piece);
    return text ? WU_SHELF_FOUND : WU_SHELF_NONE;
}

wu_piece_source wu_carried_pieces(wu_carried_chunks *carried) {
    return (wu_piece_source){carried, read_piece};
}

typedef struct {
    wu_shelf *shelf;
    json_t *pieces;
} gathering;

static void gather(void *context, uint64_t id) {
    gathering *into = context;
    char name[WU_PIECE_NAME_SIZE];
    wu_name_piece(id, name);
    if (!json_object_get(into->pieces, name) &&
        wu_read_piece(into->shelf, (wu_piece){id}, NULL) == WU_SHELF_FOUND)
        json_object_set_new(into->pieces, name, encode(wu_bytes_in(&into->shelf->piece)));
}

json_t *wu_chunks_to_carry(wu_shelf *shelf, const json_t *was_given) {
    gathering into = {shelf, was_given ? json_deep_copy(was_given) : json_object()};
    wu_visit_taken_pieces(shelf, gather, &into);
    return wu_sort_members(into.pieces);
}
