#include "base/memory.h"

#include "base/poison.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, FIRST_CHUNK = 1024, LARGEST_CHUNK = 1 << 20 };

struct wu_arena_chunk {
    struct wu_arena_chunk *earlier;
    size_t used, size, usual_size;
    _Alignas(ALIGNMENT) char bytes[];
};

void *wu_alloc(size_t size) {
    void *memory = calloc(1, size ? size : 1);
    if (!memory) abort();
    return memory;
}

void *wu_realloc(void *memory, size_t size) {
    void *moved = realloc(memory, size ? size : 1);
    if (!moved) abort();
    return moved;
}

static void add_chunk(wu_arena *arena, size_t room, bool zeroed) {
    // One that was made to measure for a single large piece says nothing of what is to come.
    size_t usual = arena->last ? arena->last->usual_size * 2 : FIRST_CHUNK;
    if (usual > LARGEST_CHUNK) usual = LARGEST_CHUNK;
    size_t size = usual < room ? room : usual, whole = sizeof *arena->last + size;
    struct wu_arena_chunk *chunk = zeroed ? wu_alloc(whole) : wu_realloc(NULL, whole);
    *chunk = (struct wu_arena_chunk){arena->last, 0, size, usual};
    arena->last = chunk;
    WU_POISON(chunk->bytes, size);
}

// Pages cost most when first touched, so only what is given out is zeroed; and the system does that
// for a large piece, as it is used. What lies between pieces is zeroed too, for wu_arena_visit.
static void *give(wu_arena *arena, size_t size, bool zeroed) {
    size_t room = (size + (size_t)WU_POISONS * ALIGNMENT + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    bool is_full = !arena->last || arena->last->size - arena->last->used < room;
    bool comes_zeroed = is_full && zeroed && room >= LARGEST_CHUNK;
    if (is_full) add_chunk(arena, room, comes_zeroed);
    char *memory = arena->last->bytes + arena->last->used;
    arena->last->used += room;
    size_t first = zeroed && !comes_zeroed ? 0 : size;
    WU_UNPOISON(memory, room);
    memset(memory + first, 0, room - first);
    WU_POISON(memory + size, room - size);
    return memory;
}

void *wu_arena_alloc(wu_arena *arena, size_t size) {
    return give(arena, size, true);
}

void *wu_arena_take(wu_arena *arena, size_t size) {
    return give(arena, size, false);
}

void *wu_arena_copy(wu_arena *arena, const void *bytes, size_t size) {
    return bytes ? memcpy(wu_arena_take(arena, size), bytes, size) : wu_arena_alloc(arena, size);
}

void *wu_arena_adopt(wu_arena *arena, void *heap_memory, size_t size) {
    void *copy = wu_arena_copy(arena, heap_memory, size);
    free(heap_memory);
    return copy;
}

char *wu_arena_text(wu_arena *arena, const char *text, size_t length) {
    char *copy = wu_arena_alloc(arena, length + 1);
    memcpy(copy, text, length);
    return copy;
}

char *wu_arena_vformat(wu_arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)wu_max(vsnprintf(NULL, 0, format, again), 0) + 1;
    va_end(again);
    char *text = wu_arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *wu_arena_format(wu_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = wu_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

struct wu_arena_duty {
    struct wu_arena_duty *earlier;
    void (*release)(void *thing);
    void *thing;
};

void wu_arena_defer(wu_arena *arena, void (*release)(void *thing), void *thing) {
    struct wu_arena_duty duty = {arena->duties, release, thing};
    arena->duties = wu_arena_copy(arena, &duty, sizeof duty);
}

void wu_arena_free(wu_arena *arena) {
    for (; arena->duties; arena->duties = arena->duties->earlier)
        arena->duties->release(arena->duties->thing);
    while (arena->last) {
        struct wu_arena_chunk *earlier = arena->last->earlier;
        free(arena->last);
        arena->last = earlier;
    }
}

void wu_arena_visit(const wu_arena *arena, wu_memory_visitor *visit, void *context) {
    for (const struct wu_arena_chunk *chunk = arena->last; chunk; chunk = chunk->earlier)
        visit(context, chunk->bytes, chunk->used);
}

size_t wu_arena_size(const wu_arena *arena) {
    size_t size = 0;
    for (const struct wu_arena_chunk *chunk = arena->last; chunk; chunk = chunk->earlier)
        size += sizeof *chunk + chunk->size;
    return size;
}

void *wu_grow(void *items, int *capacity, int needed, size_t item_size) {
    if (items && needed <= *capacity) return items;
    *capacity = (int)wu_clamp((int64_t)*capacity * 2, wu_max(needed, 8), INT32_MAX);
    return wu_realloc(items, (size_t)*capacity * item_size);
}
