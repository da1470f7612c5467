#include "blocks/combat/search.h"

#include "base/sort.h"
#include "blocks/combat/census.h"
#include "blocks/effects/parent.h"
#include "blocks/steering/facing.h"
#include "collide/piece.h"

#include <math.h>
#include <stdlib.h>

enum { REFINEMENTS = 4, CANDIDATES_PER_STEP = 8 };

const wu_type wu_search_side_type = {WU_ENUM("foes", "allies", "any")};
const wu_type wu_search_order_type = {WU_ENUM("nearest", "most_hurt")};

typedef struct {
    wu_world *world;
    const wu_search *search;
    wu_name own_team;
    double radius; // of this round
    bool has_children;
    wu_findings found;
} hunt;

static bool counts_team(const hunt *hunt, wu_name team) {
    const wu_search *search = hunt->search;
    if (search->team) return team == search->team;
    bool is_ally = team && team == hunt->own_team;
    return search->side == WU_EITHER_SIDE || is_ally == (search->side == WU_ALLIES);
}

static double dot(wu_vec a, wu_vec b) {
    return (double)a.x * (double)b.x + (double)a.y * (double)b.y + (double)a.z * (double)b.z;
}

static wu_vec nearest_in(const wu_box *box, wu_vec place) {
    for (int axis = 0; axis < WU_AXES; axis++)
        place.axis[axis] = wu_clamp(place.axis[axis], box->min.axis[axis], box->max.axis[axis]);
    return place;
}

// Sets how far a box is from the place, or from the line and how far along it.
static void measure(const wu_search *search, const wu_box *box, wu_finding *finding) {
    wu_vec on_line = search->from, in_box = nearest_in(box, on_line);
    if (!wu_vec_is_zero(search->by)) {
        wu_box ray = {search->from, wu_vec_add(search->from, wu_vec_of(1, 1, 1))};
        wu_impact impact;
        if (wu_cast_at_piece(&(wu_piece){*box, .sorts = WU_SENSOR}, &ray, search->by, 1, &impact)) {
            finding->distance = 0;
            finding->along = impact.share;
            return;
        }
        // Going to and fro between the two closes in on their nearest points.
        in_box = wu_middle_of_box(box);
        for (int i = 0; i < REFINEMENTS; i++) {
            double share = dot(wu_vec_subtract(in_box, search->from), search->by);
            finding->along = fmin(fmax(share / dot(search->by, search->by), 0), 1);
            for (int axis = 0; axis < WU_AXES; axis++)
                on_line.axis[axis] = search->from.axis[axis] +
                                     (wu_fixed)((double)search->by.axis[axis] * finding->along);
            in_box = nearest_in(box, on_line);
        }
    }
    wu_vec gap = wu_vec_subtract(in_box, on_line);
    finding->distance = sqrt(dot(gap, gap));
}

// The census only says where to look. All that decides is read as it is now.
static void consider(hunt *hunt, wu_entity entity) {
    wu_world *world = hunt->world;
    const wu_search *search = hunt->search;
    const wu_hurtbox *hurtbox = wu_get(world, entity, &wu_hurtbox_component);
    wu_charge(world, 1);
    if (!hurtbox || !hurtbox->active) return;
    wu_entity victim = wu_nearest_with(world, entity, &wu_health_component);
    const wu_health *health = wu_get(world, victim, &wu_health_component);
    if ((health && health->dead) || (search->hurt && (!health || health->current >= health->max)))
        return;
    wu_box box = wu_box_of_area(world, entity, &hurtbox->area);
    wu_finding finding = {health ? victim : entity, wu_middle_of_box(&box)};
    measure(search, &box, &finding);
    if (finding.distance > hunt->radius || wu_same(finding.entity, search->who) ||
        wu_same(wu_root_of(world, entity), search->who) ||
        !counts_team(hunt, wu_team_of(world, entity)) ||
        (search->spares && search->spares(world, search->context, finding.entity)))
        return;
    if (search->order == WU_MOST_HURT_FIRST)
        finding.rank = health ? (double)health->current / (double)wu_max(health->max, 1) : 1;
    hunt->has_children |= !wu_same(finding.entity, entity);
    *WU_PUSH(&hunt->found) = finding;
}

static void search_census(hunt *hunt, const wu_census *census, bool is_late) {
    const wu_search *search = hunt->search;
    wu_vec reach =
        wu_vec_of((wu_fixed)hunt->radius, (wu_fixed)hunt->radius, (wu_fixed)hunt->radius);
    wu_box region = wu_box_swept(
        (wu_box){wu_vec_subtract(search->from, reach), wu_vec_add(search->from, reach)},
        search->by);
    wu_patch patch = wu_patch_of(&region, census->across);
    const wu_lattice *lattice = &census->lattice;
    for (const wu_tier *tier = lattice->tiers; tier < lattice->tiers + lattice->tier_count;
         tier++) {
        if (!tier->mixed && !counts_team(hunt, tier->tag)) continue;
        int count = wu_gather_tier(lattice, tier, &patch, NULL, census->found.items);
        wu_charge(hunt->world, 1 + count / CANDIDATES_PER_STEP);
        for (int i = 0; i < count; i++) {
            const wu_counted *counted = &census->hurtboxes.items[census->found.items[i]];
            const wu_hurtbox *now = wu_get(hunt->world, counted->entity, &wu_hurtbox_component);
            if (now && now->counted_as == counted->entity.generation &&
                now->counted_late == is_late)
                consider(hunt, counted->entity);
        }
    }
}

// Those who have come since either census are at the end of their pool.
static void search_newcomers(hunt *hunt, bool has_census) {
    const wu_pool *pool = wu_pool_of(hunt->world, &wu_hurtbox_component);
    for (int row = pool->count - 1; row >= 0; row--) {
        wu_entity entity = pool->entities[row];
        if (!entity.generation) continue;
        if (has_census && ((const wu_hurtbox *)pool->items)[row].counted_as == entity.generation)
            break;
        consider(hunt, entity);
    }
}

static int compare_findings(const void *first, const void *second) {
    const wu_finding *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->along != b->along) return a->along < b->along ? -1 : 1;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return wu_sign((int64_t)a->entity.generation - b->entity.generation);
}

static int compare_entities(const void *first, const void *second) {
    const wu_finding *a = first, *b = second;
    int order = wu_sign((int64_t)a->entity.generation - b->entity.generation);
    return order ? order : compare_findings(a, b);
}

// Of one who has several hurtboxes, the best is kept.
static void drop_repeats(wu_findings *found) {
    wu_sort(found->items, found->count, sizeof(wu_finding), compare_entities, NULL);
    int kept = 0;
    for (int i = 0; i < found->count; i++)
        if (!kept || !wu_same(found->items[kept - 1].entity, found->items[i].entity))
            found->items[kept++] = found->items[i];
    found->count = kept;
}

// To find the nearest few it begins with about the size of a hurtbox, and widens.
static double first_radius(const hunt *hunt, const wu_census *census) {
    const wu_search *search = hunt->search;
    double radius = (double)search->radius;
    if (!search->most || search->order || !wu_vec_is_zero(search->by)) return radius;
    for (int i = 0; i < census->lattice.tier_count; i++) {
        const wu_tier *tier = &census->lattice.tiers[i];
        if (tier->count > search->most && (tier->mixed || counts_team(hunt, tier->tag)))
            radius = fmin(radius, (double)((wu_fixed)1 << tier->shift));
    }
    return radius;
}

wu_findings wu_search_for(wu_world *world, const wu_search *search) {
    const wu_censuses *both = wu_get(world, wu_scene_entity(world), &wu_census_component);
    hunt hunt = {world, search, wu_team_of(world, search->who)};
    hunt.radius = (double)search->radius;
    if (both)
        hunt.radius = fmin(first_radius(&hunt, &both->main), first_radius(&hunt, &both->late));
    for (;;) {
        if (both) search_census(&hunt, &both->main, false);
        if (both) search_census(&hunt, &both->late, true);
        search_newcomers(&hunt, both != NULL);
        if (hunt.has_children) drop_repeats(&hunt.found);
        if (hunt.radius >= (double)search->radius || hunt.found.count >= search->most) break;
        hunt.found.count = 0;
        hunt.radius = fmin(2 * hunt.radius, (double)search->radius);
    }
    wu_sort(hunt.found.items, hunt.found.count, sizeof(wu_finding), compare_findings, NULL);
    if (search->most && hunt.found.count > search->most) hunt.found.count = search->most;
    return hunt.found;
}

wu_finding wu_search_for_one(wu_world *world, wu_search search) {
    search.most = 1;
    wu_findings found = wu_search_for(world, &search);
    wu_finding first = found.count ? found.items[0] : (wu_finding){0};
    free(found.items);
    return first;
}

wu_findings wu_damage_area(wu_world *world, const wu_search *search, wu_blow blow,
                           wu_fixed falloff) {
    const wu_hitbox *hitbox = wu_get(world, search->who, &wu_hitbox_component);
    wu_entity attacker =
        hitbox && hitbox->owner.generation ? hitbox->owner : wu_root_of(world, search->who);
    wu_findings found = wu_search_for(world, search);
    int kept = 0;
    for (int i = 0; i < found.count; i++) {
        wu_finding each = found.items[i];
        double way_out = search->radius ? each.distance / (double)search->radius : 0;
        wu_fixed share = WU_ONE - (wu_fixed)((double)falloff * way_out);
        wu_blow own = {wu_multiply(blow.amount, share), blow.type,
                       wu_multiply(blow.knockback, share), wu_multiply(blow.lift, share)};
        wu_vec away =
            wu_vec_is_zero(search->by) ? wu_vec_subtract(each.middle, search->from) : search->by;
        if (wu_is_3d(world)) away.y = 0;
        if (wu_damage(world, each.entity, attacker, &own, away)) found.items[kept++] = each;
    }
    found.count = kept;
    return found;
}
