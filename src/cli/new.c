// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): it declares realpath
#define _XOPEN_SOURCE 700

#include "cli/cli.h"

#include "base/embedded.h"
#include "base/hash.h"
#include "blocks/saves/saves.h"

#include <stdlib.h>
#include <time.h>

extern const wu_embedded wu_templates[]; // the files under templates/

// The rest of the path, if the file belongs to this template.
static const char *path_in(const wu_embedded *file, const char *template) {
    size_t length = strlen(template);
    return strncmp(file->path, template, length) == 0 && file->path[length] == '/'
               ? file->path + length + 1
               : NULL;
}

static int expect_template(cli_call *call, const char *template) {
    wu_guess guess = {.word = template};
    for (const wu_embedded *file = wu_templates; file->path; file++) {
        if (!wu_equal(wu_path_name(file->path), WU_SETTINGS_FILE)) continue;
        if (path_in(file, template)) return EXIT_DONE;
        wu_guess_offer(&guess, wu_path_folder(&call->arena, file->path));
    }
    return cli_misuse(call->command, "there is no template \"%s\"; %s", template,
                      wu_guess_advice(&guess, ""));
}

// A folder that holds only hidden things, such as a new repository, counts as empty.
static bool is_free(cli_call *call, const char *folder) {
    wu_paths names = wu_list_folder(&call->arena, folder);
    bool taken = wu_is_file(folder);
    for (int i = 0; i < names.count; i++) taken |= names.items[i][0] != '.';
    return !taken || wu_error(&call->problems, (wu_place){.path = folder}, "not-empty",
                              "is in use, and nothing was written; name a new or empty folder");
}

// What fits of the folder's name, and a hash of its place and the time, so that no two games share
// saves, not even one that is made where another has been.
static const char *saves_id(wu_arena *arena, const char *folder) {
    char *whole = realpath(folder, NULL); // it may be "."
    const char *name = wu_arena_format(arena, "%s", wu_path_name(whole ? whole : folder));
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    uint64_t hash =
        wu_hash_mix(wu_hash_mix(wu_hash_text(whole ? whole : folder), (uint64_t)now.tv_sec),
                    (uint64_t)now.tv_nsec);
    free(whole);
    char start[WU_LONGEST_SLOT - 8] = {0};
    size_t length = 0;
    for (const char *at = name; *at && length + 1 < sizeof start; at++) {
        char letter = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        if (wu_is_slot_name((const char[]){letter, 0}, 1)) start[length++] = letter;
    }
    return wu_arena_format(arena, "%s-%08x", length ? start : "game", (unsigned)hash);
}

// The only "id" in a template's game.json is that of its saves.
static const char *with_saves_id(wu_arena *arena, const wu_embedded *settings, const char *id) {
    static const char key[] = "\"id\": \"";
    const char *text = settings->bytes;
    const char *old = strstr(text, key) + strlen(key);
    return wu_arena_format(arena, "%.*s%s%s", (int)(old - text), text, id, strchr(old, '"'));
}

static bool copy_file(cli_call *call, const wu_embedded *file, const char *name) {
    const char *path = wu_path_join(&call->arena, call->operand, name);
    if (!wu_make_folder(wu_path_folder(&call->arena, path), &call->problems)) return false;
    if (!wu_equal(name, WU_SETTINGS_FILE))
        return wu_write_file(path, file->bytes, file->size, &call->problems);
    const char *text = with_saves_id(&call->arena, file, saves_id(&call->arena, call->operand));
    return wu_write_file(path, text, strlen(text), &call->problems);
}

static int make_game(cli_call *call) {
    const char *folder = call->operand, *template = cli_text(call, "--template");
    if (!template) template = "platformer";
    if (expect_template(call, template) != EXIT_DONE) return EXIT_USAGE;
    if (!is_free(call, folder)) return EXIT_PROBLEMS;
    for (const wu_embedded *file = wu_templates; file->path; file++) {
        const char *name = path_in(file, template);
        if (name && !copy_file(call, file, name)) return EXIT_PROBLEMS;
    }
    const char *ignore = wu_path_join(&call->arena, folder, ".gitignore"),
               *ignored = "/.windup/\n/build/\n";
    if (!cli_describe(call, folder) ||
        !(wu_is_file(ignore) || wu_write_file(ignore, ignored, strlen(ignored), &call->problems)))
        return EXIT_PROBLEMS;
    const char *quote = strpbrk(folder, " &;()") ? "'" : "";
    printf(
        "Made a game from the %s template in %s; its README.md says what is where. Play it with:\n  windup run %s%s%s\n",
        template, folder, quote, folder, quote);
    return EXIT_DONE;
}

const cli_command cli_new_command = {
    "new",
    "DIR",
    "Makes a small playable game with a passing test.",
    "DIR must be new or empty. Its name begins the id of the game's saves, which is unique.",
    {{"--template", "NAME", "platformer (the default), topdown, iso or 3d."}},
    make_game,
};
