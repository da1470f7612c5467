// Finds the tests, picks among them, and reports each.
#include "tools/testing/inside.h"

#include "play/keeping.h"

#include <stdlib.h>

const char *wu_testing_path(wu_testing *testing, const char *path) {
    return wu_path_join(&testing->arena, testing->desc->folder, path);
}

wu_play_desc wu_testing_play(const wu_testing *testing) {
    const wu_testing_desc *desc = testing->desc;
    return (wu_play_desc){
        .game = {desc->archive     ? desc->archive
                 : desc->folder[0] ? desc->folder
                                   : ".",
                 .add_blocks = desc->add_blocks, .drafts = testing->overlay},
        .ticks = -1,
        .paranoid = desc->paranoid,
    };
}

bool wu_testing_step(wu_testing *testing, wu_play *play, const wu_input *input) {
    bool stepped = wu_play_step(play, input);
    return wu_script_report(play->game->world, play->problems, &testing->printed) && stepped;
}

const char *wu_evidence_path(wu_testing *testing, const char *name, const char *suffix) {
    enum { LONGEST_NAME = 150 };
    char plain[LONGEST_NAME + 1] = {0};
    for (size_t length = 0; *name && length < LONGEST_NAME; name++) {
        if (strchr(WU_PLAIN_CHARACTERS, *name)) plain[length++] = *name;
        else if (length && plain[length - 1] != '-') plain[length++] = '-';
    }
    const char *folder = wu_testing_path(testing, ".windup/tests");
    if (!wu_make_keeping_folder(wu_testing_path(testing, ".windup"), testing->problems) ||
        !wu_make_folder(folder, testing->problems))
        return NULL;
    // Names that differ only in what was left out must not share a file.
    const char *path = wu_arena_format(&testing->arena, "%s/%s%s", folder, plain, suffix);
    for (int number = 2; wu_was_used(testing, path); number++)
        path = wu_arena_format(&testing->arena, "%s/%s-%d%s", folder, plain, number, suffix);
    return path;
}

bool wu_was_used(wu_testing *testing, const char *path) {
    for (int i = 0; i < testing->used_files.count; i++)
        if (wu_equal(testing->used_files.items[i], path)) return true;
    *WU_PUSH(&testing->used_files) = path;
    return false;
}

static void report(wu_testing *testing, const char *title, bool passed) {
    wu_test_result result = {title, passed, testing->printed.length ? testing->printed.bytes : "",
                             testing->remarks.length ? testing->remarks.bytes : ""};
    testing->failures += !passed;
    testing->desc->report(testing->desc->context, &result);
    testing->printed.length = testing->remarks.length = 0;
}

// A file that cannot be listed fails whatever the filter is, since it may hold a test that fits.
static void find_tests(wu_testing *testing) {
    wu_paths files = wu_list_files(&testing->arena, wu_testing_path(testing, "tests"));
    for (int i = 0; i < files.count; i++) {
        const char *file = wu_path_join(&testing->arena, "tests", files.items[i]);
        if (wu_ends_with(file, ".replay")) *WU_PUSH(&testing->tests) = (wu_test){file, file};
        if (!wu_ends_with(file, ".lua") || strchr(files.items[i], '/')) continue;
        int errors = testing->problems->errors, count = testing->tests.count;
        wu_list_lua_tests(testing, file);
        if (testing->problems->errors > errors) {
            testing->tests.count = count;
            report(testing, file, false);
        }
        testing->printed.length = 0; // each test runs the file again
    }
}

static bool pick_tests(wu_testing *testing) {
    const wu_testing_desc *desc = testing->desc;
    wu_place place = {.path = wu_testing_path(testing, "tests")};
    int found = testing->tests.count, picked = 0;
    for (int i = 0; i < found; i++)
        if (!desc->only || strstr(testing->tests.items[i].title, desc->only))
            testing->tests.items[picked++] = testing->tests.items[i];
    testing->tests.count = picked;
    if (!found)
        return !testing->failures &&
               wu_error(testing->problems, place, "no-tests",
                        "holds no tests; write a .lua file there, or record a .replay with "
                        "`windup run --record`");
    if (!picked)
        return wu_error(testing->problems, place, "no-tests",
                        "no test has \"%s\" in its file or name; run them all to see their names",
                        desc->only);
    if (desc->record && (picked > 1 || !testing->tests.items[0].name))
        return wu_error(testing->problems, place, "not-one-test",
                        "--record takes one Lua test, not %s; pick one with --only TEXT",
                        picked > 1 ? wu_arena_format(&testing->arena, "%d tests", picked)
                                   : "a replay");
    return true;
}

// A test loads only the scenes that it goes to, but an error in any other should fail the run too.
static bool game_is_sound(wu_testing *testing) {
    wu_play_desc desc = wu_testing_play(testing);
    wu_project project;
    bool sound =
        wu_project_open(&project,
                        testing->desc->archive ? testing->desc->archive : testing->desc->folder,
                        desc.game.add_blocks, testing->problems) &&
        wu_project_load_settings(&project, testing->problems) &&
        wu_load_everything(project.catalogue, testing->problems);
    wu_project_close(&project);
    return sound;
}

// An archive has no tests, so their texts are laid over it.
static json_t *texts_of_tests(wu_testing *testing) {
    wu_paths files = wu_list_files(&testing->arena, wu_testing_path(testing, "tests"));
    json_t *texts = json_object();
    wu_problems unheard = {0};
    for (int i = 0; i < files.count; i++) {
        const char *key = wu_path_join(&testing->arena, "tests", files.items[i]);
        wu_bytes text;
        if (wu_read_text(&testing->arena, wu_testing_path(testing, key), &text, &unheard))
            json_object_set_new_nocheck(texts, key, json_string(text.bytes));
    }
    wu_problems_free(&unheard);
    return texts;
}

bool wu_run_tests(const wu_testing_desc *desc, wu_problems *problems) {
    wu_testing testing = {desc, problems};
    if (desc->archive) testing.overlay = texts_of_tests(&testing);
    find_tests(&testing);
    bool picked = pick_tests(&testing);
    for (int i = 0; picked && i < testing.tests.count; i++) {
        const wu_test *test = &testing.tests.items[i];
        int errors = problems->errors;
        (test->name ? wu_test_lua : wu_test_replay)(&testing, test);
        report(&testing, test->title, problems->errors == errors);
    }
    if (picked && !testing.failures && !game_is_sound(&testing))
        report(&testing, "the files that no test loads", false);
    json_decref(testing.overlay);
    free(testing.tests.items);
    free(testing.used_files.items);
    free(testing.printed.bytes);
    free(testing.remarks.bytes);
    wu_arena_free(&testing.arena);
    return picked && !testing.failures;
}
