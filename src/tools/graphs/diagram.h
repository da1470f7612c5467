// Boxes and labelled arrows on a plane: where the boxes go, and how the arrows get between them.
// Both depend on nothing but what they are given, so a file always looks the same.
#ifndef WU_TOOLS_GRAPHS_DIAGRAM_H
#define WU_TOOLS_GRAPHS_DIAGRAM_H

#include "base/memory.h"

enum { WU_CURVE_POINTS = 25 };

typedef struct {
    float x, y, width, height;
} wu_frame_box;

typedef struct {
    int from, to;
    wu_frame_box label;              // its size is given, and its place is found
    wu_pair points[WU_CURVE_POINTS]; // from the rim of one box to that of the other
} wu_arrow;

typedef struct {
    wu_frame_box *boxes;
    wu_arrow *arrows;
    int box_count, arrow_count;
} wu_diagram;

typedef struct {
    int column, row;
} wu_berth;

// A cell for each box: layers by distance from `first`, then shuffled for short arrows that do not
// cross. It goes by the arrows alone, and is slow enough to be worth keeping.
void wu_find_cells(const wu_diagram *diagram, int first, wu_berth *cells);
// Moves the boxes to their cells, with room for labels between.
void wu_place_in_cells(wu_diagram *diagram, const wu_berth *cells);
// Bends each arrow round the boxes and off the others, and finds a free place for its label.
void wu_route_arrows(wu_diagram *diagram);

// The area that they share, if one is grown by `margin` on each side.
float wu_shared_area(wu_frame_box a, wu_frame_box b, float margin);
float wu_distance_to_arrow(const wu_arrow *arrow, wu_pair at);

#endif
