// The one order of keys, which `pairs`, `next` and the hash of a state all follow.
#ifndef WU_SCRIPT_SANDBOX_ORDER_H
#define WU_SCRIPT_SANDBOX_ORDER_H

#include "script/sandbox/inside.h"

// A key with two numbers that settle nearly every comparison.
typedef struct {
    TValue value;
    uint64_t rank;
    int group;
} wu_key;

// With a state, C functions go by their numbers, which may be given out here. With NULL, they go by
// their addresses, and nothing changes.
wu_key wu_key_of(lua_State *L, const TValue *value);
uint64_t wu_c_function_number(lua_State *L, lua_CFunction function);

bool wu_key_breaks_tie(const wu_key *a, const wu_key *b);
static inline bool wu_key_is_before(const wu_key *a, const wu_key *b) {
    if (a->group != b->group) return a->group < b->group;
    return a->rank != b->rank ? a->rank < b->rank : wu_key_breaks_tie(a, b);
}

// A table has at most this many keys. `keys` must have room for as many; they come unsorted.
size_t wu_slot_count(const Table *table);
size_t wu_list_keys(lua_State *L, const Table *table, wu_key *keys);
void wu_sort_keys(wu_key *keys, size_t count);

#endif
