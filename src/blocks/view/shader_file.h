// Each shaders/NAME.glsl of a game becomes the component NAME. See world/shader.h.
#ifndef WU_BLOCKS_VIEW_SHADER_FILE_H
#define WU_BLOCKS_VIEW_SHADER_FILE_H

#include "assets/catalogue.h"

// It reads only the uniforms: the rest is for the graphics driver to judge.
bool wu_add_game_shaders(wu_registry *registry, wu_catalogue *catalogue, wu_problems *problems);

#endif
