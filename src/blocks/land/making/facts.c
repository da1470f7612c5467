// The figures come from columns spread around the origin, with the seed 0.
#include "blocks/land/making/facts.h"

#include "blocks/land/making/survey.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 64, COLUMNS = SIDE * SIDE, STRIDE = 127, SQUARES = 12 };

static json_t *rounded(double value) {
    return wu_json_number(floor(value * 100 + 0.5) / 100);
}

static int compare_values(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

// The least, the quartiles and the most.
static json_t *spread_of(const wu_column *columns, int field) {
    double values[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) values[i] = columns[i].values[field];
    qsort(values, COLUMNS, sizeof *values, compare_values);
    json_t *spread = json_array();
    for (int i = 0; i <= 4; i++)
        json_array_append_new(spread, rounded(values[(COLUMNS - 1) * i / 4]));
    return spread;
}

static json_t *count_per_square_kilometre(const wu_generator *generator, int kind) {
    double side = ((const wu_structure *)wu_rule_at(generator->structures, kind))->every * SQUARES;
    int count = 0;
    wu_land_site site;
    for (int i = 0; i < SQUARES * SQUARES; i++)
        count += wu_site_in(generator, 0, kind, i % SQUARES - SQUARES / 2,
                            i / SQUARES - SQUARES / 2, &site);
    return rounded(count * 1e6 / (side * side));
}

void wu_describe_generator(const void *data, json_t *facts) {
    const wu_generator *generator = data;
    wu_column *columns = wu_alloc(sizeof *columns * COLUMNS);
    int counts[WU_MOST_LAND_RULES] = {0}, wet = 0;
    for (int64_t i = 0; i < COLUMNS; i++) {
        wu_survey_column(&(wu_land_survey){generator}, (i % SIDE - SIDE / 2) * STRIDE,
                         (i / SIDE - SIDE / 2) * STRIDE, &columns[i]);
        wet += columns[i].ground < generator->sea.level;
        if (columns[i].biome >= 0) counts[columns[i].biome]++;
    }
    json_t *biomes = json_object(), *fields = json_object(), *structures = json_object();
    for (int i = 0; i < generator->biomes.count; i++)
        json_object_set_new(biomes, wu_rule_name(generator->biomes, i),
                            rounded(100.0 * counts[i] / COLUMNS));
    for (int i = 0; i < generator->fields.count; i++)
        json_object_set_new(fields, wu_rule_name(generator->fields, i), spread_of(columns, i));
    for (int i = 0; i < generator->structures.count; i++)
        json_object_set_new(structures, wu_rule_name(generator->structures, i),
                            count_per_square_kilometre(generator, i));
    json_object_update_new(facts, json_pack("{sisosososo}", "height", generator->height,
                                            "percent_under_water", rounded(100.0 * wet / COLUMNS),
                                            "percent_by_biome", biomes, "field_quartiles", fields,
                                            "structures_per_square_kilometre", structures));
    free(columns);
}
