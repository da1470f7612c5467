#include "cli/timing.h"

#include "platform/window.h"

cli_timing cli_timing_begin(void) {
    return (cli_timing){.began = wu_clock_seconds()};
}

void cli_timing_count_frame(cli_timing *timing) {
    if (timing->frames++) return;
    timing->first_frame_ended = wu_clock_seconds();
    timing->processor_at_first_frame = clock();
}

// A mean of nothing is null.
static json_t *mean_milliseconds(double seconds, int64_t count) {
    if (count < 1) return json_null();
    return json_real((double)(int64_t)(seconds / (double)count * 1e9) / 1e6);
}

void cli_timing_write(cli_call *call, const cli_timing *timing) {
    const char *path = cli_text(call, "--timing");
    if (!path) return;
    double starting = timing->first_frame_ended - timing->began;
    double running = wu_clock_seconds() - timing->first_frame_ended;
    double working = (double)(clock() - timing->processor_at_first_frame) / CLOCKS_PER_SEC;
    json_t *figures = json_pack("{sIsososo}", "frames", (json_int_t)timing->frames, "start_ms",
                                mean_milliseconds(starting, timing->frames > 0), "frame_ms",
                                mean_milliseconds(running, timing->frames - 1), "frame_cpu_ms",
                                mean_milliseconds(working, timing->frames - 1));
    const wu_render_counts *drawn = &timing->drawn;
    if (drawn->calls)
        json_object_update_new(figures,
                               json_pack("{sisisIsi}", "draw_calls", drawn->calls, "instances",
                                         drawn->instances, "triangles",
                                         (json_int_t)drawn->triangles, "lamps", drawn->lamps));
    cli_write_json(call, wu_equal(path, "-") ? NULL : path, figures, 0);
    fflush(stdout);
}
