// The shell's own commands in the menus File and View.
#include "editor/parts.h"
#include "editor/shell/shell.h"

#include <math.h>

static bool has_tab(wu_editor *editor, const editor_command *command) {
    return editor->tab != NULL;
}

static bool has_unsaved(wu_editor *editor, const editor_command *command) {
    return shell_count_unsaved(editor) > 0;
}

static bool tab_is_unsaved(wu_editor *editor, const editor_command *command) {
    return editor->tab && editor->tab->draft && wu_is_unsaved(editor->tab->draft);
}

static void search(wu_editor *editor, const editor_command *command) {
    editor->shell->palette = (shell_palette){.is_wanted = true, .files_only = command->argument};
}

// One edit may reach into several files, and half of it on the disk would be a broken game.
static void save(wu_editor *editor, const editor_command *command) {
    int count = shell_count_unsaved(editor);
    if (shell_save(editor, NULL))
        editor_notice(editor, GUI_GOOD, "Saved %d file%s.", count, count == 1 ? "" : "s");
}

static void save_one(wu_editor *editor, const editor_command *command) {
    if (shell_save(editor, editor->tab->draft))
        editor_notice(editor, GUI_GOOD, "Saved %s.", editor->tab->draft->path);
}

static void revert(wu_editor *editor, const editor_command *command) {
    shell_revert(editor, editor->tab->draft);
}

static void close_tab(wu_editor *editor, const editor_command *command) {
    shell_offer_to_close(editor, editor->tab);
}

static void quit(wu_editor *editor, const editor_command *command) {
    shell_ask_to_quit(editor);
}

void editor_add_file_commands(wu_editor *editor) {
    static const editor_command commands[] = {
        {"Open file", "File", "Ctrl+O", "Finds one of the game's files by its name.", search,
         .argument = true},
        {"Save", "File", "Ctrl+S", "Writes every file that has unsaved changes.", save, has_unsaved,
         .icon = "Save", .starts_group = true},
        {"Save only this file", "File", "Ctrl+Shift+S", "Writes the file in front, and no other.",
         save_one, tab_is_unsaved},
        {"Revert file", "File", NULL, "Goes back to the file as it was saved. This can be undone.",
         revert, tab_is_unsaved},
        {"Close tab", "File", "Ctrl+W", "Closes the tab in front.", close_tab, has_tab},
        {"Quit", "File", "Ctrl+Q", "Leaves the editor; asks first if anything is unsaved.", quit},
        {0}};
    editor_add_commands(editor, commands);
}

static void turn_to_tab(wu_editor *editor, const editor_command *command) {
    int index = 0, count = editor->shell->tabs.count;
    while (editor_tab_number(editor, index) != editor->tab) index++;
    shell_bring_to_front(editor,
                         editor_tab_number(editor, (index + count + command->argument) % count));
}

static bool has_other_view(wu_editor *editor, const editor_command *command) {
    return editor->tab && editor->tab->draft && shell_suiting_view(editor, editor->tab->draft, 1);
}

static void open_other_view(wu_editor *editor, const editor_command *command) {
    wu_draft *draft = editor->tab->draft;
    const editor_view *view;
    int index = 0;
    while ((view = shell_suiting_view(editor, draft, index++)) && view != editor->tab->view) {
    }
    view = shell_suiting_view(editor, draft, index);
    editor_open_with(editor, draft->path, view ? view : shell_suiting_view(editor, draft, 0));
}

static const char *const hiders[] = {"hides left", "hides right", "hides bottom"};

static bool side_is_shown(wu_editor *editor, const editor_command *command) {
    return !json_is_true(
        json_object_get(editor_memory(editor, "layout"), hiders[command->argument]));
}

static void toggle_side(wu_editor *editor, const editor_command *command) {
    json_object_set_new(editor_memory(editor, "layout"), hiders[command->argument],
                        json_boolean(side_is_shown(editor, command)));
}

static void reset_layout(wu_editor *editor, const editor_command *command) {
    json_object_clear(editor_memory(editor, "layout"));
    json_object_del(editor_memory(editor, "window"), "scale");
    gui_set_scale(0);
}

static void rescale(wu_editor *editor, const editor_command *command) {
    float scale = fminf(fmaxf(gui_scale() + 0.25F * (float)command->argument, 0.75F), 4);
    json_object_set_new(editor_memory(editor, "window"), "scale", json_real(scale));
    gui_set_scale(scale);
}

void editor_add_view_commands(wu_editor *editor) {
    static const editor_command commands[] = {
        {"Search commands", "View", "Ctrl+P", "Lists all commands and files.", search},
        {"Next tab", "View", "Ctrl+PageDown", "Brings the next tab to the front.", turn_to_tab,
         has_tab, .starts_group = true, .argument = 1},
        {"Previous tab", "View", "Ctrl+PageUp", "Brings the tab before to the front.", turn_to_tab,
         has_tab, .argument = -1},
        {"Open in another view", "View", "Ctrl+E",
         "Shows the same file in another way, such as its text.", open_other_view, has_other_view},
        {"Left panes", "View", "Ctrl+Alt+1", "Shows or hides them.", toggle_side, NULL,
         side_is_shown, .starts_group = true},
        {"Right panes", "View", "Ctrl+Alt+2", "Shows or hides them.", toggle_side, NULL,
         side_is_shown, .argument = 1},
        {"Bottom panes", "View", "Ctrl+Alt+3", "Shows or hides them.", toggle_side, NULL,
         side_is_shown, .argument = 2},
        {"Larger interface", "View", "Ctrl+=", "Enlarges all text and controls.", rescale,
         .starts_group = true, .argument = 1},
        {"Smaller interface", "View", "Ctrl+-", "Shrinks all text and controls.", rescale,
         .argument = -1},
        {"Reset layout", "View", NULL,
         "Puts the panes and the interface's size back as they were at first.", reset_layout},
        {0}};
    editor_add_commands(editor, commands);
}
