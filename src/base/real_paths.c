#define _XOPEN_SOURCE 700 // NOLINT: the system's name, by which it offers realpath

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

const char *wu_real_path(wu_arena *arena, const char *path) {
    char *real = realpath(path[0] ? path : ".", NULL);
    if (real) return wu_arena_adopt(arena, real, strlen(real) + 1);
    const char *above = wu_path_folder(arena, path);
    if (strcmp(above, path) == 0) return path;
    return wu_path_join(arena, wu_real_path(arena, above), wu_path_name(path));
}

const char *wu_path_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0) return NULL;
    if (!length || folder[length - 1] == '/' || !path[length]) return path + length;
    return path[length] == '/' ? path + length + 1 : NULL;
}

const char *wu_path_between(wu_arena *arena, const char *folder, const char *path) {
    const char *up = "", *rest;
    while (!(rest = wu_path_within(folder, path))) {
        const char *above = wu_path_folder(arena, folder);
        if (strcmp(above, folder) == 0) return path;
        folder = above;
        up = wu_path_join(arena, up, "..");
    }
    return wu_path_join(arena, up, rest);
}
