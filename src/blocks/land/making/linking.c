// Looks up the names by which a generator's parts refer to each other, and checks that they agree.
#include "blocks/land/making/rules.h"

typedef struct {
    wu_reader *reader;
    wu_problems *problems;
    wu_generator *generator;
} linker;

// The lists are still the load's own to change.
static void *own(wu_list table, int index) {
    return (void *)wu_rule_at(table, index);
}

static wu_link *link_at(wu_list links, int index) {
    return (wu_link *)links.items + index;
}

int wu_rule_named(wu_list table, const char *name) {
    for (int i = 0; i < table.count; i++)
        if (wu_equal(wu_rule_name(table, i), name)) return i;
    return -1;
}

// Only the table's first `usable` entries may be named, which rules out cycles.
static void link_rule(linker *it, wu_link *link, wu_list table, int usable, const char *noun) {
    if (!link->name) return;
    link->index = wu_rule_named(table, link->name);
    if (link->index >= usable)
        wu_error(it->problems, link->place, "unknown-name",
                 "the %s \"%s\" is not above this one; move it up", noun, link->name);
    if (link->index >= 0) return;
    wu_guess guess = {.word = link->name};
    for (int i = 0; i < usable; i++) wu_guess_offer(&guess, wu_rule_name(table, i));
    wu_error(it->problems, link->place, "unknown-name", "\"%s\" is not a %s; %s", link->name, noun,
             wu_guess_advice(&guess, "add it"));
}

static void link_rules(linker *it, wu_list links, wu_list table, int usable, const char *noun) {
    for (int i = 0; i < links.count; i++) link_rule(it, link_at(links, i), table, usable, noun);
}

static void link_amount(linker *it, wu_link *link) {
    wu_list fields = it->generator->fields;
    if (wu_equal(link->name, "slope")) link->index = WU_SLOPE;
    else link_rule(it, link, fields, fields.count, "field");
}

static void link_cube(linker *it, wu_link *link) {
    if (link->name)
        link->index =
            wu_expect_cube(it->generator->cubes->data, link->name, link->place, it->problems);
}

static void link_cubes(linker *it, wu_list links) {
    for (int i = 0; i < links.count; i++) link_cube(it, link_at(links, i));
}

static void link_where(linker *it, wu_list where) {
    for (int i = 0; i < where.count; i++) link_amount(it, &((wu_bound *)own(where, i))->field);
}

static void link_habitat(linker *it, const wu_habitat *habitat) {
    wu_list biomes = it->generator->biomes;
    link_rules(it, habitat->biomes, biomes, biomes.count, "biome");
    link_where(it, habitat->where);
}

static void link_field(linker *it, int index) {
    wu_list fields = it->generator->fields;
    wu_land_field *field = own(fields, index);
    if (wu_equal(wu_rule_name(fields, index), "slope"))
        wu_error(it->problems, field->head.place, "conflict",
                 "\"slope\" is worked out from \"ground\"; give this field another name");
    link_rule(it, &field->from, fields, index, "field");
    link_rules(it, field->times, fields, index, "field");
    link_rules(it, field->plus, fields, index, "field");
    link_rule(it, &field->at_least, fields, index, "field");
    link_rule(it, &field->at_most, fields, index, "field");
}

static void link_strata(linker *it, wu_list strata) {
    for (wu_stratum *stratum = (wu_stratum *)strata.items; strata.count--; stratum++) {
        link_cube(it, &stratum->cube);
        link_amount(it, &stratum->depth);
        link_amount(it, &stratum->down_to);
        link_where(it, stratum->where);
    }
}

static void link_biome(linker *it, int index) {
    wu_biome *biome = own(it->generator->biomes, index);
    link_where(it, biome->where);
    link_strata(it, biome->strata);
    link_cube(it, &biome->sea_surface);
    bool is_last = index == it->generator->biomes.count - 1;
    if (is_last != !biome->where.count)
        wu_error(it->problems, biome->head.place, "conflict",
                 is_last ? "the last biome has all that is left; leave out its \"where\""
                         : "this biome leaves nothing for those below it; give it a \"where\"");
}

static void link_vein(linker *it, wu_vein *vein) {
    link_cube(it, &vein->cube);
    link_cubes(it, vein->in);
    link_habitat(it, &vein->habitat);
    vein->below = (int32_t)wu_min(vein->below, it->generator->height);
    if (vein->from >= vein->below)
        wu_error(it->problems, vein->head.place, "out-of-range",
                 "no y is from %d and below %d; lower \"from\"", (int)vein->from, (int)vein->below);
}

static void link_legend(linker *it, wu_list legend) {
    for (int i = 0; i < legend.count; i++)
        link_cube(it, &((wu_shape_symbol *)own(legend, i))->cube);
}

static int reach_of(wu_plot plot) {
    return (int)wu_max(wu_max(-plot.least_x, plot.most_x), wu_max(-plot.least_z, plot.most_z));
}

static void link_shape(linker *it, const wu_node *shapes, int index) {
    wu_list table = it->generator->shapes;
    wu_land_shape *shape = own(table, index);
    wu_node node = wu_member(shapes, wu_rule_name(table, index));
    link_legend(it, shape->legend);
    for (int i = 0; i < shape->parts.count; i++)
        link_rules(it, ((const wu_shape_part *)shape->parts.items)[i].shape, table, index, "shape");
    wu_read_shape_cells(it->reader, &node, it->generator->legend, shape);
    wu_measure_shape(it->generator, shape);
    if (reach_of(shape->plot) <= WU_WIDEST_SHAPE / 2 && shape->most_cells <= WU_MOST_SHAPE_CELLS)
        return;
    wu_error(it->problems, shape->head.place, "too-large",
             "with its parts, a shape may reach %d m from its middle and have %d cubes; make this "
             "one smaller",
             WU_WIDEST_SHAPE / 2, WU_MOST_SHAPE_CELLS);
    shape->plot = (wu_plot){0};
    shape->most_cells = 0;
}

// Gives how far the widest reaches from its middle.
static int link_shapes(linker *it, wu_list links) {
    wu_list shapes = it->generator->shapes;
    int reach = 0;
    link_rules(it, links, shapes, shapes.count, "shape");
    for (int i = 0; i < links.count; i++) {
        if (link_at(links, i)->index < 0) continue;
        const wu_land_shape *shape = wu_rule_at(shapes, link_at(links, i)->index);
        reach = (int)wu_max(reach, reach_of(shape->plot));
    }
    return reach;
}

static double power(double base, int exponent) {
    double result = 1;
    for (; exponent; exponent /= 2) {
        if (exponent % 2) result *= base;
        base *= base;
    }
    return result;
}

// Of candidates too near each other only one stays, so there must be more than the density: with
// odds p among n rivals, (1 - (1 - p)^n) / n of all columns are left.
static uint64_t odds_for(double density, int spacing) {
    int rivals = !spacing;
    for (int x = -spacing; x <= spacing; x++)
        for (int z = -spacing; z <= spacing; z++) rivals += x * x + z * z < spacing * spacing;
    if (density * rivals >= 1) return (uint64_t)1 << 32;
    uint64_t odds = 0;
    for (uint64_t bit = (uint64_t)1 << 31; bit && density > 0; bit /= 2)
        if (1 - power(1 - (double)(odds + bit) / 0x1p32, rivals) <= density * rivals) odds += bit;
    return odds;
}

static void link_scatter(linker *it, wu_scatter *scatter) {
    link_cube(it, &scatter->cube);
    link_cubes(it, scatter->on);
    link_amount(it, &scatter->times);
    link_habitat(it, &scatter->habitat);
    scatter->reach = link_shapes(it, scatter->shape);
    scatter->odds = odds_for(scatter->density, scatter->spacing);
    if (scatter->cube.given + !!scatter->prefab + !!scatter->shape.count != 1)
        wu_error(it->problems, scatter->head.place, "conflict",
                 "this must scatter one thing; give \"cube\", \"prefab\" or \"shape\"");
    if (scatter->reach > WU_WIDEST_SCATTERED)
        wu_error(it->problems, scatter->head.place, "too-large",
                 "a shape here reaches %d m from its middle, over the limit of %d; list it under "
                 "\"structures\"",
                 scatter->reach, WU_WIDEST_SCATTERED);
}

static void link_structure(linker *it, wu_structure *structure) {
    link_habitat(it, &structure->habitat);
    structure->reach = link_shapes(it, structure->shape) + structure->blend;
    if (!structure->shape.count)
        wu_error(it->problems, structure->head.place, "missing-key",
                 "this structure names no shape; name one");
    if (structure->every <= 2 * structure->reach)
        wu_error(it->problems, structure->head.place, "out-of-range",
                 "with its blend this needs more room; make \"every\" at least %d",
                 2 * structure->reach + 1);
}

static bool expect_few(linker *it, const wu_node *root, const char *key, wu_list list, int most) {
    wu_node node = wu_member(root, key);
    return list.count <= most ||
           wu_error(it->problems, wu_key_place(&node), "too-large",
                    "there are %d of these, over the limit of %d; remove some", list.count, most);
}

static void check_ground(linker *it, const wu_node *root) {
    const wu_generator *generator = it->generator;
    wu_node fields = wu_member(root, "fields"), sea = wu_member(root, "sea");
    if (generator->ground < 0 && !generator->script)
        wu_error(it->problems, wu_node_place(&fields), "missing-key",
                 "nothing says how high the land is; add a field called \"ground\", or a script");
    if (generator->ground >= 0 && !generator->strata.count)
        wu_error(it->problems, wu_node_place(root), "missing-key",
                 "nothing says what the ground is made of; add \"strata\"");
    if (generator->sea.level > generator->height)
        wu_error(it->problems, wu_node_place(&sea), "out-of-range",
                 "the sea is above the land's height of %d; lower it", (int)generator->height);
}

void wu_link_generator(wu_reader *reader, const wu_node *root, wu_generator *generator) {
    linker *it = &(linker){reader, reader->problems, generator};
    if (!expect_few(it, root, "fields", generator->fields, WU_MOST_LAND_FIELDS) ||
        !expect_few(it, root, "biomes", generator->biomes, WU_MOST_LAND_RULES) ||
        !expect_few(it, root, "veins", generator->veins, WU_MOST_LAND_RULES) ||
        !expect_few(it, root, "shapes", generator->shapes, WU_MOST_LAND_RULES) ||
        !expect_few(it, root, "scatter", generator->scatter, WU_MOST_LAND_RULES) ||
        !expect_few(it, root, "structures", generator->structures, WU_MOST_LAND_RULES))
        return;
    wu_node shapes = wu_member(root, "shapes");
    generator->ground = wu_rule_named(generator->fields, "ground");
    check_ground(it, root);
    link_cube(it, &generator->sea.cube);
    for (int i = 0; i < generator->fields.count; i++) link_field(it, i);
    for (int i = 0; i < generator->biomes.count; i++) link_biome(it, i);
    link_strata(it, generator->strata);
    for (int i = 0; i < generator->veins.count; i++) link_vein(it, own(generator->veins, i));
    link_legend(it, generator->legend);
    for (int i = 0; i < generator->shapes.count; i++) link_shape(it, &shapes, i);
    for (int i = 0; i < generator->scatter.count; i++) link_scatter(it, own(generator->scatter, i));
    for (int i = 0; i < generator->structures.count; i++)
        link_structure(it, own(generator->structures, i));
    link_habitat(it, &generator->start);
}
