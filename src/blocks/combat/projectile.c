// A projectile flies on a line or an arc until a wall or its hitbox ends it. Each move is a cast,
// so it passes through nothing at any speed.
#include "base/maths.h"
#include "blocks/combat/combat.h"
#include "blocks/effects/parent.h"
#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "logic/prefab.h"

#include <math.h>

static const wu_field projectile_fields[] = {
    WU_FIELD(wu_projectile, velocity, .turns = WU_TURNS_AS_WAY, .range = {-WU_FASTEST, WU_FASTEST},
             .unit = "px/s", .help = "How fast it flies; \"shoot\" sets it."),
    WU_FIELD(wu_projectile, gravity_scale, .range = {-100, 100},
             .help = "How much of the scene's gravity pulls it."),
    WU_FIELD_OF(wu_projectile, mask, &wu_layers_type, .initial = "[\"world\"]",
                .help = "The layers whose solids end it."),
};
const wu_component wu_projectile_component = {
    {WU_STRUCT("projectile", wu_projectile, projectile_fields),
     .help = "Flies until it meets a wall, its hitbox hits, or its lifetime ends."},
    .needs = {&wu_hitbox_component, &wu_lifetime_component},
};

bool wu_is_projectile(const wu_world *world, wu_entity entity) {
    return wu_get(world, entity, &wu_projectile_component) != NULL;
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

// In 3D its front follows its flight, down an arc too.
static void point_along(wu_world *world, wu_entity entity, wu_vec velocity, bool at_once) {
    if (!wu_is_3d(world)) {
        if (at_once) wu_face(world, entity, velocity);
        return;
    }
    if (at_once) wu_snap_turn(world, entity, wu_turn_toward(velocity));
    wu_orientation *orientation = wu_get(world, entity, &wu_orientation_component);
    if (!orientation || orientation->spin.x || !wu_is_projectile(world, entity)) return;
    wu_fixed level = wu_vec_length(wu_vec_of(velocity.x, 0, velocity.z));
    orientation->tilt = wu_turn_toward(wu_vec_of(-velocity.y, 0, level));
    if (at_once) orientation->previous.x = orientation->tilt;
}

static void fly(wu_world *world) {
    if (!wu_pool_of(world, &wu_projectile_component)->count) return;
    const wu_space *space = &wu_physics_now(world)->space;
    wu_vec gravity = wu_environment_of(world)->gravity;
    WU_EACH (it, world, &wu_projectile_component) {
        wu_projectile *shot = it.data;
        wu_vec by;
        for (int axis = 0; axis < WU_AXES; axis++) {
            wu_fixed pull = wu_multiply(wu_per_tick(gravity.axis[axis]), shot->gravity_scale);
            by.axis[axis] = wu_per_tick(shot->velocity.axis[axis] + pull / 2);
            shot->velocity.axis[axis] += pull;
        }
        shot->velocity = wu_within(shot->velocity, (wu_fixed)WU_FASTEST * WU_ONE);
        if (shot->gravity_scale) point_along(world, it.entity, shot->velocity, false);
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
    wu_fixed speed, lob;
    double degrees, spread;
    int32_t count;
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
    WU_FIELD(shooting, count, .initial = "1", .range = {1, 360}, .help = "How many, in a fan."),
    WU_FIELD(shooting, spread, .initial = "15", .range = {-360, 360}, .unit = "degrees",
             .help = "From one of those to the next."),
    WU_FIELD(
        shooting, lob, .range = {0, 1e5}, .unit = "px",
        .help = "In place of a speed: it falls onto the target, on an arc that tops both by this."),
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
    const wu_projectile *shot = wu_get(world, entity, &wu_projectile_component);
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

// What takes a thing along `way` over an arc. With no pull downward, it goes straight.
static wu_vec lobbed(const wu_world *world, const shooting *shoot, wu_vec way,
                     wu_fixed gravity_scale) {
    int down = wu_down_in(world);
    double pull =
        down * wu_to_double(wu_multiply(wu_environment_of(world)->gravity.y, gravity_scale));
    if (pull <= 0) return wu_with_length(way, shoot->speed);
    double end = -down * wu_to_double(way.y), top = fmax(end, 0) + wu_to_double(shoot->lob);
    double seconds = sqrt(2 * top / pull) + sqrt(2 * (top - end) / pull);
    return wu_vec_of(wu_from_double(wu_to_double(way.x) / seconds),
                     -down * wu_from_double(sqrt(2 * top * pull)),
                     wu_from_double(wu_to_double(way.z) / seconds));
}

static void launch(wu_world *world, wu_entity entity, const shooting *shoot, wu_vec way,
                   double degrees) {
    wu_projectile *shot = wu_get(world, entity, &wu_projectile_component);
    wu_body *body = wu_get(world, entity, &wu_body_component);
    if (!shot && !body) {
        wu_fail(world, "%s cannot be shot; give it a \"projectile\" or a \"body\"",
                shoot->prefab->path);
        return;
    }
    if (shoot->lob && shot && !shot->gravity_scale) shot->gravity_scale = WU_ONE;
    wu_vec velocity =
        shoot->lob ? lobbed(world, shoot, way, shot ? shot->gravity_scale : body->gravity_scale)
                   : wu_with_length(way, shoot->speed);
    velocity = turned(world, velocity, degrees);
    *(shot ? &shot->velocity : &body->velocity) = velocity;
    point_along(world, entity, velocity, true);
}

static void shoot_one(wu_world *world, wu_cast *cast, const shooting *shoot, double degrees) {
    wu_entity shooter = wu_target(world, cast, shoot->who);
    wu_entity target = shoot->target ? wu_target(world, cast, shoot->target) : WU_NOBODY;
    if (!wu_alive(world, shooter) || (shoot->target && !wu_alive(world, target))) return;
    wu_vec offset = wu_as_it_faces(world, shooter, shoot->offset);
    wu_vec way = shoot->target ? wu_vec_subtract(wu_way_between(world, shooter, target), offset)
                               : shoot->direction;
    if (wu_vec_is_zero(way)) way = wu_facing_of(world, shooter);

    wu_entity entity = wu_spawn(world, wu_middle_of(world, shooter));
    wu_apply_prefab(world, entity, shoot->prefab->data, NULL);
    if (!wu_alive(world, entity) || wu_world_failure(world)) return;
    wu_name team = wu_team_of(world, shooter);
    if (team) wu_add(world, entity, &wu_team_component, &(wu_team){team});
    wu_hitbox *hitbox = wu_get(world, entity, &wu_hitbox_component);
    if (hitbox) hitbox->owner = wu_root_of(world, shooter);
    launch(world, entity, shoot, way, degrees);
    load(world, entity, shooter, offset);
    wu_build(world, entity, shoot->prefab->data, cast);
}

static void run_shoot(wu_world *world, wu_cast *cast, const void *data) {
    const shooting *shoot = data;
    for (int i = 0; i < shoot->count && !wu_world_failure(world); i++)
        shoot_one(world, cast, shoot,
                  shoot->degrees + shoot->spread * (i - (shoot->count - 1) / 2.0));
}

typedef struct {
    wu_name target, who;
    wu_fixed speed_scale;
} reflecting;

static const wu_field reflecting_fields[] = {
    WU_FIELD_OF(reflecting, who, &wu_target_type, .initial = "\"other\"",
                .help = "Whose it becomes."),
    WU_FIELD(reflecting, speed_scale, .initial = "1", .range = {0, 100},
             .help = "Multiplies its speed."),
    WU_TARGET_FIELD(reflecting, "self"),
};

static void run_reflect(wu_world *world, wu_cast *cast, const void *data) {
    const reflecting *reflect = data;
    wu_entity entity = wu_target(world, cast, reflect->target);
    wu_entity who = wu_root_of(world, wu_target(world, cast, reflect->who));
    wu_projectile *shot = wu_get(world, entity, &wu_projectile_component);
    wu_hitbox *hitbox = wu_get(world, entity, &wu_hitbox_component);
    if (!shot || !hitbox) return;
    wu_box box = wu_box_of_area(world, entity, &hitbox->area);
    wu_vec way = wu_vec_negate(shot->velocity);
    if (wu_alive(world, hitbox->owner))
        way = wu_vec_subtract(wu_middle_of(world, hitbox->owner), wu_middle_of_box(&box));
    wu_fixed speed = wu_multiply(wu_vec_length(shot->velocity), reflect->speed_scale);
    shot->velocity = wu_with_length(way, wu_min(speed, (wu_fixed)WU_FASTEST * WU_ONE));
    shot->gravity_scale = 0;
    hitbox->owner = who;
    hitbox->hits = 0;
    hitbox->active = true;
    wu_name team = wu_team_of(world, who);
    wu_remove(world, entity, &wu_team_component);
    if (team) wu_add(world, entity, &wu_team_component, &(wu_team){team});
    wu_renew_lifetime(world, entity);
    point_along(world, entity, shot->velocity, true);
}

void wu_add_projectile(wu_registry *registry) {
    static const wu_system system = {"projectiles", WU_PHASE_MOVE, fly};
    static const wu_action actions[] = {
        {{WU_STRUCT("shoot", shooting, shooting_fields),
          .help = "Spawns a prefab in flight, on the shooter's team unless it has its own."},
         run_shoot},
        {{WU_STRUCT("reflect", reflecting, reflecting_fields),
          .help = "Sends a projectile straight back at its shooter, as good as new, for another."},
         run_reflect},
    };
    wu_add_component(registry, &wu_projectile_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
}
