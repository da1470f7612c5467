#include "blocks/effects/parent.h"

#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "logic/blackboard.h"
#include "world/clock.h"

// Every walk up a family stops here, so that none is endless even in a world that has failed.
enum { DEEPEST_FAMILY = 32 };

typedef wu_parent parent;

wu_entity wu_parent_of(const wu_world *world, wu_entity entity) {
    const parent *link = wu_get(world, entity, &wu_parent_component);
    return link && wu_alive(world, link->entity) ? link->entity : WU_NOBODY;
}

wu_entity wu_root_of(const wu_world *world, wu_entity entity) {
    for (int depth = 0; depth < DEEPEST_FAMILY; depth++) {
        wu_entity above = wu_parent_of(world, entity);
        if (!above.generation) break;
        entity = above;
    }
    return entity;
}

wu_entity wu_nearest_with(const wu_world *world, wu_entity entity, const wu_component *component) {
    for (int depth = 0; entity.generation && depth <= DEEPEST_FAMILY; depth++) {
        if (wu_get(world, entity, component)) return entity;
        entity = wu_parent_of(world, entity);
    }
    return WU_NOBODY;
}

// Returns what the offset was at the start of the tick. One that spins keeps its own turn.
static wu_vec turn_with_parent(wu_world *world, wu_entity entity, const parent *link) {
    const wu_orientation *above = wu_get(world, link->entity, &wu_orientation_component);
    if (!above) return link->offset;
    wu_fixed turn = above->turn, before = above->previous.y;
    wu_orientation *own = wu_add(world, entity, &wu_orientation_component, NULL);
    if (own && !own->spin.y) {
        own->turn = turn + link->turn;
        own->previous.y = before + link->turn;
    }
    return wu_turned(link->offset, before);
}

// Places the ancestors first, and returns whether the entity is still there.
static bool follow(wu_world *world, wu_entity entity, int depth) {
    const parent *own = wu_get(world, entity, &wu_parent_component);
    if (!own || !own->entity.generation) return wu_alive(world, entity);
    if (depth == DEEPEST_FAMILY) {
        wu_fail(
            world,
            "an entity is its own ancestor, or has over %d; detach the parent before attaching it to its child",
            DEEPEST_FAMILY);
        return true;
    }
    parent link = *own;
    if (!follow(world, link.entity, depth + 1)) return false;
    wu_vec offset = link.mirrors ? wu_as_it_faces(world, link.entity, link.offset) : link.offset;
    wu_vec before = offset;
    if (link.mirrors && wu_is_3d(world)) before = turn_with_parent(world, entity, &link);
    else if (link.mirrors) wu_face(world, entity, wu_facing_of(world, link.entity));
    // With the parent's last place too, it glides and cuts just as the parent does.
    const wu_transform *above = wu_get(world, link.entity, &wu_transform_component);
    *(wu_transform *)wu_get(world, entity, &wu_transform_component) =
        (wu_transform){wu_vec_add(above->position, offset), wu_vec_add(above->previous, before)};
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (body) body->velocity = (wu_vec){0};
    return true;
}

static void follow_now(wu_world *world, wu_entity entity) {
    wu_entity above = wu_parent_of(world, entity);
    if (above.generation) wu_share_values(world, entity, above);
    follow(world, entity, 0);
}

static void let_go(wu_world *world, wu_entity entity) {
    wu_share_values(world, entity, WU_NOBODY);
}

static void share_values_again(wu_world *world) {
    WU_EACH (it, world, &wu_parent_component)
        wu_share_values(world, it.entity, wu_parent_of(world, it.entity));
}

void wu_keep_place(wu_world *world, wu_entity child) {
    parent *link = wu_get(world, child, &wu_parent_component);
    const wu_transform *above = link ? wu_get(world, link->entity, &wu_transform_component) : NULL;
    if (!above) return;
    const wu_transform *own = wu_get(world, child, &wu_transform_component);
    link->offset = wu_vec_subtract(own->position, above->position);
    if (link->mirrors) link->offset = wu_as_it_sees(world, link->entity, link->offset);
}

static const wu_field parent_fields[] = {
    WU_FIELD(parent, entity, .state = true, .help = "Whom it follows."),
    WU_FIELD(parent, offset, .range = {-WU_LARGEST, WU_LARGEST}, .unit = "px",
             .help = "From the parent's position to its own."),
    WU_FIELD(parent, turn, .range = {-1e6, 1e6}, .unit = "degrees",
             .help = "In 3D, from the parent's turn to its own; at first, what its prefab gives."),
    WU_FIELD(
        parent, mirrors, .initial = "true",
        .help =
            "It faces as the parent does, and changes sides, or in 3D goes round, as that turns."),
    WU_FIELD(parent, outlives, .help = "When the parent goes it is let go, and not despawned."),
};
const wu_component wu_parent_component = {
    {WU_STRUCT("parent", parent, parent_fields),
     .help = "Makes it a child. \"attach\" and \"children\" say whose."},
    .belongs = true,
    .start = follow_now,
    .changed = follow_now,
    .stop = let_go,
};

// A child may come before its parent in the pool, so one that goes calls for another pass.
static void follow_parents(wu_world *world) {
    for (bool again = true; again && !wu_world_failure(world);) {
        again = false;
        WU_EACH (it, world, &wu_parent_component) {
            parent link = *(const parent *)it.data;
            if (follow(world, it.entity, 0) || wu_alive(world, link.entity)) continue;
            again = true;
            if (link.outlives) wu_remove(world, it.entity, &wu_parent_component);
            else wu_despawn(world, it.entity);
        }
    }
}

// Whatever else a "parent" of the child's own says is kept.
static void attach(wu_world *world, wu_entity child, wu_entity to, wu_vec offset) {
    parent *link = wu_add(world, child, &wu_parent_component, NULL);
    if (!link) return;
    link->entity = to;
    link->offset = offset;
    follow_now(world, child);
}

static const char hereditary[] = "hereditary component";

void wu_make_hereditary(wu_registry *registry, const wu_component *component) {
    wu_register(registry, hereditary, component->type.name, component);
}

wu_entity wu_spawn_child_with(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_vec at,
                              const wu_blackboard *values) {
    const wu_transform *own = wu_get(world, entity, &wu_transform_component);
    if (!own) return WU_NOBODY;
    wu_entity child = wu_spawn(world, wu_vec_add(own->position, at));
    // These come first, so that the child's own children find them.
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), hereditary, &i));)
        if (wu_get(world, entity, entry->item) && !wu_part_of(prefab, entry->item))
            wu_attach(world, child, entry->item, NULL);
    wu_share_values(world, child, entity);
    wu_apply_prefab_with(world, child, prefab, NULL, values);
    wu_fixed turn = wu_turn_of(world, child);
    parent *link = turn ? wu_add(world, child, &wu_parent_component, NULL) : NULL;
    if (link) link->turn = turn;
    attach(world, child, entity, at);
    return child;
}

wu_entity wu_spawn_child(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_vec at) {
    return wu_spawn_child_with(world, entity, prefab, at, NULL);
}

static void spawn_children(wu_world *world, wu_entity entity);

const wu_component wu_children_component = {
    {"children",
     "Entities that are spawned with it and attached to it; their \"at\" is the offset.",
     WU_LIST(&wu_placement_type)},
    .start = spawn_children,
};

static void spawn_children(wu_world *world, wu_entity entity) {
    wu_list children = *(const wu_list *)wu_get(world, entity, &wu_children_component);
    wu_remove(world, entity, &wu_children_component); // the children themselves are the state now
    for (int i = 0; i < children.count && wu_alive(world, entity); i++) {
        const wu_placement *placement = (const wu_placement *)children.items + i;
        wu_entity child = wu_spawn_child(world, entity, &placement->prefab, placement->at);
        wu_build(world, child, &placement->prefab, &(wu_cast){entity});
    }
}

typedef struct {
    wu_name to, target;
    wu_vec offset;
    bool in_place;
} attachment;

static const wu_field attach_fields[] = {
    WU_FIELD_OF(attachment, to, &wu_target_type, .required = true, .help = "The parent."),
    WU_FIELD(attachment, offset, .range = {-WU_LARGEST, WU_LARGEST}, .unit = "px",
             .help = "From the parent, as it faces right, or in 3D +z."),
    WU_FIELD(attachment, in_place, .help = "Takes the offset from where the two are now."),
    WU_TARGET_FIELD(attachment, "self"),
};

static void run_attach(wu_world *world, wu_cast *cast, const void *data) {
    const attachment *order = data;
    wu_entity child = wu_target(world, cast, order->target), to = wu_target(world, cast, order->to);
    const wu_transform *own = wu_get(world, child, &wu_transform_component);
    const wu_transform *above = wu_get(world, to, &wu_transform_component);
    if (!own || !above) return;
    wu_vec apart = wu_vec_subtract(own->position, above->position);
    wu_fixed turn = wu_turn_of(world, child) - wu_turn_of(world, to);
    parent *link = wu_add(world, child, &wu_parent_component, NULL);
    if (!link) return;
    if (link->mirrors) apart = wu_as_it_sees(world, to, apart);
    if (order->in_place) link->turn = turn;
    attach(world, child, to, order->in_place ? apart : order->offset);
}

static const wu_field detach_fields[] = {WU_TARGET_FIELD(attachment, "self")};

static void run_detach(wu_world *world, wu_cast *cast, const void *data) {
    wu_remove(world, wu_target(world, cast, ((const attachment *)data)->target),
              &wu_parent_component);
}

void wu_add_parent(wu_registry *registry) {
    // Once for triggers and hits to see, and once more for what rules have moved or despawned.
    static const wu_system early = {"follow_parents", WU_PHASE_SENSE, follow_parents};
    static const wu_system late = {"rejoin_parents", WU_PHASE_CAMERA, follow_parents,
                                   .unpaused = true, .resume = share_values_again};
    static const wu_action actions[] = {
        {{WU_STRUCT("attach", attachment, attach_fields),
          .help = "Makes the target a child. A circle of parents is an error."},
         run_attach},
        {{WU_STRUCT("detach", attachment, detach_fields), .help = "Lets a child go, where it is."},
         run_detach},
    };
    wu_add_component(registry, &wu_parent_component);
    wu_add_component(registry, &wu_children_component);
    wu_make_hereditary(registry, &wu_lasting_component);
    wu_make_hereditary(registry, &wu_unpaused_component);
    wu_add_system(registry, &early);
    wu_add_system(registry, &late);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
