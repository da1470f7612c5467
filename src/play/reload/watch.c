#include "play/reload/watch.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

// Seconds. Each file has its turn once in a round, so stillness must last longer than one.
static const double round_length = 0.15, settling = 0.2;

void wu_watch_add(wu_watch *watch, const char *path) {
    for (int i = 0; i < watch->files.count; i++)
        if (wu_equal(watch->files.items[i].path, path)) return;
    *WU_PUSH(&watch->files) =
        (wu_watched){wu_arena_format(&watch->arena, "%s", path), wu_file_stamp(path)};
}

static void note_change(wu_watch *watch, wu_watched *file) {
    file->has_changed = true;
    watch->still_for = 0;
    if (!watch->changed) watch->changed = file->path;
}

void wu_watch_add_new(wu_watch *watch, const char *path) {
    int count = watch->files.count;
    wu_watch_add(watch, path);
    if (watch->files.count > count) note_change(watch, &watch->files.items[count]);
}

const char *wu_watch_poll(wu_watch *watch, double seconds) {
    int count = watch->files.count, first = (int)watch->cursor;
    if (!count) return NULL;
    watch->still_for += seconds;
    watch->cursor += count * fmin(seconds / round_length, 1);
    for (int turn = first; turn < (int)watch->cursor; turn++) {
        wu_watched *file = &watch->files.items[turn % count];
        uint64_t stamp = wu_file_stamp(file->path);
        if (stamp == file->stamp) continue;
        file->stamp = stamp;
        note_change(watch, file);
    }
    watch->cursor = fmod(watch->cursor, count);
    const char *changed = watch->still_for >= settling ? watch->changed : NULL;
    if (changed) watch->changed = NULL;
    return changed;
}

void wu_watch_free(wu_watch *watch) {
    free(watch->files.items);
    wu_arena_free(&watch->arena);
    *watch = (wu_watch){0};
}
