#include "import/vox/vox.h"

#include <stdlib.h>

enum { MOST_WORK = 1 << 28 };

typedef WU_ARRAY(wu_vertex) corners;

// A model's cells, in the file's axes, as far as it has voxels.
typedef struct {
    wu_vox_file *file;
    const wu_vox_model *model;
    int from[3], size[3];
    uint8_t *cells;
    uint8_t alike[WU_VOXEL_COLORS]; // the first colour with the same material
    corners faces[WU_VOXEL_COLORS]; // by that colour; four to a face
} block;

// One layer of cells, seen from one side. `across` and `up` are its axes, in that order of turning.
typedef struct {
    int axis, side, depth, across, up;
} slab;

static size_t index_of(const block *it, const int at[3]) {
    return ((size_t)at[2] * it->size[1] + at[1]) * it->size[0] + at[0];
}

static bool fill(block *it) {
    const uint8_t *voxels = it->model->voxels, *end = voxels + (size_t)it->model->count * 4;
    int64_t volume = 1;
    for (int axis = 0; axis < 3; axis++) {
        int least = WU_VOX_MOST_SIDE, most = 0;
        for (const uint8_t *at = voxels + axis; at < end; at += 4) {
            least = *at < least ? *at : least;
            most = *at > most ? *at : most;
        }
        it->from[axis] = least;
        volume *= it->size[axis] = most - least + 1;
    }
    if ((it->file->work += volume) > MOST_WORK)
        return wu_vox_too_large(it->file, "cells in its models", MOST_WORK);
    it->cells = wu_alloc((size_t)volume);
    for (const uint8_t *at = voxels; at < end; at += 4)
        it->cells[index_of(
            it, (int[]){at[0] - it->from[0], at[1] - it->from[1], at[2] - it->from[2]})] = at[3];
    return true;
}

// The colour of the face there, or 0 if none shows. Glass hides only more glass.
static uint8_t face_at(const block *it, const slab *of, int x, int y) {
    int at[3];
    at[of->axis] = of->depth, at[of->across] = x, at[of->up] = y;
    uint8_t own = it->cells[index_of(it, at)];
    at[of->axis] += of->side;
    if (!own || at[of->axis] < 0 || at[of->axis] >= it->size[of->axis]) return own;
    uint8_t next = it->cells[index_of(it, at)];
    const wu_material *materials = it->file->materials;
    return !next || (materials[next].transparent && !materials[own].transparent) ? own : 0;
}

static void add_face(block *it, const slab *of, wu_rect face, uint8_t color) {
    for (int i = 0; i < 4; i++) {
        int corner = of->side > 0 ? i : 3 - i, at[3], way[3] = {0};
        at[of->axis] = of->depth + (of->side > 0);
        at[of->across] = face.x + (corner == 1 || corner == 2) * face.width;
        at[of->up] = face.y + (corner >= 2) * face.height;
        way[of->axis] = of->side;
        wu_vertex vertex = {.color = it->file->palette[color]};
        for (int axis = 0; axis < 3; axis++) {
            int own = wu_vox_axis(axis), steps = at[own] + it->from[own] - it->model->size[own] / 2;
            vertex.position.axis[axis] = (float)(wu_vox_sign(axis) * steps) * WU_VOX_METRES;
            vertex.normal.axis[axis] = (float)(wu_vox_sign(axis) * way[own]);
        }
        *WU_PUSH(&it->faces[it->alike[color]]) = vertex;
    }
    it->file->vertices += 4;
}

// Each face grows as wide as it can, and then as tall.
static void join_faces(block *it, const slab *of, uint8_t *mask) {
    int width = it->size[of->across], height = it->size[of->up];
    for (int i = 0; i < width * height; i++) mask[i] = face_at(it, of, i % width, i / width);
    for (int i = 0; i < width * height; i++) {
        uint8_t color = mask[i];
        if (!color) continue;
        wu_rect face = {i % width, i / width, 1, 1};
        while (face.x + face.width < width && mask[i + face.width] == color) face.width++;
        while (face.y + face.height < height &&
               !memcmp(&mask[i], &mask[i + face.height * width], face.width))
            face.height++;
        for (int row = 0; row < face.height; row++) memset(&mask[i + row * width], 0, face.width);
        add_face(it, of, face, color);
    }
}

static wu_mesh mesh_of(wu_vox_file *file, corners *faces, int color) {
    static const uint32_t halves[] = {0, 1, 2, 0, 2, 3};
    wu_reader *reader = &file->loader->reader;
    wu_material *material = wu_arena_copy(reader->arena, &file->materials[color], sizeof *material);
    material->name = wu_intern(reader->registry, material->transparent      ? "glass"
                                                 : material->emission > 0   ? "light"
                                                 : material->reflection > 0 ? "metal"
                                                                            : "voxels");
    int count = faces->count / 4 * 6;
    uint32_t *indices = WU_NEW(reader->arena, uint32_t, count);
    for (int i = 0; i < count; i++) indices[i] = (uint32_t)(i / 6 * 4) + halves[i % 6];
    wu_mesh mesh = {WU_KEEP(reader->arena, faces), indices, faces->count, count,
                    .material = material};
    wu_finish_mesh(&mesh);
    return mesh;
}

static bool are_alike(const wu_material *a, const wu_material *b) {
    return a->emission == b->emission && a->reflection == b->reflection && a->color.a == b->color.a;
}

bool wu_vox_mesh(wu_vox_file *file, const wu_vox_model *model, wu_list *meshes) {
    block it = {file, model};
    *meshes = (wu_list){0};
    if (!model->count) return true;
    if (!fill(&it)) return false;
    for (int i = 0; i < WU_VOXEL_COLORS; i++)
        while (!are_alike(&file->materials[it.alike[i]], &file->materials[i])) it.alike[i]++;
    uint8_t *mask = wu_realloc(NULL, (size_t)WU_VOX_MOST_SIDE * WU_VOX_MOST_SIDE);
    for (int i = 0; i < 6; i++) {
        slab of = {i / 2, i % 2 * 2 - 1, 0, (i / 2 + 1) % 3, (i / 2 + 2) % 3};
        for (; of.depth < it.size[of.axis] && file->vertices <= WU_MOST_VERTICES; of.depth++)
            join_faces(&it, &of, mask);
    }
    WU_ARRAY(wu_mesh) made = {0};
    for (int i = 0; i < WU_VOXEL_COLORS; i++)
        if (it.faces[i].count) *WU_PUSH(&made) = mesh_of(file, &it.faces[i], i);
    *meshes = (wu_list){WU_KEEP(file->loader->reader.arena, &made), made.count};
    free(mask);
    free(it.cells);
    return file->vertices <= WU_MOST_VERTICES ||
           wu_vox_too_large(file, "vertices", WU_MOST_VERTICES);
}
