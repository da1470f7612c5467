// Numbers that a game keeps by name: on the game entity for its whole run, on the scene, or on any
// other entity. One that was never set is 0, and a flag is a counter that is not 0.
#ifndef WU_LOGIC_COUNTERS_H
#define WU_LOGIC_COUNTERS_H

#include "world/world.h"

void wu_add_counters(wu_registry *registry);

extern const wu_type wu_counter_declaration_type, wu_counter_mention_type;

wu_fixed wu_counter(const wu_world *world, wu_entity entity, wu_name name);
void wu_set_counter(wu_world *world, wu_entity entity, wu_name name, wu_fixed value);

#endif
