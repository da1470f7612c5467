// Views, and their tabs in the middle of the window.
#include "editor/shell/shell.h"

void editor_add_view(wu_editor *editor, const editor_view *view) {
    *WU_PUSH(&editor->shell->views) = view;
}

editor_tab *editor_tab_number(const wu_editor *editor, int index) {
    return index >= 0 && index < editor->shell->tabs.count ? &editor->shell->tabs.items[index]->tab
                                                           : NULL;
}

void shell_bring_to_front(wu_editor *editor, editor_tab *tab) {
    if (tab == editor->tab) return;
    editor_update_selection(editor);
    int64_t revision = editor->selection.revision;
    if (editor->tab) ((shell_tab *)editor->tab)->selection = editor->selection;
    else shell_free_selection(&editor->selection);
    editor->selection = (editor_selection){0};
    if (tab) {
        editor->selection = ((shell_tab *)tab)->selection;
        ((shell_tab *)tab)->selection = (editor_selection){0};
    }
    editor->selection.revision = revision;
    editor->tab = tab;
    editor->shell->chooses_tab = true;
    shell_note_selection(editor);
    gui_unsettle();
}

const editor_view *shell_suiting_view(wu_editor *editor, wu_draft *draft, int index) {
    const wu_asset_kind *kind = wu_kind_of(editor->project->catalogue, draft->path);
    const editor_view *best = NULL;
    for (int i = 0, found = 0, most = 0; i < editor->shell->views.count; i++) {
        const editor_view *view = editor->shell->views.items[i];
        int suits = view->suits ? view->suits(editor, draft, kind ? kind->family : "") : 0;
        if (suits > 0 && found++ == index) return view;
        if (suits > most) best = view, most = suits;
    }
    return index == -1 ? best : NULL;
}

editor_tab *editor_open_with(wu_editor *editor, const char *path, const editor_view *view) {
    wu_draft *draft = path ? wu_draft_of(editor->workspace, path) : NULL;
    editor_tab *tab;
    for (int i = 0; (tab = editor_tab_number(editor, i)); i++)
        if (tab->draft == draft && tab->view == view) {
            ((shell_tab *)tab)->is_closing = false;
            shell_bring_to_front(editor, tab);
            return tab;
        }
    json_t *all = editor_memory(editor, "views");
    const char *key = wu_arena_format(&editor->frame, "%s: %s", view->name, path ? path : "");
    json_t *memory = json_object_get(all, key);
    memory = json_is_object(memory) ? json_incref(memory) : json_object();
    json_object_set(all, key, memory);
    shell_tab *added = wu_alloc(sizeof *added);
    *added = (shell_tab){
        {draft, view, wu_alloc(view->size + 1), memory}, {draft}, ++editor->shell->tabs_opened};
    *WU_PUSH(&editor->shell->tabs) = added;
    shell_bring_to_front(editor, &added->tab);
    if (view->open) view->open(editor, &added->tab);
    return &added->tab;
}

editor_tab *editor_open(wu_editor *editor, const char *path) {
    wu_draft *draft = wu_draft_of(editor->workspace, path);
    editor_renew(editor); // it may be a file that has only just been made
    const editor_view *view = shell_suiting_view(editor, draft, -1);
    if (view) return editor_open_with(editor, draft->path, view);
    editor_notice(editor, GUI_WARNING, "The editor has no view for %s.", draft->path);
    return NULL;
}

void editor_close_tab(wu_editor *editor, editor_tab *tab) {
    if (tab) ((shell_tab *)tab)->is_closing = true;
    gui_unsettle();
}

void shell_close_tabs(wu_editor *editor, bool all) {
    editor_shell *shell = editor->shell;
    for (int i = shell->tabs.count; i--;) {
        shell_tab *each = shell->tabs.items[i];
        if (!all && !each->is_closing) continue;
        editor_tab *tab = &each->tab;
        if (tab->view->close) tab->view->close(editor, tab);
        memmove((void *)(shell->tabs.items + i), (void *)(shell->tabs.items + i + 1),
                (size_t)(--shell->tabs.count - i) * sizeof each);
        if (editor->tab == tab)
            shell_bring_to_front(editor, editor_tab_number(editor, i ? i - 1 : 0));
        shell_free_selection(&each->selection);
        json_decref(tab->memory);
        free(tab->state);
        free(each);
    }
}

static void reveal_in(wu_editor *editor, editor_tab *tab, const char *pointer) {
    if (tab->view->reveal) tab->view->reveal(editor, tab, pointer);
    if (editor->hooks.reveal) editor->hooks.reveal(editor, tab->draft, pointer);
    gui_unsettle();
}

void editor_reveal(wu_editor *editor, const char *path, const char *pointer) {
    pointer = wu_arena_format(&editor->frame, "%s", pointer); // it may be the selection's
    editor_tab *tab = editor_open(editor, path);
    if (tab) reveal_in(editor, tab, pointer);
}

void editor_reveal_place(wu_editor *editor, wu_place place) {
    const char *path = editor_key_of(editor, place.path);
    editor_tab *tab = *path ? editor_open(editor, path) : NULL;
    if (!tab || !place.line) return;
    if (tab->view->reveal_place) tab->view->reveal_place(editor, tab, place.line, place.column);
    const char *pointer =
        tab->draft->root ? wu_pointer_at_place(&editor->frame, tab->draft, place.line, place.column)
                         : NULL;
    if (pointer) reveal_in(editor, tab, pointer);
}

static const char *title_of(wu_editor *editor, const editor_tab *tab) {
    if (!tab->draft) return tab->view->name;
    const char *name = wu_path_name(tab->draft->path);
    const editor_tab *other;
    for (int i = 0; (other = editor_tab_number(editor, i)) != tab; i++) {
        if (other->draft == tab->draft)
            return wu_arena_format(&editor->frame, "%s (%s)", name, tab->view->name);
        if (other->draft && wu_equal(wu_path_name(other->draft->path), name))
            return tab->draft->path;
    }
    return name;
}

static void draw_tab_bar(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    editor_tab *in_front = NULL;
    if (!gui_begin_tabs("files")) return;
    for (int i = 0; i < shell->tabs.count; i++) {
        editor_tab *tab = &shell->tabs.items[i]->tab;
        const char *label = wu_arena_format(&editor->frame, "%s###%d", title_of(editor, tab),
                                            shell->tabs.items[i]->number);
        bool closed = false, unsaved = tab->draft && wu_is_unsaved(tab->draft);
        bool is_shown =
            gui_begin_tab(label, shell->chooses_tab && tab == editor->tab, unsaved, &closed);
        gui_tip(tab->draft ? tab->draft->path : NULL);
        if (is_shown) in_front = tab, gui_end_tab();
        if (closed) shell_offer_to_close(editor, tab);
    }
    gui_end_tabs();
    if (in_front && !shell->chooses_tab) shell_bring_to_front(editor, in_front);
    if (in_front == editor->tab) shell->chooses_tab = false;
    else gui_wake_in(0);
}

static void draw_banner(wu_editor *editor, const wu_draft *draft) {
    const char *words = draft->in_conflict ? "⚠ This file has changed outside the editor too."
                        : !draft->exists   ? "⚠ This file has been deleted."
                                           : NULL;
    if (!words) return;
    gui_indent(8);
    gui_align_to_controls();
    gui_shaded_text(GUI_WARNING, "%s", words);
    if (draft->in_conflict) {
        gui_same_line();
        if (gui_button("Choose a version")) editor->shell->keeping.put_off.count = 0;
        gui_tip("Keep your changes, or take the file as it is now.");
    }
    gui_indent(-8);
}

static void draw_welcome(wu_editor *editor) {
    static const char *const rows[][2] = {
        {"Open a file", "Ctrl+O"}, {"Search all commands", "Ctrl+P"}, {"Save", "Ctrl+S"}};
    gui_box room = gui_room();
    gui_fill_box(room, gui_color(GUI_CANVAS), 0);
    wu_pair at = {(float)(int)(room.x + room.width / 2 - 110),
                  (float)(int)(room.y + room.height / 2 - 50)};
    gui_push_font(GUI_BOLD_FONT);
    gui_draw_text(at, gui_color(GUI_TEXT), 1, "No file is open");
    gui_pop_font();
    for (int i = 0; i < WU_COUNT(rows); i++) {
        float y = at.y + 32 + 24 * (float)i;
        gui_draw_text((wu_pair){at.x, y}, gui_color(GUI_DIM), 1, rows[i][0]);
        gui_draw_text((wu_pair){at.x + 180, y}, gui_color(GUI_ACCENT), 1, rows[i][1]);
    }
}

void shell_draw_tabs(wu_editor *editor) {
    if (editor->shell->tabs.count) draw_tab_bar(editor);
    editor_tab *tab = editor->tab;
    if (!tab) {
        draw_welcome(editor);
        return;
    }
    if (tab->draft) draw_banner(editor, tab->draft);
    gui_push_number(((shell_tab *)tab)->number);
    if (gui_begin_region("view", 0, 0, 0)) {
        tab->view->draw(editor, tab);
        gui_end_region();
    }
    gui_pop_id();
}
