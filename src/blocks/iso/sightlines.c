#include "blocks/iso/sightlines.h"

#include "blocks/steering/facing.h"
#include "collide/box.h"

#include <math.h>

static const double farthest_place = 1e7, farthest_pixel = 1e9;

typedef struct {
    double axis[3];
} triple;

typedef struct {
    triple origin, way; // from the eye; the way leads 1 m ahead
} line;

static triple triple_of(wu_point point) {
    return (triple){{point.x, point.y, point.z}};
}

static double dot(triple a, triple b) {
    return a.axis[0] * b.axis[0] + a.axis[1] * b.axis[1] + a.axis[2] * b.axis[2];
}

static triple cross(triple a, triple b) {
    triple result;
    for (int i = 0; i < 3; i++)
        result.axis[i] =
            a.axis[(i + 1) % 3] * b.axis[(i + 2) % 3] - a.axis[(i + 2) % 3] * b.axis[(i + 1) % 3];
    return result;
}

// The eye's axes are floats, and not quite square. So going to the screen undoes exactly what
// coming from it does, by Cramer's rule, where a dot product would be off by parts in ten million.
static double share_along(triple way, wu_point axis, wu_point second, wu_point third) {
    triple across = cross(triple_of(second), triple_of(third));
    return dot(way, across) / dot(triple_of(axis), across);
}

static double metres_a_pixel(const wu_eye *eye, wu_rect screen) {
    return 2.0 * wu_half_height_at(eye, 1) / screen.height;
}

bool wu_place_to_screen(const wu_eye *eye, wu_rect screen, wu_vec place, wu_vec *pixel) {
    if (!eye->on) return false;
    triple way;
    for (int i = 0; i < 3; i++) way.axis[i] = wu_to_double(place.axis[i] - eye->position.axis[i]);
    double ahead = eye->span > 0 ? 1 : share_along(way, eye->forward, eye->right, eye->up);
    if (ahead < eye->nearest) return false;
    double unit = ahead * metres_a_pixel(eye, screen);
    double x = screen.width / 2.0 + share_along(way, eye->right, eye->up, eye->forward) / unit;
    double y = screen.height / 2.0 - share_along(way, eye->up, eye->forward, eye->right) / unit;
    *pixel = wu_vec_of(wu_from_double(fmin(fmax(x, -farthest_pixel), farthest_pixel)),
                       wu_from_double(fmin(fmax(y, -farthest_pixel), farthest_pixel)), 0);
    return true;
}

static line line_through(const wu_eye *eye, wu_rect screen, wu_vec pixel) {
    double unit = metres_a_pixel(eye, screen);
    double x = (wu_to_double(pixel.x) - screen.width / 2.0) * unit;
    double y = (screen.height / 2.0 - wu_to_double(pixel.y)) * unit;
    line result = {.way = triple_of(eye->forward)};
    triple *moved = eye->span > 0 ? &result.origin : &result.way;
    for (int i = 0; i < 3; i++) moved->axis[i] += x * eye->right.axis[i] + y * eye->up.axis[i];
    return result;
}

static wu_vec place_on(const wu_eye *eye, const line *sight, double ahead) {
    wu_vec place = eye->position;
    for (int i = 0; i < 3; i++)
        place.axis[i] += wu_from_double(sight->origin.axis[i] + sight->way.axis[i] * ahead);
    return place;
}

bool wu_screen_to_height(const wu_eye *eye, wu_rect screen, wu_vec pixel, wu_fixed height,
                         wu_vec *place) {
    line sight = line_through(eye, screen, pixel);
    if (!eye->on || sight.way.axis[WU_Y] == 0) return false;
    double rise = wu_to_double(height - eye->position.y) - sight.origin.axis[WU_Y];
    double ahead = rise / sight.way.axis[WU_Y];
    if (fabs(ahead) > farthest_place || (eye->span <= 0 && ahead < 0)) return false;
    *place = place_on(eye, &sight, ahead);
    place->y = height;
    return true;
}

bool wu_sightline(const wu_eye *eye, wu_rect screen, wu_vec pixel, wu_vec *from, wu_vec *by) {
    if (!eye->on) return false;
    line sight = line_through(eye, screen, pixel);
    *from = place_on(eye, &sight, eye->nearest);
    *by = wu_vec_subtract(place_on(eye, &sight, eye->farthest), *from);
    return true;
}

bool wu_screen_to_solid(wu_world *world, const wu_eye *eye, wu_vec pixel, wu_filter filter,
                        wu_vec *place) {
    wu_vec from, by;
    wu_hit hit;
    if (!wu_sightline(eye, wu_screen(world), pixel, &from, &by) ||
        !wu_cast_ray(world, from, by, filter, &hit))
        return false;
    *place = hit.position;
    return true;
}

wu_vec wu_screen_way_to_ground(const wu_eye *eye, wu_vec way) {
    if (!way.x && !way.y) return (wu_vec){0};
    double right = wu_to_double(way.x);
    double ahead = -wu_to_double(way.y) / fmax(fabsf(eye->forward.y), 0.05);
    wu_vec level = wu_vec_of(wu_from_double(right * eye->right.x + ahead * eye->right.z), 0,
                             wu_from_double(right * eye->right.z - ahead * eye->right.x));
    return wu_with_length(level, wu_vec_length(wu_vec_of(way.x, way.y, 0)));
}
