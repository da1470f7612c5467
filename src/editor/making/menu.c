// The menu "Commands", which has one item for each that the game has.
#include "editor/making/making.h"
#include "editor/parts.h"

#include <stdlib.h>

static bool is_running(wu_editor *editor, const editor_command *command) {
    return making_state_of(editor)->stage == MAKING_RUNNING;
}

static bool is_at_rest(wu_editor *editor, const editor_command *command) {
    return !is_running(editor, command);
}

static bool can_repeat(wu_editor *editor, const editor_command *command) {
    return is_at_rest(editor, command) && making_state_of(editor)->name;
}

static void run(wu_editor *editor, const editor_command *command) {
    making_request(editor, command->context, MAKING_USUAL);
}

static void repeat(wu_editor *editor, const editor_command *command) {
    making_request(editor, making_state_of(editor)->name, MAKING_USUAL);
}

static void cancel(wu_editor *editor, const editor_command *command) {
    making_cancel(making_state_of(editor));
}

static void list_commands(wu_editor *editor, making_state *state) {
    if (state->commands) editor_remove_commands(editor, state->commands);
    wu_arena_free(&state->arena);
    state->generation = editor->generation;
    state->entries = wu_list_commands(editor->project, &state->arena);
    const wu_command_entry *entries = state->entries.items;
    int count = state->entries.count;
    editor_command *commands = state->commands = WU_NEW(&state->arena, editor_command, count + 3);
    for (int i = 0; i < count; i++)
        commands[i] =
            (editor_command){wu_arena_format(&state->arena, "Do %s", entries[i].name),
                             MAKING_PANE,
                             .help = wu_arena_format(&state->arena, "%s", entries[i].help),
                             .run = run,
                             .enabled = is_at_rest,
                             .starts_group = i && entries[i - 1].path && !entries[i].path,
                             .context = wu_arena_format(&state->arena, "%s", entries[i].name)};
    commands[count] = (editor_command){"Repeat the last command", MAKING_PANE, "Ctrl+Shift+B",
                                       "Runs it once more.",      repeat,      can_repeat,
                                       .starts_group = true};
    commands[count + 1] =
        (editor_command){MAKING_CANCEL, MAKING_PANE, NULL, "Stops it. What it has finished stays.",
                         cancel,        is_running};
    editor_add_commands(editor, commands);
}

static void update(wu_editor *editor, void *data) {
    static const char *const stages[] = {"idle", "running", "done", "failed", "cancelled"};
    making_state *state = data;
    if (state->generation != editor->generation) list_commands(editor, state);
    making_follow(editor, state);
    gui_publish("making", "%s", stages[state->stage]);
    if (state->lines.count)
        gui_publish("made", "%s", state->lines.items[state->lines.count - 1].text);
}

static void close_part(wu_editor *editor, void *data) {
    making_state *state = data;
    making_forget_run(state);
    free(state->wanted);
    free(state->unread.bytes);
    free(state->lines.items);
    wu_arena_free(&state->arena);
}

static const editor_part part = {"making", sizeof(making_state), update, close_part};

making_state *making_state_of(const wu_editor *editor) {
    return editor_state(editor, &part);
}

static bool has_run(wu_editor *editor, const editor_pane *pane) {
    return making_state_of(editor)->name != NULL;
}

void editor_add_making(wu_editor *editor) {
    static const editor_pane panes[] = {
        {MAKING_PANE, EDITOR_BOTTOM, "What the last command has done.", making_draw_pane, has_run},
        {0}};
    list_commands(editor, editor_add_part(editor, &part));
    editor_add_panes(editor, panes);
    editor_add_view(editor, &making_view);
}
