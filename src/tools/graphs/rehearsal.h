// Runs a cutscene in a game of its own, to any of its ticks, forwards or back. Its time stands
// still while a line is open, so a line shows, typed out, in the one tick in which it is said.
#ifndef WU_TOOLS_GRAPHS_REHEARSAL_H
#define WU_TOOLS_GRAPHS_REHEARSAL_H

#include "play/game.h"
#include "play/history.h"

typedef struct {
    const char *scene;  // NULL if no scene leads to the cutscene
    const char *prefab; // of the entity that plays it, or NULL
} wu_stage;

// Follows the files that name the cutscene, and those that name them, to the nearest scene.
// `drafts` are the unsaved texts, or NULL.
wu_stage wu_find_stage(wu_arena *arena, const char *folder, const json_t *drafts, wu_paths files,
                       const char *cutscene);

typedef struct {
    wu_game *game;
    const wu_asset *cutscene;
    wu_history history;
    int tick;      // of the cutscene, whose keys have run
    int last_tick; // where it ended or failed; 0 until that has been seen
} wu_rehearsal;

// `prefab` is as in wu_stage. NULL after errors.
wu_rehearsal *wu_open_rehearsal(const wu_game_desc *desc, const char *cutscene, const char *prefab,
                                wu_problems *problems);
void wu_close_rehearsal(wu_rehearsal *rehearsal);
// Goes at most `most` ticks of the way. True once it is there, or the world has failed before.
bool wu_rehearse_to(wu_rehearsal *rehearsal, int tick, int most);
bool wu_rehearsal_has_line(const wu_rehearsal *rehearsal);

#endif
