// Changed chunks across saves, slots, checkpoints, rewinds, reloads and replays.
#include "support/plots.h"

#include "platform/threads.h"

#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

static int rows_in(const char *path, const char *table) {
    sqlite3 *connection;
    sqlite3_stmt *statement;
    assert_int_equal(sqlite3_open_v2(path, &connection, SQLITE_OPEN_READWRITE, NULL), SQLITE_OK);
    sqlite3_prepare_v2(connection, wu_arena_format(&test_arena, "SELECT count(*) FROM %s", table),
                       -1, &statement, NULL);
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    int count = sqlite3_column_int(statement, 0);
    sqlite3_finalize(statement);
    sqlite3_close(connection);
    return count;
}

static const char *files_saved(void) {
    wu_paths names = wu_list_folder(&test_arena, "saves");
    const char *text = "";
    for (int i = 0; i < names.count; i++)
        if (!wu_ends_with(names.items[i], "lock"))
            text = wu_arena_format(&test_arena, "%s%s%s", text, text[0] ? " " : "", names.items[i]);
    return text;
}

static void assert_slot(const char *slot, const char *row) {
    start();
    order(wu_arena_format(&test_arena, "load{slot = '%s'}", slot));
    assert_row(row);
    assert_no_problems();
}

static void only_what_was_changed_and_saved_is_stored(void **state) {
    start();
    for (int i = 0; i < 50; i++) assert_true(try_step("right", false));
    order("save()");
    assert_string_equal(files_saved(), "1.save.json");
    order("new_game()");
    sow(3);
    assert_true(try_step(NULL, true)); // this one has not left the world
    order("save()");
    sow(2);
    stop();
    assert_string_equal(files_saved(), "1.save.json 1.save.json.previous 1.world.sqlite");
    assert_int_equal(rows_in(WORLD_FILE, "pieces WHERE length(bytes) > 1000"), 4);
    start();
    assert_row("000000");
    assert_slot("1", "111100");
}

static void slots_part_and_outlive_each_other(void **state) {
    start();
    sow(4);
    order("save{slot = '1'}");
    start_with((wu_play_desc){.save_folder = "saves", .storage.threads = &wu_system_threads});
    order("load{slot = '1'}");
    sow(-2);
    order("save{slot = '2'}");
    sow(-1);
    order("load{slot = '1'}");
    assert_row("11110");
    order("load{slot = '2'}");
    assert_row("11121");
    assert_slot("1", "11110");

    // The game goes on from a slot that is gone, and can still be saved.
    order("delete_save{slot = '1'}");
    assert_row("11110");
    order("save{slot = '3'}");
    stop();
    assert_string_equal(files_saved(), "2.save.json 2.world.sqlite 3.save.json 3.world.sqlite");
    assert_slot("2", "11121");
    assert_slot("3", "11110");
}

static void a_checkpoint_a_new_game_and_a_restart_need_no_file(void **state) {
    start_with((wu_play_desc){.paranoid = true});
    sow(2);
    order("checkpoint()");
    sow(2);
    order("save()");
    sow(-2);
    order("return_to_checkpoint()");
    assert_row("11000");
    wu_play_answer(&run, "restart", NULL);
    assert_true(try_step(NULL, false));
    assert_row("00000");
    order("load()");
    sow(1);
    order("return_to_checkpoint()");
    assert_row("11110");
    order("new_game()");
    assert_row("00000");
    assert_int_equal(wu_list_folder(&test_arena, ".").count, 2);
}

static void a_file_keeps_only_what_its_saves_need(void **state) {
    start();
    sow(3);
    for (int i = 0; i < 6; i++) {
        assert_true(try_step(NULL, true));
        order("save()");
    }
    assert_int_equal(rows_in(WORLD_FILE, "roots"), 2);
    assert_int_equal(rows_in(WORLD_FILE, "pieces WHERE length(bytes) > 1000"), 5);
    order("new_game()");
    order("save()");
    order("save()");
    assert_false(wu_is_file(WORLD_FILE));
}

static void the_previous_save_has_its_own_chunks(void **state) {
    start();
    sow(3);
    order("save()");
    sow(-3);
    order("save()");
    put_file(SAVE_FILE, "{\"format\": 1, ");
    start();
    assert_problem("save-recovered", "1.save.json");
    order("load()");
    assert_row("1110");
}

static void a_slot_can_be_copied_by_hand_and_a_migration_can_drop_its_chunks(void **state) {
    start();
    sow(3);
    order("save()");
    stop();
    wu_bytes chunks = bytes_of(WORLD_FILE);
    assert_true(wu_write_file("saves/2.world.sqlite", chunks.bytes, chunks.size, &test_problems));
    put_file("saves/2.save.json", bytes_of(SAVE_FILE).bytes);
    start();
    order("delete_save{slot = '1'}");
    assert_slot("2", "1110");

    put_file("migrations.lua", "return {[2] = function(save) save.chunks = nil end}");
    put_json("game.json", "{'saves': {'version': 2, 'migrations': 'migrations.lua'}, %s",
             bytes_of("game.json").bytes + 1);
    assert_slot("2", "0000");
    assert_int_equal(sower_in(run.game->world)->x, 3);
}

static double read_clock(void) {
    static double now;
    return now += 0.01;
}

static void a_rewind_reaches_what_later_saves_have_replaced(void **state) {
    start();
    sow(4);
    order("save()");
    start_with((wu_play_desc){.save_folder = "saves", .clock = read_clock});
    order("load()");
    for (int i = 0; i < 4; i++) {
        sow(-1);
        order("save()");
    }
    uint64_t hash = wu_game_hash(run.game);
    wu_play_seek(&run, 1);
    assert_row("11110");
    wu_play_seek(&run, run.journal.length);
    assert_row("12221");
    assert_int_equal(wu_game_hash(run.game), hash);
    wu_play_seek(&run, 2);
    sow(1);
    assert_row("11121");

    assert_true(wu_play_again(&run, &test_problems));
    assert_row("11121");
    order("checkpoint()");
    sow(2);
    assert_true(wu_play_reload(&run, &test_problems));
    assert_row("111221");
    order("return_to_checkpoint()");
    assert_row("111210");
    assert_slot("1", "12221");
}

static void another_copy_that_runs_keeps_its_chunks(void **state) {
    start();
    sow(4);
    order("save()");
    stop();
    int gate[2], status;
    assert_int_equal(pipe(gate), 0);
    pid_t child = fork();
    if (!child) {
        if (read(gate[0], &(char){0}, 1) != 1) _exit(1);
        start();
        for (int i = 0; i < 2; i++) {
            order("new_game()");
            sow(i + 1);
            order("save()");
        }
        stop();
        _exit(0);
    }
    start();
    assert_int_equal(write(gate[1], "", 1), 1);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    close(gate[0]);
    close(gate[1]);
    order("load()");
    assert_row("11110");
    assert_slot("1", "11000");
}

static int count_in(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static void a_replay_carries_the_chunks_that_it_read(void **state) {
    start();
    sow(100);
    order("save()");
    start_with((wu_play_desc){.save_folder = "saves", .record = "run.replay"});
    order("load()");
    sow(-5);
    order("save()");
    order("save()");
    assert_true(wu_play_save(&run));
    stop();
    char *text = (char *)bytes_of("run.replay").bytes;
    assert_int_equal(count_in(text, " Uii1L/"), 5); // how a record starts
    wu_bytes before = bytes_of(WORLD_FILE);

    start_with((wu_play_desc){.save_folder = "saves",
                              .replay = "run.replay",
                              .hand_over = true,
                              .record = "again.replay"});
    while (wu_play_is_replaying(&run)) assert_true(try_step(NULL, false));
    assert_true(run.checks_passed > 0);
    assert_int_equal(items_at(97), 2);
    assert_true(wu_play_save(&run));
    assert_string_equal(bytes_of("again.replay").bytes, text);
    assert_no_problems();
    sow(-20);
    order("save()");
    assert_int_equal(items_at(90), 1);
    assert_problem("chunks-not-carried", "run.replay");
    stop();
    assert_unchanged(WORLD_FILE, before);

    char *digit = strstr(text, " Uii1L/") + 100;
    *digit = *digit == 'a' ? 'b' : 'a';
    put_file("run.replay", text);
    assert_false(
        wu_play_open(&run, &(wu_play_desc){{"."}, .replay = "run.replay"}, &test_problems));
    assert_problem("bad-replay", "this stored chunk is damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLOTS_TEST(only_what_was_changed_and_saved_is_stored),
        PLOTS_TEST(slots_part_and_outlive_each_other),
        PLOTS_TEST(a_checkpoint_a_new_game_and_a_restart_need_no_file),
        PLOTS_TEST(a_file_keeps_only_what_its_saves_need),
        PLOTS_TEST(the_previous_save_has_its_own_chunks),
        PLOTS_TEST(a_slot_can_be_copied_by_hand_and_a_migration_can_drop_its_chunks),
        PLOTS_TEST(a_rewind_reaches_what_later_saves_have_replaced),
        PLOTS_TEST(another_copy_that_runs_keeps_its_chunks),
        PLOTS_TEST(a_replay_carries_the_chunks_that_it_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
