// Opens the editor on a game, and returns when the user has left it.
#ifndef WU_EDITOR_SESSION_H
#define WU_EDITOR_SESSION_H

#include "windup/problems.h"
#include "windup/types.h"

typedef struct {
    const char *folder;
    const char *file; // to open at once, by its path in the game; or NULL
    void (*add_blocks)(wu_registry *registry);
    const char *report; // see gui_desc
    float scale;
} wu_editor_desc;

bool wu_edit_game(const wu_editor_desc *desc, wu_problems *problems);

#endif
