// Shows a model at an entity, and plays one of the model's own animations.
#ifndef WU_BLOCKS_SPACE_MODEL_H
#define WU_BLOCKS_SPACE_MODEL_H

#include "blocks/space/likeness.h"

typedef struct {
    const wu_asset *model, *material;
    wu_list colors, materials; // tables, by the names of the model's materials
    wu_vec scale, offset;
    wu_color tint, flash;
    float emission;
    bool cel, visible, shadow;

    wu_name motion;
    int32_t playback;
    wu_fixed motion_speed, motion_time;
    // A loop goes by the frame's clock, so that it goes on in a stand-in. These keep it from
    // jumping.
    wu_name playing;
    wu_fixed last_speed;
    double loop_shift;
} wu_shown_model;

extern const wu_component wu_model_component;

extern const wu_type wu_colors_type; // a table of colours

void wu_draw_shown_model(wu_frame *frame, const wu_shown_model *shown, const wu_stance *stance);

// Plays a motion from its start; or from its end, if the speed is below 0.
void wu_play_model_motion(wu_world *world, wu_entity entity, wu_name name);

#endif
