#include "editor/tracks/track_view.h"

#include "editor/parts.h"

#include <math.h>

enum { DIVIDER_HEIGHT = 5, LEAST_HEIGHT = 70 };

track_view *track_refresh(wu_editor *editor, editor_tab *tab) {
    track_view *view = tab->state;
    wu_tracks *tracks = &view->tracks;
    if (tracks->draft && view->revision == tab->draft->revision) return view;
    int lanes = tracks->lanes.count, keys = tracks->keys.count;
    wu_read_tracks(tracks, editor->workspace, tab->draft,
                   wu_track_type(editor->project->catalogue));
    view->revision = tab->draft->revision;
    if (lanes != tracks->lanes.count || keys != tracks->keys.count) {
        view->is_holding = view->is_dragging = false;
        view->hovered = (track_hit){AT_NOTHING, -1, -1};
    }
    return view;
}

double track_seconds(const track_view *view) {
    const wu_rehearsal *rehearsal = view->preview.rehearsal;
    return rehearsal && rehearsal->last_tick ? (double)rehearsal->last_tick / WU_TICK_RATE
                                             : view->tracks.seconds;
}

void track_frame(track_view *view) {
    view->left = 0;
    view->scale = fmax((view->box.width - NAMES_WIDTH - AXIS_MARGIN) /
                           (fmax(track_seconds(view), 3) * 1.1 + 0.5),
                       1);
}

bool track_key_is_selected(wu_editor *editor, const track_view *view, int key) {
    return editor_is_selected(editor, view->tracks.draft, view->tracks.keys.items[key].pointer);
}

int track_selected_lane(wu_editor *editor, const track_view *view) {
    for (int i = 0; i < view->tracks.lanes.count; i++)
        if (editor_is_selected(editor, view->tracks.draft, view->tracks.lanes.items[i].pointer))
            return i;
    for (int i = 0; i < view->tracks.keys.count; i++)
        if (track_key_is_selected(editor, view, i)) return view->tracks.keys.items[i].lane;
    return -1;
}

// The tracks are as high as they need, up to a half, until the divider is dragged.
static float height_of_tracks(const track_view *view, float room) {
    float needed = (float)(RULER_HEIGHT + (view->tracks.lanes.count + 1) * LANE_HEIGHT);
    return floorf(
        fmaxf(LEAST_HEIGHT, fminf(view->height > 0 ? view->height : fminf(needed, room * 0.55F),
                                  room - LEAST_HEIGHT)));
}

static void show_divider(track_view *view) {
    gui_canvas canvas = gui_begin_canvas("Divider", 0, DIVIDER_HEIGHT);
    gui_fill_box(canvas.box, gui_color(canvas.hovered || canvas.active ? GUI_ACCENT : GUI_LINE), 0);
    if (canvas.hovered || canvas.active) gui_set_cursor(GUI_UP_DOWN);
    if (canvas.mouse.dragging[GUI_LEFT])
        view->height = fmaxf(view->box.height - canvas.mouse.moved.y, 1);
    gui_end_canvas();
    gui_tip("Drag to share the room between the preview and the tracks.");
}

static void draw_view(wu_editor *editor, editor_tab *tab) {
    track_view *view = track_refresh(editor, tab);
    track_choose_scene(editor, tab);
    gui_box room = gui_room();
    float divider = fmaxf(room.height - height_of_tracks(view, room.height) - DIVIDER_HEIGHT, 1);
    // The tracks come first, so that the preview shows this frame's playhead.
    gui_move_to((wu_pair){room.x, room.y + divider + DIVIDER_HEIGHT});
    gui_canvas canvas = gui_begin_canvas("Tracks", 0, 0);
    view->box = canvas.box;
    if (view->scale == 0) track_frame(view);
    track_follow_mouse(editor, view, &canvas);
    track_show_menus(editor, view);
    track_draw(editor, track_refresh(editor, tab));
    gui_end_canvas();
    const wu_track_key *key = view->hovered.key >= 0 && !gui_is_busy()
                                  ? &view->tracks.keys.items[view->hovered.key]
                                  : NULL;
    if (key)
        gui_tip(wu_arena_format(&editor->frame, "At %g s: %s", key->time,
                                track_key_text(editor, view, view->hovered.key)));
    gui_move_to((wu_pair){room.x, room.y + divider});
    show_divider(view);
    gui_move_to((wu_pair){room.x, room.y});
    track_show_preview(editor, tab, divider);
    gui_publish("keys", "%d", view->tracks.keys.count);
}

static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    return wu_equal(family, "cutscene") && draft->root ? 10 : 0;
}

static void close_view(wu_editor *editor, editor_tab *tab) {
    track_view *view = tab->state;
    track_close_preview(editor, &view->preview);
    wu_free_tracks(&view->tracks);
}

static void select_all(wu_editor *editor, editor_tab *tab) {
    const wu_tracks *tracks = &track_refresh(editor, tab)->tracks;
    editor_select(editor, tab->draft, NULL);
    for (int i = 0; i < tracks->keys.count; i++)
        editor_select_too(editor, tab->draft, tracks->keys.items[i].pointer);
}

static void reveal(wu_editor *editor, editor_tab *tab, const char *pointer) {
    track_view *view = track_refresh(editor, tab);
    editor_select(editor, tab->draft, NULL);
    for (int i = 0; i < view->tracks.keys.count; i++) {
        const wu_track_key *key = &view->tracks.keys.items[i];
        size_t length = strlen(key->pointer);
        if (strncmp(key->pointer, pointer, length) != 0 ||
            (pointer[length] && pointer[length] != '/'))
            continue;
        editor_select(editor, tab->draft, key->pointer);
        view->scroll = (float)((key->lane - 1) * LANE_HEIGHT);
        view->scale = 0;
    }
}

void editor_add_cutscene_tracks(wu_editor *editor) {
    static const editor_view view = {"Cutscene",
                                     suits,
                                     sizeof(track_view),
                                     .close = close_view,
                                     .draw = draw_view,
                                     .commands = track_commands,
                                     .copy = track_copy,
                                     .paste = track_paste,
                                     .duplicate = track_duplicate,
                                     .remove = track_remove,
                                     .select_all = select_all,
                                     .reveal = reveal};
    editor_add_view(editor, &view);
}
