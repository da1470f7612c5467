// Finding a way round solids, in x and y, for a body that does not fall; in 3D, in x and z, for
// any. docs/combat.md is the manual.
#ifndef WINDUP_PATHS_H
#define WINDUP_PATHS_H

#include "windup/world.h"

enum { WU_MOST_PATH_CELLS = 4096, WU_MOST_WALKED_CELLS = 384 };

typedef struct {
    wu_box box;        // who is to go, where it is now
    wu_vec to;         // where the box's middle should end
    uint32_t mask;     // the layers whose solids are in the way
    wu_entity ignored; // a solid that is not, usually the traveller
    wu_fixed cell; // the side of the grid's cells; 0 takes the map's tiles, or else 16 px or 1 m
    // In 3D, above 0: it walks, over lips of this height, ramps and stairs, and off no ledge.
    wu_fixed step_height;
} wu_path_desc;

typedef struct {
    int count;    // of the points that were written
    bool reaches; // false if the path only leads as near as the search came
} wu_path;

// Writes the first `most` corners of the way, as places for the box's middle, with a clear straight
// line to each. If it reaches, the last is `to`, where a large box may not quite fit. It looks at
// no more than WU_MOST_PATH_CELLS cells, or WU_MOST_WALKED_CELLS for one that walks, and allocates
// only in a scene's first search.
wu_path wu_find_path(wu_world *world, const wu_path_desc *desc, wu_vec *points, int most);

#endif
