#include "blocks/land/stored.h"

#include "base/hash.h"
#include "blocks/saves/chunks.h"

static wu_shelf_key key_of(const char *land, int64_t x, int64_t z) {
    return (wu_shelf_key){wu_hash_text(land), x, z};
}

// Making the chunk afresh instead would lose it for good at the next save.
static void fail_for_damage(wu_world *world, const wu_shelf *shelf, int64_t x, int64_t z) {
    if (shelf->culprit)
        wu_fail(
            world,
            "%s is damaged at the chunk (%lld, %lld), and is left as it is; put a copy in its place",
            shelf->culprit, (long long)x, (long long)z);
    else
        wu_fail(world,
                "the scratch log cannot be read back; check the disk, and load the last save");
}

bool wu_put_chunk_away(wu_world *world, const char *land, int64_t x, int64_t z, wu_bytes record) {
    wu_piece *root;
    wu_shelf *shelf = wu_shelf_of(world, &root);
    if (!shelf) return false;
    if (record.size > WU_LARGEST_RECORD)
        wu_fail(world, "the chunk (%lld, %lld) holds over %d MB; keep less in its entities",
                (long long)x, (long long)z, WU_LARGEST_RECORD >> 20);
    else if (!wu_shelve(shelf, root, key_of(land, x, z), record))
        fail_for_damage(world, shelf, x, z);
    return !wu_world_failure(world);
}

bool wu_fetch_stored_chunk(wu_world *world, const char *land, int64_t x, int64_t z,
                           wu_buffer *record) {
    wu_piece *root;
    wu_shelf *shelf = wu_shelf_of(world, &root);
    if (!shelf || !root->id) return false;
    wu_shelf_outcome outcome = wu_unshelve(shelf, *root, key_of(land, x, z), record);
    if (outcome == WU_SHELF_DAMAGED) fail_for_damage(world, shelf, x, z);
    return outcome == WU_SHELF_FOUND;
}
