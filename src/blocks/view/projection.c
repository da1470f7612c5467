#include "blocks/view/projection.h"

#include "blocks/effects/parent.h"
#include "blocks/physics/physics.h"
#include "world/draw_shapes.h"
#include "world/orientation.h"

#include <math.h>

enum { FAR_OFF_SCREEN = 1000000 };

static float aspect_of(const wu_world *world) {
    return (float)wu_screen(world).width / (float)wu_screen(world).height;
}

static wu_point from_eye(const wu_eye *eye, wu_vec place) {
    return wu_to_point(wu_vec_subtract(place, eye->position));
}

static float pixel_at(float share, int side) {
    return (float)wu_clamp(wu_nearest_pixel(share * (float)side), -FAR_OFF_SCREEN, FAR_OFF_SCREEN);
}

bool wu_pixel_in_3d(const wu_world *world, const wu_eye *eye, wu_vec place, wu_pair *pixel) {
    wu_pair shares;
    if (!wu_project_place(eye, aspect_of(world), from_eye(eye, place), &shares)) return false;
    *pixel = (wu_pair){pixel_at(shares.x, wu_screen(world).width),
                       pixel_at(shares.y, wu_screen(world).height)};
    return true;
}

// By the space as the last tick left it, since drawing may not write to the world.
bool wu_shown_in_3d(const wu_world *world, const wu_frame *frame, wu_entity entity,
                    wu_pair *pixel) {
    const wu_eye *eye = &frame->outlook.eye;
    wu_vec place = wu_drawn_position(frame, wu_get(world, entity, &wu_transform_component));
    if (!wu_pixel_in_3d(world, eye, place, pixel)) return false;
    const wu_physics *physics = wu_get(world, wu_scene_entity(world), &wu_physics_component);
    if (!physics) return true;
    wu_probe walls = {&physics->space, WU_LAYER_WORLD, WU_SOLID, wu_root_of(world, entity)};
    wu_vec from = eye->position;
    if (eye->span > 0)
        from = wu_vec_add(place, wu_from_point(wu_point_times(eye->forward, eye->nearest)));
    wu_box ray = {from, wu_vec_add(from, wu_vec_of(1, 1, 1))};
    wu_vec way = wu_within(wu_vec_subtract(place, from), wu_whole(FAR_OFF_SCREEN));
    wu_impact impact;
    return !wu_cast_through(&walls, &ray, way, &impact, &(wu_piece){0}) ||
           wu_vec_length(wu_vec_subtract(way, impact.moved)) < WU_ONE / 16;
}

wu_rect wu_area_in_3d(const wu_world *world, const wu_eye *eye, const wu_box *box) {
    wu_pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY}, at;
    for (int corner = 0; corner < 8; corner++) {
        if (!wu_pixel_in_3d(world, eye, wu_corner_of(box, corner), &at)) return (wu_rect){0};
        least = (wu_pair){fminf(least.x, at.x), fminf(least.y, at.y)};
        most = (wu_pair){fmaxf(most.x, at.x), fmaxf(most.y, at.y)};
    }
    return (wu_rect){(int)least.x, (int)least.y, (int)(most.x - least.x), (int)(most.y - least.y)};
}

bool wu_is_before_eye(const wu_world *world, const wu_eye *eye, const wu_box *box) {
    if (!eye->on) return false;
    float unit = wu_half_height_at(eye, 1);
    int beyond = ~0; // the sides of the view that all corners lie past
    for (int corner = 0; corner < 8; corner++) {
        wu_point at = from_eye(eye, wu_corner_of(box, corner));
        float ahead = wu_dot(at, eye->forward), x = wu_dot(at, eye->right), y = wu_dot(at, eye->up);
        float height = eye->span > 0 ? unit : ahead * unit, width = height * aspect_of(world);
        beyond &= (x < -width) | (x > width) << 1 | (y < -height) << 2 | (y > height) << 3 |
                  (ahead < eye->nearest) << 4 | (ahead > eye->farthest) << 5;
    }
    return !beyond;
}
