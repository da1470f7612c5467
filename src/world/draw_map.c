#include "world/draw_map.h"

#include "assets/pixel_font.h"
#include "assets/tiling.h"
#include "base/maths.h"
#include "world/draw_text.h"
#include "world/looks.h"

#include <math.h>

enum { ELLIPSE_SIDES = 32, POINT_REACH = 3, WHOLE = -1 };

typedef struct {
    double x, y;
} point;

// One layer that is being drawn.
typedef struct {
    wu_draw_list *list;
    const wu_map *map;
    const wu_map_view *view;
    const wu_map_layer *layer;
    int64_t left, top; // the layer's own pixel at the list's top left
    wu_draw_style style;
} canvas;

// A box about its middle, by the edges that lead right and down in its picture.
typedef struct {
    point middle, across, down;
} placing;

static point turned(point p, double degrees) {
    if (degrees == 0) return p;
    double sine = wu_sine(degrees), cosine = wu_cosine(degrees);
    return (point){p.x * cosine - p.y * sine, p.x * sine + p.y * cosine};
}

static point on_screen(const canvas *on, wu_fixed x, wu_fixed y) {
    return (point){wu_to_double(x - wu_whole(on->left)), wu_to_double(y - wu_whole(on->top))};
}

// `base` is the y on screen by which a thing is sorted, in a layer that asks for that.
static wu_draw_style style_at(const canvas *on, const wu_image *image, double base) {
    wu_draw_style style = on->style;
    style.image = image;
    style.order = on->layer->sort_by_y ? (float)base : 0;
    return style;
}

static void put(const canvas *on, const wu_image *image, wu_rect source, placing box, double base,
                wu_color color) {
    point reach = {(fabs(box.across.x) + fabs(box.down.x)) / 2,
                   (fabs(box.across.y) + fabs(box.down.y)) / 2};
    if (box.middle.x + reach.x <= 0 || box.middle.x - reach.x >= on->list->width ||
        box.middle.y + reach.y <= 0 || box.middle.y - reach.y >= on->list->height)
        return;
    wu_draw_style style = style_at(on, image, base);
    *wu_draw_quad(on->list, &style) = (wu_quad){
        .x = (float)(box.middle.x - (box.across.x + box.down.x) / 2),
        .y = (float)(box.middle.y - (box.across.y + box.down.y) / 2),
        .across_x = (float)box.across.x,
        .across_y = (float)box.across.y,
        .down_x = (float)box.down.x,
        .down_y = (float)box.down.y,
        .left = (uint16_t)source.x,
        .top = (uint16_t)source.y,
        .width = (uint16_t)source.width,
        .height = (uint16_t)source.height,
        .color = color,
    };
}

static const wu_tile *tile_now(const canvas *on, uint32_t cell) {
    const wu_tile *tile = &on->map->tiles[cell & WU_TILE_BITS];
    int64_t length = 0;
    for (int i = 0; i < tile->frame_count; i++) length += tile->frames[i].milliseconds;
    if (!length) return tile;
    int64_t time = (int64_t)fmod(fmax(on->view->milliseconds, 0), (double)length);
    const wu_tile_frame *frame = tile->frames;
    while (time >= frame->milliseconds) time -= frame++->milliseconds;
    return &on->map->tiles[frame->tile];
}

// An animated tile has its own look, whichever tile it shows.
static const wu_look *look_of(const canvas *on, uint32_t cell) {
    return on->map->tiles[cell & WU_TILE_BITS].look;
}

static void put_tile(const canvas *on, const wu_look *look, const wu_image *image, wu_rect source,
                     placing box, double base) {
    canvas own;
    if (look) {
        own = *on;
        wu_apply_look(on->list, look, &own.style);
    }
    put(look ? &own : on, image, source, box, base, on->layer->tint);
}

// A box of this size whose bottom left corner is `foot`, flipped and turned as the cell says.
static placing flipped(uint32_t cell, point foot, point size, bool hexagonal) {
    point sign = {cell & WU_FLIP_X ? -1 : 1, cell & WU_FLIP_Y ? -1 : 1};
    if (cell & WU_FLIP_DIAGONAL && !hexagonal)
        return (placing){
            {foot.x + size.y / 2, foot.y - size.x / 2}, {0, size.x * sign.y}, {size.y * sign.x, 0}};
    int turn = hexagonal ? (cell & WU_FLIP_DIAGONAL ? 60 : 0) + (cell & WU_TURN_120 ? 120 : 0) : 0;
    return (placing){{foot.x + size.x / 2, foot.y - size.y / 2},
                     turned((point){size.x * sign.x, 0}, turn),
                     turned((point){0, size.y * sign.y}, turn)};
}

// `quarter` is the part of the cell to draw, in reading order, or WHOLE.
static inline void draw_picture(const canvas *on, int column, int row, uint32_t cell, int quarter) {
    const wu_map *map = on->map;
    if (map->tiles[cell & WU_TILE_BITS].variant_count) cell = wu_variant_at(map, cell, column, row);
    const wu_tile *tile = tile_now(on, cell);
    if (!tile->image) return;
    wu_fixed x, y;
    wu_map_cell_corner(map, column, row, &x, &y);
    bool staggered = map->orientation == WU_STAGGERED || map->orientation == WU_HEXAGONAL;
    int height = staggered ? map->tile_height & ~1 : map->tile_height;
    point base = {(double)(wu_floor(x) - on->left), (double)(wu_round(y) + height - on->top)};
    point foot = {base.x + tile->offset_x, base.y + tile->offset_y};
    point size = {tile->width, tile->height};
    wu_rect source = tile->source;
    if (quarter != WHOLE) {
        source = wu_quarter_of(source, cell, quarter);
        size = (point){source.width, source.height};
        foot = (point){foot.x + (quarter % 2 ? size.x : 0), foot.y - (quarter < 2 ? size.y : 0)};
    }
    placing box = flipped(cell, foot, size, map->orientation == WU_HEXAGONAL);
    put_tile(on, look_of(on, cell), tile->image, source, box, base.y);
}

static void draw_pieces(const canvas *on, int column, int row, const uint32_t *pieces) {
    bool whole = pieces[0] == pieces[1] && pieces[0] == pieces[2] && pieces[0] == pieces[3];
    for (int i = 0; i < (whole ? 1 : WU_QUARTERS); i++)
        draw_picture(on, column, row, pieces[i], whole ? WHOLE : i);
}

static void draw_cell(const canvas *on, int column, int row) {
    int x = column - on->layer->area.x, y = row - on->layer->area.y;
    uint32_t cell = wu_layer_cell(on->layer, x, y);
    if (!(cell & WU_TILE_BITS)) return;
    const wu_tiling *tiling = on->map->tiles[cell & WU_TILE_BITS].tiling;
    if (tiling) draw_pieces(on, column, row, tiling->pieces[wu_joined(tiling, on->layer, x, y)]);
    else draw_picture(on, column, row, cell, WHOLE);
}

static void draw_rows(const canvas *on, wu_rect cells) {
    bool orthogonal = on->map->orientation == WU_ORTHOGONAL;
    bool upward = orthogonal && on->map->draws_upward;
    bool leftward = orthogonal && on->map->draws_leftward;
    for (int j = 0; j < cells.height; j++)
        for (int i = 0; i < cells.width; i++)
            draw_cell(on, cells.x + (leftward ? cells.width - 1 - i : i),
                      cells.y + (upward ? cells.height - 1 - j : j));
}

// An isometric map's rows on screen are its diagonals.
static void draw_diagonals(const canvas *on, wu_rect cells) {
    for (int sum = 0; sum < cells.width + cells.height - 1; sum++)
        for (int i = (int)wu_max(0, sum - cells.height + 1); i <= sum && i < cells.width; i++)
            draw_cell(on, cells.x + i, cells.y + sum - i);
}

// With shifted columns, each row of cells is two on screen.
static void draw_zigzags(const canvas *on, wu_rect cells) {
    int first_high = wu_map_is_shifted(on->map, cells.x);
    for (int half = 0; half < cells.height * 2; half++)
        for (int i = (first_high + half) % 2; i < cells.width; i += 2)
            draw_cell(on, cells.x + i, cells.y + half / 2);
}

// How far any tile, however it is turned, can reach out of its cell.
static int64_t overhang(const wu_map *map) {
    float most = 0;
    for (int i = 1; i < map->tile_count; i++) {
        const wu_tile *tile = &map->tiles[i];
        float reach = tile->width + tile->height + fabsf(tile->offset_x) + fabsf(tile->offset_y);
        if (reach > most) most = reach;
    }
    return (int64_t)most + 1;
}

static void draw_tiles(const canvas *on, int64_t margin) {
    const wu_map *map = on->map;
    wu_rect cells =
        wu_map_cells_near(map, on->layer->area, on->left - margin, on->top - margin,
                          on->left + on->list->width + margin, on->top + on->list->height + margin);
    if (map->orientation == WU_ISOMETRIC) draw_diagonals(on, cells);
    else if (map->orientation != WU_ORTHOGONAL && map->stagger_x) draw_zigzags(on, cells);
    else draw_rows(on, cells);
}

static void draw_image(const canvas *on) {
    const wu_image *image = on->layer->image;
    if (!image) return;
    int64_t left = -on->left, top = -on->top;
    if (on->layer->repeat_x) left += wu_divide_down(on->left, image->width) * image->width;
    if (on->layer->repeat_y) top += wu_divide_down(on->top, image->height) * image->height;
    int64_t right = on->layer->repeat_x ? on->list->width : left + 1;
    int64_t bottom = on->layer->repeat_y ? on->list->height : top + 1;
    point size = {image->width, image->height};
    for (int64_t y = top; y < bottom; y += image->height)
        for (int64_t x = left; x < right; x += image->width) {
            point foot = {(double)x, (double)y + size.y};
            put(on, image, (wu_rect){0, 0, image->width, image->height},
                flipped(0, foot, size, false), foot.y, on->layer->tint);
        }
}

// From an object's own axes to the screen.
static point in_object(const canvas *on, const wu_map_object *object, point p) {
    point origin = on_screen(on, object->x, object->y);
    p = turned(p, object->degrees);
    return (point){origin.x + p.x, origin.y + p.y};
}

static void draw_tile_object(const canvas *on, const wu_map_object *object) {
    const wu_tile *tile = tile_now(on, object->cell);
    if (!tile->image || tile->width <= 0 || tile->height <= 0) return;
    point size = {wu_to_double(object->width), wu_to_double(object->height)};
    point foot = {tile->offset_x * size.x / tile->width,
                  size.y + tile->offset_y * size.y / tile->height};
    placing box = flipped(object->cell, foot, size, false);
    box = (placing){in_object(on, object, box.middle), turned(box.across, object->degrees),
                    turned(box.down, object->degrees)};
    put_tile(on, object->look ? object->look : look_of(on, object->cell), tile->image, tile->source,
             box, in_object(on, object, (point){0, size.y}).y);
}

static uint8_t multiplied(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

// Upright, in the built-in font at the nearest whole scale.
static void draw_text_object(const canvas *on, const wu_map_object *object) {
    wu_color color = object->text_color, tint = on->layer->tint;
    wu_text_style look = {
        .color = {multiplied(color.r, tint.r), multiplied(color.g, tint.g),
                  multiplied(color.b, tint.b), multiplied(color.a, tint.a)},
        .scale = (object->text_height + WU_GLYPH_HEIGHT / 2) / WU_GLYPH_HEIGHT,
        .align = object->text_across,
        .wrap_width = object->text_wraps ? (int)wu_max(wu_round(object->width), 0) : 0,
    };
    point at = on_screen(on, object->x + object->width * object->text_across / 2, object->y);
    double height = wu_to_double(object->height);
    wu_draw_style style = style_at(on, NULL, at.y + height);
    if (object->text_down)
        at.y += (height - wu_measure_text(&look, object->text).height) * object->text_down / 2;
    wu_draw_text(on->list, &style, &look, (float)at.x, (float)at.y, object->text);
}

static void draw_edge(const canvas *on, const wu_map_object *object, point from, point to) {
    from = in_object(on, object, from);
    to = in_object(on, object, to);
    point along = {to.x - from.x, to.y - from.y};
    double length = sqrt(along.x * along.x + along.y * along.y);
    if (length == 0) return;
    placing box = {{(from.x + to.x + 1) / 2, (from.y + to.y + 1) / 2},
                   along,
                   {-along.y / length, along.x / length}};
    put(on, NULL, (wu_rect){0, 0, 1, 1}, box, box.middle.y, (wu_color){255, 214, 64, 255});
}

static point outline_corner(const wu_map_object *object, int index) {
    point size = {wu_to_double(object->width), wu_to_double(object->height)};
    if (object->points.count) {
        wu_vec corner = ((const wu_vec *)object->points.items)[index];
        return (point){wu_to_double(corner.x), wu_to_double(corner.y)};
    }
    if (!object->width && !object->height) return turned((point){POINT_REACH, 0}, index * 90);
    if (object->sort != WU_OBJECT_ELLIPSE)
        return (point){index == 1 || index == 2 ? size.x : 0, index >= 2 ? size.y : 0};
    point unit = turned((point){1, 0}, index * 360.0 / ELLIPSE_SIDES);
    return (point){(unit.x + 1) * size.x / 2, (unit.y + 1) * size.y / 2};
}

static void draw_outline(const canvas *on, const wu_map_object *object) {
    int count = object->sort == WU_OBJECT_ELLIPSE ? ELLIPSE_SIDES : 4;
    if (object->points.count) count = object->points.count;
    for (int i = 0; i < count - (object->sort == WU_OBJECT_POLYLINE); i++)
        draw_edge(on, object, outline_corner(object, i), outline_corner(object, (i + 1) % count));
}

static void draw_objects(const canvas *on, const bool *taken) {
    const wu_map_layer *layer = on->layer;
    for (int i = 0; i < layer->object_count; i++) {
        int index = layer->draw_order ? layer->draw_order[i] : i;
        const wu_map_object *object = &layer->objects[index];
        if (!on->view->objects && (!object->visible || (taken && taken[index]))) continue;
        if (object->cell) draw_tile_object(on, object);
        else if (object->sort == WU_OBJECT_TEXT) draw_text_object(on, object);
        else if (on->view->objects) draw_outline(on, object);
    }
}

// A layer with parallax lies where its offset says while the screen's middle is on the origin.
// The result is whole pixels, so that a layer's tiles never part or shimmer.
static int64_t scrolled(int64_t edge, int half, wu_fixed offset, wu_fixed origin, double factor) {
    int64_t middle = edge + half;
    double lag = (1 - factor) * ((double)middle - wu_to_double(origin));
    return edge - wu_round(offset + wu_from_double(lag));
}

void wu_draw_map(wu_draw_list *list, const wu_map *map, const wu_map_view *view) {
    int64_t margin = overhang(map);
    int objects_before = 0;
    for (int i = 0; i < map->layer_count; objects_before += map->layers[i++].object_count) {
        const wu_map_layer *layer = &map->layers[i];
        if (!layer->visible || (view->tiles_only && layer->sort != WU_LAYER_TILES)) continue;
        bool parallax = view->parallax && !view->tiles_only;
        canvas on = {list, map, view, layer};
        on.style = wu_begin_layer(list, layer->name, layer->depth, &layer->look, layer->sort_by_y);
        on.left =
            scrolled(view->left, view->to_middle[0] ? view->to_middle[0] : list->width / 2,
                     layer->offset_x, map->parallax_origin_x, parallax ? layer->parallax_x : 1);
        on.top =
            scrolled(view->top, view->to_middle[1] ? view->to_middle[1] : list->height / 2,
                     layer->offset_y, map->parallax_origin_y, parallax ? layer->parallax_y : 1);
        if (layer->sort == WU_LAYER_TILES) draw_tiles(&on, margin);
        else if (layer->sort == WU_LAYER_IMAGE) draw_image(&on);
        else draw_objects(&on, view->taken ? view->taken + objects_before : NULL);
    }
}

wu_rect wu_map_picture(const wu_map *map, bool tiles_only) {
    (void)tiles_only; // Tiled makes room for the layers that it leaves out, too
    int64_t left = 0, top = 0, right = 0, bottom = 0;
    for (int i = 0; i < map->layer_count; i++) {
        const wu_map_layer *layer = &map->layers[i];
        left = wu_min(left, wu_floor(layer->offset_x));
        top = wu_min(top, wu_floor(layer->offset_y));
        right = wu_max(right, -wu_floor(-layer->offset_x));
        bottom = wu_max(bottom, -wu_floor(-layer->offset_y));
    }
    wu_rect bounds = wu_map_bounds(map);
    return (wu_rect){(int)(bounds.x + left), (int)(bounds.y + top),
                     (int)(bounds.width + right - left), (int)(bounds.height + bottom - top)};
}
