// The files of a plan's rooms, and how shapes and accesses are written in them.
#include "tools/plans/inside.h"

#include <ctype.h>

bool wu_refuse_plan(wu_replanning *work, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    work->refusal = wu_arena_vformat(work->arena, format, arguments);
    va_end(arguments);
    return false;
}

wu_site wu_site_back(wu_site site) {
    wu_site back = {.quarters = (4 - site.quarters) % 4};
    back.at = wu_sited_place(back, wu_vec_negate(site.at));
    return back;
}

const char *wu_entry_key(wu_replanning *work, const wu_room *room, const char *key) {
    return wu_arena_format(work->arena, "/rooms/%d/%s", room->index, key);
}

wu_draft *wu_draft_of_room(wu_replanning *work, const wu_room *room) {
    const json_t *file = wu_value_at(work->draft->root, wu_entry_key(work, room, "file"));
    return wu_draft_of(work->workspace, json_string_value(file));
}

bool wu_is_placed_once(const wu_plan *plan, const wu_room *room) {
    for (int i = 0; i < plan->room_count; i++)
        if (i != room->index && plan->rooms[i].file == room->file) return false;
    return true;
}

bool wu_can_reshape(wu_replanning *work, const wu_room *room) {
    const wu_room_source *source = room->file->source;
    const wu_draft *draft = wu_draft_of_room(work, room);
    const char *const keys[] = {"shape", "accesses", "pieces"};
    const int counts[] = {source->shape.count, source->accesses.count, source->parts.pieces.count};
    if (draft->read_only || work->draft->read_only)
        return wu_refuse_plan(work, "%s cannot be changed.", draft->path);
    for (int i = 0; i < WU_COUNT(keys); i++)
        if ((int)json_array_size(json_object_get(draft->root, keys[i])) != counts[i])
            return wu_refuse_plan(work, "\"%s\" inherits its \"%s\"; give it its own first.",
                                  room->id, keys[i]);
    return true;
}

static bool has_room_called(const json_t *rooms, const char *id) {
    for (size_t i = 0; i < json_array_size(rooms); i++)
        if (wu_equal(json_string_value(json_object_get(json_array_get(rooms, i), "id")), id))
            return true;
    return false;
}

wu_draft *wu_fresh_room(wu_replanning *work, const char *stem, const wu_room *beside,
                        const char **id) {
    const char *folder =
        beside ? wu_path_folder(work->arena, wu_draft_of_room(work, beside)->path) : "rooms";
    for (int number = 2 - wu_equal(stem, "room");; number++) {
        *id = wu_arena_format(work->arena, "%s_%d", stem, number);
        const char *name = wu_arena_format(work->arena, "%s.room.json", *id);
        wu_draft *draft = wu_draft_of(work->workspace, wu_path_join(work->arena, folder, name));
        if (!draft->exists && !has_room_called(json_object_get(work->draft->root, "rooms"), *id))
            return draft;
    }
}

wu_draft *wu_own_room_file(wu_replanning *work, const wu_room *room) {
    wu_draft *shared = wu_draft_of_room(work, room);
    if (wu_is_placed_once(work->plan, room)) return shared;
    const char *unused;
    wu_draft *own = wu_fresh_room(work, room->id, room, &unused);
    wu_edit_text(work->workspace, own, wu_draft_text(shared));
    wu_edit_set(work->workspace, work->draft, wu_entry_key(work, room, "file"),
                json_string(own->path));
    return own;
}

json_t *wu_likeness_of_room(const json_t *room) {
    static const char *const keys[] = {"format",       "extends",    "color", "kit",  "lining",
                                       "piece_layers", "piece_seed", "merge", "enter"};
    json_t *made = json_pack("{si}", "format", 1);
    for (int i = 0; i < WU_COUNT(keys); i++)
        if (json_object_get(room, keys[i]))
            json_object_set_new(made, keys[i], json_deep_copy(json_object_get(room, keys[i])));
    return made;
}

json_t *wu_json_of_box(wu_box box, const json_t *other_keys) {
    json_t *json = json_is_object(other_keys) ? json_deep_copy(other_keys) : json_object();
    if (json_object_get(json, "from") || !wu_vec_is_zero(box.min))
        json_object_set_new(json, "from", wu_json_of_place(box.min));
    json_object_set_new(json, "to", wu_json_of_place(box.max));
    return json;
}

json_t *wu_json_of_access(wu_box face, wu_side side, wu_vec grid, const json_t *other_keys) {
    int across = wu_axis_of_side(side);
    if (wu_direction_of_side(side) > 0) face.min.axis[across] -= grid.axis[across];
    else face.max.axis[across] += grid.axis[across];
    wu_vec half = wu_vec_of(grid.x / 2, 0, grid.z / 2);
    wu_vec at = wu_vec_add(face.min, half), to = wu_vec_add(wu_vec_subtract(face.max, grid), half);
    json_t *json = other_keys ? json_deep_copy(other_keys) : json_object();
    json_object_set_new(json, "at", wu_json_of_place(at));
    if (wu_vec_is_zero(wu_vec_subtract(to, at))) json_object_del(json, "to");
    else json_object_set_new(json, "to", wu_json_of_place(to));
    json_object_set_new(json, "side", json_string(wu_side_name(side)));
    return json;
}

typedef struct {
    wu_replanning *work;
    wu_draft *draft;
    const char *key, *from, *to;
} renaming;

// NULL if it does not match. What has a dot after the slash is a file, and no entity.
static const char *rest_after(const char *text, const char *start) {
    if (!text || strncmp(text, start, strlen(start)) != 0) return NULL;
    const char *rest = text + strlen(start);
    return !*rest || (wu_ends_with(start, "/") && !strchr(rest, '.')) ? rest : NULL;
}

static void rename_within(const renaming *it, json_t *json, const char *pointer, const char *key) {
    wu_arena *arena = it->work->arena;
    const char *rest = rest_after(json_string_value(json), it->from);
    if (rest && (!it->key || wu_equal(key, it->key))) {
        wu_edit_set(it->work->workspace, it->draft, pointer, json_sprintf("%s%s", it->to, rest));
        return;
    }
    json_t *value;
    const char *name;
    json_object_foreach (json, name, value)
        if (!json_is_number(value))
            rename_within(it, value, wu_pointer_to_key(arena, pointer, name), name);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!json_is_number(json_array_get(json, i)))
            rename_within(it, json_array_get(json, i), wu_pointer_to_item(arena, pointer, (int)i),
                          key);
}

void wu_rename_in_rooms(wu_replanning *work, const char *key, const char *from, const char *to) {
    const json_t *rooms = json_object_get(work->draft->root, "rooms");
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        wu_draft *draft = wu_draft_of(
            work->workspace, json_string_value(json_object_get(json_array_get(rooms, i), "file")));
        if (strstr(wu_draft_text(draft), from))
            rename_within(&(renaming){work, draft, key, from, to}, draft->root, "", NULL);
    }
}

void wu_follow_entity(wu_replanning *work, const char *from_room, const char *from_id,
                      const char *to_room, const char *to_id) {
    if (from_id && to_id)
        wu_rename_in_rooms(work, NULL, wu_arena_format(work->arena, "%s/%s", from_room, from_id),
                           wu_arena_format(work->arena, "%s/%s", to_room, to_id));
}

static bool is_plain_name(const char *id) {
    for (const char *at = id; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_' && *at != '-') return false;
    return *id;
}

bool wu_rename_room(wu_replanning *work, const wu_room *room, const char *id, bool moves_file) {
    wu_arena *arena = work->arena;
    if (wu_equal(id, room->id)) return true;
    if (work->draft->read_only)
        return wu_refuse_plan(work, "%s cannot be changed.", work->draft->path);
    if (!is_plain_name(id))
        return wu_refuse_plan(work, "A room's id is made of letters, digits, _ and -.");
    if (has_room_called(json_object_get(work->draft->root, "rooms"), id))
        return wu_refuse_plan(work, "There is a room \"%s\" already.", id);
    wu_draft *old = wu_draft_of_room(work, room);
    // Where letter case does not tell files apart, the old one's removal would take the new.
    moves_file &= !wu_equal_any_case(id, room->id);
    if (moves_file && !old->read_only && wu_is_placed_once(work->plan, room) &&
        wu_equal(wu_path_name(old->path), wu_arena_format(arena, "%s.room.json", room->id))) {
        wu_draft *moved =
            wu_draft_of(work->workspace, wu_path_join(arena, wu_path_folder(arena, old->path),
                                                      wu_arena_format(arena, "%s.room.json", id)));
        if (moved->exists) return wu_refuse_plan(work, "There is a %s already.", moved->path);
        wu_edit_text(work->workspace, moved, wu_draft_text(old));
        wu_edit_text(work->workspace, old, NULL);
        wu_edit_set(work->workspace, work->draft, wu_entry_key(work, room, "file"),
                    json_string(moved->path));
    }
    wu_edit_set(work->workspace, work->draft, wu_entry_key(work, room, "id"), json_string(id));
    wu_rename_in_rooms(work, "room", room->id, id);
    wu_follow_entity(work, room->id, "", id, "");
    return true;
}
