// Changing cubes as a game does, and finding the one that is pointed at.
#ifndef WU_BLOCKS_LAND_EDITING_H
#define WU_BLOCKS_LAND_EDITING_H

#include "blocks/land/land.h"

enum { WU_MOST_CUBES_FILLED = 1 << 16 };

// The middle of a cube's base, which is where an entity in it would stand.
static inline wu_vec wu_foot_of_cube(wu_cube_place place) {
    return wu_vec_of(wu_whole(place.x) + WU_ONE / 2, wu_whole(place.y),
                     wu_whole(place.z) + WU_ONE / 2);
}

// Why a cube cannot be set: "unloaded", "outside" or "occupied". NULL if it can.
const char *wu_cube_refusal(wu_world *world, wu_cube_place place, wu_cube cube);
// Sets it unless it is refused, and raises the events on `by`. Returns the refusal, or NULL.
const char *wu_set_cube(wu_world *world, wu_cube_place place, wu_cube cube, wu_entity by);
// Sets all that can be set from one corner to the other, with no events, and returns how many that
// changed; or -1, and does nothing, if they are over WU_MOST_CUBES_FILLED.
int wu_fill_cubes(wu_world *world, wu_cube_place from, wu_cube_place to, wu_cube cube);

typedef struct {
    wu_cube_place place;
    wu_vec point;  // where the line met it
    wu_vec normal; // of that face; zero if the line began inside
    const wu_cube_kind *kind;
} wu_picked_cube;

typedef struct {
    bool liquids;     // they stop the line too
    bool as_it_shows; // cubes that are cut away do not
} wu_picking;

// The first cube on a line that is not air.
bool wu_cast_at_cubes(const wu_world *world, wu_vec from, wu_vec by, wu_picking how,
                      wu_picked_cube *picked);
// The one that shows at a pixel.
bool wu_pick_cube(const wu_world *world, wu_vec pixel, bool liquids, wu_picked_cube *picked);

typedef struct {
    wu_fixed reach;
    bool liquids;
    bool found, in_reach;
    wu_name cube;
    wu_vec place, beside, normal;
} wu_cube_picker;

extern const wu_component wu_cube_picker_component;

#endif
