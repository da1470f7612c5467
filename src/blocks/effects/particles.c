// Emitters and bursts let puffs of particles go.
#include "blocks/effects/particles.h"

#include "base/hash.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "world/clock.h"
#include "world/looks.h"

#include <string.h>

enum { MOST_PARTICLES = 200000 };

// The fields of a struct whose first member is a wu_particle_look.
// clang-format off
#define LOOK(member, ...) WU_FIELD(wu_particle_look, member, __VA_ARGS__)
#define TRIPLE(member, ...) WU_FIELD_OF(wu_particle_look, member, &wu_triple_type, __VA_ARGS__)
#define LOOK_FIELDS \
    LOOK(life, .initial = "0.5", .range = {0, 60}, .unit = "s", .help = "The most that one lasts."), \
    LOOK(speed, .initial = "60", .in_3d = "3", .range = {0, 1e5}, .unit = "px/s", \
         .help = "That of the fastest."), \
    LOOK(variety, .initial = "0.5", .range = {0, 1}, \
         .help = "The share by which one's life and speed may be less."), \
    LOOK(degrees, .initial = "-90", .range = {-360, 360}, \
         .help = "Which way they fly, clockwise from the right. In 3D 0 is ahead, -90 up."), \
    LOOK(spread, .initial = "360", .range = {0, 360}, .unit = "degrees", \
         .help = "The whole width of their fan."), \
    LOOK(level, .help = "In 3D their fan lies flat about the way ahead, and is no cone."), \
    LOOK(slowing, .range = {0, 1}, .help = "The share of its speed that one loses in its life."), \
    TRIPLE(gravity, .range = {-1e5, 1e5}, .unit = "px/s²", .help = "What pulls them."), \
    TRIPLE(offset, .range = {-1e6, 1e6}, .unit = "px", .help = "From the entity's position."), \
    TRIPLE(area, .range = {0, 1e6}, .unit = "px", .help = "The box about that in which they start."), \
    LOOK(size, .initial = "2", .in_3d = "0.2", .range = {0, 1000}, .unit = "px", \
         .help = "Of a plain square. In 3D, the width of any."), \
    LOOK(scale, .initial = "1", .range = {0, 1000}, .help = "Multiplies one's size at first."), \
    LOOK(end_scale, .initial = "1", .range = {0, 1000}, .help = "And at its end."), \
    LOOK(color, .initial = "\"#fff\"", .help = "One's colour or tint at first."), \
    LOOK(end_color, .help = "And at its end; else it fades away."), \
    WU_FIELD_OF(wu_particle_look, sheet, &wu_sheet_asset_type, \
                .help = "Their picture; else they are plain squares, or in 3D soft discs."), \
    LOOK(clip, .help = "A frame of the sheet, or a clip that is played once in a life."), \
    LOOK(additive, .help = "They add their light to what is behind them."), \
    LOOK(emission, .range = {0, 16}, .help = "In 3D: how brightly they shine by themselves."), \
    WU_FIELD_OF(wu_particle_look, look, &wu_look_component.type, \
                .help = "Their palette, and whether they glow."), \
    LOOK(depth, .help = "Higher is in front.")
// clang-format on

static void check_look(wu_reader *reader, const wu_node *node, void *value) {
    const wu_particle_look *look = value;
    wu_node clip = wu_member(node, "clip");
    if (look->sheet && look->clip) wu_expect_clip(reader, &clip, look->sheet, look->clip);
}

// A copy, since its emitter may change or go. Puffs that look alike share one.
typedef struct {
    wu_particle_look look;
    int32_t puffs;
} shared_look;

typedef struct {
    WU_ARRAY(wu_puff) puffs;
    WU_ARRAY(shared_look) looks;
    wu_random random;
    int32_t particles;
} cloud;

static const wu_component cloud_component;

static void free_cloud(wu_world *world, wu_entity entity) {
    const cloud *all = wu_get(world, entity, &cloud_component);
    wu_world_resize(world, all->puffs.items, 0);
    wu_world_resize(world, all->looks.items, 0);
}

static const wu_component cloud_component = {
    {"particle_cloud", .kind = &wu_struct_kind, .size = sizeof(cloud)},
    .derived = true,
    .stop = free_cloud,
};

// Its index, or -1 in a full world. Bytes are compared, since a needless copy does no harm.
static int share_look(wu_world *world, cloud *all, const void *look) {
    int unused = all->looks.count;
    wu_charge(world, all->looks.count / 16);
    for (int i = 0; i < all->looks.count; i++) {
        const void *known = &all->looks.items[i].look;
        if (!memcmp(known, look, sizeof(wu_particle_look))) return i;
        if (!all->looks.items[i].puffs) unused = i;
    }
    if (!WU_WORLD_RESERVE(world, &all->looks, unused + 1)) return -1;
    all->looks.count += unused == all->looks.count;
    memcpy(&all->looks.items[unused].look, look, sizeof(wu_particle_look));
    return unused;
}

static int64_t ticks_for(const wu_world *world, bool unpaused) {
    return unpaused ? wu_tick(world) : wu_ticks_run(world);
}

static void let_go(wu_world *world, wu_entity entity, const wu_particle_look *look, int32_t count) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (!transform || !count) return;
    cloud *all = wu_add(world, wu_scene_entity(world), &cloud_component, NULL);
    if (!all || count > MOST_PARTICLES - all->particles) return;
    int index = share_look(world, all, look);
    if (index < 0 || !WU_WORLD_RESERVE(world, &all->puffs, all->puffs.count + 1)) return;
    bool unpaused = wu_get(world, entity, &wu_unpaused_component) != NULL;
    wu_vec at = transform->position;
    if (!wu_is_3d(world)) at = wu_vec_of(wu_round(at.x), wu_round(at.y), 0);
    all->puffs.items[all->puffs.count++] = (wu_puff){
        .x = at.x,
        .y = at.y,
        .z = at.z,
        .turn = (int16_t)wu_round(wu_wrapped_degrees(wu_turn_of(world, entity))),
        .born = ticks_for(world, unpaused),
        .seed = (uint32_t)wu_random_next(&all->random),
        .count = count,
        .look = index,
        .mirrored = wu_facing_of(world, entity).x < 0,
        .unpaused = unpaused,
    };
    all->looks.items[index].puffs++;
    all->particles += count;
}

typedef struct {
    wu_particle_look look;
    wu_fixed rate;
    bool active;
    wu_fixed due; // not described, so that no hash depends on it
} emitter;

static const wu_field emitter_fields[] = {
    WU_FIELD(emitter, rate, .initial = "20", .range = {0, 1e6}, .help = "How many in a second."),
    WU_FIELD(emitter, active, .initial = "true", .help = "Whether it lets any go."),
    LOOK_FIELDS,
};
static const wu_component emitter_component = {
    {WU_STRUCT("emitter", emitter, emitter_fields), .check = check_look,
     .help = "Lets particles go, mirrored while the entity faces left. They are only for show."},
};

static void drop_spent_puffs(const wu_world *world, cloud *all) {
    const int64_t now[] = {ticks_for(world, false), ticks_for(world, true)};
    int kept = 0;
    for (int i = 0; i < all->puffs.count; i++) {
        const wu_puff *puff = &all->puffs.items[i];
        shared_look *shared = &all->looks.items[puff->look];
        // One tick's grace, since a frame shows a moment before the last tick.
        if ((float)(now[puff->unpaused] - puff->born - 1) < shared->look.life * WU_TICK_RATE) {
            all->puffs.items[kept++] = *puff;
        } else {
            shared->puffs--;
            all->particles -= puff->count;
        }
    }
    all->puffs.count = kept;
}

static void emit(wu_world *world) {
    cloud *all = wu_get(world, wu_scene_entity(world), &cloud_component);
    if (all) drop_spent_puffs(world, all);
    WU_EACH (it, world, &emitter_component) {
        emitter *emitter = it.data;
        if (!emitter->active ||
            !(wu_world_runs(world) || wu_get(world, it.entity, &wu_unpaused_component)))
            continue;
        emitter->due += emitter->rate;
        let_go(world, it.entity, &emitter->look, (int32_t)(emitter->due / wu_whole(WU_TICK_RATE)));
        emitter->due %= wu_whole(WU_TICK_RATE);
    }
}

static void draw_particles(const wu_world *world, wu_frame *frame) {
    const cloud *all = wu_get(world, wu_scene_entity(world), &cloud_component);
    if (!all) return;
    bool sort_by_y = wu_environment_of(world)->sort_by_y;
    const double now[] = {frame->milliseconds / 1000, (double)wu_tick(world) / WU_TICK_RATE};
    for (int i = 0; i < all->puffs.count; i++) {
        const wu_puff *puff = &all->puffs.items[i];
        double seconds = now[puff->unpaused] - (double)puff->born / WU_TICK_RATE;
        const wu_particle_look *look = &all->looks.items[puff->look].look;
        float age = seconds > 0 ? (float)seconds : 0;
        if (frame->list->space.eye.on) wu_draw_puff_in_space(frame, puff, look, age);
        else wu_draw_puff(frame, puff, look, age, sort_by_y);
    }
}

typedef struct {
    wu_particle_look look;
    int32_t count;
    wu_name target;
} burst;

static const wu_field burst_fields[] = {
    WU_FIELD(burst, count, .initial = "12", .range = {0, MOST_PARTICLES}, .help = "How many."),
    LOOK_FIELDS,
    WU_TARGET_FIELD(burst, "self"),
};

static void run_burst(wu_world *world, wu_cast *cast, const void *data) {
    const burst *burst = data;
    let_go(world, wu_target(world, cast, burst->target), &burst->look, burst->count);
}

void wu_add_particles(wu_registry *registry) {
    static const wu_system system = {"particles", WU_PHASE_ANIMATE, emit, .draw = draw_particles,
                                     .unpaused = true};
    static const wu_action action = {
        {WU_STRUCT("burst", burst, burst_fields), .check = check_look,
         .help = "Lets particles go at once, mirrored while the target faces left."},
        run_burst};
    wu_add_component(registry, &emitter_component);
    wu_add_component(registry, &cloud_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
}
