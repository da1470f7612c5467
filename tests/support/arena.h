// For the tests of combat, steering and effects.
#ifndef WU_TESTS_ARENA_H
#define WU_TESTS_ARENA_H

#include "support/level.h"

#include "play/game.h"
#include "windup/combat.h"

// An entity with further keys, such as rules.
#define ACTOR(name, x, y, components, keys)                                                        \
    "{'name':'" name "','at':[" #x "," #y "],'components':{" components "}," keys "}"
#define BUILD(actions) "'build':[" actions "]"
#define ON(event, actions) "'rules':[{'on':'" event "','run':[" actions "]}]"
#define ON_PRESS(action, actions)                                                                  \
    "'rules':[{'when':{'is':'pressed','action':'" action "'},'run':[" actions "]}]"
// Keys that run actions in every tick from the first, as a machine's state would.
#define EVERY_TICK(actions)                                                                        \
    "'build':[{'do':'send','event':'again'}]," ON(                                                 \
        "again", actions ",{'do':'wait','seconds':0},{'do':'send','event':'again'}")

// A scene seen from above.
#define FIELD(rows, ...) LEVEL_WITH_GRAVITY("0", rows, __VA_ARGS__)

static inline bool exists(const char *name) {
    return wu_alive(world, wu_find(world, name));
}

static inline double health_of(const char *name) {
    return wu_to_double(((const wu_health *)component_of(name, &wu_health_component))->current);
}

// Steps with nothing held, and fails if any state lies outside the world.
static inline void play_twice(int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        wu_game_step_twice(game, &(wu_input){0}, &test_problems);
    assert_no_problems();
}

#endif
