#include "blocks/kits/figure.h"

#include "data/kind.h"

#include <stdlib.h>

typedef WU_ARRAY(wu_figure_part) part_list;

// Turned parts are measured by their vertices, since a turned extent is too large.
static wu_extent extent_of(const wu_figure_part *part) {
    wu_extent extent = WU_NO_EXTENT;
    for (int i = 0; i < part->mesh->vertex_count; i++)
        wu_extend(&extent, wu_moved_by(&part->place, part->mesh->vertices[i].position));
    return extent;
}

static wu_figure finished(wu_arena *arena, part_list *parts) {
    wu_figure figure = {WU_KEEP(arena, parts), parts->count, WU_NO_EXTENT};
    for (int i = 0; i < figure.count; i++) {
        wu_extent extent = extent_of(&figure.parts[i]);
        wu_join_extents(&figure.extent, &extent);
    }
    return figure;
}

static const wu_mesh *unskinned(wu_arena *arena, const wu_model *model, int node,
                                const wu_mesh *mesh) {
    const wu_skin *skin = model->nodes[node].skin;
    wu_mesh *still = wu_arena_copy(arena, mesh, sizeof *mesh);
    wu_vertex *vertices =
        wu_arena_copy(arena, mesh->vertices, sizeof(wu_vertex) * mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++) {
        wu_vertex *vertex = &vertices[i];
        int heaviest = 0;
        for (int j = 1; j < 4; j++)
            if (vertex->weights[j] > vertex->weights[heaviest]) heaviest = j;
        int joint = vertex->weights[heaviest] ? vertex->joints[heaviest] : 0;
        wu_affine place =
            wu_affine_times(&model->rest[skin->nodes[joint]], &skin->inverse_binds[joint]);
        vertex->position = wu_posed_vertex(model, node, mesh, i, model->rest);
        vertex->normal = wu_normal_by(&place, vertex->normal);
    }
    still->vertices = vertices;
    still->skinned = false;
    wu_finish_mesh(still);
    return still;
}

wu_figure wu_figure_of(wu_arena *arena, const wu_model *model, const bool *taken,
                       const wu_affine *place, bool colliding) {
    part_list parts = {0};
    for (int i = 0; i < model->node_count; i++) {
        const wu_model_node *it = &model->nodes[i];
        for (int m = 0; taken[i] && it->collides == colliding && m < it->mesh_count; m++) {
            const wu_mesh *mesh = &it->meshes[m];
            if (!mesh->index_count) continue;
            bool skinned = it->skin && mesh->skinned;
            *WU_PUSH(&parts) =
                (wu_figure_part){skinned ? unskinned(arena, model, i, mesh) : mesh, mesh->material,
                                 skinned ? *place : wu_affine_times(place, &model->rest[i]), true};
        }
    }
    return finished(arena, &parts);
}

wu_figure wu_recolored_figure(wu_arena *arena, const wu_figure *figure, wu_list colors) {
    if (!colors.count || !figure->count) return *figure;
    wu_figure_part *parts = wu_arena_copy(arena, figure->parts, sizeof *parts * figure->count);
    for (const wu_entry *entry = colors.items; colors.count--; entry++)
        for (wu_figure_part *part = parts; part < parts + figure->count; part++) {
            if (part->material->name != entry->key) continue;
            wu_material *material = wu_arena_copy(arena, part->material, sizeof *material);
            material->color = *(const wu_color *)entry->value;
            material->transparent |= material->color.a < 255;
            part->material = material;
        }
    return (wu_figure){parts, figure->count, figure->extent};
}

wu_color wu_tinted(wu_color color, wu_color tint) {
    return (wu_color){
        (uint8_t)((color.r * tint.r + 127) / 255), (uint8_t)((color.g * tint.g + 127) / 255),
        (uint8_t)((color.b * tint.b + 127) / 255), (uint8_t)((color.a * tint.a + 127) / 255)};
}

wu_box wu_box_of_prop(const wu_prop *prop) {
    wu_extent extent = wu_extent_by(&prop->turned, &prop->figure->extent);
    return (wu_box){wu_vec_add(prop->at, wu_from_point(extent.min)),
                    wu_vec_add(prop->at, wu_from_point(extent.max))};
}

int64_t wu_vertices_in(const wu_prop *props, int count) {
    int64_t sum = 0;
    for (const wu_prop *prop = props; count--; prop++)
        for (int i = 0; i < prop->figure->count; i++)
            sum += prop->figure->parts[i].mesh->vertex_count;
    return sum;
}

// The meshes so far of one sort of surface.
typedef struct {
    wu_material material;
    uint64_t hash;
    wu_primitive primitive;
    bool shadow;
    WU_ARRAY(wu_vertex) vertices;
    WU_ARRAY(uint32_t) indices;
} batch;

typedef WU_ARRAY(batch) batch_list;

static batch *batch_for(batch_list *batches, wu_registry *registry, const wu_figure_part *part,
                        wu_color tint) {
    batch wanted = {*part->material, .primitive = part->mesh->primitive, .shadow = part->shadow};
    const wu_material *material = &wanted.material;
    wanted.material.name = NULL;
    wanted.material.color = WU_WHITE;
    wanted.material.transparent |= tint.a < 255;
    wanted.hash = wu_hash(registry, &wu_material_type, material);
    for (int i = 0; i < batches->count; i++) {
        batch *it = &batches->items[i];
        if (it->hash == wanted.hash && it->primitive == wanted.primitive &&
            it->shadow == wanted.shadow && it->material.texture == material->texture &&
            it->material.crisp == material->crisp && it->material.clamped == material->clamped)
            return it;
    }
    *WU_PUSH(batches) = wanted;
    return &batches->items[batches->count - 1];
}

static void add_to_batch(batch *to, const wu_mesh *mesh, const wu_affine *place, wu_color tint) {
    uint32_t first = (uint32_t)to->vertices.count;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const wu_vertex *vertex = &mesh->vertices[i];
        *WU_PUSH(&to->vertices) =
            (wu_vertex){wu_moved_by(place, vertex->position), wu_normal_by(place, vertex->normal),
                        vertex->uv, wu_tinted(vertex->color, tint)};
    }
    bool mirrored = mesh->primitive == WU_TRIANGLES && wu_determinant(place) < 0;
    for (int i = 0; i < mesh->index_count; i++)
        *WU_PUSH(&to->indices) = first + mesh->indices[mirrored ? mesh->index_count - 1 - i : i];
}

wu_figure wu_merged_figure(wu_arena *arena, wu_registry *registry, const wu_prop *props, int count,
                           wu_vec origin) {
    batch_list batches = {0};
    for (const wu_prop *prop = props; count--; prop++) {
        wu_affine outer = prop->turned;
        wu_point at = wu_to_point(wu_vec_subtract(prop->at, origin));
        for (int axis = 0; axis < 3; axis++) outer.rows[axis][3] = at.axis[axis];
        for (int i = 0; i < prop->figure->count; i++) {
            const wu_figure_part *part = &prop->figure->parts[i];
            wu_affine place = wu_affine_times(&outer, &part->place);
            add_to_batch(batch_for(&batches, registry, part, prop->tint), part->mesh, &place,
                         wu_tinted(part->material->color, prop->tint));
        }
    }
    part_list parts = {0};
    for (int i = 0; i < batches.count; i++) {
        batch *it = &batches.items[i];
        wu_mesh *mesh = WU_NEW(arena, wu_mesh, 1);
        *mesh = (wu_mesh){WU_KEEP(arena, &it->vertices),
                          WU_KEEP(arena, &it->indices),
                          it->vertices.count,
                          it->indices.count,
                          it->primitive,
                          .material = wu_arena_copy(arena, &it->material, sizeof it->material)};
        wu_finish_mesh(mesh);
        *WU_PUSH(&parts) = (wu_figure_part){mesh, mesh->material, WU_UNMOVED, it->shadow};
    }
    free(batches.items);
    return finished(arena, &parts);
}
