#include "base/files.h"

#include <string.h>

bool wu_path_is_absolute(const char *path) {
    bool drive = path[0] && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    return path[0] == '/' || path[0] == '\\' || drive;
}

const char *wu_path_join(wu_arena *arena, const char *folder, const char *path) {
    bool alone = !folder[0] || wu_path_is_absolute(path);
    char *whole = wu_arena_format(arena, "%s%s%s", alone ? "" : folder, alone ? "" : "/", path);
    for (char *at = whole; (at = strchr(at, '\\'));) *at = '/';

    char *start = whole + (whole[0] == '/'), *end = start;
    int parts = 0; // how many of those written a ".." can take back
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        bool up = length == 2 && part[0] == '.' && part[1] == '.';
        if (up && parts) {
            parts--;
            while (end > start && *--end != '/') continue;
        } else if (length && !(length == 1 && part[0] == '.')) {
            parts += !up;
            if (end > start) *end++ = '/';
            memmove(end, part, length);
            end += length;
        }
        part = next;
    }
    *end = 0;
    return whole;
}

const char *wu_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *wu_path_folder(wu_arena *arena, const char *path) {
    size_t length = (size_t)(wu_path_name(path) - path);
    return wu_arena_text(arena, path, length > 1 ? length - 1 : length);
}
