// The global `quests`. Each of its members is a table that holds only the quest's name, and reads
// all else from the log when it is asked.
#include "blocks/quests/quests.h"
#include "blocks/stock.h"
#include "script/review/literals.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static const wu_quest *expect_named(lua_State *lua, int index) {
    static const wu_field field = {"quest", .type = &wu_quest_name_type};
    const wu_asset *asset = NULL;
    luaL_checkstring(lua, index);
    wu_expect_value(lua, index, &field, (void *)&asset);
    return asset ? asset->data : NULL;
}

static const wu_quest *expect_self(lua_State *lua) {
    if (!lua_istable(lua, 1)) luaL_error(lua, "a quest is wanted here; call methods with a colon");
    lua_pushliteral(lua, "name");
    lua_rawget(lua, 1);
    const wu_quest *quest = expect_named(lua, lua_gettop(lua));
    lua_pop(lua, 1);
    return quest;
}

// Each is one of the game entity's methods, with its argument under a key.
typedef struct {
    const char *name, *block, *key;
} method;

static const method methods[] = {{"start", "start_quest", "again"},
                                 {"advance", "advance_quest", "to"},
                                 {"reached", "quest", "reached"},
                                 {"passed", "quest", "passed"}};

static int call_method(lua_State *lua) {
    const method *called = &methods[lua_tointeger(lua, lua_upvalueindex(1))];
    const wu_quest *quest = expect_self(lua);
    lua_settop(lua, 2);
    if (called != methods) luaL_checkstring(lua, 2);
    wu_push_entity(lua, wu_game_entity(wu_script_world(lua)));
    lua_getfield(lua, -1, called->block);
    lua_insert(lua, -2);
    lua_pushstring(lua, quest->id);
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, 2);
    lua_setfield(lua, -2, called->key);
    lua_call(lua, 3, LUA_MULTRET);
    return lua_gettop(lua) - 2;
}

enum { ACTIVE, DONE, FAILED, STARTED, STATE, STAGE, PROGRESS, GOAL, PROPERTIES };
static const char *const properties[] = {"active", "done",  "failed",   "started",
                                         "state",  "stage", "progress", "goal"};

static int push_property(lua_State *lua, const wu_quest_run *run, int which) {
    int32_t progress = 0, goal = 0;
    if (run) wu_progress_of(run, &progress, &goal);
    if (which <= FAILED) lua_pushboolean(lua, (int)wu_state_of(run) == which);
    else if (which == STARTED) lua_pushboolean(lua, run != NULL);
    else if (which == STATE) lua_pushstring(lua, wu_quest_state_names[wu_state_of(run)]);
    else if (which == STAGE) lua_pushstring(lua, run ? run->quest->stages[run->stage].name : NULL);
    else lua_pushinteger(lua, which == GOAL ? goal : progress);
    return 1;
}

static int get_member(lua_State *lua) {
    wu_guess guess = {.word = luaL_checkstring(lua, 2)};
    for (int i = 0; i < PROPERTIES; i++)
        if (wu_equal(properties[i], guess.word))
            return push_property(lua, wu_run_of(wu_script_world(lua), expect_self(lua)), i);
    for (int i = 0; i < WU_COUNT(methods); i++) {
        if (!wu_equal(methods[i].name, guess.word)) continue;
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, call_method, 1);
        return 1;
    }
    for (int i = 0; i < PROPERTIES; i++) wu_guess_offer(&guess, properties[i]);
    for (int i = 0; i < WU_COUNT(methods); i++) wu_guess_offer(&guess, methods[i].name);
    return luaL_error(lua, "a quest has no \"%s\"; %s", guess.word, wu_guess_advice(&guess, ""));
}

static int refuse(lua_State *lua) {
    return luaL_error(lua, "quests cannot be assigned to; use start and advance");
}

// Pops an __index function, and pushes a metatable with it.
static void make_metatable(lua_State *lua) {
    lua_createtable(lua, 0, 2);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, refuse);
    lua_setfield(lua, -2, "__newindex");
}

static int get_quest(lua_State *lua) {
    const wu_quest *quest = expect_named(lua, 2);
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, quest->id);
    lua_setfield(lua, -2, "name");
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setmetatable(lua, -2);
    return 1;
}

static void open_quests(lua_State *lua) {
    lua_newtable(lua);
    lua_pushcfunction(lua, get_member);
    make_metatable(lua);
    lua_pushcclosure(lua, get_quest, 1);
    make_metatable(lua);
    lua_setmetatable(lua, -2);
    wu_set_global(lua, "quests");
}

// Either token may be -1.
static void review_stage(wu_literals *all, int named, int stage) {
    const char *name = named < 0 ? NULL : all->tokens.items[named].text;
    if (stage < 0 || !wu_is_declared(all->registry, "quest", wu_interned(all->registry, name)))
        return;
    wu_reader reader = {all->registry, &all->arena, all->problems, all->registry->catalogue};
    const wu_asset *asset = wu_load_by_name(&reader, "quest", name, (wu_place){0});
    wu_problems unknown = {0};
    wu_place place = wu_place_of_token(all, stage);
    if (asset && all->tokens.items[stage].text[0] != '$')
        wu_expect_stage(&unknown, place, asset->data, all->tokens.items[stage].text);
    if (unknown.count)
        wu_warn(all->problems, place, "unknown-name", "%s", unknown.items[0].message);
    wu_problems_free(&unknown);
}

// The name in quests.NAME or quests["NAME"], or -1.
static int member_at(const wu_tokens *tokens, int index) {
    if (!wu_token_is(tokens, index, "quests") || wu_token_is(tokens, index - 1, ".") ||
        index + 2 >= tokens->count)
        return -1;
    for (int i = index; i >= 0 && tokens->items[i].script == tokens->items[index].script; i--)
        if (wu_token_is(tokens, i, "quests") && wu_token_is(tokens, i - 1, "local")) return -1;
    bool is_text = tokens->items[index + 2].sort == WU_TOKEN_TEXT;
    return (is_text ? wu_token_is(tokens, index + 3, "]") : wu_token_is(tokens, index + 1, "."))
               ? index + 2
               : -1;
}

// The stage in `:advance("STAGE")` or `.stage == "STAGE"` that starts here, or -1.
static int stage_at(const wu_literals *all, int index) {
    const wu_tokens *tokens = &all->tokens;
    if (wu_token_is(tokens, index, ":")) return wu_first_argument(all, index + 1, NULL);
    int text = index + 3 + wu_token_is(tokens, index + 2, "~");
    return wu_token_is(tokens, index, ".") && wu_token_is(tokens, index + 1, "stage") &&
                   text < tokens->count && tokens->items[text].sort == WU_TOKEN_TEXT &&
                   wu_token_is(tokens, text - 1, text > index + 3 ? "=" : "==") &&
                   !wu_token_is(tokens, text + 1, "..")
               ? text
               : -1;
}

static void look_for_quest(wu_literals *all, int index) {
    static const char *const blocks[] = {"start_quest", "advance_quest", "quest", NULL};
    static const char *const stage_keys[] = {"to", "stage", "reached", "passed"};
    int call = wu_method_among(all, index, blocks), member = member_at(&all->tokens, index);
    int named = member >= 0 ? member : wu_first_argument(all, call, "quest");
    if (named < 0) return;
    wu_mention_token(all, named, "quest");
    if (member >= 0)
        review_stage(all, named,
                     stage_at(all, member + 1 + wu_token_is(&all->tokens, member - 1, "[")));
    for (int i = 0; i < WU_COUNT(stage_keys); i++)
        review_stage(all, named, wu_named_argument(all, call, stage_keys[i]));
}

void wu_add_lua_quests(wu_registry *registry) {
    static const wu_literal_review review = {look_for_quest};
    wu_add_literal_review(registry, "quests", &review);
    static const wu_lua_library library = {"quests", open_quests};
    wu_add_lua_library(registry, &library);
}
