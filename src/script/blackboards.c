// `entity.blackboard`: the values that scripts share with rules and machines, by name.
#include "script/inside.h"

#include "logic/blackboard.h"

// It is a view that is filled for as long as the entity lives, so that the handle can keep it.
void wu_push_blackboard(lua_State *lua, wu_entity entity) {
    const wu_pool *everyone = wu_pool_of(wu_script_world(lua), &wu_transform_component);
    *(wu_view *)wu_new_object(lua, WU_LUA_BLACKBOARD, sizeof(wu_view), 0) =
        (wu_view){NULL, everyone, entity};
}

static void expect_key(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TSTRING)
        luaL_error(lua, "a blackboard's keys are text, not %s", luaL_typename(lua, index));
}

// The value comes after its key on the stack.
static wu_memo expect_memo(lua_State *lua, int key) {
    expect_key(lua, key);
    wu_value value;
    wu_expect_value(lua, key + 1, &(wu_field){lua_tostring(lua, key), .type = &wu_value_type},
                    &value);
    return (wu_memo){wu_expect_name(lua, key), value};
}

wu_blackboard wu_expect_values(lua_State *lua, int index) {
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) count++;
    wu_blackboard values = {lua_newuserdatauv(lua, sizeof(wu_memo) * count, 0), 0, count};
    for (lua_pushnil(lua); wu_sandbox_next(lua, index); lua_pop(lua, 1))
        values.items[values.count++] = expect_memo(lua, lua_gettop(lua) - 1);
    return values;
}

static wu_entity owner_of(lua_State *lua) {
    wu_entity entity = ((const wu_view *)lua_touserdata(lua, 1))->entity;
    if (!wu_alive(wu_script_world(lua), entity)) wu_raise_despawned(lua, entity);
    expect_key(lua, 2);
    return entity;
}

static int get(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    wu_entity entity = owner_of(lua);
    wu_name name = wu_interned(wu_world_registry(world), lua_tostring(lua, 2));
    wu_value value = name ? wu_recall(world, entity, name) : (wu_value){WU_NOTHING};
    wu_push_value(lua, &wu_value_type, &value);
    return 1;
}

static int set(lua_State *lua) {
    wu_entity entity = owner_of(lua);
    wu_memo memo = expect_memo(lua, 2);
    wu_remember(wu_script_world(lua), entity, memo.name, memo.value);
    return 0;
}

void wu_open_blackboards(lua_State *lua) {
    static const luaL_Reg functions[] = {{"__index", get}, {"__newindex", set}, {0}};
    wu_define_sort(lua, WU_LUA_BLACKBOARD, "blackboard", functions);
    lua_pop(lua, 1);
}
