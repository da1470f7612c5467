// Compiles a state machine, and finds the states that nothing reaches.
#include "logic/machine_parts.h"

const wu_type wu_state_mention_type = {WU_MENTION("state")};

static const char entrance_family[] = "state that is entered from outside";

void wu_declare_entrance(wu_registry *registry, wu_name state) {
    wu_declare(registry, entrance_family, state);
}

int wu_state_index(const wu_machine *machine, wu_name name) {
    for (int i = 0; i < machine->state_count; i++)
        if (machine->states[i].name == name) return i;
    return -1;
}

int wu_expect_state(wu_reader *reader, wu_place place, const wu_machine *machine, wu_name name) {
    int index = wu_state_index(machine, name);
    if (index >= 0) return index;
    wu_guess guess = {.word = name ? name : ""};
    for (int i = 0; i < machine->state_count; i++) wu_guess_offer(&guess, machine->states[i].name);
    wu_error(reader->problems, place, "unknown-state", "\"%s\" is not a state of this machine; %s",
             guess.word, wu_guess_advice(&guess, "it has none"));
    return -1;
}

static void check_names(wu_reader *reader, const wu_machine *machine, wu_list transitions) {
    for (int i = 0; i < transitions.count; i++) {
        const wu_transition_source *source = (const wu_transition_source *)transitions.items + i;
        const wu_state_name *except = source->except.items;
        wu_expect_state(reader, source->to.place, machine, source->to.name);
        for (int j = 0; j < source->except.count; j++)
            wu_expect_state(reader, except[j].place, machine, except[j].name);
    }
}

static bool is_excepted(const wu_transition_source *source, wu_name state) {
    for (int i = 0; i < source->except.count; i++)
        if (((const wu_state_name *)source->except.items)[i].name == state) return true;
    return false;
}

// A state's transitions with an event, or those with none.
static wu_list flatten(wu_reader *reader, const wu_machine *machine, wu_name state,
                       wu_list from_any, wu_list own, bool heard) {
    wu_transition *flat = WU_NEW(reader->arena, wu_transition, from_any.count + own.count);
    int count = 0;
    for (int i = 0; i < from_any.count + own.count; i++) {
        bool is_own = i >= from_any.count;
        const wu_transition_source *source =
            is_own ? (const wu_transition_source *)own.items + (i - from_any.count)
                   : (const wu_transition_source *)from_any.items + i;
        if ((source->cue.on != NULL) != heard || is_excepted(source, state) ||
            (!is_own && source->to.name == state))
            continue;
        flat[count++] = (wu_transition){source->cue,
                                        source->when,
                                        source->run,
                                        (int32_t)wu_ticks(source->after),
                                        (int16_t)wu_state_index(machine, source->to.name),
                                        (int16_t)(i + 1)};
    }
    return (wu_list){flat, count};
}

static void reach(const wu_machine *machine, int index, bool *reached) {
    if (reached[index]) return;
    reached[index] = true;
    const wu_list lists[] = {machine->states[index].polled, machine->states[index].heard};
    for (int list = 0; list < WU_COUNT(lists); list++)
        for (int i = 0; i < lists[list].count; i++)
            reach(machine, ((const wu_transition *)lists[list].items)[i].to, reached);
}

// A file's state may be reached only in a machine that extends it, or only under some arguments. So
// each compilation declares what it reaches, with the file that defines the state as the family.
static void declare_reached(wu_registry *registry, const wu_machine *machine) {
    bool reached[WU_MOST_STATES] = {0};
    reach(machine, machine->start, reached);
    for (int i = 0; i < machine->state_count; i++)
        if (reached[i])
            wu_declare(registry, machine->states[i].place.path, machine->states[i].name);
}

wu_machine *wu_compile_machine(wu_reader *reader, const wu_machine_source *source, wu_place file) {
    const wu_entry *entries = source->states.items;
    int count = source->states.count, errors = reader->problems->errors;
    if (!count || count > WU_MOST_STATES) {
        wu_error(reader->problems, file, count ? "too-large" : "missing-key",
                 "this machine has %d \"states\"; give it from 1 to %d", count, WU_MOST_STATES);
        return NULL;
    }
    wu_machine *machine = WU_NEW(reader->arena, wu_machine, 1);
    wu_state *states = WU_NEW(reader->arena, wu_state, count);
    *machine = (wu_machine){states, count};
    for (int i = 0; i < count; i++) {
        const wu_state_source *from = entries[i].value;
        states[i] = (wu_state){
            INT32_MAX,           from->tick, from->enter, from->leave, .name = entries[i].key,
            .place = from->place};
        wu_declare(reader->registry, wu_state_mention_type.family, entries[i].key);
    }
    if (source->start.name)
        machine->start = wu_expect_state(reader, source->start.place, machine, source->start.name);
    check_names(reader, machine, source->from_any);
    for (int i = 0; i < count; i++) {
        wu_state *state = &states[i];
        wu_list own = ((const wu_state_source *)entries[i].value)->transitions;
        check_names(reader, machine, own);
        state->polled = flatten(reader, machine, state->name, source->from_any, own, false);
        state->heard = flatten(reader, machine, state->name, source->from_any, own, true);
        machine->hears |= state->heard.count > 0;
        const wu_transition *polled = state->polled.items;
        for (int j = 0; j < state->polled.count; j++)
            state->earliest = (int32_t)wu_min(state->earliest, polled[j].after);
    }
    if (reader->problems->errors != errors) return NULL;
    declare_reached(reader->registry, machine);
    return machine;
}

void wu_review_machine(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_machine *machine = data;
    const wu_state *states = machine->states;
    bool reached[WU_MOST_STATES] = {0};
    for (int i = 0; i < machine->state_count; i++)
        if (wu_is_declared(registry, states[i].place.path, states[i].name) ||
            wu_is_declared(registry, entrance_family, states[i].name))
            reach(machine, i, reached);
    for (int i = 0; i < machine->state_count; i++)
        if (!reached[i])
            wu_warn(problems, states[i].place, "unreached-state",
                    "nothing reaches the state \"%s\"; add a transition to it, or remove it",
                    states[i].name);
}
