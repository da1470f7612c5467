// Memory outside the world, by lifetime: the heap, arenas that are freed whole, and growing arrays.
//
// These functions do not return NULL. Every size that a file can ask for is checked against a
// stated limit first, so what remains is a machine with no memory left, and then the process
// aborts. The world has its own block, whose end is an ordinary error.
#ifndef WU_BASE_MEMORY_H
#define WU_BASE_MEMORY_H

#include "windup/basics.h"

#include <stdarg.h>

// Zeroed. Release with free().
void *wu_alloc(size_t size);
void *wu_realloc(void *memory, size_t size);

// A zeroed arena is empty and ready. All that it gives is zeroed and aligned for any type.
typedef struct {
    struct wu_arena_chunk *last;
    struct wu_arena_duty *duties;
} wu_arena;

void *wu_arena_alloc(wu_arena *arena, size_t size);
// Not zeroed: the caller must write every byte.
void *wu_arena_take(wu_arena *arena, size_t size);
void *wu_arena_copy(wu_arena *arena, const void *bytes, size_t size);
char *wu_arena_text(wu_arena *arena, const char *text, size_t length);
WU_PRINTF(2) char *wu_arena_format(wu_arena *arena, const char *format, ...);
char *wu_arena_vformat(wu_arena *arena, const char *format, va_list arguments);
// Has wu_arena_free call this first, for what the arena holds without containing it.
void wu_arena_defer(wu_arena *arena, void (*release)(void *thing), void *thing);
void wu_arena_free(wu_arena *arena);

// Is told of each stretch of memory that is in use. Each starts aligned for any type.
typedef void wu_memory_visitor(void *context, const void *memory, size_t size);
void wu_arena_visit(const wu_arena *arena, wu_memory_visitor *visit, void *context);
// The bytes that it has taken from the heap.
size_t wu_arena_size(const wu_arena *arena);

#define WU_NEW(arena, type, count) ((type *)wu_arena_alloc(arena, sizeof(type) * (size_t)(count)))

// A zeroed array is empty. Release it with free(array.items).
#define WU_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

// Makes room for `needed` items; returns where they are now.
void *wu_grow(void *items, int *capacity, int needed, size_t item_size);

#define WU_RESERVE(array, needed)                                                                  \
    ((array)->items = wu_grow((array)->items, &(array)->capacity, needed, sizeof *(array)->items))

// A pointer to one more item, which is not cleared: *WU_PUSH(&numbers) = 7;
#define WU_PUSH(array) (WU_RESERVE(array, (array)->count + 1), &(array)->items[(array)->count++])

// Moves an array's items into an arena, and gives their new address.
#define WU_KEEP(arena, array)                                                                      \
    wu_arena_adopt(arena, (array)->items, sizeof *(array)->items *(size_t)(array)->count)
void *wu_arena_adopt(wu_arena *arena, void *heap_memory, size_t size);

#endif
