// `pairs` and `next` in the order of keys. A loop sorts the table's keys once, into a list, and
// passes over those whose fields have been cleared since.
#include "script/sandbox/order.h"

#include <lgc.h>
#include <ltable.h>
#include <lvm.h>

// In the registry: for each large table that `next` is going through, its list of keys.
#define LISTS "windup.lists of keys"

// Up to here, `next` searches the whole table each time. Up to there, keys are sorted on C's stack.
enum { SMALL_TABLE = 8, STACK_KEYS = 64 };

static Table *table_at(lua_State *L, int index) {
    return hvalue(wu_lua_value(L, index));
}

static void push(lua_State *L, const TValue *value) {
    setobj2s(L, WU_SLOT(L->top), value);
    WU_SLOT(L->top)++;
}

// Pushes a key and its value, if it has one.
static bool push_field(lua_State *L, Table *table, const TValue *key) {
    const TValue *value = luaH_get(table, key);
    if (isempty(value)) return false;
    push(L, key);
    push(L, value);
    return true;
}

static void push_sorted_keys(lua_State *L, const Table *table) {
    size_t slots = wu_slot_count(table);
    wu_sandbox_spend(L, (int64_t)slots);
    wu_key few[STACK_KEYS];
    wu_key *keys = slots > STACK_KEYS ? lua_newuserdatauv(L, slots * sizeof *keys, 0) : few;
    size_t count = wu_list_keys(L, table, keys);
    wu_sort_keys(keys, count);
    lua_createtable(L, (int)count, 0);
    Table *list = table_at(L, -1);
    for (size_t i = 0; i < count; i++) {
        list->array[i] = keys[i].value;
        luaC_barrierback(L, obj2gco(list), &keys[i].value);
    }
    if (keys != few) lua_remove(L, -2);
}

// The three ways to find the field after a key, or the first if there is no key. Each pushes the
// field and returns true, or pushes nothing.

static bool next_in_array(lua_State *L, const Table *table, lua_Integer after) {
    lua_Integer size = luaH_realasize(table), first = wu_max(after, 0), index = first;
    while (index < size && isempty(&table->array[index])) index++;
    if (index - first > SMALL_TABLE) wu_sandbox_spend(L, (index - first) / SMALL_TABLE);
    if (index >= size) return false;
    lua_pushinteger(L, index + 1);
    push(L, &table->array[index]);
    return true;
}

static bool next_by_search(lua_State *L, Table *table, const wu_key *after) {
    wu_sandbox_spend(L, (int64_t)wu_slot_count(table) / 2);
    wu_key best = {0};
    bool found = false;
    unsigned in_array = luaH_realasize(table);
    for (size_t slot = 0, slots = wu_slot_count(table); slot < slots; slot++) {
        const Node *node = slot < in_array ? NULL : gnode(table, slot - in_array);
        if (isempty(node ? gval(node) : &table->array[slot])) continue;
        TValue value = node ? (TValue){keyval(node), keytt(node)}
                            : (TValue){{.i = (lua_Integer)slot + 1}, LUA_VNUMINT};
        wu_key key = wu_key_of(L, &value);
        if ((after && !wu_key_is_before(after, &key)) || (found && !wu_key_is_before(&key, &best)))
            continue;
        best = key;
        found = true;
    }
    return found && push_field(L, table, &best.value);
}

static bool next_in_list(lua_State *L, Table *table, const Table *list, const wu_key *after) {
    unsigned count = luaH_realasize(list), low = 0;
    for (unsigned high = count; low < high;) {
        unsigned middle = low + (high - low) / 2;
        wu_key key = wu_key_of(L, &list->array[middle]);
        if (wu_key_is_before(after, &key)) high = middle;
        else low = middle + 1;
    }
    for (; low < count; low++) {
        if (push_field(L, table, &list->array[low])) return true;
        wu_sandbox_spend(L, 1);
    }
    return false;
}

// Sets the list that is kept for a table to the value on top, and pops that.
static void keep_list(lua_State *L, int lists, int table) {
    lua_pushvalue(L, table);
    lua_insert(L, -2);
    lua_rawset(L, lists);
}

// A loop's first call needs no list, so `next(t) == nil` sorts nothing. It drops any list that an
// unfinished loop has left, since keys may have been added.
static bool next_in_large(lua_State *L, int table, const wu_key *after) {
    lua_getfield(L, LUA_REGISTRYINDEX, LISTS);
    int lists = lua_gettop(L);
    lua_pushvalue(L, table);
    if (lua_rawget(L, lists) == LUA_TNIL && after) {
        push_sorted_keys(L, table_at(L, table));
        lua_copy(L, -1, lists + 1);
        keep_list(L, lists, table);
    }
    bool found = after ? next_in_list(L, table_at(L, table), table_at(L, lists + 1), after)
                       : next_by_search(L, table_at(L, table), NULL);
    if (!after || !found) {
        lua_pushnil(L);
        keep_list(L, lists, table);
    }
    lua_rotate(L, lists, -2);
    lua_pop(L, 2);
    return found;
}

static bool push_next(lua_State *L, int index, const TValue *key) {
    Table *table = table_at(L, index);
    if (isdummy(table) && (ttisnil(key) || ttisinteger(key)))
        return next_in_array(L, table, ttisnil(key) ? 0 : ivalue(key));
    wu_key last;
    const wu_key *after = ttisnil(key) ? NULL : (last = wu_key_of(L, key), &last);
    if (wu_slot_count(table) <= SMALL_TABLE) return next_by_search(L, table, after);
    return next_in_large(L, index, after);
}

bool wu_sandbox_next(lua_State *L, int table) {
    luaL_checkstack(L, 8, NULL);
    lua_pushvalue(L, table);
    int copy = lua_gettop(L);
    bool found = push_next(L, copy, wu_lua_value(L, copy - 1));
    lua_rotate(L, copy - 1, -2);
    lua_pop(L, 2);
    return found;
}

static int next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (push_next(L, 1, wu_lua_value(L, 2))) return 2;
    lua_pushnil(L);
    return 1;
}

// Its upvalues are the table, its keys, and how many of those have been passed. Asked for anything
// but the next turn of its own loop, it does what `next` would.
static int next_of_pairs(lua_State *L) {
    TValue *upvalues = clCvalue(s2v(WU_SLOT(L->ci->func)))->upvalue;
    Table *table = hvalue(&upvalues[0]), *list = hvalue(&upvalues[1]);
    lua_Integer passed = ivalue(&upvalues[2]), count = luaH_realasize(list);
    if (lua_gettop(L) != 2 || !ttistable(wu_lua_value(L, 1)) || table_at(L, 1) != table ||
        !(passed ? luaV_rawequalobj(wu_lua_value(L, 2), &list->array[passed - 1])
                 : ttisnil(wu_lua_value(L, 2))))
        return next(L);
    while (passed < count) {
        if (!push_field(L, table, &list->array[passed++])) continue;
        setivalue(&upvalues[2], passed);
        return 2;
    }
    lua_pushnil(L);
    return 1;
}

static int pairs(lua_State *L) {
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pop(L, 1);
        return wu_sandbox_wrapped(L);
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    if (isdummy(table_at(L, 1))) lua_pushcfunction(L, next);
    else {
        lua_pushvalue(L, 1);
        push_sorted_keys(L, table_at(L, 1));
        lua_pushinteger(L, 0);
        lua_pushcclosure(L, next_of_pairs, 3);
    }
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

void wu_sandbox_add_traversal(lua_State *L) {
    lua_newtable(L);
    wu_sandbox_make_weak(L, -1, "k");
    lua_setfield(L, LUA_REGISTRYINDEX, LISTS);
    lua_register(L, "next", next);
    wu_sandbox_wrap(L, "pairs", pairs);
}
