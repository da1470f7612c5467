#include "world/tiles.h"

#include "world/inside.h"
#include "world/tile_edits.h"

static bool is_tile_layer(const wu_map *map, int layer) {
    return map && layer >= 0 && layer < map->layer_count &&
           map->layers[layer].sort == WU_LAYER_TILES;
}

int wu_tile_layer(const wu_world *world, const char *name) {
    for (int i = 0; world->map && i < world->map->layer_count; i++)
        if (is_tile_layer(world->map, i) && (!name || wu_equal(world->map->layers[i].name, name)))
            return i;
    return -1;
}

wu_vec wu_cell_middle(const wu_world *world, wu_cell cell) {
    const wu_map *map = world->map;
    wu_vec middle = {0};
    wu_map_cell_corner(map, cell.column, cell.row, &middle.x, &middle.y);
    middle.x += map->layers[cell.layer].offset_x + wu_whole(map->tile_width) / 2;
    middle.y += map->layers[cell.layer].offset_y + wu_whole(map->tile_height) / 2;
    return middle;
}

// Diamonds and hexagons: the cell whose middle is nearest, measured in cells.
static wu_cell nearest_cell(const wu_world *world, int layer, wu_vec place, int64_t x, int64_t y) {
    const int far = INT32_MAX / 4;
    wu_rect near =
        wu_map_cells_near(world->map, (wu_rect){-far, -far, 2 * far, 2 * far}, x, y, x + 1, y + 1);
    wu_cell best = {layer, near.x, near.y};
    double least = 1e300;
    for (int i = 0; i < near.width * near.height; i++) {
        wu_cell cell = {layer, near.x + i % near.width, near.y + i / near.width};
        wu_vec away = wu_vec_subtract(wu_cell_middle(world, cell), place);
        double across = wu_to_double(away.x) / world->map->tile_width;
        double down = wu_to_double(away.y) / world->map->tile_height;
        if (across * across + down * down >= least) continue;
        least = across * across + down * down;
        best = cell;
    }
    return best;
}

wu_cell wu_cell_at(const wu_world *world, int layer, wu_vec place) {
    const wu_map *map = world->map;
    const int64_t far = INT32_MAX / 4;
    int64_t x = wu_clamp(wu_floor(place.x - map->layers[layer].offset_x), -far, far);
    int64_t y = wu_clamp(wu_floor(place.y - map->layers[layer].offset_y), -far, far);
    if (map->orientation != WU_ORTHOGONAL) return nearest_cell(world, layer, place, x, y);
    return (wu_cell){layer, (int32_t)wu_divide_down(x, map->tile_width),
                     (int32_t)wu_divide_down(y, map->tile_height)};
}

bool wu_cell_exists(const wu_world *world, wu_cell cell) {
    if (!is_tile_layer(world->map, cell.layer)) return false;
    const wu_map_layer *layer = &world->map->layers[cell.layer];
    return wu_layer_has(layer, (int64_t)cell.column - layer->area.x,
                        (int64_t)cell.row - layer->area.y);
}

// With its links.
static uint32_t cell_value(const wu_world *world, wu_cell cell) {
    if (!wu_cell_exists(world, cell)) return 0;
    const wu_map_layer *layer = &world->map->layers[cell.layer];
    return wu_layer_cell(layer, cell.column - layer->area.x, cell.row - layer->area.y);
}

uint32_t wu_tile_in(const wu_world *world, wu_cell cell) {
    return cell_value(world, cell) & ~WU_LINK_BITS;
}

wu_cell wu_cell_beside(wu_cell cell, int side) {
    return (wu_cell){cell.layer, cell.column + wu_neighbour_offsets[side].x,
                     cell.row + wu_neighbour_offsets[side].y};
}

bool wu_is_linked(const wu_world *world, wu_cell cell, int side) {
    return cell_value(world, cell) & wu_link_bit(side);
}

static int opposite(int side) {
    return (side + 2) % WU_SIDES;
}

static void set_link(wu_world *world, wu_cell cell, int side, bool linked) {
    wu_cell other = wu_cell_beside(cell, side);
    uint32_t here = cell_value(world, cell), there = cell_value(world, other);
    uint32_t out = wu_link_bit(side), back = wu_link_bit(opposite(side));
    if (linked && !(here && there)) return;
    wu_write_cell(world, cell, linked ? here | out : here & ~out);
    wu_write_cell(world, other, linked ? there | back : there & ~back);
}

bool wu_set_tile(wu_world *world, wu_cell cell, uint32_t tile) {
    if (!wu_cell_exists(world, cell) || (tile & ~WU_FLIP_BITS) >= (uint32_t)world->map->tile_count)
        return false;
    if (!(tile & WU_TILE_BITS)) tile = 0;
    uint32_t before = cell_value(world, cell);
    if ((before & ~WU_LINK_BITS) == tile) return true;
    for (int side = 0; side < WU_SIDES; side++)
        if (before & wu_link_bit(side)) set_link(world, cell, side, false);
    wu_write_cell(world, cell, tile);
    return true;
}

static wu_rect within(wu_rect area, wu_rect whole) {
    int64_t left = wu_max(area.x, whole.x), top = wu_max(area.y, whole.y);
    int64_t right = wu_min((int64_t)area.x + area.width, whole.x + whole.width);
    int64_t bottom = wu_min((int64_t)area.y + area.height, whole.y + whole.height);
    if (right <= left || bottom <= top) return (wu_rect){0};
    return (wu_rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

void wu_fill_tiles(wu_world *world, int layer, wu_rect area, uint32_t tile) {
    if (!tile && !world->map->layers[layer].cells) {
        wu_reset_tiles(world, layer, area); // the same, and it visits only what was changed
        return;
    }
    area = within(area, world->map->layers[layer].area);
    wu_charge(world, (int64_t)area.width * area.height / 4);
    for (int y = area.y; y < area.y + area.height && !wu_world_failure(world); y++)
        for (int x = area.x; x < area.x + area.width; x++)
            wu_set_tile(world, (wu_cell){layer, x, y}, tile);
}

// A link across the border of what was reset lasts only if both of its ends still have it.
static void mend_border(wu_world *world, wu_cell cell, int side) {
    wu_cell other = wu_cell_beside(cell, side);
    if (wu_cell_exists(world, other) &&
        wu_is_linked(world, cell, side) != wu_is_linked(world, other, opposite(side)))
        set_link(world, cell, side, false);
}

void wu_reset_tiles(wu_world *world, int layer, wu_rect area) {
    const wu_map_layer *cells = &world->map->layers[layer];
    if (!cells->chunks) return;
    wu_rect whole = cells->area;
    area = within(area, whole);
    int left = area.x - whole.x, top = area.y - whole.y;
    for (int y = top; y < top + area.height; y++)
        for (int x = left; (x = wu_next_edit(cells, x, y)) < left + area.width; x++) {
            wu_write_cell(world, (wu_cell){layer, whole.x + x, whole.y + y},
                          wu_own_cell(cells, x, y));
            wu_charge(world, 1);
        }
    wu_charge(world, area.width + area.height);
    for (int x = area.x; x < area.x + area.width; x++) {
        mend_border(world, (wu_cell){layer, x, area.y}, WU_NORTH);
        mend_border(world, (wu_cell){layer, x, area.y + area.height - 1}, WU_SOUTH);
    }
    for (int y = area.y; y < area.y + area.height; y++) {
        mend_border(world, (wu_cell){layer, area.x, y}, WU_WEST);
        mend_border(world, (wu_cell){layer, area.x + area.width - 1, y}, WU_EAST);
    }
}

static bool trace(wu_world *world, wu_cell cell, wu_cell to, uint32_t tile, bool linked) {
    if (!wu_cell_exists(world, cell) || !wu_cell_exists(world, to)) return false;
    int64_t across = wu_abs(to.column - cell.column), down = wu_abs(to.row - cell.row);
    int sideways = to.column > cell.column ? WU_EAST : WU_WEST;
    int upright = to.row > cell.row ? WU_SOUTH : WU_NORTH;
    wu_charge(world, across + down);
    if (tile) wu_set_tile(world, cell, tile);
    for (int64_t x = 0, y = 0; x < across || y < down;) {
        bool goes_across = (2 * x + 1) * down <= (2 * y + 1) * across;
        int side = goes_across ? sideways : upright;
        x += goes_across;
        y += !goes_across;
        if (tile) wu_set_tile(world, wu_cell_beside(cell, side), tile);
        set_link(world, cell, side, linked);
        cell = wu_cell_beside(cell, side);
    }
    return true;
}

bool wu_link_tiles(wu_world *world, wu_cell from, wu_cell to, uint32_t tile) {
    return trace(world, from, to, tile, true);
}

bool wu_unlink_tiles(wu_world *world, wu_cell from, wu_cell to) {
    return trace(world, from, to, 0, false);
}
