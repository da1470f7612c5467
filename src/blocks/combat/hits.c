// Finds which hitboxes touch which hurtboxes, through a census of the hurtboxes. Both are swept
// over the tick's move, so no speed lets one pass through the other.
#include "base/hash.h"
#include "base/sort.h"
#include "blocks/combat/census.h"
#include "blocks/effects/parent.h"
#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"

static const char hit_event[] = "hit", struck_event[] = "struck", guarded_event[] = "guarded",
                  parried_event[] = "parried";

// A hitbox has hit this victim, and has touched it ever since.
typedef struct {
    wu_entity hitbox, victim;
    int32_t ticks_to_repeat;
} contact;

typedef struct {
    wu_entity hurtbox, victim;
    double share; // of the tick, when they met
    bool passed;  // they are apart again
} touch;

typedef struct {
    WU_ARRAY(contact) before, now, spare_contacts; // `before` is sorted
    WU_ARRAY(touch) touches, spare_touches;
    bool only_recalls; // contacts are noted, and no blow is dealt
} ledger;

static void free_ledger(wu_world *world, wu_entity entity);

static const wu_component ledger_component = {
    {.name = "hit_contacts", .kind = &wu_struct_kind, .size = sizeof(ledger)},
    .derived = true,
    .stop = free_ledger,
};

static void free_ledger(wu_world *world, wu_entity entity) {
    ledger *all = wu_get(world, entity, &ledger_component);
    void *arrays[] = {all->before.items, all->now.items, all->spare_contacts.items,
                      all->touches.items, all->spare_touches.items};
    for (int i = 0; i < WU_COUNT(arrays); i++) wu_world_resize(world, arrays[i], 0);
}

// One hitbox during one tick.
typedef struct {
    wu_world *world;
    ledger *all;
    wu_entity entity, attacker;
    wu_hitbox *hitbox;
    wu_box box;
    wu_vec moved;
} swing;

static wu_vec move_of(const wu_world *world, wu_entity entity) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    return wu_vec_subtract(transform->position, transform->previous);
}

static bool is_dead(const wu_world *world, wu_entity entity) {
    const wu_health *health =
        wu_get(world, wu_nearest_with(world, entity, &wu_health_component), &wu_health_component);
    return health && health->dead;
}

static void try_touch(const swing *swing, const wu_piece *piece) {
    wu_world *world = swing->world;
    if (wu_same(piece->entity, swing->entity) ||
        wu_same(wu_root_of(world, piece->entity), swing->attacker))
        return;
    wu_vec by = wu_vec_subtract(swing->moved, piece->moved);
    wu_box start = wu_box_moved(swing->box, wu_vec_negate(by));
    wu_impact impact = {0};
    bool met = !wu_vec_is_zero(by) && wu_cast_at_piece(piece, &start, by, 1, &impact);
    bool inside = wu_boxes_overlap(&swing->box, &piece->box);
    if (!met && !inside) return;
    wu_entity victim = wu_nearest_with(world, piece->entity, &wu_health_component);
    ledger *all = swing->all;
    if (WU_WORLD_RESERVE(world, &all->touches, all->touches.count + 1))
        all->touches.items[all->touches.count++] =
            (touch){piece->entity, victim.generation ? victim : piece->entity,
                    met ? impact.share : 0, !inside};
}

// A tier of its own team is passed over whole, so a heap of allies costs nothing.
static void find_touches(const swing *swing, const wu_census *census) {
    wu_box region = wu_box_swept(swing->box, wu_vec_negate(swing->moved));
    wu_patch patch = wu_patch_of(&region, census->across);
    wu_name team = wu_team_of(swing->world, swing->entity);
    const wu_lattice *lattice = &census->lattice;
    for (const wu_tier *tier = lattice->tiers; tier < lattice->tiers + lattice->tier_count;
         tier++) {
        if (team && tier->tag == team && !tier->mixed) continue;
        int count = wu_gather_tier(lattice, tier, &patch, NULL, census->found.items);
        for (int i = 0; i < count; i++) {
            int index = census->found.items[i];
            const wu_counted *each = &census->hurtboxes.items[index];
            wu_box swept = wu_box_swept(each->box, wu_vec_negate(each->moved));
            if (each->active && wu_boxes_overlap(&swept, &region) &&
                (!team || team != census->items.items[index].tag))
                try_touch(swing, &(wu_piece){each->box, .moved = each->moved,
                                             .entity = each->entity, .sorts = WU_SENSOR});
        }
    }
}

// The first to be met comes first, and then the oldest.
static int compare_touches(const void *first, const void *second) {
    const touch *a = first, *b = second;
    if (a->share != b->share) return a->share < b->share ? -1 : 1;
    return wu_sign((int64_t)a->hurtbox.generation - b->hurtbox.generation);
}

static int compare_contacts(const void *first, const void *second) {
    const contact *a = first, *b = second;
    int order = wu_sign((int64_t)a->hitbox.generation - b->hitbox.generation);
    return order ? order : wu_sign((int64_t)a->victim.generation - b->victim.generation);
}

static const contact *earlier_contact(const ledger *all, const contact *wanted) {
    for (int low = 0, high = all->before.count; low < high;) {
        int middle = low + (high - low) / 2;
        int order = compare_contacts(&all->before.items[middle], wanted);
        if (!order) return &all->before.items[middle];
        if (order < 0) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

// False if the victim cannot be hit just now.
static bool deal_blow(const swing *swing, const touch *touch) {
    wu_world *world = swing->world;
    const wu_hurtbox *hurtbox = wu_get(world, touch->hurtbox, &wu_hurtbox_component);
    const wu_health *health = wu_get(world, touch->victim, &wu_health_component);
    wu_blow blow = swing->hitbox->blow;
    blow.amount = wu_multiply(blow.amount, hurtbox->damage_scale);
    wu_vec away = wu_is_projectile(world, swing->entity)
                      ? swing->moved
                      : wu_way_between(world, wu_root_of(world, swing->entity), touch->victim);
    if (hurtbox->guard && !is_dead(world, touch->victim) &&
        wu_is_ahead(world, touch->hurtbox, wu_vec_negate(away), wu_to_double(hurtbox->guard))) {
        wu_emit_event(world, (wu_event){guarded_event, touch->victim, swing->attacker, blow.type,
                                        blow.amount});
        wu_emit_event(
            world, (wu_event){parried_event, swing->entity, touch->victim, blow.type, blow.amount});
        return true;
    }
    if (health && !wu_damage(world, touch->victim, swing->attacker, &blow, away)) return false;

    wu_fixed dealt = health ? wu_after_resistance(health, &blow) : blow.amount;
    wu_emit_event(world, (wu_event){hit_event, swing->entity, touch->victim, blow.type, dealt});
    wu_emit_event(world,
                  (wu_event){struck_event, touch->hurtbox, swing->attacker, blow.type, dealt});
    return true;
}

static bool land_blow(const swing *swing, const touch *touch) {
    if (!deal_blow(swing, touch)) return false;
    wu_world *world = swing->world;
    wu_hitbox *hitbox = swing->hitbox;
    bool flies = wu_is_projectile(world, swing->entity);
    int most = hitbox->most_hits ? hitbox->most_hits : flies;
    if (!most || ++hitbox->hits < most) return true;
    hitbox->active = false;
    wu_expire(world, swing->entity);
    // It ends where it struck, which is where its rules will put the sparks.
    wu_transform *transform = wu_get(world, swing->entity, &wu_transform_component);
    for (int axis = 0; flies && axis < WU_AXES; axis++)
        transform->position.axis[axis] -=
            (wu_fixed)((double)swing->moved.axis[axis] * (1 - touch->share));
    return true;
}

static void follow_touch(const swing *swing, const touch *touch, int first_own_contact) {
    ledger *all = swing->all;
    wu_hitbox *hitbox = swing->hitbox;
    // A victim may have several hurtboxes, in its children.
    for (int i = first_own_contact; i < all->now.count; i++)
        if (wu_same(all->now.items[i].victim, touch->victim)) return;
    contact new = {swing->entity, touch->victim};
    const contact *old = earlier_contact(all, &new);
    if (old && touch->passed) return;
    if (old) new.ticks_to_repeat = (int32_t)wu_max(old->ticks_to_repeat - 1, 0);
    if (!old || (hitbox->repeat && !new.ticks_to_repeat)) {
        if (!all->only_recalls && !land_blow(swing, touch)) return;
        new.ticks_to_repeat = (int32_t)wu_ticks(hitbox->repeat);
    }
    if (!WU_WORLD_RESERVE(swing->world, &all->now, all->now.count + 1)) return;
    all->now.items[all->now.count++] = new;
    uint64_t digest = wu_hash_mix(new.victim.generation, (uint64_t) new.ticks_to_repeat);
    hitbox->digest ^= (int32_t)(digest & INT32_MAX);
}

static void strike(wu_world *world, ledger *all, const wu_census *census, wu_entity entity,
                   wu_hitbox *hitbox) {
    swing swing = {world,
                   all,
                   entity,
                   hitbox->owner.generation ? hitbox->owner : wu_root_of(world, entity),
                   hitbox,
                   wu_box_of_area(world, entity, &hitbox->area),
                   move_of(world, entity)};
    all->touches.count = 0;
    find_touches(&swing, census);
    int count = all->touches.count, first_own_contact = all->now.count;
    if (!count || is_dead(world, entity) || !WU_WORLD_RESERVE(world, &all->spare_touches, count))
        return;
    wu_sort(all->touches.items, count, sizeof(touch), compare_touches, all->spare_touches.items);
    for (int i = 0; i < count && hitbox->active; i++)
        follow_touch(&swing, &all->touches.items[i], first_own_contact);
}

static void find_contacts(wu_world *world, bool only_recalls) {
    const wu_census *census = wu_take_census(world);
    if (!wu_pool_of(world, &wu_hitbox_component)->count) return;
    ledger *all = wu_add(world, wu_scene_entity(world), &ledger_component, &(ledger){0});
    if (!all) return;
    all->now.count = 0;
    all->only_recalls = only_recalls;
    WU_EACH (it, world, &wu_hitbox_component) {
        wu_hitbox *hitbox = it.data;
        if (only_recalls && !hitbox->digest) continue;
        hitbox->digest = 0;
        if (hitbox->active && census) strike(world, all, census, it.entity, hitbox);
    }
    int count = all->now.count;
    all->before.count = 0;
    if (!count || !WU_WORLD_RESERVE(world, &all->spare_contacts, count) ||
        !WU_WORLD_RESERVE(world, &all->before, count))
        return;
    for (int i = 0; i < count; i++) all->before.items[all->before.count++] = all->now.items[i];
    wu_sort(all->before.items, count, sizeof(contact), compare_contacts, all->spare_contacts.items);
}

static void find_hits(wu_world *world) {
    find_contacts(world, false);
}

static void recall_contacts(wu_world *world) {
    find_contacts(world, true);
}

static void take_first_census(wu_world *world) {
    wu_take_census(world);
}

void wu_add_hits(wu_registry *registry) {
    static const wu_system system = {"hits", WU_PHASE_SENSE, find_hits, .resume = recall_contacts,
                                     .begin = take_first_census};
    wu_add_component(registry, &ledger_component);
    wu_add_component(registry, &wu_census_component);
    wu_add_system(registry, &system);
    // What rules spawn is counted before machines search, and what those spawn before crowds do.
    static const wu_system late_censuses[] = {
        {"census_of_the_spawned", WU_PHASE_CAMERA, wu_take_late_census, .essential = true},
        {"census_before_moves", WU_PHASE_CONTROL, wu_take_late_census, .essential = true}};
    for (int i = 0; i < WU_COUNT(late_censuses); i++) wu_add_system(registry, &late_censuses[i]);
    wu_add_event(registry, hit_event,
                 "Its hitbox has hit the other party, with the damage's type and amount.");
    wu_add_event(registry, guarded_event,
                 "Its hurtbox's guard has stopped a blow of the other party's.");
    wu_add_event(registry, parried_event, "The other party's guard has stopped its hitbox.");
    wu_add_event(registry, struck_event,
                 "The other party has hit its hurtbox, with the damage's type and amount.");
}
