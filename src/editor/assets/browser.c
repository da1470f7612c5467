// The pane of assets: one folder at a time, or all that a search finds.
#include "editor/assets/assets.h"
#include "editor/assets/preview.h"
#include "editor/grid/grid.h"
#include "editor/parts.h"
#include "editor/references/references.h"
#include "tools/inspect/slots.h"

#include <math.h>
#include <stdlib.h>

enum { TILE = 76 };

typedef struct {
    const char *path;
    bool is_folder;
} entry;

typedef struct {
    entry *items;
    int count;
} entries;

static void close_browser(wu_editor *editor, void *state) {
    asset_browser *browser = state;
    free(browser->makers.items);
    wu_arena_free(&browser->arena);
}

const editor_part assets_part = {"assets", sizeof(asset_browser), .close = close_browser};

static wu_inspection inspection_of(wu_editor *editor) {
    return (wu_inspection){&editor->frame, editor->project};
}

static wu_paths all_files(wu_editor *editor, const char *family) {
    wu_inspection inspection = inspection_of(editor);
    wu_paths assets = wu_files_of_family(&inspection, *family ? family : NULL);
    if (*family) return assets;
    int stock = wu_count_stock_files(&inspection);
    wu_paths all = {WU_NEW(&editor->frame, const char *, editor->files.count + assets.count + 1)};
    for (int i = 0; i < editor->files.count; i++) all.items[all.count++] = editor->files.items[i];
    for (int i = 0; i < assets.count; i++)
        if (i >= assets.count - stock) all.items[all.count++] = assets.items[i];
    return all;
}

static void add_folder(wu_editor *editor, entries *found, const char *path, size_t length) {
    for (int i = found->count; i--;)
        if (strncmp(found->items[i].path, path, length) == 0 && !found->items[i].path[length])
            return;
    found->items[found->count++] = (entry){wu_arena_text(&editor->frame, path, length), true};
}

static bool is_searching(const asset_browser *browser) {
    return *browser->search || *browser->family;
}

static entries list_entries(wu_editor *editor, const asset_browser *browser) {
    wu_paths files = all_files(editor, browser->family);
    entries found = {WU_NEW(&editor->frame, entry, files.count + 1)};
    bool searches = is_searching(browser);
    const char *prefix =
        *browser->folder ? wu_arena_format(&editor->frame, "%s/", browser->folder) : "";
    size_t length = strlen(prefix);
    for (int pass = searches; pass < 2; pass++)
        for (int i = 0; i < files.count; i++) {
            const char *path = files.items[i];
            if (searches ? !editor_matches(path, browser->search)
                         : strncmp(path, prefix, length) != 0)
                continue;
            const char *slash = searches ? NULL : strchr(path + length, '/');
            if (slash && !pass) add_folder(editor, &found, path, (size_t)(slash - path));
            if (!slash && pass) found.items[found.count++] = (entry){path};
        }
    return found;
}

static void draw_icon(wu_editor *editor, entry one, gui_box box) {
    const gui_picture *picture = one.is_folder ? NULL : editor->hooks.thumbnail(editor, one.path);
    float side = box.height;
    if (picture) {
        gui_draw_picture(picture, preview_fit(box, picture->width, picture->height), WU_WHITE);
    } else if (one.is_folder) {
        wu_color color = {200, 168, 96, 255};
        gui_fill_box(
            (gui_box){box.x + side * 0.1F, box.y + side * 0.18F, side * 0.36F, side * 0.2F}, color,
            2);
        gui_fill_box(
            (gui_box){box.x + side * 0.1F, box.y + side * 0.28F, side * 0.8F, side * 0.54F}, color,
            2);
    } else {
        gui_box page = {box.x + side * 0.2F, box.y + side * 0.1F, side * 0.6F, side * 0.8F};
        gui_draw_box(page, gui_color(GUI_DIM), 2, 1);
        for (int i = 1; i < 4; i++)
            gui_fill_box((gui_box){page.x + page.width * 0.2F, page.y + page.height * (float)i / 4,
                                   page.width * 0.6F, 1},
                         gui_color(GUI_DIM), 0);
    }
}

static gui_shade shade_of(wu_editor *editor, entry one) {
    size_t length = strlen(one.path);
    gui_shade shade = strncmp(one.path, "stock", 5) == 0 ? GUI_DIM : GUI_TEXT;
    for (int i = 0; i < editor->problems.count; i++) {
        const wu_problem *problem = &editor->problems.items[i];
        const char *path = problem->place.path;
        if (!path || strncmp(path, one.path, length) != 0 || (path[length] && path[length] != '/'))
            continue;
        if (!problem->warning) return GUI_ERROR;
        shade = GUI_WARNING;
    }
    return shade;
}

static void heed_mouse_on_folder(wu_editor *editor, asset_browser *browser, const char *path) {
    if (gui_is_hovered() && gui_mouse_now().released[GUI_LEFT] &&
        !gui_mouse_now().dragging[GUI_LEFT])
        snprintf(browser->folder, sizeof browser->folder, "%s", path);
    const char *dropped = gui_drop_target("asset");
    if (dropped)
        references_offer_move(editor, dropped,
                              wu_path_join(&editor->frame, path, wu_path_name(dropped)));
    if (!gui_begin_context_menu("folder")) return;
    if (gui_menu_item("Find references", NULL, false, true))
        references_show(editor, wu_arena_format(&editor->frame, "%s/", path));
    if (gui_menu_item("Rename or move the folder", NULL, false, true))
        references_offer_move(editor, path, path);
    gui_end_popup();
}

static void heed_mouse(wu_editor *editor, asset_browser *browser, entry one) {
    if (one.is_folder) {
        heed_mouse_on_folder(editor, browser, one.path);
        return;
    }
    if (gui_was_clicked(GUI_LEFT) || gui_was_clicked(GUI_RIGHT))
        snprintf(browser->chosen, sizeof browser->chosen, "%s", one.path);
    if (gui_was_double_clicked()) editor_open(editor, one.path);
    gui_drag_source("asset", one.path, wu_path_name(one.path));
    gui_tip(one.path);
    if (!gui_begin_context_menu("file")) return;
    if (gui_menu_item("Open", NULL, false, true)) editor_open(editor, one.path);
    editor_menu_item(editor, "Open the asset as text");
    if (gui_menu_item("Copy its path", NULL, false, true)) gui_set_clipboard(one.path);
    editor_menu_item(editor, "Find references");
    gui_separator();
    editor_menu_item(editor, "Rename or move the asset");
    editor_menu_item(editor, "Duplicate the asset");
    editor_menu_item(editor, "Make my own copy");
    editor_menu_item(editor, "Delete the asset");
    gui_end_popup();
}

static void draw_entry(wu_editor *editor, asset_browser *browser, entry one, gui_box box,
                       bool as_tile) {
    const char *name = wu_path_name(one.path);
    gui_move_to((wu_pair){box.x, box.y});
    gui_space(box.width, box.height);
    gui_name_last(name);
    if (wu_equal(browser->chosen, one.path)) gui_fill_box(box, EDITOR_CHOSEN, 3);
    else if (gui_is_hovered()) gui_fill_box(box, gui_color(GUI_RAISED), 3);
    gui_push_id(one.path);
    heed_mouse(editor, browser, one);
    gui_pop_id();
    size_t length = strcspn(name, ".");
    const char *stem = wu_arena_text(&editor->frame, name, length);
    wu_pair size = gui_text_size(stem),
            at = {box.x + box.height + 6, box.y + (box.height - size.y) / 2};
    float side = as_tile ? box.height - size.y - 8 : box.height - 2;
    if (as_tile) at = (wu_pair){box.x + fmaxf((box.width - size.x) / 2, 2), box.y + side + 5};
    gui_push_clip((gui_box){box.x, box.y, box.width - 2, box.height});
    draw_icon(editor, one,
              (gui_box){box.x + (as_tile ? (box.width - side) / 2 : 2),
                        box.y + (as_tile ? 3.0F : 1.0F), side, side});
    gui_draw_text(at, gui_color(shade_of(editor, one)), 1, stem);
    const char *folder = is_searching(browser) ? wu_path_folder(&editor->frame, one.path) : "";
    if (!as_tile)
        gui_draw_text((wu_pair){at.x + size.x, at.y}, gui_color(GUI_DIM), 1,
                      wu_arena_format(&editor->frame, "%s   %s", name + length, folder));
    gui_pop_clip();
}

static void draw_entries(wu_editor *editor, asset_browser *browser, bool as_tiles) {
    entries found = list_entries(editor, browser);
    gui_box room = gui_room();
    int columns = as_tiles ? (int)fmaxf(room.width / TILE, 1) : 1;
    float width = floorf(room.width / (float)columns),
          height = as_tiles ? TILE + 6 : gui_row_height();
    gui_rows rows = gui_begin_rows((found.count + columns - 1) / columns, height);
    for (int i = rows.first * columns; i < rows.end * columns && i < found.count; i++) {
        int row = i / columns;
        draw_entry(editor, browser, found.items[i],
                   (gui_box){room.x + (float)(i % columns) * width, room.y + (float)row * height,
                             width, height},
                   as_tiles);
    }
    gui_end_rows(rows);
    if (!found.count) gui_shaded_text(GUI_DIM, "No files.");
}

static void choose_family(wu_editor *editor, asset_browser *browser) {
    if (gui_tool(*browser->family ? browser->family : "All", "kind", *browser->family))
        gui_open_popup("kinds");
    gui_tip("Show only one kind of file");
    if (!gui_begin_popup("kinds")) return;
    if (gui_selectable("All", !*browser->family)) browser->family[0] = 0;
    wu_inspection inspection = inspection_of(editor);
    json_t *seen = json_object();
    const wu_registered *each;
    for (int i = 0; (each = wu_next(&editor->project->registry, "asset kind", &i));) {
        const char *family = ((const wu_asset_kind *)each->item)->family;
        if (json_object_get(seen, family) || !wu_files_of_family(&inspection, family).count)
            continue;
        json_object_set_new(seen, family, json_true());
        if (gui_selectable(family, wu_equal(family, browser->family)))
            snprintf(browser->family, sizeof browser->family, "%s", family);
    }
    json_decref(seen);
    gui_end_popup();
}

static void draw_tools(wu_editor *editor, asset_browser *browser, bool as_tiles) {
    if (gui_tool("+", "new", false)) gui_open_popup("new");
    gui_tip("Make a new file");
    if (gui_begin_popup("new")) {
        for (int i = 0; i + 1 < browser->makers.count; i++)
            editor_menu_item(editor, browser->makers.items[i].name);
        gui_end_popup();
    }
    gui_same_line();
    if (gui_tool("▦", "thumbnails", as_tiles))
        json_object_set_new(editor_memory(editor, "assets"), "tiles", json_boolean(!as_tiles));
    gui_tip("Large thumbnails, or a list");
    gui_same_line();
    choose_family(editor, browser);
    gui_same_line();
    gui_next_width(0);
    gui_text_field("##search", browser->search, sizeof browser->search, "Search", 0);
    gui_tip("Finds files in all folders by any words of their paths");
    if (!*browser->folder || is_searching(browser)) return;
    if (gui_selectable(wu_arena_format(&editor->frame, "←  %s###up", browser->folder), false))
        snprintf(browser->folder, sizeof browser->folder, "%s",
                 wu_path_folder(&editor->frame, browser->folder));
    gui_tip("Up one folder");
}

static void draw_pane(wu_editor *editor, const editor_pane *pane) {
    asset_browser *browser = editor_state(editor, &assets_part);
    bool as_tiles = json_is_true(json_object_get(editor_memory(editor, "assets"), "tiles"));
    draw_tools(editor, browser, as_tiles);
    if (!gui_begin_region("files", 0, 0, 0)) return;
    draw_entries(editor, browser, as_tiles);
    gui_end_region();
}

void editor_add_assets(wu_editor *editor) {
    static const editor_pane panes[] = {
        {"Assets", EDITOR_LOWER_LEFT,
         "The game's files. Double-click one, or drag it into a view or a field.", draw_pane},
        {0}};
    assets_add_commands(editor, editor_add_part(editor, &assets_part));
    editor_add_panes(editor, panes);
}
