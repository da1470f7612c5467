// A cutscene is a modal errand, so the players' controls rest while there is one. When the last has
// ended, in whatever way, the camera and the fade go back to how they were. docs/story.md is the
// manual.
#ifndef WU_BLOCKS_STORY_CUTSCENE_H
#define WU_BLOCKS_STORY_CUTSCENE_H

#include "windup/actions.h"

typedef struct {
    bool bars, skippable;
} wu_cutscene_style;

// The fields of a struct whose first member is a wu_cutscene_style.
#define WU_CUTSCENE_FIELDS                                                                         \
    WU_FIELD(wu_cutscene_style, bars, .help = "Shows black bars above and below."),                \
        WU_FIELD(wu_cutscene_style, skippable, .initial = "true",                                  \
                 .help = "Whether holding \"cancel\" skips it.")

typedef struct {
    wu_cutscene_style style;
    bool lasts; // else it ends as soon as none of its actions waits
} wu_cutscene;

extern const wu_component wu_cutscene_component;

wu_entity wu_begin_cutscene(wu_world *world, wu_cast *cast, bool waits, wu_cutscene cutscene);
bool wu_in_cutscene(const wu_world *world);
bool wu_can_skip(const wu_world *world);

// What `focus_camera` shows; nobody while the camera has the view.
wu_entity wu_camera_focus(const wu_world *world);

#endif
