// What the run has printed and what went wrong, and a line for Lua.
#include "editor/play/inside.h"

typedef struct {
    const wu_mark *mark;
    const char *text; // up to the end of its line
    bool is_first;
} log_line;

typedef WU_ARRAY(log_line) log_lines;

static void add_lines(log_lines *lines, const wu_mark *mark, const char *text) {
    for (const char *at = text; at; at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL)
        if (*at || at == text) *WU_PUSH(lines) = (log_line){mark, at, at == mark->text};
}

static void draw_line(wu_editor *editor, wu_playtest *test, const log_line *line) {
    const wu_mark *mark = line->mark;
    const char *place =
        line->is_first && mark->place.line ? play_place_text(editor, mark->place) : "";
    const char *text = wu_arena_format(
        &editor->frame, "%-8s %s%s%.*s", line->is_first ? play_clock_text(editor, mark->tick) : "",
        place, place[0] ? ": " : "", (int)strcspn(line->text, "\n"), line->text);
    wu_color color = play_mark_color(mark->sort);
    if (!line->is_first || mark->tick > wu_tick(wu_playtest_world(test))) color.a = 130;
    // A script may print "##", so the text is no label.
    bool clicked = gui_selectable("##line", false);
    gui_box row = gui_last_box();
    gui_draw_text((wu_pair){row.x + 4, row.y + (row.height - gui_text_size("A").y) / 2}, color, 1,
                  text);
    gui_name_place(row, "%.*s", (int)strcspn(line->text, "\n\t"), line->text);
    gui_tip(wu_arena_format(&editor->frame, "%s\n\nA click goes to this tick%s.", mark->text,
                            mark->place.path ? ", and a double click to the file" : ""));
    if (gui_was_double_clicked() && mark->place.path) editor_reveal_place(editor, mark->place);
    else if (clicked) wu_playtest_seek(test, mark->tick);
}

static void draw_lines(wu_editor *editor, play_state *state) {
    play_run *run = state->run;
    log_lines lines = {0};
    for (int i = 0; i < run->test.chronicle.marks.count; i++) {
        const wu_mark *mark = &run->test.chronicle.marks.items[i];
        if (mark->sort == WU_MARK_EVENT ||
            (state->log_search[0] && !editor_matches(mark->text, state->log_search)))
            continue;
        add_lines(&lines, mark, mark->text);
        add_lines(&lines, mark, mark->details);
    }
    gui_push_font(GUI_FIXED_FONT);
    gui_rows rows = gui_begin_rows(lines.count, 0);
    for (int i = rows.first; i < rows.end; i++) {
        gui_push_number(i);
        draw_line(editor, &run->test, &lines.items[i]);
        gui_pop_id();
    }
    gui_end_rows(rows);
    gui_pop_font();
    if (lines.count != run->lines_logged) gui_scroll_here();
    run->lines_logged = lines.count;
    free(lines.items);
}

void play_draw_log(wu_editor *editor, const editor_pane *pane) {
    play_state *state = play_state_of(editor);
    if (gui_begin_region("lines", 0, -gui_row_height() - 4, 0)) {
        draw_lines(editor, state);
        gui_end_region();
    }
    if (state->run->types_on) gui_focus_next();
    gui_next_width(-130);
    state->run->types_on =
        gui_text_field("##lua", state->command, sizeof state->command, "Lua", GUI_ON_ENTER) &&
        state->command[0];
    gui_tip("Enter runs it between two ticks. It is recorded, so the run still replays.");
    if (state->run->types_on) {
        wu_playtest_command(&state->run->test, state->command);
        state->command[0] = 0;
    }
    gui_same_line();
    gui_next_width(-1);
    gui_text_field("##find", state->log_search, sizeof state->log_search, "Search", 0);
    gui_tip("Shows only the lines that have these words.");
}
