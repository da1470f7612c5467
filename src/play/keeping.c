#include "play/keeping.h"

#include "assets/archive/cooked.h"

#include <stdlib.h>

static const char *users_folder(wu_arena *arena) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && wu_path_is_absolute(state)) return wu_path_join(arena, state, "windup");
    return home && home[0] ? wu_path_join(arena, home, ".local/state/windup") : NULL;
}

bool wu_make_keeping_folder(const char *folder, wu_problems *problems) {
    wu_arena scratch = {0};
    const char *ignore_file = wu_path_join(&scratch, folder, ".gitignore");
    bool is_whole = !wu_equal(wu_path_name(folder), ".windup") || wu_is_file(ignore_file);
    bool made = wu_make_folder(folder, problems) &&
                (is_whole || wu_write_file(ignore_file, "*\n", 2, problems));
    wu_arena_free(&scratch);
    return made;
}

static const char *write_in(const wu_play *play, const char *folder, const char *name,
                            wu_arena *arena) {
    const char *path = wu_path_join(arena, folder, wu_arena_format(arena, "%s.replay", name));
    // The replay that is being played holds all that has happened, and perhaps more.
    if (play->desc.replay && !play->handed_over && wu_is_same_file(path, play->desc.replay))
        return path;
    wu_problems ignored = {0};
    bool written = wu_make_keeping_folder(folder, &ignored) && wu_play_write(play, path, &ignored);
    wu_problems_free(&ignored);
    return written ? path : NULL;
}

const char *wu_keep_run(const wu_play *play, const char *name, wu_arena *arena,
                        wu_problems *problems) {
    const char *chosen = play->desc.save_folder,
               *users = chosen || !play->desc.clock ? NULL : users_folder(arena);
    const char *hidden =
        chosen ? chosen : wu_file_of(play->game->project.catalogue, arena, ".windup");
    bool has_no_folder =
        (play->game->is_bare_map || wu_archive_of(play->game->project.catalogue)) && !chosen;
    const char *path = has_no_folder ? NULL : write_in(play, hidden, name, arena);
    if (!path && users) path = write_in(play, users, name, arena);
    if (!path && (users || !has_no_folder))
        wu_warn(problems, (wu_place){.path = users ? users : hidden}, "unwritable",
                "cannot be written, so this run's replay is not kept; use --record FILE");
    return path;
}

static bool can_be_a_test(const wu_play *play, wu_problems *problems) {
    wu_place place = {.path = play->desc.game.path};
    if (wu_archive_of(play->game->project.catalogue))
        return wu_error(problems, place, "not-a-game",
                        "a cooked game has no tests; play its folder");
    if (play->game->is_bare_map)
        return wu_error(problems, place, "not-a-game",
                        "a bare map has no tests; make a game with `windup new`");
    return !play->header.reloaded_at ||
           wu_error(problems, place, "reloaded-replay",
                    "was reloaded at tick %lld, so this run cannot be a test; play it again first",
                    (long long)play->header.reloaded_at);
}

const char *wu_keep_as_test(const wu_play *play, wu_arena *arena, wu_problems *problems) {
    const char *folder = wu_file_of(play->game->project.catalogue, arena, "tests"), *path;
    if (!can_be_a_test(play, problems) || !wu_make_folder(folder, problems)) return NULL;
    int number = 0;
    do path = wu_path_join(arena, folder, wu_arena_format(arena, "moment-%d.replay", ++number));
    while (wu_file_stamp(path));
    return wu_play_write(play, path, problems) ? path : NULL;
}
