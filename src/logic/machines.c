// Runs state machines. Any action may move the pool, despawn the entity or take its machines away,
// so a machine is found again after each list of actions.
#include "logic/machines.h"

const char wu_state_entered_event[] = "state_entered";

// One machine of one entity.
typedef struct {
    wu_world *world;
    const wu_pool *pool;
    wu_entity entity;
    int index;
    const wu_machine_slot *slot;
} handle;

// NULL if it is gone.
static wu_machine_run *run_of(const handle *machine) {
    wu_machines *all = wu_pool_get(machine->pool, machine->entity);
    bool stays = all && machine->index < all->count && all->slots + machine->index == machine->slot;
    return stays ? &all->runs[machine->index] : NULL;
}

// Waits in `leave` and in the transition belong to no state, and outlast the change.
static wu_machine_run *change_state(const handle *machine, wu_machine_run *run,
                                    const wu_transition *way, wu_cast cast) {
    int to = way->to;
    wu_world *world = machine->world;
    const wu_state *states = machine->slot->machine->states;
    cast.machine = NULL;
    if (run->ticks != WU_NOT_ENTERED) wu_run(world, &cast, states[run->state].leave);
    wu_run(world, &cast, way->run);
    run = run_of(machine);
    if (!run) return NULL;
    *run = (wu_machine_run){(int16_t)to, run->next, 0, run->visit + 1, run->state, way->number};
    wu_emit_event(world,
                  (wu_event){wu_state_entered_event, machine->entity, .detail = states[to].name});
    cast.machine = machine->slot->name;
    cast.visit = run->visit;
    wu_run(world, &cast, states[to].enter);
    return run_of(machine);
}

// Enters the first state, or the one that the machine has been sent to.
static wu_machine_run *settle(const handle *machine, wu_machine_run *run) {
    int to = run->next == WU_NO_STATE ? run->state : run->next;
    run->next = WU_NO_STATE;
    return change_state(machine, run, &(wu_transition){.to = (int16_t)to},
                        (wu_cast){machine->entity, machine->entity});
}

static wu_machine_run *take_first_open(const handle *machine, wu_machine_run *run,
                                       wu_list transitions, const wu_cast *cast) {
    for (int i = 0; run && i < transitions.count; i++) {
        const wu_transition *way = (const wu_transition *)transitions.items + i;
        if (run->ticks < way->after ||
            (way->cue.on && !wu_cue_fits(machine->world, &way->cue, cast)))
            continue;
        bool holds = wu_holds(machine->world, cast, way->when);
        run = run_of(machine);
        if (holds && run) return change_state(machine, run, way, *cast);
    }
    return run;
}

// False if the entity's machines may have moved or gone meanwhile.
static bool take_turn(wu_world *world, const wu_each *it, int index, wu_cast *cast) {
    wu_machines *all = it->data;
    const wu_machine_slot *slot = &all->slots[index];
    const wu_state *states = slot->machine->states;
    wu_machine_run *run = &all->runs[index];
    bool unsettled = run->ticks == WU_NOT_ENTERED || run->next != WU_NO_STATE;
    bool busy = unsettled || run->ticks >= states[run->state].earliest;
    if (busy) {
        handle machine = {world, it->pool, it->entity, index, slot};
        cast->self = cast->sender = it->entity;
        run = unsettled ? settle(&machine, run)
                        : take_first_open(&machine, run, states[run->state].polled, cast);
        if (!run) return false;
    }
    run->ticks += run->ticks < INT32_MAX;
    const wu_list *tick = &states[run->state].tick;
    if (!tick->count) return !busy;
    cast->self = cast->sender = it->entity;
    cast->machine = slot->name;
    cast->visit = run->visit;
    wu_run(world, cast, *tick);
    return false;
}

static void step_machines(wu_world *world) {
    wu_cast cast = {0};
    bool all_run = wu_world_runs(world);
    // Entities that are spawned during this loop have their first turn in the next tick.
    int count = wu_pool_of(world, &wu_machines_component)->count;
    WU_EACH (it, world, &wu_machines_component) {
        if (it.next > count) break;
        if (!all_run && !wu_is_running(world, it.entity)) continue;
        for (int i = 0; it.data && i < ((const wu_machines *)it.data)->count; i++) {
            bool is_last = i + 1 == ((const wu_machines *)it.data)->count;
            bool in_place = take_turn(world, &it, i, &cast);
            if (is_last) break;
            if (!in_place) it.data = wu_pool_get(it.pool, it.entity);
        }
    }
}

void wu_machines_hear(wu_world *world, wu_entity entity, const wu_event *event) {
    const wu_pool *pool = wu_pool_of(world, &wu_machines_component);
    wu_machines *all;
    for (int i = 0; (all = wu_pool_get(pool, entity)) && i < all->count; i++) {
        handle machine = {world, pool, entity, i, &all->slots[i]};
        if (!machine.slot->machine->hears) continue;
        wu_machine_run *run = &all->runs[i];
        if (run->ticks == WU_NOT_ENTERED) run = settle(&machine, run);
        wu_cast cast = wu_cast_for(entity, event);
        if (run)
            take_first_open(&machine, run, machine.slot->machine->states[run->state].heard, &cast);
    }
}

void wu_enter_first_states(wu_world *world, wu_entity entity) {
    const wu_pool *pool = wu_pool_of(world, &wu_machines_component);
    wu_machines *all;
    for (int i = 0; (all = wu_pool_get(pool, entity)) && i < all->count; i++)
        if (all->runs[i].ticks == WU_NOT_ENTERED)
            settle(&(handle){world, pool, entity, i, &all->slots[i]}, &all->runs[i]);
}

bool wu_is_in_state(const wu_world *world, wu_entity entity, wu_name slot, wu_name state) {
    const wu_machines *all = wu_get(world, entity, &wu_machines_component);
    for (int i = 0; all && i < all->count; i++)
        if ((!slot || all->slots[i].name == slot) &&
            all->slots[i].machine->states[all->runs[i].state].name == state)
            return true;
    return false;
}

bool wu_send_to_state(wu_world *world, wu_entity entity, wu_name slot, wu_name state) {
    wu_machines *all = wu_get(world, entity, &wu_machines_component);
    bool sent = false;
    for (int i = 0; all && i < all->count; i++) {
        int index = wu_state_index(all->slots[i].machine, state);
        if (index < 0 || (slot && all->slots[i].name != slot)) continue;
        all->runs[i].next = (int16_t)index;
        sent = true;
    }
    return sent;
}

bool wu_visit_lasts(const wu_world *world, const wu_cast *cast) {
    const wu_machines *all = wu_get(world, cast->self, &wu_machines_component);
    for (int i = 0; all && i < all->count; i++)
        if (all->slots[i].name == cast->machine) return all->runs[i].visit == cast->visit;
    return false;
}

void wu_machine_states(const wu_world *world, wu_entity entity, wu_buffer *buffer) {
    const wu_machines *all = wu_get(world, entity, &wu_machines_component);
    for (int i = 0; all && i < all->count; i++)
        wu_buffer_format(buffer, "%s%s: %s", i ? ", " : "", all->slots[i].name,
                         all->slots[i].machine->states[all->runs[i].state].name);
}

void wu_add_machines(wu_registry *registry) {
    static const wu_system system = {"machines", WU_PHASE_CONTROL, step_machines, .unpaused = true};
    wu_add_machine_files(registry);
    wu_add_component(registry, &wu_machines_component);
    wu_add_system(registry, &system);
    wu_add_event(registry, wu_state_entered_event,
                 "One of the entity's machines entered the state that the detail names.");
}
