// Remembers where a body last stood safely, so that a pit can send it back there.
#include "blocks/physics/physics.h"
#include "blocks/stock.h"
#include "logic/actions.h"

static const char fell_event[] = "fell";

typedef struct {
    wu_fixed margin, fall, fallen;
    wu_list unsafe;
    wu_vec place;
    wu_entity scene;
} safe_ground;

static const wu_field safe_ground_fields[] = {
    WU_FIELD(safe_ground, fall, .initial = "320", .in_3d = "12", .range = {0, 1e7}, .unit = "px",
             .help = "A fall of this length sends it back; at 0 none does."),
    WU_FIELD(safe_ground, margin, .initial = "4", .in_3d = "0.3", .range = {0, 1e4}, .unit = "px",
             .help = "Safe ground reaches this far beyond its body on every side."),
    WU_FIELD_OF(safe_ground, unsafe, &wu_name_list_type, .help = "Materials that are never safe."),
    WU_FIELD(safe_ground, place, .state = true, .help = "Where it last stood safely."),
    WU_FIELD(safe_ground, fallen, .state = true, .unit = "px", .help = "How far it has fallen."),
    WU_FIELD(safe_ground, scene, .state = true, .help = "In which scene that was."),
};
static const wu_component safe_ground_component = {
    {WU_STRUCT("safe_ground", safe_ground, safe_ground_fields), .short_for = "fall",
     .help = "Brings a body that has fallen into a pit back to where it last stood safely."},
    .needs = {&wu_body_component},
};

// What is placed as a bare solid counts as a part of the level; doors, lifts and boxes do not.
static bool is_steady(const wu_world *world, wu_entity ground) {
    const wu_solid *solid = wu_get(world, ground, &wu_solid_component);
    if (!solid) return true;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "component", &i));) {
        const wu_component *component = entry->item;
        if (wu_equal(component->role, "controller") && wu_get(world, ground, component))
            return false;
    }
    const wu_transform *transform = wu_get(world, ground, &wu_transform_component);
    return wu_vec_is_zero(wu_vec_subtract(transform->position, transform->previous));
}

static bool is_safe(const wu_world *world, const safe_ground *own, wu_entity entity,
                    wu_name material) {
    for (int i = 0; i < own->unsafe.count; i++)
        if (((const wu_name *)own->unsafe.items)[i] == material) return false;
    return is_steady(world, entity);
}

static bool stands_safely(const wu_world *world, const safe_ground *own, const wu_mover *mover) {
    const wu_body *body = mover->body;
    if (!body->grounded || !is_safe(world, own, body->ground, body->material)) return false;
    int down = mover->probe.space->down;
    wu_fixed depth = wu_step_of(mover) + WU_STEEPEST * own->margin + 1;
    for (int corner = 0; corner < (down > 0 ? 2 : 4); corner++) {
        int x = corner % 2 ? 1 : -1, z = corner / 2 ? 1 : -1;
        wu_vec at = wu_vec_of(wu_box_face(&mover->box, WU_X, x) + x * own->margin,
                              wu_box_face(&mover->box, WU_Y, down) - (down > 0),
                              down > 0 ? 0 : wu_box_face(&mover->box, WU_Z, z) + z * own->margin);
        wu_box plumb = {at, wu_vec_add(at, wu_vec_of(1, 1, 1))};
        wu_piece ground;
        if (wu_overlaps(&mover->probe, &plumb, NULL)) continue;
        if (!wu_sweep(&mover->probe, &plumb, WU_Y, down * depth, &ground) ||
            !is_safe(world, own, ground.entity, ground.material))
            return false;
    }
    return true;
}

static void go_back(wu_world *world, wu_entity entity) {
    safe_ground *own = wu_get(world, entity, &safe_ground_component);
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (!own || !body || !wu_same(own->scene, wu_scene_entity(world))) return;
    wu_teleport(world, entity, own->place);
    body->velocity = (wu_vec){0};
    own->fallen = 0;
    wu_emit(world, fell_event, entity, WU_NOBODY);
}

static void watch_ground(wu_world *world) {
    if (!wu_pool_of(world, &safe_ground_component)->count) return;
    wu_movers movers = wu_movers_now(world);
    WU_EACH (it, world, &safe_ground_component) {
        safe_ground *own = it.data;
        wu_body *body = wu_pool_get(movers.bodies, it.entity);
        if (!body) continue;
        wu_mover mover;
        wu_mover_for(&movers, it.entity, body, &mover);
        const wu_transform *at = mover.transform;
        if (!wu_same(own->scene, wu_scene_entity(world)) || stands_safely(world, own, &mover))
            own->place = at->position;
        own->scene = wu_scene_entity(world);
        // It goes by the body's moves, so that neither a lift nor a teleport counts as a fall.
        wu_fixed sunk = wu_down_in(world) * (at->position.y - at->previous.y);
        own->fallen = body->grounded || sunk <= 0 ? 0 : own->fallen + sunk;
        if (own->fall && own->fallen > own->fall) go_back(world, it.entity);
    }
}

typedef struct {
    wu_name target;
} rescue;

static const wu_field rescue_fields[] = {WU_TARGET_FIELD(rescue, "self")};

static void run_return(wu_world *world, wu_cast *cast, const void *data) {
    go_back(world, wu_target(world, cast, ((const rescue *)data)->target));
}

void wu_add_safe_ground(wu_registry *registry) {
    static const wu_system system = {"safe_ground", WU_PHASE_MOVE, watch_ground};
    static const wu_action action = {
        {WU_STRUCT("return_to_safe_ground", rescue, rescue_fields),
         .help = "Puts a body with \"safe_ground\" back where it last stood safely."},
        run_return};
    wu_add_component(registry, &safe_ground_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
    wu_add_event(registry, fell_event, "It has been put back on safe ground.");
}
