#include "world/frame.h"

#include "world/clock.h"
#include "world/inside.h"
#include "world/lens.h"
#include "world/looks.h"
#include "world/switches.h"

#include <math.h>

static wu_color background_of(const wu_world *world) {
    wu_color color = wu_environment_of(world)->background;
    if (!color.a && world->map) color = world->map->background;
    return color.a ? (wu_color){color.r, color.g, color.b, 255} : (wu_color){0, 0, 0, 255};
}

// Arms and hair stick out of a body's box.
static wu_silhouette silhouette_of(const wu_frame *frame) {
    const wu_box *box = &frame->subject_box;
    wu_point size = wu_to_point(wu_vec_subtract(box->max, box->min));
    float wide = fmaxf(size.x, size.z) * 0.9f;
    return (wu_silhouette){
        wu_point_add(wu_from_eye(&frame->list->space, box->min), wu_point_times(size, 0.5f)),
        wu_point_of(wide, wide > 0 ? size.y * 0.75f : 0, wide), frame->subject_fade};
}

static void draw(const wu_world *world, wu_frame *frame, wu_rect size) {
    int64_t run = wu_ticks_run(world);
    double ticks = run ? (double)(run - 1) + wu_to_double(frame->between) : 0;
    frame->milliseconds = ticks * 1000 / WU_TICK_RATE;
    wu_draw_begin(frame->list, size.width, size.height, background_of(world));
    frame->list->zoom = (float)frame->zoom;
    frame->list->inset = frame->inset;
    wu_draw_effects *effects = &frame->list->effects;
    effects->on = wu_pool_of(world, &wu_look_component)->count > 0;
    effects->left = frame->left;
    effects->top = frame->top;
    effects->seconds = frame->milliseconds / 1000;
    if (frame->outlook.eye.on)
        wu_begin_space(&frame->list->space, &frame->outlook, (float)size.width / (float)size.height,
                       effects->seconds);
    if (frame->subject.generation) frame->list->space.subject = silhouette_of(frame);
    for (int i = 0; i < world->system_count; i++)
        if (world->systems[i]->draw && wu_system_is_on(world, world->systems[i])) {
            wu_draw_in_world(frame->list, true);
            world->systems[i]->draw(world, frame);
        }
    wu_draw_finish(frame->list);
}

static wu_vec unzoomed(int width, int height, double zoom) {
    return wu_vec_of(wu_from_double(width / zoom), wu_from_double(height / zoom), 0);
}

// Returns the place that is at the screen's top left.
static wu_vec aim(const wu_world *world, wu_frame *frame) {
    wu_rect bounds = wu_scene_bounds(world);
    int across = world->screen.width / 2, down = world->screen.height / 2;
    frame->middle = wu_vec_of(wu_whole(bounds.x + across), wu_whole(bounds.y + down), 0);
    frame->zoom = 1;
    frame->outlook = wu_plain_outlook();
    for (int i = 0; i < world->system_count; i++)
        if (world->systems[i]->aim) world->systems[i]->aim(world, frame);
    wu_vec corner = wu_vec_subtract(frame->middle, unzoomed(across, down, frame->zoom));
    if (frame->zoom == 1)
        corner = wu_vec_of(wu_whole(wu_round(corner.x)), wu_whole(wu_round(corner.y)), 0);
    frame->left = wu_floor(corner.x);
    frame->top = wu_floor(corner.y);
    frame->inset = (wu_pair){(float)wu_to_double(corner.x - wu_whole(frame->left)),
                             (float)wu_to_double(corner.y - wu_whole(frame->top))};
    return corner;
}

wu_frame wu_world_aim(const wu_world *world, wu_fixed between, wu_draw_list *list) {
    wu_frame frame = {list, wu_stretched(world, between)};
    aim(world, &frame);
    return frame;
}

wu_box wu_view_of(const wu_world *world) {
    wu_frame frame = {.between = WU_ONE, .steady = true};
    wu_vec corner = aim(world, &frame);
    wu_vec size = unzoomed(world->screen.width, world->screen.height, frame.zoom);
    return (wu_box){corner, wu_vec_add(corner, size)};
}

wu_eye wu_steady_eye(const wu_world *world) {
    wu_frame frame = {.between = WU_ONE, .steady = true};
    aim(world, &frame);
    return frame.outlook.eye;
}

int64_t wu_on_screen(const wu_frame *frame, int axis, int64_t pixel) {
    double way = axis ? (double)(pixel - frame->top) - frame->inset.y
                      : (double)(pixel - frame->left) - frame->inset.x;
    return (int64_t)floor(way * (float)frame->zoom + 0.501);
}

void wu_world_draw(const wu_world *world, wu_fixed between, wu_draw_list *list) {
    wu_frame frame = wu_world_aim(world, between, list);
    draw(world, &frame, world->screen);
}

void wu_world_draw_area(const wu_world *world, wu_rect area, wu_draw_list *list) {
    draw(world, &(wu_frame){list, WU_ONE, area.x, area.y, .zoom = 1}, area);
}

void wu_world_draw_zoomed(const wu_world *world, wu_rect area, double zoom, wu_draw_list *list) {
    wu_vec corner = wu_vec_of(wu_whole(area.x), wu_whole(area.y), 0);
    wu_frame frame = {
        list,
        WU_ONE,
        area.x,
        area.y,
        .zoom = zoom,
        .middle = wu_vec_add(corner, unzoomed(area.width / 2, area.height / 2, zoom))};
    draw(world, &frame, area);
}

void wu_world_draw_through(const wu_world *world, const wu_eye *eye, wu_rect size,
                           wu_draw_list *list) {
    wu_frame frame = wu_world_aim(world, WU_ONE, list);
    wu_air *air = &frame.outlook.air;
    frame.outlook.eye = *eye;
    air->fog_density = 0;
    if (air->shadow_distance > 0) air->shadow_distance = eye->farthest;
    draw(world, &frame, size);
    list->quads.count = list->batches.count = 0;
    list->effects.on = false;
}
