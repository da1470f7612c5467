// Notices that files have changed, by asking about a few of them at a time. An editor may save in
// several writes, and a tool several files, so it waits until all has been still for a moment.
#ifndef WU_PLAY_RELOAD_WATCH_H
#define WU_PLAY_RELOAD_WATCH_H

#include "base/files.h"

typedef struct {
    const char *path;
    uint64_t stamp;
    bool has_changed; // until the caller clears it
} wu_watched;

// Zeroed, it watches nothing.
typedef struct {
    WU_ARRAY(wu_watched) files;
    double cursor;       // the next file to ask about, and how near its turn is
    const char *changed; // the first, of those that have not been told yet
    double still_for;    // seconds
    wu_arena arena;
} wu_watch;

// A file or a folder, which need not exist. Adding one again changes nothing.
void wu_watch_add(wu_watch *watch, const char *path);
// The same for a file that has just come, which counts as a change.
void wu_watch_add_new(wu_watch *watch, const char *path);
// Call it often, with the seconds since the last call. Gives a file that has changed, or NULL.
const char *wu_watch_poll(wu_watch *watch, double seconds);
void wu_watch_free(wu_watch *watch);

#endif
