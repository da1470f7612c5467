// A terrain is drawn as square patches, each left out when it is out of view. Their triangles are
// those that bodies walk on.
#include "blocks/terrain/terrain_file.h"

#include <math.h>

enum { PATCH = 32 }; // cells along a side

// Over how much one band runs into the next.
static const float blended_degrees = 8, blended_share_of_height = 0.04f;

typedef struct {
    const wu_terrain_file *terrain;
    wu_list bands;
    float side;
    wu_pair uv_step, uv_start;
} mesher;

static float height_at(const wu_height_map *map, int x, int z) {
    return (float)wu_to_double(map->samples[z * (map->columns + 1) + x]);
}

static wu_point normal_at(const mesher *make, int x, int z) {
    const wu_height_map *map = &make->terrain->map;
    int left = x - (x > 0), right = x + (x < map->columns);
    int back = z - (z > 0), front = z + (z < map->rows);
    return wu_unit(wu_point_of(
        (height_at(map, left, z) - height_at(map, right, z)) / (float)(right - left), make->side,
        (height_at(map, x, back) - height_at(map, x, front)) / (float)(front - back)));
}

static float share_beyond(float value, wu_fixed limit, float width) {
    return limit ? fminf(fmaxf((value - (float)wu_to_double(limit)) / width + 0.5f, 0), 1) : 1;
}

static uint8_t mixed(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5f);
}

static wu_color color_at(const mesher *make, float height, wu_point normal) {
    float degrees = acosf(fminf(normal.y, 1)) * 57.29578f;
    float blended = blended_share_of_height * (float)wu_to_double(make->terrain->source.height + 1);
    wu_color color = WU_WHITE;
    wu_list bands = make->bands;
    for (const wu_terrain_band *band = bands.items; bands.count--; band++) {
        float share = share_beyond(height, band->above, blended) *
                      share_beyond(degrees, band->steeper, blended_degrees) * (float)band->color.a /
                      255;
        color =
            (wu_color){mixed(color.r, band->color.r, share), mixed(color.g, band->color.g, share),
                       mixed(color.b, band->color.b, share), 255};
    }
    return color;
}

static const uint32_t *indices_for(wu_arena *arena, int columns, int rows) {
    uint32_t *indices = WU_NEW(arena, uint32_t, 6 * columns * rows), *next = indices;
    for (int z = 0; z < rows; z++)
        for (int x = 0; x < columns; x++) {
            uint32_t near = (uint32_t)(z * (columns + 1) + x), far = near + (uint32_t)columns + 1;
            const uint32_t corners[] = {near, far + 1, near + 1, near, far, far + 1};
            for (int i = 0; i < WU_COUNT(corners); i++) *next++ = corners[i];
        }
    return indices;
}

static const wu_vertex *vertices_for(wu_arena *arena, const mesher *make, wu_rect cells) {
    wu_vertex *vertices = WU_NEW(arena, wu_vertex, (cells.width + 1) * (cells.height + 1));
    wu_vertex *next = vertices;
    for (int z = cells.y; z <= cells.y + cells.height; z++)
        for (int x = cells.x; x <= cells.x + cells.width; x++) {
            float height = height_at(&make->terrain->map, x, z);
            wu_point normal = normal_at(make, x, z);
            *next++ = (wu_vertex){wu_point_of((float)(x - cells.x) * make->side, height,
                                              (float)(z - cells.y) * make->side),
                                  normal,
                                  {make->uv_start.x + (float)x * make->uv_step.x,
                                   make->uv_start.y + (float)z * make->uv_step.y},
                                  color_at(make, height, normal)};
        }
    return vertices;
}

// A texture as large as the heights lies on them pixel for pixel.
static const wu_material *material_for(wu_arena *arena, mesher *make) {
    const wu_terrain_source *source = &make->terrain->source;
    const wu_height_map *map = &make->terrain->map;
    wu_material *material = WU_NEW(arena, wu_material, 1);
    *material = (wu_material){.color = WU_WHITE,
                              .cel = source->cel,
                              .crisp = source->crisp,
                              .clamped = !source->texture_size};
    if (!source->texture) return material;
    wu_image texture = wu_first_frame_of(arena, source->texture);
    material->texture = wu_arena_copy(arena, &texture, sizeof texture);
    if (source->texture_size) {
        float step = make->side / (float)wu_to_double(source->texture_size);
        make->uv_step = (wu_pair){step, step * (float)texture.width / (float)texture.height};
    } else {
        make->uv_step = (wu_pair){1 / (float)(map->columns + 1), 1 / (float)(map->rows + 1)};
        make->uv_start = (wu_pair){make->uv_step.x / 2, make->uv_step.y / 2};
    }
    return material;
}

void wu_mesh_terrain(wu_arena *arena, wu_terrain_file *terrain) {
    const wu_height_map *map = &terrain->map;
    const wu_terrain_band usual[] = {
        {{0x6a, 0x9a, 0x48, 255}}, {{0x85, 0x7d, 0x74, 255}, .steeper = terrain->source.steepest}};
    mesher make = {terrain, terrain->source.bands, (float)wu_to_double(map->cell_size)};
    if (!make.bands.count && !terrain->source.texture)
        make.bands = (wu_list){usual, WU_COUNT(usual)};
    const wu_material *material = material_for(arena, &make);
    terrain->across = (map->columns + PATCH - 1) / PATCH;
    terrain->along = (map->rows + PATCH - 1) / PATCH;
    wu_mesh *patches = WU_NEW(arena, wu_mesh, terrain->across * terrain->along);
    const uint32_t *whole = indices_for(arena, PATCH, PATCH);
    for (int i = 0; i < terrain->across * terrain->along; i++) {
        wu_rect cells = {i % terrain->across * PATCH, i / terrain->across * PATCH};
        cells.width = (int)wu_min(PATCH, map->columns - cells.x);
        cells.height = (int)wu_min(PATCH, map->rows - cells.y);
        patches[i] =
            (wu_mesh){vertices_for(arena, &make, cells),
                      cells.width == PATCH ? whole : indices_for(arena, cells.width, cells.height),
                      (cells.width + 1) * (cells.height + 1), 6 * cells.width * cells.height,
                      .material = material};
        wu_finish_mesh(&patches[i]);
    }
    terrain->patches = patches;
}

void wu_draw_terrain(wu_draw_space *space, const wu_terrain_file *terrain, wu_vec corner) {
    wu_fixed side = PATCH * terrain->map.cell_size;
    for (int i = 0; i < terrain->across * terrain->along; i++) {
        wu_vec offset = wu_vec_of(i % terrain->across * side, 0, i / terrain->across * side);
        wu_point at = wu_from_eye(space, wu_vec_add(corner, offset));
        wu_instance instance = {WU_UNMOVED, WU_UNCHANGED, -1};
        for (int axis = 0; axis < WU_AXES; axis++) instance.place.rows[axis][3] = at.axis[axis];
        wu_draw_mesh(space, &terrain->patches[i], NULL, &instance, WU_ALL_VIEWS);
    }
}
