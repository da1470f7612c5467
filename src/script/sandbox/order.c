// The order of a table's keys: numbers from the least, strings by their bytes, false, true, C
// functions, then tables, functions, userdata and threads from the oldest.
#include "script/sandbox/order.h"

#include <ltable.h>
#include <lvm.h>
#include <stdlib.h>

enum { NUMBER, STRING, BOOLEAN, LIGHT_USERDATA, C_FUNCTION, OBJECT };
enum { FEW_KEYS = 12 };

uint64_t wu_c_function_number(lua_State *L, lua_CFunction function) {
    wu_sandbox *sandbox = wu_sandbox_of(L);
    int index = 0;
    while (index < sandbox->c_function_count && sandbox->c_functions[index] != function) index++;
    if (index == WU_MOST_C_FUNCTIONS)
        luaL_error(L, "over %d of the engine's functions are keys; use their names instead", index);
    if (index == sandbox->c_function_count)
        sandbox->c_functions[sandbox->c_function_count++] = function;
    return (uint64_t)index + 1;
}

// Never decreases as the number grows. Integers beyond 2^53 may share one.
static uint64_t number_rank(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return number < 0 ? ~bits : bits | UINT64_C(1) << 63;
}

static uint64_t string_rank(const TString *string) {
    const uint8_t *bytes = (const uint8_t *)getstr(string);
    size_t length = tsslen(string);
    uint64_t rank = 0;
    for (size_t i = 0; i < length && i < 8; i++) rank |= (uint64_t)bytes[i] << (56 - 8 * i);
    return rank;
}

wu_key wu_key_of(lua_State *L, const TValue *value) {
    if (ttisstring(value)) return (wu_key){*value, string_rank(tsvalue(value)), STRING};
    if (ttisnumber(value)) return (wu_key){*value, number_rank(nvalue(value)), NUMBER};
    if (iscollectable(value)) return (wu_key){*value, wu_creation_number(gcvalue(value)), OBJECT};
    if (ttisboolean(value)) return (wu_key){*value, ttistrue(value), BOOLEAN};
    if (!ttislcf(value)) return (wu_key){*value, (uintptr_t)pvalue(value), LIGHT_USERDATA};
    lua_CFunction function = fvalue(value);
    return (wu_key){*value, L ? wu_c_function_number(L, function) : (uintptr_t)function,
                    C_FUNCTION};
}

bool wu_key_breaks_tie(const wu_key *a, const wu_key *b) {
    // Between numbers, Lua's comparison has no use for a state.
    if (a->group == NUMBER) return luaV_lessthan(NULL, &a->value, &b->value);
    if (a->group != STRING) return false;
    const TString *first = tsvalue(&a->value), *second = tsvalue(&b->value);
    size_t first_length = tsslen(first), second_length = tsslen(second);
    int order = memcmp(getstr(first), getstr(second),
                       first_length < second_length ? first_length : second_length);
    return order ? order < 0 : first_length < second_length;
}

size_t wu_slot_count(const Table *table) {
    return (size_t)luaH_realasize(table) + (size_t)allocsizenode(table);
}

size_t wu_list_keys(lua_State *L, const Table *table, wu_key *keys) {
    size_t count = 0;
    TValue key;
    for (unsigned i = 0, size = luaH_realasize(table); i < size; i++) {
        if (isempty(&table->array[i])) continue;
        setivalue(&key, (lua_Integer)i + 1);
        keys[count++] = wu_key_of(L, &key);
    }
    for (int i = 0, size = allocsizenode(table); i < size; i++) {
        const Node *node = gnode(table, i);
        if (isempty(gval(node))) continue;
        key = (TValue){keyval(node), keytt(node)};
        keys[count++] = wu_key_of(L, &key);
    }
    return count;
}

static int compare_keys(const void *a, const void *b) {
    return wu_key_is_before(a, b) ? -1 : wu_key_is_before(b, a);
}

// No two keys are equal, so any sort gives the same order.
void wu_sort_keys(wu_key *keys, size_t count) {
    if (count > FEW_KEYS) {
        qsort(keys, count, sizeof *keys, compare_keys);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        wu_key key = keys[i];
        size_t place = i;
        for (; place && wu_key_is_before(&key, &keys[place - 1]); place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}
