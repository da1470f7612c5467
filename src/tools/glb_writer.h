// Writes meshes that hold still as a .glb, which Windup and any modeller can read.
#ifndef WU_TOOLS_GLB_WRITER_H
#define WU_TOOLS_GLB_WRITER_H

#include "assets/model.h"

// Zeroed, it is empty.
typedef struct {
    json_t *root;
    wu_buffer data;
    WU_ARRAY(uint64_t) images; // their keys
} wu_glb;

// The meshes that follow, of which there must be one at least, lie on it.
void wu_glb_add_node(wu_glb *glb, const char *name);
// Without a material, only its shape is kept.
void wu_glb_add_mesh(wu_glb *glb, const wu_mesh *mesh, const wu_material *material);
// Gives the file, and frees all else.
wu_buffer wu_glb_finish(wu_glb *glb);

#endif
