// A listing turns part of the world into rows of named values, for a list on the screen or for Lua:
// the inventory, the quests, the save slots. Whatever shows one knows nothing else about it.
#ifndef WINDUP_LISTINGS_H
#define WINDUP_LISTINGS_H

#include "windup/world.h"

typedef struct wu_listed wu_listed;

typedef struct {
    const char *name, *help;
    const wu_component *watched; // the rows can change only when this does, on the owner
    void (*list)(const wu_world *world, wu_entity owner, wu_listed *rows);
    const char *values; // optional: a row's names, as "name count", for `check` to find slips by
} wu_listing;

// It is not copied, so make it static.
void wu_add_listing(wu_registry *registry, const wu_listing *listing);

// Each row starts with its "key", by which it is told from the others from one time to the next.
void wu_list_row(wu_listed *rows, const char *key);
void wu_list_text(wu_listed *rows, const char *name, const char *text);
void wu_list_number(wu_listed *rows, const char *name, double number);
void wu_list_flag(wu_listed *rows, const char *name, bool truth);

#endif
