// A .cutscene.json as rows of keys on a time axis, and the edits that its editor makes.
#ifndef WU_TOOLS_GRAPHS_TRACKS_H
#define WU_TOOLS_GRAPHS_TRACKS_H

#include "data/registry.h"
#include "tools/graphs/briefs.h"
#include "tools/workspace/workspace.h"

// A track has a row of its own, and after it a lane for each sort of key that it has.
typedef struct {
    int track;
    int sort;         // -1 for the track's own row
    const char *name; // of the sort, or else the track's `who`
    const char *pointer;
} wu_lane;

typedef struct {
    int lane;
    const char *pointer;
    json_t *json;
    double time, seconds;
    bool stretches; // else `seconds` is only what its waits add up to
} wu_track_key;

// It is a copy, and stays as it was when the draft changes.
typedef struct {
    wu_workspace *workspace;
    wu_draft *draft;
    WU_ARRAY(wu_lane) lanes;
    WU_ARRAY(wu_track_key) keys;
    double seconds; // until the last key has ended, as far as the file tells
    json_t *root;
    wu_arena arena;
} wu_tracks;

// Its fields are `who`, and then the sorts of key.
const wu_type *wu_track_type(struct wu_catalogue *catalogue);
// Frees what `tracks` had, so it must be zeroed at first.
void wu_read_tracks(wu_tracks *tracks, wu_workspace *workspace, wu_draft *draft,
                    const wu_type *track_type);
void wu_free_tracks(wu_tracks *tracks);

// Read the tracks again after any of these. Times are rounded to thousandths.

void wu_time_key(wu_tracks *tracks, const char *key, double time);
void wu_stretch_key(wu_tracks *tracks, const char *key, double seconds);
// A key that loads, for a start. `files` are the game's, from which it takes a sound or a piece.
json_t *wu_new_key(const wu_tracks *tracks, const char *sort, wu_paths files);
// Among the others, by its time. Takes over `key`, and gives its pointer, or NULL.
const char *wu_insert_key(wu_tracks *tracks, int track, const char *sort, json_t *key, double time);

#endif
