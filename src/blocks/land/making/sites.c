// Where structures stand. Each kind divides the land into squares, and a square tries a few places
// that keep the structure inside it. So a chunk need only ask the squares that it touches.
#include "blocks/land/making/survey.h"

enum { TRIES = 8 };

// One try, as far as it follows from chance alone.
static wu_land_site propose(const wu_generator *generator, int kind, int64_t x, int64_t z,
                            wu_random *random) {
    const wu_structure *structure = wu_rule_at(generator->structures, kind);
    uint64_t room = (uint64_t)(structure->every - 2 * structure->reach);
    wu_standing standing = {wu_pick_link(structure->shape, random)};
    standing.quarters = (int)wu_random_below(random, structure->turns ? 4 : 1);
    standing.at.x =
        x * structure->every + structure->reach + (int64_t)wu_random_below(random, room);
    standing.at.z =
        z * structure->every + structure->reach + (int64_t)wu_random_below(random, room);
    standing.seed = wu_random_next(random);
    const wu_land_shape *shape = wu_rule_at(generator->shapes, standing.shape);
    return (wu_land_site){
        kind, standing, wu_move_plot(shape->plot, standing.quarters, standing.at.x, standing.at.z)};
}

static wu_plot surroundings(const wu_generator *generator, const wu_land_site *site) {
    const wu_structure *structure = wu_rule_at(generator->structures, site->kind);
    return wu_widen_plot(site->plot, structure->blend);
}

// Whether the ground will do; if so, the site gets its height.
static bool settle(const wu_land_survey *bare, wu_land_site *site) {
    const wu_generator *generator = bare->generator;
    const wu_structure *structure = wu_rule_at(generator->structures, site->kind);
    wu_column middle;
    wu_survey_column(bare, site->standing.at.x, site->standing.at.z, &middle);
    if (middle.ground < generator->sea.level || !wu_suits(&structure->habitat, &middle))
        return false;
    for (int corner = 0; corner < 4; corner++) {
        int ground = wu_survey_ground(bare, corner & 1 ? site->plot.most_x : site->plot.least_x,
                                      corner & 2 ? site->plot.most_z : site->plot.least_z);
        if (ground < generator->sea.level || wu_abs(ground - middle.ground) > structure->unevenness)
            return false;
    }
    site->standing.at.y = middle.ground;
    return true;
}

// The site that a square would have if there were no other kinds, if it bears on the area.
static bool claim(const wu_land_survey *bare, int kind, int64_t x, int64_t z, wu_plot area,
                  wu_land_site *site) {
    const wu_structure *structure = wu_rule_at(bare->generator->structures, kind);
    wu_random random = wu_random_at(wu_hash_mix(~bare->seed, structure->head.salt), x, z);
    if (!wu_happens(&random, structure->chance)) return false;
    wu_land_site tries[TRIES];
    int count = 0; // later tries cannot matter here, and asking the ground is what costs
    for (int i = 0; i < TRIES; i++) {
        tries[i] = propose(bare->generator, kind, x, z, &random);
        if (wu_plots_meet(surroundings(bare->generator, &tries[i]), area)) count = i + 1;
    }
    for (int i = 0; i < count; i++) {
        *site = tries[i];
        if (settle(bare, site)) return wu_plots_meet(surroundings(bare->generator, site), area);
    }
    return false;
}

static wu_plot squares_of(const wu_generator *generator, int kind, wu_plot area) {
    int64_t side = ((const wu_structure *)wu_rule_at(generator->structures, kind))->every;
    return (wu_plot){wu_divide_down(area.least_x, side), wu_divide_down(area.least_z, side),
                     wu_divide_down(area.most_x, side), wu_divide_down(area.most_z, side)};
}

// It gives way even to a claim that gives way in turn, which keeps the question local.
static bool gives_way(const wu_land_survey *bare, const wu_land_site *site) {
    wu_plot area = surroundings(bare->generator, site);
    wu_land_site other;
    for (int kind = 0; kind < site->kind; kind++) {
        wu_plot squares = squares_of(bare->generator, kind, area);
        for (int64_t z = squares.least_z; z <= squares.most_z; z++)
            for (int64_t x = squares.least_x; x <= squares.most_x; x++)
                if (claim(bare, kind, x, z, area, &other)) return true;
    }
    return false;
}

bool wu_site_in(const wu_generator *generator, uint64_t seed, int kind, int64_t x, int64_t z,
                wu_land_site *site) {
    wu_land_survey bare = {generator, seed};
    return claim(&bare, kind, x, z, wu_plot_around(0, 0, INT64_MAX), site) &&
           !gives_way(&bare, site);
}

wu_land_survey wu_survey_land(const wu_generator *generator, uint64_t seed, wu_plot area) {
    wu_land_survey bare = {generator, seed}, survey = bare;
    wu_land_site site;
    area = wu_widen_plot(area, 1); // a slope looks at the neighbours
    for (int kind = 0; kind < generator->structures.count; kind++) {
        wu_plot squares = squares_of(generator, kind, area);
        for (int64_t z = squares.least_z; z <= squares.most_z; z++)
            for (int64_t x = squares.least_x; x <= squares.most_x; x++)
                if (claim(&bare, kind, x, z, area, &site) && !gives_way(&bare, &site))
                    *WU_PUSH(&survey.sites) = site;
    }
    return survey;
}

bool wu_is_built_on(const wu_land_survey *survey, wu_plot plot) {
    for (int i = 0; i < survey->sites.count; i++)
        if (wu_plots_meet(survey->sites.items[i].plot, plot)) return true;
    return false;
}
