// After a part has moved files on disk, the drafts and the tabs follow.
#include "editor/shell/shell.h"

bool editor_save_all(wu_editor *editor) {
    wu_end_step(editor->workspace, NULL);
    return shell_save(editor, NULL);
}

typedef struct {
    const char *path;
    const editor_view *view;
} reopening;

void editor_follow_move(wu_editor *editor,
                        const char *(*key_after)(void *context, wu_arena *arena, const char *key),
                        void *context) {
    int count = editor->shell->tabs.count, front = -1;
    reopening *tabs = WU_NEW(&editor->frame, reopening, count + 1);
    for (int i = 0; i < count; i++) {
        editor_tab *tab = editor_tab_number(editor, i);
        const char *path = tab->draft ? tab->draft->path : NULL;
        tabs[i] = (reopening){path ? key_after(context, &editor->frame, path) : NULL, tab->view};
        if (tab == editor->tab) front = i;
        if (tabs[i].path == path) continue;
        json_object_set(editor_memory(editor, "views"),
                        wu_arena_format(&editor->frame, "%s: %s", tab->view->name, tabs[i].path),
                        tab->memory);
        editor_close_tab(editor, tab);
    }
    shell_close_tabs(editor, false);
    wu_end_step(editor->workspace, NULL);
    wu_look_outside(editor->workspace);
    // To undo an earlier step now would bring back former paths.
    wu_forget_steps(editor->workspace);
    shell_accept_folder(editor);
    editor->shell->renewal.folder_moved = true;
    editor_renew(editor);
    for (int i = 0; i < count; i++) editor_open_with(editor, tabs[i].path, tabs[i].view);
    if (front >= 0) editor_open_with(editor, tabs[front].path, tabs[front].view);
}
