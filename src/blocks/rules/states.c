// Asking which state a machine is in, and sending it to another.
#include "blocks/stock.h"
#include "logic/machines.h"

typedef struct {
    wu_name state, machine, target;
} naming;

static const wu_field naming_fields[] = {
    WU_FIELD_OF(naming, state, &wu_state_mention_type, .required = true, .help = "Which state."),
    WU_FIELD_OF(naming, machine, &wu_slot_mention_type,
                .help = "The slot of the machine; else any that has such a state."),
    WU_TARGET_FIELD(naming, "self"),
};

static bool is_in_state(wu_world *world, const wu_cast *cast, const void *data) {
    const naming *named = data;
    return wu_is_in_state(world, wu_target(world, cast, named->target), named->machine,
                          named->state);
}

static void note_entrance(wu_reader *reader, const wu_node *node, void *value) {
    wu_declare_entrance(reader->registry, ((const naming *)value)->state);
}

static void run_set_state(wu_world *world, wu_cast *cast, const void *data) {
    const naming *named = data;
    wu_send_to_state(world, wu_target(world, cast, named->target), named->machine, named->state);
}

void wu_add_states(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("set_state", naming, naming_fields), .check = note_entrance,
         .help = "Sends a machine to a state at its next turn, if the target has one with it."},
        run_set_state};
    static const wu_condition condition = {
        {WU_STRUCT("in_state", naming, naming_fields), .help = "A machine is in this state."},
        is_in_state};
    wu_add_action(registry, &action);
    wu_add_condition(registry, &condition);
}
