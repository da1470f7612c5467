// The scenes in which `view` shows a room from inside, and a plan from above.
#ifndef WU_TOOLS_EXHIBIT_ROOMS_H
#define WU_TOOLS_EXHIBIT_ROOMS_H

#include "assets/catalogue.h"

// For the caller; or NULL after reporting why not.
json_t *wu_scene_for_room(wu_catalogue *catalogue, const wu_asset *room, wu_problems *problems);
json_t *wu_scene_for_plan(const wu_asset *plan);

#endif
