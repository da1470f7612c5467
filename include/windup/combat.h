// Health and damage. docs/combat.md is the manual.
#ifndef WINDUP_COMBAT_H
#define WINDUP_COMBAT_H

#include "windup/world.h"

typedef struct {
    wu_fixed max, current, armour, invulnerable_time;
    wu_list resistances; // a table of wu_fixed, by type of damage
    wu_fixed known_max;  // to notice a change of `max`
    int64_t settles_at;  // the tick from which a restored `current` is held to `max`, or 0
    int32_t invulnerable_left;
    bool invulnerable, blinks, dead;
} wu_health;

extern const wu_component wu_health_component;

typedef struct {
    wu_fixed amount;
    wu_name type;             // or NULL
    wu_fixed knockback, lift; // speeds, for a mass of 1
} wu_blow;

// Deals a blow and raises its events, whatever the teams. `away` is the direction of its
// knock-back, of any length. False if the victim has no health, or is dead or invulnerable.
bool wu_damage(wu_world *world, wu_entity victim, wu_entity attacker, const wu_blow *blow,
               wu_vec away);
// Adds health, up to the maximum. It also raises the dead.
void wu_heal(wu_world *world, wu_entity entity, wu_entity healer, wu_fixed amount);

// Throws a body back, and overrules its controller for a moment.
void wu_knock_back(wu_world *world, wu_entity entity, wu_vec away, wu_fixed speed, wu_fixed lift);
bool wu_is_knocked_back(const wu_world *world, wu_entity entity);

// An entity's team, else that of its nearest ancestor with one, else NULL.
wu_name wu_team_of(const wu_world *world, wu_entity entity);

// The names of events, to compare by address.
extern const char wu_damaged_event[], wu_healed_event[], wu_died_event[];

#endif
