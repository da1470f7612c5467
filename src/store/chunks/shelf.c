#include "store/chunks/shelf.h"

#include "base/hash.h"

#include <stdlib.h>

// In the log, a piece is this, its bytes, and for a branch where each of its twigs lies.
typedef uint32_t piece_size;

typedef struct {
    int64_t before;
    uint64_t id;
} note;

void wu_close_shelf(wu_shelf *shelf) {
    wu_close_log(&shelf->log);
    wu_free_record_packer(&shelf->packer);
    free(shelf->piece.bytes);
}

// Places count from 1, so that 0 can mean none.
static int64_t append(wu_shelf *shelf, const void *bytes, size_t size) {
    return wu_append_to_log(&shelf->log, bytes, size) + 1;
}

static bool read_at(const wu_shelf *shelf, int64_t at, void *bytes, size_t size) {
    return wu_read_log(&shelf->log, at - 1, bytes, size);
}

static wu_shelf_outcome read_from_log(wu_shelf *shelf, int64_t at, int64_t *places) {
    piece_size size;
    size_t more = places ? WU_TWIGS * sizeof *places : 0;
    if (!read_at(shelf, at, &size, sizeof size) || size > 2 * WU_LARGEST_RECORD)
        return WU_SHELF_DAMAGED;
    wu_resize_buffer(&shelf->piece, size + more);
    if (!read_at(shelf, at + (int64_t)sizeof size, shelf->piece.bytes, size + more))
        return WU_SHELF_DAMAGED;
    if (places) memcpy(places, shelf->piece.bytes + size, more);
    shelf->piece.length = size;
    return WU_SHELF_FOUND;
}

wu_shelf_outcome wu_read_piece(wu_shelf *shelf, wu_piece piece, wu_branch *branch) {
    int64_t places[WU_TWIGS] = {0};
    const wu_piece_source *source = &shelf->source;
    wu_shelf_outcome outcome = WU_SHELF_NONE;
    shelf->culprit = NULL;
    if (branch) *branch = (wu_branch){0};
    if (piece.at) outcome = read_from_log(shelf, piece.at, branch ? places : NULL);
    else if (piece.id && source->read)
        outcome = source->read(source->context, piece.id, &shelf->piece, &shelf->culprit);
    if (outcome != WU_SHELF_FOUND || !branch) return outcome;
    if (!wu_unpack_branch(piece.id, wu_bytes_in(&shelf->piece), branch)) return WU_SHELF_DAMAGED;
    for (int i = 0; i < WU_TWIGS; i++) branch->twigs[i].piece.at = places[i];
    return WU_SHELF_FOUND;
}

static wu_shelf_outcome take_piece(wu_shelf *shelf, wu_piece piece, wu_branch *branch) {
    wu_shelf_outcome outcome = wu_read_piece(shelf, piece, branch);
    uint64_t *noted = &shelf->noted[piece.id % WU_RECENT_PIECES];
    if (outcome != WU_SHELF_FOUND || piece.at || *noted == piece.id) return outcome;
    *noted = piece.id;
    shelf->last_note = append(shelf, &(note){shelf->last_note, piece.id}, sizeof(note));
    return outcome;
}

void wu_visit_taken_pieces(const wu_shelf *shelf, void (*visit)(void *context, uint64_t id),
                           void *context) {
    for (note next = {shelf->last_note};
         next.before && read_at(shelf, next.before, &next, sizeof next);)
        visit(context, next.id);
}

static wu_piece *recently_written(wu_shelf *shelf, uint64_t id) {
    return &shelf->written[id % WU_RECENT_PIECES];
}

static wu_piece write_piece(wu_shelf *shelf, uint64_t id) {
    int64_t at = append(shelf, &(piece_size){(piece_size)shelf->piece.length}, sizeof(piece_size));
    append(shelf, shelf->piece.bytes, shelf->piece.length);
    return *recently_written(shelf, id) = (wu_piece){id, at};
}

static wu_piece write_record(wu_shelf *shelf, uint64_t id, wu_bytes record) {
    if (recently_written(shelf, id)->id == id) return *recently_written(shelf, id);
    wu_pack_record(&shelf->packer, record, &shelf->piece);
    return write_piece(shelf, id);
}

static wu_piece write_branch(wu_shelf *shelf, const wu_branch *branch) {
    uint64_t id = wu_pack_branch(branch, &shelf->piece);
    if (recently_written(shelf, id)->id == id) return *recently_written(shelf, id);
    int64_t places[WU_TWIGS];
    for (int i = 0; i < WU_TWIGS; i++) places[i] = branch->twigs[i].piece.at;
    wu_piece written = write_piece(shelf, id);
    append(shelf, places, sizeof places);
    return written;
}

// Each depth has a hash of its own, so two keys always part in the end.
static int digit_of(wu_shelf_key key, int depth) {
    uint64_t hash = wu_hash_mix(wu_hash_mix(0, (uint64_t)depth), key.land);
    return (int)(wu_hash_mix(wu_hash_mix(hash, (uint64_t)key.x), (uint64_t)key.z) % WU_TWIGS);
}

static bool holds(const wu_twig *twig, wu_shelf_key key) {
    return twig->is_record && twig->key.land == key.land && twig->key.x == key.x &&
           twig->key.z == key.z;
}

// The branches from the root down to where a key's record is, or would be.
typedef struct {
    wu_branch branches[WU_DEEPEST_BRANCH];
    int depth;
    wu_twig *end;
} path;

static bool descend(wu_shelf *shelf, wu_piece piece, wu_shelf_key key, path *way) {
    for (way->depth = 0; way->depth < WU_DEEPEST_BRANCH; way->depth++) {
        wu_branch *branch = &way->branches[way->depth];
        if (take_piece(shelf, piece, branch) == WU_SHELF_DAMAGED) return false;
        way->end = &branch->twigs[digit_of(key, way->depth)];
        if (way->end->is_record || !way->end->piece.id) return true;
        piece = way->end->piece;
    }
    return false;
}

wu_shelf_outcome wu_unshelve(wu_shelf *shelf, wu_piece root, wu_shelf_key key, wu_buffer *record) {
    path *way = wu_realloc(NULL, sizeof *way); // too large for the web's stack
    wu_shelf_outcome outcome = !descend(shelf, root, key, way) ? WU_SHELF_DAMAGED
                               : holds(way->end, key) ? take_piece(shelf, way->end->piece, NULL)
                                                      : WU_SHELF_NONE;
    if (outcome == WU_SHELF_FOUND &&
        !wu_unpack_record(&shelf->packer, way->end->piece.id, wu_bytes_in(&shelf->piece), record))
        outcome = WU_SHELF_DAMAGED;
    free(way);
    return outcome;
}

// Moves another key's record down, until this key has a twig to itself.
static bool make_room(path *way, wu_shelf_key key) {
    while (way->end->is_record && !holds(way->end, key)) {
        if (++way->depth == WU_DEEPEST_BRANCH) return false;
        wu_branch *branch = &way->branches[way->depth];
        *branch = (wu_branch){0};
        branch->twigs[digit_of(way->end->key, way->depth)] = *way->end;
        way->end = &branch->twigs[digit_of(key, way->depth)];
    }
    return true;
}

// Below the root, a branch with only one record gives way to it, so that a table has one shape.
static wu_twig twig_for(wu_shelf *shelf, const wu_branch *branch, bool is_root) {
    wu_twig last = {0};
    int count = 0;
    for (int i = 0; i < WU_TWIGS; i++) {
        if (!branch->twigs[i].piece.id) continue;
        last = branch->twigs[i];
        count++;
    }
    if (!count || (count == 1 && last.is_record && !is_root)) return last;
    return (wu_twig){write_branch(shelf, branch)};
}

static wu_piece write_path(wu_shelf *shelf, path *way, wu_shelf_key key, wu_twig twig) {
    for (int depth = way->depth; depth >= 0; depth--) {
        way->branches[depth].twigs[digit_of(key, depth)] = twig;
        twig = twig_for(shelf, &way->branches[depth], depth == 0);
    }
    return twig.piece;
}

bool wu_shelve(wu_shelf *shelf, wu_piece *root, wu_shelf_key key, wu_bytes record) {
    uint64_t id = record.size ? wu_record_id(record) : 0;
    path *way = wu_realloc(NULL, sizeof *way);
    bool well = descend(shelf, *root, key, way);
    if (well && id != (holds(way->end, key) ? way->end->piece.id : 0)) {
        wu_twig twig = id ? (wu_twig){write_record(shelf, id, record), true, key} : (wu_twig){0};
        well = make_room(way, key);
        if (well) *root = write_path(shelf, way, key, twig);
    }
    free(way);
    return well;
}
