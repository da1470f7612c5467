// A game's commands in the editor. Each runs as `windup do` in a process of its own, so the window
// stays alive, a crash loses no work, and stopping one is immediate.
#ifndef WU_EDITOR_MAKING_MAKING_H
#define WU_EDITOR_MAKING_MAKING_H

#include "editor/editor.h"
#include "tools/commands/commands.h"
#include "tools/process.h"

#define MAKING_PANE "Commands"
#define MAKING_CANCEL "Cancel the command"

typedef enum { MAKING_USUAL, MAKING_DRY, MAKING_FORCED } making_manner;
typedef enum {
    MAKING_IDLE,
    MAKING_RUNNING,
    MAKING_DONE,
    MAKING_FAILED,
    MAKING_CANCELLED
} making_stage;

typedef struct {
    char *text;
    gui_shade shade;
} making_line;

typedef struct {
    // What there is to run, as of `generation`.
    wu_list entries;
    editor_command *commands;
    wu_arena arena;
    int64_t generation;

    char *wanted; // while a question is open
    making_manner wanted_manner;

    // The last run.
    char *name;
    making_manner manner;
    making_stage stage;
    bool is_cancelled;
    wu_process process;
    wu_buffer unread; // the start of a line
    WU_ARRAY(making_line) lines;
    bool has_new_lines;
    int step, steps;
    double began, seconds;
} making_state;

making_state *making_state_of(const wu_editor *editor);

// It asks first if there is unsaved work, or if it is forced.
void making_request(wu_editor *editor, const char *name, making_manner manner);
void making_follow(wu_editor *editor, making_state *state);
void making_cancel(making_state *state);
void making_forget_run(making_state *state);

void making_draw_pane(wu_editor *editor, const editor_pane *pane);
extern const editor_view making_view;

#endif
