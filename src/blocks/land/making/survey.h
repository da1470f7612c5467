// The lie of the land before any cube is set: fields, ground, biomes and the sites of structures.
#ifndef WU_BLOCKS_LAND_MAKING_SURVEY_H
#define WU_BLOCKS_LAND_MAKING_SURVEY_H

#include "blocks/land/making/rules.h"

// Where a shape is built.
typedef struct {
    int shape, quarters;
    wu_cube_place at;
    uint64_t seed; // for its parts and chances
} wu_standing;

typedef struct {
    int kind; // among the structures
    wu_standing standing;
    wu_plot plot;
} wu_land_site;

// It knows the sites that bear on some area, and answers for that area alone. With none, it tells
// of the land as it would be without structures.
typedef struct {
    const wu_generator *generator;
    uint64_t seed;
    WU_ARRAY(wu_land_site) sites;
} wu_land_survey;

typedef struct {
    int ground;
    int biome; // -1 if the generator has none
    double values[WU_SLOPE + 1];
} wu_column;

// Release it with free(survey.sites.items).
wu_land_survey wu_survey_land(const wu_generator *generator, uint64_t seed, wu_plot area);
// The site in one of the squares that a kind of structure divides the land into.
bool wu_site_in(const wu_generator *generator, uint64_t seed, int kind, int64_t x, int64_t z,
                wu_land_site *site);
// Whether the plot touches a structure's own.
bool wu_is_built_on(const wu_land_survey *survey, wu_plot plot);

int wu_survey_ground(const wu_land_survey *survey, int64_t x, int64_t z);
void wu_survey_column(const wu_land_survey *survey, int64_t x, int64_t z, wu_column *column);
// The same for a whole chunk, whose columns go as the cells of a layer do.
void wu_survey_chunk(const wu_land_survey *survey, int64_t x, int64_t z, wu_column *columns);
// One column, by a survey of its own.
wu_column wu_column_at(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z);

static inline double wu_amount_of(const wu_link *amount, const double *values) {
    return amount->name ? values[amount->index] : amount->number;
}

bool wu_column_fits(wu_list where, const wu_column *column);

static inline bool wu_suits(const wu_habitat *habitat, const wu_column *column) {
    return wu_links_allow(habitat->biomes, column->biome) && wu_column_fits(habitat->where, column);
}

#endif
