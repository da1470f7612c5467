#include "blocks/land/drawing/look.h"

#include "blocks/stock.h"
#include "data/kind.h"

static const wu_field look_fields[] = {
    WU_FIELD(wu_land_look, corner_shade, .initial = "1", .range = {0, 2},
             .help = "How dark the corners between cubes are."),
    WU_FIELD(wu_land_look, filter, .initial = "true",
             .help = "The seams between texels are filtered. Without that they shimmer."),
    WU_FIELD(wu_land_look, cut, .initial = "true",
             .help = "What hides whom an \"iso_camera\" follows is cut away."),
    WU_FIELD(wu_land_look, cut_radius, .initial = "3", .range = {0, WU_WIDEST_CUT}, .unit = "m",
             .help = "How much ground about them that lays open."),
    WU_FIELD(wu_land_look, room_radius, .initial = "10", .range = {0, WU_WIDEST_CUT}, .unit = "m",
             .help = "The same under a roof, as far as that goes."),
    WU_FIELD(wu_land_look, cut_seconds, .initial = "0.3", .range = {0, 10}, .unit = "s",
             .help = "About how long cubes take to sink, and to rise again."),
};
static const wu_component look_component = {
    {WU_STRUCT("land_look", wu_land_look, look_fields),
     .help = "How the scene's land is shown. A scene without one has the defaults."},
    .scene_only = true,
};

const wu_land_look *wu_land_look_of(const wu_world *world) {
    const wu_land_look *own = wu_get(world, wu_scene_entity(world), &look_component);
    return own ? own : wu_initial(wu_world_registry(world), &look_component.type);
}

void wu_add_land_look(wu_registry *registry) {
    wu_add_component(registry, &look_component);
}
