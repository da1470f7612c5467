#include "logic/errands.h"

static const wu_field errand_fields[] = {
    WU_FIELD(wu_errand, owner, .state = true, .help = "Whose action it carries out."),
    WU_FIELD(wu_errand, scope, .state = true, .help = "The cutscene that it is a part of."),
    WU_FIELD(wu_errand, asks, .state = true, .help = "Only the player can tell its result."),
    WU_FIELD(wu_errand, goes_on, .state = true, .help = "It is not cancelled with its waiter."),
    WU_FIELD(wu_errand, on_hold, .state = true, .help = "Its parts stand still."),
    WU_FIELD(wu_errand, awaited, .state = true, .help = "Actions or a coroutine wait for it."),
    WU_FIELD(wu_errand, done, .state = true, .help = "Its waiter is about to go on."),
    WU_FIELD_OF(wu_errand, result, &wu_value_type, .state = true, .help = "How it has ended."),
    WU_FIELD_OF(wu_errand, next, &wu_actions_type, .state = true,
                .help = "What its waiter runs first."),
};
const wu_component wu_errand_component = {
    {WU_STRUCT("errand", wu_errand, errand_fields),
     .help = "An action that takes time, such as a walk, on an entity of its own."},
    .engine_only = true,
};

const wu_component wu_scripted_component = {{"scripted", .kind = &wu_struct_kind, .size = 1},
                                            .derived = true};

void wu_add_errands(wu_registry *registry) {
    wu_add_component(registry, &wu_errand_component);
    wu_add_component(registry, &wu_scripted_component);
}

wu_entity wu_begin_errand(wu_world *world, wu_cast *cast, bool waits, const wu_component *component,
                          const void *value) {
    wu_entity entity = wu_spawn(world, (wu_vec){0});
    if (!wu_add(world, entity, &wu_errand_component, &(wu_errand){cast->self, cast->scope}) ||
        !wu_add(world, entity, component, value))
        return WU_NOBODY;
    if (waits) {
        cast->ticks_to_wait = 1;
        cast->awaited = entity;
    }
    return entity;
}

wu_errand *wu_running_errand(const wu_world *world, wu_entity entity) {
    wu_errand *errand = wu_get(world, entity, &wu_errand_component);
    return errand && !errand->done ? errand : NULL;
}

void wu_finish_errand(wu_world *world, wu_entity entity, wu_value result, wu_list next) {
    wu_errand *errand = wu_running_errand(world, entity);
    if (!errand) return;
    errand->done = true;
    errand->result = result;
    errand->next = next;
    if (!errand->awaited) wu_despawn(world, entity);
}

bool wu_is_on_hold(const wu_world *world, wu_entity scope) {
    const wu_errand *errand = scope.generation ? wu_running_errand(world, scope) : NULL;
    return errand && errand->on_hold;
}

void wu_await(wu_world *world, wu_entity awaited) {
    wu_errand *errand = awaited.generation ? wu_get(world, awaited, &wu_errand_component) : NULL;
    if (errand) errand->awaited = true;
}

void wu_await_in_script(wu_world *world, wu_entity awaited) {
    wu_errand *errand = awaited.generation ? wu_get(world, awaited, &wu_errand_component) : NULL;
    if (!errand) return;
    errand->awaited = true;
    if (wu_same(errand->owner, wu_game_entity(world)) ||
        wu_get(world, errand->owner, &wu_lasting_component))
        wu_add(world, awaited, &wu_lasting_component, NULL);
    wu_add(world, awaited, &wu_scripted_component, NULL);
}

bool wu_is_pending(const wu_world *world, wu_entity awaited) {
    if (!wu_alive(world, awaited)) return false;
    const wu_errand *errand = wu_get(world, awaited, &wu_errand_component);
    return !errand || !errand->done;
}

wu_errand wu_collect(wu_world *world, wu_entity awaited) {
    const wu_errand *errand =
        awaited.generation ? wu_get(world, awaited, &wu_errand_component) : NULL;
    if (!errand) return (wu_errand){0};
    wu_errand left = *errand;
    wu_despawn(world, awaited);
    return left;
}

void wu_abandon(wu_world *world, wu_entity awaited) {
    wu_errand *errand = awaited.generation ? wu_running_errand(world, awaited) : NULL;
    if (errand && errand->goes_on) errand->awaited = false;
    else wu_collect(world, awaited);
}
