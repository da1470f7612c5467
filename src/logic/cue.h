// A cue picks out events: by name, by their parties and by their detail. Rules and the transitions
// of state machines both start with one.
#ifndef WU_LOGIC_CUE_H
#define WU_LOGIC_CUE_H

#include "logic/actions.h"

typedef struct {
    wu_name on, from, with, detail;
    const wu_component *component;
} wu_cue;

extern const wu_type wu_event_mention_type;
// A component's name, as a `const wu_component *`.
extern const wu_type wu_component_name_type;

// The fields of a struct whose first member is a wu_cue.
#define WU_CUE_FIELDS                                                                              \
    WU_FIELD_OF(wu_cue, on, &wu_event_mention_type, .help = "The event that sets it off."),        \
        WU_FIELD_OF(wu_cue, from, &wu_target_type,                                                 \
                    .help = "Only if the event happened to this entity."),                         \
        WU_FIELD_OF(wu_cue, with, &wu_target_type,                                                 \
                    .help = "Only if the event's other party is this one."),                       \
        WU_FIELD(wu_cue, detail, .help = "Only if the event has this detail."),                    \
        WU_FIELD_OF(wu_cue, component, &wu_component_name_type,                                    \
                    .help = "What to observe, for \"added\", \"changed\" and \"removed\".")

// For the `check` of such a struct.
void wu_check_cue(wu_reader *reader, const wu_node *node, wu_cue *cue);

// Whether the cast's event is one that the cue picks out.
bool wu_cue_fits(const wu_world *world, const wu_cue *cue, const wu_cast *cast);

#endif
