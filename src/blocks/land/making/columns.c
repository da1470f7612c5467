// Works out fields, and from them the ground and the biome. Doubles are only added, multiplied,
// divided, rounded and rooted here, all of which IEEE 754 defines exactly.
#include "blocks/land/making/survey.h"

#include <math.h>

static double within(double value, double least, double most) {
    return value > most ? most : value >= least ? value : least;
}

static double along_curve(wu_list curve, double value) {
    const wu_vec *points = curve.items;
    int next = 0;
    while (next < curve.count && wu_to_double(points[next].x) <= value) next++;
    if (next == 0 || next == curve.count) return wu_to_double(points[next ? next - 1 : 0].y);
    wu_vec from = points[next - 1], to = points[next];
    double part = (value - wu_to_double(from.x)) / wu_to_double(to.x - from.x);
    return wu_to_double(from.y) + part * wu_to_double(to.y - from.y);
}

static double terraced(const wu_land_field *field, double value) {
    double steps = value / field->terraces, whole = floor(steps);
    double rise = steps - whole - field->steepness;
    return (rise > 0 ? whole + rise / (1 - field->steepness) : whole) * field->terraces;
}

static double work_out(const wu_land_field *field, uint64_t seed, int64_t x, int64_t z,
                       const double *values) {
    const wu_link *times = field->times.items, *plus = field->plus.items;
    double value = wu_amount_of(&field->from, values);
    bool is_muted = false; // noise is what costs
    for (int i = 0; i < field->times.count; i++) is_muted |= wu_amount_of(&times[i], values) == 0;
    if (field->has_noise && !is_muted)
        value = wu_noise_at(&field->noise, wu_hash_mix(seed, field->head.salt), wu_whole(x),
                            wu_whole(z));
    if (field->distance) value = sqrt((double)x * (double)x + (double)z * (double)z);
    if (field->curve.count) value = along_curve(field->curve, value);
    for (int i = 0; i < field->times.count; i++) value *= wu_amount_of(&times[i], values);
    for (int i = 0; i < field->plus.count; i++) value += wu_amount_of(&plus[i], values);
    if (field->terraces > 0) value = terraced(field, value);
    if (field->at_least.given)
        value = within(value, wu_amount_of(&field->at_least, values), HUGE_VAL);
    if (field->at_most.given)
        value = within(value, -HUGE_VAL, wu_amount_of(&field->at_most, values));
    return within(value, -WU_HUGE_FIELD, WU_HUGE_FIELD);
}

static double levelled(const wu_land_survey *survey, const wu_land_site *site, int64_t x, int64_t z,
                       double ground) {
    const wu_structure *structure = wu_rule_at(survey->generator->structures, site->kind);
    int64_t across = x - wu_clamp(x, site->plot.least_x, site->plot.most_x);
    int64_t along = z - wu_clamp(z, site->plot.least_z, site->plot.most_z);
    if (wu_max(wu_abs(across), wu_abs(along)) > structure->blend) return ground;
    double part = sqrt((double)(across * across + along * along)) / (structure->blend + 1);
    double level = (double)site->standing.at.y + 0.5;
    return part < 1 ? level + (ground - level) * part * part * (3 - 2 * part) : ground;
}

// Works out the first `count` fields, which must include the ground's.
static int measure(const wu_land_survey *survey, int64_t x, int64_t z, int count, double *values) {
    const wu_generator *generator = survey->generator;
    for (int i = 0; i < count; i++)
        values[i] = work_out(wu_rule_at(generator->fields, i), survey->seed, x, z, values);
    if (generator->ground < 0) return 0;
    double ground = values[generator->ground];
    for (int i = 0; i < survey->sites.count; i++)
        ground = levelled(survey, &survey->sites.items[i], x, z, ground);
    int whole = (int)within(ground, 0, generator->height);
    values[generator->ground] = whole;
    return whole;
}

int wu_survey_ground(const wu_land_survey *survey, int64_t x, int64_t z) {
    double values[WU_MOST_LAND_FIELDS];
    return measure(survey, x, z, survey->generator->ground + 1, values);
}

bool wu_column_fits(wu_list where, const wu_column *column) {
    for (int i = 0; i < where.count; i++) {
        const wu_bound *bound = wu_rule_at(where, i);
        double value = column->values[bound->field.index];
        if (value < bound->from || value >= bound->below) return false;
    }
    return true;
}

static const int sides[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

// The slope is the greatest drop to a neighbour, so the lip of a cliff has it and its foot has not.
static void classify(const wu_generator *generator, wu_column *column, int64_t lowest_neighbour) {
    column->values[WU_SLOPE] = (double)wu_max(column->ground - lowest_neighbour, 0);
    column->biome = -1;
    for (int i = 0; i < generator->biomes.count && column->biome < 0; i++)
        if (wu_column_fits(((const wu_biome *)wu_rule_at(generator->biomes, i))->where, column))
            column->biome = i;
}

void wu_survey_column(const wu_land_survey *survey, int64_t x, int64_t z, wu_column *column) {
    int64_t lowest = WU_TALLEST_LAND;
    column->ground = measure(survey, x, z, survey->generator->fields.count, column->values);
    for (int i = 0; i < 4; i++)
        lowest = wu_min(lowest, wu_survey_ground(survey, x + sides[i][0], z + sides[i][1]));
    classify(survey->generator, column, lowest);
}

void wu_survey_chunk(const wu_land_survey *survey, int64_t x, int64_t z, wu_column *columns) {
    for (int i = 0; i < WU_LAND_LAYER; i++)
        columns[i].ground = measure(survey, x + i % WU_LAND_SIDE, z + i / WU_LAND_SIDE,
                                    survey->generator->fields.count, columns[i].values);
    for (int i = 0; i < WU_LAND_LAYER; i++) {
        int64_t lowest = WU_TALLEST_LAND;
        for (int side = 0; side < 4; side++) {
            int u = i % WU_LAND_SIDE + sides[side][0], v = i / WU_LAND_SIDE + sides[side][1];
            bool is_inside = u >= 0 && v >= 0 && u < WU_LAND_SIDE && v < WU_LAND_SIDE;
            lowest = wu_min(lowest, is_inside ? columns[wu_cube_index(u, 0, v)].ground
                                              : wu_survey_ground(survey, x + u, z + v));
        }
        classify(survey->generator, &columns[i], lowest);
    }
}
