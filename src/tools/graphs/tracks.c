#include "tools/graphs/tracks.h"

#include "assets/catalogue.h"
#include "data/kind.h"

#include <math.h>
#include <stdlib.h>

static const double longest = 1e5;

const wu_type *wu_track_type(wu_catalogue *catalogue) {
    return wu_field_named(wu_kind_of(catalogue, "a.cutscene.json")->type, "tracks")->type->item;
}

static double seconds_in(const json_t *object, const char *key) {
    return fmin(fmax(json_number_value(json_object_get(object, key)), 0), longest);
}

static double sum_of_waits(const json_t *actions) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(actions); i++) {
        const json_t *action = json_array_get(actions, i);
        if (wu_equal(wu_text_in(action, "do"), "wait") ||
            json_is_true(json_object_get(action, "wait")))
            sum += seconds_in(action, "seconds");
    }
    return fmin(sum, longest);
}

static void read_keys(wu_tracks *tracks, const json_t *list, const wu_type *type) {
    const wu_field *length = wu_field_named(type, "seconds");
    int lane = tracks->lanes.count - 1;
    for (int i = 0; i < (int)json_array_size(list); i++) {
        json_t *json = json_array_get(list, i);
        wu_track_key key = {
            lane,
            wu_pointer_to_item(&tracks->arena, tracks->lanes.items[lane].pointer, i),
            json,
            seconds_in(json, "time"),
            sum_of_waits(json_object_get(json, "run")),
            length != NULL};
        if (length && json_object_get(json, "seconds")) {
            key.seconds = seconds_in(json, "seconds");
        } else if (length && length->initial) {
            json_t *usual = json_loads(length->initial, JSON_DECODE_ANY, NULL);
            key.seconds = json_number_value(usual);
            json_decref(usual);
        }
        tracks->seconds = fmax(tracks->seconds, key.time + key.seconds);
        *WU_PUSH(&tracks->keys) = key;
    }
}

void wu_read_tracks(wu_tracks *tracks, wu_workspace *workspace, wu_draft *draft,
                    const wu_type *track_type) {
    wu_free_tracks(tracks);
    *tracks = (wu_tracks){workspace, draft, .seconds = seconds_in(draft->root, "seconds"),
                          .root = json_deep_copy(draft->root)};
    const json_t *all = json_object_get(tracks->root, "tracks");
    for (int i = 0; i < (int)json_array_size(all); i++) {
        const json_t *track = json_array_get(all, i);
        const char *pointer = wu_pointer_to_item(&tracks->arena, "/tracks", i),
                   *who = wu_text_in(track, "who");
        *WU_PUSH(&tracks->lanes) = (wu_lane){i, -1, who ? who : "self", pointer};
        for (int sort = 0; sort + 1 < track_type->field_count; sort++) {
            const wu_field *field = &track_type->fields[sort + 1];
            if (!json_object_get(track, field->name)) continue;
            *WU_PUSH(&tracks->lanes) =
                (wu_lane){i, sort, wu_arena_format(&tracks->arena, "%s", field->name),
                          wu_pointer_to_key(&tracks->arena, pointer, field->name)};
            read_keys(tracks, json_object_get(track, field->name), field->type->item);
        }
    }
}

void wu_free_tracks(wu_tracks *tracks) {
    free(tracks->lanes.items);
    free(tracks->keys.items);
    json_decref(tracks->root);
    wu_arena_free(&tracks->arena);
    *tracks = (wu_tracks){0};
}

static json_t *rounded(double seconds) {
    return wu_json_number(round(fmin(fmax(seconds, 0), longest) * 1000) / 1000);
}

// A value that is not written stays so while it is the same.
void wu_time_key(wu_tracks *tracks, const char *key, double time) {
    const char *pointer = wu_pointer_to_key(&tracks->arena, key, "time");
    if (time > 0 || wu_value_at(tracks->draft->root, pointer))
        wu_edit_set(tracks->workspace, tracks->draft, pointer, rounded(time));
}

void wu_stretch_key(wu_tracks *tracks, const char *key, double seconds) {
    wu_edit_set(tracks->workspace, tracks->draft, wu_pointer_to_key(&tracks->arena, key, "seconds"),
                rounded(seconds));
}

// What another key of the cutscene has there, or else the first file with that ending.
static const char *likely(const wu_tracks *tracks, const char *key, wu_paths files,
                          const char *ending, const char *otherwise) {
    for (int i = tracks->keys.count - 1; i >= 0; i--)
        if (wu_text_in(tracks->keys.items[i].json, key))
            return wu_text_in(tracks->keys.items[i].json, key);
    for (int i = 0; ending && i < files.count; i++)
        if (wu_ends_with(files.items[i], ending)) return files.items[i];
    return otherwise;
}

json_t *wu_new_key(const wu_tracks *tracks, const char *sort, wu_paths files) {
    if (wu_equal(sort, "fade"))
        return json_pack("{ss}", "way",
                         wu_equal(likely(tracks, "way", files, NULL, "in"), "in") ? "out" : "in");
    if (wu_equal(sort, "movement")) return json_pack("{ss}", "to", "player");
    if (wu_equal(sort, "animation"))
        return json_pack("{ss}", "clip", likely(tracks, "clip", files, NULL, "idle"));
    if (wu_equal(sort, "sound"))
        return json_pack(
            "{ss}", "sound",
            likely(tracks, "sound", files, ".synth.json", "stock/sounds/door.synth.json"));
    if (wu_equal(sort, "music"))
        return json_pack("{ss*}", "piece", likely(tracks, "piece", files, ".music.json", NULL));
    if (wu_equal(sort, "dialogue")) return json_pack("{ss}", "text", "...");
    return wu_equal(sort, "actions") ? json_pack("{s[]}", "run") : json_object();
}

const char *wu_insert_key(wu_tracks *tracks, int track, const char *sort, json_t *key,
                          double time) {
    const char *list = wu_pointer_to_key(
        &tracks->arena, wu_pointer_to_item(&tracks->arena, "/tracks", track), sort);
    const json_t *others = wu_value_at(tracks->draft->root, list);
    int index = (int)json_array_size(others);
    while (index > 0 && seconds_in(json_array_get(others, index - 1), "time") > time) index--;
    json_t *timed = time > 0 ? json_pack("{so}", "time", rounded(time)) : json_object();
    json_object_del(key, "time");
    json_object_update_new(timed, key);
    if (!wu_edit_insert(tracks->workspace, tracks->draft, list, index, timed)) return NULL;
    return wu_pointer_to_item(&tracks->arena, list, index);
}
