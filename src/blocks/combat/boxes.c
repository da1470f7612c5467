// A hitbox deals blows and a hurtbox takes them. hits.c brings the two together.
#include "blocks/combat/combat.h"
#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"

// clang-format off
#define AREA_FIELDS(owner) \
    {"size", offsetof(owner, area.size), &wu_vec_type, .range = {0, WU_LARGEST}, .unit = "px", \
     .fitted = true, .help = "Its width and height; else those of its body, solid, crowd or trigger."}, \
    {"offset", offsetof(owner, area.offset), &wu_vec_type, .range = {-WU_LARGEST, WU_LARGEST}, \
     .unit = "px", .help = "Moves it; mirrored while the entity faces left, or in 3D turned with it."}, \
    {"reach", offsetof(owner, area.reach), &wu_fixed_type, .range = {-WU_LARGEST, WU_LARGEST}, \
     .unit = "px", .help = "Moves it along the facing, up and down too."}, \
    WU_FIELD(owner, active, .initial = "true", .help = "Whether it counts.")
// clang-format on

static const wu_field hitbox_fields[] = {
    AREA_FIELDS(wu_hitbox),
    WU_BLOW_FIELDS("damage"),
    WU_FIELD(wu_hitbox, repeat, .range = {0, 3600}, .unit = "s",
             .help = "How often it hits what stays in it; at 0, once for each contact."),
    WU_FIELD(wu_hitbox, most_hits, .range = {0, 1e6},
             .help = "It expires after so many. At 0 a projectile has one, and others no limit."),
    WU_FIELD(wu_hitbox, hits, .state = true, .range = {0, 1e6},
             .help = "How many of those it has used."),
    WU_FIELD(wu_hitbox, owner, .state = true,
             .help = "The attacker, whom it spares; else its topmost parent, or itself."),
    WU_FIELD(wu_hitbox, digest, .state = true, .help = "Stands for its contacts in the hash."),
};
const wu_component wu_hitbox_component = {
    {WU_STRUCT("hitbox", wu_hitbox, hitbox_fields),
     .help = "Hits the hurtboxes that it touches, but for those of its team."},
};

static const wu_field hurtbox_fields[] = {
    AREA_FIELDS(wu_hurtbox),
    WU_FIELD(wu_hurtbox, damage_scale, .initial = "1", .range = {0, 100},
             .help = "Multiplies damage: more than 1 is a weak spot."),
    WU_FIELD(
        wu_hurtbox, guard, .range = {0, 360}, .unit = "degrees",
        .help =
            "Blows from within this whole angle about its facing do nothing but raise \"guarded\"."),
};
const wu_component wu_hurtbox_component = {
    {WU_STRUCT("hurtbox", wu_hurtbox, hurtbox_fields),
     .help = "Where it can be hit. The damage goes to its health, or else to its parent's."},
};

// A box cannot turn, so its width and depth change places as the entity does. A square stays one.
static wu_vec turned_size(wu_vec size, wu_fixed degrees) {
    wu_fixed sine = wu_turned(wu_vec_of(0, 0, WU_ONE), degrees).x;
    wu_fixed gain = wu_multiply(size.z - size.x, wu_multiply(sine, sine));
    return wu_vec_of(size.x + gain, size.y, size.z - gain);
}

wu_box wu_box_of_area(const wu_world *world, wu_entity entity, const wu_area *area) {
    wu_box box;
    if (!wu_vec_is_zero(area->size) || !wu_box_of(world, entity, &box)) {
        const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
        int down = wu_down_in(world);
        bool turns = down < 0 && area->size.z && area->size.x != area->size.z;
        wu_vec size = !turns ? area->size : turned_size(area->size, wu_turn_of(world, entity));
        box = wu_box_on(&transform->position, &(wu_vec){0}, &size, down);
    }
    if (wu_vec_is_zero(area->offset) && !area->reach) return box;
    wu_vec facing = wu_facing_of(world, entity);
    return wu_box_moved(box, wu_vec_add(wu_as_it_faces(world, entity, area->offset),
                                        wu_with_length(facing, area->reach)));
}

void wu_add_boxes(wu_registry *registry) {
    wu_add_component(registry, &wu_hitbox_component);
    wu_add_component(registry, &wu_hurtbox_component);
}
