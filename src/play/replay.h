// A replay is text: a header, then lines that each give a number of ticks and what is held during
// them, with the state's hash in between. docs/replays.md has the format.
#ifndef WU_PLAY_REPLAY_H
#define WU_PLAY_REPLAY_H

#include "data/document.h"
#include "data/registry.h"
#include "world/bindings.h"

enum { WU_REPLAY_VERSION = 1, WU_TICKS_BETWEEN_HASHES = 60 };

// Orders are carried out between two ticks: a command of the console, a tweak, or an answer.
#define WU_COMMAND_PREFIX "lua "
#define WU_TWEAK_PREFIX "set "
#define WU_ANSWER_PREFIX "answer "
#define WU_STORED_PREFIX "stored "

typedef struct {
    uint64_t seed;
    const char *scene; // NULL for the game's first
    bool has_seed, top_down, debug;
    int64_t reloaded_at; // if not 0, the tick from which its inputs no longer explain the run
    wu_place scene_place;
    json_t *renames; // of a recording: the stamp of those that its game knew (see renaming.h)
    json_t *stored;  // the saves, the profile and the settings that it began with, by name; or NULL
    json_t *chunks;  // the stored ones that it read (see carried_chunks.h); or NULL
} wu_replay_header;

typedef struct {
    int64_t tick;
    uint64_t hash;
    wu_place place;
} wu_replay_check;

// Where a reader is in the text.
typedef struct {
    const char *next_line;
    int line;
    int64_t ticks_left; // of the last line read
    wu_input input;
} wu_replay_cursor;

typedef struct {
    const char *path, *text;
    const wu_registry *registry;
    wu_replay_header header;
    WU_ARRAY(wu_replay_check) checks;
    int64_t length; // in ticks
    wu_replay_cursor cursor;
    wu_arena arena;
} wu_replay;

// The header says which game to open, and only that game knows the actions, so reading takes two
// steps. `path` and `text` must outlive the replay. Close it even if it fails.
bool wu_replay_open(wu_replay *replay, const char *path, const char *text, wu_problems *problems);
bool wu_replay_bind(wu_replay *replay, const wu_registry *registry, wu_problems *problems);
void wu_replay_close(wu_replay *replay);

// Where the order or the comment on this line starts, or NULL.
const char *wu_replay_order(const char *line);
const char *wu_replay_comment(const char *line);
// False after the last tick.
bool wu_replay_next(wu_replay *replay, wu_input *input);
// Makes this tick the next.
void wu_replay_seek(wu_replay *replay, int64_t tick);

typedef struct {
    const wu_registry *registry;
    wu_buffer text;
    wu_input written, held; // the last line's, and those of the line being counted
    int64_t ticks_held;
} wu_recorder;

void wu_recorder_start(wu_recorder *recorder, const wu_registry *registry, wu_replay_header header);
void wu_record_input(wu_recorder *recorder, const wu_input *input);
// Each of these ends the line being counted, so that `text` is whole.
void wu_record_hash(wu_recorder *recorder, int64_t tick, uint64_t hash);
void wu_record_line(wu_recorder *recorder, const char *line);
void wu_recorder_finish(wu_recorder *recorder);

#endif
