// The ledger holds the records (see records.h) of persistent entities, by their home and their key.
// A home is a scene's path, or "game". It is a component of the game entity, from its first entry.
#ifndef WU_LOGIC_LEDGER_H
#define WU_LOGIC_LEDGER_H

#include "data/kind.h"
#include "world/world.h"

extern const wu_component wu_ledger_component;

// NULL if there is none; else the caller's.
json_t *wu_ledger_entry(const wu_world *world, const char *home, const char *key);
bool wu_has_ledger_entry(const wu_world *world, const char *home, const char *key);
// Takes over `entry`. NULL, or an empty list or object, takes the entry out.
void wu_set_ledger_entry(wu_world *world, const char *home, const char *key, json_t *entry);
// Takes out all of one home's.
void wu_clear_ledger_home(wu_world *world, const char *home);

// All of it, as {home: {key: entry}}; and adding such an object's entries.
json_t *wu_ledger_json(const wu_world *world);
void wu_fill_ledger(wu_world *world, json_t *homes);

// For a world that has no ledger yet.
void wu_copy_ledger(wu_world *world, const wu_world *from);

// Puts a copy of `text`, or NULL, in place of a text that lies in the world.
void wu_set_world_text(wu_world *world, char **place, const char *text);
// The same for JSON, on one line.
void wu_set_world_json(wu_world *world, char **place, const json_t *json);

#endif
