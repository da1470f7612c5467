// What the combat blocks share.
#ifndef WU_BLOCKS_COMBAT_COMBAT_H
#define WU_BLOCKS_COMBAT_COMBAT_H

#include "logic/actions.h"
#include "windup/combat.h"

extern const wu_type wu_damage_type_type, wu_team_mention_type;

// The fields of a struct whose first member is a wu_blow.
// clang-format off
#define WU_BLOW_FIELDS(amount_key) \
    {(amount_key), offsetof(wu_blow, amount), &wu_fixed_type, .initial = "1", .range = {0, 1e7}, \
     .help = "How much health it takes, before resistances."}, \
    WU_FIELD_OF(wu_blow, type, &wu_damage_type_type, \
                .help = "Any name, for resistances and rules."), \
    WU_FIELD(wu_blow, knockback, .range = {0, 1e5}, .unit = "px/s", \
             .help = "How fast it throws a body of mass 1 away."), \
    WU_FIELD(wu_blow, lift, .range = {0, 1e5}, .unit = "px/s", \
             .help = "How fast it throws that body upward, if it is one that falls.")
// clang-format on

// What is left of a blow after the victim's resistances and armour.
wu_fixed wu_after_resistance(const wu_health *health, const wu_blow *blow);

// It is there, and is not dead.
bool wu_is_living(const wu_world *world, wu_entity entity);

typedef struct {
    wu_name name;
} wu_team;

// The box of a hitbox or a hurtbox.
typedef struct {
    wu_vec size, offset;
    wu_fixed reach;
} wu_area;

typedef struct {
    wu_blow blow;
    wu_area area;
    wu_fixed repeat;
    wu_entity owner;
    int32_t most_hits, hits, digest;
    bool active;
} wu_hitbox;

typedef struct {
    wu_area area;
    wu_fixed damage_scale, guard;
    uint32_t counted_as; // its entity's generation, once a census has it
    bool counted_late;
    bool active;
} wu_hurtbox;

typedef struct {
    wu_vec velocity;
    wu_fixed gravity_scale;
    uint32_t mask;
} wu_projectile;

extern const wu_component wu_projectile_component, wu_team_component, wu_hitbox_component,
    wu_hurtbox_component, wu_lifetime_component;

// Where an area of this entity is now.
wu_box wu_box_of_area(const wu_world *world, wu_entity entity, const wu_area *area);

// Ends an entity's lifetime: it hears "expired", and goes when this tick's rules have run.
void wu_expire(wu_world *world, wu_entity entity);
// Starts it again, even if it has ended in this tick.
void wu_renew_lifetime(wu_world *world, wu_entity entity);
// All of it, in seconds; 0 if it has none.
wu_fixed wu_lifetime_of(const wu_world *world, wu_entity entity);

bool wu_is_projectile(const wu_world *world, wu_entity entity);

#endif
