// A ladder is a box that a platformer can climb. Its top holds bodies as a one-way platform does.
#include "blocks/physics/physics.h"
#include "blocks/stock.h"

static const wu_field ladder_fields[] = {
    WU_FIELD(wu_ladder, size, .turns = WU_TURNS_AS_SIZE, .initial = "[16, 16]",
             .in_3d = "[1, 3, 1]", .range = {0, WU_LARGEST}, .fitted = true,
             .help = "Its width, height and, in 3D, depth."),
    WU_FIELD(wu_ladder, offset, .turns = WU_TURNS_AS_WAY, .range = {-WU_LARGEST, WU_LARGEST},
             .help = "From the entity's position to the middle of the box's base."),
};

const wu_component wu_ladder_component = {
    .type = {WU_STRUCT("ladder", wu_ladder, ladder_fields),
             .help = "A box that a platformer can climb, and stand on top of."},
    .square = true,
};

void wu_add_ladder(wu_registry *registry) {
    wu_add_component(registry, &wu_ladder_component);
}
