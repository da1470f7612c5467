// Between a running game and its files: where a run starts, and where a tweak can be kept.
#ifndef WU_TOOLS_PLAYTEST_SOURCES_H
#define WU_TOOLS_PLAYTEST_SOURCES_H

#include "blocks/kits/assembly.h"
#include "tools/playtest/playtest.h"

// Turns an outset in a room or a plan into one in a scene that has it, by choice a scene that
// places the player. A room with no place gets the middle of its floor.
bool wu_resolve_outset(const wu_game_desc *game, wu_outset *outset, wu_arena *arena,
                       wu_problems *problems);

// The files that made an entity. They can still be found when it is gone.
typedef struct {
    const char *file;   // the scene, room or game.json that has it, or NULL
    const char *id;     // among that file's "entities"; NULL if it is the file's own entity
    const char *prefab; // or NULL
    wu_site site;       // of its room
} wu_sources;

wu_sources wu_sources_of(wu_workspace *workspace, const wu_world *world, wu_entity entity,
                         wu_arena *arena);

// Writes a change that was laid over a live component into the draft of `file`, or of `prefab`.
// False, after saying why, if it has no place there.
bool wu_keep_tweak(wu_workspace *workspace, wu_project *project, const wu_sources *sources,
                   bool in_prefab, const char *component, const json_t *change,
                   wu_problems *problems);

#endif
