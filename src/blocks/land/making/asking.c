// What rules and a game's Lua may ask of the generator of the scene's land.
#include "blocks/land/loaded.h"
#include "blocks/land/making/lua_making.h"
#include "blocks/land/making/workpiece.h"
#include "blocks/stock.h"
#include "script/script.h"

enum { STEPS_FOR_A_COLUMN = 200, STEPS_FOR_A_SEARCH = 100000, USUAL_SEARCH = 2000 };

typedef struct {
    wu_name name, target;
    double from, below;
    int32_t within;
} question;

static const wu_type biome_type = {WU_MENTION(WU_BIOME_NAMES)},
                     field_type = {WU_MENTION(WU_LAND_FIELD_NAMES)},
                     structure_type = {WU_MENTION(WU_STRUCTURE_NAMES)};

#define NAME_FIELD(key, its_type, its_help)                                                        \
    { (key), offsetof(question, name), (its_type), .required = true, .help = (its_help) }
#define WHO_FIELD                                                                                  \
    WU_FIELD_OF(question, target, &wu_target_type, .initial = "\"self\"", .help = "Who.")

static const wu_field biome_fields[] = {NAME_FIELD("biome", &biome_type, "Its name."), WHO_FIELD};
static const wu_field field_fields[] = {
    NAME_FIELD("field", &field_type, "One of the generator's, or \"slope\"."),
    WU_FIELD(question, from, .initial = "-1e13", .help = "The least that it may be."),
    WU_FIELD(question, below, .initial = "1e13", .help = "It must be less than this."),
    WHO_FIELD,
};
static const wu_field structure_fields[] = {
    NAME_FIELD("structure", &structure_type, "Its kind."),
    WU_FIELD(question, within, .initial = "24", .range = {0, 256}, .unit = "m",
             .help = "Of its middle, along the ground."),
    WHO_FIELD,
};

typedef struct {
    const wu_generator *generator; // NULL if there is no land, or nobody to ask about
    uint64_t seed;
    wu_cube_place at;
} spot;

static spot spot_at(wu_world *world, wu_vec place) {
    // A scene's `build` may ask before the seed is settled.
    const wu_land *land = wu_open_land(world) ? wu_land_of(world) : NULL;
    if (!land || !land->generator) return (spot){0};
    return (spot){land->generator->data, (uint64_t)land->seed, wu_cube_place_of(place)};
}

static spot spot_of(wu_world *world, const wu_cast *cast, const question *asked) {
    const wu_transform *transform =
        wu_get(world, wu_target(world, cast, asked->target), &wu_transform_component);
    return transform ? spot_at(world, transform->position) : (spot){0};
}

static bool is_in_biome(wu_world *world, const wu_cast *cast, const void *data) {
    const question *asked = data;
    spot it = spot_of(world, cast, asked);
    return it.generator && wu_biome_at(it.generator, it.seed, it.at.x, it.at.z) == asked->name;
}

static bool is_field_within(wu_world *world, const wu_cast *cast, const void *data) {
    const question *asked = data;
    spot it = spot_of(world, cast, asked);
    double value;
    return it.generator &&
           wu_field_at(it.generator, it.seed, asked->name, it.at.x, it.at.z, &value) &&
           value >= asked->from && value < asked->below;
}

static bool is_near_structure(wu_world *world, const wu_cast *cast, const void *data) {
    const question *asked = data;
    spot it = spot_of(world, cast, asked);
    wu_vec at;
    return it.generator && wu_nearest_structure(it.generator, it.seed, asked->name, it.at.x,
                                                it.at.z, asked->within, &at);
}

static spot expect_spot(lua_State *lua, int64_t steps) {
    spot it = spot_at(wu_script_world(lua), wu_expect_vec(lua, 1));
    if (!it.generator) luaL_error(lua, "this scene has no \"land\"; ask in one that has");
    wu_sandbox_spend(lua, steps);
    return it;
}

static int push_place(lua_State *lua, bool found, const wu_vec *place) {
    if (found) wu_push_vec(lua, *place);
    else lua_pushnil(lua);
    return 1;
}

static int get_biome(lua_State *lua) {
    spot it = expect_spot(lua, STEPS_FOR_A_COLUMN);
    lua_pushstring(lua, wu_biome_at(it.generator, it.seed, it.at.x, it.at.z));
    return 1;
}

static int get_ground(lua_State *lua) {
    spot it = expect_spot(lua, STEPS_FOR_A_COLUMN);
    lua_pushinteger(lua, wu_ground_at(it.generator, it.seed, it.at.x, it.at.z));
    return 1;
}

static int get_field(lua_State *lua) {
    spot it = expect_spot(lua, STEPS_FOR_A_COLUMN);
    int field = wu_expect_land_field(lua, 2, it.generator);
    lua_pushnumber(lua, wu_column_at(it.generator, it.seed, it.at.x, it.at.z).values[field]);
    return 1;
}

static int find_nearest(lua_State *lua) {
    spot it = expect_spot(lua, STEPS_FOR_A_SEARCH);
    wu_list kinds = it.generator->structures;
    wu_name kind = wu_rule_name(kinds, wu_expect_land_rule(lua, 2, kinds, "structure"));
    int64_t within = wu_floor(wu_from_double(luaL_optnumber(lua, 3, USUAL_SEARCH)));
    wu_vec at;
    return push_place(
        lua, wu_nearest_structure(it.generator, it.seed, kind, it.at.x, it.at.z, within, &at), &at);
}

static int find_start(lua_State *lua) {
    spot it = expect_spot(lua, STEPS_FOR_A_SEARCH);
    wu_vec at;
    return push_place(lua, wu_find_start(it.generator, it.seed, it.at.x, it.at.z, &at), &at);
}

typedef struct {
    lua_State *lua;
    const wu_cubes *cubes;
} cell_list;

static void list_cell(void *context, wu_cube_place at, const wu_shape_symbol *symbol,
                      int quarters) {
    const cell_list *list = context;
    lua_State *lua = list->lua;
    lua_newtable(lua);
    wu_push_vec(lua, wu_floor_of(at));
    lua_setfield(lua, -2, "at");
    lua_pushstring(lua, symbol->cube.given ? list->cubes->kinds[symbol->cube.index].name : NULL);
    lua_setfield(lua, -2, "cube");
    lua_pushstring(lua, symbol->prefab ? symbol->prefab->path : NULL);
    lua_setfield(lua, -2, "prefab");
    lua_pushboolean(lua, symbol->soft);
    lua_setfield(lua, -2, "soft");
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static int list_shape(lua_State *lua) {
    spot it = expect_spot(lua, 0);
    wu_standing standing = {wu_expect_land_rule(lua, 2, it.generator->shapes, "shape"),
                            wu_expect_quarters(lua, 3), it.at,
                            wu_random_at(it.seed, it.at.x, it.at.z).seed};
    const wu_land_shape *shape = wu_rule_at(it.generator->shapes, standing.shape);
    wu_sandbox_spend(lua, shape->most_cells);
    lua_newtable(lua);
    wu_walk_shape(&(wu_shape_walk){it.generator, wu_plot_around(it.at.x, it.at.z, WU_WIDEST_SHAPE),
                                   list_cell, &(cell_list){lua, it.generator->cubes->data}},
                  standing);
    return 1;
}

static void open_generator(lua_State *lua) {
    static const luaL_Reg functions[] = {{"biome", get_biome},
                                         {"ground", get_ground},
                                         {"field", get_field},
                                         {"nearest", find_nearest},
                                         {"start", find_start},
                                         {"shape", list_shape},
                                         {0}};
    wu_extend_library(lua, "generator", functions);
    wu_open_noise(lua);
}

void wu_add_generator_questions(wu_registry *registry) {
    static const wu_condition conditions[] = {
        {{WU_STRUCT("in_biome", question, biome_fields), .short_for = "biome",
          .help = "The target is in that biome of the land."},
         is_in_biome},
        {{WU_STRUCT("land_field", question, field_fields), .short_for = "field",
          .help = "Where the target is, a field of the land's generator lies in a range."},
         is_field_within},
        {{WU_STRUCT("near_structure", question, structure_fields), .short_for = "structure",
          .help = "The target is near a structure of that kind."},
         is_near_structure},
    };
    static const wu_lua_library library = {"generator", open_generator};
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
    wu_add_lua_library(registry, &library);
}
