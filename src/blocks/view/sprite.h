// Shows one frame of a sheet at an entity, and plays the sheet's clips.
#ifndef WU_BLOCKS_VIEW_SPRITE_H
#define WU_BLOCKS_VIEW_SPRITE_H

#include "assets/sheet.h"
#include "windup/world.h"
#include "world/draw_list.h"

// Kept small, since a frame reads every one: what only animated sprites need is a second component.
typedef struct {
    const wu_asset *sheet;
    wu_name clip;
    const wu_sheet_frame *frame; // follows from the clip and its time
    wu_pair offset, scale;
    float degrees;
    int32_t depth;
    wu_color tint;
    bool flip_x, flip_y, additive, visible;
} wu_sprite;

extern const wu_component wu_sprite_component, wu_animator_component;
// Hides an entity's sprite and shape for a moment, with no change to the state.
extern const wu_component wu_blinked_component;

// Whether it has a sprite or a shape, and none that is visible.
bool wu_is_hidden(const wu_world *world, wu_entity entity);

// The picture of its frame, with the pivot at this place on the screen.
wu_quad wu_sprite_quad(const wu_sprite *sprite, float x, float y);

// Draws an entity's present frame with its overlays, even if its sprite is hidden. `depth` may be
// NULL.
void wu_draw_sprite_of(const wu_world *world, wu_frame *frame, wu_entity entity, wu_pair offset,
                       const int32_t *depth);

// Starts the clip, unless it is the one that is playing.
void wu_play_clip(wu_world *world, wu_entity entity, wu_name clip);

// Whether a clip that does not loop is still on its way to its end.
bool wu_clip_is_ending(const wu_world *world, wu_entity entity);
// Keeps the clip from moving on in this tick.
void wu_hold_clip(wu_world *world, wu_entity entity);

// Makes the sprite's frame and its animation agree with its sheet and clip.
void wu_follow_clip(wu_world *world, wu_entity entity);

#endif
