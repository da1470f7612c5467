// What the files of this folder share.
#ifndef WU_EDITOR_PLAY_INSIDE_H
#define WU_EDITOR_PLAY_INSIDE_H

#include "editor/play/play.h"
#include "platform/speaker.h"
#include "play/sound.h"
#include "tools/playtest/sources.h"

#include <math.h>
#include <stdlib.h>

// The latest value of one field that was tweaked, until it is kept or dismissed.
typedef struct {
    uint32_t entity;
    const char *label, *component;
    json_t *change;
    wu_sources sources;
} play_tweak;

// All that ends with a run.
typedef struct {
    wu_playtest test;
    wu_arena arena;
    wu_mixer *mixer;
    wu_speaker *speaker;
    wu_run_sound sound;
    int frames_lent;
    double due; // the share of the next tick that has passed
    int steps_wanted;
    bool has_input, frees_mouse, was_in_front;
    const char *halt_shown;

    uint32_t selected; // by its number, which outlasts reloads
    bool must_scroll;
    WU_ARRAY(play_tweak) tweaks;
    double shown_from, shown_ticks; // on the timeline; with no ticks, all of the run
    int lines_logged;
    bool types_on; // a line of Lua was entered, and its field keeps the keyboard
} play_run;

typedef struct {
    play_run *run;      // or NULL
    wu_devices devices; // they outlast runs, since controllers are announced only once
    wu_draw_list list, box_list;
    gui_picture picture, box_picture;
    struct {
        int64_t tick; // -1 if `picture` is of no paused moment
        int orders;
        wu_rect area;
    } pictured;
    int speed; // in play_speeds
    bool shows_boxes, is_muted;

    wu_draft *scene; // the last scene, room or plan that was in front
    struct {
        wu_draft *draft;
        wu_vec place;
    } cursor; // where the mouse last was in a view of one
    wu_draft *came_from;
    const editor_view *came_from_view;
    char entity_search[64], event_search[64], log_search[64], command[512];
} play_state;

enum { PLAY_SPEEDS = 7, PLAY_USUAL_SPEED = 3 };
extern const double play_speeds[PLAY_SPEEDS];
extern const editor_view play_view;
extern const editor_command play_start_commands[], play_run_commands[];

play_state *play_state_of(const wu_editor *editor);
void play_start(wu_editor *editor, wu_outset outset);
void play_stop(wu_editor *editor);
void play_set_paused(play_run *run, bool paused);
// After `test.play.game` has given way to another.
void play_follow_new_game(play_state *state);

// The game fills `screen`. False if the entity has nothing to show there.
bool play_box_on_screen(const wu_frame *frame, const wu_world *world, wu_entity entity,
                        gui_box screen, gui_box *box);
wu_entity play_pick(const wu_frame *frame, const wu_world *world, gui_box screen, wu_pair at);

void play_draw_game(wu_editor *editor);
void play_draw_entities(wu_editor *editor, const editor_pane *pane);
void play_draw_inspector(wu_editor *editor, const editor_pane *pane);
void play_draw_timeline(wu_editor *editor, const editor_pane *pane);
void play_draw_log(wu_editor *editor, const editor_pane *pane);

wu_color play_mark_color(wu_mark_sort sort);
// "1:02.50"
const char *play_clock_text(wu_editor *editor, int64_t tick);
// "enemy.lua:12", or "" for no place.
const char *play_place_text(wu_editor *editor, wu_place place);

#endif
