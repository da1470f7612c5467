#include "tools/workspace/ids.h"

#include "data/kind.h"
#include "logic/prefab.h"

#include <ctype.h>
#include <stdio.h>

enum { LONGEST_ID = 96, MOST_BASES = 64 };

static const char *const lists[] = {"pieces", "entities"}; // in the order in which they are placed

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void note_all(json_t *taken, const json_t *values, const char *key) {
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *text = text_in(json_array_get(values, i), key);
        if (text) json_object_set_new(taken, text, json_true());
    }
}

// A room also has what the rooms that it extends place.
static void note_inherited(wu_workspace *workspace, const json_t *root, const char *key,
                           json_t *taken) {
    for (int i = 0; i < MOST_BASES; i++) {
        const char *base = text_in(root, "extends");
        if (!base || !wu_ends_with(base, ".room.json")) return;
        root = wu_draft_of(workspace, base)->root;
        for (int j = 0; j < WU_COUNT(lists); j++)
            note_all(taken, json_object_get(root, lists[j]), key);
    }
}

static json_t *in_use(wu_workspace *workspace, const wu_draft *draft, const char *key) {
    json_t *taken = json_object();
    note_inherited(workspace, draft->root, key, taken);
    for (int i = 0; i < WU_COUNT(lists); i++)
        note_all(taken, json_object_get(draft->root, lists[i]), key);
    return taken;
}

// Entities are found by name or id, so a fresh id must be neither.
static json_t *names_and_ids(wu_workspace *workspace, const wu_draft *draft) {
    json_t *taken = in_use(workspace, draft, "id");
    json_object_update_new(taken, in_use(workspace, draft, "name"));
    return taken;
}

static const char *what_it_is(const json_t *value) {
    const char *id = text_in(value, "id"), *name = text_in(value, "name");
    if (id || name) return id ? id : name;
    if (text_in(value, "prefab")) return wu_path_name(text_in(value, "prefab"));
    void *first = json_object_iter(json_object_get(value, "components"));
    return first ? json_object_iter_key(first) : "entity";
}

// It always ends in a number, since a prefab's own name is often that of its file. `taken` keeps
// the last number of each stem, so that many of one sort take linear time.
static json_t *fresh_id(json_t *taken, const json_t *value) {
    const char *what = what_it_is(value);
    int length = (int)wu_min((int64_t)strcspn(what, ".@"), LONGEST_ID);
    while (length && (isdigit((unsigned char)what[length - 1]) || what[length - 1] == '_' ||
                      (what[length] & 0xC0) == 0x80))
        length--;
    char stem[LONGEST_ID + 2], id[LONGEST_ID + 24];
    snprintf(stem, sizeof stem, "%.*s_", length ? length : 6, length ? what : "entity");
    json_int_t number = json_integer_value(json_object_get(taken, stem));
    do snprintf(id, sizeof id, "%s%lld", stem, (long long)++number);
    while (json_object_get(taken, id));
    json_object_set_new(taken, stem, json_integer(number));
    json_object_set_new(taken, id, json_true());
    return json_string(id);
}

// NULL where the description does not say, as among a machine's parameters.
static const wu_type *type_within(const wu_registry *registry, const wu_type *type,
                                  const json_t *object, const char *key) {
    if (!type) return NULL;
    if (type == &wu_parts_type) return wu_lookup(registry, "component", key);
    if (type->tag && wu_equal(key, type->tag)) return &wu_name_type;
    if (type->tag && text_in(object, type->tag))
        type = wu_lookup(registry, type->family, text_in(object, type->tag));
    const wu_field *field = type ? wu_field_named(type, key) : NULL;
    if (field) return field->type;
    return type && type->kind == &wu_table_kind ? type->item : NULL;
}

static bool may_name_entity(const wu_type *type) {
    if (type && type->item) type = type->item;
    if (!type || type == &wu_dependent_type) return true;
    return wu_equal(type->family, "entity") && type != &wu_entity_name_type;
}

static void follow_renames(const wu_registry *registry, const wu_type *type, json_t *value,
                           const json_t *renames) {
    if (type == &wu_build_type) type = &wu_actions_type;
    const wu_field *whole = type && type->short_for && !json_is_object(value)
                                ? wu_field_named(type, type->short_for)
                                : NULL;
    if (whole) type = whole->type;
    if (json_is_string(value) && may_name_entity(type)) {
        const char *fresh = text_in(renames, json_string_value(value));
        if (fresh) json_string_set(value, fresh);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        follow_renames(registry, type ? type->item : NULL, json_array_get(value, i), renames);
    if (type && type->kind != &wu_table_kind && type->item) type = type->item;
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member)
        if (!wu_equal(key, "note") && !wu_equal(key, "piece"))
            follow_renames(registry, type_within(registry, type, value, key), member, renames);
}

static void put_id_first(json_t *value, json_t *id) {
    json_t *rest = json_copy(value);
    json_object_clear(value);
    json_object_set_new(value, "id", id);
    json_object_update_missing_new(value, rest);
}

void wu_give_fresh_ids(wu_workspace *workspace, const wu_registry *registry, const wu_draft *draft,
                       const char *list, json_t *values) {
    bool are_entities = wu_ends_with(list, "/entities");
    json_t *taken = json_object(), *renames = json_object();
    note_all(taken, values, "id");
    if (are_entities || json_object_size(taken)) {
        json_t *ids = in_use(workspace, draft, "id");
        json_object_update_new(taken, names_and_ids(workspace, draft));
        for (size_t i = 0; i < json_array_size(values); i++) {
            json_t *value = json_array_get(values, i);
            const char *id = text_in(value, "id");
            if (id && json_object_get(ids, id)) {
                json_t *fresh = fresh_id(taken, value);
                json_object_set(renames, id, fresh);
                json_object_set_new(value, "id", fresh);
            } else if (id) {
                json_object_set_new(ids, id, json_true());
            } else if (are_entities && json_is_object(value)) {
                put_id_first(value, fresh_id(taken, value));
            }
        }
        json_decref(ids);
    }
    for (size_t i = 0; json_object_size(renames) && i < json_array_size(values); i++)
        follow_renames(registry, &wu_placement_type, json_array_get(values, i), renames);
    json_decref(renames);
    json_decref(taken);
}

const char *wu_ensure_id(wu_workspace *workspace, wu_draft *draft, const char *pointer) {
    const json_t *value = wu_value_at(draft->root, pointer);
    if (json_is_object(value) && !text_in(value, "id")) {
        wu_arena scratch = {0};
        json_t *taken = names_and_ids(workspace, draft);
        wu_edit_set(workspace, draft, wu_pointer_to_key(&scratch, pointer, "id"),
                    fresh_id(taken, value));
        json_decref(taken);
        wu_arena_free(&scratch);
    }
    return text_in(wu_value_at(draft->root, pointer), "id");
}

int wu_mend_ids(wu_workspace *workspace, wu_draft *draft) {
    wu_arena scratch = {0};
    json_t *taken = names_and_ids(workspace, draft), *seen = json_object();
    note_inherited(workspace, draft->root, "id", seen);
    int mended = 0;
    for (int list = 0; list < WU_COUNT(lists); list++) {
        const json_t *values = json_object_get(draft->root, lists[list]);
        for (size_t i = 0; i < json_array_size(values); i++) {
            const json_t *value = json_array_get(values, i);
            const char *id = text_in(value, "id");
            if (id && !json_object_get(seen, id)) json_object_set_new(seen, id, json_true());
            else if (id)
                mended += wu_edit_set(workspace, draft,
                                      wu_arena_format(&scratch, "/%s/%zu/id", lists[list], i),
                                      fresh_id(taken, value));
        }
    }
    json_decref(seen);
    json_decref(taken);
    wu_arena_free(&scratch);
    return mended;
}
