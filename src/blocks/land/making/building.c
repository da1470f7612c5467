// Builds shapes, and scatters them and smaller things over the ground.
#include "blocks/land/making/workpiece.h"

static wu_cube_place beside(const wu_standing *standing, int64_t x, int64_t y, int64_t z) {
    wu_plot spot =
        wu_move_plot((wu_plot){x, z, x, z}, standing->quarters, standing->at.x, standing->at.z);
    return (wu_cube_place){spot.least_x, standing->at.y + y, spot.least_z};
}

// It recurses no deeper than there are shapes, since a part names an earlier one.
void wu_walk_shape(const wu_shape_walk *walk, wu_standing standing) {
    const wu_land_shape *shape = wu_rule_at(walk->generator->shapes, standing.shape);
    if (!wu_plots_meet(walk->area,
                       wu_move_plot(shape->plot, standing.quarters, standing.at.x, standing.at.z)))
        return;
    for (int i = 0; i < shape->cells.count; i++) {
        const wu_shape_cell *cell = (const wu_shape_cell *)shape->cells.items + i;
        wu_cube_place at = beside(&standing, cell->x, cell->y, cell->z);
        if (wu_plots_meet(walk->area, wu_plot_around(at.x, at.z, 0)) &&
            wu_luck_at(standing.seed, i, 0) < cell->symbol->chance * 0x1p32)
            walk->visit(walk->context, at, cell->symbol, standing.quarters);
    }
    for (int i = 0; i < shape->parts.count; i++) {
        const wu_shape_part *part = (const wu_shape_part *)shape->parts.items + i;
        wu_random random = wu_random_at(standing.seed, i, 0);
        if (!wu_happens(&random, part->chance)) continue;
        wu_standing inner = {
            wu_pick_link(part->shape, &random), (standing.quarters + part->turn / 90) & 3,
            beside(&standing, wu_floor(part->at.x), wu_floor(part->at.y), wu_floor(part->at.z))};
        inner.seed = wu_random_next(&random);
        wu_walk_shape(walk, inner);
    }
}

typedef struct {
    wu_workpiece *work;
    wu_name structure;
    wu_vec structure_at;
} builder;

static void build_cell(void *context, wu_cube_place at, const wu_shape_symbol *symbol,
                       int quarters) {
    const builder *it = context;
    wu_cube *cell = wu_workpiece_cell(it->work, at);
    if (!cell || (symbol->soft && *cell != WU_AIR)) return;
    if (symbol->cube.given) *cell = (wu_cube)symbol->cube.index;
    if (symbol->prefab)
        *WU_PUSH(&it->work->made->prefabs) = (wu_made_prefab){
            symbol->prefab, wu_floor_of(at), quarters, it->structure, it->structure_at};
}

void wu_build_shape(wu_workpiece *work, wu_standing standing, wu_name structure) {
    builder it = {work, structure};
    if (structure) it.structure_at = wu_floor_of(standing.at);
    wu_walk_shape(&(wu_shape_walk){work->generator, work->plot, build_cell, &it}, standing);
}

// Of candidates that are too near each other, the one with the least luck stays. That asks nothing
// of the ground, so each chunk comes to the same answer cheaply.
static bool is_chosen(const wu_scatter *scatter, uint64_t seed, int64_t x, int64_t z) {
    uint32_t luck = wu_luck_at(seed, x, z);
    if (luck >= scatter->odds) return false;
    int spacing = scatter->spacing;
    for (int v = 1 - spacing; v < spacing; v++)
        for (int u = 1 - spacing; u < spacing; u++)
            if ((u || v) && u * u + v * v < spacing * spacing &&
                wu_luck_at(seed, x + u, z + v) <= luck)
                return false;
    return true;
}

static bool takes_root(const wu_generator *generator, const wu_scatter *scatter,
                       const wu_column *column, wu_random *random) {
    double share = scatter->times.given ? wu_amount_of(&scatter->times, column->values) : 1;
    if (!wu_happens(random, share) || !column->ground || !wu_suits(&scatter->habitat, column) ||
        scatter->under_water != (column->ground < generator->sea.level))
        return false;
    if (!scatter->on.count) return true;
    wu_cube cubes[WU_TALLEST_LAND];
    wu_lay_column(generator, column, cubes, 1);
    return wu_links_allow(scatter->on, cubes[column->ground - 1]);
}

static bool has_room(const wu_workpiece *work, const wu_scatter *scatter, wu_cube_place at) {
    const wu_cube_kind *kinds = ((const wu_cubes *)work->generator->cubes->data)->kinds;
    const wu_cube *cell = wu_workpiece_cell(work, at);
    if (!cell || *cell != (scatter->under_water ? work->generator->sea.cube.index : WU_AIR) ||
        cell[-WU_LAND_LAYER] == WU_AIR)
        return false;
    for (int i = 0; i < work->made->prefabs.count; i++) {
        wu_cube_place taken = wu_cube_place_of(work->made->prefabs.items[i].at);
        if (taken.x == at.x && taken.y == at.y && taken.z == at.z) return false;
    }
    at.y++;
    const wu_cube *head = wu_workpiece_cell(work, at);
    return !scatter->prefab || !head || !kinds[*head].solid;
}

static void plant(wu_workpiece *work, const wu_scatter *scatter, uint64_t seed, int64_t x,
                  int64_t z) {
    wu_random random = wu_random_at(seed, x, z);
    wu_column outside;
    const wu_column *column = &work->columns[wu_cube_index(x, 0, z)];
    if (wu_is_built_on(&work->survey, wu_plot_around(x, z, scatter->reach))) return;
    if (!wu_workpiece_cell(work, (wu_cube_place){x, 0, z})) {
        wu_survey_column(&work->survey, x, z, &outside);
        column = &outside;
    }
    if (!takes_root(work->generator, scatter, column, &random)) return;
    wu_standing standing = {0, (int)wu_random_below(&random, 4), {x, column->ground, z}};
    if (scatter->shape.count) {
        standing.shape = wu_pick_link(scatter->shape, &random);
        standing.seed = wu_random_next(&random);
        wu_build_shape(work, standing, NULL);
    } else if (has_room(work, scatter, standing.at)) {
        if (scatter->prefab)
            *WU_PUSH(&work->made->prefabs) =
                (wu_made_prefab){scatter->prefab, wu_floor_of(standing.at)};
        else *wu_workpiece_cell(work, standing.at) = (wu_cube)scatter->cube.index;
    }
}

static void scatter_one(wu_workpiece *work, const wu_scatter *scatter) {
    uint64_t seed = wu_hash_mix(~work->survey.seed, ~scatter->head.salt);
    wu_plot area = wu_widen_plot(work->plot, scatter->reach);
    for (int64_t z = area.least_z; z <= area.most_z; z++)
        for (int64_t x = area.least_x; x <= area.most_x; x++)
            if (is_chosen(scatter, seed, x, z)) plant(work, scatter, seed, x, z);
}

// Shapes go first, so that nothing small ends up inside a tree.
void wu_scatter_over(wu_workpiece *work) {
    wu_list all = work->generator->scatter;
    for (int shapes = 1; shapes >= 0; shapes--) {
        for (int i = 0; i < all.count; i++) {
            const wu_scatter *scatter = wu_rule_at(all, i);
            if ((scatter->shape.count > 0) == shapes) scatter_one(work, scatter);
        }
    }
}
