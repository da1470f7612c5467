// Saves, the profile and the settings, as the simulation sees them. docs/saves.md is the manual.
//
// What is stored is read once, as the run opens, and from then on lies in the world. `save` makes a
// text there and asks for it to be written; `load` reads the world's copy. So a replay, a test or a
// rewind needs no disk. Only a failed write comes back, as an answer.
#ifndef WU_BLOCKS_SAVES_SAVES_H
#define WU_BLOCKS_SAVES_SAVES_H

#include "logic/prefab.h"

#define WU_SAVE_SUFFIX ".save.json"
#define WU_PROFILE_FILE "profile.json"
#define WU_PREFERENCES_FILE "settings.json"

enum { WU_LONGEST_SLOT = 32, WU_STORED_NAME_SIZE = 48 };

// The "saves" of game.json.
typedef struct {
    wu_name id, player;
    int32_t version;
    const wu_asset *migrations;
    wu_list slots, summary, profile, settings; // of names
} wu_save_plan;

extern const wu_type wu_save_plan_type;

// For `check`: reports migrations that could not run, before a player's save needs them.
void wu_review_migrations(const wu_save_plan *plan, wu_registry *registry, wu_problems *problems);

// Small letters, digits, "-" and "_", so that it is a file's name on any system.
bool wu_is_slot_name(const char *name, size_t length);

// What it points to must outlive the world.
typedef struct {
    const wu_save_plan *plan;
    const wu_prefab *game;
    const wu_asset *first_scene;
    // A JSON object of the files' contents by name, oldest first; or NULL. One may have a
    // "problem", which is the name of a wu_store_outcome.
    const char *stored;
    struct wu_shelf *shelf; // for chunks of land; or NULL
} wu_saves_desc;

// Gives a new world's game entity its components, settings and profile, and builds it. If the world
// succeeds another, what is stored comes from that one.
void wu_set_up_game(wu_world *world, const wu_saves_desc *desc, const wu_world *after);
// Once the first scene is there: raises an event for each file that was damaged.
void wu_announce_stored(wu_world *world);

// Before a tick: a game that has quit, but is stepped all the same, starts again.
void wu_begin_saves_tick(wu_world *world);
// The scene that wu_end_saves_tick is likely to go to, so that it can be loaded ahead; or NULL.
const wu_asset *wu_saves_destination(const wu_world *world);
// After a tick and its change of scene: saves, and then loads.
void wu_end_saves_tick(wu_world *world);

// Whether a save to a slot has been asked for, and is not made yet.
bool wu_save_waits(const wu_world *world);
// The same, and the answer "closing" has not yet told the player so.
bool wu_save_waits_untold(const wu_world *world);

// As the action `new_game` does.
void wu_ask_for_new_game(wu_world *world, const wu_asset *scene);

// Requests. The first holds a file's name, which is to be written; or deleted, if it has no text.
extern const char wu_store_request[], wu_quit_request[];

// NULL if there is none.
const char *wu_stored_text(const wu_world *world, const char *name);
// Whether the run has depended on more of that file than its summary.
bool wu_stored_was_loaded(const wu_world *world, const char *name);
// For the profile or the settings: the content, if it has changed since it was last stored.
json_t *wu_unstored_preferences(const wu_world *world, const char *name);

#endif
