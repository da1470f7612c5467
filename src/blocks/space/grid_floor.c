#include "blocks/space/grid_floor.h"

#include "blocks/stock.h"
#include "data/kind.h"
#include "logic/actions.h"
#include "world/clock.h"
#include "world/world.h"

#include <math.h>
#include <string.h>

enum { LONGEST_SIDE = 256 };

static const wu_type values_type = {WU_LIST(&wu_float_type)};
static const wu_type colors_type = {WU_LIST(&wu_color_type)};

#define VALUE_RANGE .range = {-WU_MOST_CELL_VALUE, WU_MOST_CELL_VALUE}

static const wu_field floor_fields[] = {
    WU_FIELD(wu_grid_floor, columns, .initial = "16", .range = {1, LONGEST_SIDE},
             .help = "How many cells it has along x."),
    WU_FIELD(wu_grid_floor, rows, .initial = "16", .range = {1, LONGEST_SIDE},
             .help = "How many along z."),
    WU_FIELD(wu_grid_floor, cell_size, .initial = "1", .range = {0.01, 1000}, .unit = "m",
             .help = "The side of each."),
    WU_FIELD_OF(wu_grid_floor, values, &values_type, VALUE_RANGE,
                .help = "A number for each cell, row by row. Those left out are 0."),
    WU_FIELD_OF(wu_grid_floor, ramp, &colors_type,
                .initial = "[\"#181c38\", \"#282c62\", \"#56327e\", \"#9a3c74\", \"#d8705c\"]",
                .help = "The colours of values, evenly from \"low\" to \"high\"."),
    WU_FIELD(wu_grid_floor, low, VALUE_RANGE, .help = "The value of the ramp's first colour."),
    WU_FIELD(wu_grid_floor, high, .initial = "1", VALUE_RANGE, .help = "That of its last."),
    WU_FIELD_OF(wu_grid_floor, colors, &colors_type,
                .help =
                    "A colour for each cell, row by row, which covers the ramp's by its alpha."),
    WU_FIELD(wu_grid_floor, smoothing, .range = {0, 1},
             .help = "How much each cell's colour runs into its neighbours'."),
    WU_FIELD(wu_grid_floor, emission, .initial = "0.3", .range = {0, 4},
             .help = "How brightly its brightest cells shine by themselves."),
    WU_FIELD(wu_grid_floor, line_color, .initial = "\"#5a64b060\"",
             .help = "Of the lines between cells. A light one takes on some of theirs."),
    WU_FIELD(wu_grid_floor, line_width, .initial = "0.05", .range = {0, 1},
             .help = "As a share of a cell."),
    WU_FIELD(wu_grid_floor, thickness, .initial = "0.5", .range = {0, 1000}, .unit = "m",
             .help = "How far its sides go down."),
    WU_FIELD(wu_grid_floor, visible, .initial = "true", .help = "Whether it is drawn."),
};

static void check_floor(wu_reader *reader, const wu_node *node, void *value) {
    const wu_grid_floor *floor = value;
    wu_node ramp = wu_member(node, "ramp");
    if (ramp.json && !floor->ramp.count)
        wu_error(reader->problems, wu_node_place(&ramp), "out-of-range",
                 "this ramp is empty; give it at least one colour");
    for (int i = 0; i < 2; i++) {
        wu_node list = wu_member(node, i ? "colors" : "values");
        int count = (i ? floor->colors : floor->values).count;
        if (list.json && count > floor->columns * floor->rows)
            wu_warn(
                reader->problems, wu_node_place(&list), "too-large",
                "these are %d, for a floor of %d by %d cells; give it more \"columns\" or \"rows\"",
                count, floor->columns, floor->rows);
    }
}

static void *make_own(wu_world *world, wu_list *list, void **own, int count, size_t size) {
    if (*own && list->items == *own && list->count == count) return *own;
    void *made = wu_world_resize(world, NULL, size * (size_t)count);
    if (!made) return NULL;
    if (list->count) memcpy(made, list->items, size * (size_t)wu_min(list->count, count));
    wu_world_resize(world, *own, 0);
    *list = (wu_list){made, count};
    return *own = made;
}

float *wu_floor_values(wu_world *world, wu_grid_floor *floor) {
    return make_own(world, &floor->values, &floor->own_values, floor->columns * floor->rows,
                    sizeof(float));
}

wu_color *wu_floor_colors(wu_world *world, wu_grid_floor *floor) {
    return make_own(world, &floor->colors, &floor->own_colors, floor->columns * floor->rows,
                    sizeof(wu_color));
}

static void free_cells(wu_world *world, wu_entity entity) {
    wu_grid_floor *floor = wu_get(world, entity, &wu_grid_floor_component);
    floor->own_values = wu_world_resize(world, floor->own_values, 0);
    floor->own_colors = wu_world_resize(world, floor->own_colors, 0);
    floor->values = floor->colors = (wu_list){0};
}

const wu_component wu_grid_floor_component = {
    {WU_STRUCT("grid_floor", wu_grid_floor, floor_fields), .check = check_floor,
     .help =
         "A level floor of coloured cells in 3D, with its middle at the entity. It is not solid."},
    .stop = free_cells,
};

const wu_component wu_ripples_component = {
    {"floor_ripples", .kind = &wu_struct_kind, .size = sizeof(wu_ripples)}, .derived = true};

wu_vec wu_floor_corner(const wu_world *world, wu_entity entity) {
    const wu_grid_floor *floor = wu_get(world, entity, &wu_grid_floor_component);
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    return wu_vec_subtract(transform->position, wu_vec_of(floor->cell_size * floor->columns / 2, 0,
                                                          floor->cell_size * floor->rows / 2));
}

// Where an action is aimed. False if that is at nobody.
static bool find_spot(const wu_world *world, const wu_cast *cast, wu_name target, wu_vec offset,
                      wu_vec *spot) {
    const wu_transform *transform =
        wu_get(world, wu_target(world, cast, target), &wu_transform_component);
    if (transform) *spot = wu_vec_add(transform->position, offset);
    return transform != NULL;
}

typedef struct {
    wu_color color;
    float strength, radius, seconds;
    wu_name target;
    wu_vec offset;
} rippling;

static const wu_field rippling_fields[] = {
    WU_FIELD(rippling, color, .initial = "\"#9df\"", .help = "Of its light."),
    WU_FIELD(rippling, strength, .initial = "1", .range = {0, 16}, .help = "How bright it starts."),
    WU_FIELD(rippling, radius, .initial = "4", .range = {0, 1e4}, .unit = "m",
             .help = "How far it spreads."),
    WU_FIELD(rippling, seconds, .initial = "0.8", .range = {0.01, 600}, .unit = "s",
             .help = "How long that takes."),
    WU_TARGET_FIELD(rippling, "self"),
    WU_FIELD(rippling, offset, .range = {-1e7, 1e7}, .unit = "m", .help = "From the target."),
};

static void ripple_floor(wu_world *world, wu_cast *cast, const void *data) {
    const rippling *wanted = data;
    wu_vec spot;
    if (!find_spot(world, cast, wanted->target, wanted->offset, &spot)) return;
    WU_EACH (it, world, &wu_grid_floor_component) {
        const wu_grid_floor *floor = it.data;
        const wu_transform *transform = wu_get(world, it.entity, &wu_transform_component);
        wu_point at = wu_to_point(wu_vec_subtract(spot, transform->position));
        float half_cell = (float)wu_to_double(floor->cell_size) / 2;
        if (fabsf(at.x) - wanted->radius > half_cell * (float)floor->columns ||
            fabsf(at.z) - wanted->radius > half_cell * (float)floor->rows)
            continue;
        wu_ripples *all = wu_add(world, it.entity, &wu_ripples_component, NULL);
        if (!all) return;
        all->items[all->next] = (wu_ripple){{at.x, at.z},   wanted->color,   wanted->strength,
                                            wanted->radius, wanted->seconds, wu_ticks_run(world)};
        all->next = (all->next + 1) % WU_MOST_RIPPLES;
    }
}

typedef struct {
    int32_t how;
    float value;
    wu_color color;
    wu_fixed radius;
    bool soft;
    wu_name target;
    wu_vec offset;
} painting;

enum { SET, ADD, COLOR };
static const wu_type how_type = {WU_ENUM("set", "add", "color")};

static const wu_field painting_fields[] = {
    WU_FIELD(painting, value, .initial = "1", VALUE_RANGE, .help = "What is set or added."),
    WU_FIELD_OF(painting, how, &how_type,
                .help = "Whether it sets cells' values, adds to them, or sets their colours."),
    WU_FIELD(painting, color, .help = "With \"color\". A clear one shows the ramp again."),
    WU_FIELD(painting, radius, .range = {0, 1e6}, .unit = "m",
             .help = "It takes the cell under the place, and all whose middles are this near."),
    WU_FIELD(painting, soft, .help = "It does less toward its edge."),
    WU_TARGET_FIELD(painting, "self"),
    WU_FIELD(painting, offset, .range = {-1e7, 1e7}, .unit = "m", .help = "From the target."),
};

static uint8_t mixed(uint8_t from, uint8_t to, float share) {
    return (uint8_t)lroundf((float)from + (float)(to - from) * share);
}

static void paint_cell(wu_world *world, wu_grid_floor *floor, int cell, const painting *wanted,
                       float share) {
    if (wanted->how == COLOR) {
        wu_color *colors = wu_floor_colors(world, floor), to = wanted->color;
        if (!colors) return;
        wu_color from = colors[cell].a ? colors[cell] : (wu_color){to.r, to.g, to.b, 0};
        if (!to.a) to = (wu_color){from.r, from.g, from.b, 0};
        colors[cell] = (wu_color){mixed(from.r, to.r, share), mixed(from.g, to.g, share),
                                  mixed(from.b, to.b, share), mixed(from.a, to.a, share)};
        return;
    }
    float *values = wu_floor_values(world, floor);
    if (!values) return;
    float sum = values[cell] * (wanted->how == ADD ? 1 : 1 - share) + wanted->value * share;
    values[cell] = fminf(fmaxf(sum, (float)-WU_MOST_CELL_VALUE), (float)WU_MOST_CELL_VALUE);
}

// `at` is from the floor's corner.
static void paint_around(wu_world *world, wu_grid_floor *floor, wu_vec at, const painting *wanted) {
    wu_fixed side = floor->cell_size, reach = wanted->radius;
    int64_t own_column = wu_divide_down(at.x, side), own_row = wu_divide_down(at.z, side);
    int64_t left = wu_max(wu_divide_down(at.x - reach, side), 0);
    int64_t right = wu_min(wu_divide_down(at.x + reach, side), floor->columns - 1);
    int64_t last = wu_min(wu_divide_down(at.z + reach, side), floor->rows - 1);
    for (int64_t row = wu_max(wu_divide_down(at.z - reach, side), 0); row <= last; row++) {
        wu_charge(world, wu_max(right - left, 0) / 8);
        for (int64_t column = left; column <= right; column++) {
            double x = wu_to_double(column * side + side / 2 - at.x);
            double z = wu_to_double(row * side + side / 2 - at.z), radius = wu_to_double(reach);
            double share = column == own_column && row == own_row ? 1
                           : reach ? 1 - (x * x + z * z) / (radius * radius)
                                   : -1;
            if (share >= 0)
                paint_cell(world, floor, (int)(row * floor->columns + column), wanted,
                           wanted->soft ? (float)(share * share) : 1);
        }
    }
}

static void paint_floor(wu_world *world, wu_cast *cast, const void *data) {
    const painting *wanted = data;
    wu_vec spot;
    if (!find_spot(world, cast, wanted->target, wanted->offset, &spot)) return;
    WU_EACH (it, world, &wu_grid_floor_component)
        paint_around(world, it.data, wu_vec_subtract(spot, wu_floor_corner(world, it.entity)),
                     wanted);
}

static const wu_likeness likeness = {&wu_grid_floor_component, wu_draw_grid_floor};

static void draw_floors(const wu_world *world, wu_frame *frame) {
    wu_draw_likenesses(world, frame, &likeness);
}

void wu_add_grid_floor(wu_registry *registry) {
    static const wu_system system = {"grid_floors", WU_PHASE_ANIMATE, .draw = draw_floors};
    static const wu_action ripple = {
        {WU_STRUCT("ripple_floor", rippling, rippling_fields),
         .help = "A ring of light spreads over grid floors from the target. It is only for show."},
        ripple_floor};
    static const wu_action paint = {{WU_STRUCT("paint_floor", painting, painting_fields),
                                     .help = "Changes the cells of grid floors around the target."},
                                    paint_floor};
    wu_add_component(registry, &wu_grid_floor_component);
    wu_add_component(registry, &wu_ripples_component);
    wu_add_likeness(registry, &likeness);
    wu_add_system(registry, &system);
    wu_add_action(registry, &ripple);
    wu_add_action(registry, &paint);
}
