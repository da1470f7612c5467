// The noise that every sort of a game's shader may call.
#ifndef WU_RENDER_NOISE_H
#define WU_RENDER_NOISE_H

#include "base/text.h"

// Adds the GLSL of those functions that `source` names and does not declare itself.
void wu_add_noise(wu_buffer *text, const char *source);

#endif
