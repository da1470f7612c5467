// Undo, and the clipboard: the view in front does the work if it can, and else the selection does.
#include "editor/parts.h"
#include "editor/shell/shell.h"

static const editor_view *view_of(const wu_editor *editor) {
    static const editor_view none = {0};
    return editor->tab ? editor->tab->view : &none;
}

static bool can_step(wu_editor *editor, const editor_command *command) {
    return (command->argument ? wu_redo_label : wu_undo_label)(editor->workspace) != NULL;
}

// What changes out of sight is named, since there is one history for all files.
static void step(wu_editor *editor, const editor_command *command) {
    wu_workspace *workspace = editor->workspace;
    const char *label = wu_arena_format(
        &editor->frame, "%s", (command->argument ? wu_redo_label : wu_undo_label)(workspace));
    wu_problems problems = {0};
    int64_t before = wu_change_count(workspace);
    (command->argument ? wu_redo : wu_undo)(workspace, &problems);
    editor_report(editor, &problems);
    const wu_change *last = wu_change_count(workspace) > before
                                ? wu_change_number(workspace, wu_change_count(workspace) - 1)
                                : NULL;
    if (last && (!editor->tab || last->draft != editor->tab->draft) &&
        last->draft != editor->selection.draft)
        editor_notice(editor, GUI_TEXT, "%s \"%s\" in %s.", command->argument ? "Redid" : "Undid",
                      label, last->draft->path);
}

static bool is_writable(const wu_editor *editor) {
    return editor->selection.draft && !editor->selection.draft->read_only;
}

static bool can_copy(wu_editor *editor, const editor_command *command) {
    return view_of(editor)->copy || editor->selection.pointers.count;
}

static bool can_remove(wu_editor *editor, const editor_command *command) {
    return is_writable(editor) && (view_of(editor)->remove || editor->selection.pointers.count);
}

static bool can_paste(wu_editor *editor, const editor_command *command) {
    return is_writable(editor) && (view_of(editor)->paste || editor->selection.pointers.count);
}

static json_t *copy_selection(wu_editor *editor) {
    if (view_of(editor)->copy) return view_of(editor)->copy(editor, editor->tab);
    json_t *list = editor->selection.pointers.count ? json_array() : NULL;
    for (int i = 0; i < editor->selection.pointers.count; i++)
        json_array_append_new(list,
                              json_deep_copy(wu_value_at(editor->selection.draft->root,
                                                         editor->selection.pointers.items[i])));
    return list;
}

static void remove_selection(wu_editor *editor, const editor_command *command) {
    editor_selection *selection = &editor->selection;
    if (view_of(editor)->remove) {
        view_of(editor)->remove(editor, editor->tab);
        return;
    }
    while (selection->pointers.count) {
        const char *last = selection->pointers.items[selection->pointers.count - 1];
        if (!*last || !wu_edit_remove(editor->workspace, selection->draft, last)) break;
        editor_update_selection(editor);
    }
}

static void paste_after_selection(wu_editor *editor, const json_t *copied) {
    if (view_of(editor)->paste) {
        view_of(editor)->paste(editor, editor->tab, copied);
        return;
    }
    wu_draft *draft = editor->selection.draft;
    int count = editor->selection.pointers.count;
    const char *last = count ? editor->selection.pointers.items[count - 1] : "",
               *end = strrchr(last, '/');
    const char *list = end ? wu_arena_text(&editor->frame, last, (size_t)(end - last)) : NULL;
    if (!list || !json_is_array(wu_value_at(draft->root, list)) || !json_is_array(copied)) {
        editor_notice(editor, GUI_WARNING, "Select an item of a list, to paste after it.");
        return;
    }
    int first = (int)strtol(end + 1, NULL, 10) + 1;
    editor_select(editor, draft, NULL);
    for (int i = 0; i < (int)json_array_size(copied); i++)
        if (wu_edit_insert(editor->workspace, draft, list, first + i,
                           json_deep_copy(json_array_get(copied, i))))
            editor_select_too(editor, draft, wu_pointer_to_item(&editor->frame, list, first + i));
}

static void copy(wu_editor *editor, const editor_command *command) {
    json_t *copied = copy_selection(editor);
    if (!copied) return;
    wu_buffer text = {0};
    wu_json_write(&text, copied, 1);
    gui_set_clipboard(text.bytes);
    free(text.bytes);
    json_decref(copied);
    if (command->argument) remove_selection(editor, command);
}

static void paste(wu_editor *editor, const editor_command *command) {
    json_t *copied = json_loads(gui_clipboard(), 0, NULL);
    if (copied) paste_after_selection(editor, copied);
    else editor_notice(editor, GUI_WARNING, "The clipboard holds nothing that can be pasted here.");
    json_decref(copied);
}

static void duplicate(wu_editor *editor, const editor_command *command) {
    if (view_of(editor)->duplicate) {
        view_of(editor)->duplicate(editor, editor->tab);
        return;
    }
    json_t *copied = copy_selection(editor);
    if (copied) paste_after_selection(editor, copied);
    json_decref(copied);
}

static bool can_select_all(wu_editor *editor, const editor_command *command) {
    return view_of(editor)->select_all != NULL;
}

static void select_all(wu_editor *editor, const editor_command *command) {
    view_of(editor)->select_all(editor, editor->tab);
}

static bool has_selection(wu_editor *editor, const editor_command *command) {
    return editor->selection.pointers.count > 0;
}

static void select_none(wu_editor *editor, const editor_command *command) {
    editor_select(editor, NULL, NULL);
}

void editor_add_edit_commands(wu_editor *editor) {
    static const editor_command commands[] = {
        {"Undo", "Edit", "Ctrl+Z", "Takes back the last change, in whichever file it was.", step,
         can_step, .icon = "↶"},
        {"Redo", "Edit", "Ctrl+Shift+Z", "Makes the change again that was undone.", step, can_step,
         .icon = "↷", .argument = 1},
        {"Cut", "Edit", "Ctrl+X", "Copies the selection, and deletes it.", copy, can_remove,
         .starts_group = true, .argument = 1},
        {"Copy", "Edit", "Ctrl+C", "Puts the selection on the clipboard, as JSON.", copy, can_copy},
        {"Paste", "Edit", "Ctrl+V", "Adds what is on the clipboard.", paste, can_paste},
        {"Duplicate", "Edit", "Ctrl+D", "Adds a copy of the selection.", duplicate, can_remove},
        {"Delete", "Edit", "Delete", "Removes the selection.", remove_selection, can_remove},
        {"Select all", "Edit", "Ctrl+A", "Selects all that the view shows.", select_all,
         can_select_all, .starts_group = true},
        {"Select nothing", "Edit", "Ctrl+Shift+A", "Empties the selection.", select_none,
         has_selection},
        {0}};
    editor_add_commands(editor, commands);
}
