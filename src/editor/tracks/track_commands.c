#include "editor/tracks/track_view.h"

#include <math.h>

void track_add_key(wu_editor *editor, track_view *view, int track, const char *sort, double time) {
    wu_label_step(editor->workspace, "Add key");
    const char *pointer = wu_insert_key(&view->tracks, track, sort,
                                        wu_new_key(&view->tracks, sort, editor->files), time);
    editor_select(editor, view->tracks.draft, pointer);
}

static void offer_sorts(wu_editor *editor, track_view *view, int track, double time) {
    const wu_type *type = wu_track_type(editor->project->catalogue);
    for (int i = 1; i < type->field_count; i++) {
        if (gui_menu_item(type->fields[i].name, NULL, false, true))
            track_add_key(editor, view, track, type->fields[i].name, time);
        gui_tip(type->fields[i].help);
    }
}

static void offer_track(wu_editor *editor, track_view *view, const char *who, const char *help) {
    if (gui_menu_item(who, NULL, false, true)) {
        wu_draft *draft = view->tracks.draft;
        int index = (int)json_array_size(json_object_get(draft->root, "tracks"));
        wu_label_step(editor->workspace, "Add track");
        if (wu_edit_insert(editor->workspace, draft, "/tracks", -1,
                           json_pack("{ss*}", "who", wu_equal(who, "self") ? NULL : who)))
            editor_select(editor, draft, wu_pointer_to_item(&editor->frame, "/tracks", index));
        view->scroll = INFINITY;
    }
    gui_tip(help);
}

static void offer_tracks(wu_editor *editor, track_view *view) {
    json_t *cast = json_object_get(view->tracks.root, "cast"), *role;
    const char *name;
    json_object_foreach (cast, name, role)
        if (!wu_equal(name, "note")) offer_track(editor, view, name, "For this role of the cast.");
    if (!json_object_get(cast, "player")) offer_track(editor, view, "player", "For the hero.");
    offer_track(editor, view, "self",
                "For whatever plays the cutscene; good for the camera and for sounds.");
}

void track_show_menus(wu_editor *editor, track_view *view) {
    static const char *const names[] = {"Copy", "Paste", "Duplicate", "Delete"};
    const wu_lane *lanes = view->tracks.lanes.items;
    if (gui_begin_popup("Track menu")) {
        if (view->menu.lane >= 0 && view->menu.lane < view->tracks.lanes.count &&
            gui_begin_menu("Add key here")) {
            offer_sorts(editor, view, lanes[view->menu.lane].track, view->menu_time);
            gui_end_menu();
        }
        if (gui_begin_menu("Add track for")) {
            offer_tracks(editor, view);
            gui_end_menu();
        }
        gui_separator();
        for (int i = 0; i < WU_COUNT(names); i++) editor_menu_item(editor, names[i]);
        gui_end_popup();
    }
    if (view->asked) gui_open_popup(view->asked);
    view->asked = NULL;
    if (gui_begin_popup("Sorts")) {
        int lane = track_selected_lane(editor, view);
        if (lane >= 0) offer_sorts(editor, view, lanes[lane].track, track_playhead(view));
        gui_end_popup();
    }
    if (gui_begin_popup("Roles")) {
        offer_tracks(editor, view);
        gui_end_popup();
    }
}

// A key goes along with its lane or its track.
static bool is_taken(wu_editor *editor, const track_view *view, int key) {
    const wu_lane *lane = &view->tracks.lanes.items[view->tracks.keys.items[key].lane];
    return track_key_is_selected(editor, view, key) ||
           editor_is_selected(editor, view->tracks.draft, lane->pointer) ||
           editor_is_selected(editor, view->tracks.draft,
                              wu_pointer_to_item(&editor->frame, "/tracks", lane->track));
}

json_t *track_copy(wu_editor *editor, editor_tab *tab) {
    track_view *view = track_refresh(editor, tab);
    json_t *keys = json_array();
    for (int i = 0; i < view->tracks.keys.count; i++) {
        const wu_track_key *key = &view->tracks.keys.items[i];
        const wu_lane *lane = &view->tracks.lanes.items[key->lane];
        if (is_taken(editor, view, i))
            json_array_append_new(keys,
                                  json_pack("{sisssfso}", "track", lane->track, "sort", lane->name,
                                            "time", key->time, "key", json_deep_copy(key->json)));
    }
    if (json_array_size(keys)) return json_pack("{so}", "keys", keys);
    json_decref(keys);
    return NULL;
}

// In the tracks that they came from, unless one is given.
static void put_keys(wu_editor *editor, track_view *view, const json_t *keys, int track,
                     double time) {
    double first = INFINITY;
    for (size_t i = 0; i < json_array_size(keys); i++)
        first = fmin(first, json_number_value(json_object_get(json_array_get(keys, i), "time")));
    int last_track =
        (int)wu_max((int64_t)json_array_size(json_object_get(view->tracks.root, "tracks")) - 1, 0);
    if (!view->tracks.lanes.count && json_array_size(keys))
        wu_edit_insert(editor->workspace, view->tracks.draft, "/tracks", -1, json_object());
    editor_select(editor, view->tracks.draft, NULL);
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *item = json_array_get(keys, i), *key = json_object_get(item, "key");
        if (!wu_text_in(item, "sort") || !json_is_object(key)) continue;
        int own =
            (int)wu_min(wu_max(json_integer_value(json_object_get(item, "track")), 0), last_track);
        editor_select_too(
            editor, view->tracks.draft,
            wu_insert_key(&view->tracks, track < 0 ? own : track, wu_text_in(item, "sort"),
                          json_deep_copy(key),
                          time + json_number_value(json_object_get(item, "time")) - first));
    }
}

void track_paste(wu_editor *editor, editor_tab *tab, const json_t *copied) {
    track_view *view = track_refresh(editor, tab);
    int lane = track_selected_lane(editor, view);
    bool is_chosen =
        lane >= 0 && editor_is_selected(editor, tab->draft, view->tracks.lanes.items[lane].pointer);
    put_keys(editor, view, json_object_get(copied, "keys"),
             is_chosen ? view->tracks.lanes.items[lane].track : -1, track_playhead(view));
}

void track_duplicate(wu_editor *editor, editor_tab *tab) {
    json_t *copied = track_copy(editor, tab);
    track_view *view = tab->state;
    double end = 0;
    for (int i = 0; i < view->tracks.keys.count; i++)
        if (is_taken(editor, view, i))
            end = fmax(end, view->tracks.keys.items[i].time +
                                fmax(view->tracks.keys.items[i].seconds, 0.5));
    if (copied) put_keys(editor, view, json_object_get(copied, "keys"), -1, end);
    json_decref(copied);
}

void track_remove(wu_editor *editor, editor_tab *tab) {
    // The selection follows each removal.
    for (editor_update_selection(editor);
         editor->selection.pointers.count && editor->selection.draft == tab->draft;
         editor_update_selection(editor)) {
        char *pointer = wu_arena_format(&editor->frame, "%s", editor->selection.pointers.items[0]),
             *last = strrchr(pointer, '/');
        editor_deselect(editor, pointer);
        if (!last || !wu_edit_remove(editor->workspace, tab->draft, pointer)) continue;
        *last = 0;
        const json_t *list = wu_value_at(tab->draft->root, pointer);
        if (json_is_array(list) && !json_array_size(list))
            wu_edit_remove(editor->workspace, tab->draft, pointer);
    }
}

static bool has_lane(wu_editor *editor, const editor_command *command) {
    return track_selected_lane(editor, editor->tab->state) >= 0;
}

static void ask(wu_editor *editor, const editor_command *command) {
    track_refresh(editor, editor->tab)->asked = command->argument ? "Sorts" : "Roles";
}

static void play(wu_editor *editor, const editor_command *command) {
    track_view *view = editor->tab->state;
    view->preview.is_playing = !view->preview.is_playing;
    view->preview.owed = 0;
    if (view->preview.is_playing && track_playhead(view) >= track_seconds(view) - 0.01)
        view->playhead = 0;
}

static bool is_playing(wu_editor *editor, const editor_command *command) {
    return ((track_view *)editor->tab->state)->preview.is_playing;
}

static void step(wu_editor *editor, const editor_command *command) {
    track_view *view = editor->tab->state;
    view->playhead = command->argument ? (int)wu_max(view->playhead + command->argument, 0) : 0;
    view->preview.is_playing = false;
}

static void go_to_key(wu_editor *editor, const editor_command *command) {
    track_view *view = track_refresh(editor, editor->tab);
    int nearest = 0;
    for (int i = 0; i < view->tracks.keys.count; i++) {
        int distance =
            ((int)lround(view->tracks.keys.items[i].time * WU_TICK_RATE) - view->playhead) *
            command->argument;
        if (distance > 0 && (!nearest || distance < nearest)) nearest = distance;
    }
    view->playhead += nearest * command->argument;
    view->preview.is_playing = false;
}

static void toggle_snapping(wu_editor *editor, const editor_command *command) {
    track_view *view = editor->tab->state;
    view->is_free = !view->is_free;
}

static bool snaps(wu_editor *editor, const editor_command *command) {
    return !((track_view *)editor->tab->state)->is_free;
}

static void frame(wu_editor *editor, const editor_command *command) {
    track_frame(editor->tab->state);
}

const editor_command track_commands[] = {
    {"Add track", "Cutscene", "T", "Adds a track for a member of the cast.", ask,
     .icon = "✚ Track"},
    {"Add key", "Cutscene", "K", "Adds a key to the selected track, at the playhead.", ask,
     has_lane, .icon = "✚ Key", .argument = true},
    {"Go to the start", "Cutscene", "Home", "Puts the playhead at 0.", step, .icon = "⇤",
     .starts_group = true},
    {"Preview cutscene", "Cutscene", "Space", "Plays the preview, or stops it.", play,
     .checked = is_playing, .icon = "Preview"},
    {"Previous tick", "Cutscene", "Left", "Moves the playhead back by a sixtieth of a second.",
     step, .argument = -1},
    {"Next tick", "Cutscene", "Right", "Moves the playhead on by a sixtieth of a second.", step,
     .argument = 1},
    {"Previous key", "Cutscene", "[", "Moves the playhead to the key before it.", go_to_key,
     .argument = -1},
    {"Next key", "Cutscene", "]", "Moves the playhead to the key after it.", go_to_key,
     .argument = 1},
    {"Snap keys", "Cutscene", NULL, "To the ruler and to other keys. Alt does the opposite.",
     toggle_snapping, .checked = snaps, .icon = "Snap", .starts_group = true},
    {"Frame all", "View", "F", "Brings the whole cutscene into sight.", frame, .icon = "Frame"},
    {0},
};
