#include "play/history.h"

#include "base/poison.h"
#include <stdlib.h>
#include <zstd.h>

enum { MOMENTS_PER_KEY = 16, PACKING_LEVEL = 1 };

// How many moments are not after this tick.
static int count_until(const wu_history *history, int64_t tick) {
    int low = 0, high = history->moments.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (history->moments.items[middle].tick <= tick) low = middle + 1;
        else high = middle;
    }
    return low;
}

static int key_of(const wu_history *history, int index) {
    while (!history->moments.items[index].is_key) index--;
    return index;
}

static void unpack(const wu_moment *moment, wu_snapshot *snapshot) {
    wu_size_snapshot(snapshot, moment->size);
    // It was packed here and never left memory, so only a lack of memory can make this fail.
    if (ZSTD_decompress(snapshot->bytes, moment->size, moment->packed, moment->packed_size) !=
        moment->size)
        abort();
}

// The world's used part is a whole number of words long.
static void xor_scratch_with(wu_history *history, const wu_moment *key) {
    if (history->key_source != key->packed) unpack(key, &history->key);
    history->key_source = key->packed;
    uint64_t *restrict words = history->scratch.bytes;
    const uint64_t *restrict key_words = history->key.bytes;
    size_t size = key->size < history->scratch.size ? key->size : history->scratch.size;
    for (size_t i = 0; i < size / sizeof *words; i++) words[i] ^= key_words[i];
}

static void pack_scratch(wu_history *history, wu_moment *moment) {
    if (!history->packer) history->packer = ZSTD_createCCtx();
    if (!history->packer) abort();
    moment->size = history->scratch.size;
    size_t room = ZSTD_compressBound(moment->size);
    void *packed = wu_realloc(NULL, room);
    moment->packed_size = ZSTD_compressCCtx(history->packer, packed, room, history->scratch.bytes,
                                            moment->size, PACKING_LEVEL);
    if (ZSTD_isError(moment->packed_size)) abort();
    moment->packed = memcpy(wu_realloc(NULL, moment->packed_size), packed, moment->packed_size);
    history->packed_bytes += moment->packed_size;
    free(packed);
}

static void drop(wu_history *history, int index) {
    wu_moment *moment = &history->moments.items[index];
    int later = --history->moments.count - index;
    if (later) moment[1].work += moment->work;
    if (history->key_source == moment->packed) history->key_source = NULL;
    history->packed_bytes -= moment->packed_size;
    free(moment->packed);
    history->holding_bytes -= sizeof(wu_asset *) * (size_t)moment->assets.capacity;
    wu_release_holding(&moment->assets);
    memmove(moment, moment + 1, (size_t)later * sizeof *moment);
}

// 0 if none can go.
static int least_missed(const wu_history *history) {
    const wu_moment *moments = history->moments.items;
    int last = history->moments.count - 1, least = 0;
    double least_loss = 0;
    for (int i = 1; i < last; i++) {
        if (moments[i].is_key && !moments[i + 1].is_key) continue;
        double loss = moments[i].work + moments[i + 1].work;
        double age = (double)(moments[last].tick - moments[i + 1].tick) / WU_RECENT_TICKS;
        if (age > 1) loss /= 64 * age;
        if (least && loss >= least_loss) continue;
        least = i;
        least_loss = loss;
    }
    return least;
}

static void thin(wu_history *history) {
    size_t budget = history->budget ? history->budget : WU_HISTORY_BUDGET;
    for (int index; wu_history_size(history) > budget && (index = least_missed(history));)
        drop(history, index);
}

void wu_history_add(wu_history *history, const wu_world *world, int bookmark, double work) {
    wu_moment moment = {wu_tick(world), bookmark, work};
    int index = count_until(history, moment.tick), later = history->moments.count - index;
    if (index && history->moments.items[index - 1].tick == moment.tick) return;
    int key = index ? key_of(history, index - 1) : 0;
    moment.is_key = !index || (!later && index - key >= MOMENTS_PER_KEY);
    wu_take_snapshot(world, &history->scratch);
    WU_COUNT_AS_WRITTEN(history->scratch.bytes, history->scratch.size);
    if (!moment.is_key) xor_scratch_with(history, &history->moments.items[key]);
    pack_scratch(history, &moment);
    moment.assets = wu_hold_assets_of(world);
    history->holding_bytes += sizeof(wu_asset *) * (size_t)moment.assets.capacity;

    WU_RESERVE(&history->moments, history->moments.count + 1);
    wu_moment *place = &history->moments.items[index];
    memmove(place + 1, place, (size_t)later * sizeof *place);
    history->moments.count++;
    *place = moment;
    if (later) place[1].work = place[1].work > work ? place[1].work - work : 0;
    thin(history);
}

const wu_moment *wu_history_restore(wu_history *history, wu_world *world, int64_t tick) {
    int index = (int)wu_max(count_until(history, tick) - 1, 0);
    const wu_moment *moment = &history->moments.items[index];
    unpack(moment, &history->scratch);
    if (!moment->is_key) xor_scratch_with(history, &history->moments.items[key_of(history, index)]);
    wu_restore_snapshot(world, &history->scratch);
    return moment;
}

void wu_history_cut(wu_history *history, int64_t tick) {
    for (int kept = count_until(history, tick); history->moments.count > kept;)
        drop(history, history->moments.count - 1);
}

size_t wu_history_size(const wu_history *history) {
    return history->packed_bytes + history->holding_bytes + history->scratch.size +
           history->key.size + (size_t)history->moments.capacity * sizeof(wu_moment) +
           ZSTD_sizeof_CCtx(history->packer);
}

void wu_history_free(wu_history *history) {
    wu_history_cut(history, -1);
    free(history->moments.items);
    free(history->scratch.bytes);
    free(history->key.bytes);
    ZSTD_freeCCtx(history->packer);
    *history = (wu_history){history->budget};
}
