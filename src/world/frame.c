#include "world/frame.h"

#include "world/clock.h"
#include "world/inside.h"
#include "world/looks.h"
#include "world/switches.h"

static wu_color background_of(const wu_world *world) {
    wu_color color = wu_environment_of(world)->background;
    if (!color.a && world->map) color = world->map->background;
    return color.a ? (wu_color){color.r, color.g, color.b, 255} : (wu_color){0, 0, 0, 255};
}

static void draw(const wu_world *world, wu_frame *frame, wu_rect size) {
    int64_t run = wu_ticks_run(world);
    double ticks = run ? (double)(run - 1) + wu_to_double(frame->between) : 0;
    frame->milliseconds = ticks * 1000 / WU_TICK_RATE;
    wu_draw_begin(frame->list, size.width, size.height, background_of(world));
    wu_draw_effects *effects = &frame->list->effects;
    effects->on = wu_pool_of(world, &wu_look_component)->count > 0;
    effects->left = frame->left;
    effects->top = frame->top;
    effects->seconds = frame->milliseconds / 1000;
    for (int i = 0; i < world->system_count; i++)
        if (world->systems[i]->draw && wu_system_is_on(world, world->systems[i]))
            world->systems[i]->draw(world, frame);
    wu_draw_finish(frame->list);
}

wu_frame wu_world_aim(const wu_world *world, wu_fixed between, wu_draw_list *list) {
    wu_rect bounds = wu_scene_bounds(world);
    wu_frame frame = {list, wu_stretched(world, between), bounds.x, bounds.y};
    for (int i = 0; i < world->system_count; i++)
        if (world->systems[i]->aim) world->systems[i]->aim(world, &frame);
    return frame;
}

void wu_world_draw(const wu_world *world, wu_fixed between, wu_draw_list *list) {
    wu_frame frame = wu_world_aim(world, between, list);
    draw(world, &frame, world->screen);
}

void wu_world_draw_area(const wu_world *world, wu_rect area, wu_draw_list *list) {
    draw(world, &(wu_frame){list, WU_ONE, area.x, area.y}, area);
}
