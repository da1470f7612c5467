// Runs lists of actions. How far a run has come is plain data, so one that waits is simply left in
// the world until its time is up.
#include "logic/actions.h"

#include "data/schema.h"
#include "logic/errands.h"
#include "logic/machines.h"

static const wu_type action_type = {WU_VARIANT("action", "do")};
const wu_type wu_actions_type = {WU_LIST(&action_type)};
const wu_type wu_condition_type = {WU_VARIANT("condition", "is")};
const wu_type wu_conditions_type = {WU_LIST(&wu_condition_type)};

void wu_add_action(wu_registry *registry, const wu_action *action) {
    wu_register(registry, "action", action->type.name, action);
}

void wu_add_condition(wu_registry *registry, const wu_condition *condition) {
    wu_register(registry, "condition", condition->type.name, condition);
}

bool wu_holds(wu_world *world, const wu_cast *cast, wu_variant condition) {
    return !condition.type ||
           ((const wu_condition *)condition.type)->holds(world, cast, condition.data);
}

typedef struct {
    wu_cast cast;
    wu_progress progress;
} waiting;

// All that is left as one list, so that a hot reload can carry it over.
static json_t *write_progress(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_progress *kept = value;
    json_t *actions = json_array();
    for (int i = kept->depth - 1; i >= 0; i--) {
        json_t *left = wu_write(registry, &wu_actions_type, &kept->left[i]);
        json_array_extend(actions, left);
        json_decref(left);
    }
    return actions;
}

static bool read_progress(wu_reader *reader, const wu_node *node, const wu_type *type,
                          void *value) {
    wu_progress *kept = value;
    bool read = wu_read(reader, node, &wu_actions_type, &kept->left[0]);
    kept->depth = kept->left[0].count > 0;
    return read;
}

// Like rules, it is not hashed: only what it does counts.
static uint64_t hash_progress(wu_registry *registry, const wu_type *type, const void *value) {
    return 0;
}

static const wu_kind progress_kind = {read_progress, write_progress, hash_progress,
                                      "a list, in [ ]", .schema = wu_list_schema};
static const wu_type progress_type = {
    .kind = &progress_kind, .size = sizeof(wu_progress), .item = &action_type};

static const wu_field waiting_fields[] = {
    WU_FIELD(wu_cast, self, .state = true, .help = "Whose actions they are."),
    WU_FIELD(wu_cast, sender, .state = true, .help = "To whom their event happened."),
    WU_FIELD(wu_cast, other, .state = true, .help = "That event's other party."),
    WU_FIELD(wu_cast, event, .state = true, .help = "That event's name."),
    WU_FIELD(wu_cast, detail, .state = true, .help = "Its detail."),
    WU_FIELD(wu_cast, amount, .state = true, .help = "Its amount."),
    WU_FIELD(wu_cast, ticks_to_wait, .state = true, .help = "Until they go on."),
    WU_FIELD(wu_cast, awaited, .state = true, .help = "What must end first."),
    WU_FIELD(wu_cast, scope, .state = true, .help = "The cutscene that they end with."),
    WU_FIELD(wu_cast, machine, .state = true, .help = "The machine whose state they end with."),
    WU_FIELD_OF(waiting, progress, &progress_type, .state = true,
                .help = "The actions that are left."),
};
static const wu_component waiting_component = {
    {WU_STRUCT("waiting", waiting, waiting_fields),
     .help = "A list of actions in the middle of a \"wait\", on an entity of its own."},
    .engine_only = true,
    .belongs = true,
};

static void set_aside(wu_world *world, const wu_cast *cast, const wu_progress *progress) {
    waiting *kept = wu_add(world, wu_spawn(world, (wu_vec){0}), &waiting_component, NULL);
    if (!kept) return;
    kept->cast = *cast;
    for (int i = 0; i < progress->depth; i++) kept->progress.left[i] = progress->left[i];
    kept->progress.depth = progress->depth;
    wu_await(world, cast->awaited);
}

void wu_run_first(wu_world *world, wu_progress *progress, wu_list actions) {
    if (!actions.count) return;
    if (progress->depth < WU_DEEPEST_LISTS) progress->left[progress->depth++] = actions;
    else wu_fail(world, "actions are nested over %d deep; flatten them", WU_DEEPEST_LISTS);
}

void wu_run_until_wait(wu_world *world, wu_cast *cast, wu_progress *progress) {
    do {
        wu_list *left = &progress->left[progress->depth - 1];
        const wu_variant *action = left->items;
        left->items = action + 1;
        if (!--left->count) progress->depth--;
        wu_charge(world, 1);
        ((const wu_action *)action->type)->run(world, cast, action->data);
        if (!cast->inserted.count) continue;
        wu_run_first(world, progress, cast->inserted);
        cast->inserted.count = 0;
    } while (progress->depth && !cast->ticks_to_wait && !wu_world_failure(world));
}

// Even with no action left, an errand needs its waiter, and a scope must know of the wait.
static bool has_reason_to_wait(const wu_world *world, const wu_cast *cast, int depth) {
    return depth || cast->scope.generation || wu_get(world, cast->awaited, &wu_errand_component);
}

static void go_on(wu_world *world, wu_cast *cast, wu_progress *progress) {
    wu_run_until_wait(world, cast, progress);
    if (cast->ticks_to_wait && has_reason_to_wait(world, cast, progress->depth))
        set_aside(world, cast, progress);
    cast->ticks_to_wait = 0;
    cast->awaited = WU_NOBODY;
}

void wu_run(wu_world *world, wu_cast *cast, wu_list actions) {
    if (!actions.count) return;
    wu_progress progress; // not cleared: that would take longer than most actions do
    progress.depth = 1;
    progress.left[0] = actions;
    go_on(world, cast, &progress);
}

static void wake(wu_world *world, waiting *woken) {
    wu_run_first(world, &woken->progress, wu_collect(world, woken->cast.awaited).next);
    woken->cast.ticks_to_wait = woken->cast.spawn_depth = 0;
    woken->cast.awaited = WU_NOBODY;
    if (woken->progress.depth) go_on(world, &woken->cast, &woken->progress);
}

void wu_run_within(wu_world *world, const wu_cast *cause, wu_cast *cast, wu_list actions) {
    enum { LONGEST_CHAIN = 32 };
    cast->spawn_depth = cause->spawn_depth + 1;
    if (cast->spawn_depth > LONGEST_CHAIN)
        wu_fail(world, "over %d lists of actions set each other off; look for a circle among them",
                LONGEST_CHAIN);
    if (!wu_world_failure(world)) wu_run(world, cast, actions);
}

static void end_waits(wu_world *world) {
    // Those that begin to wait during this loop are not counted down until the next tick.
    int count = wu_pool_of(world, &waiting_component)->count;
    WU_EACH (it, world, &waiting_component) {
        if (it.next > count) break;
        waiting *kept = it.data;
        // One whose actions did not fit a reloaded game has none left.
        bool wanted = has_reason_to_wait(world, &kept->cast, kept->progress.depth) &&
                      wu_alive(world, kept->cast.self) &&
                      (!kept->cast.scope.generation || wu_alive(world, kept->cast.scope)) &&
                      (!kept->cast.machine || wu_visit_lasts(world, &kept->cast));
        bool held = !wu_is_running(world, kept->cast.self) ||
                    wu_is_pending(world, kept->cast.awaited) ||
                    wu_is_on_hold(world, kept->cast.scope);
        if (wanted && (held || --kept->cast.ticks_to_wait > 0)) continue;
        waiting woken = *kept;
        wu_despawn(world, it.entity);
        if (wanted) wake(world, &woken);
        else wu_abandon(world, woken.cast.awaited);
    }
}

bool wu_has_waiting_actions(const wu_world *world, wu_entity scope) {
    WU_EACH (it, world, &waiting_component)
        if (wu_same(((const wu_cast *)it.data)->scope, scope)) return true;
    return false;
}

// Reloaded machines number their visits afresh.
static void resume_waits(wu_world *world) {
    WU_EACH (it, world, &waiting_component) {
        wu_cast *cast = it.data;
        const wu_machines *all = wu_get(world, cast->self, &wu_machines_component);
        for (int i = 0; all && i < all->count; i++)
            if (all->slots[i].name == cast->machine) cast->visit = all->runs[i].visit;
    }
}

void wu_add_action_runner(wu_registry *registry) {
    static const wu_system system = {"waits", WU_PHASE_REACT, end_waits, .unpaused = true,
                                     .resume = resume_waits};
    wu_add_component(registry, &waiting_component);
    wu_add_errands(registry);
    wu_add_system(registry, &system);
}
