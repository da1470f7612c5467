#include "blocks/kits/layout.h"

#include "base/hash.h"
#include "base/maths.h"
#include "blocks/space/lamp.h"
#include "logic/turning.h"

#include <math.h>
#include <stdlib.h>

typedef struct recoloring {
    wu_list colors;
    const struct recoloring *outer;
} recoloring;

// All that a piece has from the placements that lead to it.
typedef struct {
    wu_vec at;
    wu_affine turned;
    wu_fixed turn;
    uint64_t key; // chooses variants
    wu_color tint;
    const recoloring *colors;
    const char *prefix; // of the ids of markers, or NULL
    wu_piece_layer is;
    bool tilted, free;
    bool merged; // its meshes are part of those of an assembly around it
} setting;

wu_affine wu_turned_and_scaled(wu_fixed degrees, wu_point scale) {
    float sine = (float)wu_sine(wu_to_double(degrees));
    float cosine = (float)wu_cosine(wu_to_double(degrees));
    return (wu_affine){{{cosine * scale.x, 0, sine * scale.z, 0},
                        {0, scale.y, 0, 0},
                        {-sine * scale.x, 0, cosine * scale.z, 0}}};
}

// Doubles hold any place exactly, so quarter turns lose nothing.
static wu_vec place_in(const setting *where, wu_vec offset) {
    wu_vec place;
    for (int axis = 0; axis < WU_AXES; axis++) {
        double sum = wu_to_double(where->at.axis[axis]);
        for (int i = 0; i < WU_AXES; i++)
            sum += (double)where->turned.rows[axis][i] * wu_to_double(offset.axis[i]);
        place.axis[axis] = wu_from_double(sum);
    }
    return place;
}

static wu_box box_in(const setting *where, wu_box box) {
    wu_vec first = place_in(where, box.min), second = place_in(where, box.max);
    return wu_box_around(&(wu_box){first, first}, &(wu_box){second, second});
}

static bool is_square(const setting *where) {
    return !where->tilted && wu_is_square_turn(where->turn);
}

// Where to say something of the placement at hand. False if something has been said already.
static bool may_report(wu_layout *layout, const char *key, wu_place *place) {
    if (layout->reported) return false;
    wu_node item = wu_item(&layout->list, layout->placement), member = wu_member(&item, key);
    *place = wu_node_place(member.json ? &member : &item);
    layout->reported = true;
    return true;
}

static void report_angle(wu_layout *layout, const char *what, const setting *where) {
    wu_place place;
    layout->reported = layout->reported && layout->loader->reader.problems->errors;
    if (!may_report(layout, where->tilted ? "tilt" : "turn", &place)) return;
    const char *how = where->tilted
                          ? "tilted"
                          : wu_arena_format(layout->loader->scratch, "turned by %g degrees",
                                            wu_to_double(where->turn));
    wu_error(
        layout->loader->reader.problems, place, "solid-at-angle",
        "%s is solid, and its boxes cannot be %s; keep it upright at 0, 90, 180 or 270, or place what is only for show with \"solid\": false",
        what, how);
}

static void add_boxes(wu_layout *layout, const wu_kit_piece *piece, const setting *where) {
    if (!piece->boxes.count || !where->is.solid) return;
    if (!is_square(where)) {
        report_angle(layout, wu_arena_format(layout->loader->scratch, "\"%s\"", piece->name),
                     where);
        return;
    }
    wu_list boxes = piece->boxes;
    layout->placed += boxes.count - 1;
    for (const wu_piece *own = boxes.items; boxes.count--; own++) {
        wu_piece box = wu_sited_piece((wu_site){.quarters = wu_quarters_in(where->turn)}, *own);
        box.box = box_in(where, own->box);
        for (int end = 0; end < 2; end++)
            box.sunk[end] =
                wu_min(wu_from_double(wu_to_double(box.sunk[end]) * where->turned.rows[1][1]),
                       wu_box_side(&box.box, WU_Y));
        *WU_PUSH(&layout->boxes) = box;
    }
}

// Copies with the same colours share their materials, and so are drawn together.
static const wu_figure *recolored(wu_layout *layout, const wu_figure *figure, wu_list colors) {
    wu_buffer key = {0};
    wu_buffer_format(&key, "%p", (const void *)figure);
    for (int i = 0; i < colors.count; i++) {
        const wu_entry *entry = (const wu_entry *)colors.items + i;
        const wu_color *color = entry->value;
        wu_buffer_format(&key, " %s %d,%d,%d,%d", entry->key, color->r, color->g, color->b,
                         color->a);
    }
    if (!json_object_get(layout->recolorings, key.bytes)) {
        wu_figure made = wu_recolored_figure(layout->arena, figure, colors);
        json_object_set_new_nocheck(layout->recolorings, key.bytes,
                                    json_integer(layout->figures.count));
        *WU_PUSH(&layout->figures) = wu_arena_copy(layout->arena, &made, sizeof made);
    }
    figure =
        layout->figures.items[json_integer_value(json_object_get(layout->recolorings, key.bytes))];
    free(key.bytes);
    return figure;
}

static void add_prop(wu_layout *layout, const wu_kit_piece *piece, const wu_figure *figure,
                     const setting *where) {
    if (!figure->count || !where->is.visible || where->merged) return;
    for (const recoloring *it = where->colors; it; it = it->outer)
        figure = recolored(layout, figure, it->colors);
    *WU_PUSH(&layout->props) = (wu_prop){figure, where->at, where->turned, where->tint};
    *WU_PUSH(&layout->provenances) = (wu_provenance){piece, layout->placement};
}

static void add_ornament(wu_layout *layout, const wu_component *component, const void *value,
                         wu_vec offset, float radius, const setting *where) {
    wu_vec middle = place_in(where, offset),
           reach = wu_from_point(wu_point_of(radius, radius, radius));
    layout->placed++;
    *WU_PUSH(&layout->ornaments) = (wu_ornament){
        wu_lookup(layout->loader->reader.registry, WU_LIKENESS_FAMILY, component->type.name),
        value,
        where->at,
        where->turned,
        {wu_vec_subtract(middle, reach), wu_vec_add(middle, reach)}};
}

static void add_ornaments(wu_layout *layout, const wu_piece_source *source, const setting *where) {
    wu_list lamps = source->lamps;
    for (const wu_lamp *lamp = lamps.items; lamps.count--; lamp++)
        add_ornament(layout, &wu_lamp_component, lamp, lamp->offset, lamp->range, where);
}

static const char *prefixed(wu_layout *layout, const char *prefix, const char *id) {
    return prefix && id ? wu_arena_format(layout->loader->scratch, "%s_%s", prefix, id) : id;
}

static void add_marker(wu_layout *layout, const wu_placement *entity, const setting *where) {
    if (!where->is.spawns) return;
    wu_reader reader = layout->loader->reader;
    reader.arena = layout->arena;
    wu_placement marker = {entity->prefab, entity->id, where->at};
    const wu_component *square = wu_square_part_of(&marker.prefab);
    if (square && !is_square(where))
        report_angle(
            layout,
            wu_arena_format(layout->loader->scratch, "a marker with \"%s\"", square->type.name),
            where);
    if (marker.id && where->prefix) {
        marker.id = wu_intern(reader.registry, prefixed(layout, where->prefix, marker.id));
        wu_declare(reader.registry, "entity", marker.id);
    }
    wu_turn_prefab(&reader, &marker.prefab, where->turn);
    *WU_PUSH(&layout->markers) = marker;
}

// Between storeys, a piece may also stand at half of one.
static void keep_to_grid(wu_layout *layout, const wu_kit_piece *piece, const setting *where) {
    wu_vec half = wu_vec_of(piece->size.x / 2, 0, piece->size.z / 2),
           grid = layout->kit->source.grid;
    wu_box cells =
        box_in(where, (wu_box){wu_vec_negate(half), wu_vec_of(half.x, piece->size.y, half.z)});
    layout->cells = wu_box_around(&layout->cells, &cells);
    wu_vec nearest = where->at;
    bool off = false;
    for (int axis = 0; axis < WU_AXES && !where->free; axis++) {
        wu_fixed unit = grid.axis[axis] / (axis == WU_Y ? 2 : 1), edge = cells.min.axis[axis];
        int64_t count = wu_divide_down(edge + unit / 2, unit);
        nearest.axis[axis] += count * unit - edge;
        off |= wu_abs(count * unit - edge) > WU_ONE / 1000 + wu_abs(count); // each may be rounded
    }
    wu_place place;
    if (off && may_report(layout, "at", &place))
        wu_warn(layout->loader->reader.problems, place, "off-grid",
                "\"%s\" at %s is off the grid of %s; move it by %s, or say \"free\": true",
                piece->name, wu_text_of_vec(where->at).text, wu_text_of_vec(grid).text,
                wu_text_of_vec(wu_vec_subtract(nearest, where->at)).text);
}

static void turn_setting(setting *where, wu_fixed degrees, wu_point scale) {
    wu_affine own = wu_turned_and_scaled(degrees, scale);
    where->turned = wu_affine_times(&where->turned, &own);
    where->turn += degrees;
}

static void lay_piece(wu_layout *layout, const wu_kit_piece *piece, setting where, bool apart);
static void lay_placement(wu_layout *layout, const wu_kit_placement *placed, const setting *outer);

static void lay_variant(wu_layout *layout, const wu_kit_piece *piece, setting where) {
    const wu_piece_variant *variant = piece->source->variants.items;
    int64_t total = 0;
    for (int i = 0; i < piece->source->variants.count; i++) total += variant[i].weight;
    if (!total) return;
    where.key = wu_hash_mix(where.key, wu_hash_text(piece->name));
    for (int64_t roll = (int64_t)(where.key % (uint64_t)total); roll >= variant->weight; variant++)
        roll -= variant->weight;
    turn_setting(&where, variant->turn, wu_point_of(1, 1, 1));
    if (variant->piece)
        lay_piece(layout, wu_kit_piece_named(layout->kit, variant->piece), where, false);
}

// `apart` is for the piece that is being tried: it takes the blame for nothing, and is not merged.
static void lay_piece(wu_layout *layout, const wu_kit_piece *piece, setting where, bool apart) {
    const wu_piece_source *source = piece->source;
    if (source->merge) where.key = 0; // its meshes were chosen once for all places
    if (source->merge && !apart) {
        add_prop(layout, piece, &piece->merged, &where);
        where.merged = true;
    }
    where.tint = wu_tinted(where.tint, source->tint);
    where.free |= source->free || !is_square(&where);
    bool own_cells = source->model || piece->boxes.count || source->cells.count;
    if (own_cells && !source->free && !apart) keep_to_grid(layout, piece, &where);
    where.free |= own_cells;
    add_prop(layout, piece, &piece->figure, &where);
    add_boxes(layout, piece, &where);
    if (where.is.visible) add_ornaments(layout, source, &where);
    recoloring colors = {source->colors, where.colors};
    if (colors.colors.count) where.colors = &colors;
    for (int i = 0; i < source->pieces.count; i++) {
        if (apart) {
            layout->placement = i;
            layout->reported = false;
        }
        lay_placement(layout, (const wu_kit_placement *)source->pieces.items + i, &where);
    }
    lay_variant(layout, piece, where);
}

static void apply_layer(wu_layout *layout, wu_name name, setting *where) {
    for (int i = 0; name && i < layout->layers.count; i++) {
        const wu_entry *entry = (const wu_entry *)layout->layers.items + i;
        const wu_piece_layer *layer = entry->value;
        if (entry->key != name) continue;
        layout->used[i] = true;
        where->is.visible &= layer->visible;
        where->is.solid &= layer->solid;
        where->is.spawns &= layer->spawns;
    }
}

// All but its place.
static setting setting_for(wu_layout *layout, const wu_kit_placement *placed,
                           const setting *outer) {
    setting where = *outer;
    wu_point scale = wu_to_point(placed->scale);
    bool tilted = placed->tilt || placed->roll;
    turn_setting(&where, placed->entity.turn, tilted ? wu_point_of(1, 1, 1) : scale);
    if (tilted) {
        wu_point angles = wu_to_point(wu_vec_of(placed->tilt, 0, placed->roll));
        wu_affine own =
            wu_affine_of(&(wu_pose){.rotation = wu_rotation_of(angles), .scale = scale});
        where.turned = wu_affine_times(&where.turned, &own);
    }
    where.tilted |= tilted;
    where.free |= placed->free || scale.x != 1 || scale.z != 1;
    where.tint = wu_tinted(where.tint, placed->tint);
    where.is.solid &= placed->solid;
    if (placed->piece && placed->entity.id)
        where.prefix = prefixed(layout, outer->prefix, placed->entity.id);
    apply_layer(layout, placed->layer, &where);
    return where;
}

// Returns how many there are in all. A row is a fill of one axis with a step along any.
static int64_t plan_copies(const wu_layout *layout, const wu_kit_placement *placed,
                           const wu_kit_piece *piece, int64_t counts[3], wu_vec steps[3]) {
    wu_vec size = piece ? piece->size : layout->kit->source.grid;
    for (int axis = 0; axis < WU_AXES; axis++)
        size.axis[axis] = wu_multiply(size.axis[axis], placed->scale.axis[axis]);
    if (wu_quarters_in(placed->entity.turn) % 2) size = wu_vec_of(size.z, size.y, size.x);
    int64_t total = 1;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed way = placed->to.axis[axis] - placed->entity.at.axis[axis];
        wu_fixed step = wu_abs(placed->step.axis[axis]);
        if (!step) step = wu_max(size.axis[axis], 1);
        steps[axis] = (wu_vec){0};
        steps[axis].axis[axis] = wu_sign(way) * step;
        counts[axis] = placed->fills ? (wu_abs(way) + step / 100) / step + 1 : 1;
        if (!placed->fills && !axis) {
            counts[axis] = placed->repeat;
            steps[axis] = placed->step;
        }
        total = wu_min(total * wu_min(counts[axis], WU_MOST_PLACED + 1), WU_MOST_PLACED + 1);
    }
    return total;
}

static void lay_placement(wu_layout *layout, const wu_kit_placement *placed, const setting *outer) {
    const wu_kit_piece *piece = wu_kit_piece_named(layout->kit, placed->piece);
    int64_t counts[3];
    wu_vec steps[3];
    int64_t total = plan_copies(layout, placed, piece, counts, steps);
    layout->placed += wu_max(total, 1);
    setting where = setting_for(layout, placed, outer);
    recoloring colors = {placed->colors, outer->colors};
    if (colors.colors.count) where.colors = &colors;
    for (int64_t i = 0; i < total && layout->placed <= WU_MOST_PLACED; i++) {
        int64_t indices[3] = {i % counts[0], i / counts[0] / counts[2], i / counts[0] % counts[2]};
        wu_vec at = placed->entity.at;
        where.key = outer->key;
        for (int axis = 0; axis < WU_AXES; axis++) {
            for (int j = 0; j < WU_AXES; j++) at.axis[axis] += indices[j] * steps[j].axis[axis];
            where.key = wu_hash_mix(where.key, (uint64_t)at.axis[axis]);
        }
        where.key = wu_hash_mix(where.key, (uint64_t)wu_quarters_in(placed->entity.turn));
        where.at = place_in(outer, at);
        if (piece) lay_piece(layout, piece, where, false);
        else add_marker(layout, &placed->entity, &where);
    }
}

static setting origin_setting(uint64_t key) {
    return (setting){.turned = WU_UNMOVED, .key = key, .tint = WU_WHITE, .is = {true, true, true}};
}

static bool is_within_limit(wu_layout *layout) {
    wu_node item = wu_item(&layout->list, layout->placement);
    return layout->placed <= WU_MOST_PLACED ||
           wu_error(
               layout->loader->reader.problems, wu_node_place(&item), "too-large",
               "this brings it over the limit of %d pieces, boxes and lamps; place fewer or larger ones",
               WU_MOST_PLACED);
}

void wu_lay_out_pieces(wu_layout *layout, const wu_assembly_source *source) {
    wu_problems *problems = layout->loader->reader.problems;
    setting origin = origin_setting((uint64_t)source->seed);
    layout->layers = source->layers;
    layout->used = WU_NEW(layout->loader->scratch, bool, source->layers.count);
    for (int i = 0; i < source->pieces.count; i++) {
        const wu_kit_placement *placed = (const wu_kit_placement *)source->pieces.items + i;
        wu_node item = wu_item(&layout->list, i);
        const wu_kit_piece *piece =
            placed->piece ? wu_expect_piece(problems, layout->kit, placed->piece, &item) : NULL;
        if (placed->piece && !piece) continue;
        if (placed->colors.count) wu_expect_materials(problems, layout->kit, piece, &item);
        layout->placement = i;
        layout->reported = false;
        lay_placement(layout, placed, &origin);
        if (!is_within_limit(layout)) return;
    }
}

void wu_lay_out_piece(wu_layout *layout, const wu_kit_piece *piece) {
    setting origin = origin_setting(0);
    origin.free = true;
    lay_piece(layout, piece, origin, true);
    is_within_limit(layout);
}

wu_layout wu_begin_layout(wu_loader *loader, const wu_kit *kit, const wu_node *node) {
    return (wu_layout){loader,
                       kit,
                       .arena = loader->reader.arena,
                       .list = wu_member(node, "pieces"),
                       .recolorings = json_object(),
                       .cells = WU_NO_BOUNDS};
}

void wu_end_layout(wu_layout *layout) {
    json_decref(layout->recolorings);
    free((void *)layout->figures.items);
    free(layout->props.items);
    free(layout->provenances.items);
    free(layout->ornaments.items);
    free(layout->markers.items);
    free(layout->boxes.items);
}
