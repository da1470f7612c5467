#include "tools/scenes/painting.h"

#include "assets/map.h"
#include "base/text.h"

#include <stdlib.h>

typedef struct {
    int x, y;
} spot;

static void grow(wu_cells *cells, int width, int height) {
    if (width <= cells->width && height <= cells->height) return;
    wu_cells grown = wu_cut_cells(cells, (wu_rect){0, 0, (int)wu_max(width, cells->width),
                                                   (int)wu_max(height, cells->height)});
    free(cells->items);
    *cells = grown;
}

wu_painting wu_begin_painting(const json_t *layer, wu_rect least, const wu_brush *brush) {
    wu_painting painting = {wu_cells_of(wu_rows_in(layer)), brush};
    if (!json_array_size(wu_rows_in(layer)) && !json_object_get(layer, "size"))
        grow(&painting.cells, least.width, least.height);
    return painting;
}

static int wrapped(int value, int size) {
    return (value % size + size) % size;
}

static bool has_edges(const wu_brush *brush) {
    return brush->way == WU_BRUSH_EDGES && brush->cells.width == 3 && brush->cells.height == 3;
}

static bool is_of_brush(const wu_brush *brush, uint32_t cell) {
    for (int i = 0; cell != WU_NO_TILE && i < brush->cells.width * brush->cells.height; i++)
        if (brush->cells.items[i] == cell) return true;
    return false;
}

// Ground runs on past the layer's sides and its bottom, and has a top wherever it ends.
static bool is_joined(const wu_painting *painting, int x, int y) {
    if (x < 0 || x >= painting->cells.width || y >= painting->cells.height) return true;
    uint32_t cell = wu_cell_in(&painting->cells, x, y);
    for (const char *text = painting->brush->joins; *text;)
        if (wu_next_character(&text) == cell) return true;
    return is_of_brush(painting->brush, cell);
}

static void mend_edge(wu_painting *painting, int x, int y) {
    if (!is_of_brush(painting->brush, wu_cell_in(&painting->cells, x, y))) return;
    bool left = is_joined(painting, x - 1, y), right = is_joined(painting, x + 1, y);
    int column = left == right ? 1 : left ? 2 : 0;
    int row = !is_joined(painting, x, y - 1) ? 0 : is_joined(painting, x, y + 1) ? 1 : 2;
    uint32_t piece = wu_cell_in(&painting->brush->cells, column, row);
    if (piece != WU_NO_TILE) painting->cells.items[y * painting->cells.width + x] = piece;
}

// Scattering goes by the place alone, so that going over a cell again does not change it.
static uint32_t tile_for(const wu_painting *painting, int x, int y) {
    const wu_cells *cells = &painting->brush->cells;
    if (has_edges(painting->brush)) return wu_cell_in(cells, 1, 1);
    if (painting->brush->way != WU_BRUSH_SCATTER)
        return wu_cell_in(cells, wrapped(x - painting->from_x, cells->width),
                          wrapped(y - painting->from_y, cells->height));
    uint32_t mixed = ((uint32_t)x * 0x9E3779B1U) ^ ((uint32_t)y * 0x85EBCA77U);
    mixed = (mixed ^ (mixed >> 15)) * 0x2C1B3C6DU;
    return cells->items[(mixed >> 12) % (uint32_t)(cells->width * cells->height)];
}

static bool erases(const wu_painting *painting) {
    return painting->erases || !painting->brush->cells.width || !painting->brush->cells.height;
}

// A brush's empty cells leave what is there.
static void put(wu_painting *painting, int x, int y) {
    wu_cells *cells = &painting->cells;
    if (x < 0 || y < 0 || x >= cells->width || y >= cells->height) return;
    uint32_t tile = erases(painting) ? WU_NO_TILE : tile_for(painting, x, y);
    if (tile == WU_NO_TILE && !erases(painting)) return;
    cells->items[y * cells->width + x] = tile;
    if (!has_edges(painting->brush)) return;
    static const spot around[] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int i = 0; i < WU_COUNT(around); i++)
        mend_edge(painting, x + around[i].x, y + around[i].y);
}

void wu_paint_area(wu_painting *painting, wu_rect area) {
    int right = (int)wu_min(area.x + area.width, WU_MOST_PAINTED);
    int bottom = (int)wu_min(area.y + area.height, WU_MOST_PAINTED);
    if (right <= wu_max(area.x, 0) || bottom <= wu_max(area.y, 0)) return;
    if (!erases(painting)) grow(&painting->cells, right, bottom);
    for (int y = (int)wu_max(area.y, 0); y < bottom; y++)
        for (int x = (int)wu_max(area.x, 0); x < right; x++) put(painting, x, y);
}

void wu_paint_line(wu_painting *painting, int x, int y, int to_x, int to_y) {
    bool stamps = painting->brush->way == WU_BRUSH_STAMP && !erases(painting);
    const wu_cells *size = stamps ? &painting->brush->cells : &(const wu_cells){1, 1};
    int64_t steps = wu_max(1, wu_max(abs(to_x - x), abs(to_y - y)));
    for (int64_t i = 0; i <= steps; i++) {
        int column = x + (int)wu_divide_down(2 * i * (to_x - x) + steps, 2 * steps);
        int row = y + (int)wu_divide_down(2 * i * (to_y - y) + steps, 2 * steps);
        // Stamps are laid whole, side by side.
        wu_paint_area(painting, (wu_rect){column - wrapped(column - painting->from_x, size->width),
                                          row - wrapped(row - painting->from_y, size->height),
                                          size->width, size->height});
    }
}

void wu_paint_fill(wu_painting *painting, int x, int y, wu_rect bounds) {
    int width = (int)wu_max(bounds.width, painting->cells.width);
    int height = (int)wu_max(bounds.height, painting->cells.height);
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    wu_cells left = wu_cut_cells(&painting->cells, (wu_rect){0, 0, width, height});
    uint32_t like = wu_cell_in(&left, x, y);
    WU_ARRAY(spot) open = {0};
    *WU_PUSH(&open) = (spot){x, y};
    int right = 0, bottom = 0;
    while (open.count) {
        spot at = open.items[--open.count];
        if (at.x < 0 || at.y < 0 || at.x >= width || at.y >= height) continue;
        if (left.items[at.y * width + at.x] != like) continue;
        left.items[at.y * width + at.x] = 0;
        right = (int)wu_max(right, at.x + 1);
        bottom = (int)wu_max(bottom, at.y + 1);
        for (int side = 0; side < WU_SIDES; side++)
            *WU_PUSH(&open) =
                (spot){at.x + wu_neighbour_offsets[side].x, at.y + wu_neighbour_offsets[side].y};
    }
    if (!erases(painting)) grow(&painting->cells, right, bottom);
    for (int i = 0; i < width * height; i++)
        if (!left.items[i]) put(painting, i % width, i / width);
    free(open.items);
    free(left.items);
}
