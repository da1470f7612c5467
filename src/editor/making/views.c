// The pane that shows a run, and the view of a *.command.json.
#include "editor/grid/grid.h"
#include "editor/making/making.h"

#include <math.h>
#include <stdlib.h>

static void draw_stage(wu_editor *editor, const making_state *state) {
    if (state->stage == MAKING_RUNNING) {
        if (gui_button("Cancel")) editor_run(editor, MAKING_CANCEL);
        gui_tip("Stops it. What it has finished stays.");
        gui_same_line();
        int step = (int)wu_max(state->step, 1), steps = (int)wu_max(state->steps, 1);
        gui_progress(((float)step - 0.5F) / (float)steps,
                     wu_arena_format(&editor->frame, "%s: step %d of %d, %.0f s", state->name, step,
                                     steps, state->seconds));
        return;
    }
    if (gui_button(state->manner == MAKING_DRY ? "Run it" : "Run again"))
        making_request(editor, state->name, MAKING_USUAL);
    gui_same_line();
    if (state->stage == MAKING_CANCELLED)
        gui_shaded_text(GUI_WARNING, "⚠ %s was cancelled", state->name);
    else if (state->stage == MAKING_FAILED) gui_shaded_text(GUI_ERROR, "✖ %s failed", state->name);
    else if (state->manner == MAKING_DRY)
        gui_text("A dry run of %s; nothing has changed", state->name);
    else if (state->stage == MAKING_DONE)
        gui_shaded_text(GUI_GOOD, "✔ %s took %.1f s", state->name, state->seconds);
}

// A problem starts with its file, and perhaps a line and a column.
static void reveal(wu_editor *editor, const char *line) {
    size_t length = strcspn(line, ":");
    wu_place place = {wu_arena_text(&editor->frame, line, length)};
    char *after = NULL;
    if (line[length]) place.line = (int)strtol(line + length + 1, &after, 10);
    if (place.line && *after) place.column = (int)strtol(after + 1, NULL, 10);
    if (wu_is_file(place.path)) editor_reveal_place(editor, place);
}

static void draw_line(wu_editor *editor, const making_line *line) {
    // A script may print "##", so the text is no label.
    if (gui_selectable("##line", false)) reveal(editor, line->text);
    gui_box row = gui_last_box();
    if (gui_text_size(line->text).x > row.width - 8) gui_tip(line->text);
    gui_draw_text((wu_pair){row.x + 4, row.y + (row.height - gui_text_size("A").y) / 2},
                  gui_color(line->shade), 1, line->text);
}

void making_draw_pane(wu_editor *editor, const editor_pane *pane) {
    making_state *state = making_state_of(editor);
    draw_stage(editor, state);
    if (!gui_begin_region("lines", 0, 0, 0)) return;
    gui_rows rows = gui_begin_rows(state->lines.count, 0);
    for (int i = rows.first; i < rows.end; i++) {
        gui_push_number(i);
        draw_line(editor, &state->lines.items[i]);
        gui_pop_id();
    }
    gui_end_rows(rows);
    if (state->has_new_lines) gui_scroll_here();
    state->has_new_lines = false;
    gui_end_region();
}

static void run_file(wu_editor *editor, const editor_command *command) {
    const char *path = editor->tab->draft->path;
    const wu_command_entry *entry = wu_find_command(making_state_of(editor)->entries, path);
    making_request(editor, entry ? entry->name : path, (making_manner)command->argument);
}

static bool is_at_rest(wu_editor *editor, const editor_command *command) {
    return making_state_of(editor)->stage != MAKING_RUNNING;
}

static const editor_command commands[] = {
    {"Run this command", MAKING_PANE, "Ctrl+R",
     "Does its steps, but for those that are up to date.", run_file, is_at_rest,
     .starts_group = true, .argument = MAKING_USUAL},
    {"Dry run", MAKING_PANE, NULL, "Only says what it would do, and why.", run_file, is_at_rest,
     .argument = MAKING_DRY},
    {"Make all anew", MAKING_PANE, NULL, "Does every step, as --force does.", run_file, is_at_rest,
     .argument = MAKING_FORCED},
    {0}};

static void draw_file(wu_editor *editor, editor_tab *tab) {
    if (!gui_begin_region("command", fminf(gui_room().width, 720), 0, GUI_PADDED)) return;
    for (const editor_command *command = commands; command->name; command++) {
        if (command != commands) gui_same_line();
        editor_command_button(editor, command->name);
    }
    gui_separator();
    editor_note_read_only(editor, tab->draft);
    if (tab->draft->root) editor_grid(editor, tab->draft, "");
    else gui_wrapped_text(GUI_DIM, "This file does not load; see Problems.");
    gui_end_region();
}

static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    return wu_equal(family, "command") && draft->root ? 10 : 0;
}

const editor_view making_view = {"Command", suits, .draw = draw_file, .commands = commands};
