// What the files of a diorama share.
#ifndef WU_TOOLS_DIORAMA_INSIDE_H
#define WU_TOOLS_DIORAMA_INSIDE_H

#include "tools/diorama/diorama.h"

// An exhibit while it is put together. Zeroed, it is empty.
typedef struct {
    WU_ARRAY(wu_prop) props;
    WU_ARRAY(wu_ornament) ornaments;
    WU_ARRAY(wu_standee) standees;
    WU_ARRAY(wu_piece) boxes;
} wu_exhibit_parts;

// Each list may be empty. `markers` are wu_placement.
void wu_add_exhibit_parts(wu_diorama *diorama, wu_exhibit_parts *parts, wu_site site, wu_list props,
                          wu_list ornaments, wu_list markers);
// Frees the parts.
wu_exhibit *wu_finish_exhibit(wu_exhibit_parts *parts, wu_vec at, int layer);
// The piece by itself; without what its "pieces" place, if the draft lists those.
wu_exhibit *wu_exhibit_of_piece(wu_diorama *diorama, const wu_kit_piece *piece);

// Whether it should keep to the kit's grid, and does not.
bool wu_is_off_grid(const wu_diorama *diorama, const wu_exhibit *exhibit);

void wu_empty_exhibits(wu_diorama *diorama, int list);
// Reads all of the draft but its lists, and makes the backdrop of that. Keeps what there was if it
// has errors.
void wu_read_backdrop(wu_diorama *diorama);
void wu_find_plan(wu_diorama *diorama, wu_paths files);

#endif
