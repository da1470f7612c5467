// Moves an entity in a straight line, through everything: clouds, sparks, things that bounce about.
#include "blocks/stock.h"
#include "world/world.h"

typedef struct {
    wu_vec velocity;
    int32_t edges, margin;
} drift;

enum { PASS, BOUNCE, WRAP };
static const wu_type edges_type = {WU_ENUM("pass", "bounce", "wrap")};

static const wu_field drift_fields[] = {
    WU_FIELD(drift, velocity, .turns = WU_TURNS_AS_WAY, .range = {-1e6, 1e6}, .unit = "px/s",
             .help = "Its speed and direction."),
    WU_FIELD_OF(drift, edges, &edges_type,
                .help = "What it does at the edges of the scene's map, or else of the screen."),
    WU_FIELD(drift, margin, .range = {0, 1e6}, .unit = "px", .help = "Moves those edges outward."),
};
static const wu_component drift_component = {
    {WU_STRUCT("drift", drift, drift_fields),
     .help = "Moves an entity in a straight line, with no collision."},
};

static void meet_edge(drift *drift, wu_transform *transform, int axis, wu_fixed least,
                      wu_fixed most) {
    wu_fixed *at = &transform->position.axis[axis], *speed = &drift->velocity.axis[axis];
    least -= wu_whole(drift->margin);
    most += wu_whole(drift->margin);
    if (*speed < 0 ? *at >= least : *at <= most || !*speed) return;
    if (drift->edges == BOUNCE) {
        *at = wu_clamp(2 * (*speed < 0 ? least : most) - *at, least, most);
        *speed = -*speed;
    } else if (drift->edges == WRAP) {
        wu_fixed shift = *speed < 0 ? most - least : least - most;
        *at += shift;
        transform->previous.axis[axis] += shift;
    }
}

static void move_drifters(wu_world *world) {
    const wu_pool *transforms = wu_pool_of(world, &wu_transform_component);
    wu_rect area = wu_scene_bounds(world);
    wu_fixed left = wu_whole(area.x), right = left + wu_whole(area.width);
    wu_fixed top = wu_whole(area.y), bottom = top + wu_whole(area.height);
    WU_EACH (it, world, &drift_component) {
        drift *drift = it.data;
        wu_transform *transform = wu_pool_get(transforms, it.entity);
        wu_vec *at = &transform->position;
        at->x += wu_per_tick(drift->velocity.x);
        at->y += wu_per_tick(drift->velocity.y);
        at->z += wu_per_tick(drift->velocity.z);
        if (at->x < left || at->x > right) meet_edge(drift, transform, 0, left, right);
        if (at->y < top || at->y > bottom) meet_edge(drift, transform, 1, top, bottom);
    }
}

void wu_add_drift(wu_registry *registry) {
    static const wu_system system = {"drift", WU_PHASE_MOVE, move_drifters};
    wu_add_component(registry, &drift_component);
    wu_add_system(registry, &system);
}
