// The globals `game`, `world` and `input`.
#include "script/inside.h"

#include "logic/tenants.h"

static int spawn(lua_State *lua) {
    static const wu_type prefab_type = {WU_ASSET("prefab")};
    static const wu_field prefab_field = {"prefab", .type = &prefab_type};
    const wu_scripting *script = wu_script_of(lua);
    const wu_asset *prefab = NULL;
    if (!lua_isnoneornil(lua, 1)) wu_expect_value(lua, 1, &prefab_field, &prefab);
    wu_vec at = lua_isnoneornil(lua, 2) ? (wu_vec){0} : wu_expect_vec(lua, 2);
    if (wu_push_contents(lua, 3)) lua_replace(lua, 3);
    if (!lua_isnoneornil(lua, 3)) luaL_checktype(lua, 3, LUA_TTABLE);
    lua_settop(lua, 3);
    wu_blackboard values = lua_istable(lua, 3) ? wu_expect_values(lua, 3) : (wu_blackboard){0};
    wu_entity entity = wu_spawn(script->world, at);
    wu_apply_prefab_with(script->world, entity, prefab ? prefab->data : &(const wu_prefab){0}, NULL,
                         &values);
    if (prefab) wu_build(script->world, entity, prefab->data, &(wu_cast){script->owner});
    wu_push_entity(lua, entity);
    return 1;
}

static int find(lua_State *lua) {
    size_t length;
    const char *name = luaL_checklstring(lua, 1, &length);
    wu_charge(wu_script_world(lua), (int64_t)length / 32);
    wu_world *world = wu_script_world(lua);
    wu_push_entity(lua, wu_find_from(world, wu_script_owner(lua),
                                     wu_interned(wu_world_registry(world), name)));
    return 1;
}

typedef struct {
    wu_entity *entities;
    int next, count;
} search;

// The upvalues are the search and the names of the components.
static int next_found(lua_State *lua) {
    search *found = lua_touserdata(lua, lua_upvalueindex(1));
    while (found->next < found->count) {
        wu_entity entity = found->entities[found->next++];
        if (!wu_alive(wu_script_world(lua), entity)) continue;
        lua_settop(lua, 0);
        wu_push_entity(lua, entity);
        int name = 2;
        for (; !lua_isnone(lua, lua_upvalueindex(name)); name++) {
            lua_pushvalue(lua, lua_upvalueindex(name));
            if (lua_gettable(lua, 1) == LUA_TNIL) break;
        }
        if (lua_isnone(lua, lua_upvalueindex(name))) return lua_gettop(lua);
    }
    return 0;
}

// The entities are listed at the start, since a loop may wait, and rows move between ticks.
static int each(lua_State *lua) {
    enum { MOST_COMPONENTS = 8 };
    const wu_world *world = wu_script_world(lua);
    int names = lua_gettop(lua);
    luaL_argcheck(lua, names <= MOST_COMPONENTS, names, "too many components");
    for (int i = 2; i <= names; i++) wu_expect_component(lua, i);
    const wu_component *component = wu_expect_component(lua, 1);
    size_t most = (size_t)wu_pool_of(world, component)->count;
    search *found = lua_newuserdatauv(lua, sizeof *found + most * sizeof(wu_entity), 0);
    *found = (search){(wu_entity *)(found + 1)};
    WU_EACH (it, world, component) found->entities[found->count++] = it.entity;
    lua_insert(lua, 1);
    lua_pushcclosure(lua, next_found, names + 1);
    return 1;
}

static int tick(lua_State *lua) {
    lua_pushinteger(lua, wu_tick(wu_script_world(lua)));
    return 1;
}

static int expect_action(lua_State *lua, int index) {
    static const wu_field field = {"action", .type = &wu_input_action_type};
    const wu_registry *registry = wu_world_registry(wu_script_world(lua));
    int32_t action = wu_word_index(registry, "input action", luaL_checkstring(lua, index));
    if (action < 0) wu_expect_value(lua, index, &field, &action); // for its message
    return action;
}

static int expect_player(lua_State *lua, int index) {
    static const wu_field field = {"player", .type = &wu_int_type, .range = {1, WU_PLAYERS}};
    int32_t player = 1;
    if (!lua_isnoneornil(lua, index)) wu_expect_number(lua, index, &field, &player);
    return player - 1;
}

typedef bool button_test(const wu_world *world, wu_entity asker, int player, int action);

static int ask_button(lua_State *lua, button_test *test) {
    int action = expect_action(lua, 1);
    lua_pushboolean(
        lua, test(wu_script_world(lua), wu_script_owner(lua), expect_player(lua, 2), action));
    return 1;
}

static int held(lua_State *lua) {
    return ask_button(lua, wu_held_for);
}

static int pressed(lua_State *lua) {
    return ask_button(lua, wu_pressed_for);
}

static int released(lua_State *lua) {
    return ask_button(lua, wu_released_for);
}

static int axis(lua_State *lua) {
    int negative = expect_action(lua, 1), positive = expect_action(lua, 2);
    wu_fixed amount = wu_axis_for(wu_script_world(lua), wu_script_owner(lua), expect_player(lua, 3),
                                  negative, positive);
    wu_push_number(lua, wu_to_double(amount));
    return 1;
}

static int pointer(lua_State *lua) {
    const wu_input *input = wu_input_now(wu_script_world(lua));
    wu_push_vec(lua, wu_vec_of(wu_whole(input->pointer_x), wu_whole(input->pointer_y), 0));
    return 1;
}

static int typed(lua_State *lua) {
    const char *text = wu_input_now(wu_script_world(lua))->typed;
    lua_pushlstring(lua, text, strnlen(text, WU_TYPED_SIZE));
    return 1;
}

static int report_missing(lua_State *lua) {
    wu_guess guess = {.word = luaL_checkstring(lua, 2)};
    wu_guess_keys(&guess, lua, 1);
    return luaL_error(lua, "%s has no \"%s\"; %s", lua_tostring(lua, lua_upvalueindex(1)),
                      guess.word, wu_guess_advice(&guess, ""));
}

void wu_extend_library(lua_State *lua, const char *name, const struct luaL_Reg *functions) {
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_newtable(lua);
        lua_createtable(lua, 0, 1);
        lua_pushstring(lua, name);
        lua_pushcclosure(lua, report_missing, 1);
        lua_setfield(lua, -2, "__index");
        lua_setmetatable(lua, -2);
        lua_copy(lua, -1, -2);
        wu_set_global(lua, name);
    }
    wu_set_functions(lua, functions);
    lua_pop(lua, 2);
}

void wu_open_world_library(lua_State *lua) {
    static const luaL_Reg world[] = {
        {"spawn", spawn}, {"find", find}, {"each", each}, {"tick", tick}, {0}};
    static const luaL_Reg input[] = {{"held", held},
                                     {"pressed", pressed},
                                     {"released", released},
                                     {"axis", axis},
                                     {"pointer", pointer},
                                     {"typed", typed},
                                     {0}};
    wu_extend_library(lua, "world", world);
    wu_extend_library(lua, "input", input);
    wu_push_entity(lua, wu_game_entity(wu_script_world(lua)));
    wu_set_global(lua, "game");
}
