#ifndef WU_CLI_VIEW_SOUND_H
#define WU_CLI_VIEW_SOUND_H

#include "assets/sound.h"
#include "cli/cli.h"

// `windup view` of a sound.
void cli_view_sound(cli_call *call, wu_sound *sound);

#endif
