// What is remembered from one day to the next, in the game's .windup/editor.json. It is only a
// convenience, so a file that cannot be read or written goes unmentioned.
#include "editor/shell/shell.h"

static const char *memory_file(wu_editor *editor) {
    return wu_path_join(&editor->frame, editor->folder, ".windup/editor.json");
}

json_t *editor_memory(wu_editor *editor, const char *name) {
    json_t *all = editor->shell->memory;
    if (!json_is_object(json_object_get(all, name))) json_object_set_new(all, name, json_object());
    return json_object_get(all, name);
}

void shell_recall(wu_editor *editor) {
    json_t *read = json_load_file(memory_file(editor), 0, NULL);
    editor->shell->remembered = read;
    editor->shell->memory = json_is_object(read) ? json_deep_copy(read) : json_object();
}

static editor_tab *reopen(wu_editor *editor, const json_t *kept) {
    const char *path = json_string_value(json_object_get(kept, "file"));
    const char *name = json_string_value(json_object_get(kept, "view"));
    if (!path || !wu_is_file(wu_workspace_file(editor->workspace, &editor->frame, path)))
        return NULL;
    const editor_view *view;
    for (int i = 0; (view = shell_suiting_view(editor, wu_draft_of(editor->workspace, path), i));
         i++)
        if (wu_equal(view->name, name)) return editor_open_with(editor, path, view);
    return editor_open(editor, path);
}

void shell_reopen_tabs(wu_editor *editor) {
    const json_t *list = json_object_get(editor->shell->memory, "tabs");
    editor_tab *in_front = NULL;
    for (size_t i = 0; i < json_array_size(list); i++) {
        editor_tab *tab = reopen(editor, json_array_get(list, i));
        if (json_is_true(json_object_get(json_array_get(list, i), "in front"))) in_front = tab;
    }
    if (in_front) shell_bring_to_front(editor, in_front);
    if (list) return;
    const json_t *game = wu_draft_of(editor->workspace, WU_SETTINGS_FILE)->root;
    json_t *first = json_pack("{sO?}", "file", json_object_get(game, "scene"));
    reopen(editor, first);
    json_decref(first);
}

static json_t *list_tabs(const wu_editor *editor) {
    json_t *list = json_array();
    const editor_tab *tab;
    for (int i = 0; (tab = editor_tab_number(editor, i)); i++)
        if (tab->draft)
            json_array_append_new(list, json_pack("{sssssb}", "file", tab->draft->path, "view",
                                                  tab->view->name, "in front", tab == editor->tab));
    return list;
}

void shell_remember(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    shell->remembered_at = gui_seconds();
    json_t *window = editor_memory(editor, "window");
    json_object_set_new(window, "width", json_integer((int)gui_window_size().x));
    json_object_set_new(window, "height", json_integer((int)gui_window_size().y));
    json_object_set_new(shell->memory, "tabs", list_tabs(editor));
    if (json_equal(shell->memory, shell->remembered) ||
        !wu_is_folder(*editor->folder ? editor->folder : "."))
        return;
    json_decref(shell->remembered);
    shell->remembered = json_deep_copy(shell->memory);
    wu_buffer text = {0};
    wu_problems unheard = {0};
    wu_json_write(&text, shell->memory, 2);
    wu_buffer_add(&text, "\n", 1);
    const char *file = memory_file(editor);
    if (wu_make_folder(wu_path_folder(&editor->frame, file), &unheard))
        wu_write_file(file, text.bytes, text.length, &unheard);
    wu_problems_free(&unheard);
    free(text.bytes);
}
