#include "blocks/land/making/lua_making.h"

enum { STEPS_FOR_AN_OCTAVE = 4 };

typedef struct {
    wu_noise noise;
    uint64_t seed;
} seeded_noise;

static int sample(lua_State *lua) {
    const seeded_noise *it = lua_touserdata(lua, lua_upvalueindex(1));
    wu_fixed x = wu_from_double(luaL_checknumber(lua, 1));
    wu_fixed z = wu_from_double(luaL_optnumber(lua, 2, 0));
    wu_sandbox_spend(lua, (int64_t)STEPS_FOR_AN_OCTAVE * it->noise.octaves);
    lua_pushnumber(lua, wu_noise_at(&it->noise, it->seed, x, z));
    return 1;
}

// The usual readers of options need a world, which a generator's script has not.
static void set_option(lua_State *lua, int index, const wu_field *field, wu_noise *noise) {
    void *member = (char *)noise + field->offset;
    if (field->type == &wu_bool_type) {
        if (!lua_isboolean(lua, index))
            luaL_error(lua, "\"%s\" must be true or false", field->name);
        *(bool *)member = lua_toboolean(lua, index);
        return;
    }
    bool is_whole = field->type == &wu_int_type, is_free = field->range.most == 0;
    int least = is_free ? INT32_MIN : (int)field->range.least;
    int most = is_free ? INT32_MAX : (int)field->range.most;
    double value = lua_tonumber(lua, index);
    if (lua_type(lua, index) != LUA_TNUMBER || !(value >= least && value <= most) ||
        (is_whole && value != (int32_t)value))
        luaL_error(lua, "\"%s\" must be a %snumber from %d to %d", field->name,
                   is_whole ? "whole " : "", least, most);
    if (is_whole) *(int32_t *)member = (int32_t)value;
    else *(wu_fixed *)member = wu_from_double(value);
}

static void set_options(lua_State *lua, int table, wu_noise *noise) {
    for (lua_pushnil(lua); wu_sandbox_next(lua, table); lua_pop(lua, 1)) {
        wu_guess guess = {.word = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?"};
        const wu_field *field = wu_field_named(&wu_noise_type, guess.word);
        if (field) {
            set_option(lua, -1, field, noise);
            continue;
        }
        for (int i = 0; i < wu_noise_type.field_count; i++)
            wu_guess_offer(&guess, wu_noise_type.fields[i].name);
        luaL_error(lua, "\"%s\" is no option of noise; %s", guess.word,
                   wu_guess_advice(&guess, ""));
    }
}

void wu_push_noise(lua_State *lua, int options, uint64_t seed) {
    seeded_noise made = {{.size = 64 * WU_ONE, .octaves = 1, .roughness = WU_ONE / 2}, seed};
    if (lua_istable(lua, options)) set_options(lua, options, &made.noise);
    else if (!lua_isnoneornil(lua, options))
        set_option(lua, options, wu_field_named(&wu_noise_type, "size"), &made.noise);
    *(seeded_noise *)lua_newuserdatauv(lua, sizeof made, 0) = made;
    lua_pushcclosure(lua, sample, 1);
}

static int make_noise(lua_State *lua) {
    wu_push_noise(lua, 1, 0);
    return 1;
}

void wu_open_noise(lua_State *lua) {
    lua_getglobal(lua, "math");
    lua_pushcfunction(lua, make_noise);
    lua_setfield(lua, -2, "noise");
    lua_pop(lua, 1);
}

int wu_expect_land_rule(lua_State *lua, int index, wu_list table, const char *noun) {
    const char *name = luaL_checkstring(lua, index);
    int found = wu_rule_named(table, name);
    if (found >= 0) return found;
    wu_guess guess = {.word = name};
    for (int i = 0; i < table.count; i++) wu_guess_offer(&guess, wu_rule_name(table, i));
    return luaL_error(lua, "\"%s\" is not a %s of the generator; %s", name, noun,
                      wu_guess_advice(&guess, "add it there"));
}

int wu_expect_land_field(lua_State *lua, int index, const wu_generator *generator) {
    if (wu_equal(luaL_checkstring(lua, index), "slope")) return WU_SLOPE;
    return wu_expect_land_rule(lua, index, generator->fields, "field");
}

int wu_expect_quarters(lua_State *lua, int index) {
    lua_Integer degrees = luaL_optinteger(lua, index, 0);
    luaL_argcheck(lua, degrees % 90 == 0, index, "a turn is 0, 90, 180 or 270");
    return (int)(degrees / 90 & 3);
}
