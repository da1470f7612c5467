// Effects that a shader draws at an entity in 3D, ray by ray: fireballs, blasts, rings and beams.
#include "blocks/space/volume.h"

#include "base/hash.h"
#include "blocks/combat/combat.h"
#include "blocks/space/likeness.h"
#include "blocks/stock.h"
#include "logic/actions.h"
#include "world/orientation.h"

#include <math.h>
#include <string.h>

enum { OLDEST = 1000000000 };
static const float disc_lift =
    0.02f; // metres, so that the ground on which it lies does not hide it

typedef struct {
    float radius;
    wu_point offset, to_offset;
    wu_fixed seconds;
    int32_t age;
    bool glows, enabled;
    wu_name to;
    wu_uniform values[];
} volume;

// The last two are a beam's alone.
static const wu_field volume_fields[WU_MOST_VOLUME_FIELDS] = {
    WU_FIELD(volume, radius, .initial = "1", .range = {0, 1e4}, .unit = "m",
             .help = "All of it lies within this distance of its middle, or of a beam's axis."),
    WU_FIELD_OF(volume, offset, &wu_triple_type, .range = {-1e6, 1e6}, .unit = "m",
                .help = "From the entity, and it turns with that."),
    WU_FIELD(volume, seconds, .range = {0, 1e6}, .unit = "s",
             .help = "How long it plays. At 0: for the entity's lifetime, or else for ever."),
    WU_FIELD(volume, glows, .initial = "true", .help = "Its bright parts bloom."),
    WU_FIELD(volume, enabled, .initial = "true", .help = "Whether it is drawn and grows older."),
    WU_FIELD(volume, age, .state = true, .range = {0, OLDEST}, .unit = "ticks",
             .help = "How long it has played. Set it to 0 to play it again."),
    WU_FIELD_OF(volume, to, &wu_target_type,
                .help = "Where it ends; else at its own entity. It is not drawn if that is gone."),
    WU_FIELD_OF(volume, to_offset, &wu_triple_type, .range = {-1e6, 1e6}, .unit = "m",
                .help = "From there, and it turns with that."),
};

void wu_describe_volume(wu_shader *shader, wu_field *fields) {
    wu_type *type = &shader->component.type;
    memcpy(fields, volume_fields, sizeof volume_fields);
    type->field_count = WU_MOST_VOLUME_FIELDS - (shader->shape == WU_BEAM ? 0 : 2);
    type->size = offsetof(volume, values);
    type->check = NULL;
}

size_t wu_size_of_volume_values(const wu_type *type) {
    return type->size - offsetof(volume, values);
}

bool wu_is_given_to_volumes(const char *name) {
    static const char *const given[] = {"ray_origin",  "ray_direction", "ray_start",     "ray_end",
                                        "ray_at",      "through_ball",  "through_slice", "on_level",
                                        "beside_axis", "duration",      "progress",      "seed",
                                        "time",        "span",          "pivot",         "volume"};
    for (int i = 0; i < WU_COUNT(given); i++)
        if (wu_equal(given[i], name)) return true;
    return false;
}

static void grow_older(wu_world *world) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), WU_VOLUME_FAMILY, &i));)
        WU_EACH (it, world, &((const wu_shader *)entry->item)->component) {
            volume *own = it.data;
            own->age += own->enabled && own->age < OLDEST && wu_is_running(world, it.entity);
        }
}

// Turns its z toward its end. False if it has none.
static bool aim_beam(const wu_world *world, const wu_frame *frame, wu_entity entity,
                     const volume *own, wu_volume *drawn) {
    wu_entity last = own->to ? wu_target(world, &(wu_cast){entity, entity}, own->to) : entity;
    if (!wu_alive(world, last)) return false;
    wu_affine end = wu_drawn_place(world, frame, last);
    wu_point way =
        wu_point_subtract(wu_moved_by(&end, own->to_offset), wu_translation_of(&drawn->place));
    drawn->length = wu_point_length(way);
    if (drawn->length < 1e-4f) return false;
    way = wu_unit(way);
    wu_point across =
        wu_unit(wu_cross(fabsf(way.y) > 0.99f ? wu_point_of(0, 0, 1) : wu_point_of(0, 1, 0), way));
    wu_point up = wu_cross(way, across);
    for (int axis = 0; axis < 3; axis++) {
        float *row = drawn->place.rows[axis];
        row[0] = across.axis[axis];
        row[1] = up.axis[axis];
        row[2] = way.axis[axis];
    }
    return true;
}

static void draw_volume(const wu_world *world, wu_frame *frame, const wu_shader *shader,
                        wu_entity entity, const volume *own) {
    wu_stance stance = wu_stance_of(world, frame, entity);
    double ticks = fmax(own->age - 1 + wu_to_double(frame->between), 0);
    wu_volume drawn = {
        shader,
        own->values,
        stance.place,
        own->radius,
        .age = (float)(ticks / WU_TICK_RATE),
        .duration =
            (float)wu_to_double(own->seconds ? own->seconds : wu_lifetime_of(world, entity)),
        .seed = (float)(wu_hash_mix(1, stance.seed) & 0xffff) / 0x10000,
        .glows = own->glows,
    };
    if (!(stance.views & WU_SEEN) || (drawn.duration > 0 && drawn.age >= drawn.duration)) return;
    wu_point offset = own->offset;
    if (shader->shape == WU_DISC) offset.y += disc_lift;
    wu_point start = wu_moved_by(&stance.place, offset);
    for (int axis = 0; axis < 3; axis++) drawn.place.rows[axis][3] = start.axis[axis];
    if (shader->shape != WU_BEAM || aim_beam(world, frame, entity, own, &drawn))
        wu_draw_volume(&frame->list->space, &drawn);
}

void wu_draw_volumes(const wu_world *world, wu_frame *frame) {
    if (!frame->list->space.eye.on) return;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), WU_VOLUME_FAMILY, &i));) {
        const wu_shader *shader = entry->item;
        WU_EACH (it, world, &shader->component) {
            const volume *own = it.data;
            if (own->enabled && own->radius > 1e-4f)
                draw_volume(world, frame, shader, it.entity, own);
        }
    }
}

void wu_add_volume(wu_registry *registry) {
    static const wu_system system = {"volumes", WU_PHASE_ANIMATE, grow_older,
                                     .draw = wu_draw_volumes, .unpaused = true};
    wu_add_system(registry, &system);
}
