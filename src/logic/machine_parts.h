// A state machine as its files give it, between machine_file.c and the compiler in machine.c.
#ifndef WU_LOGIC_MACHINE_PARTS_H
#define WU_LOGIC_MACHINE_PARTS_H

#include "logic/machine.h"

// A state's name, which can only be checked once all of the machine's files are read.
typedef struct {
    wu_name name;
    wu_place place;
} wu_state_name;

typedef struct {
    wu_cue cue;
    wu_variant when;
    wu_fixed after;
    wu_list run, except;
    wu_state_name to;
} wu_transition_source;

typedef struct {
    wu_list enter, tick, leave, transitions;
    wu_place place;
} wu_state_source;

typedef struct {
    const wu_asset *base;
    wu_variant parameters;
    wu_state_name start;
    wu_list states, from_any, layout;
} wu_machine_source;

// NULL after errors. `file` is where to report those of the machine as a whole.
wu_machine *wu_compile_machine(wu_reader *reader, const wu_machine_source *source, wu_place file);

// Warns of states that nothing reaches.
void wu_review_machine(const void *data, wu_registry *registry, wu_problems *problems);

#endif
