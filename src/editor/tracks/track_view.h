// The view of a cutscene, for the files of this folder: a preview, and its tracks below.
#ifndef WU_EDITOR_TRACKS_TRACK_VIEW_H
#define WU_EDITOR_TRACKS_TRACK_VIEW_H

#include "editor/editor.h"
#include "editor/graphs/ink.h"
#include "tools/graphs/rehearsal.h"
#include "tools/graphs/tracks.h"

enum { NAMES_WIDTH = 130, RULER_HEIGHT = 24, LANE_HEIGHT = 22, AXIS_MARGIN = 14 };

typedef enum { AT_NOTHING, AT_RULER, AT_NAME, AT_LANE, AT_KEY, AT_END } track_part;

typedef struct {
    track_part part;
    int lane, key; // -1 if it is none
} track_hit;

typedef struct {
    wu_rehearsal *rehearsal; // the last that opened
    wu_stage stage;          // as it was found
    wu_arena arena;          // for that
    int64_t generation;      // of the project for which it was last tried
    bool is_current;
    char trouble[400];
    wu_draw_list list;
    gui_picture picture;
    bool is_playing;
    double owed; // seconds that have passed and not been played; below 0 while a line is read
} track_preview;

typedef struct {
    wu_tracks tracks;
    int64_t revision;

    gui_box box;
    double left, scale; // the time at the axis's start, and points for a second; 0 until framed
    float scroll, height;
    int playhead; // in ticks
    bool is_free; // of snapping

    track_hit hovered, held, menu;
    bool is_holding, is_dragging;
    wu_pair held_at, mouse; // on the screen
    double grip;            // from the held key's time or end to the mouse
    double menu_time;
    const char *asked; // a popup that a command wants opened

    track_preview preview;
} track_view;

static inline float track_x(const track_view *view, double time) {
    return view->box.x + NAMES_WIDTH + AXIS_MARGIN + (float)((time - view->left) * view->scale);
}

static inline double track_time(const track_view *view, float x) {
    return view->left + (x - view->box.x - NAMES_WIDTH - AXIS_MARGIN) / view->scale;
}

static inline float track_y(const track_view *view, int lane) {
    return view->box.y + RULER_HEIGHT + (float)(lane * LANE_HEIGHT) - view->scroll;
}

static inline double track_playhead(const track_view *view) {
    return (double)view->playhead / WU_TICK_RATE;
}

// Reads the tracks again if the draft has changed.
track_view *track_refresh(wu_editor *editor, editor_tab *tab);
// Until the end that the preview has seen, or that the file tells.
double track_seconds(const track_view *view);
void track_frame(track_view *view);
bool track_key_is_selected(wu_editor *editor, const track_view *view, int key);
// That of the selection, or -1.
int track_selected_lane(wu_editor *editor, const track_view *view);

// Between the ruler's numbers; keys snap to a tenth of it.
double track_ruler_step(const track_view *view);
// What it says or does, in a line.
const char *track_key_text(wu_editor *editor, const track_view *view, int index);
void track_draw(wu_editor *editor, const track_view *view);
void track_follow_mouse(wu_editor *editor, track_view *view, const gui_canvas *canvas);

extern const editor_command track_commands[];
void track_add_key(wu_editor *editor, track_view *view, int track, const char *sort, double time);
void track_show_menus(wu_editor *editor, track_view *view);
json_t *track_copy(wu_editor *editor, editor_tab *tab);
void track_paste(wu_editor *editor, editor_tab *tab, const json_t *copied);
void track_duplicate(wu_editor *editor, editor_tab *tab);
void track_remove(wu_editor *editor, editor_tab *tab);

void track_show_preview(wu_editor *editor, editor_tab *tab, float height);
void track_choose_scene(wu_editor *editor, editor_tab *tab);
void track_close_preview(wu_editor *editor, track_preview *preview);

#endif
