#include "support/houses.h"

#include "platform/threads.h"
#include "play/loading.h"
#include "world/frame.h"
#include "world/options.h"

#include <math.h>
#include <sched.h>
#include <sys/stat.h>

static wu_loading loading;
static wu_draw_list list;

static int leave_loading(void **state) {
    if (loading.play) wu_loading_close(&loading);
    loading.play = NULL;
    wu_draw_list_free(&list);
    return leave_run(state);
}

#define LOADING_TEST(function)                                                                     \
    cmocka_unit_test_setup_teardown(function, enter_scratch, leave_loading)

// Files of the kind ".slow" take as long to load as the test wishes.
static atomic_bool gate_is_open;

static const void *load_slow(wu_loader *loader) {
    for (int i = 0; !atomic_load(&gate_is_open); i++) {
        char name[32];
        snprintf(name, sizeof name, "name %d", i % 100000);
        wu_intern(loader->reader.registry, name);
        sched_yield();
    }
    return WU_NEW(loader->reader.arena, int, 1);
}

static void add_slow_kind(wu_registry *registry) {
    static const wu_asset_kind kind = {"slow", "slow", {".slow"}, .load = load_slow};
    static const wu_component component = {{"burden", "A slow file.", WU_ASSET("slow")}};
    wu_add_importers(registry);
    wu_add_asset_kind(registry, &kind);
    wu_add_component(registry, &component);
}

// Its bar is as many pixels long as the load has hundredths done.
static void put_screen(void) {
    put_json("game.json", "{'scene': 'hall.scene.json', 'loading_screen': 'screen.prefab.json'}");
    put_json("screen.prefab.json",
             "{'components': {'script': 'screen.lua', 'sprite': {'sheet': 'bat.pixels.json'}}}");
    put_file(
        "screen.lua",
        "local screen = {}\n"
        "function screen.update(self) self.entity.position = {game.blackboard.percent, 50} end\n"
        "return screen\n");
}

static void start(const wu_threads *threads) {
    open_run_of((wu_play_desc){.game.add_blocks = add_slow_kind, .record = "run.replay"});
    wu_loading_open(&loading, &run, threads, NULL);
}

// As a window's loop has it. True while there is a load.
static bool frame(const char *action, double seconds) {
    wu_input input = {0};
    if (action[0]) input.amounts[0][wu_game_action(run.game, action)] = WU_FULL;
    wu_debugger_frame(&debugger, seconds);
    if (!wu_loading_is_busy(&loading)) assert_true(wu_debugger_step(&debugger, &input));
    wu_draw_list overlay = {.width = 640, .height = 360};
    debugger.shows_overlay = true;
    bool loads = wu_loading_draw(&loading, seconds, &list);
    wu_debugger_draw(&debugger, (wu_rect){0, 0, 640, 360}, WU_ONE, &overlay);
    wu_draw_list_free(&overlay);
    world = run.game->world;
    return loads;
}

static bool shows_the_screen(void) {
    return list.quads.count == 1;
}

static int percent_shown(void) {
    return (int)list.quads.items[0].x + 1;
}

static size_t size_of(const char *path) {
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    return (size_t)facts.st_size;
}

static void progress_is_the_share_of_the_needed_bytes(void **state) {
    put_houses("", ", 'bat.prefab.json'");
    put_json("bat.pixels.json", "{'palette': {'x': '#ff0000'}, 'frames': {'a': ['x']}%5000s}", "");
    start(NULL);
    const char *const order[] = {"cellar.pixels.json", "bat.pixels.json", "bat.prefab.json",
                                 "cellar.scene.json"};
    double all = 0, done = 0;
    for (int i = 0; i < WU_COUNT(order); i++) all += (double)size_of(order[i]);
    assert_true(frame("jump", 0.001));
    assert_true(wu_loading_progress(&loading) == 0);
    for (int i = 0; i < WU_COUNT(order); i++) {
        assert_freed(order[i]);
        assert_true(frame("", 0.001));
        assert_loaded(order[i]);
        done += (double)size_of(order[i]);
        assert_true(fabs(wu_loading_progress(&loading) - done / all) < 0.001);
        assert_true(wu_loading_progress(&loading) < 1);
        assert_false(shows_the_screen());
    }
    assert_true(frame("", 0.001));
    assert_true(wu_loading_progress(&loading) == 1);
    assert_false(frame("", 0.001));
    assert_in("cellar");
    assert_int_equal(wu_tick(world), 1);
}

static void the_survey_follows_a_tiled_map_to_its_prefabs(void **state) {
    put_houses("", "");
    put_json("prefabs/owl.prefab.json", "{'components': {'sprite': {'sheet': 'bat.pixels.json'}}}");
    put_json("maps/m.tmx",
             "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
             "<objectgroup name='o'><object id='1' type='owl' x='0' y='0'/></objectgroup></map>");
    put_json("cellar.scene.json", "{'map': 'maps/m.tmx'}");
    start(NULL);
    frame("jump", 0.001);
    assert_int_equal(loading.preload.bytes, size_of("cellar.scene.json") + size_of("maps/m.tmx") +
                                                size_of("prefabs/owl.prefab.json") +
                                                size_of("bat.pixels.json"));
}

static void the_screen_can_stand_in_while_shaders_are_built(void **state) {
    put_houses("", "");
    put_screen();
    start(NULL);
    for (int i = 0; i < 2; i++) {
        assert_true(wu_loading_draw_wait(&loading, &list));
        assert_true(shows_the_screen());
        assert_int_equal(percent_shown(), 99);
        assert_false(frame("", 0.02));
        assert_int_equal(wu_tick(world), i + 1);
    }
    assert_true(frame("jump", 0.001));
    assert_false(wu_loading_draw_wait(&loading, &list));
    while (frame("", 0.001)) continue;
    assert_in("cellar");
}

static void a_slow_load_shows_the_screen_and_changes_no_outcome(void **state) {
    put_houses("", ", {'components': {'burden': 'a.slow'}}");
    put_file("a.slow", wu_arena_format(&test_arena, "%500s", "x"));
    put_screen();
    atomic_store(&gate_is_open, false);
    start(&wu_system_threads);
    frame("right", 0.02);
    assert_true(frame("jump", 0.02));
    for (int i = 0; i < 12; i++) {
        assert_true(frame("left", 0.02));
        assert_int_equal(list.quads.count, 2); // the hall
    }
    while (!shows_the_screen() || !percent_shown()) assert_true(frame("left", 0.02));
    for (int i = 0; i < 100; i++) assert_true(frame("left", 0.02));
    wu_debugger_key(&debugger, WU_KEY_REWIND, WU_KEY_PRESSED);
    assert_in_range(percent_shown(), 1, 50);
    atomic_store(&gate_is_open, true);
    int last = percent_shown();
    while (frame("", 0.02)) {
        assert_true(percent_shown() >= last);
        last = percent_shown();
    }
    assert_int_equal(last, 100);
    assert_in("cellar");
    assert_int_equal(wu_tick(world), 2);

    frame("", 0.02);
    wu_play other;
    assert_true(wu_play_save(&run));
    wu_play_desc desc = {{".", .add_blocks = add_slow_kind}, .replay = "run.replay", .ticks = -1};
    assert_true(wu_play_open(&other, &desc, &test_problems));
    while (wu_play_step(&other, &(wu_input){0})) continue;
    assert_no_problems();
    assert_int_equal(wu_game_hash(other.game), hash_now());
    wu_play_close(&other);
}

static void a_screen_that_has_appeared_stays_long_enough_to_be_seen(void **state) {
    put_houses("", "");
    put_screen();
    start(NULL);
    frame("jump", 0.02);
    assert_true(frame("", WU_LOADING_PATIENCE) && shows_the_screen());
    int frames = 0;
    while (frame("", 0.01)) frames++;
    assert_in_range(frames, 39, 41);
}

static void the_screen_has_the_options_and_theme_of_the_game(void **state) {
    put_houses("", "");
    put_screen();
    put_json("game.json",
             "{'scene': 'hall.scene.json', 'loading_screen': 'screen.prefab.json',"
             " 'components': {'options': {'text_speed': 2}, 'theme': 'stock/grey.theme.json'},"
             " 'build': [{'do': 'count', 'name': 'built'}]}");
    start(NULL);
    frame("jump", 0.02);
    frame("", WU_LOADING_PATIENCE);
    world = loading.screen.game->world;
    assert_true(wu_options_of(world)->text_speed == 2);
    assert_loaded("stock/grey.theme.json");
    assert_non_null(wu_get(world, wu_game_entity(world),
                           wu_lookup(wu_world_registry(world), "component", "theme")));
    assert_true(counter("built") == 0);
}

static void a_broken_screen_is_a_warning_and_the_load_goes_on(void **state) {
    put_houses("", "");
    put_screen();
    put_file("screen.lua", "return {update = function() while true do end end}");
    start(NULL);
    frame("jump", 0.02);
    while (frame("", 0.2)) continue;
    frame("", 0.02);
    assert_in("cellar");
    assert_false(run.failed);
    assert_logged("in the loading screen");
}

static void a_save_loads_its_scene_in_the_background_too(void **state) {
    put_houses("", "");
    put_json(
        "game.json",
        "{'scene': 'hall.scene.json', 'components': {'children': [{'name': 'meter'}]}, 'rules': ["
        "{'when': {'is': 'pressed', 'action': 'up'}, 'run': [{'do': 'save'}]},"
        "{'when': {'is': 'pressed', 'action': 'down'}, 'run': [{'do': 'load'}]}]}");
    start(NULL);
    clock_step = 0; // so that no snapshot holds the cellar
    const char *const actions[] = {"jump", "up", "jump", "down"};
    for (int i = 0; i < WU_COUNT(actions); i++) {
        int frames = 0;
        for (const char *action = actions[i]; frame(action, 0.001); frames++) action = "";
        if (i == 3) assert_true(frames > 2);
    }
    assert_in("cellar");
    assert_int_equal(count_named("meter"), 1);
}

static void closing_in_the_middle_of_a_load_ends_its_tick(void **state) {
    put_houses("", "");
    start(&wu_system_threads);
    assert_true(frame("jump", 0.02));
    wu_loading_close(&loading);
    assert_in("cellar");
}

static void a_broken_file_that_is_only_mentioned_is_no_error(void **state) {
    put_houses("", ", {'note': 'bat.prefab.json'}");
    put_json("bat.prefab.json", "{'components': {'helth': 1}}");
    start(NULL);
    for (const char *action = "jump"; frame(action, 0.001);) action = "";
    assert_in("cellar");
    assert_false(run.failed);
}

#define SPAWNER                                                                                    \
    ", {'rules': [{'on': 'never', 'run': [{'do': 'spawn', 'prefab': 'bat.prefab.json'}]}]}"

static void a_broken_scene_stops_the_game_at_its_door(void **state) {
    put_houses("", SPAWNER);
    put_json("bat.prefab.json", "{'components': {'helth': 1}}");
    open_game(".");
    assert_false(wu_game_step(game, &(wu_input){.amounts[0][WU_JUMP] = WU_FULL}, &test_problems));
    assert_problem("unknown-block", "bat.prefab.json:1:");
    assert_problem("game-failed", "cannot go to cellar.scene.json");
}

static void a_development_run_survives_a_broken_scene(void **state) {
    put_houses("", SPAWNER);
    put_json("bat.prefab.json", "{'components': {'helth': 1}}");
    start(&wu_system_threads);
    for (int attempt = 0; attempt < 2; attempt++) {
        wu_play_seek(&run, 0);
        debugger.paused = false;
        for (const char *action = "jump"; frame(action, 0.001);) action = "";
        assert_true(run.failed);
        assert_contains(debugger.stop.text.bytes, "did you mean \"health\"");
    }
    let_pass(0.5);
    edit("bat.prefab.json", "helth", "health");
    assert_in("hall");
    debugger.paused = false;
    for (const char *action = "jump"; frame(action, 0.001);) action = "";
    assert_in("cellar");
}

static void a_broken_edit_to_the_next_scene_is_refused_at_once(void **state) {
    put_houses("", "");
    open_run_of((wu_play_desc){0});
    save_edit("cellar.scene.json", "'sprite'", "'sprote'");
    let_pass(0.5);
    assert_contains(debugger.broken_edit.text.bytes, "sprote");
    edit("cellar.scene.json", "'sprote'", "'sprite'");
    assert_freed("cellar.scene.json");
}

static void the_screen_is_in_the_palettes_that_the_player_has_chosen(void **state) {
    put_houses("", "");
    put_screen();
    put_json(
        "game.json",
        "{'scene': 'hall.scene.json', 'loading_screen': 'screen.prefab.json', 'components':"
        " {'blackboard': {'scheme': 'green'}, 'palettes': {'slots': {'stone': ['#000', '#fff'],"
        " 'paint': ['#000', '#f00']}, 'schemes': {'green': {'stone': ['#000', '#0f0']}}}}}");
    start(NULL);
    frame("jump", 0.02);
    frame("", WU_LOADING_PATIENCE);
    wu_draw_list_free(&list);
    wu_world_draw(loading.screen.game->world, WU_ONE, &list);
    assert_int_equal(list.effects.palette_count, 2);
    assert_memory_equal((const wu_color *)list.effects.palettes[0].colors.items + 1, "\0\xff\0\xff",
                        4);
    assert_memory_equal((const wu_color *)list.effects.palettes[1].colors.items + 1, "\xff\0\0\xff",
                        4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOADING_TEST(progress_is_the_share_of_the_needed_bytes),
        LOADING_TEST(the_survey_follows_a_tiled_map_to_its_prefabs),
        LOADING_TEST(the_screen_can_stand_in_while_shaders_are_built),
        LOADING_TEST(a_slow_load_shows_the_screen_and_changes_no_outcome),
        LOADING_TEST(a_screen_that_has_appeared_stays_long_enough_to_be_seen),
        LOADING_TEST(the_screen_has_the_options_and_theme_of_the_game),
        LOADING_TEST(a_broken_screen_is_a_warning_and_the_load_goes_on),
        LOADING_TEST(a_save_loads_its_scene_in_the_background_too),
        LOADING_TEST(closing_in_the_middle_of_a_load_ends_its_tick),
        LOADING_TEST(a_broken_file_that_is_only_mentioned_is_no_error),
        LOADING_TEST(a_broken_scene_stops_the_game_at_its_door),
        LOADING_TEST(a_development_run_survives_a_broken_scene),
        LOADING_TEST(a_broken_edit_to_the_next_scene_is_refused_at_once),
        LOADING_TEST(the_screen_is_in_the_palettes_that_the_player_has_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
