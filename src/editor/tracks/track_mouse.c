#include "editor/tracks/track_view.h"

#include <math.h>

enum { REACH = 6 };

static track_hit hit_at(const track_view *view, wu_pair at) {
    bool is_name = at.x < view->box.x + NAMES_WIDTH;
    if (at.y < view->box.y + RULER_HEIGHT)
        return (track_hit){is_name ? AT_NOTHING : AT_RULER, -1, -1};
    int lane = (int)((at.y - track_y(view, 0)) / LANE_HEIGHT);
    if (lane >= view->tracks.lanes.count) return (track_hit){AT_NOTHING, -1, -1};
    track_hit hit = {is_name ? AT_NAME : AT_LANE, lane, -1};
    for (int i = view->tracks.keys.count - 1; i >= 0 && !is_name; i--) {
        const wu_track_key *key = &view->tracks.keys.items[i];
        float start = track_x(view, key->time),
              end = fmaxf(track_x(view, key->time + key->seconds), start + 9);
        if (key->lane != lane) continue;
        if (fabsf(at.x - start) <= REACH) return (track_hit){AT_KEY, lane, i};
        if (key->stretches && fabsf(at.x - end) < REACH) hit = (track_hit){AT_END, lane, i};
        else if (hit.key < 0 && at.x > start && at.x < end) hit = (track_hit){AT_KEY, lane, i};
    }
    return hit;
}

// To the start or end of a key that is near and stays, or else to the grid.
static double snapped(wu_editor *editor, const track_view *view, double time, bool freely,
                      bool all_stay) {
    if (freely) return fmax(round(time * 100) / 100, 0);
    double step = track_ruler_step(view) / 10, best = round(time / step) * step,
           least = (REACH - 2) / view->scale;
    for (int i = 0; i < view->tracks.keys.count * 2; i++) {
        const wu_track_key *key = &view->tracks.keys.items[i / 2];
        double mark = key->time + (i % 2 ? key->seconds : 0);
        if (fabs(mark - time) >= least || (!all_stay && track_key_is_selected(editor, view, i / 2)))
            continue;
        least = fabs(mark - time);
        best = mark;
    }
    return fmax(best, 0);
}

static void drag_keys(wu_editor *editor, track_view *view, bool freely) {
    const wu_track_key *keys = view->tracks.keys.items, *held = &keys[view->held.key];
    bool stretches = view->held.part == AT_END;
    double to = snapped(editor, view, track_time(view, view->mouse.x) - view->grip, freely, false);
    double by = to - held->time - (stretches ? held->seconds : 0);
    for (int i = 0; i < view->tracks.keys.count; i++)
        if (track_key_is_selected(editor, view, i) && (!stretches || keys[i].stretches))
            by = fmax(by, stretches ? -keys[i].seconds : -keys[i].time);
    if (fabs(by) < 0.0005) return;
    wu_label_step(editor->workspace, stretches ? "Stretch keys" : "Move keys");
    for (int i = 0; i < view->tracks.keys.count; i++) {
        if (!track_key_is_selected(editor, view, i)) continue;
        if (!stretches) wu_time_key(&view->tracks, keys[i].pointer, keys[i].time + by);
        else if (keys[i].stretches)
            wu_stretch_key(&view->tracks, keys[i].pointer, keys[i].seconds + by);
    }
}

static void select_hit(wu_editor *editor, const track_view *view, track_hit hit, bool toggles,
                       bool alone) {
    wu_draft *draft = view->tracks.draft;
    const char *pointer = hit.part == AT_NAME ? view->tracks.lanes.items[hit.lane].pointer : NULL;
    if (hit.key >= 0) pointer = view->tracks.keys.items[hit.key].pointer;
    bool was = pointer && editor_is_selected(editor, draft, pointer);
    if (hit.part == AT_RULER) return;
    if (toggles && was) editor_deselect(editor, pointer);
    else if (toggles) editor_select_too(editor, draft, pointer);
    else if (!was || alone) editor_select(editor, draft, pointer);
}

static void select_in_box(wu_editor *editor, const track_view *view) {
    for (int i = 0; i < view->tracks.keys.count; i++) {
        const wu_track_key *key = &view->tracks.keys.items[i];
        gui_box box = {track_x(view, key->time) - 3, track_y(view, key->lane) + 3,
                       (float)(key->seconds * view->scale) + 6, LANE_HEIGHT - 6};
        if (ink_touches(box, ink_box_between(view->held_at, view->mouse)))
            editor_select_too(editor, view->tracks.draft, key->pointer);
    }
}

static void pan_and_zoom(track_view *view, const gui_mouse *mouse) {
    if (mouse->dragging[GUI_MIDDLE] || mouse->dragging[GUI_RIGHT]) {
        view->left -= mouse->moved.x / view->scale;
        view->scroll -= mouse->moved.y;
    }
    view->left -= (mouse->wheel.x + (mouse->shift ? mouse->wheel.y : 0)) * 40 / view->scale;
    if (mouse->at.x < view->box.x + NAMES_WIDTH) {
        view->scroll -= mouse->wheel.y * LANE_HEIGHT;
    } else if (mouse->wheel.y != 0 && !mouse->shift) {
        double under = track_time(view, mouse->at.x);
        view->scale = fmin(fmax(view->scale * pow(1.2, mouse->wheel.y), 1), 2000);
        view->left += under - track_time(view, mouse->at.x);
    }
    view->left = fmin(fmax(view->left, 0), 1e5);
    view->scroll = fmaxf(
        0, fminf(view->scroll, (float)(view->tracks.lanes.count * LANE_HEIGHT + RULER_HEIGHT) -
                                   view->box.height));
}

static void hint(wu_editor *editor, const track_view *view) {
    static const char *const hints[] = {
        [AT_NOTHING] = "Right-click to add a track. The wheel zooms, or over the names scrolls.",
        [AT_RULER] = "Drag to scrub.",
        [AT_NAME] = "Right-click to add keys of another sort. The wheel scrolls.",
        [AT_LANE] = "Double-click to add a key. Drag to select. The wheel zooms.",
        [AT_KEY] = "Drag to move it, with Alt freely. Double-click to go there.",
        [AT_END] = "Drag to change how long it takes, with Alt freely."};
    track_part part = view->is_holding ? view->held.part : view->hovered.part;
    editor_status(editor, "%s", hints[part]);
    if (part == AT_END) gui_set_cursor(GUI_ACROSS);
}

static void press(wu_editor *editor, track_view *view, const gui_mouse *mouse, double time) {
    track_hit hit = view->hovered;
    const wu_track_key *key = hit.key >= 0 ? &view->tracks.keys.items[hit.key] : NULL;
    if (mouse->double_clicked && hit.part == AT_LANE &&
        view->tracks.lanes.items[hit.lane].sort >= 0) {
        track_add_key(editor, view, view->tracks.lanes.items[hit.lane].track,
                      view->tracks.lanes.items[hit.lane].name, time);
        return;
    }
    if (mouse->double_clicked && key) view->playhead = (int)lround(key->time * WU_TICK_RATE);
    select_hit(editor, view, hit, mouse->control || mouse->shift, false);
    view->held = hit;
    view->held_at = mouse->at;
    view->is_holding = true;
    if (key)
        view->grip =
            track_time(view, mouse->at.x) - key->time - (hit.part == AT_END ? key->seconds : 0);
}

void track_follow_mouse(wu_editor *editor, track_view *view, const gui_canvas *canvas) {
    const gui_mouse *mouse = &canvas->mouse;
    bool freely = mouse->alt != view->is_free;
    pan_and_zoom(view, mouse);
    view->mouse = mouse->at;
    view->hovered = canvas->hovered ? hit_at(view, mouse->at) : (track_hit){AT_NOTHING, -1, -1};
    double time = canvas->hovered || view->is_holding
                      ? snapped(editor, view, track_time(view, mouse->at.x), freely, true)
                      : 0;
    if (canvas->hovered) hint(editor, view);
    if (mouse->released[GUI_RIGHT] && !mouse->dragging[GUI_RIGHT]) {
        select_hit(editor, view, view->hovered, false, false);
        view->menu = view->hovered;
        view->menu_time = view->hovered.part == AT_NAME ? track_playhead(view) : time;
        gui_open_popup("Track menu");
    }
    if (mouse->pressed[GUI_LEFT]) press(editor, view, mouse, time);
    if (!view->is_holding) return;
    view->is_dragging = mouse->dragging[GUI_LEFT];
    if (view->held.part == AT_RULER) {
        view->playhead = (int)lround(time * WU_TICK_RATE);
        view->preview.is_playing = false;
    }
    if (view->is_dragging && view->held.key >= 0) drag_keys(editor, view, freely);
    if (mouse->down[GUI_LEFT]) return;
    if (view->is_dragging && (view->held.part == AT_LANE || view->held.part == AT_NOTHING))
        select_in_box(editor, view);
    else if (!view->is_dragging && !mouse->control && !mouse->shift)
        select_hit(editor, view, view->held, false, true);
    view->is_holding = view->is_dragging = false;
}
