// How long a run takes, for `windup run --timing`. Loading and the first frame are told apart from
// the frames that follow. Headless, each tick counts as a frame.
#ifndef WU_CLI_TIMING_H
#define WU_CLI_TIMING_H

#include "cli/cli.h"
#include "world/render_counts.h"

#include <time.h>

typedef struct {
    double began, first_frame_ended; // in seconds
    clock_t processor_at_first_frame;
    int64_t frames;
    wu_render_counts drawn; // in the last
} cli_timing;

cli_timing cli_timing_begin(void);
void cli_timing_count_frame(cli_timing *timing);
// Writes the figures up to now, if --timing was given.
void cli_timing_write(cli_call *call, const cli_timing *timing);

#endif
