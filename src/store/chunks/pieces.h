// The pieces that a table of chunks is made of, as they lie in the scratch log, in a world file and
// in a replay. A piece never changes, and its id is the hash of its content.
//
//   a record  "R", then one zstd frame
//   a branch  "B", then for each twig in use: its digit, plus 16 if it is a record; its piece's id;
//             and for a record its key. Numbers are eight bytes, the lowest first.
#ifndef WU_STORE_CHUNKS_PIECES_H
#define WU_STORE_CHUNKS_PIECES_H

#include "base/files.h"
#include "base/text.h"

enum {
    WU_TWIGS = 16,
    WU_DEEPEST_BRANCH = 48,
    WU_LARGEST_RECORD = 16 << 20,
    WU_PIECE_NAME_SIZE = 17
};

typedef struct {
    uint64_t id; // 0 for none
    int64_t at;  // in the scratch log; or 0, for one that was stored before the run began
} wu_piece;

typedef struct {
    uint64_t land;
    int64_t x, z;
} wu_shelf_key;

typedef struct {
    wu_piece piece;
    bool is_record;
    wu_shelf_key key; // of a record
} wu_twig;

typedef struct {
    wu_twig twigs[WU_TWIGS];
} wu_branch;

// Zeroed, it is ready.
typedef struct {
    struct ZSTD_CCtx_s *packer;
    struct ZSTD_DCtx_s *unpacker;
} wu_record_packer;

void wu_free_record_packer(wu_record_packer *packer);

// Of what is not yet packed, so that it does not depend on the version of zstd.
uint64_t wu_record_id(wu_bytes record);

// These four replace what their buffer held. The readers refuse what is not the piece of that id.
void wu_pack_record(wu_record_packer *packer, wu_bytes record, wu_buffer *piece);
bool wu_unpack_record(wu_record_packer *packer, uint64_t id, wu_bytes piece, wu_buffer *record);
// Gives its id. Where its twigs lie in the log is no part of it.
uint64_t wu_pack_branch(const wu_branch *branch, wu_buffer *piece);
bool wu_unpack_branch(uint64_t id, wu_bytes piece, wu_branch *branch);

// Sixteen hexadecimal digits, and the reverse, which gives 0 for any other text and for NULL.
void wu_name_piece(uint64_t id, char name[WU_PIECE_NAME_SIZE]);
uint64_t wu_piece_named(const char *name);

// Makes it so long, with whatever bytes it had.
void wu_resize_buffer(wu_buffer *buffer, size_t length);

static inline wu_bytes wu_bytes_in(const wu_buffer *buffer) {
    return (wu_bytes){buffer->bytes, buffer->length};
}

#endif
