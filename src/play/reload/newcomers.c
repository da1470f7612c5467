#include "play/reload/newcomers.h"

#include "assets/text_table.h"
#include "script/types/types.h"

#include <math.h>

// Seconds between two looks. A large folder is listed less often.
static const double shortest_pause = 0.15, pause_per_file = 0.001;

static bool counts(wu_catalogue *catalogue, const char *path) {
    if (strncmp(path, "tests/", strlen("tests/")) == 0) return false;
    return wu_ends_with(path, ".lua") || wu_ends_with(path, ".prefab.json") ||
           wu_ends_with(path, WU_TEXTS_SUFFIX) || wu_is_own_asset(catalogue, path);
}

void wu_look_for_newcomers(wu_newcomers *newcomers, wu_catalogue *catalogue, wu_watch *watch,
                           double seconds) {
    newcomers->due_in -= seconds;
    if (newcomers->due_in > 0) return;
    wu_arena scratch = {0};
    wu_paths files = wu_files_under(catalogue, &scratch, "");
    json_t *present = json_object();
    for (int i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        json_object_set_new_nocheck(present, path, json_true());
        if (newcomers->known && !json_object_get(newcomers->known, path) && counts(catalogue, path))
            wu_watch_add_new(watch, wu_file_of(catalogue, &scratch, path));
    }
    json_decref(newcomers->known);
    *newcomers = (wu_newcomers){present, fmax(shortest_pause, pause_per_file * files.count)};
    wu_arena_free(&scratch);
}
