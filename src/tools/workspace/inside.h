// The workspace's own structs, for the files of this folder alone.
#ifndef WU_TOOLS_WORKSPACE_INSIDE_H
#define WU_TOOLS_WORKSPACE_INSIDE_H

#include "tools/workspace/spans.h"
#include "tools/workspace/workspace.h"

enum { WU_KEPT_CHANGES = 1 << 12 };

// A file as it was read or typed, and the tree that edits have since changed in place. The text
// stays the same through saves, so that undoing everything gives back the very same bytes.
typedef struct wu_version {
    const char *text; // NULL if there is no such file
    wu_bytes raw;     // the same with its own line ends and encoding, if it was read from disk
    bool crlf, marked, stock, foreign;
    json_t *root;
    wu_spans spans;
    wu_arena arena;
    struct wu_version *older; // in the workspace's list of all
} wu_version;

typedef struct {
    wu_draft draft; // first, so that a draft is its file
    wu_version *version;
    int64_t state, saved_state; // each edit gives a new state, and undoing gives the old one back
    uint64_t stamp, disk_hash;  // of the file, when it was last read or written
    wu_buffer text;
    int64_t text_revision, listed_revision;
} wu_draft_file;

// One end of an edit. With no value, the member is not there.
typedef struct {
    char *key;
    json_t *value;
    wu_version *version;
    wu_bytes bytes;
    int64_t state;
} wu_edit_end;

// Undoing an edit is making it with its ends swapped.
typedef struct {
    enum { WU_EDIT_MEMBER, WU_EDIT_VERSION, WU_EDIT_BYTES } sort;
    wu_draft_file *file;
    char *where;       // the container's pointer, or the path of a file of bytes
    json_t *container; // a list or an object
    int position;
    wu_edit_end from, to;
} wu_edit;

typedef struct {
    int end; // in `edits`
    char *label;
} wu_step;

struct wu_workspace {
    wu_arena arena;
    const char *folder;
    wu_paths roots;
    WU_ARRAY(wu_draft_file *) files;
    wu_version *versions;
    json_t *unsaved;

    WU_ARRAY(wu_edit) edits;
    WU_ARRAY(wu_step) steps;
    int edits_made, steps_made; // those beyond have been undone
    char *label;                // for the open step
    int64_t states;

    wu_change changes[WU_KEPT_CHANGES];
    int64_t change_count;

    int lock;                  // held while this workspace has work kept for recovery, or -1
    const char *recovery_name; // of that, without an ending
    uint64_t kept;             // stands for what was last kept
    WU_ARRAY(const char *) taken_over; // names of others' work, to delete once it is safe with ours
};

char *wu_copy_of(const char *text);
bool wu_is_inside_game(const char *path);

// Both belong to the workspace. `text` may be NULL.
wu_version *wu_version_of_text(wu_workspace *workspace, const char *text);
wu_version *wu_version_on_disk(wu_workspace *workspace, const char *path);
void wu_show_version(wu_draft_file *file, wu_version *version);
// That of the text, or of there being no file of the game's own.
uint64_t wu_hash_on_disk(const wu_version *version);

// Makes the edit as part of the open step, and takes over all that it holds.
bool wu_make_edit(wu_workspace *workspace, wu_edit edit, wu_problems *problems);
void wu_change_version(wu_workspace *workspace, wu_draft_file *file, wu_version *version);
bool wu_has_open_step(const wu_workspace *workspace);
void wu_free_steps(wu_workspace *workspace);

// Writes a file of the game and its folders, or deletes it if `bytes` has none.
bool wu_put_bytes(wu_workspace *workspace, const char *path, wu_bytes bytes, wu_problems *problems);
bool wu_copy_to_trash(wu_workspace *workspace, const char *path, wu_problems *problems);
// A folder in the game's .windup, made if need be. NULL after an error.
const char *wu_hidden_folder(wu_workspace *workspace, wu_arena *arena, const char *name,
                             wu_problems *problems);

// Reads the next step of a pointer, and moves past it. NULL at its end.
const char *wu_next_token(wu_arena *arena, const char **pointer);
// -1 if it is no index.
int wu_index_in_token(const char *token);

#endif
