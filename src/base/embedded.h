// Files that the build compiles in (see cmake/embed.cmake), so that the program needs none beside
// it. A table of them ends with a NULL path.
#ifndef WU_BASE_EMBEDDED_H
#define WU_BASE_EMBEDDED_H

#include "base/text.h"

typedef struct {
    const char *path;
    const char *bytes; // followed by a zero that `size` leaves out
    size_t size;
} wu_embedded;

static inline const wu_embedded *wu_embedded_file(const wu_embedded *table, const char *path) {
    for (; table->path; table++)
        if (wu_equal(table->path, path)) return table;
    return NULL;
}

#endif
