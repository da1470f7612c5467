// Lua's own structures, and what the sandbox keeps beside them.
#ifndef WU_SCRIPT_SANDBOX_FITTINGS_CORE_H
#define WU_SCRIPT_SANDBOX_FITTINGS_CORE_H

#include <lua.h>

#include <lobject.h>
#include <lstate.h>

// A place in a stack became a union in 5.4.5.
#if LUA_VERSION_RELEASE_NUM >= 50405
#define WU_SLOT(place) ((place).p)
#else
#define WU_SLOT(place) (place)
#endif

// The allocator's context is the sandbox, which begins with the steps that are left.
#define WU_OVERSPENT(L, steps) luai_unlikely((*(int64_t *)G(L)->ud -= (steps)) < 0)

// For where no error can be raised: the script stops at its next step.
#define WU_CHARGE(L, steps) ((void)(*(int64_t *)G(L)->ud -= (int64_t)(steps)))

// How much of each sort of work takes about as long as a step does.
enum { WU_READ_PER_STEP = 16, WU_COMPARED_PER_STEP = 256, WU_VALUES_PER_STEP = 16 };

// For patterns.h. The first charges for the way that the matcher has come since it was last seen;
// the second for the search of a `%b`, whose two characters are at `pair`.
void wu_lua_matching(lua_State *L, const char *at, int begins);
void wu_lua_balancing(lua_State *L, const char *at, const char *end, const char *pair);

// Raises the error of the limit that was hit, which is that on steps if no other was.
_Noreturn void wu_lua_stop(lua_State *L);

// For text.h. An identity is a number that stands in for an address, or NULL.
int wu_lua_print_number(char *text, size_t size, const char *format, double number);
double wu_lua_read_number(const char *text, char **end);
const void *wu_lua_identity(lua_State *L, int index);
int wu_lua_print_identity(char *text, size_t size, const char *format, const void *identity);

// The allocator stamps it in front of each table, function, userdata and thread.
static inline uint64_t wu_creation_number(const GCObject *object) {
    const char *block = (const char *)object - (object->tt == LUA_VTHREAD ? LUA_EXTRASPACE : 0);
    return ((const uint64_t *)block)[-1];
}

#endif
