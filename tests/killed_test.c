// A game with land is killed at random moments, and must always open as of one save. Its
// script audits the world each time that it goes on.
#include "support/test.h"

#include "base/hash.h"
#include "logic/blackboard.h"
#include "play/play.h"
#include "script/script.h"
#include "world/requests.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SAVE_FILE "saves/1.save.json"

enum { KILLS = 200, LONGEST_DELAY_IN_MICROSECONDS = 3000 };

// These stand in for the system's, for SQLite too. What a killed process has written is kept
// without them, and with them nearly every kill would fall in one of their waits.
int fsync(int file) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    return 0;
}

int fdatasync(int file) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    return 0;
}

static int value_of(const wu_play *play, const char *name) {
    wu_world *world = play->game->world;
    return (int)wu_recall(world, wu_game_entity(world), wu_intern(wu_world_registry(world), name))
        .number;
}

static bool has_saved(const wu_play *play) {
    int count;
    const wu_request *requests = wu_requests(play->game->world, &count);
    for (int i = 0; i < count; i++)
        if (requests[i].kind == wu_store_request) return true;
    return false;
}

static bool command(wu_play *play, const char *line) {
    wu_buffer reply = {0};
    bool well = wu_play_command(play, line, &reply) && wu_play_step(play, &(wu_input){0});
    free(reply.bytes);
    return well;
}

static bool is_untroubled(const wu_problems *problems) {
    for (int i = 0; i < problems->count; i++)
        if (!wu_equal(problems->items[i].id, "save-recovered")) return false;
    return true;
}

// Reports the number of the save that it has found to be whole, and then of each that it has
// written. With no thread, a save is written by the end of its tick.
static void play_until_killed(int reports, uint64_t seed) {
    wu_play play;
    wu_play_desc desc = {
        {SOURCE_FOLDER "/tests/killed", .seed = seed}, .save_folder = "saves", .ticks = -1};
    bool well = wu_play_open(&play, &desc, &test_problems) && command(&play, "game:load()") &&
                command(&play, "game.blackboard.audited = nil world.find('player'):send('go')");
    for (bool was_audited = false; well && is_untroubled(&test_problems);) {
        well = wu_play_step(&play, &(wu_input){0});
        wu_script_report(play.game->world, &test_problems, NULL);
        int saves = value_of(&play, "saves");
        if (well && (was_audited ? has_saved(&play) : value_of(&play, "audited") > 0))
            well = write(reports, &saves, sizeof saves) == sizeof saves;
        was_audited = value_of(&play, "audited") > 0;
    }
    wu_problems_print(&test_problems, stderr);
    _exit(1);
}

// The slot must have one of these saves.
typedef struct {
    int oldest, newest;
} span;

static bool hear_report(int reports, span *possible) {
    int saves;
    if (read(reports, &saves, sizeof saves) != sizeof saves) return false;
    assert_in_range(saves, possible->oldest, possible->newest);
    *possible = (span){saves, saves + 1};
    return true;
}

static void run_and_kill(wu_random *random, int reports_awaited, span *possible) {
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        close(ends[0]);
        alarm(60); // one that never reports must not hang the test
        play_until_killed(ends[1], wu_random_next(random));
    }
    close(ends[1]);
    for (int i = 0; i < reports_awaited; i++) assert_true(hear_report(ends[0], possible));
    long delay = (long)wu_random_below(random, LONGEST_DELAY_IN_MICROSECONDS);
    nanosleep(&(struct timespec){.tv_nsec = delay * 1000}, NULL);
    kill(child, SIGKILL);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    while (hear_report(ends[0], possible)) continue;
    close(ends[0]);
}

// Each run first audits what the one before has left. Now and then, that is the previous save.
static void the_world_always_opens_as_of_one_save(void **state) {
    wu_random random = {.seed = 12};
    span possible = {0, 0};
    int previous_saves = 0;
    for (int kills = 0; kills <= KILLS; kills++) {
        run_and_kill(&random, 1 + (int)wu_random_below(&random, 2), &possible);
        if (kills % 10 != 5 || !wu_is_file(SAVE_FILE) || !wu_is_file(SAVE_FILE ".previous"))
            continue;
        put_file(SAVE_FILE, "{");
        possible = (span){(int)wu_max(possible.oldest - 1, 1), possible.newest - 1};
        previous_saves++;
    }
    assert_true(possible.oldest > KILLS / 4);
    assert_true(previous_saves > 5);
}

static double read_clock(void) {
    static double now;
    return now += 0.01;
}

static void play_for(wu_play *play, int ticks) {
    for (int i = 0; i < ticks && wu_play_step(play, &(wu_input){0}); i++) continue;
    wu_script_report(play->game->world, &test_problems, NULL);
    assert_no_problems();
}

static void go_on_with(wu_play *play, wu_play_desc desc) {
    desc.game.path = SOURCE_FOLDER "/tests/killed";
    desc.ticks = -1;
    assert_true(wu_play_open(play, &desc, &test_problems));
    if (!desc.replay)
        assert_true(command(play, "game:load()") &&
                    command(play, "world.find('player'):send('go')"));
    play_for(play, 25);
}

static void a_run_in_a_stored_world_rewinds_and_replays_without_it(void **state) {
    wu_play play;
    go_on_with(&play, (wu_play_desc){.save_folder = "saves"});
    wu_play_close(&play);

    go_on_with(&play,
               (wu_play_desc){.save_folder = "saves", .record = "run.replay", .clock = read_clock});
    uint64_t hash = wu_game_hash(play.game);
    int64_t end = play.journal.length;
    wu_play_seek(&play, 0);
    wu_play_seek(&play, end);
    assert_int_equal(wu_game_hash(play.game), hash);
    assert_true(wu_play_save(&play));
    wu_play_close(&play);

    go_on_with(&play, (wu_play_desc){.replay = "run.replay", .paranoid = true});
    play_for(&play, 5);
    assert_true(json_object_size(play.replay.header.chunks) > 5);
    assert_int_equal(wu_game_hash(play.game), hash);
    wu_play_close(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_world_always_opens_as_of_one_save),
        TEST(a_run_in_a_stored_world_rewinds_and_replays_without_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
