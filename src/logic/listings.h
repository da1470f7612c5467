// A listing turns part of the world into rows of named values, for a list on the screen or for Lua:
// the inventory, the quests, the save slots. Whatever shows one knows nothing else about it.
#ifndef WU_LOGIC_LISTINGS_H
#define WU_LOGIC_LISTINGS_H

#include "logic/blackboard.h"

// Zeroed but for the registry, it is empty.
typedef struct {
    wu_registry *registry;
    WU_ARRAY(wu_memo) values;
    WU_ARRAY(int) starts; // of each row, in `values`
} wu_listed;

typedef struct {
    const char *name, *help;     // the help names the values of a row
    const wu_component *watched; // the rows can change only when this does, on the owner
    void (*list)(const wu_world *world, wu_entity owner, wu_listed *rows);
} wu_listing;

static inline void wu_add_listing(wu_registry *registry, const wu_listing *listing) {
    wu_register(registry, "listing", listing->name, listing);
}

// Each row starts with its "key", by which it is told from the others from one time to the next.
void wu_list_row(wu_listed *rows, const char *key);
void wu_list_text(wu_listed *rows, const char *name, const char *text);
void wu_list_number(wu_listed *rows, const char *name, double number);
void wu_list_flag(wu_listed *rows, const char *name, bool truth);
void wu_listed_free(wu_listed *rows);

#endif
