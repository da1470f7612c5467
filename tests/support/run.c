#include "support/run.h"

wu_play run;
wu_debugger debugger;
double clock_step;

static double read_clock(void) {
    static double now;
    return now += clock_step;
}

static void close_run(void) {
    if (debugger.play) wu_debugger_close(&debugger, &test_problems);
    wu_play_close(&run);
    run = (wu_play){0};
    debugger.play = NULL;
}

int leave_run(void **state) {
    close_run();
    return leave_game(state);
}

void open_run_of(wu_play_desc desc) {
    close_run();
    clock_step = 0.001;
    desc.game.path = ".";
    if (!desc.game.add_blocks) desc.game.add_blocks = wu_add_importers;
    desc.clock = read_clock;
    desc.ticks = -1;
    bool opened = wu_play_open(&run, &desc, &test_problems);
    if (!opened || !desc.game.substitutes) assert_no_problems();
    assert_true(opened);
    wu_debugger_open(&debugger, &run);
    world = run.game->world;
}

void open_run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    open_scene("%s", wu_arena_vformat(&test_arena, format, arguments));
    va_end(arguments);
    open_run_of((wu_play_desc){0});
}

static void begin_frame(void) {
    wu_debugger_frame(&debugger, 1.0 / WU_TICK_RATE);
    world = run.game->world;
}

void hold(const char *action, int ticks) {
    for (int i = 0; i < ticks; i++) {
        begin_frame();
        wu_input input = {0};
        if (action[0]) input.amounts[0][wu_game_action(run.game, action)] = WU_FULL;
        assert_true(wu_debugger_step(&debugger, &input));
    }
}

void let_pass(double seconds) {
    for (int i = 0; i < seconds * WU_TICK_RATE; i++) begin_frame();
}

void tap(int key) {
    wu_debugger_key(&debugger, key, WU_KEY_PRESSED);
    wu_debugger_key(&debugger, key, WU_KEY_RELEASED);
    begin_frame();
}

uint64_t hash_now(void) {
    return wu_game_hash(run.game);
}

uint64_t hash_of_replay(const char *path) {
    wu_play other;
    wu_play_open(&other, &(wu_play_desc){{"."}, .replay = path, .ticks = -1}, &test_problems);
    while (other.game && wu_play_step(&other, &(wu_input){0})) continue;
    uint64_t hash = other.failed ? 0 : wu_game_hash(other.game);
    wu_play_close(&other);
    return hash;
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part)) fail_msg("\"%s\" lacks \"%s\"", text ? text : "", part);
}

void assert_logged(const char *part) {
    wu_buffer all = {0};
    const wu_log_line *line;
    for (int age = 0; (line = wu_log_latest(&debugger.log, age)); age++)
        wu_buffer_format(&all, "%s\n", line->text);
    const char *text = wu_arena_format(&test_arena, "%s", all.bytes ? all.bytes : "");
    free(all.bytes);
    assert_contains(text, part);
}
