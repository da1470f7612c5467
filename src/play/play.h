// One run of a game: where its input comes from, what is recorded, and when it ends. A window and a
// headless loop drive it in the same way, which is why they agree. Given a clock, it can also go
// back to any tick, and take on files that have changed.
#ifndef WU_PLAY_PLAY_H
#define WU_PLAY_PLAY_H

#include "play/game.h"
#include "play/history.h"
#include "play/journal.h"
#include "play/storage.h"

typedef struct {
    wu_game_desc game;
    bool has_seed;      // else the replay's is used, 0 if it has none; with no replay, the game's
    const char *replay; // files, or NULL
    const char *record;
    const char *save_folder; // for saves, and for what the run keeps unasked; or NULL
    int64_t ticks; // stop after this many, with nothing held once a replay is over; -1 for no limit
    bool hand_over; // go on with live input when the replay is over
    bool unchecked; // pass over the replay's hashes
    bool paranoid;
    double (*clock)(void); // in seconds; without it, no snapshots are kept
    size_t history_budget; // in bytes; 0 for the usual
    wu_storage_desc storage;
    bool can_quit; // `quit` ends the run; else, as within a replay, the game starts again
    // Optional: is shown each tick of wu_play_again and wu_play_restyle, which serve nobody.
    void (*repeated)(void *context, wu_world *world);
    void *repeated_context;
} wu_play_desc;

typedef struct wu_play wu_play;

// Carries out a tick's requests (see world/requests.h), or follows the world's state. It is called
// after each tick that is played, and never for one that is simulated again. A seek or a reload may
// come between two calls, so it should keep no pointer into the game.
typedef struct {
    void *context;
    void (*serve)(void *context, wu_play *play);
} wu_service;

struct wu_play {
    wu_play_desc desc;
    wu_game *game;
    wu_problems *problems;
    bool failed, has_quit;
    wu_arena arena;

    wu_replay replay;
    int checks_passed;
    bool handed_over;      // the player has gone on from the replay's end
    bool replay_is_astray; // its cursor is not at the world's tick

    wu_replay_header header;
    wu_journal journal; // after a seek it runs ahead of the world, until the next step cuts it
    int asides_passed;

    wu_buffer dropped; // where the Lua tasks are written that the last reload could not carry over

    wu_history history;
    double work, snapshot_cost; // seconds: of simulation since the last snapshot, and of taking it

    WU_ARRAY(wu_service) services;
    wu_storage *storage;

    // With `may_wait`, a tick that leads to a scene that is not loaded stops short of entering it,
    // so that a host can load it in the background (see loading.h). The next wu_play_step then only
    // ends that tick, and nothing else may be done with the run before.
    bool may_wait;
    int64_t waiting, waits; // the number of the present wait, or 0; and of the last
};

// `problems` and the desc's texts must outlive the run. Close it even if it fails.
bool wu_play_open(wu_play *play, const wu_play_desc *desc, wu_problems *problems);

// Runs one tick; or returns false, because the run is over or has failed.
bool wu_play_step(wu_play *play, const wu_input *live);

// Runs a line of Lua between two ticks, and records it. False if `reply` is an error.
bool wu_play_command(wu_play *play, const char *command, wu_buffer *reply);

void wu_play_add_service(wu_play *play, wu_service service);
// Gives the world an answer between two ticks, and records it. While a replay plays, only its own
// answers are given. It takes over `fields`, which may be NULL.
void wu_play_answer(wu_play *play, const char *name, json_t *fields);

bool wu_play_is_replaying(const wu_play *play);

// Writes the recording so far, if there is to be one.
bool wu_play_save(wu_play *play);
// Writes it to any file. A tick that failed is in it, so that the replay fails in the same way.
bool wu_play_write(const wu_play *play, const char *path, wu_problems *problems);
void wu_play_close(wu_play *play);

// Goes to any tick that was played since the start or the last reload, or to the nearest such. A
// failure that came after it is forgotten.
void wu_play_seek(wu_play *play, int64_t tick);
// A seek stops before the orders that were given at its tick. This carries those out too.
void wu_play_pass_orders(wu_play *play);
int64_t wu_play_earliest(const wu_play *play);

// Both of these read the game's files again. If those are broken, or fail on the way to the present
// tick, they return false and leave the run as it was. Otherwise `game` is a new one.
//
// This carries the state over, from before the last tick if that failed. No inputs lead to the
// result, so the recording is marked as one that cannot be replayed.
bool wu_play_reload(wu_play *play, wu_problems *problems);
// This plays the inputs again from the start, which makes the recording true again.
bool wu_play_again(wu_play *play, wu_problems *problems);
// For an edit to art, words or sound alone. Where playing again is quick and leads to the same
// state, it does that, so that nothing starts afresh. Else it reloads.
bool wu_play_restyle(wu_play *play, wu_problems *problems);

// For the files of this folder.

// Makes the present tick the end of the journal and the history.
void wu_play_cut(wu_play *play);
// Records and obeys an order, whose line is the prefix and then the text.
bool wu_play_order(wu_play *play, const char *prefix, const char *text, wu_buffer *reply);
// Runs one tick with this very input, and records it.
bool wu_play_advance(wu_play *play, const wu_input *input);
// Takes a snapshot if one is due.
void wu_play_remember(wu_play *play);

#endif
