// A projectile that turns toward a foe, and keeps its speed.
#include "base/maths.h"
#include "blocks/combat/search.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "collide/box.h"

enum { TICKS_BETWEEN_LOOKS = 6 };

typedef struct {
    wu_fixed turn_speed, radius;
    wu_entity quarry, pierced;
    int32_t hits, wait;
} homing;

static const wu_field homing_fields[] = {
    WU_FIELD(homing, turn_speed, .initial = "360", .range = {0, 1e4}, .unit = "degrees/s",
             .help = "How fast it turns."),
    WU_FIELD(homing, radius, .initial = "128", .in_3d = "10", .range = {0, 1e7}, .unit = "px",
             .help = "How far it looks for the nearest foe, while it has no quarry."),
    WU_FIELD(homing, quarry, .state = true, .help = "Whom it makes for."),
    WU_FIELD(homing, pierced, .state = true,
             .help = "Its quarry at its last hit, to whom it does not go back."),
    WU_FIELD(homing, hits, .state = true, .range = {0, 1e6}, .help = "How many it knows of."),
    WU_FIELD(homing, wait, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "Until it looks again."),
};
static const wu_component homing_component = {
    {WU_STRUCT("homing", homing, homing_fields), .short_for = "turn_speed",
     .help = "Its projectile turns toward the nearest foe, and after a hit toward the next."},
    .needs = {&wu_projectile_component},
};

static wu_vec middle_of_area(const wu_world *world, wu_entity entity, const wu_area *area) {
    wu_box box = wu_box_of_area(world, entity, area);
    return wu_middle_of_box(&box);
}

static bool is_spared(const wu_world *world, const void *context, wu_entity entity) {
    const wu_entity *spared = context;
    return wu_same(spared[0], entity) || wu_same(spared[1], entity);
}

static void keep_quarry(wu_world *world, wu_entity entity, homing *own, const wu_hitbox *hitbox) {
    if (hitbox->hits != own->hits) {
        own->hits = hitbox->hits;
        own->pierced = own->quarry;
        own->quarry = WU_NOBODY;
    }
    wu_name team = wu_team_of(world, entity);
    if (wu_is_living(world, own->quarry) && (!team || team != wu_team_of(world, own->quarry)))
        return;
    own->quarry = WU_NOBODY;
    if (own->wait && --own->wait) return;
    wu_entity spared[] = {own->pierced, hitbox->owner};
    wu_search search = {own->radius, .who = entity,
                        .from = middle_of_area(world, entity, &hitbox->area), .spares = is_spared,
                        .context = spared};
    own->quarry = wu_search_for_one(world, search).entity;
    if (!own->quarry.generation) own->wait = TICKS_BETWEEN_LOOKS;
}

static wu_vec turned_toward(wu_vec velocity, wu_vec way, double degrees, int across) {
    wu_fixed speed = wu_vec_length(velocity);
    wu_vec ahead = wu_with_length(velocity, WU_ONE), aim = wu_with_length(way, WU_ONE), aside;
    wu_fixed along = 0, cosine = wu_from_double(wu_cosine(degrees));
    for (int axis = 0; axis < WU_AXES; axis++)
        along += wu_multiply(ahead.axis[axis], aim.axis[axis]);
    if (along >= cosine) return wu_with_length(way, speed);
    for (int axis = 0; axis < WU_AXES; axis++)
        aside.axis[axis] = aim.axis[axis] - wu_multiply(ahead.axis[axis], along);
    if (along < 0 &&
        wu_vec_length(aside) < WU_ONE / 4) { // what is behind is turned to on the level
        aside = wu_vec_of(-ahead.axis[across], 0, 0);
        aside.axis[across] = ahead.x;
    }
    return wu_with_length(
        wu_vec_add(wu_with_length(velocity, wu_multiply(speed, cosine)),
                   wu_with_length(aside, (wu_fixed)((double)speed * wu_sine(degrees)))),
        speed);
}

static void home_in(wu_world *world) {
    int across = wu_is_3d(world) ? WU_Z : WU_Y;
    WU_EACH (it, world, &homing_component) {
        homing *own = it.data;
        wu_projectile *shot = wu_get(world, it.entity, &wu_projectile_component);
        const wu_hitbox *hitbox = wu_get(world, it.entity, &wu_hitbox_component);
        keep_quarry(world, it.entity, own, hitbox);
        if (!own->quarry.generation) continue;
        const wu_hurtbox *hurtbox = wu_get(world, own->quarry, &wu_hurtbox_component);
        wu_vec way = wu_vec_subtract(hurtbox ? middle_of_area(world, own->quarry, &hurtbox->area)
                                             : wu_middle_of(world, own->quarry),
                                     middle_of_area(world, it.entity, &hitbox->area));
        if (wu_vec_is_zero(way)) continue;
        shot->velocity = turned_toward(shot->velocity, way,
                                       wu_to_double(own->turn_speed) / WU_TICK_RATE, across);
        wu_face(world, it.entity, shot->velocity);
    }
}

void wu_add_homing(wu_registry *registry) {
    static const wu_system system = {"homing", WU_PHASE_MOVE, home_in};
    wu_add_component(registry, &homing_component);
    wu_add_system(registry, &system);
}
