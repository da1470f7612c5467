// A shape's cells, from rows of text or from voxels.
#include "blocks/land/making/rules.h"

#include "assets/model.h"
#include "assets/rows.h"

typedef WU_ARRAY(wu_shape_cell) cell_array;

// A shape's own symbols come first, and so are found first.
static wu_list join_legends(wu_arena *arena, wu_list own, wu_list shared) {
    wu_entry *all = WU_NEW(arena, wu_entry, own.count + shared.count);
    for (int i = 0; i < own.count; i++) all[i] = ((const wu_entry *)own.items)[i];
    for (int i = 0; i < shared.count; i++) all[own.count + i] = ((const wu_entry *)shared.items)[i];
    return (wu_list){all, own.count + shared.count};
}

static bool expect_small(wu_reader *reader, const wu_land_shape *shape, const int64_t size[3]) {
    return (size[0] <= WU_WIDEST_SHAPE && size[1] <= WU_TALLEST_LAND &&
            size[2] <= WU_WIDEST_SHAPE) ||
           wu_error(reader->problems, shape->head.place, "too-large",
                    "a shape may be %d cubes wide and %d high; make this one smaller",
                    WU_WIDEST_SHAPE, WU_TALLEST_LAND);
}

// A smaller layer is centred on the others, as the crown of a tree is on its trunk.
static void read_layer(wu_reader *reader, const wu_node *node, const wu_land_shape *shape, int y,
                       wu_list legend, cell_array *cells) {
    wu_list layer = ((const wu_list *)shape->layers.items)[y];
    const wu_name *rows = layer.items;
    int width = layer.count ? wu_count_characters(rows[0]) : 0;
    if (!expect_small(reader, shape, (int64_t[]){width, shape->layers.count, layer.count})) return;
    for (int z = 0; z < layer.count; z++) {
        wu_node row = wu_item(node, z);
        const char *text = rows[z];
        if (wu_count_characters(text) != width) {
            wu_error(reader->problems, wu_node_place(&row), "wrong-size",
                     "this row has %d characters, and its layer's first has %d; fill with dots",
                     wu_count_characters(text), width);
            continue;
        }
        for (int x = 0; x < width; x++) {
            int symbol = wu_next_symbol(reader, &row, x, &text, legend, "legend");
            if (symbol < 0) continue;
            *WU_PUSH(cells) =
                (wu_shape_cell){(int16_t)(x - width / 2), (int16_t)(y - shape->sink),
                                (int16_t)(z - layer.count / 2), wu_rule_at(legend, symbol)};
        }
    }
}

static const wu_shape_symbol *symbol_of(wu_list legend, const wu_voxels *voxels, int index) {
    char number[16];
    snprintf(number, sizeof number, "%d", index);
    int found = wu_rule_named(legend, number);
    wu_color color;
    for (int i = 0; i < legend.count && found < 0; i++)
        if (wu_parse_color(wu_rule_name(legend, i), &color) &&
            memcmp(&color, &voxels->palette[index], 3) == 0)
            found = i;
    return found < 0 ? NULL : wu_rule_at(legend, found);
}

static void read_voxels(wu_reader *reader, const wu_node *node, const wu_land_shape *shape,
                        wu_list legend, cell_array *cells) {
    const wu_voxels *voxels = ((const wu_model *)shape->voxels->data)->voxels;
    if (!voxels || !voxels->count) {
        wu_error(reader->problems, wu_node_place(node), "wrong-kind",
                 "%s has no voxels, or too many; name a .vox file", shape->voxels->path);
        return;
    }
    int64_t least[3], size[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t most = least[axis] = voxels->cells[0].at[axis];
        for (int i = 1; i < voxels->count; i++) {
            least[axis] = wu_min(least[axis], voxels->cells[i].at[axis]);
            most = wu_max(most, voxels->cells[i].at[axis]);
        }
        size[axis] = most - least[axis] + 1;
    }
    if (!expect_small(reader, shape, size)) return;
    const wu_shape_symbol *symbols[WU_VOXEL_COLORS] = {0};
    for (const wu_voxel *voxel = voxels->cells; voxel < voxels->cells + voxels->count; voxel++) {
        if (!symbols[voxel->color]) symbols[voxel->color] = symbol_of(legend, voxels, voxel->color);
        if (!symbols[voxel->color]) {
            wu_color color = voxels->palette[voxel->color];
            wu_error(
                reader->problems, wu_node_place(node), "unknown-symbol",
                "its colour \"#%02x%02x%02x\", of index %d, is not in the legend; add it there",
                color.r, color.g, color.b, (int)voxel->color);
            return;
        }
        *WU_PUSH(cells) = (wu_shape_cell){(int16_t)(voxel->at[0] - least[0] - size[0] / 2),
                                          (int16_t)(voxel->at[1] - least[1] - shape->sink),
                                          (int16_t)(voxel->at[2] - least[2] - size[2] / 2),
                                          symbols[voxel->color]};
    }
}

void wu_read_shape_cells(wu_reader *reader, const wu_node *node, wu_list shared_legend,
                         wu_land_shape *shape) {
    wu_node layers = wu_member(node, "layers"), voxels = wu_member(node, "voxels");
    wu_node own = wu_member(node, "legend");
    wu_list legend = join_legends(reader->arena, shape->legend, shared_legend);
    cell_array cells = {0};
    if (shape->voxels && shape->layers.count)
        wu_error(reader->problems, shape->head.place, "conflict",
                 "this shape has both \"layers\" and \"voxels\"; keep one");
    if (shape->voxels) read_voxels(reader, &voxels, shape, legend, &cells);
    else wu_expect_characters(reader, &own, shape->legend);
    for (int y = 0; y < shape->layers.count; y++) {
        wu_node layer = wu_item(&layers, y);
        read_layer(reader, &layer, shape, y, legend, &cells);
    }
    shape->cells = (wu_list){WU_KEEP(reader->arena, &cells), cells.count};
}

wu_plot wu_move_plot(wu_plot plot, int quarters, int64_t x, int64_t z) {
    for (int i = 0; i < (quarters & 3); i++)
        plot = (wu_plot){plot.least_z, -plot.most_x, plot.most_z, -plot.least_x};
    return (wu_plot){plot.least_x + x, plot.least_z + z, plot.most_x + x, plot.most_z + z};
}

static wu_plot join_plots(wu_plot a, wu_plot b) {
    return (wu_plot){wu_min(a.least_x, b.least_x), wu_min(a.least_z, b.least_z),
                     wu_max(a.most_x, b.most_x), wu_max(a.most_z, b.most_z)};
}

void wu_measure_shape(const wu_generator *generator, wu_land_shape *shape) {
    const wu_shape_cell *cells = shape->cells.items;
    for (int i = 0; i < shape->cells.count; i++)
        shape->plot = join_plots(shape->plot, wu_plot_around(cells[i].x, cells[i].z, 0));
    shape->most_cells = shape->cells.count;
    for (int i = 0; i < shape->parts.count; i++) {
        const wu_shape_part *part = (const wu_shape_part *)shape->parts.items + i;
        int64_t most = 0;
        for (int j = 0; j < part->shape.count; j++) {
            int index = ((const wu_link *)part->shape.items)[j].index;
            if (index < 0) continue;
            const wu_land_shape *inner = wu_rule_at(generator->shapes, index);
            shape->plot =
                join_plots(shape->plot, wu_move_plot(inner->plot, part->turn / 90,
                                                     wu_floor(part->at.x), wu_floor(part->at.z)));
            most = wu_max(most, inner->most_cells);
        }
        shape->most_cells += most + 1; // an empty part is work too
    }
}
