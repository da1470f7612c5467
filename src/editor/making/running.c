// Starts `windup do`, and reads what it prints.
#include "editor/making/making.h"

#include <stdlib.h>

enum { MOST_LINES = 10000, LONGEST_LINE = 2000 };

static void add_line(making_state *state, const char *text, size_t length) {
    char *line = strndup(text, (size_t)wu_min((int64_t)length, LONGEST_LINE)), *after = line;
    if (!line) abort(); // as wu_alloc does
    gui_shade shade = strstr(line, ": warning: ") ? GUI_WARNING
                      : strstr(line, ": ")        ? GUI_ERROR
                                                  : GUI_TEXT;
    long step = line[0] == '[' ? strtol(line + 1, &after, 10) : 0;
    if (*after == '/' && step > 0) {
        state->step = (int)step;
        state->steps = (int)strtol(after + 1, NULL, 10);
        shade = GUI_DIM;
    }
    if (!strncmp(line, "Would ", strlen("Would "))) shade = GUI_TEXT;
    if (!strncmp(line, "Wrote ", strlen("Wrote "))) shade = GUI_GOOD;
    if (state->lines.count == MOST_LINES) {
        making_line *lines = state->lines.items;
        state->lines.count = MOST_LINES / 2;
        for (int i = 0; i < MOST_LINES / 2; i++) free(lines[i].text);
        memmove(lines, lines + MOST_LINES / 2, sizeof *lines * (MOST_LINES / 2));
    }
    *WU_PUSH(&state->lines) = (making_line){line, shade};
    state->has_new_lines = true;
}

static void take_lines(making_state *state) {
    wu_buffer *unread = &state->unread;
    size_t taken = 0;
    for (const char *end; taken < unread->length &&
                          (end = memchr(unread->bytes + taken, '\n', unread->length - taken));) {
        add_line(state, unread->bytes + taken, (size_t)(end - unread->bytes) - taken);
        taken = (size_t)(end - unread->bytes) + 1;
    }
    unread->length -= taken;
    if (taken) memmove(unread->bytes, unread->bytes + taken, unread->length);
}

void making_follow(wu_editor *editor, making_state *state) {
    if (state->stage != MAKING_RUNNING) return;
    bool goes_on = wu_read_process(&state->process, &state->unread, false);
    take_lines(state);
    state->seconds = gui_seconds() - state->began;
    gui_wake_in(0.05);
    if (goes_on) return;
    int status = wu_end_process(&state->process);
    state->stage = status == 0           ? MAKING_DONE
                   : state->is_cancelled ? MAKING_CANCELLED
                                         : MAKING_FAILED;
    if (state->stage == MAKING_FAILED)
        editor_notice(editor, GUI_ERROR, "\"%s\" %s; see the pane " MAKING_PANE ".", state->name,
                      status < 0 ? "crashed" : "failed");
}

void making_cancel(making_state *state) {
    state->is_cancelled = true;
    wu_stop_process(&state->process);
}

void making_forget_run(making_state *state) {
    if (state->stage == MAKING_RUNNING) {
        making_cancel(state);
        wu_end_process(&state->process);
    }
    while (state->lines.count) free(state->lines.items[--state->lines.count].text);
    free(state->name);
    state->name = NULL;
    state->unread.length = 0;
    state->step = state->steps = 0;
    state->is_cancelled = false;
    state->stage = MAKING_IDLE;
}

static void start(wu_editor *editor, making_state *state) {
    if (state->stage == MAKING_RUNNING || !state->wanted) return;
    making_forget_run(state);
    state->name = state->wanted;
    state->manner = state->wanted_manner;
    state->wanted = NULL;
    const char *program = wu_own_program(&editor->frame);
    const char *words[7] = {program ? program : "windup", "do"}, **next = words + 2;
    if (state->manner) *next++ = state->manner == MAKING_DRY ? "--dry-run" : "--force";
    *next++ = "--";
    *next++ = editor->folder[0] ? editor->folder : ".";
    *next = state->name;
    int cause = wu_start_process(&state->process, words, true);
    if (cause)
        editor_notice(editor, GUI_ERROR, "%s does not start: %s.", words[0], strerror(cause));
    state->stage = cause ? MAKING_FAILED : MAKING_RUNNING;
    state->began = gui_seconds();
    state->seconds = 0;
    editor_show_pane(editor, MAKING_PANE);
    gui_wake_in(0);
}

static void answer_saving(wu_editor *editor, int button, const char *typed, void *state) {
    wu_problems problems = {0};
    if (button == 1 || (button == 0 && wu_save_all(editor->workspace, &problems)))
        start(editor, state);
    editor_report(editor, &problems);
}

static void start_once_saved(wu_editor *editor, making_state *state) {
    if (!json_object_size(wu_unsaved_texts(editor->workspace))) start(editor, state);
    else
        editor_ask(editor, &(editor_question){"Save first?",
                                              "A command sees only what is saved.",
                                              {"Save and run", "Run without saving", "Cancel"},
                                              .answer = answer_saving,
                                              state});
}

static void answer_forcing(wu_editor *editor, int button, const char *typed, void *state) {
    if (button == 0) start_once_saved(editor, state);
}

void making_request(wu_editor *editor, const char *name, making_manner manner) {
    making_state *state = making_state_of(editor);
    free(state->wanted);
    state->wanted = strdup(name);
    state->wanted_manner = manner;
    if (manner != MAKING_FORCED) start_once_saved(editor, state);
    else
        editor_ask(editor,
                   &(editor_question){"Make all anew?",
                                      "Files that you have made or edited are replaced too, if the "
                                      "command writes them. A copy of each goes to .windup/trash/.",
                                      {"Make anew", "Cancel"},
                                      .answer = answer_forcing,
                                      state});
}
