// Rolls for scripts, as plain tables.
#include "blocks/stock.h"
#include "blocks/tables/tables.h"
#include "logic/texts.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

#include <stdlib.h>

enum { LONGEST_TEXT = 4096, STEPS_FOR_A_ROLL = 100 };

// Frees the buffer first, since pushing may raise an error.
static void set_text(lua_State *lua, const char *key, wu_buffer text) {
    char copy[LONGEST_TEXT];
    if (text.length <= sizeof copy) memcpy(copy, text.bytes, text.length);
    free(text.bytes);
    if (text.length > sizeof copy)
        luaL_error(lua, "a roll's %s is over the limit of %d bytes; shorten it", key, LONGEST_TEXT);
    lua_pushlstring(lua, copy, text.length);
    lua_setfield(lua, -2, key);
}

static void set_value(lua_State *lua, const char *key, const wu_type *type, const void *value) {
    wu_push_value(lua, type, value);
    lua_setfield(lua, -2, key);
}

static void set_words(lua_State *lua, const wu_roll *roll) {
    const wu_world *world = wu_script_world(lua);
    lua_newtable(lua);
    for (int i = 0; wu_roll_parts[i]; i++) {
        wu_buffer markup = {0}, text = {0};
        wu_describe_roll(world, roll, wu_roll_parts[i], &markup);
        wu_add_as_text(world, &text, markup.bytes);
        free(markup.bytes);
        set_text(lua, wu_roll_parts[i], text);
    }
    lua_setfield(lua, -2, "texts");
}

static void set_modifiers(lua_State *lua, const wu_roll *roll) {
    static const char *const ways[] = {"add", "percent", "times"};
    lua_newtable(lua);
    wu_rolled_modifier one;
    for (int i = 0, count = 0; wu_rolled(roll, &i, &one);) {
        lua_newtable(lua);
        set_value(lua, "stat", &wu_name_type, (const void *)&one.given->stat);
        set_value(lua, ways[one.given->way], &wu_number_type, &one.amount);
        if (one.modifier.ticks) set_value(lua, "seconds", &wu_number_type, &one.seconds);
        set_value(lua, "drawback", &wu_bool_type, &one.is_drawback);
        lua_rawseti(lua, -2, ++count);
    }
    lua_setfield(lua, -2, "modifiers");
}

static void push_roll(lua_State *lua, const wu_roll *roll) {
    wu_charge(wu_script_world(lua), STEPS_FOR_A_ROLL);
    lua_newtable(lua);
    wu_buffer ticket = {0};
    wu_write_ticket(roll, &ticket);
    set_text(lua, "ticket", ticket);
    set_value(lua, "entry", &wu_name_type, (const void *)&roll->pick.entry);
    set_value(lua, "rarity", &wu_name_type, (const void *)&roll->pick.rarity);
    set_value(lua, "drawback", &wu_name_type, (const void *)&roll->drawback.entry);
    wu_memo values[3 * WU_MOST_ROLLED_VALUES];
    lua_newtable(lua);
    for (int i = 0, count = wu_rolled_values(roll, values); i < count; i++)
        set_value(lua, values[i].name, &wu_value_type, &values[i].value);
    lua_setfield(lua, -2, "values");
    set_modifiers(lua, roll);
    set_words(lua, roll);
}

static int draw_from(lua_State *lua) {
    wu_entity entity = wu_expect_entity(lua, 1);
    wu_draw_desc desc = {0};
    luaL_checkstring(lua, 2);
    wu_expect_value(lua, 2, wu_draw_fields, (void *)&desc.table);
    if (!desc.table) return luaL_error(lua, "this path is empty; give that of a .table.json");
    // All but the table and the target.
    wu_expect_options(lua, 3, wu_draw_fields + 1, WU_COUNT(wu_draw_fields) - 2, &desc);
    int most = desc.count.sort == WU_FROM_CONSTANT ? (int)desc.count.constant.number
               : desc.count.sort                   ? WU_MOST_DRAWS
                                                   : 1;
    wu_roll *rolls = lua_newuserdatauv(lua, sizeof *rolls * (size_t)most, 0);
    int count = wu_draw_rolls(wu_script_world(lua), &(wu_cast){entity, entity}, &desc, rolls, most);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        push_roll(lua, &rolls[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int read_ticket(lua_State *lua) {
    const char *ticket = luaL_checkstring(lua, 1);
    wu_problems problems = {0};
    wu_roll roll;
    bool is_good = wu_read_ticket(wu_script_world(lua), ticket, &roll, &problems);
    wu_problems_free(&problems);
    if (is_good) push_roll(lua, &roll);
    else lua_pushnil(lua);
    return 1;
}

static void open_tables(lua_State *lua) {
    static const luaL_Reg functions[] = {{"read_ticket", read_ticket}, {0}};
    wu_extend_library(lua, "world", functions);
    lua_pushcfunction(lua, draw_from);
    wu_set_entity_method(lua, "draw_from");
}

void wu_add_lua_tables(wu_registry *registry) {
    static const wu_lua_library library = {"tables", open_tables};
    wu_add_lua_library(registry, &library);
    wu_reserve_entity_member(registry, "draw_from");
}
