#include "support/sandbox.h"

#include "base/hash.h"

lua_State *sandbox;
wu_script_error sandbox_error;

static wu_registry registry;
static wu_catalogue *catalogue;
static wu_random stream;

static uint64_t draw(void *context) {
    return wu_random_next(&stream);
}

void reopen_sandbox(wu_sandbox_desc desc) {
    wu_sandbox_close(sandbox);
    stream = (wu_random){.seed = 1};
    desc.catalogue = catalogue;
    sandbox = wu_sandbox_open(&desc);
}

int enter_sandbox(void **state) {
    int failed = enter_scratch(state);
    wu_add_script_kind(&registry);
    catalogue = wu_catalogue_open(&registry, "");
    reopen_sandbox((wu_sandbox_desc){.random = draw, .steps = 200000, .memory = 16 << 20});
    return failed;
}

int leave_sandbox(void **state) {
    wu_sandbox_close(sandbox);
    sandbox = NULL;
    wu_catalogue_close(catalogue);
    wu_registry_free(&registry);
    registry = (wu_registry){0};
    return leave_scratch(state);
}

static int run_source(lua_State *L) {
    const char *source = lua_touserdata(L, 1);
    wu_sandbox_load(L, &(wu_asset){"main.lua", &(wu_script){{source, strlen(source)}}});
    lua_call(L, 0, 1);
    luaL_tolstring(L, -1, NULL);
    return 1;
}

const char *try_lua(const char *source) {
    wu_sandbox_budget(sandbox);
    lua_pushcfunction(sandbox, run_source);
    lua_pushlightuserdata(sandbox, (void *)source);
    if (!wu_sandbox_call(sandbox, 1, 1, &test_arena, &sandbox_error)) return NULL;
    const char *result = wu_arena_format(&test_arena, "%s", lua_tostring(sandbox, -1));
    lua_pop(sandbox, 1);
    return result;
}

static const char *last_error(void) {
    wu_place place = sandbox_error.place;
    return wu_arena_format(&test_arena, "%s:%d: %s", place.path ? place.path : "", place.line,
                           sandbox_error.message);
}

void assert_lua(const char *source, const char *result) {
    const char *got = try_lua(source);
    if (!wu_equal(got, result))
        fail_msg("%s\ngave %s, not %s", source, got ? got : last_error(), result);
}

void assert_lua_fails(const char *source, const char *id, const char *part) {
    const char *got = try_lua(source);
    if (got) fail_msg("%s\ngave %s", source, got);
    if (!wu_equal(sandbox_error.id, id) || !strstr(last_error(), part))
        fail_msg("%s\nfailed with %s: %s", source, sandbox_error.id, last_error());
}
