// What the files of the shell share.
#ifndef WU_EDITOR_SHELL_SHELL_H
#define WU_EDITOR_SHELL_SHELL_H

#include "editor/editor.h"
#include "editor/toolkit/host.h"
#include "render/renderer.h"

#include <stdlib.h>

typedef struct {
    editor_tab tab;
    editor_selection selection; // while it is not in front
    int number;                 // no other tab has had it
    bool is_closing;
} shell_tab;

typedef struct {
    const editor_part *part;
    void *state;
} shell_part;

typedef struct {
    char text[400];
    gui_shade shade;
    double until;
} shell_notice;

typedef struct {
    editor_question question;
    char typed[512];
    bool is_open;
    wu_arena arena;
} shell_question;

typedef struct {
    int64_t changes;    // the workspace's count, as of the last renewal
    uint64_t folder;    // a hash of the files' names and stamps
    bool folder_moved;  // since the last renewal
    double began, cost; // of the last renewal, with the frame that followed it
    double looked_at;

    WU_ARRAY(wu_project *) parting; // released after this frame
} shell_renewal;

typedef struct {
    struct shell_check *running;
    int64_t changes; // the workspace's count, and the folder's hash, that were last checked
    uint64_t folder;
    bool has_run;
} shell_checking;

typedef struct {
    int64_t changes; // that the recovery holds
    double due, cost;
    bool has_failed, is_asking_to_quit;
    WU_ARRAY(wu_draft *) put_off; // conflicts that the user will settle later
} shell_keeping;

typedef struct {
    char typed[128];
    int row;
    bool is_wanted, files_only;
} shell_palette;

typedef struct editor_shell {
    wu_renderer *renderer;
    WU_ARRAY(shell_part) parts;
    WU_ARRAY(const editor_view *) views;
    WU_ARRAY(const editor_command *) command_lists;
    WU_ARRAY(const editor_pane *) pane_lists;
    WU_ARRAY(shell_tab *) tabs;
    WU_ARRAY(char *) wanted_commands;
    WU_ARRAY(shell_notice) notices;
    WU_ARRAY(shell_question *) questions;
    WU_ARRAY(unsigned) spent_textures;
    int tabs_opened;
    bool chooses_tab; // the tab bar has yet to show editor->tab
    char wanted_pane[64], status[256], last_notice[400];
    int wanted_pane_frames;      // for which it is still looked for
    json_t *memory, *remembered; // now, and as the file has it
    json_t *selected;            // the selection's pointers as keys, or NULL until asked for
    int64_t followed;            // the changes that selections have been led through
    int64_t seen_changes;
    double changed_at, remembered_at;
    shell_renewal renewal;
    shell_checking checking;
    shell_keeping keeping;
    shell_palette palette;
    bool is_over;
} editor_shell;

static inline char *shell_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(wu_alloc(size), text, size);
}

// The commands that there are now, with the view's last. The list lasts for the frame.
typedef struct {
    const editor_command **items;
    int count;
} shell_commands;

shell_commands shell_list_commands(wu_editor *editor);
bool shell_is_enabled(wu_editor *editor, const editor_command *command);
void shell_run_commands(wu_editor *editor);
void shell_draw_menus(wu_editor *editor);
void shell_draw_toolbar(wu_editor *editor);
void shell_draw_palette(wu_editor *editor);

void shell_draw_window(wu_editor *editor);
void shell_draw_tabs(wu_editor *editor);
void shell_bring_to_front(wu_editor *editor, editor_tab *tab);
void shell_close_tabs(wu_editor *editor, bool all);
// Asks first if the tab's draft is unsaved.
void shell_offer_to_close(wu_editor *editor, editor_tab *tab);
// NULL past the last that suits, or the best if `index` is -1.
const editor_view *shell_suiting_view(wu_editor *editor, wu_draft *draft, int index);

void shell_recall(wu_editor *editor);
void shell_reopen_tabs(wu_editor *editor);
void shell_remember(wu_editor *editor);

void shell_free_selection(editor_selection *selection);
void shell_note_selection(wu_editor *editor);

// Between frames. These return whether the screen should change.
bool shell_follow_drafts(wu_editor *editor);
bool shell_watch_folder(wu_editor *editor);
bool shell_follow_problems(wu_editor *editor);
// After the editor's own writes, which need no renewal.
void shell_accept_folder(wu_editor *editor);
void shell_release_parting(wu_editor *editor);
void shell_stop_checking(wu_editor *editor);
bool shell_has_checked(wu_editor *editor);
void shell_draw_problem_counts(wu_editor *editor);

int shell_count_unsaved(const wu_editor *editor);
bool shell_save(wu_editor *editor, wu_draft *draft); // NULL saves all
void shell_revert(wu_editor *editor, wu_draft *draft);
void shell_keep_recovery(wu_editor *editor, bool now);
void shell_offer_recovery(wu_editor *editor);
void shell_ask_of_conflicts(wu_editor *editor);
void shell_ask_to_quit(wu_editor *editor);

void shell_draw_notices(wu_editor *editor, wu_pair corner);
void shell_draw_question(wu_editor *editor);
void shell_drop_question(wu_editor *editor);

#endif
