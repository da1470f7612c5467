// The rows of a listing, as those that show them see them.
#ifndef WU_LOGIC_LISTINGS_H
#define WU_LOGIC_LISTINGS_H

#include "logic/blackboard.h"
#include "windup/listings.h"

// For wu_declare: the values that a game's files add to rows, such as an item's price.
#define WU_ROW_VALUE_NAMES "row value"

// Zeroed but for the registry, it is empty.
struct wu_listed {
    wu_registry *registry;
    WU_ARRAY(wu_memo) values;
    WU_ARRAY(int) starts; // of each row, in `values`
};

// Whether the name is "key", or among a listing's `values`.
bool wu_is_row_value(const char *values, const char *name);
// For `check`: a name that must be one of those, or one that the game's files add.
void wu_mention_row_value(wu_registry *registry, const char *values, wu_name name, wu_place place);

void wu_listed_free(wu_listed *rows);

#endif
