// A Lua state that leaks no chance and cannot run away: it reaches nothing outside the game, gives
// the same results in every process, and stops at its limits. docs/lua-limits.md has the rules.
//
// All that changes lies in memory from the owner's allocator, so a copy of that memory, taken while
// no Lua runs, is a snapshot. The threads' extra space and Lua's hooks are left to the owner.
//
//     wu_sandbox_budget(L);
//     wu_script_error error;
//     if (!wu_sandbox_call(L, 0, 0, &arena, &error)) report(&error);
#ifndef WU_SCRIPT_SANDBOX_SANDBOX_H
#define WU_SCRIPT_SANDBOX_SANDBOX_H

#include "assets/catalogue.h"

#include <lauxlib.h>
#include <lua.h>

enum { WU_SANDBOX_STEPS = 20000000, WU_SANDBOX_MEMORY = 64 << 20 };

// It is copied. What it points to must outlive the state.
typedef struct {
    // Like realloc; a size of 0 frees, and NULL means that there is no room. Without it, the C
    // library's heap is used.
    void *(*resize)(void *context, void *memory, size_t size);
    // 64 random bits for math.random. Without it, math.random is an error.
    uint64_t (*random)(void *context);
    // Takes a line from `print`. Without it, the line is dropped.
    void (*print)(void *context, const char *line);
    void *context;
    wu_catalogue *catalogue; // where `require` looks
    int64_t steps;           // jumps and calls in one budget; 0 for WU_SANDBOX_STEPS
    size_t memory;           // bytes; 0 for WU_SANDBOX_MEMORY
} wu_sandbox_desc;

// NULL if there is no room. C may set and get any global; scripts only those that exist.
lua_State *wu_sandbox_open(const wu_sandbox_desc *desc);
// Needless if the allocator's memory is dropped whole.
void wu_sandbox_close(lua_State *L);
// The desc's `context`, from any thread.
void *wu_sandbox_context(lua_State *L);

typedef enum { WU_NO_BREACH, WU_BREACH_STEPS, WU_BREACH_STACK, WU_BREACH_MEMORY } wu_breach;

// Grants a full budget of steps and forgets the last breach. Call it before entering Lua from
// outside, and not when Lua has called C, or a loop could renew its own budget.
void wu_sandbox_budget(lua_State *L);
// The limit that was hit since then. While there is one, no Lua function can run.
wu_breach wu_sandbox_breach(lua_State *L);
// Charges for work that a C function does for a script. Raises an error if the budget is spent.
void wu_sandbox_spend(lua_State *L, int64_t steps);
// The count itself, for those that cannot raise an error. The script stops at its next step.
int64_t *wu_sandbox_steps_left(lua_State *L);

typedef struct {
    wu_place place;
    const char *id;        // "script-error", "script-steps", "script-stack" or "script-memory"
    const char *message;   // without the place
    const char *traceback; // one line for each call, innermost first; may be empty
} wu_script_error;

// Describes the error value on top of a thread whose calls are still there: one that lua_resume
// has failed on, or the running one in a message handler. Changes nothing in Lua.
wu_script_error wu_sandbox_explain(lua_State *thread, wu_arena *arena);
// Like lua_pcall, but a failure leaves nothing on the stack and is described in `error`.
bool wu_sandbox_call(lua_State *L, int arguments, int results, wu_arena *arena,
                     wu_script_error *error);

// The data of an asset of the family "script": text that is known to compile.
typedef struct {
    wu_bytes source;
} wu_script;

// The scripts in it are the editor's, and the game never runs them.
#define WU_EXTENSIONS_FOLDER "editor/"

void wu_add_script_kind(wu_registry *registry);

// These raise Lua errors. The first pushes a loaded script as a function. The second pushes what
// the file with this path from the game's folder returns, running it only once, as `require` does.
void wu_sandbox_load(lua_State *L, const wu_asset *script);
void wu_sandbox_require(lua_State *L, const char *path);
// Each file runs again when it is next required.
void wu_sandbox_forget_modules(lua_State *L);

// Like lua_next, in the order of `pairs`. It may raise an error.
bool wu_sandbox_next(lua_State *L, int table);

// `__mode` does nothing here. This gives a table of the engine's own a metatable that does make it
// weak: "k", "v" or "kv". Scripts must not be able to tell when its entries go.
void wu_sandbox_make_weak(lua_State *L, int table, const char *mode);

// A hash of all that the globals and the registry lead to, suspended coroutines included, but not
// of weak tables' entries, light userdata or the bytes in userdata. Changes nothing in Lua. Two
// hashes can be compared if one build of the engine made both.
uint64_t wu_sandbox_hash(lua_State *L);

#endif
