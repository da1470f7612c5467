// Brushes that are kept in the game's .brushes.json files.
#include "editor/flat/flat.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PICTURE_SIDE = 96 };

static wu_brush brush_of(const json_t *source) {
    wu_brush brush = {wu_cells_of(wu_rows_in(source))};
    const char *joins = json_string_value(json_object_get(source, "joins"));
    for (int way = 0; way < WU_BRUSH_WAYS; way++)
        if (wu_equal(json_string_value(json_object_get(source, "way")),
                     wu_brush_way_type.choices[way]))
            brush.way = way;
    snprintf(brush.joins, sizeof brush.joins, "%s", joins ? joins : "");
    return brush;
}

static json_t *source_of(const wu_brush *brush) {
    json_t *rows = wu_rows_of(&brush->cells);
    if (brush->way == WU_BRUSH_STAMP) return rows;
    return json_pack("{sssoss*}", "way", wu_brush_way_type.choices[brush->way], "rows", rows,
                     "joins", brush->joins[0] ? brush->joins : NULL);
}

// They go beside the tileset, under its name.
static void save_as(wu_editor *editor, int button, const char *name, void *context) {
    if (button || !*name || !editor->tab || editor->tab->state != context) return;
    flat_view *view = context;
    if (!flat_tileset(view)) return;
    const char *tileset = view->stage.tileset_path;
    int stem = (int)(strlen(tileset) - strlen(".tileset.json"));
    wu_draft *draft =
        wu_draft_of(editor->workspace,
                    wu_arena_format(&editor->frame, "%.*s" WU_BRUSHES_SUFFIX, stem, tileset));
    json_t *source = source_of(&view->brush);
    bool saved = draft->exists
                     ? wu_edit_set(editor->workspace, draft,
                                   wu_pointer_to_key(&editor->frame, "/brushes", name), source)
                     : wu_edit_create(editor->workspace, draft,
                                      json_pack("{sisss{so}}", "format", WU_FORMAT, "tileset",
                                                tileset, "brushes", name, source));
    wu_label_step(editor->workspace, "Keep brush");
    editor_notice(editor, saved ? GUI_GOOD : GUI_ERROR,
                  saved ? "The brush is in %s." : "The brush cannot be put in %s.", draft->path);
}

void flat_save_brush(flat_view *view) {
    editor_ask(view->editor,
               &(editor_question){
                   "Keep brush", "What is it called?", {"Keep", "Cancel"}, "", save_as, view});
}

static void draw_brush_picture(const flat_view *view, const json_t *source) {
    wu_cells cells = wu_cells_of(wu_rows_in(source));
    wu_pair size = flat_cell_size(view);
    float scale =
        fminf(2, PICTURE_SIDE / fmaxf(size.x * (float)cells.width, size.y * (float)cells.height));
    size = (wu_pair){size.x * scale, size.y * scale};
    gui_space(size.x * (float)cells.width, size.y * (float)cells.height);
    gui_box box = gui_last_box();
    for (int y = 0; y < cells.height; y++)
        for (int x = 0; x < cells.width; x++)
            flat_draw_tile(
                view, wu_cell_in(&cells, x, y),
                (gui_box){box.x + (float)x * size.x, box.y + (float)y * size.y, size.x, size.y},
                WU_WHITE);
    free(cells.items);
}

static void draw_set(flat_view *view, wu_draft *draft) {
    wu_editor *editor = view->editor;
    const char *name, *removed = NULL;
    json_t *source;
    bool is_first = true;
    json_object_foreach (json_object_get(draft->root, "brushes"), name, source) {
        if (!json_is_array(wu_rows_in(source))) continue;
        if (!is_first) gui_same_line_if_fits(gui_text_size(name).x + 16);
        is_first = false;
        if (gui_button(name)) flat_take_brush(view, brush_of(source));
        gui_name_place(gui_last_box(), "brush %s", name);
        if (gui_begin_tip()) {
            draw_brush_picture(view, source);
            gui_shaded_text(GUI_DIM, "A brush in %s", draft->path);
            gui_end_tip();
        }
        if (!gui_begin_context_menu(name)) continue;
        if (gui_menu_item("Remove brush", NULL, false, true))
            removed = wu_pointer_to_key(&editor->frame, "/brushes", name);
        gui_end_popup();
    }
    if (removed) wu_edit_remove(editor->workspace, draft, removed);
}

static void draw_ways(flat_view *view) {
    static const char *const labels[WU_BRUSH_WAYS][2] = {
        {"Stamp", "Lays the tiles as they were picked."},
        {"Scatter", "Gives each cell one of the tiles. Shift and a click on a tile adds one."},
        {"Edges",
         "Gives each cell the corner, side or middle that fits. Pick 3 by 3 tiles for it."}};
    wu_brush *brush = &view->brush;
    for (int way = 0; way < WU_BRUSH_WAYS; way++) {
        gui_begin_disabled(way == WU_BRUSH_EDGES &&
                           (brush->cells.width != 3 || brush->cells.height != 3));
        if (gui_tool(labels[way][0], labels[way][0], (int)brush->way == way)) brush->way = way;
        gui_end_disabled();
        gui_tip(labels[way][1]);
        gui_same_line();
    }
    if (gui_tool("Keep…", "Keep", false)) editor_run(view->editor, "Keep brush");
    gui_tip("Keeps this brush under a name, in a file beside the tileset.");
}

void flat_draw_brush_sets(flat_view *view) {
    wu_editor *editor = view->editor;
    draw_ways(view);
    for (int i = 0; i < editor->files.count; i++) {
        if (!wu_ends_with(editor->files.items[i], WU_BRUSHES_SUFFIX)) continue;
        wu_draft *draft = wu_draft_of(editor->workspace, editor->files.items[i]);
        if (!wu_equal(json_string_value(json_object_get(draft->root, "tileset")),
                      view->stage.tileset_path))
            continue;
        gui_push_number(i);
        draw_set(view, draft);
        gui_pop_id();
    }
}
