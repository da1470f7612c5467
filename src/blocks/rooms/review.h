// What `check` looks for in a plan.
#ifndef WU_BLOCKS_ROOMS_REVIEW_H
#define WU_BLOCKS_ROOMS_REVIEW_H

#include "blocks/rooms/plan.h"

// "[1, 0, 2.5]"
const char *wu_spell_place(wu_arena *arena, wu_vec place);
// "from [0, 0, 0] to [2, 3, 0]"
const char *wu_spell_box(wu_arena *arena, wu_box box);

// Is told of the parts of one side of a box that nothing closes, in the file's coordinates.
typedef void wu_gap_visitor(void *context, const wu_room_box *box, wu_side side, wu_list parts);
void wu_visit_gaps(const wu_room_file *room, wu_gap_visitor *visit, void *context);

// Reports each side of a room that is neither solid, nor an access, nor open to the sky.
void wu_review_gaps(const wu_room_file *room, wu_problems *problems);

#endif
