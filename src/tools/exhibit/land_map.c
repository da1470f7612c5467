#include "tools/exhibit/land_map.h"

#include "blocks/land/making/workpiece.h"

#include <stdlib.h>

enum { PICTURE_SIDE = 1024, SAMPLED_SIDE = 512, MOST_MARKED_SQUARES = 64 };

// What is seen of a column from above.
typedef struct {
    wu_cube top, liquid;
    uint8_t height, depth; // of the top, and of the liquid over it
    bool marked;
} spot;

typedef struct {
    const wu_generator *generator;
    const wu_cubes *cubes;
    uint64_t seed;
    int64_t x, z;     // of its least corner
    int side, stride; // in spots, and the cubes from one to the next
    spot *spots;
} chart;

static spot look_down(const chart *map, const wu_cube *cells, ptrdiff_t stride) {
    spot seen = {0};
    for (int y = map->generator->height - 1; y >= 0 && !seen.top; y--) {
        wu_cube cube = cells[y * stride];
        if (!map->cubes->kinds[cube].liquid) seen.top = cube, seen.height = (uint8_t)y;
        else if (!seen.depth++) seen.liquid = cube;
    }
    return seen;
}

// NULL beyond the map.
static spot *spot_at(const chart *map, int64_t x, int64_t z) {
    x = wu_divide_down(x - map->x, map->stride);
    z = wu_divide_down(z - map->z, map->stride);
    return wu_min(x, z) < 0 || wu_max(x, z) >= map->side ? NULL : &map->spots[z * map->side + x];
}

static void mark(const chart *map, int64_t x, int64_t z) {
    spot *it = spot_at(map, x, z);
    if (it) it->marked = true;
}

static void chart_chunk(const chart *map, int64_t x, int64_t z, const wu_made_chunk *chunk) {
    for (int i = 0; i < WU_LAND_LAYER; i++) {
        spot *it = spot_at(map, x + i % WU_LAND_SIDE, z + i / WU_LAND_SIDE);
        if (it) *it = look_down(map, chunk->cells + i, WU_LAND_LAYER);
    }
    for (int i = 0; i < chunk->prefabs.count; i++)
        mark(map, wu_floor(chunk->prefabs.items[i].at.x), wu_floor(chunk->prefabs.items[i].at.z));
}

static bool chart_chunks(const chart *map, wu_arena *arena, wu_problems *problems) {
    wu_made_chunk chunk = {WU_NEW(arena, wu_cube, WU_LAND_LAYER * WU_TALLEST_LAND)};
    wu_chunk_key first = wu_chunk_key_of(map->x, map->z);
    wu_chunk_key last = wu_chunk_key_of(map->x + map->side - 1, map->z + map->side - 1);
    bool made = true;
    for (int64_t z = first.z; z <= last.z && made; z++) {
        for (int64_t x = first.x; x <= last.x && made; x++) {
            made = wu_make_chunk(map->generator, map->seed, x, z, &chunk, problems);
            chart_chunk(map, x * WU_LAND_SIDE, z * WU_LAND_SIDE, &chunk);
        }
    }
    free(chunk.prefabs.items);
    return made;
}

static void mark_structures(const chart *map, int kind) {
    int64_t every = ((const wu_structure *)wu_rule_at(map->generator->structures, kind))->every;
    int64_t squares = (int64_t)map->side * map->stride / every + 2, step = map->stride;
    for (int64_t i = 0; i < squares * squares && squares <= MOST_MARKED_SQUARES; i++) {
        wu_land_site site;
        if (!wu_site_in(map->generator, map->seed, kind,
                        wu_divide_down(map->x, every) + i % squares,
                        wu_divide_down(map->z, every) + i / squares, &site))
            continue;
        for (int64_t z = site.plot.least_z; z <= site.plot.most_z; z += step)
            for (int64_t x = site.plot.least_x; x <= site.plot.most_x; x += step) mark(map, x, z);
    }
}

static void chart_columns(const chart *map) {
    for (int64_t i = 0; i < (int64_t)map->side * map->side; i++) {
        wu_cube cubes[WU_TALLEST_LAND] = {0};
        wu_column column;
        wu_survey_column(&(wu_land_survey){map->generator, map->seed},
                         map->x + i % map->side * map->stride, map->z + i / map->side * map->stride,
                         &column);
        wu_lay_column(map->generator, &column, cubes, 1);
        map->spots[i] = look_down(map, cubes, 1);
    }
    for (int kind = 0; kind < map->generator->structures.count; kind++) mark_structures(map, kind);
}

// The average of its top face.
static wu_color color_of(const wu_cubes *cubes, const wu_cube_kind *kind) {
    wu_rect face = kind->faces[WU_CUBE_TOP];
    int64_t red = 0, green = 0, blue = 0, weight = 0;
    for (int i = 0; i < face.width * face.height; i++) {
        const wu_image *image = &((const wu_sheet *)cubes->sheet->data)->image;
        wu_color pixel =
            image->pixels[(face.y + i / face.width) * image->width + face.x + i % face.width];
        red += (int64_t)pixel.r * pixel.a;
        green += (int64_t)pixel.g * pixel.a;
        blue += (int64_t)pixel.b * pixel.a;
        weight += (int64_t)UINT8_MAX * pixel.a;
    }
    if (!weight) return kind->color;
    return (wu_color){(uint8_t)(kind->color.r * red / weight),
                      (uint8_t)(kind->color.g * green / weight),
                      (uint8_t)(kind->color.b * blue / weight), UINT8_MAX};
}

static uint8_t shade(int under, int over, int cover, int light) {
    return (uint8_t)wu_min((under * (100 - cover) + over * cover) * light / 10000, UINT8_MAX);
}

// How much higher it is than the spots up to so many toward the sun.
static int rise_at(const chart *map, int x, int z, int far) {
    const spot *it = &map->spots[z * map->side + x];
    int rise = 0;
    for (int i = 1; i <= far; i++)
        rise += 2 * it->height - it[-wu_min(i, x)].height - it[-wu_min(i, z) * map->side].height;
    return rise;
}

// The sun is at the top left; high ground is paler and deep water darker.
static wu_color paint(const chart *map, const wu_color *colors, int x, int z) {
    const spot *it = &map->spots[z * map->side + x];
    if (it->marked) return (wu_color){255, 32, 96, UINT8_MAX};
    int rise = map->stride > 1 ? 16 * rise_at(map, x, z, 1) / (int)wu_min(map->stride, 8)
                               : 3 * rise_at(map, x, z, 1) + 2 * rise_at(map, x, z, 4);
    int light = 80 + 44 * it->height / map->generator->height + (int)wu_clamp(rise, -36, 22);
    int cover = it->depth ? (int)wu_min(52 + 12 * it->depth, 100) : 0;
    if (it->depth) light = (int)wu_max(108 - 3 * it->depth, 60);
    wu_color under = colors[it->top], over = colors[it->liquid];
    return (wu_color){shade(under.r, over.r, cover, light), shade(under.g, over.g, cover, light),
                      shade(under.b, over.b, cover, light), UINT8_MAX};
}

bool wu_map_land(wu_arena *arena, const wu_generator *generator, const wu_land_map_desc *desc,
                 wu_image *image, wu_problems *problems) {
    int stride = desc->span <= PICTURE_SIDE ? 1 : (desc->span + SAMPLED_SIDE - 1) / SAMPLED_SIDE;
    chart map = {generator,
                 generator->cubes->data,
                 desc->seed,
                 desc->x - desc->span / 2,
                 desc->z - desc->span / 2,
                 desc->span / stride,
                 stride};
    map.spots = WU_NEW(arena, spot, map.side * map.side);
    if (stride > 1) chart_columns(&map);
    else if (!chart_chunks(&map, arena, problems)) return false;
    wu_color *colors = WU_NEW(arena, wu_color, map.cubes->count);
    for (int i = 1; i < map.cubes->count; i++)
        colors[i] = color_of(map.cubes, &map.cubes->kinds[i]);
    int zoom = PICTURE_SIDE / map.side, side = map.side * zoom;
    wu_color *pixels = WU_NEW(arena, wu_color, side * side);
    for (int i = 0; i < side * side; i++)
        pixels[i] = paint(&map, colors, i % side / zoom, i / side / zoom);
    *image = wu_image_of(side, side, pixels);
    return true;
}
