#include "support/test.h"

#include <unistd.h>

wu_arena test_arena;
wu_problems test_problems;

int enter_scratch(void **state) {
    const char *above = getenv("TMPDIR");
    char *folder = wu_arena_format(&test_arena, "%s/windup-test-XXXXXX", above ? above : "/tmp");
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static void remove_all(const char *path) {
    if (remove(path) == 0) return;
    wu_paths names = wu_list_folder(&test_arena, path);
    for (int i = 0; i < names.count; i++)
        remove_all(wu_arena_format(&test_arena, "%s/%s", path, names.items[i]));
    remove(path);
}

int leave_scratch(void **state) {
    int left = chdir("/");
    remove_all(*state);
    wu_problems_free(&test_problems);
    wu_arena_free(&test_arena);
    return left;
}

void put_file(const char *path, const char *text) {
    assert_true(wu_make_folder(wu_path_folder(&test_arena, path), &test_problems));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

void put_json(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = wu_arena_vformat(&test_arena, format, arguments);
    va_end(arguments);
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    put_file(path, text);
}

void assert_problem(const char *id, const char *part) {
    for (int i = 0; i < test_problems.count; i++) {
        const wu_problem *problem = &test_problems.items[i];
        const char *line =
            wu_arena_format(&test_arena, "%s:%d:%d: %s", problem->place.path, problem->place.line,
                            problem->place.column, problem->message);
        if (wu_equal(problem->id, id) && strstr(line, part)) return;
    }
    for (int i = 0; i < test_problems.count; i++) fprintf(stderr, "%s ", test_problems.items[i].id);
    fputs("were reported:\n", stderr);
    wu_problems_print(&test_problems, stderr);
    fail_msg("no problem \"%s\" says: %s", id, part);
}

void assert_no_problems(void) {
    wu_problems_print(&test_problems, stderr);
    assert_int_equal(test_problems.count, 0);
}
