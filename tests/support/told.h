// The console's answers, with no quotes around a text.
#ifndef WU_TESTS_TOLD_H
#define WU_TESTS_TOLD_H

#include "support/items.h"

static inline const char *told(const char *line) {
    const char *answer = console(line);
    return answer[0] == '"' ? wu_arena_text(&test_arena, answer + 1, strlen(answer) - 2) : answer;
}

#define assert_told(line, expected) assert_string_equal(told(line), expected)

#endif
