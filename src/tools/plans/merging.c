// Makes one room of two.
#include "data/document.h"
#include "tools/plans/inside.h"
#include "tools/workspace/ids.h"

#include <math.h>

typedef struct {
    wu_replanning *work;
    const wu_room *room, *other;
    wu_draft *draft;
    const json_t *theirs;
    wu_site site; // from the other's file to the room's
} merger;

static json_t *their(const merger *it, const char *list, int number) {
    return json_array_get(json_object_get(it->theirs, list), (size_t)number);
}

static void append(const merger *it, const char *list, json_t *value) {
    wu_edit_insert(it->work->workspace, it->draft, wu_pointer_to_key(it->work->arena, "", list), -1,
                   value);
}

// Each box says for itself where it is open, since the two rooms may differ in that.
static json_t *with_open_sides(json_t *box, uint32_t open, wu_site site) {
    json_t *sides = json_array();
    for (wu_side side = 0; side < WU_BOX_SIDES; side++)
        if (open >> side & 1)
            json_array_append_new(sides, json_string(wu_side_name(wu_sited_side(site, side))));
    if (open) json_object_set(box, "open", sides);
    json_decref(sides);
    return box;
}

static bool make_one_box(const wu_box *a, const wu_box *b) {
    int same = 0, touching = 0;
    for (int axis = 0; axis < WU_AXES; axis++) {
        same += a->min.axis[axis] == b->min.axis[axis] && a->max.axis[axis] == b->max.axis[axis];
        touching +=
            a->max.axis[axis] == b->min.axis[axis] || b->max.axis[axis] == a->min.axis[axis];
    }
    return same == 2 && touching == 1;
}

// Two plain boxes that make one are written as one, which can then be resized whole.
static bool join_boxes(const merger *it) {
    const wu_room_box *own = it->room->file->shape.items, *other = it->other->file->shape.items;
    if (it->room->shape.count != 1 || it->other->shape.count != 1 || own->open || other->open)
        return false;
    wu_box box = wu_sited_box(it->site, other->box);
    return make_one_box(&own->box, &box) &&
           wu_edit_set(it->work->workspace, it->draft, "/shape/0",
                       wu_json_of_box(wu_box_around(&own->box, &box),
                                      wu_value_at(it->draft->root, "/shape/0")));
}

static void merge_shapes(const merger *it) {
    wu_workspace *workspace = it->work->workspace;
    const wu_room_box *own = it->room->file->shape.items, *others = it->other->file->shape.items;
    if (((const wu_room_source *)it->room->file->source)->open.count) {
        for (int i = 0; i < it->room->shape.count; i++) {
            const char *pointer = wu_pointer_to_item(it->work->arena, "/shape", i);
            wu_edit_set(
                workspace, it->draft, pointer,
                with_open_sides(wu_json_of_box(own[i].box, wu_value_at(it->draft->root, pointer)),
                                own[i].open, (wu_site){0}));
        }
        wu_edit_set(workspace, it->draft, "/open", json_array());
    }
    for (int i = 0; i < it->other->shape.count; i++)
        append(it, "shape",
               with_open_sides(
                   wu_json_of_box(wu_sited_box(it->site, others[i].box), their(it, "shape", i)),
                   others[i].open, it->site));
}

static void merge_accesses(const merger *it) {
    const wu_access *own = it->room->accesses.items, *placed = it->other->accesses.items;
    const wu_access *others = it->other->file->accesses.items;
    for (int i = (int)json_array_size(json_object_get(it->draft->root, "accesses")) - 1; i >= 0;
         i--)
        if (own[i].leads_to == it->other->index)
            wu_edit_remove(it->work->workspace, it->draft,
                           wu_pointer_to_item(it->work->arena, "/accesses", i));
    for (int i = 0; their(it, "accesses", i); i++)
        if (placed[i].leads_to != it->room->index)
            append(it, "accesses",
                   wu_json_of_access(wu_sited_box(it->site, others[i].face),
                                     wu_sited_side(it->site, others[i].side), it->room->file->grid,
                                     their(it, "accesses", i)));
}

static void move_key(json_t *placement, const char *key, wu_site site) {
    json_object_set_new(
        placement, key,
        wu_json_of_place(wu_sited_place(site, wu_vec_in_json(json_object_get(placement, key)))));
}

static json_t *moved_placement(const merger *it, const json_t *json, const char *short_key) {
    json_t *moved = json_is_object(json) ? json_deep_copy(json)
                                         : json_pack("{so}", short_key, json_deep_copy(json));
    move_key(moved, "at", it->site);
    if (json_object_get(moved, "to")) move_key(moved, "to", it->site);
    if (json_object_get(moved, "step"))
        move_key(moved, "step", (wu_site){.quarters = it->site.quarters});
    if (!it->site.quarters) return moved;
    double turn =
        fmod(json_number_value(json_object_get(moved, "turn")) + 90 * it->site.quarters, 360);
    if (turn != 0) json_object_set_new(moved, "turn", wu_json_number(turn));
    else json_object_del(moved, "turn");
    return moved;
}

static const char *id_in(const json_t *json) {
    return json_string_value(json_object_get(json, "id"));
}

// Both lists are readied at once, since an entity may name a marker whose id gives way.
static json_t *merge_contents(const merger *it) {
    json_t *all = json_array(), *renamed = json_object();
    int pieces = 0;
    for (; their(it, "pieces", pieces); pieces++)
        json_array_append_new(all, moved_placement(it, their(it, "pieces", pieces), "piece"));
    for (int i = 0; their(it, "entities", i); i++)
        json_array_append_new(all, moved_placement(it, their(it, "entities", i), "prefab"));
    wu_give_fresh_ids(it->work->workspace, it->work->registry, it->draft, "/pieces", all);
    for (int i = 0; i < (int)json_array_size(all); i++) {
        const char *old =
            id_in(i < pieces ? their(it, "pieces", i) : their(it, "entities", i - pieces));
        json_t *value = json_array_get(all, (size_t)i);
        if (old && id_in(value)) json_object_set_new(renamed, old, json_string(id_in(value)));
        append(it, i < pieces ? "pieces" : "entities", json_deep_copy(value));
    }
    json_decref(all);
    return renamed;
}

static bool has_equal(const json_t *list, const json_t *value) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), value)) return true;
    return false;
}

// The first room's air and title stand, so the other's "enter" is left behind.
static void merge_logic(const merger *it) {
    for (const char *const *list = (const char *const[]){"build", "rules", NULL}; *list; list++)
        for (int i = 0; their(it, *list, i); i++)
            if (!has_equal(json_object_get(it->draft->root, *list), their(it, *list, i)))
                append(it, *list, json_deep_copy(their(it, *list, i)));
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(it->theirs, "components"), name, value) {
        const char *pointer = wu_pointer_to_key(it->work->arena, "/components", name);
        if (!wu_value_at(it->draft->root, pointer))
            wu_edit_set(it->work->workspace, it->draft, pointer, json_deep_copy(value));
    }
}

bool wu_merge_rooms(wu_replanning *work, const wu_room *room, const wu_room *other) {
    const wu_room_source *own = room->file->source, *others = other->file->source;
    if (room == other) return wu_refuse_plan(work, "Select two rooms.");
    if (!wu_can_reshape(work, room) || !wu_can_reshape(work, other)) return false;
    if (own->parts.kit != others->parts.kit)
        return wu_refuse_plan(work,
                              "\"%s\" and \"%s\" have different kits; give them the same first.",
                              room->id, other->id);
    wu_site back = wu_site_back(room->site);
    wu_draft *spent = wu_draft_of_room(work, other);
    merger it = {
        work,
        room,
        other,
        wu_own_room_file(work, room),
        spent->root,
        {wu_sited_place(back, other->site.at), (back.quarters + other->site.quarters) % 4}};
    if (!join_boxes(&it)) merge_shapes(&it);
    merge_accesses(&it);
    merge_logic(&it);
    json_t *renamed = merge_contents(&it), *id;
    wu_edit_remove(work->workspace, work->draft,
                   wu_pointer_to_item(work->arena, "/rooms", other->index));
    if (wu_is_placed_once(work->plan, other)) wu_edit_text(work->workspace, spent, NULL);
    const char *old;
    json_object_foreach (renamed, old, id)
        wu_follow_entity(work, other->id, old, room->id, json_string_value(id));
    json_decref(renamed);
    wu_rename_in_rooms(work, "room", other->id, room->id);
    return true;
}
