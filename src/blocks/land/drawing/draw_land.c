// Puts the land that may be seen into a frame: its meshes, its lights, and its water about sprites.
#include "blocks/land/drawing/meshes.h"

#include "base/hash.h"
#include "base/sort.h"
#include "blocks/land/drawing/cut.h"
#include "blocks/land/drawing/look.h"
#include "blocks/space/lamp.h"
#include "blocks/stock.h"

#include <math.h>

typedef struct {
    const wu_world *world;
    wu_frame *frame;
    wu_land_meshes *meshes;
    const wu_cutaway *cutaway; // or NULL
    // Of the chunk in hand.
    wu_chunk_cluster cluster;
    float ceilings[WU_PADDED_SIDE][WU_PADDED_SIDE];
} sketch;

static wu_point corner_of(const wu_draw_space *space, wu_chunk_key key, int level) {
    return wu_from_eye(space, wu_vec_of(wu_whole(key.x * WU_LAND_SIDE),
                                        wu_whole((int64_t)level * WU_LAND_SIDE),
                                        wu_whole(key.z * WU_LAND_SIDE)));
}

static wu_pair phase_of(wu_chunk_key key) {
    return (wu_pair){(float)(key.x * WU_LAND_SIDE & (WU_PLOT_PERIOD - 1)),
                     (float)(key.z * WU_LAND_SIDE & (WU_PLOT_PERIOD - 1))};
}

// Which views a box is in. A lamp in it may light the view from outside, which `lights` tells.
static int views_of_box(const sketch *sketch, wu_point corner, int height, bool *lights) {
    const wu_draw_space *space = &sketch->frame->list->space;
    float reach = sketch->meshes->coats.longest_light;
    wu_point spare = wu_point_of(reach, reach, reach);
    wu_extent box = {corner,
                     wu_point_add(corner, wu_point_of(WU_LAND_SIDE, (float)height, WU_LAND_SIDE))};
    wu_extent lit = {wu_point_subtract(box.min, spare), wu_point_add(box.max, spare)};
    *lights = reach > 0 && wu_views_of(space, &lit, WU_SEEN);
    return wu_views_of(space, &box, WU_ALL_VIEWS);
}

static void add_plot(const sketch *sketch, const wu_plot_mesh *mesh, wu_point corner, int views) {
    const wu_coats *coats = &sketch->meshes->coats;
    wu_draw_plot(&sketch->frame->list->space,
                 (wu_plot){*mesh, coats->sheet, coats->tile_side, wu_cube_box(1, corner),
                           phase_of(sketch->cluster.views[1][1].key), views});
}

// Many that are one lamp are brighter than one, though far from by their number. In daylight all
// are fainter, as they are to an eye that is used to that.
static void add_lights(const sketch *sketch, const wu_storey *storey, wu_point corner) {
    wu_pair phase = phase_of(sketch->cluster.views[1][1].key);
    float share = fmaxf(1 - 1.6f * sketch->frame->list->space.air.above.y, 0.3f);
    for (const wu_glow *glow = storey->glows.items;
         glow < storey->glows.items + storey->glows.count; glow++) {
        const wu_cube_kind *kind = sketch->meshes->coats.items[glow->cube].kind;
        uint64_t seed =
            wu_hash_mix((uint64_t)(phase.x + WU_PLOT_PERIOD * phase.y), (uint64_t)glow->block);
        float strength = share * kind->light_strength *
                         fminf(0.6f + 0.4f * (float)glow->count, 1.8f) *
                         (1 - kind->flicker * wu_flicker(seed, sketch->frame->milliseconds));
        wu_draw_light(&sketch->frame->list->space,
                      (wu_point_light){wu_point_add(corner, glow->at),
                                       wu_linear_light(kind->light, strength), kind->light_range});
    }
}

// What is cut away still casts its shadow, so a house is shady within and the light never jumps.
static void draw_storey(sketch *sketch, int level) {
    const wu_chunk_view *chunk = &sketch->cluster.views[1][1];
    wu_point corner = corner_of(&sketch->frame->list->space, chunk->key, level);
    bool lights;
    int views = views_of_box(sketch, corner,
                             (int)wu_min(chunk->top - level * WU_LAND_SIDE, WU_LAND_SIDE), &lights);
    if (!views && !lights) return;
    const wu_plot_mesh *cut =
        sketch->cutaway && views & WU_SEEN
            ? wu_cut_storey(sketch->meshes, &sketch->cluster, level, sketch->ceilings)
            : NULL;
    if (cut) add_plot(sketch, cut, corner, WU_SEEN);
    const wu_storey *storey = wu_storey_of(sketch->meshes, &sketch->cluster, level);
    if (!cut) add_plot(sketch, &storey->whole, corner, views & WU_SEEN);
    add_plot(sketch, &storey->casters, corner, views & WU_CASTS);
    if (storey->glows.count) add_lights(sketch, storey, corner);
}

static void draw_chunk(sketch *sketch, wu_chunk_key key) {
    wu_chunk_view chunk;
    bool lights;
    if (!wu_view_chunk(sketch->world, key, &chunk)) return;
    int views =
        views_of_box(sketch, corner_of(&sketch->frame->list->space, key, 0), chunk.top, &lights);
    if (!views && !lights) return;
    sketch->cluster = wu_cluster_about(sketch->world, key);
    for (int z = 0; sketch->cutaway && views & WU_SEEN && z < WU_PADDED_SIDE; z++)
        for (int x = 0; x < WU_PADDED_SIDE; x++)
            sketch->ceilings[z][x] =
                wu_ceiling_at(sketch->cutaway, key.x * WU_LAND_SIDE + x - 1,
                              key.z * WU_LAND_SIDE + z - 1, sketch->frame->between);
    for (int level = 0; level * WU_LAND_SIDE < chunk.top; level++) draw_storey(sketch, level);
}

// In a grid of equal boxes, none hides one that has more steps along the axes to the eye.
static float distance_of(const wu_plot *plot, const wu_eye *eye) {
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        float middle = plot->place.rows[axis][3] + WU_LAND_SIDE / 2.f;
        sum += eye->span > 0 ? middle * eye->forward.axis[axis] : fabsf(middle);
    }
    return sum;
}

static int compare_plots(const void *one, const void *other) {
    const wu_plot *a = one, *b = other;
    return (a->distance < b->distance) - (a->distance > b->distance);
}

static float water_over(const sketch *sketch, wu_point at) {
    const wu_coat *coats = sketch->meshes->coats.items;
    wu_vec foot = wu_vec_add(sketch->frame->list->space.eye.position, wu_from_point(at));
    wu_cube_place place = wu_cube_place_of(wu_vec_add(foot, wu_vec_of(0, WU_ONE / 16, 0)));
    int64_t first = place.y;
    while (coats[wu_cube_at(sketch->world, place)].kind->liquid) place.y++;
    return place.y == first ? 0
                            : (float)wu_to_double(wu_whole(place.y - 1) - foot.y) + WU_LIQUID_LEVEL;
}

static void draw_land(const wu_world *world, wu_frame *frame) {
    wu_land_meshes *meshes = wu_begin_land_meshes(world, frame);
    if (!meshes) return;
    wu_draw_space *space = &frame->list->space;
    sketch sketch = {world, frame, meshes, wu_cutaway_of(world)};
    wu_chunk_key key;
    for (int i = 0; wu_next_chunk(world, &i, &key);) draw_chunk(&sketch, key);
    wu_drawn_land *drawn = &space->land;
    drawn->unfiltered = !wu_land_look_of(world)->filter;
    for (int i = 0; i < drawn->plots.count; i++)
        drawn->plots.items[i].distance = distance_of(&drawn->plots.items[i], &space->eye);
    wu_sort(drawn->plots.items, drawn->plots.count, sizeof(wu_plot), compare_plots, NULL);
    for (int i = 0; i < space->billboards.count; i++)
        if (space->billboards.items[i].image)
            space->billboards.items[i].sunk = water_over(&sketch, space->billboards.items[i].at);
}

void wu_add_land_drawing(wu_registry *registry) {
    static const wu_system system = {"land_drawing", WU_PHASE_CAMERA, .draw = draw_land};
    wu_add_system(registry, &system);
}
