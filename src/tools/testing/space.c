// What a player sees at a glance in 3D, so that lua/moving_in_3d.lua can steer as one would.
#include "tools/testing/inside.h"

#include "blocks/hero/hero.h"
#include "script/sandbox/sandbox.h"

// view_turn(player) gives the degrees along which "up" leads, or nothing in a flat scene.
static int view_turn(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    if (!wu_is_3d(world)) return 0;
    int player = wu_player_from_zero((int32_t)luaL_checkinteger(lua, 1));
    lua_pushnumber(lua, wu_to_double(wu_view_turn(world, player)));
    return 1;
}

// is_held_up() gives whether a menu, a dialogue or a cutscene has the input.
static int is_held_up(lua_State *lua) {
    lua_pushboolean(lua, wu_input_holder(wu_script_world(lua)).generation != 0);
    return 1;
}

static wu_fixed number_at(lua_State *lua, int index) {
    return wu_from_double(luaL_checknumber(lua, index));
}

static wu_vec vec_at(lua_State *lua, int index) {
    return wu_vec_of(number_at(lua, index), number_at(lua, index + 1), number_at(lua, index + 2));
}

// is_clear(x0, y0, z0, x1, y1, z1) gives whether a box meets no floor or wall of the world. It
// leaves the space as the last tick did, or the test would change the game.
static int is_clear(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    const wu_physics *physics = wu_get(world, wu_scene_entity(world), &wu_physics_component);
    wu_box box = {vec_at(lua, 1), vec_at(lua, 4)};
    lua_pushboolean(
        lua, !physics ||
                 !wu_overlaps(&(wu_probe){&physics->space, WU_LAYER_WORLD, WU_FLOORS}, &box, NULL));
    return 1;
}

void wu_add_space_functions(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"view_turn", view_turn}, {"is_held_up", is_held_up}, {"is_clear", is_clear}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
