// A fence is walls, a floor and a ceiling for one body alone. Every sweep of that body meets it, so
// controllers treat it as they do any solid.
#include "blocks/physics/physics.h"
#include "blocks/stock.h"

#include <stddef.h>

static const wu_field fence_fields[] = {
    {"min", offsetof(wu_fence, room.min), &wu_vec_type, .initial = "[-1e9, -1e9, -1e9]",
     .range = {-1e9, 1e9}, .unit = "px", .help = "Its least corner in the scene: the top left."},
    {"max", offsetof(wu_fence, room.max), &wu_vec_type, .initial = "[1e9, 1e9, 1e9]",
     .range = {-1e9, 1e9}, .unit = "px", .help = "The opposite corner. In 3D, give both a z."},
    WU_FIELD(wu_fence, material, .help = "What the body reports when it stands on the fence."),
};

const wu_component wu_fence_component = {
    .type = {WU_STRUCT("fence", wu_fence, fence_fields),
             .help = "A box that its body cannot leave, and that nothing else notices."},
    .needs = {&wu_body_component},
};

void wu_add_fence(wu_registry *registry) {
    wu_add_component(registry, &wu_fence_component);
}
