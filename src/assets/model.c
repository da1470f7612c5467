#include "assets/model.h"

#include "base/hash.h"

const wu_type wu_model_type = {WU_ASSET("model")};

void wu_finish_mesh(wu_mesh *mesh) {
    mesh->extent = WU_NO_EXTENT;
    for (int i = 0; i < mesh->vertex_count; i++)
        wu_extend(&mesh->extent, mesh->vertices[i].position);
    mesh->key = wu_hash_mix(wu_hash_bytes(mesh->vertices, sizeof(wu_vertex) * mesh->vertex_count),
                            wu_hash_bytes(mesh->indices, sizeof(uint32_t) * mesh->index_count));
}

wu_point wu_posed_vertex(const wu_model *model, int node, const wu_mesh *mesh, int vertex,
                         const wu_affine *places) {
    const wu_vertex *it = &mesh->vertices[vertex];
    const wu_skin *skin = model->nodes[node].skin;
    if (!skin || !mesh->skinned) return wu_moved_by(&places[node], it->position);
    wu_point sum = {0};
    for (int i = 0; i < 4; i++) {
        if (!it->weights[i]) continue;
        wu_point bound = wu_moved_by(&skin->inverse_binds[it->joints[i]], it->position);
        wu_point posed = wu_moved_by(&places[skin->nodes[it->joints[i]]], bound);
        sum = wu_point_add(sum, wu_point_times(posed, (float)it->weights[i] / 255));
    }
    return sum;
}

static wu_extent extent_at_rest(const wu_model *model, int node, const wu_mesh *mesh) {
    if (!model->nodes[node].skin || !mesh->skinned)
        return wu_extent_by(&model->rest[node], &mesh->extent);
    wu_extent extent = WU_NO_EXTENT;
    for (int i = 0; i < mesh->vertex_count; i++)
        wu_extend(&extent, wu_posed_vertex(model, node, mesh, i, model->rest));
    return extent;
}

void wu_finish_model(wu_arena *arena, wu_model *model) {
    wu_affine *rest = WU_NEW(arena, wu_affine, model->node_count);
    for (int i = 0; i < model->node_count; i++) {
        const wu_model_node *node = &model->nodes[i];
        rest[i] = wu_affine_of(&node->rest);
        if (node->parent >= 0) rest[i] = wu_affine_times(&rest[node->parent], &rest[i]);
    }
    model->rest = rest;
    model->extent = WU_NO_EXTENT;
    for (int i = 0; i < model->node_count; i++)
        for (int m = 0; !model->nodes[i].collides && m < model->nodes[i].mesh_count; m++) {
            wu_extent extent = extent_at_rest(model, i, &model->nodes[i].meshes[m]);
            wu_join_extents(&model->extent, &extent);
        }
}

static json_t *millimetres(wu_point point) {
    json_t *list = json_array();
    for (int axis = 0; axis < 3; axis++) {
        wu_fixed thousands = wu_from_double((double)point.axis[axis] * 1000);
        json_array_append_new(list, json_real((double)wu_round(thousands) / 1000));
    }
    return list;
}

void wu_describe_model(const void *data, json_t *facts) {
    const wu_model *model = data;
    json_int_t triangles = 0;
    bool skinned = false;
    json_t *nodes = json_array(), *animations = json_array();
    for (const wu_model_node *node = model->nodes; node < model->nodes + model->node_count;
         node++) {
        if (node->name) json_array_append_new(nodes, json_string(node->name));
        for (const wu_mesh *mesh = node->meshes; mesh < node->meshes + node->mesh_count; mesh++) {
            if (mesh->primitive == WU_TRIANGLES) triangles += mesh->index_count / 3;
            skinned |= node->skin && mesh->skinned;
        }
    }
    for (int i = 0; i < model->motion_count; i++)
        json_array_append_new(animations, json_string(model->motions[i].name));
    json_object_update_new(facts, json_pack("{sIsisbsoso}", "triangles", triangles, "animations",
                                            model->motion_count, "skinned", skinned,
                                            "animation_names", animations, "nodes", nodes));
    if (wu_is_empty_extent(&model->extent)) return;
    json_object_set_new(facts, "from", millimetres(model->extent.min));
    json_object_set_new(facts, "to", millimetres(model->extent.max));
}

int wu_node_named(const wu_model *model, wu_name name) {
    for (int i = 0; name && i < model->node_count; i++)
        if (model->nodes[i].name == name) return i;
    return -1;
}

const wu_motion *wu_motion_named(const wu_model *model, wu_name name) {
    for (int i = 0; i < model->motion_count; i++)
        if (model->motions[i].name == name) return &model->motions[i];
    return NULL;
}
