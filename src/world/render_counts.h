#ifndef WU_WORLD_RENDER_COUNTS_H
#define WU_WORLD_RENDER_COUNTS_H

#include <stdint.h>

// What the 3D part of a frame took, in all of its passes.
typedef struct {
    int calls, mesh_calls; // draw calls, and those of them that drew meshes
    int instances, lamps;
    int64_t triangles;
    int meshes; // that the card held as it began
} wu_render_counts;

#endif
