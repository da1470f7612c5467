// Cuts a room in two. Both halves keep the file's origin, so no place in them changes.
#include "blocks/kits/kit.h"
#include "data/document.h"
#include "logic/turning.h"
#include "tools/plans/inside.h"

typedef struct {
    wu_replanning *work;
    const wu_room *room;
    wu_draft *draft;
    json_t *made; // the new room's file
    // In the file's coordinates. The new room has what lies toward `side` of the cut.
    int axis;
    wu_fixed at;
    wu_side side;
} cut;

static bool goes(const cut *cut, wu_vec place) {
    return (place.axis[cut->axis] >= cut->at) == (wu_direction_of_side(cut->side) > 0);
}

// False if that half has none of it.
static bool clip(const cut *cut, wu_box *box, bool going) {
    if (going == (wu_direction_of_side(cut->side) > 0))
        box->min.axis[cut->axis] = wu_max(box->min.axis[cut->axis], cut->at);
    else box->max.axis[cut->axis] = wu_min(box->max.axis[cut->axis], cut->at);
    return wu_box_side(box, cut->axis) > 0;
}

static json_t *item(const cut *cut, const char *list, int number) {
    return json_array_get(json_object_get(cut->draft->root, list), (size_t)number);
}

static void give(const cut *cut, const char *list, int index, json_t *value) {
    if (!json_object_get(cut->made, list)) json_object_set_new(cut->made, list, json_array());
    json_t *items = json_object_get(cut->made, list);
    json_array_insert_new(items, index < 0 ? json_array_size(items) : (size_t)index, value);
}

// Lists are gone through from their ends. Either half may be NULL.
static void share(const cut *cut, const char *list, int number, json_t *staying, json_t *going) {
    const char *pointer = wu_arena_format(cut->work->arena, "/%s/%d", list, number);
    if (going) give(cut, list, 0, going);
    if (staying) wu_edit_set(cut->work->workspace, cut->draft, pointer, staying);
    else wu_edit_remove(cut->work->workspace, cut->draft, pointer);
}

static void split_shape(const cut *cut) {
    for (int i = cut->room->shape.count - 1; i >= 0; i--) {
        json_t *halves[2];
        for (int going = 0; going < 2; going++) {
            wu_box box = ((const wu_room_box *)cut->room->file->shape.items)[i].box;
            halves[going] =
                clip(cut, &box, going) ? wu_json_of_box(box, item(cut, "shape", i)) : NULL;
        }
        share(cut, "shape", i, halves[0], halves[1]);
    }
}

static bool crosses(const cut *cut, const wu_box *face) {
    return face->min.axis[cut->axis] < cut->at && cut->at < face->max.axis[cut->axis];
}

// The room behind an access that is cut gets two as well.
static void split_far_side(const cut *cut, const wu_access *near, const wu_box halves[2]) {
    wu_replanning *work = cut->work;
    const wu_room *other = &work->plan->rooms[near->leads_to];
    const wu_access *accesses = other->accesses.items;
    wu_draft *draft = wu_draft_of_room(work, other);
    wu_site back = wu_site_back(other->site);
    for (int i = 0; i < ((const wu_room_source *)other->file->source)->accesses.count; i++) {
        if (!wu_vec_is_zero(wu_vec_subtract(accesses[i].face.min, near->face.min)) ||
            accesses[i].side != wu_opposite_side(near->side))
            continue;
        const char *pointer = wu_pointer_to_item(work->arena, "/accesses", i);
        json_t *parts[2];
        for (int k = 0; k < 2; k++)
            parts[k] =
                wu_json_of_access(wu_sited_box(back, wu_sited_box(cut->room->site, halves[k])),
                                  wu_sited_side(back, accesses[i].side), other->file->grid,
                                  wu_value_at(draft->root, pointer));
        wu_edit_set(work->workspace, draft, pointer, parts[0]);
        wu_edit_insert(work->workspace, draft, "/accesses", -1, parts[1]);
    }
}

static void split_accesses(const cut *cut, int count) {
    for (int i = count - 1; i >= 0; i--) {
        const wu_access *access = (const wu_access *)cut->room->file->accesses.items + i;
        const wu_access *placed = (const wu_access *)cut->room->accesses.items + i;
        json_t *json = item(cut, "accesses", i), *parts[2];
        if (!crosses(cut, &access->face)) {
            if (goes(cut, wu_vec_in_json(json_object_get(json, "at"))))
                share(cut, "accesses", i, NULL, json_deep_copy(json));
            continue;
        }
        wu_box halves[2] = {access->face, access->face};
        for (int going = 0; going < 2; going++) {
            clip(cut, &halves[going], going);
            parts[going] =
                wu_json_of_access(halves[going], access->side, cut->room->file->grid, json);
        }
        share(cut, "accesses", i, parts[0], parts[1]);
        if (placed->leads_to >= 0) split_far_side(cut, placed, halves);
    }
}

static bool is_within(const wu_box *a, const wu_box *b) {
    for (int axis = 0; axis < WU_AXES; axis++)
        if (a->min.axis[axis] < b->min.axis[axis] || a->max.axis[axis] > b->max.axis[axis])
            return false;
    return true;
}

// Where box `a` of the half that stays touches box `b` of the other. False if it does not.
static bool touching(const cut *cut, int a, int b, wu_box *face) {
    const wu_room_box *boxes = cut->room->file->shape.items;
    wu_box staying = boxes[a].box, going = boxes[b].box;
    if (!clip(cut, &staying, false) || !clip(cut, &going, true)) return false;
    for (int axis = 0; axis < WU_AXES; axis++) {
        face->min.axis[axis] = wu_max(staying.min.axis[axis], going.min.axis[axis]);
        face->max.axis[axis] = wu_min(staying.max.axis[axis], going.max.axis[axis]);
        if (wu_box_side(face, axis) < (axis != cut->axis)) return false;
    }
    return true;
}

static void join_halves(const cut *cut) {
    int count = cut->room->shape.count;
    json_t *bare = json_pack("{sn}", "piece");
    for (int i = 0; i < count * count; i++) {
        wu_box face, other;
        bool needed = touching(cut, i / count, i % count, &face);
        for (int k = 0; needed && k < count * count; k++)
            needed = k == i || !touching(cut, k / count, k % count, &other) ||
                     !is_within(&face, &other) || (k > i && is_within(&other, &face));
        if (!needed) continue;
        wu_vec grid = cut->room->file->grid;
        wu_edit_insert(cut->work->workspace, cut->draft, "/accesses", -1,
                       wu_json_of_access(face, cut->side, grid, bare));
        give(cut, "accesses", -1, wu_json_of_access(face, wu_opposite_side(cut->side), grid, bare));
    }
    json_decref(bare);
}

// How many copies of a placement lie along the cut's axis, and the way from each to the next.
static int64_t copies_across(const cut *cut, const wu_kit_placement *placed, wu_vec *step) {
    *step = placed->step;
    if (!placed->fills) return placed->repeat;
    const wu_asset *kit = ((const wu_room_source *)cut->room->file->source)->parts.kit;
    const wu_kit_piece *piece =
        kit && placed->piece ? wu_kit_piece_named(kit->data, placed->piece) : NULL;
    int own_axis =
        cut->axis != WU_Y && wu_quarters_in(placed->entity.turn) % 2 ? 2 - cut->axis : cut->axis;
    wu_fixed length = wu_abs(placed->step.axis[cut->axis]);
    if (!length)
        length = wu_max(wu_multiply((piece ? piece->size : cut->room->file->grid).axis[own_axis],
                                    placed->scale.axis[own_axis]),
                        1);
    wu_fixed way = placed->to.axis[cut->axis] - placed->entity.at.axis[cut->axis];
    *step = (wu_vec){0};
    step->axis[cut->axis] = wu_sign(way) * length;
    return (wu_abs(way) + length / 100) / length + 1;
}

static wu_vec copy_place(const wu_kit_placement *placed, wu_vec step, int64_t number) {
    return wu_vec_add(placed->entity.at,
                      wu_vec_of(step.x * number, step.y * number, step.z * number));
}

static json_t *some_copies(const cut *cut, json_t *json, const wu_kit_placement *placed,
                           wu_vec step, int64_t first, int64_t count) {
    json = json_deep_copy(json);
    json_object_set_new(json, "at", wu_json_of_place(copy_place(placed, step, first)));
    if (placed->fills) {
        wu_vec to = placed->to;
        to.axis[cut->axis] = copy_place(placed, step, first + count - 1).axis[cut->axis];
        json_object_set_new(json, "to", wu_json_of_place(to));
    } else if (count > 1) {
        json_object_set_new(json, "repeat", json_integer(count));
    } else {
        json_object_del(json, "repeat");
        json_object_del(json, "step");
    }
    return json;
}

static void split_pieces(const cut *cut, wu_list pieces) {
    for (int i = pieces.count - 1; i >= 0; i--) {
        const wu_kit_placement *placed = (const wu_kit_placement *)pieces.items + i;
        wu_vec step;
        int64_t count = copies_across(cut, placed, &step), first = 1;
        bool first_goes = goes(cut, placed->entity.at);
        while (first < count && goes(cut, copy_place(placed, step, first)) == first_goes) first++;
        json_t *json = item(cut, "pieces", i);
        if (first >= count) {
            if (first_goes) share(cut, "pieces", i, NULL, json_deep_copy(json));
            continue;
        }
        json_t *parts[2] = {some_copies(cut, json, placed, step, 0, first),
                            some_copies(cut, json, placed, step, first, count - first)};
        share(cut, "pieces", i, parts[first_goes], parts[!first_goes]);
    }
}

static void split_entities(const cut *cut) {
    for (int i = (int)json_array_size(json_object_get(cut->draft->root, "entities")) - 1; i >= 0;
         i--)
        if (goes(cut, wu_vec_in_json(json_object_get(item(cut, "entities", i), "at"))))
            share(cut, "entities", i, NULL, json_deep_copy(item(cut, "entities", i)));
}

static bool can_cut(const cut *cut) {
    const wu_room_file *file = cut->room->file;
    if (!crosses(cut, &file->bounds) || cut->at % file->grid.axis[cut->axis])
        return wu_refuse_plan(cut->work, "A room is split between two of its cells.");
    const wu_plan *plan = cut->work->plan;
    for (int i = 0; i < ((const wu_room_source *)file->source)->accesses.count; i++) {
        if (!crosses(cut, &((const wu_access *)file->accesses.items)[i].face)) continue;
        int behind = ((const wu_access *)cut->room->accesses.items)[i].leads_to;
        const wu_access_source *access =
            (const wu_access_source *)((const wu_room_source *)file->source)->accesses.items + i;
        if (access->piece || (behind >= 0 && !(wu_is_placed_once(plan, &plan->rooms[behind]) &&
                                               wu_can_reshape(cut->work, &plan->rooms[behind]))))
            return wu_refuse_plan(cut->work, "That would cut through an access; split beside it.");
    }
    return true;
}

static void follow_ids(const cut *cut, const wu_draft *made, const char *list, const char *id) {
    for (int i = 0; i < (int)json_array_size(json_object_get(made->root, list)); i++) {
        const char *own = json_string_value(
            wu_value_at(made->root, wu_arena_format(cut->work->arena, "/%s/%d/id", list, i)));
        wu_follow_entity(cut->work, cut->room->id, own, id, own);
    }
}

bool wu_split_room(wu_replanning *work, const wu_room *room, int axis, wu_fixed at) {
    const wu_room_source *source = room->file->source;
    wu_site back = wu_site_back(room->site);
    wu_vec place = {0};
    place.axis[axis] = at;
    cut cut = {work, room, .side = wu_sited_side(back, (wu_side)(2 * axis + 1))};
    cut.axis = wu_axis_of_side(cut.side);
    cut.at = wu_sited_place(back, place).axis[cut.axis];
    if (!wu_can_reshape(work, room) || !can_cut(&cut)) return false;
    cut.draft = wu_own_room_file(work, room);
    cut.made = wu_likeness_of_room(cut.draft->root);
    for (const char *const *key = (const char *const[]){"title", "open", NULL}; *key; key++)
        if (json_object_get(cut.draft->root, *key))
            json_object_set_new(cut.made, *key,
                                json_deep_copy(json_object_get(cut.draft->root, *key)));
    split_shape(&cut);
    split_accesses(&cut, source->accesses.count);
    join_halves(&cut);
    split_pieces(&cut, source->parts.pieces);
    split_entities(&cut);
    const char *id;
    wu_draft *made = wu_fresh_room(work, room->id, room, &id);
    wu_edit_create(work->workspace, made, cut.made);
    json_t *entry = json_deep_copy(
        json_array_get(json_object_get(work->draft->root, "rooms"), (size_t)room->index));
    json_object_update_new(entry, json_pack("{ssss}", "id", id, "file", made->path));
    wu_edit_insert(work->workspace, work->draft, "/rooms", -1, entry);
    follow_ids(&cut, made, "entities", id);
    follow_ids(&cut, made, "pieces", id);
    return true;
}
