// What a 3D frame can see, and what can cast a shadow on that.
#include "world/draw_space.h"

#include "base/maths.h"

#include <math.h>

// How far toward the sun, in radii of its view, a caster may be.
enum { SUN_REACH = 4 };
// How many texels aside a shadow may show.
enum { SHADOW_BLUR = 5 };

wu_outlook wu_plain_outlook(void) {
    return (wu_outlook){
        .eye = {.field_of_view = 55, .nearest = 0.1f, .farthest = 400},
        .air = {.sun = {{1.5f, 1.4f, 1.2f}},
                .toward_sun = {{0.48f, 0.8f, 0.36f}},
                .shadow_distance = 40,
                .above = {{0.36f, 0.42f, 0.55f}},
                .below = {{0.2f, 0.18f, 0.16f}},
                .zenith = {{0.14f, 0.32f, 0.75f}},
                .horizon = {{0.62f, 0.74f, 0.88f}},
                .nadir = {{0.2f, 0.22f, 0.26f}},
                .exposure = 1,
                .bloom = 1,
                .occlusion = 1},
        .quality = {WU_HIGH_QUALITY, 1, 2048, true, true, true, true},
    };
}

static void set_axes(wu_point way, wu_point *right, wu_point *up, wu_point *forward) {
    *forward = wu_point_length(way) > 0 ? wu_unit(way) : wu_point_of(0, 0, -1);
    *right = wu_cross(*forward, wu_point_of(0, 1, 0));
    *right = wu_point_length(*right) > 1e-6f ? wu_unit(*right) : wu_point_of(1, 0, 0);
    *up = wu_cross(*right, *forward);
}

void wu_aim_eye(wu_eye *eye, wu_vec position, wu_point forward, float field_of_view) {
    if (eye->span > 0) *eye = wu_plain_outlook().eye;
    eye->on = true;
    eye->position = position;
    eye->field_of_view = field_of_view;
    set_axes(forward, &eye->right, &eye->up, &eye->forward);
}

void wu_aim_parallel_eye(wu_eye *eye, wu_vec middle, wu_point forward, float span, float reach) {
    wu_aim_eye(eye, middle, forward, eye->field_of_view);
    eye->span = span;
    eye->nearest = -reach;
    eye->farthest = reach;
}

wu_point wu_linear_light(wu_color color, float strength) {
    wu_point light = wu_point_of(color.r, color.g, color.b);
    for (int i = 0; i < 3; i++) {
        float value = light.axis[i] / 255;
        light.axis[i] = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    }
    return wu_point_times(light, strength);
}

static float slope_of(const wu_eye *eye) {
    return (float)(wu_sine(eye->field_of_view / 2.0) / wu_cosine(eye->field_of_view / 2.0));
}

float wu_half_height_at(const wu_eye *eye, float ahead) {
    return eye->span > 0 ? eye->span / 2 : ahead * slope_of(eye);
}

// For an orthographic eye the slope is in metres aside.
static wu_plane side_plane(const wu_eye *eye, wu_point inward, float sign, float slope) {
    if (eye->span > 0) return (wu_plane){wu_point_times(inward, sign), slope};
    wu_point normal =
        wu_point_add(wu_point_times(inward, sign), wu_point_times(eye->forward, slope));
    return (wu_plane){wu_unit(normal), 0};
}

// The shift that puts a place, from the eye, on a texel of the world. The eye's own share is taken
// in doubles, so that this holds far from the origin too.
static wu_point to_texel(const wu_eye *eye, wu_point place, wu_point axis, double texel) {
    double along = wu_dot(place, axis);
    for (int i = 0; i < 3; i++) along += wu_to_double(eye->position.axis[i]) * axis.axis[i];
    return wu_point_times(axis, (float)(floor(along / texel + 0.5) * texel - along));
}

// Holds all the level ground that an orthographic eye sees, with room for what stands on it and for
// the rim where shadows fade. It grows in steps, so that shadows hold still through most of a zoom.
static float radius_of_ground(const wu_draw_space *space) {
    float half = space->eye.span / 2, sine = fmaxf(fabsf(space->eye.forward.y), 0.25f), radius = 1;
    float wanted = 1.2f * wu_point_length(wu_point_of(half * space->aspect, half / sine, 0)) + 3;
    while (radius < wanted) radius *= 1.125f;
    return radius;
}

// It is fitted to a sphere, whose size does not change as the eye turns.
static wu_sun_view fit_sun_view(const wu_draw_space *space, wu_point toward_sun) {
    const wu_air *air = &space->air;
    wu_sun_view view = {.on = air->shadow_distance > 0 && space->quality.shadow_size > 0 &&
                              wu_point_length(air->sun) > 0};
    if (!view.on) return view;
    set_axes(wu_point_times(toward_sun, -1), &view.right, &view.up, &view.forward);
    bool is_parallel = space->eye.span > 0;
    view.radius = is_parallel ? radius_of_ground(space) : air->shadow_distance * 0.6f;
    view.depth = view.radius * (SUN_REACH + 1) / 2;
    wu_point middle =
        wu_point_times(space->eye.forward, is_parallel ? 0 : air->shadow_distance * 0.4f);
    middle = wu_point_add(middle, wu_point_times(view.forward, view.radius - view.depth));
    double texel = 2.0 * view.radius / space->quality.shadow_size;
    view.middle =
        wu_point_add(middle, wu_point_add(to_texel(&space->eye, middle, view.right, texel),
                                          to_texel(&space->eye, middle, view.up, texel)));
    return view;
}

void wu_begin_space(wu_draw_space *space, const wu_outlook *outlook, float aspect, double seconds) {
    wu_clear_space(space);
    space->eye = outlook->eye;
    space->air = outlook->air;
    space->quality = outlook->quality;
    space->subject = (wu_silhouette){0};
    space->aspect = aspect;
    space->seconds = seconds;
    const wu_eye *eye = &space->eye;
    float slope = wu_half_height_at(eye, 1);
    space->frustum[0] = (wu_plane){eye->forward, -eye->nearest};
    space->frustum[1] = side_plane(eye, eye->right, 1, slope * aspect);
    space->frustum[2] = side_plane(eye, eye->right, -1, slope * aspect);
    space->frustum[3] = side_plane(eye, eye->up, 1, slope);
    space->frustum[4] = side_plane(eye, eye->up, -1, slope);
    space->frustum[5] = (wu_plane){wu_point_times(eye->forward, -1), eye->farthest};
    const wu_sun_drift *drift = &space->air.drift;
    space->sun_view = fit_sun_view(space, drift->on ? drift->toward[0] : space->air.toward_sun);
    space->next_sun_view = drift->on ? fit_sun_view(space, drift->toward[1]) : (wu_sun_view){0};
}

bool wu_lies_behind(const wu_eye *eye, wu_point place, const wu_extent *extent) {
    wu_point way =
        eye->span > 0 ? wu_point_times(eye->forward, eye->farthest - eye->nearest) : place;
    wu_point from = wu_point_subtract(place, way);
    float enters = 0, leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        float along = way.axis[axis] != 0 ? way.axis[axis] : 1e-9f;
        float a = (extent->min.axis[axis] - from.axis[axis]) / along;
        float b = (extent->max.axis[axis] - from.axis[axis]) / along;
        if (a > enters && b > enters) enters = a < b ? a : b;
        if (a < leaves && b < leaves) leaves = a < b ? b : a;
    }
    return enters <= leaves;
}

static float reach_along(wu_point half, wu_point axis) {
    return half.x * fabsf(axis.x) + half.y * fabsf(axis.y) + half.z * fabsf(axis.z);
}

static bool is_within(const wu_plane *planes, int count, wu_point middle, wu_point half) {
    for (const wu_plane *plane = planes; plane < planes + count; plane++)
        if (wu_dot(plane->normal, middle) + plane->offset < -reach_along(half, plane->normal))
            return false;
    return true;
}

static bool touches_within(const wu_plane *planes, int count, wu_point at, float radius) {
    for (const wu_plane *plane = planes; plane < planes + count; plane++)
        if (wu_dot(plane->normal, at) + plane->offset < -radius) return false;
    return true;
}

void wu_open_vista(wu_draw_space *space, const wu_extent *extent, wu_pane pane) {
    const wu_eye *eye = &space->eye;
    *WU_PUSH(&space->vistas) = (wu_vista){
        *extent,
        {side_plane(eye, eye->right, 1, -pane.left), side_plane(eye, eye->right, -1, pane.right),
         side_plane(eye, eye->up, 1, -pane.bottom), side_plane(eye, eye->up, -1, pane.top)}};
}

// Only the part of an extent that is in the vista counts.
static bool shows_in(const wu_vista *vista, const wu_extent *extent) {
    wu_point middle, half;
    for (int axis = 0; axis < 3; axis++) {
        float low = extent->min.axis[axis], high = extent->max.axis[axis];
        if (low < vista->extent.min.axis[axis]) low = vista->extent.min.axis[axis];
        if (high > vista->extent.max.axis[axis]) high = vista->extent.max.axis[axis];
        if (low > high) return false;
        middle.axis[axis] = (low + high) / 2;
        half.axis[axis] = (high - low) / 2;
    }
    return is_within(vista->sides, 4, middle, half);
}

static bool is_in_a_vista(const wu_draw_space *space, const wu_extent *extent) {
    for (int i = 0; i < space->vistas.count; i++)
        if (shows_in(&space->vistas.items[i], extent)) return true;
    return !space->vistas.count;
}

bool wu_sees_ball(const wu_draw_space *space, wu_point at, float radius) {
    if (!space->eye.on || !touches_within(space->frustum, 6, at, radius)) return false;
    wu_point half = wu_point_of(radius, radius, radius);
    wu_extent extent = {wu_point_subtract(at, half), wu_point_add(at, half)};
    for (int i = 0; i < space->vistas.count; i++) {
        const wu_vista *vista = &space->vistas.items[i];
        if (shows_in(vista, &extent) && touches_within(vista->sides, 4, at, radius)) return true;
    }
    return !space->vistas.count;
}

// Not if it is beyond a side of the view, and the light goes on away from that side.
static bool may_shade_the_view(const wu_draw_space *space, const wu_sun_view *sun, wu_point middle,
                               wu_point half) {
    float blur = SHADOW_BLUR * 2 * sun->radius / (float)space->quality.shadow_size;
    for (const wu_plane *side = space->frustum; side < space->frustum + 6; side++)
        if (wu_dot(side->normal, sun->forward) <= 0 &&
            wu_dot(side->normal, middle) + side->offset < -reach_along(half, side->normal) - blur)
            return false;
    return true;
}

static bool is_in_sun_view(const wu_sun_view *view, wu_point middle, wu_point half) {
    wu_point way = wu_point_subtract(middle, view->middle);
    return view->on &&
           fabsf(wu_dot(way, view->right)) <= view->radius + reach_along(half, view->right) &&
           fabsf(wu_dot(way, view->up)) <= view->radius + reach_along(half, view->up) &&
           fabsf(wu_dot(way, view->forward)) <= view->depth + reach_along(half, view->forward);
}

static bool casts_in(const wu_draw_space *space, const wu_sun_view *sun, wu_point middle,
                     wu_point half) {
    return is_in_sun_view(sun, middle, half) && may_shade_the_view(space, sun, middle, half);
}

int wu_views_of(const wu_draw_space *space, const wu_extent *extent, int views) {
    if (!space->eye.on || wu_is_empty_extent(extent)) return 0;
    wu_point middle = wu_point_mix(extent->min, extent->max, 0.5f);
    wu_point half = wu_point_subtract(extent->max, middle);
    if (views & WU_SEEN &&
        !(is_within(space->frustum, 6, middle, half) && is_in_a_vista(space, extent)))
        views &= ~WU_SEEN;
    if (views & WU_CASTS && !casts_in(space, &space->sun_view, middle, half) &&
        !casts_in(space, &space->next_sun_view, middle, half))
        views &= ~WU_CASTS;
    return views & WU_ALL_VIEWS ? views : 0;
}

static bool lies_before_subject(const wu_draw_space *space, const wu_extent *extent) {
    const wu_silhouette *subject = &space->subject;
    wu_extent grown = {wu_point_subtract(extent->min, subject->half),
                       wu_point_add(extent->max, subject->half)};
    return wu_lies_behind(&space->eye, subject->middle, &grown);
}

// A few boxes stand in for the cone from the eye to the silhouette.
bool wu_may_hide_subject(const wu_draw_space *space, const wu_extent *extent) {
    enum { BOXES = 6 };
    const wu_silhouette *subject = &space->subject;
    if (subject->half.y <= 0 || extent->max.y < subject->middle.y - subject->half.y / 2)
        return false;
    if (space->eye.span > 0) return lies_before_subject(space, extent);
    float away = wu_point_length(subject->middle);
    float last = away > 0 ? 1 - subject->half.x / away : 0;
    for (int box = 0; box < BOXES && last > 0; box++) {
        float from = last * (float)box / BOXES, to = last * (float)(box + 1) / BOXES;
        bool overlaps = true;
        for (int axis = 0; axis < 3 && overlaps; axis++) {
            float middle = subject->middle.axis[axis], half = subject->half.axis[axis] * to;
            overlaps = extent->min.axis[axis] < fmaxf(middle * from, middle * to) + half &&
                       extent->max.axis[axis] > fminf(middle * from, middle * to) - half;
        }
        if (overlaps) return true;
    }
    return false;
}

bool wu_project_place(const wu_eye *eye, float aspect, wu_point place, wu_pair *shares) {
    float ahead = wu_dot(place, eye->forward);
    if (!eye->on || ahead < eye->nearest) return false;
    float height = 2 * wu_half_height_at(eye, ahead);
    *shares = (wu_pair){0.5f + wu_dot(place, eye->right) / (height * aspect),
                        0.5f - wu_dot(place, eye->up) / height};
    return true;
}
