#include "assets/archive/mould.h"

#include "assets/model.h"

#define LENGTHS .range = {-1e13, 1e13}
#define SECONDS .range = {0, 1e7}

static const wu_mould_field material_fields[] = {
    WU_MEMBER(wu_material, name, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_material, color, WU_BYTES),
    WU_MEMBER(wu_material, emission, WU_FLOATS, LENGTHS),
    WU_MEMBER(wu_material, reflection, WU_FLOATS, LENGTHS),
    WU_MEMBER(wu_material, cutoff, WU_FLOATS, LENGTHS),
    WU_MEMBER(wu_material, cel, WU_BOOLS),
    WU_MEMBER(wu_material, transparent, WU_BOOLS),
    WU_MEMBER(wu_material, double_sided, WU_BOOLS),
    WU_MEMBER(wu_material, crisp, WU_BOOLS),
    WU_MEMBER(wu_material, clamped, WU_BOOLS),
    WU_POINTER(wu_material, texture, &wu_image_mould, .optional = true),
    WU_MEMBER(wu_material, shader, WU_A_VALUE, .type = &wu_material_shader_type),
};
static const wu_mould material_mould = {WU_MOULD("material", wu_material, material_fields)};

static const wu_mould_field vertex_fields[] = {
    WU_MEMBER(wu_vertex, position, WU_FLOATS, LENGTHS),
    WU_MEMBER(wu_vertex, normal, WU_FLOATS, LENGTHS),
    WU_MEMBER(wu_vertex, uv, WU_FLOATS, LENGTHS),
    WU_MEMBER(wu_vertex, color, WU_BYTES),
    WU_MEMBER(wu_vertex, joints, WU_BYTES),
    WU_MEMBER(wu_vertex, weights, WU_BYTES),
};
static const wu_mould vertex_mould = {WU_MOULD("vertex", wu_vertex, vertex_fields)};

static const char *check_mesh(const void *value) {
    const wu_mesh *mesh = value;
    bool inside = true;
    for (int i = 0; i < mesh->index_count; i++)
        inside &= mesh->indices[i] < (uint32_t)mesh->vertex_count;
    if (!inside) return "a mesh names a vertex that it lacks";
    return mesh->index_count % (3 - (int)mesh->primitive) ? "a mesh ends within a face" : NULL;
}

static const wu_mould_field mesh_fields[] = {
    WU_COUNTED(wu_mesh, vertices, vertex_count, &vertex_mould),
    WU_COUNTED(wu_mesh, indices, index_count, &wu_uint_mould),
    WU_MEMBER(wu_mesh, primitive, WU_INTS, .range = {WU_TRIANGLES, WU_POINTS}),
    WU_MEMBER(wu_mesh, skinned, WU_BOOLS),
    WU_POINTER(wu_mesh, material, &material_mould),
    WU_MEMBER(wu_mesh, extent, WU_FLOATS),
    WU_MEMBER(wu_mesh, key, WU_ULONGS),
};
static const wu_mould mesh_mould = {WU_MOULD("mesh", wu_mesh, mesh_fields), .check = check_mesh};

static const wu_mould_field affine_fields[] = {WU_MEMBER(wu_affine, rows, WU_FLOATS, LENGTHS)};
static const wu_mould affine_mould = {WU_MOULD("matrix", wu_affine, affine_fields)};

static const wu_mould_field skin_fields[] = {
    WU_MEMBER(wu_skin, count, WU_INTS, .range = {1, WU_MOST_JOINTS}),
    WU_POINTER(wu_skin, nodes, &wu_int_mould, .count_at = offsetof(wu_skin, count) + 1),
    WU_POINTER(wu_skin, inverse_binds, &affine_mould, .count_at = offsetof(wu_skin, count) + 1),
};
static const wu_mould skin_mould = {WU_MOULD("skin", wu_skin, skin_fields)};

static const char *check_node(const void *value) {
    const wu_model_node *node = value;
    for (int i = 0; node->skin && i < node->mesh_count; i++) {
        const wu_mesh *mesh = &node->meshes[i];
        for (int j = 0; mesh->skinned && j < mesh->vertex_count * 4; j++)
            if (mesh->vertices[j / 4].weights[j % 4] &&
                mesh->vertices[j / 4].joints[j % 4] >= node->skin->count)
                return "a vertex follows a joint that its skin lacks";
    }
    return NULL;
}

static const wu_mould_field node_fields[] = {
    WU_MEMBER(wu_model_node, name, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_model_node, parent, WU_INTS, .range = {-1, WU_MOST_NODES}),
    WU_MEMBER(wu_model_node, rest, WU_FLOATS, LENGTHS),
    WU_COUNTED(wu_model_node, meshes, mesh_count, &mesh_mould),
    WU_POINTER(wu_model_node, skin, &skin_mould, .optional = true),
    WU_MEMBER(wu_model_node, collides, WU_BOOLS),
};
static const wu_mould node_mould = {WU_MOULD("node", wu_model_node, node_fields),
                                    .check = check_node};

static int64_t values_in(const void *value) {
    const wu_channel *channel = value;
    return (int64_t)channel->count * (channel->target == WU_ROTATES ? 4 : 3) *
           (channel->interpolation == WU_CUBIC ? 3 : 1);
}

static const char *check_channel(const void *value) {
    const wu_channel *channel = value;
    for (int i = 1; i < channel->count; i++)
        if (channel->times[i] < channel->times[i - 1]) return "an animation goes back in time";
    return channel->count ? NULL : "an animation has no keys";
}

static const wu_mould_field channel_fields[] = {
    WU_MEMBER(wu_channel, node, WU_INTS, .range = {0, WU_MOST_NODES}),
    WU_MEMBER(wu_channel, target, WU_INTS, .range = {WU_MOVES, WU_SCALES}),
    WU_MEMBER(wu_channel, interpolation, WU_INTS, .range = {WU_LINEAR, WU_CUBIC}),
    WU_COUNTED(wu_channel, times, count, &wu_float_mould),
    WU_POINTER(wu_channel, values, &wu_float_mould, .length = values_in),
};
static const wu_mould channel_mould = {WU_MOULD("channel", wu_channel, channel_fields),
                                       .check = check_channel};

static const wu_mould_field event_fields[] = {
    WU_MEMBER(wu_motion_event, seconds, WU_FLOATS, SECONDS),
    WU_MEMBER(wu_motion_event, name, WU_A_NAME, .optional = true),
};
static const wu_mould event_mould = {WU_MOULD("timed event", wu_motion_event, event_fields)};

static const wu_mould_field motion_fields[] = {
    WU_MEMBER(wu_motion, name, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_motion, seconds, WU_FLOATS, SECONDS),
    WU_MEMBER(wu_motion, loops, WU_BOOLS),
    WU_COUNTED(wu_motion, channels, channel_count, &channel_mould),
    WU_COUNTED(wu_motion, events, event_count, &event_mould),
};
static const wu_mould motion_mould = {WU_MOULD("motion", wu_motion, motion_fields)};

static const wu_mould_field voxel_fields[] = {
    WU_MEMBER(wu_voxel, at, WU_INTS),
    WU_MEMBER(wu_voxel, color, WU_INTS, .range = {1, WU_VOXEL_COLORS - 1}),
};
static const wu_mould voxel_mould = {WU_MOULD("voxel", wu_voxel, voxel_fields)};

static const wu_mould_field voxels_fields[] = {
    WU_MEMBER(wu_voxels, palette, WU_BYTES),
    WU_COUNTED(wu_voxels, cells, count, &voxel_mould),
};
static const wu_mould voxels_mould = {WU_MOULD("voxels", wu_voxels, voxels_fields)};

static const char *check_model(const void *value) {
    const wu_model *model = value;
    if (model->node_count > WU_MOST_NODES) return "it has too many nodes";
    for (int i = 0; i < model->node_count; i++) {
        const wu_skin *skin = model->nodes[i].skin;
        if (model->nodes[i].parent >= i) return "a node comes before its parent";
        for (int j = 0; skin && j < skin->count; j++)
            if (skin->nodes[j] < 0 || skin->nodes[j] >= model->node_count)
                return "a joint is no node";
    }
    for (int i = 0; i < model->motion_count; i++)
        for (int j = 0; j < model->motions[i].channel_count; j++)
            if (model->motions[i].channels[j].node >= model->node_count)
                return "an animation moves no node";
    return NULL;
}

static const wu_mould_field model_fields[] = {
    WU_COUNTED(wu_model, nodes, node_count, &node_mould),
    WU_COUNTED(wu_model, motions, motion_count, &motion_mould),
    WU_POINTER(wu_model, voxels, &voxels_mould, .optional = true),
    WU_POINTER(wu_model, rest, &affine_mould, .count_at = offsetof(wu_model, node_count) + 1),
    WU_MEMBER(wu_model, extent, WU_FLOATS),
};
const wu_mould wu_model_mould = {WU_MOULD("model", wu_model, model_fields), .check = check_model};
