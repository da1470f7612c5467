// The pane of the extensions' errors, and of what they print. It is there while it has a line.
#include "editor/extend/inside.h"

#include <stdlib.h>

enum { MOST_LINES = 100, LONGEST_LINE = 500 };

static const char pane_name[] = "Extensions";

static void drop_line(extend_state *state, int index) {
    extend_line *line = &state->log.items[index];
    free((void *)line->text);
    memmove(line, line + 1, (size_t)(--state->log.count - index) * sizeof *line);
}

static void add_line(extend_state *state, const char *text, wu_place place) {
    if (state->log.count == MOST_LINES) {
        int oldest = 0; // errors outlast what is printed
        while (oldest < MOST_LINES && state->log.items[oldest].place.path) oldest++;
        drop_line(state, oldest % MOST_LINES);
    }
    wu_buffer copy = {0};
    wu_buffer_format(&copy, "%.*s", LONGEST_LINE, text);
    *WU_PUSH(&state->log) = (extend_line){copy.bytes, place};
}

void extend_print(void *state, const char *line) {
    add_line(state, line, (wu_place){0});
}

void extend_show_error(extend_state *state, const wu_script_error *error, const char *fallback) {
    wu_editor *editor = state->editor;
    const char *path = error->place.path && error->place.line ? error->place.path : fallback;
    size_t length = strlen(editor->folder);
    if (!strncmp(path, editor->folder, length) && path[length] == '/') path += length + 1;
    wu_place place = {wu_arena_format(&state->arena, "%s", path), error->place.line, 1};
    // The sandbox's own advice is to wait, which only a game's scripts can.
    const char *message = wu_equal(error->id, "script-steps")
                              ? "this ran over its limit of steps; end the loop, or do less at once"
                              : error->message;
    const char *text = wu_arena_format(&editor->frame, "%s:%d: %s", path, place.line, message);
    add_line(state, text, place);
    editor_notice(editor, GUI_ERROR, "%s", text);
    editor_show_pane(editor, pane_name);
}

void extend_clear_log(extend_state *state) {
    while (state->log.count) drop_line(state, state->log.count - 1);
    free(state->log.items);
    memset(&state->log, 0, sizeof state->log);
}

static void draw(wu_editor *editor, const editor_pane *pane) {
    extend_state *state = pane->context;
    if (gui_small_button("Clear")) extend_clear_log(state);
    gui_tip("Empties this list, as saving a script does.");
    for (int i = state->log.count; i--;) {
        extend_line line = state->log.items[i];
        if (!line.place.path) {
            gui_text("%s", line.text);
            continue;
        }
        gui_push_number(i);
        gui_push_text_color(gui_color(GUI_ERROR));
        bool is_clicked = gui_selectable(line.text, false);
        gui_pop_text_color();
        gui_name_last("extension error");
        gui_tip("Goes to that line. Saving the file loads the extensions again.");
        gui_pop_id();
        if (is_clicked && line.place.line) editor_reveal_place(editor, line.place);
    }
}

static bool has_lines(wu_editor *editor, const editor_pane *pane) {
    return ((const extend_state *)pane->context)->log.count > 0;
}

void extend_add_log_pane(extend_state *state) {
    state->log_panes[0] = (editor_pane){
        pane_name, EDITOR_BOTTOM, "Errors in the game's editor/*.lua, and what they print.",
        draw,      has_lines,     state};
    editor_add_panes(state->editor, state->log_panes);
}
