// Where a body that falls can walk in 3D, on x and z.
#ifndef WU_BLOCKS_STEERING_TREADING_H
#define WU_BLOCKS_STEERING_TREADING_H

#include "blocks/physics/physics.h"

// Whether there is ground for the toes of a standing box after a level move. `step` is the highest
// lip that it takes. Stairs and ramps that lead down are ground.
bool wu_has_ground_ahead(const wu_probe *probe, const wu_box *box, wu_vec by, wu_fixed step);

// Walks a standing box along a level line, up and down whatever it can take. False if it meets a
// wall or a ledge.
bool wu_tread(const wu_probe *probe, wu_box *box, wu_vec by, wu_fixed step);

#endif
