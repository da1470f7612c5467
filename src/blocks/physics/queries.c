// The questions of windup/physics.h.
#include "blocks/crowds/crowd.h"
#include "blocks/physics/physics.h"

#include <string.h>

bool wu_box_of(const wu_world *world, wu_entity entity, wu_box *box) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    int down = wu_down_in(world);
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    const wu_solid *solid = body ? NULL : wu_get(world, entity, &wu_solid_component);
    const wu_trigger *trigger = body || solid ? NULL : wu_get(world, entity, &wu_trigger_component);
    const wu_crowd *member = body || solid ? NULL : wu_get(world, entity, &wu_crowd_component);
    if (body) *box = wu_box_on(&transform->position, &body->offset, &body->size, down);
    else if (solid) *box = wu_box_on(&transform->position, &solid->offset, &solid->size, down);
    else if (member) *box = wu_box_of_member(member, &transform->position, down);
    else if (trigger)
        *box = wu_box_on(&transform->position, &trigger->offset, &trigger->size, down);
    return body || solid || member || trigger;
}

bool wu_has_solids(wu_world *world) {
    WU_EACH (it, world, &wu_solid_component) return true;
    return wu_physics_now(world)->terrain.sorts & (WU_SOLID | WU_ONE_WAY);
}

// A box with no thickness would slip through the seam between two cells.
static wu_box thickened(wu_box box) {
    for (int axis = 0; axis < WU_AXES; axis++)
        box.max.axis[axis] = wu_max(box.max.axis[axis], box.min.axis[axis] + 1);
    return box;
}

static wu_probe probe_for(wu_world *world, wu_filter filter, uint32_t sorts) {
    return (wu_probe){&wu_physics_now(world)->space, filter.mask, sorts, filter.ignored};
}

bool wu_box_is_free_of(wu_world *world, wu_box box, wu_filter filter) {
    wu_probe probe = probe_for(world, filter, WU_SOLID);
    box = thickened(box);
    return !wu_overlaps(&probe, &box, NULL);
}

bool wu_box_is_free(wu_world *world, wu_box box, uint32_t mask) {
    return wu_box_is_free_of(world, box, (wu_filter){mask});
}

bool wu_can_stand(wu_world *world, wu_box box, uint32_t mask) {
    wu_probe floors = probe_for(world, (wu_filter){mask}, WU_FLOORS);
    wu_probe solids = wu_only(floors, WU_SOLID);
    box = thickened(box);
    return !wu_overlaps(&solids, &box, NULL) &&
           wu_sweep(&floors, &box, WU_Y, floors.space->down, NULL);
}

// Bodies all move in every tick, so a tree over them would cost more than a few queries save.
static void visit_bodies(wu_world *world, const wu_probe *probe, const wu_box *region,
                         wu_visitor *visit, void *context) {
    const wu_pool *transforms = wu_pool_of(world, &wu_transform_component);
    WU_EACH (it, world, &wu_body_component) {
        const wu_body *body = it.data;
        if (!(body->layers & probe->mask) || wu_same(it.entity, probe->ignored)) continue;
        const wu_transform *transform = wu_pool_get(transforms, it.entity);
        wu_box box =
            wu_box_on(&transform->position, &body->offset, &body->size, probe->space->down);
        if (wu_boxes_overlap(&box, region))
            visit(context, &(wu_piece){box, .entity = it.entity, .sorts = WU_SOLID});
    }
}

typedef struct {
    wu_box box;
    wu_vec centre;
    wu_fixed radius; // 0 for a box
    wu_hit *hits;
    int most, count, down;
    int first_sorted; // hits before this one stay where they are
} gathering;

static int compare_hits(const wu_hit *a, const wu_hit *b) {
    if (!wu_same(a->entity, b->entity)) return a->entity.generation < b->entity.generation ? -1 : 1;
    return strcmp(a->material ? a->material : "", b->material ? b->material : "");
}

// Keeps the hits in order, so that they do not depend on how the pieces were found.
static void gather(void *context, const wu_piece *piece) {
    gathering *found = context;
    if (found->radius ? !wu_piece_overlaps_sphere(piece, found->centre, found->radius, found->down)
                      : !wu_piece_overlaps(piece, &found->box, found->down))
        return;
    wu_hit hit = {piece->entity, piece->material};
    int at = found->count;
    while (at > found->first_sorted && compare_hits(&found->hits[at - 1], &hit) > 0) at--;
    if (at >= found->most) return;
    if (at > found->first_sorted && !compare_hits(&found->hits[at - 1], &hit)) return;
    if (found->count < found->most) found->count++;
    for (int i = found->count - 1; i > at; i--) found->hits[i] = found->hits[i - 1];
    found->hits[at] = hit;
}

static int overlap(wu_world *world, wu_filter filter, gathering *found) {
    wu_probe probe = probe_for(world, filter, WU_SOLID | WU_ONE_WAY);
    found->down = probe.space->down;
    wu_visit(&probe, &found->box, gather, found);
    found->first_sorted = found->count;
    visit_bodies(world, &probe, &found->box, gather, found);
    return found->count;
}

int wu_overlap_box(wu_world *world, wu_box box, wu_filter filter, wu_hit *hits, int most) {
    return overlap(world, filter, &(gathering){thickened(box), .hits = hits, .most = most});
}

int wu_overlap_circle(wu_world *world, wu_vec centre, wu_fixed radius, wu_filter filter,
                      wu_hit *hits, int most) {
    if (radius <= 0) return 0;
    wu_vec corner = wu_vec_of(radius, radius, radius);
    wu_box bounds = {wu_vec_subtract(centre, corner), wu_vec_add(centre, corner)};
    return overlap(world, filter, &(gathering){bounds, centre, radius, hits, most});
}

typedef struct {
    wu_box box;
    wu_vec by;
    int down;
    bool found;
    wu_impact impact;
    wu_piece piece;
} casting;

static void cast_at_body(void *context, const wu_piece *piece) {
    casting *cast = context;
    wu_impact impact;
    if (!wu_cast_at_piece(piece, &cast->box, cast->by, cast->down, &impact)) return;
    if (cast->found && impact.share >= cast->impact.share) return;
    cast->found = true;
    cast->impact = impact;
    cast->piece = *piece;
}

bool wu_cast_box(wu_world *world, wu_box box, wu_vec by, wu_filter filter, wu_hit *hit) {
    wu_probe probe = probe_for(world, filter, WU_SOLID | WU_ONE_WAY);
    casting cast = {thickened(box), by, probe.space->down};
    cast.found = wu_cast_through(&probe, &cast.box, by, &cast.impact, &cast.piece);
    wu_box region = wu_box_swept(cast.box, by);
    visit_bodies(world, &probe, &region, cast_at_body, &cast);
    if (cast.found)
        *hit =
            (wu_hit){cast.piece.entity, cast.piece.material, wu_vec_add(box.min, cast.impact.moved),
                     cast.impact.normal, wu_from_double(cast.impact.share)};
    return cast.found;
}

bool wu_cast_ray(wu_world *world, wu_vec from, wu_vec by, wu_filter filter, wu_hit *hit) {
    if (!wu_cast_box(world, (wu_box){from, from}, by, filter, hit)) return false;
    // It was the far side of the thickened point that touched.
    for (int axis = 0; axis < WU_AXES; axis++)
        hit->position.axis[axis] += hit->normal.axis[axis] == -WU_ONE;
    return true;
}
