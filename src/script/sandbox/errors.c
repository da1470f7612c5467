// Turns a Lua error into a place, a message and a traceback. Lua knows a script by its path from
// the game's folder, so that what a script can read of an error is the same on every machine.
#include "script/sandbox/inside.h"

#include <stdlib.h>

enum { FIRST_CALLS = 10, LAST_CALLS = 5 };

bool wu_sandbox_running_line(lua_State *L, lua_Debug *call) {
    for (int level = 0; level < LUAI_MAXCCALLS && lua_getstack(L, level, call); level++)
        if (lua_getinfo(L, "Sl", call) && call->source[0] == '@' && call->currentline > 0)
            return true;
    return false;
}

static wu_place place_at(lua_State *L, wu_arena *arena, const char *script, int line) {
    wu_catalogue *catalogue = wu_sandbox_of(L)->desc.catalogue;
    if (!script[0]) return (wu_place){0};
    return (wu_place){catalogue ? wu_file_of(catalogue, arena, script)
                                : wu_arena_format(arena, "%s", script),
                      line, 1};
}

static void add_call(lua_State *L, wu_arena *arena, lua_Debug *call, wu_buffer *text) {
    lua_getinfo(L, "Sln", call);
    bool in_c = call->what[0] == 'C';
    if (in_c && (!call->name || wu_equal(call->namewhat, "metamethod"))) return;
    wu_buffer_format(text, "%s  ", text->length ? "\n" : "");
    const char *script = call->short_src;
    if (call->source[0] == '@') script = place_at(L, arena, script, 0).path;
    if (!in_c) wu_buffer_format(text, "%s:%d: ", script, call->currentline);
    if (call->name) wu_buffer_format(text, "in %s", call->name);
    else if (call->what[0] == 'm') wu_buffer_format(text, "at the top of the file");
    else wu_buffer_format(text, "in the function from line %d", call->linedefined);
}

static const char *traceback_of(lua_State *L, wu_arena *arena) {
    int depth = 0;
    for (const CallInfo *call = L->ci; call != &L->base_ci; call = call->previous) depth++;
    wu_buffer text = {0};
    lua_Debug call;
    for (int level = 0; lua_getstack(L, level, &call); level++) {
        int left_out = depth - LAST_CALLS - level;
        if (level == FIRST_CALLS && left_out > 1) {
            wu_buffer_format(&text, "\n  ... %d more calls", left_out);
            level += left_out - 1;
        } else add_call(L, arena, &call, &text);
    }
    return text.bytes ? wu_arena_adopt(arena, text.bytes, text.length + 1) : "";
}

// Moves a leading "enemy.lua:12: " from the message to the place. There are several if the error
// came through coroutine.wrap, and the last is where it began.
static void take_place(lua_State *L, wu_arena *arena, wu_script_error *error) {
    for (;;) {
        const char *text = error->message, *colon = strchr(text, ':');
        if (!colon || colon - text < 4 || strncmp(colon - 4, ".lua", 4) != 0) return;
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits == 0 || digits > 9 || strncmp(colon + 1 + digits, ": ", 2) != 0) return;
        const char *script = wu_arena_text(arena, text, (size_t)(colon - text));
        error->place = place_at(L, arena, script, (int)strtol(colon + 1, NULL, 10));
        error->message = colon + digits + 3;
    }
}

static void explain_breach(lua_State *L, wu_arena *arena, wu_script_error *error) {
    const wu_sandbox *sandbox = wu_sandbox_of(L);
    if (sandbox->breach_script[0])
        error->place = place_at(L, arena, sandbox->breach_script, sandbox->breach_line);
    if (sandbox->breach == WU_BREACH_STEPS) {
        error->id = "script-steps";
        error->message = wu_arena_format(
            arena, "the script ran over the limit of %lld steps; end the loop, or wait inside it",
            (long long)sandbox->desc.steps);
    } else if (sandbox->breach == WU_BREACH_STACK) {
        error->id = "script-stack";
        error->message = "calls nest too deeply, over the stack's limit; end the recursion";
    } else {
        error->id = "script-memory";
        error->message = wu_arena_format(
            arena, "scripts ran out of memory, of which the limit is %zu KB; keep less data",
            sandbox->desc.memory >> 10);
    }
}

static const char *message_of(lua_State *L, wu_arena *arena) {
    int type = lua_gettop(L) ? lua_type(L, -1) : LUA_TNIL;
    if (type == LUA_TSTRING) return wu_arena_format(arena, "%s", lua_tostring(L, -1));
    if (type == LUA_TNUMBER) return wu_arena_format(arena, "error %.14g", lua_tonumber(L, -1));
    return wu_arena_format(arena, "an error was raised with a %s value; give `error` a string",
                           lua_typename(L, type));
}

wu_script_error wu_sandbox_explain(lua_State *thread, wu_arena *arena) {
    wu_sandbox_notice_overflow(thread);
    wu_script_error error = {.id = "script-error",
                             .message = message_of(thread, arena),
                             .traceback = traceback_of(thread, arena)};
    lua_Debug call;
    if (wu_sandbox_running_line(thread, &call))
        error.place = place_at(thread, arena, call.short_src, call.currentline);
    if (wu_sandbox_breach(thread)) explain_breach(thread, arena, &error);
    else take_place(thread, arena, &error);
    return error;
}

typedef struct wu_attempt {
    wu_arena *arena;
    wu_script_error *error;
    bool explained;
} attempt;

static int explain_in_place(lua_State *L) {
    attempt *current = wu_sandbox_of(L)->attempt;
    // After a breach, each __close on the way out fails too, and says less.
    if (current->explained && wu_sandbox_breach(L)) return 1;
    *current->error = wu_sandbox_explain(L, current->arena);
    current->explained = true;
    return 1;
}

bool wu_sandbox_call(lua_State *L, int arguments, int results, wu_arena *arena,
                     wu_script_error *error) {
    wu_sandbox *sandbox = wu_sandbox_of(L);
    attempt current = {arena, error}, *outer = sandbox->attempt;
    int handler = lua_gettop(L) - arguments;
    lua_pushcfunction(L, explain_in_place);
    lua_insert(L, handler);
    sandbox->attempt = &current;
    int status = lua_pcall(L, arguments, results, handler);
    sandbox->attempt = outer;
    if (status == LUA_OK && !sandbox->breach) {
        lua_remove(L, handler);
        return true;
    }
    // Lua calls no handler when it is out of memory.
    if (!current.explained) *error = wu_sandbox_explain(L, arena);
    else if (sandbox->breach) explain_breach(L, arena, error);
    lua_settop(L, handler - 1);
    return false;
}
