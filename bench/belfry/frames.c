// usage: bench_frames GAME PRESET FRAMES [REPLAY]
//
// Plays a replay, or else FRAMES ticks, and renders FRAMES frames that are spread evenly over it.
// Prints, in milliseconds: the median and the worst frame, by the wall clock; and the worst tick
// that enters a room, with its draw list, in processor time. Then the number of rooms entered, how
// many times real time the ticks alone run at, and how many of the frames showed anything in 3D.
#include "app/app.h"
#include "blocks/rooms/rooms.h"
#include "play/play.h"
#include "world/frame.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_FRAMES = 1000 };

typedef struct {
    wu_play play;
    wu_darkroom darkroom;
    wu_draw_list list;
    double frames[MOST_FRAMES], worst_crossing, stepping;
    int frame_count, crossings, shown;
} run;

static double processor_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void *one, const void *other) {
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

// The frames lie seconds apart, so each is drawn twice: the first time sends the meshes and builds
// the shaders that the frames between would have.
static bool render(run *run, double tick) {
    bool drawn = true;
    for (int round = 0; drawn && round < 2; round++) {
        wu_arena arena = {0};
        wu_image picture;
        double start = wu_clock_seconds();
        wu_world_draw(run->play.game->world, WU_ONE, &run->list);
        drawn =
            wu_darkroom_picture(&run->darkroom, &run->list, &arena, &picture, run->play.problems);
        run->frames[run->frame_count] = (wu_clock_seconds() - start) * 1e3 + tick;
        wu_arena_free(&arena);
    }
    run->frame_count++;
    run->shown += run->list.space.instances.count > 0;
    return drawn;
}

static bool play(run *run, int64_t ticks, int frames) {
    const wu_room *room = NULL;
    for (int64_t tick = 1; tick <= ticks; tick++) {
        double start = processor_milliseconds();
        if (!wu_play_step(&run->play, &(wu_input){0})) return false;
        double stepped = processor_milliseconds() - start;
        run->stepping += stepped;
        const wu_room *before = room;
        room = wu_current_room(run->play.game->world);
        if (room && before && room != before) {
            wu_world_draw(run->play.game->world, WU_ONE, &run->list);
            run->worst_crossing = fmax(run->worst_crossing, processor_milliseconds() - start);
            run->crossings++;
        }
        if (tick * frames / ticks > run->frame_count && !render(run, stepped)) return false;
    }
    return true;
}

int main(int count, char **words) {
    static run run;
    int frames = count > 3 ? (int)strtol(words[3], NULL, 10) : 0;
    if (frames < 1 || frames > MOST_FRAMES) return 2;
    wu_problems problems = {0};
    wu_play_desc desc = {
        .game = {words[1]}, .replay = count > 4 ? words[4] : NULL, .ticks = -1, .unchecked = true};
    run.list.space.display.insists = !wu_equal(words[2], "own");
    run.list.space.display.preset = wu_equal(words[2], "low")      ? WU_LOW_QUALITY
                                    : wu_equal(words[2], "medium") ? WU_MEDIUM_QUALITY
                                                                   : WU_HIGH_QUALITY;
    bool well = wu_play_open(&run.play, &desc, &problems);
    int64_t ticks = desc.replay ? run.play.replay.length : frames;
    well = well && play(&run, ticks, frames);
    qsort(run.frames, run.frame_count, sizeof *run.frames, compare);
    if (well)
        printf("%.2f %.2f %.2f %d %.0f %d\n", run.frames[run.frame_count / 2],
               run.frames[run.frame_count - 1], run.worst_crossing, run.crossings,
               (double)ticks * 1e3 / WU_TICK_RATE / run.stepping, run.shown);
    wu_problems_print(&problems, stderr);
    wu_darkroom_close(&run.darkroom);
    wu_draw_list_free(&run.list);
    wu_play_close(&run.play);
    wu_problems_free(&problems);
    return !well;
}
