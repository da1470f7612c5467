// The world's Lua state, for the files of this folder alone.
#ifndef WU_SCRIPT_INSIDE_H
#define WU_SCRIPT_INSIDE_H

#include "logic/blackboard.h"
#include "logic/field_path.h"
#include "logic/rules.h"
#include "script/script.h"
#include "script/task.h"

enum { WU_MOST_NOTES = 1024, WU_LISTENER_BUCKETS = 512 };

// What it costs to put a text together, and to convert and check one value as files are.
enum { WU_STEPS_FOR_TEXT = 8, WU_STEPS_FOR_A_VALUE = 8 };

// The sorts of object that the engine gives to scripts. Each has one metatable.
typedef enum {
    WU_LUA_ENTITY,
    WU_LUA_VIEW,
    WU_LUA_VEC_VIEW,
    WU_LUA_VEC,
    WU_LUA_COLLECTION,
    WU_LUA_BLACKBOARD,
    WU_LUA_TASK,
    WU_LUA_SORTS
} wu_lua_sort;

// In Lua's registry: by each module's path, the metatable of the scripts that run it.
#define WU_SCRIPT_METATABLES "windup.script metatables"

typedef struct wu_scripting {
    wu_world *world;
    lua_State *lua; // the main thread

    // What runs now.
    wu_entity owner;
    wu_task *task; // or NULL
    int depth;     // of entrances and coroutines within one another
    int64_t tick;
    int events_raised; // by the actions that scripts have called in that tick
    wu_buffer *answer; // the console's, while it evaluates
    bool rehearses, excuses_errors, has_excused; // see rehearsal.h

    // References into Lua's registry.
    int metatables[WU_LUA_SORTS], handles, members;
    const void *metatable_addresses[WU_LUA_SORTS];
    const struct wu_shape *position_shape;
    wu_entity scene; // what the global of that name holds

    WU_ARRAY(wu_task *) tasks; // in the order of their making, which is that of their running
    wu_task *listeners[WU_LISTENER_BUCKETS]; // by whom they listen to, newest first
    int64_t numbers;                         // counts tasks and bonds
    int64_t round;                           // the tick whose tasks are being stepped, plus 1; or 0

    wu_note notes[WU_MOST_NOTES], taken_note; // a ring; each owns one piece of the world's block
    int first_note, note_count;
    int64_t dropped_notes, errors;
} wu_scripting;

static inline wu_scripting *wu_script_of(lua_State *lua) {
    return *(wu_scripting **)lua_getextraspace(lua);
}

// state.c
// Makes it if need be. NULL only in a world that has failed.
wu_scripting *wu_scripting_now(wu_world *world);
// Call it before C runs Lua, and lower `depth` afterwards. False if the tick has failed.
bool wu_script_deepen(lua_State *lua);
// Notes an error; or fails the tick, for a limit.
void wu_script_failed(wu_scripting *script, const wu_script_error *error);
// Fails the tick, naming the line that runs.
void wu_script_stop_game(lua_State *lua, const char *message);
// Makes a sort's metatable, and pushes it.
void wu_define_sort(lua_State *lua, wu_lua_sort sort, const char *name, const luaL_Reg *functions);
// Gives them to the table on top, whatever its metatable says.
void wu_set_functions(lua_State *lua, const luaL_Reg *functions);
void *wu_new_object(lua_State *lua, wu_lua_sort sort, size_t size, int slots);
// NULL if the value is of another sort.
void *wu_object_at(lua_State *lua, int index, wu_lua_sort sort);
// Offers the texts among the keys of the table at `index`.
void wu_guess_keys(wu_guess *guess, lua_State *lua, int index);

// notes.c
void wu_leave_note(wu_scripting *script, wu_note note);
void wu_open_notes(lua_State *lua);

// describe.c: text for people. None of these runs Lua or raises an error.
// Each level with its locals.
void wu_describe_stack(lua_State *lua, wu_buffer *text);
// The innermost line of Lua that is running.
wu_place wu_running_place(lua_State *lua);

// values.c and reading.c
void wu_push_number(lua_State *lua, double number);
void wu_push_json(lua_State *lua, const json_t *json);
// Sets a number field, or raises an error if the number is not one that it can hold.
void wu_expect_number(lua_State *lua, int index, const wu_field *field, void *value);
// Interns text, within the limit on all that scripts may make immutable.
wu_name wu_expect_name(lua_State *lua, int index);
// Pushes a value of `type` that is read from the arguments from `first` on: a table of its fields,
// after one field alone or not. Entities among them become the cast's parties.
void *wu_read_arguments(lua_State *lua, int first, const wu_type *type, wu_cast *cast);
// Replaces `value` by what the JSON of a Lua value reads as.
void wu_read_through_json(lua_State *lua, int index, const wu_field *field, void *value);
void wu_add_script_store(wu_registry *registry);
// A table of any JSON values, as `wu_entry`s, and its copy into the Lua table on top.
extern const wu_type wu_script_parameters_type;
void wu_copy_parameters(lua_State *lua, wu_list parameters);

// vectors.c
void wu_open_vectors(lua_State *lua);
// False if the value is no vector, entity or table of two or three numbers.
bool wu_vector_at(lua_State *lua, int index, double axes[3]);
// Gives the metatable on top a vector's arithmetic.
void wu_give_arithmetic(lua_State *lua);
// Pushes the method of vectors that the key at `index` names, or raises an error.
int wu_push_vector_method(lua_State *lua, int index);

// views.c: objects that stand for a component, or a struct or vector within one.
typedef struct wu_shape wu_shape;
typedef struct {
    const wu_shape *shape;
    const wu_pool *pool;
    wu_entity entity;
} wu_view;
void wu_open_views(lua_State *lua);
// Pushes the shape, which must then be kept from the collector.
wu_shape *wu_new_shape(lua_State *lua, const wu_component *component);
void wu_push_view(lua_State *lua, const wu_shape *shape, wu_entity entity);
static inline bool wu_view_is_filled(const wu_view *view) {
    return wu_pool_get(view->pool, view->entity) != NULL;
}
// False if the view's component is gone.
bool wu_vector_in_view(const void *object, double axes[3]);
// What a view stands for, as JSON; NULL if it is gone.
json_t *wu_view_json(const void *object);

// collections.c: a component's lists and maps.
void wu_open_collections(lua_State *lua);
// These are like wu_push_value, but give a collection in place of a table. `path` must last.
void wu_push_field(lua_State *lua, wu_entity entity, const wu_field_path *path, const void *value);
void wu_push_fieldless(lua_State *lua, const wu_component *component, const void *value);
// Pushes a collection's table, for reading. Pushes nothing for any other value.
bool wu_push_contents(lua_State *lua, int index);
// Call it after changing the object at an absolute index, which may lie in a collection. False,
// with the error pushed, if the field refuses the change.
bool wu_write_back(lua_State *lua, int index);

// entities.c
void wu_open_entities(lua_State *lua);
void wu_reserve_own_members(wu_registry *registry);
// False if the value is no entity. It may have been despawned.
bool wu_entity_at(lua_State *lua, int index, wu_entity *entity);
const wu_component *wu_expect_component(lua_State *lua, int index);
int wu_raise_despawned(lua_State *lua, wu_entity entity);

// blackboards.c
void wu_open_blackboards(lua_State *lua);
void wu_push_blackboard(lua_State *lua, wu_entity entity);
// The values in the table at a positive index. They lie in an object that it pushes.
wu_blackboard wu_expect_values(lua_State *lua, int index);

// methods.c: actions and conditions as methods of entities.
void wu_open_methods(lua_State *lua);
// The same as wu_call_action.
int wu_call_condition(lua_State *lua, const wu_condition *condition, int first);

// component.c
extern const wu_type wu_module_type;
void wu_add_script_component(wu_registry *registry);
// Pushes the `self` of the entity's script, or nil.
void wu_push_variables(lua_State *lua, wu_entity entity);
// Whether the script, or the visit to a state, that has this number is still the entity's.
bool wu_bond_holds(const wu_world *world, wu_entity entity, int64_t bond);
// For a rehearsal. It starts now, in the state that the component names if the module still has it.
void wu_start_script_again(lua_State *lua, wu_entity entity);
// Forgets that it has started, without calling `stop`.
void wu_put_off_script(wu_world *world, wu_entity entity);
// Calls the script's callbacks for an event.
void wu_tell_script(wu_world *world, wu_entity entity, const wu_event *event);

// tasks.c and waiting.c
void wu_open_tasks(lua_State *lua);
void wu_open_waiting(lua_State *lua);
void wu_step_tasks(wu_scripting *script);
// Tells scripts, observers and waiting coroutines.
void wu_tell_scripts(wu_world *world, const wu_event *event);
// Whether `lua` is a coroutine that may wait now.
bool wu_can_wait(lua_State *lua);

// review/review.c: what data asks of modules, for `check`. The module may be NULL.
void wu_note_steering(wu_reader *reader, const wu_asset *module);
void wu_note_call(wu_reader *reader, wu_place place, const wu_asset *module, wu_name function);

// The others.
void wu_open_world_library(lua_State *lua);
void wu_add_script_calls(wu_registry *registry);

#endif
