// A game's files while they are edited: drafts of its JSON, every change to them as a step that can
// be undone, and the way back to the disk.
//
// A draft is a Jansson tree. Read it freely, but change it only through the functions here, which
// name a place in it by a JSON Pointer, such as "/entities/3/at". Saving writes again only what has
// changed, so spacing, notes and unknown keys stay as they were.
#ifndef WU_TOOLS_WORKSPACE_WORKSPACE_H
#define WU_TOOLS_WORKSPACE_WORKSPACE_H

#include "base/files.h"

#include <jansson.h>

typedef struct wu_workspace wu_workspace;

// It lasts as long as its workspace.
typedef struct {
    const char *path; // the asset's key
    json_t *root;     // NULL if the file is absent, or is not JSON
    bool exists;      // as the editor has it: it may be made or deleted, and not yet saved
    bool read_only;   // it is stock, another tool's, or cannot be read; edits pass it over
    bool in_conflict; // it has unsaved changes, and the file has changed too
    int64_t revision; // rises with every change, undoing included
} wu_draft;

wu_workspace *wu_workspace_open(const char *folder);
// Leaves what was kept for recovery, so call wu_forget_recovery first if it is not wanted.
void wu_workspace_close(wu_workspace *workspace);
// A pack's files are edited where they lie. Say when the game's packs may have changed.
void wu_use_roots(wu_workspace *workspace, wu_paths roots);
// From the current folder.
const char *wu_workspace_file(const wu_workspace *workspace, wu_arena *arena, const char *path);

// Reads the file if that is not done yet. Never NULL. Any text file can be a draft.
wu_draft *wu_draft_of(wu_workspace *workspace, const char *path);
// Those asked for so far; NULL past the last.
wu_draft *wu_draft_number(const wu_workspace *workspace, int index);
// What saving would write. It is good until the draft next changes.
const char *wu_draft_text(wu_draft *draft);
bool wu_is_unsaved(const wu_draft *draft);
// The unsaved texts by path, for wu_project_open_over and a game's `drafts`. The object is always
// the same one, and this call brings it up to date.
const json_t *wu_unsaved_texts(wu_workspace *workspace);

// NULL if there is nothing there.
json_t *wu_value_at(const json_t *root, const char *pointer);
// One step further in, with the key escaped.
const char *wu_pointer_to_key(wu_arena *arena, const char *pointer, const char *key);
const char *wu_pointer_to_item(wu_arena *arena, const char *pointer, int index);
// The innermost value at a problem's line and column in wu_draft_text; a key stands for its value.
const char *wu_pointer_at_place(wu_arena *arena, wu_draft *draft, int line, int column);

// These take over `value`, which must be in no draft: give json_deep_copy of one that is. They
// return false, and change nothing, if the draft is read-only or the place cannot be there.

// Makes the objects on the way that are missing. Setting what is there already is no change, and
// of a list or object that replaces another, only what differs is changed.
bool wu_edit_set(wu_workspace *workspace, wu_draft *draft, const char *pointer, json_t *value);
// Before the item at `index`, or at the end if that is -1. Makes the list if it is missing.
bool wu_edit_insert(wu_workspace *workspace, wu_draft *draft, const char *list, int index,
                    json_t *value);
bool wu_edit_remove(wu_workspace *workspace, wu_draft *draft, const char *pointer);
// The item is at `to` afterwards.
bool wu_edit_move(wu_workspace *workspace, wu_draft *draft, const char *list, int from, int to);
// The key keeps its place. False if the object has one of that name.
bool wu_edit_rename(wu_workspace *workspace, wu_draft *draft, const char *pointer, const char *key);

// The whole text: for a new file, a copy, or mending one that is not JSON. NULL deletes the file.
// Given a stock file's draft, it makes the game's own copy.
bool wu_edit_text(wu_workspace *workspace, wu_draft *draft, const char *text);
// A new file, laid out as Windup writes them. It takes over `root`. False if the file exists.
bool wu_edit_create(wu_workspace *workspace, wu_draft *draft, json_t *root);
// For pictures and all else that is no text: writes the file at once, or deletes it if `bytes` is
// NULL. That can be undone too, and what was there is also left in .windup/trash/.
bool wu_edit_bytes(wu_workspace *workspace, const char *path, const wu_bytes *bytes,
                   wu_problems *problems);

// All edits since the last step become one. Without a label it has that of wu_label_step, or
// "Edit".
void wu_end_step(wu_workspace *workspace, const char *label);
void wu_label_step(wu_workspace *workspace, const char *label);
// Takes back the edits since the last step, as when a drag or a script is given up.
void wu_cancel_step(wu_workspace *workspace, wu_problems *problems);
// Nothing so far can then be undone or redone.
void wu_forget_steps(wu_workspace *workspace);
// These end an open step first. The labels are NULL if there is no such step.
bool wu_undo(wu_workspace *workspace, wu_problems *problems);
bool wu_redo(wu_workspace *workspace, wu_problems *problems);
const char *wu_undo_label(const wu_workspace *workspace);
const char *wu_redo_label(const wu_workspace *workspace);

// What has happened, for views that follow a large draft without reading it all again. A move is a
// removal and an insertion, and a whole new text is a change at "".
typedef enum { WU_VALUE_CHANGED, WU_VALUE_INSERTED, WU_VALUE_REMOVED } wu_change_sort;

typedef struct {
    wu_draft *draft;
    const char *pointer;
    wu_change_sort sort;
} wu_change;

// How many changes there have been. Only the latest are kept: NULL for one that is not, upon which
// a view starts afresh. A change is good until the next edit.
int64_t wu_change_count(const wu_workspace *workspace);
const wu_change *wu_change_number(const wu_workspace *workspace, int64_t number);

// False, with nothing written, if the file has changed since it was read: it is then in conflict.
bool wu_save_draft(wu_workspace *workspace, wu_draft *draft, wu_problems *problems);
bool wu_save_all(wu_workspace *workspace, wu_problems *problems);

// Reads again the drafts whose files have changed, as a step; or marks them as in conflict, if
// they have unsaved changes. Returns whether there were any.
bool wu_look_outside(wu_workspace *workspace);
// Either way can be undone.
void wu_settle_conflict(wu_workspace *workspace, wu_draft *draft, bool take_theirs);

// Keeps the unsaved texts in .windup/recovery/, if they have changed since the last call.
bool wu_keep_recovery(wu_workspace *workspace, wu_problems *problems);
// The files for which an editor that is no longer running has left work there.
wu_paths wu_recoverable(wu_workspace *workspace, wu_arena *arena);
// Brings that work back as one step. A file that has changed meanwhile is then in conflict.
void wu_recover(wu_workspace *workspace);
// The first moves that work to .windup/trash/, and the second deletes this workspace's own.
void wu_decline_recovery(wu_workspace *workspace);
void wu_forget_recovery(wu_workspace *workspace);

#endif
