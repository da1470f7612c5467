// A projectile flies on a line or an arc until a wall or its hitbox ends it. Each move is a cast,
// so it passes through nothing at any speed.
#include "base/maths.h"
#include "blocks/combat/combat.h"
#include "blocks/effects/parent.h"
#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "logic/prefab.h"

typedef struct {
    wu_vec velocity;
    wu_fixed gravity_scale;
    uint32_t mask;
} projectile;

static const wu_field projectile_fields[] = {
    WU_FIELD(projectile, velocity, .turns = WU_TURNS_AS_WAY, .range = {-WU_FASTEST, WU_FASTEST},
             .unit = "px/s", .help = "How fast it flies; \"shoot\" sets it."),
    WU_FIELD(projectile, gravity_scale, .range = {-100, 100},
             .help = "How much of the scene's gravity pulls it."),
    WU_FIELD_OF(projectile, mask, &wu_layers_type, .initial = "[\"world\"]",
                .help = "The layers whose solids end it."),
};
static const wu_component projectile_component = {
    {WU_STRUCT("projectile", projectile, projectile_fields),
     .help = "Flies until it meets a wall, its hitbox hits, or its lifetime ends."},
    .needs = {&wu_hitbox_component, &wu_lifetime_component},
};

bool wu_is_projectile(const wu_world *world, wu_entity entity) {
    return wu_get(world, entity, &projectile_component) != NULL;
}

// Moves it up to the first wall, and returns whether there was one.
static bool advance(wu_world *world, const wu_probe *walls, wu_entity entity, wu_vec by,
                    wu_piece *wall) {
    const wu_hitbox *hitbox = wu_get(world, entity, &wu_hitbox_component);
    wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_box box = wu_box_of_area(world, entity, &hitbox->area);
    wu_impact impact;
    bool stopped = wu_cast_through(walls, &box, by, &impact, wall);
    transform->position =
        wu_within(wu_vec_add(transform->position, stopped ? impact.moved : by), WU_FARTHEST);
    return stopped;
}

static void fly(wu_world *world) {
    if (!wu_pool_of(world, &projectile_component)->count) return;
    const wu_space *space = &wu_physics_now(world)->space;
    wu_vec gravity = wu_environment_of(world)->gravity;
    WU_EACH (it, world, &projectile_component) {
        projectile *shot = it.data;
        wu_vec by;
        for (int axis = 0; axis < WU_AXES; axis++) {
            wu_fixed pull = wu_multiply(wu_per_tick(gravity.axis[axis]), shot->gravity_scale);
            by.axis[axis] = wu_per_tick(shot->velocity.axis[axis] + pull / 2);
            shot->velocity.axis[axis] += pull;
        }
        shot->velocity = wu_within(shot->velocity, (wu_fixed)WU_FASTEST * WU_ONE);
        const wu_hitbox *hitbox = wu_get(world, it.entity, &wu_hitbox_component);
        wu_probe walls = {space, shot->mask, WU_SOLID, hitbox->owner};
        wu_piece wall;
        if (!advance(world, &walls, it.entity, by, &wall)) continue;
        wu_emit(world, wu_bumped_event, it.entity, wall.entity);
        wu_expire(world, it.entity);
    }
}

typedef struct {
    const wu_asset *prefab;
    wu_name target, who;
    wu_vec direction, offset;
    wu_fixed speed;
    double degrees;
} shooting;

static const wu_type prefab_type = {WU_REFERENCE("prefab")};

static const wu_field shooting_fields[] = {
    WU_FIELD_OF(shooting, prefab, &prefab_type, .required = true,
                .help = "What to shoot: a projectile, or something with a body."),
    WU_FIELD_OF(shooting, target, &wu_target_type, .help = "At whom."),
    WU_FIELD(shooting, direction, .range = {-1e6, 1e6},
             .help = "Which way, if there is no target; else along the facing."),
    WU_FIELD(shooting, degrees, .range = {-360, 360},
             .help = "Turns the shot clockwise; mirrored for a shot to the left. In 3D, about y."),
    WU_FIELD(shooting, speed, .initial = "200", .in_3d = "10", .range = {0, WU_FASTEST},
             .unit = "px/s", .help = "How fast."),
    WU_FIELD(
        shooting, offset, .range = {-1e6, 1e6}, .unit = "px",
        .help =
            "From the shooter's middle to the muzzle; mirrored while it faces left, or in 3D turned."),
    WU_WHO_FIELD(shooting),
};

static wu_vec turned(const wu_world *world, wu_vec way, double degrees) {
    if (wu_is_3d(world)) return wu_turned(way, wu_from_double(-degrees));
    if (way.x < 0) degrees = -degrees;
    double x = wu_to_double(way.x), y = wu_to_double(way.y);
    double sine = wu_sine(degrees), cosine = wu_cosine(degrees);
    return wu_vec_of(wu_from_double(x * cosine - y * sine), wu_from_double(x * sine + y * cosine),
                     way.z);
}

// Takes a shot from the shooter's middle to the muzzle, but never through a wall.
static void load(wu_world *world, wu_entity entity, wu_entity shooter, wu_vec offset) {
    const projectile *shot = wu_get(world, entity, &projectile_component);
    const wu_hitbox *hitbox = wu_get(world, entity, &wu_hitbox_component);
    wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_vec own = wu_middle_of(world, entity);
    if (shot) {
        wu_box box = wu_box_of_area(world, entity, &hitbox->area);
        own = wu_middle_of_box(&box);
    }
    transform->position =
        wu_vec_add(wu_middle_of(world, shooter), wu_vec_subtract(transform->position, own));
    if (shot && !wu_vec_is_zero(offset)) {
        wu_probe walls = {&wu_physics_now(world)->space, shot->mask, WU_SOLID, shooter};
        advance(world, &walls, entity, offset, &(wu_piece){0});
    } else {
        transform->position = wu_vec_add(transform->position, offset);
    }
    transform->previous = transform->position;
}

static void run_shoot(wu_world *world, wu_cast *cast, const void *data) {
    const shooting *shoot = data;
    wu_entity shooter = wu_target(world, cast, shoot->who);
    wu_entity target = shoot->target ? wu_target(world, cast, shoot->target) : WU_NOBODY;
    if (!wu_alive(world, shooter) || (shoot->target && !wu_alive(world, target))) return;
    wu_vec facing = wu_facing_of(world, shooter),
           offset = wu_as_it_faces(world, shooter, shoot->offset);
    wu_vec way = shoot->target ? wu_vec_subtract(wu_way_between(world, shooter, target), offset)
                               : shoot->direction;
    wu_vec velocity = turned(
        world, wu_with_length(wu_vec_is_zero(way) ? facing : way, shoot->speed), shoot->degrees);

    wu_entity entity = wu_spawn(world, wu_middle_of(world, shooter));
    wu_apply_prefab(world, entity, shoot->prefab->data, NULL);
    if (!wu_alive(world, entity) || wu_world_failure(world)) return;
    wu_name team = wu_team_of(world, shooter);
    if (team) wu_add(world, entity, &wu_team_component, &(wu_team){team});
    wu_hitbox *hitbox = wu_get(world, entity, &wu_hitbox_component);
    projectile *shot = wu_get(world, entity, &projectile_component);
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (hitbox) hitbox->owner = wu_root_of(world, shooter);
    if (shot) shot->velocity = velocity;
    else if (body) body->velocity = velocity;
    else
        wu_fail(world, "%s cannot be shot; give it a \"projectile\" or a \"body\"",
                shoot->prefab->path);
    if (wu_is_3d(world)) wu_snap_turn(world, entity, wu_turn_toward(velocity));
    else wu_face(world, entity, velocity);
    load(world, entity, shooter, offset);
    wu_build(world, entity, shoot->prefab->data, cast);
}

void wu_add_projectile(wu_registry *registry) {
    static const wu_system system = {"projectiles", WU_PHASE_MOVE, fly};
    static const wu_action action = {
        {WU_STRUCT("shoot", shooting, shooting_fields),
         .help = "Spawns a prefab in flight, on the shooter's team unless it has its own."},
        run_shoot};
    wu_add_component(registry, &projectile_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
}
