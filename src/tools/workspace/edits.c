// The ways to change a draft. Each comes down to adding, removing or replacing single members.
#include "data/document.h"
#include "tools/workspace/inside.h"

#include <stdlib.h>

// A member of a list or an object, which may be missing.
typedef struct {
    wu_workspace *workspace;
    wu_draft *draft;
    wu_arena *arena;
    const char *where; // the container's pointer
    json_t *container;
    const char *key; // NULL in a list
    int index;
} slot;

static json_t *value_in(const slot *at) {
    return at->key ? json_object_get(at->container, at->key)
                   : json_array_get(at->container, (size_t)at->index);
}

static const char *pointer_of(const slot *at) {
    return at->key ? wu_pointer_to_key(at->arena, at->where, at->key)
                   : wu_pointer_to_item(at->arena, at->where, at->index);
}

static int position_of(const slot *at) {
    if (!at->key) return at->index;
    int position = 0;
    for (void *it = json_object_iter(at->container);
         it && !wu_equal(json_object_iter_key(it), at->key);
         it = json_object_iter_next(at->container, it))
        position++;
    return position;
}

// Either value may be NULL. It takes references of its own.
static void exchange(const slot *at, json_t *old, const char *key, json_t *value) {
    wu_make_edit(at->workspace,
                 (wu_edit){WU_EDIT_MEMBER, (wu_draft_file *)at->draft, wu_copy_of(at->where),
                           json_incref(at->container), position_of(at),
                           .from = {wu_copy_of(at->key), json_incref(old)},
                           .to = {wu_copy_of(key), json_incref(value)}},
                 NULL);
}

static void put(const slot *at, json_t *value);

static void merge_objects(slot in, json_t *wanted) {
    for (void *it = json_object_iter(in.container); it;) {
        in.key = wu_arena_format(in.arena, "%s", json_object_iter_key(it));
        it = json_object_iter_next(in.container, it);
        if (!json_object_get(wanted, in.key)) exchange(&in, value_in(&in), NULL, NULL);
    }
    json_t *value;
    json_object_foreach (wanted, in.key, value) put(&in, value);
}

// The items that are alike at the end stay, so that one that is added or removed shifts no others.
static void merge_lists(slot in, json_t *wanted) {
    int old = (int)json_array_size(in.container), count = (int)json_array_size(wanted);
    while (old && count &&
           json_equal(json_array_get(in.container, old - 1), json_array_get(wanted, count - 1))) {
        old--;
        count--;
    }
    for (in.index = 0; in.index < count; in.index++)
        if (in.index < old) put(&in, json_array_get(wanted, in.index));
        else exchange(&in, NULL, NULL, json_array_get(wanted, in.index));
    for (in.index = old - 1; in.index >= count; in.index--)
        exchange(&in, value_in(&in), NULL, NULL);
}

static bool merge(slot in, json_t *wanted) {
    in.key = NULL;
    if (json_is_object(in.container) && json_is_object(wanted)) merge_objects(in, wanted);
    else if (json_is_array(in.container) && json_is_array(wanted)) merge_lists(in, wanted);
    else return false;
    return true;
}

static void put(const slot *at, json_t *value) {
    json_t *old = value_in(at);
    if (json_equal(old, value) || (json_is_number(old) && json_is_number(value) &&
                                   json_number_value(old) == json_number_value(value)))
        return;
    if (!merge((slot){at->workspace, at->draft, at->arena, pointer_of(at), old}, value))
        exchange(at, old, at->key, value);
}

// Goes as far along the pointer as there are containers, and leaves the rest of it in `rest`.
static bool find_slot(slot *at, const char *pointer, const char **rest) {
    if (at->draft->read_only || !pointer) return false;
    at->container = at->draft->root;
    for (*rest = pointer;;) {
        at->where = wu_arena_text(at->arena, pointer, (size_t)(*rest - pointer));
        const char *token = wu_next_token(at->arena, rest);
        if (!token || !(json_is_object(at->container) || json_is_array(at->container)))
            return false;
        at->key = json_is_object(at->container) ? token : NULL;
        at->index = wu_index_in_token(token);
        json_t *value = value_in(at);
        if (!value && !at->key) return false;
        if (!**rest || !value) return true;
        at->container = value;
    }
}

static bool find_value(slot *at, const char *pointer) {
    const char *rest;
    return find_slot(at, pointer, &rest) && !*rest && value_in(at);
}

// A new reference to the value within the objects that the rest of a pointer names.
static json_t *nested(wu_arena *arena, const char *rest, json_t *value) {
    const char *token = wu_next_token(arena, &rest);
    return token ? json_pack("{so}", token, nested(arena, rest, value)) : json_incref(value);
}

bool wu_edit_set(wu_workspace *workspace, wu_draft *draft, const char *pointer, json_t *value) {
    wu_arena scratch = {0};
    slot at = {workspace, draft, &scratch, "", draft->root};
    const char *rest = "";
    json_t *whole = value && find_slot(&at, pointer, &rest) ? nested(&scratch, rest, value) : NULL;
    bool set = whole || (wu_equal(pointer, "") && !draft->read_only && merge(at, value));
    if (whole) put(&at, whole);
    json_decref(whole);
    json_decref(value);
    wu_arena_free(&scratch);
    return set;
}

bool wu_edit_insert(wu_workspace *workspace, wu_draft *draft, const char *list, int index,
                    json_t *value) {
    json_t *container = wu_value_at(draft->root, list);
    if (!container && index <= 0)
        return wu_edit_set(workspace, draft, list, json_pack("[o]", value));
    int count = (int)json_array_size(container);
    bool fits = value && !draft->read_only && json_is_array(container) && index <= count;
    if (fits)
        exchange(&(slot){workspace, draft, NULL, list, container, NULL, index < 0 ? count : index},
                 NULL, NULL, value);
    json_decref(value);
    return fits;
}

bool wu_edit_remove(wu_workspace *workspace, wu_draft *draft, const char *pointer) {
    wu_arena scratch = {0};
    slot at = {workspace, draft, &scratch};
    bool found = find_value(&at, pointer);
    if (found) exchange(&at, value_in(&at), NULL, NULL);
    wu_arena_free(&scratch);
    return found;
}

bool wu_edit_move(wu_workspace *workspace, wu_draft *draft, const char *list, int from, int to) {
    slot at = {workspace, draft, NULL, list, wu_value_at(draft->root, list), NULL, from};
    json_t *value = value_in(&at);
    if (draft->read_only || !value || !json_array_get(at.container, (size_t)to)) return false;
    if (from == to) return true;
    exchange(&at, value, NULL, NULL);
    at.index = to;
    exchange(&at, NULL, NULL, value);
    return true;
}

bool wu_edit_rename(wu_workspace *workspace, wu_draft *draft, const char *pointer,
                    const char *key) {
    wu_arena scratch = {0};
    slot at = {workspace, draft, &scratch};
    bool is_free = find_value(&at, pointer) && at.key && !json_object_get(at.container, key);
    if (is_free) exchange(&at, value_in(&at), key, value_in(&at));
    wu_arena_free(&scratch);
    return is_free;
}

bool wu_edit_text(wu_workspace *workspace, wu_draft *draft, const char *text) {
    wu_draft_file *file = (wu_draft_file *)draft;
    const wu_version *old = file->version;
    for (const char *at = text ? text : ""; *at;)
        if (wu_next_character(&at) == WU_NOT_UTF8) return false;
    if (old->foreign || (old->stock && !text)) return false;
    if (!old->stock && wu_equal(text, draft->exists ? wu_draft_text(draft) : NULL)) return true;
    wu_version *version = wu_version_of_text(workspace, text);
    version->crlf = old->crlf;
    version->marked = old->marked;
    wu_change_version(workspace, file, version);
    return true;
}

bool wu_edit_create(wu_workspace *workspace, wu_draft *draft, json_t *root) {
    wu_buffer text = {0};
    if (root && !draft->exists) wu_write_as_found(&text, &(wu_spans){0}, root);
    bool made = text.bytes && wu_edit_text(workspace, draft, text.bytes);
    free(text.bytes);
    json_decref(root);
    return made;
}

static wu_bytes copy_of_bytes(const wu_bytes *bytes) {
    if (!bytes || !bytes->bytes) return (wu_bytes){0};
    return (wu_bytes){memcpy(wu_alloc(bytes->size + 1), bytes->bytes, bytes->size), bytes->size};
}

bool wu_edit_bytes(wu_workspace *workspace, const char *path, const wu_bytes *bytes,
                   wu_problems *problems) {
    wu_arena scratch = {0};
    path = wu_path_join(&scratch, "", path);
    const char *file = wu_workspace_file(workspace, &scratch, path);
    wu_bytes old = {0};
    bool done =
        (wu_is_inside_game(path) ||
         wu_error(problems, (wu_place){.path = path}, "outside-game",
                  "is outside the game; write the path from the game's folder")) &&
        (!wu_is_file(file) || wu_read_file(&scratch, file, &old, problems)) &&
        wu_make_edit(workspace,
                     (wu_edit){WU_EDIT_BYTES, NULL, wu_copy_of(path),
                               .from.bytes = copy_of_bytes(&old), .to.bytes = copy_of_bytes(bytes)},
                     problems);
    wu_arena_free(&scratch);
    return done;
}
