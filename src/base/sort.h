// The C library's qsort puts equal items in an order that differs between targets. This keeps them
// in the order they had.
#ifndef WU_BASE_SORT_H
#define WU_BASE_SORT_H

#include <stddef.h>

// `scratch` is room for as many items again, or NULL to have it allocated.
void wu_sort(void *items, int count, size_t item_size, int (*compare)(const void *, const void *),
             void *scratch);

#endif
