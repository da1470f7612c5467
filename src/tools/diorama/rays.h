// Where a line of sight meets planes, boxes and meshes. Distances are metres, and INFINITY is a
// miss.
#ifndef WU_TOOLS_DIORAMA_RAYS_H
#define WU_TOOLS_DIORAMA_RAYS_H

#include "assets/model.h"

#include <math.h>

typedef struct {
    wu_vec from;
    wu_point way; // of length 1
} wu_line_of_sight;

wu_vec wu_along_sight(const wu_line_of_sight *ray, float distance);
// The plane on which this axis has this value.
float wu_sight_to_plane(const wu_line_of_sight *ray, int axis, wu_fixed value);
// 0 from inside.
float wu_sight_to_box(const wu_line_of_sight *ray, const wu_box *box);
// `place` is from the ray's start. If the mesh is nearer than `distance`, this sets that and the
// normal, which faces the ray.
bool wu_sight_to_mesh(wu_point way, const wu_mesh *mesh, const wu_affine *place, float *distance,
                      wu_point *normal);

// The nearest multiple; a step of 0 rounds to the millimetre.
wu_fixed wu_snapped(wu_fixed value, wu_fixed step);

#endif
