// While a file is read leniently, a variant that names no known block gets its family's substitute,
// which does nothing, and writes back the JSON that it was given.
#ifndef WU_DATA_UNKNOWN_BLOCKS_H
#define WU_DATA_UNKNOWN_BLOCKS_H

#include "data/kind.h"

// The first members of a substitute's `wu_type`.
extern const wu_kind wu_unknown_block_kind;
#define WU_UNKNOWN_BLOCK                                                                           \
    .name = "(unknown)", .kind = &wu_unknown_block_kind, .size = sizeof(wu_name)

typedef struct {
    const char *family;
    const wu_type *block;
    bool for_any_error; // also for a known block with a mistake, where no block at all would be
                        // worse
} wu_block_substitute;

// It is not copied.
void wu_add_block_substitute(wu_registry *registry, const wu_block_substitute *substitute);

// Reads a variant with `read`, and substitutes it if that fails and the registry allows.
bool wu_read_or_substitute(wu_reader *reader, const wu_node *node, const wu_type *type, void *value,
                           bool (*read)(wu_reader *, const wu_node *, const wu_type *, void *));

#endif
