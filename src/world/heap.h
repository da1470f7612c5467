// The allocator of the world's block. Its own books lie in the block too, so a copy of the used
// part is a whole snapshot.
#ifndef WU_WORLD_HEAP_H
#define WU_WORLD_HEAP_H

#include "base/memory.h"

enum { WU_SIZE_CLASSES = 112 };

// Lies at the very start of the block. Offsets count from there.
typedef struct {
    size_t size, first, used;
    int64_t allocations;
    uint32_t free[WU_SIZE_CLASSES]; // for each class, the piece that was freed last
} wu_heap;

// The first `reserved` bytes, which begin with the heap itself, are not given out.
void wu_heap_start(wu_heap *heap, size_t size, size_t reserved);

// Like realloc, but new bytes are zero. NULL if the block is full, or `size` is 0.
void *wu_heap_resize(wu_heap *heap, void *memory, size_t size);

// The reserved bytes, and each piece that is not free.
void wu_heap_visit(const wu_heap *heap, wu_memory_visitor *visit, void *context);

// Copy the used part out, and such a copy back in.
void wu_heap_save(const wu_heap *heap, void *copy);
void wu_heap_restore(wu_heap *heap, const void *copy);
// Whether a copy would be this one, byte for byte.
bool wu_heap_equals(const wu_heap *heap, const void *copy);

// The system lends its pages only as they are touched. NULL if it has none to lend.
void *wu_reserve_block(size_t size);
// Of a heap that starts such a block.
void wu_release_block(wu_heap *heap);

#endif
