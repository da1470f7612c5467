// Any text file as plain text, with its problems below. This is how broken JSON gets mended.
#include "editor/assets/assets.h"
#include "editor/grid/grid.h"
#include "editor/parts.h"

#include <stdlib.h>

enum { MOST_PROBLEMS = 4 };

typedef struct {
    wu_buffer text;
    int64_t revision;
    int line; // to go to; or 0
    bool is_loaded;
} text_view;

static const char *start_of_line(const char *text, int line) {
    for (const char *end; line > 1 && (end = strchr(text, '\n')); line--) text = end + 1;
    return text;
}

static void go_to(wu_editor *editor, editor_tab *tab, int line, int column) {
    ((text_view *)tab->state)->line = line;
}

static void draw_problems(wu_editor *editor, editor_tab *tab, const wu_problem *const *problems,
                          int count) {
    text_view *view = tab->state;
    for (int i = 0; i < count; i++) {
        wu_place place = problems[i]->place;
        const char *line = start_of_line(view->text.bytes, place.line);
        gui_push_number(i);
        gui_push_text_color(gui_color(problems[i]->warning ? GUI_WARNING : GUI_ERROR));
        if (gui_selectable(wu_arena_format(&editor->frame, "Line %d: %s###problem", place.line,
                                           problems[i]->message),
                           false))
            view->line = place.line;
        gui_pop_text_color();
        gui_tip("Select that line");
        gui_push_font(GUI_FIXED_FONT);
        if (place.line)
            gui_shaded_text(GUI_DIM, "%.*s", (int)wu_min((int64_t)strcspn(line, "\n"), 200), line);
        gui_pop_font();
        gui_pop_id();
    }
}

static void draw(wu_editor *editor, editor_tab *tab) {
    text_view *view = tab->state;
    wu_draft *draft = tab->draft;
    if (!view->is_loaded || view->revision != draft->revision) {
        const char *text = wu_draft_text(draft);
        view->text.length = 0;
        wu_buffer_add(&view->text, text ? text : "", text ? strlen(text) : 0);
        view->is_loaded = true;
    }
    editor_note_read_only(editor, draft);
    const wu_problem *problems[MOST_PROBLEMS];
    int count = 0;
    for (int i = 0; i < editor->problems.count && count < MOST_PROBLEMS; i++)
        if (wu_equal(editor->problems.items[i].place.path, draft->path))
            problems[count++] = &editor->problems.items[i];
    if (view->line) {
        const char *line = start_of_line(view->text.bytes, view->line);
        int from = (int)(line - view->text.bytes);
        gui_select_text_next(from, from + (int)strcspn(line, "\n"));
        view->line = 0;
    }
    gui_push_font(GUI_FIXED_FONT);
    bool changed = gui_text_area("##text", &view->text, 0, -(float)count * 2 * gui_row_height(),
                                 draft->read_only ? GUI_READ_ONLY : 0);
    gui_pop_font();
    if (changed && wu_edit_text(editor->workspace, draft, view->text.bytes))
        wu_label_step(editor->workspace, "Typing");
    view->revision = draft->revision;
    draw_problems(editor, tab, problems, count);
}

static void close_view(wu_editor *editor, editor_tab *tab) {
    free(((text_view *)tab->state)->text.bytes);
}

bool assets_is_text(const char *path) {
    static const char *const ends[] = {".json", ".lua", ".glsl", ".md",  ".txt", ".replay",
                                       ".tmx",  ".tsx", ".tx",   ".tmj", ".tsj", ".gltf"};
    for (int i = 0; i < WU_COUNT(ends); i++)
        if (wu_ends_with(path, ends[i])) return true;
    return false;
}

// No other view can mend what is not JSON.
static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    if (wu_ends_with(draft->path, ".json") && draft->exists && !draft->root) return 11;
    return assets_is_text(draft->path) ? 2 : 0;
}

const editor_view assets_text_view = {
    "Text", suits, sizeof(text_view), .close = close_view, .draw = draw, .reveal_place = go_to};

void editor_add_text_view(wu_editor *editor) {
    editor_add_view(editor, &assets_text_view);
}
