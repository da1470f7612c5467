// The loading screen is a little game of its own: one prefab, in a world, a registry and a
// catalogue that the real game never sees. So it can move and run scripts while a worker has the
// real ones, and nothing that it does can reach a hash or a replay.
#ifndef WU_PLAY_LOADING_SCREEN_H
#define WU_PLAY_LOADING_SCREEN_H

#include "play/game.h"
#include "world/draw_list.h"

#define WU_STOCK_LOADING_SCREEN "stock/loading.prefab.json"
// On the blackboard of its game entity: from 0 to 1, and the same in whole hundredths.
#define WU_PROGRESS_KEY "progress"
#define WU_PERCENT_KEY "percent"

typedef struct {
    const char *folder, *prefab; // no prefab: the game has no loading screen
    void (*add_blocks)(wu_registry *registry);
    json_t *looks;    // components for its game entity
    wu_bytes archive; // if the game's is in memory
    wu_game *game;    // once it is open, and until it fails
    wu_problems problems;
} wu_loading_screen;

// Notes all that it needs of the real game, which the other functions do not touch.
wu_loading_screen wu_plan_loading_screen(const wu_game *game,
                                         void (*add_blocks)(wu_registry *registry));
// Reads its files. It may run on any thread.
void wu_open_loading_screen(wu_loading_screen *screen);
void wu_step_loading_screen(wu_loading_screen *screen, double progress);
// Passes on its problems, as warnings: the game can do without it.
void wu_close_loading_screen(wu_loading_screen *screen, wu_problems *problems);

#endif
