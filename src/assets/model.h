// Models as plain data: a tree of nodes, the meshes on them, and their animations. The family is
// "model", whether one was written as text or imported. Lengths are in metres.
#ifndef WU_ASSETS_MODEL_H
#define WU_ASSETS_MODEL_H

#include "assets/material.h"
#include "base/affine.h"

#include <jansson.h>

enum { WU_MOST_VERTICES = 1 << 23, WU_MOST_NODES = 1 << 16, WU_MOST_JOINTS = 256 };

// Has no padding.
typedef struct {
    wu_point position, normal;
    wu_pair uv;                    // from the texture's top left
    wu_color color;                // sRGB
    uint8_t joints[4], weights[4]; // in a skinned mesh; the weights add up to 255
} wu_vertex;

typedef enum { WU_TRIANGLES, WU_LINES, WU_POINTS } wu_primitive;

// Triangles are counter-clockwise, seen from outside.
typedef struct {
    const wu_vertex *vertices;
    const uint32_t *indices;
    int vertex_count, index_count;
    wu_primitive primitive;
    bool skinned;
    const wu_material *material; // never NULL
    wu_extent extent;
    uint64_t key; // a hash of its vertices and indices, under which the renderer keeps them
} wu_mesh;

typedef struct {
    int count;
    const int32_t *nodes;           // by joint
    const wu_affine *inverse_binds; // from the mesh to each joint
} wu_skin;

typedef struct {
    wu_name name;   // or NULL
    int32_t parent; // before it in the list, or -1
    wu_pose rest;   // within its parent
    const wu_mesh *meshes;
    int mesh_count;
    const wu_skin *skin; // with one, its skinned meshes follow the joints and not the node
    bool collides;       // its meshes are not drawn: their extent is a collision box
} wu_model_node;

typedef enum { WU_MOVES, WU_ROTATES, WU_SCALES } wu_channel_target;
typedef enum { WU_LINEAR, WU_STEPPED, WU_CUBIC } wu_interpolation;

typedef struct {
    int32_t node;
    wu_channel_target target;
    wu_interpolation interpolation;
    int count;           // at least 1
    const float *times;  // seconds, never falling
    const float *values; // 3 or 4 a key; for WU_CUBIC, the tangent in, the value, the tangent out
} wu_channel;

typedef struct {
    float seconds;
    wu_name name;
} wu_motion_event;

// One animation.
typedef struct {
    wu_name name;
    float seconds;
    bool loops;
    const wu_channel *channels;
    int channel_count;
    const wu_motion_event *events; // by time
    int event_count;
} wu_motion;

enum { WU_VOXEL_COLORS = 256, WU_MOST_VOXELS = 1 << 21 };

typedef struct {
    int32_t at[3]; // its least corner, in voxels
    int32_t color; // in the palette, from 1
} wu_voxel;

typedef struct {
    wu_color palette[WU_VOXEL_COLORS];
    const wu_voxel *cells; // by y, z and x, each once
    int count;
} wu_voxels;

typedef struct {
    const wu_model_node *nodes;
    int node_count;
    const wu_motion *motions;
    int motion_count;
    const wu_voxels *voxels; // that its meshes were made of, for use as a level; or NULL
    // wu_finish_model works these out.
    const wu_affine *rest; // by node: where it is in the model, at rest
    wu_extent extent;      // of all that is drawn, at rest
} wu_model;

extern const wu_type wu_model_type; // a field that names one

// Works out `extent` and `key`.
void wu_finish_mesh(wu_mesh *mesh);
void wu_finish_model(wu_arena *arena, wu_model *model);
// For `windup info`.
void wu_describe_model(const void *data, json_t *facts);

// -1 and NULL if there is none.
int wu_node_named(const wu_model *model, wu_name name);
const wu_motion *wu_motion_named(const wu_model *model, wu_name name);

// Posing, in three steps. Each array has one item for each of the model's nodes.
void wu_rest_poses(const wu_model *model, wu_pose *poses);
// Changes only what the motion moves. Before its first key and after its last, a channel holds.
void wu_sample_motion(const wu_motion *motion, float seconds, wu_pose *poses);
void wu_place_nodes(const wu_model *model, const wu_pose *poses, wu_affine *places);

// Where a vertex of one of a node's meshes is in the model, with the nodes at `places`.
wu_point wu_posed_vertex(const wu_model *model, int node, const wu_mesh *mesh, int vertex,
                         const wu_affine *places);

#endif
