// What the third-person blocks know of each other. docs/third-person.md is the manual.
#ifndef WU_BLOCKS_HERO_HERO_H
#define WU_BLOCKS_HERO_HERO_H

#include "blocks/physics/physics.h"
#include "blocks/steering/facing.h"
#include "world/frame.h"
#include "world/orientation.h"

#define WU_PLAYER_FIELD(owner)                                                                     \
    WU_FIELD(owner, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",        \
             .help = "Whose input it follows.")

static inline int wu_player_from_zero(int32_t player) {
    return (int)wu_clamp(player, 1, WU_PLAYERS) - 1;
}

// One that "controls": "third_person" declares. In a game that lacks it, it is never held.
static inline int wu_action_named(const wu_world *world, const char *name) {
    return wu_word_index(wu_world_registry(world), "input action", name);
}

static inline wu_vec wu_level(wu_vec way) {
    return wu_vec_of(way.x, 0, way.z);
}

static inline wu_vec wu_scaled(wu_vec way, double factor) {
    for (int axis = 0; axis < WU_AXES; axis++)
        way.axis[axis] = (wu_fixed)((double)way.axis[axis] * factor);
    return way;
}

static inline wu_vec wu_along_turn(wu_fixed degrees, wu_fixed length) {
    return wu_turned(wu_vec_of(0, 0, length), degrees);
}

// Whom the oldest orbit camera follows, or nobody.
wu_entity wu_orbit_subject(const wu_world *world);
// The turn along which a player's "up" leads: that of their orbit camera, else that of the view.
wu_fixed wu_view_turn(const wu_world *world, int player);
// Has that player's orbit camera swing round behind its subject.
void wu_swing_camera_behind(wu_world *world, int player);
// Whether the window should keep the mouse, and report how it moves.
bool wu_wants_mouse(const wu_world *world);

// What an entity is locked on to, or nobody; and the place on that one that is aimed at.
wu_entity wu_locked_target(const wu_world *world, wu_entity entity);
wu_vec wu_lock_place(const wu_world *world, wu_entity target);
// The nearest in sight that could be locked on to. A `way` that is not zero rules out those behind
// it.
wu_entity wu_nearest_lock_target(wu_world *world, wu_entity entity, wu_vec way, wu_fixed range);

bool wu_is_grappling(const wu_world *world, wu_entity entity);

// Choosing among things ahead.

// Degrees from the view's turn to a place, as seen from a little behind the entity; left is above
// 0.
wu_fixed wu_bearing_in_view(const wu_world *world, wu_entity entity, int player, wu_vec place);
// Whether no solid but the target's own is between the entity's head and a place on the target.
bool wu_has_clear_line(wu_world *world, wu_entity entity, wu_entity target, wu_vec place);

// A marker of one size on the screen, which walls do not hide: a ring, or else four arrowheads.
void wu_draw_marker(const wu_world *world, wu_frame *frame, wu_entity entity, wu_vec place,
                    wu_color color, bool ring);

#endif
