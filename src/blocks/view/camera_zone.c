// A zone changes the view while the camera's subject is in it. Each eases itself in and out, and
// they are laid over each other from the largest to the smallest, so no way through them makes a
// jump. They go by where the subject is and not by events, and so cannot miss a teleport.
#include "blocks/view/camera_zone.h"

#include "blocks/effects/easing.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "blocks/view/camera.h"
#include "collide/box.h"

#include <math.h>

typedef struct {
    wu_vec offset;
    double zoom, distance, pitch;
    wu_name look_at;
    wu_fixed seconds, blend;
    int32_t ease;
    bool enabled;
} zone;

static const wu_field zone_fields[] = {
    WU_FIELD(zone, offset, .range = {-1e6, 1e6}, .unit = "px",
             .help = "Added to the camera's, or to \"look_at\"."),
    WU_FIELD(zone, zoom, .range = {0, WU_MOST_ZOOM}, .help = "Replaces the camera's; 0 leaves it."),
    WU_FIELD(zone, distance, .range = {0, 1000}, .unit = "m",
             .help = "Replaces an orbit camera's; 0 leaves it."),
    WU_FIELD(zone, pitch, .range = {-170, 170}, .unit = "degrees",
             .help = "An orbit camera looks this much farther down."),
    WU_FIELD_OF(zone, look_at, &wu_target_type,
                .help = "Holds the view on the middle of this entity; \"self\" is the zone."),
    WU_FIELD(zone, seconds, .initial = "0.8", .range = {0, 600}, .unit = "s",
             .help = "How long the change takes, each way."),
    WU_FIELD_OF(zone, ease, &wu_easing_type, .initial = "\"sine_in_out\"", .help = "Its curve."),
    WU_FIELD(zone, enabled, .initial = "true", .help = "Without this it counts as empty."),
    WU_FIELD(zone, blend, .state = true, .range = {0, 1}, .help = "How far the change has come."),
};
static const wu_component zone_component = {
    {WU_STRUCT("camera_zone", zone, zone_fields),
     .help =
         "Changes the view while the middle of whom the camera follows is in its trigger's box."},
    .needs = {&wu_trigger_component},
};

bool wu_is_in_zone(const wu_world *world, wu_entity entity, wu_entity subject) {
    wu_box box;
    if (!wu_alive(world, subject) || !wu_box_of(world, entity, &box)) return false;
    wu_vec middle = wu_middle_of(world, subject);
    return wu_boxes_overlap(&box, &(wu_box){middle, wu_vec_add(middle, wu_vec_of(1, 1, 1))});
}

static bool holds(const wu_world *world, wu_entity entity, const zone *self, wu_entity subject) {
    return self->enabled && wu_is_in_zone(world, entity, subject);
}

void wu_ease_zones(wu_world *world, wu_entity subject, bool at_once) {
    WU_EACH (it, world, &zone_component) {
        zone *self = it.data;
        wu_fixed step = WU_ONE / (at_once ? 1 : wu_max(wu_ticks(self->seconds), 1)) + 1;
        self->blend =
            wu_approach(self->blend, holds(world, it.entity, self, subject) ? WU_ONE : 0, step);
    }
}

static wu_vec between(wu_vec from, wu_vec to, double share) {
    for (int axis = 0; axis < WU_AXES; axis++)
        from.axis[axis] += (wu_fixed)((double)(to.axis[axis] - from.axis[axis]) * share);
    return from;
}

static void lay_over(const wu_world *world, wu_entity entity, const zone *self, double share,
                     wu_framing *framing) {
    wu_entity seen = wu_target(world, &(wu_cast){entity, entity}, self->look_at);
    double within = fmin(fmax(share, 0), 1);
    if (self->zoom > 0)
        framing->zoom = wu_blend_zooms(framing->zoom, fmax(self->zoom, WU_LEAST_ZOOM), within);
    if (self->distance > 0) {
        framing->distance += (self->distance - framing->distance) * within;
        framing->distance_share += (1 - framing->distance_share) * within;
    }
    if (self->pitch != 0) framing->pitch += (self->pitch - framing->pitch) * within;
    if (wu_alive(world, seen)) {
        double pull = framing->pull + (1 - framing->pull) * within;
        wu_vec place = wu_vec_add(wu_middle_of(world, seen), self->offset);
        framing->place = framing->pull > 0 ? between(framing->place, place, within / pull) : place;
        framing->pull = pull;
    } else if (!wu_vec_is_zero(self->offset)) {
        framing->offset = between(framing->offset, self->offset, share);
        framing->pull *= 1 - within;
    }
}

// Zones are laid on in the rising order of this.
typedef struct {
    double smallness;
    uint32_t age;
} rank;

static rank rank_of(const wu_world *world, wu_entity entity) {
    wu_box box = {0};
    wu_box_of(world, entity, &box);
    return (rank){-(double)wu_box_side(&box, WU_X) * (double)wu_box_side(&box, WU_Y) *
                      (double)wu_box_side(&box, WU_Z),
                  entity.generation};
}

static bool is_before(rank a, rank b) {
    return a.smallness != b.smallness ? a.smallness < b.smallness : a.age < b.age;
}

wu_framing wu_framing_for(const wu_world *world, wu_entity subject, double zoom, bool settled) {
    wu_framing framing = {zoom};
    for (rank last = {-INFINITY};;) {
        wu_entity next = WU_NOBODY;
        rank best = {INFINITY};
        WU_EACH (it, world, &zone_component) {
            const zone *self = it.data;
            if (settled ? !holds(world, it.entity, self, subject) : !self->blend) continue;
            rank own = rank_of(world, it.entity);
            if (is_before(last, own) && is_before(own, best)) best = own, next = it.entity;
        }
        const zone *self = wu_get(world, next, &zone_component);
        if (!self) return framing;
        lay_over(world, next, self, settled ? 1 : wu_ease(self->ease, wu_to_double(self->blend)),
                 &framing);
        last = best;
    }
}

void wu_add_camera_zone(wu_registry *registry) {
    wu_add_component(registry, &zone_component);
}
