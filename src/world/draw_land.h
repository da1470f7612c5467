// What a frame shows of land: plots, each a mesh of square faces with small crisp textures.
// blocks/land/drawing makes and keeps the meshes, and render/space/plots.c draws them.
#ifndef WU_WORLD_DRAW_LAND_H
#define WU_WORLD_DRAW_LAND_H

#include "assets/image.h"
#include "base/affine.h"

enum {
    WU_PLOT_STEPS = 256, // to a metre, in a vertex's place
    WU_PLOT_PERIOD = 64, // ripples and the choice of tiles repeat after so many metres
};

// A mesh is sorted by these, so that what faces away from an eye or a sun is never sent to it.
// The shaders know these numbers too.
typedef enum {
    WU_TOWARD_X,
    WU_FROM_X,
    WU_TOWARD_Y,
    WU_FROM_Y,
    WU_TOWARD_Z,
    WU_FROM_Z,
    WU_CROSSED, // grass and flowers: both sides show, and are lit as the ground is
    WU_FACINGS
} wu_plot_facing;

// Whole faces; those with holes; and those that are seen through.
typedef enum { WU_WHOLE_FACES, WU_HOLED_FACES, WU_CLEAR_FACES, WU_PLOT_LAYERS } wu_plot_layer;

typedef enum { WU_PLAIN_FACE, WU_CAP_FACE, WU_LIQUID_FACE } wu_plot_style;
// May go with a style, shifted by 0 to 3 as in `beside`: that edge is a brink, or a liquid's shore.
enum { WU_RIM = 1 << 4 };

// A tile is the top left texel of a square in the sheet: x + (y << 16).
#define WU_UNTEXTURED UINT32_MAX

// Four make a face, counter-clockwise. It has no padding.
typedef struct {
    uint16_t at[3];
    uint8_t facing, style;
    uint8_t across, down; // where it is in its tile, in 128ths
    uint8_t shade;        // 255 in the open; of a liquid, 255 is deep
    uint8_t emission;     // as the G-buffer holds it
    wu_color color;       // multiplies its tile
    wu_color mean;        // of its tile, which is all that shows of that from afar
    uint32_t tile;
    // Those that it meets in its own plane, to the left, right, top and bottom; or WU_UNTEXTURED.
    uint32_t beside[4];
} wu_plot_vertex;

enum { WU_PLOT_GROUPS = WU_PLOT_LAYERS * WU_FACINGS };

typedef struct {
    const wu_plot_vertex *vertices;
    int ends[WU_PLOT_GROUPS]; // in faces, by layer and then by facing
    wu_extent extent;
    uint64_t key; // stands for its vertices, which the renderer keeps under it
} wu_plot_mesh;

typedef struct {
    wu_plot_mesh mesh;
    const wu_image *sheet; // or NULL
    int tile_side;         // in texels
    wu_affine place;       // from the eye; it may turn, and scale evenly
    wu_pair phase;         // its corner's x and z within WU_PLOT_PERIOD
    int views;
    float distance; // what it is sorted by
} wu_plot;

typedef struct {
    WU_ARRAY(wu_plot) plots; // what is seen through is drawn in this order, so give the far first
    bool unfiltered;         // each pixel is the nearest texel, which shimmers

    // Whoever makes the meshes keeps them here, from frame to frame.
    void *cache;
    void (*free_cache)(void *cache);
} wu_drawn_land;

#endif
