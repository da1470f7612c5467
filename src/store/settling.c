// Takes a journal to its end: back if its renames are not all done, and else forward. Each step may
// be broken off and begun again.
#include "store/journal.h"

#include <errno.h>
#include <unistd.h>

enum { DEEPEST_GAME = 32 };

static const char *text_at(const json_t *list, size_t index) {
    return json_string_value(json_array_get(list, index));
}

static bool is_inside(wu_file_journal *journal, const char *path) {
    const char *folder = wu_path_folder(&journal->arena, wu_journal_path(journal, path));
    return path && wu_path_within(journal->game, wu_real_path(&journal->arena, folder));
}

// A journal that came with a copy of a game, or from someone else, may touch only that copy.
static bool may_be_followed(wu_file_journal *journal) {
    const json_t *root = journal->root;
    if (json_integer_value(json_object_get(root, "format")) != 1) return false;
    bool at_home =
        wu_equal(json_string_value(json_object_get(root, "home")), wu_journal_home(journal));
    bool may = at_home || !json_array_size(json_object_get(root, "links"));
    json_t *item;
    size_t i;
    json_array_foreach (json_object_get(root, "renames"), i, item)
        may &= at_home ||
               (is_inside(journal, text_at(item, 0)) && is_inside(journal, text_at(item, 1)));
    json_array_foreach (json_object_get(root, "folders"), i, item)
        may &= at_home || is_inside(journal, json_string_value(item));
    json_array_foreach (json_object_get(root, "hidden"), i, item) {
        const char *path = json_string_value(item);
        may &= path && (at_home || is_inside(journal, path)) &&
               !strncmp(wu_path_name(path), WU_HIDDEN_PREFIX, strlen(WU_HIDDEN_PREFIX));
    }
    return may;
}

// Someone may have worked on a file since the transaction wrote it.
static bool keep_edits(wu_file_journal *journal, const char *file, const char *mark) {
    wu_bytes bytes;
    if (!mark) return true;
    if (!wu_read_file(&journal->arena, file, &bytes, journal->problems)) return false;
    const char *found = wu_content_mark(&journal->arena, bytes);
    if (wu_equal(found, mark)) return true;
    const char *aside = wu_arena_format(&journal->arena, "%s.edited-%.8s", file, found);
    wu_warn(journal->problems, (wu_place){file}, "broken-off",
            "was edited during a change that is now undone; your version is kept as %s",
            wu_path_name(aside));
    return wu_journal_write(journal, aside, bytes);
}

static bool undo(wu_file_journal *journal) {
    const json_t *renames = json_object_get(journal->root, "renames");
    for (size_t i = json_array_size(renames); i--;) {
        const json_t *pair = json_array_get(renames, i);
        const char *from = wu_journal_path(journal, text_at(pair, 0));
        const char *to = wu_journal_path(journal, text_at(pair, 1));
        if (wu_is_anything(from) || !wu_is_anything(to)) continue;
        if (!keep_edits(journal, to, text_at(pair, 2)) || !wu_journal_rename(journal, to, from))
            return false;
    }
    return wu_enter_stage(journal, "moving", "staging");
}

static bool discard(wu_file_journal *journal, const char *file) {
    return journal->calls->remove(file) == 0 || errno == ENOENT || errno == ENOTDIR ||
           wu_error(journal->problems, (wu_place){file}, "unwritable",
                    "cannot be removed: %s; check its folder's permissions", strerror(errno));
}

static bool tidy(wu_file_journal *journal, bool is_done) {
    json_t *item, *folders = json_object_get(journal->root, "folders");
    size_t i;
    json_array_foreach (json_object_get(journal->root, "hidden"), i, item)
        if (!discard(journal, wu_journal_path(journal, json_string_value(item)))) return false;
    for (i = json_array_size(folders); !is_done && i--;)
        rmdir(wu_journal_path(journal, text_at(folders, i)));
    json_array_foreach (json_object_get(journal->root, "links"), i, item) {
        const char *folder = wu_path_join(
            &journal->arena, wu_journal_path(journal, json_string_value(item)), WU_JOURNAL_FOLDER);
        if (!discard(journal, wu_path_join(&journal->arena, folder, "link"))) return false;
        rmdir(folder);
    }
    return discard(journal, wu_stage_path(journal, is_done ? "done" : "staging"));
}

bool wu_settle_journal(wu_file_journal *journal, bool *was_there, bool *was_done) {
    static const char *const stages[] = {"done", "moving", "staging"};
    int stage = 0;
    while (stage < WU_COUNT(stages) && !wu_is_file(wu_stage_path(journal, stages[stage]))) stage++;
    *was_there = stage < WU_COUNT(stages);
    *was_done = stage == 0;
    if (*was_there) {
        const char *file = wu_stage_path(journal, stages[stage]);
        json_decref(journal->root);
        journal->root = json_load_file(file, 0, NULL);
        if (!may_be_followed(journal))
            return wu_error(
                journal->problems, (wu_place){file}, "broken-off",
                "lists a change that was broken off, but is damaged or from another place; run Windup on the game where it was, or put the files in order and remove this one");
        if ((stage == 1 && !undo(journal)) || !tidy(journal, *was_done)) return false;
    }
    if (!discard(journal, wu_stage_path(journal, "part"))) return false;
    rmdir(wu_stage_path(journal, ""));
    return true;
}

static bool settle_game(const char *game, const wu_file_calls *calls, wu_problems *problems) {
    wu_file_journal journal = {.calls = calls, .problems = problems};
    bool was_there = false, was_done = false;
    bool settled =
        wu_open_file_journal(&journal, game) && wu_settle_journal(&journal, &was_there, &was_done);
    if (settled && was_there)
        wu_warn(
            problems, (wu_place){game[0] ? game : "."}, "broken-off", "%s",
            was_done
                ? "a change to its files was broken off at the very end, and is now finished"
                : "a change to its files was broken off, and is now undone; give that command again");
    wu_close_file_journal(&journal);
    return settled;
}

static bool follow_link(wu_arena *arena, const char *game, const wu_file_calls *calls,
                        wu_problems *problems) {
    const char *link = wu_path_join(arena, game, WU_JOURNAL_FOLDER "/link");
    wu_bytes way;
    if (!wu_is_file(link)) return true;
    if (!wu_read_file(arena, link, &way, problems)) return false;
    const char *first = wu_path_join(arena, wu_real_path(arena, game), way.bytes);
    if (wu_is_folder(wu_path_join(arena, first, WU_JOURNAL_FOLDER)) &&
        !settle_game(first, calls, problems))
        return false;
    calls->remove(link);
    return true;
}

// It does not look for a game.json, which may be the very file that is out of its place.
bool wu_settle_around(const char *path, const wu_file_calls *calls, wu_problems *problems) {
    wu_arena arena = {0};
    const char *folder = wu_real_path(&arena, path);
    bool settled = true;
    for (int up = 0; up < DEEPEST_GAME && folder[0]; up++) {
        if (wu_is_folder(wu_path_join(&arena, folder, WU_JOURNAL_FOLDER)))
            settled = follow_link(&arena, folder, calls, problems) &&
                      settle_game(up ? folder : path, calls, problems);
        if (!settled || wu_is_file(wu_path_join(&arena, folder, "game.json"))) break;
        folder = wu_equal(folder, "/") ? "" : wu_path_folder(&arena, folder);
    }
    wu_arena_free(&arena);
    return settled;
}
