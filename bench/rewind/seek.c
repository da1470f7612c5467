// Plays a game for ten minutes, then seeks the ticks that are farthest from any snapshot. Prints
// the worst seek in milliseconds of processor time, and the most megabytes that the process has
// held. The arguments are the game, and the scene to play in.
#include "base/hash.h"
#include "play/play.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Holds some of the game's actions for a third of a second at a time, but never pauses it.
static bool wander(wu_play *play, uint64_t *hashes) {
    wu_random random = {.seed = 1};
    wu_input input = {0};
    for (int tick = 0; tick < WU_RECENT_TICKS; tick++) {
        for (int action = 0; tick % 20 == 0 && action < WU_MOST_ACTIONS; action++)
            input.amounts[0][action] = wu_random_below(&random, 3) ? 0 : WU_FULL;
        input.amounts[0][WU_MENU] = 0;
        if (!wu_play_step(play, &input)) return false;
        hashes[tick + 1] = wu_game_hash(play->game);
    }
    return true;
}

// From the latest to the earliest, so that no seek is helped by the snapshots that another left.
// Negative if a tick came back with another hash.
static double worst_seek(wu_play *play, const uint64_t *hashes) {
    double worst = 0;
    int64_t tick = WU_RECENT_TICKS;
    for (int index = play->history.moments.count - 1; index >= 0 && tick > 0; index--) {
        int64_t next = play->history.moments.items[index].tick - 1;
        double start = processor_seconds();
        wu_play_seek(play, tick);
        worst = fmax(worst, processor_seconds() - start);
        if (wu_game_hash(play->game) != hashes[tick]) return -1;
        tick = next;
    }
    return worst;
}

int main(int count, char **words) {
    static uint64_t hashes[WU_RECENT_TICKS + 1];
    wu_play_desc desc = {{count > 1 ? words[1] : ".", .scene = count > 2 ? words[2] : NULL,
                          .add_blocks = wu_add_importers},
                         .ticks = -1,
                         .clock = processor_seconds};
    wu_problems problems = {0};
    wu_play play;
    double worst = -1;
    if (wu_play_open(&play, &desc, &problems) && wander(&play, hashes))
        worst = worst_seek(&play, hashes);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (worst >= 0) printf("%.3f %.1f\n", worst * 1000, (double)usage.ru_maxrss / 1024);
    else if (!problems.errors) fputs("a tick came back with another hash\n", stderr);
    wu_problems_print(&problems, stderr);
    wu_problems_free(&problems);
    wu_play_close(&play);
    return worst >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
