// Runs Lua in a game under test.
#ifndef WU_TESTS_SCRIPT_H
#define WU_TESTS_SCRIPT_H

#include "support/play.h"

#include "script/script.h"

// What the console answers; it fails on an error.
static inline const char *lua(const char *text) {
    wu_buffer answer = {0};
    bool well = wu_script_evaluate(world, text, &answer);
    const char *kept = wu_arena_adopt(&test_arena, answer.bytes, answer.length + 1);
    if (!well) fail_msg("%s: %s", text, kept);
    return kept;
}

#define assert_lua(text, expected) assert_string_equal(lua(text), expected)

static inline void assert_refused(const char *text, const char *part) {
    wu_buffer answer = {0};
    bool well = wu_script_evaluate(world, text, &answer);
    const char *kept = wu_arena_adopt(&test_arena, answer.bytes, answer.length + 1);
    if (well || !strstr(kept, part)) fail_msg("%s gave: %s", text, kept);
}

// The lines printed since the last call, joined by ";". Errors go to test_problems.
static inline const char *logged(void) {
    wu_buffer lines = {0};
    wu_buffer_add(&lines, "", 0);
    wu_script_report(world, &test_problems, &lines);
    for (char *at = lines.bytes; (at = strchr(at, '\n'));) *at = at[1] ? ';' : 0;
    return wu_arena_adopt(&test_arena, lines.bytes, lines.length + 1);
}

#define assert_logged(expected)                                                                    \
    do {                                                                                           \
        const char *lines = logged();                                                              \
        assert_no_problems();                                                                      \
        assert_string_equal(lines, expected);                                                      \
    } while (0)

// A scene whose entity "a" runs this module, beside a plain entity "b".
static inline void open_script(const char *source) {
    put_file("a.lua", source);
    open_scene("{'entities': [{'name': 'a', 'components': {'script': 'a.lua'}}, {'name': 'b'}]}");
}

#endif
