// The table of chunks and the scratch log under it.
#include "support/test.h"

#include "base/hash.h"
#include "store/chunks/shelf.h"

#include <signal.h>
#include <sys/resource.h>

enum { KEYS = 700, RECORD_WORDS = 256 };

static wu_shelf *shelf;

static int open_shelf(void **state) {
    shelf = wu_alloc(sizeof *shelf);
    shelf->log.folder = ".";
    return enter_scratch(state);
}

static int close_shelf(void **state) {
    wu_close_shelf(shelf);
    free(shelf);
    return leave_scratch(state);
}

static wu_shelf_key key_of(int number) {
    return (wu_shelf_key){(uint64_t)number % 2, number / 50 - INT64_C(62500000), number / 2 % 25};
}

// It does not pack. Version 0 is no record.
static wu_bytes record_of(int number, int version) {
    static uint64_t words[RECORD_WORDS];
    wu_random random = {(uint64_t)number << 20 | (uint64_t)version};
    for (int i = 0; i < RECORD_WORDS; i++) words[i] = wu_random_next(&random);
    return (wu_bytes){(const char *)words, version ? sizeof words : 0};
}

static void put(wu_piece *root, int number, int version) {
    assert_true(wu_shelve(shelf, root, key_of(number), record_of(number, version)));
}

static void assert_table(wu_piece root, const int versions[KEYS]) {
    wu_buffer record = {0};
    for (int i = 0; i < KEYS; i++) {
        wu_bytes wanted = record_of(i, versions[i]);
        assert_int_equal(wu_unshelve(shelf, root, key_of(i), &record),
                         versions[i] ? WU_SHELF_FOUND : WU_SHELF_NONE);
        if (!versions[i]) continue;
        assert_int_equal(record.length, wanted.size);
        assert_true(memcmp(record.bytes, wanted.bytes, wanted.size) == 0);
    }
    free(record.bytes);
}

static void change_at_random(wu_piece *root, int versions[KEYS], uint64_t seed) {
    wu_random random = {seed};
    for (int i = 0; i < 2 * KEYS; i++) {
        int number = (int)wu_random_below(&random, KEYS);
        put(root, number, versions[number] = (int)wu_random_below(&random, 4));
    }
}

static void every_earlier_table_stays_as_it_was(void **state) {
    static int versions[3][KEYS];
    wu_piece roots[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (i) memcpy(versions[i], versions[0], sizeof versions[0]);
        roots[i] = roots[0];
        change_at_random(&roots[i], versions[i], (uint64_t)i);
    }
    assert_true(shelf->log.written > 4 << 20);
    assert_true(shelf->log.tail.length < 1 << 20);
    assert_int_equal(wu_list_folder(&test_arena, ".").count, 0);
    for (int i = 0; i < 3; i++) assert_table(roots[i], versions[i]);
}

static void a_root_depends_only_on_what_the_table_holds(void **state) {
    static int versions[KEYS];
    wu_piece winding = {0}, straight = {0};
    change_at_random(&winding, versions, 1);
    for (int i = KEYS - 1; i >= 0; i--) put(&straight, i, versions[i]);
    assert_int_equal(winding.id, straight.id);
    for (int i = 0; i < KEYS; i++) put(&winding, i, 0);
    assert_int_equal(winding.id, 0);
    // Saves hold this, so it may never change.
    for (int i = 0; i < 40; i++) put(&winding, i, 1);
    assert_int_equal(winding.id, 0x136cc5be4712e695U);
}

static void doing_the_same_again_adds_nothing(void **state) {
    wu_piece root = {0};
    put(&root, 1, 1);
    wu_piece again = root;
    put(&root, 2, 1);
    size_t length = shelf->log.tail.length;
    put(&root, 1, 1);
    put(&again, 2, 1);
    assert_int_equal(shelf->log.tail.length, length);
    assert_int_equal(again.at, root.at);
}

static void what_a_full_disk_refuses_waits_in_memory(void **state) {
    static int versions[KEYS];
    wu_piece root = {0};
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){300001, usual.rlim_max});
    change_at_random(&root, versions, 1);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_not_equal(shelf->log.cause, 0);
    assert_int_equal(shelf->log.written, 300001);
    assert_table(root, versions);

    change_at_random(&root, versions, 2);
    assert_int_equal(shelf->log.cause, 0);
    assert_true(shelf->log.tail.length < 1 << 20);
    assert_table(root, versions);
}

#define SHELF_TEST(function) cmocka_unit_test_setup_teardown(function, open_shelf, close_shelf)

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELF_TEST(every_earlier_table_stays_as_it_was),
        SHELF_TEST(a_root_depends_only_on_what_the_table_holds),
        SHELF_TEST(doing_the_same_again_adds_nothing),
        SHELF_TEST(what_a_full_disk_refuses_waits_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
