// Runs Lua in a sandbox whose game is the test's scratch folder.
#ifndef WU_TESTS_SANDBOX_H
#define WU_TESTS_SANDBOX_H

#include "support/test.h"

#include "script/sandbox/sandbox.h"

// Like TEST, with a sandbox of 200,000 steps and 16 MB open.
#define SANDBOX_TEST(function)                                                                     \
    cmocka_unit_test_setup_teardown(function, enter_sandbox, leave_sandbox)

int enter_sandbox(void **state);
int leave_sandbox(void **state);

extern lua_State *sandbox;
extern wu_script_error sandbox_error; // of the last run that failed

// Replaces the sandbox with another, giving it the catalogue.
void reopen_sandbox(wu_sandbox_desc desc);

// Runs the text as main.lua on a new budget. Gives what it returns as text, or NULL if it fails.
const char *try_lua(const char *source);

void assert_lua(const char *source, const char *result);
// `part` is looked for in "path:line: message".
void assert_lua_fails(const char *source, const char *id, const char *part);

#endif
