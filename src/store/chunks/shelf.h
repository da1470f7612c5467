// Tables of chunks, each known by its root alone.
//
// A table is a tree of pieces, which branches by digits of the key's hash. A change appends the
// record and a new path to it to the scratch log, and gives a new root; all earlier roots stay
// good. So a snapshot, a checkpoint or a save holds a whole table in sixteen bytes, and no index
// lies in memory. The root's id depends only on what the table holds, not on how it came to.
#ifndef WU_STORE_CHUNKS_SHELF_H
#define WU_STORE_CHUNKS_SHELF_H

#include "store/chunks/pieces.h"
#include "store/chunks/scratch_log.h"

typedef enum { WU_SHELF_FOUND, WU_SHELF_NONE, WU_SHELF_DAMAGED } wu_shelf_outcome;

// Gives the pieces that were stored before the run began. One that it has none of counts as empty.
// For damage, it names the file in `culprit`.
typedef struct {
    void *context;
    wu_shelf_outcome (*read)(void *context, uint64_t id, wu_buffer *piece, const char **culprit);
} wu_piece_source;

enum { WU_RECENT_PIECES = 2048 };

// Zeroed, it is ready, and has no source.
typedef struct wu_shelf {
    wu_scratch_log log;
    wu_piece_source source;
    const char *culprit; // the file of the piece that was last asked for; NULL for the log
    wu_record_packer packer;
    wu_buffer piece;
    // By id. They spare the log what is written again, as by a tick that is simulated twice.
    wu_piece written[WU_RECENT_PIECES];
    uint64_t noted[WU_RECENT_PIECES];
    int64_t last_note; // of a piece that came from the source; each leads to the one before
} wu_shelf;

void wu_close_shelf(wu_shelf *shelf);

// Makes `root` that of the changed table; or is false, for damage. A record of size 0 removes.
bool wu_shelve(wu_shelf *shelf, wu_piece *root, wu_shelf_key key, wu_bytes record);
wu_shelf_outcome wu_unshelve(wu_shelf *shelf, wu_piece root, wu_shelf_key key, wu_buffer *record);

// Leaves the bytes in `shelf->piece`. `branch` is NULL for a record.
wu_shelf_outcome wu_read_piece(wu_shelf *shelf, wu_piece piece, wu_branch *branch);

// The ids of all that the two above have taken from the source, some perhaps more than once.
void wu_visit_taken_pieces(const wu_shelf *shelf, void (*visit)(void *context, uint64_t id),
                           void *context);

#endif
