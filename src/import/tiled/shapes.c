// Collision knows upright rectangles whose tops may slope. A polygon is cut into strips at each of
// its corners: a strip's top is then straight, and so exact, and its bottom is exact where level.
#include "base/maths.h"
#include "base/sort.h"
#include "import/tiled/import.h"

#include <stdlib.h>

enum { MOST_CORNERS = 512 }; // cutting takes their square; more get the box around them

// Corners this close count as in line, as they were meant to be by whoever drew them.
#define SLACK (WU_ONE / 64)

typedef struct {
    wu_tiled_import *import;
    wu_tiled_shapes *shapes;
    wu_surface surface;
    wu_place place;
} cutter;

// An edge's heights at the two sides of a strip.
typedef struct {
    wu_fixed left, right;
} crossing;

wu_vec wu_tiled_turn(wu_vec point, double degrees) {
    if (degrees == 0) return point;
    double x = wu_to_double(point.x), y = wu_to_double(point.y);
    double sine = wu_sine(degrees), cosine = wu_cosine(degrees);
    return wu_vec_of(wu_from_double(x * cosine - y * sine), wu_from_double(x * sine + y * cosine),
                     0);
}

static void add_strip(const cutter *cut, wu_fixed left, wu_fixed right, crossing top,
                      wu_fixed bottom) {
    if (wu_abs(top.left - top.right) <= SLACK) top.right = top.left;
    wu_fixed y = wu_min(top.left, top.right);
    bottom = wu_max(bottom, wu_max(top.left, top.right));
    if (right <= left || bottom <= y || !wu_tiled_spend(cut->import, 1, cut->place)) return;
    *WU_PUSH(cut->shapes) = (wu_map_shape){
        left, y, right - left, bottom - y, top.left - y, top.right - y, cut->surface};
}

static void add_box_around(const cutter *cut, const wu_vec *corners, int count) {
    wu_box box = {corners[0], corners[0]};
    for (int i = 1; i < count; i++)
        for (int axis = 0; axis < 2; axis++) {
            box.min.axis[axis] = wu_min(box.min.axis[axis], corners[i].axis[axis]);
            box.max.axis[axis] = wu_max(box.max.axis[axis], corners[i].axis[axis]);
        }
    add_strip(cut, box.min.x, box.max.x, (crossing){box.min.y, box.min.y}, box.max.y);
}

static void add_line(const cutter *cut, const wu_vec *corners, int count) {
    for (int i = 1; i < count; i++) {
        bool rightward = corners[i - 1].x <= corners[i].x;
        wu_vec from = corners[rightward ? i - 1 : i], to = corners[rightward ? i : i - 1];
        crossing top = {from.y, to.y};
        if (to.x - from.x < WU_ONE) top.left = top.right = wu_min(from.y, to.y);
        add_strip(cut, from.x, wu_max(to.x, from.x + WU_ONE), top,
                  wu_max(wu_max(from.y, to.y), wu_min(from.y, to.y) + WU_ONE));
    }
}

static int compare_lengths(const void *first, const void *second) {
    return wu_sign(*(const wu_fixed *)first - *(const wu_fixed *)second);
}

static int compare_crossings(const void *first, const void *second) {
    const crossing *a = first, *b = second;
    return wu_sign(a->left + a->right - b->left - b->right);
}

static wu_fixed height_at(wu_vec from, wu_vec to, wu_fixed x) {
    double share = (double)(x - from.x) / (double)(to.x - from.x);
    return from.y + wu_from_double(wu_to_double(to.y - from.y) * share);
}

// Whether the strips are the polygon exactly.
static bool add_polygon(const cutter *cut, const wu_vec *corners, int count) {
    if (!wu_tiled_spend(cut->import, count * count / 64, cut->place)) return true;
    wu_fixed cuts[MOST_CORNERS];
    for (int i = 0; i < count; i++) cuts[i] = corners[i].x;
    wu_sort(cuts, count, sizeof *cuts, compare_lengths, NULL);
    bool exact = true;
    for (int strip = 1; strip < count; strip++) {
        wu_fixed left = cuts[strip - 1], right = cuts[strip];
        if (right - left <= SLACK) continue;
        crossing edges[MOST_CORNERS];
        int edge_count = 0;
        for (int i = 0; i < count; i++) {
            wu_vec from = corners[i], to = corners[(i + 1) % count];
            if (wu_min(from.x, to.x) <= left && wu_max(from.x, to.x) >= right)
                edges[edge_count++] =
                    (crossing){height_at(from, to, left), height_at(from, to, right)};
        }
        wu_sort(edges, edge_count, sizeof *edges, compare_crossings, NULL);
        for (int i = 1; i < edge_count; i += 2) {
            add_strip(cut, left, right, edges[i - 1], wu_max(edges[i].left, edges[i].right));
            exact &= wu_abs(edges[i].left - edges[i].right) <= SLACK;
        }
    }
    return exact;
}

static void warn(const cutter *cut, const char *what) {
    wu_warn(cut->import->problems, cut->place, "approximated",
            "this collision shape can only be approximated: %s; draw it as upright rectangles, or "
            "as polygons with level bottoms",
            what);
}

static void to_map(const wu_map_object *object, wu_vec *corners, int count) {
    for (int i = 0; i < count; i++)
        corners[i] = wu_vec_add(wu_tiled_turn(corners[i], object->degrees),
                                wu_vec_of(object->x, object->y, 0));
}

void wu_tiled_add_shapes(wu_tiled_import *import, const wu_map_object *object, wu_surface surface,
                         wu_tiled_shapes *shapes) {
    if (object->sort == WU_OBJECT_POINT) return;
    cutter cut = {import, shapes, surface, object->place};
    wu_vec box[4] = {wu_vec_of(0, 0, 0), wu_vec_of(object->width, 0, 0),
                     wu_vec_of(object->width, object->height, 0), wu_vec_of(0, object->height, 0)};
    int count = object->points.count ? object->points.count : 4;
    wu_vec *corners = box;
    if (object->points.count)
        corners =
            wu_arena_copy(import->scratch, object->points.items, sizeof *corners * (size_t)count);
    to_map(object, corners, count);
    if (object->sort == WU_OBJECT_POLYLINE) {
        add_line(&cut, corners, count);
        warn(&cut, "each part of a polyline collides as a thin wall or a ramp");
    } else if (object->sort == WU_OBJECT_ELLIPSE || count > MOST_CORNERS) {
        add_box_around(&cut, corners, count);
        warn(&cut, count > MOST_CORNERS
                       ? "a polygon with this many corners collides as the box around it"
                       : "an ellipse collides as the box around it");
    } else if (!add_polygon(&cut, corners, count)) {
        warn(&cut, object->sort == WU_OBJECT_POLYGON
                       ? "where a polygon's underside slopes, it is filled in"
                       : "a turned rectangle is filled in below");
    }
}

// From a tile's cell to the object that shows the tile, stretched and flipped.
static wu_vec to_object(const wu_map *map, const wu_tile *tile, const wu_map_object *object,
                        wu_fixed x, wu_fixed y) {
    double shift_x = tile->offset_x / tile->width, shift_y = tile->offset_y / tile->height;
    double across = wu_to_double(x) / tile->width - shift_x;
    double down = (wu_to_double(y) - map->tile_height) / tile->height + 1 - shift_y;
    across = shift_x + (object->cell & WU_FLIP_X ? 1 - across : across);
    down = shift_y + (object->cell & WU_FLIP_Y ? 1 - down : down);
    return wu_vec_of(wu_from_double(across * wu_to_double(object->width)),
                     wu_from_double(down * wu_to_double(object->height)), 0);
}

void wu_tiled_add_tile_shapes(wu_tiled_import *import, const wu_map_object *object,
                              wu_surface surface, wu_tiled_shapes *shapes) {
    const wu_map *map = import->map;
    const wu_tile *tile = &import->tiles.items[object->cell & WU_TILED_ID_BITS];
    if (!tile->image || !wu_tiled_spend(import, tile->shape_count, object->place)) return;
    for (const wu_map_shape *shape = tile->shapes; shape < tile->shapes + tile->shape_count;
         shape++) {
        cutter cut = {import, shapes, shape->surface, object->place};
        if (cut.surface.solid && !surface.solid && wu_tiled_collides(surface))
            cut.surface = surface;
        if (surface.material) cut.surface.material = surface.material;
        wu_fixed right = shape->x + shape->width, bottom = shape->y + shape->height;
        wu_vec corners[4] = {to_object(map, tile, object, shape->x, shape->y + shape->sunk_left),
                             to_object(map, tile, object, right, shape->y + shape->sunk_right),
                             to_object(map, tile, object, right, bottom),
                             to_object(map, tile, object, shape->x, bottom)};
        to_map(object, corners, 4);
        if (!add_polygon(&cut, corners, 4))
            warn(&cut, "the shapes of a turned or flipped tile are filled in below");
    }
}
