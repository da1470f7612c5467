// The stored chunks that a replay carries: a JSON object of pieces (store/chunks/pieces.h) in
// base64, by their names.
#ifndef WU_PLAY_CARRIED_CHUNKS_H
#define WU_PLAY_CARRIED_CHUNKS_H

#include "data/document.h"
#include "store/chunks/shelf.h"

typedef struct {
    const json_t *pieces; // or NULL
    const char *replay;
    bool lacked_one;
} wu_carried_chunks;

wu_piece_source wu_carried_pieces(wu_carried_chunks *carried);

// All that the run has read of what was stored before it, and all that it `was_given`.
json_t *wu_chunks_to_carry(wu_shelf *shelf, const json_t *was_given);

// Whether the text is the piece of that name.
bool wu_is_carried_piece(const char *name, wu_bytes text);

#endif
