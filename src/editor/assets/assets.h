#ifndef WU_EDITOR_ASSETS_ASSETS_H
#define WU_EDITOR_ASSETS_ASSETS_H

#include "editor/editor.h"

enum { LONGEST_PATH = 400 };

typedef struct {
    char search[80], family[40]; // "" for any
    char folder[LONGEST_PATH], chosen[LONGEST_PATH];
    char asked_about[LONGEST_PATH]; // while a question is open
    WU_ARRAY(editor_command) makers;
    wu_arena arena;
} asset_browser;

extern const editor_part assets_part;
extern const editor_view assets_text_view;

bool assets_is_text(const char *path);
// The commands that make, copy and delete files; the last two work on the chosen one.
void assets_add_commands(wu_editor *editor, asset_browser *browser);

#endif
