// Crosses so many chunks while editing and saving, and comes back: half of the way in the same run,
// where the edits come from the scratch log, and half in a new one, where they come from the world
// file. The arguments are the game, a folder for saves, and the number of chunks.
//
// Prints how many chunks were found as they were left; the most megabytes held after a tenth of the
// way out, and at the end; the median and the longest tick in milliseconds of processor time; and
// the milliseconds that the second run took to open and load.
#include "logic/blackboard.h"
#include "platform/threads.h"
#include "play/play.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { BINS = 2000, BINS_A_MILLISECOND = 100 };

typedef struct {
    wu_play play;
    wu_play_desc desc;
    wu_problems problems;
    int chunks;
    double longest, early_megabytes;
    int64_t ticks, bins[BINS]; // how many ticks took how long
} crossing;

static double processor_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double most_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static wu_value value_of(const crossing *trip, const char *name) {
    wu_world *world = trip->play.game->world;
    return wu_recall(world, wu_game_entity(world), wu_intern(wu_world_registry(world), name));
}

static bool command(crossing *trip, const char *line) {
    wu_buffer reply = {0};
    bool well = wu_play_command(&trip->play, line, &reply);
    if (!well) fprintf(stderr, "%s\n", reply.bytes);
    free(reply.bytes);
    return well;
}

static bool travel(crossing *trip, const char *way, int goal) {
    char line[200];
    snprintf(
        line, sizeof line,
        "local b = game.blackboard b.chunks, b.goal, b.has_arrived = %d, %d, nil world.find('player'):send('%s')",
        trip->chunks, goal, way);
    bool well = command(trip, line);
    while (well && !value_of(trip, "has_arrived").sort) {
        double start = processor_milliseconds();
        well = wu_play_step(&trip->play, &(wu_input){0});
        double taken = processor_milliseconds() - start;
        trip->longest = fmax(trip->longest, taken);
        trip->bins[(int)fmin(taken * BINS_A_MILLISECOND, BINS - 1)]++;
        trip->ticks++;
        if (trip->early_megabytes == 0 && value_of(trip, "chunk").number * 10 >= trip->chunks)
            trip->early_megabytes = most_megabytes();
    }
    return well;
}

static double median_tick(const crossing *trip) {
    int bin = 0;
    for (int64_t seen = trip->bins[0]; seen * 2 < trip->ticks; seen += trip->bins[bin]) bin++;
    return (bin + 0.5) / BINS_A_MILLISECOND;
}

static bool go_on_in_a_new_run(crossing *trip) {
    wu_play_close(&trip->play);
    return wu_play_open(&trip->play, &trip->desc, &trip->problems) &&
           command(trip, "game:load()") && wu_play_step(&trip->play, &(wu_input){0});
}

int main(int count, char **words) {
    static crossing trip;
    if (count != 4) {
        fprintf(stderr, "usage: bench_land GAME SAVES CHUNKS\n");
        return 2;
    }
    trip.chunks = (int)strtol(words[3], NULL, 10);
    trip.desc = (wu_play_desc){
        {words[1]}, .save_folder = words[2], .ticks = -1, .storage.threads = &wu_system_threads};
    bool well = wu_play_open(&trip.play, &trip.desc, &trip.problems) &&
                travel(&trip, "out", trip.chunks) && travel(&trip, "back", trip.chunks / 2);
    double start = processor_milliseconds();
    well = well && go_on_in_a_new_run(&trip);
    double opening = processor_milliseconds() - start;
    well = well && travel(&trip, "back", 0);
    if (well)
        printf("%.0f %.1f %.1f %.2f %.2f %.0f\n", value_of(&trip, "found").number,
               trip.early_megabytes, most_megabytes(), median_tick(&trip), trip.longest, opening);
    wu_play_close(&trip.play);
    wu_problems_print(&trip.problems, stderr);
    well = well && !trip.problems.count;
    wu_problems_free(&trip.problems);
    return !well;
}
