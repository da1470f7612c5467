// Moving, turning and removing what is placed.
#include "tools/diorama/arranging.h"

#include "base/sort.h"
#include "tools/diorama/inside.h"
#include "world/orientation.h"

#include <stdlib.h>

wu_box wu_bounds_of_exhibits(const wu_diorama *diorama, const wu_exhibit_numbers *numbers) {
    wu_box whole = WU_NO_BOUNDS;
    for (int i = 0; i < numbers->count; i++)
        whole = wu_box_around(&whole, &wu_numbered_exhibit(diorama, numbers->items[i])->bounds);
    return numbers->count ? whole : (wu_box){0};
}

static wu_vec kit_step(const wu_diorama *diorama) {
    wu_vec grid = diorama->kit->source.grid;
    return wu_vec_of(grid.x, grid.y / 2, grid.z);
}

wu_vec wu_grid_origin(const wu_diorama *diorama) {
    const wu_kit_piece *piece = wu_shown_piece(diorama);
    if (!piece) return (wu_vec){0};
    for (int i = 0; !piece->source->cells.count && i < diorama->exhibits[WU_PIECE_LIST].count;
         i++) {
        const wu_exhibit *first = diorama->exhibits[WU_PIECE_LIST].items[i];
        if (first->keeps_grid) return wu_vec_of(first->cells.min.x, 0, first->cells.min.z);
    }
    return wu_vec_of(-piece->size.x / 2, 0, -piece->size.z / 2);
}

bool wu_is_off_grid(const wu_diorama *diorama, const wu_exhibit *exhibit) {
    wu_vec step = kit_step(diorama), corner = exhibit->cells.min;
    corner = wu_vec_subtract(corner, wu_grid_origin(diorama));
    bool off = false;
    for (int axis = 0; axis < WU_AXES; axis++)
        off |= wu_abs(wu_snapped(corner.axis[axis], step.axis[axis]) - corner.axis[axis]) >
               WU_ONE / 1000;
    return exhibit->keeps_grid && off;
}

static wu_vec even_step(wu_fixed step) {
    return step ? wu_vec_of(step, step, step) : wu_vec_of(WU_ONE / 4, WU_ONE / 4, WU_ONE / 4);
}

wu_vec wu_step_of_exhibits(const wu_diorama *diorama, const wu_exhibit_numbers *numbers,
                           wu_fixed step) {
    for (int i = 0; !step && i < numbers->count; i++) {
        const wu_exhibit *exhibit = wu_numbered_exhibit(diorama, numbers->items[i]);
        if (exhibit->keeps_grid && !wu_is_off_grid(diorama, exhibit)) return kit_step(diorama);
    }
    return even_step(step);
}

wu_vec wu_place_for_exhibit(const wu_diorama *diorama, const wu_exhibit *exhibit, wu_vec near,
                            wu_fixed step) {
    const wu_box *box = &exhibit->bounds;
    wu_vec grid = diorama->kit->source.grid, corner = exhibit->cells.min, unit = even_step(step);
    // A prop that lies beside its pivot, as a torch does, is made to hang on the wall of a cell.
    bool hangs = !exhibit->keeps_grid && exhibit->props.count &&
                 (box->min.x > 0 || box->max.x < 0 || box->min.z > 0 || box->max.z < 0);
    if (hangs && !step) corner = wu_vec_of(grid.x / 2, 0, grid.z / 2);
    if ((exhibit->keeps_grid || hangs) && !step) unit = kit_step(diorama);
    corner = wu_vec_subtract(corner, wu_grid_origin(diorama));
    for (int axis = WU_X; axis <= WU_Z; axis += WU_Z)
        near.axis[axis] =
            wu_snapped(near.axis[axis] + corner.axis[axis], unit.axis[axis]) - corner.axis[axis];
    return near;
}

wu_mounting wu_mounting_of(const wu_exhibit *exhibit) {
    const wu_box *box = &exhibit->bounds;
    wu_fixed back = wu_abs(box->min.z);
    if (exhibit->keeps_grid || !exhibit->props.count || back > WU_ONE / 8 || box->max.z <= 2 * back)
        return WU_STANDS;
    return exhibit->boxes.count && box->min.y > -WU_ONE / 16 ? WU_LEANS : WU_HANGS;
}

bool wu_place_on_wall(wu_point normal, wu_fixed step, wu_vec *place, int *degrees) {
    int across = fabsf(normal.x) > fabsf(normal.z) ? WU_X : WU_Z;
    if (fabsf(normal.axis[across]) < 0.7f) return false;
    wu_vec unit = even_step(step);
    unit.axis[across] = WU_ONE / 100;
    for (int axis = 0; axis < WU_AXES; axis++)
        place->axis[axis] = wu_snapped(place->axis[axis], unit.axis[axis]);
    *degrees = (across == WU_X ? 90 : 0) + (normal.axis[across] < 0 ? 180 : 0);
    return true;
}

static json_t *long_form(const wu_diorama *diorama, wu_exhibit_number number) {
    json_t *json = wu_json_of_exhibit(diorama, number);
    return json_is_string(json)
               ? json_pack("{ss}", number.list == WU_PIECE_LIST ? "piece" : "prefab",
                           json_string_value(json))
           : json_is_object(json) ? json_deep_copy(json)
                                  : NULL;
}

json_t *wu_copy_exhibits(const wu_diorama *diorama, const wu_exhibit_numbers *numbers) {
    json_t *list = json_array();
    for (int i = 0; i < numbers->count; i++)
        json_array_append_new(list, long_form(diorama, numbers->items[i]));
    return list;
}

static void set_place(json_t *placement, const char *key, wu_vec place) {
    const json_t *old = json_object_get(placement, key);
    wu_vec before = wu_vec_in_json(old);
    if (memcmp(&before, &place, sizeof place) != 0)
        json_object_set_new(placement, key, wu_json_of_place(place));
}

void wu_shift_placement(json_t *placement, wu_vec by) {
    set_place(placement, "at", wu_vec_add(wu_vec_in_json(json_object_get(placement, "at")), by));
    const json_t *to = json_object_get(placement, "to");
    if (to) set_place(placement, "to", wu_vec_add(wu_vec_in_json(to), by));
}

typedef void changer(json_t *placement, const void *context);

static void change_each(wu_diorama *diorama, const wu_exhibit_numbers *numbers, changer *change,
                        const void *context) {
    wu_arena scratch = {0};
    for (int i = 0; i < numbers->count; i++) {
        wu_exhibit_number number = numbers->items[i];
        json_t *placement = long_form(diorama, number);
        if (!placement) continue;
        bool was_off = wu_is_off_grid(diorama, wu_numbered_exhibit(diorama, number));
        change(placement, context);
        if (wu_numbered_exhibit(diorama, number)->keeps_grid) {
            wu_exhibit *after = wu_read_exhibit(diorama, number.list, placement);
            bool is_off = wu_is_off_grid(diorama, after);
            if (is_off && !was_off) json_object_set_new(placement, "free", json_true());
            if (was_off && !is_off) json_object_del(placement, "free");
            wu_free_exhibit(after);
        }
        wu_edit_set(diorama->workspace, diorama->draft,
                    wu_pointer_to_exhibit(&scratch, diorama, number), placement);
        // So many changes at once would overrun the workspace's memory of them.
        if (i % 256 == 255) wu_diorama_follow(diorama);
    }
    wu_arena_free(&scratch);
    wu_diorama_follow(diorama);
}

static void shift(json_t *placement, const void *by) {
    wu_shift_placement(placement, *(const wu_vec *)by);
}

void wu_move_exhibits(wu_diorama *diorama, const wu_exhibit_numbers *numbers, wu_vec by) {
    if (!wu_vec_is_zero(by)) change_each(diorama, numbers, shift, &by);
}

typedef struct {
    wu_vec middle;
    int degrees;
} turning;

static void turn(json_t *placement, const void *context) {
    const turning *how = context;
    const char *const keys[] = {"at", "to", "step"};
    for (int i = 0; i < WU_COUNT(keys); i++) {
        const json_t *old = json_object_get(placement, keys[i]);
        wu_vec middle = i < 2 ? how->middle : (wu_vec){0};
        wu_vec way = wu_vec_subtract(wu_vec_in_json(old), middle);
        if (old || !i)
            set_place(placement, keys[i],
                      wu_vec_add(middle, wu_turned(way, wu_whole(how->degrees))));
    }
    double degrees =
        fmod(json_number_value(json_object_get(placement, "turn")) + how->degrees + 3960, 360);
    if (degrees == 0) json_object_del(placement, "turn");
    else json_object_set_new(placement, "turn", wu_json_number(degrees));
}

// Cells stay on the grid if they turn about the middle of one, or about a corner.
static wu_vec middle_of(const wu_diorama *diorama, const wu_exhibit_numbers *numbers) {
    wu_box cells = WU_NO_BOUNDS;
    bool keeps_grid = false;
    for (int i = 0; i < numbers->count; i++) {
        const wu_exhibit *exhibit = wu_numbered_exhibit(diorama, numbers->items[i]);
        cells = wu_box_around(&cells, &exhibit->cells);
        keeps_grid |= exhibit->keeps_grid && !wu_is_off_grid(diorama, exhibit);
    }
    wu_vec middle = wu_vec_of(wu_box_middle(&cells, WU_X), 0, wu_box_middle(&cells, WU_Z));
    if (!keeps_grid) return middle;
    wu_vec grid = diorama->kit->source.grid, origin = wu_grid_origin(diorama);
    middle = wu_vec_subtract(middle, origin);
    middle.x = wu_snapped(middle.x, grid.x / 2);
    wu_fixed half = wu_abs(wu_snapped(middle.x, grid.x) - middle.x) > grid.x / 4 ? grid.z / 2 : 0;
    middle.z = wu_snapped(middle.z - half, grid.z) + half;
    return wu_vec_add(middle, origin);
}

bool wu_turn_exhibits(wu_diorama *diorama, const wu_exhibit_numbers *numbers, int degrees) {
    for (int i = 0; degrees % 90 && i < numbers->count; i++)
        if (wu_numbered_exhibit(diorama, numbers->items[i])->is_square ||
            json_object_get(wu_json_of_exhibit(diorama, numbers->items[i]), "to"))
            return false;
    if (numbers->count)
        change_each(diorama, numbers, turn, &(turning){middle_of(diorama, numbers), degrees});
    return true;
}

static void set_layer(json_t *placement, const void *context) {
    const char *layer = context;
    if (layer && *layer) json_object_set_new(placement, "layer", json_string(layer));
    else json_object_del(placement, "layer");
}

void wu_put_in_layer(wu_diorama *diorama, const wu_exhibit_numbers *numbers, const char *layer) {
    wu_exhibit_numbers pieces = {0};
    for (int i = 0; i < numbers->count; i++)
        if (numbers->items[i].list == WU_PIECE_LIST) *WU_PUSH(&pieces) = numbers->items[i];
    change_each(diorama, &pieces, set_layer, layer);
    free(pieces.items);
}

static int last_first(const void *one, const void *other) {
    return ((const wu_exhibit_number *)other)->index - ((const wu_exhibit_number *)one)->index;
}

void wu_remove_exhibits(wu_diorama *diorama, const wu_exhibit_numbers *numbers) {
    if (!numbers->count) return;
    wu_arena scratch = {0};
    wu_exhibit_number *sorted =
        wu_arena_copy(&scratch, numbers->items, sizeof *sorted * numbers->count);
    wu_sort(sorted, numbers->count, sizeof *sorted, last_first, NULL);
    for (int i = 0; i < numbers->count; i++)
        wu_edit_remove(diorama->workspace, diorama->draft,
                       wu_pointer_to_exhibit(&scratch, diorama, sorted[i]));
    wu_arena_free(&scratch);
    wu_diorama_follow(diorama);
}
