// Notices new files that count although no other file names them: types, texts, a game's own
// assets, modules that a script may have missed, and prefabs that a map's classes may stand for.
#ifndef WU_PLAY_RELOAD_NEWCOMERS_H
#define WU_PLAY_RELOAD_NEWCOMERS_H

#include "assets/catalogue.h"
#include "play/reload/watch.h"

// Zeroed, it takes whatever its first look finds as known.
typedef struct {
    json_t *known; // paths, as keys; release it with json_decref
    double due_in; // seconds
} wu_newcomers;

// Call it often, with the seconds since the last call. `watch` gets each as a changed file.
void wu_look_for_newcomers(wu_newcomers *newcomers, wu_catalogue *catalogue, wu_watch *watch,
                           double seconds);

#endif
