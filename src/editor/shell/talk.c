// The status line's text, notices, and questions.
#include "editor/shell/shell.h"

enum { MOST_NOTICES = 4 };

void editor_status(wu_editor *editor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editor->shell->status, sizeof editor->shell->status, format, arguments);
    va_end(arguments);
}

static void drop_notice(editor_shell *shell, int index) {
    shell_notice *notice = &shell->notices.items[index];
    memmove(notice, notice + 1, (size_t)(--shell->notices.count - index) * sizeof *notice);
}

void editor_notice(wu_editor *editor, gui_shade shade, const char *format, ...) {
    editor_shell *shell = editor->shell;
    shell_notice notice = {.shade = shade};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.text, sizeof notice.text, format, arguments);
    va_end(arguments);
    notice.until = gui_seconds() + (shade == GUI_ERROR ? 10 : shade == GUI_WARNING ? 6 : 3);
    for (int i = shell->notices.count; i--;)
        if (wu_equal(shell->notices.items[i].text, notice.text)) drop_notice(shell, i);
    if (shell->notices.count == MOST_NOTICES) drop_notice(shell, 0);
    *WU_PUSH(&shell->notices) = notice;
    memcpy(shell->last_notice, notice.text, sizeof notice.text);
    gui_wake_in(0);
}

void editor_report(wu_editor *editor, wu_problems *problems) {
    for (int i = 0; i < problems->count && i < MOST_NOTICES; i++) {
        const wu_problem *problem = &problems->items[i];
        const char *path = editor_key_of(editor, problem->place.path);
        const char *line =
            problem->place.line ? wu_arena_format(&editor->frame, ":%d", problem->place.line) : "";
        editor_notice(editor, problem->warning ? GUI_WARNING : GUI_ERROR, "%s%s%s%s", path, line,
                      *path ? ": " : "", problem->message);
    }
    wu_problems_free(problems);
}

void shell_draw_notices(wu_editor *editor, wu_pair corner) {
    editor_shell *shell = editor->shell;
    gui_publish("notice", "%s", shell->last_notice);
    float width = 0;
    for (int i = shell->notices.count; i--;) {
        double left = shell->notices.items[i].until - gui_seconds();
        float own = gui_text_size(shell->notices.items[i].text).x + 20;
        if (left <= 0) drop_notice(shell, i);
        else gui_wake_in(left);
        if (left > 0 && own > width) width = own;
    }
    if (!shell->notices.count || !gui_begin_note("notices", corner, width < 420 ? width : 420))
        return;
    for (int i = 0; i < shell->notices.count; i++) {
        if (i) gui_separator();
        gui_wrapped_text(shell->notices.items[i].shade, "%s", shell->notices.items[i].text);
    }
    gui_end_note();
}

void editor_ask(wu_editor *editor, const editor_question *question) {
    shell_question *own = wu_alloc(sizeof *own);
    own->question = *question;
    const char **texts[] = {&own->question.title,      &own->question.text,
                            &own->question.buttons[0], &own->question.buttons[1],
                            &own->question.buttons[2], &own->question.buttons[3]};
    for (int i = 0; i < WU_COUNT(texts); i++)
        if (*texts[i]) *texts[i] = wu_arena_format(&own->arena, "%s", *texts[i]);
    if (!question->buttons[0]) own->question.buttons[0] = "OK";
    if (question->typed) snprintf(own->typed, sizeof own->typed, "%s", question->typed);
    *WU_PUSH(&editor->shell->questions) = own;
    gui_unsettle();
}

void shell_drop_question(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    shell_question *first = shell->questions.items[0];
    memmove((void *)shell->questions.items, (void *)(shell->questions.items + 1),
            (size_t)--shell->questions.count * sizeof first);
    wu_arena_free(&first->arena);
    free(first);
}

// -1 until one is chosen.
static int draw_buttons(const editor_question *question) {
    int count = 0, chosen = gui_pressed_anywhere("Enter") ? 0 : -1;
    float widths[4], all = -6;
    for (; count < 4 && question->buttons[count]; count++) {
        float width = gui_text_size(question->buttons[count]).x + 24;
        widths[count] = width < 84 ? 84 : width;
        all += widths[count] + 6;
    }
    gui_space(0, 8);
    gui_box room = gui_room();
    gui_move_to((wu_pair){room.x + room.width - all, room.y});
    for (int i = 0; i < count; i++) {
        const char *label = question->buttons[i];
        bool gives_up = count == 1 || wu_equal(label, "Cancel") || wu_equal(label, "Later");
        if (i) gui_same_line();
        if (gui_wide_button(label, widths[i], !i) || (gives_up && gui_pressed_anywhere("Escape")))
            chosen = i;
    }
    return chosen;
}

void shell_draw_question(wu_editor *editor) {
    shell_question *own = editor->shell->questions.count ? editor->shell->questions.items[0] : NULL;
    gui_publish("question", "%s", own ? own->question.title : "");
    if (!own) return;
    const editor_question *question = &own->question;
    char *in_one_line = wu_arena_format(&editor->frame, "%s", question->text ? question->text : "");
    for (char *at = in_one_line; (at = strchr(at, '\n'));) *at = ' ';
    gui_publish("question text", "%s", in_one_line);
    if (!own->is_open) {
        gui_open_popup(question->title);
        gui_take_key();
    }
    own->is_open = gui_begin_dialog(question->title, 480);
    if (!own->is_open) return;
    if (question->text) gui_wrapped_text(GUI_TEXT, "%s", question->text);
    gui_publish("question text", "%s", question->text ? question->text : "");
    if (question->typed) {
        if (gui_is_appearing()) gui_focus_next();
        gui_next_width(0);
        gui_text_field("##answer", own->typed, sizeof own->typed, NULL, GUI_SELECT_ALL);
    }
    int button = draw_buttons(question);
    if (button >= 0) gui_close_popup();
    gui_end_popup();
    if (button < 0) return;
    gui_take_key();
    wu_label_step(editor->workspace, question->title);
    if (question->answer) question->answer(editor, button, own->typed, question->context);
    wu_end_step(editor->workspace, NULL);
    shell_drop_question(editor);
}
