// However a move is broken off, the game is wholly old or wholly new after the next command.
#include "support/test.h"

#include "tools/references/move.h"
#include "windup/game.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

static int calls_left;
static bool dies;

static bool breaks(void) {
    if (calls_left-- > 0) return false;
    if (dies) _exit(7);
    errno = ENOSPC;
    return true;
}

static int frail_open(const char *path, int flags) {
    return breaks() ? -1 : wu_system_calls.open(path, flags);
}

static ssize_t frail_write(int file, const void *bytes, size_t size) {
    return breaks() ? -1 : write(file, bytes, size);
}

static int frail_rename(const char *from, const char *to) {
    return breaks() ? -1 : rename(from, to);
}

static int frail_remove(const char *path) {
    return breaks() ? -1 : wu_system_calls.remove(path);
}

static int no_sync(int file) {
    return 0;
}

// Hidden files and empty folders show too.
static void survey(wu_buffer *text, const char *folder, bool clearing) {
    wu_paths names = wu_list_folder(&test_arena, folder);
    wu_buffer_format(text, "%s/\n", folder);
    for (int i = 0; i < names.count; i++) {
        const char *path = wu_path_join(&test_arena, folder, names.items[i]);
        wu_bytes bytes;
        if (wu_equal(names.items[i], ".windup")) continue;
        if (wu_is_folder(path)) survey(text, path, clearing);
        else if (wu_read_file(&test_arena, path, &bytes, &test_problems))
            wu_buffer_format(text, "%s=%s\n", path, bytes.bytes);
        if (clearing) remove(path);
    }
}

static const char *all_files(bool clearing) {
    wu_buffer text = {0};
    survey(&text, "game", clearing);
    return wu_arena_adopt(&test_arena, text.bytes, text.length + 1);
}

static void make_game(void) {
    all_files(true);
    put_json("game/game.json", "{'scene': 'old/a.scene.json'}");
    put_json("game/old/a.scene.json", "{'entities': [{'prefab': 'old/b.prefab.json'}]}");
    put_json("game/old/b.prefab.json", "{}");
    put_json("game/spawn.lua", "return 'old/b.prefab.json'");
}

// In a process of its own. Gives 0 if it got through, 1 if it failed, and 7 if it died.
static int move_breaking_at(const wu_move *move, wu_references *all, int call) {
    pid_t child = fork();
    if (!child) {
        wu_file_calls calls = {frail_open, read,         frail_write,  no_sync,
                               close,      frail_rename, frail_remove, wu_system_calls.lock};
        calls_left = call;
        _exit(!wu_carry_out_move(move, all, 1, &calls, &test_problems));
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void run_next_command(void) {
    char *words[] = {"windup", "mv", "game", "", "", NULL}; // it ends early, with wrong usage
    assert_int_equal(wu_main(WU_COUNT(words) - 1, words, NULL), 2);
}

static void a_move_that_dies_or_fails_at_any_step_leaves_one_whole_game(void **state) {
    make_game();
    const char *before = all_files(false);
    wu_references all;
    wu_move move;
    wu_find_references(&all, "game", NULL, NULL);
    assert_true(wu_prepare_move(&move, &all, 1, "old", "new/er", &test_problems));
    assert_int_equal(move_breaking_at(&move, &all, 1000), 0);
    const char *after = all_files(false);
    assert_non_null(strstr(after, "game/spawn.lua=return \"new/er/b.prefab.json\""));
    assert_null(strstr(after, "game/old"));
    int counts[2] = {0};
    for (int call = 0, status = 7; status; call++)
        for (int manner = 0; manner < 2; manner++) {
            make_game();
            dies = manner;
            status = move_breaking_at(&move, &all, call);
            run_next_command();
            const char *now = all_files(false);
            bool is_new = status == 7 ? wu_equal(now, after) : !status;
            assert_string_equal(now, is_new ? after : before);
            counts[is_new] += status == 7;
        }
    assert_true(counts[0] > 10 && counts[1] > 0);
    wu_free_move(&move);
    wu_free_references(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_move_that_dies_or_fails_at_any_step_leaves_one_whole_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
