// Primitives of all seven modes, as lists of triangles, lines or points.
#include "base/maths.h"
#include "import/gltf/import.h"

#include <math.h>

// `*numbers` is NULL if the primitive lacks the attribute. A `width` of 0 takes 3 or 4.
static bool read_attribute(wu_gltf *import, const cgltf_primitive *primitive,
                           cgltf_attribute_type type, int set, int *width, const float **numbers) {
    *numbers = NULL;
    for (cgltf_size i = 0; i < primitive->attributes_count; i++) {
        const cgltf_attribute *attribute = &primitive->attributes[i];
        if (attribute->type != type || attribute->index != set) continue;
        if (attribute->data->count != primitive->attributes[0].data->count)
            return wu_gltf_broken(import, "the attributes of a mesh differ in length");
        if (!*width) *width = attribute->data->type == cgltf_type_vec3 ? 3 : 4;
        *numbers = wu_gltf_numbers(import, attribute->data, *width);
        return *numbers;
    }
    return true;
}

static wu_pair transformed(const cgltf_texture_view *view, const float *uv) {
    if (!view || !view->has_transform) return (wu_pair){uv[0], uv[1]};
    const cgltf_texture_transform *by = &view->transform;
    float u = uv[0] * by->scale[0], v = uv[1] * by->scale[1];
    float sine = (float)wu_sin(by->rotation), cosine = (float)wu_cos(by->rotation);
    return (wu_pair){by->offset[0] + cosine * u + sine * v, by->offset[1] + cosine * v - sine * u};
}

// What rounding leaves over goes to the heaviest joint.
static bool set_weights(wu_gltf *import, wu_vertex *vertex, const float *joints,
                        const float *weights) {
    float sum = 0;
    int heaviest = 0, given = 0;
    for (int i = 0; i < 4; i++) sum += fmaxf(weights[i], 0);
    for (int i = 0; i < 4; i++) {
        if (weights[i] <= 0) continue;
        if (joints[i] < 0 || joints[i] >= WU_MOST_JOINTS)
            return wu_gltf_too_large(import, WU_MOST_JOINTS, "joints in one skin");
        vertex->joints[i] = (uint8_t)joints[i];
        given += vertex->weights[i] = (uint8_t)(weights[i] / sum * 255);
        if (weights[i] > weights[heaviest]) heaviest = i;
    }
    vertex->weights[heaviest] = (uint8_t)(vertex->weights[heaviest] + 255 - given);
    return true;
}

static bool spend_vertices(wu_gltf *import, size_t count) {
    import->vertices += count > WU_MOST_VERTICES ? WU_MOST_VERTICES + 1 : (int64_t)count;
    return import->vertices <= WU_MOST_VERTICES ||
           wu_gltf_too_large(import, WU_MOST_VERTICES, "vertices and triangles");
}

static bool read_vertices(wu_gltf *import, const cgltf_primitive *from, wu_mesh *mesh,
                          bool *has_normals) {
    const cgltf_texture_view *view = wu_gltf_color_texture(from->material);
    int set = !view ? 0 : view->transform.has_texcoord ? view->transform.texcoord : view->texcoord;
    int two = 2, three = 3, four = 4, channels = 0;
    const float *positions, *normals, *uvs, *colors, *joints, *weights;
    if (!from->attributes_count) return true;
    if (!spend_vertices(import, from->attributes[0].data->count) ||
        !read_attribute(import, from, cgltf_attribute_type_position, 0, &three, &positions) ||
        !read_attribute(import, from, cgltf_attribute_type_normal, 0, &three, &normals) ||
        !read_attribute(import, from, cgltf_attribute_type_texcoord, set, &two, &uvs) ||
        !read_attribute(import, from, cgltf_attribute_type_color, 0, &channels, &colors) ||
        !read_attribute(import, from, cgltf_attribute_type_joints, 0, &four, &joints) ||
        !read_attribute(import, from, cgltf_attribute_type_weights, 0, &four, &weights))
        return false;
    if (!positions) return true;
    size_t count = from->attributes[0].data->count;
    wu_vertex *vertices = WU_NEW(import->arena, wu_vertex, count);
    for (size_t i = 0; i < count; i++) {
        const float *at = positions + 3 * i, *color = colors ? colors + channels * i : NULL;
        wu_vertex *vertex = &vertices[i];
        vertex->position = wu_point_of(at[0], at[1], at[2]);
        vertex->normal =
            normals ? wu_unit(wu_point_of(normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]))
                    : wu_point_of(0, 1, 0);
        if (uvs) vertex->uv = transformed(view, uvs + 2 * i);
        vertex->color = color ? wu_gltf_color(color, channels == 4 ? color[3] : 1) : WU_WHITE;
        if (joints && weights && !set_weights(import, vertex, joints + 4 * i, weights + 4 * i))
            return false;
    }
    mesh->vertices = vertices;
    mesh->vertex_count = (int)count;
    mesh->skinned = joints && weights;
    *has_normals = normals;
    return true;
}

// How many corners the list has that `count` corners in this mode stand for.
static int listed_count(cgltf_primitive_type mode, int count) {
    switch (mode) {
    case cgltf_primitive_type_points: return count;
    case cgltf_primitive_type_lines: return count / 2 * 2;
    case cgltf_primitive_type_line_loop: return count < 2 ? 0 : 2 * count;
    case cgltf_primitive_type_line_strip: return 2 * (count - 1);
    case cgltf_primitive_type_triangles: return count / 3 * 3;
    default: return count < 3 ? 0 : 3 * (count - 2);
    }
}

// Which of the mode's corners the list has at `at`.
static int corner_at(cgltf_primitive_type mode, int count, int at) {
    int triangle = at / 3, corner = at % 3;
    switch (mode) {
    case cgltf_primitive_type_line_loop:
    case cgltf_primitive_type_line_strip: return (at + 1) / 2 % count;
    case cgltf_primitive_type_triangle_strip:
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    case cgltf_primitive_type_triangle_fan: return corner == 2 ? 0 : triangle + 1 + corner;
    default: return at;
    }
}

static bool read_indices(wu_gltf *import, const cgltf_primitive *from, wu_mesh *mesh) {
    cgltf_primitive_type mode = from->type;
    if ((unsigned)mode < cgltf_primitive_type_points ||
        (unsigned)mode > cgltf_primitive_type_triangle_fan)
        return wu_gltf_broken(import, "a mesh has a mode that glTF does not know");
    const float *given = from->indices ? wu_gltf_numbers(import, from->indices, 1) : NULL;
    if (from->indices && !given) return false;
    int count = given ? (int)from->indices->count : mesh->vertex_count;
    mesh->primitive = mode == cgltf_primitive_type_points      ? WU_POINTS
                      : mode >= cgltf_primitive_type_triangles ? WU_TRIANGLES
                                                               : WU_LINES;
    mesh->index_count = listed_count(mode, count);
    if (!spend_vertices(import, mesh->index_count / 3)) return false;
    uint32_t *indices = WU_NEW(import->arena, uint32_t, mesh->index_count);
    for (int i = 0; i < mesh->index_count; i++) {
        int corner = corner_at(mode, count, i);
        if (given && (given[corner] < 0 || given[corner] >= (float)mesh->vertex_count))
            return wu_gltf_broken(import, "a mesh uses vertex %.0f, but has only %d",
                                  (double)given[corner], mesh->vertex_count);
        indices[i] = given ? (uint32_t)given[corner] : (uint32_t)corner;
    }
    mesh->indices = indices;
    return true;
}

// glTF has triangles without normals shaded flat, so they can share no vertex.
static bool shade_flat(wu_gltf *import, wu_mesh *mesh) {
    if (!spend_vertices(import, mesh->index_count)) return false;
    wu_vertex *vertices = WU_NEW(import->arena, wu_vertex, mesh->index_count);
    uint32_t *indices = (uint32_t *)mesh->indices;
    for (int i = 0; i < mesh->index_count; i++) {
        vertices[i] = mesh->vertices[indices[i]];
        indices[i] = (uint32_t)i;
    }
    for (wu_vertex *at = vertices; at < vertices + mesh->index_count; at += 3)
        at[0].normal = at[1].normal = at[2].normal =
            wu_unit(wu_cross(wu_point_subtract(at[1].position, at[0].position),
                             wu_point_subtract(at[2].position, at[0].position)));
    mesh->vertices = vertices;
    mesh->vertex_count = mesh->index_count;
    return true;
}

static bool read_primitive(wu_gltf *import, const cgltf_primitive *from, wu_mesh *mesh) {
    bool has_normals = true;
    mesh->material = wu_gltf_material(import, from->material);
    if (!mesh->material || !read_vertices(import, from, mesh, &has_normals)) return false;
    if (mesh->vertex_count && !read_indices(import, from, mesh)) return false;
    if (!has_normals && mesh->primitive == WU_TRIANGLES && !shade_flat(import, mesh)) return false;
    wu_finish_mesh(mesh);
    return true;
}

const wu_mesh *wu_gltf_meshes(wu_gltf *import, const cgltf_mesh *mesh) {
    const wu_mesh **known = &import->meshes[mesh - import->file->meshes];
    if (*known) return *known;
    wu_mesh *meshes = WU_NEW(import->arena, wu_mesh, mesh->primitives_count + 1);
    for (cgltf_size i = 0; i < mesh->primitives_count; i++)
        if (!read_primitive(import, &mesh->primitives[i], &meshes[i])) return NULL;
    return *known = meshes;
}
