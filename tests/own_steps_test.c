// A step that a game adds in C, as windup/commands.h shows it.
#include "support/test.h"

#include "tools/commands/commands.h"

typedef struct {
    wu_name source, to;
} copying;

static int copies_made;

static bool make_copy(wu_job *job, const void *data) {
    const copying *step = data;
    size_t size;
    const char *bytes = wu_job_read(job, step->source, &size);
    copies_made++;
    return bytes && wu_job_write(job, step->to, bytes, size);
}

static bool run_copy(wu_job *job, const void *data) {
    const char *title = wu_job_text(job, "copy to %s", ((const copying *)data)->to);
    return wu_do_task(job, &(wu_task){title, make_copy, data});
}

static void add_blocks(wu_registry *registry) {
    static const wu_field fields[] = {
        WU_FIELD_OF(copying, source, &wu_path_type, .required = true, .help = "What is copied."),
        WU_FIELD_OF(copying, to, &wu_path_type, .required = true, .help = "The copy."),
    };
    static const wu_step step = {{WU_STRUCT("copy", copying, fields), .help = "Copies a file."},
                                 run_copy};
    wu_add_commands(registry);
    wu_add_step(registry, &step);
}

static bool run(bool dry_run) {
    wu_job_desc desc = {"game", add_blocks, .dry_run = dry_run};
    wu_project project;
    assert_true(wu_open_for_commands(&project, &desc, &test_problems));
    const wu_command_entry *command = wu_find_command(wu_list_commands(&project, &test_arena), "a");
    assert_non_null(command);
    bool has_run = wu_run_command(&project, command, &desc, &test_problems);
    wu_project_close(&project);
    return has_run;
}

static const char *text_of(const char *path) {
    wu_bytes text;
    assert_true(wu_read_file(&test_arena, path, &text, &test_problems));
    return text.bytes;
}

static void make_game(void) {
    copies_made = 0;
    put_file("game/a.txt", "one\ntwo\n");
    put_json("game/a.command.json",
             "{'steps': [{'do': 'copy', 'source': 'a.txt', 'to': 'b/b.txt'}]}");
}

static void it_runs_only_when_its_input_has_changed(void **state) {
    make_game();
    assert_true(run(true));
    assert_int_equal(copies_made, 0);
    assert_true(run(false));
    put_file("game/a.txt", "one\r\ntwo\r\n"); // as Git leaves it on Windows
    assert_true(run(false));
    assert_int_equal(copies_made, 1);
    put_file("game/a.txt", "three");
    assert_true(run(false));
    assert_string_equal(text_of("game/b/b.txt"), "three");
    assert_no_problems();
}

static void it_does_not_replace_an_edited_file(void **state) {
    make_game();
    assert_true(run(false));
    put_file("game/b/b.txt", "mine");
    put_file("game/a.txt", "three");
    assert_false(run(false));
    assert_problem("conflict", "was edited after");
    assert_string_equal(text_of("game/b/b.txt"), "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(it_runs_only_when_its_input_has_changed),
                                       TEST(it_does_not_replace_an_edited_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
