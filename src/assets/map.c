// Where a map's cells lie in its picture, for each orientation.
#include "assets/map.h"

const struct wu_offset wu_neighbour_offsets[WU_NEIGHBOURS] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                                              {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

// Staggered and hexagonal maps are rows (or columns) of which every other is shifted by half a
// cell. A staggered map is a hexagonal one whose hexagons have sides of no length.
typedef struct {
    int64_t along; // from one cell to the next in its line
    int64_t pitch; // from one line to the next
    int64_t tip;   // how far a line reaches into the next
} stagger;

// Tiled rounds these sizes down to even numbers, so that half a cell is whole pixels.
static stagger stagger_of(const wu_map *map) {
    int along = (map->stagger_x ? map->tile_height : map->tile_width) & ~1;
    int across = (map->stagger_x ? map->tile_width : map->tile_height) & ~1;
    int side = map->orientation == WU_HEXAGONAL ? map->hex_side : 0;
    int tip = (across - side) / 2;
    return (stagger){along, tip + side, tip};
}

bool wu_map_is_shifted(const wu_map *map, int line) {
    return (line % 2 != 0) != map->stagger_even;
}

void wu_map_cell_corner(const wu_map *map, int column, int row, wu_fixed *x, wu_fixed *y) {
    if (map->orientation == WU_ORTHOGONAL) {
        *x = wu_whole((int64_t)column * map->tile_width);
        *y = wu_whole((int64_t)row * map->tile_height);
    } else if (map->orientation == WU_ISOMETRIC) {
        *x = wu_whole(((int64_t)column - row + map->height - 1) * map->tile_width) / 2;
        *y = wu_whole(((int64_t)column + row) * map->tile_height) / 2;
    } else {
        stagger steps = stagger_of(map);
        int line = map->stagger_x ? column : row, cell = map->stagger_x ? row : column;
        int64_t shift = wu_map_is_shifted(map, line) ? steps.along / 2 : 0;
        *(map->stagger_x ? x : y) = wu_whole(line * steps.pitch);
        *(map->stagger_x ? y : x) = wu_whole(cell * steps.along + shift);
    }
}

static wu_rect cells_in_use(const wu_map *map) {
    if (!map->infinite) return (wu_rect){0, 0, map->width, map->height};
    int64_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (int i = 0; i < map->layer_count; i++) {
        wu_rect area = map->layers[i].area;
        if (map->layers[i].sort != WU_LAYER_TILES || !area.width || !area.height) continue;
        left = wu_min(left, area.x);
        top = wu_min(top, area.y);
        right = wu_max(right, (int64_t)area.x + area.width);
        bottom = wu_max(bottom, (int64_t)area.y + area.height);
    }
    if (left > right) return (wu_rect){0, 0, 1, 1};
    return (wu_rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

static wu_rect rect_of(int64_t x, int64_t y, int64_t width, int64_t height) {
    const int64_t most = INT32_MAX / 2; // so that an edge, which is a sum, fits too
    return (wu_rect){(int)wu_clamp(x, -most, most), (int)wu_clamp(y, -most, most),
                     (int)wu_min(width, most), (int)wu_min(height, most)};
}

static wu_rect staggered_bounds(const wu_map *map, wu_rect cells) {
    if (map->stagger_x) cells = (wu_rect){cells.y, cells.x, cells.height, cells.width};
    stagger steps = stagger_of(map);
    bool all_shifted = cells.height == 1 && wu_map_is_shifted(map, cells.y);
    wu_rect bounds =
        rect_of(cells.x * steps.along + (all_shifted ? steps.along / 2 : 0), cells.y * steps.pitch,
                cells.width * steps.along + (cells.height > 1 ? steps.along / 2 : 0),
                cells.height * steps.pitch + steps.tip);
    return map->stagger_x ? (wu_rect){bounds.y, bounds.x, bounds.height, bounds.width} : bounds;
}

wu_rect wu_map_bounds(const wu_map *map) {
    wu_rect cells = cells_in_use(map);
    int64_t width = map->tile_width, height = map->tile_height;
    if (map->orientation == WU_ORTHOGONAL)
        return rect_of(cells.x * width, cells.y * height, cells.width * width,
                       cells.height * height);
    if (map->orientation != WU_ISOMETRIC) return staggered_bounds(map, cells);
    int64_t span = (int64_t)cells.width + cells.height;
    return rect_of(((int64_t)cells.x - cells.y - cells.height) * width / 2 +
                       map->height * width / 2,
                   ((int64_t)cells.x + cells.y) * height / 2, span * width / 2, span * height / 2);
}

// The cells whose boxes may touch [from, to) on an axis where they lie `step` apart.
static void cover(int64_t from, int64_t to, int64_t step, int64_t *first, int64_t *end) {
    *first = wu_divide_down(from, wu_max(step, 1)) - 2;
    *end = wu_divide_down(to, wu_max(step, 1)) + 1;
}

wu_rect wu_map_cells_near(const wu_map *map, wu_rect area, int64_t left, int64_t top, int64_t right,
                          int64_t bottom) {
    int64_t x0, y0, x1, y1, width = map->tile_width, height = map->tile_height;
    if (map->orientation == WU_ISOMETRIC) {
        // In half cells, x counts column - row and y counts column + row.
        cover(left * 2 - (map->height - 1) * width, right * 2 - (map->height - 1) * width, width,
              &left, &right);
        cover(top * 2, bottom * 2, height, &top, &bottom);
        cover(top + left, bottom + right, 2, &x0, &x1);
        cover(top - right, bottom - left, 2, &y0, &y1);
    } else {
        if (map->orientation != WU_ORTHOGONAL) {
            stagger steps = stagger_of(map);
            width = map->stagger_x ? steps.pitch : steps.along;
            height = map->stagger_x ? steps.along : steps.pitch;
        }
        cover(left, right, width, &x0, &x1);
        cover(top, bottom, height, &y0, &y1);
    }
    x0 = wu_clamp(x0, area.x, area.x + area.width);
    y0 = wu_clamp(y0, area.y, area.y + area.height);
    return rect_of(x0, y0, wu_clamp(x1, x0, area.x + area.width) - x0,
                   wu_clamp(y1, y0, area.y + area.height) - y0);
}
