// A list keeps one child for each row of a listing, or of those that a script gives it.
#ifndef WU_BLOCKS_UI_LIST_H
#define WU_BLOCKS_UI_LIST_H

#include "blocks/ui/changes.h"
#include "logic/listings.h"

// For a `wu_name`: one of the registered listings.
extern const wu_type wu_listing_name_type;

// None if there is no such listing. Release them with wu_listed_free.
wu_listed wu_rows_from(const wu_world *world, const char *listing, wu_entity owner);
// Its first value is its key. It lies in `rows`.
wu_blackboard wu_row_at(const wu_listed *rows, int index);

// Of the row that a widget is or lies in; else NULL.
wu_name wu_row_key(const wu_world *world, wu_entity entity);

// Fills the lists that are new, and those that the changes, which may be NULL, concern.
void wu_fill_lists(wu_world *world, const wu_changes *changes);
// Has each list note which row has the focus, and show that one's details.
void wu_show_details(wu_world *world);

#endif
