// A game, opened from its folder and stepped one tick at a time. It needs no window, clock or
// device: the same seed and the same inputs give the same hashes on every machine.
#ifndef WINDUP_GAME_H
#define WINDUP_GAME_H

#include "windup/problems.h"
#include "windup/world.h"

typedef struct wu_game wu_game;

typedef struct {
    // A game's folder, its game.json, or a file that ends in its archive; or a map, which is played
    // with the stock hero.
    const char *path;
    const char *scene; // start here instead of at the game's first scene
    uint64_t seed;
    bool top_down; // a bare map is seen from above
    // Registers more than the stock blocks. Pass or call wu_add_importers to read Tiled maps.
    void (*add_blocks)(wu_registry *registry);
    bool debug;                       // the "debug" condition holds
    wu_place scene_named_at;          // for a message, if `scene` comes from a file
    const struct json_t *scene_stamp; // optional: the renames that were known when it was named
    // Optional: gives the saves, the profile and the settings, as one JSON object by file name. The
    // text must outlive the game.
    const char *(*stored)(void *context, const wu_game *game);
    void *stored_context;
    // Optional: texts by path that stand in for the folder's files; null for one that is deleted.
    const struct json_t *drafts;
    // Optional: a cooked game in memory, which must outlive the game. `path` is then for messages.
    const void *archive;
    size_t archive_size;
    // For development: a folder's broken data gets stand-ins and warnings, instead of errors.
    bool substitutes;
    // Optional: where changed chunks of land go, if that is to outlive the game.
    struct wu_shelf *shelf;
} wu_game_desc;

wu_game *wu_game_open(const wu_game_desc *desc, wu_problems *problems);
void wu_game_close(wu_game *game);

// One sixtieth of a second. After it has returned false, the game can only be read and closed.
bool wu_game_step(wu_game *game, const wu_input *input, wu_problems *problems);

wu_world *wu_game_world(const wu_game *game);
uint64_t wu_game_hash(const wu_game *game);
// The index of a named action in `wu_input`, or -1.
int wu_game_action(const wu_game *game, const char *name);

void wu_add_importers(wu_registry *registry);

// The whole `windup` program, with your blocks in every command. Return its result from main. It is
// the one function of the library that prints.
int wu_main(int count, char **words, void (*add_blocks)(wu_registry *registry));

#endif
