// Reads what a game has put on its blackboard, and spells actions that put things there.
#ifndef WU_TESTS_LOGIC_H
#define WU_TESTS_LOGIC_H

#include "support/play.h"

#include "logic/blackboard.h"

#define COUNT(name) "{'do': 'count', 'name': '" name "'}"
// Appends a digit to the counter "trace", which shows the order in which things ran.
#define TRACE(digit) "{'do': 'count', 'name': 'trace', 'times': 10, 'by': " #digit "}"
#define HELD(action) "{'is': 'held', 'action': '" action "'}"

static inline wu_value value_of(wu_entity entity, const char *name) {
    return wu_recall(world, entity, wu_interned(wu_world_registry(world), name));
}

static inline int64_t counter(const char *name) {
    return (int64_t)wu_value_as_number(value_of(wu_game_entity(world), name));
}

static inline bool exists(const char *name) {
    return wu_alive(world, wu_find(world, name));
}

#endif
