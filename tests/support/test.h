// cmocka, and a scratch folder for each test.
#ifndef WU_TESTS_TEST_H
#define WU_TESTS_TEST_H

#include "base/files.h"
#include "base/text.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

// Lists a test that runs in an empty folder of its own, which is the current one meanwhile.
#define TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_scratch)

int enter_scratch(void **state);
int leave_scratch(void **state);

// Both are emptied after each test.
extern wu_arena test_arena;
extern wu_problems test_problems;

// Writes a file, and the folders above it. put_json turns each ' into ", to spare the backslashes.
void put_file(const char *path, const char *text);
WU_PRINTF(2) void put_json(const char *path, const char *format, ...);

// Fails unless a problem with this id was reported whose printed line holds `part`, which may
// include its place: "a.json:3:5: ".
void assert_problem(const char *id, const char *part);
void assert_no_problems(void);

#endif
