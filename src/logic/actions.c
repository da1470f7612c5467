#include "logic/actions.h"

static const wu_type action_type = {WU_VARIANT("action", "do")};
const wu_type wu_actions_type = {WU_LIST(&action_type)};
const wu_type wu_condition_type = {WU_VARIANT("condition", "is")};
const wu_type wu_conditions_type = {WU_LIST(&wu_condition_type)};
const wu_type wu_target_type = {WU_MENTION("entity")};

void wu_add_action(wu_registry *registry, const wu_action *action) {
    wu_register(registry, "action", action->type.name, action);
}

void wu_add_condition(wu_registry *registry, const wu_condition *condition) {
    wu_register(registry, "condition", condition->type.name, condition);
}

enum { SELF, OTHER, SENDER, SCENE, GAME, ROLES };
static const char roles[ROLES][8] = {"self", "other", "sender", "scene", "game"};

wu_entity wu_target(const wu_world *world, const wu_cast *cast, wu_name target) {
    if (target == roles[SELF]) return cast->self;
    if (target == roles[OTHER]) return cast->other;
    if (target == roles[SENDER]) return cast->sender;
    if (target == roles[SCENE]) return wu_scene_entity(world);
    if (target == roles[GAME]) return wu_game_entity(world);
    return wu_find_name(world, target);
}

bool wu_holds(wu_world *world, const wu_cast *cast, wu_variant condition) {
    return !condition.type ||
           ((const wu_condition *)condition.type)->holds(world, cast, condition.data);
}

static const wu_field waiting_fields[] = {
    WU_FIELD(wu_cast, self, .state = true, .help = "Whose actions they are."),
    WU_FIELD(wu_cast, sender, .state = true, .help = "To whom their event happened."),
    WU_FIELD(wu_cast, other, .state = true, .help = "That event's other party."),
    WU_FIELD(wu_cast, event, .state = true, .help = "That event's name."),
    WU_FIELD(wu_cast, detail, .state = true, .help = "Its detail."),
    WU_FIELD(wu_cast, amount, .state = true, .help = "Its amount."),
    WU_FIELD(wu_cast, ticks_to_wait, .state = true, .help = "Until they go on."),
};
static const wu_component waiting_component = {
    {WU_STRUCT("waiting", wu_cast, waiting_fields),
     .help = "A list of actions in the middle of a \"wait\", on an entity of its own."},
    .engine_only = true,
};

void wu_run_next(wu_cast *cast, wu_list actions) {
    const wu_variant *first = actions.items;
    if (actions.count && cast->depth < WU_COUNT(cast->stack))
        cast->stack[cast->depth++] = (wu_actions_left){first, first + actions.count};
}

void wu_run(wu_world *world, wu_cast *cast, wu_list actions) {
    wu_run_next(cast, actions);
    while (cast->depth && !cast->ticks_to_wait && !wu_world_failure(world)) {
        wu_actions_left *left = &cast->stack[cast->depth - 1];
        const wu_variant *action = left->next++;
        if (left->next == left->end) cast->depth--;
        ((const wu_action *)action->type)->run(world, cast, action->data);
    }
    if (cast->depth) wu_add(world, wu_spawn(world, (wu_vec){0}), &waiting_component, cast);
}

static void end_waits(wu_world *world) {
    // Those that begin to wait during this loop are not counted down until the next tick.
    int count = wu_pool_of(world, &waiting_component)->count;
    WU_EACH (it, world, &waiting_component) {
        if (it.next > count) break;
        wu_cast *waiting = it.data;
        bool owner_lives = wu_alive(world, waiting->self);
        if (owner_lives && (!wu_is_running(world, waiting->self) || --waiting->ticks_to_wait > 0))
            continue;
        wu_cast cast = *waiting;
        cast.ticks_to_wait = cast.spawn_depth = 0;
        wu_despawn(world, it.entity);
        if (owner_lives) wu_run(world, &cast, (wu_list){0});
    }
}

void wu_add_action_runner(wu_registry *registry) {
    static const wu_system system = {"waits", WU_PHASE_REACT, end_waits, .unpaused = true};
    for (int i = 0; i < ROLES; i++) {
        wu_intern_static(registry, roles[i]);
        wu_register(registry, "entity", roles[i], NULL);
    }
    wu_add_component(registry, &waiting_component);
    wu_add_system(registry, &system);
}
