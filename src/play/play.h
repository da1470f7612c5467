// One run of a game: where its input comes from, what is recorded, and when it ends. A window and a
// headless loop drive it in the same way, which is why they agree.
#ifndef WU_PLAY_PLAY_H
#define WU_PLAY_PLAY_H

#include "play/game.h"
#include "play/replay.h"

typedef struct {
    wu_game_desc game;
    bool has_seed;      // else the replay's is used, 0 if it has none; with no replay, the game's
    const char *replay; // files, or NULL
    const char *record;
    int64_t ticks; // stop after this many, with nothing held once a replay is over; -1 for no limit
    bool hand_over; // go on with live input when the replay is over
    bool unchecked; // pass over the replay's hashes
    bool paranoid;
} wu_play_desc;

typedef struct {
    wu_play_desc desc;
    wu_game *game;
    wu_problems *problems;
    wu_replay replay;
    wu_recorder recorder;
    int checks_passed;
    int64_t last_recorded_hash; // its tick
    bool failed;
    wu_arena arena;
} wu_play;

// `problems` and the desc's texts must outlive the run. Close it even if it fails.
bool wu_play_open(wu_play *play, const wu_play_desc *desc, wu_problems *problems);

// Runs one tick; or returns false, because the run is over or has failed.
bool wu_play_step(wu_play *play, const wu_input *live);

bool wu_play_is_replaying(const wu_play *play);

// Writes the recording so far, if there is to be one.
bool wu_play_save(wu_play *play);
void wu_play_close(wu_play *play);

#endif
