// Values that a game keeps by name: on the game entity for its whole run, on the scene, or on any
// other entity. Counters are its numbers and flags are its bools; a name never set holds nothing.
#ifndef WU_LOGIC_BLACKBOARD_H
#define WU_LOGIC_BLACKBOARD_H

#include "world/world.h"

typedef enum { WU_NOTHING, WU_BOOL, WU_NUMBER, WU_TEXT, WU_ENTITY } wu_value_sort;

typedef struct {
    wu_value_sort sort;
    union {
        bool truth;
        double number;
        wu_name text; // interned; NULL is the empty text
        wu_entity entity;
    };
} wu_value;

typedef struct {
    wu_name name;
    wu_value value;
} wu_memo;

// While `capacity` is 0 the items are a file's, and are copied into the world before any change.
typedef WU_ARRAY(wu_memo) wu_blackboard;

extern const wu_component wu_blackboard_component;

// In JSON: null, true, false, a number, text, or {"entity": its number} in a dump.
extern const wu_type wu_value_type;
// The name of a value, in a field that sets it and in one that reads it.
extern const wu_type wu_key_declaration_type, wu_key_mention_type;

void wu_add_blackboard(wu_registry *registry);

// All functions that are given a world take a flag's former names too.
wu_value wu_recall(const wu_world *world, wu_entity entity, wu_name name);
// Lets an entity see the values of another, as a child sees its parent's. Nobody ends that.
void wu_share_values(wu_world *world, wu_entity entity, wu_entity giver);
// Whose values an entity sees after its own, or nobody. Follow at most WU_MOST_GIVERS of these.
wu_entity wu_giver_of(const wu_world *world, wu_entity entity);
enum { WU_MOST_GIVERS = 32 };
// The entity, or else its nearest giver, that holds this value; or else the game.
wu_entity wu_keeper_of(const wu_world *world, wu_entity entity, wu_name name);
// That one's value.
wu_value wu_recall_nearest(const wu_world *world, wu_entity entity, wu_name name);
// Adds the blackboard if need be. Remembering nothing forgets the name.
void wu_remember(wu_world *world, wu_entity entity, wu_name name, wu_value value);
// NULL if the blackboard, which may be NULL too, holds nothing by that name.
const wu_value *wu_value_on(const wu_blackboard *board, wu_name name);

// True is 1; all else that is no number is 0.
double wu_value_as_number(wu_value value);
// False for nothing, false, 0, the empty text, and an entity that is gone.
bool wu_value_is_set(const wu_world *world, wu_value value);
bool wu_values_are_equal(wu_value a, wu_value b);
// The same, but two names that one asset has had agree too.
bool wu_values_agree(const wu_world *world, wu_value a, wu_value b);
// As a player should read it; nothing shows as 0. The text may lie in `scratch`.
const char *wu_show_value(const wu_world *world, wu_value value, char scratch[static 32]);

#endif
