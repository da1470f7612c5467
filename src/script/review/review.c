// What `check` can tell of scripts without playing. A module's keys are known exactly, but what its
// functions do can only be guessed from their text, so a doubt counts in the script's favour.
#include "script/inside.h"
#include "script/review/outline.h"
#include "script/review/tokens.h"

#include <stdlib.h>

typedef struct {
    wu_registry *registry;
    wu_problems *problems;
    wu_arena arena;
    wu_tokens tokens;              // of all scripts
    WU_ARRAY(wu_mention) calls;    // by data; the family is the module's path
    WU_ARRAY(const char *) events; // that are known to be raised
    const wu_asset *module;        // the one being looked at
} review;

static const char steering_family[] = "module that steers an entity";
static const char whole_module[] = "()";
static const char *const module_callbacks[] = {"start", "update", "stop", NULL};
static const char *const state_callbacks[] = {"enter", "update", "leave", NULL};

void wu_note_steering(wu_reader *reader, const wu_asset *module) {
    if (module) wu_declare(reader->registry, steering_family, module->path);
}

void wu_note_call(wu_reader *reader, wu_place place, const wu_asset *module, wu_name function) {
    if (module)
        wu_note_mention(reader->registry, module->path, function ? function : whole_module, place);
}

static void take_calls(review *all) {
    int kept = 0;
    for (int i = 0; i < all->registry->mentioned.count; i++) {
        wu_mention mention = all->registry->mentioned.items[i];
        if (wu_ends_with(mention.family, ".lua")) *WU_PUSH(&all->calls) = mention;
        else all->registry->mentioned.items[kept++] = mention;
    }
    all->registry->mentioned.count = kept;
}

static wu_place place_of(review *all, const wu_token *token) {
    return wu_place_in(wu_file_of(all->registry->catalogue, &all->arena, token->script->path),
                       ((const wu_script *)token->script->data)->source.bytes, token->offset);
}

// The first in that script, or in any. NULL if there is none.
static const wu_token *find_token(const review *all, const wu_asset *script, const char *text) {
    for (int i = 0; i < all->tokens.count; i++) {
        const wu_token *token = &all->tokens.items[i];
        if ((!script || token->script == script) && wu_equal(token->text, text)) return token;
    }
    return NULL;
}

// Whether the token is a text, and the whole first argument of that function.
static bool is_given_to(const wu_tokens *tokens, int index, const char *function) {
    int name = index - 1 - wu_token_is(tokens, index - 1, "(");
    return tokens->items[index].sort == WU_TOKEN_TEXT && wu_token_is(tokens, name, function) &&
           !wu_token_is(tokens, index + 1, "..");
}

static bool is_listened_for(const wu_tokens *tokens, int index) {
    return is_given_to(tokens, index, "on") || is_given_to(tokens, index, "wait_for");
}

static void list_events(review *all) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(all->registry, "event", &i));)
        *WU_PUSH(&all->events) = entry->name;
    for (int i = 0; i < all->registry->declared.count; i++)
        if (wu_equal(all->registry->declared.items[i].family, "event"))
            *WU_PUSH(&all->events) = all->registry->declared.items[i].name;
    for (int i = 0; i < all->tokens.count; i++)
        if (is_given_to(&all->tokens, i, "send"))
            *WU_PUSH(&all->events) = all->tokens.items[i].text;
}

// Any text in a script may end up being sent, alone or joined to another.
static bool may_be_raised(const review *all, const char *event) {
    for (int i = 0; i < all->events.count; i++)
        if (wu_equal(all->events.items[i], event)) return true;
    for (int i = 0; i < all->tokens.count; i++) {
        const wu_token *token = &all->tokens.items[i];
        if (token->sort != WU_TOKEN_TEXT || is_listened_for(&all->tokens, i)) continue;
        size_t length = strlen(token->text);
        bool begins =
            wu_token_is(&all->tokens, i + 1, "..") && !strncmp(event, token->text, length);
        bool ends = wu_token_is(&all->tokens, i - 1, "..") && wu_ends_with(event, token->text);
        if (wu_equal(token->text, event) || (length > 2 && (begins || ends))) return true;
    }
    return false;
}

// NULL unless the name looks like a misspelling.
static const char *event_meant(const review *all, const char *name) {
    if (may_be_raised(all, name)) return NULL;
    wu_guess guess = {.word = name};
    for (int i = 0; i < all->events.count; i++) wu_guess_offer(&guess, all->events.items[i]);
    return guess.best;
}

static void review_listening(review *all) {
    for (int i = 0; i < all->tokens.count; i++) {
        const wu_token *token = &all->tokens.items[i];
        const char *meant = is_listened_for(&all->tokens, i) ? event_meant(all, token->text) : NULL;
        if (meant)
            wu_warn(all->problems, place_of(all, token), "unknown-name",
                    "nothing in the game makes the event \"%s\"; did you mean \"%s\"?", token->text,
                    meant);
    }
}

// A helper is called or passed on somewhere. A callback is only ever defined.
static bool is_used(const review *all, const char *name) {
    const wu_tokens *tokens = &all->tokens;
    for (int i = 0; i < all->calls.count; i++)
        if (wu_equal(all->calls.items[i].name, name)) return true;
    for (int i = 0; i < tokens->count; i++) {
        if (!wu_equal(tokens->items[i].text, name)) continue;
        int first = i;
        while (wu_token_is(tokens, first - 1, ".") || wu_token_is(tokens, first - 1, ":"))
            first -= 2;
        bool is_local = first == i; // as the second in `updte = updte`
        if (!is_local && !wu_token_is(tokens, first - 1, "function") &&
            !wu_token_is(tokens, i + 1, "="))
            return true;
        if (tokens->items[i].sort == WU_TOKEN_TEXT) return true;
    }
    return false;
}

// NULL unless the name looks like a misspelling of a callback that the table lacks.
static const char *callback_meant(review *all, lua_State *lua, int table, const char *name,
                                  const char *const *callbacks) {
    const char *event = strncmp(name, "on_", 3) ? NULL : name + 3;
    if (event && may_be_raised(all, event)) return NULL;
    wu_guess guess = {.word = event ? event : name};
    for (; *callbacks; callbacks++, lua_pop(lua, 1))
        if (lua_getfield(lua, table, *callbacks) == LUA_TNIL) wu_guess_offer(&guess, *callbacks);
    if (guess.best && guess.distance <= 1) return guess.best;
    const char *meant = event ? event_meant(all, event) : NULL;
    return meant ? wu_arena_format(&all->arena, "on_%s", meant) : NULL;
}

static void review_callbacks(review *all, lua_State *lua, int table, const char *const *callbacks) {
    for (lua_pushnil(lua); wu_sandbox_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || !lua_isfunction(lua, -1)) continue;
        const char *name = lua_tostring(lua, -2);
        const char *meant = callback_meant(all, lua, table, name, callbacks);
        if (!meant || is_used(all, name)) continue;
        const wu_token *token = find_token(all, all->module, name);
        if (!token) token = find_token(all, NULL, name);
        if (token)
            wu_warn(all->problems, place_of(all, token), "unknown-callback",
                    "nothing in the game calls \"%s\"; did you mean \"%s\"?", name, meant);
    }
}

static void review_call(review *all, lua_State *lua, const wu_mention *call) {
    const char *path = all->module->path;
    bool is_whole = call->name == whole_module;
    if (!is_whole && lua_istable(lua, 1)) lua_getfield(lua, 1, call->name);
    else if (is_whole) lua_pushvalue(lua, 1);
    else lua_pushnil(lua);
    if (lua_isfunction(lua, -1) || lua_isuserdata(lua, -1)) return;
    wu_guess guess = {.word = call->name};
    if (lua_istable(lua, 1)) wu_guess_keys(&guess, lua, 1);
    const char *advice = wu_guess_advice(&guess, "return a table that has it");
    if (is_whole)
        wu_error(all->problems, call->place, "unknown-function",
                 "%s does not return a function; add \"function\", to name one of its table's",
                 path);
    else if (!find_token(all, NULL, call->name))
        wu_error(all->problems, call->place, "unknown-function", "%s has no function \"%s\"; %s",
                 path, call->name, advice);
    else // a script may yet put it there
        wu_warn(all->problems, call->place, "unknown-function", "%s has no function \"%s\"; %s",
                path, call->name, advice);
}

// A script names a module by its path to add it to an entity.
static bool steers(const review *all) {
    return wu_is_declared(all->registry, steering_family, all->module->path) ||
           find_token(all, NULL, all->module->path);
}

static void review_module(lua_State *lua, void *context) {
    review *all = context;
    for (int i = 0; i < all->calls.count; i++, lua_settop(lua, 1))
        if (wu_equal(all->calls.items[i].family, all->module->path))
            review_call(all, lua, &all->calls.items[i]);
    if (!lua_istable(lua, 1) || !steers(all)) return;
    review_callbacks(all, lua, 1, module_callbacks);
    if (lua_getfield(lua, 1, "states") != LUA_TTABLE) return;
    for (lua_pushnil(lua); wu_sandbox_next(lua, 2); lua_pop(lua, 1))
        if (lua_istable(lua, -1)) review_callbacks(all, lua, lua_gettop(lua), state_callbacks);
}

static bool is_called(const review *all) {
    for (int i = 0; i < all->calls.count; i++)
        if (wu_equal(all->calls.items[i].family, all->module->path)) return true;
    return false;
}

// Scripts send events and set blackboard values that data listens for.
static void declare_names(const review *all) {
    for (int i = 0; i < all->registry->mentioned.count; i++) {
        const wu_mention *mention = &all->registry->mentioned.items[i];
        if (find_token(all, NULL, mention->name))
            wu_declare(all->registry, mention->family, mention->name);
    }
}

void wu_review_scripts(wu_registry *registry, const wu_asset *const *scripts, int count,
                       wu_problems *problems) {
    review all = {registry, problems};
    for (int i = 0; i < count; i++) wu_add_tokens(&all.tokens, &all.arena, scripts[i]);
    take_calls(&all);
    list_events(&all);
    review_listening(&all);
    for (int i = 0; i < count; i++) {
        all.module = scripts[i];
        if (steers(&all) || is_called(&all))
            wu_outline_module(registry->catalogue, all.module->path, review_module, &all);
    }
    declare_names(&all);
    free(all.tokens.items);
    free(all.calls.items);
    free(all.events.items);
    wu_arena_free(&all.arena);
}
