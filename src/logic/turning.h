// Turning an entity about y before it is spawned. Fields say for themselves how they turn.
#ifndef WU_LOGIC_TURNING_H
#define WU_LOGIC_TURNING_H

#include "logic/prefab.h"

// The nearest number of quarter turns, from 0 to 3.
int wu_quarters_in(wu_fixed degrees);
bool wu_is_square_turn(wu_fixed degrees);

// A component for which it may turn only by quarter turns, or NULL.
const wu_component *wu_square_part_of(const wu_prefab *prefab);

// Adds to its orientation. Sizes and sides go by the nearest quarter turn.
void wu_turn_prefab(wu_reader *reader, wu_prefab *prefab, wu_fixed degrees);

// The `check` of a wu_placement, which also carries out its "turn".
void wu_finish_placement(wu_reader *reader, const wu_node *node, void *placement);

#endif
