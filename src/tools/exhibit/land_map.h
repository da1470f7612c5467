// A generator's land as a shaded map, seen from above with +x to the right and +z down.
#ifndef WU_TOOLS_EXHIBIT_LAND_MAP_H
#define WU_TOOLS_EXHIBIT_LAND_MAP_H

#include "assets/image.h"
#include "blocks/land/making/generator.h"

enum { WU_NARROWEST_LAND_MAP = 16, WU_WIDEST_LAND_MAP = 1 << 20 };

typedef struct {
    uint64_t seed;
    int64_t x, z; // of its middle
    int span;     // in cubes. A wide map shows no trees, and its structures are marks.
} wu_land_map_desc;

// False if the generator's script fails.
bool wu_map_land(wu_arena *arena, const wu_generator *generator, const wu_land_map_desc *desc,
                 wu_image *image, wu_problems *problems);

#endif
