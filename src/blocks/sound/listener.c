// Where sounds are heard from: the middle of the screen, unless an entity listens.
#include "blocks/sound/sound.h"

#include "blocks/stock.h"
#include "world/frame.h"
#include "world/world.h"

#include <math.h>

#define REACH_IN_SCREENS 1.25
#define REACH_IN_METRES 40.0
#define FULL_SHARE 0.25 // of its reach, within which a sound is at its loudest
#define WIDEST_PAN 0.7  // a sound in one ear alone is tiring

typedef struct {
    wu_vec right;
} listener;

static const wu_field listener_fields[] = {
    WU_FIELD(listener, right, .initial = "[1, 0, 0]", .range = {-1e6, 1e6},
             .help = "The direction of its right ear."),
};
static const wu_component listener_component = {
    {WU_STRUCT("listener", listener, listener_fields),
     .help = "Sounds are heard from the oldest entity with this, and not from mid-screen."},
};

wu_ears wu_ears_of(const wu_world *world) {
    wu_rect screen = wu_screen(world);
    bool flat = wu_environment_of(world)->up == WU_UP_IS_MINUS_Y;
    wu_frame frame = wu_world_aim(world, WU_ONE, NULL);
    wu_ears ears = {.right = {1}, .width = flat ? (int)ceil(screen.width / frame.zoom) : 0};
    wu_each first = {wu_pool_of(world, &listener_component)};
    if (wu_each_next(&first)) {
        const wu_transform *transform = wu_get(world, first.entity, &wu_transform_component);
        wu_vec right = ((const listener *)first.data)->right;
        double length = (double)wu_vec_length(right);
        ears.position = transform->position;
        for (int i = 0; i < 3 && length > 0; i++) ears.right[i] = (double)right.axis[i] / length;
    } else if (flat) {
        ears.position = frame.middle;
    } else {
        // What the hero does should not grow faint as the camera goes out.
        const wu_transform *subject = wu_get(world, frame.subject, &wu_transform_component);
        ears.position = subject ? subject->position : frame.outlook.eye.position;
        for (int i = 0; i < 3; i++) ears.right[i] = frame.outlook.eye.right.axis[i];
    }
    return ears;
}

bool wu_bearing_of(const wu_world *world, const wu_ears *ears, wu_entity entity, wu_fixed reach,
                   wu_bearing *bearing) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (!transform) return false;
    *bearing = (wu_bearing){1, 0};
    if (wu_same(entity, wu_game_entity(world)) || wu_same(entity, wu_scene_entity(world)))
        return true;
    double squared = 0, aside = 0;
    for (int i = 0; i < 3; i++) {
        double way = wu_to_double(transform->position.axis[i] - ears->position.axis[i]);
        squared += way * way;
        aside += way * ears->right[i];
    }
    double usual = ears->width ? ears->width * REACH_IN_SCREENS : REACH_IN_METRES;
    double distance = sqrt(squared), limit = reach ? wu_to_double(reach) : usual;
    double near = fmax(0, fmin((1 - distance / limit) / (1 - FULL_SHARE), 1));
    // On a screen, the side goes by the place; in 3D, by the direction.
    double side = aside / (ears->width ? ears->width / 2.0 : fmax(distance, 1));
    *bearing = (wu_bearing){(float)(near * near), (float)(fmax(-1, fmin(side, 1)) * WIDEST_PAN)};
    return true;
}

void wu_add_listener(wu_registry *registry) {
    wu_add_component(registry, &listener_component);
}
