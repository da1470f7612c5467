// Flat outlines: what is wrong with them, and their triangles, by clipping ears.
#include "assets/shapes/source.h"

#include <string.h>

// Each hole repeats two points, and has at least three of its own.
enum { LONGEST_PATH = 2 * WU_MOST_OUTLINE_POINTS };

typedef struct {
    const wu_pair *points;
    int order[LONGEST_PATH], count;
} path;

// Above 0 if `c` is to the left of the way from `a` to `b`.
static double side_of(wu_pair a, wu_pair b, wu_pair c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool same_point(wu_pair a, wu_pair b) {
    return a.x == b.x && a.y == b.y;
}

static bool edges_cross(wu_pair a, wu_pair b, wu_pair c, wu_pair d) {
    return side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
}

double wu_outline_area(const wu_pair *points, int count) {
    double area = 0;
    for (int i = 2; i < count; i++) area += side_of(points[0], points[i - 1], points[i]);
    return area;
}

bool wu_outlines_cross(wu_list one, wu_list other) {
    const wu_pair *a = one.items, *b = other.items;
    for (int i = 0; i < one.count; i++)
        for (int k = 0; k < other.count; k++)
            if (edges_cross(a[i], a[(i + 1) % one.count], b[k], b[(k + 1) % other.count]))
                return true;
    return false;
}

bool wu_outline_holds(wu_list outline, wu_pair point) {
    const wu_pair *points = outline.items;
    bool inside = false;
    for (int i = 0; i < outline.count; i++) {
        wu_pair a = points[i], b = points[(i + 1) % outline.count];
        if ((a.y > point.y) != (b.y > point.y) && (side_of(a, b, point) > 0) == (b.y > a.y))
            inside = !inside;
    }
    return inside;
}

static wu_pair point_at(const path *path, int at) {
    return path->points[path->order[(at + path->count) % path->count]];
}

// Whether a line can run inside the path, from one of its corners to a point.
static bool sees(const path *path, int at, wu_pair point) {
    wu_pair before = point_at(path, at - 1), corner = point_at(path, at);
    wu_pair after = point_at(path, at + 1);
    bool first = side_of(before, corner, point) > 0, second = side_of(corner, after, point) > 0;
    if (side_of(before, corner, after) > 0 ? !(first && second) : !(first || second)) return false;
    for (int i = 0; i < path->count; i++)
        if (edges_cross(corner, point, point_at(path, i), point_at(path, i + 1))) return false;
    return true;
}

// Cuts from a hole's rightmost point to the nearest corner that is further right, so that it
// crosses no hole that is still to come.
static void join_hole(path *path, int first, int size, int rightmost) {
    wu_pair from = path->points[rightmost];
    int best = 0;
    double least = 1e300;
    for (int i = 0; i < path->count; i++) {
        wu_pair to = point_at(path, i);
        double x = (double)to.x - from.x, y = (double)to.y - from.y;
        if (x >= 0 && x * x + y * y < least && sees(path, i, from)) best = i, least = x * x + y * y;
    }
    memmove(&path->order[best + size + 2], &path->order[best], sizeof(int) * (path->count - best));
    for (int i = 0; i <= size; i++)
        path->order[best + 1 + i] = first + (rightmost - first + i) % size;
    path->count += size + 2;
}

static void join_holes(path *path, const int *sizes, int loops) {
    bool joined[WU_MOST_OUTLINE_POINTS] = {0};
    for (int round = 1; round < loops; round++) {
        int hole = 0, start = 0, rightmost = 0;
        for (int loop = 1, first = sizes[0]; loop < loops; first += sizes[loop++])
            for (int i = first; !joined[loop] && i < first + sizes[loop]; i++)
                if (!hole || path->points[i].x > path->points[rightmost].x)
                    hole = loop, start = first, rightmost = i;
        joined[hole] = true;
        join_hole(path, start, sizes[hole], rightmost);
    }
}

static bool is_ear(const path *path, int at) {
    wu_pair a = point_at(path, at - 1), b = point_at(path, at), c = point_at(path, at + 1);
    if (side_of(a, b, c) <= 0) return false;
    for (int i = 0; i < path->count; i++) {
        wu_pair it = point_at(path, i);
        if (same_point(it, a) || same_point(it, b) || same_point(it, c)) continue;
        if (side_of(a, b, it) >= 0 && side_of(b, c, it) >= 0 && side_of(c, a, it) >= 0)
            return false;
    }
    return true;
}

// Or else a corner with no area, or -1.
static int next_ear(const path *path) {
    for (int i = 0; i < path->count; i++)
        if (is_ear(path, i)) return i;
    for (int i = 0; i < path->count; i++)
        if (side_of(point_at(path, i - 1), point_at(path, i), point_at(path, i + 1)) == 0) return i;
    return -1;
}

int wu_triangulate(const wu_pair *points, const int *sizes, int loops, int *indices) {
    path path = {points, .count = sizes[0]};
    for (int i = 0; i < path.count; i++) path.order[i] = i;
    join_holes(&path, sizes, loops);
    int count = 0;
    for (int ear; path.count >= 3 && (ear = next_ear(&path)) >= 0;) {
        for (int i = -1; i <= 1; i++)
            indices[count++] = path.order[(ear + i + path.count) % path.count];
        path.count--;
        memmove(&path.order[ear], &path.order[ear + 1], sizeof(int) * (path.count - ear));
    }
    return count;
}
