// The property grid, which is made from the descriptions alone, and pickers for other parts to use.
// Each draws where the next control would go, as wide as there is room.
#ifndef WU_EDITOR_GRID_GRID_H
#define WU_EDITOR_GRID_GRID_H

#include "editor/editor.h"

// The value need not be in the draft yet: it may be inherited, or a field that is left out.
void editor_grid(wu_editor *editor, wu_draft *draft, const char *pointer);
// The same but for some of its keys, ended by NULL.
void editor_grid_without(wu_editor *editor, wu_draft *draft, const char *pointer,
                         const char *const *hidden);
// One row with the value's own key as its label, and whatever is inside it below.
void editor_grid_row(wu_editor *editor, wu_draft *draft, const char *pointer);

// A value that is in no draft, such as a component of a live entity.
typedef struct {
    const char *name;    // sets it apart from others
    wu_project *project; // whose types and assets apply; NULL for the editor's
    const wu_type *type;
    json_t *value; // as wu_write gives it
    // `change` is for wu_read to lay over the value. Of a struct, it has only the field that has
    // changed. Without this function, the value is only shown.
    void (*changed)(void *context, json_t *change);
    void *context;
} editor_value;

void editor_grid_of_value(wu_editor *editor, const editor_value *value);

// Says why a draft cannot be edited, if it cannot; and offers a copy of a stock file.
void editor_note_read_only(wu_editor *editor, wu_draft *draft);

// Behind the chosen row of a list of blocks or assets.
#define EDITOR_CHOSEN ((wu_color){0x2f, 0x55, 0x85, 255})

// A field for the path of an asset of a family (NULL: any), with a list to search; it takes drops.
// Gives the new path once, "" for none; else NULL.
const char *editor_pick_asset(wu_editor *editor, const char *label, const char *family,
                              const char *path);

#endif
