// A game's Lua, as the rest of the engine sees it. docs/lua.md is the manual.
//
// Each world has one Lua state, which lies in its block, is made when a script first needs it, and
// outlasts scenes. A snapshot therefore holds every variable and every suspended coroutine.
//
// A script's error stops that coroutine or that entity's script, and leaves a note; the tick goes
// on and wu_game_step returns true. A breached limit fails the tick, as wu_fail does.
#ifndef WU_SCRIPT_SCRIPT_H
#define WU_SCRIPT_SCRIPT_H

#include "data/kind.h"
#include "windup/actions.h"
#include "world/world.h"

typedef struct lua_State lua_State;

// Registers the "script" component, its system, and the action and condition that call Lua.
void wu_add_scripts(wu_registry *registry);

// For `check`, before wu_check_mentions: reports missing functions and misspelt callbacks and
// events, and declares each name that data mentions and a script holds, as it may be made there.
void wu_review_scripts(wu_registry *registry, const wu_asset *const *scripts, int count,
                       wu_problems *problems);

extern const wu_component wu_script_component;

// What scripts have told the host.

typedef struct {
    enum { WU_NOTE_LINE, WU_NOTE_ERROR, WU_NOTE_BREAKPOINT } sort;
    int64_t tick;
    wu_place place;      // of an error or a breakpoint
    const char *text;    // what was printed, or what is wrong and with which entity
    const char *details; // an error's traceback, or a breakpoint's stack with locals; or NULL
} wu_note;

// Takes the oldest note, whose texts are good until the next call or tick. Call it after each step:
// only so many are kept, and lines give way to errors. It changes no hash.
bool wu_script_take_note(wu_world *world, wu_note *note);

// Takes all notes. Errors go to `problems`, with their tracebacks; all else goes to `lines`, unless
// that is NULL. False if there was an error.
bool wu_script_report(wu_world *world, wu_problems *problems, wu_buffer *lines);
// The same for one note that the host has taken itself.
bool wu_script_report_note(wu_world *world, const wu_note *note, wu_problems *problems,
                           wu_buffer *lines);

// How many errors there have been since the world began, whether or not their notes were taken.
int64_t wu_script_errors(const wu_world *world);

// For a console: runs an expression or statements as a coroutine of the game entity, and adds its
// values as text to `answer`. On an error it adds that instead, leaves no note, and returns false.
// It may assign new globals. What it changes is in no replay.
bool wu_script_evaluate(wu_world *world, const char *text, wu_buffer *answer);

// The state that an entity's script is in, if its module has `states`; else NULL.
wu_name wu_script_state(const wu_world *world, wu_entity entity);
// Whether it has started, and that is its module's `initial`.
bool wu_script_is_in_initial_state(const wu_world *world, wu_entity entity);

// The same as the condition `in_state` sees it, even before the script has started.
bool wu_script_is_in_state(wu_world *world, wu_entity entity, wu_name state);
// The change is made at the script's next update or event. False if it has no such state.
bool wu_send_script_to_state(wu_world *world, wu_entity entity, wu_name state);

// For a load or a new game: ends all tasks and forgets all modules, whose files then run again.
void wu_script_start_afresh(wu_world *world);

// A canonical walk of all that Lua holds, for --paranoid. 0 if the world has no Lua state.
uint64_t wu_script_hash(wu_world *world);
// Between ticks. No script can tell that it has happened.
void wu_script_collect_garbage(wu_world *world);

// Calling Lua from C.

// Runs `body` in protected mode on an empty stack, making the Lua state if need be. Lua's API may
// be used only in there, or in a function that Lua calls. `owner` is whom an error names. False
// after an error, which has then been noted.
bool wu_script_enter(wu_world *world, wu_entity owner, void (*body)(lua_State *lua, void *context),
                     void *context);

wu_world *wu_script_world(lua_State *lua);
// For whom Lua runs now.
wu_entity wu_script_owner(lua_State *lua);

// Adds any value as text for people. It runs no Lua and raises no error.
void wu_describe_value(lua_State *lua, int index, wu_buffer *text);

// Nobody is nil. An entity always gives the same object, so it can be a key.
void wu_push_entity(lua_State *lua, wu_entity entity);
// A copy of any described value.
void wu_push_value(lua_State *lua, const wu_type *type, const void *value);
// The table on top, which has that type's fields, then gives each by its former names too.
void wu_allow_former_names(lua_State *lua, const wu_type *type);
void wu_push_vec(lua_State *lua, wu_vec vec);
void wu_push_event(lua_State *lua, const wu_event *event);

// These raise a Lua error that says what was expected. The entity must be alive; a vector may also
// be a table, or an entity, which stands for its position.
wu_entity wu_expect_entity(lua_State *lua, int index);
wu_vec wu_expect_vec(lua_State *lua, int index);
// Lays a Lua value over `value`, as a file's JSON would be.
void wu_expect_value(lua_State *lua, int index, const wu_field *field, void *value);
// The same for a table of options, or for the first of them alone; nil leaves all as they are.
void wu_expect_options(lua_State *lua, int index, const wu_field *fields, int count, void *value);

// Pushes what a ".lua" asset returns, which runs the first time.
void wu_push_module(lua_State *lua, const wu_asset *module);

// Pops a function and its arguments, and runs it as a coroutine until it first waits. It ends with
// its owner. Returns its number, by which the host can ask after it.
int64_t wu_script_start(lua_State *lua, wu_entity owner, int arguments);
bool wu_script_is_running(const wu_world *world, int64_t coroutine);
// The same on behalf of one of the owner's components, or of NULL; false if it failed at once. The
// second ends such coroutines, and the tasks that they have started for the same owner.
bool wu_script_start_for(lua_State *lua, wu_entity owner, const wu_component *component,
                         int arguments);
void wu_script_cancel_for(lua_State *lua, wu_entity owner, const wu_component *component);

// For a C function that a coroutine has called: `return wu_script_wait(lua, 30);`
int wu_script_wait(lua_State *lua, int64_t ticks);
// For a function whose arguments are an entity and then, from `first` on, the block's.
int wu_call_action(lua_State *lua, const wu_action *action, int first);
// Raises an error unless the function that runs may wait.
void wu_expect_coroutine(lua_State *lua);

// More of the API, from a layer above this one. `open` runs once in each new Lua state, after the
// engine's own globals are made.
typedef struct {
    const char *name;
    void (*open)(lua_State *lua);
    bool reopens; // it runs the game's files, so it also runs when those have been forgotten
} wu_lua_library;

void wu_add_lua_library(wu_registry *registry, const wu_lua_library *library);

// Pops a value into a global, which scripts cannot make themselves.
void wu_set_global(lua_State *lua, const char *name);
// Adds functions to a global table such as `world`, which is made if need be.
struct luaL_Reg;
void wu_extend_library(lua_State *lua, const char *name, const struct luaL_Reg *functions);
// Pops a function, which becomes a method of every entity.
void wu_set_entity_method(lua_State *lua, const char *name);
// The same under all the names that a block has had.
void wu_set_block_method(lua_State *lua, const wu_type *block);
// Keeps a game's components from taking a method's name. Call it beside wu_add_lua_library.
void wu_reserve_entity_member(wu_registry *registry, const char *name);
bool wu_is_entity_member(const wu_registry *registry, const char *name);

#endif
