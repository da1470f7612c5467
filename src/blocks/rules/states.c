// Asking which state a machine is in, and sending it to another.
#include "blocks/stock.h"
#include "logic/machines.h"
#include "script/script.h"

#include <stdlib.h>

typedef struct {
    wu_name state, machine, target;
} naming;

static const wu_field naming_fields[] = {
    WU_FIELD_OF(naming, state, &wu_state_mention_type, .required = true, .help = "Which state."),
    WU_FIELD_OF(naming, machine, &wu_slot_mention_type,
                .help = "The slot of the machine; else any that has such a state, or the script."),
    WU_TARGET_FIELD(naming, "self"),
};

static bool is_in_state(wu_world *world, const wu_cast *cast, const void *data) {
    const naming *named = data;
    wu_entity target = wu_target(world, cast, named->target);
    return wu_is_in_state(world, target, named->machine, named->state) ||
           (!named->machine && wu_script_is_in_state(world, target, named->state));
}

static void note_entrance(wu_reader *reader, const wu_node *node, void *value) {
    wu_declare_entrance(reader->registry, ((const naming *)value)->state);
}

static void run_set_state(wu_world *world, wu_cast *cast, const void *data) {
    const naming *named = data;
    wu_entity target = wu_target(world, cast, named->target);
    bool sent = wu_send_to_state(world, target, named->machine, named->state);
    if (!named->machine) sent |= wu_send_script_to_state(world, target, named->state);
    if (sent || !wu_alive(world, target)) return;
    wu_buffer text = {0};
    wu_describe_entity(world, target, &text);
    wu_buffer_format(&text, " has no machine");
    if (named->machine) wu_buffer_format(&text, " in the slot \"%s\"", named->machine);
    wu_fail(world, "%s with the state \"%s\"; correct the set_state that asks for it", text.bytes,
            named->state ? named->state : "");
    free(text.bytes);
}

void wu_add_states(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("set_state", naming, naming_fields), .check = note_entrance,
         .help = "Sends a machine to a state at its next turn; the target must have one with it."},
        run_set_state};
    static const wu_condition condition = {
        {WU_STRUCT("in_state", naming, naming_fields), .help = "A machine is in this state."},
        is_in_state};
    wu_add_action(registry, &action);
    wu_add_condition(registry, &condition);
}
