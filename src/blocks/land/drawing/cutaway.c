// Keeps the cut from tick to tick, and eases what is drawn toward it.
#include "blocks/land/drawing/cut.h"

#include "blocks/effects/parent.h"
#include "blocks/land/drawing/look.h"
#include "blocks/stock.h"
#include "data/registry.h"
#include "world/frame.h"
#include "world/orientation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAP = 6 }; // a subject that goes further in a tick was teleported

typedef struct {
    float before, now; // in the last two ticks
} ceiling;

struct wu_cutaway {
    wu_cut wanted;
    ceiling columns[WU_CUT_SIDE][WU_CUT_SIDE], everywhere;
    bool shows;
};

static const ceiling uncut = {WU_UNCUT, WU_UNCUT};

static const wu_component cutaway_component = {
    {"cutaway", .kind = &wu_struct_kind, .size = sizeof(wu_cutaway)}, .derived = true};

const wu_cutaway *wu_cutaway_of(const wu_world *world) {
    const wu_cutaway *own = wu_get(world, wu_scene_entity(world), &cutaway_component);
    return own && own->shows ? own : NULL;
}

static bool is_in_square(int64_t x, int64_t z) {
    return x >= 0 && z >= 0 && x < WU_CUT_SIDE && z < WU_CUT_SIDE;
}

static float shown(ceiling it, wu_fixed between) {
    return it.before + (it.now - it.before) * (float)wu_to_double(between);
}

float wu_ceiling_at(const wu_cutaway *cutaway, int64_t x, int64_t z, wu_fixed between) {
    x -= cutaway->wanted.x;
    z -= cutaway->wanted.z;
    float own = is_in_square(x, z) ? shown(cutaway->columns[z][x], between) : WU_UNCUT;
    return fminf(own, shown(cutaway->everywhere, between));
}

static bool hides(const wu_world *world, wu_cube_place place) {
    const wu_cutaway *cutaway = wu_get(world, wu_scene_entity(world), &cutaway_component);
    if (!cutaway || !cutaway->wanted.any) return false;
    const wu_cut *cut = &cutaway->wanted;
    int64_t x = place.x - cut->x, z = place.z - cut->z;
    return place.y >= cut->everywhere || (is_in_square(x, z) && place.y >= cut->columns[z][x]);
}

static int top_of(const wu_world *world, int64_t x, int64_t z) {
    wu_chunk_view chunk;
    if (!wu_view_chunk(world, wu_chunk_key_of(x, z), &chunk)) return 0;
    int top = chunk.top;
    while (top > 0 && !chunk.cells[wu_cube_index(x, top - 1, z)]) top--;
    return top;
}

// It sinks from the column's top and rises to that, fast at first. Returns whether it still cuts.
static bool ease(ceiling *it, int wanted, int top, float pace) {
    float goal = (float)wu_min(wanted, top), from = fminf(it->now, (float)top), way = goal - from;
    float step = fmaxf(fabsf(way), 0.4f) * pace;
    *it = (ceiling){pace < 1 ? from : goal,
                    pace >= 1 || fabsf(way) <= step ? goal : from + copysignf(step, way)};
    if (wanted >= top && it->before >= (float)top) *it = uncut;
    return it->now < WU_UNCUT;
}

// The square goes with the subject, and the columns stay where they are in the land.
static void shift(wu_cutaway *cutaway, int64_t by_x, int64_t by_z) {
    ceiling old[WU_CUT_SIDE][WU_CUT_SIDE];
    memcpy(old, cutaway->columns, sizeof old);
    for (int z = 0; z < WU_CUT_SIDE; z++)
        for (int x = 0; x < WU_CUT_SIDE; x++)
            cutaway->columns[z][x] = cutaway->shows && is_in_square(x + by_x, z + by_z)
                                         ? old[z + by_z][x + by_x]
                                         : uncut;
    if (!cutaway->shows) cutaway->everywhere = uncut;
}

static void follow(wu_world *world, bool at_once) {
    const wu_land *land = wu_land_of(world);
    if (!land) return;
    at_once |= !wu_get(world, wu_scene_entity(world), &cutaway_component);
    int height = land->height;
    wu_cutaway *cutaway = wu_add(world, wu_scene_entity(world), &cutaway_component, NULL);
    if (!cutaway) return;
    wu_cut *cut = &cutaway->wanted;
    int64_t x_before = cut->x, z_before = cut->z;
    wu_plan_cut(world, cut);
    if (!cut->any && !cutaway->shows) return;
    int64_t by_x = cut->x - x_before, by_z = cut->z - z_before;
    if (by_x || by_z || !cutaway->shows) shift(cutaway, by_x, by_z);
    float ticks = wu_land_look_of(world)->cut_seconds * WU_TICK_RATE;
    float pace = at_once || llabs(by_x) + llabs(by_z) > LEAP ? 1 : 3.5f / fmaxf(ticks, 3.5f);
    cutaway->shows = ease(&cutaway->everywhere, cut->everywhere, height, pace);
    for (int z = 0; z < WU_CUT_SIDE; z++)
        for (int x = 0; x < WU_CUT_SIDE; x++)
            if (cut->columns[z][x] < WU_UNCUT || cutaway->columns[z][x].now < WU_UNCUT)
                cutaway->shows |= ease(&cutaway->columns[z][x], cut->columns[z][x],
                                       top_of(world, cut->x + x, cut->z + z), pace);
}

static void step(wu_world *world) {
    follow(world, false);
}

static void settle(wu_world *world) {
    follow(world, true);
}

// What stands on cubes that are cut away goes with them, and like them keeps its shadow.
static int views_of(const wu_frame *frame, wu_entity entity) {
    const wu_world *world = frame->sight;
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (!transform || wu_same(wu_root_of(world, entity), frame->subject)) return WU_ALL_VIEWS;
    wu_cube_place at = wu_cube_place_of(transform->position);
    float ceiling = wu_ceiling_at(wu_cutaway_of(world), at.x, at.z, frame->between);
    return ceiling < WU_UNCUT && (float)at.y > ceiling + 0.5f ? WU_CASTS : WU_ALL_VIEWS;
}

static void aim(const wu_world *world, wu_frame *frame) {
    if (!wu_cutaway_of(world)) return;
    frame->views_of = views_of;
    frame->sight = world;
}

void wu_add_cutaway(wu_registry *registry) {
    static const wu_system system = {"cutaway", WU_PHASE_CAMERA,  step,
                                     aim,       .resume = settle, .unpaused = true};
    static const wu_cube_cutter cutter = {"cutaway", hides};
    wu_add_component(registry, &cutaway_component);
    wu_add_system(registry, &system);
    wu_register(registry, WU_CUBE_CUTTERS, cutter.name, &cutter);
}
