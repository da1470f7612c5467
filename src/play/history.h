// Snapshots of one world's past, from which any tick is reached by simulating the rest of the way.
//
// Most are stored as their XOR with an earlier key snapshot, which is nearly all zeros and so packs
// well. They are spaced by the work that lies between them, not by ticks, since that is what a seek
// has to do again. Over budget, those are dropped that leave the least work between their
// neighbours, and those older than ten minutes sooner. The first is never dropped.
#ifndef WU_PLAY_HISTORY_H
#define WU_PLAY_HISTORY_H

#include "play/residents.h"
#include "world/state.h"

enum { WU_HISTORY_BUDGET = 224 << 20, WU_RECENT_TICKS = 10 * 60 * WU_TICK_RATE };

typedef struct {
    int64_t tick;
    int bookmark; // the owner's
    double work;  // seconds of simulation since the moment before
    bool is_key;  // else it needs the nearest key before it
    void *packed;
    size_t packed_size, size;
    wu_holding assets; // that it points into
} wu_moment;

// Zeroed, it is empty and has the usual budget.
typedef struct {
    size_t budget;               // in bytes
    WU_ARRAY(wu_moment) moments; // by rising tick
    size_t packed_bytes, holding_bytes;
    wu_snapshot scratch, key; // unpacked
    const void *key_source;   // the `packed` of the moment that `key` holds
    struct ZSTD_CCtx_s *packer;
} wu_history;

// Keeps the world as it is now, unless its tick is kept already.
void wu_history_add(wu_history *history, const wu_world *world, int bookmark, double work);
// Takes the world back to the last moment that is not after `tick`, or else to the first.
const wu_moment *wu_history_restore(wu_history *history, wu_world *world, int64_t tick);
// Forgets what came after `tick`.
void wu_history_cut(wu_history *history, int64_t tick);

// All the memory that it holds, in bytes.
size_t wu_history_size(const wu_history *history);
// Leaves it empty, with its budget.
void wu_history_free(wu_history *history);

#endif
