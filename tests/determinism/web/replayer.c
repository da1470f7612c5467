// Plays a replay and records it again, with hashes: `windup run --headless` with no SDL under it.
#include "play/play.h"

int main(int count, char **arguments) {
    if (count != 4) {
        fputs("usage: replayer GAME REPLAY RECORDING\n", stderr);
        return 2;
    }
    wu_play_desc desc = {
        .game = {.path = arguments[1]},
        .replay = arguments[2],
        .record = arguments[3],
        .ticks = -1,
    };
    wu_problems problems = {0};
    wu_play play;
    if (wu_play_open(&play, &desc, &problems)) {
        while (wu_play_step(&play, &(wu_input){0})) continue;
        wu_play_save(&play);
    }
    wu_play_close(&play);
    wu_problems_print(&problems, stderr);
    int status = problems.errors != 0;
    wu_problems_free(&problems);
    return status;
}
