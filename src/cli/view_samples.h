// A scene in which `windup view` shows a material or an atmosphere.
#ifndef WU_CLI_VIEW_SAMPLES_H
#define WU_CLI_VIEW_SAMPLES_H

#include "assets/catalogue.h"

// Plain shapes on a floor, and trees that go off into the fog.
json_t *cli_scene_of_samples(const wu_asset *asset, bool is_material);

#endif
