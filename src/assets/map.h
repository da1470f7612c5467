// A 2D level as plain data: tiles, layers and objects. Importers make one from another program's
// file, and a scene makes one from its own rows of text. Lengths are in pixels, with y down.
#ifndef WU_ASSETS_MAP_H
#define WU_ASSETS_MAP_H

#include "assets/image.h"
#include "assets/look.h"
#include "windup/types.h"

enum { WU_MOST_CELLS = 1 << 24 }; // in all layers together

// A cell is an index into the map's tiles, where 0 is empty, and these bits. The diagonal flip
// swaps x and y, and comes first.
#define WU_FLIP_X 0x80000000U
#define WU_FLIP_Y 0x40000000U
#define WU_FLIP_DIAGONAL 0x20000000U // on a hexagonal map, a turn of 60 degrees
#define WU_TURN_120 0x10000000U      // on a hexagonal map only
#define WU_FLIP_BITS 0xF0000000U
#define WU_LINK_BITS 0x0F000000U // a bit for each side to which the cell is linked
#define WU_TILE_BITS 0x00FFFFFFU

// The neighbours of a cell. A set of them has one bit for each.
enum { WU_NORTH, WU_EAST, WU_SOUTH, WU_WEST, WU_SIDES, WU_NEIGHBOURS = 8 }; // then ne, se, sw, nw
enum { WU_LINK_SHIFT = 24, WU_CHUNK_SIDE = 16, WU_QUARTERS = 4 };

extern const struct wu_offset { int x, y; } wu_neighbour_offsets[WU_NEIGHBOURS];

static inline uint32_t wu_link_bit(int side) {
    return 1U << (WU_LINK_SHIFT + side);
}

typedef struct {
    wu_name name; // the members of a class are flattened to "body.size"
    enum { WU_PROPERTY_TEXT, WU_PROPERTY_NUMBER, WU_PROPERTY_BOOL } sort;
    const char *text; // a colour as "#rrggbbaa", a file as its asset key, an object as its id
    double number;    // 0 or 1 for a bool
    wu_place place;
} wu_property;

typedef struct {
    const wu_property *items;
    int count;
} wu_properties;

// What a tile, a layer or a shape does to bodies. Where several apply, each that is set counts.
typedef struct {
    bool solid;
    bool one_way; // solid from above only
    bool ladder;
    wu_name material;
} wu_surface;

// A rectangle that collides. Its top is a ramp if either corner is sunk below the rectangle's top.
typedef struct {
    wu_fixed x, y, width, height;
    wu_fixed sunk_left, sunk_right;
    wu_surface surface;
    int object; // in a layer of objects, the index of the one that it is made from
} wu_map_shape;

typedef struct {
    uint32_t tile;
    int milliseconds;
} wu_tile_frame;

typedef struct {
    uint32_t tile;
    uint32_t weights; // its own and those of the variants before it
} wu_tile_variant;

// How a tile's picture follows from its neighbours or its links. That is worked out as it is drawn,
// so a cell holds only what it is, and no edit has neighbours to mend.
typedef struct {
    enum { WU_BY_SIDES, WU_BY_CORNERS, WU_BY_LINKS } by;
    bool joins_edge;
    const bool *joins; // by tile
    uint32_t join_count;
    // By set of neighbours: a tile and its flips for each quarter of the cell, in reading order.
    const uint32_t (*pieces)[WU_QUARTERS];
} wu_tiling;

typedef struct {
    const wu_image *image; // or NULL
    wu_rect source;
    // As drawn. The bottom left corner lies on the cell's, moved by the offset.
    float width, height, offset_x, offset_y;
    const wu_tile_frame *frames; // if it is animated
    int frame_count;
    // From the top left of the unflipped cell. A tile that has shapes collides by them alone; one
    // that has none fills its cell if its surface or its layer's says so.
    const wu_map_shape *shapes;
    int shape_count;
    wu_surface surface;
    const wu_look *look;     // laid over its layer's; or NULL
    const wu_tiling *tiling; // or NULL
    const wu_tile_variant *variants;
    int variant_count;
    uint32_t flips; // that its name stands for too
    wu_name name;   // its character in a tileset, or NULL
} wu_tile;

// A square of a layer's cells that has been changed while the game runs.
typedef struct {
    uint32_t cells[WU_CHUNK_SIDE * WU_CHUNK_SIDE];
    int changed; // how many of them differ from the layer's own
} wu_chunk;

typedef struct {
    wu_name id; // stays the same when the map is edited
    wu_name name, class_name;
    enum {
        WU_OBJECT_RECTANGLE,
        WU_OBJECT_ELLIPSE,
        WU_OBJECT_POINT,
        WU_OBJECT_POLYGON,
        WU_OBJECT_POLYLINE,
        WU_OBJECT_TILE,
        WU_OBJECT_TEXT
    } sort;
    // In the map's picture, before the layer's offset. For a shape or a tile, x and y are its top
    // left before it is turned about them; for a point, polygon or polyline, its origin.
    wu_fixed x, y, width, height;
    double degrees; // clockwise
    bool visible;
    uint32_t cell;       // of a tile object
    const wu_look *look; // of a tile object, in place of its tile's; or NULL
    wu_list points;      // wu_vec, from x and y
    const char *text;
    wu_color text_color;
    int text_height;            // of its letters
    int text_across, text_down; // where in the box it lies: 0 at the start, 1 midway, 2 at the end
    bool text_wraps;
    wu_properties properties; // with those of its template and its tile
    wu_place place;
} wu_map_object;

// Groups are flattened: a layer's values include those of the groups around it.
typedef struct {
    wu_name name;
    enum { WU_LAYER_TILES, WU_LAYER_OBJECTS, WU_LAYER_IMAGE } sort;
    int depth; // the layer of the draw list that it goes to; sprites are at 0 unless they say
    bool visible;
    bool sort_by_y; // its rows are drawn in among the sprites of the same depth
    wu_color tint;  // alpha holds the opacity too
    wu_fixed offset_x, offset_y;
    double parallax_x, parallax_y; // 1 moves with the world, 0 stays on the screen
    wu_surface surface;
    wu_look look;

    wu_rect area;          // of a tile layer, in cells; it may start below 0
    const uint32_t *cells; // NULL if all are empty. Read them with wu_layer_cell.
    wu_chunk ***chunks;    // by row and column, in place of `cells`; NULL at any level for none

    const wu_map_object *objects;
    int object_count;
    const int *draw_order; // indices of the objects from back to front; NULL is as they are listed
    const wu_map_shape *shapes; // the objects of this layer that collide, before its offset
    int shape_count;

    const wu_image *image; // or NULL
    bool repeat_x, repeat_y;
} wu_map_layer;

typedef struct {
    enum { WU_ORTHOGONAL, WU_ISOMETRIC, WU_STAGGERED, WU_HEXAGONAL } orientation;
    int width, height; // in cells
    int tile_width, tile_height;
    bool infinite;
    bool draws_leftward, draws_upward; // the order of an orthogonal map's cells
    bool stagger_x, stagger_even;
    int hex_side;
    wu_fixed parallax_origin_x, parallax_origin_y;
    wu_color background;  // clear if it has none
    const wu_tile *tiles; // the first stands for "empty"
    int tile_count;
    const wu_map_layer *layers; // from back to front
    int layer_count;
} wu_map;

// `x` and `y` count from the corner of the layer's area, and must be within it.
static inline uint32_t wu_own_cell(const wu_map_layer *layer, int x, int y) {
    return layer->cells ? layer->cells[y * layer->area.width + x] : 0;
}

static inline wu_chunk *wu_chunk_at(const wu_map_layer *layer, int x, int y) {
    wu_chunk **row = layer->chunks ? layer->chunks[y / WU_CHUNK_SIDE] : NULL;
    return row ? row[x / WU_CHUNK_SIDE] : NULL;
}

static inline int wu_index_in_chunk(int x, int y) {
    return y % WU_CHUNK_SIDE * WU_CHUNK_SIDE + x % WU_CHUNK_SIDE;
}

// The same cell as it is now.
static inline uint32_t wu_layer_cell(const wu_map_layer *layer, int x, int y) {
    const wu_chunk *chunk = wu_chunk_at(layer, x, y);
    return chunk ? chunk->cells[wu_index_in_chunk(x, y)] : wu_own_cell(layer, x, y);
}

static inline bool wu_layer_has(const wu_map_layer *layer, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < layer->area.width && y < layer->area.height;
}

// The pixels that the map's cells cover, without the layers' offsets.
wu_rect wu_map_bounds(const wu_map *map);

// The top left of the box, one tile wide and high, around a cell.
void wu_map_cell_corner(const wu_map *map, int column, int row, wu_fixed *x, wu_fixed *y);

// Whether this row of a staggered or hexagonal map (a column, with stagger_x) is moved half a cell.
bool wu_map_is_shifted(const wu_map *map, int line);

// A part of `area` that holds every cell whose box touches these pixels, and a few more.
wu_rect wu_map_cells_near(const wu_map *map, wu_rect area, int64_t left, int64_t top, int64_t right,
                          int64_t bottom);

#endif
