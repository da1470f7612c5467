// An order that sets fields of a living entity, as a line of a replay:
//
//     set "player" {"health": {"max": 9}}
#ifndef WU_PLAY_TWEAK_H
#define WU_PLAY_TWEAK_H

#include "play/play.h"

// Lays `change` over one of the entity's components between two ticks, and records that. False if
// `reply` is an error.
bool wu_play_tweak(wu_play *play, wu_entity entity, const char *component, const json_t *change,
                   wu_buffer *reply);

// Carries out what follows the word "set".
bool wu_obey_tweak(wu_world *world, const char *line, wu_problems *problems);

// The living entity that a dump gives this number, or nobody.
wu_entity wu_entity_numbered(const wu_world *world, uint32_t number);

#endif
