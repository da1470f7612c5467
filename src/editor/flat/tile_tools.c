// The brush, the rectangle, the fill, the eraser and the picker.
#include "editor/flat/flat.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PREVIEWED = 4096 };

static wu_rect cell_under(const flat_view *view) {
    wu_pair origin = flat_layer_origin(view), size = flat_cell_size(view);
    return (wu_rect){(int)floorf((view->cursor.x - origin.x) / size.x),
                     (int)floorf((view->cursor.y - origin.y) / size.y), 1, 1};
}

static wu_rect spanned(wu_rect a, wu_rect b) {
    return (wu_rect){(int)wu_min(a.x, b.x), (int)wu_min(a.y, b.y), abs(a.x - b.x) + 1,
                     abs(a.y - b.y) + 1};
}

static gui_box box_of(const flat_view *view, wu_rect cells) {
    wu_pair origin = flat_layer_origin(view), size = flat_cell_size(view);
    return flat_on_screen(
        view, (gui_box){origin.x + (float)cells.x * size.x, origin.y + (float)cells.y * size.y,
                        (float)cells.width * size.x, (float)cells.height * size.y});
}

static void outline(const flat_view *view, wu_rect cells, wu_color color) {
    gui_draw_box(box_of(view, cells), (wu_color){0, 0, 0, 130}, 0, 3);
    gui_draw_box(box_of(view, cells), color, 0, 1);
}

// The brush is tried on an empty layer, which shows edges as they will be.
static void preview(const flat_view *view, wu_rect cells) {
    if ((int64_t)cells.width * cells.height > MOST_PREVIEWED) return;
    wu_painting trial =
        wu_begin_painting(NULL, (wu_rect){0, 0, cells.width + 2, cells.height + 2}, &view->brush);
    trial.from_x = trial.from_y = 1;
    wu_paint_area(&trial, (wu_rect){1, 1, cells.width, cells.height});
    for (int y = 0; y < cells.height; y++)
        for (int x = 0; x < cells.width; x++)
            flat_draw_tile(view, wu_cell_in(&trial.cells, x + 1, y + 1),
                           box_of(view, (wu_rect){cells.x + x, cells.y + y, 1, 1}),
                           flat_faint(WU_WHITE, 200));
    free(trial.cells.items);
}

static bool erases(const flat_view *view) {
    return view->tool == FLAT_ERASER || view->canvas.mouse.control || !view->brush.cells.width;
}

// Rows begin at the origin, so to paint before them all else moves on, and the camera with it.
static void make_room(flat_view *view, wu_rect *cells) {
    int columns = (int)wu_max(-cells->x, 0), rows = (int)wu_max(-cells->y, 0);
    if (erases(view) || (!columns && !rows) || wu_max(columns, rows) > WU_MOST_PAINTED) return;
    wu_pair size = flat_cell_size(view), by = {size.x * (float)columns, size.y * (float)rows};
    wu_shift_scene(view->editor->workspace, view->draft, columns, rows, size);
    view->middle = (wu_pair){view->middle.x + by.x, view->middle.y + by.y};
    view->cursor = (wu_pair){view->cursor.x + by.x, view->cursor.y + by.y};
    wu_rect *moved[] = {cells, &view->drag.first, &view->drag.last};
    for (int i = 0; i < WU_COUNT(moved); i++) moved[i]->x += columns, moved[i]->y += rows;
    editor_status(view->editor, "The scene has moved on by %g, %g to make room.", by.x, by.y);
}

static void paint(flat_view *view, wu_rect cells) {
    static const char *const labels[] = {
        [FLAT_BRUSH] = "Paint", "Paint a rectangle", "Fill", "Erase"};
    flat_drag *drag = &view->drag;
    if (view->tool != FLAT_FILL) make_room(view, &cells);
    wu_rect map = {0, 0, view->stage.map.width, view->stage.map.height};
    wu_painting painting = wu_begin_painting(flat_layer_source(view), map, &view->brush);
    wu_rect from = view->tool == FLAT_RECTANGLE ? cells : drag->first;
    painting.from_x = from.x, painting.from_y = from.y;
    painting.erases = erases(view);
    if (view->tool == FLAT_RECTANGLE) wu_paint_area(&painting, cells);
    else if (view->tool == FLAT_FILL) wu_paint_fill(&painting, cells.x, cells.y, map);
    else wu_paint_line(&painting, drag->last.x, drag->last.y, cells.x, cells.y);
    wu_finish_painting(&painting, view->editor->workspace, view->draft, view->layer);
    wu_label_step(view->editor->workspace, labels[view->tool]);
    drag->last = cells;
}

static void pick(flat_view *view, wu_rect area) {
    if (wu_max(area.width, area.height) > WU_MOST_PAINTED) return;
    wu_cells layer = wu_cells_of(wu_rows_in(flat_layer_source(view)));
    wu_brush brush = {wu_cut_cells(&layer, area)};
    free(layer.items);
    bool is_empty = true;
    for (int i = 0; i < area.width * area.height; i++)
        is_empty &= brush.cells.items[i] == WU_NO_TILE;
    if (is_empty) {
        free(brush.cells.items);
        brush.cells = (wu_cells){0};
    }
    flat_take_brush(view, brush);
}

static void hover(flat_view *view, wu_rect cell, const char *refusal) {
    const gui_mouse *mouse = &view->canvas.mouse;
    bool picks = view->tool == FLAT_PICKER || mouse->pressed[GUI_RIGHT];
    if (refusal && !picks) {
        editor_status(view->editor, "%s", refusal);
        if (mouse->pressed[GUI_LEFT]) editor_notice(view->editor, GUI_WARNING, "%s", refusal);
        return;
    }
    wu_rect shown = cell;
    if (!picks && !erases(view)) {
        if (view->brush.way == WU_BRUSH_STAMP && view->tool == FLAT_BRUSH)
            shown.width = view->brush.cells.width, shown.height = view->brush.cells.height;
        preview(view, shown);
    }
    outline(view, shown, !picks && erases(view) ? gui_color(GUI_ERROR) : WU_WHITE);
    editor_status(view->editor,
                  "Column %d, row %d. Ctrl erases; the right button picks a tile or an area.",
                  cell.x, cell.y);
    if (!mouse->pressed[GUI_LEFT] && !mouse->pressed[GUI_RIGHT]) return;
    view->drag =
        (flat_drag){picks ? FLAT_PICKING : FLAT_PAINTING,
                    mouse->pressed[GUI_LEFT] ? GUI_LEFT : GUI_RIGHT, .first = cell, .last = cell};
    if (!picks && view->tool != FLAT_RECTANGLE) paint(view, cell);
}

void flat_use_tile_tool(flat_view *view) {
    const flat_drag *drag = &view->drag;
    const char *refusal = flat_why_not_paint(view);
    if (!drag->sort) hover(view, cell_under(view), refusal);
    wu_rect cell = cell_under(view), area = spanned(drag->first, cell);
    bool ends = view->canvas.mouse.released[drag->button];
    if (drag->sort == FLAT_PICKING) {
        outline(view, area, gui_color(GUI_ACCENT));
        if (ends) pick(view, area);
    } else if (drag->sort != FLAT_PAINTING || refusal) {
        return;
    } else if (view->tool == FLAT_RECTANGLE) {
        if (!erases(view)) preview(view, area);
        outline(view, area, erases(view) ? gui_color(GUI_ERROR) : WU_WHITE);
        editor_status(view->editor, "%d × %d cells", area.width, area.height);
        if (ends) paint(view, area);
    } else if (view->tool != FLAT_FILL && (cell.x != drag->last.x || cell.y != drag->last.y)) {
        paint(view, cell);
    }
}
