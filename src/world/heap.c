#include "world/heap.h"

#include "base/poison.h"

#include <stdlib.h>
#include <string.h>

#if WU_POISONS
// AddressSanitizer's free() marks each byte of a block, which takes longer than most tests do.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

void *wu_reserve_block(size_t size) {
    int zeroes = open("/dev/zero", O_RDWR);
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, zeroes, 0);
    close(zeroes);
    return block == MAP_FAILED ? NULL : block;
}

void wu_release_block(wu_heap *heap) {
    WU_UNPOISON(heap, heap->used);
    munmap(heap, heap->size);
}
#else
void *wu_reserve_block(size_t size) {
    return malloc(size);
}

void wu_release_block(wu_heap *heap) {
    free(heap);
}
#endif

// Before each piece. To AddressSanitizer it is also the fence after the piece before.
typedef struct {
    _Alignas(16) uint32_t size; // as asked for; 0 when free
    uint32_t size_class, next_free;
} header;

// Steps of 16 bytes up to 128, then four steps to each doubling, which wastes a fifth at most.
static size_t room_of(uint32_t size_class) {
    if (size_class < 8) return (size_t)16 * (size_class + 1);
    return (size_t)(5 + size_class % 4) << (size_class / 4 + 3);
}

static uint32_t class_for(size_t size) {
    uint32_t size_class = size <= 128 ? (uint32_t)(size - 1) / 16 : 8;
    while (room_of(size_class) < size) size_class++;
    return size_class;
}

static header *open_header(const wu_heap *heap, size_t offset) {
    header *piece = (header *)((char *)heap + offset);
    WU_UNPOISON(piece, sizeof *piece);
    return piece;
}

static void close_header(header *piece) {
    size_t size = piece->size;
    WU_POISON(piece, sizeof *piece + room_of(piece->size_class));
    WU_UNPOISON(piece + 1, size);
}

void wu_heap_start(wu_heap *heap, size_t size, size_t reserved) {
    size_t first = (reserved + 15) / 16 * 16;
    *heap = (wu_heap){.size = size, .first = first, .used = first};
}

static void *allocate(wu_heap *heap, size_t size) {
    if (size > heap->size) return NULL;
    uint32_t size_class = class_for(size);
    size_t offset = heap->free[size_class], room = sizeof(header) + room_of(size_class);
    if (!offset && room > heap->size - heap->used) return NULL;
    header *piece = open_header(heap, offset ? offset : heap->used);
    if (offset) heap->free[size_class] = piece->next_free;
    else heap->used += room;
    *piece = (header){(uint32_t)size, size_class};
    close_header(piece);
    heap->allocations++;
    return memset(piece + 1, 0, size);
}

void *wu_heap_resize(wu_heap *heap, void *memory, size_t size) {
    void *moved = size ? allocate(heap, size) : NULL;
    if (!memory || (size && !moved)) return moved;
    size_t offset = (size_t)((char *)memory - (char *)heap) - sizeof(header);
    header *piece = open_header(heap, offset);
    if (moved) memcpy(moved, memory, size < piece->size ? size : piece->size);
    *piece = (header){0, piece->size_class, heap->free[piece->size_class]};
    heap->free[piece->size_class] = (uint32_t)offset;
    close_header(piece);
    return moved;
}

static void poison_again(const wu_heap *heap) {
    if (!WU_POISONS) return;
    for (size_t offset = heap->first; offset < heap->used;) {
        header *piece = open_header(heap, offset);
        offset += sizeof *piece + room_of(piece->size_class);
        close_header(piece);
    }
}

WU_READS_POISON void wu_heap_visit(const wu_heap *heap, wu_memory_visitor *visit, void *context) {
    visit(context, heap, heap->first);
    for (size_t offset = heap->first; offset < heap->used;) {
        const header *piece = (const header *)((const char *)heap + offset);
        if (piece->size) visit(context, piece + 1, piece->size);
        offset += sizeof *piece + room_of(piece->size_class);
    }
}

void wu_heap_save(const wu_heap *heap, void *copy) {
    WU_UNPOISON(heap, heap->used);
    memcpy(copy, heap, heap->used);
    poison_again(heap);
}

void wu_heap_restore(wu_heap *heap, const void *copy) {
    size_t used = ((const wu_heap *)copy)->used;
    WU_UNPOISON(heap, used > heap->used ? used : heap->used);
    memcpy(heap, copy, used);
    poison_again(heap);
}

bool wu_heap_equals(const wu_heap *heap, const void *copy) {
    if (((const wu_heap *)copy)->used != heap->used) return false;
    WU_UNPOISON(heap, heap->used);
    WU_BEGIN_BLIND_READING();
    bool is_equal = !memcmp(heap, copy, heap->used);
    WU_END_BLIND_READING();
    WU_COUNT_AS_WRITTEN(&is_equal, sizeof is_equal);
    poison_again(heap);
    return is_equal;
}
