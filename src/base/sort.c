#include "base/sort.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void merge_sort(char *items, size_t count, size_t size,
                       int (*compare)(const void *, const void *), char *scratch) {
    if (count < 2) return;
    size_t half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(items, half, size, compare, scratch);
    merge_sort(right, count - half, size, compare, scratch);
    if (compare(right - size, right) <= 0) return;

    memcpy(scratch, items, half * size);
    char *left = scratch, *left_end = scratch + half * size;
    for (char *to = items; left < left_end; to += size) {
        char **from = right < end && compare(left, right) > 0 ? &right : &left;
        memcpy(to, *from, size);
        *from += size;
    }
}

void wu_sort(void *items, int count, size_t item_size, int (*compare)(const void *, const void *),
             void *scratch) {
    if (count < 2) return;
    void *own = scratch ? NULL : wu_alloc((size_t)count * item_size);
    merge_sort(items, (size_t)count, item_size, compare, scratch ? scratch : own);
    free(own);
}
