// Adding placements.
#include "tools/diorama/arranging.h"

#include "logic/turning.h"
#include "tools/diorama/inside.h"
#include "tools/workspace/ids.h"

#include <stdlib.h>

int wu_list_for_placement(const wu_diorama *diorama, const json_t *placement) {
    const char *const keys[] = {"piece", "voxels", "bitmap", "terrain", "on_terrain",
                                "to",    "repeat", "layer",  "free"};
    for (int i = 0; i < WU_COUNT(keys); i++)
        if (json_object_get(placement, keys[i])) return WU_PIECE_LIST;
    return diorama->lists[WU_ENTITY_LIST] ? WU_ENTITY_LIST : WU_PIECE_LIST;
}

// Gives a piece that is about to be inserted what `check` would ask for.
static void make_fit(wu_diorama *diorama, json_t *placement) {
    json_t *piece = json_object_get(placement, "piece");
    if (!piece) return;
    wu_exhibit *exhibit = wu_read_exhibit(diorama, WU_PIECE_LIST, placement);
    if (wu_is_off_grid(diorama, exhibit) && !json_object_get(placement, "scale"))
        json_object_set_new(placement, "free", json_true());
    if (exhibit->has_ids && !json_object_get(placement, "id"))
        json_object_set_new(placement, "id", json_sprintf("%s_1", json_string_value(piece)));
    wu_free_exhibit(exhibit);
}

// Pieces and entities are renamed together, since one may name another.
static void give_ids(wu_diorama *diorama, json_t *placements) {
    json_t *with_ids = json_array(), *placement;
    size_t index;
    json_array_foreach (placements, index, placement)
        if (json_object_get(placement, "id") ||
            wu_list_for_placement(diorama, placement) == WU_ENTITY_LIST)
            json_array_append(with_ids, placement);
    // An assembly's ids need differ only from each other, as a scene's do.
    wu_draft scope = *diorama->draft;
    if (diorama->sort == WU_OF_PIECE)
        scope.root = json_object_get(json_object_get(scope.root, "pieces"), diorama->piece);
    if (json_array_size(with_ids))
        wu_give_fresh_ids(diorama->workspace, &diorama->project->registry, &scope, "/entities",
                          with_ids);
    json_decref(with_ids);
}

wu_exhibit_numbers wu_insert_placements(wu_diorama *diorama, const json_t *placements, wu_vec by) {
    wu_exhibit_numbers numbers = {0};
    if (!diorama->lists[WU_PIECE_LIST]) return numbers;
    wu_own_assembly(diorama);
    json_t *copies = json_array();
    for (size_t i = 0; i < json_array_size(placements); i++) {
        if (!json_is_object(json_array_get(placements, i))) continue;
        json_t *copy = json_deep_copy(json_array_get(placements, i));
        wu_shift_placement(copy, by);
        make_fit(diorama, copy);
        json_array_append_new(copies, copy);
    }
    give_ids(diorama, copies);
    for (size_t i = 0; i < json_array_size(copies); i++) {
        json_t *copy = json_array_get(copies, i);
        int list = wu_list_for_placement(diorama, copy);
        const char *pointer = diorama->lists[list];
        int index = (int)json_array_size(wu_value_at(diorama->draft->root, pointer));
        if (wu_edit_insert(diorama->workspace, diorama->draft, pointer, -1, json_incref(copy)))
            *WU_PUSH(&numbers) = (wu_exhibit_number){list, index};
    }
    json_decref(copies);
    wu_diorama_follow(diorama);
    return numbers;
}

// Whether two props would cover about the same, if they stood at one place.
static bool are_rivals(const wu_diorama *diorama, wu_prop one, wu_prop other) {
    one.at = other.at;
    wu_box box = wu_box_of_prop(&one), other_box = wu_box_of_prop(&other);
    int thin = 0;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed cell = diorama->kit->source.grid.axis[axis];
        if (wu_abs(box.min.axis[axis] - other_box.min.axis[axis]) > cell / 10 ||
            wu_abs(box.max.axis[axis] - other_box.max.axis[axis]) > cell / 10)
            return false;
        thin += wu_box_side(&box, axis) <= cell / 4;
    }
    return thin == 1 || one.figure == other.figure;
}

// Around the pivots of a placement.
static wu_box span_of(const json_t *placement) {
    const json_t *to = json_object_get(placement, "to");
    wu_vec at = wu_vec_in_json(json_object_get(placement, "at")),
           end = to ? wu_vec_in_json(to) : at;
    return wu_box_around(&(wu_box){at, at}, &(wu_box){end, end});
}

static bool holds(const wu_box *span, wu_vec place) {
    for (int axis = 0; axis < WU_AXES; axis++)
        if (place.axis[axis] < span->min.axis[axis] - WU_ONE / 100 ||
            place.axis[axis] > span->max.axis[axis] + WU_ONE / 100)
            return false;
    return true;
}

// The piece, if the placement is one mesh or a plain fill of them; else NULL.
static const wu_kit_piece *plain_piece(const wu_diorama *diorama, const json_t *placement) {
    const char *name = json_string_value(json_object_get(placement, "piece"));
    const wu_kit_piece *piece =
        wu_kit_piece_named(diorama->kit, wu_interned(&diorama->project->registry, name));
    bool is_plain = piece && !piece->source->pieces.count && !json_object_get(placement, "step") &&
                    !json_object_get(placement, "scale");
    return is_plain ? piece : NULL;
}

static json_t *spanning(const json_t *placement, wu_box span) {
    json_t *copy = json_deep_copy(placement);
    json_object_set_new(copy, "at", wu_json_of_place(span.min));
    if (wu_vec_is_zero(wu_vec_subtract(span.max, span.min))) json_object_del(copy, "to");
    else json_object_set_new(copy, "to", wu_json_of_place(span.max));
    return copy;
}

// Puts what is left around the hole in the placement's place in the list.
static void cut_out(wu_diorama *diorama, int index, const json_t *placement, wu_vec size,
                    wu_box rest, const wu_box *hole) {
    const char *list = diorama->lists[WU_PIECE_LIST];
    wu_arena scratch = {0};
    int added = 0;
    for (int axis = WU_Z; axis >= 0; axis--) {
        wu_box before = rest, after = rest;
        before.max.axis[axis] = hole->min.axis[axis] - size.axis[axis];
        after.min.axis[axis] = hole->max.axis[axis] + size.axis[axis];
        if (hole->min.axis[axis] > rest.min.axis[axis])
            wu_edit_insert(diorama->workspace, diorama->draft, list, index + ++added,
                           spanning(placement, before));
        if (hole->max.axis[axis] < rest.max.axis[axis])
            wu_edit_insert(diorama->workspace, diorama->draft, list, index + ++added,
                           spanning(placement, after));
        rest.min.axis[axis] = hole->min.axis[axis];
        rest.max.axis[axis] = hole->max.axis[axis];
    }
    wu_edit_remove(diorama->workspace, diorama->draft, wu_pointer_to_item(&scratch, list, index));
    wu_arena_free(&scratch);
}

static void clear_rivals(wu_diorama *diorama, const wu_exhibit *comer, const wu_box *span) {
    for (int i = diorama->exhibits[WU_PIECE_LIST].count - 1; i >= 0; i--) {
        const wu_exhibit *old = diorama->exhibits[WU_PIECE_LIST].items[i];
        if (!wu_boxes_overlap(&old->bounds, &comer->bounds) ||
            diorama->layers.items[old->layer].locked)
            continue;
        const json_t *placement =
            wu_json_of_exhibit(diorama, (wu_exhibit_number){WU_PIECE_LIST, i});
        const wu_kit_piece *piece = plain_piece(diorama, placement);
        wu_box hole = WU_NO_BOUNDS, whole = WU_NO_BOUNDS;
        wu_list props = old->props;
        for (const wu_prop *prop = props.items; piece && props.count--; prop++) {
            wu_box pivot = {prop->at, prop->at};
            whole = wu_box_around(&whole, &pivot);
            if (holds(span, prop->at) &&
                are_rivals(diorama, *(const wu_prop *)comer->props.items, *prop))
                hole = wu_box_around(&hole, &pivot);
        }
        if (!piece || hole.min.x > hole.max.x) continue;
        wu_vec size = piece->size;
        if (wu_quarters_in(wu_from_double(json_number_value(json_object_get(placement, "turn")))) %
            2)
            size = wu_vec_of(size.z, size.y, size.x);
        cut_out(diorama, i, placement, size, whole, &hole);
    }
}

wu_exhibit_numbers wu_lay_placement(wu_diorama *diorama, json_t *placement) {
    if (diorama->lists[WU_PIECE_LIST] && plain_piece(diorama, placement)) {
        wu_own_assembly(diorama);
        wu_exhibit *comer = wu_read_exhibit(diorama, WU_PIECE_LIST, placement);
        wu_box span = span_of(placement);
        if (comer->props.count) clear_rivals(diorama, comer, &span);
        wu_free_exhibit(comer);
    }
    json_t *list = json_pack("[O]", placement);
    wu_exhibit_numbers numbers = wu_insert_placements(diorama, list, (wu_vec){0});
    json_decref(list);
    return numbers;
}
