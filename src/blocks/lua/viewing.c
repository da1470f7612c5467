// What the camera shows, for scripts.
#include "blocks/stock.h"
#include "blocks/view/projection.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"
#include "world/frame.h"
#include "world/orientation.h"

static int view(lua_State *lua) {
    wu_box box = wu_view_of(wu_script_world(lua));
    wu_push_vec(lua, box.min);
    wu_push_vec(lua, wu_vec_subtract(box.max, box.min));
    return 2;
}

static int push_converted(lua_State *lua, wu_vec place, bool to_screen) {
    const wu_world *world = wu_script_world(lua);
    wu_box box = wu_view_of(world);
    for (int axis = 0; axis < 2; axis++) {
        double screen = (double)wu_whole(axis ? wu_screen(world).height : wu_screen(world).width);
        double zoom = screen / (double)(box.max.axis[axis] - box.min.axis[axis]);
        wu_fixed *at = &place.axis[axis], corner = box.min.axis[axis];
        *at = to_screen ? wu_from_double(wu_to_double(*at - corner) * zoom)
                        : corner + wu_from_double(wu_to_double(*at) / zoom);
    }
    wu_push_vec(lua, wu_vec_of(place.x, place.y, 0));
    return 1;
}

static int to_screen(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    wu_vec place = wu_expect_vec(lua, 1);
    if (!wu_is_3d(world)) return push_converted(lua, place, true);
    wu_eye eye = wu_steady_eye(world);
    wu_pair at;
    if (wu_pixel_in_3d(world, &eye, place, &at))
        wu_push_vec(lua, wu_vec_of(wu_from_double(at.x), wu_from_double(at.y), 0));
    else lua_pushnil(lua);
    return 1;
}

static int pointer_in_world(lua_State *lua) {
    const wu_input *input = wu_input_now(wu_script_world(lua));
    return push_converted(lua, wu_vec_of(wu_whole(input->pointer_x), wu_whole(input->pointer_y), 0),
                          false);
}

static void open_viewing(lua_State *lua) {
    static const luaL_Reg world[] = {{"view", view}, {"to_screen", to_screen}, {0}};
    static const luaL_Reg input[] = {{"pointer_in_world", pointer_in_world}, {0}};
    wu_extend_library(lua, "world", world);
    wu_extend_library(lua, "input", input);
}

void wu_add_lua_viewing(wu_registry *registry) {
    static const wu_lua_library library = {"viewing", open_viewing};
    wu_add_lua_library(registry, &library);
}
