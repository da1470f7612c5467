// Draws the scene's map.
#include "blocks/stock.h"
#include "logic/scene.h"
#include "world/draw_map.h"
#include "world/frame.h"

static void draw_scenery(const wu_world *world, wu_frame *frame) {
    const wu_map *map = wu_scene_map(world);
    if (!map) return;
    const wu_scene *scene = wu_scene_asset(world)->data;
    wu_map_view view = {frame->left, frame->top, frame->milliseconds, .parallax = true,
                        .taken = scene->taken};
    if (frame->zoom != 1) {
        view.to_middle[0] = (int)(wu_round(frame->middle.x) - frame->left);
        view.to_middle[1] = (int)(wu_round(frame->middle.y) - frame->top);
    }
    wu_draw_map(frame->list, map, &view);
}

void wu_add_scenery(wu_registry *registry) {
    static const wu_system system = {"scenery", WU_PHASE_CONTROL, .draw = draw_scenery};
    wu_add_system(registry, &system);
}
