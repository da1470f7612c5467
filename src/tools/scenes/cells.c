// Between a layer's rows of text and a grid of characters.
#include "tools/scenes/painting.h"

#include "assets/rows.h"
#include "tools/scenes/placing.h"

#include <math.h>
#include <stdlib.h>

static const char *row_in(const json_t *rows, int y) {
    const char *text = json_string_value(json_array_get(rows, (size_t)y));
    return text ? text : "";
}

wu_cells wu_cells_of(const json_t *rows) {
    wu_cells cells = {0, (int)json_array_size(rows)};
    for (int y = 0; y < cells.height; y++)
        cells.width = (int)wu_max(cells.width, wu_count_characters(row_in(rows, y)));
    if ((int64_t)cells.width * cells.height > (int64_t)WU_MOST_PAINTED * WU_MOST_PAINTED)
        return (wu_cells){0};
    cells.items = wu_alloc(sizeof *cells.items * ((size_t)cells.width * cells.height + 1));
    for (int y = 0; y < cells.height; y++) {
        const char *text = row_in(rows, y);
        for (int x = 0; x < cells.width; x++) {
            uint32_t cell = *text ? wu_next_character(&text) : WU_NO_TILE;
            cells.items[y * cells.width + x] = cell == ' ' ? WU_NO_TILE : cell;
        }
    }
    return cells;
}

uint32_t wu_cell_in(const wu_cells *cells, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < cells->width && y < cells->height;
    return inside ? cells->items[y * cells->width + x] : WU_NO_TILE;
}

wu_cells wu_cut_cells(const wu_cells *cells, wu_rect area) {
    wu_cells cut = {area.width, area.height,
                    wu_alloc(sizeof *cut.items * ((size_t)area.width * area.height + 1))};
    for (int y = 0; y < cut.height; y++)
        for (int x = 0; x < cut.width; x++)
            cut.items[y * cut.width + x] = wu_cell_in(cells, area.x + x, area.y + y);
    return cut;
}

// It is no shorter than `least`, and keeps the spaces that `old` has for empty cells.
static json_t *row_of(const wu_cells *cells, int y, const char *old, int least) {
    int length = cells->width;
    while (length > least && wu_cell_in(cells, length - 1, y) == WU_NO_TILE) length--;
    wu_buffer text = {0};
    for (int x = 0; x < wu_max(length, least); x++) {
        uint32_t was = *old ? wu_next_character(&old) : WU_NO_TILE, now = wu_cell_in(cells, x, y);
        wu_buffer_add_character(&text, was == ' ' && now == WU_NO_TILE ? was : now);
    }
    json_t *row = json_string(text.bytes ? text.bytes : "");
    free(text.bytes);
    return row;
}

json_t *wu_rows_of(const wu_cells *cells) {
    json_t *rows = json_array();
    for (int y = 0; y < cells->height; y++)
        json_array_append_new(rows, row_of(cells, y, "", cells->width));
    return rows;
}

json_t *wu_rows_in(const json_t *layer) {
    return json_is_array(layer) ? (json_t *)layer : json_object_get(layer, "rows");
}

// Rows of one length stay so, and ragged ones grow one by one.
static json_t *rows_like(const json_t *old, const wu_cells *cells) {
    bool even = true;
    for (int y = 1; y < (int)json_array_size(old); y++)
        even &= wu_count_characters(row_in(old, y)) == wu_count_characters(row_in(old, 0));
    json_t *rows = json_array();
    for (int y = 0; y < cells->height; y++) {
        const char *text = row_in(old, y);
        json_array_append_new(
            rows, row_of(cells, y, text, even ? cells->width : wu_count_characters(text)));
    }
    return rows;
}

// An empty cell cannot have links.
static json_t *links_on(const json_t *old, const wu_cells *tiles) {
    wu_cells links = wu_cells_of(old);
    for (int i = 0; i < links.width * links.height; i++)
        if (wu_cell_in(tiles, i % links.width, i / links.width) == WU_NO_TILE)
            links.items[i] = WU_NO_TILE;
    json_t *rows = rows_like(old, &links);
    free(links.items);
    return rows;
}

static const char *rows_pointer(wu_arena *arena, const json_t *layer, int index) {
    return wu_arena_format(arena, "/layers/%d%s", index, json_is_array(layer) ? "" : "/rows");
}

void wu_finish_painting(wu_painting *painting, wu_workspace *workspace, wu_draft *draft,
                        int layer) {
    wu_arena scratch = {0};
    const json_t *source = json_array_get(json_object_get(draft->root, "layers"), (size_t)layer);
    const json_t *old = wu_rows_in(source), *links = json_object_get(source, "links");
    bool has_tiles = json_array_size(old) > 0;
    for (int i = 0; !has_tiles && i < painting->cells.width * painting->cells.height; i++)
        has_tiles = painting->cells.items[i] != WU_NO_TILE;
    if (source && has_tiles && painting->cells.height >= (int)json_array_size(old)) {
        if (json_is_array(links))
            wu_edit_set(workspace, draft, wu_arena_format(&scratch, "/layers/%d/links", layer),
                        links_on(links, &painting->cells));
        wu_edit_set(workspace, draft, rows_pointer(&scratch, source, layer),
                    rows_like(old, &painting->cells));
    }
    free(painting->cells.items);
    wu_arena_free(&scratch);
}

static json_t *shifted_rows(const json_t *old, int columns, int rows) {
    wu_cells cells = wu_cells_of(old);
    wu_cells moved = wu_cut_cells(
        &cells, (wu_rect){-columns, -rows, cells.width + columns, cells.height + rows});
    json_t *shifted = wu_rows_of(&moved);
    free(cells.items);
    free(moved.items);
    return shifted;
}

static void add_to(wu_workspace *workspace, wu_draft *draft, const char *pointer, wu_pair by) {
    if (by.x != 0 || by.y != 0)
        wu_edit_set(workspace, draft, pointer,
                    wu_moved_place(wu_value_at(draft->root, pointer), by.x, by.y));
}

static void shift_layer(wu_workspace *workspace, wu_draft *draft, int index, wu_pair cells,
                        wu_pair by) {
    wu_arena scratch = {0};
    const char *pointer = wu_pointer_to_item(&scratch, "/layers", index);
    const json_t *layer = wu_value_at(draft->root, pointer);
    if (json_object_get(layer, "image")) {
        const json_t *given = json_object_get(layer, "parallax");
        wu_pair parallax = given ? wu_pair_of(given) : (wu_pair){1, 1};
        add_to(workspace, draft, wu_pointer_to_key(&scratch, pointer, "offset"),
               (wu_pair){roundf(by.x * parallax.x), roundf(by.y * parallax.y)});
    }
    if (json_object_get(layer, "size"))
        add_to(workspace, draft, wu_pointer_to_key(&scratch, pointer, "size"), cells);
    if (json_array_size(json_object_get(layer, "links")))
        wu_edit_set(workspace, draft, wu_pointer_to_key(&scratch, pointer, "links"),
                    shifted_rows(json_object_get(layer, "links"), (int)cells.x, (int)cells.y));
    if (json_array_size(wu_rows_in(layer)))
        wu_edit_set(workspace, draft, rows_pointer(&scratch, layer, index),
                    shifted_rows(wu_rows_in(layer), (int)cells.x, (int)cells.y));
    wu_arena_free(&scratch);
}

void wu_shift_scene(wu_workspace *workspace, wu_draft *draft, int columns, int rows, wu_pair cell) {
    wu_pair cells = {(float)columns, (float)rows}, by = {cell.x * cells.x, cell.y * cells.y};
    for (int i = 0; i < (int)json_array_size(json_object_get(draft->root, "layers")); i++)
        shift_layer(workspace, draft, i, cells, by);
    wu_arena scratch = {0};
    for (int i = 0; i < (int)json_array_size(json_object_get(draft->root, "entities")); i++)
        wu_move_placed(workspace, draft, wu_pointer_to_item(&scratch, "/entities", i), by.x, by.y);
    wu_arena_free(&scratch);
}
