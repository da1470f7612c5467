// The third-person controller's data, for the files that make it up.
#ifndef WU_BLOCKS_HERO_THIRD_PERSON_H
#define WU_BLOCKS_HERO_THIRD_PERSON_H

#include "blocks/hero/hero.h"

typedef struct {
    int32_t player;
    int32_t directions;
    bool listens, can_jump, can_dash;
    wu_fixed speed, speed_scale, strafe_speed, start_time, stop_time, air_control, turn_speed;
    wu_fixed jump_height, jump_cut, fall_gravity, fall_speed, coyote_time, jump_buffer, ledge_help;
    wu_fixed dash_distance, dash_time, dash_cooldown;
    int32_t air_dashes;

    wu_vec carried, rush;
    int32_t coyote_left, buffer_left, dash_left, cooldown_left, lunge_left; // in ticks
    int32_t dashes_in_air;
    bool rising;

    // Where it stood before this tick's move, for smoothing a step on screen.
    wu_fixed level;
    bool stood;
} wu_third_person;

extern const wu_component wu_third_person_component;

// One of them during one tick.
typedef struct {
    wu_world *world;
    wu_third_person *self;
    wu_mover mover;
    wu_body *body;
    int player;
    bool listens;
    wu_vec stick; // along the ground, of length 1 at most
} wu_runner;

// Where the player steers it.
wu_vec wu_stick_of(const wu_world *world, const wu_third_person *self);
void wu_turn_runner(wu_world *world, wu_entity entity, wu_fixed degrees);

// Starts, carries on and ends dashes and lunges. True while one has the body.
bool wu_rush(wu_runner *hero);
void wu_end_rush(wu_runner *hero);

#endif
