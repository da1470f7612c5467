// Path-finding for scripts.
#include "windup/paths.h"

#include "blocks/steering/steering.h"
#include "blocks/stock.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

enum { MOST_CORNERS = 256, STEPS_FOR_A_SEARCH = 16 * WU_MOST_PATH_CELLS };

// The search moves the middle of a box, and scripts think in positions.
static int path_to(lua_State *lua) {
    wu_world *world = wu_script_world(lua);
    wu_entity entity = wu_expect_entity(lua, 1);
    wu_vec to = wu_expect_vec(lua, 2), position = wu_expect_vec(lua, 1);
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    wu_path_desc desc = {.mask = body ? body->mask : WU_LAYER_WORLD,
                         .ignored = entity,
                         .step_height = wu_path_step_of(world, body)};
    if (!wu_box_of(world, entity, &desc.box)) desc.box = (wu_box){position, position};
    wu_vec up = wu_vec_of((desc.box.min.x + desc.box.max.x) / 2 - position.x,
                          (desc.box.min.y + desc.box.max.y) / 2 - position.y,
                          wu_is_3d(world) ? wu_box_middle(&desc.box, WU_Z) - position.z : 0);
    desc.to = wu_vec_add(to, up);
    wu_sandbox_spend(lua, STEPS_FOR_A_SEARCH);
    wu_vec corners[MOST_CORNERS];
    wu_path path = wu_find_path(world, &desc, corners, MOST_CORNERS);
    lua_createtable(lua, path.count, 0);
    for (int i = 0; i < path.count; i++) {
        wu_vec corner = wu_vec_subtract(corners[i], up);
        if (!wu_is_3d(world)) corner.z = position.z;
        wu_push_vec(lua, corner);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushboolean(lua, path.reaches);
    return 2;
}

static void open_paths(lua_State *lua) {
    lua_pushcfunction(lua, path_to);
    wu_set_entity_method(lua, "path_to");
}

void wu_add_lua_paths(wu_registry *registry) {
    static const wu_lua_library library = {"paths", open_paths};
    wu_add_lua_library(registry, &library);
    wu_reserve_entity_member(registry, "path_to");
}
