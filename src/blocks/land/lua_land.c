// The `land` table of scripts.
#include "blocks/iso/sightlines.h"
#include "blocks/land/editing.h"
#include "blocks/land/loaded.h"
#include "blocks/stock.h"
#include "logic/blackboard.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static const wu_loaded_land *expect_land(lua_State *lua) {
    const wu_loaded_land *land = wu_open_land(wu_script_world(lua));
    if (!land) luaL_error(lua, "this scene has no cubes; give it a \"land\"");
    return land;
}

static wu_cube_place expect_place(lua_State *lua, int index) {
    expect_land(lua);
    return wu_cube_place_of(wu_expect_vec(lua, index));
}

static wu_cube expect_cube(lua_State *lua, int index) {
    const wu_cubes *cubes = wu_kinds_of(expect_land(lua));
    wu_guess guess = {.word = luaL_checkstring(lua, index)};
    int found = wu_cube_named(cubes, guess.word);
    if (found < 0)
        luaL_error(lua, "\"%s\" is no kind of cube; %s", guess.word, wu_cube_advice(&guess, cubes));
    return (wu_cube)found;
}

static int cube(lua_State *lua) {
    const wu_cube_kind *kind = wu_cube_kind_at(wu_script_world(lua), expect_place(lua, 1));
    lua_pushstring(lua, kind ? kind->name : NULL);
    return 1;
}

static int push_outcome(lua_State *lua, const char *refusal) {
    lua_pushboolean(lua, !refusal);
    if (refusal) lua_pushstring(lua, refusal);
    return refusal ? 2 : 1;
}

static int set_cube(lua_State *lua) {
    wu_world *world = wu_script_world(lua);
    wu_cube_place place = expect_place(lua, 1);
    wu_cube wanted = expect_cube(lua, 2);
    wu_entity by = lua_isnoneornil(lua, 3) ? wu_script_owner(lua) : wu_expect_entity(lua, 3);
    if (!wu_alive(world, by)) by = wu_scene_entity(world);
    return push_outcome(lua, wu_set_cube(world, place, wanted, by));
}

static int fits(lua_State *lua) {
    wu_cube_place place = expect_place(lua, 1);
    return push_outcome(lua, wu_cube_refusal(wu_script_world(lua), place, expect_cube(lua, 2)));
}

static int fill(lua_State *lua) {
    wu_cube_place from = expect_place(lua, 1), to = expect_place(lua, 2);
    int changed = wu_fill_cubes(wu_script_world(lua), from, to, expect_cube(lua, 3));
    if (changed < 0)
        luaL_error(lua, "this takes %d cubes at most; fill it in parts", WU_MOST_CUBES_FILLED);
    lua_pushinteger(lua, changed);
    return 1;
}

static void set_flag(lua_State *lua, const char *name, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, name);
}

static void set_text(lua_State *lua, const char *name, const char *value) {
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, name);
}

static void set_vec(lua_State *lua, const char *name, wu_vec value) {
    wu_push_vec(lua, value);
    lua_setfield(lua, -2, name);
}

static int kind(lua_State *lua) {
    const wu_cube_kind *found = &wu_kinds_of(expect_land(lua))->kinds[expect_cube(lua, 1)];
    lua_createtable(lua, 0, 6);
    set_text(lua, "name", found->name);
    set_text(lua, "material", found->material);
    set_flag(lua, "solid", found->solid);
    set_flag(lua, "liquid", found->liquid);
    set_flag(lua, "opaque", found->opaque);
    lua_createtable(lua, 0, found->values.count);
    for (int i = 0; i < found->values.count; i++) {
        const wu_entry *entry = (const wu_entry *)found->values.items + i;
        wu_push_value(lua, &wu_value_type, entry->value);
        lua_setfield(lua, -2, entry->key);
    }
    lua_setfield(lua, -2, "values");
    return 1;
}

static int middle(lua_State *lua) {
    wu_push_vec(lua, wu_foot_of_cube(wu_cube_place_of(wu_expect_vec(lua, 1))));
    return 1;
}

static int push_floor(lua_State *lua, wu_cube_place from) {
    int64_t y;
    wu_charge(wu_script_world(lua), 4);
    if (wu_find_ground(wu_script_world(lua), from, &y)) lua_pushinteger(lua, y);
    else lua_pushnil(lua);
    return 1;
}

static int ground(lua_State *lua) {
    wu_cube_place place = expect_place(lua, 1);
    return push_floor(lua, (wu_cube_place){place.x, WU_TALLEST_LAND, place.z});
}

static int floor_under(lua_State *lua) {
    return push_floor(lua, expect_place(lua, 1));
}

static int push_picked(lua_State *lua, bool found, const wu_picked_cube *picked) {
    if (!found) {
        lua_pushnil(lua);
        return 1;
    }
    wu_vec place = wu_foot_of_cube(picked->place);
    lua_createtable(lua, 0, 5);
    set_text(lua, "cube", picked->kind->name);
    set_vec(lua, "place", place);
    set_vec(lua, "beside", wu_vec_add(place, picked->normal));
    set_vec(lua, "normal", picked->normal);
    set_vec(lua, "point", picked->point);
    return 1;
}

static bool expect_liquids(lua_State *lua, int index) {
    static const wu_field fields[] = {WU_FIELD(wu_picking, liquids, .help = NULL)};
    wu_picking how = {0};
    expect_land(lua);
    wu_expect_options(lua, index, fields, WU_COUNT(fields), &how);
    return how.liquids;
}

static int pick(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    wu_vec pixel = lua_isnoneornil(lua, 1) ? wu_pointer_pixel(world) : wu_expect_vec(lua, 1);
    wu_picked_cube picked;
    return push_picked(lua, wu_pick_cube(world, pixel, expect_liquids(lua, 2), &picked), &picked);
}

static int cast(lua_State *lua) {
    wu_vec from = wu_expect_vec(lua, 1), by = wu_expect_vec(lua, 2);
    wu_picking how = {expect_liquids(lua, 3)};
    wu_picked_cube picked;
    return push_picked(lua, wu_cast_at_cubes(wu_script_world(lua), from, by, how, &picked),
                       &picked);
}

static void open_land(lua_State *lua) {
    static const luaL_Reg functions[] = {{"cube", cube},
                                         {"set_cube", set_cube},
                                         {"fits", fits},
                                         {"fill", fill},
                                         {"kind", kind},
                                         {"middle", middle},
                                         {"ground", ground},
                                         {"floor", floor_under},
                                         {"pick", pick},
                                         {"cast", cast},
                                         {0}};
    wu_extend_library(lua, "land", functions);
}

void wu_add_lua_land(wu_registry *registry) {
    static const wu_lua_library library = {"land", open_land};
    wu_add_lua_library(registry, &library);
}
