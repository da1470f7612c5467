// What the camera shows, for scripts.
#include "blocks/iso/sightlines.h"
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
    if (eye.span > 0 && wu_place_to_screen(&eye, wu_screen(world), place, &place))
        wu_push_vec(lua, place);
    else if (wu_pixel_in_3d(world, &eye, place, &at))
        wu_push_vec(lua, wu_vec_of(wu_from_double(at.x), wu_from_double(at.y), 0));
    else lua_pushnil(lua);
    return 1;
}

static wu_vec expect_pixel(lua_State *lua, int index) {
    static const wu_field field = {"pixel", .type = &wu_vec_type, .range = {-1e7, 1e7}};
    wu_vec pixel = {0};
    wu_expect_value(lua, index, &field, &pixel);
    return pixel;
}

static int push_under(lua_State *lua, wu_vec pixel, int height_index) {
    static const wu_field field = {"height", .type = &wu_fixed_type};
    const wu_world *world = wu_script_world(lua);
    if (!wu_is_3d(world)) return push_converted(lua, pixel, false);
    wu_fixed height = 0;
    if (!lua_isnoneornil(lua, height_index)) wu_expect_value(lua, height_index, &field, &height);
    wu_eye eye = wu_steady_eye(world);
    wu_vec place;
    if (wu_screen_to_height(&eye, wu_screen(world), pixel, height, &place)) wu_push_vec(lua, place);
    else lua_pushnil(lua);
    return 1;
}

static int from_screen(lua_State *lua) {
    return push_under(lua, expect_pixel(lua, 1), 2);
}

static int pointer_in_world(lua_State *lua) {
    return push_under(lua, wu_pointer_pixel(wu_script_world(lua)), 1);
}

static int sightline(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    wu_vec pixel = expect_pixel(lua, 1), from, by;
    wu_eye eye = wu_steady_eye(world);
    if (!wu_sightline(&eye, wu_screen(world), pixel, &from, &by))
        return luaL_error(lua, "world.sightline is for scenes in 3D; use world.from_screen");
    wu_push_vec(lua, from);
    wu_push_vec(lua, by);
    return 2;
}

static int way_from_screen(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    wu_vec way = expect_pixel(lua, 1);
    wu_eye eye = wu_steady_eye(world);
    wu_push_vec(lua, eye.on ? wu_screen_way_to_ground(&eye, way) : way);
    return 1;
}

static void open_viewing(lua_State *lua) {
    static const luaL_Reg world[] = {{"view", view},
                                     {"to_screen", to_screen},
                                     {"from_screen", from_screen},
                                     {"sightline", sightline},
                                     {"way_from_screen", way_from_screen},
                                     {0}};
    static const luaL_Reg input[] = {{"pointer_in_world", pointer_in_world}, {0}};
    wu_extend_library(lua, "world", world);
    wu_extend_library(lua, "input", input);
}

void wu_add_lua_viewing(wu_registry *registry) {
    static const wu_lua_library library = {"viewing", open_viewing};
    wu_add_lua_library(registry, &library);
}
