// The library `texts`: a game's words in the player's language.
#include "logic/texts.h"
#include "blocks/stock.h"
#include "logic/lettering.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

#include <stdlib.h>

enum { MOST_VALUES = 64, LONGEST_RESULT = 1 << 14, BYTES_A_STEP = 4 };

// Strings are not interned, as a script may make any number; the table keeps them alive.
static int expect_values(lua_State *lua, wu_memo values[MOST_VALUES]) {
    static const wu_field field = {"values", .type = &wu_value_type};
    if (lua_isnoneornil(lua, 2)) return 0;
    luaL_checktype(lua, 2, LUA_TTABLE);
    int count = 0;
    for (lua_pushnil(lua); wu_sandbox_next(lua, 2); lua_pop(lua, 1), count++) {
        if (lua_type(lua, -2) != LUA_TSTRING || count == MOST_VALUES)
            return luaL_error(lua, "give at most %d values, each by name, as in { count = 3 }",
                              MOST_VALUES);
        values[count] = (wu_memo){lua_tostring(lua, -2), {WU_TEXT}};
        if (lua_type(lua, -1) == LUA_TSTRING) values[count].value.text = lua_tostring(lua, -1);
        else wu_expect_value(lua, lua_gettop(lua), &field, &values[count].value);
    }
    return count;
}

static wu_buffer markup_of(lua_State *lua) {
    wu_memo values[MOST_VALUES];
    const char *text = luaL_checkstring(lua, 1);
    int count = expect_values(lua, values);
    wu_buffer markup = {0};
    wu_text_markup_with(wu_script_world(lua), wu_script_owner(lua), text, values, count, &markup);
    wu_charge(wu_script_world(lua), (int64_t)markup.length / BYTES_A_STEP);
    return markup;
}

// Frees the buffer first, since pushing may raise an error.
static int give(lua_State *lua, wu_buffer result) {
    char copy[LONGEST_RESULT];
    if (result.length <= sizeof copy) memcpy(copy, result.bytes, result.length);
    free(result.bytes);
    if (result.length > sizeof copy)
        return luaL_error(lua, "this text is over the limit of %d bytes; split it", LONGEST_RESULT);
    lua_pushlstring(lua, copy, result.length);
    return 1;
}

static int plain(lua_State *lua) {
    wu_buffer markup = markup_of(lua), words = {0};
    wu_strip_markup(&words, markup.bytes);
    free(markup.bytes);
    return give(lua, words);
}

static int fill(lua_State *lua) {
    wu_buffer markup = markup_of(lua), text = {0};
    wu_add_as_text(wu_script_world(lua), &text, markup.bytes);
    free(markup.bytes);
    return give(lua, text);
}

static int has(lua_State *lua) {
    const wu_language *language = wu_language_of(wu_script_world(lua));
    lua_pushboolean(lua, wu_find_phrase(language, luaL_checkstring(lua, 1), NULL) != NULL);
    return 1;
}

static int language(lua_State *lua) {
    lua_pushstring(lua, wu_language_of(wu_script_world(lua))->code);
    return 1;
}

static void open_texts(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"plain", plain}, {"fill", fill}, {"has", has}, {"language", language}, {0}};
    wu_extend_library(lua, "texts", functions);
}

void wu_add_lua_texts(wu_registry *registry) {
    static const wu_lua_library library = {"texts", open_texts};
    wu_add_lua_library(registry, &library);
}
