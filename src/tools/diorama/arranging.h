// Edits of a diorama's draft that keep to its kit's convention. Each leaves the diorama up to date.
//
// A `step` is the size of the grid in metres. With 0, pieces go by their kit's cells and props by
// quarters of a metre. A piece that a finer step takes off the kit's grid is marked "free".
#ifndef WU_TOOLS_DIORAMA_ARRANGING_H
#define WU_TOOLS_DIORAMA_ARRANGING_H

#include "tools/diorama/diorama.h"

// Release it with free(numbers.items).
typedef WU_ARRAY(wu_exhibit_number) wu_exhibit_numbers;

wu_box wu_bounds_of_exhibits(const wu_diorama *diorama, const wu_exhibit_numbers *numbers);
// A corner of a cell. In an assembly that is not the origin, which is the middle of its cells.
wu_vec wu_grid_origin(const wu_diorama *diorama);
// The least move along each axis.
wu_vec wu_step_of_exhibits(const wu_diorama *diorama, const wu_exhibit_numbers *numbers,
                           wu_fixed step);
// The place nearest to `near` for an exhibit that was read at the origin.
wu_vec wu_place_for_exhibit(const wu_diorama *diorama, const wu_exhibit *exhibit, wu_vec near,
                            wu_fixed step);

// A prop whose back is at its pivot is meant for a wall: a bookcase leans, and a sconce hangs.
typedef enum { WU_STANDS, WU_LEANS, WU_HANGS } wu_mounting;

// Of one that is at the origin, and not turned.
wu_mounting wu_mounting_of(const wu_exhibit *exhibit);
// Moves `place` along the surface that it is on, to a step, and gives the turn that faces away from
// that surface. False, with nothing changed, if it is no wall.
bool wu_place_on_wall(wu_point normal, wu_fixed step, wu_vec *place, int *degrees);

void wu_move_exhibits(wu_diorama *diorama, const wu_exhibit_numbers *numbers, wu_vec by);
// About their middle. False, with nothing changed, if one may not turn by that angle.
bool wu_turn_exhibits(wu_diorama *diorama, const wu_exhibit_numbers *numbers, int degrees);
// Of those in "pieces". NULL or "" is none.
void wu_put_in_layer(wu_diorama *diorama, const wu_exhibit_numbers *numbers, const char *layer);
void wu_remove_exhibits(wu_diorama *diorama, const wu_exhibit_numbers *numbers);

// A new list of placements, in their long forms.
json_t *wu_copy_exhibits(const wu_diorama *diorama, const wu_exhibit_numbers *numbers);
void wu_shift_placement(json_t *placement, wu_vec by);
int wu_list_for_placement(const wu_diorama *diorama, const json_t *placement);
// Adds copies of the objects in a list, moved, with fresh ids.
wu_exhibit_numbers wu_insert_placements(wu_diorama *diorama, const json_t *placements, wu_vec by);
// The same for one. Where it would flicker against another slab it takes that one's place, and a
// fill is split around it.
wu_exhibit_numbers wu_lay_placement(wu_diorama *diorama, json_t *placement);

// Moves them into a new piece of the kit, and places that. In place of a kit that cannot be edited,
// the draft gets one of the game's own that extends it. Returns why not, or NULL. The diorama needs
// a new project afterwards.
const char *wu_make_assembly(wu_diorama *diorama, const wu_exhibit_numbers *numbers,
                             const char *name);

// ---- Of the piece that a kit's diorama shows

// NULL if the kit has no such piece.
const wu_kit_piece *wu_shown_piece(const wu_diorama *diorama);
// A new list: those that the draft states, or else the ones that it has now.
json_t *wu_boxes_of_shown_piece(const wu_diorama *diorama);
// Takes over the list.
void wu_set_boxes_of_shown_piece(wu_diorama *diorama, json_t *boxes);
// Its stated boxes stay where they are on the model.
void wu_move_pivot(wu_diorama *diorama, wu_vec by);
// Copies an inherited assembly's "pieces" into the draft, so that they can be edited.
void wu_own_assembly(wu_diorama *diorama);

#endif
