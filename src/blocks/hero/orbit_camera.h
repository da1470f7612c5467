// The orbit camera's data. How it is turned is simulation state, since the player runs by it. Where
// that puts the eye is only for show, and is not hashed.
#ifndef WU_BLOCKS_HERO_ORBIT_CAMERA_H
#define WU_BLOCKS_HERO_ORBIT_CAMERA_H

#include "blocks/hero/dodge.h"

// The view at the end of a tick, before walls have had their last word.
typedef struct {
    wu_vec pivot;  // what the boom turns about
    wu_point lean; // from there to what is looked at
    double turn, pitch, length, field_of_view;
    double full_length; // if there were no walls
    double widening;    // a share of the field of view that is added at close quarters
    wu_dodge dodge;
} wu_orbit_pose;

typedef struct {
    wu_name follow;
    int32_t player;
    wu_fixed distance, height, rest_pitch, least_pitch, most_pitch, field_of_view, farthest;
    wu_fixed smoothing, return_time, thin, hide_within;
    uint32_t mask;
    bool see_through;
    wu_fixed look_speed, mouse_speed, drift, drift_after;

    wu_fixed turn, pitch;
    wu_vec looking, unheard;
    int32_t left_alone;
    bool placed, swinging, by_mouse;

    wu_orbit_pose before, now;
    wu_entity target;
    wu_vec last_seen; // if the target starts a tick anywhere else, it was teleported
} wu_orbit_camera;

extern const wu_component wu_orbit_camera_component;

// One tick of following. `physics` may be NULL.
void wu_pose_orbit(const wu_world *world, const wu_physics *physics, wu_orbit_camera *camera,
                   wu_entity target, bool cut);
void wu_aim_orbit(const wu_world *world, const wu_orbit_camera *camera, wu_frame *frame);

#endif
