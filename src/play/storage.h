// The service that connects a run to the player's folder of saves. It reads the folder once, as the
// game opens, and then writes what the world asks it to. A run with a replay takes what is stored
// from that replay's header, and never reads or writes the folder, even after it has handed over.
#ifndef WU_PLAY_STORAGE_H
#define WU_PLAY_STORAGE_H

#include "base/threads.h"
#include "play/game.h"

typedef struct {
    bool in_users_folder;      // unless the run names a folder; with neither, all stays in memory
    const wu_threads *threads; // to write off the game's thread; with NULL, the game waits
    const struct wu_file_calls *calls; // NULL for the system's
} wu_storage_desc;

typedef struct wu_storage wu_storage;
struct wu_play;

// Comes before the game is opened, and tells the play's desc where to ask for what is stored.
wu_storage *wu_storage_open(struct wu_play *play);
// For a player who closes the window. True if it should stay open this once, because a save waits
// for a cutscene; the game has then been told.
bool wu_storage_minds_closing(struct wu_play *play);
// Waits until all is written, with the settings and the profile as they are now.
void wu_storage_flush(struct wu_play *play);
void wu_storage_close(wu_storage *storage);

// For a replay's header: what the run began with, less what it has not depended on. It may be NULL.
json_t *wu_stored_at_start(const struct wu_play *play);
// And the stored chunks that it has read: see carried_chunks.h.
json_t *wu_stored_chunks_read(const struct wu_play *play);

#endif
