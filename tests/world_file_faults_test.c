// World files that are damaged, newer or missing, and a disk that is full.
#include "support/plots.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SAVED = 100 };

static wu_bytes save_a_row(void) {
    start();
    sow(SAVED);
    order("save()");
    stop();
    return bytes_of(WORLD_FILE);
}

static void put_world(wu_bytes bytes) {
    assert_true(wu_write_file(WORLD_FILE, bytes.bytes, bytes.size, &test_problems));
}

static void change_world(const char *sql) {
    sqlite3 *connection;
    sqlite3_open(WORLD_FILE, &connection);
    assert_int_equal(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(connection);
}

static void assert_left_alone(const char *id, const char *key) {
    wu_bytes world_before = bytes_of(WORLD_FILE), save_before = bytes_of(SAVE_FILE);
    wu_problems_free(&test_problems);
    start();
    assert_problem(id, WORLD_FILE);
    order("load()");
    assert_told(key);
    assert_row("000");
    sow(2);
    order("save{slot = '1'}");
    order("delete_save{slot = '1'}");
    stop();
    assert_unchanged(WORLD_FILE, world_before);
    assert_unchanged(SAVE_FILE, save_before);
}

static void a_damaged_file_is_told_of_and_left_as_it_is(void **state) {
    wu_bytes sound = save_a_row();
    put_world((wu_bytes){sound.bytes, sound.size / 2});
    assert_left_alone("world-damaged", "save.world_damaged");
    put_file(WORLD_FILE, "These are no chunks, but they are somebody's words.");
    assert_left_alone("world-damaged", "save.world_damaged");
    char *flipped = wu_arena_copy(&test_arena, sound.bytes, sound.size);
    flipped[sound.size - 100] ^= 1;
    put_world((wu_bytes){flipped, sound.size});
    assert_left_alone("world-damaged", "save.world_damaged");
    put_world(sound);
    change_world("UPDATE pieces SET uses = 2");
    assert_left_alone("world-damaged", "save.world_damaged");
    put_world(sound);
    change_world("PRAGMA application_id = 7");
    assert_left_alone("world-damaged", "save.world_damaged");

    start();
    sow(1);
    order("save{slot = '2'}");
    start();
    order("load()");
    assert_row("100");
}

static void a_newer_file_is_told_of_and_left_as_it_is(void **state) {
    save_a_row();
    change_world("PRAGMA user_version = 2");
    assert_left_alone("world-newer", "save.newer");
}

static void a_save_without_its_world_is_not_loaded_but_frees_its_slot(void **state) {
    save_a_row();
    unlink(WORLD_FILE);
    start();
    assert_problem("world-missing", WORLD_FILE);
    order("load()");
    assert_told("save.damaged");
    sow(2);
    order("save()");
    start();
    order("load()");
    assert_row("110");
}

static void a_chunk_that_is_found_to_be_lost_stops_the_game(void **state) {
    save_a_row();
    change_world("DELETE FROM pieces WHERE length(bytes) > 1000");
    wu_bytes before = bytes_of(WORLD_FILE);
    start();
    order("load()");
    assert_false(try_step("left", false));
    assert_problem("game-failed", WORLD_FILE " is damaged at the chunk (99, 0)");
    stop();
    assert_unchanged(WORLD_FILE, before);
}

// A limit on the size of files is the nearest that a test comes to a full disk. 0 lifts it.
static void limit_files(rlim_t size) {
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size ? size : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

static int leave_limits(void **state) {
    limit_files(0);
    return leave_plots(state);
}

static void assert_saved(int plots) {
    wu_problems_free(&test_problems);
    start();
    order("load()");
    assert_no_problems();
    assert_int_equal(sower_in(run.game->world)->items, plots);
    for (int x = 0; x < plots + 5; x++) assert_int_equal(items_at(x), x < plots);
}

// The limits stop a save at SQLite's locks, in its log, and as that log goes into the file.
static void a_full_disk_loses_nothing_that_was_saved(void **state) {
    wu_bytes sound = save_a_row(), save = bytes_of(SAVE_FILE);
    const rlim_t limits[] = {100, 40000, sound.size + 4096};
    for (int i = 0; i < WU_COUNT(limits); i++) {
        stop();
        limit_files(limits[i]);
        assert_saved(SAVED);
        sow(i == 2 ? 8 : 20);
        order("save()");
        if (i == 2) break;
        assert_told("save.full");
        assert_problem("save-unwritten", WORLD_FILE);
        assert_unchanged(SAVE_FILE, save);
    }
    assert_no_problems();
    stop();
    assert_true(bytes_of(WORLD_FILE "-wal").size > 0);
    limit_files(100);
    assert_saved(SAVED + 8);
    sow(2);
    order("save()");
    assert_told("save.full");
    limit_files(0);
    order("save()");
    assert_saved(SAVED + 10);
}

static void a_full_disk_under_the_log_is_told_of_and_play_goes_on(void **state) {
    save_a_row();
    assert_saved(SAVED);
    limit_files(100000);
    sow(380);
    assert_told("save.no_room");
    assert_problem("scratch-unwritten", "saves");
    limit_files(0);
    order("save()");
    assert_saved(SAVED + 380);
}

#define LIMITS_TEST(function) cmocka_unit_test_setup_teardown(function, enter_plots, leave_limits)

int main(void) {
    const struct CMUnitTest tests[] = {
        PLOTS_TEST(a_damaged_file_is_told_of_and_left_as_it_is),
        PLOTS_TEST(a_newer_file_is_told_of_and_left_as_it_is),
        PLOTS_TEST(a_save_without_its_world_is_not_loaded_but_frees_its_slot),
        PLOTS_TEST(a_chunk_that_is_found_to_be_lost_stops_the_game),
        LIMITS_TEST(a_full_disk_loses_nothing_that_was_saved),
        LIMITS_TEST(a_full_disk_under_the_log_is_told_of_and_play_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
