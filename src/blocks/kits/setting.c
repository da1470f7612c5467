#include "blocks/kits/setting.h"

#include "base/maths.h"
#include "blocks/space/billboard.h"
#include "blocks/space/lamp.h"
#include "logic/turning.h"

#include <math.h>
#include <stdlib.h>

wu_affine wu_turned_and_scaled(wu_fixed degrees, wu_point scale) {
    float sine = (float)wu_sine(wu_to_double(degrees));
    float cosine = (float)wu_cosine(wu_to_double(degrees));
    return (wu_affine){{{cosine * scale.x, 0, sine * scale.z, 0},
                        {0, scale.y, 0, 0},
                        {-sine * scale.x, 0, cosine * scale.z, 0}}};
}

// Doubles hold any place exactly, so quarter turns lose nothing.
wu_vec wu_place_within(const wu_setting *where, wu_vec offset) {
    wu_vec place;
    for (int axis = 0; axis < WU_AXES; axis++) {
        double sum = wu_to_double(where->at.axis[axis]);
        for (int i = 0; i < WU_AXES; i++)
            sum += (double)where->turned.rows[axis][i] * wu_to_double(offset.axis[i]);
        place.axis[axis] = wu_from_double(sum);
    }
    return place;
}

static wu_box box_in(const wu_setting *where, wu_box box) {
    wu_vec first = wu_place_within(where, box.min), second = wu_place_within(where, box.max);
    return wu_box_around(&(wu_box){first, first}, &(wu_box){second, second});
}

bool wu_is_square(const wu_setting *where) {
    return !where->tilted && wu_is_square_turn(where->turn);
}

// A key of the placement at hand, or else the placement.
static wu_place place_of_key(const wu_layout *layout, const char *key) {
    wu_node item = wu_item(&layout->list, layout->placement), member = wu_member(&item, key);
    return wu_node_place(&member);
}

static void report_angle(wu_layout *layout, const char *what, const wu_setting *where) {
    wu_place place = place_of_key(layout, where->tilted ? "tilt" : "turn");
    layout->said_angle = true;
    const char *how = where->tilted
                          ? "tilted"
                          : wu_arena_format(layout->loader->scratch, "turned by %g degrees",
                                            wu_to_double(where->turn));
    wu_error(
        layout->loader->reader.problems, place, "solid-at-angle",
        "%s is solid, and its boxes cannot be %s; keep it upright at 0, 90, 180 or 270, or place what is only for show with \"solid\": false",
        what, how);
}

void wu_lay_boxes(wu_layout *layout, const wu_kit_piece *piece, const wu_setting *where) {
    if (!piece->boxes.count || !where->is.solid) return;
    if (!wu_is_square(where)) {
        if (!layout->said_angle)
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

void wu_lay_prop(wu_layout *layout, const wu_kit_piece *piece, const wu_figure *figure,
                 const wu_setting *where) {
    if (!figure->count || !where->is.visible || where->merged) return;
    for (const wu_recoloring *it = where->colors; it; it = it->outer)
        figure = recolored(layout, figure, it->colors);
    *WU_PUSH(&layout->props) = (wu_prop){figure, where->at, where->turned, where->tint};
    *WU_PUSH(&layout->provenances) = (wu_provenance){piece, layout->placement};
}

static void add_ornament(wu_layout *layout, const wu_component *component, const void *value,
                         wu_vec offset, float radius, const wu_setting *where) {
    wu_vec middle = wu_place_within(where, offset),
           reach = wu_from_point(wu_point_of(radius, radius, radius));
    layout->placed++;
    *WU_PUSH(&layout->ornaments) = (wu_ornament){
        wu_lookup(layout->loader->reader.registry, WU_LIKENESS_FAMILY, component->type.name),
        value,
        where->at,
        where->turned,
        {wu_vec_subtract(middle, reach), wu_vec_add(middle, reach)}};
}

void wu_lay_ornaments(wu_layout *layout, const wu_piece_source *source, const wu_setting *where) {
    wu_list lamps = source->lamps;
    for (const wu_lamp *lamp = lamps.items; lamps.count--; lamp++)
        add_ornament(layout, &wu_lamp_component, lamp, lamp->offset, lamp->range, where);
    for (int i = 0; i < source->billboards.count; i++) {
        const void *value =
            (const char *)source->billboards.items + wu_billboard_component.type.size * i;
        float scale = 1;
        for (int j = 0; j < 9; j++) scale = fmaxf(scale, fabsf(where->turned.rows[j / 3][j % 3]));
        add_ornament(layout, &wu_billboard_component, value, (wu_vec){0},
                     scale * wu_reach_of_billboard(value), where);
    }
}

const char *wu_prefixed_id(wu_layout *layout, const char *prefix, const char *id) {
    return prefix && id ? wu_arena_format(layout->loader->scratch, "%s_%s", prefix, id) : id;
}

void wu_lay_marker(wu_layout *layout, const wu_placement *entity, const wu_setting *where) {
    if (!where->is.spawns) return;
    wu_reader reader = layout->loader->reader;
    reader.arena = layout->arena;
    wu_placement marker = {entity->prefab, entity->id, where->at};
    const wu_component *square = wu_square_part_of(&marker.prefab);
    if (square && !wu_is_square(where) && !layout->said_angle)
        report_angle(
            layout,
            wu_arena_format(layout->loader->scratch, "a marker with \"%s\"", square->type.name),
            where);
    if (marker.id && where->prefix) {
        marker.id = wu_intern(reader.registry, wu_prefixed_id(layout, where->prefix, marker.id));
        wu_declare(reader.registry, "entity", marker.id);
    }
    wu_turn_prefab(&reader, &marker.prefab, where->turn);
    *WU_PUSH(&layout->markers) = marker;
}

// Between storeys, a piece may also stand at half of one.
void wu_keep_to_grid(wu_layout *layout, const wu_kit_piece *piece, const wu_setting *where) {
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
    if (!off || layout->said_grid) return;
    layout->said_grid = true;
    wu_warn(layout->loader->reader.problems, place_of_key(layout, "at"), "off-grid",
            "\"%s\" at %s is off the grid of %s; move it by %s, or say \"free\": true", piece->name,
            wu_text_of_vec(where->at).text, wu_text_of_vec(grid).text,
            wu_text_of_vec(wu_vec_subtract(nearest, where->at)).text);
}
