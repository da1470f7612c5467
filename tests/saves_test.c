// Saves with real files, replays, rewind and reload. tests/saves/game has tests of what one holds.
#include "support/run.h"

#include "logic/listings.h"
#include "platform/threads.h"
#include "store/store.h"
#include "world/options.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define SLOT "saves/1.save.json"

static char *text_of(const char *path) {
    wu_bytes read = {0};
    assert_true(wu_read_file(&test_arena, path, &read, &test_problems));
    return (char *)read.bytes;
}

static int leave_saves(void **state) {
    wu_play_close(&run);
    run = (wu_play){0};
    return leave_scratch(state);
}

static int enter_saves(void **state) {
    static const char source[] = SOURCE_FOLDER "/tests/saves/game";
    int entered = enter_scratch(state);
    wu_paths files = wu_list_files(&test_arena, source);
    for (int i = 0; i < files.count; i++)
        put_file(files.items[i], text_of(wu_path_join(&test_arena, source, files.items[i])));
    return entered;
}

#define SAVES_TEST(function) cmocka_unit_test_setup_teardown(function, enter_saves, leave_saves)

static double read_clock(void) {
    static double now;
    return now += 0.01;
}

static void start_with(wu_play_desc desc) {
    wu_play_close(&run);
    desc.game.path = ".";
    desc.ticks = -1;
    desc.can_quit = true;
    desc.clock = read_clock;
    assert_true(wu_play_open(&run, &desc, &test_problems));
}

static void start(void) {
    start_with((wu_play_desc){.save_folder = "saves"});
}

static void stop(void) {
    wu_play_close(&run);
    run = (wu_play){0};
}

static void keep_down(const char *action, int ticks) {
    wu_input input = {0};
    if (action[0]) input.amounts[0][wu_game_action(run.game, action)] = WU_FULL;
    for (int i = 0; i < ticks; i++) wu_play_step(&run, &input);
    assert_false(run.failed);
}

// Presses each of these actions in turn.
static void press(const char *actions) {
    for (; *actions; actions += strcspn(actions, " "), actions += *actions == ' ') {
        keep_down(wu_arena_text(&test_arena, actions, strcspn(actions, " ")), 1);
        keep_down("", 1);
    }
}

static const char *lua(const char *command) {
    wu_buffer reply = {0};
    bool well = wu_play_command(&run, command, &reply);
    const char *text = wu_arena_format(&test_arena, "%s", reply.bytes ? reply.bytes : "");
    free(reply.bytes);
    if (!well) fail_msg("%s", text);
    return text;
}

static wu_value value_of(const char *name) {
    wu_world *now = run.game->world;
    return wu_recall(now, wu_game_entity(now), wu_intern(wu_world_registry(now), name));
}

static int coins(void) {
    return (int)value_of("coins").number;
}

static void assert_told(const char *key) {
    keep_down("", 1);
    assert_int_equal(value_of("problem").sort, WU_TEXT);
    assert_string_equal(value_of("problem").text, key);
}

static void saving_again_after_a_load_gives_the_same_file(void **state) {
    start();
    press("fresh jump right jump");
    lua("world.find('coin'):despawn() world.set_tile(1, 1, nil) world.find('door'):send('knock')");
    lua("world.spawn('bomb.prefab.json', vec(0.1, 2), {fuse = 0.1, a = 'b'}) game:give('gem')");
    lua("game.blackboard.lives = nil game.blackboard.z = 1 game.blackboard.lives = 7");
    lua("game:go_to_scene({scene = 'cave.scene.json'})");
    keep_down("", 100);
    lua("game:go_to_scene({scene = 'yard.scene.json'})");
    keep_down("", 75);
    press("right save leave");
    assert_true(run.has_quit);
    const char *first = text_of(SLOT);
    start_with((wu_play_desc){.game.seed = 9, .save_folder = "saves"});
    press("load save");
    assert_string_equal(text_of(SLOT ".previous"), first);
    assert_string_equal(text_of(SLOT), first);
    assert_contains(first, "\"play_time\": 3");
    assert_no_problems();
}

static uint64_t play_out(const char *replay, const char *folder, bool hand_over) {
    start_with((wu_play_desc){
        .replay = replay, .save_folder = folder, .hand_over = hand_over, .paranoid = true});
    while (wu_play_is_replaying(&run)) keep_down("", 1);
    return hash_now();
}

static void a_replay_plays_the_same_with_other_saves_and_touches_none(void **state) {
    start();
    press("fresh jump louder save");
    lua("game.blackboard.secret = 'unread' game:save({slot = 2})");
    press("jump");
    lua("game.blackboard.secret = nil game:save({slot = 1})");
    keep_down("", 1);
    start_with((wu_play_desc){.save_folder = "saves", .record = "run.replay"});
    press("load jump save jump load");
    uint64_t hash = hash_now();
    assert_int_equal(coins(), 3);
    assert_true(wu_play_save(&run));
    assert_contains(text_of("run.replay"), "stored 2.save.json {");
    assert_null(strstr(text_of("run.replay"), "unread"));

    start_with((wu_play_desc){.save_folder = "other"});
    press("fresh save");
    stop();
    const char *before = text_of("other/1.save.json"), *profile = text_of("other/profile.json");
    assert_int_equal(play_out("run.replay", NULL, false), hash);
    assert_int_equal(play_out("run.replay", "other", true), hash);
    press("jump save louder");
    stop();
    assert_string_equal(text_of("other/1.save.json"), before);
    assert_string_equal(text_of("other/profile.json"), profile);
    assert_false(wu_is_file("other/settings.json"));
    assert_no_problems();
}

static void rewind_crosses_saves_and_loads_without_writing(void **state) {
    uint64_t hashes[16];
    static const char *const steps[] = {"fresh", "jump", "save", "jump",
                                        "right", "load", "jump", "save"};
    start();
    for (int tick = 0; tick < 16; tick++) {
        keep_down(tick % 2 ? "" : steps[tick / 2], 1);
        hashes[tick] = hash_now();
    }
    uint64_t stamp = wu_file_stamp(SLOT);
    for (int i = 0; i < 16; i++) {
        wu_play_seek(&run, i * 7 % 16 + 1);
        assert_int_equal(hash_now(), hashes[i * 7 % 16]);
    }
    wu_play_seek(&run, 8);
    press("load");
    assert_int_equal(coins(), 1); // the second save is in a future that was dropped
    assert_int_equal(wu_file_stamp(SLOT), stamp);
}

static void a_hot_reload_keeps_slots_and_what_scenes_have_left(void **state) {
    start_with((wu_play_desc){0});
    press("fresh jump");
    lua("world.find('coin'):despawn() world.spawn('bomb.prefab.json', vec(1, 2))");
    press("save jump");
    assert_true(wu_play_reload(&run, &test_problems));
    assert_false(wu_alive(run.game->world, wu_find(run.game->world, "coin")));
    assert_int_equal(coins(), 2);
    const char *count = "local n = 0 for _ in world.each('persistent') do n = n + 1 end return n";
    assert_string_equal(lua(count), "8");
    lua("game:go_to_scene()");
    keep_down("", 1);
    assert_string_equal(lua(count), "8");
    press("load");
    assert_int_equal(coins(), 1);
    assert_no_problems();
}

static void a_damaged_save_falls_back_and_says_so(void **state) {
    start();
    press("fresh jump save jump save");
    stop();
    assert_int_equal(truncate(SLOT, 100), 0);
    start();
    assert_problem("save-recovered", SLOT);
    assert_told("save.recovered");
    press("load");
    assert_int_equal(coins(), 1);
    press("save");
    assert_int_equal(strlen(text_of(SLOT ".damaged-1")), 100);
}

static void a_newer_save_is_refused_and_left_alone(void **state) {
    put_json(SLOT, "{'format': 1, 'version': 3, 'scene': 'yard.scene.json', 'checksum': null}");
    const char *before = text_of(SLOT);
    start();
    assert_problem("save-newer", SLOT);
    lua("game:load({slot = 1})");
    keep_down("", 1);
    assert_told("save.newer");
    lua("game.blackboard.problem = nil");
    press("load");
    assert_told("save.newer");
    press("fresh save");
    assert_told("save.newer");
    lua("game:delete_save(1)");
    press("jump");
    stop();
    assert_string_equal(text_of(SLOT), before);
}

static ssize_t write_to_full_disk(int file, const void *bytes, size_t size) {
    errno = ENOSPC;
    return -1;
}

static int open_read_only(const char *path, int flags) {
    errno = EROFS;
    return flags == O_RDONLY ? wu_system_calls.open(path, flags) : -1;
}

static void a_failed_write_is_told_and_replays(void **state) {
    wu_file_calls calls[] = {wu_system_calls, wu_system_calls};
    calls[0].write = write_to_full_disk;
    calls[1].open = open_read_only;
    start();
    press("fresh save");
    const char *before = text_of(SLOT);
    for (int i = 0; i < WU_COUNT(calls); i++) {
        start_with((wu_play_desc){
            .save_folder = "saves", .record = "run.replay", .storage.calls = &calls[i]});
        press("load jump save");
        assert_told(i ? "save.unwritable" : "save.full");
        assert_problem("save-unwritten", i ? "Read-only" : "No space");
        assert_string_equal(text_of(SLOT), before);
        uint64_t hash = hash_now();
        assert_true(wu_play_save(&run));
        assert_int_equal(play_out("run.replay", NULL, false), hash);
    }
}

static int writes;

static int count_renames(const char *from, const char *to) {
    writes += wu_equal(to, "saves/settings.json");
    return rename(from, to);
}

static void settings_are_written_once_they_rest_and_on_exit(void **state) {
    wu_file_calls calls = wu_system_calls;
    calls.rename = count_renames;
    start_with((wu_play_desc){.save_folder = "saves", .storage.calls = &calls});
    lua("game.options.volume = 0");
    keep_down("louder", 1);
    for (int i = 0; i < 50; i++) press("louder");
    assert_int_equal(writes, 0);
    keep_down("", 200);
    assert_int_equal(writes, 1);
    lua("game.options.language = 'el'");
    start();
    assert_string_equal(wu_options_of(run.game->world)->language, "el");
    assert_true(wu_options_of(run.game->world)->volume > 0);
}

static void rebound_buttons_are_settings(void **state) {
    put_json("saves/settings.json",
             "{'format': 1, 'checksum': null, 'values': {'of_another_version': 1},"
             " 'components': {'rebound': {'actions': {'jump': ['key:j']}}}}");
    start();
    press("fresh save load louder");
    stop();
    assert_contains(text_of("saves/settings.json"), "key:j");
    assert_contains(text_of("saves/settings.json"), "volume");
    assert_contains(text_of("saves/settings.json"), "of_another_version");
    assert_null(strstr(text_of(SLOT), "rebound"));
    assert_no_problems();
}

static void a_load_lets_the_host_load_its_scene_first(void **state) {
    start();
    press("fresh jump save");
    start();
    run.may_wait = true;
    keep_down("load", 1);
    assert_true(run.waiting);
    assert_string_equal(wu_game_awaits(run.game)->path, "yard.scene.json");
    keep_down("", 1);
    assert_int_equal(wu_tick(run.game->world), 1);
    assert_int_equal(coins(), 1);
}

static void writes_on_a_thread_are_finished_by_the_exit(void **state) {
    start_with((wu_play_desc){.save_folder = "saves", .storage.threads = &wu_system_threads});
    press("fresh");
    for (int i = 0; i < 50; i++) press("jump save");
    start();
    press("load");
    assert_int_equal(coins(), 50);
    assert_no_problems();
}

static void only_a_run_that_asks_uses_the_users_folder(void **state) {
    char here[500];
    assert_non_null(getcwd(here, sizeof here));
    setenv("XDG_DATA_HOME", wu_path_join(&test_arena, here, "data"), 1);
    start_with((wu_play_desc){0});
    press("fresh save");
    start_with((wu_play_desc){.storage.in_users_folder = true});
    assert_false(wu_is_folder("data"));
    press("fresh save");
    assert_true(wu_is_file("data/windup/keep-safe/1.save.json"));
}

static void an_old_save_is_migrated_and_its_misfits_are_reported(void **state) {
    put_json(
        SLOT,
        "{'format': 1, 'version': 1, 'checksum': null, 'scene': 'court.scene.json',"
        " 'game': {'blackboard': {'pennies': 150, 'curse': null}, 'wings': {}},"
        " 'scenes': {'gone.scene.json': {'a': 'despawned'}, 'yard.scene.json': {'nobody': {'health': {}},"
        " 'lamp': {'torch': {'fuel': 4, 'wick': 1}}, 'door': {'machines': {'hinge': {'state': 'ajar'}}},"
        " 'flag': 7, 'box': {'transform': {'position': [3, 4]}},"
        " 'chest': {'solid': [], 'blackboard': {'gold': [1]}}, '(scene)': 'despawned',"
        " '(spawned)': [{'prefab': 'gone.prefab.json', 'components': {}}, 3]}}}");
    start();
    press("load save");
    assert_int_equal(coins(), 1);
    assert_int_equal(value_of("curse").sort, WU_NOTHING);
    assert_string_equal(lua("world.find('lamp').lantern.oil == 4"), "true");
    assert_string_equal(lua("world.find('crate').position.x == 3"), "true");
    assert_problem("save-misfit", "1.save.json: \"wings\" is not a component");
    assert_problem("save-misfit", "\"lamp\" in yard.scene.json: \"wick\" is not a field");
    assert_problem("save-misfit", "\"ajar\"");
    assert_problem("save-misfit", "gone.prefab.json");
    assert_contains(text_of(SLOT), "\"nobody\": {\"health\": {}}");
    assert_contains(text_of(SLOT), "gone.scene.json");
    assert_contains(text_of(SLOT), "\"version\": 2");
}

static void a_save_that_cannot_be_used_leaves_the_game_running(void **state) {
    static const char *const saves[][2] = {
        {"'version': 1, 'game': {'blackboard': {}}", "migrations.lua:4"},
        {"'version': 2, 'scene': 'gone.scene.json'", "gone.scene.json"},
        {"'version': 2, 'scene': 'hero.prefab.json'", "is no scene"},
    };
    for (int i = 0; i < WU_COUNT(saves); i++) {
        put_json(SLOT, "{'format': 1, 'checksum': null, %s}", saves[i][0]);
        start();
        press("jump load");
        assert_told("save.misfit");
        assert_problem("save-misfit", saves[i][1]);
        assert_int_equal(coins(), 1);
    }
}

static void the_listing_shows_each_slot(void **state) {
    put_file("saves/3.save.json", "wreck");
    start();
    press("fresh jump");
    keep_down("", 61 * 60);
    lua("game:save({slot = 'auto'}) game:save({slot = 2})");
    keep_down("", 1);
    wu_listed rows = {&run.game->project.registry};
    const wu_listing *listing = wu_lookup(rows.registry, "listing", "saves");
    listing->list(run.game->world, wu_game_entity(run.game->world), &rows);
    wu_buffer text = {0};
    for (int i = 0; i < rows.values.count; i++)
        wu_buffer_format(&text, "%s ",
                         wu_show_value(run.game->world, rows.values.items[i].value, (char[32]){0}));
    assert_string_equal(text.bytes, "1 1 true false false 0     "
                                    "2 2 false true true 61 0:01:01  Yard 1 "
                                    "3 3 false false false 0  save.damaged   "
                                    "auto auto false true false 61 0:01:01  Yard 1 ");
    free(text.bytes);
    wu_listed_free(&rows);
}

static void a_missing_save_falls_back_and_says_so(void **state) {
    start();
    press("fresh jump save jump save");
    stop();
    assert_int_equal(remove(SLOT), 0);
    start();
    assert_problem("save-recovered", "is missing");
    assert_told("save.recovered");
    press("load");
    assert_int_equal(coins(), 1);
}

static void a_first_checkpoint_can_be_returned_to_in_its_own_tick(void **state) {
    start();
    press("fresh");
    lua("game:checkpoint() game:return_to_checkpoint()");
    keep_down("", 1);
    int count = 0, returns = 0;
    const wu_event *events = wu_events(run.game->world, &count);
    for (int i = 0; i < count; i++) returns += wu_equal(events[i].name, "returned");
    assert_int_equal(returns, 1);
}

static void leaving_a_waiting_save_behind_is_told(void **state) {
    static const char *const ways[] = {"game:new_game()", "game:load()",
                                       "game:return_to_checkpoint()"};
    for (int i = 0; i < WU_COUNT(ways); i++) {
        start();
        press("fresh save load");
        lua("world.find('flag'):add('modal') world.find('chest'):add('modal', {pauses = true})");
        lua("game:save()");
        keep_down("", 2);
        lua(ways[i]);
        keep_down("", 1);
        assert_told("save.dropped");
    }
}

static void a_run_that_ends_before_its_save_says_so(void **state) {
    start();
    press("fresh");
    lua("world.find('flag'):add('modal') game:save()");
    keep_down("", 2);
    stop();
    assert_problem("save-dropped", "still waited");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVES_TEST(saving_again_after_a_load_gives_the_same_file),
        SAVES_TEST(a_replay_plays_the_same_with_other_saves_and_touches_none),
        SAVES_TEST(rewind_crosses_saves_and_loads_without_writing),
        SAVES_TEST(a_hot_reload_keeps_slots_and_what_scenes_have_left),
        SAVES_TEST(a_damaged_save_falls_back_and_says_so),
        SAVES_TEST(a_newer_save_is_refused_and_left_alone),
        SAVES_TEST(a_failed_write_is_told_and_replays),
        SAVES_TEST(settings_are_written_once_they_rest_and_on_exit),
        SAVES_TEST(rebound_buttons_are_settings),
        SAVES_TEST(a_load_lets_the_host_load_its_scene_first),
        SAVES_TEST(writes_on_a_thread_are_finished_by_the_exit),
        SAVES_TEST(only_a_run_that_asks_uses_the_users_folder),
        SAVES_TEST(an_old_save_is_migrated_and_its_misfits_are_reported),
        SAVES_TEST(a_save_that_cannot_be_used_leaves_the_game_running),
        SAVES_TEST(the_listing_shows_each_slot),
        SAVES_TEST(a_missing_save_falls_back_and_says_so),
        SAVES_TEST(a_first_checkpoint_can_be_returned_to_in_its_own_tick),
        SAVES_TEST(leaving_a_waiting_save_behind_is_told),
        SAVES_TEST(a_run_that_ends_before_its_save_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
