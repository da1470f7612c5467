// Charges for passes over strings that take no memory, by how much of the string they read. A loop
// that goes through a long text piece by piece therefore pays for it only once.
#include "script/sandbox/inside.h"

#include <string.h>

void wu_lua_matching(lua_State *L, const char *at, int begins) {
    wu_sandbox *sandbox = wu_sandbox_of(L);
    if (!begins) WU_CHARGE(L, wu_abs(at - sandbox->matched_to) / WU_READ_PER_STEP);
    sandbox->matched_to = at;
}

void wu_lua_balancing(lua_State *L, const char *at, const char *end, const char *pair) {
    if (at >= end || *at != pair[0]) return;
    const char *next = at + 1;
    for (int64_t open = 1; open && next < end; next++)
        open += *next == pair[1] ? -1 : *next == pair[0];
    WU_CHARGE(L, (next - at) / WU_READ_PER_STEP);
}

// A place as Lua's libraries take it, from 1, or from the end if it is negative.
static int64_t place_in(lua_State *L, int index, int64_t otherwise, size_t length) {
    int64_t place = luaL_optinteger(L, index, otherwise), size = (int64_t)length;
    return wu_clamp(place < 0 ? place + size + 1 : place, 1, size + 2);
}

static bool is_plain(const char *pattern, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (pattern[i] && strchr("^$*+?.([%-", pattern[i])) return false;
    return true;
}

// Lua's own search for plain text can take quadratic time, and has no place to count it.
static int string_find(lua_State *L) {
    size_t length, wanted_length;
    const char *text = luaL_checklstring(L, 1, &length);
    const char *wanted = luaL_checklstring(L, 2, &wanted_length);
    WU_CHARGE(L, wanted_length / WU_READ_PER_STEP);
    if (!wanted_length || !(lua_toboolean(L, 4) || is_plain(wanted, wanted_length)))
        return wu_sandbox_wrapped(L);
    int64_t last = (int64_t)length - (int64_t)wanted_length;
    for (int64_t at = place_in(L, 3, 1, length) - 1; at <= last; at++) {
        const char *found = memchr(text + at, wanted[0], (size_t)(last - at + 1));
        int64_t next = found ? found - text : last;
        wu_sandbox_spend(L, 1 + (next - at + (int64_t)wanted_length) / WU_COMPARED_PER_STEP);
        at = next;
        if (!found || memcmp(found, wanted, wanted_length) != 0) continue;
        lua_pushinteger(L, at + 1);
        lua_pushinteger(L, at + (int64_t)wanted_length);
        return 2;
    }
    lua_pushnil(L);
    return 1;
}

// For a function that reads all of its first argument, as a format or a number.
static int read_whole(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING)
        wu_sandbox_spend(L, (int64_t)lua_rawlen(L, 1) / 8 + 2 * (int64_t)lua_gettop(L));
    return wu_sandbox_wrapped(L);
}

static int utf8_len(lua_State *L) {
    size_t length;
    luaL_checklstring(L, 1, &length);
    int64_t first = place_in(L, 2, 1, length), last = place_in(L, 3, -1, length);
    wu_sandbox_spend(L, (last - first) / WU_READ_PER_STEP);
    return wu_sandbox_wrapped(L);
}

static int utf8_offset(lua_State *L) {
    size_t length;
    luaL_checklstring(L, 1, &length);
    int64_t characters = wu_clamp(luaL_checkinteger(L, 2), -(int64_t)length, (int64_t)length);
    wu_sandbox_spend(L, wu_abs(characters) / WU_READ_PER_STEP);
    return wu_sandbox_wrapped(L);
}

static int utf8_codepoint(lua_State *L) {
    int results = wu_sandbox_wrapped(L);
    WU_CHARGE(L, results / WU_VALUES_PER_STEP);
    return results;
}

void wu_sandbox_charge_for_passes(lua_State *L) {
    static const char *const formats[] = {"format", "pack", "packsize", "unpack"};
    wu_sandbox_wrap(L, "tonumber", read_whole);
    lua_getfield(L, -1, "string");
    wu_sandbox_wrap(L, "find", string_find);
    for (int i = 0; i < WU_COUNT(formats); i++) wu_sandbox_wrap(L, formats[i], read_whole);
    lua_getfield(L, -2, "utf8");
    wu_sandbox_wrap(L, "len", utf8_len);
    wu_sandbox_wrap(L, "offset", utf8_offset);
    wu_sandbox_wrap(L, "codepoint", utf8_codepoint);
    lua_pop(L, 2);
}
