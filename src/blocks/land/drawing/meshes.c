#include "blocks/land/drawing/meshes.h"

#include "base/hash.h"
#include "blocks/land/drawing/look.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { IDLE_FRAMES = 120, ABOVE_ALL = WU_PADDED_SIDE };

static void replace(wu_plot_mesh *mesh, wu_plot_mesh with) {
    free((void *)mesh->vertices);
    *mesh = with;
}

static void age_chunks(wu_land_meshes *meshes, int most_idle_frames) {
    for (int i = meshes->chunks.count - 1; i >= 0; i--) {
        wu_meshed_chunk *chunk = &meshes->chunks.items[i];
        if (++chunk->idle_frames <= most_idle_frames) continue;
        for (wu_storey *it = chunk->storeys; it < chunk->storeys + WU_STOREYS; it++) {
            free((void *)it->whole.vertices);
            free((void *)it->cut.vertices);
            free((void *)it->casters.vertices);
            free(it->glows.items);
        }
        *chunk = meshes->chunks.items[--meshes->chunks.count];
    }
}

static void free_meshes(void *cache) {
    wu_land_meshes *meshes = cache;
    age_chunks(meshes, 0);
    free(meshes->chunks.items);
    wu_free_pile(&meshes->pile);
    wu_arena_free(&meshes->coats_arena);
    wu_arena_free(&meshes->frame_arena);
    free(meshes);
}

static const wu_cubes *cubes_shown(const wu_world *world, const wu_frame *frame) {
    const wu_land *land = frame->list->space.eye.on ? wu_land_of(world) : NULL;
    return land && land->cubes ? land->cubes->data : NULL;
}

wu_land_meshes *wu_land_meshes_of(const wu_world *world, const wu_frame *frame) {
    wu_land_meshes *meshes = frame->list->space.land.cache;
    return meshes && meshes->cubes && meshes->cubes == cubes_shown(world, frame) ? meshes : NULL;
}

// Coats point into the assets. A reload may have put equal ones at the same address or another, and
// only a frame's own are known to be alive, so those of the last are never read.
wu_land_meshes *wu_begin_land_meshes(const wu_world *world, wu_frame *frame) {
    wu_drawn_land *drawn = &frame->list->space.land;
    const wu_cubes *cubes = cubes_shown(world, frame);
    if (!drawn->cache && !cubes) return NULL;
    if (!drawn->cache) drawn->cache = wu_alloc(sizeof(wu_land_meshes));
    drawn->free_cache = free_meshes;
    wu_land_meshes *meshes = drawn->cache;
    wu_arena_free(&meshes->frame_arena);
    age_chunks(meshes, IDLE_FRAMES);
    const wu_sheet *sheet = cubes && cubes->sheet ? cubes->sheet->data : NULL;
    bool is_same = cubes && cubes == meshes->cubes && cubes->key == meshes->cubes_key &&
                   cubes->kinds == meshes->coats.items->kind &&
                   meshes->coats.sheet == (sheet ? &sheet->image : NULL);
    meshes->cubes = cubes;
    if (!cubes || is_same) return cubes ? meshes : NULL;
    wu_arena_free(&meshes->coats_arena);
    age_chunks(meshes, 0);
    meshes->coats = wu_coats_of(&meshes->coats_arena, cubes);
    meshes->cubes_key = cubes->key;
    return meshes;
}

wu_chunk_cluster wu_cluster_about(const wu_world *world, wu_chunk_key key) {
    wu_chunk_cluster cluster = {.corner_shade = wu_land_look_of(world)->corner_shade};
    cluster.stamp = wu_hash_bytes(&cluster.corner_shade, sizeof cluster.corner_shade);
    for (int z = 0; z < 3; z++)
        for (int x = 0; x < 3; x++) {
            wu_chunk_view *view = &cluster.views[z][x];
            if (!wu_view_chunk(world, (wu_chunk_key){key.x + x - 1, key.z + z - 1}, view))
                *view = (wu_chunk_view){0};
            cluster.stamp = wu_hash_mix(cluster.stamp, view->stamp);
        }
    return cluster;
}

// Under the land its lowest layer goes on, so that it has no underside to draw.
static void fill_row(const wu_chunk_cluster *cluster, int y, int z, wu_cube row[WU_PADDED_SIDE]) {
    const wu_chunk_view *views = cluster->views[z < 0 ? 0 : z < WU_LAND_SIDE ? 1 : 2];
    if (y < 0) y = 0;
    int first = wu_cube_index(0, y, z);
    row[0] = y < views[0].top ? views[0].cells[first + WU_LAND_SIDE - 1] : WU_AIR;
    row[WU_LAND_SIDE + 1] = y < views[2].top ? views[2].cells[first] : WU_AIR;
    if (y < views[1].top) memcpy(row + 1, views[1].cells + first, sizeof(wu_cube) * WU_LAND_SIDE);
    else memset(row + 1, 0, sizeof(wu_cube) * WU_LAND_SIDE);
}

static void fill_parcel(wu_parcel *parcel, const wu_chunk_cluster *cluster, int level) {
    const int chunks = WU_PLOT_PERIOD / WU_LAND_SIDE;
    wu_chunk_key key = cluster->views[1][1].key;
    parcel->corner[0] = (int32_t)(key.x & (chunks - 1)) * WU_LAND_SIDE;
    parcel->corner[1] = level * WU_LAND_SIDE;
    parcel->corner[2] = (int32_t)(key.z & (chunks - 1)) * WU_LAND_SIDE;
    parcel->corner_shade = cluster->corner_shade;
    for (int y = 0; y < WU_PADDED_SIDE; y++)
        for (int z = 0; z < WU_PADDED_SIDE; z++) {
            fill_row(cluster, parcel->corner[1] + y - 1, z - 1, parcel->cells[y][z]);
            parcel->ceilings[y][z] = ABOVE_ALL;
        }
}

static wu_meshed_chunk *chunk_at(wu_land_meshes *meshes, wu_chunk_key key) {
    for (int i = 0; i < meshes->chunks.count; i++) {
        wu_meshed_chunk *chunk = &meshes->chunks.items[i];
        if (chunk->key.x == key.x && chunk->key.z == key.z) return chunk;
    }
    *WU_PUSH(&meshes->chunks) = (wu_meshed_chunk){key};
    return &meshes->chunks.items[meshes->chunks.count - 1];
}

// An edit changes the stamps of nine chunks' clusters, but the content of few storeys.
wu_storey *wu_storey_of(wu_land_meshes *meshes, const wu_chunk_cluster *cluster, int level) {
    wu_meshed_chunk *chunk = chunk_at(meshes, cluster->views[1][1].key);
    wu_storey *storey = &chunk->storeys[level];
    chunk->idle_frames = 0;
    if (storey->stamp == cluster->stamp) return storey;
    storey->stamp = cluster->stamp;
    fill_parcel(&meshes->parcel, cluster, level);
    uint64_t key =
        wu_hash_mix(meshes->cubes_key, wu_hash_bytes(&meshes->parcel, sizeof(wu_parcel)));
    if (key == storey->whole.key) return storey;
    storey->glows.count = 0;
    wu_pile_parcel(&meshes->pile, &meshes->coats, &meshes->parcel, &storey->glows);
    replace(&storey->whole, wu_take_pile(&meshes->pile, key));
    wu_pile_casters(&meshes->pile, &meshes->coats, &meshes->parcel);
    replace(&storey->casters, wu_take_pile(&meshes->pile, ~key));
    meshes->made++;
    return storey;
}

const wu_plot_mesh *wu_cut_storey(wu_land_meshes *meshes, const wu_chunk_cluster *cluster,
                                  int level, float ceilings[WU_PADDED_SIDE][WU_PADDED_SIDE]) {
    wu_storey *storey = wu_storey_of(meshes, cluster, level);
    float own[WU_PADDED_SIDE][WU_PADDED_SIDE];
    bool is_cut = false;
    for (int z = 0; z < WU_PADDED_SIDE; z++)
        for (int x = 0; x < WU_PADDED_SIDE; x++) {
            float height = ceilings[z][x] - (float)(level * WU_LAND_SIDE);
            own[z][x] = height > WU_LAND_SIDE ? ABOVE_ALL : fmaxf(height, 0);
            is_cut |= height <= WU_LAND_SIDE;
        }
    if (!is_cut) return NULL;
    uint64_t key = wu_hash_mix(storey->whole.key, wu_hash_bytes(own, sizeof own));
    if (key == storey->cut.key) return &storey->cut;
    fill_parcel(&meshes->parcel, cluster, level);
    memcpy(meshes->parcel.ceilings, own, sizeof own);
    wu_pile_parcel(&meshes->pile, &meshes->coats, &meshes->parcel, NULL);
    replace(&storey->cut, wu_take_pile(&meshes->pile, key));
    meshes->made++;
    return &storey->cut;
}

wu_plot_mesh wu_mesh_of_cube(wu_land_meshes *meshes, const wu_coat *coat, uint64_t key) {
    wu_pile_cube(&meshes->pile, coat);
    wu_plot_mesh mesh = wu_take_pile(&meshes->pile, key);
    wu_arena_defer(&meshes->frame_arena, free, (void *)mesh.vertices);
    return mesh;
}

void wu_draw_plot(wu_draw_space *space, wu_plot plot) {
    if (!plot.mesh.vertices) return;
    wu_extent extent = wu_extent_by(&plot.place, &plot.mesh.extent);
    plot.views = wu_views_of(space, &extent, plot.views & WU_ALL_VIEWS);
    if (plot.views) *WU_PUSH(&space->land.plots) = plot;
}
