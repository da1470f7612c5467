// Values and stacks as text for people. It shows no address, so it is the same in every run.
#include "script/inside.h"

#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEEPEST_TABLE = 2,
    MOST_ITEMS = 24,
    MOST_SORTED = 512,
    LONGEST_TEXT = 200,
    MOST_LEVELS = 16
};

static void describe_number(double number, wu_buffer *text) {
    if (isnan(number)) wu_buffer_format(text, "nan");
    else wu_buffer_format(text, "%.14g", number);
}

static void describe_object(lua_State *lua, int index, wu_buffer *text) {
    const wu_scripting *script = wu_script_of(lua);
    const void *view = wu_object_at(lua, index, WU_LUA_VIEW);
    json_t *json = view ? wu_view_json(view) : NULL;
    wu_entity entity;
    double axes[3];
    if (json) {
        wu_json_write(text, json, 0);
        json_decref(json);
    } else if (wu_entity_at(lua, index, &entity)) {
        wu_describe_entity(script->world, entity, text);
    } else if (wu_vector_at(lua, index, axes)) {
        for (int i = 0; i < (axes[2] != 0 ? 3 : 2); i++) {
            wu_buffer_format(text, i ? ", " : "vec(");
            describe_number(axes[i], text);
        }
        wu_buffer_format(text, ")");
    } else {
        wu_buffer_format(text, wu_object_at(lua, index, WU_LUA_TASK)         ? "task"
                               : wu_object_at(lua, index, WU_LUA_BLACKBOARD) ? "blackboard"
                                                                             : "object");
    }
}

static void describe(lua_State *lua, int index, int depth, wu_buffer *text);

static int compare_texts(const void *a, const void *b) {
    return strcmp(((const wu_buffer *)a)->bytes, ((const wu_buffer *)b)->bytes);
}

// The entries beyond the first `length`, as "key = value" in the order of that text.
static int describe_keys(lua_State *lua, int table, lua_Integer length, int depth,
                         wu_buffer *text) {
    WU_ARRAY(wu_buffer) entries = {0};
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        wu_charge(wu_script_world(lua), 1);
        lua_Integer number = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        if ((number >= 1 && number <= length) || entries.count == MOST_SORTED) continue;
        wu_buffer entry = {0};
        if (lua_type(lua, -2) == LUA_TSTRING) {
            wu_buffer_format(&entry, "%.*s = ", LONGEST_TEXT, lua_tostring(lua, -2));
        } else {
            wu_buffer_format(&entry, "[");
            describe(lua, -2, DEEPEST_TABLE, &entry);
            wu_buffer_format(&entry, "] = ");
        }
        describe(lua, -1, depth + 1, &entry);
        *WU_PUSH(&entries) = entry;
    }
    wu_sort(entries.items, entries.count, sizeof(wu_buffer), compare_texts, NULL);
    for (int i = 0; i < entries.count; i++) {
        if (i < MOST_ITEMS)
            wu_buffer_format(text, "%s%s", i || length ? ", " : "", entries.items[i].bytes);
        free(entries.items[i].bytes);
    }
    free(entries.items);
    return entries.count;
}

static void describe_table(lua_State *lua, int table, int depth, wu_buffer *text) {
    if (depth >= DEEPEST_TABLE || !lua_checkstack(lua, 6)) {
        wu_buffer_format(text, "{...}");
        return;
    }
    wu_buffer_format(text, "{");
    lua_Integer length = 0;
    for (; lua_rawgeti(lua, table, length + 1) != LUA_TNIL; lua_pop(lua, 1)) {
        if (length++ >= MOST_ITEMS) continue;
        if (length > 1) wu_buffer_format(text, ", ");
        describe(lua, -1, depth + 1, text);
    }
    lua_pop(lua, 1);
    int keys = describe_keys(lua, table, length, depth, text);
    wu_buffer_format(text, length > MOST_ITEMS || keys > MOST_ITEMS ? ", ...}" : "}");
}

static void describe(lua_State *lua, int index, int depth, wu_buffer *text) {
    index = lua_absindex(lua, index);
    int type = lua_type(lua, index);
    wu_charge(wu_script_world(lua), WU_STEPS_FOR_TEXT);
    if (lua_isinteger(lua, index))
        wu_buffer_format(text, "%lld", (long long)lua_tointeger(lua, index));
    else if (type == LUA_TNUMBER) describe_number(lua_tonumber(lua, index), text);
    else if (type == LUA_TBOOLEAN)
        wu_buffer_format(text, lua_toboolean(lua, index) ? "true" : "false");
    else if (type == LUA_TSTRING)
        wu_buffer_format(text, "\"%.*s%s\"", LONGEST_TEXT, lua_tostring(lua, index),
                         lua_rawlen(lua, index) > LONGEST_TEXT ? "..." : "");
    else if (type == LUA_TTABLE) describe_table(lua, index, depth, text);
    else if (wu_push_contents(lua, index)) {
        describe_table(lua, lua_gettop(lua), depth, text);
        lua_pop(lua, 1);
    } else if (type == LUA_TUSERDATA) describe_object(lua, index, text);
    else wu_buffer_format(text, "%s", lua_typename(lua, type));
}

void wu_describe_value(lua_State *lua, int index, wu_buffer *text) {
    if (lua_checkstack(lua, 4)) describe(lua, index, 0, text);
}

static const char *path_of(const lua_Debug *level) {
    return level->source + (level->source[0] == '@' || level->source[0] == '=');
}

// A callback that has just returned is still the first value of the C function that called it.
static int line_of(lua_State *lua, lua_Debug *level) {
    if (lua_getinfo(lua, "Sl", level) && level->currentline > 0) return level->currentline;
    lua_Debug further;
    if (lua_getstack(lua, 1, &further) || !lua_checkstack(lua, 1) || !lua_getlocal(lua, level, 1))
        return 0;
    if (lua_isfunction(lua, -1)) return lua_getinfo(lua, ">S", level) ? level->linedefined : 0;
    lua_pop(lua, 1);
    return 0;
}

wu_place wu_running_place(lua_State *lua) {
    wu_registry *registry = wu_world_registry(wu_script_world(lua));
    lua_Debug level;
    for (int i = 0; i < MOST_LEVELS && lua_getstack(lua, i, &level); i++) {
        int line = line_of(lua, &level);
        if (line <= 0 || level.source[0] != '@') continue;
        wu_arena scratch = {0};
        wu_name file =
            wu_intern(registry, wu_file_of(registry->catalogue, &scratch, path_of(&level)));
        wu_arena_free(&scratch);
        return (wu_place){file, line, 1};
    }
    return (wu_place){0};
}

static void describe_locals(lua_State *lua, const lua_Debug *level, wu_buffer *text) {
    const char *name;
    for (int i = 1; lua_checkstack(lua, 1) && (name = lua_getlocal(lua, level, i)); i++) {
        if (name[0] != '(') { // Lua's own temporaries
            wu_buffer_format(text, "\n    %s = ", name);
            wu_describe_value(lua, -1, text);
        }
        lua_pop(lua, 1);
    }
}

void wu_describe_stack(lua_State *lua, wu_buffer *text) {
    lua_Debug level;
    for (int i = 0, shown = 0; lua_getstack(lua, i, &level); i++) {
        if (!lua_getinfo(lua, "Sln", &level) || level.currentline <= 0) continue;
        if (shown) wu_buffer_format(text, "\n");
        if (shown++ == MOST_LEVELS) {
            wu_buffer_format(text, "  ...");
            return;
        }
        wu_buffer_format(text, "  %.*s:%d: in ", LONGEST_TEXT, path_of(&level), level.currentline);
        if (level.name) wu_buffer_format(text, "%s", level.name);
        else if (!level.linedefined) wu_buffer_format(text, "the file itself");
        else wu_buffer_format(text, "the function from line %d", level.linedefined);
        describe_locals(lua, &level, text);
    }
}
