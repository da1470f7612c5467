// The least game that streams: a sower on a row of plots, each a chunk that holds a number of
// items. "left" and "right" step to the next plot, and "drop" leaves an item there.
#ifndef WU_TESTS_PLOTS_H
#define WU_TESTS_PLOTS_H

#include "support/run.h"

#include "base/hash.h"
#include "blocks/land/stored.h"
#include "logic/blackboard.h"

#define WORLD_FILE "saves/1.world.sqlite"
#define SAVE_FILE "saves/1.save.json"

typedef struct {
    int32_t x, items;
} plot;

static const wu_field plot_fields[] = {WU_FIELD(plot, x, .help = "Where."),
                                       WU_FIELD(plot, items, .help = "How many.")};
static const wu_component plot_component = {{WU_STRUCT("plot", plot, plot_fields)}};
// The game's, so that saves hold it: where the sower is, and how many items were dropped in all.
static const wu_component sower_component = {{WU_STRUCT("sower", plot, plot_fields)}};

static inline plot *plot_in(const wu_world *in) {
    return wu_get(in, wu_scene_entity(in), &plot_component);
}

static inline plot *sower_in(const wu_world *in) {
    return wu_get(in, wu_game_entity(in), &sower_component);
}

// Its noise does not pack, and makes the record as large as a real one.
static inline void put_plot_away(wu_world *in) {
    const plot *here = plot_in(in);
    uint64_t words[256] = {(uint64_t)here->items};
    wu_random random = {(uint64_t)here->x};
    for (int i = 1; i < WU_COUNT(words); i++) words[i] = wu_random_next(&random);
    wu_put_chunk_away(in, "row", here->x, 0,
                      (wu_bytes){(const char *)words, here->items ? sizeof words : 0});
}

static inline int stored_items(wu_world *in, int x) {
    wu_buffer record = {0};
    uint64_t items = 0;
    if (wu_fetch_stored_chunk(in, "row", x, 0, &record)) memcpy(&items, record.bytes, sizeof items);
    free(record.bytes);
    return (int)items;
}

static inline void fetch_plot(wu_world *in) {
    *plot_in(in) = (plot){sower_in(in)->x, stored_items(in, sower_in(in)->x)};
}

static inline bool is_held(const wu_world *in, const char *action) {
    return wu_held(in, 0, wu_word_index(wu_world_registry(in), "input action", action));
}

static inline void walk(wu_world *in) {
    int dropped = is_held(in, "drop"), way = is_held(in, "right") - is_held(in, "left");
    plot_in(in)->items += dropped;
    sower_in(in)->items += dropped;
    if (!way) return;
    put_plot_away(in);
    sower_in(in)->x += way;
    fetch_plot(in);
}

static inline void add_plots(wu_registry *registry) {
    static const wu_system system = {"plots", WU_PHASE_MOVE, walk, .begin = fetch_plot};
    static const wu_chunk_collector collector = {"plots", put_plot_away};
    wu_add_component(registry, &plot_component);
    wu_add_component(registry, &sower_component);
    wu_add_system(registry, &system);
    wu_add_chunk_collector(registry, &collector);
}

static inline int enter_plots(void **state) {
    int entered = enter_scratch(state);
    put_json(
        "game.json",
        "{'scene': 'main.scene.json', 'components': {'sower': {}, 'blackboard': {'problem': ''}},"
        " 'actions': {'drop': ['key:q']},"
        " 'rules': [{'on': 'save_problem', 'run': [{'do': 'remember', 'name': 'problem', 'value': {'event': 'detail'}}]}]}");
    put_json("main.scene.json", "{'components': {'plot': {}}}");
    return entered;
}

static inline void stop(void) {
    wu_play_close(&run);
    run = (wu_play){0};
}

static inline int leave_plots(void **state) {
    stop();
    return leave_scratch(state);
}

#define PLOTS_TEST(function) cmocka_unit_test_setup_teardown(function, enter_plots, leave_plots)

static inline void start_with(wu_play_desc desc) {
    stop();
    desc.game = (wu_game_desc){".", .add_blocks = add_plots};
    desc.ticks = -1;
    if (!wu_play_open(&run, &desc, &test_problems)) assert_no_problems();
}

static inline void start(void) {
    start_with((wu_play_desc){.save_folder = "saves"});
}

static inline bool try_step(const char *action, bool drops) {
    wu_input input = {0};
    if (action) input.amounts[0][wu_game_action(run.game, action)] = WU_FULL;
    input.amounts[0][wu_game_action(run.game, "drop")] = drops ? WU_FULL : 0;
    return wu_play_step(&run, &input);
}

// Leaves an item on each of so many plots, to the right or, if negative, to the left.
static inline void sow(int plots) {
    for (int i = 0; i < abs(plots); i++) assert_true(try_step(plots < 0 ? "left" : "right", true));
}

// Runs an action of the game, as in order("save{slot = '2'}"), and a tick.
static inline void order(const char *call) {
    wu_buffer reply = {0};
    if (!wu_play_command(&run, wu_arena_format(&test_arena, "game:%s", call), &reply))
        fail_msg("%s", reply.bytes);
    free(reply.bytes);
    assert_true(try_step(NULL, false));
}

static inline int items_at(int x) {
    wu_world *in = run.game->world;
    return plot_in(in)->x == x ? plot_in(in)->items : stored_items(in, x);
}

// One digit for each plot from 0.
static inline const char *row_of(int plots) {
    char *row = wu_arena_alloc(&test_arena, (size_t)plots + 1);
    for (int x = 0; x < plots; x++) row[x] = (char)('0' + items_at(x));
    return row;
}

#define assert_row(row) assert_string_equal(row_of((int)strlen(row)), row)

static inline void assert_told(const char *key) {
    wu_world *in = run.game->world;
    assert_true(try_step(NULL, false));
    assert_string_equal(
        wu_recall(in, wu_game_entity(in), wu_intern(wu_world_registry(in), "problem")).text, key);
}

static inline wu_bytes bytes_of(const char *path) {
    wu_bytes read = {0};
    assert_true(wu_read_file(&test_arena, path, &read, &test_problems));
    return read;
}

static inline void assert_unchanged(const char *path, wu_bytes before) {
    wu_bytes now = bytes_of(path);
    assert_int_equal(now.size, before.size);
    assert_true(memcmp(now.bytes, before.bytes, now.size) == 0);
}

#endif
