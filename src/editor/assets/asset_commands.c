// New files, copies and deletions. All can be undone.
#include "editor/assets/assets.h"
#include "editor/references/references.h"
#include "tools/inspect/files.h"

#include <stdlib.h>

enum { MOST_LISTED = 8 };

static wu_inspection inspection_of(wu_editor *editor) {
    return (wu_inspection){&editor->frame, editor->project, editor->workspace};
}

static bool is_stock(wu_editor *editor, const char *path) {
    return wu_stock_file(editor->project->catalogue, path) != NULL;
}

static bool is_taken(wu_editor *editor, const char *path) {
    for (int i = 0; i < editor->files.count; i++)
        if (wu_equal_any_case(editor->files.items[i], path)) return true;
    return is_stock(editor, path);
}

// What was typed as an asset's key with this ending; NULL, after saying why, if it cannot be one.
// A bare name goes in the folder that was offered, since typing replaces the whole offer.
static const char *new_path(wu_editor *editor, const char *folder, const char *typed,
                            const char *suffix) {
    const char *path = wu_path_join(&editor->frame, strchr(typed, '/') ? "" : folder, typed);
    if (!wu_ends_with(path, suffix)) path = wu_arena_format(&editor->frame, "%s%s", path, suffix);
    if (!*typed || wu_path_is_absolute(path) || path[0] == '.' || strstr(path, "/.") ||
        strpbrk(path, ":*?\"<>|") || strlen(path) >= LONGEST_PATH)
        editor_notice(editor, GUI_WARNING, "\"%s\" is no name for a file inside the game's folder.",
                      typed);
    else if (is_taken(editor, path))
        editor_notice(editor, GUI_WARNING, "There is a %s already.", path);
    else return path;
    return NULL;
}

static void show_new(wu_editor *editor, const char *path, const char *label) {
    asset_browser *browser = editor_state(editor, &assets_part);
    snprintf(browser->chosen, sizeof browser->chosen, "%s", path);
    snprintf(browser->folder, sizeof browser->folder, "%s", wu_path_folder(&editor->frame, path));
    wu_end_step(editor->workspace,
                wu_arena_format(&editor->frame, "%s %s", label, wu_path_name(path)));
    editor_open(editor, path);
}

// Beside the game's other files of that kind, if it has any.
static const char *folder_for(wu_editor *editor, const wu_starter *starter) {
    for (int i = 0; i < editor->files.count; i++)
        if (wu_ends_with(editor->files.items[i], starter->suffix) &&
            strncmp(editor->files.items[i], "tests/", 6) != 0 && !wu_equal(starter->suffix, ".lua"))
            return wu_path_folder(&editor->frame, editor->files.items[i]);
    return starter->folder;
}

static void make_file(wu_editor *editor, int button, const char *typed, void *context) {
    const wu_starter *starter = context;
    const char *path =
        button == 0 ? new_path(editor, folder_for(editor, starter), typed, starter->suffix) : NULL;
    wu_inspection inspection = inspection_of(editor);
    if (path && wu_start_file(&inspection, starter, path)) show_new(editor, path, "Make");
}

static void ask_for_name(wu_editor *editor, const editor_command *command) {
    const wu_starter *starter = &wu_starters[command->argument];
    const char *folder = folder_for(editor, starter);
    const char *name = wu_equal(starter->suffix, ".texts.json") ? "en.new" : "new";
    editor_ask(editor, &(editor_question){
                           command->name,
                           wu_arena_format(
                               &editor->frame,
                               "Its name, with a folder if it is to go elsewhere. \"%s\" is added.",
                               starter->suffix),
                           {"Make it", "Cancel"},
                           wu_path_join(&editor->frame, folder, name),
                           make_file,
                           (void *)starter});
}

static void copy_file(wu_editor *editor, const char *from, const char *to) {
    wu_problems problems = {0};
    wu_bytes bytes;
    bool copied;
    if (assets_is_text(from)) {
        const char *text = wu_draft_text(wu_draft_of(editor->workspace, from));
        copied = text && wu_edit_text(editor->workspace, wu_draft_of(editor->workspace, to),
                                      wu_arena_format(&editor->frame, "%s", text));
    } else {
        copied =
            wu_read_file(&editor->frame, wu_workspace_file(editor->workspace, &editor->frame, from),
                         &bytes, &problems) &&
            wu_edit_bytes(editor->workspace, to, &bytes, &problems);
    }
    if (copied) show_new(editor, to, "Copy to");
    else if (!problems.count) editor_notice(editor, GUI_WARNING, "%s could not be copied.", from);
    editor_report(editor, &problems);
}

static const char *suffix_of(wu_editor *editor, const char *path) {
    const char *name = wu_path_name(path), *dot = strrchr(name, '.');
    const wu_asset_kind *kind = wu_kind_of(editor->project->catalogue, path);
    if (kind && kind->suffixes[0] && wu_ends_with(path, kind->suffixes[0]) &&
        kind->suffixes[0][0] == '.')
        return kind->suffixes[0];
    return dot ? dot : "";
}

static void duplicate_as(wu_editor *editor, int button, const char *typed, void *context) {
    const asset_browser *browser = context;
    const char *from = browser->asked_about;
    const char *folder = is_stock(editor, from) ? "" : wu_path_folder(&editor->frame, from);
    const char *path =
        button == 0 ? new_path(editor, folder, typed, suffix_of(editor, from)) : NULL;
    if (path) copy_file(editor, from, path);
}

static void duplicate(wu_editor *editor, const editor_command *command) {
    asset_browser *browser = editor_state(editor, &assets_part);
    const char *path = memcpy(browser->asked_about, browser->chosen, LONGEST_PATH);
    const char *stem = is_stock(editor, path) ? wu_path_name(path) : path;
    int length = (int)(strlen(stem) - strlen(suffix_of(editor, path)));
    editor_ask(editor,
               &(editor_question){"Duplicate",
                                  "The copy's name, with a folder if it is to go elsewhere.",
                                  {"Duplicate it", "Cancel"},
                                  wu_arena_format(&editor->frame, "%.*s_copy", length, stem),
                                  duplicate_as,
                                  browser});
}

static void delete_now(wu_editor *editor, int button, const char *typed, void *context) {
    asset_browser *browser = context;
    const char *path = browser->asked_about;
    if (button != 0) return;
    wu_problems problems = {0};
    wu_draft *draft = assets_is_text(path) ? wu_draft_of(editor->workspace, path) : NULL;
    if (draft && !draft->read_only) wu_edit_text(editor->workspace, draft, NULL);
    else wu_edit_bytes(editor->workspace, path, NULL, &problems);
    wu_end_step(editor->workspace,
                wu_arena_format(&editor->frame, "Delete %s", wu_path_name(path)));
    editor_report(editor, &problems);
    editor_tab *tab;
    for (int i = 0; (tab = editor_tab_number(editor, i)); i++)
        if (tab->draft && wu_equal(tab->draft->path, path)) editor_close_tab(editor, tab);
    browser->chosen[0] = 0;
}

static void delete (wu_editor *editor, const editor_command *command) {
    asset_browser *browser = editor_state(editor, &assets_part);
    const char *path = memcpy(browser->asked_about, browser->chosen, LONGEST_PATH);
    wu_paths users = references_to_file(editor, path);
    wu_buffer text = {0};
    wu_buffer_format(&text, users.count ? "%s is named by:\n" : "No other file names %s.\n", path);
    for (int i = 0; i < users.count && i < MOST_LISTED; i++)
        wu_buffer_format(&text, "    %s\n", users.items[i]);
    if (users.count > MOST_LISTED)
        wu_buffer_format(&text, "    and %d more\n", users.count - MOST_LISTED);
    wu_buffer_format(&text, "\nUndo brings it back.");
    editor_ask(
        editor,
        &(editor_question){
            "Delete the file?", text.bytes, {"Delete it", "Cancel"}, NULL, delete_now, browser});
    free(text.bytes);
}

static void own_copy(wu_editor *editor, const editor_command *command) {
    const asset_browser *browser = editor_state(editor, &assets_part);
    const char *path = wu_arena_format(&editor->frame, "%s", browser->chosen);
    copy_file(editor, path, path);
}

static void open_as_text(wu_editor *editor, const editor_command *command) {
    editor_open_with(editor, ((asset_browser *)editor_state(editor, &assets_part))->chosen,
                     &assets_text_view);
}

enum { ANY, OWN, STOCK, TEXT };

static bool is_chosen(wu_editor *editor, const editor_command *command) {
    const char *path = ((asset_browser *)editor_state(editor, &assets_part))->chosen;
    if (!*path || command->argument == ANY) return *path;
    return command->argument == TEXT ? assets_is_text(path)
                                     : is_stock(editor, path) == (command->argument == STOCK);
}

void assets_add_commands(wu_editor *editor, asset_browser *browser) {
    static const editor_command commands[] = {
        {"Open the asset as text", "Assets", .help = "Shows the chosen file's text.",
         .run = open_as_text, .enabled = is_chosen, .argument = TEXT},
        {"Duplicate the asset", "Assets", .help = "Copies the chosen file under a new name.",
         .run = duplicate, .enabled = is_chosen},
        {"Make my own copy", "Assets",
         .help = "Puts a copy in the game, which is then used in the stock file's place.",
         .run = own_copy, .enabled = is_chosen, .argument = STOCK},
        {"Delete the asset", "Assets", .help = "Says what names the chosen file, and deletes it.",
         .run = delete, .enabled = is_chosen, .argument = OWN},
        {0}};
    editor_add_commands(editor, commands);
    for (int i = 0; wu_starters[i].name; i++) {
        const char *name = wu_starters[i].name;
        *WU_PUSH(&browser->makers) = (editor_command){
            wu_arena_format(&browser->arena, "New %c%s", name[0] - 'A' + 'a', name + 1),
            "Assets",
            .help = wu_arena_format(&browser->arena, "Makes a %s file.", wu_starters[i].suffix),
            .run = ask_for_name,
            .starts_group = !i,
            .argument = i};
    }
    *WU_PUSH(&browser->makers) = (editor_command){0};
    editor_add_commands(editor, browser->makers.items);
}
