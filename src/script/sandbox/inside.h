// What the sandbox's own files share. Only these files and fittings/ look into Lua's structures.
#ifndef WU_SCRIPT_SANDBOX_INSIDE_H
#define WU_SCRIPT_SANDBOX_INSIDE_H

#include "script/sandbox/sandbox.h"

#include "script/sandbox/fittings/core.h"

enum { WU_MOST_C_FUNCTIONS = 512 };

typedef struct {
    int64_t steps_left; // first, where the fittings find it
    wu_sandbox_desc desc;
    size_t bytes;
    uint64_t created;       // how many tables, functions, userdata and threads so far
    const char *matched_to; // where the pattern matcher was last seen
    wu_breach breach;
    char breach_script[LUA_IDSIZE];
    int breach_line;
    struct wu_attempt *attempt; // the innermost wu_sandbox_call under way
    // Bare C functions are never created, so they are numbered as they are met.
    lua_CFunction c_functions[WU_MOST_C_FUNCTIONS];
    int c_function_count;
} wu_sandbox;

static inline wu_sandbox *wu_sandbox_of(lua_State *L) {
    return G(L)->ud;
}

// The value at an index of the stack. It is good until the stack grows.
static inline TValue *wu_lua_value(lua_State *L, int index) {
    return s2v(index > 0 ? WU_SLOT(L->ci->func) + index : WU_SLOT(L->top) + index);
}

// A state with no libraries.
lua_State *wu_sandbox_open_bare(const wu_sandbox_desc *desc);

// Notes a breach if the thread has just overflowed its stack.
void wu_sandbox_notice_overflow(lua_State *L);
// The script and line of the innermost call that runs a file; false if none does.
bool wu_sandbox_running_line(lua_State *L, lua_Debug *call);

// Replaces a function in the table on top with one that has the old one as its upvalue. The new one
// may hand its stack over to the old, which must have no upvalues of its own.
void wu_sandbox_wrap(lua_State *L, const char *name, lua_CFunction wrapper);
static inline int wu_sandbox_wrapped(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// Each puts its part into the globals, which are on top.
void wu_sandbox_add_guards(lua_State *L);
void wu_sandbox_add_require(lua_State *L);
void wu_sandbox_add_traversal(lua_State *L);
void wu_sandbox_mend_libraries(lua_State *L);
void wu_sandbox_charge_for_passes(lua_State *L);
void wu_sandbox_guard_globals(lua_State *L);

#endif
