// Paints the rows of a scene's layers. Only the rows that change are written.
#ifndef WU_TOOLS_SCENES_PAINTING_H
#define WU_TOOLS_SCENES_PAINTING_H

#include "assets/image.h"
#include "logic/brushes.h"
#include "tools/workspace/workspace.h"

enum { WU_NO_TILE = '.', WU_MOST_PAINTED = 4096 }; // columns or rows

// Characters, row by row. Zeroed, it is empty; release it with free(cells.items).
typedef struct {
    int width, height;
    uint32_t *items;
} wu_cells;

// `rows` may be anything. A space is read as WU_NO_TILE, and so is all that lies outside.
wu_cells wu_cells_of(const json_t *rows);
uint32_t wu_cell_in(const wu_cells *cells, int x, int y);
wu_cells wu_cut_cells(const wu_cells *cells, wu_rect area);
json_t *wu_rows_of(const wu_cells *cells);
// Those of a layer, in its short form or its long one; or NULL.
json_t *wu_rows_in(const json_t *layer);

typedef struct {
    wu_cells cells; // with none, it erases
    wu_brush_way way;
    char joins[64];
} wu_brush;

// One layer while it is painted. Nothing is written before wu_finish_painting.
typedef struct {
    wu_cells cells;
    const wu_brush *brush;
    int from_x, from_y; // a cell on which a stamp's top left corner lies
    bool erases;        // a brush with edges still mends them
} wu_painting;

// A layer that has no rows yet starts as large as `least`, since it had the scene's size.
wu_painting wu_begin_painting(const json_t *layer, wu_rect least, const wu_brush *brush);
// These leave out what lies to the left of the layer or above it, and grow it in the other ways.
void wu_paint_area(wu_painting *painting, wu_rect area);
void wu_paint_line(wu_painting *painting, int x, int y, int to_x, int to_y);
// All that is like this cell and touches it by a side, within `bounds`.
void wu_paint_fill(wu_painting *painting, int x, int y, wu_rect bounds);
void wu_finish_painting(wu_painting *painting, wu_workspace *workspace, wu_draft *draft, int layer);

// Makes room to the left of a scene and above it: moves all rows, pictures and entities.
void wu_shift_scene(wu_workspace *workspace, wu_draft *draft, int columns, int rows, wu_pair cell);

#endif
