// Going back in a run: when snapshots are taken, and how a tick is reached from one. The clock only
// decides how long that takes, never where it leads.
#include "play/play.h"

#include "script/script.h"

#include <math.h>
#include <stdlib.h>

// Seconds of simulation between snapshots: in play, and close before a tick that is sought.
static const double usual_spacing = 0.03, closest_spacing = 0.002;
// However large the world is, snapshots cost no more than this share of the simulation.
static const double largest_share = 0.25;

static bool is_due(const wu_play *play, double spacing) {
    return play->work >= fmax(spacing, play->snapshot_cost / largest_share);
}

static void take_snapshot(wu_play *play) {
    double start = play->desc.clock();
    wu_history_add(&play->history, play->game->world, play->asides_passed, play->work);
    // One that the system interrupted should not hold back the next.
    double cost = play->desc.clock() - start;
    play->snapshot_cost = play->snapshot_cost > 0 ? fmin(cost, play->snapshot_cost * 1.25) : cost;
    play->work = 0;
}

void wu_play_remember(wu_play *play) {
    if (play->desc.clock && (!play->history.moments.count || is_due(play, usual_spacing)))
        take_snapshot(play);
}

int64_t wu_play_earliest(const wu_play *play) {
    return play->history.moments.count ? play->history.moments.items[0].tick
                                       : wu_tick(play->game->world);
}

static void pass_asides(wu_play *play, bool lines_too) {
    for (; play->asides_passed < play->journal.asides.count; play->asides_passed++) {
        const wu_aside *aside = &play->journal.asides.items[play->asides_passed];
        if (aside->tick > wu_tick(play->game->world) || (aside->line && !lines_too)) return;
        const char *order = aside->line ? wu_replay_order(aside->line) : NULL;
        wu_buffer reply = {0};
        if (order) wu_game_obey(play->game, order, &reply);
        free(reply.bytes);
    }
}

void wu_play_pass_orders(wu_play *play) {
    pass_asides(play, true);
}

// Snapshots are left at half of the way, then at half of the rest, and so on. The next seek is
// likely to be for a little earlier, and then has little to do.
static void simulate_until(wu_play *play, int64_t target) {
    wu_problems heard_before = {0};
    wu_world *world = play->game->world;
    for (int64_t from = wu_tick(world), tick = from; tick < target; tick++) {
        if (tick - from >= target - tick && is_due(play, closest_spacing)) {
            take_snapshot(play);
            from = tick;
        }
        double start = play->desc.clock();
        pass_asides(play, true);
        wu_game_step(play->game, wu_journal_at(&play->journal, tick), &heard_before);
        pass_asides(play, false);
        play->work += play->desc.clock() - start;
    }
    wu_script_report(world, &heard_before, NULL);
    wu_problems_free(&heard_before);
}

void wu_play_seek(wu_play *play, int64_t tick) {
    if (!play->history.moments.count) return;
    tick = wu_clamp(tick, wu_play_earliest(play), play->journal.length);
    play->asides_passed = wu_history_restore(&play->history, play->game->world, tick)->bookmark;
    play->work = 0;
    simulate_until(play, tick);
    play->failed = wu_world_failure(play->game->world) != NULL;
    play->replay_is_astray = true;
}
