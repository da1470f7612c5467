// A .cutscene.json has a cast, and tracks of keys. A key is one action with a time, and the kind of
// its track says which action, so it has all of that action's fields.
#ifndef WU_BLOCKS_STORY_CUTSCENE_FILE_H
#define WU_BLOCKS_STORY_CUTSCENE_FILE_H

#include "blocks/story/cutscene.h"

typedef struct {
    wu_name entity, at;
    const wu_asset *prefab;
    bool stays;
} wu_role;

typedef struct {
    int32_t tick;
    wu_name who;
    wu_variant action;
} wu_timed_action;

typedef struct {
    wu_cutscene_style style;
    wu_list cast;    // a table of wu_role
    wu_list actions; // wu_timed_action: the keys of all tracks, by time and then as in the file
    int32_t ticks;
} wu_cutscene_file;

// Starts a cutscene's file, as play_cutscene does.
void wu_play_cutscene(wu_world *world, wu_cast *cast, const wu_asset *asset);
// How many of its ticks have been played, or -1 if it is not playing.
int32_t wu_cutscene_progress(const wu_world *world, const wu_asset *asset);

// Call it once the actions that tracks stand for are registered.
void wu_add_cutscene_files(wu_registry *registry);

#endif
