// What the camera asks of zones.
#ifndef WU_BLOCKS_VIEW_CAMERA_ZONE_H
#define WU_BLOCKS_VIEW_CAMERA_ZONE_H

#include "windup/world.h"

typedef struct {
    double zoom;
    wu_vec offset; // added to the camera's own
    wu_vec place;  // the view is drawn to it
    double pull;   // by this share of the way
    // An orbit camera keeps the rest of its own distance, and adds these two.
    double distance_share, distance, pitch;
} wu_framing;

// Whether the middle of the subject is in an entity's box.
bool wu_is_in_zone(const wu_world *world, wu_entity entity, wu_entity subject);

// Lays the zones over a camera's zoom. `settled` takes each as wholly on or off.
wu_framing wu_framing_for(const wu_world *world, wu_entity subject, double zoom, bool settled);

// One tick of their easing, or all of it.
void wu_ease_zones(wu_world *world, wu_entity subject, bool at_once);

#endif
