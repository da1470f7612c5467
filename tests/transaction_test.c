// However a transaction is broken off, the files end up wholly old or wholly new.
#include "support/test.h"

#include "store/transaction.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char old_files[] =
    "one/art/a=a one/art/b=b one/game.json=old one/gone=gone one/name=name "
    "pack/kit=kit two/game.json=two ";
static const char new_files[] = "one/Name=name one/deep/er/a=A one/deep/er/b=b one/game.json=new "
                                "one/notes/fresh=fresh pack/kit=KIT two/game.json=TWO ";

static int calls_left;
static enum { FAIL_ONCE, FAIL_FROM_THEN_ON, DIE } manner;

static bool breaks(void) {
    if (calls_left-- > 0 || (manner == FAIL_ONCE && calls_left < -1)) return false;
    if (manner == DIE) _exit(7);
    errno = ENOSPC;
    return true;
}

static int frail_open(const char *path, int flags) {
    return breaks() ? -1 : wu_system_calls.open(path, flags);
}

static ssize_t frail_write(int file, const void *bytes, size_t size) {
    return breaks() ? -1 : write(file, bytes, size > 600 ? 600 : size);
}

static int no_sync(int file) {
    return 0;
}

static int frail_rename(const char *from, const char *to) {
    return breaks() ? -1 : rename(from, to);
}

static int frail_remove(const char *path) {
    return breaks() ? -1 : unlink(path);
}

static wu_file_calls breaking_at(int call) {
    calls_left = call;
    return (wu_file_calls){frail_open, read,         frail_write,  no_sync,
                           close,      frail_rename, frail_remove, wu_system_calls.lock};
}

// Empty folders and hidden files show too.
static void survey(wu_buffer *text, const char *folder, bool clearing) {
    wu_paths names = wu_list_folder(&test_arena, folder);
    if (!names.count) wu_buffer_format(text, "%s/ ", folder);
    for (int i = 0; i < names.count; i++) {
        if (wu_equal(names.items[i], "transaction.lock")) continue;
        const char *path = wu_path_join(&test_arena, folder, names.items[i]);
        wu_bytes bytes;
        if (wu_is_folder(path)) {
            if (!wu_equal(names.items[i], ".windup") || wu_list_folder(&test_arena, path).count)
                survey(text, path, clearing);
        } else if (wu_read_file(&test_arena, path, &bytes, &test_problems))
            wu_buffer_format(text, "%s=%s ", path, bytes.bytes);
        if (clearing) remove(path);
    }
}

static const char *all_files(bool clearing) {
    wu_buffer text = {0};
    survey(&text, "", clearing);
    return wu_arena_adopt(&test_arena, text.bytes, text.length + 1);
}

static void make_old_files(void) {
    all_files(true);
    const char *files[] = {"one/art/a", "a",        "one/art/b",     "b",        "one/game.json",
                           "old",       "one/gone", "gone",          "one/name", "name",
                           "pack/kit",  "kit",      "two/game.json", "two"};
    for (int i = 0; i < WU_COUNT(files); i += 2) put_file(files[i], files[i + 1]);
    wu_problems_free(&test_problems);
}

static void plan_text(wu_transaction *transaction, const char *file, const char *text) {
    wu_plan_write(transaction, file, (wu_bytes){text, strlen(text)});
}

static bool commit_with(wu_file_calls calls) {
    wu_transaction all = {0};
    wu_plan_move(&all, "one/art", "one/deep/er");
    wu_plan_move(&all, "one/name", "one/Name");
    plan_text(&all, "one/art/a", "A");
    plan_text(&all, "one/game.json", "new");
    plan_text(&all, "one/notes/fresh", "fresh");
    plan_text(&all, "one/../pack/kit", "overruled");
    plan_text(&all, "two/../pack/kit", "KIT");
    plan_text(&all, "two/game.json", "TWO");
    wu_plan_removal(&all, "one/gone");
    bool done =
        wu_commit(&all, (wu_paths){(const char *[]){"one", "two"}, 2}, &calls, &test_problems);
    wu_free_transaction(&all);
    return done;
}

static bool settle(const char *path, int broken_at) {
    wu_file_calls calls = breaking_at(broken_at);
    return wu_settle_around(path, &calls, &test_problems);
}

static void a_commit_does_all_and_keeps_permissions(void **state) {
    make_old_files();
    chmod("pack/kit", 0751);
    assert_true(commit_with(wu_system_calls));
    assert_no_problems();
    assert_string_equal(all_files(false), new_files);
    struct stat facts;
    assert_int_equal(stat("pack/kit", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0751);
}

static void a_failed_call_leaves_what_the_result_says(void **state) {
    for (manner = FAIL_ONCE; manner != DIE; manner++) {
        int call = 0;
        for (bool broke = true; broke; call++) {
            make_old_files();
            bool done = commit_with(breaking_at(call));
            broke = calls_left < 0;
            assert_int_equal(test_problems.errors == 0, done);
            if (manner == FAIL_ONCE && !done) assert_string_equal(all_files(false), old_files);
            assert_true(settle("one", INT32_MAX));
            assert_string_equal(all_files(false), done ? new_files : old_files);
        }
        assert_true(call > 40);
    }
}

static bool dies_at(int call) {
    make_old_files();
    pid_t child = fork();
    if (!child) {
        manner = DIE;
        _exit(!commit_with(breaking_at(call)));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WEXITSTATUS(status) == 7;
}

static void a_death_at_any_call_is_mended_from_either_game_even_in_fits(void **state) {
    int olds = 0, news = 0;
    manner = FAIL_FROM_THEN_ON;
    for (int call = 0; dies_at(call); call++) {
        for (int tries = 0; !settle(call % 2 ? "two" : "one/art/a", tries);)
            assert_true(++tries < 99);
        bool is_new = wu_is_file("one/Name");
        assert_true(wu_is_file("one/game.json") &&
                    wu_is_file(is_new ? "one/notes/fresh" : "one/gone"));
        assert_true(settle("one", INT32_MAX) && settle("two", INT32_MAX));
        assert_string_equal(all_files(false), is_new ? new_files : old_files);
        ++*(is_new ? &news : &olds);
    }
    assert_true(olds > 20 && news > 5);
}

static void die_once_the_game_is_written(void) {
    for (int call = 0; dies_at(call); call++)
        if (strstr(all_files(false), "one/game.json=new")) return;
    fail();
}

static void an_edit_made_before_the_undoing_is_kept(void **state) {
    die_once_the_game_is_written();
    put_file("one/game.json", "mine");
    assert_true(settle("one", INT32_MAX));
    assert_problem("broken-off", "your version is kept as game.json.edited-");
    assert_non_null(strstr(all_files(false), "one/game.json=old one/game.json.edited-"));
    assert_non_null(strstr(all_files(false), "=mine"));
}

static void a_journal_that_has_moved_touches_nothing_outside(void **state) {
    die_once_the_game_is_written();
    assert_int_equal(rename("one", "copy"), 0);
    const char *before = all_files(false);
    assert_false(settle("copy", INT32_MAX));
    assert_problem("broken-off", "from another place");
    assert_string_equal(all_files(false), before);
}

static void a_move_onto_a_file_changes_nothing(void **state) {
    make_old_files();
    put_file("one/Name", "there");
    const char *before = all_files(false);
    assert_false(commit_with(breaking_at(INT32_MAX)));
    assert_problem("in-the-way", "one/Name");
    assert_string_equal(all_files(false), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_commit_does_all_and_keeps_permissions),
        TEST(a_failed_call_leaves_what_the_result_says),
        TEST(a_death_at_any_call_is_mended_from_either_game_even_in_fits),
        TEST(an_edit_made_before_the_undoing_is_kept),
        TEST(a_journal_that_has_moved_touches_nothing_outside),
        TEST(a_move_onto_a_file_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
