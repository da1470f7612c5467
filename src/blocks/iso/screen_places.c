// From the world to the screen and back, for data.
#include "blocks/iso/sightlines.h"
#include "blocks/stock.h"
#include "logic/actions.h"

typedef struct {
    wu_vec offset, pixel;
    bool shows;
} screen_place;

static const wu_field place_fields[] = {
    WU_FIELD(screen_place, offset, .range = {-1e4, 1e4}, .unit = "m",
             .help = "From the entity to the place that is meant."),
    WU_FIELD(screen_place, pixel, .state = true, .unit = "pixels",
             .help = "Where that is on the screen, without any shake."),
    WU_FIELD(screen_place, shows, .state = true, .help = "It is within the screen's edges."),
};
static const wu_component place_component = {
    {WU_STRUCT("screen_place", screen_place, place_fields),
     .help = "Keeps where an entity in 3D is on the screen, for rules and bindings."},
};

static void find_places(wu_world *world) {
    if (!wu_pool_of(world, &place_component)->count) return;
    wu_eye eye = wu_steady_eye(world);
    wu_rect screen = wu_screen(world);
    WU_EACH (it, world, &place_component) {
        screen_place *self = it.data;
        const wu_transform *at = wu_get(world, it.entity, &wu_transform_component);
        self->shows = wu_place_to_screen(&eye, screen, wu_vec_add(at->position, self->offset),
                                         &self->pixel) &&
                      self->pixel.x >= 0 && self->pixel.x < wu_whole(screen.width) &&
                      self->pixel.y >= 0 && self->pixel.y < wu_whole(screen.height);
    }
}

typedef struct {
    wu_name target;
    wu_vec pixel;
    wu_fixed height;
    bool at_pointer, on_solids;
} putting;

static const wu_field putting_fields[] = {
    WU_TARGET_FIELD(putting, "self"),
    WU_FIELD(putting, pixel, .range = {-1e7, 1e7}, .unit = "pixels",
             .help = "From the screen's top left."),
    WU_FIELD(putting, at_pointer, .help = "The pixel counts from the pointer instead."),
    WU_FIELD(putting, height, .unit = "m", .help = "The y of the place."),
    WU_FIELD(putting, on_solids, .help = "On the solid that shows there, if there is one."),
};

static void run_put(wu_world *world, wu_cast *cast, const void *data) {
    const putting *order = data;
    wu_entity entity = wu_target(world, cast, order->target);
    wu_eye eye = wu_steady_eye(world);
    wu_vec pixel =
               order->at_pointer ? wu_vec_add(order->pixel, wu_pointer_pixel(world)) : order->pixel,
           place;
    if (!eye.on) wu_fail(world, "\"put_at_pixel\" is for scenes in 3D");
    else if ((order->on_solids &&
              wu_screen_to_solid(world, &eye, pixel, (wu_filter){WU_LAYER_WORLD, entity},
                                 &place)) ||
             wu_screen_to_height(&eye, wu_screen(world), pixel, order->height, &place))
        wu_teleport(world, entity, place);
}

void wu_add_screen_places(wu_registry *registry) {
    static const wu_system system = {"screen_places", WU_PHASE_CAMERA, find_places};
    static const wu_action action = {
        {WU_STRUCT("put_at_pixel", putting, putting_fields),
         .help = "Moves an entity to the place in 3D that shows at a pixel, if any does."},
        run_put};
    wu_add_component(registry, &place_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
}
