// The meshes of land, which a draw list keeps from frame to frame. Each is of one storey of a
// chunk, 16 cubes high, and is made again only when what it shows has changed.
#ifndef WU_BLOCKS_LAND_DRAWING_MESHES_H
#define WU_BLOCKS_LAND_DRAWING_MESHES_H

#include "blocks/land/drawing/faces.h"
#include "world/frame.h"

enum { WU_STOREYS = WU_TALLEST_LAND / WU_LAND_SIDE };

typedef struct {
    uint64_t stamp; // of the chunks that `whole` was last checked against
    wu_plot_mesh whole, cut, casters;
    wu_glows glows;
} wu_storey;

typedef struct {
    wu_chunk_key key;
    int idle_frames;
    wu_storey storeys[WU_STOREYS];
} wu_meshed_chunk;

typedef struct {
    wu_coats coats;
    wu_arena coats_arena, frame_arena;
    const wu_cubes *cubes;
    uint64_t cubes_key;
    WU_ARRAY(wu_meshed_chunk) chunks;
    wu_face_pile pile;
    wu_parcel parcel;
    int64_t made; // how many meshes of storeys, ever
} wu_land_meshes;

// A chunk and the eight about it, by z and x. Those that are not loaded have no cells.
typedef struct {
    wu_chunk_view views[3][3];
    float corner_shade;
    uint64_t stamp;
} wu_chunk_cluster;

// Once a frame, before all else. NULL if the frame shows no land.
wu_land_meshes *wu_begin_land_meshes(const wu_world *world, wu_frame *frame);
// After that.
wu_land_meshes *wu_land_meshes_of(const wu_world *world, const wu_frame *frame);

wu_chunk_cluster wu_cluster_about(const wu_world *world, wu_chunk_key key);
// It is good until the next call.
wu_storey *wu_storey_of(wu_land_meshes *meshes, const wu_chunk_cluster *cluster, int level);
// What is left of it under these ceilings, which are in the land; or NULL if that is all of it.
const wu_plot_mesh *wu_cut_storey(wu_land_meshes *meshes, const wu_chunk_cluster *cluster,
                                  int level, float ceilings[WU_PADDED_SIDE][WU_PADDED_SIDE]);
// One that lasts for the frame.
wu_plot_mesh wu_mesh_of_cube(wu_land_meshes *meshes, const wu_coat *coat, uint64_t key);
// The place of such a cube that is so wide, and has its least corner there.
static inline wu_affine wu_cube_box(float side, wu_point corner) {
    return (wu_affine){{{side, 0, 0, corner.x}, {0, side, 0, corner.y}, {0, 0, side, corner.z}}};
}

// Adds it to those of its views that it is in.
void wu_draw_plot(wu_draw_space *space, wu_plot plot);

#endif
