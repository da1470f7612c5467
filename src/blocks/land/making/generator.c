// The kind of file, and the order in which a chunk is made.
#include "blocks/land/making/facts.h"
#include "blocks/land/making/workpiece.h"
#include "blocks/stock.h"

#include <stdlib.h>

const wu_type wu_generator_type = {WU_ASSET("generator")};

const wu_asset *wu_generator_cubes(const wu_generator *generator) {
    return generator->cubes;
}

int wu_generator_height(const wu_generator *generator) {
    return generator->height;
}

bool wu_make_chunk(const wu_generator *generator, uint64_t seed, int64_t x, int64_t z,
                   wu_made_chunk *chunk, wu_problems *problems) {
    wu_workpiece *work = wu_alloc(sizeof *work);
    work->generator = generator;
    work->made = chunk;
    work->plot = wu_move_plot((wu_plot){0, 0, WU_LAND_SIDE - 1, WU_LAND_SIDE - 1}, 0,
                              x * WU_LAND_SIDE, z * WU_LAND_SIDE);
    // A shape that reaches in from outside keeps clear of structures that are further out still.
    work->survey = wu_survey_land(generator, seed,
                                  wu_widen_plot(work->plot, (int64_t)2 * WU_WIDEST_SCATTERED));
    chunk->prefabs.count = 0;
    memset(chunk->cells, 0, sizeof(wu_cube) * WU_LAND_LAYER * (size_t)generator->height);
    wu_survey_chunk(&work->survey, work->plot.least_x, work->plot.least_z, work->columns);
    for (int i = 0; i < WU_LAND_LAYER; i++)
        wu_lay_column(generator, &work->columns[i], chunk->cells + i, WU_LAND_LAYER);
    wu_lay_veins(work);
    wu_scatter_over(work);
    for (int i = 0; i < work->survey.sites.count; i++) {
        const wu_land_site *site = &work->survey.sites.items[i];
        wu_build_shape(work, site->standing, wu_rule_name(generator->structures, site->kind));
    }
    bool made = !generator->script || wu_run_chunk_script(work, problems);
    free(work->survey.sites.items);
    free(work);
    return made;
}

static void declare_names(wu_registry *registry, const char *family, wu_list table) {
    for (int i = 0; i < table.count; i++) wu_declare(registry, family, wu_rule_name(table, i));
}

static const void *load_generator(wu_loader *loader) {
    wu_node root;
    wu_generator *generator = wu_load_described(loader, &wu_generator_file_type, &root);
    if (!generator) return NULL;
    int errors = loader->reader.problems->errors;
    generator->catalogue = loader->reader.catalogue;
    wu_link_generator(&loader->reader, &root, generator);
    wu_registry *registry = loader->reader.registry;
    declare_names(registry, WU_BIOME_NAMES, generator->biomes);
    declare_names(registry, WU_STRUCTURE_NAMES, generator->structures);
    declare_names(registry, WU_LAND_FIELD_NAMES, generator->fields);
    wu_declare(registry, WU_LAND_FIELD_NAMES, wu_intern(registry, "slope"));
    return loader->reader.problems->errors == errors ? generator : NULL;
}

// Most mistakes in a script show in any chunk.
static void try_script(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_generator *generator = data;
    if (!generator->script) return;
    wu_made_chunk chunk = {wu_alloc(sizeof(wu_cube) * WU_LAND_LAYER * WU_TALLEST_LAND)};
    wu_make_chunk(generator, 0, 0, 0, &chunk, problems);
    free(chunk.cells);
    free(chunk.prefabs.items);
}

void wu_add_generators(wu_registry *registry) {
    static const wu_asset_kind kind = {"generator",
                                       "generator",
                                       {".generator.json"},
                                       .load = load_generator,
                                       .describe = wu_describe_generator,
                                       .type = &wu_generator_file_type,
                                       .review = try_script};
    wu_add_asset_kind(registry, &kind);
}
