// Commands, and the three ways to them besides the palette: keys, menus and the toolbar.
#include "editor/shell/shell.h"

void editor_add_commands(wu_editor *editor, const editor_command *commands) {
    *WU_PUSH(&editor->shell->command_lists) = commands;
}

void editor_remove_commands(wu_editor *editor, const editor_command *commands) {
    editor_shell *shell = editor->shell;
    int kept = 0;
    for (int i = 0; i < shell->command_lists.count; i++)
        if (shell->command_lists.items[i] != commands)
            shell->command_lists.items[kept++] = shell->command_lists.items[i];
    shell->command_lists.count = kept;
}

bool editor_has_command(const wu_editor *editor, const char *name) {
    const editor_shell *shell = editor->shell;
    for (int i = 0; i < shell->command_lists.count; i++)
        for (const editor_command *each = shell->command_lists.items[i]; each->name; each++)
            if (wu_equal(each->name, name)) return true;
    return false;
}

shell_commands shell_list_commands(wu_editor *editor) {
    WU_ARRAY(const editor_command *) all = {0};
    const editor_shell *shell = editor->shell;
    for (int i = 0; i <= shell->command_lists.count; i++) {
        const editor_command *command = i < shell->command_lists.count
                                            ? shell->command_lists.items[i]
                                        : editor->tab ? editor->tab->view->commands
                                                      : NULL;
        for (; command && command->name; command++) *WU_PUSH(&all) = command;
    }
    return (shell_commands){WU_KEEP(&editor->frame, &all), all.count};
}

bool shell_is_enabled(wu_editor *editor, const editor_command *command) {
    return command->run && (!command->enabled || command->enabled(editor, command));
}

static bool is_checked(wu_editor *editor, const editor_command *command) {
    return command->checked && command->checked(editor, command);
}

// The view's come last, and win.
static const editor_command *find(wu_editor *editor, const char *name) {
    shell_commands all = shell_list_commands(editor);
    for (int i = all.count; i--;)
        if (wu_equal(all.items[i]->name, name)) return all.items[i];
    return NULL;
}

void editor_run(wu_editor *editor, const char *name) {
    *WU_PUSH(&editor->shell->wanted_commands) = shell_copy_text(name);
    gui_unsettle();
}

static bool is_among(const char *text, const char *const *texts, int count) {
    for (int i = 0; i < count; i++)
        if (wu_equal(text, texts[i])) return true;
    return false;
}

// A field keeps the keys that edit text, and a running game all that it could be played with.
static bool may_take(const char *shortcut) {
    static const char *const for_text[] = {
        "Ctrl+A",   "Ctrl+C",         "Ctrl+V",     "Ctrl+X",     "Ctrl+Z",
        "Ctrl+Y",   "Ctrl+Shift+Z",   "Ctrl+Left",  "Ctrl+Right", "Ctrl+Home",
        "Ctrl+End", "Ctrl+Backspace", "Ctrl+Delete"};
    const char *key = strrchr(shortcut, '+') ? strrchr(shortcut, '+') + 1 : shortcut;
    bool is_special =
        strstr(shortcut, "Ctrl+") || (key[0] == 'F' && key[1] >= '1' && key[1] <= '9');
    if (gui_is_typing()) return is_special && !is_among(shortcut, for_text, WU_COUNT(for_text));
    return is_special || !gui_is_lent();
}

static void take_shortcut(wu_editor *editor) {
    if (gui_has_popup() || (gui_has_control_held() && !gui_is_lent())) return;
    shell_commands all = shell_list_commands(editor);
    for (int i = all.count; i--;) {
        const editor_command *command = all.items[i];
        if (!gui_pressed_anywhere(command->shortcut) || !may_take(command->shortcut)) continue;
        // What is being typed may be the very thing that enables it.
        if (!gui_is_typing() && !shell_is_enabled(editor, command)) continue;
        editor_run(editor, command->name);
        gui_take_key();
        return;
    }
    if (gui_pressed("Ctrl+Y")) editor_run(editor, "Redo");
}

// A field that has the keyboard is first given a frame in which to hand in its text.
void shell_run_commands(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    take_shortcut(editor);
    if (!shell->wanted_commands.count) return;
    gui_unsettle();
    if (gui_is_typing()) {
        gui_leave_field();
        return;
    }
    char *name = shell->wanted_commands.items[0];
    memmove((void *)shell->wanted_commands.items, (void *)(shell->wanted_commands.items + 1),
            (size_t)--shell->wanted_commands.count * sizeof name);
    const editor_command *command = find(editor, name);
    wu_end_step(editor->workspace, NULL);
    editor_update_selection(editor);
    if (command && shell_is_enabled(editor, command)) {
        wu_label_step(editor->workspace, name);
        command->run(editor, command);
        wu_end_step(editor->workspace, NULL);
    }
    free(name);
}

static void explain(wu_editor *editor, const editor_command *command) {
    if (!gui_begin_tip()) return;
    gui_heading(command->name);
    if (command->shortcut) {
        gui_same_line();
        gui_shaded_text(GUI_ACCENT, " %s", command->shortcut);
    }
    if (command->help) gui_text("%s", command->help);
    gui_publish("tip", "%s", command->name);
    gui_end_tip();
}

static void draw_item(wu_editor *editor, const editor_command *command) {
    const char *step = wu_equal(command->name, "Undo")   ? wu_undo_label(editor->workspace)
                       : wu_equal(command->name, "Redo") ? wu_redo_label(editor->workspace)
                                                         : NULL;
    const char *label =
        step ? wu_arena_format(&editor->frame, "%s: %s###%s", command->name, step, command->name)
             : command->name;
    if (gui_menu_item(label, command->shortcut, is_checked(editor, command),
                      shell_is_enabled(editor, command)))
        editor_run(editor, command->name);
    gui_tip(command->help);
}

void editor_menu_item(wu_editor *editor, const char *name) {
    const editor_command *command = find(editor, name);
    if (command) draw_item(editor, command);
}

void editor_command_button(wu_editor *editor, const char *name) {
    const editor_command *command = find(editor, name);
    if (!command) return;
    gui_begin_disabled(!shell_is_enabled(editor, command));
    if (gui_wide_button(name, gui_text_size(name).x + 14, is_checked(editor, command)))
        editor_run(editor, name);
    gui_end_disabled();
    explain(editor, command);
}

static void draw_menu(wu_editor *editor, shell_commands all, const char *menu) {
    if (!gui_begin_menu(menu)) return;
    const editor_command *before = NULL, *last = NULL;
    for (int i = 0; i < all.count; i++) {
        const editor_command *command = all.items[i];
        if (!wu_equal(command->menu, menu)) continue;
        if (wu_equal(command->name, "Quit")) {
            last = command;
            continue;
        }
        if (before && (command->starts_group || command != before + 1)) gui_separator();
        draw_item(editor, command);
        before = command;
    }
    if (last) {
        gui_separator();
        draw_item(editor, last);
    }
    gui_end_menu();
}

void shell_draw_menus(wu_editor *editor) {
    const char *menus[24] = {"File", "Edit", "View"};
    int count = 3;
    if (!gui_begin_menu_bar()) return;
    shell_commands all = shell_list_commands(editor);
    for (int i = 0; i < all.count && count < WU_COUNT(menus); i++)
        if (all.items[i]->menu && !is_among(all.items[i]->menu, menus, count))
            menus[count++] = all.items[i]->menu;
    for (int i = 0; i < count; i++) draw_menu(editor, all, menus[i]);
    gui_end_menu_bar();
}

void shell_draw_toolbar(wu_editor *editor) {
    shell_commands all = shell_list_commands(editor);
    const editor_command *before = NULL;
    bool is_apart = false;
    for (int i = 0; i < all.count; i++) {
        const editor_command *command = all.items[i];
        is_apart |= command->starts_group || (i && command != all.items[i - 1] + 1);
        if (!command->icon) continue;
        float end = gui_last_box().x + gui_last_box().width + gui_text_size(command->icon).x + 36;
        if (before && end < gui_window_size().x) {
            if (is_apart) gui_divider();
            gui_same_line();
        }
        gui_begin_disabled(!shell_is_enabled(editor, command));
        if (gui_tool(command->icon, command->name, is_checked(editor, command)))
            editor_run(editor, command->name);
        gui_end_disabled();
        explain(editor, command);
        before = command;
        is_apart = false;
    }
}
