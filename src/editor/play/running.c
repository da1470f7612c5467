// A run's life in the editor: its start, its ticks in each frame, its sound, and its end.
#include "editor/play/inside.h"

#include "editor/parts.h"
#include "play/device_service.h"
#include "play/tweak.h"
#include "world/clock.h"

#include <time.h>

// Seconds. A game that cannot keep up slows down, and the editor still answers.
static const double longest_stepping = 0.04;

const double play_speeds[PLAY_SPEEDS] = {0.1, 0.25, 0.5, 1, 2, 4, 8};

const wu_world *editor_running_world(const wu_editor *editor) {
    const play_state *state = play_state_of(editor);
    return state && state->run ? wu_playtest_world(&state->run->test) : NULL;
}

wu_entity editor_live_entity(const wu_editor *editor) {
    const wu_world *world = editor_running_world(editor);
    uint32_t number = world ? play_state_of(editor)->run->selected : 0;
    return number ? wu_entity_numbered(world, number) : WU_NOBODY;
}

void play_follow_new_game(play_state *state) {
    const wu_game *game = state->run->test.play.game;
    wu_rect screen = wu_screen(game->world);
    state->pictured.tick = -1;
    wu_devices_change(&state->devices, &game->project.settings->controls, screen.width,
                      screen.height);
}

void play_set_paused(play_run *run, bool paused) {
    run->test.paused = paused;
    run->has_input |= !paused;
    run->frees_mouse = false;
    run->due = 1;
}

static void end_run(wu_editor *editor, play_state *state) {
    play_run *run = state->run;
    if (!run) return;
    state->run = NULL;
    editor_remove_commands(editor, play_run_commands);
    editor_take_input_back(editor);
    wu_devices_release_all(&state->devices);
    wu_controls stock = wu_stock_controls(); // the game's are about to be freed
    wu_devices_change(&state->devices, &stock, 1, 1);
    state->devices.wants_mouse = state->devices.listening = false;
    wu_end_run_sound(&run->sound);
    wu_speaker_close(run->speaker);
    wu_mixer_close(run->mixer);
    wu_playtest_close(&run->test);
    for (int i = 0; i < run->tweaks.count; i++) json_decref(run->tweaks.items[i].change);
    free(run->tweaks.items);
    wu_arena_free(&run->arena);
    free(run);
}

void play_start(wu_editor *editor, wu_outset outset) {
    play_state *state = play_state_of(editor);
    play_run *run = wu_alloc(sizeof *run);
    wu_problems problems = {0};
    // Tests need the same run every time.
    wu_play_desc desc = {{editor->folder[0] ? editor->folder : ".",
                          .add_blocks = editor->add_blocks,
                          .seed = gui_is_watched() ? 0 : (uint64_t)time(NULL), .substitutes = true},
                         .clock = gui_seconds};
    if (!wu_playtest_open(&run->test, editor->workspace, desc, outset, &problems)) {
        const wu_problem *first = problems.items;
        while (first && first->warning && first < problems.items + problems.count - 1) first++;
        editor_notice(editor, GUI_ERROR, "The game cannot start. %s %s",
                      first ? play_place_text(editor, first->place) : "",
                      first ? first->message : "");
        editor_show_pane(editor, "Problems");
        wu_playtest_close(&run->test);
        free(run);
    } else {
        end_run(editor, state);
        state->run = run;
        run->has_input = true;
        run->mixer = wu_mixer_open();
        play_follow_new_game(state);
        wu_devices_next(&state->devices);
        state->devices.plugging_count = 0;
        wu_play_add_service(&run->test.play, wu_device_service(&state->devices));
        wu_sound_run(&run->sound, &run->test.play, run->mixer);
        editor_add_commands(editor, play_run_commands);
        editor_open_with(editor, NULL, &play_view);
    }
    wu_problems_free(&problems);
}

void play_stop(wu_editor *editor) {
    play_state *state = play_state_of(editor);
    bool was_in_front = editor->tab && editor->tab->view == &play_view;
    end_run(editor, state);
    editor_tab *tab;
    for (int i = 0; (tab = editor_tab_number(editor, i)); i++)
        if (tab->view == &play_view) editor_close_tab(editor, tab);
        else if (was_in_front && tab->draft == state->came_from &&
                 tab->view == state->came_from_view)
            editor_open_with(editor, tab->draft ? tab->draft->path : NULL, tab->view);
}

static void run_ticks(play_state *state) {
    play_run *run = state->run;
    wu_playtest *test = &run->test;
    double start = gui_seconds();
    if (test->paused) {
        wu_input input = wu_devices_next(&state->devices); // or presses would pile up
        for (; run->steps_wanted > 0; run->steps_wanted--) wu_playtest_step(test, &input);
        return;
    }
    run->due += gui_frame_seconds() * WU_TICK_RATE * play_speeds[state->speed];
    while (!test->paused && (run->due >= 1 || wu_is_hurried(wu_playtest_world(test)))) {
        wu_input input = wu_devices_next(&state->devices);
        wu_playtest_step(test, &input);
        run->due = fmax(run->due - 1, 0);
        if (gui_seconds() - start > longest_stepping) break;
    }
    run->due -= floor(run->due);
}

static void publish_facts(const wu_editor *editor, const play_run *run) {
    gui_publish("play", "%s", !run ? "stopped" : run->test.paused ? "paused" : "running");
    if (!run || !gui_is_watched()) return;
    const wu_world *world = wu_playtest_world(&run->test);
    const wu_transform *hero = wu_get(world, wu_find(world, "player"), &wu_transform_component);
    gui_publish("tick", "%lld", (long long)wu_tick(world));
    gui_publish("ticks", "%lld", (long long)run->test.play.journal.length);
    gui_publish("played", "%s", wu_scene_asset(world)->path);
    gui_publish("halt", "%s", run->test.halt.text ? run->test.halt.text : "");
    gui_publish("edits", "%s",
                run->test.refusal.errors                                        ? "refused"
                : run->test.changes_taken == wu_change_count(editor->workspace) ? "running"
                                                                                : "waiting");
    if (hero)
        gui_publish("player", "%lld %lld %lld", (long long)wu_round(hero->position.x),
                    (long long)wu_round(hero->position.y), (long long)wu_round(hero->position.z));
}

static void note_tab(wu_editor *editor, play_state *state) {
    static const char *const suffixes[] = {".scene.json", ".room.json", ".plan.json"};
    bool is_in_front = editor->tab && editor->tab->view == &play_view;
    if (state->run && state->run->was_in_front != is_in_front) state->run->has_input = is_in_front;
    if (state->run) state->run->was_in_front = is_in_front;
    if (!editor->tab || is_in_front) return;
    wu_draft *draft = state->came_from = editor->tab->draft;
    state->came_from_view = editor->tab->view;
    for (int i = 0; draft && i < WU_COUNT(suffixes); i++)
        if (wu_ends_with(draft->path, suffixes[i])) state->scene = draft;
}

static void update(wu_editor *editor, void *own) {
    play_state *state = own;
    play_run *run = state->run;
    note_tab(editor, state);
    if (run) {
        bool is_dragging = gui_is_busy() && !gui_is_typing() && !run->has_input;
        if (!is_dragging && wu_playtest_follow_edits(&run->test, gui_frame_seconds()))
            play_follow_new_game(state);
        run_ticks(state);
        wu_hush_run(&run->sound, run->test.paused || state->is_muted);
        // SDL cannot start its sound and its controllers at once.
        if (!run->speaker && run->frames_lent > 1 && wu_mixer_is_used(run->mixer))
            run->speaker = wu_speaker_open(run->mixer);
        if (run->test.halt.text && run->test.halt.text != run->halt_shown &&
            !(editor->tab && editor->tab->view == &play_view))
            editor_notice(editor, GUI_ERROR, "The game is paused: %s", run->test.halt.text);
        run->halt_shown = run->test.halt.text;
        gui_wake_in(run->test.paused ? 0.1 : 0);
    }
    publish_facts(editor, run);
}

static bool note_cursor(wu_editor *editor, void *own, const editor_viewport *viewport) {
    play_state *state = own;
    double place[3] = {0};
    if (viewport->canvas.hovered &&
        viewport->to_world(viewport, viewport->canvas.mouse.at, place)) {
        double steps = viewport->is_3d ? 16 : 1;
        state->cursor.draft = viewport->draft;
        // Rounding up keeps the feet out of a floor.
        for (int axis = 0; axis < 3; axis++)
            state->cursor.place.axis[axis] =
                wu_from_double(ceil(place[axis] * steps - 0.01) / steps);
    }
    return false;
}

static void close_part(wu_editor *editor, void *own) {
    play_state *state = own;
    end_run(editor, state);
    wu_draw_list_free(&state->list);
    wu_draw_list_free(&state->box_list);
    editor_free_picture(editor, &state->picture);
    editor_free_picture(editor, &state->box_picture);
}

static const editor_part part = {"play", sizeof(play_state), update, close_part, note_cursor};

play_state *play_state_of(const wu_editor *editor) {
    return editor_state(editor, &part);
}

static bool is_playing(wu_editor *editor, const editor_pane *pane) {
    return play_state_of(editor)->run != NULL;
}

static bool is_playing_behind(wu_editor *editor, const editor_pane *pane) {
    return is_playing(editor, pane) && !(editor->tab && editor->tab->view == &play_view);
}

static void draw_game_pane(wu_editor *editor, const editor_pane *pane) {
    play_draw_game(editor);
}

static void draw_game_tab(wu_editor *editor, editor_tab *tab) {
    if (play_state_of(editor)->run) play_draw_game(editor);
    else editor_close_tab(editor, tab);
}

static void close_game_tab(wu_editor *editor, editor_tab *tab) {
    end_run(editor, play_state_of(editor));
}

// clang-format off
#define RUN_PANES(shown) \
    {"Live", EDITOR_LEFT, "The entities of the running game.", play_draw_entities, shown}, \
    {"Inspect", EDITOR_RIGHT, "The fields of a living entity, to watch and to tweak.", play_draw_inspector, shown}, \
    {"Timeline", EDITOR_BOTTOM, "The run so far. Drag to go to any moment of it.", play_draw_timeline, shown}, \
    {"Log", EDITOR_BOTTOM, "What scripts have printed, errors, and a line for Lua.", play_draw_log, shown}
// clang-format on

// They lead while the game is in front, and else follow the panes of the view that is.
static const editor_pane own_panes[] = {RUN_PANES(is_playing), {0}};
static const editor_pane guest_panes[] = {RUN_PANES(is_playing_behind),
                                          {"Game", EDITOR_LOWER_RIGHT,
                                           "The running game. Click it to play.", draw_game_pane,
                                           is_playing_behind},
                                          {0}};

const editor_view play_view = {"Game", .draw = draw_game_tab, .close = close_game_tab,
                               .panes = own_panes};

void editor_add_play(wu_editor *editor) {
    play_state *state = editor_add_part(editor, &part);
    state->speed = PLAY_USUAL_SPEED;
    wu_devices_start(&state->devices, NULL, 1, 1);
    editor_add_commands(editor, play_start_commands);
    editor_add_panes(editor, guest_panes);
}
