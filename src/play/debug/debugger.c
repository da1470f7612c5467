#include "play/debug/debugger.h"

#include "assets/archive/cooked.h"
#include "assets/substitutes.h"
#include "play/keeping.h"
#include "script/script.h"

#include <math.h>
#include <stdlib.h>

// Seconds.
static const double notice_time = 4, substitutes_time = 8;
// A tap winds back one tick. Held for longer than this, it winds at the speed of play, and then
// twice as fast for each second, up to the limit.
static const double tap_time = 0.2, fastest_rewind = 64;

static wu_world *world_of(const wu_debugger *debugger) {
    return debugger->play->game->world;
}

static void clear(wu_panel *panel) {
    free(panel->text.bytes);
    *panel = (wu_panel){0};
}

static void show_notice(wu_debugger *debugger, const char *text) {
    debugger->notice.length = 0;
    wu_buffer_format(&debugger->notice, "%s", text);
    debugger->notice_for = notice_time;
}

WU_PRINTF(2) static void tell(wu_debugger *debugger, const char *format, ...) {
    wu_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text = wu_arena_vformat(&scratch, format, arguments);
    va_end(arguments);
    wu_log_add(&debugger->log, WU_LOG_NEWS, text);
    show_notice(debugger, text);
    wu_arena_free(&scratch);
}

// Logs the problems and forgets them. Errors also go to the panel, or without one to the notice.
static void hear_problems(wu_debugger *debugger, wu_panel *panel) {
    for (int i = 0; i < debugger->problems.count; i++) {
        const wu_problem *problem = &debugger->problems.items[i];
        wu_buffer line = {0};
        wu_format_problem(&line, problem);
        wu_log_add(&debugger->log, problem->warning ? WU_LOG_WARNING : WU_LOG_ERROR, line.bytes);
        if (!problem->warning && panel) wu_buffer_format(&panel->text, "%s\n", line.bytes);
        else if (!problem->warning) show_notice(debugger, line.bytes);
        free(line.bytes);
    }
    wu_problems_free(&debugger->problems);
}

// A script may require a file at any time, so this is asked in every frame.
static void watch_files_read(wu_debugger *debugger) {
    const wu_catalogue *catalogue = debugger->play->game->project.catalogue;
    json_t *files = wu_noted_files(catalogue), *unused;
    if (json_object_size(files) == debugger->files_watched || wu_archive_of(catalogue)) return;
    debugger->files_watched = json_object_size(files);
    wu_arena scratch = {0};
    const char *path;
    json_object_foreach (files, path, unused)
        wu_watch_add(&debugger->watch, wu_file_of(catalogue, &scratch, path));
    wu_arena_free(&scratch);
}

static void watch_new_files(wu_debugger *debugger, double seconds) {
    const wu_game *game = debugger->play->game;
    if (!game->is_bare_map && !wu_archive_of(game->project.catalogue))
        wu_look_for_newcomers(&debugger->newcomers, game->project.catalogue, &debugger->watch,
                              seconds);
}

// The cure for a broken edit may be in a file that the running game never read, or in a new one.
static void watch_for_a_cure(wu_debugger *debugger) {
    const wu_game *game = debugger->play->game;
    const wu_catalogue *catalogue = game->project.catalogue;
    if (wu_archive_of(catalogue)) return;
    wu_arena scratch = {0};
    wu_paths files = game->is_bare_map ? (wu_paths){0} : wu_files_under(catalogue, &scratch, "");
    for (int i = 0; i < files.count; i++) {
        const char *file = wu_file_of(catalogue, &scratch, files.items[i]);
        wu_watch_add(&debugger->watch, file);
        wu_watch_add(&debugger->watch, wu_path_folder(&scratch, file));
    }
    for (int i = 0; i < debugger->problems.count; i++)
        wu_watch_add(&debugger->watch, debugger->problems.items[i].place.path);
    wu_watch_add(&debugger->watch, wu_catalogue_folder(catalogue));
    wu_arena_free(&scratch);
}

// A scene that is gone to may bring more.
static void tell_of_substitutes(wu_debugger *debugger) {
    const wu_problems *excused = wu_excused(debugger->play->game->project.catalogue);
    if (excused->count == debugger->excused) return;
    debugger->excused = excused->count;
    clear(&debugger->substitutes);
    if (!excused->count) return;
    debugger->substitutes = (wu_panel){"Running with stand-ins",
                                       "Save a fix, and it is reloaded. F5 shows this again."};
    debugger->substitutes_for = substitutes_time;
    for (int i = 0; i < excused->count; i++) {
        wu_format_problem(&debugger->substitutes.text, &excused->items[i]);
        wu_buffer_format(&debugger->substitutes.text, "\n");
    }
    watch_for_a_cure(debugger);
}

void wu_debugger_open(wu_debugger *debugger, wu_play *play) {
    *debugger = (wu_debugger){play, .unattended = play->desc.ticks >= 0};
    play->problems = &debugger->problems;
    watch_files_read(debugger);
    watch_new_files(debugger, 0);
    tell_of_substitutes(debugger);
    show_notice(debugger, WU_DEBUGGER_KEYS);
}

void wu_debugger_close(wu_debugger *debugger, wu_problems *problems) {
    wu_arena scratch = {0};
    wu_keep_run(debugger->play, "last", &scratch, problems);
    wu_arena_free(&scratch);
    debugger->play->problems = problems;
    wu_problems_free(&debugger->problems);
    wu_watch_free(&debugger->watch);
    json_decref(debugger->newcomers.known);
    clear(&debugger->broken_edit);
    clear(&debugger->stop);
    clear(&debugger->substitutes);
    wu_log_free(&debugger->log);
    free(debugger->notice.bytes);
    wu_profile_free(&debugger->profile);
    wu_console_free(&debugger->console);
}

static void stop(wu_debugger *debugger, wu_panel panel) {
    clear(&debugger->stop);
    debugger->stop = panel;
    debugger->paused = !debugger->unattended;
    debugger->steps_wanted = 0;
}

static void stop_at_error(wu_debugger *debugger) {
    const char *advice =
        debugger->play->failed
            ? "Wind back with F6, or save a fix and press F8 to see this moment again."
            : "Save a fix and press F8 to see this moment again. F6 winds back; F5 goes on as it is.";
    stop(debugger,
         (wu_panel){debugger->play->failed ? "The game has stopped" : "A script has an error",
                    advice, .is_error = true});
    wu_arena scratch = {0};
    const char *path = wu_keep_run(debugger->play, "failed", &scratch, &debugger->problems);
    hear_problems(debugger, &debugger->stop);
    if (path)
        tell(debugger, "The run is kept in %s%s", path,
             debugger->play->header.reloaded_at ? "; it replays only after F8" : "");
    wu_arena_free(&scratch);
}

// Logs what scripts have said and what has gone wrong, and stops at an error or a breakpoint.
static void listen(wu_debugger *debugger) {
    wu_world *world = world_of(debugger);
    for (wu_note note; wu_script_take_note(world, &note);) {
        wu_buffer lines = {0};
        wu_script_report_note(world, &note, &debugger->problems, &lines);
        if (lines.bytes) wu_log_add(&debugger->log, WU_LOG_PRINTED, lines.bytes);
        // Those that were passed while the run was played again are history.
        if (note.sort == WU_NOTE_BREAKPOINT && note.tick + 1 >= wu_tick(world) &&
            !debugger->stop.title)
            stop(debugger,
                 (wu_panel){"Breakpoint", "F5 goes on, F7 runs one tick, and F2 opens the console.",
                            lines});
        else free(lines.bytes);
    }
    if (debugger->problems.errors) stop_at_error(debugger);
    else hear_problems(debugger, NULL);
}

bool wu_debugger_is_still(const wu_debugger *debugger) {
    return debugger->paused || debugger->rewinding || debugger->play->failed;
}

bool wu_debugger_step(wu_debugger *debugger, const wu_input *live) {
    wu_play *play = debugger->play;
    bool halts = debugger->rewinding || (debugger->paused && !debugger->steps_wanted);
    if (play->failed || (halts && !play->waiting)) return true;
    debugger->steps_wanted -= debugger->steps_wanted > 0 && !play->waiting;
    clear(&debugger->stop);
    if (debugger->shows_overlay)
        play->game->observer = wu_profile_tick(&debugger->profile, play->desc.clock);
    bool stepped = wu_play_step(play, live);
    play->game->observer = NULL;
    if (!play->waiting) listen(debugger);
    return stepped || (play->failed && !debugger->unattended);
}

static void wind_back(wu_debugger *debugger, double seconds) {
    debugger->rewinding_for += seconds;
    double held = debugger->rewinding_for - tap_time;
    if (debugger->rewinding && held > 0)
        debugger->ticks_to_rewind +=
            seconds * WU_TICK_RATE * fmin(exp2(fmin(held, 32)), fastest_rewind);
    int64_t ticks = (int64_t)debugger->ticks_to_rewind, tick = wu_tick(world_of(debugger));
    if (!ticks) return;
    debugger->ticks_to_rewind -= (double)ticks;
    if (tick > wu_play_earliest(debugger->play)) {
        wu_play_seek(debugger->play, tick - ticks);
        clear(&debugger->stop);
    } else if (debugger->play->header.reloaded_at) {
        show_notice(debugger, "This is where the game was reloaded; press F8 to go further back");
    }
}

static bool take_on_files(wu_debugger *debugger, bool (*take)(wu_play *, wu_problems *),
                          const char *title) {
    bool was_broken = debugger->broken_edit.title,
         taken = take(debugger->play, &debugger->problems);
    clear(&debugger->broken_edit);
    if (taken) {
        clear(&debugger->stop);
        wu_profile_free(&debugger->profile);
        if (was_broken) wu_watch_free(&debugger->watch);
        debugger->files_watched = 0;
        watch_files_read(debugger);
        debugger->excused = -1;
        tell_of_substitutes(debugger);
    } else {
        debugger->broken_edit =
            (wu_panel){title, "The last good version is running.", .is_error = true};
        watch_for_a_cure(debugger);
    }
    hear_problems(debugger, &debugger->broken_edit);
    if (taken) listen(debugger);
    return taken;
}

// Whether the file is about how the game looks, reads or sounds, and not about what happens in it.
static bool is_art(wu_catalogue *catalogue, const char *path) {
    static const char *const families[] = {"sheet", "palette", "theme",      "font",
                                           "texts", "sound",   "instrument", "preset"};
    const wu_asset_kind *kind = wu_kind_of(catalogue, path);
    for (int i = 0; kind && i < WU_COUNT(families); i++)
        if (wu_equal(kind->family, families[i])) return true;
    return wu_ends_with(path, ".glsl");
}

// It forgets the changes that it has looked at.
static bool only_art_has_changed(wu_debugger *debugger) {
    bool only_art = !debugger->broken_edit.title;
    for (int i = 0; i < debugger->watch.files.count; i++) {
        wu_watched *file = &debugger->watch.files.items[i];
        if (!file->has_changed) continue;
        only_art &= is_art(debugger->play->game->project.catalogue, file->path);
        file->has_changed = false;
    }
    return only_art;
}

static bool reload(wu_debugger *debugger, const char *changed) {
    wu_arena scratch = {0};
    const char *name = wu_arena_format(&scratch, "%s", wu_path_name(changed));
    bool reloaded =
        take_on_files(debugger, only_art_has_changed(debugger) ? wu_play_restyle : wu_play_reload,
                      "This edit is broken");
    const wu_buffer *dropped = &debugger->play->dropped;
    if (reloaded) tell(debugger, "Reloaded %s", wu_is_folder(name) ? "the game" : name);
    if (reloaded && dropped->length)
        tell(debugger, "The reload dropped the coroutines of %s; F8 plays them again",
             dropped->bytes);
    wu_arena_free(&scratch);
    return reloaded;
}

static bool play_again(wu_debugger *debugger) {
    debugger->wants_again = false;
    if (!take_on_files(debugger, wu_play_again, "The run could not be played again")) return false;
    tell(debugger, "Played %lld ticks again", (long long)wu_tick(world_of(debugger)));
    return true;
}

void wu_debugger_hear_warnings(wu_debugger *debugger, wu_problems *warnings) {
    if (!warnings->count || warnings->errors) return;
    for (int i = 0; i < warnings->count; i++) {
        const wu_problem *problem = &warnings->items[i];
        if (wu_equal(problem->id, "bad-shader"))
            wu_error(&debugger->problems, problem->place, problem->id, "%s", problem->message);
        else wu_warn(&debugger->problems, problem->place, problem->id, "%s", problem->message);
    }
    wu_problems_free(warnings);
    if (debugger->problems.errors && !debugger->broken_edit.title)
        debugger->broken_edit =
            (wu_panel){"This shader is broken", "The game is drawn without it.", .is_error = true};
    hear_problems(debugger, &debugger->broken_edit);
}

bool wu_debugger_frame(wu_debugger *debugger, double seconds) {
    debugger->notice_for -= seconds;
    if (debugger->play->waiting) return false;
    debugger->substitutes_for -= seconds;
    tell_of_substitutes(debugger);
    wind_back(debugger, seconds);
    watch_files_read(debugger);
    watch_new_files(debugger, seconds);
    const char *changed = wu_watch_poll(&debugger->watch, seconds);
    if (debugger->wants_again) return play_again(debugger);
    return changed && reload(debugger, changed);
}

static void keep_as_test(wu_debugger *debugger) {
    wu_arena scratch = {0};
    const char *path = wu_keep_as_test(debugger->play, &scratch, &debugger->problems);
    if (path) tell(debugger, "Kept this run as the test %s", path);
    hear_problems(debugger, NULL);
    wu_arena_free(&scratch);
}

static void run_command(wu_debugger *debugger, const char *command) {
    wu_buffer text = {0};
    wu_buffer_format(&text, "> %s", command);
    wu_log_add(&debugger->log, WU_LOG_COMMAND, text.bytes);
    text.length = 0;
    // The rest of a replay was recorded without this command.
    debugger->play->desc.unchecked = true;
    bool well = wu_play_command(debugger->play, command, &text);
    if (!debugger->play->failed)
        debugger->play->failed = !wu_game_is_well(debugger->play->game, &debugger->problems);
    listen(debugger);
    if (text.length) wu_log_add(&debugger->log, well ? WU_LOG_PRINTED : WU_LOG_ERROR, text.bytes);
    free(text.bytes);
}

static void press(wu_debugger *debugger, int key) {
    if (key == WU_KEY_OVERLAY) debugger->shows_overlay = !debugger->shows_overlay;
    if (key == WU_KEY_CONSOLE) debugger->console.open = !debugger->console.open;
    if (key == WU_KEY_PAUSE) debugger->paused = !debugger->paused || debugger->play->failed;
    if (key == WU_KEY_AGAIN) debugger->wants_again = true;
    if (key == WU_KEY_KEEP) keep_as_test(debugger);
    if (key != WU_KEY_REWIND) return;
    debugger->rewinding = true;
    debugger->rewinding_for = 0;
    debugger->ticks_to_rewind = floor(debugger->ticks_to_rewind) + 1;
}

bool wu_debugger_key(wu_debugger *debugger, int key, wu_key_change change) {
    if (change == WU_KEY_RELEASED) {
        debugger->rewinding &= key != WU_KEY_REWIND;
        return false; // the game may have seen it go down
    }
    if (debugger->play->waiting) return debugger->console.open;
    if (key == WU_KEY_STEP) {
        debugger->paused = true;
        debugger->steps_wanted += !debugger->play->failed;
    }
    if (change == WU_KEY_PRESSED) press(debugger, key);
    bool is_own = key == WU_KEY_OVERLAY || key == WU_KEY_CONSOLE ||
                  (key >= WU_KEY_PAUSE && key <= WU_KEY_KEEP);
    if (is_own || !debugger->console.open) return is_own;
    const char *command = wu_console_key(&debugger->console, key);
    if (command) run_command(debugger, command);
    return true;
}

bool wu_debugger_type(wu_debugger *debugger, const char *utf8) {
    if (debugger->console.open) wu_console_type(&debugger->console, utf8);
    return debugger->console.open;
}
