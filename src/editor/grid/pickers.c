// Lists to search: of blocks, names and assets.
#include "editor/grid/inside.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 400, HEIGHT = 300, MOST_UNSORTED = 16 };

static void draw_thumbnail(wu_editor *editor, const char *path, gui_box box) {
    const gui_picture *picture =
        editor->hooks.thumbnail ? editor->hooks.thumbnail(editor, path) : NULL;
    if (!picture || !picture->width || !picture->height) return;
    float scale = fminf(box.width / (float)picture->width, box.height / (float)picture->height);
    float width = (float)picture->width * scale, height = (float)picture->height * scale;
    gui_draw_picture(picture,
                     (gui_box){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2,
                               width, height},
                     WU_WHITE);
}

static int by_letters(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Those whose names match come before those whose helps do, and the very name first of all. A long
// list of blocks is sorted; files and names have the nearest first.
static wu_paths matching(wu_editor *editor, json_t *offers, const char *typed, int flags) {
    wu_paths found = {WU_NEW(&editor->frame, const char *, json_object_size(offers) + 1)};
    bool is_exact = json_object_get(offers, typed);
    if (is_exact) found.items[found.count++] = typed;
    for (int pass = 0; pass < 2; pass++) {
        const char *name;
        json_t *help;
        int first = found.count;
        json_object_foreach (offers, name, help) {
            bool by_name = editor_matches(name, typed);
            if (!wu_equal(name, typed) &&
                (pass ? !by_name && editor_matches(json_string_value(help), typed) : by_name))
                found.items[found.count++] = name;
        }
        if (!(flags & (GRID_OF_ASSETS | GRID_TAKES_ANY)) &&
            json_object_size(offers) > MOST_UNSORTED)
            qsort((void *)(found.items + first), (size_t)(found.count - first), sizeof name,
                  by_letters);
    }
    if (*typed && !is_exact && flags & GRID_TAKES_ANY) found.items[found.count++] = typed;
    return found;
}

static bool draw_offer(wu_editor *editor, const char *name, const char *help, int flags,
                       bool is_chosen, float height) {
    gui_box box = gui_room();
    box.height = height;
    gui_space(box.width, height);
    gui_name_last(name);
    bool is_hovered = gui_is_hovered();
    if (help && *help) gui_tip(help);
    if (is_chosen || is_hovered)
        gui_fill_box(box, is_chosen ? EDITOR_CHOSEN : gui_color(GUI_RAISED), 3);
    float x = box.x + 5, line = gui_text_size("A").y;
    if (flags & GRID_OF_ASSETS) {
        draw_thumbnail(editor, name, (gui_box){box.x + 2, box.y + 2, height - 4, height - 4});
        help = wu_path_folder(&editor->frame, name);
        name = wu_path_name(name);
        x += height;
    }
    gui_draw_text((wu_pair){x, box.y + 2}, gui_color(GUI_TEXT), 1, name);
    if (!help) help = "A new name";
    wu_pair at = height > line * 2 ? (wu_pair){x, box.y + 2 + line}
                                   : (wu_pair){x + gui_text_size(name).x + 12, box.y + 2};
    gui_draw_text(at, gui_color(GUI_DIM), 1, help);
    gui_move_to((wu_pair){box.x, box.y + height});
    return is_hovered && gui_mouse_now().released[GUI_LEFT];
}

static const char *draw_offers(wu_editor *editor, json_t *offers, wu_paths found, int flags,
                               int chosen, bool follows) {
    const char *first_help = json_string_value(json_object_iter_value(json_object_iter(offers)));
    bool has_two_lines =
        flags & GRID_OF_ASSETS || (first_help && *first_help && !(flags & GRID_TAKES_ANY));
    float height = gui_text_size("A").y * (has_two_lines ? 2 : 1) + 5;
    const char *picked = NULL;
    if (!gui_begin_region("offers", WIDTH,
                          fminf(HEIGHT, height * (float)json_object_size(offers) + height * 1.5F),
                          0))
        return NULL;
    float top = (float)chosen * height;
    if (follows) gui_set_scroll(fminf(top, fmaxf(gui_scroll(), top + height * 2 - HEIGHT)));
    gui_rows rows = gui_begin_rows(found.count, height);
    for (int i = rows.first; i < rows.end; i++) {
        const char *name = found.items[i];
        if (draw_offer(editor, name, json_string_value(json_object_get(offers, name)), flags,
                       i == chosen, height))
            picked = name;
    }
    gui_end_rows(rows);
    if (!found.count)
        gui_shaded_text(GUI_DIM, flags & GRID_TAKES_ANY ? "Type a name." : "Nothing fits.");
    gui_end_region();
    return picked;
}

const char *grid_search(wu_editor *editor, json_t *offers, int flags) {
    grid_state *state = editor_state(editor, &grid_part);
    if (gui_is_appearing()) {
        state->search[0] = 0;
        state->chosen = 0;
        gui_focus_next();
    }
    gui_push_text_color(gui_color(GUI_TEXT));
    gui_next_width(WIDTH);
    bool typed = gui_text_field("##search", state->search, sizeof state->search,
                                flags & GRID_TAKES_ANY ? "Search, or type a name" : "Search", 0);
    wu_paths found = matching(editor, offers, state->search, flags);
    int step = gui_pressed_anywhere("Down") - gui_pressed_anywhere("Up");
    state->chosen = typed ? 0 : (int)wu_clamp(state->chosen + step, 0, wu_max(found.count - 1, 0));
    const char *picked = draw_offers(editor, offers, found, flags, state->chosen, step || typed);
    if (!picked && found.count && gui_pressed_anywhere("Enter"))
        picked = found.items[state->chosen];
    gui_pop_text_color();
    if (picked || gui_pressed_anywhere("Escape")) gui_close_popup();
    return picked ? wu_arena_format(&editor->frame, "%s", picked) : NULL;
}

static const char *search_assets(wu_editor *editor, const char *family, const char *path) {
    wu_paths files = wu_files_of_family(&(wu_inspection){&editor->frame, editor->project}, family);
    json_t *offers = json_object();
    for (int i = 0; i < files.count; i++)
        json_object_set_new(offers, files.items[i], json_string(""));
    const char *picked = grid_search(editor, offers, GRID_OF_ASSETS);
    json_decref(offers);
    if (!path || !*path) return picked;
    gui_push_text_color(gui_color(GUI_TEXT));
    if (gui_button("Open")) editor_open(editor, path), gui_close_popup();
    gui_tip(path);
    gui_same_line();
    if (gui_button("None")) picked = "", gui_close_popup();
    gui_tip("Use no file");
    gui_pop_text_color();
    return picked;
}

static const char *dropped_asset(wu_editor *editor, const char *family) {
    const char *dragged = gui_dragged("asset");
    const wu_asset_kind *kind = dragged ? wu_kind_of(editor->project->catalogue, dragged) : NULL;
    if (dragged && family && !(kind && wu_equal(kind->family, family))) return NULL;
    return gui_drop_target("asset");
}

const char *editor_pick_asset(wu_editor *editor, const char *label, const char *family,
                              const char *path) {
    bool is_set = path && *path;
    bool has_picture = is_set && editor->hooks.thumbnail && editor->hooks.thumbnail(editor, path);
    const char *shown = wu_arena_format(&editor->frame, "%s%s", has_picture ? "      " : "",
                                        is_set ? wu_path_name(path) : "none");
    gui_box box = gui_room();
    const char *picked = NULL;
    if (gui_begin_combo(label, shown)) {
        picked = search_assets(editor, family, path);
        gui_end_combo();
    } else {
        gui_tip(is_set ? path : "Choose a file, or drop one here from the assets");
        picked = dropped_asset(editor, family);
    }
    float side = gui_row_height() - 2;
    if (has_picture) draw_thumbnail(editor, path, (gui_box){box.x + 2, box.y + 1, side, side});
    return picked;
}
