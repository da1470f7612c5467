// What the ground is made of: strata, the sea above them, and veins within.
#include "blocks/land/making/workpiece.h"

enum { VEIN_REACH = 7 }; // from where it starts, so that only neighbouring chunks matter

static int whole_amount(const wu_link *amount, const wu_column *column) {
    double value = wu_amount_of(amount, column->values);
    return value < 0 ? 0 : value > WU_TALLEST_LAND ? WU_TALLEST_LAND : (int)value;
}

// Fills down from below `top`, and gives the y of the lowest cube that is filled by then.
static int lay_strata(wu_list strata, const wu_column *column, int top, wu_cube *cells,
                      ptrdiff_t stride) {
    for (const wu_stratum *stratum = strata.items; strata.count-- && top > 0; stratum++) {
        if (!wu_column_fits(stratum->where, column)) continue;
        int bottom = top - (stratum->depth.given ? whole_amount(&stratum->depth, column) : 1);
        if (stratum->down_to.given) bottom = whole_amount(&stratum->down_to, column);
        while (top > bottom && top > 0) cells[--top * stride] = (wu_cube)stratum->cube.index;
    }
    return top;
}

void wu_lay_column(const wu_generator *generator, const wu_column *column, wu_cube *cells,
                   int stride) {
    static const wu_biome no_biome;
    const wu_biome *biome =
        column->biome < 0 ? &no_biome : wu_rule_at(generator->biomes, column->biome);
    const wu_stratum *strata = generator->strata.items;
    int top = lay_strata(biome->strata, column, column->ground, cells, stride);
    top = lay_strata(generator->strata, column, top, cells, stride);
    for (ptrdiff_t y = 0; y < top; y++)
        cells[y * stride] = (wu_cube)strata[generator->strata.count - 1].cube.index;
    for (ptrdiff_t y = column->ground; y < generator->sea.level; y++) {
        bool is_surface = y == generator->sea.level - 1 && biome->sea_surface.given;
        cells[y * stride] =
            (wu_cube)(is_surface ? biome->sea_surface.index : generator->sea.cube.index);
    }
}

static int64_t stray(int64_t from, int64_t start, int step) {
    return wu_clamp(from + step, start - VEIN_REACH, start + VEIN_REACH);
}

// A vein is the trail of a random walk.
static void lay_vein(wu_workpiece *work, const wu_vein *vein, wu_cube_place start, uint64_t seed) {
    static const int steps[6][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                    {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    int64_t reach = wu_min(vein->size, VEIN_REACH);
    if (!wu_plots_meet(work->plot, wu_plot_around(start.x, start.z, reach))) return;
    wu_cube_place at = start;
    for (int i = 0; i < vein->size; i++) {
        wu_cube *cell = wu_workpiece_cell(work, at);
        if (cell && wu_links_allow(vein->in, *cell) &&
            wu_suits(&vein->habitat, &work->columns[wu_cube_index(at.x, 0, at.z)]))
            *cell = (wu_cube)vein->cube.index;
        const int *step = steps[wu_luck_at(seed, i, 0) % 6];
        at = (wu_cube_place){stray(at.x, start.x, step[0]),
                             wu_clamp(at.y + step[1], vein->from, vein->below - 1),
                             stray(at.z, start.z, step[2])};
    }
}

// Those that start in the chunk with this least corner.
static void lay_veins_from(wu_workpiece *work, const wu_vein *vein, int64_t x, int64_t z) {
    wu_random random = wu_random_at(wu_hash_mix(work->survey.seed, ~vein->head.salt), x, z);
    int count = (int)vein->per_chunk;
    count += wu_happens(&random, vein->per_chunk - count);
    for (int i = 0; i < count; i++) {
        uint64_t luck = wu_random_next(&random);
        wu_cube_place start = {x + (int64_t)(luck & 15),
                               vein->from + (int64_t)(luck >> 8) % (vein->below - vein->from),
                               z + (int64_t)(luck >> 4 & 15)};
        lay_vein(work, vein, start, luck);
    }
}

void wu_lay_veins(wu_workpiece *work) {
    for (int i = 0; i < work->generator->veins.count; i++)
        for (int64_t z = -WU_LAND_SIDE; z <= WU_LAND_SIDE; z += WU_LAND_SIDE)
            for (int64_t x = -WU_LAND_SIDE; x <= WU_LAND_SIDE; x += WU_LAND_SIDE)
                lay_veins_from(work, wu_rule_at(work->generator->veins, i), work->plot.least_x + x,
                               work->plot.least_z + z);
}
