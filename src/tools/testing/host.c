// The few C functions on which the Lua files of this folder build what tests use.
#include "tools/testing/inside.h"

#include "world/hearing.h"

#include "assets/renames_file.h"
#include "base/embedded.h"
#include "script/sandbox/sandbox.h"

#include <stdlib.h>

extern const wu_embedded wu_testing_files[];

static wu_trial *trial_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static const wu_registry *registry_of(lua_State *lua) {
    return &trial_of(lua)->play.game->project.registry;
}

// The name has no "@", so errors are placed at the line of the test that called it.
static void push_own_file(lua_State *lua, const char *name) {
    const wu_embedded *file = wu_embedded_file(wu_testing_files, name);
    if (!file) luaL_error(lua, "%s is not built in", name);
    else if (luaL_loadbufferx(lua, file->bytes, file->size, "=" WU_OWN_SOURCE, "t") != LUA_OK)
        lua_error(lua);
}

// Gives the function on top the table at 2 for its globals.
static int with_globals(lua_State *lua) {
    lua_pushvalue(lua, 2);
    lua_setupvalue(lua, -2, 1);
    return 1;
}

// load_own(name, globals)
static int load_own(lua_State *lua) {
    push_own_file(lua, luaL_checkstring(lua, 1));
    return with_globals(lua);
}

// present_path(path) gives where a file is that may have been renamed.
static int present_path(lua_State *lua) {
    lua_pushstring(
        lua, wu_present_key(trial_of(lua)->play.game->project.catalogue, luaL_checkstring(lua, 1)));
    return 1;
}

// load_file(path, globals) gives nothing if the file is not there.
static int load_file(lua_State *lua) {
    wu_trial *trial = trial_of(lua);
    const char *path = luaL_checkstring(lua, 1);
    if (!wu_is_file(wu_testing_path(trial->testing, path))) return 0;
    const wu_asset *script = wu_load(trial->play.game->project.catalogue, path, "script",
                                     (wu_place){0}, trial->testing->problems);
    if (!script) return luaL_error(lua, "%s has errors; mend those first", path);
    wu_sandbox_load(lua, script);
    return with_globals(lua);
}

// declare(name, function, scene, seed, limit)
static int declare(lua_State *lua) {
    wu_trial *trial = trial_of(lua);
    wu_arena *arena = &trial->testing->arena;
    const char *file = trial->test->file, *name = luaL_checkstring(lua, 1);
    const char *scene = luaL_optstring(lua, 3, NULL);
    lua_Debug function;
    lua_pushvalue(lua, 2);
    lua_getinfo(lua, ">S", &function);
    wu_test test = {
        .file = file,
        .title = wu_arena_format(arena, "%s: %s", file, name),
        .name = wu_arena_format(arena, "%s", name),
        .scene = scene ? wu_arena_format(arena, "%s", scene) : NULL,
        .line = wu_equal(function.source + 1, file) ? function.linedefined : 0,
        .seed = (uint64_t)luaL_checkinteger(lua, 4),
        .limit = luaL_checkinteger(lua, 5),
    };
    *WU_PUSH(&trial->testing->tests) = test;
    return 0;
}

// "p2.jump" as in a replay: moves past the prefix, and gives the player from 0.
static int take_player(const char **name) {
    const char *text = *name;
    if (text[0] != 'p' || text[1] < '1' || text[1] >= '1' + WU_PLAYERS || text[2] != '.') return 0;
    *name += 3;
    return text[1] - '1';
}

// set_amount(action, amount) gives whether the action was held in the last tick.
static int set_amount(lua_State *lua) {
    wu_trial *trial = trial_of(lua);
    wu_guess guess = {.word = luaL_checkstring(lua, 1)};
    int player = take_player(&guess.word), action = wu_game_action(trial->play.game, guess.word);
    if (action < 0) {
        wu_guess_in(&guess, registry_of(lua), "input action");
        return luaL_error(lua, "the game has no action \"%s\"; %s", guess.word,
                          wu_guess_advice(&guess, ""));
    }
    trial->input.amounts[player][action] = (uint8_t)luaL_checkinteger(lua, 2);
    lua_pushboolean(lua, wu_held_anyway(trial->play.game->world, player, action));
    return 1;
}

static int release_all(lua_State *lua) {
    wu_input *input = &trial_of(lua)->input;
    memset(input->amounts, 0, sizeof input->amounts);
    return 0;
}

// It is an answer, so a replay can repeat it.
static int close_game(lua_State *lua) {
    wu_trial *trial = trial_of(lua);
    *WU_PUSH(&trial->restarts) = trial->inputs.count;
    wu_play_answer(&trial->play, "restart", NULL);
    return 0;
}

// set_device(name), which may start with a player
static int set_device(lua_State *lua) {
    wu_guess guess = {.word = luaL_checkstring(lua, 1)};
    int player = take_player(&guess.word);
    for (int device = 0; device < WU_DEVICE_KINDS; device++) {
        wu_guess_offer(&guess, wu_device_names[device]);
        if (!wu_equal(guess.word, wu_device_names[device])) continue;
        trial_of(lua)->input.devices[player] = (uint8_t)device;
        return 0;
    }
    return luaL_error(lua, "\"%s\" is not a kind of device; %s", guess.word,
                      wu_guess_advice(&guess, ""));
}

// set_pointer(x, y)
static int set_pointer(lua_State *lua) {
    wu_input *input = &trial_of(lua)->input;
    input->pointer_x = (int16_t)luaL_checkinteger(lua, 1);
    input->pointer_y = (int16_t)luaL_checkinteger(lua, 2);
    return 0;
}

// set_mouse(x, y)
static int set_mouse(lua_State *lua) {
    wu_input *input = &trial_of(lua)->input;
    input->mouse_x = (int16_t)luaL_checkinteger(lua, 1);
    input->mouse_y = (int16_t)luaL_checkinteger(lua, 2);
    return 0;
}

// set_typed(text) takes the whole characters that fit into a tick, and gives the rest.
static int set_typed(lua_State *lua) {
    char *typed = trial_of(lua)->input.typed;
    const char *text = luaL_checkstring(lua, 1);
    size_t length = strnlen(text, WU_TYPED_SIZE - 1);
    while (length && (text[length] & 0xC0) == 0x80) length--;
    memcpy(memset(typed, 0, WU_TYPED_SIZE), text, length);
    lua_pushstring(lua, text + length);
    return 1;
}

// next_event(name, heard) gives the first such event after the first `heard`, and its number.
static int next_event(lua_State *lua) {
    const wu_trial *trial = trial_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    int64_t index = wu_max(luaL_checkinteger(lua, 2) - trial->events_dropped, 0);
    while (index < trial->events.count && !wu_equal(trial->events.items[index].name, name)) index++;
    if (index >= trial->events.count) return 0;
    wu_push_event(lua, &trial->events.items[index]);
    lua_pushinteger(lua, trial->events_dropped + index + 1);
    return 2;
}

static int count_events(lua_State *lua) {
    lua_pushinteger(lua, trial_of(lua)->events_dropped + trial_of(lua)->events.count);
    return 1;
}

static bool next_line_of_test(lua_State *thread, int *level, lua_Debug *call) {
    while (lua_getstack(thread, (*level)++, call))
        if (lua_getinfo(thread, "Sl", call) && call->source[0] == '@') return true;
    return false;
}

// The start of an error's message, which keeps its place when it is passed out of a branch.
static int where(lua_State *lua) {
    lua_Debug call;
    if (!next_line_of_test(lua, &(int){0}, &call)) lua_pushliteral(lua, "");
    else lua_pushfstring(lua, "%s:%d: ", call.source + 1, call.currentline);
    return 1;
}

// compare_screen(name, spare_pixels) gives what is wrong, or nil.
static int compare_screen(lua_State *lua) {
    wu_trial *trial = trial_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    lua_pushstring(lua, wu_compare_screen(trial->testing, trial->play.game->world, name,
                                          luaL_checkinteger(lua, 2)));
    return 1;
}

// list_assets() gives the bytes of each loaded asset by its path, and their sum.
static int list_assets(lua_State *lua) {
    wu_trial *trial = trial_of(lua);
    wu_arena_free(&trial->listing);
    wu_asset_uses uses = wu_loaded_assets(trial->play.game->project.catalogue, &trial->listing);
    lua_createtable(lua, 0, uses.count);
    for (int i = 0; i < uses.count; i++) {
        lua_pushinteger(lua, (lua_Integer)uses.items[i].bytes);
        lua_setfield(lua, -2, uses.items[i].path);
    }
    lua_pushinteger(lua, (lua_Integer)uses.bytes);
    return 2;
}

// screen_colors() gives the screen's colours and its palettes', or nothing.
static int screen_colors(lua_State *lua) {
    wu_trial *trial = trial_of(lua);
    return wu_push_screen_colors(lua, trial->testing, trial->play.game->world) ? 2 : 0;
}

static int show(lua_State *lua) {
    wu_buffer text = {0};
    lua_settop(lua, 1);
    wu_describe_value(lua, 1, &text);
    char shown[400];
    snprintf(shown, sizeof shown, "%s", text.bytes ? text.bytes : "");
    free(text.bytes);
    lua_pushstring(lua, shown);
    return 1;
}

int wu_push_test_runner(lua_State *lua, wu_trial *trial) {
    static const luaL_Reg functions[] = {
        {"load_own", load_own},
        {"present_path", present_path},
        {"load_file", load_file},
        {"declare", declare},
        {"set_amount", set_amount},
        {"release_all", release_all},
        {"close_game", close_game},
        {"set_device", set_device},
        {"set_pointer", set_pointer},
        {"set_mouse", set_mouse},
        {"set_typed", set_typed},
        {"next_event", next_event},
        {"count_events", count_events},
        {"where", where},
        {"compare_screen", compare_screen},
        {"list_assets", list_assets},
        {"screen_colors", screen_colors},
        {"show", show},
        {0},
    };
    push_own_file(lua, "runner.lua");
    lua_newtable(lua);
    lua_pushlightuserdata(lua, trial);
    luaL_setfuncs(lua, functions, 1);
    wu_add_menu_functions(lua);
    wu_add_space_functions(lua);
    lua_pushstring(lua, trial->test->file);
    lua_pushstring(lua, trial->test->name);
    return 3;
}

void wu_describe_test_callers(const wu_trial *trial, wu_buffer *text) {
    enum { MOST_CALLERS = 10 };
    lua_Debug call;
    for (int level = 0, seen = 0;
         seen <= MOST_CALLERS && next_line_of_test(trial->thread, &level, &call);)
        if (seen++)
            wu_buffer_format(text, "%s  called from %s:%d", text->length ? "\n" : "",
                             wu_testing_path(trial->testing, call.source + 1), call.currentline);
}
