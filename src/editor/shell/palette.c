// One search field for all commands and files.
#include "editor/shell/shell.h"

#include "base/sort.h"

#include <ctype.h>

typedef struct {
    const char *name;
    const editor_command *command; // NULL for a file
    bool is_enabled;
    int rank;
} match;

typedef WU_ARRAY(match) matches;

static bool starts_with(const char *text, const char *start, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (tolower((unsigned char)text[i]) != tolower((unsigned char)start[i])) return false;
    return true;
}

bool editor_matches(const char *text, const char *typed) {
    for (size_t length; *(typed += strspn(typed, " ")); typed += length) {
        length = strcspn(typed, " ");
        const char *at = text ? text : "";
        while (*at && !starts_with(at, typed, length)) at++;
        if (!*at) return false;
    }
    return true;
}

// Lower is better; -1 is no match.
static int rank_of(const char *name, const char *whole, const char *typed) {
    if (wu_equal_any_case(name, typed) || wu_equal(whole, typed)) return 0;
    if (starts_with(name, typed, strlen(typed))) return 2;
    if (editor_matches(name, typed)) return 4;
    return editor_matches(whole, typed) ? 6 : -1;
}

static int compare_ranks(const void *a, const void *b) {
    return ((const match *)a)->rank - ((const match *)b)->rank;
}

static matches search(wu_editor *editor, const shell_palette *palette) {
    matches found = {0};
    shell_commands all = shell_list_commands(editor);
    for (int i = 0; i < all.count && !palette->files_only; i++) {
        const editor_command *command = all.items[i];
        const char *whole = wu_arena_format(&editor->frame, "%s %s", command->name,
                                            command->help ? command->help : "");
        int rank = rank_of(command->name, whole, palette->typed);
        bool is_enabled = rank >= 0 && shell_is_enabled(editor, command);
        if (rank == 6) rank++;
        if (rank >= 0)
            *WU_PUSH(&found) =
                (match){command->name, command, is_enabled, rank + (rank && !is_enabled)};
    }
    for (int i = 0; i < editor->files.count; i++) {
        const char *path = editor->files.items[i];
        int rank = rank_of(wu_path_name(path), path, palette->typed);
        if (rank >= 0)
            *WU_PUSH(&found) = (match){path, NULL, true, rank + (rank == 2 || rank == 4)};
    }
    wu_sort(found.items, found.count, sizeof *found.items, compare_ranks, NULL);
    return found;
}

static bool draw_match(wu_editor *editor, const match *each, bool is_current) {
    gui_box row = gui_room();
    const char *name = each->command ? each->name : wu_path_name(each->name);
    const char *aside =
        each->command ? each->command->help : wu_path_folder(&editor->frame, each->name);
    const char *keys = each->command && each->command->shortcut ? each->command->shortcut : "";
    bool clicked = gui_selectable(wu_arena_format(&editor->frame, "##%s", each->name), is_current);
    float end = row.x + row.width - gui_text_size(keys).x - 4;
    gui_draw_text((wu_pair){end, row.y}, gui_color(GUI_ACCENT), 1, keys);
    gui_push_clip((gui_box){row.x, row.y - 2, end - row.x - 12, 22});
    gui_draw_text((wu_pair){row.x + 4, row.y}, gui_color(each->is_enabled ? GUI_TEXT : GUI_DIM), 1,
                  name);
    float x = gui_text_size(name).x + 20;
    if (aside)
        gui_draw_text((wu_pair){row.x + (x < 190 ? 190 : x), row.y}, gui_color(GUI_DIM), 1, aside);
    gui_pop_clip();
    return clicked;
}

static const match *draw_matches(wu_editor *editor, const matches *found) {
    shell_palette *palette = &editor->shell->palette;
    const float height = gui_text_size("M").y + 4,
                seen = height * (float)wu_clamp(found->count, 1, 16);
    int step = gui_pressed_anywhere("Down") - gui_pressed_anywhere("Up") +
               15 * (gui_pressed_anywhere("PageDown") - gui_pressed_anywhere("PageUp"));
    palette->row = (int)wu_max(wu_min(palette->row + step, found->count - 1), 0);
    const match *chosen =
        found->count && gui_pressed_anywhere("Enter") ? &found->items[palette->row] : NULL;
    if (!gui_begin_region("matches", 0, seen, 0)) return chosen;
    float top = height * (float)palette->row;
    if ((step || !palette->row) && top < gui_scroll() && gui_idle_seconds() < 0.1)
        gui_set_scroll(top);
    if (step && top + height > gui_scroll() + seen) gui_set_scroll(top + height - seen);
    gui_rows rows = gui_begin_rows(found->count, height);
    for (int i = rows.first; i < rows.end; i++) {
        gui_push_number(i);
        if (draw_match(editor, &found->items[i], i == palette->row)) chosen = &found->items[i];
        gui_pop_id();
    }
    gui_end_rows(rows);
    if (!found->count) gui_shaded_text(GUI_DIM, "Nothing has that name.");
    gui_end_region();
    return chosen;
}

void shell_draw_palette(wu_editor *editor) {
    shell_palette *palette = &editor->shell->palette;
    if (palette->is_wanted) gui_open_popup("palette");
    palette->is_wanted = false;
    if (!gui_begin_sheet("palette", 680)) return;
    if (gui_is_appearing()) gui_focus_next();
    gui_next_width(0);
    if (gui_text_field("##search", palette->typed, sizeof palette->typed,
                       palette->files_only ? "Search files" : "Search commands and files", 0))
        palette->row = 0;
    gui_space(0, 2);
    matches found = search(editor, palette);
    const match *chosen = draw_matches(editor, &found);
    if (found.count)
        gui_publish("palette", "%s%s", found.items[palette->row].name,
                    found.items[palette->row].is_enabled ? "" : " (disabled)");
    if (chosen || gui_pressed_anywhere("Enter")) {
        gui_take_key();
        gui_close_popup();
    }
    gui_end_popup();
    if (chosen && !chosen->is_enabled)
        editor_notice(editor, GUI_WARNING, "\"%s\" has nothing to work on now.", chosen->name);
    else if (chosen && chosen->command) editor_run(editor, chosen->name);
    else if (chosen) editor_open(editor, chosen->name);
    free(found.items);
}
