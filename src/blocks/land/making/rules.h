// A .generator.json as it is once read. Its parts name each other, and linking.c turns those names
// into indexes.
#ifndef WU_BLOCKS_LAND_MAKING_RULES_H
#define WU_BLOCKS_LAND_MAKING_RULES_H

#include "blocks/land/land.h"
#include "blocks/land/making/generator.h"
#include "blocks/land/making/noise.h"

enum {
    WU_MOST_LAND_FIELDS = 48,
    WU_SLOPE = WU_MOST_LAND_FIELDS, // its index among a column's values
    WU_MOST_LAND_RULES = 256,       // in each of the other tables
    WU_WIDEST_SHAPE = 256,
    WU_WIDEST_SCATTERED = 8, // from its middle
    WU_MOST_SHAPE_CELLS = 1 << 20,
    WU_LARGEST_VEIN = 256,
};

// The families in which a generator declares its names, for conditions to mention.
#define WU_BIOME_NAMES "biome"
#define WU_LAND_FIELD_NAMES "land field"
#define WU_STRUCTURE_NAMES "structure"

#define WU_HUGE_FIELD 1e12 // no field's value lies beyond

// The name of a cube, field, biome or shape; in some places a number instead.
typedef struct {
    wu_name name;
    double number;
    int index; // of what it names
    bool given;
    wu_place place; // for the load alone
} wu_link;

// That a field lies in a range.
typedef struct {
    double from, below;
    wu_link field;
} wu_bound;

typedef struct {
    wu_list biomes; // wu_link; any, if there are none
    wu_list where;  // a table of wu_bound
} wu_habitat;

// Each entry of the file's tables starts with this.
typedef struct {
    uint64_t salt; // from its name, so that adding one rule does not shuffle the others
    wu_place place;
} wu_rule_head;

typedef struct {
    wu_rule_head head;
    wu_noise noise;
    bool has_noise, distance;
    wu_link from, at_least, at_most;
    wu_list curve;       // wu_vec
    wu_list times, plus; // wu_link
    double terraces, steepness;
} wu_land_field;

typedef struct {
    wu_link cube, depth, down_to;
    wu_list where;
} wu_stratum;

typedef struct {
    wu_rule_head head;
    wu_list where, strata;
    wu_link sea_surface;
} wu_biome;

typedef struct {
    wu_rule_head head;
    wu_habitat habitat;
    wu_link cube;
    wu_list in; // wu_link
    double per_chunk;
    int32_t size, from, below;
} wu_vein;

// What a character or a voxel's colour stands for.
typedef struct {
    wu_link cube;
    const wu_asset *prefab;
    double chance;
    bool soft;
} wu_shape_symbol;

typedef struct {
    int16_t x, y, z; // from the middle of the shape, on the ground
    const wu_shape_symbol *symbol;
} wu_shape_cell;

typedef struct {
    wu_list shape; // wu_link
    wu_vec at;
    int32_t turn;
    double chance;
} wu_shape_part;

// Holds both its least and its most.
typedef struct {
    int64_t least_x, least_z, most_x, most_z;
} wu_plot;

typedef struct {
    wu_rule_head head;
    wu_list layers, legend, parts;
    const wu_asset *voxels;
    int32_t sink;
    wu_list cells; // wu_shape_cell
    wu_plot plot;  // with its parts
    int64_t most_cells;
} wu_land_shape;

typedef struct {
    wu_rule_head head;
    wu_habitat habitat;
    wu_link cube, times;
    const wu_asset *prefab;
    wu_list shape, on; // wu_link
    double density;
    int32_t spacing;
    bool under_water;
    uint64_t odds; // in 2^32, that a column is a candidate
    int reach;
} wu_scatter;

typedef struct {
    wu_rule_head head;
    wu_habitat habitat;
    wu_list shape;
    int32_t every, blend, unevenness;
    double chance;
    bool turns;
    int reach; // with the blend
} wu_structure;

typedef struct {
    wu_link cube;
    int32_t level;
} wu_sea;

struct wu_generator {
    const wu_asset *cubes;
    int32_t height;
    wu_sea sea;
    wu_list fields, biomes, veins, legend, shapes, scatter, structures; // tables
    wu_list strata;
    wu_habitat start;
    const wu_asset *script;
    wu_list prefabs;
    int ground; // among the fields; or -1
    wu_catalogue *catalogue;
};

extern const wu_type wu_generator_file_type;

static inline const void *wu_rule_at(wu_list table, int index) {
    return ((const wu_entry *)table.items)[index].value;
}

static inline wu_name wu_rule_name(wu_list table, int index) {
    return ((const wu_entry *)table.items)[index].key;
}

// -1 if the table has none of that name.
int wu_rule_named(wu_list table, const char *name);

static inline int wu_pick_link(wu_list links, wu_random *random) {
    return ((const wu_link *)links.items)[wu_random_below(random, (uint64_t)links.count)].index;
}

// An empty list allows all.
static inline bool wu_links_allow(wu_list links, int index) {
    for (int i = 0; i < links.count; i++)
        if (((const wu_link *)links.items)[i].index == index) return true;
    return !links.count;
}

static inline bool wu_plots_meet(wu_plot a, wu_plot b) {
    return a.least_x <= b.most_x && b.least_x <= a.most_x && a.least_z <= b.most_z &&
           b.least_z <= a.most_z;
}

static inline wu_plot wu_widen_plot(wu_plot plot, int64_t by) {
    return (wu_plot){plot.least_x - by, plot.least_z - by, plot.most_x + by, plot.most_z + by};
}

static inline wu_plot wu_plot_around(int64_t x, int64_t z, int64_t reach) {
    return wu_widen_plot((wu_plot){x, z, x, z}, reach);
}

// Turned about the origin, and then moved.
wu_plot wu_move_plot(wu_plot plot, int quarters, int64_t x, int64_t z);

// Works out the shape's own cells from its rows or voxels.
void wu_read_shape_cells(wu_reader *reader, const wu_node *node, wu_list shared_legend,
                         wu_land_shape *shape);
// Its plot and its count of cells, once its parts are linked.
void wu_measure_shape(const wu_generator *generator, wu_land_shape *shape);
void wu_link_generator(wu_reader *reader, const wu_node *root, wu_generator *generator);

#endif
