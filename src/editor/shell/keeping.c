// Nothing is lost: saving, recovery, conflicts, and asking before work is left behind.
#include "editor/shell/shell.h"

enum { MOST_NAMED = 10 };

int shell_count_unsaved(const wu_editor *editor) {
    int count = 0;
    const wu_draft *draft;
    for (int i = 0; (draft = wu_draft_number(editor->workspace, i)); i++)
        count += wu_is_unsaved(draft);
    return count;
}

static const char *list_paths(wu_editor *editor, const char *start, wu_paths paths) {
    const char *text = start;
    for (int i = 0; i < paths.count && i < MOST_NAMED; i++)
        text = wu_arena_format(&editor->frame, "%s\n    %s", text, paths.items[i]);
    if (paths.count <= MOST_NAMED) return text;
    return wu_arena_format(&editor->frame, "%s\n    and %d more", text, paths.count - MOST_NAMED);
}

static void tell_why_not(wu_editor *editor, const wu_problems *problems) {
    const char *text = "";
    for (int i = 0; i < problems->count && i < MOST_NAMED; i++)
        text = wu_arena_format(&editor->frame, "%s%s: %s\n\n", text,
                               editor_key_of(editor, problems->items[i].place.path),
                               problems->items[i].message);
    editor_ask(editor, &(editor_question){"Could not save",
                                          wu_arena_format(&editor->frame,
                                                          "%sYour changes are still in the editor.",
                                                          text)});
}

static bool has_conflict(const wu_editor *editor, const wu_draft *only) {
    const wu_draft *draft;
    for (int i = 0; (draft = wu_draft_number(editor->workspace, i)); i++)
        if (draft->in_conflict && (!only || draft == only)) return true;
    return false;
}

bool shell_save(wu_editor *editor, wu_draft *draft) {
    wu_problems problems = {0};
    editor->shell->renewal.looked_at = 0;
    shell_watch_folder(editor); // so that only the editor's own writes are passed over below
    editor->shell->keeping.put_off.count = 0;
    bool saved = draft ? wu_save_draft(editor->workspace, draft, &problems)
                       : wu_save_all(editor->workspace, &problems);
    shell_accept_folder(editor);
    if (!saved && !has_conflict(editor, draft)) tell_why_not(editor, &problems);
    wu_problems_free(&problems);
    editor->shell->keeping.changes = -1;
    shell_keep_recovery(editor, true);
    return saved;
}

// Writing a very large draft would be felt in a drag, so that gets a few seconds more.
void shell_keep_recovery(wu_editor *editor, bool now) {
    shell_keeping *keeping = &editor->shell->keeping;
    int64_t changes = wu_change_count(editor->workspace);
    double began = gui_seconds();
    if (changes == keeping->changes) keeping->due = began + 0.5;
    double grace = keeping->cost > 0.01 && gui_has_control_held() ? 10 : 0;
    if (changes == keeping->changes || (!now && began < keeping->due + grace)) return;
    wu_problems problems = {0};
    bool kept = wu_keep_recovery(editor->workspace, &problems);
    if (!kept && !keeping->has_failed && problems.count)
        editor_notice(editor, GUI_WARNING, "Unsaved work cannot be kept safe from a crash: %s",
                      problems.items[0].message);
    wu_problems_free(&problems);
    keeping->has_failed = !kept;
    if (kept) keeping->changes = changes;
    keeping->cost = gui_seconds() - began;
    keeping->due = gui_seconds() + 0.5 + (kept ? keeping->cost * 4 : 5);
    if (gui_is_watched()) gui_wake_in(0);
}

static void answer_recovery(wu_editor *editor, int button, const char *typed, void *context) {
    if (button == 1) wu_decline_recovery(editor->workspace);
    if (button != 0) return;
    wu_paths paths = wu_recoverable(editor->workspace, &editor->frame);
    wu_recover(editor->workspace);
    editor_renew(editor);
    for (int i = 0; i < paths.count && i < MOST_NAMED; i++) {
        wu_draft *draft = wu_draft_of(editor->workspace, paths.items[i]);
        if (draft->exists && shell_suiting_view(editor, draft, -1))
            editor_open(editor, draft->path);
    }
}

void shell_offer_recovery(wu_editor *editor) {
    wu_paths paths = wu_recoverable(editor->workspace, &editor->frame);
    if (paths.count)
        editor_ask(editor,
                   &(editor_question){
                       "Recover unsaved work?",
                       list_paths(editor, "The editor ended with unsaved changes to:", paths),
                       {"Recover", "Discard"},
                       .answer = answer_recovery});
}

static void answer_conflict(wu_editor *editor, int button, const char *typed, void *draft) {
    shell_keeping *keeping = &editor->shell->keeping;
    if (button == 0) *WU_PUSH(&keeping->put_off) = draft;
    else wu_settle_conflict(editor->workspace, draft, button == 2);
}

// It comes unbidden, perhaps while the user types, so Enter must decide nothing.
void shell_ask_of_conflicts(wu_editor *editor) {
    const shell_keeping *keeping = &editor->shell->keeping;
    wu_draft *draft;
    for (int i = 0;
         !editor->shell->questions.count && (draft = wu_draft_number(editor->workspace, i)); i++) {
        bool is_due = draft->in_conflict;
        for (int j = 0; j < keeping->put_off.count; j++)
            is_due &= keeping->put_off.items[j] != draft;
        if (!is_due) continue;
        const char *text = wu_arena_format(
            &editor->frame,
            "%s has changed outside the editor, and you have unsaved changes to it. Either choice can be undone.",
            draft->path);
        editor_ask(editor, &(editor_question){"Changed in two places",
                                              text,
                                              {"Later", "Keep mine", "Take theirs"},
                                              .answer = answer_conflict,
                                              .context = draft});
    }
}

static void answer_quit(wu_editor *editor, int button, const char *typed, void *context) {
    editor->shell->keeping.is_asking_to_quit = false;
    if (button == 2 || (button == 0 && !shell_save(editor, NULL))) return;
    wu_forget_recovery(editor->workspace);
    editor->shell->keeping.changes = wu_change_count(editor->workspace);
    editor->shell->is_over = true;
}

void shell_ask_to_quit(wu_editor *editor) {
    if (editor->shell->keeping.is_asking_to_quit) return;
    wu_paths paths = {WU_NEW(&editor->frame, const char *, shell_count_unsaved(editor) + 1)};
    const wu_draft *draft;
    for (int i = 0; (draft = wu_draft_number(editor->workspace, i)); i++)
        if (wu_is_unsaved(draft)) paths.items[paths.count++] = draft->path;
    if (!paths.count) {
        answer_quit(editor, 1, NULL, NULL);
        return;
    }
    editor->shell->keeping.is_asking_to_quit = true;
    editor_ask(editor,
               &(editor_question){"Save before quitting?",
                                  list_paths(editor, "These files have unsaved changes:", paths),
                                  {"Save all", "Discard", "Cancel"},
                                  .answer = answer_quit});
}

void shell_revert(wu_editor *editor, wu_draft *draft) {
    wu_problems problems = {0};
    const char *file = wu_workspace_file(editor->workspace, &editor->frame, draft->path);
    wu_bytes text = {0};
    wu_label_step(editor->workspace, "Revert");
    if (draft->in_conflict) wu_settle_conflict(editor->workspace, draft, true);
    else if (!wu_is_file(file) || wu_read_text(&editor->frame, file, &text, &problems))
        wu_edit_text(editor->workspace, draft, text.bytes);
    editor_report(editor, &problems);
}

static void answer_closing(wu_editor *editor, int button, const char *typed, void *draft) {
    if (button == 2 || (button == 0 && !shell_save(editor, draft))) return;
    if (button == 1) shell_revert(editor, draft);
    editor_tab *tab;
    for (int i = 0; (tab = editor_tab_number(editor, i)); i++)
        if (tab->draft == draft) editor_close_tab(editor, tab);
}

void shell_offer_to_close(wu_editor *editor, editor_tab *tab) {
    int showing = 0;
    const editor_tab *other;
    for (int i = 0; (other = editor_tab_number(editor, i)); i++)
        showing += other->draft == tab->draft;
    if (!tab->draft || !tab->draft->exists || !wu_is_unsaved(tab->draft) || showing > 1) {
        editor_close_tab(editor, tab);
        return;
    }
    editor_ask(editor, &(editor_question){"Save before closing?",
                                          wu_arena_format(&editor->frame, "%s has unsaved changes.",
                                                          tab->draft->path),
                                          {"Save", "Discard", "Cancel"},
                                          .answer = answer_closing,
                                          .context = tab->draft});
}
