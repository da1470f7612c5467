#include "script/rehearsal.h"

#include "logic/errands.h"
#include "script/inside.h"

#include <stdlib.h>

// A coroutine may loop for ever, and a timer may set the next.
enum { MOST_WAITS = 256, MOST_TASKS = 1024, MOST_PLACES_TOLD = 3 };

typedef struct {
    wu_world *world;
    json_t *unpaired; // by their owner's number: places in the list of tasks, oldest first
    int listed;
} side;

typedef struct {
    wu_task *live, *fresh; // either may be NULL
} twins;

struct wu_rehearsal {
    side live, base, fresh;
    WU_ARRAY(twins) living;
};

wu_rehearsal *wu_begin_rehearsal(wu_world *live, wu_world *base, wu_world *fresh) {
    wu_rehearsal *rehearsal = wu_alloc(sizeof *rehearsal);
    *rehearsal =
        (wu_rehearsal){{live, json_object()}, {base, json_object()}, {fresh, json_object()}};
    wu_world *worlds[] = {base, fresh};
    for (int i = 0; *wu_world_script(live) && i < WU_COUNT(worlds); i++) {
        wu_scripting *script = wu_scripting_now(worlds[i]);
        if (script) script->rehearses = true;
    }
    return rehearsal;
}

typedef void lua_body(lua_State *lua, void *context);

// False after an error.
static bool enter_base(wu_rehearsal *rehearsal, wu_pairing entity, lua_body *body, void *context) {
    int64_t errors = wu_script_errors(rehearsal->base.world);
    wu_script_enter(rehearsal->base.world, entity.base, body, context);
    return wu_script_errors(rehearsal->base.world) == errors;
}

// An error that the old files raise too is not the edit's, and is excused. False after such a one.
static bool enter_fresh(wu_rehearsal *rehearsal, wu_pairing entity, lua_body *body, void *context,
                        bool excuses_errors) {
    wu_scripting *script = wu_scripting_now(rehearsal->fresh.world);
    if (!script) return true;
    script->excuses_errors = excuses_errors;
    script->has_excused = false;
    wu_script_enter(script->world, entity.fresh, body, context);
    script->excuses_errors = false;
    return !script->has_excused;
}

static void start_script(lua_State *lua, void *context) {
    wu_start_script_again(lua, *(const wu_entity *)context);
}

void wu_rehearse_script(wu_rehearsal *rehearsal, wu_pairing entity) {
    bool has_failed = !enter_base(rehearsal, entity, start_script, &entity.base);
    if (!enter_fresh(rehearsal, entity, start_script, &entity.fresh, has_failed))
        wu_put_off_script(rehearsal->fresh.world, entity.fresh);
}

// The function that a task was made with.
static lua_Debug function_of(const wu_world *world, const wu_task *task) {
    lua_State *lua = (*wu_world_script(world))->lua;
    lua_Debug found = {0}, call;
    for (int level = 0; task->thread && lua_getstack(task->thread, level, &call); level++)
        if (lua_getinfo(task->thread, "St", &call) && call.linedefined >= 0) found = call;
    if (task->thread || !lua_checkstack(lua, 2)) return found;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, task->reference);
    lua_getiuservalue(lua, -1, WU_TASK_CODE);
    lua_getinfo(lua, ">S", &found);
    lua_pop(lua, 1);
    return found;
}

static json_t *unpaired_of(side *side, wu_entity owner) {
    char key[16];
    snprintf(key, sizeof key, "%u", (unsigned)owner.generation);
    if (!json_object_get(side->unpaired, key))
        json_object_set_new(side->unpaired, key, json_array());
    return json_object_get(side->unpaired, key);
}

static void list_newcomers(side *side) {
    const wu_scripting *script = *wu_world_script(side->world);
    for (; script && side->listed < script->tasks.count; side->listed++)
        json_array_append_new(unpaired_of(side, script->tasks.items[side->listed]->owner),
                              json_integer(side->listed));
}

static wu_task *task_at(const side *side, const json_t *place) {
    return (*wu_world_script(side->world))->tasks.items[json_integer_value(place)];
}

// Lines are compared only in the living world, since the edit may have moved them. A tail call
// hides the function that a coroutine began with.
static bool are_twins(const wu_rehearsal *rehearsal, const wu_task *base, const side *side,
                      const wu_task *task) {
    if (!base->thread != !task->thread || (!base->thread && base->state != task->state))
        return false;
    lua_Debug wanted = function_of(rehearsal->base.world, base);
    lua_Debug found = function_of(side->world, task);
    return found.istailcall ||
           (wu_equal(wanted.short_src, found.short_src) &&
            (side != &rehearsal->live || wanted.linedefined == found.linedefined));
}

// The owner's oldest unpaired task that is a twin of `base`, or any if that is NULL.
static wu_task *claim(wu_rehearsal *rehearsal, side *side, wu_entity owner, const wu_task *base) {
    list_newcomers(side);
    json_t *places = unpaired_of(side, owner);
    for (size_t i = 0; i < json_array_size(places); i++) {
        wu_task *task = task_at(side, json_array_get(places, i));
        if (!wu_task_lasts(side->world, task) || (base && !are_twins(rehearsal, base, side, task)))
            continue;
        json_array_remove(places, i);
        return task;
    }
    return NULL;
}

// Nobody knows any longer what the player answered to a question, so it is put again.
static bool can_hurry(const wu_world *world, const wu_task *task) {
    const wu_errand *errand = wu_running_errand(world, task->awaited);
    return task->state == WU_TASK_SLEEPING && !task->period && wu_task_lasts(world, task) &&
           !(errand && errand->asks) && !wu_world_failure(world);
}

static void hurry(lua_State *lua, void *task) {
    if (can_hurry(wu_script_world(lua), task)) wu_wake(lua, task);
}

static void cancel(lua_State *lua, void *task) {
    wu_end_task(lua, task);
}

// False if it went no further. One that lives on is not hurried to its end, where all that it did
// last would be lost.
static bool hurry_both(wu_rehearsal *rehearsal, wu_pairing entity, wu_task *base, twins pair) {
    wu_world *world = rehearsal->base.world;
    if (!can_hurry(world, base)) return false;
    bool has_failed = !enter_base(rehearsal, entity, hurry, base);
    if (pair.live && !wu_task_lasts(world, base)) return false;
    if (pair.fresh) enter_fresh(rehearsal, entity, hurry, pair.fresh, has_failed);
    return true;
}

static void catch_up(wu_rehearsal *rehearsal, wu_pairing entity, wu_task *base) {
    twins pair = {claim(rehearsal, &rehearsal->live, entity.live, base),
                  claim(rehearsal, &rehearsal->fresh, entity.fresh, base)};
    for (int i = 0; i < MOST_WAITS && (!pair.live || base->resumes < pair.live->resumes); i++)
        if (!hurry_both(rehearsal, entity, base, pair)) break;
    if (pair.live) {
        *WU_PUSH(&rehearsal->living) = pair;
        if (pair.fresh && pair.fresh->state == WU_TASK_SLEEPING &&
            pair.live->state == WU_TASK_SLEEPING)
            pair.fresh->ticks = wu_min(pair.fresh->ticks, pair.live->ticks);
        return;
    }
    // A branch ends with its parent. And if an error has ended a task, the edit may be the cure.
    if (base->parent || !wu_task_lasts(rehearsal->base.world, base) ||
        wu_script_errors(rehearsal->live.world))
        return;
    enter_base(rehearsal, entity, cancel, base);
    if (pair.fresh) enter_fresh(rehearsal, entity, cancel, pair.fresh, true);
}

void wu_rehearse_tasks(wu_rehearsal *rehearsal, wu_pairing entity) {
    if (!*wu_world_script(rehearsal->base.world)) return;
    wu_task *base;
    for (int i = 0;
         i < MOST_TASKS && (base = claim(rehearsal, &rehearsal->base, entity.base, NULL)); i++)
        catch_up(rehearsal, entity, base);
}

static void tell_place(const wu_world *world, const wu_task *task, json_t *told, wu_buffer *text) {
    lua_Debug function = function_of(world, task);
    char place[LUA_IDSIZE + 16];
    snprintf(place, sizeof place, "%s:%d", wu_path_name(function.short_src), function.linedefined);
    size_t count = json_object_size(told);
    if (!function.short_src[0] || json_object_get(told, place)) return;
    json_object_set_new_nocheck(told, place, json_true());
    if (count < MOST_PLACES_TOLD) wu_buffer_format(text, "%s%s", count ? ", " : "", place);
    if (count == MOST_PLACES_TOLD) wu_buffer_format(text, " and more");
}

// A twin may have been left at an earlier wait, where it holds less.
static void settle_accounts(const wu_rehearsal *rehearsal, wu_buffer *dropped) {
    json_t *told = json_object();
    for (int i = 0; i < rehearsal->living.count; i++) {
        twins pair = rehearsal->living.items[i];
        bool goes_on = pair.fresh && wu_task_lasts(rehearsal->fresh.world, pair.fresh);
        wu_restraints held = pair.live->held,
                      kept = goes_on ? pair.fresh->held : (wu_restraints){0};
        wu_lift_restraints(rehearsal->fresh.world, rehearsal->live.world,
                           (wu_restraints){kept.switches ? 0 : held.switches,
                                           held.paused && !kept.paused,
                                           held.slowed && !kept.slowed});
        if (!goes_on) tell_place(rehearsal->live.world, pair.live, told, dropped);
    }
    json_decref(told);
}

void wu_end_rehearsal(wu_rehearsal *rehearsal, wu_buffer *dropped) {
    side *live = &rehearsal->live;
    list_newcomers(live);
    const char *owner;
    json_t *places;
    json_object_foreach (live->unpaired, owner, places) {
        for (size_t i = 0; i < json_array_size(places); i++) {
            wu_task *task = task_at(live, json_array_get(places, i));
            if (wu_task_lasts(live->world, task)) *WU_PUSH(&rehearsal->living) = (twins){task};
        }
    }
    settle_accounts(rehearsal, dropped);
    wu_scripting *script = *wu_world_script(rehearsal->fresh.world);
    if (script) script->rehearses = false;
    json_decref(live->unpaired);
    json_decref(rehearsal->base.unpaired);
    json_decref(rehearsal->fresh.unpaired);
    free(rehearsal->living.items);
    free(rehearsal);
}
