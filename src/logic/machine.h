// A .machine.json, compiled. Its `extends` and parameters are resolved, states are numbers, and
// each state has its own flat lists of transitions, those from any state first.
#ifndef WU_LOGIC_MACHINE_H
#define WU_LOGIC_MACHINE_H

#include "assets/catalogue.h"
#include "logic/cue.h"

enum { WU_MOST_STATES = 1000 };

typedef struct {
    wu_cue cue;
    wu_variant when;
    wu_list run;
    int32_t after; // ticks in the state
    int16_t to;
    int16_t number; // from 1, through all of `from_any` and then its state's own
} wu_transition;

typedef struct {
    int32_t earliest; // no polled transition can be taken before this many ticks
    wu_list tick, enter, leave;
    wu_list polled, heard; // wu_transition: those tried in each tick, and those with an event
    wu_name name;
    wu_place place; // where it was first defined
} wu_state;

// A value given for a parameter outside the machine's own files.
typedef struct {
    wu_name name;
    const char *json;
    wu_place place;
} wu_argument;

typedef struct {
    const wu_state *states;
    int state_count, start;
    bool hears;                         // some transition has an event
    wu_name path;                       // of its file
    const struct wu_machine_file *file; // kept, to compile it again with other arguments
    wu_list arguments;                  // wu_argument
} wu_machine;

void wu_add_machine_files(wu_registry *registry);

// The machine with some parameters set by an object, in the reader's arena. NULL after errors.
const wu_machine *wu_vary_machine(wu_reader *reader, const wu_machine *machine,
                                  const wu_node *parameters);

// -1 if there is none.
int wu_state_index(const wu_machine *machine, wu_name name);
// The same, after an error at `place`.
int wu_expect_state(wu_reader *reader, wu_place place, const wu_machine *machine, wu_name name);

// Names of states: one that is asked about, and one that a machine is sent to from outside.
extern const wu_type wu_state_mention_type;
void wu_declare_entrance(wu_registry *registry, wu_name state);

#endif
