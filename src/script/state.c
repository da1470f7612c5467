// The world's Lua state: making it, entering it, and what becomes of an error.
#include "script/inside.h"

#include "base/hash.h"

#include <stdlib.h>

// Well within the C stack that Lua allows, so that this message comes first.
enum { DEEPEST = 32 };

static const char library_family[] = "lua library";

static void *resize(void *context, void *memory, size_t size) {
    return wu_world_resize(context, memory, size);
}

static uint64_t draw_random(void *context) {
    uint64_t bits = 0;
    for (int i = 0; i < 3; i++) bits = bits << 24 | wu_chance(context, 1 << 24);
    return bits;
}

wu_world *wu_script_world(lua_State *lua) {
    return wu_script_of(lua)->world;
}

wu_entity wu_script_owner(lua_State *lua) {
    return wu_script_of(lua)->owner;
}

void wu_set_functions(lua_State *lua, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        lua_pushstring(lua, functions->name);
        lua_pushcfunction(lua, functions->func);
        lua_rawset(lua, -3);
    }
}

void wu_set_global(lua_State *lua, const char *name) {
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    lua_rotate(lua, -3, -1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static int to_string(lua_State *lua) {
    wu_buffer text = {0};
    char shown[1024];
    wu_describe_value(lua, 1, &text);
    wu_charge(wu_script_world(lua), WU_STEPS_FOR_TEXT + (int64_t)text.length / 2);
    snprintf(shown, sizeof shown, "%s", text.bytes ? text.bytes : "");
    free(text.bytes);
    lua_pushstring(lua, shown);
    return 1;
}

void wu_define_sort(lua_State *lua, wu_lua_sort sort, const char *name, const luaL_Reg *functions) {
    wu_scripting *script = wu_script_of(lua);
    lua_createtable(lua, 0, 32); // sparse, so that __index is seldom second in its chain
    wu_set_functions(lua, functions);
    lua_pushcfunction(lua, to_string);
    lua_setfield(lua, -2, "__tostring");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
    script->metatable_addresses[sort] = lua_topointer(lua, -1);
    lua_pushvalue(lua, -1);
    script->metatables[sort] = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void *wu_new_object(lua_State *lua, wu_lua_sort sort, size_t size, int slots) {
    void *object = lua_newuserdatauv(lua, size, slots);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, wu_script_of(lua)->metatables[sort]);
    lua_setmetatable(lua, -2);
    return object;
}

void *wu_object_at(lua_State *lua, int index, wu_lua_sort sort) {
    void *object = lua_touserdata(lua, index);
    if (!object || !lua_getmetatable(lua, index)) return NULL;
    bool fits = lua_topointer(lua, -1) == wu_script_of(lua)->metatable_addresses[sort];
    lua_pop(lua, 1);
    return fits ? object : NULL;
}

void wu_guess_keys(wu_guess *guess, lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    for (lua_pushnil(lua); wu_sandbox_next(lua, index); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING) wu_guess_offer(guess, lua_tostring(lua, -2));
}

void wu_push_module(lua_State *lua, const wu_asset *module) {
    wu_sandbox_require(lua, module->path);
}

void wu_add_lua_library(wu_registry *registry, const wu_lua_library *library) {
    wu_register(registry, library_family, library->name, library);
}

static void open_api(lua_State *lua, void *context) {
    wu_scripting *script = context;
    lua_newtable(lua);
    script->handles = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    script->members = luaL_ref(lua, LUA_REGISTRYINDEX);
    wu_open_notes(lua);
    wu_open_vectors(lua);
    wu_open_views(lua);
    wu_open_collections(lua);
    wu_open_blackboards(lua);
    wu_open_methods(lua);
    wu_open_tasks(lua);
    wu_open_waiting(lua);
    wu_open_entities(lua);
    wu_open_world_library(lua);
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(script->world), library_family, &i));)
        ((const wu_lua_library *)entry->item)->open(lua);
}

wu_scripting *wu_scripting_now(wu_world *world) {
    wu_scripting **kept = wu_world_script(world), *script = *kept;
    if (script || wu_world_failure(world)) return script;
    wu_sandbox_desc desc = {resize, draw_random, .context = world,
                            .catalogue = wu_world_registry(world)->catalogue};
    lua_State *lua = wu_sandbox_open(&desc);
    script = lua ? wu_world_resize(world, NULL, sizeof *script) : NULL;
    if (!script) return NULL; // the world is full, and has failed
    script->world = world;
    script->lua = lua;
    memcpy(lua_getextraspace(lua), &script, sizeof script); // each new thread copies it
    *kept = script;
    wu_listen(world, wu_tell_scripts);
    wu_script_enter(world, wu_game_entity(world), open_api, script);
    return script;
}

static void fail_at(wu_scripting *script, wu_place place, const char *message) {
    wu_buffer who = {0};
    wu_describe_entity(script->world, script->owner, &who);
    if (!place.path) wu_fail(script->world, "%s: %s", who.bytes, message);
    else
        wu_fail(script->world, "%s:%d: %s: %s", wu_path_name(place.path), place.line, who.bytes,
                message);
    free(who.bytes);
}

void wu_script_stop_game(lua_State *lua, const char *message) {
    fail_at(wu_script_of(lua), wu_running_place(lua), message);
}

bool wu_script_deepen(lua_State *lua) {
    wu_scripting *script = wu_script_of(lua);
    if (script->depth == DEEPEST)
        wu_script_stop_game(
            lua,
            "scripts have set each other off too deeply; look for states or functions that start one another without waiting");
    if (wu_world_failure(script->world)) return false;
    if (script->depth++) return true;
    wu_sandbox_budget(lua);
    if (script->tick != wu_tick(script->world)) script->events_raised = 0;
    script->tick = wu_tick(script->world);
    return true;
}

void wu_script_failed(wu_scripting *script, const wu_script_error *error) {
    if (wu_sandbox_breach(script->lua)) fail_at(script, error->place, error->message);
    if (script->answer) {
        wu_buffer_format(script->answer, "%s", error->message);
        script->answer = NULL;
        return;
    }
    script->has_excused |= script->excuses_errors;
    if (wu_world_failure(script->world) || script->excuses_errors) return;
    wu_buffer text = {0};
    wu_describe_entity(script->world, script->owner, &text);
    wu_buffer_format(&text, ": %s", error->message);
    wu_place place = error->place;
    place.path = wu_intern(wu_world_registry(script->world), place.path);
    wu_leave_note(script, (wu_note){WU_NOTE_ERROR, 0, place, text.bytes,
                                    error->traceback[0] ? error->traceback : NULL});
    script->errors++;
    free(text.bytes);
}

typedef struct {
    void (*body)(lua_State *lua, void *context);
    void *context;
} entrance;

static int run_entrance(lua_State *lua) {
    const entrance *entrance = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    wu_scripting *script = wu_script_of(lua);
    wu_entity scene = wu_scene_entity(script->world);
    if (script->metatables[WU_LUA_ENTITY] && scene.generation && !wu_same(scene, script->scene)) {
        wu_push_entity(lua, script->scene = scene);
        wu_set_global(lua, "scene");
    }
    entrance->body(lua, entrance->context);
    return 0;
}

bool wu_script_enter(wu_world *world, wu_entity owner, void (*body)(lua_State *lua, void *context),
                     void *context) {
    wu_scripting *script = wu_scripting_now(world);
    if (!script || !lua_checkstack(script->lua, 4)) return false;
    if (!wu_script_deepen(script->task ? script->task->thread : script->lua)) return false;
    wu_entity outer_owner = script->owner;
    wu_task *outer_task = script->task;
    script->owner = owner;
    script->task = NULL;
    int64_t *outer_steps = wu_charge_to(world, wu_sandbox_steps_left(script->lua));

    wu_arena scratch = {0};
    wu_script_error error;
    lua_pushcfunction(script->lua, run_entrance);
    lua_pushlightuserdata(script->lua, &(entrance){body, context});
    bool well = wu_sandbox_call(script->lua, 1, 0, &scratch, &error);
    if (!well) wu_script_failed(script, &error);
    wu_arena_free(&scratch);

    wu_charge_to(world, outer_steps);
    script->owner = outer_owner;
    script->task = outer_task;
    script->depth--;
    return well;
}

void wu_script_collect_garbage(wu_world *world) {
    const wu_scripting *script = *wu_world_script(world);
    if (script) lua_gc(script->lua, LUA_GCCOLLECT);
}

static void start_afresh(lua_State *lua, void *context) {
    wu_scripting *script = wu_script_of(lua);
    for (int i = 0; i < script->tasks.count; i++) wu_end_task(lua, script->tasks.items[i]);
    wu_sandbox_forget_modules(lua);
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, WU_SCRIPT_METATABLES);
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(script->world), library_family, &i));) {
        const wu_lua_library *library = entry->item;
        if (library->reopens) library->open(lua);
    }
}

void wu_script_start_afresh(wu_world *world) {
    if (*wu_world_script(world)) wu_script_enter(world, wu_game_entity(world), start_afresh, NULL);
}

uint64_t wu_script_hash(wu_world *world) {
    const wu_scripting *script = *wu_world_script(world);
    if (!script) return 0;
    uint64_t hash = wu_sandbox_hash(script->lua);
    for (int i = 0; i < script->tasks.count; i++) {
        const wu_task *task = script->tasks.items[i];
        hash = wu_hash_mix(wu_hash_mix(hash, task->state), (uint64_t)task->ticks);
    }
    return hash;
}

void wu_add_scripts(wu_registry *registry) {
    wu_add_script_store(registry);
    wu_reserve_own_members(registry);
    wu_add_script_component(registry);
    wu_add_script_calls(registry);
}
