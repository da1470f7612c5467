// A MagicaVoxel file as its chunks describe it, in its own axes: z is up.
#ifndef WU_IMPORT_VOX_VOX_H
#define WU_IMPORT_VOX_VOX_H

#include "assets/catalogue.h"
#include "assets/model.h"

enum { WU_VOX_MOST_SIDE = 256 };

#define WU_VOX_METRES 0.1f // a voxel's side in a mesh, as in MagicaVoxel's own exports

typedef struct {
    int size[3];
    int count;
    const uint8_t *voxels; // x, y, z and colour of each
} wu_vox_model;

// A quarter turn or a mirroring, and then a move.
typedef struct {
    int turn[3][3];
    int64_t move[3];
} wu_vox_place;

typedef struct {
    enum { WU_VOX_UNUSED, WU_VOX_TRANSFORM, WU_VOX_GROUP, WU_VOX_SHAPE } sort;
    wu_name name;
    bool hidden;
    uint32_t layer;
    wu_vox_place place;
    wu_bytes children; // the numbers of nodes; a shape has that of a model
} wu_vox_node;

typedef struct {
    wu_loader *loader;
    WU_ARRAY(wu_vox_model) models;
    WU_ARRAY(wu_vox_node) nodes; // by number; the first is the root
    WU_ARRAY(uint32_t) hidden_layers;
    wu_color palette[WU_VOXEL_COLORS];
    wu_material materials[WU_VOXEL_COLORS]; // by colour
    int64_t work, vertices;
} wu_vox_file;

// Free it even if this fails.
bool wu_vox_read(wu_vox_file *file, wu_bytes bytes);
void wu_vox_free(wu_vox_file *file);
// Both return false.
bool wu_vox_damaged(wu_vox_file *file, const char *how);
bool wu_vox_too_large(wu_vox_file *file, const char *what, int most);

// The faces that show, joined into rectangles, about the model's middle and in Windup's axes. Gives
// one mesh for each material.
bool wu_vox_mesh(wu_vox_file *file, const wu_vox_model *model, wu_list *meshes);

// Windup's x, y and z are the file's x, z and -y.
static inline int wu_vox_axis(int axis) {
    return axis ? 3 - axis : 0;
}

static inline int wu_vox_sign(int axis) {
    return axis == 2 ? -1 : 1;
}

#endif
