// What needs what, in the editor: a pane that lists it, and a dialog that renames files.
#ifndef WU_EDITOR_REFERENCES_REFERENCES_H
#define WU_EDITOR_REFERENCES_REFERENCES_H

#include "editor/editor.h"
#include "tools/references/references.h"

typedef struct {
    wu_references *all; // the latest that were found; NULL until the first are
    int64_t number;     // rises with each new `all`, whose forerunner is then freed
    bool is_fresh;      // nothing has changed since
} editor_references;

// Call it in each frame in which they are shown: they are found on a thread, over the drafts.
editor_references references_now(wu_editor *editor);
// The files that name this one, for the frame. It waits for a search of its own.
wu_paths references_to_file(wu_editor *editor, const char *path);
void references_add_search(wu_editor *editor);

// In the pane: a file, a folder, a block, a field or a flag.
void references_show(wu_editor *editor, const char *subject);
// Opens the dialog for a file or folder, with `to` as the new key at first.
void references_offer_move(wu_editor *editor, const char *from, const char *to);
void references_add_moving(wu_editor *editor);

// The file that is chosen among the assets, or else the one in front; or NULL.
const char *references_chosen_file(wu_editor *editor);

#endif
