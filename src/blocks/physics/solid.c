// A solid is a box that stops bodies. However it is moved before they are, short of a teleport, it
// carries those that stand on it and pushes those in its way. Nothing stops a solid.
#include "blocks/physics/physics.h"
#include "blocks/stock.h"

const wu_type wu_ramp_type = {
    WU_ENUM("none", "rises_right", "rises_left", "rises_front", "rises_back"),
    .name = "ramp",
    .help = "Toward which side a top rises; right is +x and front is +z.",
};

static const wu_field solid_fields[] = {
    WU_FIELD(wu_solid, size, .turns = WU_TURNS_AS_SIZE, .initial = "[16, 16]", .in_3d = "[1, 1, 1]",
             .range = {0, WU_LARGEST}, .fitted = true,
             .help = "Its width, height and, in 3D, depth."),
    WU_FIELD(wu_solid, offset, .turns = WU_TURNS_AS_WAY, .range = {-WU_LARGEST, WU_LARGEST},
             .help = "From the entity's position to the middle of the box's base."),
    WU_FIELD(wu_solid, velocity, .turns = WU_TURNS_AS_WAY, .range = {-WU_FASTEST, WU_FASTEST},
             .unit = "px/s", .help = "How fast it moves."),
    WU_FIELD(wu_solid, one_way, .help = "Whether it is solid from above only."),
    WU_FIELD_OF(wu_solid, ramp, &wu_ramp_type, .turns = WU_TURNS_AS_SIDE,
                .help = "Makes its top a slope from one edge of its base to the far top edge."),
    WU_FIELD(wu_solid, material, .help = "What a body that stands on it reports."),
    WU_FIELD_OF(wu_solid, layers, &wu_layers_type, .initial = "[\"world\"]",
                .help = "It stops the bodies whose mask has one of these."),
};

const wu_component wu_solid_component = {
    .type = {WU_STRUCT("solid", wu_solid, solid_fields),
             .help = "A box that stops bodies, and carries, pushes or crushes them if it moves."},
    .square = true,
};

static void move_solids(wu_world *world) {
    const wu_pool *transforms = wu_pool_of(world, &wu_transform_component);
    WU_EACH (it, world, &wu_solid_component) {
        const wu_solid *solid = it.data;
        wu_vec *position = &((wu_transform *)wu_pool_get(transforms, it.entity))->position;
        for (int axis = 0; axis < WU_AXES; axis++)
            position->axis[axis] += wu_per_tick(solid->velocity.axis[axis]);
        *position = wu_within(*position, WU_FARTHEST);
    }
}

void wu_add_solid(wu_registry *registry) {
    static const wu_system system = {"move_solids", WU_PHASE_MOVE, move_solids};
    wu_add_component(registry, &wu_solid_component);
    wu_add_system(registry, &system);
}
