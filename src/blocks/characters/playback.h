// How far a character's motions have come. This is simulation, and holds only names and times: a
// pose is worked out from it by whoever needs one.
#ifndef WU_BLOCKS_CHARACTERS_PLAYBACK_H
#define WU_BLOCKS_CHARACTERS_PLAYBACK_H

#include "blocks/characters/character.h"

enum { WU_MOST_TAKES = 5 };

// One playing of a state. Its times are in ticks.
typedef struct {
    wu_name name;    // NULL lets the layers below show
    wu_name leader;  // the motion of a blend whose events this cycle raises
    wu_fixed time;   // a blend's is that of its standing motion
    wu_fixed cycle;  // of a blend's steps, as though it took a second
    wu_fixed weight; // over the takes before it
    wu_fixed rise;   // of the weight, in a tick
    wu_fixed rate;
    int32_t ends;
    bool begun, ended;
} wu_motion_take;

// The last is the present one, and the others are fading out beneath it.
typedef struct {
    wu_motion_take items[WU_MOST_TAKES];
    int count;
} wu_takes;

typedef struct {
    wu_takes takes;
    wu_name machine, machine_state; // if it was asked for by one, it ends when that state does
    int32_t windows;                // those of the present state that are open, a bit for each
    int32_t grace;                  // ticks that the body has left to come to a stand
    bool asked;                     // by an action or an event, and not chosen
} wu_motion_layer;

typedef struct {
    wu_motion_layer layers[WU_MOTION_LAYERS];
    wu_fixed speed; // over the ground, eased, and for a scale of 1
} wu_motions;

typedef struct {
    wu_motions now, before; // `before` is for drawing between ticks
    int32_t flash_left;
} wu_playback;

enum { WU_FLASH_TICKS = 8 };

extern const wu_component wu_playback_component;
extern const char wu_motion_ended_event[];

// NULL if the layer shows nothing of its own.
static inline const wu_motion_take *wu_present_take(const wu_motion_layer *layer) {
    const wu_motion_take *take = layer->takes.items + wu_max(layer->takes.count - 1, 0);
    return layer->takes.count && take->name ? take : NULL;
}

// Gives a character a playback if it has none.
void wu_begin_playback(wu_world *world, wu_entity entity);
// Chooses what it plays as a tick would, with no time passing.
void wu_choose_motions(wu_world *world, wu_entity entity);

typedef struct {
    wu_name name;
    wu_fixed rate, fade; // a fade below 0 is the state's
    int32_t ends;
    wu_name machine, machine_state;
} wu_motion_order;

// False if the character has no such state or motion.
bool wu_order_motion(wu_world *world, wu_entity entity, const wu_motion_order *order);
// Begins a take over those of the layer.
void wu_cross_fade(wu_motion_layer *layer, wu_rig rig, const wu_motion_order *order);
// One tick of all layers, with their events and windows.
void wu_advance_motions(wu_world *world, wu_entity entity, const wu_character *character,
                        wu_motions *moment);
bool wu_window_is_open(const wu_world *world, wu_entity character, wu_name window);
// Whether the entity has a "motion_window", and that is shut.
bool wu_waits_for_window(const wu_world *world, wu_entity entity);

// Where nodes are in the skeleton, `between` two moments. `places` has an item for each node.
void wu_pose_skeleton(wu_rig rig, const wu_motions *before, const wu_motions *now, wu_fixed between,
                      wu_affine *places);
// The same for one, which samples only the bones above it.
wu_affine wu_pose_bone(wu_rig rig, const wu_motions *before, const wu_motions *now,
                       wu_fixed between, int node);
// From the skeleton to its entity.
wu_affine wu_skeleton_place(const wu_character *character);
// Draws it with no entity, and so with no equipment. `place` is from the eye.
void wu_draw_character_at(wu_frame *frame, const wu_character *character, const wu_motions *moment,
                          const wu_affine *place);

#endif
