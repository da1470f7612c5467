// A trigger is a box or a circle that notices bodies. Each tick lists who is in which; the
// differences from the last tick's list are the events. So a body leaves in the same way whether it
// walks out, is teleported or is despawned.
#include "base/sort.h"
#include "blocks/physics/physics.h"
#include "blocks/stock.h"

#include <math.h>

const char wu_entered_event[] = "entered", wu_left_event[] = "left";

static const wu_type shape_type = {
    WU_ENUM("box", "circle"),
    .name = "trigger_shape",
    .help = "All of a box, or the largest circle or sphere in its middle.",
};

static const wu_field trigger_fields[] = {
    WU_FIELD(wu_trigger, size, .turns = WU_TURNS_AS_SIZE, .initial = "[16, 16]",
             .in_3d = "[1, 1, 1]", .range = {0, WU_LARGEST}, .fitted = true,
             .help = "Its width, height and, in 3D, depth."),
    WU_FIELD(wu_trigger, offset, .turns = WU_TURNS_AS_WAY, .range = {-WU_LARGEST, WU_LARGEST},
             .help = "From the entity's position to the middle of the box's base."),
    WU_FIELD_OF(wu_trigger, shape, &shape_type, .help = "Which part of its box notices bodies."),
    WU_FIELD_OF(wu_trigger, mask, &wu_layers_type, .initial = "[\"bodies\"]",
                .help = "The layers whose bodies it notices."),
    WU_FIELD(wu_trigger, inside, .state = true, .help = "How many bodies are in it."),
    WU_FIELD(wu_trigger, digest, .state = true,
             .help = "A checksum of which bodies are in it, so that the state hash covers them."),
};

const wu_component wu_trigger_component = {
    .type = {WU_STRUCT("trigger", wu_trigger, trigger_fields),
             .help = "A place that raises an event when a body enters it or leaves it."},
};

typedef struct {
    wu_entity trigger, body;
    bool passed; // the body is outside, but was inside for a part of this tick
} contact;

typedef WU_ARRAY(contact) contacts;

typedef struct {
    wu_roster roster;
    wu_tree tree;
    contacts before, now, scratch;
} senses;

static void free_senses(wu_world *world, wu_entity entity);

static const wu_component senses_component = {
    .type = {.name = "trigger_contacts",
             .kind = &wu_struct_kind,
             .size = sizeof(senses),
             .help = "Which bodies are in which triggers."},
    .derived = true,
    .stop = free_senses,
};

static void free_senses(wu_world *world, wu_entity entity) {
    senses *all = wu_get(world, entity, &senses_component);
    wu_free_roster(world, &all->roster);
    wu_world_resize(world, all->before.items, 0);
    wu_world_resize(world, all->now.items, 0);
    wu_world_resize(world, all->scratch.items, 0);
}

typedef struct {
    wu_world *world;
    senses *all;
    const wu_pool *triggers, *transforms;
    int down;
    // The body at hand.
    wu_entity entity;
    uint32_t layers;
    wu_box box;
    wu_vec moved;
} sensing;

static void list_triggers(sensing *sense) {
    int count = 0;
    WU_EACH (it, sense->world, &wu_trigger_component) {
        wu_trigger *trigger = it.data;
        const wu_transform *transform = wu_pool_get(sense->transforms, it.entity);
        wu_piece piece = {
            .box = wu_box_on(&transform->position, &trigger->offset, &trigger->size, sense->down),
            .moved = wu_vec_subtract(transform->position, transform->previous),
            .entity = it.entity,
            .layers = trigger->mask,
            .sorts = WU_SENSOR,
            .order = ++count,
        };
        wu_enrol(sense->world, &sense->all->roster, &sense->all->tree, &piece);
        trigger->inside = trigger->digest = 0;
    }
    wu_close_roster(sense->world, &sense->all->roster, &sense->all->tree, count);
}

// Whether a box is in a round trigger at the nearest point of the way back along `back`.
static bool meets_circle(const wu_trigger *trigger, const wu_piece *piece, wu_box box,
                         wu_vec back) {
    wu_fixed across = wu_min(trigger->size.x, trigger->size.y);
    if (trigger->size.z) across = wu_min(across, trigger->size.z);
    wu_vec centre;
    double toward = 0, square = 0;
    for (int axis = 0; axis < WU_AXES; axis++) {
        centre.axis[axis] = wu_box_middle(&piece->box, axis);
        toward += (double)(centre.axis[axis] - wu_box_middle(&box, axis)) * (double)back.axis[axis];
        square += (double)back.axis[axis] * (double)back.axis[axis];
    }
    double share = toward > 0 ? fmin(1, toward / square) : 0;
    for (int axis = 0; axis < WU_AXES; axis++)
        wu_shift_box(&box, axis, (wu_fixed)((double)back.axis[axis] * share));
    return wu_sphere_overlaps_box(centre, across / 2, &box);
}

static bool meets(const sensing *sense, const wu_piece *piece, wu_vec back) {
    const wu_trigger *trigger = wu_pool_get(sense->triggers, piece->entity);
    if (trigger->shape == WU_TRIGGER_CIRCLE) return meets_circle(trigger, piece, sense->box, back);
    if (wu_vec_is_zero(back)) return wu_boxes_overlap(&piece->box, &sense->box);
    wu_impact impact;
    return wu_cast_at_piece(piece, &sense->box, back, sense->down, &impact);
}

static void try_contact(void *context, const wu_piece *piece) {
    sensing *sense = context;
    if (!(piece->layers & sense->layers) || wu_same(piece->entity, sense->entity)) return;
    bool inside = meets(sense, piece, (wu_vec){0});
    if (!inside && !meets(sense, piece, wu_vec_subtract(piece->moved, sense->moved))) return;
    contacts *now = &sense->all->now;
    if (WU_WORLD_RESERVE(sense->world, now, now->count + 1))
        now->items[now->count++] = (contact){piece->entity, sense->entity, !inside};
}

static void find_contacts(sensing *sense) {
    WU_EACH (it, sense->world, &wu_body_component) {
        const wu_body *body = it.data;
        const wu_transform *transform = wu_pool_get(sense->transforms, it.entity);
        sense->entity = it.entity;
        sense->layers = body->layers;
        sense->box = wu_box_on(&transform->position, &body->offset, &body->size, sense->down);
        sense->moved = wu_vec_subtract(transform->position, transform->previous);
        wu_box region = wu_box_swept(sense->box, wu_vec_negate(sense->moved));
        wu_visit_tree(&sense->all->tree, &region, try_contact, sense);
    }
}

// The oldest trigger comes first, and then the oldest body.
static int compare_contacts(const void *first, const void *second) {
    const contact *a = first, *b = second;
    int order = wu_sign((int64_t)a->trigger.generation - b->trigger.generation);
    return order ? order : wu_sign((int64_t)a->body.generation - b->body.generation);
}

// Whether a sorted list has a contact. The cursor moves on, so ask in the same order.
static const contact *find_in(const contacts *list, int *cursor, const contact *wanted) {
    while (*cursor < list->count && compare_contacts(&list->items[*cursor], wanted) < 0) ++*cursor;
    if (*cursor == list->count || compare_contacts(&list->items[*cursor], wanted)) return NULL;
    return &list->items[*cursor];
}

// All leave before any enters, so that a body that goes from one room to the next is never in two.
// One that went right through a trigger enters it now, and leaves in the next tick.
static void raise_events(const sensing *sense) {
    contacts *before = &sense->all->before, *now = &sense->all->now;
    for (int i = 0, cursor = 0; i < before->count; i++) {
        const contact *old = &before->items[i], *still = find_in(now, &cursor, old);
        if (!still || still->passed) wu_emit(sense->world, wu_left_event, old->trigger, old->body);
    }
    int kept = 0;
    for (int i = 0, cursor = 0; i < now->count; i++) {
        contact new = now->items[i];
        if (!find_in(before, &cursor, &new))
            wu_emit(sense->world, wu_entered_event, new.trigger, new.body);
        else if (new.passed) continue;
        now->items[kept++] = new;
        wu_trigger *trigger = wu_pool_get(sense->triggers, new.trigger);
        trigger->inside++;
        trigger->digest =
            (int32_t)(((uint32_t)trigger->digest * 16777619U + new.body.generation) & INT32_MAX);
    }
    now->count = kept;
}

static void sense_bodies(wu_world *world) {
    sensing sense = {world, wu_get(world, wu_scene_entity(world), &senses_component),
                     wu_pool_of(world, &wu_trigger_component),
                     wu_pool_of(world, &wu_transform_component), wu_down_in(world)};
    if (!sense.all && sense.triggers->count)
        sense.all = wu_add(world, wu_scene_entity(world), &senses_component, &(senses){0});
    senses *all = sense.all;
    if (!all) return;
    list_triggers(&sense);
    all->now.count = 0;
    if (all->tree.count) find_contacts(&sense);
    if (!WU_WORLD_RESERVE(world, &all->scratch, all->now.count) ||
        !WU_WORLD_RESERVE(world, &all->before, all->now.count))
        return;
    if (all->now.count > 1)
        wu_sort(all->now.items, all->now.count, sizeof(contact), compare_contacts,
                all->scratch.items);
    raise_events(&sense);
    contacts spent = all->before;
    all->before = all->now;
    all->now = spent;
}

bool wu_trigger_contact(const wu_world *world, int index, wu_entity *trigger, wu_entity *body) {
    const senses *all = wu_get(world, wu_scene_entity(world), &senses_component);
    if (!all || index >= all->before.count) return false;
    *trigger = all->before.items[index].trigger;
    *body = all->before.items[index].body;
    return true;
}

void wu_add_trigger(wu_registry *registry) {
    static const wu_system system = {"sense_bodies", WU_PHASE_SENSE, sense_bodies,
                                     .resume = sense_bodies};
    wu_add_component(registry, &wu_trigger_component);
    wu_add_component(registry, &senses_component);
    wu_add_system(registry, &system);
    wu_add_event(registry, wu_entered_event, "A body, the other party, has come into a trigger.");
    wu_add_event(registry, wu_left_event,
                 "A body, the other party, is no longer in a trigger; either may be gone.");
}
