// What the engine itself needs of a game, beyond the public windup/game.h.
#ifndef WU_PLAY_GAME_H
#define WU_PLAY_GAME_H

#include "play/project.h"
#include "windup/game.h"
#include "world/state.h"

struct wu_game {
    wu_project project;
    wu_world *world;
    bool is_bare_map, debug;
    wu_name path;                       // as it was given, for messages
    const char *stored;                 // what the desc gave, or NULL
    struct wu_shelf *shelf, *own_shelf; // the desc's, or else its own
    const wu_step_observer *observer;   // or NULL
    wu_entity tidied_in;                // the scene in which unused assets were last freed
    wu_snapshot spares[2];              // for stepping twice, kept so that no tick allocates them
};

// Enters a scene between two ticks, after loading it if need be. False if the world has failed.
bool wu_game_enter(wu_game *game, const wu_asset *scene, wu_problems *problems);

// wu_game_step is these three. The first runs the tick. The second loads and enters the scene that
// it leads to, if any. The third frees the assets that are unused, if the scene is another than
// when it last did.
void wu_game_begin_step(wu_game *game, const wu_input *input);
bool wu_game_end_step(wu_game *game, wu_problems *problems);
void wu_game_tidy(wu_game *game);
// Between the first two: the scene that the second would have to load, or NULL.
const wu_asset *wu_game_awaits(const wu_game *game);

// Makes the world and enters the scene, once the project has its settings.
bool wu_game_start(wu_game *game, const wu_asset *scene, uint64_t seed, wu_problems *problems);

// A world that has the game's own entity but no scene yet. It succeeds `after`, if that is not
// NULL, and is the caller's to close.
wu_world *wu_game_new_world(wu_game *game, uint64_t seed, const wu_world *after,
                            wu_problems *problems);
// False, after saying why, if its world has failed.
bool wu_game_is_well(const wu_game *game, wu_problems *problems);

// Carries out an order of a replay (see replay.h). False if `reply` is an error.
bool wu_game_obey(wu_game *game, const char *line, wu_buffer *reply);

// The whole state: "tick", "hash", "scene" and "entities".
json_t *wu_game_dump(const wu_game *game);

// Like wu_game_step, but it steps, goes back, and steps again. If the two differ, some state lies
// outside the world, and the error names the first entity and field that show it.
bool wu_game_step_twice(wu_game *game, const wu_input *input, wu_problems *problems);

#endif
