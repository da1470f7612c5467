// What a game may ask of a generator about places whose chunks are not loaded.
#include "blocks/land/making/workpiece.h"

#include <stdlib.h>

enum { START_RINGS = 64, MOST_START_CHUNKS = 256, CLEARING = 1, MOST_SQUARE_RINGS = 32 };

wu_column wu_column_at(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z) {
    wu_land_survey survey = wu_survey_land(generator, seed, wu_plot_around(x, z, 0));
    wu_column column;
    wu_survey_column(&survey, x, z, &column);
    free(survey.sites.items);
    return column;
}

wu_name wu_biome_at(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z) {
    int biome = wu_column_at(generator, seed, x, z).biome;
    return biome < 0 ? NULL : wu_rule_name(generator->biomes, biome);
}

int wu_ground_at(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z) {
    wu_land_survey survey = wu_survey_land(generator, seed, wu_plot_around(x, z, 0));
    int ground = wu_survey_ground(&survey, x, z);
    free(survey.sites.items);
    return ground;
}

bool wu_field_at(const wu_generator *generator, uint64_t seed, wu_name field, int64_t x, int64_t z,
                 double *value) {
    int index = wu_equal(field, "slope") ? WU_SLOPE : wu_rule_named(generator->fields, field);
    if (index >= 0) *value = wu_column_at(generator, seed, x, z).values[index];
    return index >= 0;
}

// Goes round the square that lies `ring` steps from the origin; false after its last point.
static bool on_ring(int64_t ring, int64_t number, int64_t *x, int64_t *z) {
    if (number >= wu_max(8 * ring, 1)) return false;
    int64_t side = wu_max(2 * ring, 1);
    wu_plot spot =
        wu_move_plot(wu_plot_around(number % side - ring, ring, 0), (int)(number / side), 0, 0);
    *x = spot.least_x;
    *z = spot.least_z;
    return true;
}

bool wu_nearest_structure(const wu_generator *generator, uint64_t seed, wu_name kind, int64_t x,
                          int64_t z, int64_t within, wu_vec *at) {
    int index = wu_rule_named(generator->structures, kind);
    if (index < 0) return false;
    int64_t side = ((const wu_structure *)wu_rule_at(generator->structures, index))->every, u, v;
    within = wu_clamp(within, 0, side * MOST_SQUARE_RINGS);
    int64_t best = within * within + 1;
    // Nothing in a ring is nearer than the rings inside it are wide.
    for (int64_t ring = 0; ring < 2 || (ring - 1) * side * (ring - 1) * side < best; ring++) {
        for (int64_t i = 0; on_ring(ring, i, &u, &v); i++) {
            wu_land_site site;
            if (!wu_site_in(generator, seed, index, wu_divide_down(x, side) + u,
                            wu_divide_down(z, side) + v, &site))
                continue;
            int64_t across = site.standing.at.x - x, along = site.standing.at.z - z;
            if (across * across + along * along >= best) continue;
            best = across * across + along * along;
            *at = wu_floor_of(site.standing.at);
        }
    }
    return best <= within * within;
}

// The y of the feet of one who stands on top of a column, on something solid; or -1.
static int footing(const wu_generator *generator, const wu_made_chunk *chunk, int64_t x,
                   int64_t z) {
    const wu_cube_kind *kinds = ((const wu_cubes *)generator->cubes->data)->kinds;
    for (int y = generator->height; y > 0; y--) {
        const wu_cube_kind *below = &kinds[chunk->cells[wu_cube_index(x, y - 1, z)]];
        if (below->liquid) return -1;
        if (below->solid) return y;
    }
    return -1;
}

static bool is_clearing(const wu_generator *generator, const wu_made_chunk *chunk,
                        wu_cube_place at) {
    wu_plot around = wu_plot_around(at.x, at.z, CLEARING);
    for (int64_t z = around.least_z; z <= around.most_z; z++)
        for (int64_t x = around.least_x; x <= around.most_x; x++)
            if (footing(generator, chunk, x, z) != at.y) return false;
    for (int i = 0; i < chunk->prefabs.count; i++) {
        wu_cube_place taken = wu_cube_place_of(chunk->prefabs.items[i].at);
        if (wu_plots_meet(around, wu_plot_around(taken.x, taken.z, 0))) return false;
    }
    return at.y > 0;
}

// Looks at the chunk itself, since trees and scripts may be in the way. It takes the clearing that
// is nearest to the place.
static bool start_in_chunk(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z,
                           wu_made_chunk *chunk, wu_vec *feet) {
    wu_chunk_key key = wu_chunk_key_of(x, z);
    wu_problems ignored = {0}; // they are told when the chunk is loaded
    wu_make_chunk(generator, seed, key.x, key.z, chunk, &ignored);
    wu_problems_free(&ignored);
    int64_t u, v;
    for (int64_t ring = 0; ring < WU_LAND_SIDE; ring++) {
        for (int64_t i = 0; on_ring(ring, i, &u, &v); i++) {
            int64_t across = x + u - key.x * WU_LAND_SIDE, along = z + v - key.z * WU_LAND_SIDE;
            if (wu_min(across, along) < CLEARING ||
                wu_max(across, along) >= WU_LAND_SIDE - CLEARING)
                continue;
            wu_cube_place at = {x + u, footing(generator, chunk, x + u, z + v), z + v};
            if (!is_clearing(generator, chunk, at)) continue;
            wu_column column = wu_column_at(generator, seed, at.x, at.z);
            bool is_aloft = at.y != column.ground && !generator->script; // on a tree or a roof
            if (is_aloft || !wu_suits(&generator->start, &column)) continue;
            *feet = wu_floor_of(at);
            return true;
        }
    }
    return false;
}

bool wu_find_start(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z, wu_vec *at) {
    wu_made_chunk chunk = {wu_alloc(sizeof(wu_cube) * WU_LAND_LAYER * WU_TALLEST_LAND)};
    bool found = false;
    int64_t u, v;
    int chunks_left = MOST_START_CHUNKS;
    // The strides grow, so that a wide sea is soon crossed.
    for (int64_t ring = 0; ring < START_RINGS && !found && chunks_left; ring++) {
        int64_t stride = WU_LAND_SIDE + ring;
        for (int64_t i = 0; !found && chunks_left && on_ring(ring, i, &u, &v); i++) {
            wu_column column = wu_column_at(generator, seed, x + u * stride, z + v * stride);
            bool is_wet = generator->ground >= 0 && column.ground < generator->sea.level;
            if (is_wet || !wu_suits(&generator->start, &column)) continue;
            chunks_left--;
            found = start_in_chunk(generator, seed, x + u * stride, z + v * stride, &chunk, at);
        }
    }
    free(chunk.cells);
    free(chunk.prefabs.items);
    return found;
}
