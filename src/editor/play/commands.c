// The Play menu. The keys of a run are those of `windup run`.
#include "editor/play/inside.h"

enum { FROM_SCENE, FROM_CURSOR, FROM_BEGINNING };

static play_run *run_of(const wu_editor *editor) {
    return play_state_of(editor)->run;
}

static void start(wu_editor *editor, const editor_command *command) {
    const play_state *state = play_state_of(editor);
    wu_outset outset = {.has_place = command->argument == FROM_CURSOR,
                        .place = state->cursor.place};
    if (command->argument != FROM_BEGINNING && state->scene) outset.file = state->scene->path;
    play_start(editor, outset);
}

static bool has_cursor(wu_editor *editor, const editor_command *command) {
    const play_state *state = play_state_of(editor);
    return state->scene && state->cursor.draft == state->scene;
}

const editor_command play_start_commands[] = {
    {"Play this scene", "Play", "F5",
     "Plays the scene or room that was last in front, with all unsaved changes.", start,
     .icon = "▶", .argument = FROM_SCENE},
    {"Play from the cursor", "Play", "F3",
     "The same, with the player where the mouse last was in it.", start, has_cursor, .icon = "⚑",
     .argument = FROM_CURSOR},
    {"Play from the first scene", "Play", "Ctrl+F5",
     "Plays the game from its beginning. Your tabs stay as they are.", start, .icon = "↠",
     .argument = FROM_BEGINNING},
    {0}};

static void stop(wu_editor *editor, const editor_command *command) {
    play_stop(editor);
}

static void switch_pause(wu_editor *editor, const editor_command *command) {
    play_set_paused(run_of(editor), !run_of(editor)->test.paused);
}

static bool is_paused(wu_editor *editor, const editor_command *command) {
    return run_of(editor) && run_of(editor)->test.paused;
}

// Within what has been played, a step follows the recording, so that nothing is lost by it.
static void step(wu_editor *editor, const editor_command *command) {
    play_run *run = run_of(editor);
    int64_t tick = wu_tick(wu_playtest_world(&run->test)) + command->argument;
    if (tick <= run->test.play.journal.length) wu_playtest_seek(&run->test, tick);
    else run->steps_wanted++;
    run->test.paused = true;
}

static void change_speed(wu_editor *editor, const editor_command *command) {
    play_state *state = play_state_of(editor);
    state->speed = (int)wu_clamp(state->speed + command->argument, 0, PLAY_SPEEDS - 1);
}

static bool *switch_of(wu_editor *editor, const editor_command *command) {
    play_state *state = play_state_of(editor);
    return command->argument ? &state->is_muted : &state->shows_boxes;
}

static void flip(wu_editor *editor, const editor_command *command) {
    *switch_of(editor, command) ^= true;
}

static bool is_on(wu_editor *editor, const editor_command *command) {
    return *switch_of(editor, command);
}

static bool repeat(wu_editor *editor) {
    wu_playtest *test = &run_of(editor)->test;
    if (!wu_playtest_again(test)) {
        editor_notice(editor, GUI_ERROR, "The run could not be played again.");
        return false;
    }
    play_follow_new_game(play_state_of(editor));
    return true;
}

static void play_again(wu_editor *editor, const editor_command *command) {
    if (repeat(editor))
        editor_notice(editor, GUI_GOOD, "Played %lld ticks again.",
                      (long long)wu_tick(editor_running_world(editor)));
}

static void keep(wu_editor *editor, const char *path) {
    wu_problems problems = {0};
    wu_playtest *test = &run_of(editor)->test;
    bool was_true = wu_playtest_is_true(test);
    const char *kept = was_true || repeat(editor) ? wu_playtest_keep(test, path, &problems) : NULL;
    if (kept)
        editor_notice(editor, GUI_GOOD, "Kept %s%s.",
                      path ? path : wu_path_join(&editor->frame, "tests", wu_path_name(kept)),
                      was_true ? "" : ", after playing its inputs again under your edits");
    editor_report(editor, &problems);
}

static void save_and_keep_test(wu_editor *editor, int button, const char *typed, void *context) {
    wu_problems problems = {0};
    if (button == 0 && run_of(editor) && wu_save_all(editor->workspace, &problems))
        keep(editor, NULL);
    editor_report(editor, &problems);
}

static void keep_test(wu_editor *editor, const editor_command *command) {
    run_of(editor)->test.paused = true;
    if (!json_object_size(wu_unsaved_texts(editor->workspace))) keep(editor, NULL);
    else
        editor_ask(
            editor,
            &(editor_question){
                "Keep as a test",
                "A test runs on the files as they are saved, and this run has unsaved changes in it.",
                {"Save all and keep it", "Cancel"},
                .answer = save_and_keep_test});
}

static bool is_taken(wu_editor *editor, const char *path) {
    return wu_file_stamp(wu_workspace_file(editor->workspace, &editor->frame, path)) != 0;
}

static void keep_named_replay(wu_editor *editor, int button, const char *typed, void *context) {
    if (button != 0 || !typed[0] || !run_of(editor)) return;
    const char *path = wu_arena_format(&editor->frame, "%s%s", typed,
                                       wu_ends_with(typed, ".replay") ? "" : ".replay");
    if (is_taken(editor, path))
        editor_notice(editor, GUI_ERROR, "%s exists; choose another name.", path);
    else keep(editor, path);
}

static void keep_replay(wu_editor *editor, const editor_command *command) {
    const char *path;
    int number = 0;
    do path = wu_arena_format(&editor->frame, "replays/run-%d.replay", ++number);
    while (is_taken(editor, path));
    run_of(editor)->test.paused = true;
    editor_ask(editor,
               &(editor_question){"Save as a replay",
                                  "The run up to this tick, for `windup run GAME --replay FILE`.",
                                  {"Save", "Cancel"},
                                  path,
                                  keep_named_replay});
}

const editor_command play_run_commands[] = {
    {"Pause", "Play", "F5", "Pauses the game, or plays on from the tick that is shown.",
     switch_pause, .checked = is_paused, .icon = "▮▮", .starts_group = true},
    {"Step back", "Play", "F6", "Goes back one tick.", step, .icon = "◂▮", .argument = -1},
    {"Step", "Play", "F7", "Goes on by one tick, with whatever is held.", step, .icon = "▮▸",
     .argument = 1},
    {"Stop", "Play", "Shift+F5", "Ends the run. Tweaks that you have not kept are forgotten.", stop,
     .icon = "■"},
    {"Play slower", "Play", "Ctrl+F6", "Down to a tenth of the speed.", change_speed,
     .argument = -1, .starts_group = true},
    {"Play faster", "Play", "Ctrl+F7", "Up to eight times the speed.", change_speed, .argument = 1},
    {"Show boxes", "Play", "F1", "Draws collision boxes, names and states over the game.", flip,
     .checked = is_on},
    {"Mute", "Play", NULL, "Silences the game.", flip, .checked = is_on, .argument = 1},
    {"Play again", "Play", "F8",
     "Plays the same inputs from the start up to this tick, under your edits.", play_again,
     .starts_group = true},
    {"Keep as test", "Play", "F9",
     "Writes the run up to this tick to tests/, where `windup test` holds the game to it.",
     keep_test},
    {"Save as replay", "Play", NULL,
     "Writes the run up to this tick to a file that `windup run` can play.", keep_replay},
    {0}};
