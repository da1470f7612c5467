// A game's files and blocks, with nothing running. Games and tools both start from one.
#ifndef WU_PLAY_PROJECT_H
#define WU_PLAY_PROJECT_H

#include "play/settings.h"

// It must stay where it is while it is open.
typedef struct {
    wu_registry registry;
    wu_catalogue *catalogue;
    const wu_settings *settings; // once they are loaded
} wu_project;

typedef struct {
    const char *path; // of a game's folder or archive
    void (*add_blocks)(wu_registry *);
    wu_units units;
    const json_t *drafts;
    wu_bytes archive; // in memory, for as long as the project is open; `path` is then for messages
    struct wu_cooking *cooking; // notes what is read
} wu_project_desc;

bool wu_project_open_as(wu_project *project, const wu_project_desc *desc, wu_problems *problems);
// Registers the stock blocks, then calls `add_blocks` if there is one. Loads no file but the game's
// types/*.lua. Close it even if it fails.
bool wu_project_open(wu_project *project, const char *folder, void (*add_blocks)(wu_registry *),
                     wu_problems *problems);
// The same in these units, whatever the folder's game says.
bool wu_project_open_in(wu_project *project, const char *folder, wu_units units,
                        void (*add_blocks)(wu_registry *), wu_problems *problems);
// The same with an editor's unsaved work laid over the folder (see wu_use_drafts).
bool wu_project_open_over(wu_project *project, const char *folder, const json_t *drafts,
                          void (*add_blocks)(wu_registry *), wu_problems *problems);
void wu_project_close(wu_project *project);

// Loads game.json, which declares words that other files use, and so comes first.
bool wu_project_load_settings(wu_project *project, wu_problems *problems);

// Given a game's folder or its game.json, the folder. Else NULL, after saying why.
const char *wu_game_folder(wu_arena *arena, const char *path, wu_problems *problems);

#endif
