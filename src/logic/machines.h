// The `machines` component: an entity's state machines, each in a slot with a name.
//
// In each tick a machine takes at most one transition that needs no event, and then runs the tick
// actions of the state that it is in. Events reach it later in the tick, along with the rules.
#ifndef WU_LOGIC_MACHINES_H
#define WU_LOGIC_MACHINES_H

#include "logic/machine.h"

enum { WU_MOST_MACHINES = 8, WU_NOT_ENTERED = -1, WU_NO_STATE = -1 };

// What a prefab's entities share.
typedef struct {
    wu_name name;
    const wu_machine *machine;
} wu_machine_slot;

typedef struct {
    int16_t state, next; // `next` is where it has been sent from outside, or WU_NO_STATE
    int32_t ticks;       // spent in the state, or WU_NOT_ENTERED
    uint32_t visit;      // differs for each stay in a state, so that its waits can tell
    int16_t left, way;   // for tools: the state before, and the transition's number, or 0 for none
} wu_machine_run;

typedef struct {
    const wu_machine_slot *slots;
    int count;
    wu_machine_run runs[WU_MOST_MACHINES];
} wu_machines;

extern const wu_component wu_machines_component;
extern const wu_type wu_slot_mention_type;
extern const char wu_state_entered_event[];

void wu_add_machines(wu_registry *registry);

// Does now what the machines would do first at their next turn.
void wu_enter_first_states(wu_world *world, wu_entity entity);

// Offers an event to the entity's machines.
void wu_machines_hear(wu_world *world, wu_entity entity, const wu_event *event);

// In these two, a NULL slot stands for any of the entity's machines that has such a state.
bool wu_is_in_state(const wu_world *world, wu_entity entity, wu_name slot, wu_name state);
// The change is made at the machine's next turn. False if there is no such slot or state.
bool wu_send_to_state(wu_world *world, wu_entity entity, wu_name slot, wu_name state);

// Whether the machine that began the cast's actions has stayed in that state since.
bool wu_visit_lasts(const wu_world *world, const wu_cast *cast);

// Adds "brain: chase, legs: walk" to the buffer; nothing for an entity with no machines.
void wu_machine_states(const wu_world *world, wu_entity entity, wu_buffer *buffer);

#endif
