// Whatever happens during a write, the file reads as the old or the new content, whole.
#include "support/test.h"

#include "base/hash.h"
#include "store/store.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define NAME "1.save.json"
#define PATH "saves/" NAME

static const wu_store store = {"saves", 2, &wu_system_calls};

// Every part of it follows from the number, so a mixture of two would show.
static const char *content_of(int number) {
    wu_buffer text = {0};
    wu_buffer_format(&text, "{\"version\": 2, \"number\": %d, \"filling\": [0", number);
    for (int i = 0; i < 200 + number % 7 * 100; i++) wu_buffer_format(&text, ", %d", number + i);
    wu_buffer_format(&text, "]}");
    return wu_arena_adopt(&test_arena, text.bytes, text.length + 1);
}

static wu_store_outcome write_to(const wu_store *to, int number) {
    return wu_store_write(to, NAME, content_of(number), &test_problems);
}

static void write_well(int number) {
    assert_int_equal(write_to(&store, number), WU_STORE_WELL);
}

// -1 if there is nothing to read.
static int read_expecting(wu_store_outcome outcome) {
    json_t *content;
    assert_int_equal(wu_store_read(&store, NAME, &content, &test_problems), outcome);
    if (!content) return -1;
    int number = (int)json_integer_value(json_object_get(content, "number"));
    json_t *wanted = json_loads(content_of(number), 0, NULL);
    assert_true(json_equal(content, wanted));
    json_decref(wanted);
    json_decref(content);
    return number;
}

static char *text_of(const char *path) {
    wu_bytes read = {0};
    assert_true(wu_read_file(&test_arena, path, &read, &test_problems));
    return (char *)read.bytes;
}

// The child writes ever higher numbers, and sends a byte as it starts and after each.
static pid_t start_writer(int first, int count, int *heard) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        for (int i = 0; i < count; i++)
            if (write(ends[1], "", 1) != 1 || write_to(&store, first + i)) _exit(1);
        _exit(0);
    }
    close(ends[1]);
    *heard = ends[0];
    assert_int_equal(read(*heard, &(char){0}, 1), 1);
    return child;
}

// In nanoseconds, so that the kills fall all over a write on any disk.
static uint64_t time_of_a_write(void) {
    int64_t least = 5000000;
    for (int i = 0; i < 10; i++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        write_well(0);
        clock_gettime(CLOCK_MONOTONIC, &end);
        least =
            wu_min(least, (end.tv_sec - start.tv_sec) * 1000000000 + end.tv_nsec - start.tv_nsec);
    }
    return (uint64_t)least;
}

static void a_kill_at_any_moment_leaves_the_old_or_the_new(void **state) {
    wu_random random = {.seed = 4};
    int number = 0;
    uint64_t span = 3 * time_of_a_write();
    for (int kills = 0; kills < 1000; kills++) {
        int heard, status, finished = 0;
        pid_t child = start_writer(number + 1, 10000, &heard);
        nanosleep(&(struct timespec){.tv_nsec = (long)wu_random_below(&random, span)}, NULL);
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status));
        while (read(heard, &(char){0}, 1) == 1) finished++;
        close(heard);
        int found = read_expecting(WU_STORE_WELL);
        assert_in_range(found, number + finished, number + finished + 1);
        assert_int_equal(wu_store_list(&store, ".save.json", &test_arena).count, 1);
        number = found;
    }
    print_message("%d writes were finished between the kills\n", number);
}

static void two_writers_at_once_never_mix(void **state) {
    int heard[2], status;
    write_well(0);
    pid_t children[] = {start_writer(1000, 100, &heard[0]), start_writer(2000, 100, &heard[1])};
    for (int i = 0; i < 2; i++) {
        while (read(heard[i], &(char){0}, 1) == 1) read_expecting(WU_STORE_WELL);
        waitpid(children[i], &status, 0);
        close(heard[i]);
        assert_int_equal(status, 0);
    }
    assert_int_equal(read_expecting(WU_STORE_WELL) % 1000, 99);
}

static int calls_made, failing_call;
static bool keeps_failing;

static bool fails(void) {
    bool now = ++calls_made == failing_call || (keeps_failing && calls_made > failing_call);
    if (now) errno = ENOSPC;
    return now;
}

static int frail_open(const char *path, int flags) {
    return fails() ? -1 : wu_system_calls.open(path, flags);
}

static ssize_t frail_read(int file, void *bytes, size_t size) {
    return fails() ? -1 : read(file, bytes, size);
}

// It takes a little at a time, so that a failure can come in the middle.
static ssize_t frail_write(int file, const void *bytes, size_t size) {
    return fails() ? -1 : write(file, bytes, (size_t)wu_min((int64_t)size, 1000));
}

static int frail_sync(int file) {
    return fails() ? -1 : fsync(file);
}

static int frail_close(int file) {
    return close(file) != 0 || fails() ? -1 : 0;
}

static int frail_rename(const char *from, const char *to) {
    return fails() ? -1 : rename(from, to);
}

static int frail_remove(const char *path) {
    return fails() ? -1 : unlink(path);
}

static int frail_lock(int file) {
    return fails() ? -1 : wu_system_calls.lock(file);
}

static const wu_file_calls frail_calls = {frail_open,  frail_read,   frail_write,  frail_sync,
                                          frail_close, frail_rename, frail_remove, frail_lock};
static const wu_store frail = {"saves", 2, &frail_calls};

static int number_in_any_way(void) {
    json_t *content;
    wu_store_outcome outcome = wu_store_read(&store, NAME, &content, &test_problems);
    json_decref(content);
    assert_true(outcome <= WU_STORE_RECOVERED);
    return read_expecting(outcome);
}

static void each_failing_call_leaves_the_old_or_the_new(void **state) {
    for (int way = 0; way < 4; way++) {
        bool over_damage = way & 1;
        int refusals = 0;
        keeps_failing = way & 2;
        for (failing_call = 1; failing_call == 1 || calls_made >= failing_call - 1;
             failing_call++) {
            write_well(1);
            write_well(2);
            if (over_damage) put_file(PATH, "{\"format\": 1, \"numb");
            calls_made = 0;
            wu_problems_free(&test_problems);
            bool written = write_to(&frail, 3) == WU_STORE_WELL;
            assert_int_equal(test_problems.count, !written);
            int found = number_in_any_way();
            assert_true(found == 3 || (!written && found == (over_damage ? 1 : 2)));
            refusals += !written;
        }
        assert_true(refusals >= 12);
    }
}

static void a_failed_delete_never_brings_back_an_older_save(void **state) {
    keeps_failing = true;
    for (failing_call = 1; failing_call < 14; failing_call++) {
        write_well(1);
        write_well(2);
        calls_made = 0;
        bool deleted = wu_store_delete(&frail, NAME, &test_problems) == WU_STORE_WELL;
        int found = number_in_any_way();
        assert_true(found == -1 || (!deleted && found == 2));
    }
    assert_int_equal(read_expecting(WU_STORE_MISSING), -1);
}

static void any_cut_or_changed_byte_is_noticed(void **state) {
    json_t *content = json_pack("{sisss[fb]}", "coins", 12, "place", "Cave", "at", 0.1, 1), *read;
    wu_buffer text = {0};
    wu_seal(&text, content);
    for (size_t at = 0; at < text.length - 1; at++) {
        assert_int_equal(wu_unseal(text.bytes, at, &read), WU_STORE_DAMAGED);
        text.bytes[at] ^= 1;
        assert_int_not_equal(wu_unseal(text.bytes, text.length, &read), WU_STORE_WELL);
        text.bytes[at] ^= 1;
    }
    assert_int_equal(wu_unseal(text.bytes, text.length, &read), WU_STORE_WELL);
    assert_true(json_equal(content, read));
    json_decref(content);
    json_decref(read);
    free(text.bytes);
}

static void a_damaged_file_gives_way_to_the_previous_and_is_kept(void **state) {
    write_well(1);
    write_well(2);
    put_file(PATH, "first wreck");
    assert_int_equal(read_expecting(WU_STORE_RECOVERED), 1);
    assert_problem("save-recovered", PATH);
    write_well(3);
    put_file(PATH, "second wreck");
    assert_int_equal(read_expecting(WU_STORE_RECOVERED), 1);
    put_file(PATH ".previous", "third wreck");
    assert_int_equal(read_expecting(WU_STORE_DAMAGED), -1);
    write_well(4);
    assert_string_equal(text_of(PATH ".damaged-1"), "first wreck");
    assert_string_equal(text_of(PATH ".damaged-2"), "second wreck");
    assert_string_equal(text_of(PATH ".damaged-3"), "third wreck");
}

static void a_newer_file_is_refused_and_never_changed(void **state) {
    static const char *const newer[] = {"{\"format\": 2, \"seal\": \"of another sort\"}",
                                        "{\"format\": 1, \"version\": 3, \"checksum\": null}"};
    write_well(1);
    write_well(2);
    for (int i = 0; i < WU_COUNT(newer); i++) {
        put_file(PATH, newer[i]);
        assert_int_equal(read_expecting(WU_STORE_NEWER), -1);
        assert_int_equal(write_to(&store, 3), WU_STORE_NEWER);
        assert_int_equal(wu_store_delete(&store, NAME, &test_problems), WU_STORE_NEWER);
        assert_string_equal(text_of(PATH), newer[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_kill_at_any_moment_leaves_the_old_or_the_new),
        TEST(two_writers_at_once_never_mix),
        TEST(each_failing_call_leaves_the_old_or_the_new),
        TEST(a_failed_delete_never_brings_back_an_older_save),
        TEST(any_cut_or_changed_byte_is_noticed),
        TEST(a_damaged_file_gives_way_to_the_previous_and_is_kept),
        TEST(a_newer_file_is_refused_and_never_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
