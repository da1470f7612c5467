// The editor's life: opening, each frame's order of work, and closing.
#include "editor/session.h"

#include "editor/parts.h"
#include "editor/shell/shell.h"
#include "platform/window.h"

void *editor_add_part(wu_editor *editor, const editor_part *part) {
    void *state = wu_alloc(part->size + 1);
    *WU_PUSH(&editor->shell->parts) = (shell_part){part, state};
    return state;
}

void *editor_state(const wu_editor *editor, const editor_part *part) {
    for (int i = 0; i < editor->shell->parts.count; i++)
        if (editor->shell->parts.items[i].part == part) return editor->shell->parts.items[i].state;
    return NULL;
}

bool editor_offer_viewport(wu_editor *editor, const editor_viewport *viewport) {
    bool taken = false;
    for (int i = 0; i < editor->shell->parts.count; i++) {
        shell_part each = editor->shell->parts.items[i];
        if (each.part->over_viewport)
            taken |= each.part->over_viewport(editor, each.state, viewport);
    }
    return taken;
}

static void publish_facts(wu_editor *editor) {
    const editor_tab *tab = editor->tab;
    const char *undo = wu_undo_label(editor->workspace);
    gui_publish("tab", "%s", !tab ? "" : tab->draft ? tab->draft->path : tab->view->name);
    gui_publish("view", "%s", tab ? tab->view->name : "");
    gui_publish("unsaved", "%d", shell_count_unsaved(editor));
    gui_publish("undo", "%s", undo ? undo : "");
    gui_publish("generation", "%lld", (long long)editor->generation);
    gui_publish("kept", "%s",
                editor->shell->keeping.changes == wu_change_count(editor->workspace) ? "yes"
                                                                                     : "no");
    wu_buffer pointers = {0};
    wu_buffer_add(&pointers, "", 0);
    for (int i = 0; i < editor->selection.pointers.count && i < 50; i++)
        wu_buffer_format(&pointers, "%s%s", i ? " " : "", editor->selection.pointers.items[i]);
    gui_publish("selection", "%s", pointers.bytes);
    free(pointers.bytes);
}

static void note_changes(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    int64_t changes = wu_change_count(editor->workspace);
    if (changes == shell->seen_changes) return;
    shell->seen_changes = changes;
    shell->changed_at = gui_seconds();
    if (!gui_is_busy() || gui_is_watched()) gui_unsettle();
    gui_wake_in(0);
}

static void make_frame(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    gui_request request = gui_begin_frame();
    if (request == GUI_CLOSED_BY_HAND) editor_run(editor, "Quit");
    shell->is_over |= request == GUI_TOLD_TO_END;
    shell->status[0] = 0;
    shell_run_commands(editor);
    shell_follow_drafts(editor);
    editor_update_selection(editor);
    for (int i = 0; i < shell->parts.count; i++) {
        shell_part each = shell->parts.items[i];
        if (each.part->update) each.part->update(editor, each.state);
    }
    shell_draw_window(editor);
    shell_draw_palette(editor);
    shell_ask_of_conflicts(editor);
    shell_draw_question(editor);
    if (!gui_is_busy()) wu_end_step(editor->workspace, NULL);
    note_changes(editor);
    if (gui_is_watched()) publish_facts(editor);
    if (shell->renewal.began > 0) shell->renewal.cost = gui_seconds() - shell->renewal.began;
    shell->renewal.began = 0;
    if (gui_is_shown()) wu_renderer_clear(shell->renderer, gui_color(GUI_PANEL));
    gui_end_frame();
}

static void tidy_after_frame(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    shell_close_tabs(editor, false);
    shell_release_parting(editor);
    while (shell->spent_textures.count)
        wu_renderer_free_texture(shell->renderer,
                                 shell->spent_textures.items[--shell->spent_textures.count]);
    wu_arena_free(&editor->frame);
}

// What goes on whether or not the user does anything.
static void do_chores(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    shell_keep_recovery(editor, false);
    if (shell_watch_folder(editor)) gui_unsettle();
    if (shell_follow_problems(editor)) gui_unsettle();
    if (gui_seconds() - shell->remembered_at > 3 && gui_idle_seconds() > 0.5 && !gui_is_busy())
        shell_remember(editor);
}

static void close_editor(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    editor_take_input_back(editor);
    shell_close_tabs(editor, true);
    for (int i = shell->parts.count; i--;) {
        shell_part each = shell->parts.items[i];
        if (each.part->close) each.part->close(editor, each.state);
    }
    tidy_after_frame(editor);
    wu_renderer_close(shell->renderer);
    gui_close();
    shell_stop_checking(editor);
    while (shell->questions.count) shell_drop_question(editor);
    for (int i = 0; i < shell->parts.count; i++) free(shell->parts.items[i].state);
    for (int i = 0; i < shell->wanted_commands.count; i++) free(shell->wanted_commands.items[i]);
    void *lists[] = {shell->parts.items,
                     (void *)shell->views.items,
                     (void *)shell->command_lists.items,
                     (void *)shell->pane_lists.items,
                     (void *)shell->tabs.items,
                     (void *)shell->wanted_commands.items,
                     shell->notices.items,
                     (void *)shell->questions.items,
                     shell->spent_textures.items,
                     (void *)shell->renewal.parting.items,
                     (void *)shell->keeping.put_off.items};
    for (int i = 0; i < WU_COUNT(lists); i++) free(lists[i]);
    json_decref(shell->memory);
    json_decref(shell->remembered);
    json_decref(shell->selected);
    shell_free_selection(&editor->selection);
    wu_problems_free(&editor->problems);

    editor_release(editor->project);
    wu_workspace_close(editor->workspace);
}

static bool open_window(wu_editor *editor, const wu_editor_desc *desc, wu_problems *problems) {
    const json_t *window = editor_memory(editor, "window");
    float scale = (float)json_number_value(json_object_get(window, "scale"));
    gui_desc wanted = {(int)json_integer_value(json_object_get(window, "width")),
                       (int)json_integer_value(json_object_get(window, "height")),
                       desc->scale > 0               ? desc->scale
                       : scale >= 0.5F && scale <= 4 ? scale
                                                     : 0,
                       desc->report};
    if (gui_open(&wanted, problems))
        editor->shell->renderer = wu_renderer_open(wu_window_gl_function, problems);
    return editor->shell->renderer != NULL;
}

bool wu_edit_game(const wu_editor_desc *desc, wu_problems *problems) {
    editor_shell shell = {0};
    wu_editor whole = {desc->folder, desc->add_blocks, wu_workspace_open(desc->folder),
                       .shell = &shell};
    wu_editor *editor = &whole;
    shell_recall(editor);
    bool opened = open_window(editor, desc, problems);
    if (opened) {
        shell_accept_folder(editor);
        editor_renew(editor);
#define PART(name) editor_add_##name(editor);
#include "editor/parts.def"
#undef PART
        shell_reopen_tabs(editor);
        if (desc->file) editor_open(editor, desc->file);
        shell_offer_recovery(editor);
        while (!shell.is_over) {
            if (gui_wait(0.1)) make_frame(editor);
            tidy_after_frame(editor);
            if (!shell.is_over) do_chores(editor);
        }
        shell_keep_recovery(editor, true);
        shell_remember(editor);
    }
    close_editor(editor);
    return opened;
}
