// A rule says "on this event, or when this becomes true, do that". An entity's rules hear its own
// events; the scene's and the game's hear everyone's.
#ifndef WU_LOGIC_RULES_H
#define WU_LOGIC_RULES_H

#include "logic/actions.h"

// A list of rules that, when read, comes after those that are inherited.
extern const wu_type wu_rules_type;

void wu_add_rules(wu_registry *registry);
void wu_give_rules(wu_world *world, wu_entity entity, wu_list rules);

// Answers the events that wait, as each tick does.
void wu_follow_rules(wu_world *world);

// Has a layer above this one hear every event, after the rules and machines. There is only one.
typedef void wu_listener(wu_world *world, const wu_event *event);
void wu_listen(wu_world *world, wu_listener *listener);
// One more, which hears each event before any rule can despawn its parties.
void wu_listen_first(wu_world *world, wu_listener *listener);

#endif
