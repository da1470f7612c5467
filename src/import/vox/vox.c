// Makes a model of a MagicaVoxel file: a node for each object that shows, and all of their voxels.
#include "import/vox/vox.h"

#include "base/cursor.h"
#include "base/sort.h"
#include "import/importers.h"

#include <stdlib.h>

enum { DEEPEST = 128 };

typedef struct {
    wu_model model; // first, so that the asset is a model
    int models;
    int64_t voxels;
} imported;

typedef struct {
    wu_vox_file file;
    wu_list *meshes; // by model
    WU_ARRAY(wu_model_node) nodes;
    WU_ARRAY(wu_voxel) cells;
    bool has_too_many; // for a level
    int visits;
} building;

static const wu_vox_place unmoved = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static wu_vox_place place_within(const wu_vox_place *outer, const wu_vox_place *inner) {
    wu_vox_place both = {.move = {outer->move[0], outer->move[1], outer->move[2]}};
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++) {
            both.move[row] += outer->turn[row][i] * inner->move[i];
            for (int column = 0; column < 3; column++)
                both.turn[row][column] += outer->turn[row][i] * inner->turn[i][column];
        }
    return both;
}

static bool turns_as(const wu_pose *pose, const wu_vox_place *place) {
    wu_affine affine = wu_affine_of(pose);
    float agreement = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            agreement += affine.rows[row][column] *
                         (float)(wu_vox_sign(row) * wu_vox_sign(column) *
                                 place->turn[wu_vox_axis(row)][wu_vox_axis(column)]);
    return agreement > 2.5f;
}

// It is some quarter turns about each axis, mirrored or not.
static wu_pose pose_of(const wu_vox_place *place) {
    wu_pose pose = WU_AT_REST;
    for (int i = 1; i < 128 && !turns_as(&pose, place); i++) {
        pose.rotation = wu_rotation_of(wu_point_times(
            wu_point_of((float)(i >> 2 & 3), (float)(i & 3), (float)(i >> 4 & 3)), 90));
        pose.scale.x = i & 64 ? -1 : 1;
    }
    for (int axis = 0; axis < 3; axis++)
        pose.translation.axis[axis] =
            (float)(wu_vox_sign(axis) * place->move[wu_vox_axis(axis)]) * WU_VOX_METRES;
    return pose;
}

static int add_node(building *it, int parent, wu_name name, const wu_vox_place *place) {
    *WU_PUSH(&it->nodes) = (wu_model_node){name, parent, pose_of(place)};
    return it->nodes.count - 1;
}

// A voxel's middle is turned, in halves of a voxel so as to stay whole.
static void add_cells(building *it, const wu_vox_model *model, const wu_vox_place *place) {
    it->has_too_many |= model->count > WU_MOST_VOXELS - it->cells.count;
    for (int i = 0; i < model->count && !it->has_too_many; i++) {
        const uint8_t *voxel = model->voxels + (size_t)i * 4;
        wu_voxel cell = {.color = voxel[3]};
        for (int axis = 0; axis < 3; axis++) {
            int own = wu_vox_axis(axis);
            int64_t halves = 2 * place->move[own];
            for (int j = 0; j < 3; j++)
                halves += place->turn[own][j] * (2 * (voxel[j] - model->size[j] / 2) + 1);
            cell.at[axis] = (int32_t)((wu_vox_sign(axis) * halves - 1) / 2);
        }
        if (cell.color) *WU_PUSH(&it->cells) = cell;
    }
}

static bool add_shape(building *it, int node, uint32_t model, const wu_vox_place *place) {
    if (model >= (uint32_t)it->file.models.count)
        return wu_vox_damaged(&it->file, "has an object whose model is missing");
    if (node < 0 || it->nodes.items[node].mesh_count) node = add_node(it, node, NULL, &unmoved);
    it->nodes.items[node].meshes = it->meshes[model].items;
    it->nodes.items[node].mesh_count = it->meshes[model].count;
    add_cells(it, &it->file.models.items[model], place);
    return true;
}

static bool is_hidden(const wu_vox_file *file, const wu_vox_node *node) {
    for (int i = 0; i < file->hidden_layers.count && node->sort == WU_VOX_TRANSFORM; i++)
        if (file->hidden_layers.items[i] == node->layer) return true;
    return node->hidden;
}

static bool visit(building *it, uint32_t number, int parent, wu_vox_place place, int depth) {
    wu_vox_file *file = &it->file;
    const wu_vox_node *node =
        number < (uint32_t)file->nodes.count ? &file->nodes.items[number] : NULL;
    if (!node || !node->sort || depth == DEEPEST)
        return wu_vox_damaged(file, "has a group that is missing or holds itself");
    if (++it->visits > WU_MOST_NODES) return wu_vox_too_large(file, "nodes", WU_MOST_NODES);
    if (is_hidden(file, node)) return true;
    if (node->sort == WU_VOX_TRANSFORM) {
        parent = add_node(it, parent, node->name, &node->place);
        place = place_within(&place, &node->place);
    }
    for (wu_cursor children = wu_cursor_over(node->children); children.left;) {
        uint32_t child = wu_take_u32(&children);
        if (node->sort == WU_VOX_SHAPE ? !add_shape(it, parent, child, &place)
                                       : !visit(it, child, parent, place, depth + 1))
            return false;
    }
    return true;
}

// Without a scene graph, the models stand on the ground side by side, the first in the middle.
static void line_up(building *it) {
    wu_vox_place place = unmoved;
    for (int i = 0; i < it->file.models.count; i++) {
        const int *size = it->file.models.items[i].size;
        if (i) place.move[0] = wu_min(place.move[0] + size[0] / 2, INT32_MAX / 4);
        place.move[2] = size[2] / 2;
        add_shape(it, add_node(it, -1, NULL, &place), (uint32_t)i, &place);
        place.move[0] += (size[0] + 1) / 2 + 1;
    }
}

static int compare_cells(const void *first, const void *second) {
    const wu_voxel *a = first, *b = second;
    static const int order[] = {1, 2, 0};
    for (int i = 0; i < 3; i++)
        if (a->at[order[i]] != b->at[order[i]]) return a->at[order[i]] < b->at[order[i]] ? -1 : 1;
    return 0;
}

// Where objects overlap, the later one counts.
static const wu_voxels *keep_cells(building *it, wu_arena *arena) {
    wu_voxel *cells = it->cells.items;
    int count = it->has_too_many ? 0 : it->cells.count;
    wu_sort(cells, count, sizeof *cells, compare_cells, NULL);
    it->cells.count = 0;
    for (int i = 0; i < count; i++)
        if (i + 1 == count || compare_cells(&cells[i], &cells[i + 1]))
            cells[it->cells.count++] = cells[i];
    wu_voxels *voxels = WU_NEW(arena, wu_voxels, 1);
    memcpy(voxels->palette, it->file.palette, sizeof voxels->palette);
    voxels->cells = WU_KEEP(arena, &it->cells);
    voxels->count = it->cells.count;
    return it->has_too_many ? NULL : voxels;
}

static const void *load(wu_loader *loader) {
    wu_arena *arena = loader->reader.arena;
    building *it = WU_NEW(loader->scratch, building, 1);
    wu_vox_file *file = &it->file;
    imported *made = WU_NEW(arena, imported, 1);
    wu_bytes bytes;
    file->loader = loader;
    bool read = wu_load_bytes(loader, loader->scratch, &bytes) && wu_vox_read(file, bytes);
    it->meshes = WU_NEW(loader->scratch, wu_list, file->models.count);
    for (int i = 0; i < file->models.count && read; i++) {
        read = wu_vox_mesh(file, &file->models.items[i], &it->meshes[i]);
        made->voxels += file->models.items[i].count;
    }
    if (read && !file->nodes.count) line_up(it);
    else if (read) read = visit(it, 0, -1, unmoved, 0);
    made->models = file->models.count;
    made->model =
        (wu_model){WU_KEEP(arena, &it->nodes), it->nodes.count, .voxels = keep_cells(it, arena)};
    wu_finish_model(arena, &made->model);
    wu_vox_free(file);
    return read ? made : NULL;
}

static void describe(const void *data, json_t *facts) {
    const imported *it = data;
    const wu_voxels *voxels = it->model.voxels;
    wu_describe_model(data, facts);
    int counts[WU_VOXEL_COLORS] = {0};
    for (int i = 0; voxels && i < voxels->count; i++) counts[voxels->cells[i].color]++;
    json_t *colors = json_array();
    for (int i = 0; voxels && i < WU_VOXEL_COLORS; i++) {
        if (!counts[i]) continue;
        wu_color color = voxels->palette[i];
        json_array_append_new(colors,
                              json_pack("{sisosi}", "index", i, "color",
                                        json_sprintf("#%02x%02x%02x", color.r, color.g, color.b),
                                        "cells", counts[i]));
    }
    json_object_update_new(facts, json_pack("{sisIso}", "models", it->models, "voxels",
                                            (json_int_t)it->voxels, "colors", colors));
}

void wu_add_vox_kind(wu_registry *registry) {
    static const wu_asset_kind kind = {
        "MagicaVoxel model", "model", {".vox"}, .load = load, .describe = describe};
    wu_add_asset_kind(registry, &kind);
}
