// Runs down a row of the game's rooms, drawing each tick but rendering nothing. Prints, in
// milliseconds of processor time: the median tick, the median frame, and the worst tick and frame
// together, which is one in which a room is crossed into.
#include "play/game.h"
#include "world/frame.h"

#include <stdlib.h>
#include <time.h>

enum { TICKS = 600 };

static double processor_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void *one, const void *other) {
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

static double ranked(double *times, int rank) {
    qsort(times, TICKS, sizeof *times, compare);
    return times[rank];
}

int main(int count, char **words) {
    static double ticks[TICKS], frames[TICKS], both[TICKS];
    wu_problems problems = {0};
    wu_draw_list list = {0};
    wu_game *game = wu_game_open(
        &(wu_game_desc){count > 1 ? words[1] : ".", .scene = count > 2 ? words[2] : NULL},
        &problems);
    bool well = game != NULL;
    if (well) wu_world_draw(game->world, WU_ONE, &list);
    for (int tick = 0; well && tick < TICKS; tick++) {
        double start = processor_milliseconds();
        well = wu_game_step(game, &(wu_input){0}, &problems);
        ticks[tick] = processor_milliseconds() - start;
        wu_world_draw(game->world, WU_ONE, &list);
        both[tick] = processor_milliseconds() - start;
        frames[tick] = both[tick] - ticks[tick];
    }
    if (well)
        printf("%.4f %.4f %.3f %d\n", ranked(ticks, TICKS / 2), ranked(frames, TICKS / 2),
               ranked(both, TICKS - 1), list.space.instances.count);
    wu_problems_print(&problems, stderr);
    wu_problems_free(&problems);
    wu_draw_list_free(&list);
    wu_game_close(game);
    return !well;
}
