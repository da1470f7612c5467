// Turns a map into pieces. Tile layers that start at one place share one grid. What fits no grid is
// a stray, kept in a tree: objects, shapes that reach out of their cell, a second tile in one cell,
// and the cells of maps that are not orthogonal.
#include "blocks/physics/physics.h"

#include <stdlib.h>
#include <string.h>

// A tile has a pattern for each way that it can be flipped, with and without a ladder above it.
enum { FLIP_SHIFT = 29, VARIANTS = 16, UNKNOWN = 0, NO_PATTERN = WU_CELL_SHAPED };

typedef struct {
    wu_world *world;
    const wu_map *map;
    const wu_map_layer *layer;
    wu_terrain *terrain;
    wu_space *space;
    WU_ARRAY(wu_piece) pieces; // of the tile at hand
    uint16_t *known; // the cell for each variant of each tile in the layer at hand; NULL in mending
    int stray_count;
} builder;

static wu_surface both(wu_surface near, wu_surface far) {
    return (wu_surface){near.solid || far.solid, near.one_way || far.one_way,
                        near.ladder || far.ladder, near.material ? near.material : far.material};
}

// The narrower word wins, so that a solid layer can hold ladders and platforms.
static uint32_t sorts_of(wu_surface surface, bool under_ladder) {
    uint32_t sorts = surface.one_way ? WU_ONE_WAY : 0;
    if (surface.ladder) sorts |= under_ladder ? WU_LADDER : WU_LADDER | WU_LADDER_TOP;
    return sorts || !surface.solid ? sorts : WU_SOLID;
}

static wu_piece piece_of(wu_map_shape shape, wu_surface around, bool under_ladder) {
    wu_surface surface = both(shape.surface, around);
    surface.solid = true;
    wu_fixed width = wu_max(shape.width, 1), height = wu_max(shape.height, 1);
    return (wu_piece){
        .box = {wu_vec_of(shape.x, shape.y, -WU_SLAB),
                wu_vec_of(shape.x + width, shape.y + height, WU_SLAB)},
        .sunk = {wu_clamp(shape.sunk_left, 0, height), wu_clamp(shape.sunk_right, 0, height)},
        .material = surface.material,
        .layers = WU_LAYER_WORLD,
        .sorts = sorts_of(surface, under_ladder),
    };
}

// A ramp stays one if it is still a floor afterwards; otherwise it fills its box.
static wu_map_shape flipped(wu_map_shape shape, uint32_t cell, const wu_map *map) {
    wu_fixed width = wu_whole(map->tile_width), height = wu_whole(map->tile_height);
    bool is_ramp = shape.sunk_left != shape.sunk_right;
    bool thick_right = shape.sunk_left > shape.sunk_right, thick_below = true;
    wu_fixed least = wu_min(shape.sunk_left, shape.sunk_right);
    wu_fixed fall = wu_abs(shape.sunk_left - shape.sunk_right);
    shape.y += least;
    shape.height -= least;
    if (cell & WU_FLIP_DIAGONAL && map->orientation != WU_HEXAGONAL) {
        is_ramp &= fall == shape.height;
        shape =
            (wu_map_shape){shape.y, shape.x, shape.height, shape.width, .surface = shape.surface};
        fall = shape.height;
        thick_below = thick_right;
        thick_right = true;
    }
    if (cell & WU_FLIP_X) {
        shape.x = width - shape.x - shape.width;
        thick_right = !thick_right;
    }
    if (cell & WU_FLIP_Y) {
        shape.y = height - shape.y - shape.height;
        thick_below = !thick_below;
    }
    shape.sunk_left = is_ramp && thick_below && thick_right ? fall : 0;
    shape.sunk_right = is_ramp && thick_below && !thick_right ? fall : 0;
    return shape;
}

// Diamonds and hexagons become bricks about the same middles, which also cover the plane.
static wu_map_shape whole_cell(const wu_map *map) {
    wu_map_shape shape = {.width = wu_whole(map->tile_width), .height = wu_whole(map->tile_height)};
    if (map->orientation == WU_ORTHOGONAL) return shape;
    wu_fixed side = map->orientation == WU_HEXAGONAL ? wu_whole(map->hex_side) : 0;
    bool in_columns = map->orientation != WU_ISOMETRIC && map->stagger_x;
    wu_fixed *start = in_columns ? &shape.x : &shape.y;
    wu_fixed *length = in_columns ? &shape.width : &shape.height;
    *start = (*length - side) / 4;
    *length -= 2 * *start;
    return shape;
}

static const wu_tile *tile_in(const builder *build, uint32_t cell) {
    uint32_t index = cell & WU_TILE_BITS;
    return index && index < (uint32_t)build->map->tile_count ? &build->map->tiles[index] : NULL;
}

static bool is_ladder(const builder *build, const wu_tile *tile) {
    if (!tile) return false;
    for (int i = 0; i < tile->shape_count; i++)
        if (tile->shapes[i].surface.ladder) return true;
    return tile->surface.ladder || build->layer->surface.ladder;
}

static void find_pieces(builder *build, uint32_t cell, bool under_ladder) {
    const wu_tile *tile = tile_in(build, cell);
    wu_surface surface = both(tile->surface, build->layer->surface);
    build->pieces.count = 0;
    for (int i = 0; i < tile->shape_count; i++)
        *WU_PUSH(&build->pieces) =
            piece_of(flipped(tile->shapes[i], cell, build->map), surface, under_ladder);
    if (!tile->shape_count)
        *WU_PUSH(&build->pieces) = piece_of(whole_cell(build->map), surface, under_ladder);
}

static void note_piece(wu_terrain *terrain, const wu_piece *piece) {
    terrain->sorts |= piece->sorts;
    terrain->has_ramps |= wu_is_ramp(piece);
}

static void add_stray(builder *build, wu_piece piece, wu_cell from, wu_fixed x, wu_fixed y) {
    if (!WU_WORLD_RESERVE(build->world, &build->terrain->stray_cells, build->stray_count + 1))
        return;
    build->terrain->stray_cells.items[build->stray_count] = from;
    piece.box = wu_box_moved(piece.box,
                             wu_vec_of(x + build->layer->offset_x, y + build->layer->offset_y, 0));
    piece.order = ++build->stray_count;
    note_piece(build->terrain, &piece);
    wu_enrol(build->world, &build->terrain->strays, &build->space->fixed, &piece);
}

static bool same_piece(const wu_piece *a, const wu_piece *b) {
    return !memcmp(a->box.min.axis, b->box.min.axis, sizeof(wu_vec)) &&
           !memcmp(a->box.max.axis, b->box.max.axis, sizeof(wu_vec)) && a->sunk[0] == b->sunk[0] &&
           a->sunk[1] == b->sunk[1] && a->sorts == b->sorts && a->material == b->material;
}

// The index of an earlier pattern with the same pieces, or 0.
static int twin_of(const wu_terrain *terrain, wu_pattern pattern) {
    const wu_piece *pieces = terrain->pattern_pieces.items;
    for (int i = 1; i < terrain->patterns.count; i++) {
        wu_pattern other = terrain->patterns.items[i];
        bool same = other.count == pattern.count;
        for (int j = 0; same && j < pattern.count; j++)
            same = same_piece(&pieces[other.first + j], &pieces[pattern.first + j]);
        if (same) return i;
    }
    return 0;
}

// The cell that stands for the pieces at hand, or NO_PATTERN if a cell cannot hold them.
static uint16_t add_pattern(builder *build) {
    wu_terrain *terrain = build->terrain;
    wu_fixed width = wu_whole(build->map->tile_width), height = wu_whole(build->map->tile_height);
    wu_pattern pattern = {terrain->pattern_pieces.count, build->pieces.count};
    int index = (int)wu_max(terrain->patterns.count, 1);
    if (index > WU_CELL_PATTERN || !WU_WORLD_RESERVE(build->world, &terrain->patterns, index + 1) ||
        !WU_WORLD_RESERVE(build->world, &terrain->pattern_pieces, pattern.first + pattern.count))
        return NO_PATTERN;
    bool plain = pattern.count == 1;
    for (int i = 0; i < pattern.count; i++) {
        wu_piece piece = build->pieces.items[i];
        wu_box *box = &piece.box;
        if (box->min.x < 0 || box->min.y < 0 || box->max.x > width || box->max.y > height)
            return NO_PATTERN;
        plain &= wu_box_side(box, WU_X) == width && wu_box_side(box, WU_Y) == height &&
                 piece.sorts == WU_SOLID && !piece.sunk[0] && !piece.sunk[1];
        note_piece(terrain, &piece);
        wu_shift_box(box, WU_Z, WU_SLAB);
        terrain->pattern_pieces.items[pattern.first + i] = piece;
    }
    int twin = build->known ? 0 : twin_of(terrain, pattern);
    if (twin) return (uint16_t)(plain ? twin : twin | WU_CELL_SHAPED);
    terrain->pattern_pieces.count += pattern.count;
    terrain->patterns.items[index] = pattern;
    terrain->patterns.count = index + 1;
    return (uint16_t)(plain ? index : index | WU_CELL_SHAPED);
}

static wu_vec origin_of(const wu_map *map, const wu_map_layer *layer) {
    return wu_vec_of(layer->offset_x + layer->area.x * wu_whole(map->tile_width),
                     layer->offset_y + layer->area.y * wu_whole(map->tile_height), -WU_SLAB);
}

// The grid's cell for one of the layer at hand, or NULL if there is no such grid yet.
static uint16_t *find_grid_cell(const builder *build, int column, int row) {
    wu_vec origin = origin_of(build->map, build->layer);
    for (int i = 0; i < build->terrain->grids.count; i++) {
        wu_grid *grid = &build->terrain->grids.items[i];
        if (grid->bounds.min.x == origin.x && grid->bounds.min.y == origin.y &&
            column < grid->counts[WU_X] && row < grid->counts[WU_Y])
            return &grid->cells[row * grid->counts[WU_X] + column];
    }
    return NULL;
}

// The grid is made when it is first needed, as large as the layer. NULL if the map can have none.
static uint16_t *grid_cell(builder *build, int column, int row) {
    if (build->map->orientation != WU_ORTHOGONAL) return NULL;
    uint16_t *found = find_grid_cell(build, column, row);
    if (found) return found;
    wu_vec size =
        wu_vec_of(wu_whole(build->map->tile_width), wu_whole(build->map->tile_height), 2 * WU_SLAB);
    int width = build->layer->area.width, height = build->layer->area.height;
    wu_terrain *terrain = build->terrain;
    if (!WU_WORLD_RESERVE(build->world, &terrain->grids, terrain->grids.count + 1)) return NULL;
    wu_grid grid = wu_grid_of(origin_of(build->map, build->layer), size, width, height, 1);
    grid.layers = WU_LAYER_WORLD;
    grid.cells = wu_world_resize(build->world, NULL, sizeof(uint16_t) * width * height);
    if (!grid.cells) return NULL;
    terrain->grids.items[terrain->grids.count++] = grid;
    return &grid.cells[row * width + column];
}

static void add_cell(builder *build, int column, int row) {
    const wu_map_layer *layer = build->layer;
    uint32_t cell = wu_layer_cell(layer, column, row);
    const wu_tile *tile = tile_in(build, cell);
    if (!tile || !(tile->shape_count || sorts_of(both(tile->surface, layer->surface), false)))
        return;
    bool under_ladder =
        row && is_ladder(build, tile_in(build, wu_layer_cell(layer, column, row - 1)));

    uint16_t *place = grid_cell(build, column, row);
    if (place) {
        size_t variant = 2 * (cell >> FLIP_SHIFT) + under_ladder;
        uint16_t once = UNKNOWN;
        uint16_t *known = build->known
                              ? &build->known[(size_t)(cell & WU_TILE_BITS) * VARIANTS + variant]
                              : &once;
        if (*known == UNKNOWN) {
            find_pieces(build, cell, under_ladder);
            *known = add_pattern(build);
        }
        // Of two whole cells the one in front gives the material.
        if (*known != NO_PATTERN && (!*place || !((*place | *known) & WU_CELL_SHAPED))) {
            *place = *known;
            return;
        }
    }
    wu_fixed x, y;
    wu_map_cell_corner(build->map, layer->area.x + column, layer->area.y + row, &x, &y);
    find_pieces(build, cell, under_ladder);
    wu_cell from = {(int32_t)(layer - build->map->layers), column, row};
    for (int i = 0; i < build->pieces.count; i++)
        add_stray(build, build->pieces.items[i], from, x, y);
}

static void add_layer(builder *build) {
    const wu_map_layer *layer = build->layer;
    for (int i = 0; i < layer->shape_count; i++)
        add_stray(build, piece_of(flipped(layer->shapes[i], 0, build->map), layer->surface, false),
                  (wu_cell){.layer = -1}, 0, 0);
    if (layer->sort != WU_LAYER_TILES || !(layer->cells || layer->chunks)) return;
    build->known = wu_alloc(sizeof(uint16_t) * VARIANTS * build->map->tile_count);
    for (int row = 0; row < layer->area.height && !wu_world_failure(build->world); row++)
        for (int column = 0; column < layer->area.width; column++) add_cell(build, column, row);
    free(build->known);
}

static void finish(builder *build) {
    wu_terrain *terrain = build->terrain;
    free(build->pieces.items);
    wu_close_roster(build->world, &terrain->strays, &build->space->fixed, build->stray_count);
    for (int i = 0; i < terrain->grids.count; i++) {
        terrain->grids.items[i].patterns = terrain->patterns.items;
        terrain->grids.items[i].pieces = terrain->pattern_pieces.items;
    }
    build->space->grids = terrain->grids.items;
    build->space->grid_count = terrain->grids.count;
}

void wu_build_terrain(wu_world *world, const wu_map *map, wu_terrain *terrain, wu_space *space) {
    builder build = {world, map, .terrain = terrain, .space = space};
    for (int i = 0; i < map->layer_count; i++) {
        build.layer = &map->layers[i];
        add_layer(&build);
    }
    finish(&build);
}

static bool share_a_grid(const wu_map *map, int first, int second) {
    return second >= 0 && map->layers[second].sort == WU_LAYER_TILES &&
           wu_vec_is_zero(wu_vec_subtract(origin_of(map, &map->layers[first]),
                                          origin_of(map, &map->layers[second])));
}

static void drop_strays(builder *build, wu_cell place) {
    wu_cell *from = build->terrain->stray_cells.items;
    wu_piece *pieces = build->terrain->strays.pieces.items;
    int kept = 0;
    for (int i = 0; i < build->stray_count; i++) {
        if (from[i].column == place.column && from[i].row == place.row &&
            share_a_grid(build->map, place.layer, from[i].layer))
            continue;
        if (kept < i) {
            from[kept] = from[i];
            pieces[kept] = pieces[i];
            pieces[kept].order = kept + 1;
        }
        kept++;
    }
    if (kept < build->stray_count) build->space->fixed = (wu_tree){0};
    build->stray_count = build->terrain->strays.pieces.count = kept;
}

// Empties one cell of a grid, and fills it again from all of the layers that share it.
static void mend_place(builder *build, wu_cell place) {
    const wu_map *map = build->map;
    build->layer = &map->layers[place.layer];
    if (!wu_layer_has(build->layer, place.column, place.row) || wu_world_failure(build->world))
        return;
    uint16_t *cell = find_grid_cell(build, place.column, place.row);
    if (cell) *cell = 0;
    drop_strays(build, place);
    for (int i = 0; i < map->layer_count; i++) {
        build->layer = &map->layers[i];
        if (share_a_grid(map, place.layer, i) &&
            wu_layer_has(build->layer, place.column, place.row))
            add_cell(build, place.column, place.row);
    }
}

void wu_mend_terrain(wu_world *world, const wu_map *map, wu_terrain *terrain, wu_space *space,
                     const wu_cell *cells, int count) {
    builder build = {world, map, .terrain = terrain, .space = space,
                     .stray_count = terrain->strays.pieces.count};
    for (int i = 0; i < count; i++) {
        wu_rect area = map->layers[cells[i].layer].area;
        wu_cell place = {cells[i].layer, cells[i].column - area.x, cells[i].row - area.y};
        mend_place(&build, place);
        // Whether a ladder has a top depends on the cell above it.
        if (terrain->sorts & WU_LADDER) mend_place(&build, wu_cell_beside(place, WU_SOUTH));
    }
    finish(&build);
}

void wu_free_terrain(wu_world *world, wu_terrain *terrain) {
    for (int i = 0; i < terrain->grids.count; i++)
        wu_world_resize(world, terrain->grids.items[i].cells, 0);
    wu_world_resize(world, terrain->grids.items, 0);
    wu_world_resize(world, terrain->patterns.items, 0);
    wu_world_resize(world, terrain->pattern_pieces.items, 0);
    wu_world_resize(world, terrain->stray_cells.items, 0);
    wu_free_roster(world, &terrain->strays);
}
