// The first run of types/*.lua, which turns each table given to `define` into JSON. From there on,
// a declaration is read like any file, with the same messages.
#include "script/types/inside.h"

#include <math.h>
#include <stdlib.h>

enum { DEEPEST = 16, MOST_VALUES = 100000, MOST_DECLARATIONS = 1000 };

const char *const wu_own_sorts[WU_OWN_SORTS] = {"component", "action", "condition",
                                                "system",    "event",  "asset"};

// Stands for a function. No table gives it, as a key cannot be empty.
#define FUNCTION_KEY ""

static bool read_function(wu_reader *reader, const wu_node *node, const wu_type *type,
                          void *value) {
    *(bool *)value = json_object_get(node->json, FUNCTION_KEY) != NULL;
    return *(bool *)value || wu_wrong_type(reader, node, type);
}

static bool read_raw(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    *(json_t **)value = node->json;
    return true;
}

static const wu_kind function_kind = {read_function, .looks = "a function"};
static const wu_kind raw_kind = {read_raw, .looks = "a value"};
const wu_type wu_function_type = {.kind = &function_kind, .size = sizeof(bool)};
const wu_type wu_raw_type = {.kind = &raw_kind, .size = sizeof(json_t *)};

typedef struct {
    wu_reader *reader;
    wu_declarations *declarations;
    const char *path;    // of the file that is to run
    const char *mistake; // why a table is no JSON
    int values;
} collector;

static json_t *refuse(collector *collector, const char *mistake) {
    if (!collector->mistake) collector->mistake = mistake;
    return NULL;
}

static json_t *top_as_json(collector *collector, lua_State *lua, int depth);

// The order of keys is the same on every run, and only decides which mistake is told first.
static json_t *table_as_json(collector *collector, lua_State *lua, int depth) {
    int table = lua_gettop(lua);
    size_t length = lua_rawlen(lua, table);
    json_t *json = length ? json_array() : json_object();
    for (size_t i = 1; i <= length && !collector->mistake; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, table, (lua_Integer)i);
        json_array_append_new(json, top_as_json(collector, lua, depth + 1));
    }
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1), count++) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (!length && key[0] && !collector->mistake)
            json_object_set_new(json, key, top_as_json(collector, lua, depth + 1));
    }
    if (count != (length ? length : json_object_size(json)))
        refuse(collector,
               "a table here mixes items and keys; name each value, as in name = \"mana\"");
    if (count) return json;
    json_decref(json);
    return json_array();
}

// Raises no error, so that no JSON is lost.
static json_t *top_as_json(collector *collector, lua_State *lua, int depth) {
    if (depth > DEEPEST || ++collector->values > MOST_VALUES || !lua_checkstack(lua, 4))
        return refuse(collector,
                      "this is too large or too deep; look for a table that holds itself");
    json_t *json = NULL;
    int type = lua_type(lua, -1);
    if (type == LUA_TBOOLEAN) json = json_boolean(lua_toboolean(lua, -1));
    else if (type == LUA_TSTRING) json = json_string(lua_tostring(lua, -1));
    else if (type == LUA_TTABLE) json = table_as_json(collector, lua, depth);
    else if (type == LUA_TFUNCTION) json = json_pack("{sb}", FUNCTION_KEY, true);
    else if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1)))
        json = wu_json_number(lua_tonumber(lua, -1));
    return json
               ? json
               : refuse(
                     collector,
                     "a value here is no data; give finite numbers, UTF-8 text, true, false or tables");
}

// Finds the nearest caller that is a file, which may be a module that a file in types/ requires.
static void locate(collector *collector, lua_State *lua, wu_declaration *declaration) {
    wu_reader *reader = collector->reader;
    const char *path = collector->path;
    int line = 1;
    lua_Debug call;
    for (int level = 1; lua_getstack(lua, level, &call) && lua_getinfo(lua, "Sl", &call); level++) {
        if (call.source[0] != '@') continue;
        path = call.source + 1;
        line = call.currentline;
        break;
    }
    declaration->document.place =
        (wu_place){wu_file_of(reader->catalogue, reader->arena, path), line, 1};
    const wu_asset *file =
        wu_load(reader->catalogue, path, "script", (wu_place){0}, reader->problems);
    const char *source = file ? ((const wu_script *)file->data)->source.bytes : "";
    for (; line > 1 && *source; source++) line -= *source == '\n';
    declaration->source = source;
}

static int define(lua_State *lua) {
    collector *collector = wu_sandbox_context(lua);
    wu_declaration declaration = {(wu_own_sort)lua_tointeger(lua, lua_upvalueindex(1))};
    if (lua_gettop(lua) != 1 || !lua_istable(lua, 1))
        return luaL_error(lua, "this takes one table; write define.%s { name = \"...\" }",
                          wu_own_sorts[declaration.sort]);
    if (collector->declarations->count == MOST_DECLARATIONS)
        return luaL_error(lua, "this is over the limit of %d types; declare fewer",
                          MOST_DECLARATIONS);
    collector->mistake = NULL;
    declaration.document.root = top_as_json(collector, lua, 0);
    if (collector->mistake) {
        json_decref(declaration.document.root);
        return luaL_error(lua, "%s", collector->mistake);
    }
    locate(collector, lua, &declaration);
    *WU_PUSH(collector->declarations) = declaration;
    return 0;
}

static int refuse_sort(lua_State *lua) {
    wu_guess guess = {.word = luaL_checkstring(lua, 2)};
    for (int i = 0; i < WU_OWN_SORTS; i++) wu_guess_offer(&guess, wu_own_sorts[i]);
    return luaL_error(lua, "a game cannot define a \"%s\"; %s", guess.word,
                      wu_guess_advice(&guess, ""));
}

static int run_file(lua_State *lua) {
    lua_newtable(lua);
    for (int sort = 0; sort < WU_OWN_SORTS; sort++) {
        lua_pushinteger(lua, sort);
        lua_pushcclosure(lua, define, 1);
        lua_setfield(lua, -2, wu_own_sorts[sort]);
    }
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_sort);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "define");
    wu_sandbox_require(lua, ((const collector *)wu_sandbox_context(lua))->path);
    return 0;
}

void wu_collect_declarations(wu_reader *reader, wu_paths files, wu_declarations *declarations) {
    collector collector = {reader, declarations};
    lua_State *lua =
        wu_sandbox_open(&(wu_sandbox_desc){.context = &collector, .catalogue = reader->catalogue});
    if (!lua) abort(); // as wu_alloc does
    for (int i = 0; i < files.count; i++) {
        collector.path = files.items[i];
        if (!wu_load(reader->catalogue, collector.path, "script", (wu_place){0}, reader->problems))
            continue;
        wu_script_error error;
        wu_sandbox_budget(lua);
        lua_pushcfunction(lua, run_file);
        if (wu_sandbox_call(lua, 0, 0, reader->arena, &error)) continue;
        bool too_early = strstr(error.message, "is not declared; declare it") != NULL;
        wu_error(reader->problems, error.place, error.id, "%s%s", error.message,
                 too_early ? ", or if it is the engine's, use it only inside functions here" : "");
    }
    wu_sandbox_close(lua);
}
