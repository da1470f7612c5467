// A run of a game over its unsaved drafts, with a record of what happened when. It is the editor's
// play without a screen. Its saves stay in memory, and whatever goes wrong only halts it.
#ifndef WU_TOOLS_PLAYTEST_PLAYTEST_H
#define WU_TOOLS_PLAYTEST_PLAYTEST_H

#include "play/play.h"
#include "play/reload/watch.h"
#include "tools/workspace/workspace.h"

typedef enum {
    WU_MARK_EVENT,
    WU_MARK_SCENE,
    WU_MARK_ORDER, // a tweak, a line of Lua or a reload
    WU_MARK_PRINT,
    WU_MARK_WARNING,
    WU_MARK_ERROR,
    WU_MARK_SORTS
} wu_mark_sort;

typedef struct {
    int64_t tick; // the first at which it shows
    wu_mark_sort sort;
    const char *text, *details; // the second may be NULL
    wu_place place;             // its path may be NULL
    uint32_t entity, other;     // of an event, by their numbers
} wu_mark;

typedef struct {
    WU_ARRAY(wu_mark) marks; // by rising tick
    wu_arena arena;
    const char *scene; // as last marked
} wu_chronicle;

// Where the hero starts.
typedef struct {
    const char *file; // a scene or a room; NULL for the game's first scene
    bool has_place;
    wu_vec place; // in that file's coordinates
} wu_outset;

// It must stay where it is while it is open.
typedef struct {
    wu_play play;
    wu_workspace *workspace;
    wu_problems heard;
    wu_arena arena;
    wu_chronicle chronicle, repeated;
    bool paused;
    wu_mark halt;        // the error or breakpoint that paused it; with no text, none
    wu_problems refusal; // why the latest edit is not running, or the run could not be repeated

    int64_t changes_taken, changes_seen;
    double still_for, work; // seconds: since the last edit, and of simulation
    wu_watch watch;
    size_t files_watched;
} wu_playtest;

// Of the desc it needs the game's path, blocks and seed, and the clock. Close it even if it fails.
bool wu_playtest_open(wu_playtest *test, wu_workspace *workspace, wu_play_desc desc,
                      wu_outset outset, wu_problems *problems);
void wu_playtest_close(wu_playtest *test);

static inline wu_world *wu_playtest_world(const wu_playtest *test) {
    return test->play.game->world;
}

// Runs one tick, paused or not, and forgets all that had come after the present one. After a failed
// tick it tries that one again.
void wu_playtest_step(wu_playtest *test, const wu_input *input);
// Pauses at the nearest tick that can be reached.
void wu_playtest_seek(wu_playtest *test, int64_t tick);
// Both are recorded. An error is marked, and gives false.
bool wu_playtest_tweak(wu_playtest *test, wu_entity entity, const char *component,
                       const json_t *change);
bool wu_playtest_command(wu_playtest *test, const char *lua);

// These return true if `play.game` is a new one. The first takes on edits and changed files once
// they have been still for a moment; the second plays the inputs again under them.
bool wu_playtest_follow_edits(wu_playtest *test, double seconds);
bool wu_playtest_again(wu_playtest *test);
// Whether the inputs lead to the present state under the drafts as they are.
bool wu_playtest_is_true(const wu_playtest *test);
// Keeps the run up to the present tick in the game's tests, or as a replay if `path` is given.
// Returns where, or NULL after saying why not.
const char *wu_playtest_keep(wu_playtest *test, const char *path, wu_problems *problems);

// ---- The chronicle

void wu_add_mark(wu_chronicle *chronicle, wu_mark mark); // its texts are copied
// Marks the last tick's events, and the scene if that is another.
void wu_mark_tick(wu_chronicle *chronicle, const wu_world *world);
// Marks what scripts have said, and the problems; and empties both. Returns the first error or
// breakpoint among them, or one with no text.
wu_mark wu_mark_messages(wu_chronicle *chronicle, wu_world *world, wu_problems *problems);
// The index of the first mark at this tick or later, or else their count.
int wu_first_mark_from(const wu_chronicle *chronicle, int64_t tick);
void wu_cut_chronicle(wu_chronicle *chronicle, const wu_world *world);
void wu_free_chronicle(wu_chronicle *chronicle);

// Its name, its id, its prefab or its number: a word for people.
const char *wu_entity_label(const wu_world *world, wu_entity entity, wu_arena *arena);

#endif
