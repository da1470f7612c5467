// Evaluates what a developer types while the game runs.
#include "script/inside.h"

typedef struct {
    const char *text;
    bool waits;
} question;

// The console's new globals go to a table of its own, where no script can come to lean on them.
static void push_globals(lua_State *lua) {
    if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, "windup.console")) return;
    lua_createtable(lua, 0, 1);
    lua_pushglobaltable(lua);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

static int show_results(lua_State *lua, int status, lua_KContext context) {
    wu_buffer *answer = status == LUA_OK ? wu_script_of(lua)->answer : NULL;
    for (int i = 1; answer && i <= lua_gettop(lua); i++) {
        if (i > 1) wu_buffer_format(answer, ", ");
        wu_describe_value(lua, i, answer);
    }
    return 0;
}

static int run_chunk(lua_State *lua) {
    lua_callk(lua, 0, LUA_MULTRET, 0, show_results);
    return show_results(lua, LUA_OK, 0);
}

static void evaluate(lua_State *lua, void *context) {
    question *question = context;
    const char *expression = lua_pushfstring(lua, "return %s", question->text);
    lua_pushcfunction(lua, run_chunk);
    if (luaL_loadbufferx(lua, expression, strlen(expression), "=console", "t") != LUA_OK) {
        lua_pop(lua, 1);
        if (luaL_loadbufferx(lua, question->text, strlen(question->text), "=console", "t") !=
            LUA_OK)
            lua_error(lua);
    }
    push_globals(lua);
    lua_setupvalue(lua, -2, 1);
    wu_entity game = wu_game_entity(wu_script_world(lua));
    question->waits = wu_start_task(lua, game, 0, 1)->state != WU_TASK_DONE;
}

bool wu_script_evaluate(wu_world *world, const char *text, wu_buffer *answer) {
    wu_scripting *script = wu_scripting_now(world);
    wu_buffer_add(answer, "", 0);
    if (wu_world_failure(world)) {
        wu_buffer_format(answer, "the game has stopped; rewind or restart it first");
        return false;
    }
    question question = {text};
    script->answer = answer;
    wu_script_enter(world, wu_game_entity(world), evaluate, &question);
    bool well = script->answer != NULL; // an error takes it
    script->answer = NULL;
    if (question.waits) wu_buffer_format(answer, "(waiting; it goes on with the game)");
    return well;
}
