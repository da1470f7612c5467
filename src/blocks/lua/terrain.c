// Scripts ask about a scene's terrain.
#include "blocks/kits/assembly.h"
#include "blocks/stock.h"
#include "collide/height_map.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static int terrain_at(lua_State *lua) {
    wu_vec place = wu_expect_vec(lua, 1);
    const wu_assembly *assembly = wu_scene_assembly(wu_script_world(lua));
    if (!assembly || !assembly->terrain || !wu_ground_covers(&assembly->ground, place)) {
        lua_pushnil(lua);
        return 1;
    }
    place.y = wu_ground_height(&assembly->ground, place);
    wu_push_vec(lua, place);
    wu_push_vec(lua, wu_ground_normal(&assembly->ground, place));
    lua_pushboolean(lua, !wu_ground_is_steep(&assembly->ground, place));
    return 3;
}

static void open_terrain(lua_State *lua) {
    static const luaL_Reg world[] = {{"terrain_at", terrain_at}, {0}};
    wu_extend_library(lua, "world", world);
}

void wu_add_lua_terrain(wu_registry *registry) {
    static const wu_lua_library library = {"terrain", open_terrain};
    wu_add_lua_library(registry, &library);
}
