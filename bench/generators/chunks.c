// Makes 4,096 chunks with a generator, near the origin and 10^9 cubes from it. Prints the
// microseconds that one takes on average and at worst, and a hash of all their cells.
// usage: bench_chunks FOLDER GENERATOR
#include "play/project.h"

#include "base/hash.h"
#include "blocks/land/land.h"
#include "blocks/land/making/generator.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 64, FAR_CHUNKS = 1000000000 / WU_LAND_SIDE };

// Of the processor, so that other programs disturb it less.
static double microseconds_used(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void measure(const wu_generator *generator, int64_t from, wu_problems *problems) {
    static wu_cube cells[WU_LAND_LAYER * WU_TALLEST_LAND];
    wu_made_chunk chunk = {cells};
    double total = 0, worst = 0;
    uint64_t hash = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        double start = microseconds_used();
        wu_make_chunk(generator, 1, from + i % SIDE, from + i / SIDE, &chunk, problems);
        double taken = microseconds_used() - start;
        total += taken;
        if (taken > worst) worst = taken;
        hash = wu_hash_mix(hash, wu_hash_bytes(cells, sizeof cells));
    }
    free(chunk.prefabs.items);
    printf("from %" PRId64 " m: mean %.0f us, worst %.0f us, hash %016" PRIx64 "\n",
           from * WU_LAND_SIDE, total / (SIDE * SIDE), worst, hash);
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    wu_project project;
    wu_problems problems = {0};
    const wu_asset *asset =
        wu_project_open(&project, arguments[1], NULL, &problems)
            ? wu_load(project.catalogue, arguments[2], "generator", (wu_place){0}, &problems)
            : NULL;
    if (asset) measure(asset->data, 0, &problems);
    if (asset) measure(asset->data, FAR_CHUNKS, &problems);
    wu_problems_print(&problems, stderr);
    int status = problems.errors > 0;
    wu_problems_free(&problems);
    wu_project_close(&project);
    return status;
}
