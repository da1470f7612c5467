#ifndef WU_CLI_RUN_WINDOW_H
#define WU_CLI_RUN_WINDOW_H

#include "cli/timing.h"
#include "play/play.h"

// Plays until the run or the player ends it. False if there is no window to be had.
bool cli_play_in_window(cli_call *call, wu_play *play, double speed, cli_timing *timing);

#endif
