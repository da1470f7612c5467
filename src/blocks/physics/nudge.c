// Two ways for a game to move something by hand, between the extremes of a velocity and a teleport.
#include "blocks/physics/physics.h"
#include "blocks/puzzles/room.h"
#include "blocks/stock.h"
#include "logic/actions.h"

typedef struct {
    wu_vec by;
    wu_name target;
} displacement;

static const wu_field displacement_fields[] = {
    WU_FIELD(displacement, by, .required = true, .range = {-WU_LARGEST, WU_LARGEST}, .unit = "px",
             .help = "How far."),
    WU_FIELD_OF(displacement, target, &wu_target_type, .initial = "\"self\"",
                .help = "Whom it is aimed at."),
};

static void run_nudge(wu_world *world, wu_cast *cast, const void *data) {
    const displacement *move = data;
    wu_entity entity = wu_target(world, cast, move->target);
    if (!wu_get(world, entity, &wu_body_component)) return;
    wu_movers movers = wu_movers_now(world);
    wu_mover mover;
    wu_mover_for(&movers, entity, wu_known(movers.bodies, entity), &mover);
    static const int axes[] = {WU_X, WU_Z, WU_Y};
    for (int i = 0; i < WU_AXES; i++) {
        // One that is a solid too must not be driven into another body.
        wu_fixed room = wu_room_among_bodies(world, &movers, &(wu_advance){entity, mover.box},
                                             axes[i], move->by.axis[axes[i]], NULL);
        wu_nudge(&mover, axes[i], room);
    }
}

static void run_shift(wu_world *world, wu_cast *cast, const void *data) {
    const displacement *move = data;
    wu_transform *transform =
        wu_get(world, wu_target(world, cast, move->target), &wu_transform_component);
    if (!transform) return;
    transform->position = wu_within(wu_vec_add(transform->position, move->by), WU_FARTHEST);
    transform->previous = wu_within(wu_vec_add(transform->previous, move->by), WU_FARTHEST);
}

void wu_add_nudge(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("nudge", displacement, displacement_fields),
          .help = "Moves a body as far as solids let it, and leaves its velocity as it is."},
         run_nudge},
        {{WU_STRUCT("shift", displacement, displacement_fields),
          .help = "Teleports an entity with its move of this tick, so that it arrives in motion."},
         run_shift},
    };
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
