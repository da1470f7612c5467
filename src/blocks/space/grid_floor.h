// A level floor of square cells that a game colours from its own data. docs/grid-floor.md is the
// manual. Cells are numbered row by row from 0; columns go along x and rows along z.
#ifndef WU_BLOCKS_SPACE_GRID_FLOOR_H
#define WU_BLOCKS_SPACE_GRID_FLOOR_H

#include "blocks/space/likeness.h"

#define WU_MOST_CELL_VALUE 1e9

enum { WU_MOST_RIPPLES = 128 };

typedef struct {
    int32_t columns, rows;
    wu_fixed cell_size;
    wu_list values, colors; // float and wu_color; either may be short of cells, which are then zero
    wu_list ramp;
    float low, high, thickness, line_width, smoothing, emission;
    wu_color line_color;
    bool visible;
    // The lists lie in a file until they are written to, and from then on in these.
    void *own_values, *own_colors;
} wu_grid_floor;

typedef struct {
    wu_pair at; // along x and z, from the floor's middle
    wu_color color;
    float strength, radius, seconds;
    int64_t born; // in the world's ticks
} wu_ripple;

// They are only for show. The newest takes the place of the oldest.
typedef struct {
    wu_ripple items[WU_MOST_RIPPLES];
    int next;
} wu_ripples;

extern const wu_component wu_grid_floor_component, wu_ripples_component;

static inline float wu_floor_value(const wu_grid_floor *floor, int cell) {
    return cell < floor->values.count ? ((const float *)floor->values.items)[cell] : 0;
}

static inline wu_color wu_floor_color(const wu_grid_floor *floor, int cell) {
    return cell < floor->colors.count ? ((const wu_color *)floor->colors.items)[cell]
                                      : (wu_color){0};
}

// One for each cell, to write to. NULL if the world is full.
float *wu_floor_values(wu_world *world, wu_grid_floor *floor);
wu_color *wu_floor_colors(wu_world *world, wu_grid_floor *floor);

// The corner of cell 0. The entity is known to have a floor.
wu_vec wu_floor_corner(const wu_world *world, wu_entity entity);

// draw_grid_floor.c
void wu_draw_grid_floor(wu_frame *frame, const void *value, const wu_stance *stance);

#endif
