// The tree of nodes, and skins. All nodes are kept, since any may be a joint, but only those of
// the default scene have their meshes.
#include "base/text.h"
#include "import/gltf/import.h"

#include <math.h>

enum { MOST_PLACED_VERTICES = 1 << 27 };

static wu_affine affine_from(const float *columns) {
    wu_affine affine;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            affine.rows[row][column] = columns[4 * column + row];
    return affine;
}

// Of the four ways to it, this takes the one that divides by the most.
static wu_quaternion rotation_with(const wu_point axes[3]) {
    wu_point x = axes[0], y = axes[1], z = axes[2];
    const wu_quaternion ways[4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    const float sizes[4] = {ways[0].x, ways[1].y, ways[2].z, ways[3].w};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (sizes[i] > sizes[best]) best = i;
    return wu_unit_rotation(ways[best]);
}

static wu_pose pose_of(const cgltf_node *node) {
    const float *t = node->translation, *r = node->rotation, *s = node->scale;
    if (!node->has_matrix)
        return (wu_pose){wu_point_of(t[0], t[1], t[2]),
                         wu_unit_rotation((wu_quaternion){r[0], r[1], r[2], r[3]}),
                         wu_point_of(s[0], s[1], s[2])};
    wu_affine affine = affine_from(node->matrix);
    wu_pose pose = {wu_translation_of(&affine)};
    wu_point axes[3];
    for (int i = 0; i < 3; i++) {
        float sign = i == 0 && wu_determinant(&affine) < 0 ? -1 : 1;
        wu_point column = wu_point_of(affine.rows[0][i], affine.rows[1][i], affine.rows[2][i]);
        pose.scale.axis[i] = sign * wu_point_length(column);
        axes[i] = wu_point_times(wu_unit(column), sign);
    }
    pose.rotation = rotation_with(axes);
    return pose;
}

static bool is_sane(const wu_pose *pose) {
    wu_affine affine = wu_affine_of(pose);
    for (int i = 0; i < 12; i++)
        if (!(fabsf(affine.rows[i / 4][i % 4]) < 1e9f)) return false;
    return true;
}

static bool begins_with(wu_arena *arena, const char *text, const char *start) {
    return wu_equal_any_case(wu_arena_format(arena, "%.*s", (int)strlen(start), text), start);
}

static bool is_collision_name(wu_arena *arena, const char *name) {
    return name && (begins_with(arena, name, "col_") || begins_with(arena, name, "collision") ||
                    begins_with(arena, name, "UBX_") || wu_ends_with(name, "-colonly"));
}

// Parents first. cgltf has seen to it that no node has two, so only a circle is left out.
static const cgltf_node **ordered_nodes(wu_gltf *import) {
    const cgltf_data *file = import->file;
    const cgltf_node **order = WU_NEW(import->scratch, const cgltf_node *, file->nodes_count + 1);
    cgltf_size count = 0;
    for (cgltf_size i = 0; i < file->nodes_count; i++)
        if (!file->nodes[i].parent) order[count++] = &file->nodes[i];
    for (cgltf_size i = 0; i < count; i++) {
        import->node_numbers[order[i] - file->nodes] = (int32_t)i;
        for (cgltf_size k = 0; k < order[i]->children_count; k++)
            order[count++] = order[i]->children[k];
    }
    if (count == file->nodes_count) return order;
    wu_gltf_broken(import, "some of its nodes are their own ancestors");
    return NULL;
}

static int32_t number_of(const wu_gltf *import, const cgltf_node *node) {
    return node ? import->node_numbers[node - import->file->nodes] : -1;
}

static bool read_skin(wu_gltf *import, const cgltf_skin *source, wu_skin *skin) {
    if (skin->count) return true;
    if (source->joints_count > WU_MOST_JOINTS)
        return wu_gltf_too_large(import, WU_MOST_JOINTS, "joints in one skin");
    const cgltf_accessor *accessor = source->inverse_bind_matrices;
    if (!source->joints_count || (accessor && accessor->count < source->joints_count))
        return wu_gltf_broken(import, "a skin lacks joints, or matrices for them");
    const float *matrices = accessor ? wu_gltf_numbers(import, accessor, 16) : NULL;
    if (accessor && !matrices) return false;
    int32_t *nodes = WU_NEW(import->arena, int32_t, source->joints_count);
    wu_affine *binds = WU_NEW(import->arena, wu_affine, source->joints_count);
    for (cgltf_size i = 0; i < source->joints_count; i++) {
        nodes[i] = number_of(import, source->joints[i]);
        binds[i] = matrices ? affine_from(matrices + 16 * i) : WU_UNMOVED;
    }
    *skin = (wu_skin){(int)source->joints_count, nodes, binds};
    return true;
}

static bool fits_skin(wu_gltf *import, const wu_mesh *mesh, const wu_skin *skin) {
    for (int i = 0; mesh->skinned && i < mesh->vertex_count; i++)
        for (int k = 0; k < 4; k++)
            if (mesh->vertices[i].joints[k] >= skin->count)
                return wu_gltf_broken(import, "a mesh uses joint %d, but its skin has only %d",
                                      mesh->vertices[i].joints[k], skin->count);
    return true;
}

static bool give_meshes(wu_gltf *import, const cgltf_node *source, wu_model_node *node,
                        wu_skin *skins, int64_t *placed) {
    node->meshes = wu_gltf_meshes(import, source->mesh);
    if (!node->meshes) return false;
    node->mesh_count = (int)source->mesh->primitives_count;
    wu_skin *skin = source->skin ? &skins[source->skin - import->file->skins] : NULL;
    if (skin && !read_skin(import, source->skin, skin)) return false;
    node->skin = skin;
    for (int i = 0; i < node->mesh_count; i++) {
        *placed += 64 + node->meshes[i].vertex_count + node->meshes[i].index_count / 3;
        if (*placed > MOST_PLACED_VERTICES)
            return wu_gltf_too_large(import, MOST_PLACED_VERTICES,
                                     "vertices and triangles in all copies of its meshes");
        if (skin && !fits_skin(import, &node->meshes[i], skin)) return false;
    }
    return true;
}

bool wu_gltf_read_nodes(wu_gltf *import, wu_model *model) {
    const cgltf_data *file = import->file;
    if (file->nodes_count > WU_MOST_NODES) return wu_gltf_too_large(import, WU_MOST_NODES, "nodes");
    const cgltf_node **order = ordered_nodes(import);
    if (!order) return false;
    const cgltf_scene *scene = file->scene ? file->scene : file->scenes_count ? file->scenes : NULL;
    bool *shown = WU_NEW(import->scratch, bool, file->nodes_count);
    for (cgltf_size i = 0; scene && i < scene->nodes_count; i++)
        shown[number_of(import, scene->nodes[i])] = true;
    wu_model_node *nodes = WU_NEW(import->arena, wu_model_node, file->nodes_count);
    wu_skin *skins = WU_NEW(import->arena, wu_skin, file->skins_count);
    int64_t placed = 0;
    for (cgltf_size i = 0; i < file->nodes_count; i++) {
        const cgltf_node *source = order[i];
        wu_model_node *node = &nodes[i];
        *node = (wu_model_node){wu_gltf_name(import, source->name),
                                number_of(import, source->parent), pose_of(source)};
        if (!is_sane(&node->rest))
            return wu_gltf_broken(import, "node %d has an absurd place or size",
                                  (int)(source - file->nodes));
        node->collides = is_collision_name(import->scratch, node->name) ||
                         (node->parent >= 0 && nodes[node->parent].collides);
        shown[i] |= !scene || (node->parent >= 0 && shown[node->parent]);
        if (shown[i] && source->mesh && !give_meshes(import, source, node, skins, &placed))
            return false;
    }
    model->nodes = nodes;
    model->node_count = (int)file->nodes_count;
    return true;
}
