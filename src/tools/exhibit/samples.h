// A scene in which `windup view` shows a material or an atmosphere.
#ifndef WU_TOOLS_EXHIBIT_SAMPLES_H
#define WU_TOOLS_EXHIBIT_SAMPLES_H

#include "assets/catalogue.h"

// Plain shapes on a floor, and trees that go off into the fog.
json_t *wu_scene_of_samples(const wu_asset *asset, bool is_material);

#endif
