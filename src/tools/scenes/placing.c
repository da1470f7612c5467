#include "tools/scenes/placing.h"

#include "tools/workspace/ids.h"

#include <math.h>

static double number_in(const json_t *list, size_t index) {
    return json_number_value(json_array_get(list, index));
}

wu_pair wu_pair_of(const json_t *list) {
    return (wu_pair){(float)number_in(list, 0), (float)number_in(list, 1)};
}

json_t *wu_place_json(double x, double y) {
    return json_pack("[oo]", wu_json_number(round(x * 100) / 100 + 0.0),
                     wu_json_number(round(y * 100) / 100 + 0.0));
}

json_t *wu_moved_place(const json_t *place, double by_x, double by_y) {
    json_t *moved = wu_place_json(number_in(place, 0) + by_x, number_in(place, 1) + by_y);
    if (json_array_size(place) > 2)
        json_array_append_new(moved, json_deep_copy(json_array_get(place, 2)));
    return moved;
}

void wu_spell_out(wu_workspace *workspace, wu_draft *draft, const char *pointer) {
    const char *path = json_string_value(wu_value_at(draft->root, pointer));
    if (path) wu_edit_set(workspace, draft, pointer, json_pack("{ss}", "prefab", path));
}

void wu_move_placed(wu_workspace *workspace, wu_draft *draft, const char *pointer, double by_x,
                    double by_y) {
    if (by_x == 0 && by_y == 0) return;
    wu_arena scratch = {0};
    wu_spell_out(workspace, draft, pointer);
    const char *at = wu_pointer_to_key(&scratch, pointer, "at");
    wu_edit_set(workspace, draft, at, wu_moved_place(wu_value_at(draft->root, at), by_x, by_y));
    wu_arena_free(&scratch);
}

static bool is_inherited(wu_part_field place, const json_t *value) {
    const char *part = place.base ? wu_part_of(place.base, place.component) : NULL;
    if (!part) part = wu_initial(place.registry, &place.component->type);
    json_t *inherited = wu_write(place.registry, place.field->type, part + place.field->offset);
    bool same = json_equal(inherited, value);
    json_decref(inherited);
    return same;
}

static bool remove_if_empty(wu_workspace *workspace, wu_draft *draft, const char *pointer) {
    const json_t *value = wu_value_at(draft->root, pointer);
    return json_is_object(value) && !json_object_size(value) &&
           wu_edit_remove(workspace, draft, pointer);
}

void wu_set_part_field(wu_workspace *workspace, wu_draft *draft, const char *pointer,
                       wu_part_field place, json_t *value) {
    wu_arena scratch = {0};
    const wu_type *type = &place.component->type;
    wu_spell_out(workspace, draft, pointer);
    const char *parts = wu_pointer_to_key(&scratch, pointer, "components");
    const char *part = wu_pointer_to_key(&scratch, parts, type->name);
    const char *field = wu_pointer_to_key(&scratch, part, place.field->name);
    const json_t *given = wu_value_at(draft->root, part);
    bool is_short = given && !json_is_object(given) && type->short_for;
    bool is_all = wu_equal(type->short_for, place.field->name) && (is_short || !given);
    if (is_short && !is_all)
        wu_edit_set(workspace, draft, part,
                    json_pack("{so}", type->short_for, json_deep_copy(given)));
    if (is_inherited(place, value)) {
        json_decref(value);
        if (is_short && is_all) wu_edit_set(workspace, draft, part, json_object());
        else wu_edit_remove(workspace, draft, field);
        if (place.base && wu_part_of(place.base, place.component) &&
            remove_if_empty(workspace, draft, part))
            remove_if_empty(workspace, draft, parts);
    } else {
        wu_edit_set(workspace, draft, is_all ? part : field, value);
    }
    wu_arena_free(&scratch);
}

int wu_add_placed(wu_workspace *workspace, const wu_registry *registry, wu_draft *draft,
                  json_t *entities) {
    int first = (int)json_array_size(json_object_get(draft->root, "entities"));
    wu_give_fresh_ids(workspace, registry, draft, "/entities", entities);
    bool added = json_array_size(entities) > 0;
    for (size_t i = 0; i < json_array_size(entities); i++)
        added &= wu_edit_insert(workspace, draft, "/entities", -1,
                                json_deep_copy(json_array_get(entities, i)));
    json_decref(entities);
    return added ? first : -1;
}

typedef struct {
    float left, top, right, bottom;
} edges;

static json_t *only_part(const json_t *entity) {
    json_t *parts = json_object_get(entity, "components");
    return json_object_size(parts) == 1 ? json_object_iter_value(json_object_iter(parts)) : NULL;
}

static edges edges_of(const json_t *entity) {
    wu_pair at = wu_pair_of(json_object_get(entity, "at"));
    wu_pair size = wu_pair_of(json_object_get(only_part(entity), "size"));
    return (edges){at.x - size.x / 2, at.y - size.y, at.x + size.x / 2, at.y};
}

// All of it but its id, place and size; NULL if it is no plain box.
static json_t *likeness_of(const json_t *entity) {
    const json_t *part = only_part(entity);
    if (json_array_size(json_object_get(part, "size")) != 2 || json_object_get(part, "ramp") ||
        json_object_get(entity, "prefab") || json_object_get(entity, "name"))
        return NULL;
    json_t *likeness = json_deep_copy(entity);
    json_object_del(likeness, "id");
    json_object_del(likeness, "at");
    json_object_del(only_part(likeness), "size");
    return likeness;
}

static bool holds(edges a, edges b) {
    return a.left <= b.left && a.top <= b.top && a.right >= b.right && a.bottom >= b.bottom;
}

// Of two one-way platforms, one above the other, each has a top to stand on.
static bool make_rectangle(edges a, edges b, bool only_across) {
    if (only_across && a.top != b.top) return false;
    return holds(a, b) || holds(b, a) ||
           (a.top == b.top && a.bottom == b.bottom && a.left <= b.right && b.left <= a.right) ||
           (a.left == b.left && a.right == b.right && a.top <= b.bottom && b.top <= a.bottom);
}

static int count_uses(const json_t *value, const json_t *id) {
    int count = json_is_string(value) && json_equal(value, id);
    for (size_t i = 0; i < json_array_size(value); i++)
        count += count_uses(json_array_get(value, i), id);
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member) count += count_uses(member, id);
    return count;
}

static int partner_of(const json_t *root, int index) {
    const json_t *entities = json_object_get(root, "entities");
    const json_t *one = json_array_get(entities, (size_t)index);
    json_t *likeness = likeness_of(one);
    int found = -1;
    for (int i = 0; likeness && found < 0 && i < (int)json_array_size(entities); i++) {
        const json_t *other = json_array_get(entities, (size_t)i);
        if (i == index || !make_rectangle(edges_of(one), edges_of(other),
                                          json_is_true(json_object_get(only_part(one), "one_way"))))
            continue;
        json_t *other_likeness = likeness_of(other);
        if (json_equal(likeness, other_likeness) &&
            count_uses(root, json_object_get(i > index ? other : one, "id")) <= 1)
            found = i;
        json_decref(other_likeness);
    }
    json_decref(likeness);
    return found;
}

int wu_merge_placed(wu_workspace *workspace, wu_draft *draft, int index) {
    wu_arena scratch = {0};
    for (int other; !draft->read_only && (other = partner_of(draft->root, index)) >= 0;) {
        const char *gone = wu_pointer_to_item(&scratch, "/entities", (int)wu_max(index, other));
        index = (int)wu_min(index, other);
        const char *kept = wu_pointer_to_item(&scratch, "/entities", index);
        json_t *joined = json_deep_copy(wu_value_at(draft->root, kept));
        edges a = edges_of(joined), b = edges_of(wu_value_at(draft->root, gone));
        a = (edges){fminf(a.left, b.left), fminf(a.top, b.top), fmaxf(a.right, b.right),
                    fmaxf(a.bottom, b.bottom)};
        json_object_set_new(joined, "at", wu_place_json((a.left + a.right) / 2, a.bottom));
        json_object_set_new(only_part(joined), "size",
                            wu_place_json(a.right - a.left, a.bottom - a.top));
        wu_edit_remove(workspace, draft, gone);
        wu_edit_set(workspace, draft, kept, joined);
    }
    wu_arena_free(&scratch);
    return index;
}
