// Places, repeats and paints shapes, and gathers them into one mesh for each node and material.
#include "assets/shapes/source.h"

#include "base/hash.h"
#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

// Vertices and indices that go to one mesh. The indices count from its first vertex.
typedef struct {
    int node, material;
    int first_vertex, vertex_count, first_index, index_count;
} batch;

typedef struct {
    wu_reader *reader;
    const wu_model_source *source;
    WU_ARRAY(wu_vertex) vertices;
    WU_ARRAY(uint32_t) indices;
    WU_ARRAY(batch) batches;
    WU_ARRAY(wu_model_node) nodes;
    WU_ARRAY(wu_material) materials; // the plain one, the source's, then those that are included
    int shapes;
} builder;

// What a group hands down to its shapes.
typedef struct {
    wu_affine place;
    int node, material;
    wu_color color;
    float shade;
    bool smooth;
    int hidden;
    uint64_t seed;
} setting;

static bool is_too_large(const builder *builder) {
    return builder->vertices.count > WU_MOST_TEXT_VERTICES || builder->shapes > WU_MOST_SHAPES ||
           builder->nodes.count > WU_MOST_TEXT_NODES ||
           builder->materials.count > WU_MOST_TEXT_MATERIALS + 1;
}

// From 0 to 1.
static float chance(uint64_t seed, uint64_t which) {
    return (float)(wu_hash_mix(seed, which) % 4097) / 4096;
}

static wu_color tinted(wu_color color, wu_color tint, float shade) {
    return (wu_color){(uint8_t)((float)(color.r * tint.r) / 255 * shade + 0.5f),
                      (uint8_t)((float)(color.g * tint.g) / 255 * shade + 0.5f),
                      (uint8_t)((float)(color.b * tint.b) / 255 * shade + 0.5f),
                      (uint8_t)((color.a * tint.a + 127) / 255)};
}

static void add_vertex(builder *builder, const setting *at, wu_vertex vertex, float shade) {
    *WU_PUSH(&builder->vertices) = (wu_vertex){wu_moved_by(&at->place, vertex.position),
                                               wu_normal_by(&at->place, vertex.normal), vertex.uv,
                                               tinted(vertex.color, at->color, at->shade * shade)};
}

// Of the vertices that were added last.
static void add_batch(builder *builder, const setting *at, int vertex_count,
                      const uint32_t *indices, int count) {
    if (!count) return;
    *WU_PUSH(&builder->batches) =
        (batch){at->node,     at->material,           builder->vertices.count - vertex_count,
                vertex_count, builder->indices.count, count};
    bool mirrored = wu_determinant(&at->place) < 0;
    for (int i = 0; i < count; i++)
        *WU_PUSH(&builder->indices) = indices[mirrored ? i - i % 3 + 2 - i % 3 : i];
}

static void add_surface(builder *builder, const wu_shape_source *shape, const setting *at,
                        const wu_surface *surface) {
    for (int i = 0; i < surface->corners.count; i++) {
        const wu_corner *corner = &surface->corners.items[i];
        add_vertex(builder, at, (wu_vertex){corner->position, corner->normal, .color = WU_WHITE},
                   1 - shape->mottle * chance(at->seed, 8 + (uint64_t)corner->face));
    }
    add_batch(builder, at, surface->corners.count, surface->indices.items, surface->indices.count);
}

static bool same_material(wu_registry *registry, const wu_material *a, const wu_material *b) {
    return a->name == b->name && a->texture == b->texture &&
           wu_hash(registry, &wu_material_type, a) == wu_hash(registry, &wu_material_type, b);
}

// This model's material of the same name comes before the included one's.
static int adopt_material(builder *builder, const wu_shape_source *shape, const setting *at,
                          wu_material material) {
    wu_registry *registry = builder->reader->registry;
    if (same_material(registry, &material, &builder->materials.items[0])) return at->material;
    int own = wu_index_of_key(builder->source->materials, material.name);
    int color = wu_index_of_key(shape->colors, material.name);
    if (own >= 0) material = builder->materials.items[own + 1];
    if (color >= 0)
        material.color = *(const wu_color *)((const wu_entry *)shape->colors.items)[color].value;
    for (int i = 0; i < builder->materials.count; i++)
        if (same_material(registry, &material, &builder->materials.items[i])) return i;
    *WU_PUSH(&builder->materials) = material;
    return builder->materials.count - 1;
}

static void add_included(builder *builder, const wu_shape_source *shape, const setting *outer) {
    const wu_model *model = shape->include->data;
    for (int node = 0; node < model->node_count; node++)
        for (int m = 0; !model->nodes[node].collides && m < model->nodes[node].mesh_count; m++) {
            const wu_mesh *mesh = &model->nodes[node].meshes[m];
            if (mesh->primitive != WU_TRIANGLES || is_too_large(builder)) continue;
            setting at = *outer;
            at.place = wu_affine_times(&outer->place, &model->rest[node]);
            at.material = adopt_material(builder, shape, outer, *mesh->material);
            for (int i = 0; i < mesh->vertex_count; i++)
                add_vertex(builder, &at, mesh->vertices[i], 1);
            add_batch(builder, &at, mesh->vertex_count, mesh->indices, mesh->index_count);
        }
}

static uint8_t between(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5f);
}

static void paint_gradient(builder *builder, int first, const wu_color ends[2]) {
    wu_extent extent = WU_NO_EXTENT;
    wu_vertex *vertices = builder->vertices.items;
    for (int i = first; i < builder->vertices.count; i++) wu_extend(&extent, vertices[i].position);
    float height = extent.max.y - extent.min.y;
    for (int i = first; i < builder->vertices.count; i++) {
        float share = height > 0 ? (vertices[i].position.y - extent.min.y) / height : 1;
        if (!(share <= 1)) share = 1;
        wu_color tint = {between(ends[0].r, ends[1].r, share), between(ends[0].g, ends[1].g, share),
                         between(ends[0].b, ends[1].b, share),
                         between(ends[0].a, ends[1].a, share)};
        vertices[i].color = tinted(vertices[i].color, tint, 1);
    }
}

// `mirror` has a bit for each axis.
static wu_affine place_of_copy(const wu_shape_source *shape, int copy, int mirror, uint64_t seed) {
    wu_point at = wu_point_add(wu_to_point(shape->at), shape->centre);
    wu_point degrees = wu_to_point(shape->rotate), turn = {0};
    for (int axis = 0; axis < 3; axis++) {
        at.axis[axis] += shape->jitter.axis[axis] * (2 * chance(seed, 1 + axis) - 1);
        degrees.axis[axis] += shape->wobble.axis[axis] * (2 * chance(seed, 4 + axis) - 1);
    }
    if (shape->has_around)
        turn.axis[shape->around] = shape->angle != 0 ? shape->angle * (float)copy
                                                     : 360.0f * (float)copy / (float)shape->repeat;
    wu_affine own = wu_affine_of(&(wu_pose){at, wu_rotation_of(degrees), shape->scale});
    wu_affine repeated =
        wu_affine_of(&(wu_pose){wu_point_times(wu_to_point(shape->step), (float)copy),
                                wu_rotation_of(turn), wu_point_of(1, 1, 1)});
    wu_affine place = wu_affine_times(&repeated, &own);
    for (int row = 0; row < 3; row++)
        for (int column = 0; mirror >> row & 1 && column < 4; column++)
            place.rows[row][column] = -place.rows[row][column];
    return place;
}

static void add_shapes(builder *builder, wu_list shapes, const setting *outer);

static void add_copy(builder *builder, const wu_shape_source *shape, const wu_surface *surface,
                     setting at, int copy, int mirror) {
    int first = builder->vertices.count;
    at.seed = wu_hash_mix(at.seed, (uint64_t)copy * 8 + (uint64_t)mirror);
    wu_affine place = place_of_copy(shape, copy, mirror, at.seed);
    at.place = wu_affine_times(&at.place, &place);
    at.shade *= 1 - shape->vary * chance(at.seed, 0);
    if (shape->collides) {
        *WU_PUSH(&builder->nodes) =
            (wu_model_node){.parent = at.node, .rest = WU_AT_REST, .collides = true};
        at.node = builder->nodes.count - 1;
    }
    builder->shapes++;
    if (shape->form == WU_GROUP_FORM) add_shapes(builder, shape->shapes, &at);
    else if (shape->form == WU_INCLUDE_FORM) add_included(builder, shape, &at);
    else add_surface(builder, shape, &at, surface);
    if (shape->gradient.count) paint_gradient(builder, first, shape->gradient.items);
}

static void add_shapes(builder *builder, wu_list shapes, const setting *outer) {
    for (int i = 0; i < shapes.count && !is_too_large(builder); i++) {
        const wu_shape_source *shape = (const wu_shape_source *)shapes.items + i;
        setting at = *outer;
        at.seed = wu_hash_mix(wu_hash_mix(at.seed, (uint64_t)i), (uint64_t)shape->seed);
        at.smooth |= shape->smooth;
        for (int k = 0; k < shape->hide.count; k++)
            at.hidden |= 1 << ((const int32_t *)shape->hide.items)[k];
        if (shape->has_color) at.color = shape->color;
        if (shape->material)
            at.material = 1 + wu_index_of_key(builder->source->materials, shape->material);
        wu_surface surface = {0};
        if (shape->form < WU_GROUP_FORM) wu_make_surface(shape, at.hidden, &surface);
        if (at.smooth) wu_smooth_surface(&surface);
        for (int mirror = 0; mirror < 8; mirror++)
            for (int copy = 0; !(mirror & ~shape->mirror) && copy < shape->repeat; copy++)
                if (!is_too_large(builder)) add_copy(builder, shape, &surface, at, copy, mirror);
        free(surface.corners.items);
        free(surface.indices.items);
    }
}

static int by_mesh(const void *one, const void *other) {
    const batch *a = one, *b = other;
    return a->node != b->node ? a->node - b->node : a->material - b->material;
}

static wu_mesh mesh_of(const builder *builder, const batch *first, const batch *end) {
    wu_mesh mesh = {0};
    for (const batch *it = first; it < end; it++)
        mesh.vertex_count += it->vertex_count, mesh.index_count += it->index_count;
    wu_vertex *vertices = WU_NEW(builder->reader->arena, wu_vertex, mesh.vertex_count);
    uint32_t *indices = WU_NEW(builder->reader->arena, uint32_t, mesh.index_count), base = 0;
    mesh.vertices = vertices, mesh.indices = indices;
    for (const batch *it = first; it < end; base += (uint32_t)it++->vertex_count) {
        memcpy(vertices + base, builder->vertices.items + it->first_vertex,
               sizeof *vertices * it->vertex_count);
        for (int i = 0; i < it->index_count; i++)
            *indices++ = base + builder->indices.items[it->first_index + i];
    }
    wu_finish_mesh(&mesh);
    return mesh;
}

static void gather_meshes(builder *builder, const wu_material *materials) {
    batch *batches = builder->batches.items;
    int count = builder->batches.count, made = 0;
    if (!count) return;
    wu_sort(batches, count, sizeof *batches, by_mesh, NULL);
    for (int i = 0; i < count; i++) made += !i || by_mesh(&batches[i - 1], &batches[i]);
    wu_mesh *mesh = WU_NEW(builder->reader->arena, wu_mesh, made);
    for (int first = 0, end = 0; first < count; first = end, mesh++) {
        while (end < count && !by_mesh(&batches[first], &batches[end])) end++;
        *mesh = mesh_of(builder, batches + first, batches + end);
        mesh->material = &materials[batches[first].material];
        wu_model_node *node = &builder->nodes.items[batches[first].node];
        if (!node->mesh_count++) node->meshes = mesh;
    }
}

// A node's origin is its pivot, though its shapes and children are written as if it had none.
static void add_nodes(builder *builder) {
    const wu_model_source *source = builder->source;
    const wu_entry *entries = source->nodes.items;
    for (int i = 0; i < source->nodes.count; i++) {
        const wu_node_source *node = entries[i].value;
        int parent = wu_index_of_key(source->nodes, node->parent);
        wu_vec at = wu_vec_add(node->at, node->pivot);
        if (parent >= 0)
            at = wu_vec_subtract(at, ((const wu_node_source *)entries[parent].value)->pivot);
        wu_pose rest = {wu_to_point(at), wu_rotation_of(wu_to_point(node->rotate)), node->scale};
        *WU_PUSH(&builder->nodes) =
            (wu_model_node){entries[i].key, parent, rest, .collides = node->collides};
    }
    setting at = {WU_UNMOVED, builder->nodes.count, .color = WU_WHITE, .shade = 1};
    if (source->shapes.count)
        *WU_PUSH(&builder->nodes) = (wu_model_node){.parent = -1, .rest = WU_AT_REST};
    add_shapes(builder, source->shapes, &at);
    for (at.node = 0; at.node < source->nodes.count; at.node++) {
        const wu_node_source *node = entries[at.node].value;
        for (int axis = 0; axis < 3; axis++)
            at.place.rows[axis][3] = -wu_to_point(node->pivot).axis[axis];
        at.seed = wu_hash_text(entries[at.node].key);
        add_shapes(builder, node->shapes, &at);
    }
}

static bool is_within_reach(const builder *builder) {
    for (int i = 0; i < builder->vertices.count; i++)
        if (!(wu_point_length(builder->vertices.items[i].position) < 1e6f)) return false;
    return true;
}

bool wu_build_nodes(wu_reader *reader, wu_place file, const wu_model_source *source,
                    wu_model *model) {
    builder builder = {reader, source};
    *WU_PUSH(&builder.materials) =
        *(const wu_material *)wu_initial(reader->registry, &wu_material_type);
    for (int i = 0; i < source->materials.count; i++) {
        const wu_entry *entry = (const wu_entry *)source->materials.items + i;
        *WU_PUSH(&builder.materials) = *(const wu_material *)entry->value;
        builder.materials.items[i + 1].name = entry->key;
    }
    add_nodes(&builder);
    bool built =
        !is_too_large(&builder) ||
        wu_error(reader->problems, file, "too-large",
                 "this model is over a limit of %d vertices, %d shapes, %d nodes or %d "
                 "materials; repeat less, or split it",
                 WU_MOST_TEXT_VERTICES, WU_MOST_SHAPES, WU_MOST_TEXT_NODES, WU_MOST_TEXT_MATERIALS);
    if (built && !is_within_reach(&builder))
        built = wu_error(reader->problems, file, "too-large",
                         "this model reaches over 1000 km from its origin; scale it down");
    const wu_material *materials = WU_KEEP(reader->arena, &builder.materials);
    if (built) gather_meshes(&builder, materials);
    model->node_count = builder.nodes.count;
    model->nodes = WU_KEEP(reader->arena, &builder.nodes);
    free(builder.vertices.items);
    free(builder.indices.items);
    free(builder.batches.items);
    return built;
}
