#include "world/frame.h"

#include "world/inside.h"

static wu_color background_of(const wu_world *world) {
    wu_color color = wu_environment_of(world)->background;
    if (!color.a && world->map) color = world->map->background;
    return color.a ? (wu_color){color.r, color.g, color.b, 255} : (wu_color){0, 0, 0, 255};
}

void wu_world_draw(const wu_world *world, wu_fixed between, wu_draw_list *list) {
    double ticks = world->tick ? (double)(world->tick - 1) + wu_to_double(between) : 0;
    wu_frame frame = {list, between, .milliseconds = ticks * 1000 / WU_TICK_RATE};
    wu_draw_begin(list, world->screen.width, world->screen.height, background_of(world));
    for (int i = 0; i < world->system_count; i++)
        if (world->systems[i]->aim) world->systems[i]->aim(world, &frame);
    for (int i = 0; i < world->system_count; i++)
        if (world->systems[i]->draw) world->systems[i]->draw(world, &frame);
    wu_draw_finish(list);
}
