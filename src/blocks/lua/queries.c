// Collision queries for scripts.
#include "blocks/stock.h"
#include "collide/box.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"
#include "windup/physics.h"

enum { FEW_HITS = 64, STEPS_FOR_A_QUERY = 4, CELLS_PER_STEP = 8 };

static const wu_field filter_fields[] = {
    WU_FIELD_OF(wu_filter, mask, &wu_layers_type, .help = "The collision layers to look at."),
    WU_FIELD(wu_filter, ignored, .help = "An entity to pass over."),
};

// Without a mask, it looks at every layer.
static wu_filter expect_filter(lua_State *lua, int index) {
    wu_filter filter = {UINT32_MAX};
    wu_expect_options(lua, index, filter_fields, WU_COUNT(filter_fields), &filter);
    return filter;
}

// A box is given by two opposite corners. One with no depth is flat, as a body's is.
static wu_box expect_box(lua_State *lua, int index) {
    wu_vec a = wu_expect_vec(lua, index), b = wu_expect_vec(lua, index + 1);
    wu_box box;
    for (int i = 0; i < 3; i++) {
        box.min.axis[i] = wu_min(a.axis[i], b.axis[i]);
        box.max.axis[i] = wu_max(wu_max(a.axis[i], b.axis[i]), box.min.axis[i] + 1);
    }
    return box;
}

// Charges for the tiles that a box passes over. Bodies and solids are charged as they are visited.
static void charge_for_tiles(lua_State *lua, wu_box box, wu_vec by) {
    const wu_world *world = wu_script_world(lua);
    const wu_map *map = wu_scene_map(world);
    wu_rect bounds = wu_scene_bounds(world);
    int64_t side[2] = {0}, way[2] = {0};
    for (int axis = WU_X; map && axis <= WU_Y; axis++) {
        wu_fixed tile = wu_whole(wu_max(axis ? map->tile_height : map->tile_width, 1));
        wu_fixed most = wu_whole(axis ? bounds.height : bounds.width);
        side[axis] = wu_min(box.max.axis[axis] - box.min.axis[axis], most) / tile + 2;
        way[axis] = wu_min(wu_abs(by.axis[axis]), most) / tile;
    }
    int64_t cells = (side[WU_X] + way[WU_X]) * side[WU_Y] + way[WU_Y] * side[WU_X];
    wu_sandbox_spend(lua, STEPS_FOR_A_QUERY + cells / CELLS_PER_STEP);
}

static void push_hit(lua_State *lua, const wu_hit *hit, bool of_cast) {
    lua_createtable(lua, 0, of_cast ? 5 : 2);
    wu_push_entity(lua, hit->entity);
    lua_setfield(lua, -2, "entity");
    lua_pushstring(lua, hit->material);
    lua_setfield(lua, -2, "material");
    if (!of_cast) return;
    wu_push_vec(lua, hit->position);
    lua_setfield(lua, -2, "position");
    wu_push_vec(lua, hit->normal);
    lua_setfield(lua, -2, "normal");
    lua_pushnumber(lua, wu_to_double(hit->share));
    lua_setfield(lua, -2, "share");
}

// A negative radius asks for the box; any other, for a circle around its first corner.
static int overlap(lua_State *lua, wu_box box, wu_fixed radius) {
    wu_world *world = wu_script_world(lua);
    wu_filter filter = expect_filter(lua, 3);
    wu_vec reach = wu_vec_of(2 * radius, 2 * radius, 0);
    charge_for_tiles(lua, radius < 0 ? box : (wu_box){.max = reach}, (wu_vec){0});
    wu_hit few[FEW_HITS], *hits = few;
    int count;
    for (int most = FEW_HITS;; most *= 8) {
        if (most > FEW_HITS) hits = lua_newuserdatauv(lua, sizeof *hits * most, 0);
        count = radius < 0 ? wu_overlap_box(world, box, filter, hits, most)
                           : wu_overlap_circle(world, box.min, radius, filter, hits, most);
        if (count < most) break;
    }
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        push_hit(lua, &hits[i], false);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int overlap_box(lua_State *lua) {
    return overlap(lua, expect_box(lua, 1), -1);
}

static int overlap_circle(lua_State *lua) {
    static const wu_field field = {"radius", .type = &wu_fixed_type, .range = {0, 1e7}};
    wu_box centre = {wu_expect_vec(lua, 1)};
    wu_fixed radius = 0;
    wu_expect_value(lua, 2, &field, &radius);
    return overlap(lua, centre, radius);
}

static wu_vec expect_move(lua_State *lua, int index) {
    static const wu_field field = {"by", .type = &wu_vec_type, .range = {-1e7, 1e7}};
    wu_vec by = {0};
    wu_expect_value(lua, index, &field, &by);
    return by;
}

static int cast_ray(lua_State *lua) {
    wu_vec from = wu_expect_vec(lua, 1), by = expect_move(lua, 2);
    charge_for_tiles(lua, (wu_box){from, from}, by);
    wu_hit hit;
    if (wu_cast_ray(wu_script_world(lua), from, by, expect_filter(lua, 3), &hit))
        push_hit(lua, &hit, true);
    else lua_pushnil(lua);
    return 1;
}

static int cast_box(lua_State *lua) {
    wu_box box = expect_box(lua, 1);
    wu_vec by = expect_move(lua, 3);
    charge_for_tiles(lua, box, by);
    wu_hit hit;
    if (wu_cast_box(wu_script_world(lua), box, by, expect_filter(lua, 4), &hit))
        push_hit(lua, &hit, true);
    else lua_pushnil(lua);
    return 1;
}

static int is_free(lua_State *lua) {
    wu_box box = expect_box(lua, 1);
    charge_for_tiles(lua, box, (wu_vec){0});
    lua_pushboolean(lua, wu_box_is_free_of(wu_script_world(lua), box, expect_filter(lua, 3)));
    return 1;
}

static int corners(lua_State *lua) {
    wu_box box;
    if (!wu_box_of(wu_script_world(lua), wu_expect_entity(lua, 1), &box)) return 0;
    wu_push_vec(lua, box.min);
    wu_push_vec(lua, box.max);
    return 2;
}

static void open_queries(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"overlap_box", overlap_box}, {"overlap_circle", overlap_circle},
        {"cast_ray", cast_ray},       {"cast_box", cast_box},
        {"is_free", is_free},         {0}};
    wu_extend_library(lua, "world", functions);
    lua_pushcfunction(lua, corners);
    wu_set_entity_method(lua, "corners");
}

void wu_add_lua_queries(wu_registry *registry) {
    static const wu_lua_library library = {"queries", open_queries};
    wu_add_lua_library(registry, &library);
    wu_reserve_entity_member(registry, "corners");
}
